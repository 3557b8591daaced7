//! A garment as a smooth shell: it resists stretch and bending, and gives way to compression before it wrinkles.
//!
//! The constraints are projected in turn, as in Müller et al., "Position based dynamics" (2007). Zips and buttons are
//! welded like seams, so its nodes are fewer than the garment's particles.

use std::iter::successors;

use glam::DVec3;
use wide::f32x4;

use crate::garment::cut::{CLOSURE, Cut, Join};
use crate::geometry::lanes::{Vectors, fill, widen};
use crate::geometry::{Order, Sets, Sorting};

/// The share of each kind of error that a sweep takes away.
const STRETCH: f64 = 0.7;
const COMPRESSION: f64 = 0.12;
const BENDING: f64 = 0.08;
/// An edge shorter than this share of its length resists as it does to stretch.
const CRUSHED: f64 = 0.45;
/// The most edges between two buttons that are kept side by side.
const BETWEEN_BUTTONS: usize = 30;

struct Edge {
    ends: [usize; 2],
    rest: f64,
    /// How much longer it may be at the start, where it spans an open seam.
    slack: f64,
}

pub struct Shell {
    pub places: Vec<DVec3>,
    /// For each of the cut's particles.
    pub node_of: Vec<usize>,
    /// For each node, how far its vertices were from it at the start.
    pub gaps: Vec<f64>,
    /// For each node, the share of their lengths that its edges keep.
    pub sizes: Vec<f64>,
    edges: Vec<Edge>,
    /// Up to four that share no node, by corner and lane: the ends of an edge, and then the far corners to its left and
    /// its right.
    hinges: Vec<([[u32; 4]; 4], usize)>,
    closures: Vec<[usize; 2]>,
}

