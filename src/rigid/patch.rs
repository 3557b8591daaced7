//! Where two convex parts overlap, as the moments over which a spring-damper is distributed.
//!
//! Polyhedra go to `volume`. Balls and rods are not faceted, so that they roll smoothly: their overlap is
//! integrated from the other part's signed distance.

use glam::DVec3;

use super::polyhedron::{CUBE, Polyhedron};
use super::volume::Clipper;
use crate::contact::Solid;
use crate::geometry::{Distance, Order, Shape};

/// Slices of a rod's overlap, and halvings in the search for its deepest point and its ends.
const SLICES: u32 = 8;
const HALVINGS: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// The direction in which the first part is pushed.
    pub normal: DVec3,
    /// Of its area.
    pub centre: DVec3,
    /// Volume over area, in metres.
    pub depth: f64,
    /// Its principal axes. Along each: its area's variance, which is zero where a part can roll, and the
    /// distance from its centre to its volume's.
    pub axes: [DVec3; 2],
    pub variances: [f64; 2],
    pub offsets: [f64; 2],
    /// Its area's radius of gyration about the normal.
    pub gyration: f64,
}

/// A placed part. A hull stands in for its shape.
#[derive(Clone, Copy)]
pub struct Convex<'a> {
    pub solid: &'a Solid,
    pub hull: Option<&'a Polyhedron>,
}

impl<'a> Convex<'a> {
    /// With the scale of its corners along each axis.
    pub fn polyhedron(self) -> Option<(&'a Polyhedron, DVec3)> {
        match (self.hull, self.solid.shape) {
            (Some(hull), _) => Some((hull, DVec3::ONE)),
            (None, Shape::Box { half_size }) => Some((&CUBE, half_size)),
            (None, _) => None,
        }
    }

    pub fn distance(self, point: DVec3) -> Distance {
        let Some(hull) = self.hull else { return self.solid.distance(point) };
        let own = hull.distance(self.solid.axes().transpose() * (point - self.solid.position));
        Distance { normal: *self.solid.axes() * own.normal, ..own }
    }

    /// Of two parts, the one of lower rank is measured against the other.
    fn rank(self) -> u8 {
        match self.solid.shape {
            _ if self.hull.is_some() => 2,
            Shape::Sphere { .. } => 0,
            Shape::Capsule { .. } => 1,
            Shape::Box { .. } => 2,
            Shape::HalfSpace => 3,
        }
    }
}

impl Patch {
    pub fn between(a: Convex, b: Convex, clipper: &mut Clipper) -> Option<Self> {
        if a.rank() > b.rank() {
            return Self::between(b, a, clipper).map(|patch| Self { normal: -patch.normal, ..patch });
        }
        match a.solid.shape {
            Shape::Sphere { radius } if a.hull.is_none() => Self::of_ball(a.solid.position, radius, b),
            Shape::Capsule { half_length, radius } if a.hull.is_none() => {
                Self::of_rod(a.solid, half_length, radius, b)
            }
            _ => clipper.patch(a, b),
        }
    }

    /// A shallow cap has half its depth as its mean, and twice the radius times its depth as its radius squared.
    fn of_ball(centre: DVec3, radius: f64, other: Convex) -> Option<Self> {
        let Distance { value, normal } = other.distance(centre);
        let depth = radius - value;
        (depth > 0.0).then(|| Self {
            normal,
            centre: centre - normal * (radius - depth.at_most(radius) / 2.0),
            depth: depth / 2.0,
            axes: normal.any_orthonormal_pair().into(),
            variances: [0.0; 2],
            offsets: [0.0; 2],
            gyration: (radius * depth.at_most(radius)).sqrt(),
        })
    }

    /// Each slice is a parabolic segment: its width goes with the root of its depth, and its mean is two thirds.
    fn of_rod(rod: &Solid, half_length: f64, radius: f64, other: Convex) -> Option<Self> {
        let axis = rod.axes().y_axis;
        let at = |along: f64| other.distance(rod.position + axis * along);
        if at(0.0).value > half_length + radius {
            return None;
        }
        // Distance from a convex shape is convex along a line.
        let deepest = boundary(-half_length, half_length, |along| at(along).normal.dot(axis) < 0.0);
        let mut patch = Self::of_ball(rod.position + axis * deepest, radius, other)?;
        let [from, to] =
            [-half_length, half_length].map(|end| boundary(deepest, end, |it| at(it).value < radius));
        let (mut area, mut moment, mut square) = (0.0, 0.0, 0.0);
        let (mut volume, mut volume_moment, mut outward) = (0.0, 0.0, DVec3::ZERO);
        let slice = (to - from) / f64::from(SLICES);
        for along in (0..SLICES).map(|index| from - deepest + slice * (f64::from(index) + 0.5)) {
            let Distance { value, normal } = at(deepest + along);
            let depth = (radius - value).at_least(0.0);
            let (width, section) = (depth.sqrt(), depth.sqrt() * depth * (2.0 / 3.0));
            (area, moment, square) = (area + width, moment + width * along, square + width * along * along);
            (volume, volume_moment) = (volume + section, volume_moment + section * along);
            outward += normal * section;
        }
        // The normals cancel round a rod that runs right through the other part.
        let normal = if outward.length() > 0.5 * volume { outward.normalize() } else { patch.normal };
        let lying = axis.reject_from_normalized(normal);
        if volume <= 0.0 || lying.length() < 1e-3 {
            return Some(patch);
        }
        let middle = moment / area;
        let variance = (square / area - middle * middle).at_least(0.0) * lying.length_squared();
        patch.centre =
            rod.position + axis * (deepest + middle) - normal * (radius - patch.depth.at_most(radius));
        (patch.normal, patch.depth) = (normal, volume / area);
        patch.axes = [lying.normalize(), normal.cross(lying.normalize())];
        (patch.variances[0], patch.offsets[0]) =
            (variance, (volume_moment / volume - middle) * lying.length());
        patch.gyration = patch.gyration.at_least(variance.sqrt());
        Some(patch)
    }
}

/// Going from one value to another, where a condition stops holding.
fn boundary(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    if holds(to) {
        return to;
    }
    for _ in 0..HALVINGS {
        let middle = (from + to) / 2.0;
        *if holds(middle) { &mut from } else { &mut to } = middle;
    }
    from
}
