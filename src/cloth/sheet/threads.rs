//! Yarns as things of their own: in a rope, a net, or cloth that frays.
//!
//! Where such cloth has frayed, warp and weft no longer share particles. They pass over and under each other as in a
//! plain weave, and only their contact and friction hold them together.

use glam::DVec3;

use super::grid::{Grid, oriented};
use super::lineage::Lineage;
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

/// One end, 0 or 1, of one segment of one thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Break {
    pub thread: usize,
    pub segment: usize,
    pub end: usize,
}

/// The points, while some are being added.
pub struct Points<'a> {
    pub rest: &'a mut Vec<DVec3>,
    pub position: &'a mut Vec<DVec3>,
    pub lineage: &'a mut Lineage,
}

impl Points<'_> {
    fn copy(&mut self, point: u32, heir: bool) -> u32 {
        self.rest.push(self.rest[point as usize]);
        self.position.push(self.position[point as usize]);
        self.lineage.sources.push(self.lineage.sources[point as usize]);
        self.lineage.heirs.push(heir);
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
                let (weft, lift) = (points.copy(warp, true), if (i + j) % 2 == 0 { lift } else { -lift });
                thread.particles[index] = weft;
                for (point, lift) in [(warp as usize, lift), (weft as usize, -lift)] {
                    points.rest[point].z += lift;
                    points.position[point] += normal * lift;
                }
            }
        }
    }

    /// Takes one end of a thread's segment off its particle, and so off whatever knot, pin or hand is there.
    pub fn part(&mut self, points: &mut Points, Break { thread, segment, end }: Break) {
        let (index, point) = (segment + end, self.0[thread].particles[segment + end]);
        let is_inner = index > 0 && index + 1 < self.0[thread].particles.len();
        let is_tied = |other: &Thread| other.axis != self.0[thread].axis && other.particles.contains(&point);
        if !is_inner && !self.0.iter().any(is_tied) {
            return;
        }
        let (own, loose) = (&mut self.0[thread], points.copy(point, false));
        points.draw_back(loose, own.particles[segment + 1 - end]);
        if is_inner {
            let mut particles = own.particles.split_off(index);
            particles[0] = [loose, point][end];
            own.particles.push([point, loose][end]);
            let rest = Thread { start: [own.start[0] + index as u32, own.start[1]], particles, ..*own };
            self.0.push(rest);
        } else {
            own.particles[index] = loose;
        }
    }
}
