//! An instrument: a stretched sleeve on a rigid cylinder, with the solver and the contact that garments have.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::Serialize;

use super::clothes::{Clothes, Conditions};
use super::cut::{Cut, Panel, Seat};
use super::outfit::ACCURATE;
use crate::contact::worn::{Mesh, STANDOFF, Skin};
use crate::fabric::FabricChoice;
use crate::geometry::split_cell;

/// Cells round the sleeve, and along it.
const CELLS: [u32; 2] = [48, 8];
/// The cylinder counts as rigid if the sleeve's own stiffness against shrinking is this share of the contact's.
const YIELD: f64 = 0.002;

#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Sleeve {
    /// The contact forces over the area of the cylinder that they act on, in Pa.
    pub pressure: f64,
    /// The weft's, as simulated.
    pub strain: f64,
    pub converged: bool,
}

/// A grid's points and triangles, row after row.
fn lattice([columns, rows]: [u32; 2]) -> (Vec<DVec2>, Vec<[u32; 3]>) {
    let points =
        (0..=rows).flat_map(|row| (0..=columns).map(move |column| DVec2::new(column.into(), row.into())));
    let cells = (0..rows)
        .flat_map(|row| (0..columns).map(move |column| ([column, row], row * (columns + 1) + column)));
    (
        points.collect(),
        cells
            .flat_map(|(cell, it)| split_cell(cell, [it, it + 1, it + columns + 1, it + columns + 2]).0)
            .collect(),
    )
}

/// The sleeve has its weft round a cylinder of some `girth` in metres, and its mid-surface stretched by `strain` there.
pub fn sleeve(fabric: &FabricChoice, girth: f64, strain: f64) -> Sleeve {
    // It is simulated at an arm's size, which contact is tuned for. A membrane's pressure goes inversely with its size.
    const RADIUS: f64 = 0.08;
    let values = fabric.values().with_secants();
    let (sides, middle) = (f64::from(CELLS[0]), RADIUS + STANDOFF + 0.5 * values.thickness);
    let side = 2.0 * middle * libm::sin(PI / sides);
    let round = |radius: f64, rise: f64| {
        move |point: &DVec2| {
            let (sin, cos) = libm::sincos(TAU * point.x / sides);
            DVec3::new(radius * sin, side * (point.y + rise), radius * cos)
        }
    };
    let joined = |vertex: u32| vertex / (CELLS[0] + 1) * CELLS[0] + vertex % (CELLS[0] + 1) % CELLS[0];
    let is_own = |point: &&DVec2| point.x < sides;

    let (points, triangles) = lattice([CELLS[0], CELLS[1] + 6]);
    let places: Vec<_> = points.iter().filter(is_own).map(round(RADIUS, -3.0)).collect();
    let cylinder = Skin::new(
        Arc::new(Mesh::new(triangles.iter().map(|it| it.map(joined)).collect(), &places)),
        places,
        Vec::new(),
        Arc::default(),
    );

    let (points, triangles) = lattice(CELLS);
    let panel = Panel {
        name: String::new(),
        fabric: fabric.clone(),
        grain: DVec2::Y,
        seat: Seat::Trunk,
        start: Default::default(),
    };
    let cut = Cut {
        panels: vec![panel],
        flat: points.iter().map(|point| point * DVec2::new(side / (1.0 + strain), side)).collect(),
        panel_of: vec![0; points.len()],
        particle: (0..points.len() as u32).map(joined).collect(),
        triangles,
        spacing: side,
        ..Cut::default()
    };
    // It starts just clear of the cylinder, so that it is on its loading curve to within that.
    let start = points.iter().filter(is_own).map(round(middle * (1.0 + 1e-3 * strain), 0.0)).collect();
    let mut clothes = Clothes::new(&[(&cut, Some(0.0))], start, cylinder.clone());
    let firmness = values.stretch[1] * crate::cloth::material::Material::new(&values).stretch[1].steepest()
        / (YIELD * RADIUS * RADIUS);
    let conditions =
        Conditions { dt: 0.1, gravity: DVec3::ZERO, firmness, springs: &[], solids: &[], effort: ACCURATE };
    let mut loads = [0.0; 2];
    for _ in 0..12 {
        clothes.solver.halt();
        clothes.step(cylinder.clone(), conditions);
        loads = [clothes.bearings.iter().map(|it| it.load).sum(), loads[0]];
    }
    let strains = clothes.solver.strains();
    Sleeve {
        pressure: loads[0] / (girth * side * f64::from(CELLS[1])),
        strain: strains.iter().map(|it| f64::from(it[1])).sum::<f64>() / strains.len() as f64,
        converged: (loads[0] - loads[1]).abs() <= 1e-3 * loads[0],
    }
}
