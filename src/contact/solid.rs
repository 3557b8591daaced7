//! A convex shape placed in the world.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};

use crate::geometry::mesh::TriangleMesh;
use crate::geometry::{Distance, Shape};

/// A convex part of a rigid body. During a substep, it is already where the substep ends.
#[derive(Clone, Debug)]
pub struct Solid {
    pub shape: Shape,
    /// With these triangles it need not be convex, and the shape is only a box round it.
    pub mesh: Option<Arc<TriangleMesh>>,
    /// In metres.
    pub position: DVec3,
    pub rotation: DQuat,
    /// Of its position, in m/s.
    pub velocity: DVec3,
    /// In rad/s.
    pub spin: DVec3,
    /// Coulomb coefficient.
    pub friction: f64,
    /// Its body's index.
    pub body: usize,
    /// Whether its body is anything but fixed, whether forces move it, and whether cloth is fastened in it.
    pub moves: bool,
    pub yields: bool,
    pub holds: bool,
    /// Whether its motion is set, by the scene or by a motor, so that a little more inertia would not show.
    pub firm: bool,
    /// The most that its outline has moved since the beat began, in metres.
    pub travel: f64,
    axes: DMat3,
}

impl Solid {
    /// Fixed at the origin.
    pub fn of_body(body: usize, shape: Shape, friction: f64) -> Self {
        Self {
            shape,
            mesh: None,
            position: DVec3::ZERO,
            rotation: DQuat::IDENTITY,
            velocity: DVec3::ZERO,
            spin: DVec3::ZERO,
            friction,
            body,
            moves: false,
            yields: false,
            holds: false,
            firm: true,
            travel: 0.0,
            axes: DMat3::IDENTITY,
        }
    }

    pub fn place(&mut self, position: DVec3, rotation: DQuat) {
        (self.position, self.rotation, self.axes) = (position, rotation, DMat3::from_quat(rotation));
    }

    /// Its own x, y and z in the world.
    pub fn axes(&self) -> &DMat3 {
        &self.axes
    }

    /// How far it has carried, in the last `dt` seconds, a point that keeps its place beside its outline.
    #[inline]
    pub fn carry(&self, point: DVec3, dt: f64) -> DVec3 {
        let (shift, turn) = (self.velocity * dt, self.swing() * dt);
        // Rodrigues' formula with the tangent of half the angle, which keeps distances at any angle.
        let half = turn * (0.5 + turn.length_squared() / 24.0);
        let swing = half.cross(point + shift - self.position);
        shift + (swing + half.cross(swing)) * (2.0 / (1.0 + half.length_squared()))
    }

    /// The velocity at which its material runs along its outline at a point, as a rolling ball's does.
    #[inline]
    pub fn run(&self, point: DVec3) -> DVec3 {
        (self.spin - self.swing()).cross(point - self.position)
    }

    /// Where a force along its normal acts on it, for a point that it touches. That is in line with a ball's
    /// centre or a rod's axis, even for a point that has moved along its plane, or rolling would feed itself.
    #[inline]
    pub fn seat(&self, point: DVec3, normal: DVec3) -> DVec3 {
        let core = match self.shape {
            Shape::Sphere { .. } => self.position,
            Shape::Capsule { half_length, .. } => {
                let along = self.axes.y_axis.dot(point - self.position);
                self.position + self.axes.y_axis * along.clamp(-half_length, half_length)
            }
            Shape::Box { .. } | Shape::HalfSpace => return point,
        };
        core + normal * normal.dot(point - core)
    }

    /// Its spin, less that about an axis of symmetry, which leaves the outline where it is.
    #[inline]
    fn swing(&self) -> DVec3 {
        match self.shape {
            Shape::Sphere { .. } | Shape::Capsule { half_length: 0.0, .. } => DVec3::ZERO,
            Shape::Capsule { .. } => self.spin.reject_from_normalized(self.axes.y_axis),
            Shape::Box { .. } | Shape::HalfSpace => self.spin,
        }
    }

    /// The most that its outline moves when it turns by a radian.
    pub fn lever(&self) -> f64 {
        match self.shape {
            Shape::Sphere { .. } | Shape::HalfSpace => 0.0,
            Shape::Capsule { half_length, .. } => half_length,
            Shape::Box { half_size } => half_size.length(),
        }
    }

    /// The greatest speed of its outline.
    pub fn sweep_speed(&self) -> f64 {
        self.velocity.length() + self.swing_speed()
    }

    /// The part of that which comes from turning.
    pub fn swing_speed(&self) -> f64 {
        self.swing().length() * self.lever()
    }

    /// The signed distance of a point in world space.
    #[inline(always)]
    pub fn distance(&self, point: DVec3) -> Distance {
        let offset = point - self.position;
        match self.shape {
            Shape::Sphere { .. } => self.shape.distance(offset),
            Shape::HalfSpace => Distance { value: offset.dot(self.axes.y_axis), normal: self.axes.y_axis },
            _ => {
                let offset = self.axes.transpose() * offset;
                let local = self
                    .mesh
                    .as_ref()
                    .map_or_else(|| self.shape.distance(offset), |mesh| mesh.distance(offset));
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
        let own = |point: DVec3| self.axes.transpose() * (point - self.position);
        self.distance(eye).value > 0.0
            && match &self.mesh {
                Some(mesh) => mesh.is_crossed([eye, point.move_towards(eye, GRAZING)].map(own)),
                None => self.nearest_on_segment(eye, point, 30).1.value < -GRAZING,
            }
    }
}
