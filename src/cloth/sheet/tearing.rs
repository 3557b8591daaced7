//! Where an overloaded sheet tears.

use glam::DVec3;

use super::lineage::Lineage;
use super::pattern::{NONE, Side};
use super::{Form, Fray, Sheet, oriented};

/// How many new cracks may start at once. The load has to settle before it is known where more are due.
const NEW_CRACKS: usize = 4;
/// A node is in a crease if the cloth round it turns from its mean normal by more than this cosine.
const CREASE: f64 = 0.25;

impl Sheet {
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
        let (mut seeds, creases) =
            (Vec::new(), if fray.is_none() { self.creases(position) } else { Vec::new() });
        let gives = |point: usize, axis: usize| {
            loads[point][axis] > 1.0 && !creases.get(point).is_some_and(|it| it[axis])
        };
        for axis in 0..2 {
            self.yarns(axis, |links| {
                for point in links[1..].iter().map(|link| link.ends[0]).filter(|&it| gives(it as usize, axis))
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

    /// Whether a break at each point, along each axis, would open the cloth in a crease. There the two lips could
    /// not draw back without crossing, so the yarn has to break elsewhere.
    fn creases(&self, position: &[DVec3]) -> Vec<[bool; 2]> {
        let normals = |corners: [u32; 4]| {
            let [a, b, c, d] = corners.map(|corner| position[corner as usize]);
            let (warps, wefts) = ([b - a, d - c], [c - a, d - b]);
            [0, 1, 2, 3].map(|corner| warps[corner / 2].cross(wefts[corner % 2]).normalize_or_zero())
        };
        let cells: Vec<_> =
            self.quads().map(|quad| (quad.corners.map(|it| it as usize), normals(quad.corners))).collect();
        let (mut means, mut creased) = (vec![DVec3::ZERO; position.len()], vec![false; position.len()]);
        for (corners, normals) in &cells {
            (0..4).for_each(|corner| means[corners[corner]] += normals[corner]);
        }
        means.iter_mut().for_each(|mean| *mean = mean.normalize_or_zero());
        for (corners, normals) in &cells {
            // The opposite corner's triangle does not reach this one.
            let turns =
                |own: usize| (0..4).any(|it| it != 3 - own && normals[it].dot(means[corners[own]]) < CREASE);
            (0..4).for_each(|corner| creased[corners[corner]] |= turns(corner));
        }
        let mut opens = vec![[false; 2]; position.len()];
        for (corners, _) in &cells {
            for (corner, axis) in (0..4).flat_map(|corner| [(corner, 0), (corner, 1)]) {
                opens[corners[corner]][axis] |=
                    creased[corners[corner]] || creased[corners[corner ^ (2 >> axis)]];
            }
        }
        opens
    }
}
