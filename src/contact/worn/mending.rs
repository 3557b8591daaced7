//! If triangles of cloth cross when a step ends, their particles give up their motion against each other, in zones that
//! grow until nothing crosses (Provot 1997).

use glam::DVec3;

use super::Sewn;
use super::facets::Facets;
use super::layers::{MARGIN, Neighbours};
use crate::contact::zones::Zones;
use crate::geometry::fours::sift;
use crate::geometry::lanes::narrow;
use crate::geometry::triangle::{corners, cross};

/// Rounds in which crossing triangles only halve their relative motion, and the most rounds in all.
const ROUNDS: [usize; 2] = [5, 60];

/// Changes the places `after` a step so that no triangles cross that did not `before` it. Counts the pairs that did,
/// and adds those that it had to part to the `watched`.
pub fn mend(
    sewn: &Sewn,
    (before, origin): (&[DVec3], DVec3),
    after: &mut [DVec3],
    watched: &mut Vec<[u32; 2]>,
) -> (Neighbours, usize) {
    let triangles = &sewn.mesh.triangles[..];
    let crosses = |places: &[DVec3], [own, other]: [u32; 2]| {
        cross(corners(places, triangles[own as usize]), corners(places, triangles[other as usize]))
    };
    let (mut zones, mut round) = (Zones::default(), 0);
    loop {
        let (mut neighbours, searched) = (Neighbours::find(sewn, after, origin), after.to_vec());
        let (mut crossing, mut tangles): (Vec<_>, Vec<_>) = Default::default();
        let (mut is_fresh, first) = (vec![true; after.len()], round);
        while round < ROUNDS[1] {
            let particles = |pair: [u32; 2]| {
                pair.into_iter().flat_map(|it| sewn.mesh.triangles[it as usize]).map(|it| it as usize)
            };
            let (mut pairs, points) = (neighbours.suspects.clone(), &mut neighbours.facets.points);
            if round > first {
                let is_moved: Vec<_> =
                    triangles.iter().map(|it| corners(&is_fresh, *it) != [false; 3]).collect();
                pairs.extend(&neighbours.touching);
                pairs.retain(|&[own, other]| is_moved[own as usize] | is_moved[other as usize]);
                pairs.sort_unstable();
                pairs.dedup();
                (0..after.len())
                    .filter(|&it| is_fresh[it])
                    .for_each(|it| points[it] = narrow(after[it] - origin));
            }
            sift(&mut pairs, [(triangles, points); 2]);
            for pair in pairs.into_iter().filter(|&pair| crosses(after, pair)) {
                if crosses(before, pair) { &mut tangles } else { &mut crossing }.push(pair);
            }
            if crossing.is_empty() {
                break;
            }
            is_fresh.fill(false);
            watched.extend(&crossing);
            for pair in crossing.drain(..) {
                let mean = particles(pair).map(|it| after[it] - before[it]).sum::<DVec3>() / 6.0;
                for particle in particles(pair) {
                    after[particle] = after[particle].midpoint(before[particle] + mean);
                    is_fresh[particle] = true;
                }
                if round >= ROUNDS[0] {
                    zones.join(particles(pair), after.len());
                }
            }
            if round >= ROUNDS[0] {
                for (particle, shift) in zones.unify(&vec![1.0; after.len()], |it| after[it] - before[it]) {
                    (after[particle], is_fresh[particle]) = (before[particle] + shift, true);
                }
            }
            round += 1;
        }
        // Particles that have moved far may have met triangles that were no neighbours.
        let has_strayed =
            after.iter().zip(&searched).any(|(a, b)| a.distance_squared(*b) > f64::from(MARGIN * MARGIN));
        if !has_strayed || round >= ROUNDS[1] {
            if round > first {
                neighbours.facets = Facets::new(&sewn.mesh, after, origin);
            }
            tangles.sort_unstable();
            tangles.dedup();
            return (neighbours, tangles.len());
        }
    }
}
