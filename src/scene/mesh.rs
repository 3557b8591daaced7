//! A solid of triangles: its two tables, its rules, and the file that may stand in for the tables.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::{Checked, Fault, number};
use super::json::Json;
use super::limits::{
    COORDINATE, FITTED_MESHES, LENGTH, MESH_COORDINATE, MESH_INDEX, MESH_TRIANGLES, MESH_VERTICES, MESHES,
    Range,
};
use super::part::Part;
use super::{Cloth, Mesh, Object, ResistanceMap, Scene};
use crate::geometry::mesh::{Aabb, Soup};

/// What cloth touches of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Collider {
    /// The triangles themselves. Other solids touch their convex hull.
    Triangles,
    /// Capsules that are fitted round them. Other solids touch those too.
    Capsules,
}

/// Gives an object what is in a file that it names, or says why not.
pub(super) type Fetch<'a> = &'a dyn Fn(Named, &str) -> Result<(), String>;

/// What an object may keep in a file, and where that goes.
#[cfg_attr(all(target_arch = "wasm32", not(feature = "importer")), expect(dead_code))]
pub(super) enum Named<'a> {
    Tables(&'a mut Arc<[[f64; 3]]>, &'a mut Arc<[[u32; 3]]>),
    Map(&'a mut Option<Arc<str>>),
    Rig(&'a mut Option<Arc<str>>),
    Motion(&'a mut Option<Arc<str>>),
    Pattern(&'a mut super::Pattern),
}

/// Packed text has no dot.
pub(super) fn names_a_file(text: &str) -> bool {
    text.contains('.')
}

trait Cell: Part + Copy + Default {
    const RANGE: &'static Range;
}

impl Cell for f64 {
    const RANGE: &'static Range = &MESH_COORDINATE;
}

impl Cell for u32 {
    const RANGE: &'static Range = &MESH_INDEX;
}

/// A table is shared between the copies of a scene, of which a world keeps many.
impl<T: Cell> Part for Arc<[[T; 3]]> {
    fn read(&mut self, json: &Json, range: &Range) -> Checked {
        let Json::List(items) = json else { return Err(json.is_not("a list in square brackets")) };
        if let Some(first @ Json::Number(_)) = items.first() {
            return Err(first.is_not("three numbers in square brackets of their own").under(0));
        }
        range.admit_length(items.len())?;
        let mut rows = vec![[T::default(); 3]; items.len()];
        for (index, (row, item)) in rows.iter_mut().zip(items).enumerate() {
            row.read(item, T::RANGE).map_err(|fault| fault.under(index))?;
        }
        *self = rows.into();
        Ok(())
    }

    fn write(&mut self) -> String {
        let rows: Vec<_> = self.iter().map(|&(mut row)| row.write()).collect();
        format!("[{}]", rows.join(","))
    }

    fn check(&mut self, range: &'static Range) -> Checked {
        range.admit_length(self.len())?;
        let mut cells = self.as_flattened().iter().copied().enumerate();
        cells.try_for_each(|(i, mut cell)| {
            cell.check(T::RANGE).map_err(|fault| fault.under(i % 3).under(i / 3))
        })
    }
}

/// A map's text is shared too.
impl Part for Arc<str> {
    fn read(&mut self, json: &Json, _: &Range) -> Checked {
        json.text().map(|text| *self = text.into())
    }

    fn write(&mut self) -> String {
        String::from(&**self).write()
    }

    fn check(&mut self, range: &'static Range) -> Checked {
        range.admit_length(self.len())
    }
}

impl Mesh {
    /// Decoded anew on each call. Its surface is in the vertices' coordinates, before `scale`.
    pub fn resistance_map(&self) -> Option<Arc<ResistanceMap>> {
        ResistanceMap::from_text(self.map.as_ref()?).ok().map(Arc::new)
    }

    fn check_map(&self) -> Result<(), &'static str> {
        let Some(text) = &self.map else { return Ok(()) };
        if names_a_file(text) {
            return Err(
                "only the command line reads a map from a file. Put the file's text here, or turn the scene \
                        into a link with `pliant link`",
            );
        }
        let own = Aabb::round(ResistanceMap::from_text(text)?.surface.points);
        let mesh = Aabb::round(self.vertices.iter().map(|&vertex| vertex.into()));
        // A map's points are means of the mesh's, in single precision.
        let size = mesh.size().max_element();
        let room = mesh.grown(0.01 * size + 1e-6 * mesh.centre().length());
        if own.min.cmpge(room.min).all()
            && own.max.cmple(room.max).all()
            && own.size().max_element() > 0.2 * size
        {
            return Ok(());
        }
        Err("was baked for a mesh of another size or place; bake it again from this one")
    }

    /// In metres.
    pub(crate) fn soup(&self) -> Soup {
        scaled(&self.vertices, &self.triangles, self.scale)
    }
}

pub(super) fn scaled(vertices: &[[f64; 3]], triangles: &[[u32; 3]], scale: f64) -> Soup {
    let points = vertices.iter().map(|&vertex| glam::DVec3::from(vertex) * scale).collect();
    Soup { points, triangles: triangles.to_vec() }
}

/// The triangles of a solid or of a cloth, as a scene gives them.
pub(super) struct Tables<'a> {
    pub file: &'a Option<String>,
    pub vertices: &'a [[f64; 3]],
    pub triangles: &'a [[u32; 3]],
    pub scale: f64,
}

impl Tables<'_> {
    /// Their rules, which no command can change.
    pub fn check(&self) -> Checked {
        if self.file.is_some() {
            let cause = "only the command line reads a mesh from a file. Open the mesh file itself, or turn the \
                         scene into a link with `pliant link`";
            return Err(Fault::new(cause).under("file"));
        }
        let count = self.vertices.len();
        if let Some(index) =
            self.triangles.iter().position(|it| it.iter().any(|&vertex| vertex as usize >= count))
        {
            let cause = format!("names a vertex that is not there; there are {count}, and they count from 0");
            return Err(Fault::new(cause).under(index).under("triangles"));
        }
        let soup = scaled(self.vertices, self.triangles, self.scale);
        let with_area = soup.triangles.iter().filter(|&&triangle| soup.area(triangle).length() > 1e-30);
        let bounds = Aabb::round(with_area.flatten().map(|&vertex| soup.points[vertex as usize]));
        let (size, reach) =
            (bounds.size().max_element(), bounds.min.abs().max(bounds.max.abs()).max_element());
        let cause = if !size.is_finite() {
            return Err(Fault::new(r#"a mesh needs "vertices" and "triangles" with an area, or a "file""#));
        } else if !(LENGTH.min..=LENGTH.max).contains(&size) {
            format!(
                "makes the mesh {} m long; it must be from {} to {} m",
                number(size),
                LENGTH.min,
                LENGTH.max
            )
        } else if reach > COORDINATE.max {
            format!("puts the mesh {} m from its position; the limit is {} m", number(reach), COORDINATE.max)
        } else {
            return Ok(());
        };
        Err(Fault::new(cause).under("scale"))
    }
}

/// The meshes so far, against the limits.
#[derive(Default)]
struct Tally {
    meshes: usize,
    fitted: usize,
    vertices: usize,
    triangles: usize,
}

impl Tally {
    fn add(&mut self, mesh: &Mesh) -> Checked {
        self.meshes += 1;
        self.fitted += usize::from(mesh.collider == super::Collider::Capsules);
        self.vertices += mesh.vertices.len();
        self.triangles += mesh.triangles.len();
        let counts = [
            (self.meshes, "meshes", MESHES),
            (self.fitted, "meshes that start as capsules", FITTED_MESHES),
            (self.vertices, "vertices of meshes", MESH_VERTICES),
            (self.triangles, "triangles", MESH_TRIANGLES),
        ];
        match counts.into_iter().find(|(count, _, limit)| count > limit) {
            Some((count, what, limit)) => {
                Err(Fault::new(format!("makes {count} {what} in all; the limit is {limit}")))
            }
            None => Ok(()),
        }
    }
}

impl Scene {
    pub(super) fn check_meshes(&self) -> Checked {
        let (mut tally, mut of_cloth) = (Tally::default(), 0);
        for (index, object) in self.objects.iter().enumerate() {
            let checked = match object {
                Object::Mesh(mesh @ Mesh { file, vertices, triangles, scale, .. }) => (tally.add(mesh))
                    .and_then(|()| Tables { file, vertices, triangles, scale: *scale }.check())
                    .and_then(|()| mesh.check_map().map_err(|cause| Fault::new(cause).under("map"))),
                Object::Cloth(cloth) if Cloth::HAS_MESHES && cloth.is_mesh() => {
                    cloth.check_mesh(&mut of_cloth)
                }
                _ => Ok(()),
            };
            checked.map_err(|fault| fault.under(index))?;
        }
        Ok(())
    }

    /// Replaces each mesh's `file` by the tables in it, and the name of its map's file by the map.
    pub(super) fn fetch_meshes(&mut self, fetch: Fetch) -> Checked {
        let (mut tally, mut of_cloth) = (Tally::default(), 0);
        for (index, object) in self.objects.iter_mut().enumerate() {
            let fetched = match object {
                Object::Mesh(mesh) => {
                    fetch_tables(mesh.file.take(), &mut mesh.vertices, &mut mesh.triangles, fetch)
                        .and_then(|()| tally.add(mesh))
                        .and_then(|()| match mesh.map.take_if(|map| names_a_file(map)) {
                            Some(file) => fetch(Named::Map(&mut mesh.map), &file)
                                .map_err(|cause| Fault::new(cause).under("map")),
                            None => Ok(()),
                        })
                }
                Object::Cloth(cloth) if Cloth::HAS_MESHES => {
                    fetch_tables(cloth.file.take(), &mut cloth.vertices, &mut cloth.triangles, fetch)
                        .and_then(|()| cloth.count_triangles(&mut of_cloth))
                }
                _ => Ok(()),
            };
            fetched.map_err(|fault| fault.under(index))?;
        }
        Ok(())
    }
}

fn fetch_tables(
    file: Option<String>,
    vertices: &mut Arc<[[f64; 3]]>,
    triangles: &mut Arc<[[u32; 3]]>,
    fetch: Fetch,
) -> Checked {
    let fetched = match file {
        None => Ok(()),
        Some(file) if vertices.is_empty() && triangles.is_empty() => {
            fetch(Named::Tables(vertices, triangles), &file)
        }
        Some(_) => Err(r#"give either this, or "vertices" and "triangles""#.into()),
    };
    fetched.map_err(|cause| Fault::new(cause).under("file"))
}
