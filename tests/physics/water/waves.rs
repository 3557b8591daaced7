//! The waves against the closed forms of linear long-wave theory.

use super::*;
use crate::support::*;

/// A channel of 24 m with a ridge across it, and gauges along it.
fn channel(ridge: f64, gauges: &[f64], changes: Value) -> Value {
    let gauges: Vec<_> = gauges.iter().map(|x| json!({ "x": x })).collect();
    let wave = json!({ "from": [ridge, -99], "to": [ridge, 99], "width": 0.5, "height": 0.02 });
    with(
        pond(
            json!({ "size": [24, 0.4], "resolution": [480, 4], "damping": 0, "waves": [wave], "gauges": gauges }),
        ),
        changes,
    )
}

/// Each gauge's height in each frame.
fn record(objects: Value, seconds: f64) -> Vec<Vec<f64>> {
    let mut world = world(json!({ "objects": objects }));
    let mut records = vec![Vec::new(); water(&world).gauges.len()];
    for _ in 0..(seconds * 60.0) as u32 {
        records.iter_mut().zip(water(&world).gauges).for_each(|(record, height)| record.push(height));
        world.step();
    }
    records
}

/// The time and the height of the highest crest, by a parabola through three frames.
fn crest(record: &[f64]) -> (f64, f64) {
    let top = (1..record.len() - 1).max_by(|&a, &b| record[a].total_cmp(&record[b])).unwrap();
    let [before, here, after] = [record[top - 1], record[top], record[top + 1]];
    ((top as f64 + (after - before) / (2.0 * (2.0 * here - before - after))) / 60.0, here)
}

#[test]
fn a_wave_runs_at_the_root_of_gravity_times_depth() {
    for depth in [0.1, 0.5, 3.0] {
        let speed = (G * depth).sqrt();
        let records = record(json!([channel(-4.0, &[-2.0, 6.0], json!({ "depth": depth }))]), 12.0 / speed);
        assert_within(
            &format!("{depth} m deep"),
            8.0 / (crest(&records[1]).0 - crest(&records[0]).0),
            speed,
            0.005,
        );
    }
}

#[test]
fn a_current_carries_waves_along() {
    let open = json!({ "edges": "absorbing", "current": [1, 0], "size": [24, 60], "resolution": [480, 24] });
    let records = record(json!([channel(0.0, &[6.0, -4.0], open)]), 2.5);
    assert_within("downstream", 6.0 / crest(&records[0]).0, G.sqrt() + 1.0, 0.01);
    assert_within("upstream", 4.0 / crest(&records[1]).0, G.sqrt() - 1.0, 0.01);
}

/// Lamb's result for a step in the bed: 2 c1 / (c1 + c2) of a wave's height goes on.
#[test]
fn a_wave_grows_and_slows_on_a_shelf() {
    let shelf = json!({ "type": "box", "position": [7, -0.75, 0], "size": [14, 1, 2] });
    let records = record(json!([channel(-5.0, &[-2.5, 1.0, 3.0], json!({})), shelf]), 4.0);
    assert_within("height", crest(&records[1]).1 / crest(&records[0]).1, 4.0 / 3.0, 0.03);
    assert_within("speed", 2.0 / (crest(&records[2]).0 - crest(&records[1]).0), (G * 0.25).sqrt(), 0.02);
}

#[test]
fn a_wall_thinner_than_a_cell_lets_nothing_through() {
    let wall =
        json!({ "type": "box", "size": [0.002, 3, 3], "position": [0.012, 0, 0], "rotation": [0, 20, 0] });
    let records = record(json!([channel(-4.0, &[-2.0, 1.0], json!({})), wall]), 2.5);
    assert!(records[1].iter().all(|&height| height == 0.0));
    assert_within("the echo", crest(&records[0][80..]).1, 0.01, 0.1);
}

#[test]
fn a_bed_of_too_many_parts_to_sound_in_every_cell_keeps_its_shelf_and_its_wall() {
    let wide = json!({ "size": [24, 12.8], "resolution": [480, 256] });
    let slab = json!({ "type": "box", "position": [7, -0.75, 0], "size": [14, 1, 20] });
    let shelves = json!({ "type": "compound", "parts": vec![slab; 200] });
    let wall = json!({ "type": "box", "size": [0.002, 3, 20], "position": [4.012, 0, 0] });
    let water = channel(-2.0, &[0.5, 2.5, 5.0], wide);
    let records = record(json!([water, shelves, shelves, wall]), 4.0);
    assert_within(
        "speed",
        2.0 / (crest(&records[1][..170]).0 - crest(&records[0][..100]).0),
        (G * 0.25).sqrt(),
        0.02,
    );
    assert!(records[2].iter().all(|&height| height == 0.0));
}

#[test]
fn absorbing_edges_send_back_little() {
    let left = |edges: &str| {
        let hump = json!({ "edges": edges, "damping": 0, "waves": [{ "width": 0.3, "height": 0.1 }] });
        let measures = water(&after(3.0, json!({ "objects": [pond(hump)] })));
        measures.crest - measures.trough
    };
    assert!(left("absorbing") < 0.03 * left("reflecting"));
}

