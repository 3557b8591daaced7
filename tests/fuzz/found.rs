//! Input that fuzzing has led to, cut down to what failed.

use serde_json::json;

use crate::building::open_objects;
use crate::scenes::{deflated, inflated, mapped_mesh};

#[test]
fn a_float_whose_map_is_flat_leaves_the_water_finite() {
    for height in [1e-40_f32, 1e-30, 1e-20, 1e-10, 0.0] {
        let mut mesh = mapped_mesh();
        let mut map = inflated(mesh["map"].as_str().unwrap());
        // After the header, the third point's y.
        map[6 + 4 * 7..][..4].copy_from_slice(&height.to_le_bytes());
        mesh["map"] = deflated(&map).into();
        assert!(open_objects(json!([mesh, { "type": "water", "resolution": [12, 12] }])));
    }
}
