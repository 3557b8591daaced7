//! The cloth's own forces in a substep: one Newton step of backward Euler, from where the vertices would coast to.
//!
//! Lengths are in units of how far the Earth's gravity moves a vertex in a substep, and masses in the mean vertex's.

use glam::DVec3;
use wide::f32x4;

use super::Shell;
use super::facet::{Dashpot, Expansion, Stuff};
use super::system::System;
use crate::fabric::Fabric;
use crate::geometry::block::{Block, outer};
use crate::geometry::lanes::{narrow, widen};

/// The residual shrinks by this, in live and in accurate quality, or until it stands for this share of gravity.
const TOLERANCE: [[f32; 2]; 2] = [[3e-3, 1e-3], [3e-4, 1e-4]];
/// Vertices times iterations that a live substep may cost, and the bounds on that many iterations.
const LIVE_WORK: f64 = 150_000.0;
const LIVE_ITERATIONS: [f64; 2] = [50.0, 1000.0];
const ACCURATE_ITERATIONS: u32 = 4000;
/// Stress lags strain by this many seconds.
const VISCOSITY: f64 = 0.003;
/// A crease whose frequency times the step has a square under this is stable without a place in the matrix.
const GENTLE: f64 = 0.1;
/// A step that raises the energy is halved, at most this often, and then left out.
const HALVINGS: u32 = 10;

#[derive(Clone, Debug, Default)]
pub struct Implicit {
    stuff: Stuff,
    /// Each crease's, in N m for each radian.
    bending: Vec<f64>,
    dashpots: Vec<Dashpot>,
    /// The latest solution, which is the next one's first guess.
    solution: Vec<f32x4>,
    scratch: Scratch,
}

/// A snapshot needs none of it.
#[derive(Debug, Default)]
struct Scratch {
    system: System,
    coasted: Vec<DVec3>,
    tried: Vec<DVec3>,
    forces: Vec<DVec3>,
    /// Each facet's, at the places that were tried.
    measures: Vec<[f64; 3]>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What a substep is given.
pub struct Substep<'a> {
    /// At the beat's start.
    pub position: &'a [DVec3],
    pub mobility: &'a [f32],
    pub mean_mass: f64,
    pub dt: f64,
    pub accurate: bool,
}

impl Implicit {
    pub fn retune(&mut self, shell: &Shell, fabric: &Fabric, fixed: &dyn Fn(u32) -> bool) {
        self.stuff = Stuff::new(fabric);
        self.bending = shell.creases.iter().map(|crease| crease.stiffness(fabric.bend, fixed)).collect();
        self.dashpots.resize(shell.facets.len(), Dashpot::default());
        self.solution.resize(shell.points.len(), f32x4::ZERO);
    }

    /// Adds the forces' part to each vertex's shift, and says whether it was found within the tolerance.
    pub fn solve(&mut self, shell: &Shell, shift: &mut [f32x4], given: Substep) -> bool {
        let Scratch { system, coasted, .. } = &mut self.scratch;
        coasted.clear();
        coasted.extend(given.position.iter().zip(&*shift).map(|(&start, &shift)| start + widen(shift)));
        system.masses.clear();
        system.masses.extend(given.mobility.iter().map(|&it| if it > 0.0 { 1.0 / it } else { 0.0 }));
        let (unit, scale) = (9.81 * given.dt * given.dt, given.dt * given.dt / given.mean_mass);
        let before = self.assemble(shell, given.mobility, scale, VISCOSITY / given.dt);

        let Scratch { system, forces, .. } = &mut self.scratch;
        system.residual.clear();
        system.residual.extend(forces.iter().map(|&force| narrow(force * (scale / unit))));
        let live = (LIVE_WORK / shift.len() as f64).clamp(LIVE_ITERATIONS[0], LIVE_ITERATIONS[1]);
        let most = if given.accurate { ACCURATE_ITERATIONS } else { live as u32 };
        let is_solved =
            system.solve(&shell.pattern, &mut self.solution, TOLERANCE[usize::from(given.accurate)], most);
        self.keep_momentum(shell);

        // What rounding does to the energy of cloth that has no strain.
        let noise = 1e-6 * unit * unit / scale * shift.len() as f64;
        let mut lengths = (0..=HALVINGS).map(|halvings| 1.0 / f64::from(1 << halvings)).chain([0.0]);
        let share =
            lengths.find(|it| self.energy_after(shell, it * unit, scale) <= before * (1.0 + 1e-9) + noise);
        let share = share.unwrap_or(0.0);
        self.dashpots.iter_mut().zip(&self.scratch.measures).for_each(|(it, &measures)| it.before = measures);
        if share == 0.0 {
            self.solution.fill(f32x4::ZERO);
        }
        shift
            .iter_mut()
            .zip(&self.solution)
            .for_each(|(shift, &it)| *shift += narrow(widen(it) * (share * unit)));
        is_solved && share >= 0.5
    }

