//! Trying the work: playing, judging or sharing it, and the proof that a win leaves in a puzzle.

use std::rc::Rc;

use super::Editor;
use super::control::Control;
use super::test_play::{Attempt, TestPlay};
use crate::app::screens::dialog::Dialog;
use crate::app::screens::{AimMapScreen, FairnessScreen, ShareScreen};
use crate::app::{Context, Next};
use crate::editor::{Subject, proof};
use crate::sim::{Aim, SolutionShot, WeaponIndex, World};
use crate::ui::color;
use crate::view::hud::goal::shots;
use crate::view::soundtrack::InterfaceSound;

impl Editor {
    /// The work as a world, or else a notice of why it cannot be played.
    fn playable(&mut self, context: &mut Context) -> Option<World> {
        self.preview.wait_for_draft(&self.work.document);
        let draft = &self.preview.report().draft;
        let world = draft.playable().cloned();
        if world.is_none() {
            context.soundtrack.play(InterfaceSound::Refuse);
            context.notices.post("Mend what is listed in red first.");
            self.go_to_finding(0);
        }
        world
    }

    pub(super) fn open_screen(&mut self, context: &mut Context, control: Control) -> Next {
        // Nothing is saved while another screen lies over this one.
        if let question @ Next::Open(_) = self.sync_file(context) {
            return question;
        }
        let Some(world) = self.playable(context) else {
            return Next::Stay;
        };
        context.soundtrack.play(InterfaceSound::Select);
        let opened = match control {
            Control::Share if !self.preview.report().is_proved => {
                let dialog = Dialog::new("Win it first", color::AMBER)
                    .line("Your winning shots go with the puzzle, as proof that it can be done.")
                    .button("Play it", self.answering(Control::Play))
                    .button("Share it unproved", ShareScreen::opener(&world))
                    .button("Keep editing", |_| Next::Close);
                Ok(Next::open(dialog.closable()))
            }
            Control::Share => ShareScreen::new(context, &world).map(Next::open),
            Control::AimMap if self.hides_answer => {
                let dialog = Dialog::new("Win it first", color::AMBER)
                    .line("The aim map would give away a puzzle that you have not solved.")
                    .button("Play it", self.answering(Control::Play))
                    .button("Keep editing", |_| Next::Close);
                Ok(Next::open(dialog.closable()))
            }
            Control::AimMap => {
                let map = AimMapScreen::new(&world, Rc::clone(&self.mapped_shot));
                Ok(Next::open(map))
            }
            Control::Fairness => FairnessScreen::new(context, world.level).map(Next::open),
            _ => {
                let (kind, text) = (self.work.subject.kind(), self.work.document.text());
                context.assets.set_draft(Some((kind, text)));
                let (shot, outbox) = (self.preview.shots().first(), Rc::clone(&self.attempt));
                Ok(Next::open(TestPlay::new(context, world, shot, outbox)))
            }
        };
        context.report(opened).unwrap_or(Next::Stay)
    }

    pub(super) fn follow_shot(&mut self, weapon: WeaponIndex, aim: Aim) {
        let weapon = self
            .preview
            .last_world()
            .and_then(|it| it.rules.weapons.get(weapon));
        self.preview
            .follow_shots(Vec::from_iter(weapon.map(|it| proof::shot(&it.name, aim))));
    }

    /// Takes up how a test has gone. A puzzle that was won gets its proof.
    pub(super) fn take_attempt(&mut self, context: &mut Context, attempt: Attempt) -> Next {
        let start = self.preview.report().draft.playable();
        let start = start.filter(|_| attempt.is_won && self.work.subject == Subject::Puzzle);
        let Some(needed) = start.and_then(|start| proof::shortest(start, &attempt.shots)) else {
            if let Some(last) = attempt.shots.last() {
                self.preview.follow_shots(vec![last.clone()]);
            }
            return Next::Stay;
        };
        self.hides_answer = false;
        self.prove(context, needed, attempt.shots.len())
    }

    fn prove(
        &mut self,
        context: &mut Context,
        mut needed: Vec<SolutionShot>,
        fired: usize,
    ) -> Next {
        let stored = proof::stored(self.file());
        let how = if self.preview.report().is_proved && stored.len() < needed.len() {
            needed = stored;
            "Your earlier proof is shorter, and stays.".to_owned()
        } else if needed.len() < fired {
            format!(
                "Of your {}, the proof keeps the {} that counted.",
                shots(fired as u32),
                needed.len()
            )
        } else {
            format!("Won in {}, which is now its proof.", shots(fired as u32))
        };
        self.edit(context, Ok(vec![proof::store(&needed)]));
        let best = needed.len() as u32;
        self.preview.follow_shots(needed);
        context.soundtrack.play(InterfaceSound::Star);
        if let question @ Next::Open(_) = self.sync_file(context) {
            return question;
        }
        let par = self.file().number("par").unwrap_or(0.0) as u32;
        let dialog = Dialog::new("Proved", color::GOOD).closable();
        Next::open(match par == best {
            true => dialog
                .line(format!("{how} A par of {par} suits it."))
                .button("Share it", self.answering(Control::Share))
                .button("Keep editing", |_| Next::Close),
            false => dialog
                .line(format!("{how} A par of {best} would suit it."))
                .button(
                    &format!("Make the par {best}"),
                    self.answering(Control::SetPar(best)),
                )
                .button(&format!("Keep it at {par}"), |_| Next::Close),
        })
    }
}
