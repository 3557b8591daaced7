//! A soft solid of finite elements, advanced by implicit steps.
//!
//! The steps are second-order backward differences. Like backward Euler they are stable at any length, but they damp
//! far less, so that flesh rings for as long as its own damping lets it.

mod elements;
mod system;

use std::sync::Arc;

use glam::Vec3;
use wide::f32x4;

pub use self::elements::Elements;
use self::elements::Shape;
use self::system::System;
pub use self::system::{Effort, Link};
use crate::geometry::lanes::{row, vector};

#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// Young's modulus, in Pa.
    pub stiffness: f32,
    pub poisson: f32,
    /// In kg/m3.
    pub density: f32,
    /// The rate at which velocity decays towards each node's `drift`, in 1/s.
    pub damping: f32,
}

impl Material {
    /// Lamé's μ, in Pa.
    pub fn shear(self) -> f32 {
        self.stiffness / (2.0 + 2.0 * self.poisson)
    }

    /// Lamé's λ, in Pa.
    fn lame(self) -> f32 {
        2.0 * self.shear() * self.poisson / (1.0 - 2.0 * self.poisson)
    }
}

/// What acts on a node from outside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    /// A spring of stiffness `hold`, in N/m, draws it here.
    pub anchor: Vec3,
    pub hold: f32,
    /// In N.
    pub force: Vec3,
    /// The velocity that feels no damping, in m/s.
    pub drift: Vec3,
}

/// What one Newton step did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Of conjugate gradients, and whether they sufficed.
    pub iterations: u32,
    pub solved: bool,
    /// The furthest that a node moved, over the cube root of its volume.
    pub change: f32,
}

#[derive(Clone, Debug)]
pub struct Flesh {
    pub elements: Arc<Elements>,
    pub material: Material,
    places: Vec<f32x4>,
    /// The shape without stress, which muscles change, and their factor on each node's shear modulus.
    relaxed: Vec<f32x4>,
    firmness: Vec<f32>,
    /// Each node's place and velocity at the end of the last step, and of the one before.
    past: Vec<[[f32x4; 2]; 2]>,
    pressure: Vec<f32>,
    /// The cube root of each node's volume, in metres.
    sizes: Arc<[f32]>,
    system: System,
}

/// No Newton step moves a node by more than this many times its size.
const LONGEST_STEP: f32 = 1.0;

impl Flesh {
    /// At rest and without stress.
    pub fn new(elements: Arc<Elements>, material: Material) -> Self {
        let places: Vec<_> = elements.nodes.iter().copied().map(row).collect();
        Self {
            material,
            relaxed: places.clone(),
            firmness: vec![1.0; places.len()],
            past: places.iter().map(|&place| [[place, f32x4::ZERO]; 2]).collect(),
            pressure: vec![0.0; places.len()],
            sizes: elements.volumes.iter().map(|&volume| libm::cbrtf(volume)).collect(),
            system: System::default(),
            places,
            elements,
        }
    }

    pub fn place(&self, node: usize) -> Vec3 {
        vector(self.places[node])
    }

    pub fn velocity(&self, node: usize) -> Vec3 {
        vector(self.past[node][0][1])
    }

    pub(super) fn places(&self) -> &[f32x4] {
        &self.places
    }

    /// Sets where the search for a node's next place starts.
    pub fn guess(&mut self, node: usize, place: Vec3) {
        self.places[node] = row(place);
    }

    /// Sets a node's place in the shape without stress, and the factor on its shear modulus. Its volume stays.
    pub fn flex(&mut self, node: usize, relaxed: Vec3, firmness: f32) {
        (self.relaxed[node], self.firmness[node]) = (row(relaxed), firmness);
    }

    /// Leaves the nodes at rest where they are.
    pub fn halt(&mut self) {
        self.past.iter_mut().zip(&self.places).for_each(|(past, &place)| *past = [[place, f32x4::ZERO]; 2]);
    }

    /// The elastic force on each node, in N.
    pub fn forces(&mut self) -> Vec<Vec3> {
        self.assemble();
        self.system.residual.iter().copied().map(vector).collect()
    }

    /// Von Mises's stress round each node, in Pa.
    pub fn stress(&self) -> Vec<f32> {
        let shape = Shape { now: &self.places, relaxed: &self.relaxed, firmness: &self.firmness };
        self.elements.stress(shape, self.material)
    }

    /// Takes one Newton step towards the places after `dt` seconds. An infinite `dt` seeks the static shape.
    pub fn relax(&mut self, dt: f32, loads: &[Load], links: &[Link], effort: Effort) -> Progress {
        self.assemble();
        let (rate, Material { density, damping, .. }) = (1.5 / dt, self.material);
        for (node, (load, volume)) in loads.iter().zip(&self.elements.volumes).enumerate() {
            let ([last, before], place, mass) = (self.past[node], self.places[node], density * volume);
            let velocity = derivative([place, last[0], before[0]], dt);
            let acceleration = derivative([velocity, last[1], before[1]], dt);
            let force = row(load.force) + (row(load.anchor) - place) * load.hold
                - (acceleration + (velocity - row(load.drift)) * damping) * mass;
            self.system.tie(&self.elements.pattern, node, load.hold + mass * rate * (rate + damping), force);
        }
        let (iterations, solved) = self.system.solve(&self.elements.pattern, links, effort);
        let steps =
            self.system.step.iter().zip(&*self.sizes).map(|(&step, size)| vector(step).length() / size);
        let change = steps.fold(0.0, |most, step| if step <= most { most } else { step.min(f32::MAX) });
        if change < f32::MAX {
            let share = LONGEST_STEP / change.max(LONGEST_STEP);
            self.places.iter_mut().zip(&self.system.step).for_each(|(place, &step)| *place += step * share);
            self.pressure.clone_from(&self.system.pressure);
        }
        Progress { iterations, solved, change }
    }

    /// Accepts the present places as those at the step's end.
    pub fn end_step(&mut self, dt: f32) {
        for (past, &place) in self.past.iter_mut().zip(&self.places) {
            *past = [[place, derivative([place, past[0][0], past[1][0]], dt)], past[0]];
        }
    }

    fn assemble(&mut self) {
        let shape = Shape { now: &self.places, relaxed: &self.relaxed, firmness: &self.firmness };
        self.elements.assemble(shape, self.material, &self.pressure, &mut self.system);
    }
}

/// The rate of change of the first of three values that lie `dt` apart, the latest first.
#[inline(always)]
pub(super) fn derivative([now, last, before]: [f32x4; 3], dt: f32) -> f32x4 {
    ((now - last) * 1.5 - (last - before) * 0.5) * (1.0 / dt)
}
