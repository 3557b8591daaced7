//! Relaxes one garment round what is under it.

use glam::DVec3;

use super::fences::Fences;
use super::obstacle::{Bound, Obstacle};
use super::shell::Shell;
use super::{Layer, SPACING, placing};
use crate::garment::cut::{Cut, Seat};
use crate::geometry::Order;
use crate::pause::pause;
use crate::scene::Rig;

/// The share of its velocity that a node keeps, and its greatest step in spacings.
const MOMENTUM: f64 = 0.9;
const STRIDE: f64 = 0.2;
/// What a step adds to the fall, in spacings. It only lays the cloth on the shoulders and keeps it from riding up.
const SAG: f64 = 4e-4;
/// Along the limb or the trunk only, so that stretch round it evens out.
const FRICTION: f64 = 0.25;
/// How far nodes stay from the skin and from other cloth, in metres.
const CLEARANCE: f64 = 0.004;
/// And at least: between the thighs, and at the middles of edges.
const SNUG: f64 = 0.0025;
/// An edge longer than this touches with its middle too, or a limb could slip through between two nodes. In metres.
const LONG: f64 = 0.028;
/// A node that touches something looks at it afresh when it has gone this far, in metres.
const GLANCE: f64 = 0.002;
/// It remembers the wall across a crease for this far, and is squeezed out of one by at most this much in a step.
const CREASE: f64 = 0.012;
const SQUEEZE: f64 = 0.003;
/// The mobility of a seam's nodes while it is open, so that the panels come round to them.
const SEAM: f64 = 0.03;

/// What a node knows of one layer under it.
#[derive(Clone, Copy, Default)]
struct Feeler {
    nearest: usize,
    bound: Bound,
    /// Where it last looked, and the square of how far it may go from there.
    from: DVec3,
    range: f64,
    /// The wall across a crease, and where that was felt.
    opposite: Option<(Bound, DVec3)>,
}

impl Feeler {
    #[inline]
    fn feel(&mut self, obstacle: &Obstacle, place: DVec3, clearance: f64) {
        if place.distance_squared(self.from) < self.range {
            return;
        }
        let bound = obstacle.bound(place, &mut self.nearest);
        if bound.normal.dot(self.bound.normal) < 0.0 {
            self.opposite = Some((self.bound, self.from));
        }
        self.opposite = self.opposite.filter(|(opposite, from)| {
            from.distance(place) < CREASE && opposite.normal.dot(bound.normal) < 0.0
        });
        let range = (bound.height(place) - clearance).at_least(GLANCE);
        (self.bound, self.from, self.range) = (bound, place, range * range);
    }
}

pub struct Dressing<'a> {
    pub shell: Shell,
    /// For each node, how far it stays from what is under it.
    pub clearances: Vec<f64>,
    under: &'a [Layer],
    fences: Fences,
    /// For each node, whether it is on an arm; `None` where an arm joins the rest.
    is_arm: Vec<Option<bool>>,
    /// Whether every node feels all that is under it, and not only its own part.
    feels_all: bool,
    /// For each node, one for each layer.
    feelers: Vec<Feeler>,
    edges: Vec<[usize; 2]>,
    /// For the middle of each edge, one for each layer.
    middles: Vec<Feeler>,
    before: Vec<DVec3>,
    mobility: Vec<f64>,
    spacing: f64,
}

impl<'a> Dressing<'a> {
    /// Each leg stays `aside` from the middle.
    pub async fn new(cut: &Cut, rig: &Rig, under: &'a [Layer], aside: f64) -> Self {
        let shell = Shell::new(cut, &placing::place(cut, rig));
        let (count, edges) = (shell.places.len(), shell.edges());
        let mut seats = vec![Vec::new(); count];
        for (&particle, &panel) in cut.particle.iter().zip(&cut.panel_of) {
            let (own, seat) =
                (&mut seats[shell.node_of[particle as usize]], cut.panels[usize::from(panel)].seat);
            if !own.contains(&seat) {
                own.push(seat);
            }
        }
        let is_arm = |seats: &Vec<Seat>| {
            let arms = seats.iter().filter(|seat| matches!(seat, Seat::Arm(_))).count();
            (arms == 0 || arms == seats.len()).then_some(arms > 0)
        };
        let mut dressing = Self {
            clearances: vec![CLEARANCE; count],
            under,
            fences: Fences::new(rig, &seats, &shell.places, aside),
            is_arm: seats.iter().map(is_arm).collect(),
            feels_all: false,
            feelers: vec![Feeler::default(); count * under.len()],
            middles: vec![Feeler::default(); edges.len() * under.len()],
            edges,
            before: shell.places.clone(),
            mobility: vec![1.0; count],
            spacing: cut.spacing,
            shell,
        };
        for _ in 0..3 {
            pause().await;
            dressing.keep_outside(0.0);
        }
        dressing.shell.slacken();
        dressing.halt();
        dressing
    }

