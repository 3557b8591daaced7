//! The cloth round the scissors: where its surface lies, and which of their rods are clear of it.

use glam::DVec3;

use super::anatomy::{Rod, Stance};
use crate::cloth::Cloth;
use crate::geometry::{closest_on_segments, closest_on_triangle, pierces};

/// The triangles that the scissors could reach.
pub struct Nearby(Vec<[DVec3; 3]>);

/// A point of the cloth, and the mean normal round it.
#[derive(Clone, Copy)]
pub struct Patch {
    pub point: DVec3,
    pub normal: DVec3,
}

impl Nearby {
    pub fn new(cloths: &[Cloth], stance: &Stance) -> Self {
        let reach = 0.8 * stance.size;
        let triangles = cloths.iter().flat_map(|cloth| {
            cloth.triangles().iter().map(|corners| corners.map(|vertex| cloth.positions()[vertex as usize]))
        });
        Self(triangles.filter(|it| overlaps(it, [stance.screw - reach, stance.screw + reach])).collect())
    }

    /// The cloth nearest to a point, if any is within `range`. Its normal is on the side of `up`.
    pub fn patch(&self, point: DVec3, range: f64, up: DVec3) -> Option<Patch> {
        let near = |range: f64, point: DVec3| {
            self.0.iter().filter(move |it| overlaps(it, [point - range, point + range]))
        };
        let feet = near(range, point).map(|&it| foot(point, it)).filter(|it| it.distance(point) < range);
        let point = feet.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))?;
        let areas = near(range / 4.0, point).map(|&[a, b, c]| (b - a).cross(c - a));
        let normal = areas.map(|area| area * area.dot(up).signum()).sum::<DVec3>().try_normalize()?;
        Some(Patch { point, normal })
    }

    /// The distance from a rod's axis to the cloth, but no more than its radius. Zero if it passes through.
    pub fn clearance(&self, &Rod { ends: [p, q], radius, .. }: &Rod) -> f64 {
        let near = self.0.iter().filter(|it| overlaps(it, [p.min(q) - radius, p.max(q) + radius]));
        let distance = |&[a, b, c]: &[DVec3; 3]| {
            if pierces([p, q], [a, b, c]) {
                return 0.0;
            }
            let sides = [[a, b], [b, c], [c, a]].map(|[from, to]| {
                let [s, t] = closest_on_segments([p, q], [from, to]);
                p.lerp(q, s).distance(from.lerp(to, t))
            });
            let ends = [p, q].map(|end| end.distance(foot(end, [a, b, c])));
            sides.into_iter().chain(ends).fold(radius, f64::min)
        };
        near.map(distance).fold(radius, f64::min)
    }
}

fn overlaps(&[a, b, c]: &[DVec3; 3], [min, max]: [DVec3; 2]) -> bool {
    a.min(b).min(c).cmple(max).all() && a.max(b).max(c).cmpge(min).all()
}

fn foot(point: DVec3, [a, b, c]: [DVec3; 3]) -> DVec3 {
    let [u, v, w] = closest_on_triangle(point, [a, b, c]);
    a * u + b * v + c * w
}
