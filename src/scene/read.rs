//! From a scene file's text to a checked scene, and back.

use super::error::{Checked, Fault, SceneError, number};
use super::json::{Json, interpret};
use super::limits::ANY;
use super::mesh::Fetch;
use super::part::{Part, read_fields};
use super::{Command, Scene, VERSION, cs184, warnings};

/// A scene that was read, with what the reader passed over.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub scene: Scene,
    pub warnings: Vec<String>,
}

/// Reads the text of a Pliant or CS184 scene file, names the objects that have no name, and checks it all.
pub fn read(text: &str) -> Result<Loaded, SceneError> {
    read_fetching(text, None)
}

/// Without `fetch`, an object that names a file is refused.
pub(super) fn read_fetching(text: &str, fetch: Option<Fetch>) -> Result<Loaded, SceneError> {
    interpret(text, |json| {
        check_version(json)?;
        if cs184::recognises(json) { cs184::convert(json) } else { read_scene(json, fetch) }
    })
}

/// Reads one command from JSON. [`Scene::check_command`] says whether it fits a scene.
pub fn read_command(text: &str) -> Result<Command, SceneError> {
    let read = |json: &Json| {
        let mut command = Command::blank_for(json)?;
        read_fields(command.fields(), json, &["do"]).map(|()| command)
    };
    // A program wrote the text, so a line and column would only distract.
    Ok(interpret(text, |json| Ok(read(json)))?.map_err(|fault| fault.under("command"))?)
}

/// Comes first, since a newer format's keys would pass for misspellings.
fn check_version(json: &Json) -> Checked {
    match json.get("version") {
        Some(&Json::Number(version)) if version > f64::from(VERSION) => {
            let cause = format!(
                "the scene is in format version {}, newer than this Pliant reads ({VERSION}); update Pliant",
                number(version)
            );
            Err(Fault::new(cause).under("version"))
        }
        _ => Ok(()),
    }
}

fn read_scene(json: &Json, fetch: Option<Fetch>) -> Checked<Loaded> {
    let mut scene = Scene::default();
    read_fields(scene.fields(&ANY), json, &["$schema"])?;
    if let Some(fetch) = fetch {
        scene
            .fetch_meshes(fetch)
            .and_then(|()| scene.fetch_bodies(fetch))
            .and_then(|()| scene.fetch_patterns(fetch))
            .map_err(|fault| fault.under("objects"))?;
    }
    scene.name_objects();
    scene.find_fault()?;
    let warnings = warnings::other_solver(&scene).into_iter().chain(warnings::ineffective(&scene)).collect();
    Ok(Loaded { warnings, scene })
}

impl Scene {
    /// JSON on one line, without the keys that have their defaults.
    pub fn into_text(mut self) -> String {
        self.write()
    }

    /// Names each object that has no name after its type: "cloth", then "cloth2", passing over names in use.
    pub fn name_objects(&mut self) {
        for index in 0..self.objects.len() {
            let object = &self.objects[index];
            if !object.name().is_empty() {
                continue;
            }
            let kind = object.kind();
            let earlier = self.objects[..index].iter().filter(|other| other.kind() == kind).count();
            let mut names = (earlier + 1..).map(|n| if n == 1 { kind.into() } else { format!("{kind}{n}") });
            let free = names.find(|name| self.objects.iter().all(|other| other.name() != name));
            *self.objects[index].name_mut() = free.unwrap_or_default();
        }
    }
}
