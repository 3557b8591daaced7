//! A sheet that takes part in contact between sheets.

use std::ops::Range;

use crate::geometry::Order;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The number of its first vertex. All sheets' vertices are numbered in one sequence.
    pub first: u32,
    /// Vertices, and metres between them, along warp and weft.
    pub resolution: [u32; 2],
    pub spacing: [f64; 2],
    /// In metres.
    pub thickness: f64,
    /// Coulomb coefficient.
    pub friction: f64,
    pub self_collision: bool,
}

/// How two layers touch.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The distance between their mid-surfaces, in metres.
    pub gap: f64,
    pub friction: f64,
}

impl Layer {
    pub(super) fn vertices(&self) -> Range<usize> {
        self.first as usize..(self.first + self.resolution[0] * self.resolution[1]) as usize
    }

    #[inline(always)]
    pub(super) fn corners(&self, [i, j]: [u32; 2]) -> [u32; 4] {
        let first = self.first + j * self.resolution[0] + i;
        [first, first + 1, first + self.resolution[0], first + self.resolution[0] + 1]
    }

    /// Its thickness, as far as its mesh can show that: not far finer than its spacing, nor so wide that
    /// neighbours would touch.
    #[inline]
    pub(super) fn gap(&self) -> f64 {
        let spacing = self.spacing[0].at_most(self.spacing[1]);
        self.thickness.at_least(0.05 * spacing).at_most(0.3 * spacing)
    }

    #[inline]
    pub(super) fn touch(&self, other: &Self) -> Touch {
        Touch { gap: (self.gap() + other.gap()) / 2.0, friction: (self.friction * other.friction).sqrt() }
    }
}
