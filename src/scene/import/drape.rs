//! The scene that shows an imported mesh: it stands on a floor, and a cloth falls on it.

use glam::DVec3;
use serde_json::json;

use super::Imported;
use crate::geometry::mesh::Aabb;

/// The model's longest side, and the cloth's, in metres.
const MODEL_SIZE: f64 = 0.7;
const CLOTH_SIZE: f64 = 1.0;
/// Vertices are rounded to these many a metre, which keeps the link short.
const STEPS: f64 = 1e5;

/// The scene's text. Its description says how the model was scaled.
pub fn drape_over(name: &str, mesh: &Imported) -> String {
    let bounds = Aabb::round(mesh.vertices.iter().map(|&vertex| vertex.into()));
    let (longest, foot) = (bounds.size().max_element(), bounds.centre().with_y(bounds.min.y));
    let scale = MODEL_SIZE / longest;
    let fitted = |&vertex: &[f64; 3]| {
        (((DVec3::from(vertex) - foot) * scale * STEPS).round() / STEPS + 0.0).to_array()
    };
    let height = (bounds.size().y * scale * 100.0).round();
    let rounded = |value: f64| format!("{value:.2e}").parse().unwrap_or(value);
    let description = format!(
        "Scaled to fit, by {}: the longest side was {} in the file's units, and is {MODEL_SIZE} m here. {} triangles.",
        rounded(scale),
        rounded(longest),
        mesh.triangles.len()
    );
    let scene = json!({
        "title": name.chars().take(100).collect::<String>(),
        "description": description,
        "camera": { "position": [1.1, (height + 55.0) / 100.0, 1.8], "target": [0, height / 200.0, 0] },
        "objects": [
            {
                "type": "cloth",
                "size": [CLOTH_SIZE, CLOTH_SIZE],
                "resolution": [40, 40],
                "origin": [-CLOTH_SIZE / 2.0, (height + 10.0) / 100.0, -CLOTH_SIZE / 2.0],
            },
            {
                "type": "mesh",
                "friction": 0.8,
                "vertices": mesh.vertices.iter().map(fitted).collect::<Vec<_>>(),
                "triangles": mesh.triangles,
            },
            { "type": "plane", "name": "floor" },
        ],
    });
    scene.to_string()
}
