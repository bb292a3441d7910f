//! The work as the game would show it, kept up to date by two threads.
//!
//! One builds a world from each new version of the document, checks it and traces the last shot,
//! which takes a few milliseconds. The other lights the room, which takes a few hundred, and so
//! waits until a drag is over. Meanwhile the old stage is drawn, with walls that have moved since
//! taken out of it and sketched in their new places.

use super::worker::Worker;
use crate::app::Context;
use crate::editor::{Document, Draft, Drafter, Piece, Subject, pieces_of, proof, raised};
use crate::render::{Camera, Frame};
use crate::sim::{ShotTrace, SolutionShot, World};
use crate::ui::color;
use crate::view::stage::{Marks, Sketch, Stage};

/// All that is known of one version of the document.
#[derive(Default)]
pub struct Report {
    pub draft: Draft,
    pub is_proved: bool,
    /// Of the shots that are being followed, and whether they win.
    pub traces: Vec<ShotTrace>,
    pub shots_win: bool,
}

struct Scene {
    stage: Stage,
    world: World,
    /// Those that the stage was lit with.
    pieces: Vec<Piece>,
}

pub struct Preview {
    subject: Subject,
    packs: Vec<String>,
    builder: Worker<(Document, Vec<SolutionShot>), Report>,
    lighter: Worker<(World, String, f32), Scene>,
    shots: Vec<SolutionShot>,
    /// The version of the document that the builder was last given.
    asked_version: Option<u64>,
    report: Report,
    /// The newest world that could be built, with its text while that is still to be lit.
    world: Option<World>,
    unlit_text: Option<String>,
    lift: f32,
    lit_text: String,
    scene: Option<Scene>,
    /// How many versions have been built, for the benchmark.
    pub builds: usize,
}

impl Preview {
    pub fn new(subject: Subject, packs: &[String]) -> Self {
        let mut drafter = Drafter::new(subject);
        Self {
            subject,
            packs: packs.to_vec(),
            builder: Worker::new(move |assets, (document, shots): (Document, Vec<_>)| {
                let draft = drafter.build(assets, &document);
                let world = draft.world.as_ref().filter(|_| subject != Subject::Floor);
                Report {
                    is_proved: draft.playable().is_some_and(World::solution_wins),
                    traces: world.map_or(Vec::new(), |it| proof::traces(it, &shots)),
                    shots_win: world.is_some_and(|it| proof::wins(it, &shots)),
                    draft,
                }
            }),
            lighter: Worker::new(move |assets, (world, text, lift): (World, String, f32)| {
                assets.set_draft(Some((subject.kind(), &text)));
                let pieces = |it: Document| raised(pieces_of(subject, it.value(), None), lift);
                Scene {
                    stage: Stage::new(assets, &world),
                    pieces: Document::new(text).map(pieces).unwrap_or_default(),
                    world,
                }
            }),
            shots: Vec::new(),
            asked_version: None,
            report: Report::default(),
            world: None,
            unlit_text: None,
            lift: 0.0,
            lit_text: String::new(),
            scene: None,
            builds: 0,
        }
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn last_world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// As `Draft::lift`, of the last world.
    pub fn lift(&self) -> f32 {
        self.lift
    }

    /// The pieces that the stage has in it. None until there is one.
    pub fn staged(&self) -> Option<&[Piece]> {
        Some(&self.scene.as_ref()?.pieces)
    }

    pub fn shots(&self) -> &[SolutionShot] {
        &self.shots
    }

    /// Draws the paths of these shots from now on.
    pub fn follow_shots(&mut self, shots: Vec<SolutionShot>) {
        (self.shots, self.asked_version) = (shots, None);
    }

    pub fn follow_packs(&mut self, packs: &[String]) {
        (self.packs, self.asked_version) = (packs.to_vec(), None);
        self.lit_text.clear();
    }

    /// Returns whether there is a new report.
    pub fn update(&mut self, document: &Document, is_dragging: bool, seconds: f32) -> bool {
        let is_new = self.take_report(false);
        self.ask(document);
        self.take_scene(false);
        if (!is_dragging || self.scene.is_none()) && !self.builder.is_busy() {
            self.light();
        }
        self.scene
            .iter_mut()
            .for_each(|it| it.stage.advance(seconds));
        is_new
    }

    /// Until the report is of the document as it is.
    pub fn wait_for_draft(&mut self, document: &Document) {
        self.take_report(true);
        self.ask(document);
        self.take_report(true);
    }

    /// Until the picture is, too.
    pub fn wait_for_light(&mut self, document: &Document) {
        self.wait_for_draft(document);
        self.take_scene(true);
        self.light();
        self.take_scene(true);
    }

    fn ask(&mut self, document: &Document) {
        let version = Some(document.version());
        if !self.builder.is_busy() && std::mem::replace(&mut self.asked_version, version) != version
        {
            (self.builder).ask(&self.packs, (document.scratch(), self.shots.clone()));
        }
    }

    fn light(&mut self) {
        if !self.lighter.is_busy()
            && let Some((world, text)) = self.world.clone().zip(self.unlit_text.take())
            && text != self.lit_text
        {
            self.lit_text.clone_from(&text);
            self.lighter.ask(&self.packs, (world, text, self.lift));
        }
    }

    fn take_report(&mut self, waits: bool) -> bool {
        let Some(report) = self.builder.reply(waits) else {
            return false;
        };
        if let Some(world) = &report.draft.world {
            self.lift = report.draft.lift;
            (self.world, self.unlit_text) = (Some(world.clone()), Some(report.draft.text.clone()));
        }
        (self.report, self.builds) = (report, self.builds + 1);
        self.show_newest();
        true
    }

    fn take_scene(&mut self, waits: bool) {
        if let Some(scene) = self.lighter.reply(waits) {
            self.scene = Some(scene);
            self.show_newest();
        }
    }

    /// Blocks, tanks, doors and gadgets are drawn from the world, so they need no new stage.
    fn show_newest(&mut self) {
        let (Some(Scene { world: shown, .. }), Some(newest)) = (&mut self.scene, &self.world)
        else {
            return;
        };
        let counts = |it: &World| {
            let level = &it.level;
            (
                level.size,
                it.tanks.len(),
                level.movers.len(),
                level.gadgets.switches.len(),
            )
        };
        match self.subject {
            _ if counts(shown) != counts(newest) => {}
            Subject::Puzzle => shown.clone_from(newest),
            // Its blocks are new to the stage each time, and thousands would be lit again.
            Subject::Room => shown.level.clone_from(&newest.level),
            Subject::Floor => {}
        }
    }

    pub fn draw(
        &mut self,
        context: &mut Context,
        camera: &Camera,
        (sketch, marks): (Sketch, Marks),
        frame: &mut Frame,
    ) {
        let Some(Scene { stage, world, .. }) = &mut self.scene else {
            return frame.pixels.fill(color::PANEL);
        };
        stage.set_sketch(&mut context.assets, sketch);
        stage.draw(world, 1.0, camera, &marks, &mut context.renderer, frame);
    }
}
