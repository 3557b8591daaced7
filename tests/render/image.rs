use glam::Vec2;
use pliant::render::image::{Image, Wrap};
use pliant::render::{RenderError, color};

#[test]
fn black_and_white_average_to_half_the_light() {
    let image = Image::from_rgba(&[0, 0, 0, 255, 255, 255, 255, 255], 2, 1).unwrap();
    // Half the light is 1.055 * 0.5^(1 / 2.4) - 0.055 = 0.735 in sRGB. Height is averaged as it is.
    assert_eq!(image.halved().pixels, [[188, 188, 188, 128]]);
}

#[test]
fn mip_levels_of_an_odd_image_keep_its_colour_down_to_one_pixel() {
    let mut image = Image::from_rgba(&[200, 3, 90, 255].repeat(37 * 5), 37, 5).unwrap();
    let mut sizes = Vec::new();
    for _ in 1..image.levels() {
        image = image.halved();
        sizes.push((image.width, image.height));
        assert!(image.pixels.iter().all(|pixel| pixel[..3] == [200, 3, 90]));
    }
    assert_eq!(sizes, [(18, 2), (9, 1), (4, 1), (2, 1), (1, 1)]);
}

#[test]
fn every_grey_survives_halving() {
    for grey in 0..=u8::MAX {
        let image = Image::from_rgba(&[grey, grey, grey, 255].repeat(4), 2, 2).unwrap();
        assert_eq!(image.halved().pixels, [[grey; 4]]);
    }
}

#[test]
fn transparent_pixels_are_white() {
    assert_eq!(Image::from_rgba(&[9, 9, 9, 0], 1, 1).unwrap().pixels, [[255; 4]]);
}

#[test]
fn images_of_a_wrong_size_are_refused() {
    for (width, height) in [(0, 1), (1, 2049), (u32::MAX, u32::MAX)] {
        assert_eq!(Image::from_rgba(&[], width, height), Err(RenderError::ImageSize { width, height }));
    }
    assert_eq!(Image::from_rgba(&[0; 12], 2, 2), Err(RenderError::ImageBytes { found: 12, expected: 16 }));
}

#[test]
fn an_image_covers_a_cloth_and_keeps_its_aspect() {
    let flag = Wrap::Cover(Vec2::new(3.0, 2.0));
    assert_eq!(flag.copy_size(1.0), Vec2::new(3.0, 3.0));
    assert_eq!(flag.copy_size(2.0), Vec2::new(4.0, 2.0));
}

#[test]
fn whole_copies_go_round_a_sphere() {
    for (aspect, copies) in [(0.5, 4.0), (1.0, 2.0), (1.5, 1.0), (10.0, 1.0)] {
        let size = Wrap::Round { girth: 2.0, length: 1.0 }.copy_size(aspect);
        assert_eq!(size, Vec2::new(2.0 / copies, 2.0 / copies / aspect));
    }
}

#[test]
fn strain_scale_rises_evenly_in_cie_lightness() {
    let lightness = color::STRAIN_SCALE.map(|stop| {
        let [r, g, b] = stop.map(|value| color::decode(f32::from(value) / 255.0));
        116.0 * (0.2126 * r + 0.7152 * g + 0.0722 * b).cbrt() - 16.0
    });
    let mean = (lightness[8] - lightness[0]) / 8.0;
    assert!(mean > 5.0);
    assert!(
        lightness.windows(2).all(|pair| ((pair[1] - pair[0]) / mean - 1.0).abs() < 0.25),
        "{lightness:?}"
    );
}
