//! Where skin meets skin: finds the vertices that are near skin that faces them, and keeps them a gap apart.

mod creases;
mod patches;
mod search;

use glam::Vec3;

use self::patches::Patch;
use crate::geometry::triangle::corners;

#[derive(Debug)]
pub struct Folds {
    patches: Vec<Patch>,
    /// For each vertex: its place at rest, and its triangles.
    rest: Vec<Vec3>,
    fans: Vec<Vec<[u32; 3]>>,
}

/// A vertex near a point of a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub vertex: u32,
    pub triangle: [u32; 3],
    pub shares: [f32; 3],
    /// In metres: the gap that it should have, its distance when it was found, and the flesh's spacing.
    gap: f32,
    distance: f32,
    pub spacing: f32,
}

#[inline(always)]
fn area([a, b, c]: [Vec3; 3]) -> Vec3 {
    0.5 * (b - a).cross(c - a)
}

#[inline(always)]
fn mix([a, b, c]: [Vec3; 3], [u, v, w]: [f32; 3]) -> Vec3 {
    a * u + b * v + c * w
}

impl Touch {
    pub fn vertices(&self) -> [u32; 4] {
        [self.triangle[0], self.triangle[1], self.triangle[2], self.vertex]
    }

    /// The triangle's normal, and how much is missing of the gap along it, in metres.
    pub fn depth(&self, places: &[Vec3]) -> (Vec3, f32) {
        let corners = corners(places, self.triangle);
        let normal = area(corners).normalize_or_zero();
        (normal, self.gap - (places[self.vertex as usize] - mix(corners, self.shares)).dot(normal))
    }

    /// Moves both skins apart by equal shares, and says how far in all.
    pub fn part(&self, places: &mut [Vec3]) -> f32 {
        let ([u, v, w], (normal, depth)) = (self.shares, self.depth(places));
        let push = normal * (depth.max(0.0) / (1.0 + u * u + v * v + w * w));
        places[self.vertex as usize] += push;
        self.triangle
            .iter()
            .zip(self.shares)
            .for_each(|(&corner, share)| places[corner as usize] -= push * share);
        depth.max(0.0)
    }
}

impl Folds {
    /// Takes the triangles that may touch in groups that lie together, each with the flesh's spacing there.
    pub fn new(rest: Vec<Vec3>, groups: Vec<(Vec<[u32; 3]>, f32)>) -> Self {
        let mut fans = vec![Vec::new(); rest.len()];
        for &triangle in groups.iter().flat_map(|it| &it.0) {
            triangle.iter().for_each(|&vertex| fans[vertex as usize].push(triangle));
        }
        Self { patches: patches::divide(groups, &rest), rest, fans }
    }

    /// A vertex's share of the surface at rest, in m2.
    pub fn area(&self, vertex: u32) -> f32 {
        self.fans[vertex as usize].iter().map(|&it| area(corners(&self.rest, it)).length() / 3.0).sum()
    }
}
