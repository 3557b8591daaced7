//! The OBJ files of `--frames`.

use serde_json::json;

use crate::{FALLING, Folder};

#[test]
fn every_nth_frame_is_written_from_frame_zero() {
    let folder = Folder::with_scene("every", FALLING);
    folder.succeed(&["run", "scene.json", "--seconds", "0.5", "--frames", "a/b", "--every", "15"]);
    assert_eq!(folder.list("a/b"), ["sheet_00000.obj", "sheet_00015.obj", "sheet_00030.obj"]);
}

#[test]
fn a_frame_has_shared_vertices_at_full_precision() {
    let folder = Folder::with_scene("obj", FALLING);
    let report = folder.succeed(&["run", "scene.json", "--seconds", "0.05", "--frames", "out"]).0;
    let rows = |file: &str, tag: &str| -> Vec<Vec<f64>> {
        let text = std::fs::read_to_string(folder.0.join("out").join(file)).unwrap();
        let rows = text.lines().filter_map(|line| line.strip_prefix(tag));
        rows.map(|row| row.split(' ').map(|number| number.parse().unwrap()).collect()).collect()
    };
    let vertices = rows("sheet_00000.obj", "v ");
    assert_eq!((vertices.len(), &vertices[0][..]), (4, &[0.1234567890123, 1.0, 0.0][..]));
    let mut corners = rows("sheet_00000.obj", "f ").concat();
    assert_eq!(corners.len(), 6);
    corners.sort_by(f64::total_cmp);
    corners.dedup();
    assert_eq!(corners, [1.0, 2.0, 3.0, 4.0]);
    let lowest = rows("sheet_00003.obj", "v ").iter().map(|vertex| vertex[1]).fold(f64::MAX, f64::min);
    assert_eq!(report["objects"]["sheet"]["min"][1], lowest);
}

#[test]
fn any_names_give_distinct_files_inside_the_folder() {
    let long = "布".repeat(200);
    let names =
        ["../up", "a/b", "a\\b", "Sheet", "sheet", "sheet-2", "\u{e9}", "e\u{301}", "nul.x", "\n", &long];
    let objects = names.map(|name| json!({ "type": "cloth", "name": name, "resolution": [2, 2] }));
    let folder = Folder::with_scene("names", json!({ "objects": objects }).to_string());
    let stderr = folder.succeed(&["run", "scene.json", "--seconds", "0", "--frames", "out"]).1;
    assert_eq!(folder.list("."), ["out", "scene.json"]);
    let cut = "布".repeat(67);
    let stems = [
        "___up",
        "a_b",
        "a_b-2",
        "Sheet",
        "sheet-2",
        "sheet-2-2",
        "\u{e9}",
        "e\u{301}-2",
        "nul_x",
        "_",
        &cut,
    ];
    assert_eq!(folder.list("out").len(), names.len());
    for stem in stems {
        assert!(folder.0.join(format!("out/{stem}_00000.obj")).is_file(), "{stem}");
    }
    assert!(stderr.contains(r#""../up" are written as ___up_00000.obj"#), "{stderr}");
}

#[test]
fn moving_solids_are_written_as_closed_surfaces_and_fixed_ones_are_not() {
    let objects = json!([
        { "type": "box", "size": [1, 2, 3], "rotation": [10, 20, 30], "velocity": [60, 0, 0] },
        { "type": "sphere", "position": [0, 9, 0], "radius": 1, "density": 1 },
        { "type": "capsule", "from": [0, 0, 9], "to": [2, 0, 9], "radius": 1, "hinge": {} },
        { "type": "box", "name": "fixed", "position": [0, -9, 0] },
    ]);
    let folder = Folder::with_scene("solids", json!({ "objects": objects }).to_string());
    folder.succeed(&["run", "scene.json", "--seconds", "0.05", "--frames", "out", "--every", "3"]);
    assert_eq!(folder.list("out").len(), 6);
    let pi = std::f64::consts::PI;
    for (name, volume, x) in
        [("box", 6.0, 3.0), ("sphere", 4.0 / 3.0 * pi, 0.0), ("capsule", 10.0 / 3.0 * pi, 1.0)]
    {
        let text = std::fs::read_to_string(folder.0.join(format!("out/{name}_00003.obj"))).unwrap();
        let rows = |tag: &'static str| {
            let rows = text.lines().filter_map(move |line| line.strip_prefix(tag));
            rows.map(|row| row.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<f64>>())
        };
        let points: Vec<_> = rows("v ").map(|row| glam::DVec3::from_slice(&row)).collect();
        let faces = rows("f ").map(|row| [0, 1, 2].map(|i| points[row[i] as usize - 1]));
        let enclosed: f64 = faces.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((enclosed / volume - 1.0).abs() < 0.02, "{name} encloses {enclosed}");
        assert!((points.iter().map(|point| point.x).sum::<f64>() / points.len() as f64 - x).abs() < 1e-9);
    }
}
