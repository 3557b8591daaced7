//! What must hold of a sheet after every change. Builds with debug assertions check it, and so do all tests.

use std::collections::BTreeSet;

use super::pattern::Side;
use super::{Cut, Form, Sheet};

impl Sheet {
    pub(super) fn validate(&self) {
        let (points, vertices) = (self.point_count(), self.vertex_count() as u32);
        let areas = self.point_areas();
        for (point, &area) in areas.iter().enumerate() {
            assert_eq!(area > 0.0, self.blends.get(point).is_none(), "point {point} has an area of {area}");
        }
        assert!(self.triangles.iter().flatten().chain(self.edges.iter().flatten()).all(|&it| it < vertices));
        for axis in 0..2 {
            self.yarns(axis, |links| {
                assert!(links.windows(2).all(|pair| pair[0].ends[1] == pair[1].ends[0]), "a yarn has a gap");
                for link in links {
                    assert!(link.rest > 0.0 && link.width > 0.0 && link.ends[0] != link.ends[1], "{link:?}");
                    assert!(
                        link.ends.iter().all(|&end| (end as usize) < points && areas[end as usize] > 0.0)
                    );
                }
            });
        }
        if !self.holes.is_empty() {
            assert!(
                (areas.iter().sum::<f64>() / self.grid.area() - 1.0).abs() < 1e-9,
                "mass was lost or gained"
            );
        }
        if let Form::Cut(cut) = &self.form {
            self.validate_surface(cut);
        }
    }

    fn validate_surface(&self, Cut { pattern, embedding, .. }: &Cut) {
        let (mut carried, mut sides, mut area) = (self.rest.clone(), BTreeSet::new(), 0.0);
        self.blends.apply(&mut carried);
        for (triangle, corners) in pattern.triangles.iter().enumerate() {
            let [a, b, c] = corners.map(|corner| carried[corner as usize]);
            assert!(
                pattern.area(triangle) > 0.0 && (b - a).cross(c - a).z > 0.0,
                "triangle {triangle} is turned over"
            );
            area += pattern.area(triangle);
            let [first, .., last] =
                embedding.corners_at(&self.grid, pattern, triangle).map(|it| self.rest_point(it));
            let is_inside = |point: glam::DVec2| (point - first).min(last - point).min_element() > -1e-9;
            assert!(
                pattern.points(triangle).into_iter().all(is_inside),
                "triangle {triangle} has left its cell"
            );
            for side in Side::all_of(triangle) {
                let [from, to] = pattern.ends(side);
                assert!(sides.insert([from, to]), "two triangles have the side from {from} to {to}");
                assert!(pattern.fan(from).any(|it| it == side), "vertex {from} has two fans");
                let twin = pattern.twin(side).map(|twin| (pattern.twin(twin), pattern.ends(twin)));
                assert!(
                    twin.is_none_or(|it| it == (Some(side), [to, from])),
                    "the side from {from} to {to} is misjoined"
                );
            }
        }
        assert!((area / self.grid.area() - 1.0).abs() < 1e-9, "area was lost or gained");
        for (vertex, (carried, rest)) in carried.iter().zip(&pattern.rest).enumerate() {
            assert!(
                carried.truncate().distance(*rest) < super::slicing::finest(&self.grid),
                "vertex {vertex} is astray"
            );
        }
    }
}
