//! A surface that cloth must stay outside of: the skin, or a garment that is already on.
//!
//! It has an outside, so cloth that has got through it is put back. It may be open.

use glam::DVec3;

use crate::geometry::closest_on_triangle;
use crate::geometry::mesh::{Aabb, Tree};
use crate::geometry::triangle::{corners, cross};

/// Past a rim the surface is taken to fall away at this slope, so that cloth over it does not cut the corner.
const FLANK: f64 = 0.8;

/// The points whose product with `normal` is at least `level`.
#[derive(Clone, Copy, Default)]
pub struct Bound {
    pub normal: DVec3,
    pub level: f64,
}

impl Bound {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, level: normal.dot(point) }
    }

    pub fn raised(self, by: f64) -> Self {
        Self { level: self.level + by, ..self }
    }

    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.level
    }
}

pub struct Obstacle {
    points: Vec<DVec3>,
    /// In the tree's order.
    triangles: Vec<[u32; 3]>,
    normals: Vec<DVec3>,
    is_on_rim: Vec<bool>,
    /// How far it is taken to go on past its rim, in metres.
    overhang: f64,
    tree: Tree,
}

impl Obstacle {
    /// `None` without triangles.
    pub fn new(points: &[DVec3], mut triangles: Vec<[u32; 3]>, overhang: f64) -> Option<Self> {
        triangles.first()?;
        let (mut normals, mut is_on_rim) = (vec![DVec3::ZERO; points.len()], vec![false; points.len()]);
        // Round a vertex that is not on a rim, each neighbour comes once before it and once after it.
        let mut balance = vec![0; points.len()];
        for corners in &triangles {
            for turn in 0..3 {
                let [a, b, c] = [0, 1, 2].map(|step| corners[(turn + step) % 3] as usize);
                let [ab, ac] = [b, c].map(|end| (points[end] - points[a]).normalize_or_zero());
                normals[a] += ab.cross(ac).normalize_or_zero() * (1.0 - ab.dot(ac)).max(0.0).sqrt();
                balance[a] ^= b ^ c;
            }
        }
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        is_on_rim.iter_mut().zip(balance).for_each(|(is_on_rim, balance)| *is_on_rim = balance != 0);
        let tree = Tree::new(points, &mut triangles);
        Some(Self { points: points.to_vec(), triangles, normals, is_on_rim, overhang, tree })
    }

    fn corners(&self, triangle: usize) -> [DVec3; 3] {
        corners(&self.points, self.triangles[triangle])
    }

    /// The plane that stands for it near a point. `nearest` is a guess at the nearest triangle, and is set right.
    pub fn bound(&self, point: DVec3, nearest: &mut usize) -> Bound {
        let foot = |triangle: usize| {
            let [a, b, c] = self.corners(triangle);
            let weights = closest_on_triangle(point, [a, b, c]);
            (a * weights[0] + b * weights[1] + c * weights[2], weights)
        };
        let measure = |triangle: usize| point.distance_squared(foot(triangle).0);
        *nearest = self.tree.least(point, measure(*nearest), measure).0.unwrap_or(*nearest);
        let ((foot, weights), corners) = (foot(*nearest), self.triangles[*nearest].map(|it| it as usize));
        let outward = (0..3).map(|it| self.normals[corners[it]] * weights[it]).sum::<DVec3>();
        let (outward, offset) = (outward.normalize_or(DVec3::Y), point - foot);
        if weights.contains(&0.0) && (0..3).all(|it| weights[it] == 0.0 || self.is_on_rim[corners[it]]) {
            let past = offset.reject_from_normalized(outward);
            if past.length() <= self.overhang {
                return Bound::through(foot, outward);
            }
            let away = past.normalize_or_zero();
            return Bound::through(
                foot + away * self.overhang,
                (outward + away * FLANK).normalize_or(outward),
            );
        }
        Bound::through(foot, (offset * offset.dot(outward).signum()).normalize_or(outward))
    }

    /// Whether a triangle would cross it, were it `swollen` by so much. One of its own does not cross those that it
    /// only joins.
    pub fn is_crossed(&self, corners: [DVec3; 3], swollen: f64) -> bool {
        let (around, mut is_crossed) = (Aabb::round(corners).grown(swollen), false);
        let meet = |triangle: usize| {
            let ([a, b, c], at) = (self.triangles[triangle], |it: u32| {
                self.points[it as usize] + self.normals[it as usize] * swollen
            });
            is_crossed = is_crossed || cross([at(a), at(b), at(c)], corners);
        };
        self.tree.visit(|bounds| bounds.overlaps(&around), meet);
        is_crossed
    }
}
