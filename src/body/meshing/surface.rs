//! Questions to a skin that may be open, in several pieces, or crossing itself.

use glam::DVec3;

use crate::geometry::mesh::{Aabb, Tree};
use crate::geometry::{Ray, closest_on_triangle, triangle};

/// Directions that line up with no lattice. People are thinnest along z, so those rays are the quickest.
const PROBES: [DVec3; 3] = [
    DVec3::new(0.031, 0.017, 0.999_37),
    DVec3::new(-0.023, 0.041, -0.998_89),
    DVec3::new(0.999_2, 0.027, 0.029_5),
];

pub struct Surface<'a> {
    pub points: &'a [DVec3],
    /// In the tree's order.
    pub triangles: Vec<[u32; 3]>,
    /// Of unit length, at each point.
    pub normals: Vec<DVec3>,
    tree: Tree,
}

impl<'a> Surface<'a> {
    pub fn new(points: &'a [DVec3], triangles: &[[u32; 3]]) -> Self {
        let mut triangles = triangles.to_vec();
        let mut surface =
            Self { tree: Tree::new(points, &mut triangles), normals: Vec::new(), points, triangles };
        let mut sums = vec![DVec3::ZERO; points.len()];
        for (index, corners) in surface.triangles.iter().enumerate() {
            corners.iter().for_each(|&it| sums[it as usize] += surface.area(index));
        }
        surface.normals = sums.into_iter().map(DVec3::normalize_or_zero).collect();
        surface
    }

    pub fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    pub fn corners(&self, triangle: usize) -> [DVec3; 3] {
        triangle::corners(self.points, self.triangles[triangle])
    }

    /// The triangle's normal, as long as its area is large.
    pub fn area(&self, triangle: usize) -> DVec3 {
        0.5 * triangle::area(self.corners(triangle))
    }

    /// A corner of the nearest triangle, and the distance to that triangle.
    pub fn nearest(&self, point: DVec3) -> (usize, f64) {
        let (triangle, squared) = self.tree.least(point, f64::INFINITY, |triangle| {
            let [a, b, c] = self.corners(triangle);
            let [u, v, w] = closest_on_triangle(point, [a, b, c]);
            point.distance_squared(a * u + b * v + c * w)
        });
        (self.triangles[triangle.unwrap_or_default()][0] as usize, squared.sqrt())
    }

    /// How far along a unit direction the flesh ends, if it does within `reach`.
    pub fn exit(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<f64> {
        let mut least = reach;
        self.cast(Ray { origin, direction }, reach, |distance, leaves| {
            least = if leaves { least.min(distance) } else { least };
        });
        (least < reach).then_some(least)
    }

    /// By a vote of rays, of which a hole in the skin fools few.
    pub fn surrounds(&self, origin: DVec3) -> bool {
        let is_inside = |direction: DVec3| {
            let mut winding = 0;
            let reach = self.bounds().size().length();
            self.cast(Ray { origin, direction }, reach, |_, leaves| winding += if leaves { 1 } else { -1 });
            winding > 0
        };
        let first = is_inside(PROBES[0]);
        if first == is_inside(PROBES[1]) { first } else { is_inside(PROBES[2]) }
    }

    fn cast(&self, ray: Ray, reach: f64, mut meet: impl FnMut(f64, bool)) {
        let around = Aabb::round([ray.origin, ray.at(reach)]);
        let enters = |bounds: &Aabb| bounds.overlaps(&around) && bounds.straddles(ray.origin, ray.direction);
        self.tree.visit(enters, |triangle| {
            if let Some(distance) = ray.hit_triangle(self.corners(triangle)) {
                meet(distance, self.area(triangle).dot(ray.direction) > 0.0);
            }
        });
    }
}
