//! How the scene's solids appear in a picture: each convex part by itself, and a mesh as its triangles.

use glam::DVec3;

use super::afloat::is_needed;
use super::palette::{GROUND, SOLID};
use super::picture::{Finish, Placement, StageMesh, StageSolid};
use crate::contact::Solid;
use crate::geometry::Shape;
use crate::rigid::{Body, Part, Rigid};
use crate::scene::Scene;

/// In degrees: a mesh's triangles that meet at less are shaded as one smooth surface.
const CREASE: f32 = 60.0;

fn single(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().into()
}

/// The first part of a mesh stands for all of it. Canoes and paddles have looks of their own.
fn shown<'a>(
    scene: &Scene,
    solids: &'a Rigid,
) -> impl Iterator<Item = (&'a Solid, &'a Part, &'a Body)> + use<'a> {
    let is_craft: Vec<_> = scene.objects.iter().filter(|it| it.traits().is_some()).map(is_needed).collect();
    solids.parts().filter(move |(solid, part, body)| {
        !is_craft[solid.body] && (body.model.is_none() || std::ptr::eq(*part, &body.parts[0]))
    })
}

pub(super) fn stage(scene: &Scene, solids: &Rigid) -> impl Iterator<Item = StageSolid> {
    let has_water = scene.water().is_some();
    shown(scene, solids).map(move |(_, part, body)| {
        let usual = if part.shape == Shape::HalfSpace { GROUND } else { SOLID };
        let color = single(part.color.or(body.traits.color).unwrap_or(usual).into());
        let Some(model) = &body.model else {
            let is_stone = has_water && body.is_fixed() && matches!(part.shape, Shape::Sphere { .. });
            let finish = if is_stone { Finish::Stone } else { Finish::Paint };
            return StageSolid { finish, ..StageSolid::new(color, part.shape) };
        };
        let rods = if part.mesh.is_none() { model.fitted() } else { &[] };
        let mesh = StageMesh {
            positions: model.mesh.points.iter().copied().map(single).collect(),
            triangles: model.mesh.triangles.clone(),
            crease: CREASE,
            has_tree: true,
            capsules: rods.iter().map(|rod| (rod.ends.map(single), rod.radius as f32)).collect(),
        };
        StageSolid::meshed(color, mesh, Finish::Paint)
    })
}

pub(super) fn placements(scene: &Scene, solids: &Rigid) -> impl Iterator<Item = Placement> {
    shown(scene, solids).map(|(solid, _, body)| {
        let (position, rotation) = match &body.model {
            Some(model) => (body.position() + body.rotation * model.mesh.middle, body.rotation),
            None => (solid.position, solid.rotation),
        };
        Placement { position: single(position), rotation: rotation.as_quat().to_array() }
    })
}
