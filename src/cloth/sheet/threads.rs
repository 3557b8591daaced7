//! Yarns as things of their own: in a rope, a net, or cloth that frays.
//!
//! Where such cloth has frayed, warp and weft no longer share particles. They pass over and under each other as in a
//! plain weave, and only their contact and friction hold them together.

use glam::DVec3;

use super::grid::{Grid, oriented};
use super::yarns::Link;

/// The two ends at a break draw back by this share of a segment, so that they start apart.
const KERF: f64 = 0.002;

#[derive(Clone, Debug)]
pub struct Thread {
    pub axis: usize,
    /// Its first particle's place along that axis and across it.
    pub start: [u32; 2],
    /// The width of cloth that it stands for, in metres.
    pub width: f64,
    pub particles: Vec<u32>,
}

impl Thread {
    /// The grid's place of one of its particles.
    pub fn place(&self, index: usize) -> [u32; 2] {
        oriented(self.axis, self.start[0] + index as u32, self.start[1])
    }
}

#[derive(Clone, Debug)]
pub struct Threads(pub Vec<Thread>);

/// The points, while some are being added.
pub struct Points<'a> {
    pub rest: &'a mut Vec<DVec3>,
    pub position: &'a mut Vec<DVec3>,
    /// The point that each was before.
    pub sources: &'a mut Vec<u32>,
}

impl Points<'_> {
    fn copy(&mut self, point: u32) -> u32 {
        self.rest.push(self.rest[point as usize]);
        self.position.push(self.position[point as usize]);
        self.sources.push(self.sources[point as usize]);
        self.rest.len() as u32 - 1
    }

    fn draw_back(&mut self, end: u32, towards: u32) {
        for places in [&mut *self.rest, &mut *self.position] {
            places[end as usize] = places[end as usize].lerp(places[towards as usize], KERF);
        }
    }
}

impl Threads {
    /// One along each line of a grid.
    pub fn woven(grid: &Grid) -> Self {
        let thread = |axis: usize, row: u32| Thread {
            axis,
            start: [0, row],
            width: grid.share(1 - axis, row),
            particles: (0..grid.resolution[axis])
                .map(|along| grid.node(oriented(axis, along, row)))
                .collect(),
        };
        Self(
            (0..2)
                .flat_map(|axis| (0..grid.resolution[1 - axis]).map(move |row| thread(axis, row)))
                .collect(),
        )
    }

    pub fn yarns(&self, axis: usize, rest: &[DVec3], mut visit: impl FnMut(&[Link])) {
        let mut links = Vec::new();
        for thread in self.0.iter().filter(|thread| thread.axis == axis) {
            links.clear();
            links.extend(thread.particles.windows(2).map(|ends| Link {
                ends: [ends[0], ends[1]],
                rest: rest[ends[0] as usize].distance(rest[ends[1] as usize]),
                width: thread.width,
            }));
            visit(&links);
        }
    }

    /// Gives the weft particles of its own at the nodes that `normal` knows, and lifts warp and weft apart there.
    pub fn loosen(&mut self, points: &mut Points, lift: f64, normal: impl Fn(u32) -> Option<DVec3>) {
        for thread in self.0.iter_mut().filter(|thread| thread.axis == 1) {
            for index in 0..thread.particles.len() {
                let (warp, [i, j]) = (thread.particles[index], thread.place(index));
                let Some(normal) = normal(warp) else { continue };
                let (weft, lift) = (points.copy(warp), if (i + j) % 2 == 0 { lift } else { -lift });
                thread.particles[index] = weft;
                for (point, lift) in [(warp as usize, lift), (weft as usize, -lift)] {
                    points.rest[point].z += lift;
                    points.position[point] += normal * lift;
                }
            }
        }
    }

    /// Breaks a thread at one of its particles. If that is a knot, the knot stays with the thread's first part.
    /// At either end, the thread comes off its knot.
    pub fn part(&mut self, points: &mut Points, thread: usize, index: usize) {
        let point = self.0[thread].particles[index];
        let is_knot = |other: &Thread| other.axis != self.0[thread].axis && other.particles.contains(&point);
        let is_knot = self.0.iter().any(is_knot);
        let own = &mut self.0[thread];
        let last = own.particles.len() - 1;
        if index == 0 || index == last {
            if is_knot {
                own.particles[index] = points.copy(point);
                points.draw_back(own.particles[index], own.particles[if index == 0 { 1 } else { last - 1 }]);
            }
            return;
        }
        let mut particles = own.particles.split_off(index);
        particles[0] = points.copy(point);
        points.draw_back(particles[0], particles[1]);
        own.particles.push(point);
        let rest = Thread { start: [own.start[0] + index as u32, own.start[1]], particles, ..*own };
        self.0.push(rest);
    }
}
