//! Every key of the scene and its objects, with its range. The commands' keys are in `tagged`.
//!
//! The macros match their types exhaustively, so a new field or variant does not compile until it is here.

use super::error::{Checked, unknown};
use super::json::Json;
use super::limits::*;
use super::part::{Field, Part, read_fields, read_word, write_fields};
use super::{
    Band, Body, Camera, Canoe, Capsule, Cloth, Collider, Compound, Cord, Cuboid, CutFor, Edges, Extent,
    Garment, GarmentMap, Girths, Hinge, Integrator, Join, Layer, Mesh, Model, Muscle, Net, Paddle, Panel,
    PanelFabric, PinBox, Plane, Plot, Quality, Resistance, Role, Rope, Scene, Seam, Seat, Sex, Shader, Side,
    Skinning, Sleeves, SolidContact, Sphere, Spot, Springs, Style, Task, Tissue, Tool, Turn, View, Water,
    Wave, Wind,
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

/// A solid, with the keys of its shape and those that all solids share.
macro_rules! solid {
    ($type:ty { $($key:ident: $range:expr),* $(,)? }) => {
        record!($type, optional {
            name: NAME,
            $($key: $range,)*
            friction: FRICTION,
            color: FRACTION,
            density: DENSITY,
            velocity: VELOCITY,
            spin: SPIN,
            hinge: ANY,
            holds: ANY,
        });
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
        solver_version: SOLVER_VERSIONS,
        title: TITLE,
        description: DESCRIPTION,
        quality: ANY,
        gravity: GRAVITY,
        wind: ANY,
        camera: ANY,
        view: ANY,
        image: IMAGE_TEXT,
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
        tree_level: TREE_LEVEL,
        capsules: ANY,
        arrows: ANY,
        map: ANY,
        tool: ANY,
        layer: ANY,
        cutaway: FRACTION,
        compare: ANY,
        stress: ANY,
        stress_scale: STRESS_SCALE,
        garment_map: ANY,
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
        position: COORDINATE,
        rotation: ROTATION,
        scale: MESH_SCALE,
        file: DESCRIPTION,
        vertices: MESH_VERTEX_LIST,
        triangles: MESH_TRIANGLE_LIST,
        model: ANY,
        fabric: ANY,
        springs: ANY,
        integrator: ANY,
        substeps: SUBSTEPS,
        damping: DAMPING,
        air_drag: AIR_DRAG,
        wet_density: WET_DENSITY,
        self_collision: ANY,
        repulsion: REPULSION,
        fray: FRAY,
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
        strength: STRENGTH,
        stretch_curves: STRETCH,
        shear_curve: SHEAR,
        bend_curves: BEND,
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
        max_force: FORCE,
    }
);
record!(
    Cord,
    optional {
        diameter: DIAMETER,
        linear_density: LINEAR_DENSITY,
        stretch: CORD_STRETCH,
        bend: CORD_BEND,
        friction: FRICTION,
        strength: FORCE,
    }
);
record!(
    Rope,
    optional {
        name: NAME,
        from: COORDINATE,
        to: COORDINATE,
        segments: ROPE_SEGMENTS,
        cord: ANY,
        damping: DAMPING,
        air_drag: AIR_DRAG,
        pins: PIN_LIST,
        color: FRACTION,
    }
);
record!(
    Net,
    optional {
        name: NAME,
        size: LENGTH,
        meshes: NET_MESHES,
        segments: NET_SEGMENTS,
        origin: COORDINATE,
        warp: DIRECTION,
        weft: DIRECTION,
        cord: ANY,
        damping: DAMPING,
        air_drag: AIR_DRAG,
        pins: PIN_LIST,
        color: FRACTION,
    }
);
record!(PinBox, required { min: PIN_COORDINATE, max: PIN_COORDINATE });
record!(
    Plane,
    optional { name: NAME, point: COORDINATE, normal: DIRECTION, friction: FRICTION, color: FRACTION }
);
record!(Hinge, optional { point: COORDINATE, axis: DIRECTION, speed: SPIN, max_torque: TORQUE });
solid!(Sphere { position: COORDINATE, radius: RADIUS });
solid!(Cuboid { position: COORDINATE, size: LENGTH, rotation: ROTATION });
solid!(Capsule { from: COORDINATE, to: COORDINATE, radius: RADIUS });
solid!(Compound { position: COORDINATE, rotation: ROTATION, parts: PART_LIST });
solid!(Mesh {
    position: COORDINATE,
    rotation: ROTATION,
    scale: MESH_SCALE,
    collider: ANY,
    capsules: MESH_CAPSULES,
    file: DESCRIPTION,
    vertices: MESH_VERTEX_LIST,
    triangles: MESH_TRIANGLE_LIST,
    map: MAP_TEXT,
});
solid!(Paddle { canoe: NAME, automatic: ANY, route: SPOT_LIST, position: COORDINATE, rotation: ROTATION });
record!(
    Canoe,
    optional {
        name: NAME,
        position: COORDINATE,
        rotation: ROTATION,
        mass: CANOE_MASS,
        mast: ANY,
        velocity: VELOCITY,
        friction: FRICTION,
        color: FRACTION,
    }
);
record!(
    Water,
    optional {
        name: NAME,
        size: WATER_SIZE,
        resolution: WATER_RESOLUTION,
        level: COORDINATE,
        depth: LENGTH,
        damping: DAMPING,
        edges: ANY,
        current: WIND,
        follow: NAME,
        resistance: ANY,
        waves: WAVE_LIST,
        gauges: SPOT_LIST,
        color: FRACTION,
    }
);
record!(
    Wave,
    optional { from: COORDINATE, to: COORDINATE, width: LENGTH, height: WAVE_HEIGHT, frequency: FREQUENCY }
);
record!(Spot, optional { x: COORDINATE, z: COORDINATE });
record!(
    Body,
    optional {
        name: NAME,
        model: ANY,
        rig: PACKED_TEXT,
        part: ANY,
        percentile: PERCENTILE,
        stature: STATURE,
        girths: ANY,
        position: COORDINATE,
        heading: ROTATION,
        task: ANY,
        motion: PACKED_TEXT,
        speed: PACE,
        pose: TURN_LIST,
        tetrahedra: TETRAHEDRA,
        stiffness: FLESH_STIFFNESS,
        poisson: POISSON,
        density: FLESH_DENSITY,
        damping: FLESH_DAMPING,
        gap: SKIN_GAP,
        preconditioner: ANY,
        skinning: ANY,
        load: LOAD,
        activation: FRACTION,
        standard_muscles: ANY,
        muscles: MUSCLE_LIST,
        color: FRACTION,
    }
);
record!(
    Girths,
    optional {
        chest: GIRTH,
        waist: GIRTH,
        hip: GIRTH,
        upper_arm: GIRTH,
        forearm: GIRTH,
        thigh: GIRTH,
        calf: GIRTH
    }
);
record!(Turn, required { joint: NAME, rotation: TURN });
record!(
    Muscle,
    optional {
        name: NAME,
        kind: ANY,
        bone: ANY,
        moves: ANY,
        side: ANY,
        angle: ROTATION,
        span: MUSCLE_SPAN,
        size: MUSCLE_SIZE,
        lever: LEVER,
        contraction: CONTRACTION,
        strength: MUSCLE_STRENGTH,
        activation: FRACTION,
    }
);
record!(
    Garment,
    optional {
        name: NAME,
        body: NAME,
        style: ANY,
        sleeves: ANY,
        ease: EASE,
        length: GARMENT_LENGTH,
        fabric: ANY,
        fabrics: PANEL_LIST,
        spacing: GARMENT_SPACING,
        pattern: ANY,
        open: SEAM_LIST,
        color: FRACTION,
        friction: FRICTION,
    }
);
record!(PanelFabric, required { panel: NAME, fabric: ANY });
record!(CutFor, required { stature: STATURE, chest: GIRTH, waist: GIRTH, hip: GIRTH, thigh: GIRTH });
record!(
    Panel,
    optional {
        name: NAME,
        outline: OUTLINE,
        grain: ROTATION,
        seat: ANY,
        position: PANEL_COORDINATE,
        rotation: ROTATION
    }
);
record!(Seam, optional { name: NAME, from: RUNS, to: RUNS, kind: ANY, buttons: BUTTONS });
record!(Band, optional { name: NAME, along: RUNS, gather: GATHER, rigidity: BAND_RIGIDITY });

words!(Style, "style" {
    TShirt: "t-shirt", Trousers: "trousers", Skirt: "skirt", Coverall: "coverall", Sleeve: "sleeve", Custom: "custom",
});
words!(Sleeves, "length of sleeve" { Short: "short", Long: "long" });
words!(Seat, "seat" {
    Trunk: "trunk", LeftArm: "left_arm", RightArm: "right_arm", LeftLeg: "left_leg", RightLeg: "right_leg",
    Skirt: "skirt", Head: "head",
});
words!(Join, "kind" { Sewn: "sewn", Zip: "zip", Buttons: "buttons" });
words!(GarmentMap, "map" { None: "none", Pressure: "pressure", Strain: "strain", Gap: "gap" });
words!(Sex, "model" { Male: "male", Female: "female" });
words!(Extent, "part" { Whole: "whole", Arm: "arm" });
words!(Skinning, "skinning" { Flesh: "flesh", Linear: "linear" });
words!(Tissue, "kind" { Muscle: "muscle", Tendon: "tendon" });
words!(Task, "task" {
    Stand: "stand", Walk: "walk", Jump: "jump", Squat: "squat", Bend: "bend", Reach: "reach", Curl: "curl",
    Twist: "twist", Clip: "clip",
});
words!(Role, "bone" {
    Hips: "hips", Spine: "spine", Chest: "chest", Neck: "neck", Head: "head", Clavicle: "clavicle",
    UpperArm: "upper_arm", Forearm: "forearm", Hand: "hand", Thigh: "thigh", Shin: "shin", Foot: "foot", Toe: "toe",
});
words!(Layer, "layer" {
    Skin: "skin", Tetrahedra: "tetrahedra", Middle: "middle", Muscles: "muscles", Skeleton: "skeleton",
});
words!(Edges, "edge" { Reflecting: "reflecting", Absorbing: "absorbing" });
words!(Resistance, "resistance" { Map: "map", Boundary: "boundary" });
words!(Side, "side" { Left: "left", Right: "right" });
words!(Quality, "quality" { Live: "live", Accurate: "accurate" });
words!(Model, "model" { Woven: "woven", Springs: "springs", Breen: "breen", Eberhardt: "eberhardt" });
words!(Integrator, "integrator" {
    Tuned: "tuned", Verlet: "verlet", Euler: "euler", Newton: "newton", Stochastic: "stochastic",
    RungeKutta: "runge_kutta",
});
words!(SolidContact, "contact rule" { Coulomb: "coulomb", Cs184: "cs184" });
words!(Plot, "plot" {
    None: "none", Energy: "energy", Torque: "torque", Force: "force", Gauges: "gauges", Volume: "volume",
});
words!(Collider, "collider" { Triangles: "triangles", Capsules: "capsules" });
words!(Tool, "tool" {
    Grab: "grab", Pin: "pin", Knife: "knife", Scissors: "scissors", Paddle: "paddle", Pose: "pose",
});
words!(Shader, "shader" {
    Fabric: "fabric", Wireframe: "wireframe", Normals: "normals", Diffuse: "diffuse", BlinnPhong: "blinn_phong",
    Texture: "texture", Bump: "bump", Displacement: "displacement", Mirror: "mirror", Strain: "strain",
});

impl Part for FabricChoice {
    fn read(&mut self, json: &Json, range: &Range) -> Checked {
        let mut values = Fabric::default();
        match json {
            Json::Text(name) => *self = Self::Preset(name.to_string()),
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