impl Shell {
    /// Each node starts at the mean of its vertices' `starts`.
    pub fn new(cut: &Cut, starts: &[DVec3]) -> Self {
        let closures = closures(cut);
        let (mut sets, mut node_of, mut count) = (Sets::new(cut.particle_count()), Vec::new(), 0);
        closures.iter().for_each(|&[a, b]| sets.unite(a, b));
        for particle in 0..cut.particle_count() {
            let root = sets.root(particle);
            node_of.push(if root == particle { count } else { node_of[root] });
            count += usize::from(root == particle);
        }
        let node = |vertex: u32| node_of[cut.particle[vertex as usize] as usize];

        let (mut sums, mut gaps) = (vec![(DVec3::ZERO, 0.0); count], vec![0.0; count]);
        for (vertex, start) in (0..).zip(starts) {
            sums[node(vertex)] = (sums[node(vertex)].0 + start, sums[node(vertex)].1 + 1.0);
        }
        let places: Vec<_> = sums.into_iter().map(|(sum, count)| sum / f64::max(count, 1.0)).collect();
        for (vertex, start) in (0..).zip(starts) {
            gaps[node(vertex)] = start.distance(places[node(vertex)]).max(gaps[node(vertex)]);
        }

        let is_whole = |it: &&[u32; 3]| (0..3).all(|side| node(it[side]) != node(it[(side + 1) % 3]));
        let key = |[a, b]: [u32; 2]| [node(a).min(node(b)), node(a).max(node(b))];
        let mut sides: Vec<_> = (cut.triangles.iter().filter(is_whole))
            .flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]])
            .collect();
        sides.arrange_by_key(|&[a, b, _]| key([a, b]));
        let (mut edges, mut hinges) = (Vec::new(), Vec::new());
        for sides in sides.chunk_by(|a, b| key([a[0], a[1]]) == key([b[0], b[1]])) {
            let length = |side: &[u32; 3]| cut.flat[side[0] as usize].distance(cut.flat[side[1] as usize]);
            let rest = sides.iter().map(length).sum::<f64>() / sides.len() as f64;
            edges.push(Edge { ends: key([sides[0][0], sides[0][1]]), rest, slack: 0.0 });
            if let &[[a, b, left], [_, _, right]] = sides {
                hinges.push([a, b, left, right].map(node));
            }
        }
        for band in &cut.bands {
            for ends in &band.edges {
                if let Ok(index) = edges.binary_search_by_key(&key(*ends), |edge| edge.ends) {
                    edges[index].rest *= band.gather.min(1.0);
                }
            }
        }
        let four = |some: &[[usize; 4]]| {
            ([0, 1, 2, 3].map(|corner| fill(some).map(|it| it[corner] as u32)), some.len())
        };
        let hinges = waves(hinges, count, |it| it).iter().flat_map(|wave| wave.chunks(4).map(four)).collect();
        let edges = waves(edges, count, |it| &it.ends).into_iter().flatten().collect();
        Self { places, node_of, gaps, sizes: vec![1.0; count], edges, hinges, closures }
    }

    pub fn edges(&self) -> Vec<[usize; 2]> {
        self.edges.iter().map(|edge| edge.ends).collect()
    }

    /// Lets every edge be as long as it is now, for as long as the seams are open.
    pub fn slacken(&mut self) {
        for Edge { ends: [a, b], rest, slack } in &mut self.edges {
            *slack = (self.places[*a].distance(self.places[*b]) - *rest).max(0.0);
        }
    }

    /// One sweep over the edges. `open` is the share of their slack that is left.
    pub fn stretch(&mut self, open: f64, mobility: &[f64]) {
        for &Edge { ends: [a, b], rest, slack } in &self.edges {
            let (span, rest) = (self.places[b] - self.places[a], rest * self.sizes[a].at_most(self.sizes[b]));
            let length = span.length().at_least(1e-9);
            let beyond =
                (length - rest - open * slack).at_least(0.0) + (length - CRUSHED * rest).at_most(0.0);
            let error = STRETCH * beyond + COMPRESSION * (length - rest).at_most(0.0);
            let shift = span * (error / (length * (mobility[a] + mobility[b])));
            self.places[a] += shift * mobility[a];
            self.places[b] -= shift * mobility[b];
        }
    }

    /// One sweep over the hinges, each of which is flattened a little.
    pub fn bend(&mut self, stiffness: f64, mobility: &[f64]) {
        for (nodes, count) in &self.hinges {
            let span = |corner: usize| Vectors::spans(&self.places, nodes[0], nodes[corner]);
            let (edge, left, right) = (span(1), span(2), span(3));
            let areas = [edge.cross(left), right.cross(edge)];
            let (inverses, length) = ([1.0 / areas[0].length(), 1.0 / areas[1].length()], edge.length());
            let normals = [areas[0] * inverses[0], areas[1] * inverses[1]];
            let angle = (normals[0] - normals[1]).length().flipsign(normals[0].dot(right));
            let (p, q) = (normals[0] * (length * inverses[0]), normals[1] * (length * inverses[1]));
            let at_end = (p * left.dot(edge) + q * right.dot(edge)) * (-1.0 / (length * length));
            let gradients = [Vectors::ZERO - p - q - at_end, at_end, p, q];
            let (mut mobilities, mut give) = ([f32x4::ZERO; 4], f32x4::ZERO);
            for (corner, &[a, b, c, d]) in nodes.iter().enumerate() {
                let of = |node: u32| mobility[node as usize] as f32;
                mobilities[corner] = [of(a), of(b), of(c), of(d)].into();
                give += gradients[corner].dot(gradients[corner]) * mobilities[corner];
            }
            let has_area = (inverses[0] * inverses[1]).simd_lt(f32x4::splat(1e16));
            let push = (angle * (BENDING * stiffness) as f32 / give) & has_area;
            for corner in 0..4 {
                let shifts = (gradients[corner] * (push * mobilities[corner])).rows();
                for (&node, shift) in nodes[corner].iter().zip(shifts).take(*count) {
                    self.places[node as usize] -= widen(shift);
                }
            }
        }
    }

    /// Moves the `chosen` nodes half way to the middle of their neighbours.
    pub fn smooth(&mut self, chosen: &[bool]) {
        let mut sums = vec![(DVec3::ZERO, 0.0); self.places.len()];
        for (node, other) in self.edges.iter().flat_map(|&Edge { ends: [a, b], .. }| [(a, b), (b, a)]) {
            sums[node] = (sums[node].0 + self.places[other], sums[node].1 + 1.0);
        }
        for (node, (sum, count)) in sums.into_iter().enumerate().filter(|it| chosen[it.0] && it.1.1 > 0.0) {
            self.places[node] = self.places[node].midpoint(sum / count);
        }
    }

    /// The `chosen` nodes and their neighbours.
    pub fn widened(&self, chosen: &[bool]) -> Vec<bool> {
        let mut wider = chosen.to_vec();
        for &Edge { ends: [a, b], .. } in self.edges.iter().filter(|it| it.ends.iter().any(|&it| chosen[it]))
        {
            (wider[a], wider[b]) = (true, true);
        }
        wider
    }

    /// The places of the particles, with the two sides of each zip drawn back from each other.
    pub fn particles(&self, triangles: &[[u32; 3]]) -> Vec<DVec3> {
        let mut places: Vec<_> = self.node_of.iter().map(|&node| self.places[node]).collect();
        let mut inward = vec![DVec3::ZERO; places.len()];
        for corners in triangles.iter().map(|it| it.map(|particle| particle as usize)) {
            let [a, b, c] = corners.map(|it| places[it]);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            corners.iter().zip([c - b, a - c, b - a]).for_each(|(&it, far)| inward[it] += far.cross(normal));
        }
        for &[a, b] in self.closures.iter().filter(|[a, b]| a != b) {
            let across =
                (inward[a].normalize_or_zero() - inward[b].normalize_or_zero()).normalize_or(DVec3::X);
            let middle = self.places[self.node_of[a]];
            (places[a], places[b]) = (middle + across * (CLOSURE / 2.0), middle - across * (CLOSURE / 2.0));
        }
        places
    }
}

