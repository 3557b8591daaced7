//! Snipping along a route, as a tailor does.
//!
//! While the blades close, their bite runs along the route and the screw stays nearly still. While they open, the
//! bite stays at the end of the cut and the screw slides up to it. So the cut is one smooth line at any speed.
//! Lengths are in the scissors' own, and rates are for a frame.

use std::collections::VecDeque;

use glam::{DQuat, DVec3};

use super::anatomy::{Stance, THROAT, facing, opening_for, turned};
use super::nearby::{Nearby, Patch};
use super::{SPEED, TURN};
use crate::cloth::FRAME;
use crate::scene::limits::WAYPOINTS;

/// The bite at which a snip ends. The points never meet, since they would leave a notch in a curve.
const DEEPEST: f64 = 0.4;
/// The share of the route's length that is cut in a frame, so that they keep up with a hand without jerking.
const EAGERNESS: f64 = 0.2;
const SLOWEST: f64 = 0.012;
/// The slowest rate at which the bite goes back to the throat.
const REOPENING: f64 = 0.04;
/// They point at the route this far on, and take about twice as far to come round to it.
const FORESIGHT: f64 = 0.06;
/// The cosine of the sharpest bend that they take without stopping to turn.
const SHARPEST: f64 = 0.7;
/// The cosine of the most that they lean from the cloth's normal.
const LEAN: f64 = 0.7;
/// They leave the route by up to this to find the cloth, unless it lies between the blades' rods already.
const SEARCH: f64 = 0.3;
const SLOT: f64 = 0.012;
/// They take about this far to make up for what the cloth has slid.
const HOMING: f64 = 0.6;
/// They open after this many frames with nothing to cut.
const PATIENCE: u32 = 12;

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub point: DVec3,
    /// The most on the way there, in m/s.
    pub speed: f64,
}

/// How the scissors sit on the cloth.
#[derive(Clone, Copy)]
pub struct Seat {
    /// False while there is cloth near that is not yet between the blades.
    pub holds: bool,
    /// Of the cloth that is between them.
    pub normal: Option<DVec3>,
}

#[derive(Clone, Debug)]
pub struct Route {
    waypoints: VecDeque<Waypoint>,
    /// How far the route has been cut.
    place: DVec3,
    /// From there to the bite: cloth is seldom just where it was expected.
    lift: DVec3,
    reopening: bool,
    idle: u32,
}

impl Route {
    pub fn new(stance: &Stance) -> Self {
        let (place, reopening) = (stance.ahead(stance.bite()), stance.bite() >= DEEPEST);
        Self { waypoints: VecDeque::new(), place, lift: DVec3::ZERO, reopening, idle: 0 }
    }

    pub fn extend(&mut self, waypoint: Waypoint) {
        self.waypoints.truncate(WAYPOINTS - 1);
        self.waypoints.push_back(waypoint);
    }

    /// Moves the scissors for a frame.
    pub fn follow(&mut self, stance: &mut Stance, nearby: &Nearby) -> Seat {
        let (size, mut bite) = (stance.size, stance.bite());
        self.idle = if self.waypoints.is_empty() { self.idle.saturating_add(1) } else { 0 };
        self.reopening |= self.idle > PATIENCE;
        let mut seat = Seat { holds: true, normal: None };
        let mut pace = 0.0;
        if let Some(&Waypoint { speed, .. }) = self.waypoints.front() {
            let patch = nearby.patch(stance.ahead(bite + FORESIGHT), SEARCH * size, stance.up());
            let left = self.walk(SPEED * size / EAGERNESS).2 / size;
            pace = (EAGERNESS * left).max(SLOWEST).min(speed * FRAME / size);
            seat = patch.map_or(seat, |patch| self.seat(patch, size, pace));
            let is_on_course = self.steer(stance, patch, pace);
            if is_on_course && !self.reopening {
                let (passed, place, length) = self.walk(pace.min(DEEPEST - bite) * size);
                self.waypoints.drain(..passed);
                (self.place, bite) = (place, bite + length / size);
            }
        }
        if self.reopening {
            bite = (bite - pace.max(REOPENING)).max(THROAT);
        }
        self.reopening = bite > if self.reopening { THROAT } else { DEEPEST - 1e-9 };
        stance.opening = opening_for(bite);
        stance.put(bite, self.place + self.lift);
        seat
    }

    /// Goes up to a length along the route: the waypoints passed, the place reached, and the length gone.
    fn walk(&self, length: f64) -> (usize, DVec3, f64) {
        let (mut place, mut gone) = (self.place, 0.0);
        for (passed, &Waypoint { point, .. }) in self.waypoints.iter().enumerate() {
            let leg = place.distance(point);
            if gone + leg > length {
                return (passed, place.move_towards(point, length - gone), length);
            }
            (place, gone) = (point, gone + leg);
        }
        (self.waypoints.len(), place, gone)
    }

    /// Heads for the cloth's level. Once there they ride on it, so that it cannot slip from under the end of the
    /// cut, and work their way back to the route as they go on.
    fn seat(&mut self, Patch { point, normal, velocity }: Patch, size: f64, pace: f64) -> Seat {
        let miss = normal.dot(point - self.place - self.lift) / size;
        let holds = miss.abs() < 3.0 * SLOT;
        let mut step = normal * ((miss.abs() - SLOT).clamp(0.0, SPEED / 2.0) * size).copysign(miss);
        if holds {
            let homing = if self.reopening { 0.0 } else { pace / HOMING };
            let slide = (velocity * FRAME - self.lift * homing).reject_from_normalized(normal);
            step += slide.clamp_length_max(SPEED / 2.0 * size);
        }
        self.lift = (self.lift + step).clamp_length_max(SEARCH * size);
        Seat { holds, normal: holds.then_some(normal) }
    }

    /// Turns along the route and the cloth, and says whether they point near enough that way to go on.
    fn steer(&self, stance: &mut Stance, patch: Option<Patch>, pace: f64) -> bool {
        let Some(way) = (self.walk(FORESIGHT * stance.size).1 - self.place).try_normalize() else {
            return true;
        };
        // Folds never turn them so far from the route that they would have to stop.
        let level =
            patch.map(|it| way.reject_from_normalized(it.normal)).filter(|it| it.length() > SHARPEST + 0.1);
        let course = level.map_or(way, DVec3::normalize);
        let heading = stance.heading();
        // The shortest way round keeps their lean. An about-turn has none, and is made on the cloth.
        let mut up = if heading.dot(course) < -0.9 {
            patch.map_or(stance.up(), |it| 2.0 * stance.up().project_onto_normalized(it.normal) - stance.up())
        } else {
            DQuat::from_rotation_arc(heading, course) * stance.up()
        };
        if let Some(Patch { normal, .. }) = patch.filter(|it| level.is_some() && it.normal.dot(up) < LEAN) {
            let aside = up.reject_from_normalized(normal).normalize_or_zero();
            up = normal * LEAN + aside * (1.0 - LEAN * LEAN).sqrt();
        }
        let wanted = facing(course, up);
        let is_on_course = heading.dot(way) > SHARPEST;
        let share = if is_on_course { pace / (2.0 * FORESIGHT) } else { 1.0 };
        let apart = 2.0 * (wanted - stance.rotation).length().min((wanted + stance.rotation).length());
        stance.rotation = turned(stance.rotation, wanted, (share * apart).min(TURN));
        is_on_course
    }
}
