//! A mesh of triangles that knows which of them meet at each vertex.

use glam::DVec3;

use super::patches::{self, Patch};
use crate::geometry::closest_on_triangle;
use crate::geometry::triangle::{area, corners};

#[derive(Debug)]
pub struct Mesh {
    pub triangles: Vec<[u32; 3]>,
    fans: Vec<Vec<u32>>,
    pub patches: Vec<Patch>,
    /// Each triangle's patch.
    pub homes: Vec<u32>,
}

/// A point of a triangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub corners: [u32; 3],
    pub shares: [f64; 3],
}

impl Point {
    #[inline(always)]
    pub fn at(vertex: u32) -> Self {
        Self { corners: [vertex; 3], shares: [1.0, 0.0, 0.0] }
    }

    #[inline(always)]
    pub fn of(&self, values: &[DVec3]) -> DVec3 {
        let ([a, b, c], [u, v, w]) = (corners(values, self.corners), self.shares);
        a * u + b * v + c * w
    }
}

impl Mesh {
    pub fn new(triangles: Vec<[u32; 3]>, vertices: usize) -> Self {
        Self::labelled(triangles, vertices, |_| 0)
    }

    /// Each of its patches keeps to triangles of one label.
    pub fn labelled(triangles: Vec<[u32; 3]>, vertices: usize, label: impl Fn(u32) -> u16) -> Self {
        let mut fans = vec![Vec::new(); vertices];
        for (index, triangle) in (0..).zip(&triangles) {
            triangle.iter().for_each(|&vertex| fans[vertex as usize].push(index));
        }
        let mut mesh = Self { triangles, fans, patches: Vec::new(), homes: Vec::new() };
        (mesh.patches, mesh.homes) = patches::group(&mesh, vertices, label);
        mesh
    }

    pub fn fan(&self, vertex: u32) -> &[u32] {
        &self.fans[vertex as usize]
    }

    /// Of unit length.
    pub fn normals(&self, places: &[DVec3]) -> Vec<DVec3> {
        let mut sums = vec![DVec3::ZERO; places.len()];
        for &triangle @ [a, b, c] in &self.triangles {
            let area = area(corners(places, triangle));
            sums[a as usize] += area;
            sums[b as usize] += area;
            sums[c as usize] += area;
        }
        sums.iter_mut().for_each(|sum| *sum = sum.normalize_or_zero());
        sums
    }

    /// Walks from a vertex to the nearest point thereabouts, and gives its distance squared too.
    pub fn nearest(&self, places: &[DVec3], to: DVec3, mut vertex: u32) -> (Point, f64) {
        let mut best = (Point::at(vertex), f64::INFINITY);
        for _ in 0..3 {
            for &triangle in self.fan(vertex) {
                let own = self.triangles[triangle as usize];
                let point = Point { corners: own, shares: closest_on_triangle(to, corners(places, own)) };
                let square = point.of(places).distance_squared(to);
                if square < best.1 {
                    best = (point, square);
                    if point.shares.iter().all(|&share| share > 0.05) {
                        return best;
                    }
                }
            }
            let Point { corners, shares } = best.0;
            if (0..3).any(|corner| corners[corner] == vertex && shares[corner] > 0.0) {
                break;
            }
            vertex = corners[DVec3::from(shares).max_position()];
        }
        best
    }
}
