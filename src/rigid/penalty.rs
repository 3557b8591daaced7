//! The spring-damper that is distributed over a patch, with sticking and sliding friction.
//!
//! Integrated, it is six springs: along the normal, two against tilting, two against slip and one against
//! twist. Their forces are taken at the step's end, which lets them be far stiffer than an explicit step
//! would bear, and are found by Gauss-Seidel passes that start from the last step's.

use glam::{DVec2, DVec3};

use super::patch::Patch;
use crate::contact::Inertia;
use crate::geometry::Order;

/// Stiffness is the pair's reduced mass times this rate squared, in 1/s. A body sinks by 0.01 mm under its weight.
const FREQUENCY: f64 = 1000.0;
/// Damping over stiffness, in seconds.
const RELAXATION: f64 = 0.01;
/// Parts that overlap deeply part no faster than this, in m/s.
const PARTING_SPEED: f64 = 0.5;
/// The mean distance from its centre over the radius of gyration: 0.94 for both a disc and a square.
const MEAN_RADIUS: f64 = 0.94;

/// What a contact keeps from step to step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memory {
    /// The two parts' indices.
    pub pair: [u32; 2],
    force: DVec3,
    torque: DVec3,
    /// How far friction's springs are stretched, in metres and in radians.
    slip: DVec3,
    twist: f64,
}

/// One spring-damper, between two bodies along or about one direction.
#[derive(Clone, Copy, Debug)]
struct Spring {
    /// A unit impulse's force on the first body, its torque on each, and the spin that this gives each.
    along: DVec3,
    levers: [DVec3; 2],
    spins: [DVec3; 2],
    mobility: f64,
    /// The rate at which it would be slack, and by how much it falls short of that for a unit impulse.
    aim: f64,
    softness: f64,
    impulse: f64,
}

impl Spring {
    fn new(
        [a, b]: [&Inertia; 2],
        along: DVec3,
        levers: [DVec3; 2],
        aim: f64,
        softness: f64,
        impulse: f64,
    ) -> Self {
        let spins = [a.inverse_moment * levers[0], b.inverse_moment * levers[1]];
        let linear = (a.inverse_mass + b.inverse_mass) * along.length_squared();
        let mobility = linear + levers[0].dot(spins[0]) + levers[1].dot(spins[1]);
        Self { along, levers, spins, mobility, aim, softness, impulse }
    }

    fn rate(&self, [a, b]: &[&mut Inertia; 2]) -> f64 {
        self.along.dot(a.velocity - b.velocity) + self.levers[0].dot(a.spin) - self.levers[1].dot(b.spin)
    }

    fn wanted(&self, bodies: &[&mut Inertia; 2], mobility: f64) -> f64 {
        self.impulse
            + (self.aim - self.rate(bodies) - self.softness * self.impulse) / (mobility + self.softness)
    }

    fn set(&mut self, [a, b]: &mut [&mut Inertia; 2], impulse: f64) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        a.velocity += self.along * (change * a.inverse_mass);
        b.velocity -= self.along * (change * b.inverse_mass);
        a.spin += self.spins[0] * change;
        b.spin -= self.spins[1] * change;
    }

    fn relax(&mut self, bodies: &mut [&mut Inertia; 2], least: f64, most: f64) {
        if least < most || self.impulse != 0.0 {
            self.set(bodies, self.wanted(bodies, self.mobility).at_least(least).at_most(most));
        }
    }
}

/// A contact during a step.
#[derive(Clone, Debug)]
pub struct Penalty {
    pub bodies: [usize; 2],
    memory: Memory,
    stiffness: f64,
    friction: f64,
    press: Spring,
    tilts: [Spring; 2],
    slips: [Spring; 2],
    twist: Spring,
    /// How far the centre of pressure can go along each axis, and friction's arm against twist.
    reaches: [f64; 2],
    arm: f64,
}

