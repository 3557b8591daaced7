//! A curve as a material's law: an elastic part, the middle of the loop, and beside it a friction element.
//!
//! The elastic part is piecewise linear, so its energy is piecewise quadratic (Eberhardt et al. 1996). The
//! friction element is a spring in series with a slider. Its one state is its *set*: the deformation at which it
//! pulls neither way. Its force grows to half the loop's height within the curve's `reversal` of that.

use super::Curve;

/// A law's energy at a deformation, and that energy's first two derivatives.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Response {
    pub energy: f64,
    pub force: f64,
    pub slope: f64,
}

impl Response {
    /// For a term of some stiffness whose own measure is `unit` times the deformation.
    pub fn scaled(self, stiffness: f64, unit: f64) -> Self {
        let force = stiffness * unit;
        Self { energy: self.energy * force * unit, force: self.force * force, slope: self.slope * stiffness }
    }
}

/// A straight piece of the loop's middle or of its half height, from a point on.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    value: f64,
    slope: f64,
    /// The integral from zero to the point.
    area: f64,
}

impl Line {
    fn advanced(self, by: f64) -> Self {
        let value = self.value + self.slope * by;
        Self { value, slope: self.slope, area: self.area + 0.5 * (self.value + value) * by }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Knot {
    at: f64,
    middle: Line,
    half: Line,
    /// The integral of deformation times half height, from zero to the point.
    moment: f64,
}

impl Knot {
    fn advanced(&self, to: f64) -> Self {
        let (by, Line { value, slope, .. }) = (to - self.at, self.half);
        let added = by * (self.at * value + by * (0.5 * (value + self.at * slope) + by * slope / 3.0));
        Self {
            at: to,
            middle: self.middle.advanced(by),
            half: self.half.advanced(by),
            moment: self.moment + added,
        }
    }
}

/// Its forces are in units of the curve's secant stiffness, so the law without a curve is force = deformation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Law {
    knots: Vec<Knot>,
    /// Zero without friction.
    reversal: f64,
}

impl Law {
    /// The curve must have been verified.
    pub fn new(curve: Option<&Curve>) -> Self {
        let Some(curve) = curve else { return Self::default() };
        let (up, down, scale) = (&curve.loading, curve.returning(), 0.5 / curve.secant());
        let mut knot = Knot::default();
        knot.half.value = (up[0] - down[0]) * scale;
        let mut knots = Vec::with_capacity(curve.at.len());
        for i in 1..curve.at.len() {
            let per = scale / (curve.at[i] - knot.at);
            let (rise, return_rise) = (up[i] - up[i - 1], down[i] - down[i - 1]);
            (knot.middle.slope, knot.half.slope) = ((rise + return_rise) * per, (rise - return_rise) * per);
            knots.push(knot);
            knot = knot.advanced(curve.at[i]);
        }
        knot.half.slope = 0.0;
        knots.push(knot);
        Self { knots, reversal: if up == down { 0.0 } else { curve.reversal() } }
    }

    pub fn is_linear(&self) -> bool {
        self.knots.is_empty()
    }

    pub fn has_friction(&self) -> bool {
        self.reversal > 0.0
    }

    /// How far a deformation may stray before a tangent no longer stands for the curve.
    pub fn leeway(&self) -> f64 {
        0.005 * self.knots.last().map_or(f64::INFINITY, |knot| knot.at)
    }

    #[inline(always)]
    fn piece(&self, size: f64) -> usize {
        self.knots[1..].iter().take_while(|knot| knot.at <= size).count()
    }

    fn knot_at(&self, deformation: f64) -> Knot {
        self.knots[self.piece(deformation.abs())].advanced(deformation.abs())
    }

    pub fn elastic(&self, deformation: f64) -> Response {
        if self.is_linear() {
            return Response { energy: 0.5 * deformation * deformation, force: deformation, slope: 1.0 };
        }
        let Line { value, slope, area } = self.knot_at(deformation).middle;
        Response { energy: area, force: value.copysign(deformation), slope }
    }

    /// Its energy is the work of going straight from the set to the deformation.
    pub fn friction(&self, deformation: f64, set: f64) -> Response {
        if !self.has_friction() {
            return Response::default();
        }
        let gripped = deformation.max(set - self.reversal).min(set + self.reversal);
        let [here, grip, origin] = [deformation, gripped, set].map(|at| self.knot_at(at));
        let area = |knot: &Knot, at: f64| knot.half.area.copysign(at);
        let stored = grip.moment - origin.moment - set * (area(&grip, gripped) - area(&origin, set));
        let share = (gripped - set) / self.reversal;
        let gripping = if gripped == deformation { here.half.value / self.reversal } else { 0.0 };
        Response {
            energy: stored / self.reversal + (area(&here, deformation) - area(&grip, gripped)).abs(),
            force: here.half.value * share,
            slope: here.half.slope * deformation.signum() * share + gripping,
        }
    }

