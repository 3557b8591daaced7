//! Lays a model's terms out on a sheet.
//!
//! Woven cloth has yarn stretch, trellis shear and bending, with stiffnesses that come from the fabric's
//! values and the mesh's spacing. The classroom model is Provot's (1995), as Berkeley's CS184 teaches it.

use glam::DVec3;

use super::material::Material;
use super::model::{Model, Yarn};
use super::sheet::{Link, Quad, Sheet};
use super::terms::{Cell, Hinge, Spring};
use crate::fabric::{Fabric, Law};
use crate::geometry::Order;
use crate::scene::Springs;

/// The classroom model's bending springs have this share of its `ks`.
const BENDING_SHARE: f64 = 0.2;

impl Model {
    /// `fixed` says which vertices cannot move. The fabric's plain values must be its curves' secants.
    pub fn woven(sheet: &Sheet, fabric: &Fabric, fixed: impl Fn(u32) -> bool) -> Self {
        let count = sheet.point_count();
        let mut model = Self {
            springs: Vec::with_capacity(2 * count),
            hinges: Vec::with_capacity(2 * count),
            material: Material::new(fabric),
            ..Self::default()
        };
        for axis in 0..2 {
            sheet.yarns(axis, |links| {
                let (springs, hinges) = (model.springs.len(), model.hinges.len());
                model.springs.extend(links.iter().map(|&Link { ends, rest, width }| {
                    Spring::of_yarn(ends, rest, fabric.stretch[axis] * width)
                }));
                model.hinges.extend(links.windows(2).map(|pair| {
                    let vertices @ [a, b, c] = [pair[0].ends[0], pair[0].ends[1], pair[1].ends[1]];
                    let (rest, width) = (sheet.grid.spacing[axis], pair[0].width.at_most(pair[1].width));
                    // At a clamp only the free half of the hinge's length can bend.
                    let length = if fixed(b) && (fixed(a) || fixed(c)) { rest / 2.0 } else { rest };
                    Hinge::new(vertices, rest, length, fabric.bend[axis] * width)
                }));
                let yarn = Yarn { springs: springs..model.springs.len(), hinges: hinges..model.hinges.len() };
                model.yarns[axis].push(yarn);
            });
        }
        model.kind_ends = [model.springs.len(); 3];
        let [shear, twist] = Cell::stiffness(sheet.grid.cell_area(), fabric);
        model.cells.reserve_exact(sheet.triangles.len() / 2);
        model.cells.extend(sheet.quads().map(|Quad { corners, share }| Cell {
            corners,
            shear: shear * share,
            twist: twist * share,
        }));
        model
    }

    /// For a mesh, whose terms are its shell's: just its edges, as springs of no stiffness.
    pub fn outlined(sheet: &Sheet) -> Self {
        let spring = |&ends @ [a, b]: &[u32; 2]| Spring {
            ends,
            rest: sheet.start_point(a).distance(sheet.start_point(b)),
            stiffness: 0.0,
        };
        Self {
            springs: sheet.edges.iter().map(spring).collect(),
            kind_ends: [sheet.edges.len(); 3],
            ..Self::default()
        }
    }

    /// Rest lengths are the distances at `start`. A spring that a cut has divided shares its stiffness.
    pub fn classroom(sheet: &Sheet, values: &Springs, start: &[DVec3]) -> Self {
        let spring = |ends: [u32; 2], share: f64| Spring {
            ends,
            rest: start[ends[0] as usize].distance(start[ends[1] as usize]),
            stiffness: values.ks * share,
        };
        let mut kinds = [const { Vec::new() }; 3];
        for axis in 0..2 {
            sheet.yarns(axis, |links| {
                let row = sheet.grid.place_near(sheet.rest_point(links[0].ends[0]))[1 - axis];
                let whole = sheet.grid.share(1 - axis, row);
                kinds[0].extend(links.iter().map(|link| spring(link.ends, link.width / whole)));
                kinds[2].extend(links.windows(2).map(|pair| {
                    spring(
                        [pair[0].ends[0], pair[1].ends[1]],
                        BENDING_SHARE * pair[0].width.at_most(pair[1].width) / whole,
                    )
                }));
            });
        }
        kinds[1].extend(sheet.quads().flat_map(|Quad { corners: [a, b, c, d], share }| {
            [spring([a, d], share), spring([b, c], share)]
        }));
        let mut model = Self::default();
        for (kind, enabled) in [values.structural, values.shear, values.bending].into_iter().enumerate() {
            if enabled {
                model.springs.append(&mut kinds[kind]);
            }
            model.kind_ends[kind] = model.springs.len();
        }
        model
    }

