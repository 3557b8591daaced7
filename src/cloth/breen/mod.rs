//! Breen and House's model in a scene: cloth has no inertia, and each substep takes it nearer to its least energy.
//!
//! It starts eased, in thick cushions and slightly jostled, and passes to its true values in stages.

mod seats;

use glam::{DVec2, DVec3};

use self::seats::{Cushion, Seats, tether};
use super::particles::noise;
use super::statics::{Easing, Goal, Load, Newton, Problem, Repulsion, Stochastic};
use super::{Body, Surroundings};
use crate::scene::Integrator;

/// The cap on stiffness, over the tension at the top of hanging cloth, from which the cushions are at their
/// thinnest. Cloth that is disturbed goes back to it.
const FIRM: f64 = 640.0;
/// That depth, and the longest step, in spacings.
const CUSHION: f64 = 0.05;
const REACH: f64 = 0.5;
/// Over the cloth's weight: a cushion's force, the repulsion at half its distance, and a hand's strength.
const FORCES: [f64; 3] = [0.5, 0.25, 4.0];
/// The random force on a particle while the cloth is eased, over its weight. Flat cloth could never buckle.
const JOSTLE: f64 = 0.05;
/// The descent ends a stage, and the last one, when a typical particle has this share of its weight left to carry.
const RESIDUAL: [f64; 2] = [0.1, 0.02];
/// A stage before the last is left after this many of Newton's steps, or this many sweeps for each particle.
const PATIENCE: [usize; 2] = [400, 10];
/// Particles times steps in a frame, for Newton's method and for the descent; and the most steps.
const WORK: [[usize; 2]; 2] = [[600, 4], [8000, 200]];

#[derive(Clone, Debug)]
enum Method {
    Newton(Newton),
    Stochastic(Stochastic),
}

#[derive(Clone, Debug)]
pub struct Minimiser {
    method: Method,
    easing: Easing,
    /// The easing's cap after the latest step. A replay rebuilds once where the user's commands did so one by one,
    /// so a rebuild must not start from what another left.
    reached: f64,
    scales: Scales,
    seats: Seats,
    repulsion: Repulsion,
    rest: Vec<DVec2>,
    /// Gravity, the hands' targets and the solids' places, sizes and friction at the latest step.
    circumstances: Vec<DVec3>,
    /// In this stage.
    steps: usize,
    pub is_at_rest: bool,
}

/// Under the Earth's gravity: they set tolerances, which must not vanish in a weightless scene.
#[derive(Clone, Copy, Debug)]
struct Scales {
    /// In N: of the cloth, and of a particle.
    weight: f64,
    each: f64,
    /// At the top of the cloth if it hung, in N/m.
    tension: f64,
    spacing: f64,
    goal: Goal,
}

impl Scales {
    fn new(body: &Body) -> Self {
        let (grid, weight) = (&body.sheet.grid, 9.81 * body.particles.total_mass());
        let ([length, width], spacing) = (grid.size(), grid.least_spacing());
        let each = weight / grid.node_count() as f64;
        let goal = Goal { reach: REACH * spacing, ..Goal::hanging(weight, each, length.max(width)) };
        Self { weight, each, tension: weight / length.min(width), spacing, goal }
    }
}

impl Minimiser {
    /// For a body that has just been rebuilt. It goes on from the stage that an earlier one had reached.
    pub fn new(body: &mut Body, earlier: Option<Self>) -> Self {
        let (scales, mut easing) = (Scales::new(body), Easing::new(&body.fabric));
        let reached = earlier.as_ref().map_or(Easing::FIRST.min(FIRM) * scales.tension, |it| it.reached);
        easing.set(&mut body.model, reached.min(FIRM * scales.tension));
        body.particles.velocity.fill(DVec3::ZERO);
        let free: Vec<_> = body.particles.inverse_mass.iter().map(|&it| it > 0.0).collect();
        let method = match body.settings.integrator() {
            Integrator::Stochastic => {
                Method::Stochastic(Stochastic::new(&body.model, &free, 1.0 / easing.cap()))
            }
            _ => Method::Newton(Newton::new(&body.model, &free, scales.goal.first_drag())),
        };
        Self {
            method,
            easing,
            reached,
            scales,
            seats: earlier.map(|it| it.seats).unwrap_or_default(),
            repulsion: Repulsion::new(body.settings.repulsion(), FORCES[1] * scales.weight),
            rest: (0..free.len() as u32).map(|point| body.sheet.rest_point(point)).collect(),
            circumstances: Vec::new(),
            steps: 0,
            is_at_rest: false,
        }
    }

