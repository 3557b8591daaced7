//! Finding and resolving contact.

mod blends;
mod clearance;
mod fluid;
pub mod folds;
mod hold;
mod mesh;
mod mutual;
mod recoil;
mod response;
mod solid;
mod spots;
mod stride;
mod surface;
mod ties;
pub mod worn;
mod zones;

pub use blends::{Blend, Blended, Blends};
pub use fluid::{Fluid, Load, Screw, WATER_DENSITY};
pub use hold::Hold;
pub use mutual::{Change, Layer, Mending, Mutual, Outline, Scrap};
pub use recoil::{Inertia, Solids};
pub use response::{Skin, cs184};
pub use solid::Solid;
pub use stride::{Stride, Striding};
pub use surface::{Contacts, Motion, Surface};
