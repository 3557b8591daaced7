//! The guarantee: a beat's motion, taken as straight lines, is changed until nothing passes through anything.
//!
//! Pairs that would collide are pushed apart, for some rounds. Those that still collide are gathered in zones,
//! and zones grow until no collision is left (Provot 1997; Bridson et al. 2002).

use glam::DVec3;

use super::Crowd;
use super::finder::Finder;
use super::layer::Touch;
use super::lever::{Lever, LongLever};
use super::pair::{COINCIDENT, Closest, Pair, pick};
use crate::contact::Blends;
use crate::contact::zones::Zones;
use crate::geometry::Order;

/// Pairs are kept this many gaps apart. One that is already nearer may lose only a sliver of its distance.
pub const GUARDED_GAPS: f64 = 0.1;
/// A colliding pair is pushed to this many gaps apart.
const RESTORED_GAPS: f64 = 0.5;
/// Rounds of pushing, and passes over the collisions in each.
const PUSHING_ROUNDS: u32 = 8;
const PASSES: u32 = 6;
/// A pair that still collides in this round slides into trouble, whatever is done along its normal.
const STICKING_ROUND: u32 = 3;
/// After this many rounds in all, every vertex joins one zone.
const MOST_ROUNDS: u32 = 60;
/// Elements that turn together take an advance for each turn by their distance over their size, in radians.
const MOST_ADVANCES: u32 = 1024;

/// A collision, and the distance that its pair should end with.
#[derive(Clone, Copy, Debug)]
struct Collision {
    at: Closest,
    wanted: f64,
    /// Whether the push also stops the pair from sliding.
    sticks: bool,
}

#[derive(Default)]
pub struct Findings {
    collisions: Vec<Collision>,
    /// The vertices of pairs that start at one point, and so part freely.
    freed: Vec<u32>,
}

impl Findings {
    pub fn is_empty(&self) -> bool {
        self.collisions.is_empty() && self.freed.is_empty()
    }

    #[inline(never)]
    pub fn examine(&mut self, pair: Pair, [start, end]: [&[DVec3]; 2], touch: Touch, finder: &Finder) {
        let start = pick(pair.vertices, start);
        let first = pair.closest(start);
        if first.distance < COINCIDENT {
            return self.freed.extend(pair.vertices);
        }
        let guarded = GUARDED_GAPS * finder.gap_at(&first, touch);
        let kept = if first.distance > guarded / 10.0 { 0.8 } else { 0.999 };
        let floor = guarded.at_most(kept * first.distance);
        if let Some((_, at)) = pair.first_touch(start, pick(pair.vertices, end), first, floor, MOST_ADVANCES)
        {
            self.collisions.push(Collision {
                at,
                wanted: RESTORED_GAPS * finder.gap_at(&at, touch),
                sticks: false,
            });
        }
    }
}

impl Collision {
    /// An inelastic impulse that ends the pair on the side that it came from.
    fn push_apart<const N: usize>(
        &self,
        lever: Lever<N>,
        (start, end): (&[DVec3], &mut [DVec3]),
        inverse_mass: &[f64],
        moved: &mut [bool],
    ) {
        let (normal, between) = (self.at.normal, lever.between(end));
        let slip = if self.sticks {
            (between - lever.between(start)).reject_from_normalized(normal)
        } else {
            DVec3::ZERO
        };
        let push = normal * (self.wanted - normal.dot(between)).at_least(0.0) - slip;
        if push.length_squared() > 1e-6 * self.wanted * self.wanted && lever.mobility(inverse_mass) > 0.0 {
            lever.push(end, inverse_mass, push / lever.mobility(inverse_mass));
            lever.particles.into_iter().for_each(|particle| moved[particle as usize] = true);
        }
    }
}

/// The particles that carry a pair's vertices.
fn carriers(vertices: [u32; 4], blends: &Blends) -> impl Iterator<Item = usize> {
    (0..12).map(move |at| blends.of(vertices[at / 3]).parents[at % 3] as usize)
}

