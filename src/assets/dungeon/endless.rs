//! Floors without end, from a seed.
//!
//! Rooms lie on a lattice and are joined as a maze. The exit is in the room furthest from the
//! start, doors bar the way there, and each key lies in the furthest room before its door. One
//! room locks, and a dead end offers a prize for a fight. What fills a room keeps off its outermost
//! tiles, so no room can cut the floor in two.

use crate::sim::SimRng;

/// A room's share of the map, with its west and north walls.
const PLOT_COLUMNS: usize = 9;
const PLOT_ROWS: usize = 7;
const BOSS_EVERY: u32 = 5;
const BOSSES: [&str; 3] = ["juggernaut", "warden", "regent"];

pub struct Sketch<'a> {
    pub columns: usize,
    /// Entries of the shared legend.
    pub names: Vec<&'a str>,
}

/// Stands for the theme's own kind of ground.
const PATCH: &str = "patch";

#[derive(Clone, Copy)]
struct Room {
    /// The room that leads to it; the start leads to itself.
    parent: usize,
    depth: usize,
    /// How many doors are on the way to it.
    zone: usize,
}

struct Architect<'a> {
    rng: &'a mut SimRng,
    sketch: Sketch<'static>,
    rooms_across: usize,
    rooms: Vec<Room>,
}

/// `patch` is the legend's entry for the theme's own kind of ground.
pub fn sketch(number: u32, seed: u64, patch: &str) -> Sketch<'_> {
    let rng = &mut SimRng::stream(seed, number.into());
    let (across, down) = if number < 8 { (3, 3) } else { (4, 3) };
    let (columns, rows) = (across * PLOT_COLUMNS + 1, down * PLOT_ROWS + 1);
    let mut architect = Architect {
        rooms: maze(across, down, rng),
        rng,
        sketch: Sketch {
            columns,
            names: vec!["wall"; columns * rows],
        },
        rooms_across: across,
    };
    architect.lay_out(number);
    let themed = |name| if name == PATCH { patch } else { name };
    let names = architect.sketch.names.into_iter().map(themed).collect();
    Sketch { columns, names }
}

fn neighbours(room: usize, across: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..count).filter(move |other| {
        (other % across).abs_diff(room % across) + (other / across).abs_diff(room / across) == 1
    })
}

fn maze(across: usize, down: usize, rng: &mut SimRng) -> Vec<Room> {
    let count = across * down;
    let start = count - 1 - rng.below(across);
    let mut rooms = vec![
        Room {
            parent: start,
            depth: 0,
            zone: 0
        };
        count
    ];
    let mut reached = vec![start];
    while reached.len() < count {
        // Mostly on from the newest room, which makes a long way with a few side rooms.
        let from = reached[if rng.chance(0.75) {
            reached.len() - 1
        } else {
            rng.below(reached.len())
        }];
        let fresh: Vec<_> = neighbours(from, across, count)
            .filter(|room| !reached.contains(room))
            .collect();
        if !fresh.is_empty() {
            let room = fresh[rng.below(fresh.len())];
            (rooms[room].parent, rooms[room].depth) = (from, rooms[from].depth + 1);
            reached.push(room);
        }
    }
    rooms
}

