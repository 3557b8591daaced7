//! Every limit on a scene's size, and the range of every number in it.
//!
//! Old scenes must keep opening, so a limit may grow but never shrink.

/// Bytes in a scene's text, also once a link is inflated.
pub const FILE_BYTES: usize = 32 << 20;
/// Bytes in a link: about the longest address that Chromium opens.
pub const LINK_BYTES: usize = 2_000_000;
/// Lists and objects inside one another.
pub const NESTING: usize = 32;
/// Keys and values in a file. A drag event has twelve.
pub const JSON_VALUES: usize = 2_000_000;
pub const OBJECTS: usize = 1000;
/// Enough for a drag in every frame of 27 minutes.
pub const EVENTS: usize = 100_000;
/// Pin boxes, over all cloths.
pub const PINS: usize = 4096;
/// Vertices, over all cloths.
pub const VERTICES: usize = 300_000;
/// Vertices, over all cloths of Breen's and Eberhardt's models. A step of the minimiser then takes most of a second.
pub const CLASSIC_VERTICES: usize = 4096;
/// Triangles, over all cloths that are meshes. With more, the search for their contacts would give up.
pub const CLOTH_TRIANGLES: usize = 40_000;
/// The repulsion's distance, in spacings.
pub const WIDEST_REPULSION: f64 = 4.0;
/// Vertices times solids: each vertex is measured against each solid several times a frame.
pub const VERTEX_SOLID_PAIRS: usize = 5_000_000;
/// Convex parts, over all solids.
pub const PARTS: usize = 4096;
/// Meshes, and their vertices and triangles over all of them.
pub const MESHES: usize = 64;
pub const MESH_VERTICES: usize = 200_000;
pub const MESH_TRIANGLES: usize = 200_000;
/// Meshes that start as capsules: fitting those takes about a fifth of a second for each.
pub const FITTED_MESHES: usize = 12;
/// Bytes in a mesh file, and again in all the buffers that it names.
pub const MESH_FILE_BYTES: usize = 64 << 20;
/// Steps of the waves in a frame, under the Earth's gravity.
pub const WAVE_STEPS: f64 = 500.0;
/// Triangles in a mesh's resistance map.
pub const MAP_TRIANGLES: usize = 1024;
pub const BODIES: usize = 4;
pub const GARMENTS_ON_A_BODY: usize = 4;
/// In one garment.
pub const GARMENT_VERTICES: usize = 40_000;
/// Of one panel.
pub const PANEL_EDGES: usize = 1000;
/// Bytes in a GarmentCode or SVG file.
pub const PATTERN_FILE_BYTES: usize = 8 << 20;
/// In an imported figure.
pub const RIG_VERTICES: usize = 100_000;
pub const RIG_TRIANGLES: usize = 200_000;
pub const RIG_JOINTS: usize = 256;
/// Seconds in a motion clip.
pub const CLIP_SECONDS: usize = 120;
/// The share of its bone that a muscle spans, at the least.
pub const SHORTEST_SPAN: f64 = 0.05;
/// Hands that can hold cloth at once.
pub const HANDS: usize = 10;
/// Points that the scissors have yet to snip their way to. A further one takes the place of the last.
pub const WAYPOINTS: usize = 4096;

/// The values that a number may take, ends included. For a text or a list, its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub unit: &'static str,
}

const fn range(min: f64, max: f64, unit: &'static str) -> Range {
    Range { min, max, unit }
}

/// For a key that holds no number of its own.
pub(super) const ANY: Range = range(0.0, f64::MAX, "");

pub const OBJECT_LIST: Range = range(0.0, OBJECTS as f64, "objects");
pub const EVENT_LIST: Range = range(0.0, EVENTS as f64, "events");
pub const PIN_LIST: Range = range(0.0, PINS as f64, "pins");
pub const PART_LIST: Range = range(0.0, 256.0, "parts");
pub const NAME: Range = range(0.0, 200.0, "characters");
pub const TITLE: Range = range(0.0, 500.0, "characters");
pub const DESCRIPTION: Range = range(0.0, 10_000.0, "characters");
pub const IMAGE_TEXT: Range = range(0.0, 16e6, "characters");

