//! The compact form that the strokes of the knife and the scissors take in a link.
//!
//! Within a stroke, a command differs from the last of its kind in one point only. As for drags, that point is
//! stored as its miss of the line through the two before it. A stroke's first command stays in the JSON.

use serde::{Deserialize, Serialize};

use super::command::STEPS_PER_METRE;
use super::drags::Track;
use super::limits::EVENTS;
use super::{Command, Event};

/// Fewer commands than this stay in the JSON.
const FEWEST: usize = 8;
const KINDS: u8 = 3;
/// The units that misses can be counted in, in steps. A pointer is seldom worth a tenth of a millimetre.
const GRAINS: [i32; 4] = [1, 10, 100, 1000];

/// Each list has one item for each command. Links hold this in postcard's format, so it must never change.
#[derive(Default, Serialize, Deserialize)]
struct Columns {
    /// How many other events stand between the command before and this one.
    skipped: Vec<u32>,
    /// The command's kind, plus `KINDS` times its grain's index.
    forms: Vec<u8>,
    /// Since the command before.
    frames: Vec<i32>,
    misses: [Vec<i32>; 3],
}

/// A command's kind, and the point that moves during a stroke, in steps.
fn head(command: &Command) -> Option<(u8, [i32; 3])> {
    let (kind, point) = match *command {
        Command::Cut { blade: [_, _, point], .. } => (0, point),
        Command::Snip { point, .. } => (1, point),
        Command::Scissors { point: Some(point), .. } => (2, point),
        _ => return None,
    };
    Some((kind, point.map(|value| (value * STEPS_PER_METRE).round() as i32)))
}

/// The latest command of one kind.
struct Stroke {
    latest: Command,
    tracks: [Track; 3],
}

impl Stroke {
    /// The event that carries it on to a point.
    fn next(&self, frame: u64, steps: [i32; 3]) -> Event {
        let (mut command, to) = (self.latest.clone(), steps.map(|it| f64::from(it) / STEPS_PER_METRE));
        match &mut command {
            Command::Cut { blade, .. } => *blade = [blade[0], blade[2], to],
            Command::Snip { point, .. } => *point = to,
            Command::Scissors { point, jump, .. } => (*point, *jump) = (Some(to), false),
            _ => {}
        }
        Event::in_frame(frame, command)
    }

    fn go_on(&mut self, event: &Event, steps: [i32; 3]) {
        self.latest.clone_from(&event.command);
        self.tracks.iter_mut().zip(steps).for_each(|(track, place)| track.go_to(place));
    }
}

#[derive(Default)]
struct Strokes([Option<Stroke>; KINDS as usize]);

impl Strokes {
    /// Takes note of an event that stays in the JSON.
    fn begin(&mut self, event: &Event) {
        if let Some((kind, steps)) = head(&event.command) {
            self.0[usize::from(kind)] =
                Some(Stroke { latest: event.command.clone(), tracks: steps.map(Track::at) });
        }
    }
}

/// Takes the strokes out of checked events, if that is worth it.
pub(super) fn pack(events: &mut Vec<Event>) -> Option<Vec<u8>> {
    let (mut columns, mut strokes, mut others) = (Columns::default(), Strokes::default(), Vec::new());
    let (mut skipped, mut latest) = (0, 0);
    for event in events.iter() {
        let continued = head(&event.command).and_then(|(kind, steps)| {
            let stroke = strokes.0[usize::from(kind)].as_mut()?;
            (stroke.next(event.frame(), steps) == *event).then_some((kind, steps, stroke))
        });
        let Some((kind, steps, stroke)) = continued else {
            strokes.begin(event);
            others.push(event.clone());
            skipped += 1;
            continue;
        };
        let misses = [0, 1, 2].map(|axis| steps[axis].wrapping_sub(stroke.tracks[axis].expected()));
        stroke.go_on(event, steps);
        let grain = GRAINS.iter().rposition(|grain| steps.iter().chain(&misses).all(|it| it % grain == 0))?;
        let frame = event.frame() as i32;
        columns.skipped.push(std::mem::take(&mut skipped));
        columns.forms.push(kind + KINDS * grain as u8);
        columns.frames.push(frame - std::mem::replace(&mut latest, frame));
        columns.misses.iter_mut().zip(misses).for_each(|(column, miss)| column.push(miss / GRAINS[grain]));
    }
    let bytes = postcard::to_allocvec(&columns).ok().filter(|_| columns.forms.len() >= FEWEST)?;
    *events = others;
    Some(bytes)
}

/// Puts packed strokes back among the other events. `None` if the bytes are not what [`pack`] writes.
pub(super) fn unpack(bytes: &[u8], others: Vec<Event>) -> Option<Vec<Event>> {
    let (Columns { skipped, forms, frames, misses }, rest) = postcard::take_from_bytes(bytes).ok()?;
    let lengths = [skipped.len(), frames.len(), misses[0].len(), misses[1].len(), misses[2].len()];
    if !rest.is_empty() || lengths != [forms.len(); 5] || forms.len() + others.len() > EVENTS {
        return None;
    }
    let (mut events, mut others) = (Vec::new(), others.into_iter());
    let (mut strokes, mut frame) = (Strokes::default(), 0_u64);
    for (index, &form) in forms.iter().enumerate() {
        for _ in 0..skipped[index] {
            events.push(others.next().inspect(|event| strokes.begin(event))?);
        }
        frame = frame.checked_add_signed(frames[index].into())?;
        let stroke = strokes.0[usize::from(form % KINDS)].as_mut()?;
        let grain = *GRAINS.get(usize::from(form / KINDS))?;
        let miss = |axis: usize| misses[axis][index].wrapping_mul(grain);
        let steps = [0, 1, 2].map(|axis| stroke.tracks[axis].expected().wrapping_add(miss(axis)));
        let event = stroke.next(frame, steps);
        stroke.go_on(&event, steps);
        events.push(event);
    }
    events.extend(others);
    Some(events)
}
