//! A human of three layers: a skeleton, a middle layer of contours, and flesh of finite elements, under a fine skin.
//!
//! All is computed in the body's own frame, and placed in the world on the way out.

mod anatomy;
mod carriage;
pub mod figure;
mod fingers;
pub mod flesh;
mod folds;
mod layers;
#[cfg(any(not(target_arch = "wasm32"), feature = "simulation"))]
mod levers;
mod measures;
mod meshing;
mod middle;
pub mod motion;
mod muscles;
mod skin;
mod stepping;
mod wearing;

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};

use self::anatomy::Anatomy;
use self::carriage::Carriage;
use self::fingers::Finger;
use self::flesh::{Flesh, Load, Material};
pub use self::layers::{Lattice, Tube};
#[cfg(any(not(target_arch = "wasm32"), feature = "simulation"))]
pub(crate) use self::levers::Chain;
pub use self::measures::{Measures, MuscleMeasures};
use self::motion::Mover;
use self::muscles::{Flexion, Muscle};
use self::stepping::{Guide, Work};
use self::wearing::Wear;
use crate::contact::Hold;
use crate::contact::folds::Touch;
use crate::pause::{finish, pause};
use crate::scene::{self, Rig, SceneError};

/// Steps in which the flesh finds its shape in the first pose.
const SETTLING: u32 = 12;

#[derive(Clone, Debug)]
pub struct Body {
    settings: scene::Body,
    /// Its frame's origin and rotation in the world.
    placing: (DVec3, DQuat),
    anatomy: Arc<Anatomy>,
    mover: Mover,
    contours: Vec<Carriage>,
    muscles: Arc<[Muscle]>,
    flexions: Vec<Flexion>,
    flesh: Flesh,
    /// For each node of the flesh.
    loads: Vec<Load>,
    guides: Vec<Guide>,
    fingers: Vec<Finger>,
    /// Of the skin's vertices.
    places: Vec<Vec3>,
    /// As the latest step left them.
    touches: Vec<Touch>,
    wear: Wear,
    work: Work,
}

fn material(settings: &scene::Body) -> Material {
    let [stiffness, poisson, density, damping] =
        [settings.stiffness, settings.poisson, settings.density, settings.damping].map(|it| it as f32);
    Material { stiffness, poisson, density, damping }
}

impl Body {
    /// Builds its layers, and leaves it at rest in its first pose.
    pub fn new(settings: &scene::Body, gravity: DVec3) -> Result<Self, SceneError> {
        finish(Self::build(settings, gravity))
    }

    /// [`Self::new`], with pauses.
    pub(crate) async fn build(settings: &scene::Body, gravity: DVec3) -> Result<Self, SceneError> {
        let anatomy = Arc::new(Anatomy::new(settings).await?);
        pause().await;

        let (rest, (sin, cos)) = (&anatomy.elements.nodes, libm::sincos(settings.heading.to_radians() / 2.0));
        let mut body = Self {
            settings: settings.clone(),
            placing: (settings.position.into(), DQuat::from_xyzw(0.0, sin, 0.0, cos)),
            mover: Mover::new(&anatomy.figure.rig, settings)?,
            contours: Vec::new(),
            muscles: Arc::new([]),
            flexions: Vec::new(),
            flesh: Flesh::new(anatomy.elements.clone(), material(settings)),
            loads: rest.iter().map(|&anchor| Load { anchor, ..Load::default() }).collect(),
            guides: vec![Guide::default(); rest.len()],
            fingers: Vec::new(),
            places: Vec::new(),
            touches: Vec::new(),
            wear: Wear::default(),
            work: Work::default(),
            anatomy,
        };
        body.attach_muscles();
        for _ in 0..SETTLING {
            pause().await;
            body.relax(gravity, false);
        }
        Ok(body)
    }

    /// Takes the settings that may change while it moves.
    pub fn configure(&mut self, settings: &scene::Body) {
        let before = std::mem::replace(&mut self.settings, settings.clone());
        self.flesh.material = material(settings);
        self.mover.configure(&self.anatomy.figure.rig, settings);
        if (&before.muscles, before.standard_muscles) != (&settings.muscles, settings.standard_muscles) {
            self.attach_muscles();
        }
    }

    /// A muscle that keeps its name keeps its state.
    fn attach_muscles(&mut self) {
        let Anatomy { figure, middle, nodes, .. } = &*self.anatomy;
        let muscles = muscles::attach(&self.settings, &figure.rig, middle, nodes);
        let state = |name: &str| {
            self.muscles.iter().position(|it| it.name == name).map(|it| self.flexions[it].clone())
        };
        self.flexions = muscles.iter().map(|it| state(&it.name).unwrap_or_default()).collect();
        self.muscles = muscles.into();
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    pub fn settings(&self) -> &scene::Body {
        &self.settings
    }

    /// At rest, in the body's own frame.
    pub fn rig(&self) -> &Rig {
        &self.anatomy.figure.rig
    }

    /// Whether the latest step's equations were solved.
    pub fn converged(&self) -> bool {
        self.work.converged
    }

    /// A hand takes the skin nearest to a point. Skin without flesh under it takes its bone along.
    pub fn grab(&mut self, hand: u8, point: DVec3) {
        let target = self.own(point).as_vec3();
        let apart = |vertex: &usize| self.places[*vertex].distance_squared(target);
        let nearest = (0..self.places.len()).min_by(|a, b| apart(a).total_cmp(&apart(b)));
        match self
            .anatomy
            .skin
            .followers
            .iter()
            .find(|it| Some(it.vertex as usize) == nearest && it.share > 0.5)
        {
            Some(&follower) => {
                self.fingers.push(Finger { hand, follower, target: self.places[follower.vertex as usize] })
            }
            None => self.take_bone(hand, point),
        }
    }

    /// A hand takes the bone nearest to a point, to pose it.
    pub fn take_bone(&mut self, hand: u8, point: DVec3) {
        self.mover.take(&self.anatomy.figure.rig, hand, self.own(point));
    }

    pub fn drag(&mut self, hand: u8, point: DVec3) {
        let target = self.own(point);
        self.fingers.iter_mut().filter(|it| it.hand == hand).for_each(|it| it.target = target.as_vec3());
        self.mover.drag(hand, target);
    }

    pub fn release(&mut self, hand: u8) {
        self.fingers.retain(|it| it.hand != hand);
        self.mover.release(hand);
    }

    /// Each hand's number, and the force of the flesh on it.
    pub(crate) fn holds(&self) -> impl Iterator<Item = (u8, Hold)> {
        self.fingers.iter().map(|finger| {
            let spacing = self.anatomy.spacings[finger.follower.nodes[0] as usize];
            let force = Vec3::from(
                finger.links(&self.places, spacing, self.flesh.material.shear()).map(|it| -it.force),
            );
            (
                finger.hand,
                Hold {
                    point: self.placed(finger.target.as_dvec3()),
                    force: self.placing.1 * force.as_dvec3(),
                },
            )
        })
    }

    fn own(&self, point: DVec3) -> DVec3 {
        self.placing.1.conjugate() * (point - self.placing.0)
    }

    fn placed(&self, point: DVec3) -> DVec3 {
        self.placing.0 + self.placing.1 * point
    }
}
