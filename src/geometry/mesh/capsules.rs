//! Wraps a mesh in capsules, by splitting samples of its surface into too many clusters and joining them again.
//!
//! A cluster's capsule lies along its principal axis. The largest is split next, and then the two are joined that
//! add the least volume. Of the sets on the way back that are few enough, the one with the least volume is taken.

use std::f64::consts::PI;

use glam::{DMat3, DVec3};

use super::moments::square;
use super::{Aabb, TriangleMesh};
use crate::geometry::Order;

/// Points spread over the triangles by area, and the most vertices that join them.
const SAMPLES: usize = 4000;
const FEWEST_IN_A_CLUSTER: usize = 8;
/// Clusters before joining, beyond the capsules that are asked for.
const SURPLUS: usize = 64;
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

    /// Its round ends count half, since they mostly lie inside its neighbours.
    fn volume(&self) -> f64 {
        PI * self.radius * self.radius * (self.ends[0].distance(self.ends[1]) + 2.0 / 3.0 * self.radius)
    }

    /// Negative inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        let (offset, span) = (point - self.ends[0], self.ends[1] - self.ends[0]);
        offset.distance(span * (offset.dot(span) / span.length_squared()).at_least(0.0).at_most(1.0))
            - self.radius
    }
}

struct Cluster {
    points: Vec<DVec3>,
    rod: Rod,
}

impl Cluster {
    fn new(points: Vec<DVec3>) -> Self {
        Self { rod: Rod::round(&points), points }
    }

    /// Across a principal axis, where that leaves the least volume.
    fn split(&self) -> Option<[Self; 2]> {
        let cuts = principal_axes(&self.points).into_iter().flat_map(|axis| {
            let span = Aabb::round(self.points.iter().map(|point| DVec3::splat(point.dot(axis))));
            [0.5, 0.35, 0.65].map(|fraction| (axis, span.min.x + fraction * span.size().x))
        });
        let sides = cuts.map(|(axis, level)| -> [Vec<DVec3>; 2] {
            self.points.iter().partition(|it| it.dot(axis) < level).into()
        });
        let volume = |[a, b]: &[Self; 2]| a.rod.volume() + b.rod.volume();
        let sound = sides.filter(|sides| sides.iter().all(|side| side.len() >= FEWEST_IN_A_CLUSTER));
        sound.map(|sides| sides.map(Self::new)).min_by(|a, b| volume(a).total_cmp(&volume(b)))
    }

    fn joined(&self, other: &Self) -> Self {
        Self::new([&self.points[..], &other.points].concat())
    }

    /// The volume that joining would add, with each of some others.
    fn prices(&self, others: &[Self]) -> Vec<f64> {
        others
            .iter()
            .map(|other| self.joined(other).rod.volume() - self.rod.volume() - other.rod.volume())
            .collect()
    }
}

pub fn fit(mesh: &TriangleMesh, count: usize) -> Vec<Rod> {
    let (mut open, mut clusters) = (vec![Cluster::new(samples(mesh))], Vec::new());
    while open.len() + clusters.len() < count + SURPLUS
        && let Some(index) =
            (0..open.len()).max_by(|&a, &b| open[a].rod.volume().total_cmp(&open[b].rod.volume()))
    {
        let largest = open.swap_remove(index);
        match largest.split() {
            Some(sides) => open.extend(sides),
            None => clusters.push(largest),
        }
    }
    clusters.append(&mut open);

    // For each cluster, the price of joining each earlier one.
    let mut prices: Vec<_> =
        (0..clusters.len()).map(|index| clusters[index].prices(&clusters[..index])).collect();
    let (mut best, mut least) = (Vec::new(), f64::INFINITY);
    loop {
        let cost =
            clusters.iter().map(|it| it.rod.volume()).sum::<f64>() * (1.0 + THRIFT * clusters.len() as f64);
        if clusters.len() <= count && cost < least {
            (best, least) = (clusters.iter().map(|it| it.rod).collect::<Vec<_>>(), cost);
        }
        let pairs = (0..clusters.len()).flat_map(|later| (0..later).map(move |earlier| [later, earlier]));
        let Some(pair) = pairs.min_by(|a, b| prices[a[0]][a[1]].total_cmp(&prices[b[0]][b[1]])) else {
            break;
        };
        let [later, earlier] = pair.map(|index| {
            prices.remove(index);
            for row in &mut prices[index..] {
                row.remove(index);
            }
            clusters.remove(index)
        });
        let joined = later.joined(&earlier);
        prices.push(joined.prices(&clusters));
        clusters.push(joined);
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
