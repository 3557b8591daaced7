use glam::DVec3;
use pliant::render::camera::{Eye, picture_size};
use pliant::scene::Camera;

const DOWN_Z: Camera = Camera { position: [0.0, 0.0, 4.0], target: [0.0; 3], fov: 90.0 };

fn on_screen(eye: &Eye, point: DVec3) -> DVec3 {
    eye.projection().project_point3(point - eye.position)
}

#[test]
fn field_of_view_spans_the_shorter_side() {
    // At 90 degrees, a point as far aside as it is ahead lies on the edge.
    let point = DVec3::new(4.0, 4.0, 0.0);
    for (size, expected) in [([800, 400], [0.5, 1.0]), ([400, 800], [1.0, 0.5])] {
        let seen = on_screen(&Eye::new(&DOWN_Z, size), point);
        assert!(seen.truncate().abs_diff_eq(expected.into(), 1e-12), "{seen}");
    }
}

#[test]
fn depth_tells_a_ten_thousandth_of_the_distance_apart_at_any_scale() {
    for distance in [0.01, 1.0, 100.0] {
        let eye = Eye::new(&Camera { position: [0.0, 0.0, distance], ..DOWN_Z }, [100, 100]);
        let depth = |away: f64| on_screen(&eye, DVec3::Z * distance * (1.0 - away)).z;
        assert!(depth(0.02) < 1.0 && depth(1e6) > 0.0);
        // WebGL2 keeps about 24 bits of depth.
        assert!(depth(1.0) - depth(1.0001) > 16.0 / f64::from(1 << 24));
    }
}

#[test]
fn degenerate_cameras_still_give_an_orthonormal_view() {
    let cameras = [
        Camera { position: [0.0; 3], ..DOWN_Z },
        Camera { position: [0.0, 3.0, 0.0], ..DOWN_Z },
        Camera { position: [f64::NAN; 3], target: [f64::INFINITY; 3], fov: f64::NAN },
        Camera { fov: 0.0, ..DOWN_Z },
        Camera { fov: 180.0, ..DOWN_Z },
    ];
    for camera in cameras {
        let eye = Eye::new(&camera, [0, 0]);
        assert!(eye.projection().as_mat4().is_finite(), "{camera:?}");
        assert!((eye.up.cross(eye.right).dot(eye.forward) - 1.0).abs() < 1e-12, "{camera:?}");
    }
}

#[test]
fn oversized_pictures_shrink_in_proportion() {
    assert_eq!(picture_size(1000.0, 700.0, 2048), Some([1000, 700]));
    assert_eq!(picture_size(4096.0, 1000.0, 2048), Some([2048, 500]));
    assert_eq!(picture_size(7680.0, 4320.0, 16384), Some([3840, 2160]));
    assert_eq!(picture_size(f64::INFINITY, 1.0, 2048), Some([2048, 1]));
}

#[test]
fn pictures_without_area_have_no_size() {
    for width in [0.0, 0.4, -5.0, f64::NAN] {
        assert_eq!(picture_size(width, 100.0, 2048), None);
    }
}
