//! The parts of a compound solid.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::Checked;
use super::json::Json;
use super::limits::{ANY, COORDINATE, FRACTION, LENGTH, RADIUS, ROTATION, Range};
use super::part::{Field, Part, read_fields, write_fields};
use super::tagged::read_tag;
use super::{Capsule, Cuboid, Sphere};

/// A convex part of a compound, in the compound's own coordinates. Its keys and their defaults are those of
/// the solid of the same type. Without a colour it has the compound's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Piece {
    Sphere {
        #[serde(default)]
        position: [f64; 3],
        #[serde(default = "ball_radius")]
        radius: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<[f64; 3]>,
    },
    Box {
        #[serde(default)]
        position: [f64; 3],
        #[serde(default = "box_size")]
        size: [f64; 3],
        #[serde(default)]
        rotation: [f64; 3],
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<[f64; 3]>,
    },
    Capsule {
        #[serde(default = "rod_from")]
        from: [f64; 3],
        #[serde(default = "rod_to")]
        to: [f64; 3],
        #[serde(default = "rod_radius")]
        radius: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<[f64; 3]>,
    },
}

fn ball_radius() -> f64 {
    Sphere::default().radius
}

fn box_size() -> [f64; 3] {
    Cuboid::default().size
}

fn rod_from() -> [f64; 3] {
    Capsule::default().from
}

fn rod_to() -> [f64; 3] {
    Capsule::default().to
}

fn rod_radius() -> f64 {
    Capsule::default().radius
}

impl Default for Piece {
    fn default() -> Self {
        Self::Box { position: [0.0; 3], size: box_size(), rotation: [0.0; 3], color: None }
    }
}

impl Piece {
    const KINDS: [&str; 3] = ["sphere", "box", "capsule"];

    pub(super) fn blanks() -> [Self; 3] {
        [
            Self::Sphere { position: [0.0; 3], radius: ball_radius(), color: None },
            Self::default(),
            Self::Capsule { from: rod_from(), to: rod_to(), radius: rod_radius(), color: None },
        ]
    }
}

impl Part for Piece {
    fn read(&mut self, json: &Json, _: &Range) -> Checked {
        *self = Self::blanks()[read_tag(json, "type", "type of part", &Self::KINDS)?].clone();
        read_fields(self.fields(&ANY), json, &["type"])
    }

    fn write(&mut self) -> String {
        let index = match self {
            Self::Sphere { .. } => 0,
            Self::Box { .. } => 1,
            Self::Capsule { .. } => 2,
        };
        write_fields(
            Some(("type", Self::KINDS[index])),
            self.fields(&ANY),
            Self::blanks()[index].fields(&ANY),
        )
    }

    fn fields(&mut self, _: &'static Range) -> Vec<Field<'_>> {
        let key = Field::optional;
        match self {
            Self::Sphere { position, radius, color } => vec![
                key("position", position, &COORDINATE),
                key("radius", radius, &RADIUS),
                key("color", color, &FRACTION),
            ],
            Self::Box { position, size, rotation, color } => vec![
                key("position", position, &COORDINATE),
                key("size", size, &LENGTH),
                key("rotation", rotation, &ROTATION),
                key("color", color, &FRACTION),
            ],
            Self::Capsule { from, to, radius, color } => vec![
                key("from", from, &COORDINATE),
                key("to", to, &COORDINATE),
                key("radius", radius, &RADIUS),
                key("color", color, &FRACTION),
            ],
        }
    }
}
