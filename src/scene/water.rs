//! Water, and the canoe and paddle, as a scene file describes them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::{Checked, Fault, number, quote};
use super::limits::WAVE_STEPS;
use super::{Object, Paddle, Scene, Traits};

/// A rectangle of water of 1000 kg/m3, centred on x = z = 0, over a flat bed. Fixed solids that stand in it are its
/// shoals, shores and walls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Water {
    /// Default: the type.
    pub name: String,
    /// Metres along x, then z. Default (6, 6).
    pub size: [f64; 2],
    /// Cells along x, then z. Default (128, 128).
    pub resolution: [u32; 2],
    /// The still surface's height, in metres. Default 0.
    pub level: f64,
    /// From the level to the bed, in metres. Default 1.
    pub depth: f64,
    /// The rate at which the water's velocity decays, in 1/s. A wave's height decays at half of it. Default 0.5.
    pub damping: f64,
    /// Default "reflecting".
    pub edges: Edges,
    /// Along x, then z, in m/s. It needs absorbing edges. Default (0, 0).
    pub current: [f64; 2],
    /// The name of a solid that the rectangle stays centred on. It needs absorbing edges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow: Option<String>,
    /// Default "map".
    pub resistance: Resistance,
    pub waves: Vec<Wave>,
    /// Where the report gives the surface's height.
    pub gauges: Vec<Spot>,
    /// Of deep water: red, green and blue in sRGB, 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
}

impl Default for Water {
    fn default() -> Self {
        Self {
            name: String::new(),
            size: [6.0; 2],
            resolution: [128; 2],
            level: 0.0,
            depth: 1.0,
            damping: 0.5,
            edges: Edges::Reflecting,
            current: [0.0; 2],
            follow: None,
            resistance: Resistance::Map,
            waves: Vec::new(),
            gauges: Vec::new(),
            color: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edges {
    /// A closed basin, with walls.
    Reflecting,
    /// Open water: waves die out in the outer eighth, and beyond it lies still water without end.
    Absorbing,
}

/// Where the water's resistance to a moving solid comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Resistance {
    /// The solid's fluid resistance map.
    Map,
    /// The boundary condition only: the water that a solid sweeps takes its velocity.
    Boundary,
}

/// A hump that the water starts with or, with a frequency, a source of waves. It is round, or a ridge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Wave {
    /// Its middle, or one end of the ridge: x and z in metres. Default (0, 0).
    pub from: [f64; 2],
    /// The ridge's other end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<[f64; 2]>,
    /// At this distance it has fallen to 1/e, in metres. Default 0.2.
    pub width: f64,
    /// In metres. A narrow ridge with a frequency sends waves of this amplitude both ways. Default 0.02.
    pub height: f64,
    /// In Hz.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frequency: Option<f64>,
}

impl Default for Wave {
    fn default() -> Self {
        Self { from: [0.0; 2], to: None, width: 0.2, height: 0.02, frequency: None }
    }
}

/// A place on the water, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spot {
    pub x: f64,
    pub z: f64,
}

/// A free solid: a canoe 4.6 m long, with its paddler. It points along its own x, and its right side is at +z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Canoe {
    /// Default: the type, numbered from the second on.
    pub name: String,
    /// The middle of its keel, in metres. Default (0, 0, 0).
    pub position: [f64; 3],
    /// Degrees about x, then y, then z of the world. Default (0, 0, 0).
    pub rotation: [f64; 3],
    /// With its paddler, in kg. Default 100.
    pub mass: f64,
    /// Whether it has a mast with two spars, which hold the cloth that starts inside them. Default false.
    pub mast: bool,
    /// At the start, in m/s. Default (0, 0, 0).
    pub velocity: [f64; 3],
    /// Coulomb coefficient. Default 0.3.
    pub friction: f64,
    /// Red, green and blue in sRGB, 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
}

impl Default for Canoe {
    fn default() -> Self {
        let (name, position, rotation, velocity) = Default::default();
        Self { name, position, rotation, mass: 100.0, mast: false, velocity, friction: 0.3, color: None }
    }
}

impl Canoe {
    /// Its body counts as having a volume of 1 m3.
    pub(crate) fn traits(&self) -> Traits {
        let Self { friction, color, velocity, mass, mast, .. } = *self;
        Traits { friction, color, velocity, density: Some(mass), holds: mast, ..Traits::default() }
    }
}

impl Water {
    /// In a frame, at the least, for waves of some speed. They may cross 0.85 of what is stable in a step.
    pub(crate) fn steps(&self, speed: f64) -> f64 {
        let [x, z] = [0, 1].map(|axis| f64::from(self.resolution[axis]) / self.size[axis]);
        (speed * (x * x + z * z).sqrt() / (0.85 * super::FRAME_RATE)).ceil()
    }

    pub(super) fn check_rules(&self) -> Checked {
        let refuse = |key: &str, cause: String| Err(Fault::new(cause).under(key));
        let (speed, [x, z]) = ((9.81 * self.depth).sqrt(), self.current);
        if self.edges == Edges::Reflecting && (self.follow.is_some() || self.current != [0.0; 2]) {
            let key = if self.follow.is_some() { "follow" } else { "current" };
            return refuse(key, r#"is for open water; add "edges": "absorbing""#.into());
        }
        if x * x + z * z > 0.64 * speed * speed {
            return refuse(
                "current",
                format!("must be under 0.8 of the waves' speed, which is {speed:.2} m/s"),
            );
        }
        if self.steps(speed) > WAVE_STEPS {
            let cause = format!(
                "in water this deep, cells this small need {} steps a frame; the limit is {WAVE_STEPS}",
                number(self.steps(speed))
            );
            return refuse("resolution", cause);
        }
        match self.waves.iter().position(|wave| wave.height.abs() > self.depth) {
            Some(index) => {
                Err(Fault::new("must not exceed the depth").under("height").under(index).under("waves"))
            }
            None => Ok(()),
        }
    }
}

impl Scene {
    pub(crate) fn water(&self) -> Option<&Water> {
        self.objects
            .iter()
            .find_map(|object| if let Object::Water(water) = object { Some(&**water) } else { None })
    }

    /// The rules that tie an object to others.
    pub(super) fn check_afloat(&self, object: &Object) -> Checked {
        let named = |key: &str, name: &str, kind: &str, fits: fn(&Object) -> bool| {
            if self.objects.iter().any(|it| it.name() == name && fits(it)) {
                return Ok(());
            }
            Err(Fault::new(format!("no {kind} is named {}", quote(name))).under(key))
        };
        match object {
            Object::Water(water) if self.water().is_some_and(|first| first.name != water.name) => {
                Err(Fault::new("a scene has at most one water").under("type"))
            }
            Object::Water(water) => water
                .follow
                .as_ref()
                .map_or(Ok(()), |name| named("follow", name, "solid", |it| it.traits().is_some())),
            Object::Paddle(Paddle { canoe: Some(_), hinge: Some(_), .. }) => {
                Err(Fault::new("a paddle that is held cannot have one").under("hinge"))
            }
            Object::Paddle(Paddle { canoe: canoe @ Some(name), name: own, .. }) => {
                let is_held_there =
                    |it: &&Object| matches!(it, Object::Paddle(other) if other.canoe == *canoe);
                if self.objects.iter().find(is_held_there).is_some_and(|first| first.name() != own) {
                    return Err(Fault::new("has one paddler, who holds an earlier paddle").under("canoe"));
                }
                named("canoe", name, "canoe", |it| matches!(it, Object::Canoe(_)))
            }
            _ => Ok(()),
        }
    }
}
