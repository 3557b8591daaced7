//! Cutting and tearing a sheet, whichever form it has.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::embedding::Embedding;
use super::grid::places;
use super::pattern::{NONE, Pattern, Side};
use super::threads::{Points, Threads};
use super::{Blade, Cut, Form, Sheet, oriented, slicing};
use crate::contact::Blends;

/// Cuts may add this many points for each node of the grid, but no more than the second number; and then the third.
const ROOM: [usize; 3] = [3, 100_000, 2000];
/// How many new cracks may start at once. The load has to settle before it is known where more are due.
const NEW_CRACKS: usize = 4;

/// How cloth frays.
#[derive(Clone, Copy, Debug)]
pub struct Fray {
    /// How far from a cut the surface gives way, and the yarns' diameter, in metres.
    pub depth: f64,
    pub diameter: f64,
}

/// How the points after a change came from those before.
pub struct Lineage {
    pub sources: Vec<u32>,
    /// Whether each point is held by what held its source.
    pub heirs: Vec<bool>,
}

impl Sheet {
    /// Whether it has been cut as finely as it may be.
    pub fn is_spent(&self) -> bool {
        let nodes = self.grid.node_count();
        self.vertex_count() > nodes + (ROOM[0] * nodes).min(ROOM[1]) + ROOM[2]
    }

    /// Cuts where a blade crosses it, and brings `position` up to date. `None` if nothing changed.
    pub fn cut(&mut self, blade: &Blade, position: &mut Vec<DVec3>, fray: Option<Fray>) -> Option<Lineage> {
        let piercings = blade.piercings(self.edges[..self.first_bare].iter().copied(), position);
        if self.is_spent()
            || (piercings.is_empty() && blade.piercings(self.bare().iter().copied(), position).is_empty())
        {
            return None;
        }
        self.open(fray);
        if let Form::Cut(cut) = &mut self.form {
            let height = |vertex: u32| blade.height(position[vertex as usize]);
            slicing::cut(&mut cut.pattern, &self.grid, &mut cut.tips, &piercings, height);
            return self.embed(position);
        }
        let mut sources: Vec<_> = (0..position.len() as u32).collect();
        let at = |it: &slicing::Piercing| {
            self.rest_point(it.ends[0]).lerp(self.rest_point(it.ends[1]), it.fraction)
        };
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
        Some(self.list_threads(sources))
    }

    /// Breaks the yarns that are overloaded. `loads` has each point's tension over its strength, along each axis.
    ///
    /// A yarn breaks once, and at a crack's tip if it can. From there the crack runs along the other family of
    /// yarns for as long as the next one is overloaded too.
    pub fn tear(
        &mut self,
        loads: &[[f32; 2]],
        position: &mut Vec<DVec3>,
        fray: Option<Fray>,
    ) -> Option<Lineage> {
        let (mut yarn_of, mut broken) = (vec![[NONE; 2]; loads.len()], Vec::new());
        let mut seeds = Vec::new();
        for axis in 0..2 {
            self.yarns(axis, |links| {
                for point in
                    links[1..].iter().map(|link| link.ends[0]).filter(|&it| loads[it as usize][axis] > 1.0)
                {
                    yarn_of[point as usize][axis] = broken.len() as u32;
                    seeds.push((self.is_at_cut(point), point, axis));
                }
                broken.push(false);
            });
        }
        if seeds.is_empty() || self.is_spent() {
            return None;
        }
        let load = |&(_, point, axis): &(bool, u32, usize)| loads[point as usize][axis];
        seeds.sort_by(|a, b| b.0.cmp(&a.0).then(load(b).total_cmp(&load(a))));
        self.open(fray);
        let (mut sources, mut started) = ((0..position.len() as u32).collect(), 0);
        for (at_cut, seed, axis) in seeds {
            if broken[yarn_of[seed as usize][axis] as usize] || (!at_cut && started == NEW_CRACKS) {
                continue;
            }
            started += usize::from(!at_cut);
            let mut tips = vec![seed];
            while let Some(point) = tips.pop() {
                if let Some(broken @ false) = broken.get_mut(yarn_of[point as usize][axis] as usize) {
                    *broken = true;
                    tips.extend(self.break_yarn(point, axis, fray, position, &mut sources));
                }
            }
        }
        if let Form::Cut(_) = self.form { self.embed(position) } else { Some(self.list_threads(sources)) }
    }

    fn is_at_cut(&self, point: u32) -> bool {
        match &self.form {
            Form::Whole => false,
            Form::Cut(_) => point as usize >= self.vertex_count(),
            Form::Threads(_) => {
                !self.triangles.is_empty() && self.is_bare(self.grid.place_near(self.rest_point(point)))
            }
        }
    }