    /// Steps in a frame.
    pub fn substeps(&self, body: &Body) -> u32 {
        let [work, most] = WORK[usize::from(matches!(self.method, Method::Stochastic(_)))];
        body.settings.substeps.unwrap_or((work / self.rest.len()).clamp(1, most) as u32)
    }

    pub fn substep(&mut self, body: &mut Body, around: &Surroundings, dt: f64) {
        let places = around.solids.iter().flat_map(|solid| {
            let extent = solid.shape.half_extent().unwrap_or_default();
            [solid.position, solid.axes().x_axis, solid.axes().y_axis, extent, DVec3::X * solid.friction]
        });
        let now = places.chain(body.hands.iter().map(|hand| hand.target)).chain([around.gravity]).collect();
        let is_disturbed = std::mem::replace(&mut self.circumstances, now) != self.circumstances;
        if self.is_at_rest && !is_disturbed {
            return;
        }
        let firm = FIRM * self.scales.tension;
        let is_last = self.easing.is_over() && self.easing.cap() >= firm;
        let has_ended = self.step(body, around, is_last, dt);
        let cap = match has_ended {
            true if !is_last => self.easing.cap() * Easing::STEP,
            false if self.is_at_rest => firm,
            _ => self.easing.cap(),
        };
        if cap != self.easing.cap() {
            self.easing.set(&mut body.model, cap);
            self.steps = 0;
        }
        (self.reached, self.is_at_rest) = (cap, has_ended && is_last);
    }

    /// Says whether the stage is over.
    fn step(&mut self, body: &mut Body, around: &Surroundings, is_last: bool, dt: f64) -> bool {
        let Scales { weight, each, tension, spacing, goal } = self.scales;
        let depth = CUSHION * spacing * (FIRM * tension / self.easing.cap()).sqrt().max(1.0);
        let cushion = Cushion { skin: body.skin(), depth, force: FORCES[0] * weight };
        let (x, mass) = (&mut body.particles.position, &body.particles.mass);
        self.seats.search(x, &around.solids, cushion, goal.reach, dt);
        if body.settings.self_collision != Some(false) {
            self.repulsion.search(
                x,
                &self.rest,
                1.5 * DVec2::from(body.sheet.grid.spacing).max_element(),
                goal.reach,
            );
        }
        let jostle = if depth > CUSHION * spacing { JOSTLE * around.gravity.length() } else { 0.0 };
        let shaken: Vec<_> =
            (0..x.len()).map(|point| around.gravity + noise(point as u32) * jostle).collect();
        let load = |point: usize, at: DVec3| {
            let own = Load::dead(shaken[point] * mass[point], at)
                + self.seats.load(point, at, &around.solids, cushion);
            let hand = body.hands.iter().find(|hand| hand.vertex == point);
            hand.map_or(own, |hand| own + tether(at - hand.target, FORCES[2] * weight, depth))
        };
        let problem = Problem { model: &body.model, repulsion: &self.repulsion, load: &load };
        self.steps += 1;
        let (is_settled, patience) = match &mut self.method {
            Method::Newton(newton) => (
                newton.step(problem, x, if is_last { goal } else { goal.loosened(100.0, 10.0) }),
                PATIENCE[0],
            ),
            Method::Stochastic(descent) => {
                let residual = descent.sweep(problem, x, goal.reach);
                (residual < RESIDUAL[usize::from(is_last)] * each, PATIENCE[1] * x.len())
            }
        };
        is_settled || !is_last && self.steps >= patience
    }
}
