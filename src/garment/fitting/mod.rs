//! The geometric part of dressing: flat panels are drawn together round a body at rest, one garment over another.
//!
//! The cloth is a smooth shell with no fabric of its own. What comes out crosses nothing, and is where physics starts.

mod dressing;
mod fences;
mod frame;
mod mending;
mod obstacle;
mod placing;
mod shell;

use glam::DVec3;

use self::dressing::Dressing;
use self::frame::Limb;
use self::mending::Crossing;
use self::obstacle::Obstacle;
use super::cut::{Cut, Panel, Seat};
use crate::pause::{finish, pause};
use crate::scene::{Rig, quote};

/// Steps of drawing the seams together, of relaxing on each panel's own part of the body, and then on all of it.
const STEPS: [f64; 3] = [150.0, 80.0, 150.0];
/// Those are for this spacing, in metres. A finer mesh takes more.
const SPACING: f64 = 0.024;
/// A mesh that is coarser than this may be unable to follow the body, in metres.
const COARSE: f64 = 0.04;
/// How far a trouser leg stays from the middle, and how much more for each that is worn over it, in metres.
const ASIDE: [f64; 2] = [0.0015, 0.008];
/// No panel starts further than this from the body's origin, in metres.
const FARTHEST: f64 = 100.0;

/// The skin, or a garment that is on.
struct Layer {
    whole: Option<Obstacle>,
    /// All but the arms, and the arms.
    parts: [Option<Obstacle>; 2],
}

impl Layer {
    async fn new(
        points: &[DVec3],
        triangles: &[[u32; 3]],
        is_arm: impl Fn(usize) -> bool,
        overhang: f64,
    ) -> Self {
        let part = |arms: bool| {
            let own = (0..triangles.len()).filter(|&it| is_arm(it) == arms).map(|it| triangles[it]);
            Obstacle::new(points, own.collect(), overhang)
        };
        let whole = Obstacle::new(points, triangles.to_vec(), overhang);
        pause().await;
        Self { whole, parts: [false, true].map(part) }
    }

    fn part(&self, arms: Option<bool>) -> Option<&Obstacle> {
        arms.map_or(&self.whole, |arms| &self.parts[usize::from(arms)]).as_ref()
    }
}

/// A place for each particle of each garment, innermost first, round the rig at rest.
///
/// The error is the index of a garment that cannot be put on, and the reason.
pub fn fit(cuts: &[&Cut], rig: &Rig) -> Result<Vec<Vec<DVec3>>, (usize, String)> {
    finish(fit_with_pauses(cuts, rig))
}

pub(super) async fn fit_with_pauses(cuts: &[&Cut], rig: &Rig) -> Result<Vec<Vec<DVec3>>, (usize, String)> {
    let is_arm = frame::arms(rig);
    let on_arm = |triangle: usize| rig.triangles[triangle].iter().all(|&it| is_arm[it as usize]);
    let (mut under, mut fitted) =
        (vec![Layer::new(&rig.points, &rig.triangles, on_arm, 0.0).await], Vec::new());
    for (index, cut) in cuts.iter().enumerate() {
        pause().await;
        check(cut, rig).map_err(|cause| (index, cause))?;
        let has_legs = |cut: &&&Cut| cut.panels.iter().any(|panel| matches!(panel.seat, Seat::Leg(_)));
        let aside = ASIDE[0] + ASIDE[1] * cuts[index + 1..].iter().filter(has_legs).count() as f64;
        let [sewing, alone, together] =
            STEPS.map(|it| (it * (SPACING / cut.spacing).clamp(1.0, 3.0)) as usize);
        let mut dressing = Dressing::new(cut, rig, &under, aside).await;
        dressing.sew(sewing).await;
        dressing.relax(alone).await;
        dressing.feel_all();
        dressing.relax(together).await;
        let places =
            mending::mend(&mut dressing, cut, &under).await.map_err(|it| (index, explain(cut, &it)))?;
        if index + 1 < cuts.len() {
            let on_arm = |triangle: usize| matches!(panel_of(cut, triangle).seat, Seat::Arm(_));
            under.push(Layer::new(&places, &cut.sewn_triangles(), on_arm, cut.spacing).await);
        }
        fitted.push(places);
    }
    Ok(fitted)
}

fn check(cut: &Cut, rig: &Rig) -> Result<(), String> {
    for (flat, &panel) in cut.flat.iter().zip(&cut.panel_of) {
        let Panel { name, start, .. } = &cut.panels[usize::from(panel)];
        if !start.iter().all(|row| row.dot(flat.extend(1.0)).abs() < FARTHEST) {
            return Err(format!("panel {} starts too far from the body", quote(name)));
        }
    }
    let has =
        |seat: Seat| if let Seat::Arm(_) = seat { Limb::of(rig, seat).is_some() } else { rig.is_humanoid() };
    match cut.panels.iter().find(|panel| !has(panel.seat)) {
        Some(panel) => Err(format!("the body lacks the part that panel {} goes round", quote(&panel.name))),
        None => Ok(()),
    }
}

fn panel_of(cut: &Cut, triangle: usize) -> &Panel {
    &cut.panels[usize::from(cut.panel_of[cut.triangles[triangle][0] as usize])]
}

fn explain(cut: &Cut, crossing: &Crossing) -> String {
    let (other, advice) = match crossing.layer {
        None => ("the garment's own cloth", "check its seams, and where it starts"),
        Some(0) => ("the body", "give it more ease, or check where it starts"),
        Some(_) => ("a garment under it", "give it more ease, or wear them in another order"),
    };
    let advice = if cut.spacing > COARSE { "give it a finer spacing" } else { advice };
    format!(
        "panel {} cannot be put on without crossing {other}; {advice}",
        quote(&panel_of(cut, crossing.triangle).name)
    )
}
