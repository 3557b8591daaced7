//! The JavaScript function that turns a mesh file into a scene.

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::scene::import::{drape_over, read_mesh};
use crate::scene::limits::MESH_FILE_BYTES;

/// The text of a scene in which cloth falls on the model. `beside` gives the bytes of a file that a .gltf names.
#[wasm_bindgen(js_name = meshScene)]
pub fn mesh_scene(
    name: &str,
    bytes: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(path: string) => Uint8Array | undefined")] beside: &Function,
) -> Result<String, JsError> {
    console_error_panic_hook::set_once();
    let beside = |path: &str| {
        let found =
            beside.call1(&JsValue::NULL, &path.into()).ok().and_then(|it| it.dyn_into::<Uint8Array>().ok());
        found
            .map(|bytes| bytes.to_vec())
            .ok_or_else(|| "drop or choose that file together with this one".into())
    };
    Ok(drape_over(name, &read_mesh(name, bytes, &beside)?))
}

/// The most bytes in a mesh file, and in the files that it names.
#[wasm_bindgen(js_name = meshFileBytes)]
pub fn mesh_file_bytes() -> usize {
    MESH_FILE_BYTES
}
