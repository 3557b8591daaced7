//! The pairs of parts that may touch within a substep, by sweep and prune along the axis of widest spread.

use glam::DVec3;

use crate::contact::Solid;
use crate::geometry::Shape;
use crate::geometry::Sorting;

/// Pairs beyond these are passed over. A dense heap of the most parts allowed has fewer.
const MOST_PAIRS: usize = 60_000;

#[derive(Clone, Debug, Default)]
pub struct Broad {
    /// Each part's least and greatest corner.
    boxes: Vec<[DVec3; 2]>,
    order: Vec<u32>,
    /// Sorted, with the lower index first.
    pub pairs: Vec<[u32; 2]>,
}

impl Broad {
    /// Finds pairs of different bodies of which one yields, and says whether it had room for all.
    pub fn search(&mut self, solids: &[Solid], duration: f64) -> bool {
        let Self { boxes, order, pairs } = self;
        boxes.clear();
        boxes.extend(solids.iter().map(|solid| swept_box(solid, duration)));
        let centres = || solids.iter().filter(|solid| solid.yields).map(|solid| solid.position);
        let mean = centres().sum::<DVec3>() / centres().count() as f64;
        let axis = centres().map(|centre| (centre - mean).abs()).sum::<DVec3>().max_position();
        if order.len() != solids.len() {
            *order = (0..solids.len() as u32).collect();
        }
        let low = |index: u32| boxes[index as usize][0][axis];
        order.arrange(|&a, &b| low(a).total_cmp(&low(b)).then(a.cmp(&b)));
        pairs.clear();
        for (place, &a) in order.iter().enumerate() {
            let ([min, max], first) = (boxes[a as usize], &solids[a as usize]);
            for &b in order[place + 1..].iter().take_while(|&&b| low(b) <= max[axis]) {
                let (other, second) = (boxes[b as usize], &solids[b as usize]);
                if min.cmple(other[1]).all()
                    && other[0].cmple(max).all()
                    && (first.yields || second.yields)
                    && first.body != second.body
                    && !is_above(first, other)
                {
                    pairs.push([a.min(b), a.max(b)]);
                }
            }
            if pairs.len() > MOST_PAIRS {
                break;
            }
        }
        pairs.arrange(Ord::cmp);
        pairs.len() <= MOST_PAIRS
    }
}

fn swept_box(solid: &Solid, duration: f64) -> [DVec3; 2] {
    let half = match solid.shape {
        Shape::HalfSpace => DVec3::INFINITY,
        Shape::Sphere { radius } => DVec3::splat(radius),
        Shape::Capsule { half_length, radius } => solid.axes().y_axis.abs() * half_length + radius,
        Shape::Box { half_size } => solid.axes().abs() * half_size,
    } + solid.sweep_speed() * duration;
    [solid.position - half, solid.position + half]
}

/// Whether a box is clear of a solid that is a half-space. Those come first in the sweep.
fn is_above(ground: &Solid, [min, max]: [DVec3; 2]) -> bool {
    ground.shape == Shape::HalfSpace
        && ground.distance(min.midpoint(max)).value > ground.axes().y_axis.abs().dot(max - min) / 2.0
}