/// Divides constraints into waves in which none shares a node with another. Each node still meets its own in the same
/// order, so a sweep gives the same result, but need not wait for one constraint before it starts the next.
fn waves<T, const N: usize>(
    constraints: Vec<T>,
    count: usize,
    nodes: impl Fn(&T) -> &[usize; N],
) -> Vec<Vec<T>> {
    let (mut waves, mut free) = (Vec::new(), vec![0; count]);
    for constraint in constraints {
        let wave = nodes(&constraint).iter().map(|&it| free[it]).fold(0, usize::max);
        nodes(&constraint).iter().for_each(|&it| free[it] = wave + 1);
        waves.resize_with(waves.len().max(wave + 1), Vec::new);
        waves[wave].push(constraint);
    }
    waves
}

/// The pairs of particles that zips and buttons join, with those that face each other between two buttons.
fn closures(cut: &Cut) -> Vec<[usize; 2]> {
    let mut sides: Vec<_> = cut.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    sides.sort_unstable();
    // For each vertex of an outline, the next one and the one before.
    let mut along = vec![[None; 2]; cut.flat.len()];
    for &[a, b] in sides.iter().filter(|&&[a, b]| sides.binary_search(&[b, a]).is_err()) {
        (along[a as usize][0], along[b as usize][1]) = (Some(b), Some(a));
    }
    let mut pairs = Vec::new();
    for seam in cut.seams.iter().filter(|seam| seam.kind != Join::Sewn) {
        pairs.extend(&seam.pairs);
        for ends in seam.pairs.windows(2) {
            let walk = |way: usize| {
                let next = |&[a, b]: &[u32; 2]| Some([along[a as usize][way]?, along[b as usize][1 - way]?]);
                let mut walk: Vec<_> = successors(next(&ends[0]), next).take(BETWEEN_BUTTONS).collect();
                walk.truncate(walk.iter().position(|it| *it == ends[1])?);
                Some(walk)
            };
            pairs.extend((0..2).filter_map(walk).min_by_key(Vec::len).into_iter().flatten());
        }
    }
    pairs.into_iter().map(|pair: [u32; 2]| pair.map(|it| cut.particle[it as usize] as usize)).collect()
}
