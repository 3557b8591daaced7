//! Sewn cloth on a moving skin: one step of it, from contacts to dents.

use std::sync::Arc;

use glam::DVec3;

use super::cut::Cut;
use super::solver::{Effort, Membrane, Solver, Spring, Work};
use crate::contact::Solid;
use crate::contact::worn::{
    Blend, Contact, Finish, Neighbours, Point, Pressing, STANDOFF, Seat, Sewn, Skin, dents, mending,
};
use crate::geometry::lanes::{narrow, widen};

/// Of a solid against cloth, in Pa/m; and how far from it cloth lies, in metres.
const SOLID: (f32, f64) = (3e6, 0.001);

/// What acts on the cloth in a step.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub dt: f64,
    pub gravity: DVec3,
    /// The skin's pressure over the depth of a dent, in Pa/m.
    pub firmness: f64,
    pub springs: &'a [Spring],
    pub solids: &'a [Solid],
    pub effort: Effort,
}

/// Where cloth presses on skin.
#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    pub cloth: Blend,
    pub skin: Point,
    /// On the skin, in N: with friction, and its part along the normal.
    pub force: DVec3,
    pub load: f64,
    /// In N/m.
    pub stiffness: f64,
}

#[derive(Clone, Debug)]
pub struct Clothes {
    pub solver: Solver,
    pub sewn: Arc<Sewn>,
    pub skin: Skin,
    /// Found at the end of the last step, for the next.
    seats: Vec<Seat>,
    between: Vec<Contact>,
    /// Pairs of triangles that have lately had to be parted.
    watched: Vec<[u32; 2]>,
    /// What the last step left.
    pub bearings: Vec<Bearing>,
    pub dents: Vec<(u32, DVec3)>,
    /// The energy in all contacts, in joules.
    pub pressed: f64,
    pub work: Work,
    /// Pairs of triangles of cloth that have been left crossing.
    pub tangles: usize,
    /// Pairs of a triangle of the skin and one of cloth that still cross.
    pub crossings: usize,
}

impl Clothes {
    /// Each garment comes with its friction on skin, unless that is its fabric's. `fitted` are their particles' places.
    pub fn new(garments: &[(&Cut, Option<f64>)], fitted: Vec<DVec3>, skin: Skin) -> Self {
        let sewn = as_one(garments, fitted.clone());
        let membrane =
            Membrane::new(&garments.iter().map(|it| it.0).collect::<Vec<_>>(), &sewn.mesh.triangles);
        let mut clothes = Self {
            solver: Solver::new(membrane, fitted),
            sewn: Arc::new(sewn),
            skin,
            seats: Vec::new(),
            between: Vec::new(),
            watched: Vec::new(),
            bearings: Vec::new(),
            dents: Vec::new(),
            pressed: 0.0,
            work: Work::default(),
            tangles: 0,
            crossings: 0,
        };
        clothes.search(&Neighbours::find(&clothes.sewn, &clothes.solver.places, clothes.skin.origin()), 0.0);
        clothes
    }

    /// Takes a step in which the skin goes to another state.
    pub fn step(&mut self, skin: Skin, conditions: Conditions) {
        let dt = conditions.dt;
        let (areas, places) = (&self.solver.membrane.footprints, &self.solver.places);
        let on_skin = |seat: &Seat| {
            seat.contact(&self.sewn, areas, places, [&self.skin, &skin], conditions.firmness as f32)
        };
        let mut contacts: Vec<_> = self.seats.iter().map(on_skin).collect();
        contacts.append(&mut self.between);
        conditions
            .solids
            .iter()
            .filter(|solid| solid.mesh.is_none())
            .for_each(|solid| self.meet(solid, dt, &mut contacts));

        let (shifts, work) =
            self.solver.plan(&mut contacts, conditions.springs, (conditions.gravity, dt), conditions.effort);
        self.bearings.clear();
        for (seat, contact) in self.seats.iter_mut().zip(&contacts) {
            let (force, slip) = contact.outcome(&shifts);
            (seat.load, seat.slip) = (contact.load, slip);
            if contact.load > 0.0 {
                let (load, stiffness) = (contact.load.into(), contact.stiffness.into());
                self.bearings.push(Bearing {
                    cloth: seat.cloth,
                    skin: seat.skin,
                    force: -widen(force),
                    load,
                    stiffness,
                });
            }
        }
        self.pressed = contacts.iter().map(|it| f64::from(0.5 * it.load * it.load / it.stiffness)).sum();

        let mut after: Vec<_> =
            self.solver.places.iter().zip(shifts).map(|(place, shift)| place + widen(shift)).collect();
        let (neighbours, tangles) =
            mending::mend(&self.sewn, (&self.solver.places, skin.origin()), &mut after, &mut self.watched);
        self.solver.accept(after, dt);
        (self.skin, self.work, self.tangles) = (skin, work, tangles);
        self.search(&neighbours, dt);
    }

