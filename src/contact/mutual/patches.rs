//! Each moving sheet's pyramid of square patches, with the bounds that the search for contacts reads.

use glam::DVec3;
use wide::f32x4;

use super::boxes::{Sweep, Sweeps};
use super::grain::{FOLDED, Gauge};
use super::layer::{Layer, Outline};
use crate::geometry::lanes::Bits;

/// A patch's address. At level 0 it is one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub layer: u32,
    pub level: u32,
    pub at: [u32; 2],
}

impl Tile {
    #[inline(always)]
    pub fn quarter(self, which: usize) -> Self {
        let (at, which) = (self.at, which as u32);
        Self { level: self.level - 1, at: [2 * at[0] + which % 2, 2 * at[1] + which / 2], ..self }
    }
}

/// A patch that is larger than a cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patch {
    /// Its quarters' boxes. Holes, and quarters beyond a border, are near nothing.
    pub quarters: Sweeps,
    pub grain: Sweep,
    /// A bit for each quarter that has a vertex which counts as moved.
    pub moved: u32,
    /// If its quarters are cells, a bit for each that is there.
    pub cells: u32,
}

#[derive(Clone, Copy, Debug)]
struct Level {
    /// In `holes` for cells, and else in `patches`.
    first: u32,
    counts: [u32; 2],
}

impl Level {
    #[inline(always)]
    fn index(self, [i, j]: [u32; 2]) -> usize {
        (self.first + j * self.counts[0] + i) as usize
    }

    #[inline(always)]
    fn has(self, [i, j]: [u32; 2]) -> bool {
        i < self.counts[0] && j < self.counts[1]
    }
}

#[derive(Clone, Debug, Default)]
pub struct Patches {
    /// Each vertex's start and end, measured from the first one's start.
    pub paths: Vec<[f32x4; 2]>,
    /// Covers the rounding of `paths`, in metres.
    pub rounding: f32,
    /// For each layer in turn, from its cells up to one patch. All have `height` levels.
    levels: Vec<Level>,
    height: u32,
    patches: Vec<Patch>,
    /// Whether each cell is missing. Empty if all layers are whole.
    holes: Vec<bool>,
}

impl Patches {
    pub fn new(layers: &[Layer], outlines: &[Option<Outline>]) -> Self {
        let widest = layers.iter().flat_map(|layer| layer.resolution).fold(3, u32::max) - 1;
        let height = widest.next_power_of_two().ilog2() + 1;
        let (mut levels, mut totals) = (Vec::new(), [0; 2]);
        for layer in layers {
            for level in 0..height {
                let counts = layer.resolution.map(|count| (count - 1).div_ceil(1 << level));
                let total = &mut totals[usize::from(level > 0)];
                levels.push(Level { first: *total, counts });
                *total += counts[0] * counts[1];
            }
        }
        let mut holes = Vec::new();
        for (&Level { first, counts }, outline) in levels.iter().step_by(height as usize).zip(outlines) {
            if let Some(outline) = outline {
                holes.resize(totals[0] as usize, false);
                let own = &mut holes[first as usize..][..(counts[0] * counts[1]) as usize];
                own.fill(true);
                own[..outline.holes.len()].copy_from_slice(outline.holes);
            }
        }
        Self { levels, height, patches: vec![Patch::default(); totals[1] as usize], holes, ..Self::default() }
    }

    #[inline(always)]
    fn level(&self, layer: u32, level: u32) -> Level {
        self.levels[(layer * self.height + level) as usize]
    }

    #[inline(always)]
    pub fn patch(&self, tile: Tile) -> &Patch {
        &self.patches[self.level(tile.layer, tile.level).index(tile.at)]
    }

    pub fn root(&self, layer: u32) -> Tile {
        Tile { layer, level: self.height - 1, at: [0, 0] }
    }

    #[inline(always)]
    fn is_hole(&self, cells: Level, at: [u32; 2]) -> bool {
        self.holes.get(cells.index(at)) == Some(&true)
    }

    /// Whether no whole cell follows a cell, along the warp and along the weft.
    #[inline(always)]
    pub fn open_sides(&self, Tile { layer, at: [i, j], .. }: Tile) -> [bool; 2] {
        let cells = self.level(layer, 0);
        let is_open = |at: [u32; 2]| !cells.has(at) || self.is_hole(cells, at);
        [is_open([i + 1, j]), is_open([i, j + 1])]
    }

    /// Fits the boxes to a motion. With `moved`, a search passes over pairs of cells that have none of those
    /// vertices, and with `only_moved` no other vertex has changed since the last fit.
    pub fn fit(&mut self, layers: &[Layer], motion: [&[DVec3]; 2], moved: Option<&[bool]>, only_moved: bool) {
        self.trace(motion, moved.filter(|_| only_moved));
        for (index, layer) in (0..).zip(layers) {
            self.fit_lowest(index, layer, moved, only_moved);
            (2..self.height).for_each(|level| self.fit_level(index, level, only_moved));
        }
    }

