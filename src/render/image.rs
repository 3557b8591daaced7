//! The image that the texture, bump and displacement shaders read.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::{RenderError, color};

/// The longest side, in pixels, that every WebGL2 device takes.
pub const MAX_SIDE: u32 = 2048;

/// Pixels along a side of one tile of the default image.
const TILE: u32 = 192;

/// The sRGB transfer function as tables, since a large image needs it twenty million times.
struct Transfer {
    /// By sRGB value, in 65,535ths of white.
    light: [usize; 256],
    /// The nearest sRGB value, by light.
    encoded: Vec<u8>,
}

static TRANSFER: LazyLock<Transfer> = LazyLock::new(|| {
    let light = |value: f32| (color::decode(value / 255.0) * 65_535.0 + 0.5) as usize;
    let mut encoded = Vec::new();
    for value in 0..=u8::MAX {
        encoded.resize(light(f32::from(value) + 0.5), value);
    }
    Transfer { light: std::array::from_fn(|value| light(value as f32)), encoded }
});

/// Rows of pixels from the top: sRGB colour, then height, which is the pixel's grey level.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// From sRGB bytes with straight alpha. Transparent parts are laid over white.
    pub fn from_rgba(rgba: &[u8], width: u32, height: u32) -> Result<Self, RenderError> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(RenderError::ImageSize { width, height });
        }
        let expected = 4 * (width * height) as usize;
        if rgba.len() != expected {
            return Err(RenderError::ImageBytes { found: rgba.len(), expected });
        }
        let over_white = |&[r, g, b, a]: &[u8; 4]| {
            let blend = |value: u8| 255 - ((u32::from(255 - value) * u32::from(a) + 127) / 255) as u8;
            pixel(blend(r), blend(g), blend(b))
        };
        Ok(Self { width, height, pixels: rgba.as_chunks().0.iter().map(over_white).collect() })
    }

    /// The default: four by four glazed tiles, which join up when repeated.
    pub fn tiles() -> Self {
        let side = 4 * TILE;
        let glazes = [Vec3::new(28.0, 62.0, 128.0), Vec3::new(16.0, 112.0, 124.0)];
        let paint = |index: u32| {
            let (x, y) = (index % side, index / side);
            let place = (Vec2::new((x % TILE) as f32, (y % TILE) as f32) + 0.5) * (2.0 / TILE as f32) - 1.0;
            let color = rosette(place, glazes[((x / TILE + y / TILE) % 2) as usize]) + 0.5;
            pixel(color.x as u8, color.y as u8, color.z as u8)
        };
        Self { width: side, height: side, pixels: (0..side * side).map(paint).collect() }
    }

    /// How many mip levels reach down to one pixel.
    pub fn levels(&self) -> u32 {
        self.width.max(self.height).ilog2() + 1
    }

    /// The next mip level. Colour is averaged as light, not as sRGB values.
    pub fn halved(&self) -> Self {
        let Transfer { light, encoded } = &*TRANSFER;
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        // Where the larger level's pixels start, for each of this one's along a side.
        let starts = |old: u32, new: u32| (0..=new).map(|at| (at * old / new) as usize).collect::<Vec<_>>();
        let columns = starts(self.width, width);
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for rows in starts(self.height, height).windows(2) {
            for columns in columns.windows(2) {
                let (mut red, mut green, mut blue, mut lift) = (0, 0, 0, 0);
                for row in rows[0]..rows[1] {
                    for &[r, g, b, a] in &self.pixels[row * self.width as usize..][columns[0]..columns[1]] {
                        red += light[usize::from(r)];
                        green += light[usize::from(g)];
                        blue += light[usize::from(b)];
                        lift += usize::from(a);
                    }
                }
                let count = (rows[1] - rows[0]) * (columns[1] - columns[0]);
                let lift = ((lift + count / 2) / count) as u8;
                pixels.push([encoded[red / count], encoded[green / count], encoded[blue / count], lift]);
            }
        }
        Self { width, height, pixels }
    }
}

/// How an image lies on a surface, whose own coordinates are metres from its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrap {
    /// One copy covers a rectangle of this size, and what sticks out is cropped.
    Cover(Vec2),
    /// A whole number of copies go round this girth, each about as tall as this length.
    Round { girth: f32, length: f32 },
}

impl Wrap {
    /// One copy's width and height in metres, which keep the image's `aspect` of width over height.
    pub fn copy_size(self, aspect: f32) -> Vec2 {
        let width = match self {
            Self::Cover(size) => size.x.max(size.y * aspect),
            Self::Round { girth, length } => girth / (girth / (length * aspect)).round().max(1.0),
        };
        Vec2::new(width, width / aspect)
    }
}

/// From sRGB values, with the Rec. 709 luma as the height.
fn pixel(r: u8, g: u8, b: u8) -> [u8; 4] {
    let luma = (2126 * u32::from(r) + 7152 * u32::from(g) + 722 * u32::from(b) + 5000) / 10_000;
    [r, g, b, luma as u8]
}

/// The colour of a tile that spans -1 to 1. Its layers have soft edges, which the bump shader shows as bevels.
fn rosette(place: Vec2, glaze: Vec3) -> Vec3 {
    const CREAM: Vec3 = Vec3::new(246.0, 238.0, 218.0);
    const OCHRE: Vec3 = Vec3::new(232.0, 170.0, 62.0);
    const BRICK: Vec3 = Vec3::new(196.0, 78.0, 48.0);
    const GROUT: Vec3 = Vec3::new(18.0, 28.0, 52.0);

    // One eighth of the tile, mirrored, makes the whole.
    let p = Vec2::new(place.abs().max_element(), place.abs().min_element());
    let diagonal = Vec2::new(p.x + p.y, p.x - p.y) * std::f32::consts::FRAC_1_SQRT_2;
    let petal = |p: Vec2, middle: f32, radius: f32, half_width: f32| {
        p.distance(Vec2::new(middle, half_width - radius)) - radius
    };
    let to_corner = p.distance(Vec2::ONE);
    // Each layer is a signed distance to its outline, and a colour.
    let layers = [
        (petal(p, 0.5, 0.5, 0.16), CREAM),
        (petal(p, 0.5, 0.35, 0.05), BRICK),
        (petal(diagonal, 0.52, 0.4, 0.1), OCHRE),
        (p.length() - 0.17, OCHRE),
        (p.length() - 0.08, BRICK),
        ((to_corner - 0.46).abs() - 0.035, CREAM),
        (to_corner - 0.34, BRICK),
        (to_corner - 0.19, CREAM),
        (0.975 - p.x, GROUT),
    ];
    layers.iter().fold(glaze, |below, &(distance, color)| {
        let cover = (0.5 - distance / 0.04).clamp(0.0, 1.0);
        below.lerp(color, cover * cover * (3.0 - 2.0 * cover))
    })
}
