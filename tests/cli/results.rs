//! What `run`, `link` and `schema` print.

use serde_json::json;

use crate::{FALLING, Folder};

#[test]
fn run_reports_a_free_fall_and_nothing_on_standard_error() {
    let (report, stderr) =
        Folder::with_scene("fall", FALLING).succeed(&["run", "scene.json", "--seconds", "1"]);
    assert_eq!(stderr, "");
    assert_eq!((&report["time"], &report["converged"]), (&json!(1.0), &json!(true)));
    assert_eq!(report["objects"]["ball"]["position"], json!([9.0, 2.0, 3.0]));
    let drop = 1.0 - report["objects"]["sheet"]["centre"][1].as_f64().unwrap();
    assert!((drop / (9.81 / 2.0) - 1.0).abs() < 0.02, "{drop}");
}

#[test]
fn run_takes_five_seconds_by_default_and_rounds_to_frames() {
    let folder = Folder::with_scene("seconds", FALLING);
    assert_eq!(folder.succeed(&["run", "scene.json"]).0["time"], 5.0);
    assert_eq!(folder.succeed(&["run", "scene.json", "--seconds", "0.495"]).0["time"], 0.5);
    assert_eq!(folder.succeed(&["run", "scene.json", "--seconds", "0"]).0["time"], 0.0);
}

#[test]
fn a_link_runs_to_the_same_result_as_its_file() {
    let folder = Folder::with_scene("link", include_str!("../samples/v1.json"));
    let run = |scene: &str| folder.succeed(&["run", scene, "--seconds", "0.5"]).0;
    let printed = folder.succeed(&["link", "scene.json"]).0;
    let link = printed["link"].as_str().unwrap();
    assert!(link.starts_with("#v1."));
    let expected = run("scene.json");
    for scene in [link, &format!("https://example.org/pliant/{link}"), include_str!("../samples/v1.link")] {
        assert_eq!(run(scene), expected);
    }
}

#[test]
fn a_built_in_name_opens_unless_a_file_has_it() {
    let (name, text) = pliant::scene::library::SCENES[0];
    let folder = Folder::with_scene("built-in", text);
    let hash = |scene: &str| folder.succeed(&["run", scene, "--seconds", "0.02"]).0["hash"].clone();
    let built_in = hash("scene.json");
    std::fs::create_dir(folder.0.join(name)).unwrap();
    assert_eq!(hash(name), built_in);
    std::fs::remove_dir(folder.0.join(name)).unwrap();
    std::fs::write(folder.0.join(name), FALLING).unwrap();
    assert_ne!(hash(name), built_in);
    assert_eq!(hash(&format!("#{name}")), built_in);
}

#[test]
fn warnings_name_the_file_and_leave_the_result_alone() {
    let cs184 = r#"{"sphere": {"origin": [0, 0, 0], "radius": 1, "friction": 0.1, "spin": 2}}"#;
    let (report, stderr) = Folder::with_scene("warning", cs184).succeed(&["run", "scene.json"]);
    assert!(stderr.starts_with("warning: scene.json: sphere: ignored \"spin\""), "{stderr}");
    assert_eq!(report["objects"]["sphere"]["type"], "sphere");
}

#[test]
fn schema_prints_the_committed_schema() {
    let committed: serde_json::Value =
        serde_json::from_str(include_str!("../../schema/scene.schema.json")).unwrap();
    assert_eq!(Folder::with_scene("schema", "").succeed(&["schema"]).0, committed);
}

#[test]
fn closed_pipes_end_the_program_quietly() {
    let folder = Folder::with_scene("pipe", FALLING);
    for (scene, status) in [("scene.json", 0), ("absent.json", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&["run", scene]);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status));
    }
}
