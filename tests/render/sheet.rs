use glam::Vec3;
use pliant::render::sheet::Sheet;

use crate::{grid, level};

/// Rolled round the z axis, with the middle on top for a positive radius and at the bottom for a negative one.
fn rolled(radius: f32) -> Sheet {
    let (cloth, points) = grid(41, |u, v| {
        let angle = (u - 0.5) / radius;
        Vec3::new(radius * angle.sin(), radius * angle.cos(), v)
    });
    Sheet::new(&cloth, &points)
}

const MIDDLE: usize = 20 * 41 + 20;

#[test]
fn normals_on_a_cylinder_are_radial() {
    let sheet = rolled(0.4);
    for vertex in sheet.vertices().iter().filter(|vertex| vertex.place.iter().all(|x| x.abs() < 0.49)) {
        let radial = Vec3::from(vertex.position).with_z(0.0) / 0.4;
        assert!(radial.abs_diff_eq(vertex.normal.into(), 1e-4), "{vertex:?}");
    }
}

#[test]
fn hollowness_follows_curvature_and_its_sign() {
    let [ridge, valley, tighter] = [0.4, -0.4, -0.2].map(|radius| rolled(radius).vertices()[MIDDLE].hollow);
    assert!(valley > 0.0);
    assert!((ridge / valley + 1.0).abs() < 0.01);
    assert!((tighter / valley - 2.0).abs() < 0.02);
}

#[test]
fn the_top_of_a_level_sheet_is_its_front_however_it_is_wound() {
    let (mut cloth, points) = grid(3, level);
    for _ in 0..2 {
        assert!(Sheet::new(&cloth, &points).vertices().iter().all(|vertex| vertex.normal == [0.0, 1.0, 0.0]));
        cloth.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
}

#[test]
fn a_sheet_that_has_turned_over_keeps_its_front() {
    let ((cloth, _), (_, turned)) = (grid(3, level), grid(3, |u, v| level(-u, v)));
    assert!(Sheet::new(&cloth, &turned).vertices().iter().all(|vertex| vertex.normal == [0.0, -1.0, 0.0]));
}

#[test]
fn an_image_is_upright_on_a_flag_and_on_a_level_sheet() {
    let place_of_first = |(cloth, points): (_, Vec<_>)| Sheet::new(&cloth, &points).vertices()[0].place;
    // The first vertex is the flag's bottom left, and a level sheet's far left, and last a flag's top right.
    assert_eq!(place_of_first(grid(3, |u, v| Vec3::new(u, v, 0.0))), [-0.5, 0.5]);
    assert_eq!(place_of_first(grid(3, level)), [-0.5, -0.5]);
    assert_eq!(place_of_first(grid(3, |u, v| level(v, u))), [-0.5, -0.5]);
    assert_eq!(place_of_first(grid(3, |u, v| Vec3::new(-v, -u, 0.0))), [0.5, -0.5]);
}

#[test]
fn collapsed_or_exploded_cloth_keeps_unit_normals() {
    let (cloth, points) = grid(3, level);
    let mut sheet = Sheet::new(&cloth, &points);
    for value in [0.0, f32::NAN, f32::INFINITY, f32::MAX] {
        let mut points = [[0.0; 4]; 9];
        points[4] = [value; 4];
        sheet.update(&points);
        assert!(
            sheet.vertices().iter().all(|v| Vec3::from(v.normal).is_normalized() && v.hollow.is_finite())
        );
    }
}
