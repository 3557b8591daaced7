//! The garments' elastic terms: yarn stretch and trellis shear in each triangle, bending at each edge, and elastic bands.
//!
//! Stretch and shear are measured as in Baraff and Witkin (1998), and follow the fabric's curves.
//! Bending is quadratic (Bergou et al. 2006).

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::stress::{Cloth, Strain};
use super::system::System;
use crate::cloth::material::Material;
use crate::fabric::Fabric;
use crate::garment::cut::{BAND_WIDTH, Cut};
use crate::geometry::Order;
use crate::geometry::block::{Block, outer};
use crate::geometry::lanes::narrow;
use crate::geometry::sparse::Pattern;
use crate::geometry::triangle::corners;

/// Stress lags strain by this many seconds, which damps the mesh's own vibration.
const VISCOSITY: f64 = 0.004;

#[derive(Debug)]
struct Triangle {
    particles: [u32; 3],
    slots: [[u32; 3]; 3],
    /// How fast each corner's share rises along warp and weft, in 1/m.
    slopes: [[f32; 3]; 2],
    area: f32,
    /// A tension whose stiffness bounds that of bending, in N/m.
    bending: f32,
    cloth: u16,
}

/// Its energy is half its stiffness times the square of a weighted sum of places.
#[derive(Debug)]
struct Hinge {
    particles: [u32; 4],
    weights: [f32; 4],
    stiffness: f32,
}

#[derive(Debug)]
struct Elastic {
    particles: [u32; 2],
    rest: f64,
    stiffness: f64,
}

#[derive(Debug)]
pub struct Membrane {
    pub pattern: Pattern,
    /// For each particle, in m2 and kg.
    pub areas: Vec<f32>,
    pub masses: Vec<f32>,
    /// The area over which each bears on skin: its own, or its share of a band if that is more.
    pub footprints: Vec<f32>,
    cloths: Vec<Cloth>,
    triangles: Vec<Triangle>,
    hinges: Vec<Hinge>,
    elastics: Vec<Elastic>,
}

/// A triangle as it is deformed: its warp's and weft's directions and lengths, and its strains.
struct Deformed {
    directions: [DVec3; 2],
    lengths: [f64; 2],
    strains: [f64; 3],
}

impl Triangle {
    #[inline(always)]
    fn deformed(&self, places: &[DVec3]) -> Deformed {
        let [a, b, c] = self.particles;
        let (first, second) =
            (places[b as usize] - places[a as usize], places[c as usize] - places[a as usize]);
        let along = |slopes: [f32; 3]| first * f64::from(slopes[1]) + second * f64::from(slopes[2]);
        let (warp, weft) = (along(self.slopes[0]), along(self.slopes[1]));
        let lengths = [warp.length() + 1e-9, weft.length() + 1e-9];
        let directions = [warp * (1.0 / lengths[0]), weft * (1.0 / lengths[1])];
        Deformed {
            directions,
            lengths,
            strains: [lengths[0] - 1.0, lengths[1] - 1.0, directions[0].dot(directions[1])],
        }
    }
}

