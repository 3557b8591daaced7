//! What bodies do to the waves.
//!
//! The share of a column that a body fills moves with the body: it closes that much of the depth, and lifts the
//! surface as it comes and lets it fall as it goes. It is measured from the still level. Measured from the moving
//! surface, a body would chase the wave that it makes.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Float, Placing, Water};
use crate::contact::WATER_DENSITY;
use crate::geometry::Order;

/// A lump is spread over at least this many cells each way, and over at most this many in all.
const SPREAD: f64 = 0.9;
const WIDEST: usize = 32;
/// No wake changes the velocity by more than this share of the waves' speed in a step.
const HARDEST: f64 = 0.25;
/// A wake is spread over at least this volume, in m3: a sheet has drag, and yet displaces next to nothing.
const LEAST_VOLUME: f64 = 1e-18;

/// What drag on a float has given the water since its last step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wake {
    /// Along x and z, in N s.
    pub impulse: DVec2,
    /// In J.
    pub energy: f64,
}

impl Water {
    /// Puts the floats in where they are now, and takes their wakes. Unless that is to `disturb` it, the surface stays.
    pub fn displace(&mut self, floats: &mut dyn Iterator<Item = (&Float, Placing, Wake)>, disturb: bool) {
        let (left, lift) = (std::mem::take(&mut self.occupied), f32::from(disturb));
        for cell in left.iter().map(|&cell| cell as usize) {
            let filled = std::mem::take(&mut self.filled[cell]) * lift;
            self.waves.height[cell] -= filled;
            self.waves.head[cell] -= filled;
        }
        floats.for_each(|(float, placing, wake)| self.deposit(float, placing, wake));
        let entered = std::mem::take(&mut self.occupied);
        for cell in entered.iter().map(|&cell| cell as usize) {
            self.filled[cell] = self.filled[cell].at_most(self.depth[cell]);
            self.waves.height[cell] += self.filled[cell] * lift;
            self.waves.head[cell] += self.filled[cell] * lift;
        }
        for cell in left.iter().chain(&entered).map(|&cell| cell as usize) {
            [cell, cell + 1, cell + self.waves.stride].into_iter().for_each(|cell| self.open_faces(cell));
        }
        self.open_edges();
        self.occupied = entered;
    }

    fn deposit(&mut self, float: &Float, Placing { position, axes }: Placing, wake: Wake) {
        let (level, extent) = (self.settings.level, axes.abs() * float.spacing);
        let half = if self.is_open() { DVec2::INFINITY } else { 0.5 * DVec2::from(self.settings.size) };
        let (low, high) =
            (DVec3::new(-half.x, level - self.settings.depth, -half.y), DVec3::new(half.x, level, half.y));
        let wet = |&(point, volume): &(DVec3, f64)| {
            let point = position + axes * point;
            // A lump comes through a wall or the bed as gradually as through the surface.
            let within =
                ((point + 0.5 * extent).min(high) - (point - 0.5 * extent).max(low)).max(DVec3::ZERO);
            (point.clamp(low, high), volume * (within / extent).element_product())
        };
        let lumps: Vec<_> = float.lumps.iter().map(wet).filter(|(_, volume)| *volume > 0.0).collect();
        let whole = lumps.iter().map(|(_, volume)| volume).sum::<f64>().at_least(LEAST_VOLUME);
        let widest = DVec2::splat(0.5 * (WIDEST - 2) as f64);
        // Tents that reach over a whole number of spacings add up evenly, which hides the lattice.
        let apart = extent.xz() / self.cell;
        let radius = (apart * (SPREAD / apart).ceil()).min(widest);
        // Over the depth that a cell has filled.
        let (push, churn) =
            ((wake.impulse / (WATER_DENSITY * whole)).as_vec2(), (wake.energy.max(0.0) / whole) as f32);
        let (per_area, hardest) = (1.0 / self.cell.element_product(), (HARDEST * self.wave_speed()) as f32);
        let push = push.clamp_length_max(hardest) * 0.5;
        let (stride, [mut across, mut along]) = (self.waves.stride, [[0.0; WIDEST]; 2]);
        for (point, volume) in lumps {
            let place = self.place(point.xz());
            let (column, columns) = tent(place.x, radius.x, self.waves.resolution[0], &mut across);
            let (row, rows) = tent(place.y, radius.y, self.waves.resolution[1], &mut along);
            for (row, weight) in (row..).zip(&along[..rows]) {
                let (start, weight) = (self.waves.index(column, row), weight * (volume * per_area) as f32);
                for (cell, part) in (start..).zip(&across[..columns]) {
                    let (filled, depth) = (weight * part, self.depth[cell]);
                    if filled == 0.0 || depth == 0.0 {
                        continue;
                    }
                    if self.filled[cell] == 0.0 {
                        self.occupied.push(cell as u32);
                    }
                    self.filled[cell] += filled;
                    self.churn[cell] += filled * churn;
                    let ([u, v], change) = (&mut self.waves.velocity, push * (filled / depth).at_most(1.0));
                    (u[cell], v[cell]) = (u[cell] + change.x, v[cell] + change.y);
                    (u[cell + 1], v[cell + stride]) = (u[cell + 1] + change.x, v[cell + stride] + change.y);
                }
            }
        }
    }
}

/// Writes each cell's share of a tent round a place, which folds back at the edges.
/// Returns the first cell that has a share, and how many do.
#[inline]
fn tent(place: f64, radius: f64, cells: usize, weights: &mut [f32; WIDEST]) -> (usize, usize) {
    let first = (place - radius + 0.5) as usize;
    let count = ((place + radius + 1.5) as usize).min(cells).saturating_sub(first).min(WIDEST);
    let integral = |at: f64| {
        let reach = ((at - place) / radius).at_least(-1.0).at_most(1.0);
        reach - 0.5 * reach * reach.abs()
    };
    let folded = |at: f64| integral(at) - integral(-1.0 - at) - integral(2.0 * cells as f64 - 1.0 - at);
    let mut before = folded(first as f64 - 0.5);
    for (cell, weight) in (first..).zip(&mut weights[..count]) {
        let after = folded(cell as f64 + 0.5);
        *weight = (after - std::mem::replace(&mut before, after)).at_least(0.0) as f32;
    }
    (first.min(cells), count)
}