    /// Draws the seams together.
    pub async fn sew(&mut self, steps: usize) {
        for step in 1..=steps {
            let open = 1.0 - step as f64 / steps as f64;
            for (mobility, &gap) in self.mobility.iter_mut().zip(&self.shell.gaps) {
                *mobility = if gap * open > 0.5 * self.spacing { SEAM } else { 1.0 };
            }
            self.step(open, 0.0, 0.0);
            pause().await;
        }
    }

    pub async fn relax(&mut self, steps: usize) {
        for _ in 0..steps {
            self.step(0.0, SAG, FRICTION);
            pause().await;
        }
    }

    pub fn feel_all(&mut self) {
        self.feels_all = true;
        self.feelers.fill(Feeler::default());
        self.middles.fill(Feeler::default());
    }

    pub fn halt(&mut self) {
        self.before.copy_from_slice(&self.shell.places);
    }

    fn step(&mut self, open: f64, sag: f64, friction: f64) {
        let fall = DVec3::NEG_Y * (sag * self.spacing);
        for (place, before) in self.shell.places.iter_mut().zip(&mut self.before) {
            let velocity = ((*place - *before) * MOMENTUM).clamp_length_max(STRIDE * self.spacing);
            *before = *place;
            *place += velocity + fall;
        }
        self.fences.hold(&mut self.shell.places);
        let fineness = (SPACING / self.spacing).min(1.0);
        self.shell.bend(fineness * fineness, &self.mobility);
        self.shell.stretch(open, &self.mobility);
        self.lift_long_edges();
        self.keep_outside(friction);
    }

    fn lift_long_edges(&mut self) {
        let places = &mut self.shell.places;
        for (&[a, b], feelers) in self.edges.iter().zip(self.middles.chunks_mut(self.under.len())) {
            if places[a].distance_squared(places[b]) < LONG * LONG {
                continue;
            }
            let part = self.is_arm[a].or(self.is_arm[b]).filter(|_| !self.feels_all);
            for (feeler, layer) in feelers.iter_mut().zip(self.under) {
                let (Some(obstacle), middle) = (layer.part(part), places[a].midpoint(places[b])) else {
                    continue;
                };
                feeler.feel(obstacle, middle, SNUG);
                let lift = feeler.bound.normal * (SNUG - feeler.bound.height(middle)).at_least(0.0);
                places[a] += lift;
                places[b] += lift;
            }
        }
    }

    pub fn keep_outside(&mut self, friction: f64) {
        let feelers = self.feelers.chunks_mut(self.under.len());
        for (node, (place, feelers)) in self.shell.places.iter_mut().zip(feelers).enumerate() {
            let (mut resting, clearance) = (DVec3::ZERO, self.clearances[node]);
            for bound in self.fences.bounds(node, *place).into_iter().flatten() {
                push_out(place, bound, &mut resting);
            }
            for (feeler, layer) in feelers.iter_mut().zip(self.under) {
                let Some(obstacle) = layer.part(self.is_arm[node].filter(|_| !self.feels_all)) else {
                    continue;
                };
                feeler.feel(obstacle, *place, clearance);
                let clearance =
                    clearance.at_most(self.fences.room(node, *place, &feeler.bound).at_least(SNUG));
                let bound = feeler.bound.raised(clearance);
                let depth = -bound.height(*place);
                if depth > 0.0 && friction > 0.0 {
                    let along = self.fences.axes[node].reject_from_normalized(bound.normal);
                    let slip = (*place - self.before[node]).dot(along);
                    *place -= along * slip.clamp(-friction * depth, friction * depth);
                }
                if let Some((opposite, _)) = feeler.opposite {
                    push_out(place, opposite.raised(clearance), &mut resting);
                }
                push_out(place, bound, &mut resting);
            }
        }
    }
}

/// Brings a place within a bound. If that pushes it into the one that it is `resting` on, it slides along the two.
#[inline]
fn push_out(place: &mut DVec3, bound: Bound, resting: &mut DVec3) {
    let depth = -bound.height(*place);
    if depth <= 0.0 {
        return;
    }
    *place += bound.normal * depth;
    let cosine = bound.normal.dot(*resting);
    if cosine < 0.0 {
        let out = *resting - bound.normal * cosine;
        *place += (out * (-depth * cosine / (out.length_squared() + 1e-9))).clamp_length_max(SQUEEZE);
    }
    *resting = bound.normal;
}
