//! A mesh of triangles that knows which of them meet at each vertex.

use glam::DVec3;
use wide::f32x4;

use super::patches::{self, Patch};
use crate::geometry::fours;
use crate::geometry::lanes::{Vectors, cross, fill, lowest, unit};
use crate::geometry::triangle::corners;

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

    #[inline(always)]
    pub fn of_rows(&self, values: &[f32x4]) -> f32x4 {
        let ([a, b, c], [_, v, w]) = (corners(values, self.corners), self.shares);
        a + (b - a) * v as f32 + (c - a) * w as f32
    }
}

impl Mesh {
    pub fn new(triangles: Vec<[u32; 3]>, places: &[DVec3]) -> Self {
        Self::labelled(triangles, places, |_| 0)
    }

    /// Each of its patches keeps to triangles of one label.
    pub fn labelled(triangles: Vec<[u32; 3]>, places: &[DVec3], label: impl Fn(u32) -> u16) -> Self {
        let mut fans = vec![Vec::new(); places.len()];
        for (index, triangle) in (0..).zip(&triangles) {
            triangle.iter().for_each(|&vertex| fans[vertex as usize].push(index));
        }
        let mut mesh = Self { homes: vec![0; triangles.len()], triangles, fans, patches: Vec::new() };
        mesh.patches = patches::group(&mesh, places, label);
        for (index, patch) in (0..).zip(&mesh.patches) {
            patch.triangles.iter().for_each(|&it| mesh.homes[it as usize] = index);
        }
        mesh
    }

    pub fn fan(&self, vertex: u32) -> &[u32] {
        &self.fans[vertex as usize]
    }

    #[inline(always)]
    pub fn four(&self, [p, q, r, s]: [u32; 4]) -> [[u32; 3]; 4] {
        let all = &self.triangles[..];
        [all[p as usize], all[q as usize], all[r as usize], all[s as usize]]
    }

    /// Of unit length.
    pub fn normals(&self, points: &[f32x4]) -> Vec<f32x4> {
        let mut sums = vec![f32x4::ZERO; points.len()];
        for &triangle in &self.triangles {
            let [a, b, c] = corners(points, triangle);
            let area = cross(b - a, c - a);
            triangle.iter().for_each(|&it| sums[it as usize] += area);
        }
        sums.iter_mut().for_each(|sum| *sum = unit(*sum));
        sums
    }

    /// Walks from a vertex to the nearest point thereabouts, and gives its distance squared too.
    pub fn nearest(&self, points: &[f32x4], to: f32x4, mut vertex: u32) -> (Point, f32) {
        let (to, mut best) = (Vectors::repeat(to), (Point::at(vertex), f32::INFINITY));
        for _ in 0..3 {
            for some in self.fan(vertex).chunks(4) {
                let [p, q, r, s] = fill(some);
                let four = self.four([*p, *q, *r, *s]);
                let ([v, w], offset) = fours::closest(to, fours::gather(points, four));
                let (lane, square) = lowest(offset.dot(offset));
                if square < best.1 {
                    let (v, w) = (f64::from(v.as_array()[lane]), f64::from(w.as_array()[lane]));
                    best = (Point { corners: four[lane], shares: [1.0 - v - w, v, w] }, square);
                }
            }
            let Point { corners, shares } = best.0;
            if (0..3).fold(false, |any, it| any | (corners[it] == vertex) & (shares[it] > 1e-6)) {
                break;
            }
            vertex = corners[DVec3::from(shares).max_position()];
        }
        best
    }
}
