//! A mesh's triangles: their corners, their areas, and whether two cross.

use glam::DVec3;

use super::pierces;

#[inline(always)]
pub fn corners<T: Copy>(places: &[T], [a, b, c]: [u32; 3]) -> [T; 3] {
    [places[a as usize], places[b as usize], places[c as usize]]
}

/// Twice a triangle's area, along its normal.
#[inline(always)]
pub fn area([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

/// Whether an edge of either passes through the other. Edges that end on a corner of the other do not count.
#[inline(always)]
pub fn cross(first: [DVec3; 3], second: [DVec3; 3]) -> bool {
    let Some(own) = heights(first, second) else { return false };
    let Some(other) = heights(second, first) else { return false };
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        if own[from] * own[to] < 0.0 && pierces([first[from], first[to]], second)
            || other[from] * other[to] < 0.0 && pierces([second[from], second[to]], first)
        {
            return true;
        }
    }
    false
}

/// Of one triangle's corners over another's plane, unless no edge passes through that plane.
#[inline(always)]
fn heights(own: [DVec3; 3], other @ [a, b, c]: [DVec3; 3]) -> Option<[f64; 3]> {
    let (normal, mut heights) = (area(other), [0.0; 3]);
    for (height, corner) in heights.iter_mut().zip(own) {
        if corner != a && corner != b && corner != c {
            *height = normal.dot(corner - a);
        }
    }
    let [p, q, r] = heights;
    (p * q < 0.0 || q * r < 0.0 || r * p < 0.0).then_some(heights)
}
