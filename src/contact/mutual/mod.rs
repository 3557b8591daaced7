//! Contact of cloth with itself and with other cloth.
//!
//! Before a beat, contacts are foreseen from the velocities, and in its substeps they give thickness and
//! friction (`press`). After it, the motion is checked for collisions and mended (`guard`), so that from a
//! state with no crossings none ever appears.

mod blocks;
mod boxes;
mod descent;
mod features;
mod finder;
mod grain;
mod guard;
mod layer;
mod lever;
mod lips;
mod pair;
mod patches;
mod press;
mod rummage;
mod scraps;
mod settling;
mod sieve;

use glam::DVec3;

use self::blocks::Blocks;
use self::finder::Finder;
pub use self::guard::Mending;
use self::guard::{Findings, GUARDED_GAPS};
use self::layer::Touch;
pub use self::layer::{Layer, Outline, Scrap};
use self::lever::{Lever, LongLever};
use self::lips::Lips;
use self::pair::{Closest, Pair, pick};
use self::press::Press;
use self::rummage::Parted;
use super::{Stride, Striding};
use crate::geometry::Order;

/// Pairs that are expected within this many gaps are watched during a beat.
const WATCHED_GAPS: f64 = 1.5;
/// Vertices that end within this many gaps of where they were expected can collide only in a watched pair.
const SURPRISE_GAPS: f64 = 0.49 * (WATCHED_GAPS - GUARDED_GAPS);
/// A touch that is foreseen wrongly costs little, so an approach is followed for no more advances than these.
const FORESEEING_ADVANCES: u32 = 24;

/// All sheets' vertices.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    pub position: Vec<DVec3>,
    pub velocity: Vec<DVec3>,
    pub inverse_mass: Vec<f64>,
}

/// What has changed about the sheets that take part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    None,
    /// No more than their outlines, and they had no crossings.
    Outlines,
    Layers,
}

#[derive(Clone, Copy, Debug)]
struct Watched {
    pair: Pair,
    touch: Touch,
    /// At the beat's start.
    distance: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Mutual {
    finder: Finder,
    /// The caller fills this before each beat, and again after it.
    pub crowd: Crowd,
    /// Positions at the beat's start.
    start: Vec<DVec3>,
    watched: Blocks<Watched>,
    /// The lips that are not among them. `None` if the search gave up, and so others are missing too.
    parted: Option<Vec<Parted>>,
    presses: Blocks<Press<4>>,
    /// Those that have a vertex which is a blend.
    long_presses: Blocks<Press<12>>,
    /// Whether they have yet to see a substep.
    fresh: bool,
    /// Their particles, in order.
    pressed: Vec<u32>,
    /// Scratch, for all vertices while there are presses.
    strides: Vec<Stride>,
    /// Whether the latest beat had to be mended.
    mended: bool,
    /// Whether lips that stay apart go without contacts. They do from a cut until a beat has to be mended.
    idle_lips: bool,
}

impl Mutual {
    /// Says which sheets take part. After a change they may be tangled, and are checked for that.
    pub fn set_layers<'a>(
        &mut self,
        layers: Vec<Layer>,
        outline: impl FnMut(usize) -> Option<Outline<'a>>,
    ) -> Change {
        let earlier = &self.finder.layers;
        if layers == *earlier {
            return Change::None;
        }
        let is_alike =
            layers.iter().map(|it| it.self_collision).eq(earlier.iter().map(|it| it.self_collision));
        let change = if is_alike && !self.finder.has_tangles() { Change::Outlines } else { Change::Layers };
        let outlines: Vec<_> = (0..layers.len()).map(outline).collect();
        let (mended, idle_lips) = (self.mended, !self.mended && outlines.iter().any(Option::is_some));
        *self = Self { finder: Finder::new(layers, &outlines), mended, idle_lips, ..Self::default() };
        change
    }

    /// Whether a layer was tangled at the start of the latest beat.
    pub fn is_tangled(&self, layer: usize) -> bool {
        self.finder.is_tangled(layer)
    }

    /// How many contacts the latest beat had.
    pub fn press_count(&self) -> usize {
        self.presses.len() + self.long_presses.len()
    }

    /// The highest speed, in m/s, at which the latest contacts slide.
    pub fn sliding_speed(&self) -> f64 {
        let sliding = self.presses.iter().map(|press| press.sliding_squared(&self.crowd.velocity));
        sliding.fold(0.0, f64::at_least).sqrt()
    }

