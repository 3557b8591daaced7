//! Garments: flat panels that are cut to a body's size, sewn round it, and worn.

mod clothes;
mod cover;
pub mod cut;
pub mod fitting;
mod outfit;
pub mod pattern;
mod readings;
mod scale;
mod sleeve;
mod slicing;
mod solver;
mod statics;

pub use self::cover::Layer;
pub use self::outfit::Outfit;
pub use self::readings::{Measures, Worn};
pub use self::scale::Scale;
pub use self::sleeve::{Sleeve, sleeve};
pub use self::statics::Balance;
