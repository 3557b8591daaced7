//! Contact at points inside a mesh's edges and triangles.
//!
//! A box's corner or a thin rod could slip between vertices. So a search finds where each edge and triangle
//! comes nearest to a solid (after Macklin et al. 2020, "Local optimization for robust signed distance field
//! collision"), with the plane that separates the two there. The spot stays behind it until the next search.

use glam::DVec3;

use super::response::{Response, coulomb};
use super::{Motion, Skin, Solid, Surface};
use crate::geometry::Distance;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    vertices: [u32; 3],
    weights: [f64; 3],
    normal: DVec3,
    /// The plane's distance from the origin, along `normal`.
    level: f64,
    friction: f64,
}

/// Adds the spots of one solid. `near` holds each vertex's distance from it; an element farther away than
/// `range` is passed over.
pub fn search(surface: &Surface, solid: &Solid, near: &[Distance], range: f64, spots: &mut Vec<Spot>) {
    let x = |vertex: u32| surface.position[vertex as usize];
    let normal = |vertex: u32| near[vertex as usize].normal;
    // Between two vertices, the solid bulges by at most a quarter of their distance times their normals'
    // difference. A bulge that the cloth's own thickness covers needs no spot.
    let covered = 4.0 * surface.skin.reach;
    let bulges = |a: u32, b: u32| {
        normal(a).distance_squared(normal(b)) * x(a).distance_squared(x(b)) > covered * covered
    };
    let mut add = |vertices: [u32; 3], weights: [f64; 3], normal: DVec3, touching: DVec3| {
        let point: DVec3 = (0..3).map(|i| x(vertices[i]) * weights[i]).sum();
        // A spot that is deep inside is past help: its vertices lie on both sides of the solid.
        if normal.dot(point - touching) > -solid.shape.inradius() / 2.0 {
            spots.push(Spot {
                vertices,
                weights,
                normal,
                level: normal.dot(touching),
                friction: solid.friction,
            });
        }
    };
    for &[a, b] in surface.edges.iter().filter(|edge| near[edge[0] as usize].value < range) {
        let span = x(b) - x(a);
        if normal(a).dot(span) < 0.0 && normal(b).dot(span) > 0.0 && bulges(a, b) {
            let (fraction, Distance { value, normal }) = solid.nearest_on_segment(x(a), x(b), 10);
            add([a, b, b], [1.0 - fraction, fraction, 0.0], normal, x(a) + span * fraction - normal * value);
        }
    }
    for &[a, b, c] in surface.triangles.iter().filter(|triangle| near[triangle[0] as usize].value < range) {
        if !bulges(a, b) && !bulges(a, c) && !bulges(b, c) {
            continue;
        }
        // A triangle's inside is nearest only where the solid's farthest point along its normal faces it.
        let (ab, ac) = (x(b) - x(a), x(c) - x(a));
        let area = ab.cross(ac);
        let Some(outward) = (area * area.dot(normal(a) + normal(b) + normal(c))).try_normalize() else {
            continue;
        };
        let touching = solid.support(outward);
        let (offset, scale) = (touching - x(a), 1.0 / area.length_squared());
        let (u, v) = (offset.cross(ac).dot(area) * scale, ab.cross(offset).dot(area) * scale);
        if u > 0.0 && v > 0.0 && u + v < 1.0 {
            add([a, b, c], [1.0 - u - v, u, v], outward, touching);
        }
    }
}

impl Spot {
    pub fn resolve(&self, motion: &mut impl Motion, skin: Skin, dt: f64) {
        let (mut start, mut step) = (DVec3::ZERO, DVec3::ZERO);
        for (vertex, weight) in self.vertices.into_iter().zip(self.weights) {
            let path = motion.path(vertex as usize);
            start += path.0 * weight;
            step += path.1 * weight;
        }
        // A spot comes into being anywhere within the skin. Lifting it from there would keep cloth from resting.
        let value = self.normal.dot(start) - self.level;
        let distance = Distance { value: value.max(skin.reach) + value.min(0.0), normal: self.normal };
        let Some(Response { push, lift }) = coulomb(distance, self.friction, skin, step, dt) else { return };
        let shares = [0, 1, 2].map(|i| motion.inverse_mass(self.vertices[i] as usize) * self.weights[i]);
        let mobility: f64 = (0..3).map(|i| shares[i] * self.weights[i]).sum();
        // Beside a pin the lever would throw the free end, so no vertex moves more than twice as far as asked.
        let leverage = shares.into_iter().fold(mobility, |least, share| least.max(share / 2.0));
        for (vertex, share) in self.vertices.into_iter().zip(shares).filter(|(_, share)| *share > 0.0) {
            motion.correct(vertex as usize, push * (share / leverage), lift * (share / leverage));
        }
    }
}
