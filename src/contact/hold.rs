//! What any solver tells of a hand.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A point of cloth, flesh or a solid that a hand holds, and its force on that hand.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hold {
    /// Where the hand is.
    pub point: DVec3,
    pub force: DVec3,
}
