//! What the scissors look like: for each half a ground steel blade and a lacquered handle, and a slotted screw.
//!
//! Every part is a skin over a row of cross-sections, in the frame of `anatomy`.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::Scissors;
use super::anatomy::{BLADE, FingerLoop, Half, overlap};
use crate::world::picture::{Finish, Placement, StageMesh, StageSolid};

const STEEL: [f32; 3] = [0.96, 0.97, 0.99];
const LACQUER: [f32; 3] = [0.09, 0.09, 0.1];
const BRASS: [f32; 3] = [0.92, 0.72, 0.34];
/// Of one blade, at the screw.
const THICKNESS: f64 = 0.015;
/// The steel runs this far behind the screw.
const HEEL: f64 = 0.06;

type Section = Vec<DVec3>;

impl Scissors {
    pub fn stage(&self) -> impl Iterator<Item = StageSolid> {
        let size = self.stance.size;
        let part = move |color, skins: &[Vec<Section>], crease, finish| {
            StageSolid::meshed(color, StageMesh { crease, ..skin(skins, size) }, finish)
        };
        let halves = Half::BOTH.into_iter().flat_map(move |half| {
            [
                part(STEEL, &[blade(half)], 16.0, Finish::Metal),
                part(LACQUER, &[shank(half), finger_loop(half)], 60.0, Finish::Plastic),
            ]
        });
        halves.chain([part(BRASS, &screw(), 35.0, Finish::Metal)])
    }

    /// In the order of [`Self::stage`].
    pub fn placements(&self) -> [Placement; 5] {
        [Half::Upper, Half::Upper, Half::Lower, Half::Lower, Half::Lower].map(|half| Placement {
            position: self.stance.screw.as_vec3().into(),
            rotation: self.stance.rotation_of(half).as_quat().into(),
        })
    }
}

/// Joins each section, which runs anticlockwise round the way to the next, to that one.
fn skin(skins: &[Vec<Section>], size: f64) -> StageMesh {
    let mut mesh = StageMesh::default();
    for sections in skins {
        let (first, around) = (mesh.positions.len() as u32, sections[0].len() as u32);
        mesh.positions.extend(sections.iter().flatten().map(|point| (point * size).as_vec3().to_array()));
        for row in 1..sections.len() as u32 {
            for (i, j) in (0..around).map(|i| (i, (i + 1) % around)) {
                let (near, far) = (first + (row - 1) * around, first + row * around);
                mesh.triangles.extend([[near + i, near + j, far + j], [near + i, far + j, far + i]]);
            }
        }
    }
    mesh
}

/// From 0 to 1, both included.
fn steps(count: u32) -> impl Iterator<Item = f64> {
    (0..=count).map(move |step| f64::from(step) / f64::from(count))
}

fn on_circle(turns: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * turns);
    DVec2::new(cos, sin)
}

/// Flat where it slides on the other blade. Outside, a bevel and then a crowned face rise from the edge to the back.
fn blade(half: Half) -> Vec<Section> {
    const ROUND: f64 = 0.042;
    let section = |x: f64| {
        let t = (x / BLADE).max(0.0);
        // Behind the screw it is round, and from there it is ground ever thinner towards the point.
        let heel = (1.0 - (x.min(0.0) / HEEL).powi(2)).max(0.0).sqrt();
        let (edge, back) =
            (-overlap(x.max(0.0)) * heel, ROUND * heel * (1.0 - t * t * t * t) * (1.0 - 0.25 * t));
        let (thick, ground) =
            (THICKNESS * (1.0 - 0.6 * t) * (1.0 - t.powi(12)), (t * 7.0 - 0.5).clamp(0.0, 1.0));
        let across = |share: f64, z: f64| DVec3::new(x, edge + share * (back - edge), z * thick);
        let corners = [
            across(0.0, 0.0),
            across(1.0, 0.0),
            across(1.0, 0.6),
            across(0.88, 1.0),
            across(0.66, 1.0 - 0.04 * ground),
            across(0.44, 1.0 - 0.18 * ground),
            across(0.2, 1.0 - 0.45 * ground),
            across(0.0, 0.7 * (1.0 - ground)),
        ];
        // The lower blade is the upper one turned over.
        corners.map(|corner| corner * DVec3::new(1.0, half.sign(), half.sign())).to_vec()
    };
    let heel = steps(8).map(|t| -HEEL * on_circle(t / 4.0).x);
    heel.chain(steps(36).skip(1).map(|t| BLADE * t)).map(section).collect()
}

/// An oval round a point of a path in the blades' plane, with its half width in that plane and across it.
fn oval(centre: DVec3, tangent: DVec2, radii: DVec2) -> Section {
    let side = tangent.normalize().perp();
    let point = |at: DVec2| centre + (side * at.x).extend(at.y);
    steps(10).skip(1).map(|turns| point(radii * on_circle(turns))).collect()
}

/// A parabola from the blade's heel to the loop, which also brings the handle into the middle plane.
fn shank(half: Half) -> Vec<Section> {
    let FingerLoop { centre, direction, radii } = half.finger_loop();
    let (start, bend, end) = match half {
        Half::Upper => (DVec2::new(-0.028, 0.006), DVec2::new(-0.13, 0.005), centre + direction * radii.x),
        Half::Lower => (DVec2::new(-0.028, -0.004), DVec2::new(-0.085, 0.03), centre + direction * radii.x),
    };
    let section = |t: f64| {
        let (from, to) = (start.lerp(bend, t), bend.lerp(end, t));
        let swell = (12.0 * t).min(1.0).sqrt();
        let radii = DVec2::new(0.031 - 0.05 * t + 0.047 * t * t, 0.011 + 0.004 * t) * swell;
        oval(from.lerp(to, t).extend(half.sign() * 0.0085 * (1.0 - t * t)), to - from, radii)
    };
    steps(16).map(section).collect()
}

fn finger_loop(half: Half) -> Vec<Section> {
    let FingerLoop { centre, direction, radii } = half.finger_loop();
    let section = |turns: f64| {
        let at = on_circle(turns);
        let (place, tangent) = (direction.rotate(radii * at), direction.rotate(radii * at.perp()));
        oval((centre + place).extend(0.0), tangent, DVec2::new(0.015 + 0.003 * at.x, 0.018))
    };
    steps(36).map(section).collect()
}

/// A domed head on each side, in two halves with the slot between them.
fn screw() -> [Vec<Section>; 2] {
    const RADIUS: f64 = 0.019;
    let profile = [(0.0, 0.0075), (0.55, 0.0062), (0.9, 0.0035), (1.0, 0.0)];
    let below = profile.map(|(radius, rise)| (radius, -THICKNESS - rise));
    let above = profile.map(|(radius, rise)| (radius, THICKNESS + rise));
    [0.1, 0.6].map(|first| {
        let aside = on_circle(first + 0.25) * 0.0016;
        let section = |&(radius, z): &(f64, f64)| {
            steps(10).map(|t| (aside + on_circle(first + t / 2.0) * (RADIUS * radius)).extend(z)).collect()
        };
        below.iter().chain(above.iter().rev()).map(section).collect()
    })
}
