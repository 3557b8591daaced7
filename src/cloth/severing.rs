//! Cuts and tears: when a cloth comes apart, and how its state carries over.

use glam::DVec3;

use super::sheet::{Blade, Fray, Lineage, NEARLY, Sheet};
use super::{Body, Cloth, Solver};

/// A hand spreads its pull: within this many spacings of it, nothing tears.
const PALM: f64 = 2.5;

impl Cloth {
    /// Cuts where a flat, convex polygon in world space crosses the cloth.
    pub(crate) fn cut(&mut self, blade: &[DVec3]) {
        let Some(blade) = Blade::new(blade) else { return };
        if let Some(shell) = self.body.sheet.shell() {
            self.resisted |= !blade.piercings(&shell.edges, &self.body.particles.position).is_empty();
        } else {
            self.alter(|sheet, position, fray| sheet.cut(&blade, position, fray));
        }
    }

    /// Whether it is a mesh, and a blade has crossed it or its fabric has a strength.
    pub(crate) fn has_resisted(&self) -> bool {
        self.body.sheet.shell().is_some() && (self.resisted || self.body.fabric.strength.is_some())
    }

    /// The vertices at which cuts stop.
    pub(crate) fn cut_ends(&self) -> impl Iterator<Item = u32> {
        self.body.sheet.tips().iter().map(|tip| tip.vertex)
    }

    /// Tears where the latest beat has overloaded the cloth, and says whether it did.
    pub(super) fn tear(&mut self) -> bool {
        if self.stopped.is_some() || self.is_spent() || self.body.sheet.shell().is_some() {
            return false;
        }
        let Some(loads) = self.loads() else { return false };
        let torn = self.alter(|sheet, position, fray| sheet.tear(&loads, position, fray));
        self.refresh();
        torn
    }

    fn alter(
        &mut self,
        change: impl FnOnce(&mut Sheet, &mut Vec<DVec3>, Option<Fray>) -> Option<Lineage>,
    ) -> bool {
        let (fray, Body { sheet, particles, .. }) = (self.body.fray(), &mut self.body);
        let before = particles.position.clone();
        let Some(lineage) = change(sheet, &mut particles.position, fray) else { return false };
        self.unsettled = Some(lineage.carry(self.unsettled.as_ref().unwrap_or(&before)));
        self.inherit(&lineage);
        true
    }

    /// Says whether the mesh has changed since this was last asked.
    pub(crate) fn take_altered(&mut self) -> bool {
        std::mem::take(&mut self.altered)
    }

    /// Whether it has been cut as finely as it may be, and so comes apart no further.
    pub(crate) fn is_spent(&self) -> bool {
        self.body.sheet.shell().is_none() && self.body.sheet.is_spent()
    }

    /// Tension over strength for what leaves each point, along warp and weft. `None` unless something is overloaded.
    fn loads(&self) -> Option<Vec<[f32; 2]>> {
        let Body { settings, fabric, sheet, model, particles, hands, .. } = &self.body;
        let woven = settings.model.is_woven();
        let strength = if woven { fabric.strength? } else { [settings.springs.max_force?; 2] };
        let (mut loads, mut tautness) = (Vec::new(), None);
        if matches!(&self.solver, Solver::Minimiser(minimiser) if !minimiser.is_at_rest) {
            return None;
        }
        let is_linear = model.material.is_linear();
        for (index, spring) in model.springs.iter().enumerate() {
            let length = spring.span(&particles.position).length();
            let limit = |axis: usize| match woven {
                true => strength[axis] * spring.stiffness * spring.rest / fabric.stretch[axis],
                false => strength[axis],
            };
            let tension = match is_linear {
                true => spring.stiffness * (length - spring.rest),
                false => model.stretch_response(index, length).force,
            };
            if tension <= f64::from(NEARLY) * limit(0).min(limit(1)) {
                continue;
            }
            // Contact leaves stiff yarn with strain that no force accounts for, so the solver's own force must agree.
            let force = match &self.solver {
                Solver::Tuned(tuned) => {
                    let tautness = tautness.get_or_insert_with(|| tuned.point_tautness());
                    tautness[spring.ends[0] as usize].min(tautness[spring.ends[1] as usize]) * length
                }
                _ => tension,
            };
            let span = sheet.rest_point(spring.ends[1]) - sheet.rest_point(spring.ends[0]);
            for axis in (0..2).filter(|&axis| span[axis].abs() > sheet.grid.spacing[axis] / 2.0) {
                loads.resize(sheet.point_count(), [0f32; 2]);
                let load = &mut loads[spring.ends[usize::from(span[axis] < 0.0)] as usize][axis];
                *load = load.max((tension.min(force) / limit(axis)) as f32);
            }
        }
        if !loads.iter().flatten().any(|&load| load > 1.0) {
            return None;
        }
        let palm = PALM * sheet.grid.least_spacing();
        for (point, loads) in (0..).zip(&mut loads).filter(|(_, loads)| **loads != [0.0; 2]) {
            let is_near =
                |held: usize| sheet.rest_point(held as u32).distance(sheet.rest_point(point)) < palm;
            if hands.iter().any(|hand| is_near(hand.vertex)) {
                *loads = [0.0; 2];
            }
        }
        Some(loads)
    }

    /// A new particle moves as its source did, so momentum and kinetic energy stay as they were.
    fn inherit(&mut self, Lineage { sources, heirs, .. }: &Lineage) {
        let Body { sheet, particles, hands, acceleration, .. } = &mut self.body;
        particles.velocity = sources.iter().map(|&source| particles.velocity[source as usize]).collect();
        sheet.blends.apply(&mut particles.velocity);
        particles.pinned =
            sources.iter().zip(heirs).map(|(&it, &heir)| heir && particles.pinned[it as usize]).collect();
        for hand in hands {
            let heir =
                sources.iter().zip(heirs).position(|(&source, &heir)| heir && source as usize == hand.vertex);
            hand.vertex = heir.unwrap_or(hand.vertex);
        }
        acceleration.resize(sources.len(), DVec3::ZERO);
        self.body.model.memory.inherit(sources);
        self.air.inherit(sources);
        self.wet.inherit(sources);
        if let Solver::Tuned(tuned) = &mut self.solver {
            tuned.inherit(sources);
        }
        self.take_checkpoint();
        (self.stale, self.altered) = (true, true);
    }
}

impl Body {
    fn fray(&self) -> Option<Fray> {
        (self.settings.fray > 0.0).then(|| Fray { depth: self.settings.fray, diameter: self.gap() })
    }
}
