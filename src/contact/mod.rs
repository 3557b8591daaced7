//! Finding and resolving contact.

mod mutual;
mod response;
mod solid;
mod spots;
mod surface;

pub use mutual::{Layer, Mutual};
pub use response::{Skin, cs184};
pub use solid::Solid;
pub use surface::{Contacts, Motion, Surface};
