//! The colours of objects that give none, in sRGB.

use super::{World, cloth_settings};
use crate::scene::Object;

pub(super) type Color = [f64; 3];

/// Cloths take these in turn.
const CLOTHS: [Color; 5] =
    [[0.80, 0.27, 0.22], [0.16, 0.42, 0.62], [0.88, 0.64, 0.18], [0.22, 0.52, 0.40], [0.50, 0.32, 0.60]];
pub(super) const SOLID: Color = [0.52, 0.58, 0.64];
pub(super) const GROUND: Color = [0.87, 0.85, 0.82];
pub(super) const WATER: Color = [0.03, 0.28, 0.4];
pub(super) const HULL: Color = [0.72, 0.16, 0.12];
pub(super) const WOOD: Color = [0.76, 0.58, 0.36];
pub(super) const SKIN: Color = [0.83, 0.69, 0.59];

impl World {
    /// Each cloth's colour, in the order of [`Self::cloths`].
    pub fn cloth_colors(&self) -> impl Iterator<Item = [f64; 3]> {
        cloth_settings(&self.current).zip(CLOTHS.iter().cycle()).map(|(it, &color)| it.color.unwrap_or(color))
    }

    /// The colour of the object of that name: its own, or the one that it was given.
    pub fn color(&self, name: &str) -> Option<[f64; 3]> {
        let object = self.current.objects.iter().find(|it| it.name() == name)?;
        let usual = match object {
            Object::Cloth(_) | Object::Rope(_) | Object::Net(_) => {
                let mut colored = self.cloths().zip(self.cloth_colors());
                return colored.find(|(it, _)| it.name() == name).map(|(_, color)| color);
            }
            Object::Water(water) => water.color.unwrap_or(WATER),
            Object::Body(body) => body.color.unwrap_or(SKIN),
            Object::Garment(garment) => garment.color(),
            Object::Plane(_) => GROUND,
            Object::Canoe(_) => HULL,
            Object::Paddle(_) => WOOD,
            _ => SOLID,
        };
        Some(object.traits().and_then(|it| it.color).unwrap_or(usual))
    }
}
