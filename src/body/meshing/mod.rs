//! Fills any skin with well-shaped tetrahedra: the Delaunay mesh of scattered nodes, less all that lies outside.
//!
//! The mesh only comes near the skin. So the skin's own triangles, holes and pieces do not matter to it.

mod cells;
mod delaunay;
mod polish;
mod sampling;
mod surface;

use crate::pause::collect;
use glam::DVec3;

pub use self::cells::Cells;
pub use self::surface::Surface;

/// An edge that leaves the skin with more than this cosine to its normal crosses a gap, as between the thighs.
const OUTWARD: f64 = 0.6;
/// The count may pass the one asked for by this factor.
const SURPLUS: f64 = 1.12;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub place: DVec3,
    /// The skin's, or zero under it.
    pub normal: DVec3,
    /// The least distance to other nodes, in metres.
    pub spacing: f64,
    /// A vertex of the skin nearby.
    pub vertex: usize,
}

pub struct Volume {
    pub nodes: Vec<Node>,
    pub tetrahedra: Vec<[u32; 4]>,
    /// The factor that turned the grading into spacings.
    pub scale: f64,
}

/// At least `count` tetrahedra, whose size near each point of the skin is in proportion to its `grading`.
/// `None` if the skin encloses too little for that.
pub async fn fill(surface: &Surface<'_>, grading: &[f64], count: usize) -> Option<Volume> {
    let corner = |it: usize| grading[surface.triangles[it][0] as usize];
    let squares: f64 =
        (0..surface.triangles.len()).map(|it| surface.area(it).length() / (corner(it) * corner(it))).sum();
    // A person has about seven tetrahedra for each square of the spacing on their skin.
    let first = (7.0 * squares / count as f64).sqrt();
    let mut scale = first;
    for attempt in 0..8 {
        let spacing: Vec<_> = grading.iter().map(|it| it * scale).collect();
        let mut nodes = sampling::scatter(surface, &spacing).await;
        let mut tetrahedra = inside(surface, &nodes).await;
        let share = tetrahedra.len() as f64 / count as f64;
        if share >= 1.0 && (share <= SURPLUS || attempt > 2) {
            polish::smooth(&mut nodes, &mut tetrahedra).await;
            if tetrahedra.len() >= count {
                return Some(compacted(&nodes, tetrahedra, scale));
            }
        }
        scale *= libm::pow(share / (0.5 + 0.5 * SURPLUS), 1.0 / 2.8).max(0.6);
        // A skin with nothing inside would only cost ever more. A small count needs the most refining.
        if scale < 0.4 * first * (count as f64 / 6000.0).sqrt().min(1.0) {
            break;
        }
    }
    None
}

async fn inside(surface: &Surface<'_>, nodes: &[Node]) -> Vec<[u32; 4]> {
    let places: Vec<_> = nodes.iter().map(|node| node.place).collect();
    let all = if places.len() < 4 { Vec::new() } else { delaunay::tetrahedra(&places).await };
    let is_inside = |corners: &[u32; 4]| {
        let own = corners.map(|it| &nodes[it as usize]);
        let is_astray = |from: &Node, to: &Node| {
            let edge = to.place - from.place;
            edge.dot(from.normal) > OUTWARD * edge.length()
                || edge.length() > 2.0 * (from.spacing + to.spacing)
        };
        own.iter().all(|from| own.iter().all(|to| !is_astray(from, to)))
            && surface.surrounds(own.iter().map(|it| it.place).sum::<DVec3>() / 4.0)
    };
    let mut tetrahedra = collect(all.into_iter().filter(is_inside)).await;
    polish::peel(nodes, &mut tetrahedra);
    tetrahedra
}

/// Without the nodes that no tetrahedron uses, and with neighbours close in memory.
fn compacted(all: &[Node], mut tetrahedra: Vec<[u32; 4]>, scale: f64) -> Volume {
    let height = |corners: &[u32; 4]| all[corners[0] as usize].place.y;
    tetrahedra.sort_by(|a, b| height(a).total_cmp(&height(b)));
    let (mut numbers, mut nodes) = (vec![None; all.len()], Vec::new());
    for corner in tetrahedra.as_flattened_mut() {
        *corner = *numbers[*corner as usize].get_or_insert_with(|| {
            nodes.push(all[*corner as usize]);
            nodes.len() as u32 - 1
        });
    }
    Volume { nodes, tetrahedra, scale }
}

/// The same numbers every time.
#[derive(Default)]
struct Dice(u64);

impl Dice {
    /// From 0 to under 1.
    fn roll(&mut self) -> f64 {
        self.0 += 1;
        (xxhash_rust::xxh64::xxh64(&[], self.0) >> 11) as f64 / (1u64 << 53) as f64
    }

    fn in_ball(&mut self) -> DVec3 {
        (DVec3::new(self.roll(), self.roll(), self.roll()) * 2.0 - 1.0).clamp_length_max(1.0)
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, (self.roll() * (last + 1) as f64) as usize));
    }
}
