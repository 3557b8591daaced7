//! Scenes as plain data: the file format, commands, limits, links and importers.
//!
//! Text becomes a tree (`json`), and the tree becomes a [`Scene`] through one table of keys and ranges
//! (`keys`). Reading, checking, `set` commands, links and the schema all walk that table, so they agree.

mod body;
mod check;
mod clip;
mod cloth;
mod command;
mod cord;
mod cs184;
mod drags;
mod error;
mod fabric;
mod format;
mod garment;
mod image;
#[cfg(any(not(target_arch = "wasm32"), feature = "importer"))]
pub mod import;
mod json;
mod keys;
pub mod library;
pub mod limits;
pub mod link;
#[cfg(any(not(target_arch = "wasm32"), feature = "lab"))]
mod listed;
mod map;
mod mesh;
mod mesh_cloth;
mod muscle;
mod packed;
mod part;
mod pattern;
mod piece;
mod read;
mod rig;
#[cfg(not(target_arch = "wasm32"))]
mod schema;
mod set;
mod solid;
mod strokes;
mod tagged;
mod view;
mod warnings;
mod water;

pub use body::{Body, Extent, Girths, Sex, Skinning, Task, Turn};
pub use clip::{Clip, Posture};
pub use cloth::{Cloth, Integrator, Model, PinBox, SolidContact, Springs};
pub(crate) use command::FRAME;
pub use command::{Command, Event, FRAME_RATE, Side};
pub(crate) use cord::Cords;
pub use cord::{Cord, Net, Rope};
pub use error::SceneError;
pub(crate) use error::{nearest, quote, unknown_word};
pub use format::{Object, Quality, SOLVER_VERSION, Scene, VERSION, Wind};
pub use garment::{Garment, PanelFabric, Sleeves, Style};
#[cfg(any(not(target_arch = "wasm32"), feature = "lab"))]
pub(crate) use listed::{ListedFabric, read_fabrics, read_value};
pub use map::{ResistanceMap, Shipped};
pub use mesh::Collider;
pub use muscle::{Muscle, Tissue};
pub use pattern::{Band, CutFor, Join, Panel, Pattern, Seam, Seat};
pub use piece::Piece;
pub use read::{Loaded, read, read_command};
pub(crate) use rig::limb_turns;
pub use rig::{Joint, Rig, Role};
#[cfg(not(target_arch = "wasm32"))]
pub use schema::schema;
pub(crate) use solid::Traits;
pub use solid::{Capsule, Compound, Cuboid, Hinge, Mesh, Paddle, Plane, Sphere};
pub use view::{Camera, GarmentMap, Layer, Plot, Shader, Tool, View};
pub use water::{Canoe, Edges, Resistance, Spot, Water, Wave};
