//! Meshes as real files have them.

use pliant::scene;

use super::*;
use crate::crossings::crossings;

fn untidy() -> Vec<(&'static str, Mesh, f64, usize)> {
    let mut littered = square(6, 0.4);
    littered.vertices.extend([[5.0; 3], littered.vertices[8]]);
    littered.triangles.iter_mut().step_by(3).for_each(|it| it.swap(0, 1));
    littered.triangles.extend([littered.triangles[4], [0, 0, 1], [0, 1, 2], [8, 50, 9]]);
    let fin = Mesh::patch([4, 2], 0.0, |u, v| [0.4 * (u - 0.5), 0.1 * v, 0.0]);
    let finned = Mesh::patch([4, 4], 0.0, |u, v| [0.4 * (u - 0.5), 0.0, 0.4 * (v - 0.5)]).and(fin);
    let apart = Mesh::patch([3, 3], 0.0, |u, v| [0.2 * u, 0.05, 0.2 * v]);
    let graded = Mesh::patch([10, 10], 0.0, |u, v| [0.4 * (u.powi(3) - 0.5), 0.0, 0.4 * (v.powi(3) - 0.5)]);
    let mut slivered = Mesh::patch([6, 6], 0.0, |u, v| [0.4 * (u - 0.5), 0.0, 0.4 * (v - 0.5)]);
    for (index, height) in [(14, 1e-3), (29, 1e-4), (44, 1e-5), (51, 1e-9)] {
        let ([a, b, c], new) = (slivered.triangles[index], slivered.vertices.len());
        let [at_a, at_b, at_c] = [a, b, c].map(|it| glam::DVec3::from(slivered.vertices[it]));
        slivered
            .vertices
            .push(at_a.lerp(at_b, if index == 44 { height } else { 0.4 }).lerp(at_c, height).into());
        slivered.triangles[index] = [a, b, new];
        slivered.triangles.extend([[b, c, new], [c, a, new]]);
    }
    vec![
        ("litter", littered, 0.16, 1),
        ("a fin", finned, 0.2, 1),
        ("two pieces", square(6, 0.4).and(apart), 0.2, 2),
        ("cells from 0.4 mm to 11 cm", graded, 0.16, 1),
        ("slivers", slivered, 0.16, 1),
        (
            "one triangle",
            Mesh {
                vertices: vec![[-0.2, 0.0, -0.2], [0.2, 0.0, -0.2], [0.0, 0.0, 0.2]],
                triangles: vec![[0, 1, 2]],
            },
            0.08,
            1,
        ),
    ]
}

#[test]
fn untidy_meshes_have_their_area_and_start_without_a_jolt() {
    for (name, mesh, area, pieces) in untidy() {
        let mut world = world(json!({ "gravity": [0, 0, 0], "objects": [cloth(&mesh, json!({}))] }));
        assert_within(name, measures(&world).mass, DENSITY * area, 1e-6);
        assert_eq!(measures(&world).pieces.len(), pieces, "{name}");
        for _ in 0..10 {
            world.step();
            assert!(fastest(&world) < 1e-3, "{name}: {} m/s", fastest(&world));
        }
    }
}

#[test]
fn untidy_meshes_fall_on_a_ball_and_settle() {
    for (name, mesh, ..) in untidy() {
        let keys = json!({ "position": [0, 0.25, 0], "damping": 3, "air_drag": 1 });
        let ball = json!({ "type": "sphere", "radius": 0.15 });
        let world = after(4.0, json!({ "objects": [cloth(&mesh, keys), ball, { "type": "plane" }] }));
        let found = measures(&world);
        println!(
            "{name}: {} J, {} mean and {} peak strain",
            found.energy.kinetic, found.mean_strain, found.peak_strain
        );
        assert!(found.min.y >= 0.0 && found.max.y < 0.25 && found.mean_strain < 0.01, "{name}: {found:?}");
        assert!(found.energy.kinetic < 0.5 * found.mass * 0.03 * 0.03, "{name}: {found:?}");
        assert_eq!(crossings(&world), 0, "{name}");
    }
}

#[test]
fn triangles_end_up_wound_alike() {
    let world = world(json!({ "objects": [cloth(&Mesh::ball(4, 1.0), json!({}))] }));
    let outwards = world.cloth("sheet").unwrap().triangles().iter().map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| positions(&world)[vertex as usize]);
        a.dot(b.cross(c)).signum()
    });
    assert_eq!(outwards.sum::<f64>().abs(), 6.0 * 32.0);
}

#[test]
fn what_cannot_be_cloth_is_refused_with_its_cause() {
    let read = |object: Value| scene::read(&json!({ "objects": [object] }).to_string());
    let line =
        Mesh { vertices: vec![[0.0; 3], [1.0, 1e-9, 0.0], [2.0, 0.0, 0.0]], triangles: vec![[0, 1, 2]] };
    let plain = square(2, 1.0);
    let cases = [
        (cloth(&line, json!({})), ["triangles", "more than a line"]),
        (
            cloth(&Mesh { triangles: vec![[0, 1, 3]], ..line.clone() }, json!({})),
            ["triangles[0]", "not there"],
        ),
        (cloth(&Mesh { triangles: vec![], ..line }, json!({})), ["objects[0]", "with an area"]),
        (cloth(&square(142, 1.0), json!({})), ["triangles", "40000"]),
        (cloth(&plain, json!({ "scale": 1e-4 })), ["scale", "m long"]),
        (cloth(&plain, json!({ "model": "springs" })), ["model", "from a mesh"]),
        (cloth(&plain, json!({ "integrator": "verlet" })), ["integrator", "from a mesh"]),
        (cloth(&plain, json!({ "fray": 0.1 })), ["fray", "from a mesh"]),
        (json!({ "type": "cloth", "file": "a.obj" }), ["file", "command line"]),
    ];
    for (object, parts) in cases {
        let message = read(object).unwrap_err().to_string();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
    let warnings = |object: Value| read(object).unwrap().warnings.join("\n");
    assert_eq!(warnings(cloth(&plain, json!({ "warp": [1, 0, 0], "scale": 2 }))), "");
    assert!(warnings(cloth(&plain, json!({ "size": [2, 2] }))).contains("size: has no effect"));
    assert!(warnings(cloth(&plain, json!({ "fabric": { "strength": [9, 9] } }))).contains("does not tear"));
    assert!(warnings(json!({ "type": "cloth", "scale": 2 })).contains("scale: has no effect"));
}
