//! Share links, whole and as chat programs and mail leave them.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pliant::scene::{library, limits, link};

use crate::{SAMPLE, assert_says, open};

fn sample_link() -> String {
    link::encode(&open(SAMPLE)).unwrap()
}

fn link_to(bytes: &[u8]) -> String {
    format!("#v1.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 1)))
}

#[test]
fn a_link_survives_its_surroundings() {
    let link = sample_link();
    let (head, tail) = link.split_at(70);
    for text in [
        link[1..].to_string(),
        format!("https://example.org/pliant/?a=1{link}"),
        format!("  <https://example.org/{link}>\r\n"),
        format!("(see https://example.org/{link})."),
        format!("{link} and tell me what you think"),
        format!("{link}_"),
        format!("{link}=="),
        format!("{link}\u{3002}"),
        format!("{head}\r\n  {tail}"),
        format!("{head}%20{tail}"),
        link.replace('_', "\\_"),
        link.replace('#', "%23").replace('.', "%2E").replace('-', "%2d"),
    ] {
        assert_eq!(open(&link::decode(&text).expect(&text)), open(SAMPLE));
    }
}

#[test]
fn a_link_cut_anywhere_is_called_truncated() {
    let link = sample_link();
    for end in "#v1".len()..link.len() {
        assert_says(link::decode(&link[..end]).unwrap_err(), &["truncated"]);
    }
}

#[test]
fn a_changed_character_never_gives_another_scene() {
    let link = sample_link();
    let text = link::decode(&link).unwrap();
    let mut damaged = 0;
    for index in "#v1.".len()..link.len() {
        let other = if &link[index..=index] == "A" { "z" } else { "A" };
        match link::decode(&format!("{}{other}{}", &link[..index], &link[index + 1..])) {
            // Padding bits carry nothing.
            Ok(decoded) => assert_eq!(decoded, text),
            Err(error) => damaged += usize::from(error.cause.contains("damaged")),
        }
    }
    assert!(damaged > link.len() * 9 / 10, "only {damaged} of {} were called damaged", link.len());
}

#[test]
fn a_newer_link_says_so() {
    assert_says(link::decode("#v2.abcd").unwrap_err(), &["version 2, newer"]);
}

#[test]
fn inflation_stops_at_the_size_of_a_file() {
    assert_says(
        link::decode(&link_to(&vec![b' '; limits::FILE_BYTES + 1])).unwrap_err(),
        &["inflates", "32 MiB"],
    );
    assert_says(
        link::decode(&format!("#v1.{}", "A".repeat(2 * limits::LINK_BYTES))).unwrap_err(),
        &["longer"],
    );
}

#[test]
fn a_whole_link_to_a_bad_scene_is_left_to_the_reader() {
    assert_eq!(link::decode(&link_to(b"{\"titel\": 1}")).unwrap(), "{\"titel\": 1}");
}

#[test]
fn a_name_opens_a_built_in_scene() {
    let (name, text) = library::SCENES[1];
    for link in [format!("#{name}"), format!("https://example.org/#{name}).")] {
        assert_eq!(link::decode(&link).unwrap(), text);
    }
    assert_says(
        link::decode(&format!("#{}", &name[1..])).unwrap_err(),
        &[&format!("did you mean \"{name}\"")],
    );
    assert_says(link::decode("https://example.org/").unwrap_err(), &["names no scene"]);
}

#[test]
fn defaults_are_left_out_of_a_link() {
    let scene =
        open(r#"{"version": 1, "wind": {}, "camera": {}, "objects": [{"type": "box", "friction": 0.5}]}"#);
    let text = link::decode(&link::encode(&scene).unwrap()).unwrap();
    assert_eq!(text, r#"{"camera":{},"objects":[{"type":"box","name":"box"}]}"#);
}
