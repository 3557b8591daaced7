//! The convex primitives, each in its own frame.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A convex solid centred on the origin. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Sphere {
        radius: f64,
    },
    /// Everything below y = 0.
    HalfSpace,
    Box {
        half_size: DVec3,
    },
    /// Every point within `radius` of the y axis between `-half_length` and `half_length`.
    Capsule {
        half_length: f64,
        radius: f64,
    },
}

/// A point's distance from a surface, negative inside, and the direction in which it grows.
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    pub value: f64,
    pub normal: DVec3,
}

impl Shape {
    /// The exact signed distance. Where several normals are equally good it gives one of them.
    #[inline(always)]
    pub fn distance(&self, point: DVec3) -> Distance {
        match *self {
            Self::Sphere { radius } => round(point, radius, DVec3::Y),
            Self::HalfSpace => Distance { value: point.y, normal: DVec3::Y },
            Self::Capsule { half_length, radius } => {
                round(point - DVec3::Y * point.y.clamp(-half_length, half_length), radius, DVec3::X)
            }
            Self::Box { half_size } => {
                let beyond = point.abs() - half_size;
                let axis = beyond.max_position();
                let mut face = DVec3::ZERO;
                face[axis] = point[axis].signum();
                if beyond[axis] > 0.0 {
                    round(point - point.clamp(-half_size, half_size), 0.0, face)
                } else {
                    Distance { value: beyond[axis], normal: face }
                }
            }
        }
    }

    /// Its farthest point in a direction of unit length. A half-space gives its origin.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match *self {
            Self::Sphere { radius } => direction * radius,
            Self::HalfSpace => DVec3::ZERO,
            Self::Box { half_size } => half_size.copysign(direction),
            Self::Capsule { half_length, radius } => {
                DVec3::Y * half_length.copysign(direction.y) + direction * radius
            }
        }
    }

    /// The depth of its deepest point.
    pub fn inradius(&self) -> f64 {
        self.half_extent().map_or(f64::INFINITY, DVec3::min_element)
    }

    /// Half the extent of the smallest box round the shape; a half-space has none.
    pub fn half_extent(&self) -> Option<DVec3> {
        match *self {
            Self::Sphere { radius } => Some(DVec3::splat(radius)),
            Self::HalfSpace => None,
            Self::Box { half_size } => Some(half_size),
            Self::Capsule { half_length, radius } => Some(DVec3::new(radius, half_length + radius, radius)),
        }
    }
}

#[inline(always)]
fn round(offset: DVec3, radius: f64, fallback: DVec3) -> Distance {
    let length = offset.length();
    Distance {
        value: length - radius,
        normal: if length > 1e-100 { offset * (1.0 / length) } else { fallback },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPES: [Shape; 4] = [
        Shape::Sphere { radius: 0.5 },
        Shape::HalfSpace,
        Shape::Box { half_size: DVec3::new(0.25, 0.5, 0.75) },
        Shape::Capsule { half_length: 0.5, radius: 0.25 },
    ];

    /// The lattice passes through centres, axes, faces, edges and corners.
    #[test]
    fn going_back_along_the_normal_by_the_distance_reaches_the_surface() {
        let steps = || (-5..=5).map(|i| f64::from(i) * 0.25);
        for shape in SHAPES {
            for point in
                steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| DVec3::new(x, y, z))))
            {
                let Distance { value, normal } = shape.distance(point);
                assert!((normal.length() - 1.0).abs() < 1e-12, "{shape:?} at {point}");
                assert!(shape.distance(point - normal * value).value.abs() < 1e-12, "{shape:?} at {point}");
            }
        }
    }

    #[test]
    fn distances_past_an_edge_and_an_end_follow_pythagoras() {
        assert!((SHAPES[2].distance(DVec3::new(3.25, -4.5, 0.1)).value - 5.0).abs() < 1e-12);
        assert!((SHAPES[3].distance(DVec3::new(0.0, 4.5, -3.0)).value - 4.75).abs() < 1e-12);
    }
}
