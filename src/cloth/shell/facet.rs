//! A triangle's stretch along warp and weft and its trellis shear, measured as in Baraff and Witkin (1998).
//!
//! Triangles that kept their size could fold only along straight runs of edges, so an irregular mesh would lock.
//! Real cloth buckles between the vertices instead. So yarn bears compression up to Euler's load for the
//! triangle's size, and gives way softly past that.

use std::f64::consts::PI;

use glam::DVec3;

use crate::cloth::material::Material;
use crate::cloth::terms::Trellis;
use crate::fabric::{Fabric, Response};
use crate::geometry::Order;
use crate::geometry::sparse::Pattern;

/// Buckled yarn has the stiffness at which a wave runs along it at this speed, in m/s.
const BUCKLED_WAVE_SPEED: f64 = 7.0;
/// A Newton step treats yarn that is slack by about this strain as if it might go taut.
const NEARLY_TAUT: f64 = 0.01;
/// A triangle that is lower than this share of its length is only as stiff across as one of that height.
const SLIVER: f64 = 0.03;
/// Yarn counts as at least this share of its length, since at none it has no direction.
const SHORTEST: f64 = 0.05;

/// A fabric as the triangles read it.
#[derive(Clone, Debug, Default)]
pub struct Stuff {
    stretch: [f64; 2],
    shear: f64,
    /// The slope in compression past Euler's load, in N/m, and the strain at that load times a triangle's area.
    buckled: [f64; 2],
    buckling: [f64; 2],
    material: Material,
}

impl Stuff {
    pub fn new(fabric: &Fabric) -> Self {
        let Fabric { stretch, shear, bend, areal_density, .. } = *fabric;
        Self {
            stretch,
            shear,
            buckled: stretch.map(|it| it.min(areal_density * BUCKLED_WAVE_SPEED * BUCKLED_WAVE_SPEED)),
            buckling: [0, 1].map(|axis| PI * PI * bend[axis] / (2.0 * stretch[axis])),
            material: Material::new(fabric),
        }
    }

    /// For each unit of area. Its slope is one that is safe for a Newton step.
    #[inline(always)]
    fn yarn(&self, axis: usize, strain: f64, per_area: f64) -> Response {
        let borne = strain.at_least(-self.buckling[axis] * per_area);
        let Response { energy, force, slope } =
            self.material.stretch[axis].elastic(borne).scaled(self.stretch[axis], 1.0);
        let (slack, weak) = (strain - borne, self.buckled[axis]);
        if slack == 0.0 {
            return Response { energy, force, slope: slope.at_least(weak) };
        }
        // The cubic keeps a hard blow from squashing the triangle flat.
        let (square, fading) = (16.0 * slack * slack, slack * (1.0 / NEARLY_TAUT));
        Response {
            energy: energy + force * slack + weak * slack * slack * (0.5 + 0.25 * square),
            force: force + weak * slack * (1.0 + square),
            slope: (slope / (1.0 + fading * fading)).at_least(weak * (1.0 + 3.0 * square)),
        }
    }

    #[inline(always)]
    fn trellis(&self, angle: f64) -> Response {
        self.material.shear.elastic(angle).scaled(self.shear, 1.0)
    }
}

#[derive(Debug)]
pub struct Facet {
    pub corners: [u32; 3],
    /// In the pattern, the slots from each corner to the next, and back.
    pub slots: [[u32; 2]; 3],
    /// How fast each corner's share rises along warp and weft, in 1/m.
    slopes: [[f64; 3]; 2],
    /// Its area in m2, but less for a sliver; the share that is left; and the inverse of the whole.
    weight: f64,
    fullness: f64,
    per_area: f64,
}

/// A facet's viscosity, which damps the mesh's own vibration: yarn that goes slack and taut would chatter without.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dashpot {
    /// Its two strains and its shear angle after the latest substep.
    pub before: [f64; 3],
    /// The stiffness against a change of each in this one, in N/m.
    stiffness: [f64; 3],
}

/// A facet's energy, to second order. The stiffness is that of three measures, and of tension against turning.
pub struct Expansion {
    pub energy: f64,
    /// For warp, weft and shear: the measure's gradient at each corner, and the energy's two derivatives by it.
    pub gradients: [[DVec3; 3]; 3],
    pub stresses: [f64; 3],
    pub stiffness: [f64; 3],
    /// Between each corner and the next, in N/m.
    pub tautness: [f64; 3],
}

impl Dashpot {
    #[inline(always)]
    fn add(&self, which: usize, measure: f64, Response { energy, force, slope }: Response) -> Response {
        let (change, stiffness) = (measure - self.before[which], self.stiffness[which]);
        Response {
            energy: energy + 0.5 * stiffness * change * change,
            force: force + stiffness * change,
            slope: slope + stiffness,
        }
    }
}

impl Facet {
    /// `warp` is a direction in its plane.
    pub fn new(corners: [u32; 3], points: [DVec3; 3], warp: DVec3, pattern: &Pattern) -> Self {
        let opposite = [0, 1, 2].map(|i| points[(i + 2) % 3] - points[(i + 1) % 3]);
        let (normal, doubled) = opposite[0].cross(opposite[1]).normalize_and_length();
        let slopes = [warp, normal.cross(warp)]
            .map(|axis| opposite.map(|side| normal.cross(side).dot(axis) / doubled));
        let aspect = doubled / opposite.iter().map(|side| side.length_squared()).fold(0.0, f64::max);
        let fullness = (aspect / SLIVER).min(1.0);
        let slots = [0, 1, 2].map(|i| {
            let (from, to) = (corners[i], corners[(i + 1) % 3]);
            [pattern.slot(from, to), pattern.slot(to, from)]
        });
        Self { corners, slots, slopes, weight: doubled / 2.0 * fullness, fullness, per_area: 2.0 / doubled }
    }

