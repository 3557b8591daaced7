//! Wraps a mesh in capsules, by splitting samples of its surface from the top down.
//!
//! A cluster's capsule lies along its principal axis. The cluster to split, and the plane to split it by, are
//! those that save the most volume. Of all the sets on the way, the one with the least volume is taken.

use std::f64::consts::PI;

use glam::{DMat3, DVec3};

use super::moments::square;
use super::{Aabb, TriangleMesh};
use crate::geometry::Order;

/// Points spread over the triangles by area, and the most vertices that join them.
const SAMPLES: usize = 4000;
const FEWEST_IN_A_CLUSTER: usize = 8;
/// A large cluster is worth splitting for this part of its volume: a ring saves nothing until its second split.
const AMBITION: f64 = 0.15;
/// A further capsule has to save this part of the volume.
const THRIFT: f64 = 0.005;

/// Every point within `radius` of a segment.
#[derive(Clone, Copy, Debug)]
pub struct Rod {
    pub ends: [DVec3; 2],
    pub radius: f64,
}

impl Rod {
    /// The thinnest along the points' principal axis, and then the shortest.
    fn round(points: &[DVec3]) -> Self {
        let [along, across, third] = principal_axes(points);
        let bounds = Aabb::round(points.iter().map(|it| DVec3::new(0.0, it.dot(across), it.dot(third))));
        let base = across * bounds.centre().y + third * bounds.centre().z;
        let aside = |point: &DVec3| (point - base).reject_from_normalized(along).length_squared();
        let squared = points.iter().map(aside).fold(1e-8, f64::at_least);
        let (mut from, mut to) = (f64::INFINITY, f64::NEG_INFINITY);
        for point in points {
            let cap = (squared - aside(point)).sqrt();
            (from, to) = (from.at_most(point.dot(along) + cap), to.at_least(point.dot(along) - cap));
        }
        let ends = if from < to { [from, to] } else { [from.midpoint(to); 2] };
        Self { ends: ends.map(|end| base + along * end), radius: squared.sqrt() }
    }

    pub fn volume(&self) -> f64 {
        PI * self.radius * self.radius * (self.ends[0].distance(self.ends[1]) + 4.0 / 3.0 * self.radius)
    }

    /// Negative inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        let (offset, span) = (point - self.ends[0], self.ends[1] - self.ends[0]);
        offset.distance(span * (offset.dot(span) / span.length_squared()).at_least(0.0).at_most(1.0))
            - self.radius
    }
}

struct Cluster {
    rod: Rod,
    /// The best split's volume, and its two sides.
    split: Option<(f64, [Vec<DVec3>; 2])>,
}

impl Cluster {
    fn new(points: &[DVec3]) -> Self {
        let mut split: Option<(f64, [Vec<DVec3>; 2])> = None;
        for axis in principal_axes(points) {
            let span = Aabb::round(points.iter().map(|point| DVec3::splat(point.dot(axis))));
            for fraction in [0.5, 0.35, 0.65, 0.2, 0.8] {
                let level = span.min.x + fraction * span.size().x;
                let sides: [Vec<DVec3>; 2] = points.iter().partition(|point| point.dot(axis) < level).into();
                if sides.iter().all(|side| side.len() >= FEWEST_IN_A_CLUSTER) {
                    let volume = sides.iter().map(|side| Rod::round(side).volume()).sum();
                    if split.as_ref().is_none_or(|best| volume < best.0) {
                        split = Some((volume, sides));
                    }
                }
            }
        }
        Self { rod: Rod::round(points), split }
    }

    fn promise(&self) -> f64 {
        self.split.as_ref().map_or(f64::NEG_INFINITY, |it| (1.0 + AMBITION) * self.rod.volume() - it.0)
    }
}

pub fn fit(mesh: &TriangleMesh, count: usize) -> Vec<Rod> {
    let cost = |rods: &[Rod]| rods.iter().map(Rod::volume).sum::<f64>() * (1.0 + THRIFT * rods.len() as f64);
    let mut clusters = vec![Cluster::new(&samples(mesh))];
    let mut best = vec![clusters[0].rod];
    while clusters.len() < count {
        let next =
            (0..clusters.len()).max_by(|&a, &b| clusters[a].promise().total_cmp(&clusters[b].promise()));
        let Some((_, sides)) = next.and_then(|index| clusters.swap_remove(index).split) else { break };
        clusters.extend(sides.iter().map(|side| Cluster::new(side)));
        let rods: Vec<_> = clusters.iter().map(|it| it.rod).collect();
        if cost(&rods) < cost(&best) {
            best = rods;
        }
    }
    for &point in &mesh.points {
        let outside = best.iter_mut().map(|rod| (rod.distance(point), rod));
        if let Some((distance, rod)) = outside.min_by(|a, b| a.0.total_cmp(&b.0)) {
            rod.radius += distance.at_least(0.0);
        }
    }
    best
}

/// Places within a triangle follow Roberts' R2 sequence.
fn samples(mesh: &TriangleMesh) -> Vec<DVec3> {
    let areas = || (0..mesh.triangles.len()).map(|triangle| mesh.area(triangle).length());
    let (each, mut owed) = (areas().sum::<f64>() / SAMPLES as f64, 0.0);
    let mut samples: Vec<_> =
        mesh.points.iter().copied().step_by(mesh.points.len().div_ceil(SAMPLES)).collect();
    for (triangle, area) in areas().enumerate() {
        owed += area / each;
        while owed >= 1.0 {
            let [a, b, c] = mesh.corners(triangle);
            let [u, v] = [0.754_877_666, 0.569_840_291].map(|step| (step * samples.len() as f64).fract());
            let [u, v] = if u + v > 1.0 { [1.0 - u, 1.0 - v] } else { [u, v] };
            samples.push(a + (b - a) * u + (c - a) * v);
            owed -= 1.0;
        }
    }
    samples
}

/// From the widest spread to the narrowest, by squaring the covariance until one direction is left in it.
fn principal_axes(points: &[DVec3]) -> [DVec3; 3] {
    let mean = points.iter().sum::<DVec3>() / points.len() as f64;
    let spread: DMat3 = points.iter().map(|&point| square(point - mean)).sum();
    let widest = |mut matrix: DMat3| {
        let diagonal = |it: DMat3| DVec3::new(it.x_axis.x, it.y_axis.y, it.z_axis.z);
        for _ in 0..10 {
            matrix *= 1.0 / diagonal(matrix).element_sum();
            matrix *= matrix;
        }
        matrix.col(diagonal(matrix).max_position())
    };
    let first = widest(spread).normalize_or(DVec3::X);
    let flatten = DMat3::IDENTITY - square(first);
    let second = Some(flatten * widest(flatten * spread * flatten)).filter(|it| it.length() > 1e-3);
    let second = second.map_or(first.any_orthonormal_vector(), DVec3::normalize);
    [first, second, first.cross(second)]
}
