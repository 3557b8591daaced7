//! Water as long waves on a height field, and its force on rigid bodies (Dobashi et al. 2006, the Virtual Canoe).
//!
//! The waves know nothing of vortices or of flow round a shape. That part of the force comes from a resistance map,
//! and its reaction goes back into the waves.

mod bed;
mod displacement;
mod float;
mod pressure;
mod sampling;
mod sources;
mod waves;

use glam::DVec2;

pub use self::float::{Float, Placing};
pub use self::pressure::Trace;
pub use self::sampling::Measures;
use self::sources::Source;
use self::waves::{Step, Waves};
use crate::contact::Solid;
use crate::scene::FRAME;
use crate::scene::{self, Edges};

/// Absorbing edges take up this share of the rectangle at each side. A wave that crosses one is damped by this
/// many factors of e.
const SPONGE: [f64; 2] = [0.125, 4.0];
/// The energy that shows as foam decays at this rate, in 1/s.
const FOAM_DECAY: f64 = 0.35;
/// The rectangle follows when its solid is this share of its size from the middle.
const SLACK: f64 = 0.03;

#[derive(Clone, Debug)]
pub struct Water {
    pub settings: scene::Water,
    /// A cell's size, and the x and z of the first one's centre, in metres.
    pub cell: DVec2,
    pub origin: DVec2,
    /// In this frame.
    pub steps: u32,
    gravity: f64,
    step: Step,
    waves: Waves,
    /// These are laid out as the waves are. Of still water, in metres; zero on land.
    depth: Vec<f32>,
    /// The part of that which moving bodies fill, and the cells in which that is any.
    filled: Vec<f32>,
    occupied: Vec<u32>,
    /// What drag has lately turned into eddies, in J/m2.
    churn: Vec<f32>,
    sources: Vec<Source>,
}

impl Water {
    pub fn new(settings: &scene::Water, fixed: &[&Solid]) -> Self {
        let resolution = settings.resolution.map(|it| it as usize);
        let (size, waves) = (DVec2::from(settings.size), Waves::new(resolution));
        let (cell, still) = (size / DVec2::from(settings.resolution.map(f64::from)), || waves.height.clone());
        let mut water = Self {
            settings: settings.clone(),
            cell,
            origin: (cell - size) / 2.0,
            steps: 0,
            gravity: 0.0,
            step: Step::default(),
            depth: still(),
            filled: still(),
            occupied: Vec::new(),
            churn: still(),
            sources: Vec::new(),
            waves,
        };
        water.survey(fixed);
        water.raise_humps();
        water
    }

    pub fn is_open(&self) -> bool {
        self.settings.edges == Edges::Absorbing
    }

    /// Over the flat bed, in m/s.
    pub fn wave_speed(&self) -> f64 {
        (self.gravity * self.settings.depth).sqrt()
    }

    /// Takes the strength of gravity, and sets the frame's steps.
    pub fn set_gravity(&mut self, gravity: f64) {
        self.gravity = gravity;
        self.steps = self.settings.steps(self.wave_speed()).max(2.0) as u32;
        let dt = FRAME / f64::from(self.steps);
        let reach = dt / self.cell;
        self.step = Step {
            reach: reach.as_vec2().into(),
            pull: (reach * gravity).as_vec2().into(),
            kept: libm::exp(-self.settings.damping * dt) as f32,
            current: self.settings.current.map(|it| it as f32),
        };
        for axis in 0..2 {
            let count = self.waves.resolution[axis];
            let width = SPONGE[0] * count as f64;
            let rate =
                if self.is_open() { 3.0 * SPONGE[1] * self.wave_speed() * reach[axis] / width } else { 0.0 };
            for (i, kept) in self.waves.sponge[axis][..count].iter_mut().enumerate() {
                let into = (1.0 - i.min(count - 1 - i) as f64 / width).max(0.0);
                *kept = (1.0 / (1.0 + rate * into * into)) as f32;
            }
        }
    }

    /// Lets the current carry the waves for a frame, the shallows damp them, and the foam fade.
    pub fn drift(&mut self) {
        if self.settings.damping > 0.0 {
            self.waves.rub(self.settings.depth as f32, (self.settings.damping * FRAME) as f32);
        }
        Waves::fade(&mut self.churn, libm::exp(-FOAM_DECAY * FRAME) as f32);
        let (Waves { height, head, velocity: [u, v], stride, .. }, mut copy) = (&mut self.waves, Vec::new());
        let mut fields = [height, head, u, v, &mut self.churn];
        for axis in 0..2 {
            let cells = self.settings.current[axis] * FRAME / self.cell[axis];
            let passes = cells.abs().ceil();
            for _ in 0..passes as u32 {
                for values in &mut fields {
                    Waves::carry(values, &self.depth, [1, *stride][axis], (cells / passes) as f32, &mut copy);
                }
            }
        }
    }

    /// Takes one of the frame's steps, which starts at a time. [`Self::displace`] must follow.
    pub fn advance(&mut self, time: f64) {
        self.drive_sources(time);
        self.waves.step(&self.step);
    }

    /// Moves the rectangle by whole cells to stay round a point, and says whether it did. [`Self::survey`] must follow.
    pub fn follow(&mut self, point: DVec2) -> bool {
        let size = DVec2::from(self.settings.size);
        let astray = point - self.centre();
        if !astray.abs().cmpgt(size * SLACK).any() {
            return false;
        }
        let cells = (astray / self.cell).round();
        self.origin += cells * self.cell;
        let ([columns, rows], stride) = (self.waves.resolution, self.waves.stride);
        let [right, up] = [cells.x, cells.y].map(|it| it.clamp(-1e6, 1e6) as isize);
        let kept = columns.saturating_sub(right.unsigned_abs());
        let Waves { height, head, velocity: [u, v], .. } = &mut self.waves;
        for values in [height, head, u, v, &mut self.churn, &mut self.filled] {
            let old = std::mem::replace(values, vec![0.0; self.depth.len()]);
            for row in (0..rows).filter(|_| kept > 0) {
                let Some(source) = row.checked_add_signed(up).filter(|&it| it < rows) else { continue };
                let (to, from) = (
                    (row + 1) * stride + (-right).max(0) as usize,
                    (source + 1) * stride + right.max(0) as usize,
                );
                values[to..to + kept].copy_from_slice(&old[from..from + kept]);
            }
        }
        self.occupied = self.waves.cells().filter(|&it| self.filled[it] > 0.0).map(|it| it as u32).collect();
        true
    }

    /// The numbers to hash.
    pub fn state(&self) -> [&[f32]; 3] {
        [&self.waves.height, &self.waves.velocity[0], &self.waves.velocity[1]]
    }
}
