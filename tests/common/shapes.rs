//! Small meshes of triangles, as a scene lists them.

use glam::DVec3;
use serde_json::{Value, json};

use crate::dice::Dice;

#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<[f64; 3]>,
    pub triangles: Vec<[usize; 3]>,
}

impl Mesh {
    /// A surface over the unit square, in `cells` each way. Vertex (i, j) is number j × (`cells[0]` + 1) + i. Inner
    /// vertices stray by up to `disorder` of a cell, and with any disorder the diagonals lie at random.
    pub fn patch(cells: [usize; 2], disorder: f64, shape: impl Fn(f64, f64) -> [f64; 3]) -> Self {
        let (mut mesh, mut dice, row) = (Self::default(), Dice(7), cells[0] + 1);
        for (i, j) in (0..=cells[1]).flat_map(|j| (0..row).map(move |i| (i, j))) {
            let mut along = |at: usize, count: usize| {
                let stray = if at == 0 || at == count { 0.0 } else { disorder * (2.0 * dice.roll() - 1.0) };
                (at as f64 + stray) / count as f64
            };
            mesh.vertices.push(shape(along(i, cells[0]), along(j, cells[1])));
            if i < cells[0] && j < cells[1] {
                let [a, b, c, d] = [0, 1, row, row + 1].map(|step| j * row + i + step);
                let rises = if disorder > 0.0 { dice.roll() < 0.5 } else { (i + j) % 2 == 0 };
                mesh.triangles.extend(if rises { [[a, b, d], [a, d, c]] } else { [[a, b, c], [b, d, c]] });
            }
        }
        mesh
    }

    /// A ball about the origin from the six faces of a cube, which share no vertex and are not all wound alike.
    pub fn ball(cells: usize, radius: f64) -> Self {
        let face = |face: usize| {
            Self::patch([cells; 2], 0.0, |u, v| {
                let mut point = [if face < 3 { 1.0 } else { -1.0 }, 2.0 * u - 1.0, 2.0 * v - 1.0];
                point.rotate_right(face % 3);
                // Rounded, so that the faces' borders are the same points.
                (DVec3::from(point).normalize() * 1e6).round().map(|it| it * 1e-6 * radius).into()
            })
        };
        (0..6).map(face).fold(Self::default(), Self::and)
    }

    pub fn and(mut self, other: Self) -> Self {
        let first = self.vertices.len();
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex)));
        self.vertices.extend(other.vertices);
        self
    }

    /// An object with these keys, and the two tables.
    pub fn with(&self, mut keys: Value) -> Value {
        (keys["vertices"], keys["triangles"]) = (json!(self.vertices), json!(self.triangles));
        keys
    }
}
