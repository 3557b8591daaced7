//! Where cloth presses in past the skin, the skin is dented until nothing crosses.

use glam::DVec3;
use wide::f32x4;

use super::Sewn;
use super::facets::{Facets, Quad, ROUNDING};
use super::grid::Bounds;
use super::patches::VERTICES;
use super::skin::{Seat, Skin};
use crate::geometry::Order;
use crate::geometry::lanes::{Bits, Vectors, narrow};
use crate::geometry::triangle::{corners, cross};

/// A dent's first depth in metres, the factor by which each further one is deeper, and the most of those.
const DENTING: (f64, f64, usize) = (1e-3, 1.25, 18);
/// After so many, a dent goes towards the vertex's bone. An ear or a finger is too thin to go along its normals.
const ALONG_NORMALS: usize = 3;

/// Five groups of four bits: whether a point is over each triangle, under it, or past each of its three sides.
#[inline(always)]
fn outcode(quad: &Quad, point: f32x4) -> u32 {
    let (point, [flat, beside]) =
        (Vectors::repeat(point), [f32x4::splat(-ROUNDING), f32x4::splat(-100.0 * ROUNDING)]);
    let (height, [u, v, w]) = (quad.height(point), quad.shares(point));
    height.simd_lt(flat).to_bitmask()
        | height.simd_gt(-flat).to_bitmask() << 4
        | u.simd_lt(beside).to_bitmask() << 8
        | v.simd_lt(beside).to_bitmask() << 12
        | w.simd_lt(beside).to_bitmask() << 16
}

/// The lanes in which some group of an outcode is set.
#[inline(always)]
fn clear(code: u32) -> u32 {
    code | code >> 4 | code >> 8 | code >> 12 | code >> 16
}

/// Each dented vertex with its shift, and how many triangles of the skin still cross cloth. `patches` are those whose
/// boxes reach it.
pub fn find(
    skin: &Skin,
    (seats, mut patches): (&[Seat], Vec<u32>),
    (sewn, places, cloth): (&Sewn, &[DVec3], &Facets),
) -> (Vec<(u32, DVec3)>, usize) {
    let mut depths = vec![0.0_f64; skin.places.len()];
    let homes = |vertex: u32| skin.mesh.fan(vertex).iter().map(|&it| skin.mesh.homes[it as usize]);
    for seat in seats.iter().filter(|it| it.height < 0.5 * DENTING.0) {
        for vertex in seat.skin.corners {
            if depths[vertex as usize] == 0.0 {
                patches.extend(homes(vertex));
            }
            depths[vertex as usize] = depths[vertex as usize].at_least(DENTING.0 - seat.height);
        }
    }
    let mut shifts: Vec<_> = skin.normals.iter().zip(depths).map(|(normal, depth)| normal * -depth).collect();
    let dented = |shifts: &[DVec3], vertex: u32| skin.places[vertex as usize] + shifts[vertex as usize];
    let mut points: Vec<_> =
        (0..shifts.len() as u32).map(|it| narrow(dented(&shifts, it) - cloth.origin)).collect();
    let (mut near, mut crossing, mut depth) = (Vec::new(), Vec::new(), DENTING.0);
    for round in 0..=DENTING.2 {
        crossing.clear();
        patches.sort_unstable();
        patches.dedup();
        for patch in patches.iter().map(|&it| &skin.mesh.patches[it as usize]) {
            cloth.within(&Bounds::of_patch(patch, &points).widened(ROUNDING), &mut near);
            let (mut found, at) = (0, |vertex: u32| dented(&shifts, vertex));
            for &(quad, lanes) in &near {
                // Skin mostly lies under all the cloth that is near it.
                let mut highest = f32x4::splat(f32::MIN);
                for &(vertex, _) in &patch.vertices {
                    highest = highest.fast_max(quad.height(Vectors::repeat(points[vertex as usize])));
                }
                let lanes = lanes & highest.simd_gt(f32x4::splat(-ROUNDING)).to_bitmask();
                if lanes == 0 {
                    continue;
                }
                let (mut codes, mut all) = ([0; VERTICES], u32::MAX);
                for (code, &(vertex, _)) in codes.iter_mut().zip(&patch.vertices) {
                    *code = outcode(quad, points[vertex as usize]);
                    all &= *code;
                }
                if lanes & !clear(all) == 0 {
                    continue;
                }
                for (rank, &(triangle, [a, b, c])) in patch.triangles.iter().enumerate() {
                    let common = codes[usize::from(a)] & codes[usize::from(b)] & codes[usize::from(c)];
                    for lane in Bits(lanes & !clear(common)) {
                        let own = skin.mesh.triangles[triangle as usize];
                        let other = corners(places, sewn.mesh.triangles[quad.triangles[lane] as usize]);
                        if found & 1 << rank == 0 && cross([at(own[0]), at(own[1]), at(own[2])], other) {
                            found |= 1 << rank;
                            crossing.push(own);
                        }
                    }
                }
            }
        }
        if crossing.is_empty() || round == DENTING.2 {
            break;
        }
        let mut vertices = crossing.as_flattened().to_vec();
        vertices.sort_unstable();
        vertices.dedup();
        patches.clear();
        for vertex in vertices {
            let inward = (round >= ALONG_NORMALS)
                .then(|| skin.towards_bone(vertex, dented(&shifts, vertex)))
                .flatten();
            shifts[vertex as usize] += inward.unwrap_or(-skin.normals[vertex as usize]) * depth;
            points[vertex as usize] = narrow(dented(&shifts, vertex) - cloth.origin);
            patches.extend(homes(vertex));
        }
        depth *= DENTING.1;
    }
    ((0..).zip(shifts).filter(|it| it.1 != DVec3::ZERO).collect(), crossing.len())
}
