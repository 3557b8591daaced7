//! The JavaScript functions for dressing bodies in steps, and for drawing garments' patterns and maps.

use glam::DVec2;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::scenes::text_of;
use super::simulation::Simulation;
use crate::garment::Scale;
use crate::{scene, world};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("garments.d.ts");

/// `new Dressing(text)`, in short pieces, since fine meshes take seconds. Pausing between them changes no result.
#[wasm_bindgen]
pub struct Building {
    building: world::Building,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Building {
    /// Reads and checks the scene, and throws if it is faulty.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(js_name = sceneText, unchecked_param_type = "string")] text: &JsValue,
    ) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        let loaded = scene::read(&text_of(text, "scene")?)?;
        Ok(Self { building: world::Building::new(loaded.scene)?, warnings: loaded.warnings })
    }

    /// Does one piece, and gives the result after the last. Throws if a body or a garment is refused.
    pub fn advance(&mut self) -> Result<Option<Dressing>, JsError> {
        let built = self.building.advance()?;
        Ok(built.map(|dressing| Dressing { dressing, warnings: std::mem::take(&mut self.warnings) }))
    }
}

/// `new Simulation(text)`, in steps, since dressing takes seconds. Pausing between them changes no result.
#[wasm_bindgen]
pub struct Dressing {
    dressing: world::Dressing,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Dressing {
    /// Builds the bodies, and cuts and sews their garments. Throws as `new Simulation` does.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(js_name = sceneText, unchecked_param_type = "string")] text: &JsValue,
    ) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        let loaded = scene::read(&text_of(text, "scene")?)?;
        Ok(Self { dressing: world::Dressing::new(loaded.scene)?, warnings: loaded.warnings })
    }

    /// Lets the clothes settle a little more. Gives the share that is done, which is 1 at the end.
    pub fn advance(&mut self) -> f64 {
        self.dressing.advance()
    }

    /// Takes the steps that are left, and frees this.
    pub fn finish(self) -> Simulation {
        Simulation { world: self.dressing.finish(), warnings: self.warnings }
    }
}

/// `new Simulation(simulation.scene())`, without dressing again. Nothing if a change to gravity, a body or a garment
/// calls for that.
#[wasm_bindgen]
pub fn restarted(simulation: &Simulation) -> Option<Simulation> {
    Some(Simulation { world: simulation.world.restarted()?, warnings: Vec::new() })
}

/// A garment's panels side by side on a flat sheet.
#[wasm_bindgen(js_name = flatPattern, unchecked_return_type = "FlatPattern")]
pub fn flat_pattern(
    simulation: &Simulation,
    #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
) -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Panel<'a> {
        name: &'a str,
        grain: DVec2,
    }
    #[derive(Serialize)]
    struct Seam<'a> {
        name: &'a str,
        kind: scene::Join,
        pairs: &'a [[u32; 2]],
    }
    #[derive(Serialize)]
    struct Flat<'a> {
        ease: f64,
        color: [f64; 3],
        points: &'a [DVec2],
        panel_of: &'a [u16],
        triangles: &'a [[u32; 3]],
        panels: Vec<Panel<'a>>,
        seams: Vec<Seam<'a>>,
        elastic: Vec<[u32; 2]>,
    }
    let name = text_of(name, "name")?;
    let worn = simulation.world.garments().find(|it| it.name() == name);
    let worn = worn.ok_or_else(|| JsError::new(&format!("no garment is named {name:?}")))?;
    let cut = worn.cut();
    Ok(serde_wasm_bindgen::to_value(&Flat {
        ease: worn.settings().ease(),
        color: worn.settings().color(),
        points: &cut.flat,
        panel_of: &cut.panel_of,
        triangles: &cut.triangles,
        panels: cut.panels.iter().map(|it| Panel { name: &it.name, grain: it.grain }).collect(),
        seams: cut.seams.iter().map(|it| Seam { name: &it.name, kind: it.kind, pairs: &it.pairs }).collect(),
        elastic: cut.bands.iter().flat_map(|it| &it.edges).copied().collect(),
    })?)
}

/// The title of a map's colour scale, and shares of that scale with their labels.
#[wasm_bindgen(js_name = garmentLegend, unchecked_return_type = "[title: string, marks: [number, string][]]")]
pub fn garment_legend(
    #[wasm_bindgen(unchecked_param_type = r#""pressure" | "strain" | "gap""#)] map: JsValue,
) -> Result<JsValue, JsError> {
    let scale = Scale::new(serde_wasm_bindgen::from_value(map)?);
    Ok(serde_wasm_bindgen::to_value(&(scale.title(), scale.marks()))?)
}
