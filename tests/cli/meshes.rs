use std::fs;

use crate::Folder;

fn scene(file: &str) -> String {
    format!(r#"{{"objects": [{{"type": "mesh", "file": "{file}", "scale": 0.1, "density": 500}}]}}"#)
}

#[test]
fn a_scene_file_reads_a_mesh_beside_it_and_its_link_needs_no_file() {
    let folder = Folder::with_scene("mesh", scene("models/corner.obj"));
    fs::create_dir(folder.0.join("models")).unwrap();
    let corner = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    fs::write(folder.0.join("models/corner.obj"), corner).unwrap();
    let (result, _) = folder.succeed(&["run", "scene.json", "--seconds", "0.1"]);
    assert!(
        (result["objects"]["mesh"]["mass"].as_f64().unwrap() - 500.0 * 0.2 * 0.3 * 0.4 / 6.0).abs() < 1e-6
    );

    let (link, _) = folder.succeed(&["link", "scene.json"]);
    fs::remove_dir_all(folder.0.join("models")).unwrap();
    let (linked, _) = folder.succeed(&["run", link["link"].as_str().unwrap(), "--seconds", "0.1"]);
    assert_eq!(linked["hash"], result["hash"]);
    folder.assert_refused(&["run", "scene.json"], &["objects[0].file", "corner.obj", "no such file"]);
}

#[test]
fn a_mesh_beside_a_scene_can_be_its_cloth() {
    let folder =
        Folder::with_scene("cloth", r#"{"objects": [{"type": "cloth", "file": "a.obj", "scale": 0.1}]}"#);
    fs::write(folder.0.join("a.obj"), "v 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\nf 1 2 3 4\n").unwrap();
    let (result, _) = folder.succeed(&["run", "scene.json", "--seconds", "0.05", "--frames", "out"]);
    assert!((result["objects"]["cloth"]["mass"].as_f64().unwrap() - 0.15 * 0.2 * 0.3).abs() < 1e-12);
    let frame = fs::read_to_string(folder.0.join("out/cloth_00003.obj")).unwrap();
    assert_eq!(["v ", "f "].map(|tag| frame.lines().filter(|it| it.starts_with(tag)).count()), [4, 2]);
}

#[test]
fn a_scene_file_reads_nothing_outside_its_folder() {
    for file in ["../corner.obj", "/corner.obj", "file:corner.obj"] {
        Folder::with_scene("outside", scene(file)).assert_refused(&["run", "scene.json"], &["same folder"]);
    }
}
