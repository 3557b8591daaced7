//! Every change to a running world, as data.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A change to a running world. Points are in world space, in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// A hand takes the vertex of a cloth that is nearest to a point. A pinned vertex comes along,
    /// and is pinned again where it is released.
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
    /// Changes a setting of an object or, without `object`, of the scene.
    Set {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        object: Option<String>,
        /// The setting's path in the scene file, such as "fabric.stretch.0" or "wind.gusts".
        key: String,
        value: serde_json::Value,
    },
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

/// An event that changes nothing, for a reader to fill in.
impl Default for Event {
    fn default() -> Self {
        Self { at: 0.0, command: Command::Release { hand: 0 } }
    }
}
