use glam::Vec3;
use pliant::render::{RenderError, carried, check};
use pliant::world::picture::{Finish, Stage, StageMesh, StageSolid};

use crate::grid;

fn octahedron(crease: f32) -> StageMesh {
    let positions = Vec3::AXES.iter().flat_map(|&axis| [axis.into(), (-axis).into()]).collect();
    let triangles =
        vec![[0, 2, 4], [2, 1, 4], [1, 3, 4], [3, 0, 4], [2, 0, 5], [1, 2, 5], [3, 1, 5], [0, 3, 5]];
    StageMesh { positions, triangles, crease, ..Default::default() }
}

#[test]
fn faces_are_flat_above_the_crease_angle_and_smooth_below_it() {
    for (crease, cosine) in [(70.0, 1.0 / 3.0_f32.sqrt()), (110.0, 1.0)] {
        let vertices = carried::surface(&octahedron(crease), false).vertices;
        assert!(
            vertices.iter().all(|it| (Vec3::from(it.normal).dot(it.position.into()) - cosine).abs() < 1e-5)
        );
    }
}

#[test]
fn each_level_of_the_tree_has_twice_the_boxes_and_holds_every_triangle() {
    let (cloth, points) = grid(9, |u, v| Vec3::new(u, u * v, v));
    let positions: Vec<_> = points.iter().map(|&[x, y, z, _]| [x, y, z]).collect();
    let mesh = StageMesh { positions, triangles: cloth.triangles, has_tree: true, ..Default::default() };
    for (level, count) in [(0, 0), (1, 1), (2, 2), (4, 8), (6, 32), (32, 32)] {
        let mut corners = Vec::new();
        assert_eq!(carried::outlines(&mesh, level, &mut corners).len(), 12 * count);
        let is_held = |triangle: &[u32; 3]| {
            let points = triangle.map(|vertex| Vec3::from(mesh.positions[vertex as usize]));
            let mut boxes = corners.chunks(8).map(|it| [it[0].position, it[7].position].map(Vec3::from));
            boxes.any(|[min, max]| points.iter().all(|&point| point.clamp(min, max) == point))
        };
        assert!(level == 0 || mesh.triangles.iter().all(is_held));
    }
}

#[test]
fn a_solids_triangle_with_a_missing_vertex_is_refused() {
    let mut mesh = octahedron(0.0);
    mesh.positions.pop();
    let stage = Stage { solids: vec![StageSolid::meshed([0.5; 3], mesh, Finish::Metal)], ..Stage::default() };
    assert_eq!(check::stage(&stage), Err(RenderError::MissingSolidVertex { solid: 0, vertex: 5, count: 5 }));
}
