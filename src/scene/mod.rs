//! Scenes as plain data: the file format, commands, limits, links and importers.

mod cloth;
mod command;
mod format;
mod solid;
mod view;

pub use cloth::{Cloth, Integrator, Model, PinBox, SolidContact, Springs};
pub use command::{Command, Event};
pub use format::{Object, Quality, Scene, VERSION, Wind};
pub use solid::{Capsule, Cuboid, Plane, Sphere};
pub use view::{Camera, Plot, Shader, View};

/// What is wrong with a scene, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct SceneError {
    pub place: String,
    pub cause: String,
}

/// A scene that was read, with what the reader passed over.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub scene: Scene,
    pub warnings: Vec<String>,
}

/// Reads a scene file's text.
pub fn read(text: &str) -> Result<Loaded, SceneError> {
    let scene =
        serde_json::from_str(text).map_err(|e| SceneError { place: "scene".into(), cause: e.to_string() })?;
    Ok(Loaded { scene, warnings: Vec::new() })
}