    /// Sets the paths of all vertices, or of those that have `changed`.
    pub fn trace(&mut self, [start, end]: [&[DVec3]; 2], changed: Option<&[bool]>) {
        let origin = start[0];
        let narrow = |point: DVec3| f32x4::from_array((point - origin).as_vec3().extend(0.0).to_array());
        self.paths.resize(start.len(), [f32x4::ZERO; 2]);
        let mut farthest = f32x4::ZERO;
        for (vertex, (path, (&from, &to))) in self.paths.iter_mut().zip(start.iter().zip(end)).enumerate() {
            if changed.is_none_or(|changed| changed[vertex]) {
                *path = [narrow(from), narrow(to)];
            }
            farthest = farthest.fast_max(path[0].abs().fast_max(path[1].abs()));
        }
        self.rounding = 1e-6 * farthest.to_array().into_iter().fold(0.0, f32::max);
    }

    /// The patches whose quarters are cells.
    fn fit_lowest(&mut self, index: u32, layer: &Layer, moved: Option<&[bool]>, only_moved: bool) {
        let (cells, lowest, gauge) = (self.level(index, 0), self.level(index, 1), Gauge::new(layer));
        for j in 0..lowest.counts[1] {
            let row = |step: u32| layer.first + (2 * j + step).min(cells.counts[1]) * layer.resolution[0];
            let rows = [row(0), row(1), row(2)];
            for i in 0..lowest.counts[0] {
                let columns = [2 * i, 2 * i + 1, (2 * i + 2).min(cells.counts[0])];
                let vertex = |row: usize, column: usize| (rows[row] + columns[column]) as usize;
                let at = |quarter: u32| [2 * i + quarter % 2, 2 * j + quarter / 2];
                let within = if cells.has(at(1)) { 0b1111 } else { 0b0101 }
                    & if cells.has(at(2)) { 0b1111 } else { 0b0011 };
                let is_hole = |&quarter: &u32| within >> quarter & 1 == 1 && self.is_hole(cells, at(quarter));
                let holes =
                    if self.holes.is_empty() { 0 } else { (0..4).filter(is_hole).map(|it| 1 << it).sum() };
                let present: u32 = within & !holes;
                // A short rope has fewer points than its one empty cell has corners.
                if present == 0 {
                    let quarters = Sweeps::new([Sweep::EMPTY; 4]);
                    self.patches[lowest.index([i, j])] =
                        Patch { quarters, grain: FOLDED, moved: 0, cells: 0 };
                    continue;
                }
                let touched = moved.map_or(0b1111, |moved| {
                    let halves = |row: usize| {
                        let is = |column: usize| u32::from(moved[vertex(row, column)]);
                        is(0) | (is(1) * 0b11) | is(2) << 1
                    };
                    halves(0) | (halves(1) * 0b101) | halves(2) << 2
                });
                let patch = &mut self.patches[lowest.index([i, j])];
                (patch.cells, patch.moved) = (present, touched & present);
                if patch.moved == 0 && only_moved {
                    continue;
                }
                let path = |row: usize, column: usize| self.paths[vertex(row, column)];
                let line = |row: usize| [path(row, 0), path(row, 1), path(row, 2)];
                let square = [line(0), line(1), line(2)];
                let corners = |q: usize| {
                    let (row, column) = (q / 2, q % 2);
                    [
                        [square[row][column], square[row][column + 1]],
                        [square[row + 1][column], square[row + 1][column + 1]],
                    ]
                };
                let place = |q: usize| {
                    let [[a, b], [c, d]] = corners(q);
                    Sweep::of(a).join(Sweep::of(b)).join(Sweep::of(c).join(Sweep::of(d)))
                };
                if present == 0b1111 {
                    (patch.quarters, patch.grain) =
                        (Sweeps::new([place(0), place(1), place(2), place(3)]), gauge.grain(&square));
                } else {
                    let (mut places, mut grain) =
                        ([Sweep::EMPTY; 4], if holes == 0 { Sweep::EMPTY } else { FOLDED });
                    for quarter in Bits(present) {
                        let cell =
                            layer.corners(at(quarter as u32)).map(|corner| self.paths[corner as usize]);
                        places[quarter] = cell.into_iter().map(Sweep::of).fold(Sweep::EMPTY, Sweep::join);
                        grain = grain.join(gauge.grain(&[[cell[0], cell[1]], [cell[2], cell[3]]]));
                    }
                    (patch.quarters, patch.grain) = (Sweeps::new(places), grain);
                }
            }
        }
    }

    fn fit_level(&mut self, layer: u32, level: u32, only_moved: bool) {
        let (below, own) = (self.level(layer, level - 1), self.level(layer, level));
        for j in 0..own.counts[1] {
            for i in 0..own.counts[0] {
                let quarter = |which: usize| {
                    let at = Tile { layer, level, at: [i, j] }.quarter(which).at;
                    below.has(at).then(|| &self.patches[below.index(at)])
                };
                let quarters = [quarter(0), quarter(1), quarter(2), quarter(3)];
                let moved =
                    (0..4).map(|it| u32::from(quarters[it].is_some_and(|it| it.moved != 0)) << it).sum();
                if moved == 0 && only_moved {
                    self.patches[own.index([i, j])].moved = 0;
                    continue;
                }
                let (mut places, mut grain) = ([Sweep::EMPTY; 4], Sweep::EMPTY);
                for (place, quarter) in places.iter_mut().zip(quarters) {
                    if let Some(quarter) = quarter {
                        (*place, grain) = (quarter.quarters.whole(), grain.join(quarter.grain));
                    }
                }
                self.patches[own.index([i, j])] =
                    Patch { quarters: Sweeps::new(places), grain, moved, cells: 0 };
            }
        }
    }
}
