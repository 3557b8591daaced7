//! Rays, for picking.

use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

impl Ray {
    /// `None` when the direction is zero or anything is not finite.
    pub fn new(origin: DVec3, direction: DVec3) -> Option<Self> {
        origin.is_finite().then_some(Self { origin, direction: direction.try_normalize()? })
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// How far along the ray it meets a triangle, from either side (Möller and Trumbore 1997).
    pub fn hit_triangle(&self, [a, b, c]: [DVec3; 3]) -> Option<f64> {
        let (ab, ac, offset) = (b - a, c - a, self.origin - a);
        let (p, q) = (self.direction.cross(ac), offset.cross(ab));
        let inverse = 1.0 / ab.dot(p);
        let (u, v, distance) =
            (offset.dot(p) * inverse, self.direction.dot(q) * inverse, ac.dot(q) * inverse);
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(distance)
    }

    /// The tangent of the angle between the ray and a point in front of its origin.
    pub fn slope_to(&self, point: DVec3) -> Option<f64> {
        let along = (point - self.origin).dot(self.direction);
        (along > 0.0).then(|| point.distance(self.at(along)) / along)
    }
}