/// What it took to rid a beat of collisions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mending {
    Nothing,
    Pushes,
    /// Zones, which hold cloth stiffer than it is.
    Zones,
}

/// Changes the crowd until its motion from `start`, over `duration` seconds, has no collision.
/// All those among vertices that have not `moved` are `found`; the others are searched for.
/// Also returns the vertices that parted freely.
pub fn mend(
    crowd: &mut Crowd,
    start: &[DVec3],
    finder: &mut Finder,
    (mut found, mut moved): (Findings, Vec<bool>),
    duration: f64,
) -> (Mending, Vec<u32>) {
    let Crowd { position: end, velocity, inverse_mass } = crowd;
    let (mut zones, mut unmended, mut known) = (Zones::default(), Vec::new(), 0);
    let mut fitted = false;
    for round in 0..=MOST_ROUNDS {
        let complete = !moved.contains(&true) || {
            finder.fit([start, end], Some(&moved), std::mem::replace(&mut fitted, true));
            finder
                .search(GUARDED_GAPS, &mut |pair, touch| {
                    if pair.vertices.iter().any(|&vertex| moved[vertex as usize])
                        && !zones.hold_together(carriers(pair.vertices, finder.blends()))
                    {
                        found.examine(pair, [start, end], touch, finder);
                    }
                })
                .is_some()
        };
        let collisions = &mut found.collisions;
        // A tangle too dense to search has no guarantee to keep, and would never come apart if it were held.
        if (complete && collisions.len() == known) || (!complete && finder.has_tangles()) {
            break;
        }
        if round == 0 {
            unmended.clone_from(end);
        }
        // Whether or not it can be moved, a collision has to be looked at again.
        moved.fill(false);
        collisions[known..]
            .iter()
            .flat_map(|it| it.at.vertices)
            .for_each(|vertex| moved[vertex as usize] = true);
        let blends = finder.blends();
        let hopeless = !complete || round == MOST_ROUNDS;
        if round < PUSHING_ROUNDS && !hopeless {
            collisions[known..].iter_mut().for_each(|it| it.sticks = round >= STICKING_ROUND);
            for collision in (0..PASSES).flat_map(|_| &*collisions) {
                match Lever::plain(&collision.at, blends) {
                    Some(lever) => collision.push_apart(lever, (start, end), inverse_mass, &mut moved),
                    None => collision.push_apart(
                        LongLever::new(&collision.at, blends),
                        (start, end),
                        inverse_mass,
                        &mut moved,
                    ),
                }
            }
        } else {
            collisions
                .drain(..)
                .skip(known)
                .for_each(|collision| zones.join(carriers(collision.at.vertices, blends), start.len()));
            if hopeless {
                zones.join((0..start.len()).filter(|&it| blends.get(it).is_none()), start.len());
            }
            for (vertex, shift) in zones.unify(inverse_mass, |vertex| end[vertex] - start[vertex]) {
                (end[vertex], moved[vertex]) = (start[vertex] + shift, true);
            }
        }
        blends.apply(end);
        for blend in blends.all() {
            moved[blend.vertex as usize] |= blend.parents.iter().any(|&parent| moved[parent as usize]);
        }
        if hopeless {
            break;
        }
        known = collisions.len();
    }
    for ((velocity, now), before) in velocity.iter_mut().zip(end).zip(&unmended) {
        *velocity += (*now - *before) / duration;
    }
    for (vertex, mean) in zones.unify(inverse_mass, |vertex| velocity[vertex]) {
        velocity[vertex] = mean;
    }
    finder.blends().apply(velocity);
    let mending = match (unmended.is_empty(), zones.is_empty()) {
        (true, _) => Mending::Nothing,
        (false, true) => Mending::Pushes,
        (false, false) => Mending::Zones,
    };
    (mending, found.freed)
}
