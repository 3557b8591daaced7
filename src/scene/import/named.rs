//! A scene together with the files that it names.

use super::{Beside, read_mesh, read_motion, read_pattern, read_rig};
use crate::scene::error::quote;
use crate::scene::mesh::Named;
use crate::scene::{Loaded, SceneError};

/// Like [`read`](crate::scene::read), but a mesh may name a `file` or a `map`, a body a `rig` or a `motion`, and a
/// garment a `pattern`. The scene that results holds what was in them, and no file's name.
pub fn read_with_files(text: &str, files: Beside) -> Result<Loaded, SceneError> {
    crate::scene::read::read_fetching(
        text,
        Some(&|named, name| {
            let bytes = files(name).map_err(|cause| format!("{}: {cause}", quote(name)))?;
            let folder = &name[..name.rfind(['/', '\\']).map_or(0, |it| it + 1)];
            let beside = |name: &str| files(&format!("{folder}{name}"));
            let refuse = |error| format!("{}: {error}", quote(name));
            match named {
                Named::Tables(vertices, triangles) => {
                    let imported = read_mesh(name, &bytes, &beside).map_err(refuse)?;
                    (*vertices, *triangles) = (imported.vertices.into(), imported.triangles.into());
                }
                Named::Map(text) => {
                    *text = Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into())
                }
                Named::Rig(text) => {
                    *text = Some(read_rig(name, &bytes, &beside).map_err(refuse)?.to_text().into())
                }
                Named::Pattern(pattern) => *pattern = read_pattern(name, &bytes, pattern).map_err(refuse)?,
                Named::Motion(text) => {
                    *text = Some(read_motion(name, &bytes).map_err(refuse)?.to_text().into())
                }
            }
            Ok(())
        }),
    )
}
