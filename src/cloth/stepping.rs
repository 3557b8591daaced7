//! A cloth's part in a frame: what it asks of the schedule, its beats and substeps, and its verdict at the end.

use glam::DVec3;

use super::air::Medium;
use super::{Body, Cloth, FRAME, Solver, Surroundings};
use crate::contact::{Contacts, Surface};
use crate::scene::{Integrator, Model};

/// In a beat, cloth should take on no more than this share of the air's or the water's velocity.
const AIR_SHARE: f64 = 0.25;
/// The most beats in a frame that they ask for.
const MOST_AIR_BEATS: f64 = 8.0;
/// No vertex of sound cloth is this fast, in m/s.
const RUNAWAY_SPEED: f64 = 1e6;
/// Nor do two neighbours part at this many times the speed of the wind, or of a fall by the cloth's size.
const RUNAWAY_PARTING: f64 = 8.0;

/// How many substeps a cloth takes in a frame.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// It would like this many, and follows the world's schedule.
    Wanted(f64),
    /// The step is the point of an explicit integrator, so it takes exactly this many.
    Fixed(u32),
}

impl Cloth {
    /// Returns the fewest beats that the frame should have.
    pub(crate) fn begin_frame(&mut self, around: &Surroundings) -> u32 {
        self.refresh();
        self.substeps = 0;
        self.take_checkpoint();
        match &mut self.solver {
            Solver::Tuned(tuned) => tuned.begin_frame(),
            Solver::Explicit(explicit) => explicit.begin_frame(around.accurate),
            Solver::Minimiser(_) => return 1,
        }
        let body = &self.body;
        let beats = |rate: f64| (rate * FRAME / AIR_SHARE).ceil().clamp(1.0, MOST_AIR_BEATS) as u32;
        if body.settings.air_drag == 0.0 || self.stopped.is_some() {
            return beats(self.wet.rate);
        }
        let area_over_mass = match body.sheet.is_corded() {
            true => 2.0 * body.fabric.thickness / body.fabric.areal_density,
            false => body.sheet.area() / body.particles.total_mass(),
        };
        let drag_over_density = body.settings.air_drag * area_over_mass;
        let rate = self.air.sample(around.wind, around.time, &body.particles, drag_over_density);
        beats(rate.max(self.wet.rate))
    }

    pub(super) fn take_checkpoint(&mut self) {
        self.checkpoint.clear();
        self.checkpoint.extend(self.body.particles.position.iter().map(|point| point.as_vec3()));
    }

    pub(crate) fn pace(&self, accurate: bool) -> Pace {
        match &self.solver {
            _ if self.stopped.is_some() => Pace::Fixed(0),
            Solver::Tuned(tuned) => Pace::Wanted(tuned.effort.wanted(accurate)),
            Solver::Explicit(explicit) => Pace::Fixed(explicit.substeps(&self.body, accurate)),
            Solver::Minimiser(minimiser) => Pace::Fixed(minimiser.substeps(&self.body)),
        }
    }

