//! The Delaunay tetrahedra of a set of points, by Bowyer and Watson's insertion with exact predicates.

use glam::DVec3;
use robust::{Coord3D, insphere, orient3d};

use crate::geometry::mesh::Aabb;
use crate::pause::now_and_then;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Cell {
    corners: [u32; 4],
    /// Across the face that is opposite to each corner.
    neighbours: [u32; 4],
    is_live: bool,
}

struct Complex {
    points: Vec<Coord3D<f64>>,
    cells: Vec<Cell>,
}

/// The points must differ. Each tetrahedron's last corner lies where its first three look anticlockwise from.
/// Very flat ones on the convex hull may be missing.
pub async fn tetrahedra(points: &[DVec3]) -> Vec<[u32; 4]> {
    let (bounds, count) = (Aabb::round(points.iter().copied()), points.len() as u32);
    let far = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]]
        .map(|it| bounds.centre() + DVec3::from(it) * 100.0 * bounds.size().length());
    let mut complex = Complex {
        points: points.iter().chain(&far).map(|&DVec3 { x, y, z }| Coord3D { x, y, z }).collect(),
        cells: vec![Cell {
            corners: [0, 1, 2, 3].map(|it| count + it),
            neighbours: [NONE; 4],
            is_live: true,
        }],
    };
    for point in 0..count {
        complex.insert(point);
        now_and_then(point as usize).await;
    }
    let own = complex.cells.iter().filter(|cell| cell.is_live && cell.corners.iter().all(|&it| it < count));
    own.map(|&Cell { corners: [a, b, c, d], .. }| [b, a, c, d]).collect()
}

impl Complex {
    fn places(&self, corners: [u32; 4]) -> [Coord3D<f64>; 4] {
        corners.map(|it| self.points[it as usize])
    }

    /// Walks from the newest cell to the one that holds a point.
    fn locate(&self, point: u32) -> usize {
        let mut index = self.cells.len() - 1;
        while let Some(face) = (0..4).find(|&face| {
            let [a, b, c, d] = self.places(replaced(self.cells[index].corners, face, point));
            orient3d(a, b, c, d) < 0.0
        }) {
            index = self.cells[index].neighbours[face] as usize;
        }
        index
    }

    /// Removes the cells whose spheres hold the point, and joins it to the faces of the cavity.
    fn insert(&mut self, point: u32) {
        let (first, mut open) = (self.locate(point), Vec::<([u32; 2], usize, usize)>::new());
        self.cells[first].is_live = false;
        let mut waiting = vec![first];
        while let Some(index) = waiting.pop() {
            let Cell { corners, neighbours, .. } = self.cells[index];
            for (face, beyond) in neighbours.into_iter().enumerate() {
                let new = self.cells.len();
                if let Some(&other) = self.cells.get(beyond as usize) {
                    let [a, b, c, d] = self.places(other.corners);
                    if !other.is_live {
                        continue;
                    }
                    if insphere(a, b, c, d, self.points[point as usize]) > 0.0 {
                        self.cells[beyond as usize].is_live = false;
                        waiting.push(beyond as usize);
                        continue;
                    }
                    self.cells[beyond as usize].neighbours =
                        other.neighbours.map(|it| if it == index as u32 { new as u32 } else { it });
                }
                let corners = replaced(corners, face, point);
                self.cells.push(Cell {
                    corners,
                    neighbours: replaced([NONE; 4], face, beyond),
                    is_live: true,
                });
                for side in (0..4).filter(|&side| side != face) {
                    let ends = (0..4).filter(|&it| it != face && it != side).map(|it| corners[it]);
                    let edge = ends.fold([NONE, 0], |[low, high], end| [low.min(end), high.max(end)]);
                    match open.iter().position(|it| it.0 == edge).map(|at| open.swap_remove(at)) {
                        Some((_, other, its_side)) => {
                            self.cells[new].neighbours[side] = other as u32;
                            self.cells[other].neighbours[its_side] = new as u32;
                        }
                        None => open.push((edge, new, side)),
                    }
                }
            }
        }
    }
}

fn replaced(mut values: [u32; 4], index: usize, value: u32) -> [u32; 4] {
    values[index] = value;
    values
}

#[cfg(test)]
mod tests {
    use super::super::Dice;
    use super::*;

    /// A lattice's points lie on common planes and spheres.
    #[test]
    fn the_tetrahedra_of_a_lattice_and_of_random_points_fill_their_cube() {
        let lattice = (0..64).map(|it| DVec3::new((it % 4).into(), (it / 4 % 4).into(), (it / 16).into()));
        let mut dice = Dice::default();
        let points: Vec<_> = lattice.chain((0..200).map(|_| dice.in_ball() + 1.5)).collect();
        let volumes = crate::pause::finish(tetrahedra(&points)).into_iter().map(|corners| {
            let [a, b, c, d] = corners.map(|it| points[it as usize]);
            (b - a).cross(c - a).dot(d - a) / 6.0
        });
        assert!((volumes.inspect(|&volume| assert!(volume > 0.0)).sum::<f64>() - 27.0).abs() < 1e-9);
    }
}
