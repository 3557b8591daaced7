//! The JavaScript functions on scenes that need no simulation: built-in scenes, fabrics, links and limits.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::fabric::PRESETS;
#[cfg(feature = "simulation")]
use crate::scene::library;
use crate::scene::{self, limits, link};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** A fabric's mechanical values. Pairs are warp, weft. */
export interface Fabric {
  /** kg/m2 */
  areal_density: number;
  /** m */
  thickness: number;
  /** N/m */
  stretch: [number, number];
  /** N/m per radian */
  shear: number;
  /** N m */
  bend: [number, number];
  /** Coulomb coefficient */
  friction: number;
  /** N/m. Without it the fabric never tears. */
  strength?: [number, number];
  /** N/m against strain, in place of `stretch`. */
  stretch_curves?: [Curve, Curve];
  /** N/m against radians, in place of `shear`. */
  shear_curve?: Curve;
  /** N m/m against 1/m, in place of `bend`. */
  bend_curves?: [Curve, Curve];
}

/** Force against deformation, straight between its points. */
export interface Curve {
  /** The deformations, rising from 0. */
  at: number[];
  loading: number[];
  /** Without it there is no hysteresis. */
  unloading?: number[];
  /** The deformation over which friction turns round. */
  reversal?: number;
}

export interface FabricPreset {
  name: string;
  description: string;
  /** The published measurement. */
  source: string;
  /** The values that the source does not give. */
  estimated: (keyof Fabric)[];
  values: Fabric;
}

export interface BuiltinScene {
  name: string;
  title: string;
  description: string;
}

/** The largest scene text and the longest link, in bytes. */
export interface SceneLimits {
  fileBytes: number;
  linkBytes: number;
}
"#;

/// Goes through JSON text, since the module has that writer already.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    js_sys::JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}

/// The built-in scenes.
#[cfg(feature = "simulation")]
#[wasm_bindgen(js_name = builtinScenes, unchecked_return_type = "BuiltinScene[]")]
pub fn builtin_scenes() -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Entry {
        name: &'static str,
        title: String,
        description: String,
    }
    let mut entries = Vec::new();
    for (name, text) in library::SCENES {
        let scene = scene::read(text).map_err(JsError::from)?.scene;
        entries.push(Entry { name, title: scene.title, description: scene.description });
    }
    to_js(&entries)
}

/// A built-in scene's text. Throws if there is none of that name.
#[cfg(feature = "simulation")]
#[wasm_bindgen(js_name = builtinScene)]
pub fn builtin_scene(
    #[wasm_bindgen(unchecked_param_type = "string")] name: JsValue,
) -> Result<String, JsError> {
    Ok(library::text(&text_of(&name, "name")?)?.into())
}

/// The fabrics that a cloth can name.
#[wasm_bindgen(js_name = fabricPresets, unchecked_return_type = "FabricPreset[]")]
pub fn fabric_presets() -> Result<JsValue, JsValue> {
    to_js(&PRESETS)
}

/// A scene as strict JSON on one line, without the keys that have their defaults. Throws if it is not valid.
#[wasm_bindgen(js_name = compactScene)]
pub fn compact_scene(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Result<String, JsError> {
    Ok(scene::read(&text_of(&text, "scene")?)?.scene.into_text())
}

/// The fragment, `#v1.DATA`, that opens a scene. Throws if the scene is not valid.
#[wasm_bindgen(js_name = sceneToLink)]
pub fn scene_to_link(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Result<String, JsError> {
    Ok(link::encode(&scene::read(&text_of(&text, "scene")?)?.scene)?)
}

/// The scene text in `#NAME`, `#v1.DATA` or a whole URL. Throws if the link is cut, damaged or too new.
#[wasm_bindgen(js_name = sceneFromLink)]
pub fn scene_from_link(
    #[wasm_bindgen(unchecked_param_type = "string")] link: JsValue,
) -> Result<String, JsError> {
    Ok(link::decode(&text_of(&link, "link")?)?)
}

/// The sizes above which a scene or a link is refused.
#[wasm_bindgen(js_name = sceneLimits, unchecked_return_type = "SceneLimits")]
pub fn scene_limits() -> Result<JsValue, JsValue> {
    js_sys::JSON::parse(&format!(
        r#"{{"fileBytes":{},"linkBytes":{}}}"#,
        limits::FILE_BYTES,
        limits::LINK_BYTES
    ))
}

/// Takes a string argument. As a `&str` parameter, an object or a Buffer would trap in the generated glue,
/// and a huge string would be copied into memory that the module never gives back.
pub(super) fn text_of(value: &JsValue, place: &str) -> Result<String, JsError> {
    let refusal = |cause: &str| JsError::new(&format!("{place}: {cause}"));
    let text = value.dyn_ref::<js_sys::JsString>().ok_or_else(|| refusal("expected a string"))?;
    if text.length() as usize > limits::FILE_BYTES {
        return Err(refusal(&format!(
            "the text is larger than the limit of {} MiB",
            limits::FILE_BYTES >> 20
        )));
    }
    Ok(text.into())
}
