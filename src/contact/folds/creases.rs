//! The bottom of a crease, where neighbouring triangles may fold through each other though no vertex is under skin.

use glam::Vec3;

use super::patches::{Spot, pairs};
use super::{Folds, Touch, corners};
use crate::geometry::triangle::cross;

/// The most times that it is smoothed.
const ROUNDS: usize = 12;
/// The share of the way to its neighbours' mean that a vertex goes each time.
const EASING: f32 = 0.5;

impl Folds {
    /// Rounds off the skin near touches where it crosses itself, until it no longer does.
    pub fn round_off(&self, touches: &[Touch], places: &mut [Vec3]) {
        let mut suspects: Vec<_> = touches.iter().flat_map(|it| it.vertices()).collect();
        let mut zone = self.round(&mut suspects);
        for _ in 0..ROUNDS {
            let mut crossing = crossing_corners(&zone, places);
            if crossing.is_empty() {
                break;
            }
            zone = self.round(&mut self.round(&mut crossing).into_flattened());
            let mean = |vertex: u32| {
                let fan = self.fans[vertex as usize].as_flattened();
                fan.iter().map(|&it| places[it as usize]).sum::<Vec3>() / fan.len() as f32
            };
            let means: Vec<_> = crossing.iter().map(|&it| mean(it)).collect();
            for (vertex, mean) in crossing.into_iter().zip(means) {
                places[vertex as usize] = places[vertex as usize].lerp(mean, EASING);
            }
        }
    }

    /// The triangles round some vertices. Both are left without repeats.
    fn round(&self, vertices: &mut Vec<u32>) -> Vec<[u32; 3]> {
        vertices.sort_unstable();
        vertices.dedup();
        let is_first = |vertex: u32, triangle: &[u32; 3]| {
            triangle.iter().all(|it| *it >= vertex || vertices.binary_search(it).is_err())
        };
        let fans =
            vertices.iter().flat_map(|&vertex| self.fans[vertex as usize].iter().map(move |it| (vertex, it)));
        fans.filter(|(vertex, triangle)| is_first(*vertex, triangle)).map(|it| *it.1).collect()
    }
}

fn crossing_corners(triangles: &[[u32; 3]], places: &[Vec3]) -> Vec<u32> {
    let spots: Vec<_> = triangles.iter().map(|&it| Spot::of(corners(places, it))).collect();
    let exact = |triangle: [u32; 3]| {
        let [a, b, c] = corners(places, triangle);
        [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()]
    };
    let mut found = Vec::new();
    pairs(&spots, &|_| 0.0, &mut |a, b| {
        let (a, b) = (triangles[a], triangles[b]);
        if cross(exact(a), exact(b)) {
            found.extend(a.into_iter().chain(b));
        }
    });
    found
}
