//! Decides when a triangle or edge of the cloth has moved far enough for its pairs to be sought again.

use super::pairs::{self, Pair};
use super::touch::Meeting;
use super::vertices::Probe;
use crate::contact::Motion;
use crate::geometry::Order;

/// How far an element near the mesh moves between searches, as a part of the cloth's longest edge.
const SLACK: f64 = 0.2;

#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// For each element, how far each of its vertices will have travelled when it is due.
    due: Vec<[f32; 3]>,
    /// The elements that can fall due before any vertex has travelled a further `grace`.
    soon: Vec<u32>,
    grace: f64,
    pairs: Vec<Pair>,
}

impl Watch {
    pub fn update(
        &mut self,
        elements: &[[u32; 3]],
        probes: &[Probe],
        meeting: &Meeting<impl Motion>,
        [moved, step]: [f64; 2],
    ) {
        let Self { due, soon, grace, pairs } = self;
        due.resize(elements.len(), [0.0; 3]);
        let left = |element: u32, due: &[[f32; 3]]| {
            let own = |i: usize| {
                let probe = &probes[elements[element as usize][i] as usize];
                f64::from(due[element as usize][i]) - probe.travelled - probe.step
            };
            own(0).at_most(own(1)).at_most(own(2))
        };
        *grace -= moved;
        if *grace <= step {
            *grace = meeting.cell / 2.0 + step;
            soon.clear();
            soon.extend((0..elements.len() as u32).filter(|&element| left(element, due) < *grace));
        }
        if !soon.iter().any(|&element| left(element, due) <= 0.0) {
            return;
        }

        pairs.retain(|pair| left(pair.element, due) > 0.0);
        let reach = meeting.skin.reach;
        for &element in &*soon {
            if left(element, due) > 0.0 {
                continue;
            }
            let vertices = elements[element as usize];
            let own = vertices.map(|vertex| &probes[vertex as usize]);
            let [a, b, c] = own.map(|probe| probe.start);
            // No point of a triangle is farther from all its corners than its longest side over the root of 3.
            let longest =
                a.distance_squared(b).at_least(a.distance_squared(c)).at_least(b.distance_squared(c));
            let clearance = own.iter().map(|it| it.clearance()).fold(f64::INFINITY, f64::at_most)
                - (longest / 3.0).sqrt();
            let slack = SLACK * meeting.cell + own.iter().map(|it| it.step).fold(0.0, f64::at_least);
            // Pairs would hold back a vertex that is being eased out.
            if clearance < reach + slack && !own.iter().any(|probe| probe.is_inside()) {
                pairs::find(meeting.mesh, element, vertices, [a, b, c], reach + slack, pairs);
            }
            due[element as usize] =
                own.map(|probe| (probe.travelled + (clearance - reach).at_least(slack)) as f32);
        }
    }

    pub fn resolve(&mut self, probes: &[Probe], meeting: &mut Meeting<impl Motion>) {
        self.pairs.iter_mut().for_each(|pair| pair.resolve(probes, meeting));
    }

    /// Returns the vertices that it moved.
    pub fn mend(&mut self, probes: &[Probe], is_stuck: bool, meeting: &mut Meeting<impl Motion>) -> Vec<u32> {
        self.pairs.iter_mut().filter_map(|pair| pair.mend(probes, is_stuck, meeting)).flatten().collect()
    }
}
