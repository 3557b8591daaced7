//! Four triangles at a time, in single precision: their nearest points, and which of them may cross others.

use wide::f32x4;

use super::lanes::{Bits, Vectors};

/// By corner.
pub type Triangles = [Vectors; 3];

/// Keeps a quotient finite.
const TINY: f32 = 1e-30;
/// More than rounding changes a triple product by, over the sum of the squares of two triangles' sides; in metres.
const ROUNDING: f32 = 1e-6;

#[inline(always)]
pub fn gather(points: &[f32x4], [p, q, r, s]: [[u32; 3]; 4]) -> Triangles {
    let corner = |it: usize| Vectors::gather(points, [p[it], q[it], r[it], s[it]]);
    [corner(0), corner(1), corner(2)]
}

/// As [`super::closest_on_triangle`]: the second and third corners' shares, and the vector from that point.
#[inline(always)]
pub fn closest(point: Vectors, [a, b, c]: Triangles) -> ([f32x4; 2], Vectors) {
    let (ab, ac, offset) = (b - a, c - a, point - a);
    let (bb, bc, cc, onto_b, onto_c) = (ab.dot(ab), ab.dot(ac), ac.dot(ac), offset.dot(ab), offset.dot(ac));
    // The share of the way along a side, and how much less the distance squared is there than at its start.
    let along = |onto: f32x4, square: f32x4| {
        let share = (onto / (square + TINY)).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        (share, share * (onto + onto - share * square))
    };
    let ((s, on_ab), (t, on_ac)) = (along(onto_b, bb), along(onto_c, cc));
    let (r, on_bc) = along((offset - ab).dot(c - b), (c - b).dot(c - b));
    let (is_ab, is_bc) =
        (on_ab.simd_ge(on_ac), (on_bc + onto_b + onto_b - bb).simd_gt(on_ab.fast_max(on_ac)));
    let rim = [is_bc.select(1.0 - r, s & is_ab), is_bc.select(r, t & !is_ab)];
    let (determinant, v, w) = (bb * cc - bc * bc, cc * onto_b - bc * onto_c, bb * onto_c - bc * onto_b);
    let is_inside = v.fast_min(w).simd_ge(f32x4::ZERO)
        & (v + w).simd_le(determinant)
        & determinant.simd_gt(bb * cc * 1e-5);
    let [v, w] = [is_inside.select(v / determinant, rim[0]), is_inside.select(w / determinant, rim[1])];
    ([v, w], offset - ab * v - ac * w)
}

/// A bit for each lane in which [`super::triangle::cross`] may hold. The triangles lie within metres of the origin.
#[inline(always)]
fn may_cross(own: Triangles, other: Triangles) -> u32 {
    let sides = |[a, b, c]: Triangles| [b - a, c - b, a - c];
    let (own_sides, other_sides) = (sides(own), sides(other));
    let size = |[a, b, c]: Triangles| a.dot(a) + b.dot(b) + c.dot(c);
    let slack = (size(own_sides) + size(other_sides)) * ROUNDING;
    // For each side, whether its ends are no corners of the other triangle, and may lie on both sides of that.
    let through = |own: Triangles, [a, b, c]: Triangles| {
        let normal = (b - a).cross(c - a);
        let code = |corner: Vectors| {
            let (height, is_shared) = ((corner - a).dot(normal), corner.is(a) | corner.is(b) | corner.is(c));
            let (over, under) = (height.simd_gt(-slack), height.simd_lt(slack));
            (over.to_bitmask() | under.to_bitmask() << 4) & !(is_shared.to_bitmask() * 17)
        };
        let ([p, q, r], both) =
            ([code(own[0]), code(own[1]), code(own[2])], |p: u32, q: u32| p & q >> 4 | q & p >> 4);
        [both(p, q), both(q, r), both(r, p)]
    };
    let (mine, theirs) = (through(own, other), through(other, own));
    let lanes = (mine[0] | mine[1] | mine[2]) & (theirs[0] | theirs[1] | theirs[2]);
    if lanes == 0 {
        return 0;
    }
    // A line that passes through a triangle winds round all its sides in one sense.
    let winding = |a: usize, b: usize| own_sides[a].cross(other_sides[b]).dot(other[b] - own[a]);
    let row = |a: usize| [winding(a, 0), winding(a, 1), winding(a, 2)];
    let (rows, mut found) = ([row(0), row(1), row(2)], 0);
    let agree = |[a, b, c]: [f32x4; 3]| {
        (a.fast_min(b).fast_min(c).simd_gt(-slack) | a.fast_max(b).fast_max(c).simd_lt(slack)).to_bitmask()
    };
    for side in 0..3 {
        found |= mine[side] & agree(rows[side])
            | theirs[side] & agree([rows[0][side], rows[1][side], rows[2][side]]);
    }
    lanes & found
}

