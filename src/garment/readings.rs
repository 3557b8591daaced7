//! What can be read off worn garments.

use glam::DVec3;
use serde::Serialize;

use super::Outfit;
use super::cut::{Cut, Join};
use crate::geometry::lanes::widen;
use crate::scene::{self, GarmentMap};

/// A live step counts as solved if its last Newton step moved the cloth by less than this, as a root mean square in metres.
const SOLVED: f32 = 1e-3;

/// A garment's measures at one moment, in SI units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measures {
    pub vertices: usize,
    pub mass: f64,
    /// Flat.
    pub area: f64,
    pub centre: DVec3,
    /// The root mean square of its particles' speeds, by mass.
    pub speed: f64,
    /// Of all its forces on the skin.
    pub force: DVec3,
    /// On the skin, over the area of a vertex.
    pub peak_pressure: f64,
    /// Of warp and weft, with compression counted as zero.
    pub mean_strain: f64,
    pub peak_strain: f64,
    /// The names of its zips and rows of buttons.
    pub closures: Vec<String>,
    /// Of conjugate gradients in the latest frame, for all that the body wears.
    pub iterations: u32,
    pub converged: bool,
}

impl Outfit {
    /// Whether the latest step was solved, and left no cloth through skin.
    pub fn converged(&self) -> bool {
        self.clothes.work.change < SOLVED && self.clothes.crossings == 0
    }

    /// Whether some cloth has crossed cloth since it was put on or cut.
    pub fn is_tangled(&self) -> bool {
        self.clothes.tangles > 0
    }

    /// What bears on its measures, in sentences.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for worn in self.worn() {
            let (name, cut) = (worn.name(), worn.cut());
            notices.extend(cut.notices.iter().cloned());
            let mut keys: Vec<_> = cut.panels.iter().flat_map(|it| it.fabric.estimated()).copied().collect();
            keys.sort_unstable();
            keys.dedup();
            if !keys.is_empty() {
                notices.push(format!(
                    "\"{name}\": these values of its fabric are estimates: {}.",
                    keys.join(", ")
                ));
            }
        }
        notices.extend(
            self.is_tangled().then(|| "Some of the clothes cross themselves, and are tangled there.".into()),
        );
        notices
    }

    /// Innermost first.
    pub fn worn(&self) -> impl Iterator<Item = Worn<'_>> {
        (0..self.garments.len()).map(|index| Worn { outfit: self, index })
    }

    /// In the cloth, and in the skin and the layers where they are pressed, in joules.
    pub fn energy(&self) -> f64 {
        self.clothes.solver.energy() + self.clothes.pressed
    }

    /// The places and velocities of all particles.
    pub(crate) fn state(&self) -> impl Iterator<Item = DVec3> {
        self.clothes
            .solver
            .places
            .iter()
            .copied()
            .chain(self.clothes.solver.velocities.iter().copied().map(widen))
    }
}

/// One garment of an outfit.
#[derive(Clone, Copy, Debug)]
pub struct Worn<'a> {
    outfit: &'a Outfit,
    index: usize,
}

impl<'a> Worn<'a> {
    pub fn name(self) -> &'a str {
        &self.settings().name
    }

    pub fn settings(self) -> &'a scene::Garment {
        &self.outfit.garments[self.index].settings
    }

    pub fn cut(self) -> &'a Cut {
        &self.outfit.garments[self.index].cut
    }

    /// Of its particles, in metres.
    pub fn positions(self) -> &'a [DVec3] {
        &self.outfit.clothes.solver.places[self.particles()]
    }

    /// Of one particle, in m/s.
    pub(crate) fn velocity(self, particle: u32) -> DVec3 {
        widen(self.outfit.clothes.solver.velocities[self.particles()][particle as usize])
    }

    fn particles(self) -> std::ops::Range<usize> {
        self.outfit.particles(self.index)
    }

    /// Of each of its particles on the skin, in Pa.
    pub fn pressures(self) -> Vec<f64> {
        let areas = &self.outfit.clothes.solver.membrane.footprints;
        let mut loads = vec![0.0; areas.len()];
        for bearing in &self.outfit.clothes.bearings {
            for (particle, weight) in bearing.cloth.particles.into_iter().zip(bearing.cloth.weights) {
                loads[particle as usize] += bearing.load * f64::from(weight / areas[particle as usize]);
            }
        }
        loads[self.particles()].to_vec()
    }

    /// For each of its particles, the mean over its triangles of the greater of warp's and weft's strain.
    pub fn strains(self) -> Vec<f64> {
        let (mesh, strains) = (&self.outfit.clothes.sewn.mesh, self.outfit.clothes.solver.strains());
        let mean = |particle: usize| {
            let fan = mesh.fan(particle as u32);
            let each =
                fan.iter().map(|&it| strains[it as usize]).map(|[warp, weft, _]| warp.max(weft).max(0.0));
            f64::from(each.sum::<f32>()) / fan.len() as f64
        };
        self.particles().map(mean).collect()
    }

    /// The air between each of its particles and the nearest skin, in metres. Other cloth counts as air.
    pub fn gaps(self) -> Vec<f64> {
        let distances = self.outfit.clothes.skin.distances(self.positions()).into_iter();
        distances
            .zip(&self.outfit.clothes.sewn.finishes[self.particles()])
            .map(|(it, finish)| (it - f64::from(finish.standoff)).max(0.0))
            .collect()
    }

    /// One of those three for each particle.
    pub fn map(self, kind: GarmentMap) -> Vec<f64> {
        match kind {
            GarmentMap::Pressure => self.pressures(),
            GarmentMap::Gap => self.gaps(),
            GarmentMap::Strain | GarmentMap::None => self.strains(),
        }
    }

    pub fn measures(self) -> Measures {
        let (own, solver, strains) = (self.particles(), &self.outfit.clothes.solver, self.strains());
        let weighted = |value: &dyn Fn(usize) -> DVec3| {
            own.clone().map(|it| value(it) * f64::from(solver.membrane.masses[it])).sum::<DVec3>()
        };
        let mass = weighted(&|_| DVec3::X).x;
        let bearings =
            self.outfit.clothes.bearings.iter().filter(|it| own.contains(&(it.cloth.particles[0] as usize)));
        let closures = self.cut().seams.iter().filter(|seam| seam.kind != Join::Sewn);
        Measures {
            vertices: own.len(),
            mass,
            area: solver.membrane.areas[own.clone()].iter().copied().map(f64::from).sum(),
            centre: weighted(&|it| solver.places[it]) / mass,
            speed: (weighted(&|it| widen(solver.velocities[it] * solver.velocities[it])).element_sum()
                / mass)
                .sqrt(),
            force: bearings.map(|it| it.force).sum(),
            peak_pressure: self.pressures().into_iter().fold(0.0, f64::max),
            mean_strain: strains.iter().sum::<f64>() / own.len() as f64,
            peak_strain: strains.iter().copied().fold(0.0, f64::max),
            closures: closures.map(|seam| seam.name.clone()).collect(),
            iterations: self.outfit.clothes.work.iterations,
            converged: self.outfit.converged(),
        }
    }
}
