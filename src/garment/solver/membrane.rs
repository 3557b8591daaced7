//! The garments' elastic terms: yarn stretch and trellis shear in each triangle, bending at each edge, and elastic bands.
//!
//! Bending is quadratic (Bergou et al. 2006), so its forces are those of springs without length between pairs.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use wide::f32x4;

use super::edges::Edges;
use super::stress::Resistance;
use super::system::System;
use super::triangles::{Batch, Cloth, Deformed, Triangle};
use crate::cloth::material::Material;
use crate::fabric::Fabric;
use crate::garment::cut::{BAND_WIDTH, Cut};
use crate::geometry::block::{Block, outer};
use crate::geometry::lanes::{narrow, widen};

#[derive(Debug)]
struct Elastic {
    particles: [u32; 2],
    rest: f64,
    stiffness: f64,
}

#[derive(Debug)]
pub struct Membrane {
    pub edges: Edges,
    /// For each particle, in m2 and kg.
    pub areas: Vec<f32>,
    pub masses: Vec<f32>,
    /// The area over which each bears on skin: its own, or its share of a band if that is more.
    pub footprints: Vec<f32>,
    cloths: Vec<Cloth>,
    batches: Vec<Batch>,
    /// The springs of bending: each particle's to those after it, with their stiffnesses in N/m.
    bends: Vec<Vec<(u32, f32)>>,
    elastics: Vec<Elastic>,
}

impl Membrane {
    /// The garments' particles are numbered on from each other's, and `sewn` holds all their triangles.
    pub fn new(cuts: &[&Cut], sewn: &[[u32; 3]]) -> Self {
        let count = cuts.iter().map(|cut| cut.particle_count()).sum();
        let (areas, masses) = (vec![0.0; count], vec![0.0; count]);
        let mut membrane = Self {
            edges: Edges::new(count, sewn),
            footprints: vec![0.0; count],
            areas,
            masses,
            cloths: Vec::new(),
            batches: Vec::new(),
            bends: vec![Vec::new(); count],
            elastics: Vec::new(),
        };
        let mut first = 0;
        for cut in cuts {
            membrane.add(cut, first);
            first += cut.particle_count() as u32;
        }
        membrane.footprints.iter_mut().zip(&membrane.areas).for_each(|(it, area)| *it = it.max(*area));
        membrane
    }

    fn add(&mut self, cut: &Cut, first: u32) {
        let (first_cloth, particle) =
            (self.cloths.len(), |vertex: u32| first + cut.particle[vertex as usize]);
        let fabrics: Vec<Fabric> =
            cut.panels.iter().map(|panel| panel.fabric.values().with_secants()).collect();
        self.cloths.extend(fabrics.iter().map(|fabric| {
            let Material { stretch: [warp, weft], shear, .. } = Material::new(fabric);
            [(fabric.stretch[0], warp), (fabric.stretch[1], weft), (fabric.shear, shear)]
                .map(|(modulus, law)| Resistance::new(modulus, law))
        }));
        // Each edge's first side: its triangle, the corner opposite, its weights, and its rigidity.
        let (mut open, mut triangles) = (BTreeMap::new(), Vec::new());
        for corners in &cut.triangles {
            let panel = usize::from(cut.panel_of[corners[0] as usize]);
            let (grain, fabric, particles) =
                (cut.panels[panel].grain, &fabrics[panel], corners.map(particle));
            let points = corners
                .map(|it| cut.flat[it as usize])
                .map(|it| DVec2::new(it.dot(grain), grain.perp_dot(it)));
            let area = 0.5 * (points[1] - points[0]).perp_dot(points[2] - points[0]);
            let sides = [0, 1, 2].map(|corner| points[(corner + 2) % 3] - points[(corner + 1) % 3]);
            let index = triangles.len();
            triangles.push(Triangle {
                corners: [0, 1, 2]
                    .map(|it| (particles[it], (sides[it].perp() / (2.0 * area)).as_vec2().into())),
                area: area as f32,
                bending: 0.0,
                cloth: first_cloth + panel,
            });
            for (corner, side) in sides.into_iter().enumerate() {
                self.areas[particles[corner] as usize] += (area / 3.0) as f32;
                self.masses[particles[corner] as usize] += (area / 3.0 * fabric.areal_density) as f32;
                let order = [(corner + 1) % 3, (corner + 2) % 3, corner];
                let ([from, to, apex], weights) =
                    (order.map(|it| particles[it]), order.map(|it| sides[it].dot(side) / (2.0 * area)));
                let (square, across) = (side.length_squared(), side.perp().normalize());
                let rigidity = (across * across).dot(fabric.bend.into());
                let Some((other, far, theirs, its_rigidity)) = open.remove(&[to, from]) else {
                    open.insert([from, to], (index, apex, weights, rigidity));
                    continue;
                };
                let stiffness = 0.5 * (rigidity + its_rigidity) / (area + f64::from(triangles[other].area));
                let weights = [weights[0] + theirs[1], weights[1] + theirs[0], weights[2], theirs[2]];
                self.add_hinge([from, to, apex, far], weights, stiffness);
                [index, other]
                    .into_iter()
                    .for_each(|it| triangles[it].bending += (stiffness * square) as f32);
            }
        }
        let runs = triangles.chunk_by(|a, b| a.cloth == b.cloth);
        self.batches.extend(runs.flat_map(|run| run.chunks(4)).map(|some| Batch::new(some, &self.edges)));
        for band in &cut.bands {
            self.elastics.extend(band.edges.iter().map(|&[a, b]| {
                let rest = band.gather * cut.flat[a as usize].distance(cut.flat[b as usize]);
                for end in [a, b] {
                    self.footprints[particle(end) as usize] += (0.5 * BAND_WIDTH * rest / band.gather) as f32;
                }
                Elastic { particles: [particle(a), particle(b)], rest, stiffness: band.rigidity / rest }
            }));
        }
    }