/// Keeps the pairs that may cross. Each of their two triangles is one of a mesh, which comes with its points.
pub fn sift(pairs: &mut Vec<[u32; 2]>, meshes: [(&[[u32; 3]], &[f32x4]); 2]) {
    let (count, mut kept) = (pairs.len(), 0);
    for first in (0..count).step_by(4) {
        let pair = |lane: usize| pairs[(first + lane).min(count - 1)];
        let four @ [p, q, r, s] = [pair(0), pair(1), pair(2), pair(3)];
        let side = |side: usize| {
            let own = |pair: [u32; 2]| meshes[side].0[pair[side] as usize];
            gather(meshes[side].1, [own(p), own(q), own(r), own(s)])
        };
        for lane in Bits(may_cross(side(0), side(1))).filter(|lane| first + lane < count) {
            pairs[kept] = four[lane];
            kept += 1;
        }
    }
    pairs.truncate(kept);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::closest_on_triangle;
    use crate::geometry::lanes::{row, scattered, widen};
    use crate::geometry::triangle::{corners, cross};

    /// Half are of a small lattice, so that many cases are parallel, collinear or coincident.
    fn points() -> Vec<f32x4> {
        let lattice = scattered().take(6000).map(|it| (it * 3.0).floor() / 2.0);
        lattice.chain(scattered().take(6000)).map(|it| row(it * 0.03 + 1.0)).collect()
    }

    #[test]
    fn the_closest_points_are_those_of_double_precision() {
        for four in points().windows(4) {
            let [point, a, b, c] = [0, 1, 2, 3].map(|it| four[it]);
            let found = closest(Vectors::repeat(point), [a, b, c].map(Vectors::repeat)).1.length();
            let [point, a, b, c] = [point, a, b, c].map(widen);
            let [u, v, w] = closest_on_triangle(point, [a, b, c]);
            assert!((f64::from(found.as_array()[0]) - point.distance(a * u + b * v + c * w)).abs() < 1e-5);
        }
    }

    #[test]
    fn sifting_keeps_every_pair_that_crosses_and_few_others() {
        let (points, triangles) = (points(), Vec::from_iter((0..11_998).map(|it| [it, it + 1, it + 2])));
        let all = Vec::from_iter((0..11_990).flat_map(|it| [1, 2, 3].map(|later| [it, it + later])));
        let mut kept = all.clone();
        sift(&mut kept, [(&triangles, &points); 2]);
        let exact = |it: u32| corners(&points, triangles[it as usize]).map(widen);
        let crossing = Vec::from_iter(all.into_iter().filter(|&[a, b]| cross(exact(a), exact(b))));
        assert!(crossing.iter().all(|it| kept.binary_search(it).is_ok()));
        let [kept, crossing] = [kept, crossing].map(|pairs| pairs.iter().filter(|it| it[0] >= 6000).count());
        assert!(crossing > 1000 && kept < crossing * 11 / 10, "{kept} for {crossing}");
    }
}
