//! Bending at an edge between two triangles, about the angle that they were given (Grinspun et al. 2003, "Discrete
//! shells"). The energy follows the cosine of the change, which needs no trigonometry and has no jump at a full fold.

use glam::{DVec2, DVec3};

use crate::cloth::terms::TINY;
use crate::geometry::Order;

/// A triangle that is lower than this share of its length is hinged only as stiffly as one of that height.
const SLIVER: f64 = 0.02;
/// A triangle counts as at least this share of its size at rest.
const SMALLEST: f64 = 0.1;

#[derive(Debug)]
pub struct Crease {
    /// The edge's ends, and the far corner of each triangle.
    pub vertices: [u32; 4],
    /// The cosine and the sine of its angle at rest.
    rest: DVec2,
    /// Each triangle's height over the edge's length, but more beside a sliver.
    heights: [f64; 2],
    /// The least that the square of twice each triangle's area counts as.
    floors: [f64; 2],
    /// The square of the cosine between the warp and the direction that it bends.
    warp_share: f64,
}

/// A crease at one moment, for a stiffness of 1.
pub struct Fold {
    pub energy: f64,
    /// The energy's derivative by the angle.
    pub moment: f64,
    edge: DVec3,
    wings: [DVec3; 2],
    /// Each as long as twice its triangle is large.
    normals: [DVec3; 2],
}

impl Crease {
    pub fn new(vertices: [u32; 4], rest: &[DVec3], warp: DVec3) -> Self {
        let flat = Self { vertices, rest: DVec2::X, heights: [0.0; 2], floors: [0.0; 2], warp_share: 0.0 };
        let Fold { energy, moment, edge, wings, normals } = flat.fold(rest);
        let aspect = |side: usize| {
            let squares = [edge, wings[side], wings[side] - edge].map(DVec3::length_squared);
            normals[side].length() / squares.into_iter().fold(0.0, f64::max)
        };
        let fullness = (aspect(0).min(aspect(1)) / SLIVER).min(1.0);
        Self {
            vertices,
            rest: DVec2::new(1.0 - energy, moment),
            heights: normals.map(|normal| normal.length() / (edge.length_squared() * fullness * fullness)),
            floors: normals.map(|normal| SMALLEST * SMALLEST * normal.length_squared()),
            warp_share: warp.cross(edge.normalize()).length_squared().min(1.0),
        }
    }

    /// In N m for each radian. At a clamp only the free triangle can bend.
    pub fn stiffness(&self, bend: [f64; 2], fixed: &dyn Fn(u32) -> bool) -> f64 {
        let [a, b, c, d] = self.vertices.map(fixed);
        let bending = match [a && b && c, a && b && d] {
            [true, false] => self.heights[1],
            [false, true] => self.heights[0],
            _ => self.heights[0] + self.heights[1],
        };
        // Huber's orthotropic plate, as in the cells of a rectangle.
        let root = bend[0].sqrt() * self.warp_share + bend[1].sqrt() * (1.0 - self.warp_share);
        root * root * 2.0 / bending
    }

    #[inline(always)]
    pub fn fold(&self, x: &[DVec3]) -> Fold {
        let [a, b, c, d] = self.vertices.map(|vertex| x[vertex as usize]);
        let (edge, wings) = (b - a, [c - a, d - a]);
        let normals = [edge.cross(wings[0]), wings[1].cross(edge)];
        let turn = DVec2::new(normals[0].dot(normals[1]), edge.length() * normals[0].dot(wings[1]));
        let turn = turn * (1.0 / turn.length().at_least(TINY * TINY));
        Fold {
            energy: 0.5 * turn.distance_squared(self.rest),
            moment: self.rest.perp_dot(turn),
            edge,
            wings,
            normals,
        }
    }

    /// The angle's gradient at each vertex.
    #[inline(always)]
    pub fn gradients(&self, Fold { edge, wings, normals, .. }: &Fold) -> [DVec3; 4] {
        let square = edge.length_squared().at_least(TINY);
        let [c, d] = [0, 1]
            .map(|it| normals[it] * (square.sqrt() / normals[it].length_squared().at_least(self.floors[it])));
        let [at_c, at_d] = wings.map(|wing| wing.dot(*edge) / square);
        let b = -(c * at_c + d * at_d);
        [-(b + c + d), b, c, d]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cloth::particles::noise;

    #[test]
    fn a_crease_s_forces_are_its_energy_s_gradient() {
        for seed in (0..800).step_by(8) {
            let rest = [0, 1, 2, 3].map(|i| noise(seed + i));
            let x = [0, 1, 2, 3].map(|i| 3.0 * rest[i] + noise(seed + 4 + i as u32));
            let crease = Crease::new([0, 1, 2, 3], &rest, DVec3::X);
            assert!(crease.fold(&rest).energy < 1e-20);
            let fold = crease.fold(&x);
            for (vertex, gradient) in crease.gradients(&fold).into_iter().enumerate() {
                let (mut ahead, mut behind, step) = (x, x, noise(seed + 1000) * 1e-7);
                (ahead[vertex], behind[vertex]) = (x[vertex] + step, x[vertex] - step);
                let change = (crease.fold(&ahead).energy - crease.fold(&behind).energy) / 2.0;
                let foreseen = fold.moment * gradient.dot(step);
                assert!(
                    (change - foreseen).abs() < 1e-4 * foreseen.abs() + 1e-14,
                    "{change} against {foreseen}"
                );
            }
        }
    }
}
