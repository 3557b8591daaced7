//! Water's force on cloth: buoyancy, the drag that air has too, and the inertia of water that is carried along.
//!
//! Cloth does not disturb the water. The added inertia is the same in every direction, and only the tuned solver has it.

use std::f64::consts::FRAC_PI_4;

use glam::DVec3;

use super::air::{Air, Medium};
use super::{Body, Surroundings};
use crate::contact::WATER_DENSITY;
use crate::geometry::Order;

/// The depth of water that a sheet carries along, in metres. An estimate, for folds of about 6 cm.
const CARRIED: f64 = 0.02;
/// Buoyancy grows over the cloth's thickness, but over no less than this, in metres.
const THINNEST: f64 = 0.01;
/// Drag and inertia are whole once this share is under water: cloth that floats has all of its underside wet.
const SOAKED: f64 = 0.1;

#[derive(Clone, Debug, Default)]
pub struct Wet {
    flow: Air,
    /// For each point: the share of the water's drag that it has, and its inertia over its mass.
    pub shares: Vec<[f32; 2]>,
    /// The highest rate, in 1/s, at which a point takes on the water's velocity.
    pub rate: f64,
}

impl Wet {
    /// Follows a cut or a tear.
    pub fn inherit(&mut self, sources: &[u32]) {
        self.shares =
            sources.iter().filter_map(|&source| self.shares.get(source as usize).copied()).collect();
    }

    /// Adds the acceleration to hold for the next `duration` seconds, as for the point's own mass.
    pub fn accelerate(&mut self, body: &mut Body, around: &Surroundings, has_inertia: bool, duration: f64) {
        let Some(water) = around.water.filter(|_| !cfg!(feature = "starter")) else { return };
        let (thickness, particles) = (body.fabric.thickness, &mut body.particles);
        // Each for a kilogram of the cloth.
        let (area, volume, carried) = if body.sheet.is_corded() {
            let area = 2.0 * thickness / body.fabric.areal_density;
            (area, FRAC_PI_4 * thickness * area, FRAC_PI_4 * thickness * area)
        } else {
            let area = body.sheet.area() / particles.total_mass();
            (area, area * thickness, area * CARRIED)
        };
        let lift = DVec3::Y
            * (-around.gravity.y).max(0.0)
            * (WATER_DENSITY * body.settings.wet_density.map_or(volume, f64::recip));
        self.shares.resize(particles.position.len(), [0.0, 1.0]);
        self.flow.wind.resize(particles.position.len(), glam::Vec3::ZERO);
        self.rate = 0.0;
        for (point, shares) in self.shares.iter_mut().enumerate() {
            let (position, before) = (particles.position[point], std::mem::replace(shares, [0.0, 1.0])[1]);
            let is_free =
                particles.inverse_mass[point] > 0.0 && body.hands.iter().all(|hand| hand.vertex != point);
            let Some((surface, flow)) = water.at(position).filter(|_| is_free) else { continue };
            let under =
                (0.5 + (surface - position.y) / thickness.at_least(THINNEST)).at_least(0.0).at_most(1.0);
            let soaked = (under / SOAKED).at_most(1.0);
            let inertia = 1.0 + if has_inertia { soaked * carried * WATER_DENSITY } else { 0.0 };
            // It shares its momentum with the water that it picks up.
            let slip = (particles.velocity[point] - flow) * (f64::from(before) / inertia).at_most(1.0);
            if inertia > f64::from(before) * 1.001 {
                particles.velocity[point] = flow + slip;
            }
            body.acceleration[point] += lift * under;
            (*shares, self.flow.wind[point]) = ([soaked as f32, inertia as f32], flow.as_vec3());
            self.rate = (0.6 * WATER_DENSITY * soaked * area * slip.length() / inertia).at_least(self.rate);
        }
        let medium = Medium { density: WATER_DENSITY, shares: &self.shares };
        self.flow.accelerate(&body.sheet, particles, medium, thickness, duration, &mut body.acceleration);
    }
}
