//! The terms that cloth models are made of, each with its energy and its force.
//!
//! `evaluate` returns a term's energy and hands its force on each vertex to `push`.

use glam::DVec3;

use crate::geometry::Order;

/// A linear spring: a classroom spring, or a piece of yarn.
#[derive(Clone, Copy, Debug)]
pub struct Spring {
    pub ends: [u32; 2],
    /// In metres.
    pub rest: f64,
    /// In N/m.
    pub stiffness: f64,
}

impl Spring {
    #[inline]
    pub fn span(&self, x: &[DVec3]) -> DVec3 {
        x[self.ends[1] as usize] - x[self.ends[0] as usize]
    }

    #[inline]
    pub fn evaluate(&self, x: &[DVec3], push: &mut impl FnMut(u32, DVec3)) -> f64 {
        let span = self.span(x);
        let length = span.length();
        let tension = self.stiffness * (length - self.rest);
        let force = span * (tension / length.at_least(TINY));
        push(self.ends[0], force);
        push(self.ends[1], -force);
        0.5 * tension * (length - self.rest)
    }
}

/// Bending at the middle one of three vertices on a yarn. While the yarn keeps its length, their second
/// difference is curvature times spacing squared, so the energy is quadratic in the positions (as in
/// Bergou et al. 2006, "A quadratic bending model for inextensible surfaces").
#[derive(Clone, Copy, Debug)]
pub struct Hinge {
    pub vertices: [u32; 3],
    /// In N/m, on the second difference.
    pub stiffness: f64,
}

impl Hinge {
    #[inline]
    pub fn evaluate(&self, x: &[DVec3], push: &mut impl FnMut(u32, DVec3)) -> f64 {
        stencil(self.vertices, [1.0, -2.0, 1.0], self.stiffness, x, push)
    }
}

/// Trellis shear and twist of a cell between two warp and two weft yarns.
///
/// Shear is measured once, between the cell's mean yarn directions, so that a cell can fold without locking.
/// Twist is the part of a plate's bending that no yarn feels: without it, cloth would be limp on the bias.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// In the order of [`super::sheet::Grid::corners`].
    pub corners: [u32; 4],
    /// In N m per radian squared.
    pub shear: f64,
    /// In N/m, on the mixed difference of the corners.
    pub twist: f64,
}

impl Cell {
    pub fn evaluate(&self, x: &[DVec3], push: &mut impl FnMut(u32, DVec3)) -> f64 {
        let [a, b, c, d] = self.corners.map(|corner| x[corner as usize]);
        let (warp, weft) = (b - a + d - c, c - a + d - b);
        let (warp_length, weft_length) = (warp.length().at_least(TINY), weft.length().at_least(TINY));
        let (warp, weft) = (warp / warp_length, weft / weft_length);
        let sine = warp.dot(weft);
        // The arcsine's first two terms: within 0.5 % of the angle up to 30 degrees, and smooth beyond.
        let angle = sine * (1.0 + sine * sine / 6.0);
        let moment = self.shear * angle * (1.0 + sine * sine / 2.0);
        let on_warp = (warp * sine - weft) * (moment / warp_length);
        let on_weft = (weft * sine - warp) * (moment / weft_length);
        let forces = [-on_warp - on_weft, on_warp - on_weft, on_weft - on_warp, on_warp + on_weft];
        self.corners.into_iter().zip(forces).for_each(|(corner, force)| push(corner, force));
        0.5 * self.shear * angle * angle + stencil(self.corners, [1.0, -1.0, -1.0, 1.0], self.twist, x, push)
    }
}

/// A length that stands in for zero in a divisor, in metres.
const TINY: f64 = 1e-30;

/// The energy k |sum of weight times position|^2 / 2.
#[inline]
fn stencil<const N: usize>(
    vertices: [u32; N],
    weights: [f64; N],
    stiffness: f64,
    x: &[DVec3],
    push: &mut impl FnMut(u32, DVec3),
) -> f64 {
    let difference: DVec3 = (0..N).map(|i| x[vertices[i] as usize] * weights[i]).sum();
    (0..N).for_each(|i| push(vertices[i], difference * (-stiffness * weights[i])));
    0.5 * stiffness * difference.length_squared()
}
