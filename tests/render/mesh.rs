use std::f32::consts::PI;

use glam::{DVec3, Vec2, Vec3};
use pliant::geometry::Shape;
use pliant::render::clearance;
use pliant::render::mesh::{Detail, Mesh};
use pliant::world::picture::{Stage, StageSolid};

use crate::{grid, level};

const SPHERE: Shape = Shape::Sphere { radius: 0.2 };
const CAPSULE: Shape = Shape::Capsule { half_length: 0.5, radius: 0.1 };
const BOX: Shape = Shape::Box { half_size: DVec3::new(0.1, 0.2, 0.3) };

fn stage_of(shape: Shape, count: usize) -> Stage {
    Stage { solids: vec![StageSolid::new([0.5; 3], shape); count], ..Stage::default() }
}

fn mesh(shape: Shape, segments: u32) -> Mesh {
    Mesh::of(shape, Detail::of(&stage_of(shape, 1), segments)).unwrap()
}

fn corners(mesh: &Mesh, triangle: [u32; 3]) -> [Vec3; 3] {
    triangle.map(|vertex| mesh.vertices[vertex as usize].position.into())
}

/// By the divergence theorem, so it is right only for a closed mesh that is wound outwards.
fn volume(mesh: &Mesh) -> f32 {
    mesh.triangles.iter().map(|&t| corners(mesh, t)).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[test]
fn meshes_enclose_their_solids_volume() {
    let ball = |radius: f32| 4.0 / 3.0 * PI * radius.powi(3);
    for (shape, exact) in [(SPHERE, ball(0.2)), (CAPSULE, ball(0.1) + PI * 0.01), (BOX, 0.2 * 0.4 * 0.6)] {
        let ratio = volume(&mesh(shape, 96)) / exact;
        assert!((0.99..1.0001).contains(&ratio), "{shape:?}: {ratio}");
    }
}

#[test]
fn the_coarsest_sphere_is_an_octahedron() {
    assert!((volume(&mesh(SPHERE, 4)) - 4.0 / 3.0 * 0.008).abs() < 1e-6);
}

#[test]
fn normals_point_out_and_images_are_not_mirrored() {
    for mesh in [SPHERE, CAPSULE, BOX].map(|shape| mesh(shape, 32)) {
        for &triangle in &mesh.triangles {
            let [a, b, c] = corners(&mesh, triangle);
            let vertices = triangle.map(|vertex| mesh.vertices[vertex as usize]);
            let face = (b - a).cross(c - a);
            if face.length() > 1e-8 {
                assert!(vertices.iter().all(|vertex| face.normalize().dot(vertex.normal.into()) > 0.8));
                // With y down, anticlockwise is a negative turn.
                let [a, b, c] = vertices.map(|vertex| Vec2::from(vertex.place));
                assert!((b - a).perp_dot(c - a) < 0.0);
            }
        }
    }
}

#[test]
fn a_drawn_sphere_stays_under_coarse_cloth_whose_vertices_touch_it() {
    for n in [20, 50] {
        let mut stage = stage_of(SPHERE, 1);
        stage.cloths.push(grid(n, level).0);
        let drawn = Mesh::of(SPHERE, Detail::of(&stage, 96)).unwrap();
        let radius = drawn.vertices.iter().map(|v| Vec3::from(v.position).length()).fold(0.0, f32::max);
        // The middle of a square cell, stretched by a tenth, with all four corners on the sphere.
        let side = 1.1 / (n - 1) as f32;
        let lowest = (0.2 * 0.2 - side * side / 2.0).sqrt();
        assert!((lowest - 1e-4..lowest + 1e-6).contains(&radius), "{radius} against {lowest}");
    }
}

#[test]
fn cloth_never_leads_in_depth_by_as_much_as_a_plate_is_thick() {
    let plate = stage_of(Shape::Box { half_size: DVec3::new(1.0, 0.001, 1.0) }, 1);
    assert!((1e-4..0.002).contains(&clearance::depth_lead(&grid(10, level).0, &plate)));
}

#[test]
fn a_thousand_solids_take_under_a_million_vertices() {
    for shape in [SPHERE, CAPSULE, BOX] {
        let each = Mesh::of(shape, Detail::of(&stage_of(shape, 1000), 256)).unwrap().vertices.len();
        assert!(each < 1000, "{shape:?}: {each}");
    }
}
