//! Cloth: one set of energies, and several ways to advance them.
//!
//! The world divides a frame into beats, and a beat into substeps. Outside forces and the search for
//! contacts are refreshed at each beat.

mod air;
mod breen;
mod classroom;
#[cfg(test)]
mod derivatives;
mod explicit;
mod hand;
mod handling;
pub(crate) mod material;
mod measures;
pub(crate) mod model;
pub(crate) mod particles;
mod runge_kutta;
mod severing;
mod sheet;
#[cfg_attr(feature = "starter", expect(dead_code))]
mod shell;
pub(crate) mod statics;
mod stepping;
pub(crate) mod terms;
mod tuned;
mod wardrobe;
mod weaving;
mod wet;

use glam::DVec3;

use self::air::Air;
use self::breen::Minimiser;
use self::explicit::Explicit;
use self::hand::Hand;
use self::handling::ScenePins;
use self::material::{Material, Memory};
pub use self::measures::{Energy, Measures, Piece};
use self::model::Model;
use self::particles::{Particles, scatter};
pub(crate) use self::sheet::Blade;
use self::sheet::{Grid, Sheet};
pub(crate) use self::stepping::Pace;
use self::tuned::Tuned;
pub(crate) use self::wardrobe::Wardrobe;
use self::wet::Wet;
use crate::contact::{Contacts, Fluid, Skin, Solids};
use crate::fabric::Fabric;
pub(crate) use crate::scene::FRAME;
pub use crate::scene::FRAME_RATE;
use crate::scene::{self, Integrator, Wind};

/// Vertices start with up to this speed across the cloth, in m/s: perfectly flat cloth could never buckle.
const IMPERFECTION: f64 = 1e-4;

/// Cloth that starts inside a solid is eased out by this many spacings a second.
const RESCUE_RATE: f64 = 30.0;

/// The least and the greatest thickness against other cloth, in spacings; and the greatest for cloth that frays.
const GAP_RANGE: [f64; 2] = [0.05, 0.3];
const WIDEST_YARN: f64 = 0.45;

/// What a cloth needs to know of the world.
pub(crate) struct Surroundings<'a> {
    pub gravity: DVec3,
    pub wind: &'a Wind,
    pub solids: Solids<'a>,
    pub water: Option<&'a dyn Fluid>,
    pub accurate: bool,
    /// At the frame's start, in seconds.
    pub time: f64,
}

/// All of a cloth but the solver that advances it.
#[derive(Clone, Debug)]
struct Body {
    settings: scene::Cloth,
    fabric: Fabric,
    sheet: Sheet,
    model: Model,
    particles: Particles,
    hands: Vec<Hand>,
    /// By gravity and the air, during this beat.
    acceleration: Vec<DVec3>,
    contacts: Contacts,
}

#[derive(Clone, Debug)]
enum Solver {
    Tuned(Tuned),
    Explicit(Explicit),
    Minimiser(Box<Minimiser>),
}

/// The page's first download has no room for the minimisers. There this is false, so they are left out.
const HAS_STATICS: bool = cfg!(not(feature = "starter"));

/// A running cloth, rope or net.
#[derive(Clone, Debug)]
pub struct Cloth {
    body: Body,
    solver: Solver,
    air: Air,
    wet: Wet,
    scene_pins: ScenePins,
    /// Whether settings, pins or hands have changed since the solver last took them in.
    stale: bool,
    /// Whether the mesh has changed since the world last asked.
    altered: bool,
    /// Whether a blade has crossed it, though it is a mesh.
    resisted: bool,
    /// Where its points lay before fresh lips drew back, until contact has checked that move.
    unsettled: Option<Vec<DVec3>>,
    /// Substeps taken in the latest frame.
    substeps: u32,
    /// Positions at the frame's start, to go back to when the frame blows up. It then moves no more, so
    /// single precision will do.
    checkpoint: Vec<glam::Vec3>,
    /// Why it no longer moves.
    stopped: Option<String>,
}