    /// Finds the next step's contacts, and dents the skin.
    fn search(&mut self, neighbours: &Neighbours, dt: f64) {
        let Solver { membrane, places, velocities, .. } = &self.solver;
        let shifts: Vec<_> = velocities.iter().map(|&velocity| velocity * dt as f32).collect();
        let pressing =
            Pressing { sewn: &self.sewn, neighbours, areas: &membrane.areas, places, shifts: &shifts };
        self.between = pressing.contacts(&mut self.watched);
        let (seats, touched) = self.skin.seats(&self.sewn, &neighbours.facets, &self.seats);
        self.seats = seats;
        (self.dents, self.crossings) =
            dents::find(&self.skin, (&self.seats, touched), (&self.sewn, places, &neighbours.facets));
    }

    /// Adds the contacts with a solid, which does not feel them.
    fn meet(&self, solid: &Solid, dt: f64, contacts: &mut Vec<Contact>) {
        let Solver { membrane, places, velocities, .. } = &self.solver;
        for (particle, (&place, &velocity)) in places.iter().zip(velocities).enumerate() {
            let (distance, carried) = (solid.distance(place), solid.velocity * dt);
            let clearance = distance.value - SOLID.1;
            if clearance < 0.005 + 1.5 * (widen(velocity) * dt - carried).length() {
                let stiffness = SOLID.0 * membrane.areas[particle];
                contacts.push(Contact {
                    blend: Blend::one(particle as u32),
                    normal: narrow(distance.normal),
                    clearance: clearance.max(-0.003) as f32,
                    stiffness,
                    friction: solid.friction as f32,
                    slip: -narrow(carried),
                    load: (-clearance as f32 * stiffness).clamp(0.0, 100.0 * membrane.masses[particle]),
                });
            }
        }
    }

    /// The share of some particles that have no skin near them.
    pub fn free_share(&self, particles: std::ops::Range<usize>) -> f64 {
        let [first, end] = [particles.start, particles.end]
            .map(|it| self.seats.partition_point(|seat| seat.key < it as u32));
        1.0 - self.seats[first..end].chunk_by(|a, b| a.key == b.key).count() as f64 / particles.len() as f64
    }
}

/// Numbers the garments' particles and panels on from each other's.
fn as_one(garments: &[(&Cut, Option<f64>)], fitted: Vec<DVec3>) -> Sewn {
    let (mut triangles, mut panels, mut first) = (Vec::new(), Vec::new(), (0, 0));
    let mut finishes = vec![Finish::default(); fitted.len()];
    for (cut, on_skin) in garments {
        triangles.extend(cut.sewn_triangles().into_iter().map(|it| it.map(|particle| first.0 + particle)));
        panels.extend(cut.triangles.iter().map(|it| first.1 + cut.panel_of[it[0] as usize]));
        let fabrics: Vec<_> = cut.panels.iter().map(|panel| panel.fabric.values()).collect();
        for (&particle, &panel) in cut.particle.iter().zip(&cut.panel_of) {
            let fabric = &fabrics[usize::from(panel)];
            finishes[(first.0 + particle) as usize] = Finish {
                standoff: (STANDOFF + 0.5 * fabric.thickness) as f32,
                friction: fabric.friction as f32,
                skin_friction: on_skin.unwrap_or(fabric.friction) as f32,
            };
        }
        first = (first.0 + cut.particle_count() as u32, first.1 + cut.panels.len() as u16);
    }
    let spacing = garments.iter().map(|it| it.0.spacing).fold(f64::MAX, f64::min) as f32;
    Sewn::new(triangles, panels, fitted, finishes, spacing)
}
