use std::f32::consts::PI;

use glam::Vec3;
use pliant::render::sheet::Sheet;
use pliant::render::strands::Strands;
use pliant::world::picture::StageCloth;

use crate::{grid, level};

/// A metre of rope with no triangles, placed by `shape`, in these strands.
fn rope(strands: Vec<Vec<u32>>, shape: impl Fn(f32) -> Vec3) -> Strands {
    let rest: Vec<_> = (0..=20).map(|i| [i as f32 / 20.0, 0.0]).collect();
    let points: Vec<_> = rest.iter().map(|&[u, _]| shape(u).extend(u).to_array()).collect();
    let axes = [Vec3::X.into(), Vec3::Z.into()];
    let cloth =
        StageCloth { size: [1.0, 0.0], rest, axes, strands, strand_radius: 0.01, ..Default::default() };
    Strands::new(&cloth, Sheet::new(&cloth, &points).vertices())
}

#[test]
fn a_bent_strand_is_a_closed_tube_of_its_radius_with_its_strain() {
    let tube = rope(vec![(0..=20).collect()], |u| Vec3::new((2.0 * u).cos(), (2.0 * u).sin(), 0.0) / 2.0);
    let corners =
        tube.triangles().iter().map(|it| it.map(|v| Vec3::from(tube.vertices()[v as usize].position)));
    let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    // By Pappus. Twelve sides hold 3 / pi of their circle.
    assert!((volume / (PI * 1e-4) - 3.0 / PI).abs() < 0.01, "{volume}");
    // It strays from the circle by less than a chord between two vertices does.
    let sagitta = 0.05 * 0.05 / (8.0 * 0.5);
    for vertex in tube.vertices() {
        let [x, y, z] = vertex.position;
        assert!(
            (x.hypot(y) - 0.5).hypot(z) < 0.01 + sagitta && (y.atan2(x) / 2.0 - vertex.strain).abs() < 0.01
        );
    }
}

#[test]
fn the_pieces_of_a_cut_strand_keep_its_twist() {
    let straight = |u| Vec3::new(u, 0.0, 0.0);
    let (whole, cut) = (
        rope(vec![(0..=20).collect()], straight),
        rope(vec![(0..=7).collect(), (8..=20).collect()], straight),
    );
    for vertex in cut.vertices().iter().filter(|it| it.normal[0].abs() < 0.5) {
        let mut same = whole
            .vertices()
            .iter()
            .filter(|it| Vec3::from(it.position).distance(vertex.position.into()) < 1e-5);
        assert!(same.any(|it| it.hollow == vertex.hollow && (it.relief - vertex.relief).abs() < 1e-3));
    }
}

#[test]
fn collapsed_and_short_strands_give_finite_tubes() {
    let tube = rope(vec![vec![], vec![3], vec![4, 4, 5]], |_| Vec3::ZERO);
    assert!(!tube.vertices().is_empty());
    assert!(
        tube.vertices()
            .iter()
            .all(|it| Vec3::from(it.position).is_finite() && Vec3::from(it.normal).is_normalized())
    );
}

#[test]
fn a_vertex_with_only_a_sliver_takes_its_neighbours_normal_and_the_image_stays() {
    let (mut cloth, mut points) = grid(3, level);
    let before = Sheet::new(&cloth, &points).vertices().to_vec();
    cloth.rest.push([0.25, -1e-6]);
    points.push([0.25, 1e-5, -1e-6, 0.0]);
    cloth.triangles.push([1, 0, 9]);
    cloth.triangles.remove(7);
    let sheet = Sheet::new(&cloth, &points);
    assert!(Vec3::from(sheet.vertices()[9].normal).y > 0.999 && sheet.vertices()[9].hollow.abs() < 0.01);
    assert!(before.iter().zip(sheet.vertices()).all(|(old, new)| old.place == new.place));
}
