//! The picture that a scene carries for its shaders. Only the page decodes it.

use super::error::{Checked, Fault};

const KINDS: [&str; 3] = ["png;base64,", "jpeg;base64,", "webp;base64,"];

/// A link comes from a stranger, so the text must hold the picture itself, and name nothing to fetch.
pub(super) fn check_image(text: &str) -> Checked {
    let data =
        text.strip_prefix("data:image/").and_then(|it| KINDS.iter().find_map(|kind| it.strip_prefix(kind)));
    let Some(data) = data else {
        return Err(Fault::new("must start with data:image/png;base64, or the same with jpeg or webp"));
    };
    let digits = data.strip_suffix("==").or(data.strip_suffix("=")).unwrap_or(data).as_bytes();
    let is_whole = digits.len() % 4 != 1 && (digits.len() == data.len() || data.len().is_multiple_of(4));
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    if digits.is_empty() || !is_whole || !digits.iter().all(is_digit) {
        return Err(Fault::new("is not base64 after its comma"));
    }
    Ok(())
}
