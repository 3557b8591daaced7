//! Every key of the scene format, with its range.
//!
//! The macros match their types exhaustively, so a new field or variant does not compile until it is here.

use super::error::{Checked, Fault, one_of, unknown, unsupported};
use super::json::Json;
use super::limits::*;
use super::part::{Field, Part, missing, read_fields, read_word, write_fields};
use super::{
    Camera, Capsule, Cloth, Command, Cuboid, Event, Integrator, Model, Object, PinBox, Plane, Plot, Quality,
    Scene, Shader, SolidContact, Sphere, Springs, View, Wind,
};
use crate::fabric::{Fabric, FabricChoice, PRESETS};

/// A struct as an object whose keys are all `optional` or all `required`.
macro_rules! record {
    ($type:ty, $presence:ident { $($key:ident: $range:expr),* $(,)? }) => {
        impl Part for $type {
            fn read(&mut self, json: &Json, _: &Range) -> Checked {
                read_fields(self.fields(&ANY), json, &[])
            }

            fn write(&mut self) -> String {
                write_fields(None, self.fields(&ANY), Self::default().fields(&ANY))
            }

            fn fields(&mut self, _: &'static Range) -> Vec<Field<'_>> {
                let Self { $($key),* } = self;
                vec![$(Field::$presence(stringify!($key), $key, &$range)),*]
            }
        }
    };
}

/// An enum as one of some words.
macro_rules! words {
    ($type:ty, $kind:literal { $($variant:ident: $word:literal),* $(,)? }) => {
        impl Part for $type {
            fn read(&mut self, json: &Json, _: &Range) -> Checked {
                read_word(json, $kind, &[$($word),*]).map(|index| *self = [$(Self::$variant),*][index])
            }

            fn write(&mut self) -> String {
                match self { $(Self::$variant => concat!('"', $word, '"')),* }.into()
            }
        }
    };
}

record!(
    Scene,
    optional {
        version: VERSIONS,
        title: TITLE,
        description: DESCRIPTION,
        quality: ANY,
        gravity: GRAVITY,
        wind: ANY,
        camera: ANY,
        view: ANY,
        objects: OBJECT_LIST,
        events: EVENT_LIST,
    }
);
record!(Wind, optional { velocity: WIND, gusts: FRACTION });
record!(Camera, optional { position: CAMERA_COORDINATE, target: CAMERA_COORDINATE, fov: FIELD_OF_VIEW });
record!(
    View,
    optional {
        shader: ANY,
        ambient: ANY,
        diffuse: ANY,
        specular: ANY,
        wire_structural: ANY,
        wire_shear: ANY,
        wire_bending: ANY,
        bump: BUMP,
        displacement: DISPLACEMENT,
        sphere_segments: SPHERE_SEGMENTS,
        strain_scale: STRAIN_SCALE,
        plot: ANY,
    }
);
record!(
    Cloth,
    optional {
        name: NAME,
        size: LENGTH,
        resolution: RESOLUTION,
        origin: COORDINATE,
        warp: DIRECTION,
        weft: DIRECTION,
        model: ANY,
        fabric: ANY,
        springs: ANY,
        integrator: ANY,
        substeps: SUBSTEPS,
        damping: DAMPING,
        air_drag: AIR_DRAG,
        self_collision: ANY,
        pins: PIN_LIST,
        color: FRACTION,
    }
);
record!(
    Fabric,
    optional {
        areal_density: AREAL_DENSITY,
        thickness: THICKNESS,
        stretch: STRETCH,
        shear: SHEAR,
        bend: BEND,
        friction: FRICTION,
    }
);
record!(
    Springs,
    optional {
        ks: SPRING_STIFFNESS,
        density: SPRING_DENSITY,
        damping: PERCENT,
        thickness: THICKNESS,
        structural: ANY,
        shear: ANY,
        bending: ANY,
        provot: ANY,
        contact: ANY,
        jitter: JITTER,
    }
);
record!(PinBox, required { min: PIN_COORDINATE, max: PIN_COORDINATE });
record!(
    Sphere,
    optional { name: NAME, position: COORDINATE, radius: RADIUS, friction: FRICTION, color: FRACTION }
);
record!(
    Plane,
    optional { name: NAME, point: COORDINATE, normal: DIRECTION, friction: FRICTION, color: FRACTION }
);
record!(
    Cuboid,
    optional {
        name: NAME,
        position: COORDINATE,
        size: LENGTH,
        rotation: ROTATION,
        friction: FRICTION,
        color: FRACTION,
    }
);
record!(
    Capsule,
    optional {
        name: NAME,
        from: COORDINATE,
        to: COORDINATE,
        radius: RADIUS,
        friction: FRICTION,
        color: FRACTION,
    }
);

words!(Quality, "quality" { Live: "live", Accurate: "accurate" });
words!(Model, "model" { Woven: "woven", Springs: "springs" });
words!(Integrator, "integrator" { Tuned: "tuned", Verlet: "verlet", Euler: "euler" });
words!(SolidContact, "contact rule" { Coulomb: "coulomb", Cs184: "cs184" });
words!(Plot, "plot" { None: "none", Energy: "energy" });
words!(Shader, "shader" {
    Fabric: "fabric", Wireframe: "wireframe", Normals: "normals", Diffuse: "diffuse", BlinnPhong: "blinn_phong",
    Texture: "texture", Bump: "bump", Displacement: "displacement", Mirror: "mirror", Strain: "strain",
});

impl Part for FabricChoice {
    fn read(&mut self, json: &Json, range: &Range) -> Checked {
        let mut values = Fabric::default();
        match json {
            Json::Text(name) => *self = Self::Preset(name.to_string()),
            _ if json.get("strength").is_some() => return Err(unsupported("tearing").under("strength")),
            Json::Map(_) => *self = values.read(json, range).map(|()| Self::Values(values))?,
            _ => return Err(json.is_not("a preset's name, or values in braces")),
        }
        Ok(())
    }

    fn write(&mut self) -> String {
        match self {
            Self::Preset(name) => name.write(),
            Self::Values(values) => values.write(),
        }
    }

    /// A preset turns into its values, so that one of them can be set.
    fn fields(&mut self, range: &'static Range) -> Vec<Field<'_>> {
        *self = Self::Values(self.values());
        if let Self::Values(values) = self { values.fields(range) } else { Vec::new() }
    }

    fn check(&mut self, range: &'static Range) -> Checked {
        match (self.preset(), self) {
            (Some(_), _) => Ok(()),
            (None, Self::Values(values)) => values.check(range),
            (None, Self::Preset(name)) => Err(unknown("fabric", name, &PRESETS.each_ref().map(|it| it.name))),
        }
    }
}

/// Reads the key that says which variant an object is.
fn read_tag(json: &Json, key: &str, kind: &str, known: &[&str]) -> Checked<usize> {
    json.entries()?;
    let absent = || Fault::new(format!("{} ({})", missing(key, json, &[]).cause, one_of(known)));
    read_word(json.get(key).ok_or_else(absent)?, kind, known).map_err(|fault| fault.under(key))
}

fn is_word(json: &Json, key: &str, word: &str) -> bool {
    matches!(json.get(key), Some(Json::Text(text)) if text == word)
}

impl Object {
    pub(super) fn blanks() -> [Self; 5] {
        [
            Self::default(),
            Self::Sphere(Sphere::default()),
            Self::Plane(Plane::default()),
            Self::Box(Cuboid::default()),
            Self::Capsule(Capsule::default()),
        ]
    }
}

impl Part for Object {
    fn read(&mut self, json: &Json, _: &Range) -> Checked {
        if is_word(json, "type", "water") {
            return Err(unsupported("water").under("type"));
        }
        let blanks = Self::blanks();
        *self = blanks[read_tag(json, "type", "type", &blanks.each_ref().map(Self::kind))?].clone();
        if !matches!(self, Self::Cloth(_)) && json.get("density").is_some() {
            return Err(unsupported("free solids; without a density the solid is fixed").under("density"));
        }
        read_fields(self.fields(&ANY), json, &["type"])
    }

    fn write(&mut self) -> String {
        let kind = self.kind();
        let mut blank = Self::blanks().into_iter().find(|blank| blank.kind() == kind).unwrap_or_default();
        write_fields(Some(("type", kind)), self.fields(&ANY), blank.fields(&ANY))
    }

    fn fields(&mut self, range: &'static Range) -> Vec<Field<'_>> {
        match self {
            Self::Cloth(cloth) => cloth.fields(range),
            Self::Sphere(sphere) => sphere.fields(range),
            Self::Plane(plane) => plane.fields(range),
            Self::Box(cuboid) => cuboid.fields(range),
            Self::Capsule(capsule) => capsule.fields(range),
        }
    }
}

impl Command {
    pub(super) fn blanks() -> [Self; 6] {
        let (object, point, hand) = (String::new, [0.0; 3], 0);
        [
            Self::Grab { object: object(), point, hand },
            Self::Drag { point, hand },
            Self::Release { hand },
            Self::Pin { object: object(), point },
            Self::Unpin { object: object(), point },
            Self::Set { object: None, key: String::new(), value: serde_json::Value::Null },
        ]
    }

    pub(super) fn verb(&self) -> &'static str {
        match self {
            Self::Grab { .. } => "grab",
            Self::Drag { .. } => "drag",
            Self::Release { .. } => "release",
            Self::Pin { .. } => "pin",
            Self::Unpin { .. } => "unpin",
            Self::Set { .. } => "set",
        }
    }

    /// The command that an object's "do" names, with nothing filled in.
    pub(super) fn blank_for(json: &Json) -> Checked<Self> {
        if is_word(json, "do", "cut") {
            return Err(unsupported("cutting").under("do"));
        }
        let blanks = Self::blanks();
        Ok(blanks[read_tag(json, "do", "command", &blanks.each_ref().map(Self::verb))?].clone())
    }

    pub(super) fn fields(&mut self) -> Vec<Field<'_>> {
        let object = |part| Field::required("object", part, &NAME);
        let point = |part| Field::required("point", part, &COORDINATE);
        let hand = |part| Field::optional("hand", part, &HAND);
        match self {
            Self::Grab { object: o, point: p, hand: h } => vec![object(o), point(p), hand(h)],
            Self::Drag { point: p, hand: h } => vec![point(p), hand(h)],
            Self::Release { hand: h } => vec![hand(h)],
            Self::Pin { object: o, point: p } | Self::Unpin { object: o, point: p } => {
                vec![object(o), point(p)]
            }
            Self::Set { object, key, value } => vec![
                Field::optional("object", object, &NAME),
                Field::required("key", key, &NAME),
                Field::required("value", value, &ANY),
            ],
        }
    }
}

impl Part for Event {
    fn read(&mut self, json: &Json, _: &Range) -> Checked {
        self.command = Command::blank_for(json)?;
        read_fields(self.fields(&ANY), json, &["do"])
    }

    fn write(&mut self) -> String {
        let verb = self.command.verb();
        let blank = Command::blanks().into_iter().find(|blank| blank.verb() == verb);
        let mut blank = blank.map(|command| Self { at: 0.0, command }).unwrap_or_default();
        write_fields(Some(("do", verb)), self.fields(&ANY), blank.fields(&ANY))
    }

    fn fields(&mut self, _: &'static Range) -> Vec<Field<'_>> {
        let mut fields = self.command.fields();
        fields.push(Field::optional("at", &mut self.at, &TIME));
        fields
    }
}
