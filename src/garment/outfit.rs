//! The garments that one body wears: how they are put on, and how they move with it.

use std::sync::Arc;

use glam::DVec3;
use wide::f32x4;

use super::clothes::{Clothes, Conditions};
use super::cut::{CLOSURE, Cut, Join};
use super::solver::{Effort, Spring};
use crate::body::Body;
use crate::contact::worn::{Blend, Mesh, Skin};
use crate::contact::{Hold, Solid};
use crate::geometry::Order;
use crate::pause::{finish, pause};
use crate::scene::{self, Command};

pub(super) const LIVE: Effort =
    Effort { rounds: 2, enough: 2e-5, iterations: 10, tolerance: 0.03, foresight: 0.0 };
pub(super) const ACCURATE: Effort =
    Effort { rounds: 8, enough: 5e-6, iterations: 150, tolerance: 0.03, foresight: 0.0 };
/// Cloth that hangs free has long, soft modes, which conjugate gradients find last. Left unsolved, they let a skirt climb.
/// So past this share of a garment that is free, a live step takes so many more iterations for all of it.
const LOOSE: (f64, f64) = (0.25, 250.0);
/// The share of its acceleration that a live frame expects of the cloth. Much more makes a skirt's guess overshoot.
const FORESIGHT: f32 = 0.3;
/// A dressed body's folds leave room for two layers, in metres.
const ROOM: f64 = 0.008;
/// Steps of dressing: with the body in its rig's pose, on its way to its first pose, and in that.
const DRESSING: [u32; 3] = [20, 36, 30];
/// A step without inertia counts as this many seconds.
pub(super) const CREEPING: f64 = 0.04;
/// In N/m and in N: a closed zip's or button's stiffness and strength at each pair, its pull while it closes, and a hand's.
const FASTENED: [f32; 2] = [1500.0, 60.0];
const CLOSING: f32 = 0.4;
const HAND: [f32; 2] = [150.0, 12.0];

#[derive(Clone, Debug)]
pub(super) struct Garment {
    pub settings: scene::Garment,
    pub cut: Arc<Cut>,
    /// Its first particle among the outfit's.
    pub first: usize,
}

#[derive(Clone, Debug)]
pub struct Outfit {
    pub(super) garments: Vec<Garment>,
    pub(super) clothes: Clothes,
    /// Each hand's number, its particle, and where it draws that to.
    hands: Vec<(u8, u32, DVec3)>,
    /// The steps of dressing that it has taken.
    settled: u32,
}

impl Outfit {
    /// Dresses a body, innermost garment first, and leaves both at rest in its first pose.
    /// A refusal comes with the garment's index.
    pub fn new(
        body: &mut Body,
        settings: &[&scene::Garment],
        gravity: DVec3,
    ) -> Result<Self, (usize, scene::SceneError)> {
        let mut outfit = finish(Self::put_on(body, settings, gravity))?;
        while outfit.settled() < 1.0 {
            outfit.dress(body, gravity);
        }
        Ok(outfit)
    }

    /// The first part of [`Self::new`]: it cuts and sews. The rest is to [`Self::dress`] until it has settled.
    pub(crate) async fn put_on(
        body: &mut Body,
        settings: &[&scene::Garment],
        gravity: DVec3,
    ) -> Result<Self, (usize, scene::SceneError)> {
        let mut cuts = Vec::new();
        for (index, settings) in settings.iter().enumerate() {
            pause().await;
            cuts.push(super::pattern::cut(settings, body.figure()).map_err(|error| (index, error))?);
        }
        let fitted = super::fitting::fit_with_pauses(&cuts.iter().collect::<Vec<_>>(), body.rig())
            .await
            .map_err(|(index, cause)| {
                let place = if settings[index].pattern.is_some() { "pattern" } else { "style" };
                (index, scene::SceneError { place: place.into(), cause })
            })?;
        body.make_room(ROOM);
        for _ in 0..4 {
            body.rehearse(0.0, gravity);
            pause().await;
        }
        let (motion, mesh) = (body.root_motion(), Mesh::new(body.triangles().to_vec(), &body.rig().points));
        let places = fitted.into_iter().flatten().map(|place| motion.transform_point3(place)).collect();
        let garments = settings.iter().zip(cuts).map(|(&settings, cut)| Garment {
            settings: settings.clone(),
            cut: Arc::new(cut),
            first: 0,
        });
        let mut garments: Vec<_> = garments.collect();
        let owners = body.rig().weights.iter().map(|weights| weights[0].0).collect();
        let skin = Skin::new(Arc::new(mesh), body.bare_skin(), body.bones(), owners);
        pause().await;
        let clothes = sew(&mut garments, places, skin);
        Ok(Self { garments, clothes, hands: Vec::new(), settled: 0 })
    }

