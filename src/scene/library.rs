//! The built-in scenes: the files in `scenes/`.

use super::error::{SceneError, unknown};

#[cfg(any(not(target_arch = "wasm32"), not(feature = "starter"), feature = "simulation"))]
macro_rules! scenes {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../scenes/", $name, ".json")))),*]
    };
}

/// The page's first download has each scene's link in place of its text. The page fetches the one that it opens.
#[cfg(all(target_arch = "wasm32", feature = "starter", not(feature = "simulation")))]
macro_rules! scenes {
    ($($name:literal),*) => {
        &[$(($name, concat!("#", $name))),*]
    };
}

/// Each scene's name and text.
pub const SCENES: &[(&str, &str)] = scenes![
    "sphere",
    "two-corners",
    "four-corners",
    "floor",
    "pile",
    "tear",
    "ball",
    "fray",
    "propeller",
    "wring",
    "cubes",
    "mesh",
    "scissors",
    "flag",
    "banners",
    "canoe",
    "sail",
    "pond",
    "ripples",
    "walk",
    "jump",
    "arm-curl",
    "arm-twist",
    "dressed-walk",
    "coverall-squat",
    "coverall-reach",
    "skirt-turn",
    "sleeves",
    "models",
    "euler-verlet",
    "classroom"
];

/// The text of a built-in scene.
pub fn text(name: &str) -> Result<&'static str, SceneError> {
    SCENES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text).ok_or_else(|| {
        let names: Vec<&str> = SCENES.iter().map(|(name, _)| *name).collect();
        unknown("built-in scene", name, &names).into()
    })
}
