//! The tuned solver for woven cloth: small implicit steps in which each yarn is solved whole.
//!
//! It works in single precision, four lanes at a time. A position in single precision is too coarse to
//! hold a stiff yarn's strain, so the solver keeps only each vertex's shift since the start of the beat, and
//! adds it to edges that were subtracted in double precision.

mod ballast;
mod cells;
mod effort;
mod tangents;
mod yarns;

use glam::DVec3;
use wide::f32x4;

use self::ballast::Ballast;
use self::cells::Cells;
use self::effort::Effort;
use self::yarns::Yarns;
use super::particles::Particles;
#[cfg(not(feature = "starter"))]
use super::shell::{Implicit, Substep};
use super::{Body, Surroundings};
use crate::contact::{Blended, Motion, Stride, Striding};
use crate::geometry::lanes::{narrow, widen};

/// The cloth's own forces are solved as if this share of the last substep's contact force were acting. That
/// halves the false stretch beside a corner that carries the cloth. At 0.8, cloth chatters on a thin rod.
const FORESIGHT: f32 = 0.5;

/// Passes that take out the strain left by mending collisions, without giving it speed.
const RELAXATIONS: u32 = 3;

/// Turns stiffness into XPBD's compliance, in units where the mean vertex has a mass of 1.
#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    mass_over_dt_squared: f32,
}

impl Scale {
    /// Floors under which single precision could not factorise a yarn's systems.
    const LEAST_STRETCH_COMPLIANCE: f32 = 4e-6;
    const LEAST_BEND_COMPLIANCE: f32 = 1e-4;
    /// Stands for no stiffness at all.
    const MOST_COMPLIANCE: f32 = 1e12;

    /// The floor rises with the `mobility` of light vertices.
    fn compliance(self, stiffness: f32x4, least: f32, mobility: f32x4) -> f32x4 {
        let least = (mobility * 0.25).fast_max(f32x4::ONE) * least;
        let compliance = f32x4::splat(self.mass_over_dt_squared) / stiffness.abs();
        compliance.fast_max(least).fast_min(f32x4::splat(Self::MOST_COMPLIANCE))
    }

    fn shear_compliance(self, stiffness: f32x4) -> f32x4 {
        self.compliance(stiffness, Self::LEAST_STRETCH_COMPLIANCE, f32x4::ONE)
    }
}

/// What a substep reads and writes for one vertex, apart from its shift.
#[derive(Clone, Copy, Debug, Default)]
struct Inertia {
    /// The shift at the substep's start.
    before: f32x4,
    /// Outside acceleration times dt squared.
    fall: f32x4,
}

#[derive(Clone, Debug, Default)]
pub struct Tuned {
    pub effort: Effort,
    ballast: Ballast,
    /// Whether contact has moved vertices since the last beat, with no regard for the yarns.
    pub displaced: bool,
    yarns: Yarns,
    cells: Cells,
    /// In their place, for a mesh.
    #[cfg(not(feature = "starter"))]
    implicit: Box<Implicit>,
    shift: Vec<f32x4>,
    inertia: Vec<Inertia>,
    /// The displacement of each vertex that the contact force is expected to make.
    touch: Vec<f32x4>,
    /// Whether any of those is not zero.
    touched: bool,
    mean_mass: f64,
    /// The step that the yarns and cells are set for, in seconds.
    dt: f64,
    laid_out_anew: bool,
}

impl Tuned {
    /// Lays the model out in lanes. Needed after any change of stiffness, mass, pins or hands.
    pub fn retune(&mut self, body: &Body) {
        let count = body.sheet.point_count();
        self.mean_mass = body.particles.total_mass() / count as f64;
        self.ballast.set_mobility(body.particles.inverse_mass.iter().map(|w| (w * self.mean_mass) as f32));
        // The old layout goes first, so that two never take memory at once.
        (self.yarns, self.cells) = Default::default();
        self.yarns = Yarns::new(&body.model, count);
        self.cells = Cells::new(&body.model.cells, count);
        #[cfg(not(feature = "starter"))]
        if let Some(shell) = body.sheet.shell() {
            self.implicit.retune(shell, &body.fabric, &|vertex| body.particles.is_fixed(vertex));
        }
        self.shift.resize(count, f32x4::ZERO);
        self.touch.resize(count, f32x4::ZERO);
        self.inertia.resize(count, Inertia::default());
        self.effort.retune(body);
        self.laid_out_anew = true;
    }