impl Cloth {
    /// `None` for an object that is no cloth, rope or net.
    pub(crate) fn of(object: &scene::Object) -> Option<Self> {
        let settings = object.as_cloth()?;
        let sheet = match object.cords() {
            Some(cords) => Sheet::corded(Grid::new(&settings), cords),
            None if scene::Cloth::HAS_MESHES && settings.is_mesh() => Sheet::meshed(&settings),
            None => Sheet::whole(Grid::new(&settings)),
        };
        Some(Self::new(&settings, sheet))
    }

    fn new(settings: &scene::Cloth, sheet: Sheet) -> Self {
        let count = sheet.point_count();
        let scene_pins = ScenePins::new(&sheet, &settings.pins);
        let particles = Particles {
            position: start_positions(&sheet, settings),
            velocity: (0..count as u32)
                .map(|v| {
                    if scene_pins.held[v as usize] {
                        DVec3::ZERO
                    } else {
                        sheet.grid.normal() * imperfection(settings, v)
                    }
                })
                .collect(),
            mass: Vec::new(),
            inverse_mass: Vec::new(),
            pinned: scene_pins.held.clone(),
        };
        let body = Body {
            settings: settings.clone(),
            fabric: settings.fabric.values().with_secants(),
            sheet,
            model: Model::default(),
            particles,
            hands: Vec::new(),
            acceleration: vec![DVec3::ZERO; count],
            contacts: Contacts::default(),
        };
        let (solver, air) = (Solver::Tuned(Tuned::default()), Air::default());
        let mut cloth = Self {
            body,
            solver,
            air,
            wet: Wet::default(),
            scene_pins,
            stale: true,
            altered: false,
            resisted: false,
            unsettled: None,
            substeps: 0,
            checkpoint: Vec::new(),
            stopped: None,
        };
        cloth.refresh();
        cloth
    }

    pub fn name(&self) -> &str {
        &self.body.settings.name
    }

    /// Each vertex's place, in metres.
    pub fn positions(&self) -> &[DVec3] {
        &self.body.particles.position[..self.body.sheet.vertex_count()]
    }

    /// Each vertex's velocity, in m/s.
    pub fn velocities(&self) -> &[DVec3] {
        &self.body.particles.velocity[..self.body.sheet.vertex_count()]
    }

    /// Vertex indices, consistently wound.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.body.sheet.triangles
    }

    /// Takes new settings, all but those that lay the cloth out.
    pub(crate) fn configure(&mut self, settings: &scene::Cloth) {
        self.body.settings.clone_from(settings);
        self.body.fabric = settings.fabric.values().with_secants();
        // At once, since a replay may not rebuild before the next command gives it curves again.
        if Material::new(&self.body.fabric).is_linear() {
            self.body.model.memory = Memory::default();
        }
        self.stale = true;
    }

    /// Derives masses, terms and the solver's layout anew, if anything that they depend on has changed.
    pub(crate) fn refresh(&mut self) {
        if !std::mem::take(&mut self.stale) {
            return;
        }
        self.body.rebuild();
        let (body, earlier) =
            (&mut self.body, std::mem::replace(&mut self.solver, Solver::Tuned(Tuned::default())));
        self.solver = match (body.settings.integrator(), earlier) {
            (Integrator::Tuned, earlier) => {
                let mut tuned = if let Solver::Tuned(tuned) = earlier { tuned } else { Tuned::default() };
                tuned.retune(body);
                Solver::Tuned(tuned)
            }
            (Integrator::Newton | Integrator::Stochastic, earlier) if HAS_STATICS => {
                let earlier = if let Solver::Minimiser(it) = earlier { Some(*it) } else { None };
                Solver::Minimiser(Box::new(Minimiser::new(body, earlier)))
            }
            _ => Solver::Explicit(Explicit::new(body)),
        };
    }
}

