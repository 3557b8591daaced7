//! Every change to a running world, as data.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Frames in a second of simulated time.
pub const FRAME_RATE: f64 = 60.0;
/// A frame, in seconds.
pub(crate) const FRAME: f64 = 1.0 / FRAME_RATE;

/// Points are rounded to this many steps in a metre, so that a log of commands is small and exact.
pub(super) const STEPS_PER_METRE: f64 = 10_000.0;

/// A change to a running world. Points are in world space, in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// A hand takes the vertex of a cloth that is nearest to a point. A pinned vertex comes along,
    /// and is pinned again where it is released. Of a body it takes the flesh.
    Grab {
        object: String,
        point: [f64; 3],
        /// Which hand, 0 to 9. Default 0.
        #[serde(default)]
        hand: u8,
    },
    /// A hand pulls what it holds towards a point.
    Drag {
        point: [f64; 3],
        #[serde(default)]
        hand: u8,
    },
    /// A hand lets go.
    Release {
        #[serde(default)]
        hand: u8,
    },
    /// Pins the vertex nearest to a point, where it is.
    Pin { object: String, point: [f64; 3] },
    /// Frees the pinned vertex nearest to a point.
    Unpin { object: String, point: [f64; 3] },
    /// Cuts a cloth or a garment or, without `object`, all of them, where a triangle crosses it.
    Cut {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        object: Option<String>,
        /// The triangle's corners.
        blade: [[f64; 3]; 3],
    },
    /// Steers the scissors to a pose at a bounded speed, or brings them into the scene. They cut as they close.
    /// A key that is left out stays as it was.
    Scissors {
        /// Their throat: where the edges cross when they are wide open. At first the origin.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        point: Option<[f64; 3]>,
        /// Where the blades point. At first (1, 0, 0).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        heading: Option<[f64; 3]>,
        /// The way that the blades open, on the handles' side. At first (0, 0, 1).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        up: Option<[f64; 3]>,
        /// From 0, shut, to 1. At first 1.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opening: Option<f64>,
        /// Their length, in metres. At first 0.3. A change of size is a jump.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        size: Option<f64>,
        /// Whether they are put there at once, touching and cutting nothing on the way. Default false.
        #[serde(default)]
        jump: bool,
    },
    /// The scissors snip their way to a point, after those that they were given before.
    Snip {
        point: [f64; 3],
        /// The most that the cut advances, in m/s. By default they hurry more the further they have to go.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        speed: Option<f64>,
    },
    /// Takes the scissors out of the scene.
    Stow {},
    /// A paddler takes one stroke, after any that is under way, and no longer paddles unasked.
    Stroke {
        /// A paddle that is held.
        object: String,
        side: Side,
        /// Whether it pushes forward, to slow or back the canoe. Default false.
        #[serde(default)]
        back: bool,
        /// From 0 to 1: how far it sweeps out, to turn harder. Default 0.
        #[serde(default)]
        sweep: f64,
    },
    /// A hand takes the bone of a body that is nearest to a point. Drags then pose it, and the pose stays.
    Pose {
        object: String,
        point: [f64; 3],
        /// Which hand, 0 to 9. Default 0.
        #[serde(default)]
        hand: u8,
    },
    /// Changes a setting of an object or, without `object`, of the scene.
    Set {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        object: Option<String>,
        /// The setting's path in the scene file, such as "fabric.stretch.0" or "wind.gusts".
        key: String,
        value: serde_json::Value,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Command {
    /// With its points rounded, as they are before it takes effect.
    pub(crate) fn quantised(mut self) -> Self {
        // Adding zero makes the two zeros one.
        let rounded =
            |point: [f64; 3]| point.map(|it| (it * STEPS_PER_METRE).round() / STEPS_PER_METRE + 0.0);
        match &mut self {
            Self::Grab { point, .. }
            | Self::Pose { point, .. }
            | Self::Drag { point, .. }
            | Self::Pin { point, .. }
            | Self::Unpin { point, .. }
            | Self::Snip { point, .. }
            | Self::Scissors { point: Some(point), .. } => *point = rounded(*point),
            Self::Cut { blade, .. } => *blade = blade.map(rounded),
            Self::Release { .. }
            | Self::Scissors { .. }
            | Self::Stow {}
            | Self::Stroke { .. }
            | Self::Set { .. } => {}
        }
        self
    }

    pub(crate) fn hand(&self) -> Option<u8> {
        match *self {
            Self::Grab { hand, .. }
            | Self::Pose { hand, .. }
            | Self::Drag { hand, .. }
            | Self::Release { hand } => Some(hand),
            _ => None,
        }
    }
}

/// A command and its time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Event {
    /// In seconds; rounded to the nearest frame. Default 0.
    #[serde(default)]
    pub at: f64,
    #[serde(flatten)]
    pub command: Command,
}

impl Event {
    /// Its time is given in whole milliseconds, which are short to write and round to the same frame.
    pub(crate) fn in_frame(frame: u64, command: Command) -> Self {
        Self { at: (frame as f64 * 1000.0 / FRAME_RATE).round() / 1000.0, command }
    }

    /// How many frames have ended when it applies.
    pub(crate) fn frame(&self) -> u64 {
        (self.at * FRAME_RATE).round() as u64
    }
}

/// An event that changes nothing, for a reader to fill in.
impl Default for Event {
    fn default() -> Self {
        Self { at: 0.0, command: Command::Release { hand: 0 } }
    }
}
