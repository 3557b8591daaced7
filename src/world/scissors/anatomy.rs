//! The scissors' proportions, and where their parts are in a pose.
//!
//! In their own frame the screw is the origin, the blades point along x and open along y, and their whole length is
//! about 1. Each edge is a parabola that ends on the x axis, so two edges cross on that axis, at one place: the bite.

use glam::{DMat3, DQuat, DVec2, DVec3};

/// From the screw to the points, and to the bite when they are wide open.
pub const BLADE: f64 = 0.56;
pub const THROAT: f64 = 0.1;
/// How far a closed blade's edge reaches past the axis, at the screw.
const OVERLAP: f64 = 0.028;

/// How far a closed blade's edge reaches past the axis.
pub fn overlap(x: f64) -> f64 {
    OVERLAP * (1.0 - (x / BLADE) * (x / BLADE))
}

/// The opening, 0 to 1, at which the edges cross this far from the screw.
pub fn opening_for(bite: f64) -> f64 {
    (overlap(bite) / bite) / (overlap(THROAT) / THROAT)
}

/// The tangent of the angle by which each half is turned.
fn slope(opening: f64) -> f64 {
    opening * overlap(THROAT) / THROAT
}

/// One of the two rigid halves, named for its blade. Its handle is on the other side of the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Upper,
    Lower,
}

/// An ellipse in the plane of the blades.
pub struct FingerLoop {
    pub centre: DVec2,
    /// Along the longer axis, towards the screw.
    pub direction: DVec2,
    pub radii: DVec2,
}

impl Half {
    pub const BOTH: [Self; 2] = [Self::Upper, Self::Lower];

    pub fn sign(self) -> f64 {
        if self == Self::Upper { 1.0 } else { -1.0 }
    }

    /// As on a tailor's shears both loops are bent up, so that they stay on one side of the cloth.
    pub fn finger_loop(self) -> FingerLoop {
        let (centre, radii) = match self {
            Self::Upper => (DVec2::new(-0.335, 0.125), DVec2::new(0.108, 0.046)),
            Self::Lower => (DVec2::new(-0.235, 0.218), DVec2::new(0.066, 0.046)),
        };
        FingerLoop { centre, direction: DVec2::new(0.87, -0.493), radii }
    }
}

/// What cloth feels of a part: all that is within `radius` of a segment.
#[derive(Clone, Copy, Debug)]
pub struct Rod {
    pub ends: [DVec3; 2],
    pub radius: f64,
    /// Takes y to its axis.
    pub rotation: DQuat,
}

/// The rods are the two blades, the two handles, and last the joint between the blades.
pub const RODS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub screw: DVec3,
    pub rotation: DQuat,
    /// From 0, shut, to 1.
    pub opening: f64,
    /// Their length, in metres.
    pub size: f64,
}

impl Stance {
    pub fn heading(&self) -> DVec3 {
        self.rotation * DVec3::X
    }

    pub fn up(&self) -> DVec3 {
        self.rotation * DVec3::Y
    }

    /// The place that is `x` lengths ahead of the screw.
    pub fn ahead(&self, x: f64) -> DVec3 {
        self.screw + self.heading() * (x * self.size)
    }

    /// Moves them so that [`Self::ahead`] gives a point.
    pub fn put(&mut self, x: f64, point: DVec3) {
        self.screw = point - self.heading() * (x * self.size);
    }

    /// How many lengths ahead of the screw the edges cross. The inverse of [`opening_for`].
    pub fn bite(&self) -> f64 {
        let (slope, curve) = (slope(self.opening), OVERLAP / (BLADE * BLADE));
        ((slope * slope + 4.0 * curve * OVERLAP).sqrt() - slope) / (2.0 * curve)
    }

    pub fn rotation_of(&self, half: Half) -> DQuat {
        let slope = slope(self.opening);
        let hinge = DQuat::from_xyzw(0.0, 0.0, half.sign() * slope, 1.0 + (1.0 + slope * slope).sqrt());
        self.rotation * hinge.normalize()
    }

    /// A blade's rod lies along its back. Even when they are shut that leaves a slot for the cloth, so that it is
    /// guided to the edges and never pinched.
    pub fn rods(&self) -> [Rod; RODS] {
        const BACK: f64 = 0.028;
        let rod = |rotation: DQuat, ends: [DVec2; 2], radius: f64| Rod {
            ends: ends.map(|end| self.screw + rotation * end.extend(0.0) * self.size),
            radius: radius * self.size,
            rotation: rotation
                * DQuat::from_rotation_arc(DVec3::Y, (ends[1] - ends[0]).normalize().extend(0.0)),
        };
        let [upper, lower] = Half::BOTH.map(|half| {
            let ends = [THROAT / 2.0, BLADE - 0.02].map(|x| DVec2::new(x, half.sign() * BACK));
            rod(self.rotation_of(half), ends, 0.012)
        });
        let [fingers, thumb] = Half::BOTH.map(|half| {
            let FingerLoop { centre, direction, radii } = half.finger_loop();
            rod(self.rotation_of(half), [1.0, -1.0].map(|side| centre + direction * (side * radii.x)), 0.03)
        });
        let joint = rod(self.rotation, [-BACK, BACK].map(|y| DVec2::new(THROAT - 0.02, 1.5 * y)), 0.012);
        [upper, lower, fingers, thumb, joint]
    }
}

/// The rotation that takes x to a heading, and y as near to `up` as that allows.
pub fn facing(heading: DVec3, up: DVec3) -> DQuat {
    let x = heading.normalize();
    let z = Some(x.cross(up.normalize())).filter(|z| z.length() > 1e-6);
    let z = z.map_or_else(|| x.any_orthonormal_vector(), DVec3::normalize);
    DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)).normalize()
}

/// A rotation, turned towards another by no more than about `radians`.
pub fn turned(from: DQuat, to: DQuat, radians: f64) -> DQuat {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    let apart = 2.0 * (to - from).length();
    if apart <= radians { to } else { (from + (to - from) * (radians / apart)).normalize() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edge_meets_the_axis_at_the_bite() {
        for opening in [0.0, 0.1, 0.5, 1.0] {
            let stance = Stance { screw: DVec3::ZERO, rotation: DQuat::IDENTITY, opening, size: 1.0 };
            let bite = stance.bite();
            assert!((opening_for(bite) - opening).abs() < 1e-12);
            for half in Half::BOTH {
                let edge = stance.rotation_of(half) * DVec3::new(bite, -half.sign() * overlap(bite), 0.0);
                assert!(edge.y.abs() < 1e-12 && (edge.x - bite).abs() < 0.005, "{edge} at {opening}");
            }
        }
    }
}
