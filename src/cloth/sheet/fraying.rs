//! Cutting a sheet of threads: its surface, if it has one, gives way round the cut, and then the threads part.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::grid::places;
use super::lineage::Lineage;
use super::slicing::Piercing;
use super::threads::{Break, Points, Thread};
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
    ) -> Option<Lineage> {
        let mut lineage = Lineage::unchanged(position.len());
        let at = |it: &Piercing| self.rest_point(it.ends[0]).lerp(self.rest_point(it.ends[1]), it.fraction);
        let centres: Vec<_> = piercings.iter().map(at).collect();
        self.fray(&centres, fray, position, &mut lineage);
        let mut breaks = Vec::new();
        for (thread, own) in self.threads().iter().enumerate() {
            for (segment, ends) in own.particles.windows(2).enumerate() {
                let Some(fraction) = blade.pierces([ends[0], ends[1]], position) else { continue };
                let nearest_first = if fraction < 0.5 { [0, 1] } else { [1, 0] };
                let bare = nearest_first.into_iter().find(|end| self.is_bare(own.place(segment + end)));
                breaks.extend(bare.map(|end| Break { thread, segment, end }));
            }
        }
        // From the far end, so that no break moves a later one.
        breaks.into_iter().rev().for_each(|at| self.part(at, position, &mut lineage));
        self.list_threads(lineage)
    }

    /// Breaks the segment that leaves a point.
    pub(super) fn break_thread(
        &mut self,
        point: u32,
        axis: usize,
        fray: Option<Fray>,
        position: &mut Vec<DVec3>,
        lineage: &mut Lineage,
    ) {
        let mut along = self.threads().iter().enumerate().filter(|(_, own)| own.axis == axis);
        let found = along.find_map(|(thread, own)| {
            Some((thread, own, own.particles.windows(2).position(|it| it[0] == point)?))
        });
        let Some((thread, own, segment)) = found else { return };
        // A thread's first end may be free already.
        let end = usize::from(segment == 0 && own.particles.len() > 2);
        let place = own.place(segment + end);
        if !self.is_bare(place) {
            self.fray(&[self.grid.rest_point(place)], fray, position, lineage);
        }
        self.part(Break { thread, segment, end }, position, lineage);
    }

    fn threads(&self) -> &[Thread] {
        if let Form::Threads(threads) = &self.form { &threads.0 } else { &[] }
    }

    /// Whether no surface reaches a node.
    fn is_bare(&self, place: [u32; 2]) -> bool {
        !self.grid.cells_round(place).any(|cell| self.is_whole(cell))
    }

    fn part(&mut self, at: Break, position: &mut Vec<DVec3>, lineage: &mut Lineage) {
        if let Form::Threads(threads) = &mut self.form {
            threads.part(&mut Points { rest: &mut self.rest, position, lineage }, at);
        }
    }

    /// Takes the surface away round some places on the flat cloth, and at least round the node nearest to each.
    fn fray(
        &mut self,
        centres: &[DVec2],
        fray: Option<Fray>,
        position: &mut Vec<DVec3>,
        lineage: &mut Lineage,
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
            let mut points = Points { rest: &mut self.rest, position, lineage };
            threads.loosen(&mut points, diameter / 2.0, |node| normals.get(&node).copied());
        }
    }

    /// Follows a change of the threads.
    pub(super) fn list_threads(&mut self, lineage: Lineage) -> Option<Lineage> {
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
        Some(lineage)
    }
}
