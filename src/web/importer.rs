//! The JavaScript functions that turn other programs' files into a scene, or into the values of an object's keys.

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::scene::import::{self, drape_over, read_mesh, read_motion, read_rig};
use crate::scene::limits::MESH_FILE_BYTES;

fn fetch(beside: &Function, path: &str) -> Result<Vec<u8>, String> {
    let found =
        beside.call1(&JsValue::NULL, &path.into()).ok().and_then(|it| it.dyn_into::<Uint8Array>().ok());
    found.map(|bytes| bytes.to_vec()).ok_or_else(|| "drop or choose that file together with this one".into())
}

/// The text of a scene in which cloth falls on the model. `beside` gives the bytes of a file that a .gltf names.
#[wasm_bindgen(js_name = meshScene)]
pub fn mesh_scene(
    name: &str,
    bytes: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(path: string) => Uint8Array | undefined")] beside: &Function,
) -> Result<String, JsError> {
    console_error_panic_hook::set_once();
    Ok(drape_over(name, &read_mesh(name, bytes, &|path| fetch(beside, path))?))
}

/// The JSON of a mesh file's `vertices`, in its own units, and its `triangles`.
#[wasm_bindgen(js_name = meshText)]
pub fn mesh_text(
    name: &str,
    bytes: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(path: string) => Uint8Array | undefined")] beside: &Function,
) -> Result<String, JsError> {
    console_error_panic_hook::set_once();
    let mesh = read_mesh(name, bytes, &|path| fetch(beside, path))?;
    Ok(serde_json::json!({ "vertices": mesh.vertices, "triangles": mesh.triangles }).to_string())
}

/// Whether it is a glTF file that shows a mesh with a skeleton.
#[wasm_bindgen(js_name = isRigged)]
pub fn is_rigged(name: &str, bytes: &[u8]) -> bool {
    console_error_panic_hook::set_once();
    import::is_rigged(name, bytes)
}

/// The value of a body's `rig`, from a .glb or a .gltf.
#[wasm_bindgen(js_name = rigText)]
pub fn rig_text(
    name: &str,
    bytes: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(path: string) => Uint8Array | undefined")] beside: &Function,
) -> Result<String, JsError> {
    console_error_panic_hook::set_once();
    Ok(read_rig(name, bytes, &|path| fetch(beside, path))?.to_text())
}

/// The value of a body's `motion`, from a .bvh.
#[wasm_bindgen(js_name = motionText)]
pub fn motion_text(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    console_error_panic_hook::set_once();
    Ok(read_motion(name, bytes)?.to_text())
}

/// Whether it is a GarmentCode pattern, whose name ends in .json as a scene's does.
#[wasm_bindgen(js_name = isGarmentCode)]
pub fn is_garment_code(bytes: &[u8]) -> bool {
    console_error_panic_hook::set_once();
    import::is_garment_code(bytes)
}

/// A scene's text with what is in the files that it names, and then what the reader passed over.
#[wasm_bindgen(js_name = sceneWithFiles)]
pub fn scene_with_files(
    text: &str,
    #[wasm_bindgen(unchecked_param_type = "(path: string) => Uint8Array | undefined")] beside: &Function,
) -> Result<Vec<String>, JsError> {
    console_error_panic_hook::set_once();
    let loaded = import::read_with_files(text, &|path| fetch(beside, path))?;
    Ok([serde_json::to_string(&loaded.scene)?].into_iter().chain(loaded.warnings).collect())
}

/// The most bytes in a mesh file, and in the files that it names.
#[wasm_bindgen(js_name = meshFileBytes)]
pub fn mesh_file_bytes() -> usize {
    MESH_FILE_BYTES
}