    /// Its warp and weft, with their strains.
    #[inline(always)]
    fn deform(&self, x: &[DVec3]) -> (Trellis, [f64; 2]) {
        let [a, b, c] = self.corners.map(|corner| x[corner as usize]);
        let yarns = self.slopes.map(|slopes| (b - a) * slopes[1] + (c - a) * slopes[2]);
        let true_lengths = yarns.map(DVec3::length);
        let lengths = true_lengths.map(|it| it.at_least(SHORTEST));
        let directions = [yarns[0] * (1.0 / lengths[0]), yarns[1] * (1.0 / lengths[1])];
        (
            Trellis { directions, lengths, sine: directions[0].dot(directions[1]) },
            true_lengths.map(|it| it - 1.0),
        )
    }

    /// A sliver's count for as little as its stiffness does.
    pub fn shown_strains(&self, x: &[DVec3]) -> [f64; 2] {
        self.deform(x).1.map(|strain| strain * self.fullness)
    }

    /// Its two strains and its shear angle, with the fabric's response to each.
    #[inline(always)]
    fn respond(&self, stuff: &Stuff, trellis: &Trellis, [warp, weft]: [f64; 2]) -> ([f64; 3], [Response; 3]) {
        let angle = trellis.angle();
        (
            [warp, weft, angle],
            [stuff.yarn(0, warp, self.per_area), stuff.yarn(1, weft, self.per_area), stuff.trellis(angle)],
        )
    }

    /// With the dashpot's share, and with the three measures.
    #[inline(always)]
    pub fn energy(&self, stuff: &Stuff, x: &[DVec3], dashpot: &Dashpot) -> (f64, [f64; 3]) {
        let (trellis, strains) = self.deform(x);
        let (measures, responses) = self.respond(stuff, &trellis, strains);
        let [warp, weft, shear] = [0, 1, 2].map(|it| dashpot.add(it, measures[it], responses[it]));
        (self.weight * (warp.energy + weft.energy + shear.energy), measures)
    }

    /// Sets the dashpot so that stress lags strain by `lag` substeps.
    #[inline(always)]
    pub fn expand(&self, stuff: &Stuff, x: &[DVec3], dashpot: &mut Dashpot, lag: f64) -> Expansion {
        let ((trellis, strains), [u, v]) = (self.deform(x), self.slopes);
        let (measures, responses) = self.respond(stuff, &trellis, strains);
        dashpot.stiffness = responses.map(|it| lag * it.slope.at_least(0.0));
        let responses @ [warp, weft, shear] =
            [0, 1, 2].map(|it| dashpot.add(it, measures[it], responses[it]));
        let ([along, across], [on_warp, on_weft]) = (trellis.directions, trellis.gradients(trellis.rate()));
        let taut = |yarn: Response, axis: usize| {
            self.weight * (yarn.force.at_least(0.0) + shear.force.abs()) / trellis.lengths[axis]
        };
        let taut = [taut(warp, 0), taut(weft, 1)];
        Expansion {
            energy: self.weight * (warp.energy + weft.energy + shear.energy),
            gradients: [
                u.map(|it| along * it),
                v.map(|it| across * it),
                [0, 1, 2].map(|i| on_warp * u[i] + on_weft * v[i]),
            ],
            stresses: responses.map(|it| self.weight * it.force),
            stiffness: responses.map(|it| self.weight * it.slope.at_least(0.0)),
            tautness: [(0, 1), (1, 2), (2, 0)].map(|(i, j)| -(taut[0] * u[i] * u[j] + taut[1] * v[i] * v[j])),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cloth::particles::noise;

    #[test]
    fn a_facet_s_forces_are_its_energy_s_gradient() {
        let stuff = Stuff::new(&Fabric { stretch: [900.0, 300.0], bend: [0.1, 0.02], ..Fabric::default() });
        for seed in (0..600).step_by(6) {
            let rest = [0, 1, 2].map(|i| noise(seed + i));
            let warp = (rest[1] - rest[0]).lerp(rest[2] - rest[0], 0.3).normalize();
            let facet = Facet::new([0, 1, 2], rest, warp, &Pattern::new(3, &[[0, 1, 2]]));
            let mut dashpot = Dashpot::default();
            assert!(facet.energy(&stuff, &rest, &dashpot).0 < 1e-20);
            let x = [0, 1, 2].map(|i| rest[i] + noise(seed + 3 + i as u32) * 0.05);
            let Expansion { gradients, stresses, .. } = facet.expand(&stuff, &x, &mut dashpot, 0.3);
            for corner in 0..3 {
                let (mut ahead, mut behind, step) = (x, x, noise(seed + 1000) * 1e-7);
                (ahead[corner], behind[corner]) = (x[corner] + step, x[corner] - step);
                let change = (facet.energy(&stuff, &ahead, &dashpot).0
                    - facet.energy(&stuff, &behind, &dashpot).0)
                    / 2.0;
                let foreseen: f64 = (0..3).map(|it| stresses[it] * gradients[it][corner].dot(step)).sum();
                assert!(
                    (change - foreseen).abs() < 1e-4 * foreseen.abs() + 1e-13,
                    "{change} against {foreseen}"
                );
            }
        }
    }
}