    /// The share of dressing that is done.
    pub(crate) fn settled(&self) -> f64 {
        f64::from(self.settled) / f64::from(DRESSING.iter().sum::<u32>())
    }

    /// One step of dressing. Gravity comes gradually, so that waistbands grip first. Zips stay closed until it is done.
    pub(crate) fn dress(&mut self, body: &mut Body, gravity: DVec3) {
        let ([hanging, posing, _], step) = (DRESSING, self.settled);
        let share = (f64::from(step.saturating_sub(hanging)) / f64::from(posing)).min(1.0);
        body.rehearse(share * share * (3.0 - 2.0 * share), gravity);
        let weight = gravity * (2.0 * f64::from(step) / f64::from(hanging) - 0.5).clamp(0.0, 1.0);
        // Cloth keeps part of its speed, which settles it sooner than none would.
        self.clothes
            .solver
            .velocities
            .iter_mut()
            .for_each(|velocity| *velocity *= f32x4::splat(if step < 4 { 0.0 } else { 0.7 }));
        self.follow(body, CREEPING, weight, &[], Effort { rounds: 3, iterations: 24, ..LIVE });
        self.settled += 1;
        if self.settled() == 1.0 {
            self.clothes.solver.halt();
        }
    }

    /// Follows a body that has just taken a step of `dt` seconds.
    pub(crate) fn step(
        &mut self,
        body: &mut Body,
        dt: f64,
        gravity: DVec3,
        solids: &[Solid],
        accurate: bool,
    ) {
        let loosest = (0..self.garments.len())
            .map(|it| self.clothes.free_share(self.particles(it)))
            .fold(0.0, f64::max);
        let iterations = LIVE.iterations + (LOOSE.1 * (loosest - LOOSE.0)) as u32;
        self.follow(
            body,
            dt,
            gravity,
            solids,
            if accurate { ACCURATE } else { Effort { iterations, foresight: FORESIGHT, ..LIVE } },
        );
    }

    pub(super) fn follow(
        &mut self,
        body: &mut Body,
        dt: f64,
        gravity: DVec3,
        solids: &[Solid],
        effort: Effort,
    ) {
        let conditions =
            Conditions { dt, gravity, firmness: body.firmness(), springs: &self.springs(), solids, effort };
        self.clothes.step(self.clothes.skin.moved(body.bare_skin(), body.bones()), conditions);
        // Cloth that only lies on the skin gives way as soon as the skin moves.
        let forces =
            self.clothes.bearings.iter().map(|it| (it.skin, it.force, it.stiffness.at_most(it.load / 5e-4)));
        body.bear(forces, &self.clothes.dents);
    }

    fn springs(&self) -> Vec<Spring> {
        let hand = |&(_, particle, goal): &(u8, u32, DVec3)| Spring {
            blend: Blend::one(particle),
            goal,
            stiffness: HAND[0],
            strength: HAND[1],
        };
        let mut springs: Vec<_> = self.hands.iter().map(hand).collect();
        for Garment { settings, cut, first } in &self.garments {
            let open = if self.settled() < 1.0 { &[][..] } else { &settings.open };
            let closed =
                cut.seams.iter().filter(|seam| seam.kind != Join::Sewn && !open.contains(&seam.name));
            springs.extend(closed.flat_map(|seam| &seam.pairs).map(|pair| {
                let [a, b] = pair.map(|vertex| *first as u32 + cut.particle[vertex as usize]);
                let blend = Blend { particles: [a, b, b, b], weights: [1.0, -1.0, 0.0, 0.0] };
                let (direction, length) = blend.at(&self.clothes.solver.places).normalize_and_length();
                let strength = if length > cut.spacing { CLOSING } else { FASTENED[1] };
                Spring { blend, goal: direction * CLOSURE, stiffness: FASTENED[0], strength }
            }));
        }
        springs
    }

