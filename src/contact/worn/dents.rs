//! Where cloth presses in past the skin, the skin is dented until nothing crosses.

use glam::DVec3;
use wide::f32x4;

use super::facets::Facets;
use super::poking::{Storage, suspects};
use super::{Seat, Sewn, Skin};
use crate::geometry::lanes::{narrow, widen};
use crate::geometry::triangle::{corners, cross};

/// A dent's first depth in metres, the factor by which each further one is deeper, and the most of those.
const DENTING: (f64, f64, usize) = (1e-3, 1.25, 18);
/// After so many, a dent goes towards the vertex's bone. An ear or a finger is too thin to go along its normals.
const ALONG_NORMALS: usize = 3;

/// The skin with its dents so far.
struct Dented<'a> {
    skin: &'a Skin,
    points: Vec<f32x4>,
    /// Each dented vertex with its shift, and for every vertex its place in that list, or more.
    dents: Vec<(u32, DVec3)>,
    ranks: Vec<u32>,
    /// Those that have yet to be looked at as they are now.
    patches: Vec<u32>,
}

impl Dented<'_> {
    #[inline]
    fn shift(&self, vertex: u32) -> DVec3 {
        self.dents.get(self.ranks[vertex as usize] as usize).map_or(DVec3::ZERO, |it| it.1)
    }

    #[inline]
    fn place(&self, vertex: u32) -> DVec3 {
        self.skin.places[vertex as usize] + self.shift(vertex)
    }

    fn dent(&mut self, vertex: u32, shift: DVec3) {
        let (rank, mesh) = (&mut self.ranks[vertex as usize], &self.skin.mesh);
        if *rank == u32::MAX {
            *rank = self.dents.len() as u32;
            self.dents.push((vertex, DVec3::ZERO));
        }
        self.dents[*rank as usize].1 += shift;
        self.points[vertex as usize] = narrow(self.place(vertex) - self.skin.origin());
        self.patches.extend(mesh.fan(vertex).iter().map(|&it| mesh.homes[it as usize]));
    }
}

/// Each dented vertex with its shift, and how many pairs of triangles still cross. `patches` are those whose
/// boxes reach it.
pub fn find(
    skin: &Skin,
    (seats, patches): (&[Seat], Vec<u32>),
    (sewn, places, cloth): (&Sewn, &[DVec3], &Facets),
) -> (Vec<(u32, DVec3)>, usize) {
    let (points, ranks) = (skin.points.clone(), vec![u32::MAX; skin.points.len()]);
    let mut dented = Dented { skin, points, dents: Vec::new(), ranks, patches };
    let inward = |vertex: u32| -widen(skin.normals[vertex as usize]);
    for seat in seats.iter().filter(|it| f64::from(it.height) < 0.5 * DENTING.0) {
        for vertex in seat.skin.corners {
            let missing = DENTING.0 - f64::from(seat.height) - dented.shift(vertex).dot(inward(vertex));
            if missing > 1e-7 {
                dented.dent(vertex, inward(vertex) * missing);
            }
        }
    }
    let (mut storage, mut pairs, mut depth) = (Storage::default(), Vec::new(), DENTING.0);
    let mut seen = vec![usize::MAX; skin.mesh.patches.len()];
    for round in 0..=DENTING.2 {
        pairs.clear();
        for patch in dented.patches.drain(..).map(|it| it as usize) {
            if std::mem::replace(&mut seen[patch], round) != round {
                suspects(&skin.mesh.patches[patch], &dented.points, cloth, &mut storage, &mut pairs);
            }
        }
        pairs.retain(|&[own, other]| {
            let [a, b, c] = skin.mesh.triangles[own as usize];
            cross(
                [dented.place(a), dented.place(b), dented.place(c)],
                corners(places, sewn.mesh.triangles[other as usize]),
            )
        });
        if pairs.is_empty() || round == DENTING.2 {
            break;
        }
        let mut vertices: Vec<_> = pairs.iter().flat_map(|it| skin.mesh.triangles[it[0] as usize]).collect();
        vertices.sort_unstable();
        vertices.dedup();
        for vertex in vertices {
            let way =
                (round >= ALONG_NORMALS).then(|| skin.towards_bone(vertex, dented.place(vertex))).flatten();
            dented.dent(vertex, way.unwrap_or(inward(vertex)) * depth);
        }
        depth *= DENTING.1;
    }
    (dented.dents, pairs.len())
}
