use pliant::render::{RenderError, check};
use pliant::world::picture::{Pose, Stage};

use crate::{grid, level};

#[test]
fn wire_to_a_missing_vertex_is_refused() {
    let mut stage = Stage { cloths: vec![grid(2, level).0], ..Stage::default() };
    assert_eq!(check::stage(&stage), Ok(()));
    stage.cloths[0].wires[2].push([0, 4]);
    assert_eq!(check::stage(&stage), Err(RenderError::MissingVertex { cloth: 0, vertex: 4, count: 4 }));
}

#[test]
fn pose_of_another_stage_is_refused() {
    let stage = Stage { cloths: vec![grid(2, level).0], ..Stage::default() };
    let pose = |n| Pose { cloths: vec![grid(n, level).1], ..Pose::default() };
    assert_eq!(check::pose(&pose(2), &stage), Ok(()));
    let message = |pose| check::pose(&pose, &stage).unwrap_err().to_string();
    assert!(message(pose(3)).contains("9 vertices in a cloth where the stage has 4"));
    assert!(message(Pose::default()).contains("0 cloths where the stage has 1"));
}