    pub(super) fn particles(&self, garment: usize) -> std::ops::Range<usize> {
        let end = self.garments.get(garment + 1).map_or(self.clothes.solver.places.len(), |it| it.first);
        self.garments[garment].first..end
    }

    /// Takes the settings that may change while it is worn.
    pub(crate) fn configure(&mut self, settings: &scene::Garment) {
        let Some(own) = self.garments.iter_mut().find(|it| it.settings.name == settings.name) else { return };
        let before = std::mem::replace(&mut own.settings, settings.clone());
        if (&before.fabric, &before.fabrics, before.friction)
            != (&settings.fabric, &settings.fabrics, settings.friction)
        {
            Arc::make_mut(&mut own.cut)
                .panels
                .iter_mut()
                .for_each(|panel| panel.fabric = settings.fabric_of(&panel.name));
            self.resew(self.clothes.solver.places.clone(), self.clothes.solver.velocities.clone());
        }
    }

    /// Follows a change to the cuts.
    pub(super) fn resew(&mut self, places: Vec<DVec3>, velocities: Vec<f32x4>) {
        self.clothes = sew(&mut self.garments, places, self.clothes.skin.clone());
        self.clothes.solver.velocities = velocities;
    }

    /// Replaces a garment's cut. Each of its particles comes with its place, and the earlier one whose speed it has.
    pub(crate) fn alter(&mut self, garment: usize, (cut, places, sources): (Cut, Vec<DVec3>, Vec<u32>)) {
        let (own, solver) = (self.particles(garment), &self.clothes.solver);
        let (mut all, mut velocities) = (solver.places.clone(), solver.velocities.clone());
        self.hands
            .iter_mut()
            .filter(|hand| hand.1 as usize >= own.end)
            .for_each(|hand| hand.1 += (places.len() - own.len()) as u32);
        velocities.splice(
            own.clone(),
            sources.iter().map(|&source| solver.velocities[own.start + source as usize]),
        );
        all.splice(own, places);
        self.garments[garment].cut = Arc::new(cut);
        self.resew(all, velocities);
    }

    pub(crate) fn obey(&mut self, command: &Command) {
        match *command {
            Command::Grab { ref object, point, hand } => {
                let Some(garment) = self.garments.iter().position(|it| it.settings.name == *object) else {
                    return;
                };
                let (places, point) = (&self.clothes.solver.places, DVec3::from(point));
                let nearest = self.particles(garment).min_by(|&a, &b| {
                    places[a].distance_squared(point).total_cmp(&places[b].distance_squared(point))
                });
                self.hands.extend(nearest.map(|particle| (hand, particle as u32, places[particle])));
            }
            Command::Drag { point, hand } => {
                self.hands.iter_mut().filter(|it| it.0 == hand).for_each(|it| it.2 = point.into())
            }
            Command::Release { hand } => self.hands.retain(|it| it.0 != hand),
            _ => {}
        }
    }

    /// Each hand's number, and the force of the cloth on it.
    pub(crate) fn holds(&self) -> impl Iterator<Item = (u8, Hold)> {
        self.hands.iter().map(|&(hand, particle, point)| {
            let force = (self.clothes.solver.places[particle as usize] - point) * f64::from(HAND[0]);
            (hand, Hold { point, force: force.clamp_length_max(HAND[1].into()) })
        })
    }

    pub(crate) fn held(&self) -> impl Iterator<Item = DVec3> {
        self.hands.iter().map(|it| self.clothes.solver.places[it.1 as usize])
    }
}

/// Numbers the garments' particles on from each other's.
fn sew(garments: &mut [Garment], places: Vec<DVec3>, skin: Skin) -> Clothes {
    let mut first = 0;
    for garment in garments.iter_mut() {
        garment.first = first;
        first += garment.cut.particle_count();
    }
    Clothes::new(
        &garments.iter().map(|it| (&*it.cut, it.settings.friction)).collect::<Vec<_>>(),
        places,
        skin,
    )
}
