//! The depth of still water in each cell, from the fixed solids that stand in it.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Water;
use crate::contact::Solid;
use crate::geometry::mesh::Aabb;

/// Water shallower than this share of the full depth is land.
const SHALLOWEST: f64 = 0.01;
/// A body leaves this share of the depth open, or the water beneath it would be trapped.
const LEAST_OPEN: f32 = 0.005;
/// Past this many soundings, only every so many cells are sounded. One of a mesh costs as much as the second number.
const MOST_WORK: f64 = 2e7;
const MESH_WORK: f64 = 300.0;

impl Water {
    /// Sounds each cell from the surface down, so a solid that hangs in the water counts as reaching the bed.
    pub fn survey(&mut self, fixed: &[&Solid]) {
        let (level, full) = (self.settings.level, self.settings.depth);
        self.waves.cells().for_each(|cell| self.depth[cell] = full as f32);
        let work = |solid: &&Solid| {
            let cells = self.footprint(solid, 1).map_or(0, |([columns, rows], _)| columns.len() * rows.len());
            cells as f64 * if solid.mesh.is_some() { MESH_WORK } else { 1.0 }
        };
        let every = (fixed.iter().map(work).sum::<f64>() / MOST_WORK).sqrt().ceil().max(1.0) as usize;
        for solid in fixed {
            let Some((spans, margin)) = self.footprint(solid, every) else { continue };
            let [columns, rows] = spans.map(|it| (it.start.next_multiple_of(every)..it.end).step_by(every));
            for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
                let (cell, place) = (self.waves.index(column, row), self.cell_centre(column, row));
                let depth =
                    sound(solid, DVec3::new(place.x, level, place.y), margin, self.depth[cell].into());
                self.depth[cell] = if depth < SHALLOWEST * full { 0.0 } else { depth as f32 };
            }
        }
        let [columns, rows] = self.waves.resolution;
        let nearest = |at: usize, count: usize| (at + every / 2).min(count - 1) / every * every;
        for row in (0..rows).filter(|_| every > 1) {
            for column in 0..columns {
                let sounded = self.waves.index(nearest(column, columns), nearest(row, rows));
                self.depth[self.waves.index(column, row)] = self.depth[sounded];
            }
        }
        for cell in self.waves.stride..self.depth.len() {
            self.open_faces(cell);
            if self.depth[cell] == 0.0 {
                (self.waves.height[cell], self.waves.head[cell]) = (0.0, 0.0);
            }
        }
        self.open_edges();
        self.list_sources();
    }

    /// The columns and rows that a solid may lie under, and how much wider it counts, if `every` so many are sounded.
    fn footprint(&self, solid: &Solid, every: usize) -> Option<([Range<usize>; 2], f64)> {
        // A wall that is thinner than a cell must not fall between the soundings.
        let thinnest = if solid.mesh.is_some() { 0.0 } else { solid.shape.inradius() };
        let margin = (0.5 * every as f64 * self.cell.max_element() - thinnest).max(0.0);
        let (bounds, level) = (Aabb::round(solid.corners()), self.settings.level);
        let is_plane = bounds.min.x > bounds.max.x;
        if is_plane {
            return Some((self.waves.resolution.map(|count| 0..count), margin));
        }
        let is_dry = bounds.min.y > level || bounds.max.y < level - self.settings.depth;
        (!is_dry).then(|| (self.spans(bounds.min.xz() - margin, bounds.max.xz() + margin), margin))
    }

    /// The columns and rows whose centres lie in a box.
    fn spans(&self, low: DVec2, high: DVec2) -> [Range<usize>; 2] {
        let (first, end) =
            (((low - self.origin) / self.cell).ceil(), ((high - self.origin) / self.cell).floor() + 1.0);
        [0, 1].map(|axis| {
            let end = (end[axis] as usize).min(self.waves.resolution[axis]);
            (first[axis] as usize).min(end)..end
        })
    }

    fn cell_centre(&self, column: usize, row: usize) -> DVec2 {
        self.origin + DVec2::new(column as f64, row as f64) * self.cell
    }

    /// Hands `visit` each cell whose centre lies in a box, and that centre.
    pub(super) fn visit(&mut self, low: DVec2, high: DVec2, visit: &mut dyn FnMut(&mut Self, usize, DVec2)) {
        let [columns, rows] = self.spans(low, high);
        for row in rows {
            for column in columns.clone() {
                visit(self, self.waves.index(column, row), self.cell_centre(column, row));
            }
        }
    }

    /// Sets the open depth of a cell's lower faces.
    #[inline]
    pub(super) fn open_faces(&mut self, cell: usize) {
        for (open, other) in self.waves.open.iter_mut().zip([cell - 1, cell - self.waves.stride]) {
            let (own, others) = (self.depth[cell], self.depth[other]);
            let depth = if own < others { own } else { others };
            let (free, least) = (depth - 0.5 * (self.filled[cell] + self.filled[other]), LEAST_OPEN * depth);
            open[cell] = if free > least { free } else { least };
        }
    }

    /// A current flows in and out through the edges of open water.
    pub(super) fn open_edges(&mut self) {
        let ([columns, rows], stride) = (self.waves.resolution, self.waves.stride);
        for (axis, count, last, next) in
            [(0, rows, columns - 1, 1), (1, columns, (rows - 1) * stride, stride)]
        {
            for along in (0..count).filter(|_| self.settings.edges == crate::scene::Edges::Absorbing) {
                let first = stride + along * [stride, 1][axis];
                self.waves.open[axis][first] = self.depth[first];
                self.waves.open[axis][first + last + next] = self.depth[first + last];
            }
        }
    }
}

/// How far below a point a solid begins, up to some depth. It counts as wider by `margin`, but no higher.
fn sound(solid: &Solid, top: DVec3, margin: f64, most: f64) -> f64 {
    let mut depth = 0.0;
    for _ in 0..24 {
        let distance = solid.distance(top - DVec3::Y * depth);
        let gap = distance.value - margin * distance.normal.xz().length();
        if gap < 1e-4 * most || depth >= most {
            return depth.min(most);
        }
        // A convex part lies beyond its tangent plane, so the lead can drop to that.
        depth += if solid.mesh.is_some() { gap.max(most / 20.0) } else { gap / distance.normal.y.max(1e-9) };
    }
    most
}
