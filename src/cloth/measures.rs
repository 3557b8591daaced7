//! What can be read off a cloth.

use glam::DVec3;
use serde::Serialize;

use super::Cloth;
use crate::geometry::Order;

/// A cloth's measures at one moment, in SI units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measures {
    pub vertices: usize,
    /// In kg.
    pub mass: f64,
    /// At rest, in m2.
    pub area: f64,
    /// The centre of mass, in metres.
    pub centre: DVec3,
    /// In kg m/s.
    pub momentum: DVec3,
    /// The corners of the box round it, in metres.
    pub min: DVec3,
    pub max: DVec3,
    /// Engineering strain of the warp and weft segments, with compression counted as zero.
    pub mean_strain: f64,
    pub peak_strain: f64,
    pub energy: Energy,
    /// Taken in the latest frame.
    pub substeps: u32,
    /// Whether they were enough.
    pub converged: bool,
    /// Why the cloth was stopped, if it blew up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
}

/// In joules.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Energy {
    pub kinetic: f64,
    pub elastic: f64,
    /// Zero where the cloth started.
    pub gravity: f64,
    pub total: f64,
}

impl Cloth {
    pub(crate) fn measures(&self, gravity: DVec3) -> Measures {
        let (sheet, particles) = (&self.body.sheet, &self.body.particles);
        let (mut moment, mut fallen, mut momentum, mut kinetic) =
            (DVec3::ZERO, DVec3::ZERO, DVec3::ZERO, 0.0);
        for (vertex, &mass) in sheet.vertices().zip(&particles.mass) {
            let (position, velocity) =
                (particles.position[vertex as usize], particles.velocity[vertex as usize]);
            moment += position * mass;
            fallen += (position - sheet.start_point(vertex)) * mass;
            momentum += velocity * mass;
            kinetic += 0.5 * mass * velocity.length_squared();
        }
        let (mut sum, mut peak, mut count) = (0.0, 0.0, 0.0);
        for (_, strain) in self.segment_strains() {
            (sum, peak, count) = (sum + strain.at_least(0.0), strain.at_least(peak), count + 1.0);
        }
        let elastic = self.body.model.evaluate(&particles.position, |_, _| {});
        let (mass, gravity, [min, max]) = (particles.total_mass(), 0.0 - gravity.dot(fallen), self.bounds());
        Measures {
            vertices: sheet.vertex_count(),
            mass,
            area: sheet.area(),
            centre: moment / mass,
            momentum,
            min,
            max,
            mean_strain: sum / count,
            peak_strain: peak,
            energy: Energy { kinetic, elastic, gravity, total: kinetic + elastic + gravity },
            substeps: self.substeps,
            converged: self.converged(),
            stopped: self.stopped.clone(),
        }
    }

    /// The corners of the box round it.
    pub(crate) fn bounds(&self) -> [DVec3; 2] {
        let grow = |[min, max]: [DVec3; 2], &point: &DVec3| [min.min(point), max.max(point)];
        self.positions().iter().fold([DVec3::INFINITY, DVec3::NEG_INFINITY], grow)
    }

    /// Each warp and weft segment with its strain, whether or not a spring lies along it.
    fn segment_strains(&self) -> impl Iterator<Item = ([u32; 2], f64)> {
        let (sheet, x) = (&self.body.sheet, self.positions());
        [[1, 0], [0, 1]].into_iter().zip(sheet.spacing).flat_map(move |(step, rest)| {
            sheet.pairs(step).map(move |[a, b]| ([a, b], x[a as usize].distance(x[b as usize]) / rest - 1.0))
        })
    }

    /// For each vertex, the greatest strain of the segments that meet there, and no less than zero.
    pub(crate) fn vertex_strains(&self) -> Vec<f64> {
        let mut strains = vec![0.0; self.positions().len()];
        self.segment_strains().for_each(|(ends, strain)| {
            ends.into_iter().for_each(|end| strains[end as usize] = strain.at_least(strains[end as usize]));
        });
        strains
    }

    /// Metres along warp and weft: of the whole flat cloth, and of each vertex on it.
    pub(crate) fn flat(&self) -> ([f64; 2], impl Iterator<Item = [f64; 2]>) {
        let sheet = &self.body.sheet;
        (sheet.size(), sheet.vertices().map(|vertex| sheet.rest_point(vertex)))
    }

    /// The directions in which warp and weft started.
    pub(crate) fn axes(&self) -> [DVec3; 2] {
        self.body.sheet.axes
    }

    /// The ends of the structural springs or yarn segments, the shear springs and the bending springs.
    pub(crate) fn wires(&self) -> [Vec<[u32; 2]>; 3] {
        self.body.model.springs_by_kind().map(|springs| springs.iter().map(|spring| spring.ends).collect())
    }
}
