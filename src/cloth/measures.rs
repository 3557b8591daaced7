//! What can be read off a cloth.

use glam::DVec3;
use serde::Serialize;

use super::Cloth;
use crate::geometry::Sorting;
use crate::geometry::{Order, Sets};

/// A cloth's measures at one moment, in SI units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measures {
    pub vertices: usize,
    /// In kg.
    pub mass: f64,
    /// At rest, in m2. A rope or a net has none.
    pub area: f64,
    /// What hangs together, largest first.
    pub pieces: Vec<Piece>,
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

/// A part of a cloth that no yarn ties to the rest.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// In kg.
    pub mass: f64,
    /// At rest, in m2. A rope or a net has none.
    pub area: f64,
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
        for (vertex, &mass) in (0..).zip(&particles.mass) {
            let (position, velocity) =
                (particles.position[vertex as usize], particles.velocity[vertex as usize]);
            moment += position * mass;
            fallen += (position - sheet.start_point(vertex)) * mass;
            momentum += velocity * mass;
            kinetic += 0.5 * mass * velocity.length_squared();
        }
        let (mut sum, mut peak, mut count) = (0.0, 0.0, 0.0);
        self.segment_strains(|_, strain| {
            (sum, peak, count) = (sum + strain.at_least(0.0), strain.at_least(peak), count + 1.0);
        });
        let elastic = match sheet.shell() {
            Some(shell) => shell.energy(&self.body.fabric, &particles.position, &|it| particles.is_fixed(it)),
            None => self.body.model.evaluate(&particles.position, &mut |_, _| {}),
        };
        let (mass, gravity, [min, max]) = (particles.total_mass(), 0.0 - gravity.dot(fallen), self.bounds());
        Measures {
            vertices: sheet.vertex_count(),
            mass,
            area: if sheet.is_corded() { 0.0 } else { sheet.area() },
            pieces: self.pieces(),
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

    fn pieces(&self) -> Vec<Piece> {
        let (sheet, particles) = (&self.body.sheet, &self.body.particles);
        if sheet.revision == 0 && sheet.shell().is_none() {
            return vec![Piece { mass: particles.total_mass(), area: sheet.area() }];
        }
        let (mut sets, mut pieces) =
            (Sets::new(sheet.point_count()), vec![Piece::default(); sheet.point_count()]);
        self.segment_strains(|[a, b], _| sets.unite(a as usize, b as usize));
        for (point, (mass, area)) in particles.mass.iter().zip(sheet.point_areas()).enumerate() {
            let piece = &mut pieces[sets.root(point)];
            *piece = Piece {
                mass: piece.mass + mass,
                area: if sheet.is_corded() { 0.0 } else { piece.area + area },
            };
        }
        sheet.area_corrections().for_each(|(point, more)| pieces[sets.root(point as usize)].area += more);
        pieces.retain(|piece| piece.mass > 0.0);
        pieces.arrange(|a, b| b.mass.total_cmp(&a.mass));
        pieces
    }

    /// Hands `visit` each warp and weft segment with its strain, whether or not a spring lies along it.
    fn segment_strains(&self, mut visit: impl FnMut([u32; 2], f64)) {
        let x = &self.body.particles.position;
        if let Some(shell) = self.body.sheet.shell() {
            return shell.strains(x, &mut visit);
        }
        let mut visit = |ends @ [a, b]: [u32; 2], rest: f64| {
            visit(ends, x[a as usize].distance(x[b as usize]) / rest - 1.0)
        };
        if self.body.settings.model.is_woven() {
            return self.body.model.springs.iter().for_each(|spring| visit(spring.ends, spring.rest));
        }
        for axis in 0..2 {
            self.body.sheet.yarns(axis, |links| links.iter().for_each(|link| visit(link.ends, link.rest)));
        }
    }

    /// For each vertex, the greatest strain of the segments that meet there, and no less than zero.
    pub(crate) fn vertex_strains(&self) -> Vec<f64> {
        let mut strains = vec![0.0; self.body.sheet.point_count()];
        self.segment_strains(|ends, strain| {
            ends.into_iter().for_each(|end| strains[end as usize] = strain.at_least(strains[end as usize]));
        });
        self.body
            .sheet
            .blends
            .all()
            .iter()
            .for_each(|it| strains[it.vertex as usize] = strains[it.chief() as usize]);
        strains
    }

    /// Metres along warp and weft: of the whole flat cloth, and of each vertex on it.
    pub(crate) fn flat(&self) -> ([f64; 2], Vec<[f64; 2]>) {
        let sheet = &self.body.sheet;
        if sheet.shell().is_some() {
            return sheet.projection();
        }
        (
            sheet.grid.size(),
            (0..sheet.vertex_count() as u32).map(|vertex| sheet.rest_point(vertex).into()).collect(),
        )
    }

    /// The directions in which warp and weft started.
    pub(crate) fn axes(&self) -> [DVec3; 2] {
        self.body.sheet.grid.axes
    }

    /// The ends of the structural springs or yarn segments, the shear springs and the bending springs.
    pub(crate) fn wires(&self) -> [Vec<[u32; 2]>; 3] {
        let sheet = &self.body.sheet;
        // A hidden particle is drawn at the nearest vertex that it does most to carry, if there is one.
        let mut shown: Vec<_> = (0..sheet.point_count() as u32).collect();
        for blend in sheet.blends.all() {
            let (chief, vertices) = (blend.chief(), sheet.vertex_count() as u32);
            let apart = |point: u32| sheet.rest_point(point).distance_squared(sheet.rest_point(chief));
            let known = shown[chief as usize];
            if chief >= vertices && (known == chief || apart(blend.vertex) < apart(known)) {
                shown[chief as usize] = blend.vertex;
            }
        }
        self.body.model.springs_by_kind().map(|springs| {
            let wires = springs.iter().map(|spring| spring.ends.map(|end| shown[end as usize]));
            wires.filter(|ends| ends.iter().all(|&end| (end as usize) < sheet.vertex_count())).collect()
        })
    }

    /// The chains of vertices that are ropes or bare yarns, and their radius in metres.
    pub fn strands(&self) -> (Vec<Vec<u32>>, f64) {
        let chains = self.body.sheet.bare().chunk_by(|a, b| a[1] == b[0]);
        let vertices = |chain: &[[u32; 2]]| {
            chain.iter().map(|ends| ends[0]).chain([chain[chain.len() - 1][1]]).collect()
        };
        (chains.map(vertices).collect(), self.body.gap() / 2.0)
    }
}