impl Body {
    fn rebuild(&mut self) {
        let Self { settings, sheet, particles, .. } = self;
        let (grid, areas) = (&sheet.grid, sheet.point_areas().into_iter());
        particles.mass = match settings.model {
            scene::Model::Woven | scene::Model::Breen | scene::Model::Eberhardt => {
                areas.map(|area| self.fabric.areal_density * area).collect()
            }
            scene::Model::Springs => {
                // Each node has the same mass, which its particles share.
                let each = settings.springs.density * grid.area() / grid.node_count() as f64;
                let place = |point: u32| grid.place_near(sheet.rest_point(point));
                let whole = |[i, j]: [u32; 2]| grid.share(0, i) * grid.share(1, j);
                (0..).zip(areas).map(|(point, area)| each * area / whole(place(point))).collect()
            }
        };
        // A blend shows the pin of a hidden particle.
        for blend in sheet.blends.all() {
            let chief = blend.chief() as usize;
            particles.pinned[blend.vertex as usize] =
                chief >= sheet.vertex_count() && particles.pinned[chief];
        }
        let free = particles.mass.iter().zip(&particles.pinned);
        particles.inverse_mass =
            free.map(|(&mass, &pinned)| if pinned || mass == 0.0 { 0.0 } else { 1.0 / mass }).collect();
        let total = particles.total_mass();
        let tearing_force = match settings.model {
            scene::Model::Woven | scene::Model::Breen | scene::Model::Eberhardt => self
                .fabric
                .strength
                .map(|[warp, weft]| (warp * sheet.yarn_width(0)).max(weft * sheet.yarn_width(1))),
            scene::Model::Springs => settings.springs.max_force,
        };
        for hand in &self.hands {
            particles.inverse_mass[hand.vertex] = 1.0 / hand::mass(total, tearing_force);
        }
        let memory = std::mem::take(&mut self.model).memory;
        self.model = match settings.model {
            _ if sheet.shell().is_some() => Model::outlined(sheet),
            scene::Model::Woven | scene::Model::Breen | scene::Model::Eberhardt => {
                Model::woven(sheet, &self.fabric, |v| particles.is_fixed(v))
            }
            scene::Model::Springs => {
                Model::classroom(sheet, &settings.springs, &start_positions(sheet, settings))
            }
        };
        if !self.model.material.is_linear() {
            self.model.memory = memory;
        }
    }

    /// Its thickness against other cloth, as far as its mesh can show that: not far finer than its spacing, nor so
    /// wide that neighbours would touch.
    fn gap(&self) -> f64 {
        let widest = match self.settings.fray {
            _ if self.sheet.is_corded() => f64::INFINITY,
            0.0 => GAP_RANGE[1],
            _ => WIDEST_YARN,
        };
        self.fabric
            .thickness
            .clamp(GAP_RANGE[0] * self.sheet.grid.least_spacing(), widest * self.sheet.grid.least_spacing())
    }

    /// Sets each vertex that is a blend from its particles.
    fn blend(&mut self) {
        self.sheet.blends.apply(&mut self.particles.position);
        self.sheet.blends.apply(&mut self.particles.velocity);
    }

    fn skin(&self) -> Skin {
        // Spring cloth has no friction of its own to combine with a solid's.
        let friction = (self.settings.model.is_woven()).then_some(self.fabric.friction);
        let rescue_speed = RESCUE_RATE * self.sheet.grid.least_spacing();
        Skin { reach: self.fabric.thickness / 2.0, rescue_speed, friction }
    }
}

fn start_positions(sheet: &Sheet, settings: &scene::Cloth) -> Vec<DVec3> {
    let jitter = if settings.model == scene::Model::Springs { settings.springs.jitter } else { 0.0 };
    let node = |point: u32| {
        if jitter > 0.0 { sheet.grid.node(sheet.grid.place_near(sheet.rest_point(point))) } else { 0 }
    };
    (0..sheet.point_count() as u32)
        .map(|point| sheet.start_point(point) + sheet.grid.normal() * (jitter * scatter(node(point))))
        .collect()
}

/// The classroom model has its `jitter` instead.
fn imperfection(settings: &scene::Cloth, vertex: u32) -> f64 {
    if settings.model.is_woven() { IMPERFECTION * scatter(vertex) } else { 0.0 }
}