pub const VERSIONS: Range = range(1.0, super::VERSION as f64, "");
pub const SOLVER_VERSIONS: Range = range(1.0, 1e9, "");
pub const TIME: Range = range(0.0, 1e6, "s");
pub const HAND: Range = range(0.0, (HANDS - 1) as f64, "");
pub const SCISSORS_SIZE: Range = range(0.01, 100.0, "m");
pub const SNIP_SPEED: Range = range(1e-3, 1e3, "m/s");
pub const FRACTION: Range = range(0.0, 1.0, "");
pub const GRAVITY: Range = range(-1e3, 1e3, "m/s2");
pub const WIND: Range = range(-300.0, 300.0, "m/s");

pub const COORDINATE: Range = range(-1e4, 1e4, "m");
/// Pin boxes are only compared with, and a huge side is the usual way to say "any".
pub const PIN_COORDINATE: Range = range(-1e30, 1e30, "m");
pub const DIRECTION: Range = range(-1e6, 1e6, "");
pub const LENGTH: Range = range(1e-3, 1e3, "m");
pub const RADIUS: Range = range(1e-4, 1e3, "m");
pub const ROTATION: Range = range(-36_000.0, 36_000.0, "degrees");
pub const FRICTION: Range = range(0.0, 100.0, "");
pub const DENSITY: Range = range(1e-3, 1e6, "kg/m3");
pub const VELOCITY: Range = range(-1e3, 1e3, "m/s");
pub const SPIN: Range = range(-1e3, 1e3, "rad/s");
pub const TORQUE: Range = range(0.0, 1e12, "N m");

pub const MESH_VERTEX_LIST: Range = range(0.0, MESH_VERTICES as f64, "vertices");
pub const MESH_TRIANGLE_LIST: Range = range(0.0, MESH_TRIANGLES as f64, "triangles");
pub const MAP_TEXT: Range = range(0.0, 400_000.0, "characters");
pub const MESH_COORDINATE: Range = range(-1e9, 1e9, "");
pub const MESH_INDEX: Range = range(0.0, (MESH_VERTICES - 1) as f64, "");
pub const MESH_SCALE: Range = range(1e-9, 1e9, "m");
pub const MESH_CAPSULES: Range = range(1.0, 128.0, "");

pub const RESOLUTION: Range = range(2.0, 4096.0, "vertices");
pub const SUBSTEPS: Range = range(1.0, 10_000.0, "");
pub const DAMPING: Range = range(0.0, 1e4, "1/s");
pub const REPULSION: Range = range(1e-6, 1e3, "m");
pub const FRAY: Range = range(0.0, 1e3, "m");
pub const AIR_DRAG: Range = range(0.0, 100.0, "");

pub const AREAL_DENSITY: Range = range(1e-3, 1e4, "kg/m2");
pub const THICKNESS: Range = range(0.0, 1.0, "m");
pub const STRETCH: Range = range(1e-2, 1e9, "N/m");
pub const SHEAR: Range = range(0.0, 1e9, "N/m per radian");
pub const STRENGTH: Range = range(1e-3, 1e9, "N/m");
pub const BEND: Range = range(0.0, 1e4, "N m");
pub const CURVE_LIST: Range = range(0.0, 64.0, "points");
pub const REVERSAL: Range = range(0.0, 1e6, "");

pub const WET_DENSITY: Range = range(10.0, 1e6, "kg/m3");
pub const WATER_SIZE: Range = range(0.01, 1e4, "m");
pub const WATER_RESOLUTION: Range = range(4.0, 1024.0, "cells");
pub const WAVE_LIST: Range = range(0.0, 16.0, "waves");
pub const SPOT_LIST: Range = range(0.0, 256.0, "places");
pub const WAVE_HEIGHT: Range = range(-1e3, 1e3, "m");
pub const FREQUENCY: Range = range(1e-3, 100.0, "Hz");
pub const CANOE_MASS: Range = range(20.0, 2000.0, "kg");