impl Penalty {
    /// `mass` is the pair's reduced mass.
    pub fn new(
        patch: &Patch,
        memory: Memory,
        (bodies, inertias): ([usize; 2], &[Inertia]),
        mass: f64,
        friction: f64,
        dt: f64,
    ) -> Self {
        let (pair, stiffness) = (bodies.map(|body| &inertias[body]), mass * FREQUENCY * FREQUENCY);
        let (rate, softness) = (1.0 / (RELAXATION + dt), 1.0 / (stiffness * dt * (RELAXATION + dt)));
        let force = |along: DVec3, aim: f64| {
            let levers = pair.map(|body| (patch.centre - body.centre).cross(along));
            Spring::new(pair, along, levers, aim, softness, memory.force.dot(along) * dt)
        };
        // The floor is for a patch with no width, whose limit then keeps the torque at zero.
        let torque = |about: DVec3, aim: f64, variance: f64| {
            let softness = softness / variance.at_least(1e-18);
            Spring::new(pair, DVec3::ZERO, [about; 2], aim, softness, memory.torque.dot(about) * dt)
        };
        let parting = (patch.depth * rate).at_most(PARTING_SPEED);
        let tilt = |i: usize| {
            let aim = parting * patch.offsets[i] / patch.variances[i].at_least(1e-18);
            torque(patch.axes[i].cross(patch.normal), aim, patch.variances[i])
        };
        Self {
            bodies,
            memory,
            stiffness,
            friction,
            press: force(patch.normal, parting),
            tilts: [0, 1].map(tilt),
            slips: patch.axes.map(|axis| force(axis, -memory.slip.dot(axis) * rate)),
            twist: torque(patch.normal, -memory.twist * rate, patch.gyration * patch.gyration),
            // A rectangle's edge.
            reaches: [0, 1].map(|i| (3.0 * patch.variances[i]).sqrt().at_least(patch.offsets[i].abs())),
            arm: MEAN_RADIUS * patch.gyration,
        }
    }

    /// Applies the last step's impulses.
    pub fn start(&mut self, mut bodies: [&mut Inertia; 2]) {
        let Self { press, tilts, slips, twist, .. } = self;
        for spring in [press, twist].into_iter().chain(tilts).chain(slips) {
            let impulse = std::mem::take(&mut spring.impulse);
            spring.set(&mut bodies, impulse);
        }
    }

    pub fn relax(&mut self, mut bodies: [&mut Inertia; 2]) {
        self.press.relax(&mut bodies, 0.0, f64::INFINITY);
        let (press, grip) = (self.press.impulse, self.friction * self.press.impulse);
        for (tilt, reach) in self.tilts.iter_mut().zip(self.reaches) {
            tilt.relax(&mut bodies, -press * reach, press * reach);
        }
        self.twist.relax(&mut bodies, -grip * self.arm, grip * self.arm);
        // With one mobility for both, sliding friction ends up straight against the slip.
        let mobility = self.slips[0].mobility.at_least(self.slips[1].mobility);
        let wanted = DVec2::from(self.slips.each_ref().map(|slip| slip.wanted(&bodies, mobility)));
        let held = wanted * (grip / wanted.length()).at_most(1.0);
        for (slip, impulse) in self.slips.iter_mut().zip(held.to_array()) {
            slip.set(&mut bodies, impulse);
        }
    }

    /// Friction's springs stretch with the slip. Past the limit, their anchors are dragged along.
    pub fn finish(&self, bodies: [&mut Inertia; 2], dt: f64) -> Memory {
        let Self { press, tilts, slips, twist, memory, .. } = self;
        let longest = self.friction * press.impulse / (dt * self.stiffness);
        let widest = (longest * MEAN_RADIUS * MEAN_RADIUS / self.arm).at_most(1.0);
        let slip: DVec3 =
            slips.iter().map(|it| it.along * (memory.slip.dot(it.along) + it.rate(&bodies) * dt)).sum();
        Memory {
            pair: memory.pair,
            force: [press, &slips[0], &slips[1]].map(|it| it.along * (it.impulse / dt)).iter().sum(),
            torque: [twist, &tilts[0], &tilts[1]].map(|it| it.levers[0] * (it.impulse / dt)).iter().sum(),
            slip: slip * (longest / slip.length()).at_most(1.0),
            twist: (memory.twist + twist.rate(&bodies) * dt).at_least(-widest).at_most(widest),
        }
    }
}

impl Memory {
    pub fn fresh(pair: [u32; 2]) -> Self {
        Self { pair, ..Self::default() }
    }
}