impl Architect<'_> {
    fn lay_out(&mut self, number: u32) {
        let count = self.rooms.len();
        let deepest = |rooms: &[Room], zone| {
            (0..count)
                .filter(|&room| rooms[room].zone == zone)
                .max_by_key(|&room| rooms[room].depth)
        };
        let exit = deepest(&self.rooms, 0).unwrap_or(0);
        let route: Vec<usize> = self.way_back(exit).collect();
        let (start, halfway) = (route[route.len() - 1], route[(route.len() - 1) / 2]);
        let locked = if route.len() > 4 {
            vec![halfway, exit]
        } else {
            vec![exit]
        };
        for room in 0..count {
            self.rooms[room].zone = self.way_back(room).filter(|on| locked.contains(on)).count();
        }
        let checkpoint = self.rooms[halfway].parent;
        let arenas = self.choose_arenas(&locked, [start, checkpoint]);
        let is_gated =
            |one: usize, other: usize| arenas.iter().any(|(room, _)| [one, other].contains(room));
        for room in 0..count {
            self.fill(room, (1, 1), (PLOT_COLUMNS - 1, PLOT_ROWS - 1), "floor");
            if room != start {
                let is_heaped = self.rng.chance(0.25);
                let filling = if locked.contains(&room) {
                    "door"
                } else if is_gated(room, self.rooms[room].parent) {
                    "gate"
                } else if is_heaped {
                    "blocks"
                } else {
                    "floor"
                };
                self.join(room, self.rooms[room].parent, filling);
            }
            for other in neighbours(room, self.rooms_across, count).filter(|&other| other < room) {
                let (one, two) = (self.rooms[room], self.rooms[other]);
                if one.zone == two.zone
                    && one.parent != other
                    && two.parent != room
                    && self.rng.chance(0.6)
                {
                    self.join(
                        room,
                        other,
                        if is_gated(room, other) {
                            "gate"
                        } else {
                            "floor"
                        },
                    );
                }
            }
        }

        let has_boss = number.is_multiple_of(BOSS_EVERY);
        for room in (0..count).filter(|&room| room != start && !(has_boss && room == exit)) {
            self.furnish(room);
        }
        self.fill(start, (4, 3), (1, 1), "start");
        for &(room, name) in &arenas {
            self.drop_in(room, name);
        }
        self.drop_in(exit, "exit");
        self.drop_in(checkpoint, "checkpoint");
        for zone in 0..locked.len() {
            self.drop_in(deepest(&self.rooms, zone).unwrap_or(start), "key");
        }
        if has_boss {
            self.drop_in(exit, BOSSES[(number / BOSS_EVERY) as usize % BOSSES.len()]);
            self.drop_in(exit, "repair");
        }
        for room in (0..count).filter(|&room| room != start && !(has_boss && room == exit)) {
            self.populate(room, number);
        }
    }

    /// A dead end for a side room and one more room to lock, where there are such, each with its
    /// entry of the legend. Neither has a door in its walls, or is one of `spared`.
    fn choose_arenas(
        &mut self,
        locked: &[usize],
        spared: [usize; 2],
    ) -> Vec<(usize, &'static str)> {
        let rooms = &self.rooms;
        let has_door = |room: usize| {
            locked
                .iter()
                .any(|&behind| behind == room || rooms[behind].parent == room)
        };
        let (dead_ends, passages): (Vec<usize>, Vec<usize>) = (0..rooms.len())
            .filter(|&room| !has_door(room) && !spared.contains(&room))
            .partition(|&room| rooms.iter().all(|other| other.parent != room));
        [(dead_ends, "dare"), (passages, "ambush")]
            .into_iter()
            .filter(|(rooms, _)| !rooms.is_empty())
            .map(|(rooms, name)| (rooms[self.rng.below(rooms.len())], name))
            .collect()
    }

    /// From a room to the start, both included.
    fn way_back(&self, room: usize) -> impl Iterator<Item = usize> {
        let parent = |&room: &usize| Some(self.rooms[room].parent).filter(|&parent| parent != room);
        std::iter::successors(Some(room), parent)
    }

    fn tile(&self, room: usize, (column, row): (usize, usize)) -> usize {
        let column = room % self.rooms_across * PLOT_COLUMNS + column;
        (room / self.rooms_across * PLOT_ROWS + row) * self.sketch.columns + column
    }

    fn fill(
        &mut self,
        room: usize,
        (column, row): (usize, usize),
        (wide, deep): (usize, usize),
        name: &'static str,
    ) {
        for row in row..row + deep {
            let first = self.tile(room, (column, row));
            self.sketch.names[first..first + wide].fill(name);
        }
    }

    /// Makes a gap two tiles wide in the wall between two rooms.
    fn join(&mut self, one: usize, other: usize, filling: &'static str) {
        let later = one.max(other);
        if one.abs_diff(other) == 1 {
            let row = 1 + self.rng.below(PLOT_ROWS - 2);
            self.fill(later, (0, row), (1, 2), filling);
        } else {
            let column = 1 + self.rng.below(PLOT_COLUMNS - 2);
            self.fill(later, (column, 0), (2, 1), filling);
        }
    }

    fn furnish(&mut self, room: usize) {
        let parts: &[(_, _, _)] = match self.rng.below(8) {
            0 => &[
                ((2, 2), (1, 1), "pillar"),
                ((7, 2), (1, 1), "pillar"),
                ((2, 5), (1, 1), "pillar"),
                ((7, 5), (1, 1), "pillar"),
                ((4, 3), (2, 2), PATCH),
            ],
            1 => &[((3, 2), (4, 4), PATCH), ((2, 3), (6, 2), PATCH)],
            2 => &[((4, 2), (4, 3), "deck"), ((2, 3), (2, 1), "ramp")],
            3 => &[((2, 2), (4, 3), "deck"), ((6, 3), (1, 1), "lift")],
            4 => &[((3, 3), (4, 2), "wall")],
            5 => &[((3, 2), (3, 3), "blocks"), ((4, 3), (1, 1), "treasure")],
            6 => &[
                ((3, 2), (1, 3), "wall"),
                ((6, 3), (1, 3), "wall"),
                ((4, 3), (2, 2), PATCH),
            ],
            _ => &[
                ((3, 3), (1, 2), "blocks"),
                ((6, 3), (1, 2), "blocks"),
                ((4, 2), (2, 1), PATCH),
                ((4, 5), (2, 1), PATCH),
            ],
        };
        for &(corner, size, name) in parts {
            self.fill(room, corner, size, name);
        }
    }

    fn populate(&mut self, room: usize, number: u32) {
        const GENERATORS: [&str; 6] = [
            "crawler_generator",
            "crawler_generator",
            "crawler_generator",
            "sentry_generator",
            "bomber_generator",
            "bulwark_generator",
        ];
        const GUARDS: [&str; 12] = [
            "crawlers", "crawlers", "sentry", "bomber", "bulwark", "ram", "tortoise", "clam",
            "marksman", "hunter", "sapper", "mine",
        ];
        const WEAPONS: [&str; 4] = ["banker", "splitter", "drill", "prism"];
        let guards = (1 + number as usize / 8).min(5);
        let second_generator = (number as f32 * 0.025).min(0.7);
        let draws: [(&[&'static str], f32, usize); 7] = [
            (&GENERATORS, 0.75, 1),
            (&GENERATORS, second_generator, 1),
            (&GUARDS, 0.75, guards),
            (&["powder"], 0.4, 1),
            (&["treasure"], 0.5, 2),
            (&["repair"], 0.45, 1),
            (&WEAPONS, 0.3, 1),
        ];
        for (names, chance, times) in draws {
            for _ in 0..times {
                if self.rng.chance(chance) {
                    let name = names[self.rng.below(names.len())];
                    self.drop_in(room, name);
                }
            }
        }
    }

    /// Puts a thing where its neighbours to the west and east give it the same ground to stand on.
    /// That keeps it out of corners and doorways too.
    fn drop_in(&mut self, room: usize, name: &'static str) {
        let names = &self.sketch.names;
        let is_free = |&tile: &usize| {
            let is_by_gap = |other: usize| {
                (other / self.sketch.columns).is_multiple_of(PLOT_ROWS) && names[other] != "wall"
            };
            matches!(names[tile], "floor" | "deck")
                && names[tile - 1] == names[tile]
                && names[tile + 1] == names[tile]
                && !is_by_gap(tile - self.sketch.columns)
                && !is_by_gap(tile + self.sketch.columns)
        };
        let places =
            (1..PLOT_ROWS).flat_map(|row| (2..PLOT_COLUMNS - 1).map(move |column| (column, row)));
        let free: Vec<usize> = places
            .map(|place| self.tile(room, place))
            .filter(is_free)
            .collect();
        if !free.is_empty() {
            self.sketch.names[free[self.rng.below(free.len())]] = name;
        }
    }
}