    pub(crate) fn surface(&self) -> Surface<'_> {
        self.body.surface()
    }

    pub(crate) fn contacts(&self) -> &Contacts {
        &self.body.contacts
    }

    /// Prepares for `substeps` steps of `dt` seconds.
    pub(crate) fn begin_beat(&mut self, around: &Surroundings, substeps: u32, dt: f64) {
        self.substeps += substeps;
        if let Solver::Minimiser(_) = self.solver {
            return;
        }
        let (body, duration) = (&mut self.body, dt * f64::from(substeps));
        for (acceleration, &mobility) in body.acceleration.iter_mut().zip(&body.particles.inverse_mass) {
            *acceleration = if mobility > 0.0 { around.gravity } else { DVec3::ZERO };
        }
        if body.settings.air_drag > 0.0 {
            self.air.accelerate(
                &body.sheet,
                &body.particles,
                Medium::air(body.settings.air_drag),
                body.fabric.thickness,
                duration,
                &mut body.acceleration,
            );
        }
        self.wet.accelerate(body, around, matches!(self.solver, Solver::Tuned(_)), duration);
        let mut contacts = std::mem::take(&mut body.contacts);
        contacts.search(&body.surface(), &around.solids, duration);
        body.contacts = contacts;
        match &mut self.solver {
            Solver::Tuned(tuned) => tuned.begin_beat(body, &self.wet.shares, dt),
            Solver::Explicit(explicit) => explicit.begin_beat(body),
            Solver::Minimiser(_) => {}
        }
    }

    pub(crate) fn substep(&mut self, around: &Surroundings, dt: f64) {
        match &mut self.solver {
            Solver::Tuned(tuned) => tuned.substep(&self.body, around),
            Solver::Explicit(_) if self.stopped.is_some() => {}
            Solver::Explicit(explicit) => {
                explicit.substep(&mut self.body, around, dt);
                // Its vertices are seen between substeps, and could be infinite by the beat's end.
                if self.is_running_away() {
                    self.stop(around);
                }
            }
            Solver::Minimiser(minimiser) if super::HAS_STATICS => {
                minimiser.substep(&mut self.body, around, dt)
            }
            Solver::Minimiser(_) => {}
        }
    }

    /// Whether the tension outran the step in this beat.
    pub(crate) fn is_overloaded(&self) -> bool {
        self.stopped.is_none() && matches!(&self.solver, Solver::Tuned(tuned) if tuned.effort.is_overloaded())
    }

    /// With `retake`, cloth that follows the world's schedule keeps only what it learnt about its tension.
    /// Cloth that blew up in the beat goes back to the frame's start, and stops there.
    pub(crate) fn end_beat(&mut self, around: &Surroundings, retake: bool) {
        match &mut self.solver {
            Solver::Tuned(tuned) if retake => return tuned.abandon_beat(),
            Solver::Tuned(tuned) => tuned.end_beat(&mut self.body.particles),
            Solver::Explicit(explicit) => {
                self.substeps += explicit.adaptive.as_mut().map_or(0, |it| std::mem::take(&mut it.extra));
            }
            Solver::Minimiser(_) => return self.body.blend(),
        }
        if self.stopped.is_none() {
            self.body.blend();
        }
        if self.has_blown_up(around) {
            self.stop(around);
        }
        self.body.model.slide(&self.body.particles.position);
    }

    fn stop(&mut self, around: &Surroundings) {
        self.body.particles.position = self.checkpoint.iter().map(|point| point.as_dvec3()).collect();
        self.body.particles.velocity.fill(DVec3::ZERO);
        self.stopped = Some(format!("stopped at {:.2} s: {}", around.time, self.explain_blow_up(around)));
    }

    fn is_running_away(&self) -> bool {
        !self.body.particles.velocity.iter().all(|v| v.length_squared() < RUNAWAY_SPEED * RUNAWAY_SPEED)
    }

    fn has_blown_up(&self, around: &Surroundings) -> bool {
        let (sheet, velocity) = (&self.body.sheet, &self.body.particles.velocity);
        if self.is_running_away() {
            return true;
        }
        if let Solver::Tuned(_) = self.solver {
            return false;
        }
        let [length, width] = sheet.grid.size();
        let drop = length.max(width).max(1.0);
        let natural = (2.0 * around.gravity.length().max(9.81) * drop).sqrt()
            + DVec3::from(around.wind.velocity).length();
        // Neighbours part quickly in an impact too, but then most of the cloth is calm.
        let parting =
            sheet.edges.iter().map(|&[a, b]| velocity[a as usize].distance_squared(velocity[b as usize]));
        (parting.sum::<f64>() / sheet.edges.len() as f64).sqrt() > RUNAWAY_PARTING * natural
    }

    fn explain_blow_up(&self, around: &Surroundings) -> String {
        let Solver::Explicit(explicit) = &self.solver else {
            return "its speed went beyond what can be computed. Use gentler values, then reset.".into();
        };
        let (taken, stable) = (explicit.substeps(&self.body, around.accurate), explicit.stable_substeps);
        let softer = match self.body.settings.model {
            Model::Springs => "lower ks or raise the density",
            _ => "or choose the tuned solver",
        };
        if explicit.adaptive.is_some() {
            "even its shortest Runge-Kutta step is too long for cloth this stiff and light. Choose accurate \
             quality, a coarser mesh or the woven model, then reset."
                .into()
        } else if self.body.settings.integrator() == Integrator::Euler {
            format!(
                "explicit Euler blew up. It adds energy at every step, so without enough damping more substeps \
                 than these {taken} only delay that. Add damping or choose Verlet, then reset."
            )
        } else {
            format!(
                "Verlet blew up, because its step is too long for the fastest vibration. It took {taken} substeps \
                 a frame, and cloth this stiff and light needs about {}. Take more, {softer}, then reset.",
                if stable > taken { stable } else { 2 * taken }
            )
        }
    }

    /// Whether the latest frame's numbers can be trusted.
    pub fn converged(&self) -> bool {
        self.stopped.is_none()
            && (self.substeps == 0
                || match &self.solver {
                    Solver::Tuned(tuned) => tuned.effort.converged,
                    Solver::Explicit(explicit) => explicit.converged(self.substeps),
                    Solver::Minimiser(minimiser) => minimiser.is_at_rest,
                })
    }

    /// Why the cloth was stopped, if it blew up.
    pub fn stopped(&self) -> Option<&str> {
        self.stopped.as_deref()
    }
}

impl Body {
    fn surface(&self) -> Surface<'_> {
        let Self { sheet, particles, .. } = self;
        Surface {
            position: &particles.position[..sheet.vertex_count()],
            velocity: &particles.velocity[..sheet.vertex_count()],
            edges: &sheet.edges,
            triangles: &sheet.triangles,
            longest_edge: sheet.longest_edge(),
            skin: self.skin(),
        }
    }
}
