//! Finds where a garment crosses itself or what is under it, and works those crossings out.
//!
//! Cloth that cuts through something under it is held further off. Cloth that crosses itself is taken in and smoothed,
//! since a garment that hugs the body cannot cross itself.

use glam::DVec3;

use super::Layer;
use super::dressing::Dressing;
use super::obstacle::Obstacle;
use crate::garment::cut::Cut;
use crate::pause::now_and_then;

const ROUNDS: usize = 40;
/// Of relaxation, in each round.
const STEPS: usize = 8;
/// In this many rounds the triangles must also clear what is under them by a margin, in metres.
const STRICT_ROUNDS: usize = 10;
const MARGIN: f64 = 0.0015;
/// What a round adds to the clearance, and the most that this gets, in metres.
const LIFT: f64 = 0.001;
const HIGHEST: f64 = 0.025;
/// What a round leaves of the lengths of edges, and the least that they keep.
const TAKING_IN: f64 = 0.93;
const SMALLEST: f64 = 0.5;

/// A triangle of the cut, and the layer that it crosses: `None` for its own garment.
pub struct Crossing {
    pub triangle: usize,
    pub layer: Option<usize>,
}

/// The particles' places, or a crossing that stays.
pub async fn mend(dressing: &mut Dressing<'_>, cut: &Cut, under: &[Layer]) -> Result<Vec<DVec3>, Crossing> {
    let (triangles, mut round) = (cut.sewn_triangles(), 0);
    loop {
        let places = dressing.shell.particles(&triangles);
        let mut found =
            crossings(&places, &triangles, under, if round < STRICT_ROUNDS { MARGIN } else { 0.0 }).await;
        if found.is_empty() && round >= STRICT_ROUNDS {
            return Ok(places);
        } else if found.is_empty() {
            round = STRICT_ROUNDS;
            continue;
        } else if round == ROUNDS {
            return Err(found.swap_remove(0));
        }
        let shell = &mut dressing.shell;
        let [sunk, tangled] = [true, false].map(|is_sunk| {
            let mut chosen = vec![false; shell.places.len()];
            for crossing in found.iter().filter(|it| it.layer.is_some() == is_sunk) {
                triangles[crossing.triangle].iter().for_each(|&it| chosen[shell.node_of[it as usize]] = true);
            }
            chosen
        });
        let around = shell.widened(&tangled);
        for (node, clearance) in dressing.clearances.iter_mut().enumerate() {
            if sunk[node] {
                *clearance = (*clearance + LIFT).min(HIGHEST);
            }
            if around[node] {
                shell.sizes[node] = (shell.sizes[node] * TAKING_IN).max(SMALLEST);
            }
        }
        (0..4).for_each(|_| shell.smooth(&around));
        dressing.keep_outside(0.0);
        dressing.halt();
        dressing.relax(STEPS).await;
        round += 1;
    }
}

async fn crossings(places: &[DVec3], triangles: &[[u32; 3]], under: &[Layer], margin: f64) -> Vec<Crossing> {
    let (own, mut found) = (Obstacle::new(places, triangles.to_vec(), 0.0), Vec::new());
    let layers = under.iter().enumerate().map(|(index, layer)| (Some(index), layer.part(None)));
    for (layer, obstacle) in layers.chain([(None, own.as_ref())]) {
        for (triangle, particles) in triangles.iter().enumerate() {
            now_and_then(triangle).await;
            let swollen = if layer.is_some() { margin } else { 0.0 };
            let corners = particles.map(|it| places[it as usize]);
            if obstacle.is_some_and(|it| it.is_crossed(corners, swollen)) {
                found.push(Crossing { triangle, layer });
            }
        }
    }
    found
}