    /// A bound on the flat cloth's highest angular frequency, in 1/s, from Gershgorin's circles.
    pub fn highest_frequency(&self, sheet: &Sheet, inverse_mass: &[f64]) -> f64 {
        // In the plane, a row of the stiffness matrix is summed for the warp's and the weft's direction apart.
        let mut rows = vec![[0.0; 2]; inverse_mass.len()];
        let mut add = |vertex: u32, amounts: [f64; 2]| {
            rows[vertex as usize] = [0, 1].map(|axis| rows[vertex as usize][axis] + amounts[axis]);
        };
        let Material { stretch, shear, bend } = &self.material;
        let ([stretch, bend], shear) =
            ([stretch, bend].map(|laws| laws.each_ref().map(Law::steepest)), shear.steepest());
        for spring in &self.springs {
            let [from, to] = spring.ends.map(|end| sheet.rest_point(end));
            let span = [0, 1].map(|axis| (to[axis] - from[axis]).abs() / spring.rest);
            let stiffness = spring.stiffness * stretch[usize::from(span[1] > span[0])];
            let amounts = span.map(|part| 2.0 * stiffness * part * (span[0] + span[1]));
            spring.ends.into_iter().for_each(|end| add(end, amounts));
        }
        for hinge in &self.hinges {
            for (vertex, weight) in hinge.vertices.into_iter().zip([4.0, 8.0, 4.0]) {
                add(vertex, [weight * hinge.stiffness * bend[0].max(bend[1]); 2]);
            }
        }
        let [u, v] = sheet.grid.spacing.map(f64::recip);
        for cell in &self.cells {
            let amounts = [v, u].map(|gradient| cell.shear * shear * gradient * (u + v) + 4.0 * cell.twist);
            cell.corners.into_iter().for_each(|corner| add(corner, amounts));
        }
        let highest =
            rows.iter().zip(inverse_mass).map(|(row, w)| row[0].max(row[1]) * w).fold(0.0, f64::max);
        highest.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::super::sheet::Grid;
    use super::*;
    use crate::scene;

    fn sheet() -> Sheet {
        Sheet::whole(Grid::new(&scene::Cloth { size: [0.4, 0.24], resolution: [5, 4], ..Default::default() }))
    }

    fn flat(sheet: &Sheet) -> Vec<DVec3> {
        (0..sheet.point_count() as u32).map(|vertex| sheet.start_point(vertex)).collect()
    }

    fn fabric(stretch: [f64; 2], shear: f64, bend: [f64; 2]) -> Fabric {
        Fabric { stretch, shear, bend, ..Default::default() }
    }

    fn energy(fabric: &Fabric, sheet: &Sheet, shape: impl Fn(f64, f64) -> DVec3) -> f64 {
        let x: Vec<_> = sheet.grid.rest_points().map(|rest| shape(rest.x, rest.y)).collect();
        Model::woven(sheet, fabric, |_| false).evaluate(&x, &mut |_, _| {})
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
        let sheet = Sheet::whole(Grid::new(&scene::Cloth { resolution: [101, 101], ..Default::default() }));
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
        let sheet = Sheet::whole(Grid::new(&scene::Cloth { resolution: [50, 50], ..Default::default() }));
        let model = Model::classroom(&sheet, &Springs::default(), &flat(&sheet));
        assert_eq!(model.springs_by_kind().map(<[_]>::len), [4900, 4802, 4800]);
    }
}
