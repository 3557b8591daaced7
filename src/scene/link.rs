//! Share links: `#NAME` for a built-in scene, and `#v1.DATA` for any other.
//!
//! DATA is the scene's compact JSON as a zlib stream (RFC 1950) in base64url. The stream marks its own end
//! and carries a checksum, so a cut or damaged link is never mistaken for a bad scene.
//! In the stream, a zero byte and the scene's packed `drags` may follow the JSON, and its `strokes` may follow those.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, URL_SAFE_NO_PAD};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::limits::{FILE_BYTES, LINK_BYTES};
use super::part::Part;
use super::{Scene, SceneError, drags, library, read, strokes};

/// Accepts a last character that was cut from its group, and leaves the verdict to zlib.
const DECODER: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// The fragment that opens a scene, from `#` on.
pub fn encode(scene: &Scene) -> Result<String, SceneError> {
    scene.check()?;
    let mut scene = scene.clone();
    let strokes = strokes::pack(&mut scene.events);
    let drags = drags::pack(&mut scene.events).or_else(|| strokes.is_some().then(|| drags::NONE.into()));
    let mut bytes = scene.write().into_bytes();
    bytes.extend(drags.into_iter().flat_map(|drags| [0].into_iter().chain(drags)));
    bytes.extend(strokes.into_iter().flatten());
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 9);
    let link = format!("#v1.{}", URL_SAFE_NO_PAD.encode(packed));
    if link.len() > LINK_BYTES {
        let cause =
            format!("it would have {} characters; the limit is {LINK_BYTES}, so send the file", link.len());
        return Err(refusal(cause));
    }
    Ok(link)
}

/// The text of the scene that a fragment or a whole address opens, for [`read`].
pub fn decode(link: &str) -> Result<String, SceneError> {
    // Leaves room for the address before the fragment.
    if link.len() > LINK_BYTES + 4096 {
        return Err(refusal(format!("it is longer than the limit of {LINK_BYTES} characters")));
    }
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let fragment = link.rsplit('#').next().unwrap_or_default().trim();
    match split_version(fragment) {
        Some(("1", data)) => inflate(data),
        Some((version, _)) if version.len() < 10 && !version.starts_with('0') => Err(refusal(format!(
            "it is in version {version}, newer than this Pliant reads (1); update Pliant"
        ))),
        _ if fragment.is_empty() || fragment.contains("://") => {
            Err(refusal("it names no scene; the part from # on is missing"))
        }
        _ => {
            let name = fragment.trim_end_matches(|c: char| !c.is_alphanumeric());
            library::text(name).map(String::from).map_err(|error| refusal(error.cause))
        }
    }
}

/// Whether a text is shaped like a link, as opposed to a file's or a built-in scene's name.
pub fn is_link(text: &str) -> bool {
    text.contains('#') || text.contains("://") || text.starts_with("%23") || split_version(text).is_some()
}

/// "v1.DATA" as "1" and "DATA".
fn split_version(fragment: &str) -> Option<(&str, &str)> {
    let rest = fragment.strip_prefix('v')?;
    let (version, data) = rest.split_once('.').unwrap_or((rest, ""));
    (!version.is_empty() && version.bytes().all(|byte| byte.is_ascii_digit())).then_some((version, data))
}

fn inflate(data: &str) -> Result<String, SceneError> {
    // Mail wraps lines, Markdown escapes underscores, and a sentence goes on after its link.
    let mut digits: Vec<u8> = (data.bytes())
        .filter(|&byte| !byte.is_ascii_whitespace() && byte != b'\\')
        .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_')
        .collect();
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    let packed = DECODER.decode(digits).map_err(|_| damaged())?;
    match decompress_to_vec_zlib_with_limit(&packed, FILE_BYTES).map_err(|error| error.status) {
        Ok(bytes) => expand(&bytes).ok_or_else(damaged),
        Err(TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput) => Err(refusal(
            "it is truncated; copy the whole of it, to its very end, or ask for the scene's file",
        )),
        Err(TINFLStatus::HasMoreOutput) => {
            Err(refusal(format!("it inflates to a scene larger than the limit of {} MiB", FILE_BYTES >> 20)))
        }
        Err(_) => Err(damaged()),
    }
}

/// The scene's text, with its drags and strokes written out.
fn expand(bytes: &[u8]) -> Option<String> {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let text = str::from_utf8(parts.next()?).ok()?;
    // What is wrong with a scene is for its reader to say.
    let Some((packed, mut loaded)) = parts.next().and_then(|packed| Some((packed, read(text).ok()?))) else {
        return Some(text.into());
    };
    let (events, rest) = drags::unpack(packed, std::mem::take(&mut loaded.scene.events))?;
    loaded.scene.events = if rest.is_empty() { events } else { strokes::unpack(rest, events)? };
    Some(loaded.scene.write())
}

fn damaged() -> SceneError {
    refusal("it is damaged, with characters changed or lost; copy it again")
}

fn refusal(cause: impl Into<String>) -> SceneError {
    SceneError { place: "link".into(), cause: cause.into() }
}
