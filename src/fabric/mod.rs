//! Fabrics in SI units: their values, and presets from published measurements.

mod presets;
pub mod units;

pub use presets::{PRESETS, Preset};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The mechanical values of a woven fabric. Pairs are warp, weft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fabric {
    /// Mass per area in kg/m2. Default 0.15.
    pub areal_density: f64,
    /// In metres. Default 0.001.
    pub thickness: f64,
    /// Tension per rest width over engineering strain, in N/m. Default 2000.
    pub stretch: [f64; 2],
    /// Shear force per width over trellis angle, in N/m per radian. Default 50.
    pub shear: f64,
    /// Moment per width over curvature, in N m. Default 1e-5.
    pub bend: [f64; 2],
    /// Coulomb coefficient. Default 0.5.
    pub friction: f64,
    /// The tension per rest width at which it tears, in N/m. Without one it never does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<[f64; 2]>,
}

impl Default for Fabric {
    fn default() -> Self {
        Self {
            areal_density: 0.15,
            thickness: 0.001,
            stretch: [2000.0; 2],
            shear: 50.0,
            bend: [1e-5; 2],
            friction: 0.5,
            strength: None,
        }
    }
}

/// A preset's name, or values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum FabricChoice {
    Preset(String),
    Values(Fabric),
}

impl FabricChoice {
    /// The preset that the choice names, if it names one that exists.
    pub fn preset(&self) -> Option<&'static Preset> {
        let Self::Preset(name) = self else { return None };
        PRESETS.iter().find(|preset| preset.name == name)
    }

    /// The values that the choice stands for. A checked scene names no unknown preset; one gives the defaults.
    pub fn values(&self) -> Fabric {
        match self {
            Self::Preset(_) => self.preset().map(|preset| preset.values.clone()).unwrap_or_default(),
            Self::Values(fabric) => fabric.clone(),
        }
    }

    /// The keys of the preset's values that are estimates. None, where the scene gives its own values.
    pub fn estimated(&self) -> &'static [&'static str] {
        self.preset().map_or(&[], |preset| preset.estimated)
    }
}
