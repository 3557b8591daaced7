//! A scene file with mesh files beside it.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path};

use super::read_mesh;
use crate::scene::error::quote;
use crate::scene::limits::MESH_FILE_BYTES;
use crate::scene::{Loaded, SceneError};

/// Like [`read`](crate::scene::read), but a mesh may name a `file` in `folder` or below it. The scene that
/// results holds the triangles, and no name of a file.
pub fn read_in_folder(text: &str, folder: &Path) -> Result<Loaded, SceneError> {
    crate::scene::read::read_fetching(
        text,
        Some(&|name, mesh| {
            let bytes = read_below(folder, name).map_err(|cause| format!("{}: {cause}", quote(name)))?;
            let path = folder.join(name.replace('\\', "/"));
            let beside = |name: &str| read_below(path.parent().unwrap_or(folder), name);
            let imported =
                read_mesh(name, &bytes, &beside).map_err(|error| format!("{}: {error}", quote(name)))?;
            (mesh.vertices, mesh.triangles) = (imported.vertices.into(), imported.triangles.into());
            Ok(())
        }),
    )
}

/// A scene may come from a stranger, so it reaches no file outside its own folder.
fn read_below(folder: &Path, name: &str) -> Result<Vec<u8>, String> {
    let name = name.replace('\\', "/");
    let stays = |step| matches!(step, Component::Normal(_) | Component::CurDir);
    if name.contains(':') || !Path::new(&name).components().all(stays) {
        return Err("must be a path in the same folder or below it".into());
    }
    let (path, mut bytes) = (folder.join(name), Vec::new());
    if !path.is_file() {
        return Err("there is no such file".into());
    }
    let read =
        File::open(path).and_then(|file| file.take(MESH_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| error.to_string())
}
