//! A convex shape placed in the world.

use glam::{DMat3, DQuat, DVec3};

use crate::geometry::{Distance, Shape};
use crate::scene::Object;

/// A fixed obstacle.
#[derive(Clone, Debug)]
pub struct Solid {
    pub shape: Shape,
    /// In metres.
    pub position: DVec3,
    pub rotation: DQuat,
    /// Coulomb coefficient.
    pub friction: f64,
    axes: DMat3,
}

impl Solid {
    /// `None` for an object that is no solid.
    pub fn new(object: &Object) -> Option<Self> {
        let (shape, position, rotation, friction) = match object {
            Object::Cloth(_) => return None,
            Object::Sphere(it) => {
                (Shape::Sphere { radius: it.radius }, it.position.into(), DQuat::IDENTITY, it.friction)
            }
            Object::Plane(it) => (Shape::HalfSpace, it.point.into(), upright(it.normal.into()), it.friction),
            Object::Box(it) => {
                let [x, y, z] = [0, 1, 2].map(|axis| turn(DVec3::AXES[axis], it.rotation[axis].to_radians()));
                let shape = Shape::Box { half_size: DVec3::from(it.size) / 2.0 };
                (shape, it.position.into(), z * y * x, it.friction)
            }
            Object::Capsule(it) => {
                let (from, to) = (DVec3::from(it.from), DVec3::from(it.to));
                let shape = Shape::Capsule { half_length: from.distance(to) / 2.0, radius: it.radius };
                (shape, from.midpoint(to), upright(to - from), it.friction)
            }
        };
        Some(Self { shape, position, rotation, friction, axes: DMat3::from_quat(rotation) })
    }

    /// The signed distance of a point in world space.
    #[inline(always)]
    pub fn distance(&self, point: DVec3) -> Distance {
        let offset = point - self.position;
        match self.shape {
            Shape::Sphere { .. } => self.shape.distance(offset),
            Shape::HalfSpace => Distance { value: offset.dot(self.axes.y_axis), normal: self.axes.y_axis },
            _ => {
                let local = self.shape.distance(self.axes.transpose() * offset);
                Distance { value: local.value, normal: self.axes * local.normal }
            }
        }
    }

    /// [`Shape::support`] in world space.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.position + self.axes * self.shape.support(self.axes.transpose() * direction)
    }

    /// The corners of the smallest box round it, in its own orientation; a plane has none.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.shape.half_extent().into_iter().flat_map(move |half| {
            (0..8).map(move |corner| {
                let side = |bit: u8| if corner & bit == 0 { -1.0 } else { 1.0 };
                self.position + self.axes * (half * DVec3::new(side(1), side(2), side(4)))
            })
        })
    }

    /// Where a segment comes nearest to the solid: the fraction of the way along it, and the distance there.
    ///
    /// Distance from a convex shape is convex along a line, so bisection on its slope finds the minimum.
    pub fn nearest_on_segment(&self, from: DVec3, to: DVec3, halvings: u32) -> (f64, Distance) {
        let span = to - from;
        let (mut low, mut high) = ((0.0, self.distance(from)), (1.0, self.distance(to)));
        for _ in 0..halvings {
            let fraction = (low.0 + high.0) / 2.0;
            let distance = self.distance(from + span * fraction);
            *if distance.normal.dot(span) < 0.0 { &mut low } else { &mut high } = (fraction, distance);
        }
        // Over a sharp edge the normal turns abruptly. The blend that is square to the segment separates the two.
        let blend = low.1.normal * high.1.normal.dot(span) - high.1.normal * low.1.normal.dot(span);
        (low.0, Distance { value: low.1.value, normal: blend.normalize_or(low.1.normal) })
    }

    /// Whether it stands between an eye and a point. Nothing hides anything from an eye inside it.
    pub fn hides(&self, eye: DVec3, point: DVec3) -> bool {
        const GRAZING: f64 = 1e-3;
        self.distance(eye).value > 0.0 && self.nearest_on_segment(eye, point, 30).1.value < -GRAZING
    }
}

fn turn(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

/// The rotation that takes the y axis to a direction.
fn upright(direction: DVec3) -> DQuat {
    let axis = DVec3::Y.cross(direction);
    turn(axis.normalize_or(DVec3::X), libm::atan2(axis.length(), direction.y))
}