impl Membrane {
    /// The garments' particles are numbered on from each other's, and `sewn` holds all their triangles.
    pub fn new(cuts: &[&Cut], sewn: &[[u32; 3]]) -> Self {
        let count = cuts.iter().map(|cut| cut.particle_count()).sum();
        let (areas, masses, pattern) = (vec![0.0; count], vec![0.0; count], Pattern::new(count, sewn));
        let mut membrane = Self {
            pattern,
            footprints: vec![0.0; count],
            areas,
            masses,
            cloths: Vec::new(),
            triangles: Vec::new(),
            hinges: Vec::new(),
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
            Cloth { moduli: [fabric.stretch[0], fabric.stretch[1], fabric.shear], laws: [warp, weft, shear] }
        }));
        // Each edge's first side: its triangle, the corner opposite, its weights, and its rigidity.
        let mut open = BTreeMap::new();
        for corners in &cut.triangles {
            let panel = usize::from(cut.panel_of[corners[0] as usize]);
            let (grain, fabric, particles) =
                (cut.panels[panel].grain, &fabrics[panel], corners.map(particle));
            let points = corners
                .map(|it| cut.flat[it as usize])
                .map(|it| DVec2::new(it.dot(grain), grain.perp_dot(it)));
            let area = 0.5 * (points[1] - points[0]).perp_dot(points[2] - points[0]);
            let sides = [0, 1, 2].map(|corner| points[(corner + 2) % 3] - points[(corner + 1) % 3]);
            let index = self.triangles.len();
            self.triangles.push(Triangle {
                particles,
                slots: particles.map(|a| particles.map(|b| self.pattern.slot(a, b))),
                slopes: [0, 1].map(|axis| sides.map(|side| (side.perp()[axis] / (2.0 * area)) as f32)),
                area: area as f32,
                bending: 0.0,
                cloth: (first_cloth + panel) as u16,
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
                let stiffness =
                    0.5 * (rigidity + its_rigidity) / (area + f64::from(self.triangles[other].area));
                let weights = [weights[0] + theirs[1], weights[1] + theirs[0], weights[2], theirs[2]]
                    .map(|it| it as f32);
                self.hinges.push(Hinge {
                    particles: [from, to, apex, far],
                    weights,
                    stiffness: stiffness as f32,
                });
                for triangle in [index, other] {
                    self.triangles[triangle].bending +=
                        (stiffness * square) as f32 / self.triangles[triangle].area;
                }
            }
        }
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

    /// Adds the forces and their slopes to a system. `before` are the strains `dt` seconds ago.
    pub fn assemble(&self, places: &[DVec3], before: &[Strain], dt: f64, system: &mut System) {
        for (triangle, before) in self.triangles.iter().zip(before) {
            let (cloth, Deformed { directions: [u, v], lengths, strains }) =
                (&self.cloths[usize::from(triangle.cloth)], triangle.deformed(places));
            let (step, sine) = ((before, f64::from(triangle.area), VISCOSITY / dt), strains[2]);
            let (warp, weft) = (cloth.respond(0, strains[0], step), cloth.respond(1, strains[1], step));
            let shear = cloth.respond(2, sine, step);
            let (p, q) = ((v - u * sine) * (1.0 / lengths[0]), (u - v * sine) * (1.0 / lengths[1]));
            let pulls = [narrow(u * warp[0] + p * shear[0]), narrow(v * weft[0] + q * shear[0])];
            // Tension stiffens cloth against turning, and shear no more than tension of its size would.
            let even = shear[0].abs() as f32 + triangle.bending * triangle.area;
            let (u, v, p, q, g) = (narrow(u), narrow(v), narrow(p), narrow(q), shear[1] as f32);
            let turning =
                |stress: f64, length: f64| Block::even(even + (stress.at_least(0.0) / length) as f32);
            let uu = outer(u, u * warp[1] as f32) + outer(p, p * g) + turning(warp[0], lengths[0]);
            let vv = outer(v, v * weft[1] as f32) + outer(q, q * g) + turning(weft[0], lengths[1]);
            let (uv, vu) = (outer(p, q * g), outer(q, p * g));
            let [a, b] = triangle.slopes;
            for row in 0..3 {
                system.residual[triangle.particles[row] as usize] -= pulls[0] * a[row] + pulls[1] * b[row];
                let (by_warp, by_weft) = (uu * a[row] + vu * b[row], uv * a[row] + vv * b[row]);
                for column in 0..3 {
                    let block = &mut system.blocks[triangle.slots[row][column] as usize];
                    *block = *block + by_warp * a[column] + by_weft * b[column];
                }
            }
        }
        for hinge in &self.hinges {
            let moment = narrow(hinge.bend(places)) * hinge.stiffness;
            for (particle, weight) in hinge.particles.into_iter().zip(hinge.weights) {
                system.residual[particle as usize] -= moment * weight;
            }
        }
        for &Elastic { particles: [a, b], rest, stiffness } in &self.elastics {
            let (direction, length) = (places[b as usize] - places[a as usize]).normalize_and_length();
            let (tension, direction) = (stiffness * (length - rest).max(0.0), narrow(direction));
            let block = outer(direction, direction * stiffness as f32)
                + Block::even((tension / length.max(rest)) as f32);
            for (row, column, sign) in [(a, a, 1.0), (a, b, -1.0), (b, a, -1.0), (b, b, 1.0)] {
                let slot = self.pattern.slot(row, column) as usize;
                system.blocks[slot] = system.blocks[slot] + block * sign;
            }
            system.residual[a as usize] += direction * tension as f32;
            system.residual[b as usize] -= direction * tension as f32;
        }
    }

    /// Takes the present strains, and lets friction's sets follow them.
    pub fn remember(&self, places: &[DVec3], strains: &mut Vec<Strain>) {
        strains.resize(self.triangles.len(), Strain::default());
        for (triangle, strain) in self.triangles.iter().zip(strains) {
            let (laws, now) =
                (&self.cloths[usize::from(triangle.cloth)].laws, triangle.deformed(places).strains);
            for axis in 0..3 {
                strain.now[axis] = now[axis] as f32;
                if !laws[axis].is_linear() {
                    strain.sets[axis] = laws[axis].slide(strain.sets[axis].into(), now[axis]) as f32;
                }
            }
        }
    }

    /// In joules, without what friction holds.
    pub fn energy(&self, places: &[DVec3]) -> f64 {
        let of_triangle = |triangle: &Triangle| {
            let (cloth, strains) =
                (&self.cloths[usize::from(triangle.cloth)], triangle.deformed(places).strains);
            f64::from(triangle.area) * (0..3).map(|axis| cloth.energy(axis, strains[axis])).sum::<f64>()
        };
        let of_hinge = |hinge: &Hinge| 0.5 * f64::from(hinge.stiffness) * hinge.bend(places).length_squared();
        let of_elastic = |&Elastic { particles: [a, b], rest, stiffness }: &Elastic| {
            let extension = (places[a as usize].distance(places[b as usize]) - rest).max(0.0);
            0.5 * stiffness * extension * extension
        };
        self.triangles
            .iter()
            .map(of_triangle)
            .chain(self.hinges.iter().map(of_hinge))
            .chain(self.elastics.iter().map(of_elastic))
            .sum()
    }
}

impl Hinge {
    /// The angle times the edge's length, along the normal.
    #[inline(always)]
    fn bend(&self, places: &[DVec3]) -> DVec3 {
        let ([a, b, c, d], [_, p, q, r]) = (self.particles, self.weights);
        let (origin, [b, c, d]) = (places[a as usize], corners(places, [b, c, d]));
        (b - origin) * f64::from(p) + (c - origin) * f64::from(q) + (d - origin) * f64::from(r)
    }
}