pub const PACKED_TEXT: Range = range(0.0, 4e6, "characters");
pub const PERCENTILE: Range = range(5.0, 95.0, "");
pub const STATURE: Range = range(0.25, 3.0, "m");
pub const GIRTH: Range = range(0.02, 3.0, "m");
pub const PACE: Range = range(0.0, 4.0, "");
pub const TURN_LIST: Range = range(0.0, 256.0, "turns");
pub const TURN: Range = range(-180.0, 180.0, "degrees");
pub const TETRAHEDRA: Range = range(500.0, 40_000.0, "");
pub const FLESH_STIFFNESS: Range = range(1e3, 1e6, "Pa");
pub const POISSON: Range = range(0.0, 0.495, "");
pub const FLESH_DENSITY: Range = range(100.0, 5000.0, "kg/m3");
pub const FLESH_DAMPING: Range = range(0.0, 1000.0, "1/s");
pub const SKIN_GAP: Range = range(0.0, 0.02, "m");
pub const LOAD: Range = range(0.0, 100.0, "kg");
pub const MUSCLE_LIST: Range = range(0.0, 64.0, "muscles");
pub const MUSCLE_SPAN: Range = range(-0.5, 1.5, "");
pub const MUSCLE_SIZE: Range = range(0.05, 1.0, "");
pub const LEVER: Range = range(0.0, 0.1, "m");
pub const CONTRACTION: Range = range(0.0, 0.4, "");
pub const MUSCLE_STRENGTH: Range = range(1.0, 2000.0, "N m");

pub const EASE: Range = range(-0.3, 0.6, "m");
pub const GARMENT_LENGTH: Range = range(0.3, 1.6, "");
pub const GARMENT_SPACING: Range = range(0.004, 0.08, "m");
pub const PANEL_LIST: Range = range(0.0, 128.0, "panels");
pub const SEAM_LIST: Range = range(0.0, 1024.0, "seams");
pub const BAND_LIST: Range = range(0.0, 64.0, "bands");
pub const OUTLINE: Range = range(0.0, 100_000.0, "characters");
pub const PANEL_COORDINATE: Range = range(-10.0, 10.0, "m");
pub const RUNS: Range = range(0.0, 2000.0, "characters");
pub const BUTTONS: Range = range(1.0, 100.0, "");
pub const GATHER: Range = range(0.2, 1.5, "");
pub const BAND_RIGIDITY: Range = range(0.1, 1e5, "N");

pub const ROPE_SEGMENTS: Range = range(1.0, 4095.0, "");
pub const NET_SEGMENTS: Range = range(1.0, 16.0, "");
pub const NET_MESHES: Range = range(1.0, 1000.0, "");
pub const DIAMETER: Range = range(1e-5, 1.0, "m");
pub const LINEAR_DENSITY: Range = range(1e-6, 1e3, "kg/m");
pub const CORD_STRETCH: Range = range(1e-2, 1e10, "N");
pub const CORD_BEND: Range = range(0.0, 1e4, "N m2");

pub const SPRING_STIFFNESS: Range = range(0.0, 1e9, "N/m");
pub const SPRING_DENSITY: Range = range(1e-3, 1e6, "kg/m2");
pub const PERCENT: Range = range(0.0, 100.0, "%");
pub const FORCE: Range = range(1e-6, 1e9, "N");
pub const JITTER: Range = range(0.0, 1.0, "m");

/// Wide enough to stand back from the largest scene.
pub const CAMERA_COORDINATE: Range = range(-1e6, 1e6, "m");
pub const FIELD_OF_VIEW: Range = range(1.0, 170.0, "degrees");
pub const BUMP: Range = range(0.0, 10.0, "");
pub const DISPLACEMENT: Range = range(0.0, 0.2, "m");
pub const SPHERE_SEGMENTS: Range = range(4.0, 256.0, "");
pub const STRAIN_SCALE: Range = range(1e-4, 1.0, "");
pub const STRESS_SCALE: Range = range(1.0, 1e7, "Pa");
pub const TREE_LEVEL: Range = range(0.0, 32.0, "");
