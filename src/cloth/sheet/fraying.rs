//! Cutting a sheet of threads: its surface, if it has one, gives way round the cut, and then the threads part.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::grid::places;
use super::lineage::Lineage;
use super::slicing::Piercing;
use super::threads::{Points, Thread};
use super::{Blade, Form, Sheet};

/// How cloth frays.
#[derive(Clone, Copy, Debug)]
pub struct Fray {
    /// How far from a cut the surface gives way, and the yarns' diameter, in metres.
    pub depth: f64,
    pub diameter: f64,
}

impl Sheet {
    /// `piercings` are those of the surface.
    pub(super) fn cut_threads(
        &mut self,
        blade: &Blade,
        piercings: &[Piercing],
        position: &mut Vec<DVec3>,
        fray: Option<Fray>,
    ) -> Lineage {
        let mut sources: Vec<_> = (0..position.len() as u32).collect();
        let at = |it: &Piercing| self.rest_point(it.ends[0]).lerp(self.rest_point(it.ends[1]), it.fraction);
        let centres: Vec<_> = piercings.iter().map(at).collect();
        self.fray(&centres, fray, position, &mut sources);
        let mut breaks = Vec::new();
        for (number, thread) in self.threads().iter().enumerate() {
            for (index, ends) in thread.particles.windows(2).enumerate() {
                let Some(fraction) = blade.pierces([ends[0], ends[1]], position) else { continue };
                let nearest_first = if fraction < 0.5 { [index, index + 1] } else { [index + 1, index] };
                let bare = nearest_first.into_iter().find(|&index| self.is_bare(thread.place(index)));
                breaks.extend(bare.map(|index| (number, index)));
            }
        }
        // From the far end, so that no break moves a later one.
        breaks.sort_unstable_by(|a, b| b.cmp(a));
        breaks.dedup();
        breaks.into_iter().for_each(|(thread, index)| self.part(thread, index, position, &mut sources));
        self.list_threads(sources)
    }

    pub(super) fn threads(&self) -> &[Thread] {
        if let Form::Threads(threads) = &self.form { &threads.0 } else { &[] }
    }

    /// Whether no surface reaches a node.
    pub(super) fn is_bare(&self, place: [u32; 2]) -> bool {
        !self.grid.cells_round(place).any(|cell| self.is_whole(cell))
    }

    pub(super) fn part(
        &mut self,
        thread: usize,
        index: usize,
        position: &mut Vec<DVec3>,
        sources: &mut Vec<u32>,
    ) {
        if let Form::Threads(threads) = &mut self.form {
            threads.part(&mut Points { rest: &mut self.rest, position, sources }, thread, index);
        }
    }

    /// Takes the surface away round some places on the flat cloth, and at least round the node nearest to each.
    pub(super) fn fray(
        &mut self,
        centres: &[DVec2],
        fray: Option<Fray>,
        position: &mut Vec<DVec3>,
        sources: &mut Vec<u32>,
    ) {
        let Some(Fray { depth, diameter }) = fray else { return };
        let spacing = DVec2::from(self.grid.spacing);
        let reach = (depth / spacing).max(DVec2::ONE).min(DVec2::from(self.grid.resolution.map(f64::from)));
        let mut normals = BTreeMap::new();
        for centre in centres {
            let centre = DVec2::from(self.grid.place_near(*centre).map(f64::from));
            let first = (centre - reach).floor().max(DVec2::ZERO).to_array().map(|it| it as u32);
            for [i, j] in places((2.0 * reach).to_array().map(|it| it as u32 + 2)) {
                let cell = [first[0] + i, first[1] + j];
                let offset = (DVec2::from(cell.map(f64::from)) + 0.5 - centre) / reach;
                if offset.length_squared() <= 1.0 && self.is_whole(cell) {
                    self.holes[self.grid.cell_index(cell)] = true;
                    let corners = self.grid.corners(cell);
                    let [a, b, c, d] = corners.map(|corner| position[corner as usize]);
                    normals
                        .extend(corners.map(|corner| (corner, (d - a).cross(c - b).normalize_or(DVec3::Y))));
                }
            }
        }
        normals.retain(|&node, _| self.is_bare(self.grid.place(node)));
        if let Form::Threads(threads) = &mut self.form {
            let mut points = Points { rest: &mut self.rest, position, sources };
            threads.loosen(&mut points, diameter / 2.0, |node| normals.get(&node).copied());
        }
    }

    /// Follows a change of the threads.
    pub(super) fn list_threads(&mut self, sources: Vec<u32>) -> Lineage {
        if !self.holes.is_empty() {
            self.list_whole_cells();
        }
        let mut bare = Vec::new();
        for thread in self.threads() {
            for (index, ends) in thread.particles.windows(2).enumerate() {
                let (cell, mut beside) = (thread.place(index), thread.place(index));
                beside[1 - thread.axis] = beside[1 - thread.axis].wrapping_sub(1);
                bare.extend((!self.is_whole(cell) && !self.is_whole(beside)).then_some([ends[0], ends[1]]));
            }
        }
        self.edges.truncate(self.first_bare);
        self.edges.append(&mut bare);
        self.revise();
        Lineage { heirs: vec![true; sources.len()], sources, births: Vec::new() }
    }
}
