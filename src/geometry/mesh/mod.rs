//! A rigid triangle mesh, made ready for contact. It may be concave, open, or in several pieces.

mod capsules;
mod features;
mod moments;
mod soup;
mod tree;

use glam::DVec3;

pub use self::capsules::Rod;
use self::features::Features;
pub use self::moments::Moments;
pub use self::soup::Soup;
pub use self::tree::{Aabb, Tree};
use super::{Distance, closest_on_triangle, pierces, triangle};

#[derive(Clone, Debug)]
pub struct TriangleMesh {
    /// From the middle of the box round them. They have single precision, so a picture gives the same tree.
    pub points: Vec<DVec3>,
    /// Where that middle was.
    pub middle: DVec3,
    /// If the mesh is closed, anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// Whether it encloses a volume. An open mesh is a shell with two sides.
    pub closed: bool,
    pub tree: Tree,
    pub features: Features,
}

impl TriangleMesh {
    /// `None` if no triangle has an area.
    pub fn new(soup: &Soup) -> Option<Self> {
        let mut soup = Some(soup.welded()).filter(|it| !it.triangles.is_empty())?;
        let middle = Aabb::round(soup.points.iter().copied()).centre();
        soup.points.iter_mut().for_each(|point| *point = (*point - middle).as_vec3().as_dvec3());
        let closed = soup.is_closed();
        if closed && Moments::of(&soup).volume < 0.0 {
            soup.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let tree = Tree::new(&soup.points, &mut soup.triangles);
        let features = Features::new(&soup, closed);
        Some(Self { points: soup.points, middle, triangles: soup.triangles, closed, tree, features })
    }

    #[inline]
    pub fn corners(&self, triangle: usize) -> [DVec3; 3] {
        triangle::corners(&self.points, self.triangles[triangle])
    }

    /// From a triangle's closest point to `point`.
    #[inline]
    pub fn offset(&self, triangle: usize, point: DVec3) -> DVec3 {
        let [a, b, c] = self.corners(triangle);
        let [u, v, w] = closest_on_triangle(point, [a, b, c]);
        point - (a * u + b * v + c * w)
    }

    /// A point's distance from one triangle, on either side.
    pub fn distance_from(&self, triangle: usize, point: DVec3) -> Distance {
        let offset = self.offset(triangle, point);
        let value = offset.length();
        let normal = if value > 1e-10 { offset / value } else { self.area(triangle).normalize_or(DVec3::Y) };
        Distance { value, normal }
    }

    /// The exact distance, which is negative inside a closed mesh.
    pub fn distance(&self, point: DVec3) -> Distance {
        let measure = |triangle| self.offset(triangle, point).length_squared();
        let triangle = self.tree.least(point, f64::INFINITY, measure).0.unwrap_or_default();
        let Distance { value, normal } = self.distance_from(triangle, point);
        let is_inside = self.closed && self.area(triangle).dot(normal) < 0.0 && self.surrounds(point);
        if is_inside { Distance { value: -value, normal: -normal } } else { Distance { value, normal } }
    }

    /// Calls `meet` with each triangle that a segment passes through.
    pub fn crossings(&self, [from, to]: [DVec3; 2], mut meet: impl FnMut(usize)) {
        let around = Aabb::round([from, to]);
        let enters = |bounds: &Aabb| bounds.overlaps(&around) && bounds.straddles(from, to - from);
        self.tree.visit(enters, |triangle| {
            if pierces([from, to], self.corners(triangle)) {
                meet(triangle);
            }
        });
    }

    pub fn is_crossed(&self, segment: [DVec3; 2]) -> bool {
        let mut crossed = false;
        self.crossings(segment, |_| crossed = true);
        crossed
    }

    /// By the winding number along a ray, whose direction lines up with no lattice.
    fn surrounds(&self, point: DVec3) -> bool {
        let ray = DVec3::new(0.417_23, 0.770_91, 0.481_37) * (2.0 * self.tree.bounds().size().length());
        let mut winding = 0.0;
        self.crossings([point, point + ray], |triangle| winding += self.area(triangle).dot(ray).signum());
        winding > 0.0
    }

    /// The triangle's normal, twice as long as its area is large.
    #[inline]
    fn area(&self, triangle: usize) -> DVec3 {
        triangle::area(self.corners(triangle))
    }

    /// Of what it encloses, if it is closed.
    pub fn moments(&self) -> Option<Moments> {
        self.closed.then(|| Moments::over(&self.points, &self.triangles))
    }

    /// At most `count` capsules that together hold every vertex.
    pub fn capsules(&self, count: usize) -> Vec<Rod> {
        capsules::fit(self, count)
    }
}
