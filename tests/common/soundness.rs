//! What must hold of all that a world shows, whatever has been done to it.

use std::collections::BTreeSet;
use std::fmt::Debug;

use glam::DVec3;
use pliant::render;
use pliant::scene::View;
use pliant::world::World;

/// Reads the numbers off the value's `Debug` text, so that none can be forgotten. Quoted text is passed over.
#[track_caller]
pub fn assert_finite(what: &str, value: &impl Debug) {
    let text = format!("{value:?}").replace("\\\\", "").replace("\\\"", "");
    for unquoted in text.split('"').step_by(2) {
        for (at, word) in ["NaN", "inf"].into_iter().flat_map(|word| unquoted.match_indices(word)) {
            let is_alone = !unquoted[at + word.len()..].starts_with(char::is_alphabetic);
            assert!(
                !is_alone,
                "{what} is not finite: {}",
                &unquoted[at.saturating_sub(200)..at + word.len()]
            );
        }
    }
}

#[track_caller]
fn assert_all_finite<'a>(what: &str, numbers: impl IntoIterator<Item = &'a f32>) {
    assert!(numbers.into_iter().all(|it| it.is_finite()), "{what} is not finite");
}

#[track_caller]
pub fn assert_mesh(what: &str, points: &[DVec3], triangles: &[[u32; 3]]) {
    assert!(points.iter().all(|it| it.is_finite()), "{what} has a vertex that is not finite");
    assert!(triangles.as_flattened().iter().all(|&it| (it as usize) < points.len()), "{what} lacks a vertex");
}

/// The report and the pose, which change in every frame.
pub fn assert_state(world: &World) {
    let report = world.report();
    assert_finite("the report", &report);
    let is_number = |word: &str| matches!(word, "NaN" | "inf" | "-inf");
    assert!(!report.notices.iter().any(|it| it.split(' ').any(is_number)), "{:?}", report.notices);
    for cloth in world.cloths() {
        assert!(
            cloth.velocities().iter().all(|it| it.is_finite()),
            "{} has a speed that is not finite",
            cloth.name()
        );
        assert_mesh(cloth.name(), cloth.positions(), cloth.triangles());
    }
    let mut pose = world.pose();
    assert_all_finite("cloth", std::mem::take(&mut pose.cloths).iter().flatten().flatten());
    assert_all_finite(
        "water",
        pose.water.as_mut().map(|it| std::mem::take(&mut it.cells)).iter().flatten().flatten(),
    );
    assert_all_finite("a pressure", std::mem::take(&mut pose.pressures).iter().flat_map(|it| &it.1));
    assert_finite("the pose", &pose);
    assert_finite("the bounds", &world.bounds());
    assert_finite("the feel", &world.feel(Some((DVec3::ZERO, 0.1)), Some(0)));
}

/// Every mesh: as it is simulated, drawn and exported.
pub fn assert_meshes(world: &World, view: &View) {
    let (stage, pose) = (world.stage(), world.pose_with_bodies(view, DVec3::X));
    render::check::stage(&stage).and_then(|()| render::check::pose(&pose, &stage)).unwrap();
    for (cloth, points) in stage.cloths.iter().zip(&pose.cloths) {
        let sheet = render::sheet::Sheet::new(cloth, points);
        assert_all_finite("drawn cloth", bytemuck::cast_slice(sheet.vertices()));
        assert_all_finite(
            "drawn yarn",
            bytemuck::cast_slice(render::strands::Strands::new(cloth, sheet.vertices()).vertices()),
        );
    }
    for solid in &stage.solids {
        assert_finite("a solid", &solid.shape);
        assert_all_finite("a solid's mesh", solid.mesh.iter().flat_map(|it| it.positions.as_flattened()));
    }
    pose.surfaces.iter().for_each(|it| assert_all_finite("a drawn body", bytemuck::cast_slice(&it.vertices)));
    for object in &world.scene().objects {
        world.outline(object.name()).inspect(|it| assert_mesh(object.name(), &it.positions, &it.triangles));
        let Some(cloth) = world.cloth(object.name()) else { continue };
        // A cloth's own mesh may have fins. A rectangle stays a manifold that is wound one way, however it is cut.
        let is_manifold = !matches!(object, pliant::scene::Object::Cloth(it) if it.is_mesh());
        let mut sides = BTreeSet::new();
        for (from, to) in cloth.triangles().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            assert!(
                from != to && (sides.insert((from, to)) || !is_manifold),
                "{}: side {from} to {to}",
                cloth.name()
            );
        }
        let measures = world.measures(cloth.name()).unwrap();
        let mass: f64 = measures.pieces.iter().map(|piece| piece.mass).sum();
        assert!((mass / measures.mass - 1.0).abs() < 1e-9, "{}: its pieces do not add up", cloth.name());
    }
}
