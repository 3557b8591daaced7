//! A sheet's yarns: the chains of particles along its warp and weft.

use super::{Form, Quad, Sheet, oriented};
use crate::geometry::Sorting;

/// A segment of a yarn.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub ends: [u32; 2],
    /// Its length, and the width of cloth that it stands for, in metres.
    pub rest: f64,
    pub width: f64,
}

impl Sheet {
    /// Hands `visit` each yarn along an axis. Two of them share a particle only where a cut forks one.
    pub fn yarns(&self, axis: usize, mut visit: impl FnMut(&[Link])) {
        if let Form::Threads(threads) = &self.form {
            return threads.yarns(axis, &self.rest, visit);
        }
        let (mut open, mut spare, mut links) = (Vec::<Vec<Link>>::new(), Vec::new(), Vec::new());
        for row in 0..self.grid.resolution[1 - axis] {
            for along in 0..self.grid.resolution[axis] {
                if let [yarn] = &mut open[..]
                    && let Some(link) = self.inner_link(axis, [along, row])
                    && yarn[yarn.len() - 1].ends[1] == link.ends[0]
                {
                    yarn.push(link);
                    continue;
                }
                self.links_from(axis, [along, row], &mut links);
                // The widest link from a particle carries its yarn on.
                open.retain_mut(|yarn| {
                    let next = links.iter().position(|link| link.ends[0] == yarn[yarn.len() - 1].ends[1]);
                    match next {
                        Some(index) => yarn.push(links.remove(index)),
                        None => {
                            visit(yarn);
                            yarn.clear();
                            spare.push(std::mem::take(yarn));
                        }
                    }
                    next.is_some()
                });
                for link in links.drain(..) {
                    let mut yarn = spare.pop().unwrap_or_default();
                    yarn.push(link);
                    open.push(yarn);
                }
            }
        }
    }

    /// The one link that leaves a node between two whole cells, or between one and the border, as most do.
    #[inline(always)]
    fn inner_link(&self, axis: usize, [along, row]: [u32; 2]) -> Option<Link> {
        let (cell, beside) = (oriented(axis, along, row), oriented(axis, along, row.wrapping_sub(1)));
        let (is_first, is_last) = (row == 0, row + 1 == self.grid.resolution[1 - axis]);
        if !(is_last || self.is_whole(cell)) || !(is_first || self.is_whole(beside)) {
            return None;
        }
        let ends = [self.grid.node(cell), self.grid.node(oriented(axis, along + 1, row))];
        Some(Link { ends, rest: self.grid.spacing[axis], width: self.grid.share(1 - axis, row) })
    }

    /// The links that leave one node along an axis, widest first. Each cell beside them lends half its width.
    #[inline]
    fn links_from(&self, axis: usize, [along, row]: [u32; 2], links: &mut Vec<Link>) {
        let (rest, half) = (self.grid.spacing[axis], self.grid.spacing[1 - axis] / 2.0);
        for (across, first) in [(row.wrapping_sub(1), 2 >> axis), (row, 0)] {
            let mut add = |Quad { corners, share }| {
                let ends = [corners[first], corners[first + (1 << axis)]];
                match links.iter_mut().find(|link| link.ends == ends) {
                    Some(link) => link.width += share * half,
                    None => links.push(Link { ends, rest, width: share * half }),
                }
            };
            let cell @ [i, j] = oriented(axis, along, across);
            if self.is_whole(cell) {
                add(Quad { corners: self.grid.corners(cell), share: 1.0 });
            } else {
                let parts = self.parts();
                let from = parts.partition_point(|part| (part.cell[1], part.cell[0]) < (j, i));
                let own = parts[from..].iter().take_while(|part| part.cell == cell);
                own.for_each(|part| add(Quad { corners: part.corners, share: part.share }));
            }
        }
        match &mut links[..] {
            [first, second] if second.width > first.width => std::mem::swap(first, second),
            [] | [_] | [_, _] => {}
            more => more.arrange(|a, b| b.width.total_cmp(&a.width)),
        }
    }

    /// The area that each point stands for, in m2. Half of the cloth is warp, and half weft.
    pub fn point_areas(&self) -> Vec<f64> {
        if let Some(shell) = self.shell() {
            return shell.areas.clone();
        }
        let mut areas = vec![0.0; self.point_count()];
        if let Form::Threads(_) = self.form {
            for axis in 0..2 {
                let quarter = self.grid.spacing[axis] / 4.0;
                self.yarns(axis, |links| {
                    for link in links {
                        link.ends.into_iter().for_each(|end| areas[end as usize] += link.width * quarter);
                    }
                });
            }
        } else {
            let quarter = self.grid.cell_area() / 4.0;
            self.quads().for_each(|Quad { corners, share }| {
                corners.into_iter().for_each(|corner| areas[corner as usize] += share * quarter);
            });
        }
        areas
    }
}