    /// Follows a cut or a tear. [`Self::retune`] must come next.
    pub fn inherit(&mut self, sources: &[u32]) {
        self.ballast.inherit(sources);
        self.touch.clear();
    }

    /// For each point, the highest tension over length among its segments in the latest beat, in N/m.
    pub fn point_tautness(&self) -> Vec<f64> {
        let (mut highest, unit) = (vec![0f64; self.shift.len()], self.mean_mass / (self.dt * self.dt));
        for (ends, tautness) in self.yarns.tautness() {
            ends.iter().for_each(|&end| {
                highest[end as usize] = highest[end as usize].max(f64::from(tautness) * unit)
            });
        }
        highest
    }

    pub fn begin_frame(&mut self) {
        self.effort.begin_frame();
        self.ballast.begin_frame();
    }

    /// `wet` is as in [`super::wet::Wet::shares`].
    pub fn begin_beat(&mut self, body: &Body, wet: &[[f32; 2]], dt: f64) {
        if self.dt > 0.0 && dt != self.dt {
            let ratio = (dt / self.dt) as f32;
            self.touch.iter_mut().for_each(|touch| *touch *= f32x4::splat(ratio * ratio));
        }
        let reweighted = self.ballast.adjust(self.effort.load_at(dt), body.contacts.firmly_held(), wet, dt);
        if std::mem::take(&mut self.laid_out_anew) || reweighted || dt != self.dt {
            self.dt = dt;
            let scale = Scale { mass_over_dt_squared: (self.mean_mass / (dt * dt)) as f32 };
            self.yarns.set_step(scale, self.ballast.mobility());
            self.cells.set_step(scale, self.ballast.mobility());
        }
        self.yarns.load(&body.particles.position);
        self.cells.load(&body.particles.position);
        self.yarns.load_curves(&body.model);
        self.cells.load_curve(&body.model);
        self.shift.fill(f32x4::ZERO);
        if self.displaced {
            // A substep would turn that false strain into speed, the speed into new collisions, and so on.
            for _ in 0..RELAXATIONS {
                self.cells.solve(&mut self.shift, None);
                self.yarns.solve(&mut self.shift, None);
            }
            self.yarns.forget_tautness();
            self.solve_shell(body, false);
        }
        let motions = body.particles.velocity.iter().zip(&body.acceleration);
        for ((inertia, &shift), (&velocity, &acceleration)) in
            self.inertia.iter_mut().zip(&self.shift).zip(motions)
        {
            *inertia =
                Inertia { before: shift - narrow(velocity * dt), fall: narrow(acceleration * (dt * dt)) };
        }
        for (vertex, share) in self.ballast.own_shares() {
            self.inertia[vertex].fall *= f32x4::splat(share);
        }
    }

    /// A substep up to its contact.
    pub fn substep(&mut self, body: &Body, around: &Surroundings) {
        self.coast(body, around);
        self.effort.converged &= self.solve_shell(body, around.accurate);
        let touches = if std::mem::take(&mut self.touched) { &mut self.touch[..] } else { &mut [] };
        let material = &body.model.material;
        let shear_error = self.cells.solve(&mut self.shift, Some(&material.shear));
        let load = self.yarns.solve(&mut self.shift, Some(material));
        self.shift.iter_mut().zip(touches).for_each(|(shift, touch)| *shift -= std::mem::take(touch));
        self.effort.record(load, shear_error, self.dt);
    }

    /// Says whether a mesh's forces were found within their tolerance.
    #[cfg_attr(feature = "starter", expect(unused_variables))]
    fn solve_shell(&mut self, body: &Body, accurate: bool) -> bool {
        #[cfg(not(feature = "starter"))]
        if let Some(shell) = body.sheet.shell() {
            let (position, mobility) = (&body.particles.position[..], self.ballast.mobility());
            let given = Substep { position, mobility, mean_mass: self.mean_mass, dt: self.dt, accurate };
            return self.implicit.solve(shell, &mut self.shift, given);
        }
        true
    }

