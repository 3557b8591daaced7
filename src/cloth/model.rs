//! The two cloth models, each as a list of terms.
//!
//! Woven cloth has yarn stretch, trellis shear and bending, with stiffnesses that come from the fabric's
//! values and the mesh's spacing. The classroom model is Provot's (1995), as Berkeley's CS184 teaches it.

use std::ops::Range;

use glam::DVec3;

use super::sheet::Sheet;
use super::terms::{Cell, Hinge, Spring};
use crate::fabric::Fabric;
use crate::scene::Springs;

/// The classroom model's bending springs have this share of its `ks`.
const BENDING_SHARE: f64 = 0.2;

/// A chain of vertices along the warp or the weft: its springs in order, and the hinges between them.
#[derive(Clone, Debug)]
pub struct Yarn {
    pub springs: Range<usize>,
    pub hinges: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The structural ones or yarn segments, then those for shear, then those for bending.
    pub springs: Vec<Spring>,
    /// Where each of those three kinds ends.
    kind_ends: [usize; 3],
    pub hinges: Vec<Hinge>,
    pub cells: Vec<Cell>,
    /// Warp yarns and weft yarns. Two of one family share no vertex.
    pub yarns: [Vec<Yarn>; 2],
}

impl Model {
    /// `fixed` says which vertices cannot move.
    pub fn woven(sheet: &Sheet, fabric: &Fabric, fixed: impl Fn(u32) -> bool) -> Self {
        let count = sheet.vertex_count();
        let mut model = Self {
            springs: Vec::with_capacity(2 * count),
            hinges: Vec::with_capacity(2 * count),
            ..Self::default()
        };
        for (along, across) in [(0, 1), (1, 0)] {
            let rest = sheet.spacing[along];
            for row in 0..sheet.resolution[across] {
                let width = sheet.share(across, row);
                let place = |i| if along == 0 { [i, row] } else { [row, i] };
                let chain: Vec<_> = (0..sheet.resolution[along]).map(|i| sheet.vertex(place(i))).collect();
                let (springs, hinges) = (model.springs.len(), model.hinges.len());
                let stiffness = fabric.stretch[along] * width / rest;
                model.springs.extend(chain.windows(2).map(|v| Spring {
                    ends: [v[0], v[1]],
                    rest,
                    stiffness,
                }));
                model.hinges.extend(chain.windows(3).map(|v| {
                    // At a clamp only the free half of the hinge's length can bend.
                    let clamped = fixed(v[1]) && (fixed(v[0]) || fixed(v[2]));
                    let length = if clamped { rest / 2.0 } else { rest };
                    let stiffness = fabric.bend[along] * width / (length * rest * rest);
                    Hinge { vertices: [v[0], v[1], v[2]], stiffness }
                }));
                let yarn = Yarn { springs: springs..model.springs.len(), hinges: hinges..model.hinges.len() };
                model.yarns[along].push(yarn);
            }
        }
        model.kind_ends = [model.springs.len(); 3];
        // Huber's estimate of an orthotropic plate's twisting rigidity: exact when warp and weft bend alike.
        let twisting = (fabric.bend[0] * fabric.bend[1]).sqrt();
        let area = sheet.spacing[0] * sheet.spacing[1];
        let (shear, twist) = (fabric.shear * area, 2.0 * twisting / area);
        model.cells.reserve_exact(sheet.triangles.len() / 2);
        model.cells.extend(sheet.cells().map(|corners| Cell { corners, shear, twist }));
        model
    }

    /// Rest lengths are the distances at `start`.
    pub fn classroom(sheet: &Sheet, values: &Springs, start: &[DVec3]) -> Self {
        let mut model = Self::default();
        let mut add =
            |kind: usize, enabled: bool, stiffness: f64, pairs: &mut dyn Iterator<Item = [u32; 2]>| {
                if enabled {
                    let rest = |[a, b]: [u32; 2]| start[a as usize].distance(start[b as usize]);
                    model.springs.extend(pairs.map(|ends| Spring { ends, rest: rest(ends), stiffness }));
                }
                model.kind_ends[kind] = model.springs.len();
            };
        let straight = |step| sheet.pairs([step, 0]).chain(sheet.pairs([0, step]));
        add(0, values.structural, values.ks, &mut straight(1));
        add(1, values.shear, values.ks, &mut sheet.cells().flat_map(|[a, b, c, d]| [[a, d], [b, c]]));
        add(2, values.bending, values.ks * BENDING_SHARE, &mut straight(2));
        model
    }

    /// The structural springs or yarn segments, the shear springs and the bending springs.
    pub fn springs_by_kind(&self) -> [&[Spring]; 3] {
        let [structural, shear, _] = self.kind_ends;
        [&self.springs[..structural], &self.springs[structural..shear], &self.springs[shear..]]
    }

    /// Returns the elastic energy, and hands each term's force on each of its vertices to `push`.
    #[inline]
    pub fn evaluate(&self, x: &[DVec3], mut push: impl FnMut(u32, DVec3)) -> f64 {
        self.springs.iter().map(|term| term.evaluate(x, &mut push)).sum::<f64>()
            + self.hinges.iter().map(|term| term.evaluate(x, &mut push)).sum::<f64>()
            + self.cells.iter().map(|term| term.evaluate(x, &mut push)).sum::<f64>()
    }

