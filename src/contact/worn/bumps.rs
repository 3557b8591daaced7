//! The vertices of the skin that could poke through the cloth between its particles.

use wide::{f32x4, u32x4};

use super::facets::{Facets, Finds, Quad, ROUNDING};
use super::patches::VERTICES;
use super::skin::{DEEPEST, REACH};
use super::{Blend, Point, Seat, Sewn, Skin};
use crate::geometry::boxes::Bounds;
use crate::geometry::fours;
use crate::geometry::lanes::{Bits, Vectors, fill, lowest};

/// A vertex of the skin that is this near to cloth may poke through it, in metres.
const BUMP: f32 = 0.005;
/// So many patches are first looked at as one.
const GROUP: usize = 8;

/// What of the skin is near cloth.
#[derive(Default)]
pub struct Nearness {
    /// The vertices that particles may reach.
    pub reached: Vec<u32>,
    /// The patches whose boxes meet the cloth's.
    pub touched: Vec<u32>,
    /// Each with its key, its vertex, and the triangle of cloth that is about over it.
    bumps: Vec<[u32; 3]>,
}

impl Nearness {
    pub fn find(skin: &Skin, cloth: &Facets, spacing: f32) -> Self {
        let (mut found, mut finds) = (Self::default(), Finds::default());
        let bounds: Vec<_> = skin.mesh.patches.iter().map(|it| it.bounds(&skin.points)).collect();
        for (group, (patches, bounds)) in
            skin.mesh.patches.chunks(GROUP).zip(bounds.chunks(GROUP)).enumerate()
        {
            let whole = bounds.iter().copied().fold(Bounds::EMPTY, Bounds::joined);
            let mut is_within =
                |reach: f32| cloth.tree.find(&whole.widened(reach), &mut finds.queue).next().is_some();
            let is_near = is_within(BUMP);
            if is_near || is_within(REACH) {
                patches.iter().for_each(|it| found.reached.extend(it.own()));
            }
            for (index, (patch, bounds)) in
                (GROUP * group..).zip(patches.iter().zip(bounds)).filter(|_| is_near)
            {
                let (near, boxes) =
                    (cloth.within(&bounds.widened(BUMP), &mut finds), bounds.widened(ROUNDING).repeated());
                if near.len() == 0 {
                    continue;
                }
                found.touched.extend(near.clone().any(|it| it.0.meets(&boxes) != 0).then_some(index as u32));
                for (key, &vertex) in (cloth.points.len() + index * VERTICES..).zip(patch.own()) {
                    let over = nearest_over(skin.points[vertex as usize], near.clone(), spacing);
                    found.bumps.extend(over.map(|triangle| [key as u32, vertex, triangle]));
                }
            }
        }
        found
    }

    /// Adds the seat of each bump's triangle, if it does lie over that.
    pub fn seat_bumps(&self, skin: &Skin, (sewn, cloth): (&Sewn, &Facets), seats: &mut Vec<Seat>) {
        for some in self.bumps.chunks(4) {
            let [p, q, r, s] = fill(some);
            let (vertices, particles) = ([p[1], q[1], r[1], s[1]], sewn.mesh.four([p[2], q[2], r[2], s[2]]));
            let (triangles @ [a, b, c], outward) =
                (fours::gather(&cloth.points, particles), Vectors::gather(&skin.normals, vertices));
            let (([v, w], offset), area) =
                (fours::closest(Vectors::gather(&skin.points, vertices), triangles), (b - a).cross(c - a));
            let normal = area * (f32x4::ONE / area.length()).flipsign(area.dot(outward));
            let height = -normal.dot(offset);
            let is_over = normal.dot(outward).simd_gt(f32x4::splat(0.5))
                & height.simd_gt(f32x4::splat(-DEEPEST))
                & (height * height).simd_ge(offset.dot(offset) * 0.7 - 1e-12);
            let tilts = (normal - outward).rows();
            seats.extend(Bits(is_over.to_bitmask() & ((1 << some.len()) - 1)).map(|lane| {
                let ([a, b, c], v, w) = (particles[lane], v.as_array()[lane], w.as_array()[lane]);
                Seat {
                    cloth: Blend { particles: [a, b, c, c], weights: [1.0 - v - w, v, w, 0.0] },
                    skin: Point::at(vertices[lane]),
                    key: some[lane][0],
                    tilt: tilts[lane],
                    height: height.as_array()[lane],
                    ..Seat::default()
                }
            }));
        }
    }
}

/// Of the triangles that a point lies about over or under, the nearest within a bump's reach.
#[inline(always)]
fn nearest_over<'a>(point: f32x4, quads: impl Iterator<Item = (&'a Quad, u32)>, spacing: f32) -> Option<u32> {
    let (point, mut least, mut best) = (Vectors::repeat(point), f32x4::splat(BUMP * BUMP), u32x4::ZERO);
    for (quad, _) in quads {
        let (height, [u, v, w]) = (quad.height(point), quad.shares(point));
        let beside = u.fast_min(v).fast_min(w).fast_min(f32x4::ZERO) * spacing;
        let squares = height * height + beside * beside;
        best ^= (best ^ u32x4::from_array(quad.triangles)) & squares.simd_lt(least).to_bits();
        least = least.fast_min(squares);
    }
    let (lane, square) = lowest(least);
    (square < BUMP * BUMP).then(|| best.as_array()[lane])
}