    /// Foresees the contacts of a beat that lasts `duration` seconds.
    pub fn begin_beat(&mut self, duration: f64) {
        let Self { finder, crowd, start, watched, presses, long_presses, .. } = self;
        start.clone_from(&crowd.position);
        let Crowd { position: expected, velocity, inverse_mass } = crowd;
        expected.iter_mut().zip(velocity).for_each(|(position, velocity)| *position += *velocity * duration);
        if finder.has_tangles() {
            finder.fit([start, start], None, false);
            finder.lips = Lips::Apart;
            finder.find_tangles(start);
        }
        finder.fit([start, expected], None, false);
        finder.lips = if self.idle_lips { Lips::Apart } else { Lips::Touching };
        watched.clear();
        presses.clear();
        long_presses.clear();
        self.fresh = true;
        self.parted = finder.search(WATCHED_GAPS, &mut |pair, touch| {
            let (points, expected) = (pick(pair.vertices, start), pick(pair.vertices, expected));
            let closest = pair.closest(points);
            let within = |(points, closest): ([DVec3; 4], Closest), reach: f64| {
                if closest.distance <= reach {
                    Some((points, closest))
                } else {
                    pair.first_touch(points, expected, closest, reach, FORESEEING_ADVANCES)
                }
            };
            let Some(mut meeting) = within((points, closest), WATCHED_GAPS * touch.gap) else { return };
            watched.push(Watched { pair, touch, distance: closest.distance });
            let touch = Touch { gap: finder.gap_at(&meeting.1, touch), ..touch };
            // A pair that comes in at a slant shows which way it faces only when it really touches.
            if closest.distance > WATCHED_GAPS * touch.gap {
                match within(meeting, touch.gap) {
                    Some(touching) => meeting = touching,
                    None if touch.akin => return,
                    None => {}
                }
            }
            let Some((normal, kept)) = press::bearing(pair, &meeting, touch) else { return };
            let touch = Touch { gap: kept * touch.gap, ..touch };
            if let Some(lever) = Lever::plain(&meeting.1, finder.blends()) {
                presses.extend(Press::new(lever, normal, touch, start, inverse_mass));
            } else {
                let lever = LongLever::new(&meeting.1, finder.blends());
                long_presses.extend(Press::new(lever, normal, touch, start, inverse_mass));
            }
        });
        let mut is_pressed = vec![false; start.len()];
        let mut mark = |particles: &[u32]| particles.iter().for_each(|&it| is_pressed[it as usize] = true);
        presses.iter().for_each(|press| mark(&press.particles));
        long_presses.iter().for_each(|press| mark(&press.particles));
        self.pressed.clear();
        self.pressed.extend((0..).zip(is_pressed).filter_map(|(vertex, is)| is.then_some(vertex)));
        if !self.pressed.is_empty() {
            self.strides.resize(self.start.len(), Stride::default());
        }
    }

    pub fn begin_substep(&mut self, dt: f64) {
        self.presses.for_each_mut(|press| press.begin_substep(dt as f32));
        self.long_presses.for_each_mut(|press| press.begin_substep(dt as f32));
    }

    /// Corrects one substep's motion, and says whether another pass is worth its cost. There is one motion for each layer.
    pub fn resolve(&mut self, motions: &mut [impl Striding]) -> bool {
        let Self { finder, pressed, strides, presses, long_presses, .. } = self;
        for (layer, own, vertex) in by_layer(&finder.layers, pressed) {
            strides[vertex] = motions[layer].stride(own);
        }
        if std::mem::take(&mut self.fresh) {
            presses.for_each_mut(|press| press.accept(strides));
            long_presses.for_each_mut(|press| press.accept(strides));
        }
        let mut deep = false;
        long_presses.for_each_mut(|press| _ = press.resolve(strides));
        presses.for_each_mut(|press| deep |= press.resolve(strides));
        for (layer, own, vertex) in by_layer(&finder.layers, pressed) {
            motions[layer].push_to(own, strides[vertex].end);
        }
        deep
    }

    /// Changes the crowd until its motion over the beat has no collision.
    pub fn end_beat(&mut self, duration: f64) -> Mending {
        let (start, end) = (&self.start[..], &self.crowd.position[..]);
        let mut surprising = Vec::with_capacity(start.len());
        for layer in &self.finder.layers {
            let slack = (SURPRISE_GAPS * layer.gap - self.finder.rounding()).max(0.0);
            let strayed =
                |vertex: usize| self.finder.strayed_squared(vertex, end[vertex] - start[0]) >= slack * slack;
            surprising.extend(layer.vertices().map(|vertex| self.parted.is_none() || strayed(vertex)));
        }
        if let Some(parted) = self.parted.take().filter(|it| !it.is_empty()) {
            self.finder.recheck(&parted, [start, end], Lips::Apart, &mut surprising);
        }
        let suspects = self.watched.iter().filter(|Watched { pair, touch, distance }| {
            let [a, b, c, d] = pair.vertices.map(|vertex| vertex as usize);
            // Seen from its first vertex, each element moves no farther than its farthest vertex does.
            let room = (distance - GUARDED_GAPS * touch.gap) / 2.0;
            let far = |vertex: usize| {
                (end[vertex] - start[vertex]).distance_squared(end[a] - start[a]) > room * room
            };
            !(surprising[a] || surprising[b] || surprising[c] || surprising[d])
                && (room <= 0.0 || far(b) || far(c) || far(d))
        });
        let mut found = Findings::default();
        suspects.for_each(|it| found.examine(it.pair, [start, end], it.touch, &self.finder));
        self.finder.lips = Lips::Apart;
        let (mending, _) =
            guard::mend(&mut self.crowd, start, &mut self.finder, (found, surprising), duration);
        self.mended = mending != Mending::Nothing;
        self.idle_lips &= !self.mended;
        mending
    }
}

/// For vertices in order: each one's layer, its number within that, and its number among all.
fn by_layer<'a>(
    layers: &'a [Layer],
    vertices: &'a [u32],
) -> impl Iterator<Item = (usize, usize, usize)> + 'a {
    let mut layer = 0;
    vertices.iter().map(move |&vertex| {
        while layers.get(layer + 1).is_some_and(|next| next.first <= vertex) {
            layer += 1;
        }
        (layer, (vertex - layers[layer].first) as usize, vertex as usize)
    })
}
