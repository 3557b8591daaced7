//! The flat cloth before it moves: a grid of vertices laid along warp and weft.

use glam::DVec3;

use crate::geometry::split_cell;
use crate::scene;

/// Rest data, which no setting of a running cloth changes.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Vertices along warp and weft.
    pub resolution: [u32; 2],
    /// Metres between vertices along warp and weft.
    pub spacing: [f64; 2],
    pub triangles: Vec<[u32; 3]>,
    /// The triangles' edges, each once.
    pub edges: Vec<[u32; 2]>,
    origin: DVec3,
    /// The directions in which warp and weft start.
    pub axes: [DVec3; 2],
}

impl Sheet {
    pub fn new(cloth: &scene::Cloth) -> Self {
        let warp = DVec3::from(cloth.warp).normalize();
        let weft = DVec3::from(cloth.weft).reject_from_normalized(warp).normalize();
        let mut sheet = Self {
            resolution: cloth.resolution,
            spacing: [0, 1].map(|axis| cloth.size[axis] / f64::from(cloth.resolution[axis] - 1)),
            triangles: Vec::new(),
            edges: Vec::new(),
            origin: cloth.origin.into(),
            axes: [warp, weft],
        };
        let mut triangles = Vec::with_capacity(2 * sheet.vertex_count());
        let mut edges = Vec::with_capacity(3 * sheet.vertex_count());
        edges.extend(sheet.pairs([1, 0]).chain(sheet.pairs([0, 1])));
        for [a, b, c, d] in sheet.cells() {
            let (halves, diagonal) = split_cell(sheet.place(a), [a, b, c, d]);
            triangles.extend(halves);
            edges.push(diagonal);
        }
        (sheet.triangles, sheet.edges) = (triangles, edges);
        sheet
    }

    pub fn vertex_count(&self) -> usize {
        (self.resolution[0] * self.resolution[1]) as usize
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.resolution[0] * self.resolution[1]
    }

    /// The vertex that is `i` along the warp and `j` along the weft.
    pub fn vertex(&self, [i, j]: [u32; 2]) -> u32 {
        j * self.resolution[0] + i
    }

    /// The inverse of [`Self::vertex`].
    pub fn place(&self, vertex: u32) -> [u32; 2] {
        [vertex % self.resolution[0], vertex / self.resolution[0]]
    }

    /// Metres along warp and weft.
    pub fn rest_point(&self, vertex: u32) -> [f64; 2] {
        let place = self.place(vertex);
        [0, 1].map(|axis| f64::from(place[axis]) * self.spacing[axis])
    }

    /// Where a vertex starts, in world space.
    pub fn start_point(&self, vertex: u32) -> DVec3 {
        let [u, v] = self.rest_point(vertex);
        self.origin + self.axes[0] * u + self.axes[1] * v
    }

    pub fn normal(&self) -> DVec3 {
        self.axes[0].cross(self.axes[1])
    }

    /// Metres along warp and weft.
    pub fn size(&self) -> [f64; 2] {
        self.rest_point(self.vertices().end - 1)
    }

    pub fn area(&self) -> f64 {
        self.size().iter().product()
    }

    /// The length along `axis` that the `index`th row of vertices stands for: half a spacing at the borders.
    pub fn share(&self, axis: usize, index: u32) -> f64 {
        let border = index == 0 || index == self.resolution[axis] - 1;
        self.spacing[axis] * if border { 0.5 } else { 1.0 }
    }

    /// The area that a vertex stands for.
    pub fn vertex_area(&self, vertex: u32) -> f64 {
        let [i, j] = self.place(vertex);
        self.share(0, i) * self.share(1, j)
    }

    /// Each vertex with the one that lies `[di, dj]` further on.
    pub fn pairs(&self, [di, dj]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        let [columns, rows] = self.resolution;
        (0..rows.saturating_sub(dj)).flat_map(move |j| {
            (0..columns.saturating_sub(di)).map(move |i| [self.vertex([i, j]), self.vertex([i + di, j + dj])])
        })
    }

    /// Each cell's corners: the first, the next along the warp, the next along the weft, and the opposite one.
    pub fn cells(&self) -> impl Iterator<Item = [u32; 4]> {
        self.pairs([1, 1]).map(|[first, last]| [first, first + 1, last - 1, last])
    }
}
