//! What a cloth is made of, and how that hangs together: its points, yarns, cells and surface.
//!
//! The solvers move particles. The surface's vertices come first among the points, and in whole cloth they are
//! the particles. Along a cut some vertices are blends of particles instead, and those particles are hidden.

mod altering;
mod cords;
mod embedding;
mod fraying;
mod grid;
mod lineage;
mod meshed;
mod pattern;
mod slicing;
mod tearing;
mod threads;
mod validation;
mod yarns;

use std::sync::Arc;

use glam::{DVec2, DVec3};

use self::embedding::Embedding;
pub use self::fraying::Fray;
pub use self::grid::{Grid, oriented};
pub use self::lineage::Lineage;
use self::pattern::{Pattern, Side};
pub use self::slicing::Blade;
use self::slicing::Tip;
pub use self::tearing::NEARLY;
use self::threads::Threads;
pub use self::yarns::Link;
use super::shell::Shell;
use crate::contact::{Blends, Outline, Scrap};
use crate::geometry::split_cell;
use crate::scene::Cords;

#[derive(Clone, Debug)]
pub struct Sheet {
    pub grid: Grid,
    pub triangles: Vec<[u32; 3]>,
    /// The triangles' edges, each once, and then the segments of bare yarn.
    pub edges: Vec<[u32; 2]>,
    /// Where those segments start.
    first_bare: usize,
    pub blends: Blends,
    /// How often it has been cut or torn.
    pub revision: u32,
    /// Each point's place on the flat cloth, and its height over that. Empty while the cloth is whole.
    rest: Vec<DVec3>,
    /// Whether each cell has been cut or has frayed. Empty while the cloth is whole.
    holes: Vec<bool>,
    cords: Option<Cords>,
    shell: Option<Arc<Shell>>,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Whole,
    Cut(Box<Cut>),
    /// Cloth that frays, a net or a rope.
    Threads(Threads),
}

#[derive(Clone, Debug)]
struct Cut {
    pattern: Pattern,
    embedding: Embedding,
    tips: Vec<Tip>,
}

/// Four particles that carry a cell, or a part of one.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    /// In the order of [`Grid::corners`].
    pub corners: [u32; 4],
    /// Of a whole cell's mass and stiffness.
    pub share: f64,
}

impl Sheet {
    pub fn whole(grid: Grid) -> Self {
        let mut sheet = Self::blank(grid);
        sheet.list_whole_cells();
        sheet
    }

    fn blank(grid: Grid) -> Self {
        Self {
            grid,
            triangles: Vec::new(),
            edges: Vec::new(),
            first_bare: 0,
            blends: Blends::default(),
            revision: 0,
            rest: Vec::new(),
            holes: Vec::new(),
            cords: None,
            shell: None,
            form: Form::Whole,
        }
    }

    /// Makes the surface of the whole cells alone.
    fn list_whole_cells(&mut self) {
        let count = self.grid.node_count();
        let (mut triangles, mut edges) = (Vec::with_capacity(2 * count), Vec::with_capacity(3 * count));
        for cell @ [i, j] in self.grid.cells().filter(|&cell| self.is_whole(cell)) {
            let corners @ [a, b, c, d] = self.grid.corners(cell);
            let (halves, diagonal) = split_cell(cell, corners);
            triangles.extend(halves);
            edges.extend([[a, b], [a, c], diagonal]);
            edges.extend((!self.is_whole([i + 1, j])).then_some([b, d]));
            edges.extend((!self.is_whole([i, j + 1])).then_some([c, d]));
        }
        (self.first_bare, self.triangles, self.edges) = (edges.len(), triangles, edges);
    }

    /// Whether there is such a cell, and no cut has reached it.
    #[inline(always)]
    fn is_whole(&self, cell: [u32; 2]) -> bool {
        let [columns, rows] = self.grid.cell_counts();
        cell[0] < columns
            && cell[1] < rows
            && (self.rest.is_empty() || self.holes.get(self.grid.cell_index(cell)) == Some(&false))
    }

    pub fn point_count(&self) -> usize {
        if self.rest.is_empty() { self.grid.node_count() } else { self.rest.len() }
    }

    pub fn vertex_count(&self) -> usize {
        match &self.form {
            Form::Cut(cut) => cut.pattern.rest.len(),
            Form::Whole | Form::Threads(_) => self.point_count(),
        }
    }