    /// Returns the particles at which the crack now ends.
    fn break_yarn(
        &mut self,
        point: u32,
        axis: usize,
        fray: Option<Fray>,
        position: &mut Vec<DVec3>,
        sources: &mut Vec<u32>,
    ) -> Vec<u32> {
        let rest = self.rest_point(point);
        let Form::Cut(cut) = &mut self.form else {
            let mut along = self.threads().iter().enumerate().filter(|(_, thread)| thread.axis == axis);
            let found = along
                .find_map(|(number, it)| Some((number, it.particles.iter().position(|&it| it == point)?)));
            if let Some((thread, index)) = found {
                if !self.is_bare(self.grid.place_near(rest)) {
                    self.fray(&[rest], fray, position, sources);
                }
                self.part(thread, index, position, sources);
            }
            return Vec::new();
        };
        let place = self.grid.place_near(rest);
        let step = self.grid.cell_index(oriented(axis, 1, 0));
        let mut tips = Vec::new();
        for cell in self.grid.cells_round(place).filter(|cell| cell[axis] < place[axis]) {
            let cell = self.grid.cell_index(cell);
            for triangle in cut.pattern.in_cell(cell).collect::<Vec<_>>() {
                let corners = cut.embedding.corners_at(&self.grid, &cut.pattern, triangle);
                let onward = |side: &Side| {
                    cut.pattern
                        .twin(*side)
                        .is_some_and(|it| cut.pattern.cell_of(it.triangle()) == cell + step)
                };
                if let Some(side) =
                    Side::all_of(triangle).into_iter().find(onward).filter(|_| corners.contains(&point))
                {
                    cut.pattern.sever(side);
                    tips.extend([corners[1 << axis], corners[3]]);
                }
            }
        }
        tips
    }

    /// Gives a whole sheet the form that can change.
    fn open(&mut self, fray: Option<Fray>) {
        if let Form::Whole = self.form {
            self.rest = self.grid.rest_points().map(|rest| rest.extend(0.0)).collect();
            self.holes = vec![false; self.triangles.len() / 2];
            self.form = match fray {
                Some(_) => Form::Threads(Threads::woven(&self.grid)),
                None => {
                    let pattern = Pattern::new(&self.grid);
                    Form::Cut(Box::new(Cut { pattern, embedding: Embedding::default(), tips: Vec::new() }))
                }
            };
        }
    }

    /// Follows a change of the pattern.
    fn embed(&mut self, position: &mut Vec<DVec3>) -> Option<Lineage> {
        let Form::Cut(cut) = &mut self.form else { return None };
        let (embedding, hidden) = Embedding::new(&mut cut.pattern, &self.grid, &cut.embedding);
        let pattern = &cut.pattern;
        embedding.parts.iter().for_each(|part| self.holes[self.grid.cell_index(part.cell)] = true);
        let hidden_rest = hidden.iter().map(|it| self.grid.rest_point(it.place));
        self.rest = pattern.rest.iter().copied().chain(hidden_rest).map(|rest| rest.extend(0.0)).collect();
        self.blends = Blends::new(embedding.blends(pattern, &self.grid));
        self.triangles.clone_from(&pattern.triangles);
        self.edges.clear();
        self.edges.extend(pattern.edges());
        self.first_bare = self.edges.len();

        let vertices = (0..).zip(&pattern.plain).map(|(vertex, &plain)| if plain { vertex } else { 0 });
        let sources: Vec<_> = vertices.chain(hidden.iter().map(|it| it.source)).collect();
        let mut heirs: Vec<_> =
            pattern.plain.iter().copied().chain(hidden.iter().map(|it| it.real)).collect();
        let mut has_heir = vec![false; position.len()];
        sources.iter().zip(&heirs).for_each(|(&source, &heir)| has_heir[source as usize] |= heir);
        for (heir, hidden) in heirs[pattern.rest.len()..].iter_mut().zip(&hidden) {
            *heir |= !std::mem::replace(&mut has_heir[hidden.source as usize], true);
        }
        cut.embedding = embedding;
        *position = sources.iter().map(|&source| position[source as usize]).collect();
        self.blends.apply(position);
        self.revise();
        Some(Lineage { sources, heirs })
    }

    fn revise(&mut self) {
        self.revision += 1;
        if cfg!(debug_assertions) {
            self.validate();
        }
    }

    fn threads(&self) -> &[super::threads::Thread] {
        if let Form::Threads(threads) = &self.form { &threads.0 } else { &[] }
    }

    /// Whether no surface reaches a node.
    fn is_bare(&self, place: [u32; 2]) -> bool {
        !self.grid.cells_round(place).any(|cell| self.is_whole(cell))
    }

    fn part(&mut self, thread: usize, index: usize, position: &mut Vec<DVec3>, sources: &mut Vec<u32>) {
        if let Form::Threads(threads) = &mut self.form {
            threads.part(&mut Points { rest: &mut self.rest, position, sources }, thread, index);
        }
    }

    /// Takes the surface away round some places on the flat cloth, and at least round the node nearest to each.
    fn fray(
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
        Lineage { heirs: vec![true; sources.len()], sources }
    }
}
