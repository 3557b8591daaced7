//! Bad input exits with 2, prints no result, and names the file, the place and the cause.

use crate::{FALLING, Folder};

#[test]
fn a_bad_scene_is_named_with_place_and_cause() {
    let folder =
        Folder::with_scene("misspelt", "{\n  \"objects\": [{\"type\": \"cloth\", \"sise\": [1, 1]}]}");
    for command in ["run", "link"] {
        folder.assert_refused(
            &[command, "scene.json"],
            &["scene.json: objects[0].sise (line 2, column 33)", "\"size\""],
        );
    }
}

#[test]
fn what_is_not_a_scene_file_is_explained() {
    let folder = Folder::with_scene("not-a-file", b"{\n\"title\": \"caf\xe9\"}");
    folder.assert_refused(&["run", "scene.json"], &["scene.json: line 2", "UTF-8"]);
    folder.assert_refused(&["run", "."], &["is a folder"]);
    folder.assert_refused(&["run", "absent.json"], &["absent.json: no such file"]);
    let name = pliant::scene::library::SCENES[0].0;
    folder.assert_refused(&["run", &name[1..]], &[&format!("did you mean \"{name}\"")]);
    folder.assert_refused(&["run", &include_str!("../samples/v1.link")[..200]], &["link: it is truncated"]);
}

#[test]
fn a_huge_file_is_refused() {
    let folder = Folder::with_scene("huge", "");
    std::fs::File::create(folder.0.join("scene.json")).unwrap().set_len(40 << 20).unwrap();
    folder.assert_refused(&["run", "scene.json"], &["scene.json", "32 MiB"]);
}

#[cfg(unix)]
#[test]
fn an_endless_stream_is_refused() {
    use std::io::Write;
    use std::process::Stdio;

    let folder = Folder::with_scene("endless", "");
    let mut command = folder.command(&["run", "/dev/stdin"]);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(&[b' '; 1 << 16]).is_ok() {}
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn options_out_of_range_are_refused() {
    let folder = Folder::with_scene("options", FALLING);
    for seconds in ["NaN", "inf", "-1", "1e30", "1,5", ""] {
        folder.assert_refused(&["run", "scene.json", "--seconds", seconds], &["--seconds", "from 0 to"]);
    }
    for every in ["0", "-2", "1.5"] {
        folder.assert_refused(&["run", "scene.json", "--every", every], &["--every", "1 or more"]);
    }
    folder.assert_refused(&["run", "scene.json", "--frames", "scene.json"], &["--frames scene.json"]);
}
