//! Convex polyhedra: the cube, hulls of points, and the distance from one.

use std::sync::LazyLock;

use glam::DVec3;

use crate::geometry::{Distance, closest_on_triangle};

/// A hull keeps at most this many corners, since contact costs the product of two hulls' faces.
const MOST_CORNERS: usize = 60;

#[derive(Clone, Debug)]
pub struct Polyhedron {
    pub corners: Vec<DVec3>,
    pub faces: Vec<Face>,
}

#[derive(Clone, Debug)]
pub struct Face {
    /// Outward, of unit length.
    pub normal: DVec3,
    /// Its corners, anticlockwise from outside.
    pub ring: Vec<usize>,
}

/// From -1 to 1 along each axis.
pub static CUBE: LazyLock<Polyhedron> = LazyLock::new(|| {
    let side = |corner: usize, bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
    let corners: Vec<_> = (0..8).map(|it| DVec3::new(side(it, 1), side(it, 2), side(it, 4))).collect();
    let rings = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    Polyhedron { faces: rings.map(|ring| Face::new(&corners, ring.into())).into(), corners }
});

impl Face {
    fn new(corners: &[DVec3], ring: Vec<usize>) -> Self {
        let [a, b, c] = [0, 1, 2].map(|i| corners[ring[i]]);
        Self { normal: (b - a).cross(c - a).normalize_or_zero(), ring }
    }

    fn height(&self, corners: &[DVec3], point: DVec3) -> f64 {
        self.normal.dot(point - corners[self.ring[0]])
    }
}

impl Polyhedron {
    /// The convex hull, grown by the farthest point at a time, so that one cut short lacks the least.
    /// `None` if the points lie in a plane.
    pub fn hull(points: &[DVec3]) -> Option<Self> {
        let farthest = |measure: &dyn Fn(DVec3) -> f64| {
            points.iter().map(|&point| (measure(point), point)).max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let (_, a) = farthest(&|point| point.x)?;
        let (size, b) = farthest(&|point| point.distance(a))?;
        let (_, c) = farthest(&|point| (point - a).cross(b - a).length_squared())?;
        // It starts as the two sides of a triangle.
        let corners = vec![a, b, c];
        let faces = [[0, 1, 2], [0, 2, 1]].map(|ring| Face::new(&corners, ring.into())).into();
        let mut hull = Self { corners, faces };
        while hull.corners.len() < MOST_CORNERS {
            let (height, point) = farthest(&|point| hull.highest_face(point).value)?;
            if height <= 1e-6 * size {
                break;
            }
            hull.add_corner(point, 1e-10 * size);
        }
        (hull.corners.len() > 3).then_some(hull)
    }

    /// Replaces the triangles that face a point by a cone from it to their rim.
    fn add_corner(&mut self, point: DVec3, rounding: f64) {
        let Self { corners, faces } = self;
        let seen = faces.extract_if(.., |face| face.height(corners, point) > rounding);
        let edges: Vec<_> =
            seen.flat_map(|face| [0, 1, 2].map(|i| [face.ring[i], face.ring[(i + 1) % 3]])).collect();
        corners.push(point);
        let rim = edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from]));
        faces.extend(rim.map(|&[from, to]| Face::new(corners, vec![from, to, corners.len() - 1])));
    }

    fn highest_face(&self, point: DVec3) -> Distance {
        let heights = self
            .faces
            .iter()
            .map(|it| Distance { value: it.height(&self.corners, point), normal: it.normal });
        let none = Distance { value: f64::NEG_INFINITY, normal: DVec3::Y };
        heights.fold(none, |highest, it| if it.value > highest.value { it } else { highest })
    }

    /// The exact signed distance.
    pub fn distance(&self, point: DVec3) -> Distance {
        let over = self.highest_face(point);
        if over.value <= 0.0 {
            return over;
        }
        let mut away = DVec3::INFINITY;
        for Face { ring, .. } in self.faces.iter().filter(|face| face.height(&self.corners, point) > 0.0) {
            for pair in ring[1..].windows(2) {
                let [a, b, c] = [ring[0], pair[0], pair[1]].map(|corner| self.corners[corner]);
                let [u, v, w] = closest_on_triangle(point, [a, b, c]);
                let offset = point - (a * u + b * v + c * w);
                if offset.length_squared() < away.length_squared() {
                    away = offset;
                }
            }
        }
        if away.length() > 1e-9 { Distance { value: away.length(), normal: away.normalize() } } else { over }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Shape;

    #[test]
    fn the_hull_of_a_lattice_is_as_far_from_any_point_as_its_box() {
        let lattice = |n: i32| {
            let steps = move || (-n..=n).map(f64::from);
            steps().flat_map(move |x| steps().flat_map(move |y| steps().map(move |z| DVec3::new(x, y, z))))
        };
        let hull = Polyhedron::hull(&lattice(2).collect::<Vec<_>>()).unwrap();
        for point in lattice(4).map(|point| point * 0.9) {
            let exact = Shape::Box { half_size: DVec3::splat(2.0) }.distance(point).value;
            assert!((hull.distance(point).value - exact).abs() < 1e-12, "at {point}");
            assert!((CUBE.distance(point / 2.0).value * 2.0 - exact).abs() < 1e-12, "at {point}");
        }
        assert!(Polyhedron::hull(&lattice(2).map(|point| point.with_y(0.0)).collect::<Vec<_>>()).is_none());
    }
}
