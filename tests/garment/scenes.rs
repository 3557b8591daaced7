//! The built-in scenes with garments, and opening a scene in steps.

use pliant::scene::{self, Object, Scene, library};
use pliant::world::{Building, Dressing, World};

fn built_in(name: &str) -> Scene {
    scene::read(library::text(name).unwrap()).unwrap().scene
}

/// With meshes that are quick to dress.
fn coarse(name: &str) -> Scene {
    let mut scene = built_in(name);
    for object in &mut scene.objects {
        match object {
            Object::Body(body) => body.tetrahedra = (body.tetrahedra / 6).max(500),
            Object::Garment(garment) => garment.spacing *= 2.0,
            _ => {}
        }
    }
    scene
}

fn dressed_scenes() -> impl Iterator<Item = &'static str> {
    library::SCENES.iter().filter(|(_, text)| text.contains(r#""garment""#)).map(|(name, _)| *name)
}

/// No garment slips off or flies away: its centre keeps about its distance from the body's root.
fn stays_dressed(name: &str, scene: Scene, frames: u32) {
    let mut world = World::new(scene).unwrap();
    let reaches = |world: &World| -> Vec<_> {
        let of_body = |body: &pliant::body::Body| {
            let (root, outfit) = (body.bones()[0][0], world.outfit(body.name()).unwrap());
            outfit.worn().map(|it| it.measures().centre.distance(root)).collect::<Vec<_>>()
        };
        world.bodies().flat_map(of_body).collect()
    };
    let start = reaches(&world);
    (0..frames).for_each(|_| world.step());
    for (now, start) in reaches(&world).into_iter().zip(start) {
        assert!(start < 0.5 && (now - start).abs() < 0.3, "{name}: from {start} m to {now} m");
    }
}

#[test]
fn the_built_in_scenes_start_dressed_on_coarse_meshes() {
    assert_eq!(dressed_scenes().count(), 5);
    dressed_scenes().for_each(|name| stays_dressed(name, coarse(name), 10));
}

#[test]
#[ignore = "long: npm run validate"]
fn the_built_in_scenes_stay_dressed_for_five_seconds() {
    dressed_scenes().for_each(|name| stays_dressed(name, built_in(name), 300));
}

#[test]
fn the_dressed_walk_has_three_thousand_vertices_of_cloth() {
    let scene = built_in("dressed-walk");
    let (_, settings) = scene.wearer(&Default::default()).unwrap();
    let body = pliant::body::Body::new(settings, scene.gravity.into()).unwrap();
    let count = |object: &Object| match object {
        Object::Garment(it) => pliant::garment::pattern::cut(it, body.figure()).unwrap().particle_count(),
        _ => 0,
    };
    assert_eq!(body.name(), "body");
    assert!(scene.objects.iter().map(count).sum::<usize>() >= 3000);
}

#[test]
fn dressing_in_steps_and_restarting_give_the_same_world_as_opening_at_once() {
    let mut dressing = Dressing::new(coarse("sleeves")).unwrap();
    let shares: Vec<_> = (0..30).map(|_| dressing.advance()).collect();
    assert!(shares.is_sorted_by(|a, b| a < b) && shares[29] < 1.0, "{shares:?}");
    let (mut stepped, mut whole) = (dressing.finish(), World::new(coarse("sleeves")).unwrap());
    whole.step();
    stepped.step();
    assert_eq!(stepped.hash(), whole.hash());

    let mut again = stepped.restarted().unwrap();
    again.step();
    assert_eq!(again.hash(), whole.hash());
    let change = r#"{"do": "set", "object": "tight sleeve", "key": "fabric", "value": "heavy-woven"}"#;
    again.apply(scene::read_command(change).unwrap()).unwrap();
    assert!(again.restarted().is_none());
}

#[test]
fn building_in_pieces_gives_the_same_world_or_refusal_as_opening_at_once() {
    let mut building = Building::new(coarse("sleeves")).unwrap();
    let (pieces, dressing) = (1..).find_map(|piece| Some((piece, building.advance().unwrap()?))).unwrap();
    assert!(pieces > 100 && building.advance().is_err(), "{pieces} pieces");
    assert_eq!(dressing.finish().hash(), World::new(coarse("sleeves")).unwrap().hash());

    let text = r#"{"objects": [{"type": "body", "part": "arm", "tetrahedra": 500}, {"type": "garment", "style": "skirt"}]}"#;
    let scene = scene::read(text).unwrap().scene;
    let mut building = Building::new(scene.clone()).unwrap();
    let refusal = std::iter::repeat_with(|| building.advance().err()).flatten().next().unwrap();
    assert_eq!(refusal.to_string(), Dressing::new(scene).unwrap_err().to_string());
}

#[test]
fn a_stored_garment_with_every_key_opens_from_its_file_and_its_link() {
    let stored = scene::read(include_str!("../samples/v1-garment.json")).unwrap();
    let linked = scene::link::decode(&scene::link::encode(&stored.scene).unwrap()).unwrap();
    assert!(stored.warnings.is_empty() && scene::read(&linked).unwrap().scene == stored.scene);
    let world = World::new(stored.scene).unwrap();
    let cut = world.garments().next().unwrap().cut();
    assert_eq!((cut.seams[0].pairs.len(), cut.bands[0].gather), (5, 0.7));
    assert_eq!(cut.panels[1].fabric.preset().unwrap().name, "wool-tropical");
}
