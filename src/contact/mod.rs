//! Finding and resolving contact.

mod response;
mod solid;
mod spots;
mod surface;

pub use response::{Skin, cs184};
pub use solid::Solid;
pub use surface::{Contacts, Motion, Surface};
