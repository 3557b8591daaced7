//! Pins and hands.

use glam::DVec3;

use super::Cloth;
use super::hand::Hand;
use super::sheet::Sheet;
use crate::scene::PinBox;

/// A vertex that rounding put this far outside a pin's box, in metres, still counts as inside.
const ROUNDING: f64 = 1e-9;

pub(super) fn pinned_at_start(sheet: &Sheet, pins: &[PinBox]) -> Vec<bool> {
    let mut pinned = vec![false; sheet.vertex_count()];
    pins.iter().flat_map(|pin| held_by(sheet, pin)).for_each(|vertex| pinned[vertex as usize] = true);
    pinned
}

/// The vertices that start inside a box. Each warp line meets it in one run, so the rest are never visited.
fn held_by(sheet: &Sheet, pin: &PinBox) -> impl Iterator<Item = u32> {
    let (min, max) = (DVec3::from(pin.min) - ROUNDING, DVec3::from(pin.max) + ROUNDING);
    let step = sheet.start_point(1) - sheet.start_point(0);
    (0..sheet.resolution[1]).flat_map(move |row| {
        let origin = sheet.start_point(sheet.vertex([0, row]));
        let (mut first, mut last) = (0.0, f64::from(sheet.resolution[0] - 1));
        for axis in 0..3 {
            let (low, high) = (min[axis] - origin[axis], max[axis] - origin[axis]);
            if step[axis] != 0.0 {
                let (a, b) = (low / step[axis], high / step[axis]);
                (first, last) = (a.min(b).max(first), a.max(b).min(last));
            } else if low > 0.0 || high < 0.0 {
                last = -1.0;
            }
        }
        (first.ceil() as u32..(last.floor() + 1.0) as u32).map(move |i| sheet.vertex([i, row]))
    })
}

impl Cloth {
    pub(crate) fn grab(&mut self, id: u8, point: DVec3) {
        let hands = &self.body.hands;
        if let Some(vertex) =
            self.body.particles.nearest(point, |v| hands.iter().all(|hand| hand.vertex != v))
        {
            self.body.hands.push(Hand { id, vertex, target: self.body.particles.position[vertex] });
            self.stale = true;
        }
    }

    pub(crate) fn drag(&mut self, id: u8, target: DVec3) {
        self.body.hands.iter_mut().filter(|hand| hand.id == id).for_each(|hand| hand.target = target);
    }

    pub(crate) fn release(&mut self, id: u8) {
        let before = self.body.hands.len();
        self.body.hands.retain(|hand| hand.id != id);
        self.stale |= self.body.hands.len() < before;
    }

    /// Pins the nearest vertex, or frees the nearest pinned one. A hand that aims at the point comes first,
    /// since its vertex lags behind.
    pub(crate) fn set_pin(&mut self, point: DVec3, pin: bool) {
        let particles = &mut self.body.particles;
        let admits = |vertex: usize| pin || particles.pinned[vertex];
        let held = self.body.hands.iter().find(|hand| hand.target == point && admits(hand.vertex));
        if let Some(vertex) = held.map(|hand| hand.vertex).or_else(|| particles.nearest(point, admits)) {
            particles.pinned[vertex] = pin;
            self.stale = true;
        }
    }

    /// Whether each vertex is pinned.
    pub fn pinned(&self) -> &[bool] {
        &self.body.particles.pinned
    }

    /// The vertices that hands hold.
    pub(crate) fn held(&self) -> impl Iterator<Item = usize> {
        self.body.hands.iter().map(|hand| hand.vertex)
    }

    /// The index of the first of the scene's pin boxes that holds no vertex.
    pub(crate) fn first_empty_pin(&self) -> Option<usize> {
        self.body.settings.pins.iter().position(|pin| held_by(&self.body.sheet, pin).next().is_none())
    }

    /// Where each vertex started whose pin was added (`true`) or removed since.
    pub(crate) fn changed_pins(&self) -> Vec<(DVec3, bool)> {
        let (sheet, now) = (&self.body.sheet, self.pinned());
        let before = pinned_at_start(sheet, &self.body.settings.pins);
        let changed = sheet.vertices().filter(|&vertex| before[vertex as usize] != now[vertex as usize]);
        changed.map(|vertex| (sheet.start_point(vertex), now[vertex as usize])).collect()
    }
}