    /// Finds the forces and the matrix, and returns the energy. `scale` turns a stiffness into a mass.
    fn assemble(&mut self, shell: &Shell, mobility: &[f32], scale: f64, lag: f64) -> f64 {
        let Scratch { system, coasted, forces, .. } = &mut self.scratch;
        forces.clear();
        forces.resize(coasted.len(), DVec3::ZERO);
        system.blocks.clear();
        system.blocks.resize(shell.pattern.columns.len(), Block::default());
        system.ribs.clear();
        let mut sum = 0.0;
        for (facet, dashpot) in shell.facets.iter().zip(&mut self.dashpots) {
            let Expansion { energy, gradients, stresses, stiffness, tautness } =
                facet.expand(&self.stuff, coasted, dashpot, lag);
            sum += energy;
            for (i, &corner) in facet.corners.iter().enumerate() {
                forces[corner as usize] -= gradients[0][i] * stresses[0]
                    + gradients[1][i] * stresses[1]
                    + gradients[2][i] * stresses[2];
            }
            let (gradients, stiffness) =
                (gradients.map(|it| it.map(narrow)), stiffness.map(|it| f32x4::splat((it * scale) as f32)));
            for (i, [forth, back]) in facet.slots.into_iter().enumerate() {
                let add = |sum: Block, it: usize| {
                    sum + outer(gradients[it][i] * stiffness[it], gradients[it][(i + 1) % 3])
                };
                let block = (0..3).fold(Block::even((-tautness[i] * scale) as f32), add);
                system.blocks[forth as usize] += block;
                system.blocks[back as usize] += block.transposed();
            }
        }
        for (crease, &stiffness) in shell.creases.iter().zip(&self.bending) {
            let fold = crease.fold(coasted);
            let (gradients, mut ease) = (crease.gradients(&fold), 0.0);
            sum += stiffness * fold.energy;
            for (&vertex, &gradient) in crease.vertices.iter().zip(&gradients) {
                forces[vertex as usize] -= gradient * (stiffness * fold.moment);
                ease += f64::from(mobility[vertex as usize]) * gradient.length_squared();
            }
            if ease * stiffness * scale > GENTLE {
                let root = (stiffness * scale).sqrt();
                system.ribs.push((crease.vertices, gradients.map(|it| narrow(it * root))));
            }
        }
        sum
    }

    /// A piece's own forces cannot move its centre of mass, but an unfinished solution would.
    fn keep_momentum(&mut self, shell: &Shell) {
        let (masses, mut sums) = (&self.scratch.system.masses, vec![(DVec3::ZERO, 0.0); shell.points.len()]);
        for ((&piece, &mass), &solution) in shell.pieces.iter().zip(masses).zip(&self.solution) {
            let sum = &mut sums[piece as usize];
            sum.0 += widen(solution) * f64::from(mass);
            sum.1 += if mass > 0.0 { f64::from(mass) } else { f64::INFINITY };
        }
        for (&piece, solution) in shell.pieces.iter().zip(&mut self.solution) {
            let (moment, mass) = sums[piece as usize];
            *solution = narrow(widen(*solution) - moment / mass);
        }
    }

    /// What backward Euler minimises, after `length` times the solution.
    fn energy_after(&mut self, shell: &Shell, length: f64, scale: f64) -> f64 {
        let Scratch { system, coasted, tried, measures, .. } = &mut self.scratch;
        tried.clear();
        tried.extend(coasted.iter().zip(&self.solution).map(|(&from, &it)| from + widen(it) * length));
        let moved = self
            .solution
            .iter()
            .zip(&system.masses)
            .map(|(&it, &mass)| f64::from(mass) * widen(it).length_squared());
        measures.clear();
        let stretched = shell.facets.iter().zip(&self.dashpots).map(|(facet, dashpot)| {
            let (energy, own) = facet.energy(&self.stuff, tried, dashpot);
            measures.push(own);
            energy
        });
        let bent = shell
            .creases
            .iter()
            .zip(&self.bending)
            .map(|(crease, stiffness)| stiffness * crease.fold(tried).energy);
        0.5 * length * length / scale * moved.sum::<f64>() + stretched.sum::<f64>() + bent.sum::<f64>()
    }
}