    /// A bound on the flat cloth's highest angular frequency, in 1/s, from Gershgorin's circles.
    pub fn highest_frequency(&self, sheet: &Sheet, inverse_mass: &[f64]) -> f64 {
        // In the plane, a row of the stiffness matrix is summed for the warp's and the weft's direction apart.
        let mut rows = vec![[0.0; 2]; inverse_mass.len()];
        let mut add = |vertex: u32, amounts: [f64; 2]| {
            rows[vertex as usize] = [0, 1].map(|axis| rows[vertex as usize][axis] + amounts[axis]);
        };
        for spring in &self.springs {
            let [from, to] = spring.ends.map(|end| sheet.rest_point(end));
            let span = [0, 1].map(|axis| (to[axis] - from[axis]).abs() / spring.rest);
            let amounts = span.map(|part| 2.0 * spring.stiffness * part * (span[0] + span[1]));
            spring.ends.into_iter().for_each(|end| add(end, amounts));
        }
        for hinge in &self.hinges {
            for (vertex, weight) in hinge.vertices.into_iter().zip([4.0, 8.0, 4.0]) {
                add(vertex, [weight * hinge.stiffness; 2]);
            }
        }
        let [u, v] = sheet.spacing.map(f64::recip);
        for cell in &self.cells {
            let amounts = [v, u].map(|gradient| cell.shear * gradient * (u + v) + 4.0 * cell.twist);
            cell.corners.into_iter().for_each(|corner| add(corner, amounts));
        }
        rows.iter().zip(inverse_mass).map(|(row, w)| row[0].max(row[1]) * w).fold(0.0, f64::max).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::super::particles::scatter;
    use super::*;
    use crate::scene;

    fn sheet() -> Sheet {
        Sheet::new(&scene::Cloth { size: [0.4, 0.24], resolution: [5, 4], ..Default::default() })
    }

    fn flat(sheet: &Sheet) -> Vec<DVec3> {
        sheet.vertices().map(|vertex| sheet.start_point(vertex)).collect()
    }

    fn fabric(stretch: [f64; 2], shear: f64, bend: [f64; 2]) -> Fabric {
        Fabric { stretch, shear, bend, ..Default::default() }
    }

    fn energy(fabric: &Fabric, sheet: &Sheet, shape: impl Fn(f64, f64) -> DVec3) -> f64 {
        let x: Vec<_> = sheet.vertices().map(|v| sheet.rest_point(v)).map(|[u, v]| shape(u, v)).collect();
        Model::woven(sheet, fabric, |_| false).evaluate(&x, |_, _| {})
    }

    #[test]
    fn every_force_is_minus_the_gradient_of_its_energy() {
        let sheet = sheet();
        let models = [
            Model::woven(&sheet, &fabric([30.0, 70.0], 0.0, [0.0; 2]), |_| false),
            Model::woven(&sheet, &fabric([0.0; 2], 40.0, [0.0; 2]), |_| false),
            Model::woven(&sheet, &fabric([0.0; 2], 0.0, [0.1, 0.3]), |vertex| vertex % 5 < 2),
            Model::classroom(&sheet, &Springs { ks: 50.0, ..Default::default() }, &flat(&sheet)),
        ];
        for (seed, model) in (0..).step_by(100).zip(&models) {
            let noise =
                |vertex: u32| DVec3::from([0, 1, 2].map(|axis| 0.04 * scatter(seed + 3 * vertex + axis)));
            let x: Vec<_> =
                sheet.vertices().map(|vertex| sheet.start_point(vertex) + noise(vertex)).collect();
            let mut forces = vec![DVec3::ZERO; x.len()];
            model.evaluate(&x, |vertex, force| forces[vertex as usize] += force);
            assert!(forces.iter().any(|force| force.length() > 0.1));
            for (vertex, axis) in (0..x.len()).flat_map(|vertex| (0..3).map(move |axis| (vertex, axis))) {
                let nudged = |by: f64| {
                    let mut x = x.clone();
                    x[vertex][axis] += by;
                    model.evaluate(&x, |_, _| {})
                };
                assert!(((nudged(-1e-6) - nudged(1e-6)) / 2e-6 - forces[vertex][axis]).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn uniform_stretch_and_shear_store_the_continuum_energy() {
        let (sheet, fabric) = (sheet(), fabric([30.0, 70.0], 40.0, [0.1, 0.3]));
        let stretched = energy(&fabric, &sheet, |u, v| DVec3::new(1.1 * u, 1.2 * v, 0.0));
        assert!((stretched / (0.096 * (30.0 * 0.01 + 70.0 * 0.04) / 2.0) - 1.0).abs() < 1e-9);
        let angle = 8f64.to_radians();
        let sheared = energy(&fabric, &sheet, |u, v| DVec3::new(u + v * angle.sin(), v * angle.cos(), 0.0));
        assert!((sheared / (0.096 * 40.0 * angle * angle / 2.0) - 1.0).abs() < 1e-3);
    }

    #[test]
    fn cloth_that_bends_alike_both_ways_bends_alike_on_the_bias() {
        let sheet = Sheet::new(&scene::Cloth { resolution: [101, 101], ..Default::default() });
        for degrees in [0.0, 30.0, 45.0, 90.0] {
            let (sin, cos) = f64::to_radians(degrees).sin_cos();
            let rolled = energy(&fabric([0.0; 2], 0.0, [2.0; 2]), &sheet, |u, v| {
                let round = u * cos + v * sin;
                DVec3::new(round.sin(), round.cos(), v * cos - u * sin)
            });
            assert!((rolled - 1.0).abs() < 0.015, "{rolled} J at {degrees} degrees, for B k^2 A / 2 = 1 J");
        }
    }

    #[test]
    fn the_course_s_grid_has_its_numbers_of_springs() {
        let sheet = Sheet::new(&scene::Cloth { resolution: [50, 50], ..Default::default() });
        let model = Model::classroom(&sheet, &Springs::default(), &flat(&sheet));
        assert_eq!(model.springs_by_kind().map(<[_]>::len), [4900, 4802, 4800]);
    }
}
