//! An exact count of crossings, which shares no code with the solver.
//!
//! Two triangles cross when an edge of one passes through the other. That is decided by the signs of five
//! determinants, from Shewchuk's exact predicates.

use std::collections::{BTreeSet, HashMap};

use glam::DVec3;
use pliant::world::World;
use robust::{Coord3D, orient3d};

fn orientation(points: [DVec3; 4]) -> f64 {
    let [a, b, c, d] = points.map(|DVec3 { x, y, z }| Coord3D { x, y, z });
    orient3d(a, b, c, d)
}

pub fn passes_through([p, q]: [DVec3; 2], [a, b, c]: [DVec3; 3]) -> bool {
    let (from, to) = (orientation([a, b, c, p]), orientation([a, b, c, q]));
    (from.min(to) < 0.0 && from.max(to) > 0.0) && {
        let sides = [[a, b], [b, c], [c, a]].map(|[from, to]| orientation([p, q, from, to]));
        sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
    }
}

/// The pairs of triangles that cross, among all of a world's cloth.
pub fn crossings(world: &World) -> usize {
    let (mut x, mut triangles) = (Vec::<DVec3>::new(), Vec::new());
    for cloth in world.cloths() {
        triangles.extend(
            cloth.triangles().iter().map(|triangle| triangle.map(|vertex| vertex as usize + x.len())),
        );
        x.extend(cloth.positions());
    }
    let bounds = |[a, b, c]: [usize; 3]| (x[a].min(x[b]).min(x[c]), x[a].max(x[b]).max(x[c]));
    let size = triangles
        .iter()
        .map(|&it| bounds(it))
        .map(|(min, max)| (max - min).max_element())
        .fold(0.0, f64::max);
    let mut bins = HashMap::<_, Vec<usize>>::new();
    for (index, &triangle) in triangles.iter().enumerate() {
        let (min, max) = bounds(triangle);
        let [min, max] = [min, max].map(|corner| (corner / size).floor().to_array().map(|it| it as i64));
        for i in min[0]..=max[0] {
            for j in min[1]..=max[1] {
                (min[2]..=max[2]).for_each(|k| bins.entry([i, j, k]).or_default().push(index));
            }
        }
    }
    let pierces = |one: [usize; 3], other: [usize; 3]| {
        let mut edges = (0..3)
            .map(|i| [one[i], one[(i + 1) % 3]])
            .filter(|edge| !edge.iter().any(|end| other.contains(end)));
        edges.any(|edge| passes_through(edge.map(|end| x[end]), other.map(|corner| x[corner])))
    };
    let mut found = BTreeSet::new();
    for bin in bins.values() {
        for (place, &first) in bin.iter().enumerate() {
            let (a, (a_min, a_max)) = (triangles[first], bounds(triangles[first]));
            for &second in &bin[..place] {
                let (b, (b_min, b_max)) = (triangles[second], bounds(triangles[second]));
                if a_min.cmple(b_max).all() && b_min.cmple(a_max).all() && (pierces(a, b) || pierces(b, a)) {
                    found.insert((first, second));
                }
            }
        }
    }
    found.len()
}
