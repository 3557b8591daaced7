//! A sheet that is a mesh of triangles. It has no cells and no yarn lines, and its grid gives only a spacing and axes.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::threads::Threads;
use super::{Form, Grid, Sheet};
use crate::cloth::shell::Shell;
use crate::contact::{Outline, Scrap};
use crate::scene;

/// The pattern is projected aslant by this, so that a face which stands square to the mean plane has some of it too.
const SLANT: DVec2 = DVec2::new(0.45, 0.35);
/// The picture's rectangle reaches this share beyond a mesh, whose own outline has no hem.
const MARGIN: f64 = 0.025;

impl Sheet {
    pub fn meshed(cloth: &scene::Cloth) -> Self {
        let shell = Shell::new(cloth);
        let (size, [warp, weft]) = ([shell.spacing; 2], shell.axes.map(Into::into));
        let grid = Grid::new(&scene::Cloth { size, resolution: [2; 2], warp, weft, ..Default::default() });
        let axes = glam::DMat3::from_cols(grid.axes[0], grid.axes[1], grid.normal()).transpose();
        Self {
            triangles: shell.triangles.clone(),
            edges: shell.edges.clone(),
            first_bare: shell.edges.len(),
            rest: shell.points.iter().map(|&point| axes * (point - shell.points[0])).collect(),
            form: Form::Threads(Threads(Vec::new())),
            shell: Some(Arc::new(shell)),
            ..Self::blank(grid)
        }
    }

    /// `None` unless it is a mesh.
    #[inline(always)]
    pub fn shell(&self) -> Option<&Shell> {
        self.shell.as_deref().filter(|_| scene::Cloth::HAS_MESHES)
    }

    /// Each triangle is a scrap, in a cell of its own that adjoins no other.
    pub(super) fn mesh_outline(&self, shell: &Shell) -> Outline<'_> {
        let scrap = |(index, &[a, b, c]): (usize, &[u32; 3])| Scrap {
            host: Some(([2 * index as u32, 0], [a, b, c, c])),
            outward: DVec2::ZERO,
            triangles: index..index + 1,
            edges: index.checked_sub(1).map_or(0, |before| shell.edge_ends[before])..shell.edge_ends[index],
        };
        Outline {
            holes: &[],
            scraps: self.triangles.iter().enumerate().map(scrap).collect(),
            triangles: self.triangles.clone(),
            edges: self.edges.clone(),
            rest: &self.rest,
            blends: &self.blends,
        }
    }

    /// A rectangle for the picture of a mesh, and each vertex's place on it, in metres.
    pub fn projection(&self) -> ([f64; 2], Vec<[f64; 2]>) {
        let places = || self.rest.iter().map(|rest: &DVec3| rest.truncate() + SLANT * rest.z);
        let (low, high) =
            places().fold((DVec2::MAX, DVec2::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let margin = MARGIN * (high - low).max_element();
        ((high - low + 2.0 * margin).into(), places().map(|place| (place - low + margin).into()).collect())
    }
}