    /// Its energy is half its stiffness times the square of a weighted sum of places. The weights sum to zero.
    fn add_hinge(&mut self, particles: [u32; 4], weights: [f64; 4], stiffness: f64) {
        for (a, b) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))) {
            let (bends, added) =
                (&mut self.bends[particles[a] as usize], (-stiffness * weights[a] * weights[b]) as f32);
            match bends.iter_mut().find(|it| it.0 == particles[b]) {
                Some(bend) => bend.1 += added,
                None => bends
                    .extend((particles[a] < particles[b] && added != 0.0).then_some((particles[b], added))),
            }
        }
    }

    /// Starts a system with the forces and their slopes, after the particles have shifted from their places in `dt`
    /// seconds. `points` are the sums of those, from any origin.
    pub fn assemble(
        &self,
        (places, before, dt): (&[DVec3], &[Deformed], f64),
        [shifts, points]: [&[f32x4]; 2],
        system: &mut System,
    ) {
        system.clear(&self.edges);
        for (batch, before) in self.batches.iter().zip(before) {
            batch.assemble(&self.cloths[batch.cloth], (before, dt), shifts, system);
        }
        let residual = &mut system.residual[..points.len()];
        for (particle, (bends, &point)) in self.bends.iter().zip(points).enumerate() {
            let mut sum = residual[particle];
            for &(other, stiffness) in bends {
                let pull = (points[other as usize] - point) * stiffness;
                sum += pull;
                residual[other as usize] -= pull;
            }
            residual[particle] = sum;
        }
        for &Elastic { particles: [a, b], rest, stiffness } in &self.elastics {
            let place = |it: u32| places[it as usize] + widen(shifts[it as usize]);
            let (direction, length) = (place(b) - place(a)).normalize_and_length();
            let (tension, direction) = (stiffness * (length - rest).max(0.0), narrow(direction));
            if let Some(edge) = self.edges.between(a, b) {
                system.blocks[edge] -= outer(direction, direction * stiffness as f32)
                    + Block::even((tension / length.max(rest)) as f32);
            }
            system.residual[a as usize] += direction * tension as f32;
            system.residual[b as usize] -= direction * tension as f32;
        }
        system.balance(&self.edges);
    }

    /// Takes the present strains, and lets friction's sets follow them.
    pub fn remember(&self, places: &[DVec3], deformed: &mut Vec<Deformed>) {
        deformed.resize(self.batches.len(), Deformed::default());
        for (batch, deformed) in self.batches.iter().zip(deformed) {
            batch.remember(&self.cloths[batch.cloth], places, deformed);
        }
    }

    /// For each triangle: its area, its cloth, and its strains along warp and weft and in shear.
    fn triangles<'a>(&'a self, deformed: &'a [Deformed]) -> impl Iterator<Item = (f32, &'a Cloth, [f32; 3])> {
        self.batches.iter().zip(deformed).flat_map(move |(batch, deformed)| {
            (0..batch.count).map(move |lane| {
                let strains = deformed.strains.map(|it| it.now.as_array()[lane]);
                (batch.area.as_array()[lane], &self.cloths[batch.cloth], strains)
            })
        })
    }

    pub fn strains(&self, deformed: &[Deformed]) -> Vec<[f32; 3]> {
        self.triangles(deformed).map(|it| it.2).collect()
    }

    /// In joules, without what friction holds.
    pub fn energy(&self, places: &[DVec3], deformed: &[Deformed]) -> f64 {
        let of_triangle = |(area, cloth, strains): (f32, &Cloth, [f32; 3])| {
            f64::from(area)
                * (0..3).map(|axis| cloth[axis].energy(strains[axis].into(), axis < 2)).sum::<f64>()
        };
        let of_bends = |(bends, place): (&Vec<(u32, f32)>, &DVec3)| {
            bends.iter().map(|it| 0.5 * f64::from(it.1) * place.distance_squared(places[it.0 as usize])).sum()
        };
        let of_elastic = |&Elastic { particles: [a, b], rest, stiffness }: &Elastic| {
            let extension = (places[a as usize].distance(places[b as usize]) - rest).max(0.0);
            0.5 * stiffness * extension * extension
        };
        (self.triangles(deformed).map(of_triangle))
            .chain(self.bends.iter().zip(places).map(of_bends))
            .chain(self.elastics.iter().map(of_elastic))
            .sum()
    }
}
