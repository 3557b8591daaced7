//! The JavaScript `Simulation`.

use glam::DVec3;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::scenes::text_of;
use crate::cloth::Cloth;
use crate::scene;
use crate::world::{FRAME_RATE, Outline, World};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("simulation.d.ts");

/// The most that snapshots may take: a quarter of what wasm can address.
const SNAPSHOT_BYTES: f64 = (1 << 30) as f64;

/// A scene in motion. It needs no canvas. Call `free()` when done with it.
#[wasm_bindgen]
pub struct Simulation {
    pub(super) world: World,
    pub(super) warnings: Vec<String>,
}

#[wasm_bindgen]
impl Simulation {
    /// Reads a Pliant or CS184 scene. Throws an error that names the place and the cause.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(js_name = sceneText, unchecked_param_type = "string")] text: &JsValue,
    ) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        let text = text_of(text, "scene")?;
        let loaded = scene::read(&text)?;
        Ok(Self { world: World::new(loaded.scene)?, warnings: loaded.warnings })
    }

    /// Advances to the end of the frame, 1/60 s of simulated time.
    pub fn step(&mut self) {
        self.world.step();
    }

    /// Does one small piece of a frame, and says whether that ended it. Pausing here changes no result.
    pub fn substep(&mut self) -> bool {
        self.world.substep()
    }

    /// A copy of a cloth's, a garment's or a body's vertices, or of the water's, which has one in each cell: x, y, z in metres.
    pub fn positions(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
    ) -> Result<Vec<f32>, JsError> {
        self.cloth(name)
            .map(|it| flat(it.positions()))
            .or_else(|error| Ok(flat(&self.soft(name, error)?.positions)))
    }

    /// A cloth's, a body's or the water's triangles: three vertex indices each.
    pub fn triangles(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
    ) -> Result<Vec<u32>, JsError> {
        let of_cloth = self.cloth(name).map(|it| it.triangles().as_flattened().to_vec());
        of_cloth.or_else(|error| Ok(self.soft(name, error)?.triangles.into_flattened()))
    }

    /// A copy of any object's surface: its vertices, its triangles, and pairs of vertices for ropes and bare yarns.
    /// Round solids are faceted, and a plane has none.
    #[wasm_bindgen(
        unchecked_return_type = "[Float32Array<ArrayBuffer>, Uint32Array<ArrayBuffer>, Uint32Array<ArrayBuffer>]"
    )]
    pub fn mesh(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
    ) -> Result<Vec<JsValue>, JsError> {
        let (outline, mut lines) = (self.world.outline(&text_of(name, "name")?), Vec::new());
        let (points, triangles) = match &outline {
            Some(outline) => (&outline.positions[..], &outline.triangles[..]),
            None => {
                let cloth = self.cloth(name)?;
                cloth
                    .strands()
                    .0
                    .iter()
                    .flat_map(|it| it.windows(2))
                    .for_each(|it| lines.extend_from_slice(it));
                (cloth.positions(), cloth.triangles())
            }
        };
        let indices = |values: &[u32]| js_sys::Uint32Array::from(values).into();
        Ok(vec![
            js_sys::Float32Array::from(&flat(points)[..]).into(),
            indices(triangles.as_flattened()),
            indices(&lines),
        ])
    }

    /// A body's tetrahedra and their nodes.
    #[wasm_bindgen(unchecked_return_type = "Flesh")]
    pub fn flesh(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
    ) -> Result<JsValue, JsError> {
        #[derive(Serialize)]
        struct Flesh<'a> {
            tetrahedra: &'a [[u32; 4]],
            rest: &'a [glam::Vec3],
            nodes: Vec<DVec3>,
            stress: Vec<f32>,
            anchors: Vec<DVec3>,
            holds: Vec<f32>,
        }
        let name = text_of(name, "name")?;
        let body =
            self.world.body(&name).ok_or_else(|| JsError::new(&format!("no body is named {name:?}")))?;
        let (tetrahedra, rest, (anchors, holds)) =
            (body.tetrahedra(), body.rest_nodes(), body.anchors().into_iter().unzip());
        let flesh =
            Flesh { tetrahedra, rest, nodes: body.nodes(), stress: body.node_stress(), anchors, holds };
        Ok(serde_wasm_bindgen::to_value(&flesh)?)
    }

    /// The same string as `pliant run` prints.
    pub fn hash(&self) -> String {
        self.world.hash()
    }

    /// Frames completed.
    #[wasm_bindgen(getter)]
    pub fn frame(&self) -> f64 {
        self.world.frame() as f64
    }

    /// Simulated seconds.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.world.time()
    }

    /// What the reader passed over in the scene.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// Applies a command: at once between frames, and otherwise when the running frame ends.
    /// Throws on a bad one, and then changes nothing.
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Command")] command: &JsValue,
    ) -> Result<(), JsValue> {
        let text = js_sys::JSON::stringify(command)?.as_string();
        let text = text.ok_or_else(|| JsError::new("command: expected an object"))?;
        Ok(scene::read_command(&text).and_then(|command| self.world.apply(command)).map_err(JsError::from)?)
    }

    /// The scene's text, with every key written out and the settings that `apply` has changed.
    pub fn scene(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(self.world.scene())?)
    }

    /// The same, with the pins that were added or removed since the start.
    #[wasm_bindgen(js_name = sceneWithPins)]
    pub fn scene_with_pins(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.world.scene_with_pins())?)
    }

    /// Changes whenever `scene()` may have.
    #[wasm_bindgen(getter, js_name = sceneRevision)]
    pub fn scene_revision(&self) -> u32 {
        self.world.scene_revision()
    }

    /// The scene as it was opened, with all that `apply` was given as events. It plays to the same hashes.
    pub fn replay(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.world.replay())?)
    }

    /// What there is to seek through and to undo.
    #[wasm_bindgen(unchecked_return_type = "Timeline")]
    pub fn timeline(&self) -> Result<JsValue, JsValue> {
        js_sys::JSON::parse(&serde_json::to_string(&self.world.timeline()).map_err(JsError::from)?)
    }

    /// Heads for a frame. It jumps to a state at or before it: call `step()` or `substep()` while `seeking`.
    pub fn seek(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] frame: &JsValue,
    ) -> Result<(), JsError> {
        self.world.seek(whole_of(frame, "frame", scene::limits::TIME.max * FRAME_RATE)? as u64);
        Ok(())
    }

    /// Whether a seek or an undo has yet to arrive.
    #[wasm_bindgen(getter)]
    pub fn seeking(&self) -> bool {
        self.world.is_seeking()
    }

    /// Takes back the last action, and seeks back to where it began. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.world.undo()
    }

    /// Lets about this many bytes go to copies of the state, which make seeking quick. At first none do.
    #[wasm_bindgen(js_name = keepSnapshots)]
    pub fn keep_snapshots(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] bytes: &JsValue,
    ) -> Result<(), JsError> {
        self.world.keep_snapshots(whole_of(bytes, "bytes", SNAPSHOT_BYTES)? as usize);
        Ok(())
    }

    /// What `pliant run` prints.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn report(&self) -> Result<JsValue, JsValue> {
        // Through JSON, an object named "__proto__" stays a key like any other.
        js_sys::JSON::parse(&serde_json::to_string(&self.world.report()).map_err(JsError::from)?)
    }

    /// The vertex nearest to where a ray first meets cloth, unless a solid hides it. A pin within `tolerance`
    /// radians of the ray comes first, and a ray that misses the cloth by less than that still takes its edge.
    #[wasm_bindgen(unchecked_return_type = "Picked | undefined")]
    pub fn pick(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] origin: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] direction: JsValue,
        tolerance: f64,
    ) -> Result<JsValue, JsError> {
        let (origin, direction) = (vector_of(origin, "origin")?, vector_of(direction, "direction")?);
        Ok(serde_wasm_bindgen::to_value(&self.world.pick(origin, direction, tolerance))?)
    }

    /// The name of the object that `pick` gives, or else of the solid that the ray meets, a fixed one too.
    #[wasm_bindgen(js_name = objectAt)]
    pub fn object_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] origin: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] direction: JsValue,
        tolerance: f64,
    ) -> Result<Option<String>, JsError> {
        Ok(self.world.object_at(vector_of(origin, "origin")?, vector_of(direction, "direction")?, tolerance))
    }

    /// The point at which a ray first meets cloth, unless a solid hides it.
    #[wasm_bindgen(unchecked_return_type = "Vec3 | undefined")]
    pub fn hit(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] origin: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] direction: JsValue,
    ) -> Result<JsValue, JsError> {
        let (origin, direction) = (vector_of(origin, "origin")?, vector_of(direction, "direction")?);
        Ok(serde_wasm_bindgen::to_value(&self.world.hit(origin, direction))?)
    }

    /// What a tool feels, as opaque bytes for a `ForceLoop` of the same release. A `probe` is x, y, z and how far round
    /// it solids count. Without one, the tool is what a hand holds, or else the paddle in a canoe.
    pub fn feel(&self, probe: Option<Vec<f64>>, hand: Option<u8>) -> Result<Vec<u8>, JsError> {
        let probe = match probe.as_deref() {
            Some(&[x, y, z, reach]) if (x + y + z + reach).is_finite() => Some((DVec3::new(x, y, z), reach)),
            Some(_) => return Err(JsError::new("probe: expected four finite numbers")),
            None => None,
        };
        Ok(postcard::to_allocvec(&self.world.feel(probe, hand))?)
    }

    /// Where the scissors are, if they are in the scene.
    #[wasm_bindgen(unchecked_return_type = "ScissorsReport | undefined")]
    pub fn scissors(&self) -> Result<JsValue, JsError> {
        Ok(serde_wasm_bindgen::to_value(&self.world.scissors())?)
    }

    /// The box round all cloth and bodies, and all solids but planes.
    #[wasm_bindgen(unchecked_return_type = "{ min: Vec3; max: Vec3 }")]
    pub fn bounds(&self) -> Result<JsValue, JsError> {
        #[derive(Serialize)]
        struct Bounds {
            min: DVec3,
            max: DVec3,
        }
        let [min, max] = self.world.bounds();
        Ok(serde_wasm_bindgen::to_value(&Bounds { min, max })?)
    }

    /// An object's colour, its own or the one that it was given: sRGB, each from 0 to 1.
    #[wasm_bindgen(unchecked_return_type = "Vec3")]
    pub fn color(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
    ) -> Result<JsValue, JsError> {
        let name = text_of(name, "name")?;
        Ok(serde_wasm_bindgen::to_value(&self.world.color(&name).ok_or_else(|| self.unknown(&name))?)?)
    }

    /// Changes whenever `stage()` may have.
    #[wasm_bindgen(getter, js_name = stageRevision)]
    pub fn stage_revision(&self) -> u32 {
        self.world.stage_revision()
    }

    /// Meshes and colours, as opaque bytes for the viewer of the same release.
    pub fn stage(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.world.stage())?)
    }

    /// Where everything is now, as opaque bytes for the viewer of the same release.
    pub fn pose(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.world.pose())?)
    }
}

