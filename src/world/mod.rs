//! The running simulation: it owns the objects, applies commands and keeps time.
//!
//! ```
//! let scene = pliant::scene::read(r#"{ "objects": [{ "type": "cloth", "name": "sheet" }] }"#)?.scene;
//! let mut world = pliant::world::World::new(scene)?;
//! world.step();
//! assert!(world.cloth("sheet").is_some_and(|sheet| sheet.positions()[0].y < 1.0));
//! # Ok::<(), pliant::scene::SceneError>(())
//! ```

mod afloat;
#[cfg(not(feature = "starter"))]
mod anatomy;
mod commands;
mod dressed;
mod dressing;
mod feeling;
mod figures;
mod history;
mod log;
mod outlines;
mod palette;
mod people;
mod pick;
pub mod picture;
mod report;
mod schedule;
mod scissors;
mod snapshots;

use std::collections::VecDeque;

use self::afloat::Afloat;
pub use self::afloat::Immersion;
pub use self::dressing::{Building, Dressing};
use self::history::History;
pub use self::history::Timeline;
pub use self::log::Action;
pub use self::outlines::Outline;
use self::people::People;
pub use self::pick::Pick;
pub use self::report::{HingeReport, ObjectReport, Report, SolidReport};
use self::schedule::{Schedule, Solvers};
use self::scissors::Scissors;
pub use self::scissors::ScissorsReport;
use self::snapshots::Snapshot;
use crate::body::Body;
pub use crate::cloth::FRAME_RATE;
use crate::cloth::{Cloth, Wardrobe};
use crate::garment::{Outfit, Worn};
use crate::rigid::Rigid;
use crate::scene::{Command, Object, Scene, SceneError};
pub use crate::water::Measures as WaterMeasures;

/// A scene in motion. The same scene and commands give the same bits on every platform.
#[derive(Clone, Debug)]
pub struct World {
    /// With the settings in force.
    current: Scene,
    /// With the settings that it started from, and those that the user has changed since.
    restart: Scene,
    cloths: Vec<Cloth>,
    wardrobe: Wardrobe,
    solids: Rigid,
    scissors: Option<Scissors>,
    afloat: Option<Afloat>,
    people: People,
    history: History,
    /// Commands to apply before the next frame starts: its events, and then those that were given since.
    waiting: VecDeque<Command>,
    /// The frame in progress.
    schedule: Option<Schedule>,
    frame: u64,
    unconverged_frames: u64,
    stage_revision: u32,
}

impl World {
    pub fn new(scene: Scene) -> Result<Self, SceneError> {
        Dressing::new(scene).map(Dressing::finish)
    }

    /// Takes a checked scene, and its bodies as they start.
    fn begin(scene: Scene, people: People) -> Self {
        let history = History::new(&scene, people);
        let Snapshot {
            frame,
            current,
            cloths,
            wardrobe,
            solids,
            scissors,
            afloat,
            people,
            unconverged_frames,
        } = history.start();
        let mut world = Self {
            current,
            restart: scene,
            cloths,
            wardrobe,
            solids,
            scissors,
            afloat,
            people,
            history,
            waiting: VecDeque::new(),
            schedule: None,
            frame,
            unconverged_frames,
            stage_revision: 0,
        };
        world.cue_events();
        world
    }

    /// Advances to the end of the frame, 1/60 s of simulated time.
    pub fn step(&mut self) {
        while !self.substep() {}
    }

    /// Does one small piece of a frame, and says whether that ended it. Pausing here changes no result.
    pub fn substep(&mut self) -> bool {
        if self.schedule.is_none() && !self.waiting.is_empty() {
            self.apply_waiting();
            return false;
        }
        if let Some(scissors) = self.scissors.as_mut().filter(|_| self.schedule.is_none()) {
            scissors.begin_frame(&mut self.cloths, &mut self.people, &mut self.solids);
        }
        let mut solvers = Solvers {
            time: self.time(),
            cloths: &mut self.cloths,
            wardrobe: &mut self.wardrobe,
            rigid: &mut self.solids,
            afloat: self.afloat.as_mut(),
            people: &mut self.people,
            scene: &self.current,
        };
        let ended =
            self.schedule.get_or_insert_with(|| Schedule::begin_frame(&mut solvers)).advance(&mut solvers);
        self.notice_alterations();
        if ended {
            self.schedule = None;
            self.frame += 1;
            self.unconverged_frames += u64::from(!self.converged());
            self.take_snapshot();
            self.cue_events();
        }
        ended
    }

    /// Frames completed.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Simulated seconds.
    pub fn time(&self) -> f64 {
        self.frame as f64 / FRAME_RATE
    }

    /// Whether the latest frame had all the substeps that it needed.
    pub fn converged(&self) -> bool {
        self.cloths.iter().all(Cloth::converged) && self.solids.converged() && self.people.converged()
    }

    pub fn cloths(&self) -> impl Iterator<Item = &Cloth> {
        self.cloths.iter()
    }

    pub fn cloth(&self, name: &str) -> Option<&Cloth> {
        self.cloths().find(|cloth| cloth.name() == name)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.people.all().iter().map(|person| &person.body)
    }

    pub fn garments(&self) -> impl Iterator<Item = Worn<'_>> {
        self.people.worn()
    }

    pub fn garment(&self, name: &str) -> Option<Worn<'_>> {
        self.garments().find(|garment| garment.name() == name)
    }

    /// All that a body wears, if it wears anything.
    pub fn outfit(&self, body: &str) -> Option<&Outfit> {
        self.people.all().iter().find(|person| person.body.name() == body)?.outfit.as_ref()
    }

    pub fn body(&self, name: &str) -> Option<&Body> {
        self.bodies().find(|body| body.name() == name)
    }

    /// The scene that this world started from, with the settings that were changed through [`Self::apply`].
    pub fn scene(&self) -> &Scene {
        &self.restart
    }

    fn water(&self) -> Option<&crate::water::Water> {
        self.afloat.as_ref()?.water.as_ref()
    }

    /// A body that is no object of the scene is a tool's.
    fn solid_name(&self, body: usize) -> &str {
        self.current
            .objects
            .iter()
            .filter(|it| it.traits().is_some())
            .nth(body)
            .map_or("the tool", Object::name)
    }

    fn notice_alterations(&mut self) {
        let altered = self.cloths.iter_mut().fold(false, |altered, cloth| altered | cloth.take_altered());
        let altered = altered | self.people.take_altered();
        self.stage_revision = self.stage_revision.wrapping_add(altered.into());
    }

    fn vertex_count(&self) -> usize {
        self.cloths.iter().map(|cloth| cloth.positions().len()).sum()
    }
}

fn cloth_settings(scene: &Scene) -> impl Iterator<Item = std::borrow::Cow<'_, crate::scene::Cloth>> {
    scene.objects.iter().filter_map(Object::as_cloth)
}
