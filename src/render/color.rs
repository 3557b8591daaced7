//! The sRGB transfer function (IEC 61966-2-1), and the strain shader's scale.

/// sRGB colours, evenly from no strain to the end of the scale. Lightness rises in equal steps, from indigo
/// through teal to yellow, so the order survives colour blindness and a grey print.
pub const STRAIN_SCALE: [[u8; 3]; 9] = [
    [69, 37, 125],
    [54, 71, 153],
    [35, 103, 158],
    [41, 131, 159],
    [39, 158, 163],
    [43, 186, 156],
    [99, 211, 129],
    [177, 226, 85],
    [252, 232, 74],
];

/// [`STRAIN_SCALE`] as CSS colours.
pub fn strain_css() -> Vec<String> {
    STRAIN_SCALE.iter().map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).collect()
}

/// From an sRGB value to linear light, both 0 to 1.
pub fn decode(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
}
