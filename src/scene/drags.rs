//! The compact form that `drag` events take in a link.
//!
//! A pointer's speed changes little from one frame to the next, so each point is stored as its miss of the
//! line through the two before it. Like numbers stand together, which suits the compression that follows.

use serde::{Deserialize, Serialize};

use super::command::STEPS_PER_METRE;
use super::limits::{EVENTS, HANDS};
use super::{Command, Event};

/// Fewer drags than this stay in the JSON.
const FEWEST: usize = 8;
/// A drag, or a step of a stroke, has six numbers of at most five bytes each, and each list has its length.
const MOST_BYTES: usize = 30 * (EVENTS + 2);
/// The packed form of no drags: six empty lists.
pub(super) const NONE: [u8; 6] = [0; 6];

/// Each list has one item for each drag. Links hold this in postcard's format, so it must never change.
#[derive(Default, Serialize, Deserialize)]
struct Columns {
    /// How many other events stand between the drag before and this one.
    skipped: Vec<u32>,
    hands: Vec<u8>,
    /// Since the drag before.
    frames: Vec<i32>,
    misses: [Vec<i32>; 3],
}

/// A pointer's latest place and latest move along one axis, in steps. Sums wrap, so that any numbers are safe.
#[derive(Clone, Copy, Default)]
pub(super) struct Track {
    place: i32,
    stride: i32,
}

impl Track {
    pub fn at(place: i32) -> Self {
        Self { place, stride: 0 }
    }

    pub fn expected(&self) -> i32 {
        self.place.wrapping_add(self.stride)
    }

    pub fn go_to(&mut self, place: i32) {
        *self = Self { place, stride: place.wrapping_sub(self.place) };
    }
}

fn drag(frame: u64, hand: u8, steps: [i32; 3]) -> Event {
    Event::in_frame(frame, Command::Drag { point: steps.map(|it| f64::from(it) / STEPS_PER_METRE), hand })
}

/// The frame, hand and steps of a drag that they give back exactly.
fn parts(event: &Event) -> Option<(i32, u8, [i32; 3])> {
    let Command::Drag { point, hand } = event.command else { return None };
    let steps = point.map(|value| (value * STEPS_PER_METRE).round() as i32);
    (drag(event.frame(), hand, steps) == *event).then_some((event.frame() as i32, hand, steps))
}

/// Takes the drags out of checked events, if that is worth it.
pub(super) fn pack(events: &mut Vec<Event>) -> Option<Vec<u8>> {
    let (mut columns, mut tracks) = (Columns::default(), [[Track::default(); 3]; HANDS]);
    let (mut skipped, mut latest) = (0, 0);
    for event in events.iter() {
        let Some((frame, hand, point)) = parts(event) else {
            skipped += 1;
            continue;
        };
        columns.skipped.push(std::mem::take(&mut skipped));
        columns.hands.push(hand);
        columns.frames.push(frame - std::mem::replace(&mut latest, frame));
        for (axis, track) in tracks[usize::from(hand)].iter_mut().enumerate() {
            columns.misses[axis].push(point[axis].wrapping_sub(track.expected()));
            track.go_to(point[axis]);
        }
    }
    let bytes = postcard::to_allocvec(&columns).ok().filter(|_| columns.hands.len() >= FEWEST)?;
    events.retain(|event| parts(event).is_none());
    Some(bytes)
}

/// Puts packed drags back among the other events, and gives the bytes that follow them.
/// `None` if the bytes do not start with what [`pack`] writes.
pub(super) fn unpack(bytes: &[u8], others: Vec<Event>) -> Option<(Vec<Event>, &[u8])> {
    if bytes.len() > MOST_BYTES {
        return None;
    }
    let (Columns { skipped, hands, frames, misses }, rest) = postcard::take_from_bytes(bytes).ok()?;
    let lengths = [skipped.len(), frames.len(), misses[0].len(), misses[1].len(), misses[2].len()];
    if lengths != [hands.len(); 5] || hands.len() + others.len() > EVENTS {
        return None;
    }
    let (mut events, mut others) = (Vec::new(), others.into_iter());
    let (mut tracks, mut frame) = ([[Track::default(); 3]; HANDS], 0_u64);
    for (index, &hand) in hands.iter().enumerate() {
        for _ in 0..skipped[index] {
            events.push(others.next()?);
        }
        frame = frame.checked_add_signed(frames[index].into())?;
        let tracks = tracks.get_mut(usize::from(hand))?;
        for (track, misses) in tracks.iter_mut().zip(&misses) {
            track.go_to(track.expected().wrapping_add(misses[index]));
        }
        events.push(drag(frame, hand, tracks.map(|track| track.place)));
    }
    events.extend(others);
    Some((events, rest))
}