/// Merian's formula: the period is twice the length over the waves' speed.
#[test]
fn a_closed_basin_sloshes_at_merian_s_period_and_keeps_its_volume() {
    let tilt = json!({ "from": [-3, -9], "to": [-3, 9], "width": 3, "height": 0.05 });
    let basin = pond(json!({ "damping": 0.05, "waves": [tilt], "gauges": [{ "x": -2 }, { "x": 2 }] }));
    let records = record(json!([basin]), 40.0);
    let tilts: Vec<_> = records[0].iter().zip(&records[1]).map(|(left, right)| left - right).collect();
    let falls: Vec<_> =
        (1..tilts.len()).filter(|&frame| tilts[frame - 1] > 0.0 && tilts[frame] <= 0.0).collect();
    let period = (falls[falls.len() - 1] - falls[0]) as f64 / 60.0 / (falls.len() - 1) as f64;
    assert_within("period", period, 12.0 / G.sqrt(), 0.005);

    let float = json!({ "type": "box", "position": [1, 1, 0], "rotation": [20, 0, 10], "density": 500 });
    let stone = json!({ "type": "sphere", "position": [-1, -0.3, 1], "radius": 0.6 });
    let mut world = world(json!({ "objects": [basin, float, stone] }));
    let before = water(&world).volume;
    run(&mut world, 60.0);
    assert_within("volume", water(&world).volume, before, 1e-6);
}

/// The first calm line lies where the paths from the slits differ by half a wavelength.
#[test]
fn two_slits_interfere() {
    let mut scene = serde_json::from_str::<Value>(pliant::scene::library::text("ripples").unwrap()).unwrap();
    let (wavelength, tank) = ((G * 0.02).sqrt() / 5.5, &mut scene["objects"][0]);
    let places: Vec<_> = (0..50).map(|step| 0.005 * f64::from(step)).collect();
    tank["gauges"] = places.iter().map(|z| json!({ "x": 0.4, "z": z })).collect();
    tank["name"] = json!("pond");
    let records = record(scene["objects"].clone(), 3.5);
    let power = |gauge: usize| records[gauge][170..].iter().map(|it| it * it).sum::<f64>();
    let calmest = (0..places.len()).min_by(|&a, &b| power(a).total_cmp(&power(b))).unwrap();
    let path = |slit: f64| (places[calmest] - slit).hypot(0.7);
    assert_within("the paths' difference", path(-0.12) - path(0.12), wavelength / 2.0, 0.06);
    assert!(power(calmest) < 0.03 * power(0));
}

#[test]
fn a_source_makes_waves_of_its_height() {
    let source = json!([{ "from": [0, -9], "to": [0, 9], "width": 0.05, "height": 0.01, "frequency": 1.5 }]);
    let records = record(json!([channel(0.0, &[2.0], json!({ "waves": source }))]), 3.0);
    assert_within("amplitude", crest(&records[0]).1, 0.01, 0.03);
}

#[test]
fn a_hand_stirs_the_water() {
    let mut world = world(json!({ "objects": [pond(json!({}))] }));
    apply(&mut world, json!({ "do": "grab", "object": "pond", "point": [-1, 0, 0] }));
    apply(&mut world, json!({ "do": "drag", "point": [1, 0, 0] }));
    run(&mut world, 0.5);
    assert!(water(&world).crest > 0.01);
    apply(&mut world, json!({ "do": "release" }));
    run(&mut world, 12.0);
    assert!(water(&world).crest < 1e-3, "the waves should die down within some ten seconds");
    assert_within("volume", water(&world).volume, 36.0, 1e-6);
}

#[test]
fn a_plate_on_the_bed_takes_up_its_own_volume() {
    let plate = json!({ "type": "box", "position": [0, -0.0475, 0], "size": [3, 0.005, 9] });
    let world = world(json!({ "objects": [pond(json!({ "depth": 0.05 })), plate] }));
    assert_within("volume", water(&world).volume, 36.0 * 0.05 - 18.0 * 0.005, 0.005);
}

#[test]
fn a_piston_that_comes_through_a_wall_and_stops_makes_only_its_own_waves() {
    let piston = json!({ "type": "box", "name": "piston", "position": [-4, 0, 0], "size": [2, 3, 9], "velocity": [0.1, 0, 0] });
    let mut world = world(json!({ "objects": [pond(json!({ "gauges": [{}] })), piston] }));
    for second in 0..12 {
        if second == 11 {
            apply(&mut world, json!({ "do": "set", "object": "piston", "key": "velocity.0", "value": 0 }));
        }
        run(&mut world, 1.0);
        let (water, risen) = (water(&world), 6.0 / (6.0 - 0.1 * f64::from(second + 1).min(11.0)) - 1.0);
        assert!((water.gauges[0] - risen).abs() < 0.06 && water.trough > -0.1, "{water:?}, for {risen} m");
    }
}
