//! Turns a cloth's points into vertices to shade: smooth normals, and how deep each lies in a fold.

use glam::{Mat2, Vec2, Vec3};

use super::mesh::Vertex;
use crate::world::picture::StageCloth;

/// The side that faces this way at the start is the cloth's front: the top of a level sheet, and the side
/// of an upright one that the default camera sees.
const FRONT: Vec3 = Vec3::new(0.2, 1.0, 0.5);

/// Of warp and weft, the one that runs most nearly this way at the start runs across the image.
const RIGHT: Vec3 = Vec3::new(1.0, 0.0, -0.3);

/// A fold counts as tight when its radius is this part of the cloth's size.
const TIGHT_FOLD: f32 = 0.02;

/// A vertex whose triangles together are less than this part of the largest one has only slivers round it.
const SLIVER: f32 = 0.2;

/// One cloth's vertices, with the scratch space to renew them without allocating.
#[derive(Clone, Debug)]
pub struct Sheet {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    size: Vec2,
    sums: Vec<Vec3>,
    /// Pairs of a vertex that has only slivers round it, and a neighbour whose sums it adds to its own.
    loans: Vec<[u32; 2]>,
}

impl Sheet {
    pub fn new(cloth: &StageCloth, points: &[[f32; 4]]) -> Self {
        let [warp, weft] = cloth.axes.map(Vec3::from);
        // The front and the image's axes depend on nothing that a cut changes.
        let side = if warp.cross(weft).dot(FRONT) < 0.0 { -1.0 } else { 1.0 };
        let mut triangles = cloth.triangles.clone();
        if side * triangles.iter().map(|&triangle| rest_area(cloth, triangle)).sum::<f32>() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }

        let axes = image_axes(Vec2::new(warp.dot(RIGHT), weft.dot(RIGHT)), side);
        let size = Vec2::from(cloth.size);
        let vertex = |&rest: &[f32; 2]| Vertex {
            place: (axes * (Vec2::from(rest) - size / 2.0)).into(),
            relief: 1.0,
            ..Vertex::default()
        };
        let mut sheet = Self {
            vertices: cloth.rest.iter().map(vertex).collect(),
            loans: loans(cloth),
            triangles,
            size: (axes * size).abs(),
            sums: vec![Vec3::ZERO; cloth.rest.len()],
        };
        sheet.update(points);
        sheet
    }

    /// The flat cloth's width and height, as [`Vertex::place`] measures them.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Anticlockwise, seen from the front.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Moves the vertices to `points`: x, y, z and strain for each.
    pub fn update(&mut self, points: &[[f32; 4]]) {
        self.sums.fill(Vec3::ZERO);
        for &triangle in &self.triangles {
            let normal = area_normal(triangle, points);
            triangle.iter().for_each(|&corner| self.sums[corner as usize] += normal);
        }
        self.borrow_sums();
        for ((vertex, &[x, y, z, strain]), sum) in self.vertices.iter_mut().zip(points).zip(&self.sums) {
            vertex.position = [x, y, z];
            vertex.strain = strain;
            vertex.normal = sum.normalize_or(Vec3::Y).into();
        }
        self.find_hollows();
    }

    /// A sliver's own normal is mostly rounding error.
    fn borrow_sums(&mut self) {
        for &[borrower, lender] in &self.loans {
            let lent = self.sums[lender as usize];
            self.sums[borrower as usize] += lent;
        }
    }

    /// Normals converge over a hollow. How fast, over the triangles round a vertex, gives the mean curvature.
    fn find_hollows(&mut self) {
        self.sums.fill(Vec3::ZERO);
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| &self.vertices[corner as usize]);
            let mut sum = Vec3::ZERO;
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let side = Vec3::from(to.position) - Vec3::from(from.position);
                sum.x -= side.dot(Vec3::from(to.normal) - Vec3::from(from.normal));
                sum.y += side.length_squared();
            }
            triangle.iter().for_each(|&corner| self.sums[corner as usize] += sum);
        }
        self.borrow_sums();
        let tight_radius = TIGHT_FOLD * self.size.element_product().sqrt();
        for (vertex, sum) in self.vertices.iter_mut().zip(&self.sums) {
            let hollow = 2.0 * tight_radius * sum.x / sum.y;
            vertex.hollow = if hollow.is_finite() { hollow } else { 0.0 };
        }
    }
}

/// From warp and weft to right and down, so that an image is upright and unmirrored on the front. `side` is 1
/// if warp turns anticlockwise into weft, seen from there.
fn image_axes(rightwards: Vec2, side: f32) -> Mat2 {
    let axis = if rightwards.y.abs() > rightwards.x.abs() { Vec2::Y } else { Vec2::X };
    let right = if rightwards.dot(axis) < 0.0 { -axis } else { axis };
    Mat2::from_cols(right, -side * right.perp()).transpose()
}

/// Twice the triangle's signed area on the flat cloth.
fn rest_area(cloth: &StageCloth, triangle: [u32; 3]) -> f32 {
    let [a, b, c] = triangle.map(|vertex| Vec2::from(cloth.rest[vertex as usize]));
    (b - a).perp_dot(c - a)
}

/// Gives each vertex among slivers one lender, in an order in which lenders have borrowed first.
fn loans(cloth: &StageCloth) -> Vec<[u32; 2]> {
    const RINGS: usize = 3;
    let (mut areas, mut largest) = (vec![0.0; cloth.rest.len()], 0.0_f32);
    for &triangle in &cloth.triangles {
        let area = rest_area(cloth, triangle).abs();
        triangle.iter().for_each(|&corner| areas[corner as usize] += area);
        largest = largest.max(area);
    }
    let mut loans = Vec::new();
    for _ in 0..RINGS {
        let before = loans.len();
        for &[a, b, c] in &cloth.triangles {
            for [borrower, lender] in [[a, b], [a, c], [b, a], [b, c], [c, a], [c, b]] {
                if areas[borrower as usize] < SLIVER * largest && areas[lender as usize] >= SLIVER * largest {
                    areas[borrower as usize] += areas[lender as usize];
                    loans.push([borrower, lender]);
                }
            }
        }
        if loans.len() == before {
            break;
        }
    }
    loans
}

/// The triangle's normal, twice as long as its area is large.
fn area_normal(triangle: [u32; 3], points: &[[f32; 4]]) -> Vec3 {
    let [a, b, c] = triangle.map(|vertex| Vec3::from_slice(&points[vertex as usize]));
    (b - a).cross(c - a)
}
