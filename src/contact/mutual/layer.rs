//! A sheet that takes part in contact between sheets.

use std::ops::Range;

use glam::{DVec2, DVec3};

use crate::contact::Blends;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The number of its first point. All sheets' points are numbered in one sequence.
    pub first: u32,
    pub points: u32,
    /// Its grid's nodes, which are its first points, and metres between them, along warp and weft.
    pub resolution: [u32; 2],
    pub spacing: [f64; 2],
    /// Changes with its [`Outline`].
    pub revision: u32,
    /// Its thickness against other sheets, in metres.
    pub gap: f64,
    /// Coulomb coefficient.
    pub friction: f64,
    pub self_collision: bool,
}

/// How a layer departs from its whole grid, in its own numbering.
pub struct Outline<'a> {
    /// Whether each cell is missing. Empty if all are.
    pub holes: &'a [bool],
    /// What it has instead.
    pub scraps: Vec<Scrap>,
    pub triangles: Vec<[u32; 3]>,
    pub edges: Vec<[u32; 2]>,
    /// Each point's place on the flat cloth.
    pub rest: &'a [DVec3],
    pub blends: &'a Blends,
}

/// A part of a cut cell, or one segment of rope or bare yarn.
pub struct Scrap {
    /// The cell, and the particles that carry this part of it. A mesh's triangle has its last corner twice.
    pub host: Option<([u32; 2], [u32; 4])>,
    /// Leads out of it across the cut, on the flat cloth. Zero if the cut does not run along it.
    pub outward: DVec2,
    /// Its ranges of the outline's lists. Its edges are those that no other scrap or cell has.
    pub triangles: Range<usize>,
    pub edges: Range<usize>,
}

/// How two elements touch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    /// The distance between their layers' mid-surfaces, in metres.
    pub gap: f64,
    pub friction: f64,
    /// Whether they touch in any direction, and not only face to face.
    pub round: bool,
    /// Whether they may lie within a gap of each other on the flat cloth, as a cut's lips do.
    pub akin: bool,
    /// Whether they are triangles of one mesh, which keeps what it has within a gap at rest as it is.
    pub meshed: bool,
}

impl Layer {
    pub(super) fn vertices(&self) -> Range<usize> {
        self.first as usize..(self.first + self.points) as usize
    }

    #[inline(always)]
    pub(super) fn corners(&self, [i, j]: [u32; 2]) -> [u32; 4] {
        let first = self.first + j * self.resolution[0] + i;
        [first, first + 1, first + self.resolution[0], first + self.resolution[0] + 1]
    }

    #[inline]
    pub(super) fn touch(&self, other: &Self) -> Touch {
        let gap = (self.gap + other.gap) / 2.0;
        Touch { gap, friction: (self.friction * other.friction).sqrt(), ..Touch::default() }
    }
}

impl Outline<'_> {
    pub(super) fn is_in_whole_cell(&self, layer: &Layer, point: u32) -> bool {
        let [columns, rows] = layer.resolution.map(|count| count - 1);
        let (i, j) = (point % (columns + 1), point / (columns + 1));
        [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().any(|[left, below]| {
            let (i, j) = (i.wrapping_sub(left), j.wrapping_sub(below));
            i < columns && j < rows && self.holes.get((j * columns + i) as usize) == Some(&false)
        })
    }
}
