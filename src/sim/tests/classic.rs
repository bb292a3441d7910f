//! Aiming, damage, turns and winning in Classic.

use super::*;

#[test]
fn every_tap_counts_and_aim_is_kept_between_turns() {
    let mut world = firing_range(Mode::Classic);
    world.act(0, Action::Aim(aim(30.0, 0.0, 15.0)));
    let taps = [
        aim(1.0, 0.0, 0.0),
        aim(1.0, 0.0, 0.0),
        aim(0.0, -1.0, 0.0),
        aim(0.0, 0.0, 1.0),
    ];
    world.step(
        &taps.map(|by| Command {
            tank: 0,
            action: Action::Adjust(by),
        }),
        &mut Vec::new(),
    );
    world.play_shot("shell", world.tanks[0].aim);
    world.waste_turn();
    assert_eq!(
        (world.active_tank, world.tanks[0].aim),
        (0, aim(32.0, -1.0, 16.0))
    );
}

#[test]
fn aim_stays_within_its_limits() {
    assert_eq!(aim(91.0, 181.0, 101.0).limited(), aim(90.0, -179.0, 100.0));
    assert_eq!(aim(-16.0, -180.0, 0.0).limited(), aim(-15.0, 180.0, 1.0));
    assert_eq!(
        aim(f32::NAN, f32::INFINITY, f32::NAN).limited(),
        aim(0.0, 0.0, 1.0)
    );
}

#[test]
fn only_the_tank_whose_turn_it_is_is_obeyed() {
    let mut world = seeded_world(Level::empty(HALL), &people(Mode::Classic, 2, 1)).unwrap();
    let start = world.tanks[0].position;
    assert_eq!(
        [world.act(1, Action::Fire), world.act(7, Action::Fire)],
        [[], []]
    );
    // Classic has no fuel and no other weapons.
    world.act(0, Action::Drive(Vec2::X));
    world.act(0, Action::Select(1));
    world.wait(30);
    assert_eq!(
        (world.tanks[0].position, world.tanks[0].weapon),
        (start, Weapon::SHELL)
    );
    world.act(0, Action::Fire);
    world.act(0, Action::Fire);
    assert_eq!(world.projectiles.len(), 1);
}

#[test]
fn a_direct_hit_kills_and_the_last_tank_wins() {
    let mut world = staged(
        Mode::Classic,
        Level::empty(HALL),
        &[[0.0, 10.0], [0.0, -5.0]],
    );
    let events = world.play_shot("shell", LEVEL);
    assert_eq!(harm_to(1, &events), [(100.0, Cause::Direct)]);
    assert_eq!(
        events.last(),
        Some(&Event::MatchEnded(Outcome {
            winner: Some(0),
            team: None
        }))
    );
    let hash = world.hash();
    assert_eq!((world.act(0, Action::Fire), world.hash()), (vec![], hash));
}

#[test]
fn a_shell_can_hit_its_shooter() {
    let mut world = firing_range(Mode::Classic);
    assert_eq!(
        harm_to(0, &world.play_shot("shell", aim(90.0, 0.0, 10.0))),
        [(100.0, Cause::Direct)]
    );
    assert_eq!(world.outcome().unwrap().winner, Some(1));
}

#[test]
fn splash_is_inversely_proportional_to_distance_within_its_radius() {
    let mut world = staged(
        Mode::Classic,
        Level::empty(HALL),
        &[[0.0, 10.0], [3.0, -5.0], [-6.0, -5.0], [0.0, -12.1]],
    );
    world.put("stone", [0.0, 1.0, -5.0]);
    let events = world.play_shot("shell", LEVEL);
    assert_eq!(
        harm_to(1, &events),
        [(30.0, Cause::Splash { distance: 3.0 })]
    );
    assert_eq!(
        harm_to(2, &events),
        [(15.0, Cause::Splash { distance: 6.0 })]
    );
    assert_eq!(
        world.tanks.iter().map(|tank| tank.life).collect::<Vec<_>>(),
        [100.0, 70.0, 85.0, 100.0]
    );
}

#[test]
fn splash_grows_no_further_inside_a_metre() {
    let (mut world, mut events) = (firing_range(Mode::Classic), Vec::new());
    let shot = world::Shot::new(0, Weapon::SHELL);
    crate::sim::weapons::blast::splash(&mut world, vec3(0.25, 1.0, 10.0), shot, None, &mut events);
    assert_eq!(
        harm_to(0, &events),
        [(90.0, Cause::Splash { distance: 0.25 })]
    );
}

#[test]
fn the_last_tanks_dying_together_is_a_draw() {
    let mut world = staged(
        Mode::Classic,
        Level::empty(HALL),
        &[[0.0, 10.0], [0.0, 0.0]],
    );
    world.put("stone", [0.0, 1.0, 5.0]);
    world.tanks.iter_mut().for_each(|tank| tank.life = 18.0);
    world.play_shot("shell", LEVEL);
    assert_eq!(world.outcome(), Some(Outcome::default()));
}

#[test]
fn turns_go_round_and_skip_the_dead() {
    let mut world = staged(
        Mode::Classic,
        Level::empty(HALL),
        &[[0.0, 10.0], [0.0, -5.0], [15.0, 0.0], [-15.0, 0.0]],
    );
    world.play_shot("shell", LEVEL);
    let order = [(); 4].map(|()| (world.active_tank, world.waste_turn()).0);
    assert_eq!(order, [2, 3, 0, 2]);
}

#[test]
fn a_team_wins_together() {
    let mut world = staged(
        Mode::Classic,
        Level::empty(HALL),
        &[[0.0, 10.0], [0.0, -5.0], [15.0, 0.0]],
    );
    for (player, team) in Arc::make_mut(&mut world.setup)
        .players
        .iter_mut()
        .zip([4, 1, 4])
    {
        player.team = Some(team);
    }
    world.play_shot("shell", LEVEL);
    assert_eq!(
        world.outcome(),
        Some(Outcome {
            winner: Some(0),
            team: Some(4)
        })
    );
}

#[test]
fn people_are_never_called_to_a_stalemate() {
    let mut world = firing_range(Mode::Classic);
    (0..200).for_each(|_| drop(world.waste_turn()));
    assert_eq!(world.phase, Phase::Aiming);
}
