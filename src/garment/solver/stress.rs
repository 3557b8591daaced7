//! A fabric's stress against its strain, in four triangles at a time. Real cloth buckles far more finely than the mesh
//! can, so it resists compression only weakly.

use wide::f32x4;

use crate::fabric::Law;

/// The most stiffness that cloth has in compression, in N/m.
const COMPRESSION: f64 = 25.0;
/// Yarns that are slack by about this strain are still treated as if they might go taut within the step.
const NEARLY_TAUT: f32 = 0.01;
/// Yarns tauten gradually within this strain of their own length, which spares Newton's method a kink.
const TOE: f32 = 0.002;

/// How cloth resists stretch along one yarn, or shear.
#[derive(Debug)]
pub struct Resistance {
    law: Law,
    /// In N/m: the secant, and the stiffness in compression.
    modulus: f32x4,
    weak: f32x4,
    /// Each straight piece of the law: the strain at which it starts, and what it adds to the value at zero and to the
    /// slope, of the loop's middle and of its half height.
    pieces: Vec<[f32x4; 5]>,
    /// How far friction's set may lie from the strain, and the inverse of that.
    reversal: [f32x4; 2],
}

/// One kind of strain as a step left it, and the set of its friction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strain {
    pub now: f32x4,
    set: f32x4,
}

impl Resistance {
    pub fn new(modulus: f64, law: Law) -> Self {
        let (splat, mut before) = (|value: f64| f32x4::splat(value as f32), [0.0; 4]);
        let pieces = law.pieces().map(|(at, lines)| {
            let before = std::mem::replace(&mut before, lines);
            [at, lines[0] - before[0], lines[1] - before[1], lines[2] - before[2], lines[3] - before[3]]
                .map(splat)
        });
        Self {
            pieces: pieces.collect(),
            modulus: splat(modulus),
            weak: splat(modulus.min(COMPRESSION)),
            reversal: [law.reversal(), if law.has_friction() { 1.0 / law.reversal() } else { 0.0 }]
                .map(splat),
            law,
        }
    }

    /// Stress and its slope, in N/m, by the law alone.
    #[inline(always)]
    pub fn taut(&self, strain: f32x4, before: &Strain) -> [f32x4; 2] {
        let Some((&[_, mut middle, mut rise, mut half, mut widening], later)) = self.pieces.split_first()
        else {
            return [self.modulus * strain, self.modulus];
        };
        let size = strain.abs();
        for piece in later {
            let reached = size.simd_ge(piece[0]);
            if !reached.any() {
                break;
            }
            (middle, rise) = (middle + (piece[1] & reached), rise + (piece[2] & reached));
            (half, widening) = (half + (piece[3] & reached), widening + (piece[4] & reached));
        }
        let (middle, half, sign) = (middle + rise * size, half + widening * size, strain ^ size);
        let ([reversal, inverse], away) = (self.reversal, strain - before.set);
        let share = away.fast_max(-reversal).fast_min(reversal) * inverse;
        let slope = rise + (widening ^ sign) * share + ((half * inverse) & away.abs().simd_le(reversal));
        [self.modulus * ((middle ^ sign) + half * share), self.modulus * slope.fast_max(f32x4::splat(0.1))]
    }

    /// The same for a yarn, which may be slack, with a slope that is safe for a Newton step.
    #[inline(always)]
    pub fn stretched(&self, strain: f32x4, before: &Strain) -> [f32x4; 2] {
        let rate = (strain * (0.5 / TOE) + 0.5).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        let (eased, is_slack) = (strain.fast_max(rate * rate * TOE), rate.simd_le(f32x4::ZERO));
        let ([stress, slope], per_length) =
            (self.taut(eased, before), 1.0 / (strain + 1.0).fast_max(f32x4::splat(0.1)));
        let stress = is_slack.select(self.weak * strain * per_length, stress + self.weak * (strain - eased));
        let slope =
            is_slack.select(self.weak * per_length * per_length, slope * rate + self.weak * (1.0 - rate));
        let slack = strain.fast_min(f32x4::ZERO) * (1.0 / NEARLY_TAUT);
        [stress, slope.fast_max((self.modulus / (slack * slack + 1.0)) & strain.simd_lt(f32x4::splat(TOE)))]
    }

    /// Takes a step's last strain, and lets friction's set follow it.
    #[inline(always)]
    pub fn remember(&self, now: f32x4, strain: &mut Strain) {
        let set = strain.set.fast_max(now - self.reversal[0]).fast_min(now + self.reversal[0]);
        *strain = Strain { now, set };
    }

    /// In J/m2. It passes over the toe, which holds next to nothing.
    pub fn energy(&self, strain: f64, is_yarn: bool) -> f64 {
        if is_yarn && strain < 0.0 {
            return f64::from(self.weak.as_array()[0]) * (strain - libm::log1p(strain.max(-0.99)));
        }
        f64::from(self.modulus.as_array()[0]) * self.law.elastic(strain).energy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fabric::Curve;

    #[test]
    fn the_lanes_follow_the_fabrics_law() {
        let (at, loading, unloading) = (vec![0.0, 1.0, 3.0], vec![0.5, 2.0, 9.0], vec![-0.5, 0.0, 3.0]);
        let law = Law::new(Some(&Curve { at, loading, unloading, reversal: Some(0.25) }));
        let resistance = Resistance::new(2.0, law.clone());
        for (step, set) in (-60..60).flat_map(|step| [0.0, 0.9, -2.0].map(|set| (step, set))) {
            let strains = [1.0, -1.0, 0.3, 0.01].map(|it| it * (0.0817 * step as f32 + 0.0013));
            let [stress, slope] =
                resistance.taut(strains.into(), &Strain { set: set.into(), ..Strain::default() });
            for (lane, strain) in strains.into_iter().enumerate() {
                let expected = law.respond(strain.into(), set.into());
                assert!((f64::from(stress.as_array()[lane]) - 2.0 * expected.force).abs() < 1e-5);
                assert!((f64::from(slope.as_array()[lane]) - 2.0 * expected.slope.max(0.1)).abs() < 1e-5);
            }
        }
    }
}
