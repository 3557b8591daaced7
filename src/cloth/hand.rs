//! A hand that holds one vertex and follows a target.
//!
//! The hand has mass and limited strength, both in proportion to the cloth's. So it lifts any cloth with
//! the same ease, and no pull on the pointer, however violent, puts more than a known load into the cloth.
//! On cloth that can tear, it is as much heavier and stronger as that takes.

use glam::DVec3;

/// The hand's mass over the cloth's.
const MASS_SHARE: f64 = 0.25;
/// Its greatest force over the cloth's weight, on Earth or under any stronger gravity.
const STRENGTH: f64 = 4.0;
/// It closes the last of the distance at this rate, in 1/s.
const CLOSING_RATE: f64 = 40.0;
/// It takes on the velocity that it wants at this rate, in 1/s.
const RESPONSE_RATE: f64 = 240.0;

/// It can pull with this many times the force that breaks one yarn,
const TEARING_MARGIN: f64 = 8.0;
/// but is never more than this many times as strong as usual.
const MOST_MIGHT: f64 = 50.0;

/// A hand's mass in kg, on a cloth of some mass whose yarns break at some force in N.
pub fn mass(cloth: f64, tearing_force: Option<f64>) -> f64 {
    let might = tearing_force.map_or(1.0, |force| TEARING_MARGIN * force / (STRENGTH * 9.81 * cloth));
    MASS_SHARE * cloth * might.clamp(1.0, MOST_MIGHT)
}

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub id: u8,
    pub vertex: usize,
    pub target: DVec3,
}

impl Hand {
    /// The hand's acceleration by its own force. It carries its own weight.
    pub fn acceleration(&self, position: DVec3, velocity: DVec3, gravity: DVec3, dt: f64) -> DVec3 {
        let heaviness = gravity.length().max(9.81);
        let way = self.target - position;
        // No faster than it can stop with the whole cloth behind it.
        let braking = STRENGTH * heaviness / (1.0 + MASS_SHARE);
        let response = RESPONSE_RATE.min(0.5 / dt);
        let wanted =
            (way * CLOSING_RATE.min(response / 2.0)).clamp_length_max((2.0 * braking * way.length()).sqrt());
        ((wanted - velocity) * response).clamp_length_max(STRENGTH * heaviness / MASS_SHARE)
    }
}