    /// Metres along warp and weft.
    pub fn rest_point(&self, point: u32) -> DVec2 {
        match self.rest.get(point as usize) {
            Some(rest) => rest.truncate(),
            None => self.grid.rest_point(self.grid.place(point)),
        }
    }

    /// Where a point starts, in world space.
    pub fn start_point(&self, point: u32) -> DVec3 {
        match self.shell() {
            Some(shell) => shell.points[point as usize],
            None => self.grid.start_point(self.rest_point(point)),
        }
    }

    /// At rest, in m2.
    pub fn area(&self) -> f64 {
        self.shell().map_or_else(|| self.grid.area(), |shell| shell.area)
    }

    /// At rest, in metres.
    pub fn longest_edge(&self) -> f64 {
        self.shell().map_or_else(|| DVec2::from(self.grid.spacing).length(), |shell| shell.longest_edge)
    }

    /// The particle that does most to carry a vertex.
    pub fn carrier(&self, vertex: usize) -> usize {
        self.blends.get(vertex).map_or(vertex, |blend| blend.chief() as usize)
    }

    pub fn quads(&self) -> impl Iterator<Item = Quad> {
        let cells = self.grid.cells().take(if self.triangles.is_empty() { 0 } else { usize::MAX });
        let whole = cells.filter(|&cell| self.is_whole(cell));
        (whole.map(|cell| Quad { corners: self.grid.corners(cell), share: 1.0 }))
            .chain(self.parts().iter().map(|part| Quad { corners: part.corners, share: part.share }))
    }

    fn parts(&self) -> &[embedding::Part] {
        if let Form::Cut(cut) = &self.form { &cut.embedding.parts } else { &[] }
    }

    pub fn tips(&self) -> &[Tip] {
        if let Form::Cut(cut) = &self.form { &cut.tips } else { &[] }
    }

    /// For each part of a cut cell, one of its particles, and by how much its area exceeds its share of the cell's.
    pub fn area_corrections(&self) -> impl Iterator<Item = (u32, f64)> {
        self.parts().iter().map(|part| (part.corners[0], part.area - part.share * self.grid.cell_area()))
    }

    /// The segments of yarn that no surface covers.
    pub fn bare(&self) -> &[[u32; 2]] {
        &self.edges[self.first_bare..]
    }

    /// What contact between cloths needs to know, unless the cloth is whole.
    pub fn outline(&self) -> Option<Outline<'_>> {
        if let Form::Whole = self.form {
            return None;
        }
        if let Some(shell) = self.shell() {
            return Some(self.mesh_outline(shell));
        }
        let strand = |at| Scrap { host: None, outward: DVec2::ZERO, triangles: 0..0, edges: at..at + 1 };
        let (mut edges, mut triangles) = (self.bare().to_vec(), Vec::new());
        let mut scraps: Vec<_> = (0..edges.len()).map(strand).collect();
        if let Form::Cut(cut) = &self.form {
            triangles.extend(cut.embedding.members.iter().map(|&it| self.triangles[it as usize]));
            edges.reserve(3 * triangles.len());
            scraps.extend(self.parts().iter().map(|part| cut.scrap(part, &mut edges)));
        }
        Some(Outline { holes: &self.holes, rest: &self.rest, blends: &self.blends, scraps, triangles, edges })
    }
}

impl Cut {
    /// Adds the part's own edges to a list.
    fn scrap(&self, part: &embedding::Part, edges: &mut Vec<[u32; 2]>) -> Scrap {
        let (pattern, members) = (&self.pattern, &self.embedding.members[part.members.clone()]);
        // An edge beside a whole cell is that cell's.
        let is_own = |side: &Side| {
            pattern.twin(*side).is_none_or(|twin| {
                twin.triangle() < side.triangle() && pattern.hosts[twin.triangle()].part != pattern::NONE
            })
        };
        let (mut outward, first) = (DVec2::ZERO, edges.len());
        for &triangle in members {
            for side in Side::all_of(triangle as usize) {
                let [from, to] = pattern.ends(side);
                if is_own(&side) {
                    edges.push([from, to]);
                }
                if pattern.twin(side).is_none()
                    && !pattern.plain[from as usize]
                    && !pattern.plain[to as usize]
                {
                    outward += (pattern.rest[from as usize] - pattern.rest[to as usize]).perp();
                }
            }
        }
        Scrap {
            host: Some((part.cell, part.corners)),
            outward,
            triangles: part.members.clone(),
            edges: first..edges.len(),
        }
    }
}
