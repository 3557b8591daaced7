//! How many substeps the tuned solver needs, and whether it got them.
//!
//! The line solve is exact along a yarn but explicit across it. What limits its step is therefore not the
//! stiffness but the load: tension times dt squared, over mass times spacing. That is the square of the
//! number of segments that a transverse wave crosses in one substep.

use super::super::terms::Cell;
use super::super::{Body, FRAME};

/// Past a load of a third, a yarn's shortest transverse wave grows from step to step.
pub const STABLE_LOAD: f32 = 0.33;
/// The load to aim for, in live and in accurate quality.
const AIMED_LOAD: [f64; 2] = [0.25, 0.05];
/// Substeps in a frame that even slack cloth takes, so that its motion is not damped away.
const FEWEST: f64 = 10.0;
/// A mesh has neither load nor cells, and backward Euler damps it the less the more it takes.
const ACCURATE_FOR_A_MESH: f64 = 40.0;
/// The greatest mean error in the shear angle that counts as converged, in radians.
const SHEAR_TOLERANCE: f64 = 0.01;
/// In accurate quality, the local pass may soften shear and twist by this share.
const SOFTENING: f64 = 0.04;
/// The share of a past need for substeps that is kept from one frame to the next.
const MEMORY: f64 = 0.95;

#[derive(Clone, Debug, Default)]
pub struct Effort {
    /// The highest recent rate, in 1/s, at which waves cross segments.
    wave_rate: f64,
    /// The recent mean error in the shear angle over dt squared, in rad/s2.
    shear_rate: f64,
    /// The greater of the cells' shear and twist frequencies, in 1/s.
    cell_frequency: f64,
    /// The highest in this beat.
    beat_load: f32,
    beat_shear_error: f32,
    /// Whether every substep of this frame was within the limits.
    pub converged: bool,
}

impl Effort {
    /// Takes in the cloth's present stiffness and mass.
    pub fn retune(&mut self, body: &Body) {
        let [u, v] = body.sheet.grid.spacing;
        let [shear, twist] =
            Cell::stiffness(u * v, &body.fabric).map(|it| if body.model.cells.is_empty() { 0.0 } else { it });
        let shear = shear * body.model.material.shear.steepest();
        let mass = body.fabric.areal_density * u * v;
        self.cell_frequency = ((shear * (1.0 / (u * u) + 1.0 / (v * v))).max(4.0 * twist) / mass).sqrt();
        if body.sheet.shell().is_some() {
            self.cell_frequency = ACCURATE_FOR_A_MESH / FRAME * SOFTENING.sqrt();
        }
    }

    pub fn begin_frame(&mut self) {
        self.wave_rate *= MEMORY;
        self.shear_rate *= MEMORY * MEMORY;
        self.converged = true;
    }

    pub fn record(&mut self, load: f32, shear_error: f32, dt: f64) {
        self.wave_rate = self.wave_rate.max(f64::from(load).sqrt() / dt);
        self.shear_rate = self.shear_rate.max(f64::from(shear_error) / (dt * dt));
        self.beat_load = self.beat_load.max(load);
        self.beat_shear_error = self.beat_shear_error.max(shear_error);
    }

    pub fn is_overloaded(&self) -> bool {
        self.beat_load > STABLE_LOAD
    }

    /// A beat that is not `kept` does not count against the frame.
    pub fn close_beat(&mut self, kept: bool) {
        self.converged &=
            !kept || (!self.is_overloaded() && f64::from(self.beat_shear_error) <= SHEAR_TOLERANCE);
        (self.beat_load, self.beat_shear_error) = (0.0, 0.0);
    }

    /// The highest load to expect at a step.
    pub fn load_at(&self, dt: f64) -> f32 {
        (self.wave_rate * self.wave_rate * dt * dt) as f32
    }

    /// Substeps in a frame.
    pub fn wanted(&self, accurate: bool) -> f64 {
        let for_load = self.wave_rate / AIMED_LOAD[usize::from(accurate)].sqrt();
        let for_shear = (self.shear_rate / (0.5 * SHEAR_TOLERANCE)).sqrt();
        let for_cells = if accurate { self.cell_frequency / SOFTENING.sqrt() } else { 0.0 };
        (for_load.max(for_shear).max(for_cells) * FRAME).max(FEWEST)
    }
}
