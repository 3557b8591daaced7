//! The volume that two polyhedra share, integrated triangle by triangle (Hasegawa and Sato 2004).
//!
//! Its surface is the faces of each, clipped by the planes of the other. Seen along the normal, the signed
//! areas of those faces times their heights add up to the depth at each place of the patch.

use glam::{DMat3, DVec2, DVec3};

use super::patch::{Convex, Patch};
use super::polyhedron::Polyhedron;
use crate::geometry::Order;

/// Of two faces within this distance of one plane, in metres, only the first polyhedron's counts.
const COPLANAR: f64 = 1e-10;
/// A normal within three degrees of the largest face's is that one. The rest comes from the volume's rim,
/// and would push the boxes of a stack apart.
const FACE_COSINE: f64 = 0.9986;

/// A polyhedron's corners, and its planes as normal and level, about an origin near the contact.
#[derive(Clone, Debug, Default)]
struct Placed {
    corners: Vec<DVec3>,
    planes: Vec<(DVec3, f64)>,
}

/// Room to work in, which holds nothing between calls.
#[derive(Clone, Debug, Default)]
pub struct Clipper {
    placed: [Placed; 2],
    cutting: Vec<(DVec3, f64)>,
    polygon: Vec<DVec3>,
    clipped: Vec<DVec3>,
    /// The shared volume's surface, wound outward.
    triangles: Vec<[DVec3; 3]>,
    /// Twice the vector areas that push the first polyhedron out: their sum, and the largest.
    outward: DVec3,
    largest: DVec3,
}

impl Placed {
    fn set(&mut self, (polyhedron, scale): (&Polyhedron, DVec3), axes: &DMat3, centre: DVec3) {
        self.corners.clear();
        self.corners.extend(polyhedron.corners.iter().map(|&corner| centre + *axes * (corner * scale)));
        self.planes.clear();
        self.planes.extend(polyhedron.faces.iter().map(|face| {
            let normal = *axes * face.normal;
            (normal, normal.dot(self.corners[face.ring[0]]))
        }));
    }
}

impl Clipper {
    /// `a` is a polyhedron, and `b` another or a half-space.
    pub fn patch(&mut self, a: Convex, b: Convex) -> Option<Patch> {
        let (origin, first) = (a.solid.position, a.polyhedron()?);
        self.triangles.clear();
        (self.outward, self.largest) = (DVec3::ZERO, DVec3::ZERO);
        self.placed[0].set(first, a.solid.axes(), DVec3::ZERO);
        let Some(second) = b.polyhedron() else {
            let normal = b.solid.axes().y_axis;
            let level = normal.dot(b.solid.position - origin);
            self.placed[1].planes.clear();
            self.placed[1].planes.push((normal, level));
            self.add_faces(0, first.0)?;
            let corner = self.triangles.first()?[0];
            return self.integrate(origin, corner + normal * (level - normal.dot(corner)), normal);
        };
        self.placed[1].set(second, b.solid.axes(), b.solid.position - origin);
        self.add_faces(0, first.0)?;
        self.add_faces(1, second.0)?;
        let corner = self.triangles.first()?[0];
        let (normal, face) = (self.outward.normalize_or_zero(), self.largest.normalize_or_zero());
        let normal = if self.outward.length_squared() > 1e-12 * self.largest.length_squared() {
            if normal.dot(face) > FACE_COSINE { face } else { normal }
        } else if a.solid.lever() <= b.solid.lever() {
            // One is inside the other, or runs right through it.
            b.distance(a.solid.position).normal
        } else {
            -a.distance(b.solid.position).normal
        };
        self.integrate(origin, corner, normal)
    }

    /// Adds what lies inside the other of one polyhedron's faces. `None` if a plane parts the two.
    fn add_faces(&mut self, which: usize, polyhedron: &Polyhedron) -> Option<()> {
        let (own, other, sign) = (&self.placed[which], &self.placed[1 - which], [-1.0, 1.0][which]);
        self.cutting.clear();
        for &(normal, level) in &other.planes {
            let level = level - sign * COPLANAR;
            match own.corners.iter().filter(|corner| normal.dot(**corner) > level).count() {
                0 => {}
                beyond if beyond == own.corners.len() => return None,
                _ => self.cutting.push((normal, level)),
            }
        }
        for face in &polyhedron.faces {
            self.polygon.clear();
            self.polygon.extend(face.ring.iter().map(|&corner| own.corners[corner]));
            for &plane in &self.cutting {
                clip(&self.polygon, plane, &mut self.clipped);
                std::mem::swap(&mut self.polygon, &mut self.clipped);
            }
            let Some((&apex, rest)) = self.polygon.split_first() else { continue };
            let mut area = DVec3::ZERO;
            for pair in rest.windows(2) {
                self.triangles.push([apex, pair[0], pair[1]]);
                area += (pair[0] - apex).cross(pair[1] - apex) * sign;
            }
            self.outward += area;
            if area.length_squared() > self.largest.length_squared() {
                self.largest = area;
            }
        }
        Some(())
    }