    pub fn touch_solids(&mut self, body: &mut Body, around: &Surroundings) {
        let (dt, skin) = (self.dt, body.skin());
        let (mut motion, blends) =
            (Stepping { solver: self, particles: &body.particles }, &body.sheet.blends);
        if blends.all().is_empty() {
            body.contacts.resolve(&mut motion, around.solids, skin, dt);
        } else {
            body.contacts.resolve(&mut Blended { motion: &mut motion, blends }, around.solids, skin, dt);
        }
    }

    /// Moves each vertex as if the cloth had no stiffness, and by the contact force that is expected.
    fn coast(&mut self, body: &Body, around: &Surroundings) {
        let dt = self.dt;
        for hand in &body.hands {
            let (shift, inertia) = (self.shift[hand.vertex], &mut self.inertia[hand.vertex]);
            let position = body.particles.position[hand.vertex] + widen(shift);
            let velocity = widen(shift - inertia.before) / dt;
            inertia.fall = narrow(hand.acceleration(position, velocity, around.gravity, dt) * (dt * dt));
        }
        let lost = f32x4::splat(-libm::expm1(-body.settings.damping * dt) as f32);
        let coast = |(shift, inertia): (&mut f32x4, &mut Inertia), touch: f32x4| {
            let step = *shift - std::mem::replace(&mut inertia.before, *shift);
            *shift = *shift + (step + (inertia.fall - step * lost)) + touch;
        };
        let vertices = self.shift.iter_mut().zip(&mut self.inertia);
        if self.touched {
            vertices.zip(&self.touch).for_each(|(vertex, &touch)| coast(vertex, touch));
        } else {
            vertices.for_each(|vertex| coast(vertex, f32x4::ZERO));
        }
    }

    /// Leaves the particles as they were at the beat's start.
    pub fn abandon_beat(&mut self) {
        self.observe_tautness();
        self.effort.close_beat(false);
    }

    fn observe_tautness(&mut self) {
        if Ballast::may_be_needed(self.effort.load_at(self.dt)) {
            let unaided_load = self.ballast.observe(self.yarns.tautness(), self.dt);
            self.effort.record(unaided_load, 0.0, self.dt);
        }
    }

    pub fn end_beat(&mut self, particles: &mut Particles) {
        self.observe_tautness();
        self.effort.close_beat(true);
        self.displaced = false;
        let states = particles.position.iter_mut().zip(&mut particles.velocity);
        for ((position, velocity), (&shift, inertia)) in states.zip(self.shift.iter().zip(&self.inertia)) {
            *position += widen(shift);
            *velocity = widen(shift - inertia.before) * (1.0 / self.dt);
        }
    }
}

/// The solver's vertices during a substep, as contact sees them.
pub struct Stepping<'a> {
    pub solver: &'a mut Tuned,
    pub particles: &'a Particles,
}

impl Motion for Stepping<'_> {
    #[inline(always)]
    fn strayed_squared(&self, vertex: usize) -> f32 {
        let [x, y, z, _] = (self.solver.shift[vertex] * self.solver.shift[vertex]).to_array();
        x + y + z
    }

    #[inline(always)]
    fn path(&self, vertex: usize) -> (DVec3, DVec3) {
        let before = self.solver.inertia[vertex].before;
        (self.particles.position[vertex] + widen(before), widen(self.solver.shift[vertex] - before))
    }

    #[inline]
    fn inverse_mass(&self, vertex: usize) -> f64 {
        self.particles.inverse_mass[vertex]
    }

    #[inline]
    fn inverse_inertia(&self, vertex: usize) -> f64 {
        f64::from(self.solver.ballast.mobility()[vertex]) / self.solver.mean_mass
    }

    #[inline(always)]
    fn correct(&mut self, vertex: usize, push: DVec3, lift: DVec3) {
        self.solver.shift[vertex] += narrow(push + lift);
        self.solver.touched = true;
        self.solver.touch[vertex] += narrow(push) * f32x4::splat(FORESIGHT);
        self.solver.inertia[vertex].before += narrow(lift);
    }
}

impl Striding for Stepping<'_> {
    #[inline(always)]
    fn stride(&self, vertex: usize) -> Stride {
        Stride { start: self.solver.inertia[vertex].before, end: self.solver.shift[vertex] }
    }

    #[inline(always)]
    fn push_to(&mut self, vertex: usize, end: f32x4) {
        let push = end - std::mem::replace(&mut self.solver.shift[vertex], end);
        self.solver.touched = true;
        self.solver.touch[vertex] += push * f32x4::splat(FORESIGHT);
    }
}
