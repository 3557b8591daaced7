//! Wind, and the air's force on cloth.
//!
//! Each vertex is a small flat plate. Pressure acts along its normal, in proportion to the air's speed and to
//! the part of that speed which meets the plate: the force's part along the flow is drag, and its part across
//! the flow is lift. Skin friction acts in the plate. Bare yarn is a cylinder. The cloth does not disturb the wind or shelter itself.

use glam::{DVec3, Vec3};

use super::particles::Particles;
use super::sheet::{Quad, Sheet};
use crate::geometry::Order;
use crate::scene::Wind;

/// In kg/m3, at 20 degrees Celsius.
const AIR_DENSITY: f64 = 1.204;
/// A square plate's drag coefficient, face on (NACA report 513).
const PRESSURE_COEFFICIENT: f64 = 1.16;
/// For both faces together. An estimate: twice a rough plate's turbulent skin friction.
const FRICTION_COEFFICIENT: f64 = 0.02;

/// A long cylinder's drag coefficient across the flow, at Reynolds numbers from 100 to 100,000, within about a fifth.
const CYLINDER_COEFFICIENT: f64 = 1.2;

/// Gusts are shear waves that the mean wind carries along. Each has its wave vector in 1/m, a direction at a
/// right angle to that, and a drift in 1/s that keeps the pattern from repeating.
const EDDIES: [([f64; 3], [f64; 3], f64); 4] = [
    ([0.7, 0.3, 0.4], [0.0, 0.8, -0.6], 0.31),
    ([-0.4, 1.2, 0.3], [0.6, 0.0, 0.8], 0.83),
    ([1.6, -1.2, 2.3], [0.6, 0.8, 0.0], 1.27),
    ([4.3, 2.88, -0.84], [0.0, 0.28, 0.96], 2.09),
];

/// The air's velocity at a place and time.
pub fn wind_at(wind: &Wind, point: DVec3, time: f64) -> DVec3 {
    let mean = DVec3::from(wind.velocity);
    if wind.gusts == 0.0 {
        return mean;
    }
    let carried = point - mean * time;
    let eddy = |&(wave, direction, drift): &([f64; 3], [f64; 3], f64)| {
        DVec3::from(direction) * libm::sin(DVec3::from(wave).dot(carried) + drift * (time + 3.0))
    };
    // Each sine's mean square is a half.
    let amplitude = wind.gusts * mean.length() * (2.0 / EDDIES.len() as f64).sqrt();
    mean + EDDIES.iter().map(eddy).sum::<DVec3>() * amplitude
}

/// What flows round a cloth.
#[derive(Clone, Copy)]
pub struct Medium<'a> {
    /// In kg/m3.
    pub density: f64,
    /// For each vertex, the share of that which it feels, and its inertia over its mass. Without these, both are 1.
    pub shares: &'a [[f32; 2]],
}

impl Medium<'_> {
    pub fn air(drag: f64) -> Self {
        Self { density: AIR_DENSITY * drag, shares: &[] }
    }

    #[inline(always)]
    fn at(self, vertex: usize) -> (f64, f64) {
        let [share, inertia] = self.shares.get(vertex).copied().unwrap_or([1.0; 2]);
        (self.density * f64::from(share), inertia.into())
    }
}

/// The air round one cloth.
#[derive(Clone, Debug, Default)]
pub struct Air {
    /// The wind at each vertex. Single precision is ample for these two.
    pub wind: Vec<Vec3>,
    /// Scratch: each vertex's normal, as long as its area.
    facing: Vec<Vec3>,
}

impl Air {
    /// Samples the wind, which changes little in a frame. Returns the highest rate, in 1/s, at which a vertex
    /// takes on the air's velocity.
    pub fn sample(&mut self, wind: &Wind, time: f64, particles: &Particles, drag_over_density: f64) -> f64 {
        self.wind.clear();
        self.wind.extend(particles.position.iter().map(|&point| wind_at(wind, point, time).as_vec3()));
        let speeds = self
            .wind
            .iter()
            .zip(&particles.velocity)
            .map(|(air, cloth)| air.as_dvec3().distance_squared(*cloth));
        0.5 * AIR_DENSITY * PRESSURE_COEFFICIENT * drag_over_density * speeds.fold(0.0, f64::at_least).sqrt()
    }

    /// Follows a cut or a tear.
    pub fn inherit(&mut self, sources: &[u32]) {
        self.wind = sources.iter().filter_map(|&source| self.wind.get(source as usize).copied()).collect();
    }

    /// Adds the acceleration to hold for the next `duration` seconds. It never carries a vertex past the air's
    /// own velocity, however light the cloth.
    pub fn accelerate(
        &mut self,
        sheet: &Sheet,
        particles: &Particles,
        medium: Medium,
        diameter: f64,
        duration: f64,
        out: &mut [DVec3],
    ) {
        self.facing.clear();
        self.facing.resize(out.len(), Vec3::ZERO);
        sheet.quads().for_each(|Quad { corners, share }| {
            let [a, b, c, d] = corners.map(|corner| particles.position[corner as usize]);
            let quarter = ((d - a).cross(c - b) * (share / 8.0)).as_vec3();
            corners.into_iter().for_each(|corner| self.facing[corner as usize] += quarter);
        });
        for triangle in sheet.shell().iter().flat_map(|shell| &shell.triangles) {
            let [a, b, c] = triangle.map(|corner| particles.position[corner as usize]);
            let third = ((b - a).cross(c - a) / 6.0).as_vec3();
            triangle.iter().for_each(|&corner| self.facing[corner as usize] += third);
        }
        for (vertex, acceleration) in out.iter_mut().enumerate() {
            let (facing, flow) =
                (self.facing[vertex].as_dvec3(), self.wind[vertex].as_dvec3() - particles.velocity[vertex]);
            let area_squared = facing.length_squared();
            if area_squared > 0.0 {
                let swept = (area_squared * flow.length_squared()).sqrt();
                let (density, inertia) = medium.at(vertex);
                let (rate, most) =
                    (0.5 * density * swept * particles.inverse_mass[vertex], inertia / duration);
                let meeting = facing * (flow.dot(facing) / area_squared);
                *acceleration += meeting * (rate * PRESSURE_COEFFICIENT).at_most(most)
                    + (flow - meeting) * (rate * FRICTION_COEFFICIENT).at_most(most);
            }
        }
        for &ends in sheet.bare() {
            let span = particles.position[ends[1] as usize] - particles.position[ends[0] as usize];
            let (along, length) = span.normalize_and_length();
            for end in ends.map(|end| end as usize) {
                let flow =
                    (self.wind[end].as_dvec3() - particles.velocity[end]).reject_from_normalized(along);
                let swept = diameter * length / 2.0 * flow.length();
                let (density, inertia) = medium.at(end);
                let rate = 0.5 * density * CYLINDER_COEFFICIENT * swept * particles.inverse_mass[end];
                // Up to four segments meet at a knot.
                out[end] += flow * rate.at_most(0.25 * inertia / duration);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gusts_have_the_stated_mean_and_strength() {
        let wind = Wind { velocity: [6.0, 0.0, -8.0], gusts: 0.3 };
        let samples = 20_000;
        let gusts = || {
            (0..samples).map(|i| wind_at(&wind, DVec3::ONE, f64::from(i) * 0.05) - DVec3::from(wind.velocity))
        };
        assert!((gusts().sum::<DVec3>() / f64::from(samples)).length() < 0.05);
        let strength = (gusts().map(DVec3::length_squared).sum::<f64>() / f64::from(samples)).sqrt();
        assert!((strength - 3.0).abs() < 0.03, "{strength}");
    }
}