    /// Heights are measured from `base`. A face that is missing must lie level with it.
    fn integrate(&self, origin: DVec3, base: DVec3, normal: DVec3) -> Option<Patch> {
        let (u, v) = normal.any_orthonormal_pair();
        let (mut volume, mut volume_moment, mut height_moment) = (0.0, DVec2::ZERO, 0.0);
        let (mut area, mut moment, mut squares, mut product) = (0.0, DVec2::ZERO, DVec2::ZERO, 0.0);
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| corner - base);
            let signed = (b - a).cross(c - a).dot(normal) / 2.0;
            let q = [a, b, c].map(|corner| DVec2::new(corner.dot(u), corner.dot(v)));
            let h = [a, b, c].map(|corner| corner.dot(normal));
            let (q_sum, h_sum) = (q[0] + q[1] + q[2], h[0] + h[1] + h[2]);
            // The mean over a triangle of the product of two linear functions.
            let twelfth = signed / 12.0;
            volume += signed * h_sum / 3.0;
            volume_moment += (q[0] * h[0] + q[1] * h[1] + q[2] * h[2] + q_sum * h_sum) * twelfth;
            height_moment += (h[0] * h[0] + h[1] * h[1] + h[2] * h[2] + h_sum * h_sum) * twelfth / 2.0;
            // The underside covers the patch once.
            if signed < 0.0 {
                area -= signed;
                moment -= q_sum * (signed / 3.0);
                squares -= (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q_sum * q_sum) * twelfth;
                product -= (q.iter().map(|q| q.x * q.y).sum::<f64>() + q_sum.x * q_sum.y) * twelfth;
            }
        }
        let depth = (volume / area).at_least(0.0);
        if depth <= 10.0 * COPLANAR || area <= 1e-18 {
            return None;
        }
        let centre = moment / area;
        let (variance, covariance) = (squares / area - centre * centre, product / area - centre.x * centre.y);
        // The principal axes of the patch's area.
        let (mean, excess) = (variance.element_sum() / 2.0, (variance.x - variance.y) / 2.0);
        let radius = DVec2::new(excess, covariance).length();
        let long = if excess > 0.0 { [radius + excess, covariance] } else { [covariance, radius - excess] };
        let long = DVec2::from(long).normalize_or(DVec2::X);
        let (in_space, offset) = (|q: DVec2| u * q.x + v * q.y, volume_moment / volume - centre);
        let variances = [mean + radius, (mean - radius).at_least(0.0)];
        Some(Patch {
            normal,
            centre: origin + base + in_space(centre) + normal * (height_moment / volume),
            depth,
            axes: [in_space(long), in_space(long.perp())],
            variances,
            offsets: [offset.dot(long), offset.dot(long.perp())],
            gyration: (2.0 * mean).at_least(0.0).sqrt(),
        })
    }
}

/// The part of a convex polygon behind a plane (Sutherland and Hodgman 1974).
fn clip(polygon: &[DVec3], (normal, level): (DVec3, f64), kept: &mut Vec<DVec3>) {
    kept.clear();
    let Some(&last) = polygon.last() else { return };
    let (mut from, mut from_height) = (last, normal.dot(last) - level);
    for &to in polygon {
        let height = normal.dot(to) - level;
        if (height > 0.0) != (from_height > 0.0) {
            kept.push(from + (to - from) * (from_height / (from_height - height)));
        }
        if height <= 0.0 {
            kept.push(to);
        }
        (from, from_height) = (to, height);
    }
}

#[cfg(test)]
mod tests {
    use super::super::rotation::from_degrees;
    use super::*;
    use crate::contact::Solid;
    use crate::geometry::Shape;

    fn placed(shape: Shape, position: [f64; 3], degrees: [f64; 3]) -> Solid {
        let mut solid = Solid::of_body(0, shape, 0.5);
        solid.place(position.into(), from_degrees(degrees));
        solid
    }

    /// On a half-space, and on a box, whose tops are at y = 0.
    fn patches(cuboid: Solid) -> [Patch; 2] {
        let table = placed(Shape::Box { half_size: DVec3::splat(4.0) }, [1.0, -4.0, 0.0], [0.0, 20.0, 0.0]);
        [placed(Shape::HalfSpace, [0.0; 3], [0.0; 3]), table].map(|ground| {
            let [a, b] = [&cuboid, &ground].map(|solid| Convex { solid, hull: None });
            Clipper::default().patch(a, b).unwrap()
        })
    }

    #[test]
    fn a_flat_box_has_its_own_depth_and_the_moments_of_a_rectangle() {
        let shape = Shape::Box { half_size: DVec3::new(0.3, 0.5, 0.6) };
        for patch in patches(placed(shape, [0.2, 0.49, 0.1], [0.0, 35.0, 0.0])) {
            assert!((patch.depth - 0.01).abs() < 1e-9 && patch.normal.distance(DVec3::Y) < 1e-9, "{patch:?}");
            assert!(patch.centre.distance(DVec3::new(0.2, -0.005, 0.1)) < 1e-8, "{patch:?}");
            assert!(DVec2::from(patch.variances).distance(DVec2::new(1.44, 0.36) / 12.0) < 1e-8, "{patch:?}");
            assert!(DVec2::from(patch.offsets).length() < 1e-8, "{patch:?}");
        }
    }

    #[test]
    fn a_tilted_edge_presses_through_the_centroid_of_its_wedge() {
        let (sin, cos) = libm::sincos(20.0_f64.to_radians());
        let shape = Shape::Box { half_size: DVec3::splat(0.5) };
        // The lowest edge is at x = 0 and y = -0.1.
        for patch in
            patches(placed(shape, [(cos - sin) / 2.0, (cos + sin) / 2.0 - 0.1, 0.0], [0.0, 0.0, 20.0]))
        {
            let pressure = patch.centre + patch.axes[0] * patch.offsets[0] + patch.axes[1] * patch.offsets[1];
            let centroid = DVec3::new(0.1 * (cos / sin - sin / cos), -0.1, 0.0) / 3.0;
            assert!((patch.depth - 0.05).abs() < 1e-9 && pressure.distance(centroid) < 1e-8, "{patch:?}");
        }
    }
}