impl Simulation {
    fn soft(&self, name: &JsValue, otherwise: JsError) -> Result<Outline, JsError> {
        name.as_string().and_then(|name| self.world.soft_surface(&name)).ok_or(otherwise)
    }

    /// wasm-bindgen's own conversion to `&str` traps on a value that is no string.
    fn cloth(&self, name: &JsValue) -> Result<&Cloth, JsError> {
        let name = text_of(name, "name")?;
        self.world.cloth(&name).ok_or_else(|| self.unknown(&name))
    }

    fn unknown(&self, name: &str) -> JsError {
        let names: Vec<_> = self.world.cloths().map(Cloth::name).collect();
        JsError::new(&format!("no cloth is named {name:?}; the scene has {names:?}"))
    }
}

fn flat(points: &[DVec3]) -> Vec<f32> {
    points.iter().flat_map(|point| point.as_vec3().to_array()).collect()
}

fn whole_of(value: &JsValue, place: &str, most: f64) -> Result<f64, JsError> {
    let whole = value.as_f64().filter(|value| value.fract() == 0.0 && (0.0..=most).contains(value));
    whole.ok_or_else(|| JsError::new(&format!("{place}: expected a whole number from 0 to {most}")))
}

pub(super) fn vector_of(value: JsValue, place: &str) -> Result<DVec3, JsError> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|_| JsError::new(&format!("{place}: expected three numbers")))
}
