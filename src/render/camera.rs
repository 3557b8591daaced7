//! The viewpoint, and the size of the picture.
//!
//! Shaders work relative to the eye, so that single precision suffices far from the origin. Depth is reversed
//! and has no far plane: 1 at the near plane, 0 at the horizon.

use glam::{DMat4, DVec3, DVec4};

use crate::scene::Camera;

/// The near plane's distance, as a part of the distance to the target.
const NEAR: f64 = 1.0 / 64.0;

/// A 4K screen. With four samples a pixel, colour and depth then take 270 MB.
pub const MAX_PIXELS: f64 = 3840.0 * 2160.0;

/// A camera made fit to draw with.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub position: DVec3,
    pub right: DVec3,
    pub up: DVec3,
    pub forward: DVec3,
    /// Half the picture's width and height, at unit distance.
    pub spread: [f64; 2],
    /// To the target, in metres.
    pub distance: f64,
}

impl Eye {
    /// Whatever in `camera` defines no view is replaced by the default camera's.
    pub fn new(camera: &Camera, [width, height]: [u32; 2]) -> Self {
        let default = Camera::default();
        let point = |given: [f64; 3], default: [f64; 3]| {
            DVec3::from(if given.iter().all(|x| x.abs() < 1e9) { given } else { default })
        };
        let position = point(camera.position, default.position);
        let mut sight = point(camera.target, default.target) - position;
        if sight.length() < 1e-6 {
            sight = DVec3::from(default.target) - DVec3::from(default.position);
        }
        let forward = sight.normalize();
        let right = forward.cross(DVec3::Y).normalize_or(DVec3::X);
        let fov = if camera.fov.is_nan() { default.fov } else { camera.fov.clamp(0.1, 179.0) };
        let per_pixel = libm::tan(fov.to_radians() / 2.0) / f64::from(width.min(height).max(1));
        Self {
            position,
            right,
            up: right.cross(forward),
            forward,
            spread: [width, height].map(|side| per_pixel * f64::from(side.max(1))),
            distance: sight.length(),
        }
    }

    pub fn near(&self) -> f64 {
        NEAR * self.distance
    }

    pub fn target(&self) -> DVec3 {
        self.position + self.forward * self.distance
    }

    /// From a point relative to the eye to clip space.
    pub fn projection(&self) -> DMat4 {
        DMat4::from_cols(
            (self.right / self.spread[0]).extend(0.0),
            (self.up / self.spread[1]).extend(0.0),
            DVec4::W * self.near(),
            self.forward.extend(0.0),
        )
        .transpose()
    }
}

/// The size to draw at: the one asked for, shrunk in proportion to fit `max_side` and [`MAX_PIXELS`].
/// `None` where it holds no pixel.
pub fn picture_size(width: f64, height: f64, max_side: u32) -> Option<[u32; 2]> {
    if !(width >= 1.0 && height >= 1.0) {
        return None;
    }
    let [width, height] = [width, height].map(|side| side.min(f64::from(u32::MAX)));
    let scale = (f64::from(max_side) / width.max(height)).min((MAX_PIXELS / (width * height)).sqrt());
    Some([width, height].map(|side| ((side * scale.min(1.0)).round() as u32).max(1)))
}
