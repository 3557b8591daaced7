//! Pins and hands.

use glam::DVec3;

use super::Cloth;
use super::hand::Hand;
use super::sheet::{Sheet, oriented};
use crate::contact::Hold;
use crate::scene::PinBox;

/// A vertex that rounding put this far outside a pin's box, in metres, still counts as inside.
const ROUNDING: f64 = 1e-9;

/// What a scene's pin boxes hold.
#[derive(Clone, Debug)]
pub struct ScenePins {
    pub held: Vec<bool>,
    /// The index of the first box that holds no vertex.
    first_empty: Option<usize>,
}

impl ScenePins {
    /// Each line of the sheet meets a box in one run, of which only the ends are marked.
    pub fn new(sheet: &Sheet, boxes: &[PinBox]) -> Self {
        if let Some(shell) = sheet.shell() {
            return Self::among(&shell.points, boxes);
        }
        let grid = &sheet.grid;
        let (mut nodes, mut used) = (vec![false; grid.node_count()], vec![false; boxes.len()]);
        for (along, line) in sheet.lines() {
            let (length, step) = (grid.resolution[along], grid.axes[along] * grid.spacing[along]);
            let start = grid.start_point(grid.rest_point(oriented(along, 0, line)));
            let mut changes = vec![0; length as usize + 1];
            for (pin, used) in boxes.iter().zip(&mut used) {
                let run = run_inside(pin, start, step, length);
                if !run.is_empty() {
                    (changes[run.start], changes[run.end], *used) =
                        (changes[run.start] + 1, changes[run.end] - 1, true);
                }
            }
            let mut boxes_here = 0;
            for (i, change) in (0..length).zip(changes) {
                boxes_here += change;
                nodes[grid.node(oriented(along, i, line)) as usize] = boxes_here > 0;
            }
        }
        let node = |point: usize| grid.node(grid.place_near(sheet.rest_point(point as u32)));
        let held = (0..sheet.point_count()).map(|point| nodes[node(point) as usize]).collect();
        Self { held, first_empty: used.iter().position(|used| !used) }
    }

    fn among(points: &[DVec3], boxes: &[PinBox]) -> Self {
        let holds = |pin: &PinBox, point: DVec3| !run_inside(pin, point, DVec3::ZERO, 1).is_empty();
        Self {
            held: points.iter().map(|&point| boxes.iter().any(|pin| holds(pin, point))).collect(),
            first_empty: boxes.iter().position(|pin| !points.iter().any(|&point| holds(pin, point))),
        }
    }
}

/// Which of `count` points, `step` apart from `origin` on, lie inside a box.
fn run_inside(pin: &PinBox, origin: DVec3, step: DVec3, count: u32) -> std::ops::Range<usize> {
    let (low, high) = (DVec3::from(pin.min) - ROUNDING - origin, DVec3::from(pin.max) + ROUNDING - origin);
    let (mut first, mut last) = (0.0, f64::from(count - 1));
    for axis in 0..3 {
        if step[axis] != 0.0 {
            let (a, b) = (low[axis] / step[axis], high[axis] / step[axis]);
            (first, last) = (a.min(b).max(first), a.max(b).min(last));
        } else if low[axis] > 0.0 || high[axis] < 0.0 {
            return 0..0;
        }
    }
    first.ceil() as usize..(last.floor() + 1.0) as usize
}

impl Cloth {
    pub(crate) fn grab(&mut self, id: u8, point: DVec3) {
        let hands = &self.body.hands;
        if let Some(vertex) = self.nearest(point, |v| hands.iter().all(|hand| hand.vertex != v)) {
            self.body.hands.push(Hand { id, vertex, target: self.body.particles.position[vertex] });
            self.stale = true;
        }
    }

    /// The particle that carries the vertex nearest to a point, among the particles that `admits` accepts.
    fn nearest(&self, point: DVec3, admits: impl Fn(usize) -> bool) -> Option<usize> {
        let vertices = self.positions().iter().enumerate();
        let candidates =
            vertices.map(|(vertex, place)| (place.distance_squared(point), self.body.sheet.carrier(vertex)));
        candidates.filter(|it| admits(it.1)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    pub(crate) fn drag(&mut self, id: u8, target: DVec3) {
        self.body.hands.iter_mut().filter(|hand| hand.id == id).for_each(|hand| hand.target = target);
    }

    pub(crate) fn release(&mut self, id: u8) {
        if let Some(index) = self.body.hands.iter().position(|hand| hand.id == id) {
            let vertex = self.body.hands.remove(index).vertex;
            self.take_hold_change(vertex);
        }
    }

    /// A pin stops its vertex at once, unless a hand has it.
    fn take_hold_change(&mut self, vertex: usize) {
        if self.body.particles.pinned[vertex] && self.body.hands.iter().all(|hand| hand.vertex != vertex) {
            self.body.particles.velocity[vertex] = DVec3::ZERO;
        }
        self.stale = true;
    }

    /// Pins the nearest vertex, or frees the nearest pinned one. A hand that aims at the point comes first,
    /// since its vertex lags behind.
    pub(crate) fn set_pin(&mut self, point: DVec3, pin: bool) {
        let particles = &self.body.particles;
        let admits = |vertex: usize| pin || particles.pinned[vertex];
        let held = self.body.hands.iter().find(|hand| hand.target == point && admits(hand.vertex));
        if let Some(vertex) = held.map(|hand| hand.vertex).or_else(|| self.nearest(point, admits)) {
            self.body.particles.pinned[vertex] = pin;
            self.take_hold_change(vertex);
        }
    }

    /// Whether each vertex is pinned.
    pub fn pinned(&self) -> &[bool] {
        &self.body.particles.pinned[..self.body.sheet.vertex_count()]
    }

    /// Each hand's number, and the force of the cloth on it.
    pub(crate) fn holds(&self, gravity: DVec3) -> impl Iterator<Item = (u8, Hold)> {
        let particles = &self.body.particles;
        self.body.hands.iter().map(move |hand| {
            let (vertex, mobility) = (hand.vertex, particles.inverse_mass[hand.vertex]);
            let effort =
                hand.acceleration(particles.position[vertex], particles.velocity[vertex], gravity, 0.0);
            // A pinned vertex has no mobility until the solver takes the hand in.
            (
                hand.id,
                Hold {
                    point: hand.target,
                    force: if mobility > 0.0 { -effort / mobility } else { DVec3::ZERO },
                },
            )
        })
    }

    /// Where the hands are.
    pub(crate) fn held(&self) -> impl Iterator<Item = DVec3> {
        self.body.hands.iter().map(|hand| self.body.particles.position[hand.vertex])
    }

    /// The index of the first of the scene's pin boxes that holds no vertex.
    pub(crate) fn first_empty_pin(&self) -> Option<usize> {
        self.scene_pins.first_empty
    }

    /// Where each vertex started whose pin was added (`true`) or removed since.
    pub(crate) fn changed_pins(&self) -> Vec<(DVec3, bool)> {
        let (sheet, now) = (&self.body.sheet, self.pinned());
        let before = &self.scene_pins.held;
        let changed =
            (0..before.len() as u32).filter(|&vertex| before[vertex as usize] != now[vertex as usize]);
        changed.map(|vertex| (sheet.start_point(vertex), now[vertex as usize])).collect()
    }
}
