//! A cloth that is a mesh of triangles: its rules, and what is left of an untidy one.

use glam::DVec3;

use super::error::{Checked, Fault};
use super::limits::CLOTH_TRIANGLES;
use super::mesh::{Tables, scaled};
use super::{Cloth, Integrator, Model};
use crate::geometry::Sets;
use crate::geometry::mesh::{Aabb, Soup};

/// An edge or a height of under this share of the mesh's size is rounding: files are often in single precision.
const ROUNDING: f64 = 1e-6;

impl Cloth {
    /// The page's first download has no room for cloth from a mesh. There this is false, so it is left out.
    pub(crate) const HAS_MESHES: bool = cfg!(not(feature = "starter"));

    /// Whether it is a mesh, and so no rectangle.
    pub fn is_mesh(&self) -> bool {
        self.file.is_some() || !self.vertices.is_empty() || !self.triangles.is_empty()
    }

    /// In metres, about its own origin. Vertices at one place are one, and those that no triangle needs are gone,
    /// as are triangles that are repeated or have no area. A mesh that has none of those keeps its numbering.
    pub(crate) fn tidy_mesh(&self) -> Soup {
        let given = scaled(&self.vertices, &self.triangles, self.scale);
        let mut soup = given.welded();
        let least = ROUNDING * Aabb::round(soup.points.iter().copied()).size().max_element();
        let mut sets = Sets::new(soup.points.len());
        for (from, to) in soup.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            if soup.points[from as usize].distance(soup.points[to as usize]) < least {
                sets.unite(from as usize, to as usize);
            }
        }
        let joined = soup.triangles.iter().map(|it| it.map(|vertex| sets.root(vertex as usize) as u32));
        let has_height = |triangle: &[u32; 3]| {
            let [a, b, c]: [DVec3; 3] = triangle.map(|vertex| soup.points[vertex as usize]);
            soup.area(*triangle).length() > 0.1 * least * a.distance(b).max(b.distance(c)).max(c.distance(a))
        };
        soup.triangles = joined.filter(has_height).collect();
        let soup = soup.welded();
        let is_tidy =
            soup.points.len() == given.points.len() && soup.triangles.len() == given.triangles.len();
        if is_tidy { given } else { soup }
    }

    /// The rules of its tables, which no command can change. `triangles` counts those of all cloths so far.
    pub(super) fn check_mesh(&self, triangles: &mut usize) -> Checked {
        self.count_triangles(triangles)?;
        let Self { file, vertices, triangles, scale, .. } = self;
        Tables { file, vertices, triangles, scale: *scale }.check()?;
        if self.tidy_mesh().triangles.is_empty() {
            return Err(Fault::new("none is more than a line, to within a millionth of the mesh's size")
                .under("triangles"));
        }
        Ok(())
    }

    pub(super) fn count_triangles(&self, count: &mut usize) -> Checked {
        *count += self.triangles.len();
        if *count > CLOTH_TRIANGLES {
            let cause = format!(
                "makes {count} triangles of cloth in all; the limit is {CLOTH_TRIANGLES}, so simplify the mesh"
            );
            return Err(Fault::new(cause).under("triangles"));
        }
        Ok(())
    }

    /// What needs yarn lines, a mesh cannot have.
    pub(super) fn check_mesh_settings(&self) -> Checked {
        let (key, cause) = match self {
            Self { model, .. } if *model != Model::Woven => ("model", r#"takes only the "woven" model"#),
            _ if self.integrator() != Integrator::Tuned => ("integrator", r#"takes only the "tuned" solver"#),
            Self { fray, .. } if *fray > 0.0 => ("fray", "has no single yarns to fray"),
            _ => return Ok(()),
        };
        Err(Fault::new(format!("cloth from a mesh {cause}")).under(key))
    }

    /// The keys that do nothing on a cloth of its kind, and yet differ from their defaults.
    pub(super) fn idle_keys(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let plain = Self::default();
        let (on_mesh, on_rectangle) = (
            r#"on cloth from a mesh, which "position", "rotation", "scale" and "warp" lay out"#,
            r#"without "vertices" and "triangles"; "origin", "warp", "weft" and "size" lay out a rectangle"#,
        );
        let keys = [
            ("size", true, self.size != plain.size, on_mesh),
            ("resolution", true, self.resolution != plain.resolution, on_mesh),
            ("origin", true, self.origin != plain.origin, on_mesh),
            ("weft", true, self.weft != plain.weft, on_mesh),
            (
                "fabric.strength",
                true,
                self.fabric.preset().is_none() && self.fabric.values().strength.is_some(),
                "on cloth from a mesh, which does not tear",
            ),
            ("position", false, self.position != plain.position, on_rectangle),
            ("rotation", false, self.rotation != plain.rotation, on_rectangle),
            ("scale", false, self.scale != plain.scale, on_rectangle),
        ];
        let is_mesh = self.is_mesh();
        keys.into_iter().filter(move |it| it.1 == is_mesh && it.2).map(|(key, .., why)| (key, why))
    }
}