    pub fn respond(&self, deformation: f64, set: f64) -> Response {
        let (a, b) = (self.elastic(deformation), self.friction(deformation, set));
        Response { energy: a.energy + b.energy, force: a.force + b.force, slope: a.slope + b.slope }
    }

    /// The loop's middle and its half height at a deformation of some size: all that the force needs.
    #[inline(always)]
    pub fn loop_at(&self, size: f64) -> [f64; 2] {
        if self.is_linear() {
            return [size, 0.0];
        }
        let Knot { at, middle, half, .. } = &self.knots[self.piece(size)];
        [middle.value + middle.slope * (size - at), half.value + half.slope * (size - at)]
    }

    /// The share of the half height that friction has, at some distance from its set.
    #[inline(always)]
    pub fn grip(&self, distance: f64) -> f64 {
        if distance.abs() < self.reversal { distance / self.reversal } else { distance.signum() }
    }

    /// That of [`Self::respond`], for less.
    #[inline(always)]
    pub fn force(&self, deformation: f64, set: f64) -> f64 {
        let [middle, half] = self.loop_at(deformation.abs());
        middle.copysign(deformation) + half * self.grip(deformation - set)
    }

    /// The set, once the slider has followed a deformation.
    pub fn slide(&self, set: f64, deformation: f64) -> f64 {
        set.max(deformation - self.reversal).min(deformation + self.reversal)
    }

    /// A bound on the slope, whatever the set.
    pub fn steepest(&self) -> f64 {
        (0..self.knots.len()).map(|piece| self.bound(piece)).fold(1.0, f64::max)
    }

    /// Where each straight piece starts; and the value at zero and the slope, of its middle and of its half height.
    pub fn pieces(&self) -> impl Iterator<Item = (f64, [f64; 4])> {
        self.knots.iter().map(|&Knot { at, middle, half, .. }| {
            (at, [middle.value - middle.slope * at, middle.slope, half.value - half.slope * at, half.slope])
        })
    }

    pub fn reversal(&self) -> f64 {
        self.reversal
    }

    fn bound(&self, piece: usize) -> f64 {
        let (knot, next) = (&self.knots[piece], &self.knots[(piece + 1).min(self.knots.len() - 1)]);
        let grip =
            if self.has_friction() { knot.half.value.max(next.half.value) / self.reversal } else { 0.0 };
        knot.middle.slope + knot.half.slope.abs() + grip
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn looped() -> Law {
        let (at, loading, unloading) = (vec![0.0, 1.0, 3.0], vec![0.5, 2.0, 9.0], vec![-0.5, 0.0, 3.0]);
        Law::new(Some(&Curve { at, loading, unloading, reversal: Some(0.25) }))
    }

    #[test]
    fn force_and_slope_are_the_derivatives_of_the_energy() {
        let law = looped();
        for set in [0.0, 0.9, -0.1, -2.0, 4.0] {
            for step in -60..60 {
                let at = 0.0817 * f64::from(step) + 0.0013;
                let [before, here, after] = [-1e-6, 0.0, 1e-6].map(|by| law.respond(at + by, set));
                assert!(((after.energy - before.energy) / 2e-6 - here.force).abs() < 1e-6, "{at}, {set}");
                assert!(((after.force - before.force) / 2e-6 - here.slope).abs() < 1e-6, "{at}, {set}");
                assert!((law.force(at, set) - here.force).abs() < 1e-12, "{at}, {set}");
                assert!(here.slope >= 0.0 && here.slope <= law.steepest());
            }
        }
    }

    #[test]
    fn a_cycle_goes_out_on_the_loading_branch_and_back_on_the_unloading_one() {
        let (law, secant, mut set) = (looped(), 2.0, 0.0);
        let cycle = [(1.0, 2.0), (2.0, 5.5), (3.0, 9.0), (2.0, 1.5), (0.0, -0.5), (-1.0, -2.0), (0.0, 0.5)];
        for (at, force) in cycle {
            set = law.slide(set, at);
            assert!((secant * law.respond(at, set).force - force).abs() < 1e-12, "at {at}");
        }
    }
}
