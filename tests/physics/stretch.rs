//! Stretch and shear under the cloth's own weight.

use serde_json::json;

use crate::support::*;

#[test]
fn a_hanging_sheet_lengthens_by_density_g_l_squared_over_2k_at_any_resolution() {
    for side in [32, 64, 128] {
        let world =
            after(0.5, json!({ "objects": [curtain(json!({ "resolution": [side, side], "damping": 40 }))] }));
        assert_within(
            &format!("elongation at {side}"),
            -measures(&world).min.y,
            DENSITY * G / (2.0 * STRETCH),
            0.01,
        );
        assert!(world.converged());
    }
}

#[test]
fn warp_and_weft_stretch_each_by_their_own_stiffness() {
    let fabric = json!({ "stretch": [500, 4000] });
    for (warp, weft, stiffness) in [([0, -1, 0], [1, 0, 0], 500.0), ([1, 0, 0], [0, -1, 0], 4000.0)] {
        let cloth = curtain(
            json!({ "warp": warp, "weft": weft, "resolution": [13, 22], "fabric": fabric, "damping": 40 }),
        );
        let world = after(1.0, json!({ "objects": [cloth] }));
        assert_within("elongation", -measures(&world).min.y, DENSITY * G / (2.0 * stiffness), 0.01);
    }
}

#[test]
fn a_sheet_swinging_down_stretches_by_under_a_thousandth() {
    let pins = json!([{ "min": [-9, 0, -1], "max": [9, 2, 0.001] }]);
    let mut world =
        world(json!({ "objects": [sheet(json!({ "resolution": [64, 64], "damping": 0.1, "pins": pins }))] }));
    for _ in 0..12 {
        run(&mut world, 1.0 / 6.0);
        assert!(measures(&world).mean_strain < 0.001);
    }
    assert_eq!(world.report().unconverged_frames, 0);
}

#[test]
fn hung_by_two_corners_live_quality_has_the_peak_strain_of_accurate_quality() {
    let cloth = curtain(json!({ "resolution": [64, 64], "damping": 10, "pins": two_corners() }));
    let [live, accurate] =
        ["live", "accurate"].map(|quality| after(1.5, json!({ "quality": quality, "objects": [cloth] })));
    assert_within("live peak strain", measures(&live).peak_strain, measures(&accurate).peak_strain, 0.25);
    assert!(live.converged() && accurate.converged());
}

/// Each corner's one vertical yarn, half a spacing wide, carries nearly half the weight.
#[test]
fn a_live_frame_that_cannot_pay_says_so_and_still_does_not_overstretch() {
    let cloth = curtain(json!({ "resolution": [100, 100], "damping": 10, "pins": two_corners() }));
    let world = after(1.0, json!({ "objects": [cloth] }));
    assert!(!world.converged());
    assert_within(
        "peak strain",
        measures(&world).peak_strain,
        DENSITY * G / 2.0 / (STRETCH * 0.5 / 99.0),
        0.25,
    );
}

/// Between two held edges, weight along them shears the cloth like a film of liquid: by w L^2 / 8G in the middle.
#[test]
fn a_band_held_along_both_edges_sags_in_shear_by_its_shear_stiffness() {
    let pins =
        json!([{ "min": [-1, -9, -1], "max": [1e-4, 9, 1] }, { "min": [0.0999, -9, -1], "max": [1, 9, 1] }]);
    let fabric = json!({ "shear": 20, "stretch": [20, 2000], "bend": [0, 0] });
    let band = curtain(
        json!({ "size": [0.8, 0.1], "resolution": [33, 9], "pins": pins, "fabric": fabric, "damping": 100 }),
    );
    let world = after(0.5, json!({ "quality": "accurate", "objects": [band] }));
    assert_within("sag", 0.6 - positions(&world)[4 * 33 + 16].y, DENSITY * G * 0.01 / (8.0 * 20.0), 0.03);
}
