//! The humps that water starts with, and the sources that make waves.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::Water;
use crate::scene::FRAME;
use crate::scene::Wave;

/// A bell is cut off at this many widths.
const REACH: f64 = 3.5;

/// The cells of a wave that has a frequency, with the height that it has in each.
#[derive(Clone, Debug)]
pub struct Source {
    frequency: f64,
    width: f64,
    cells: std::sync::Arc<[(u32, f32)]>,
}

impl Water {
    /// A bell that was narrower than a cell could miss them all.
    fn bell(&mut self, wave: &Wave) -> (f64, Vec<(u32, f32)>) {
        let (from, to) = (DVec2::from(wave.from), DVec2::from(wave.to.unwrap_or(wave.from)));
        let (width, span, mut cells) = (wave.width.max(self.cell.max_element()), to - from, Vec::new());
        self.visit(from.min(to) - REACH * width, from.max(to) + REACH * width, &mut |water, cell, place| {
            let along = ((place - from).dot(span) / span.length_squared().max(1e-30)).clamp(0.0, 1.0);
            let widths = place.distance(from + span * along) / width;
            if widths < REACH && water.depth[cell] > 0.0 {
                cells.push((cell as u32, (wave.height * libm::exp(-widths * widths)) as f32));
            }
        });
        (width, cells)
    }

    pub(super) fn raise_humps(&mut self) {
        for wave in self.settings.waves.clone().iter().filter(|wave| wave.frequency.is_none()) {
            let cells = self.bell(wave).1;
            self.raise(&cells, 1.0);
        }
    }

    pub(super) fn list_sources(&mut self) {
        self.sources.clear();
        for wave in &self.settings.waves.clone() {
            let Some(frequency) = wave.frequency else { continue };
            let (width, cells) = self.bell(wave);
            self.sources.push(Source { frequency, width, cells: cells.into() });
        }
    }

    /// A line that gives out q m2/s raises waves of q / 2c on both sides.
    pub(super) fn drive_sources(&mut self, time: f64) {
        let dt = FRAME / f64::from(self.steps);
        for Source { frequency, width, cells } in self.sources.clone() {
            // It swells over its first period, and has given out as much as it has taken in after each.
            let given = |time: f64| {
                libm::sin(TAU * frequency * time) * (frequency * time).min(1.0) / (TAU * frequency)
            };
            self.raise(
                &cells,
                (2.0 * self.wave_speed() * (given(time + dt) - given(time)) / (PI.sqrt() * width)) as f32,
            );
        }
    }

    fn raise(&mut self, cells: &[(u32, f32)], factor: f32) {
        for &(cell, height) in cells {
            self.waves.height[cell as usize] += height * factor;
            self.waves.head[cell as usize] += height * factor;
        }
    }
}
