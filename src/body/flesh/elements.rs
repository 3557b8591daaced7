//! Linear tetrahedra of corotated material (Müller and Gross 2004), four at a time.
//!
//! An element stores μ |F - R|² in each unit of volume, where R is the rotation nearest to its deformation gradient F.
//! The change of volume is charged at the nodes instead, as λ (J - 1)² / 2 (Bonet and Burton 1998), so that nearly
//! incompressible flesh does not lock. At small strain the two are Hooke's law.

use glam::Vec3;
use wide::f32x4;

use super::Material;
use super::system::{Edge, System};
use crate::geometry::lanes::{Vectors, fill, row};
use crate::geometry::sparse::Pattern;

/// A muscle may squeeze an element's unstressed shape to this share of its volume, and no further.
const FLATTEST: f32 = 0.3;

/// Each side's later and earlier corner.
const SIDES: [[usize; 2]; 6] = [[1, 0], [2, 0], [2, 1], [3, 0], [3, 1], [3, 2]];

/// What never changes of a mesh of tetrahedra.
#[derive(Debug)]
pub struct Elements {
    pub nodes: Vec<Vec3>,
    /// Each has a positive volume.
    pub tetrahedra: Vec<[u32; 4]>,
    /// A quarter of the volume of each tetrahedron at a node, in m3.
    pub volumes: Vec<f32>,
    pub(super) pattern: Pattern,
    edges: Vec<Edge>,
    batches: Vec<Batch>,
    /// For each slot of the pattern: how its column's place enters the mean deformation gradient round its row.
    slopes: Vec<f32x4>,
}

#[derive(Debug)]
struct Batch {
    /// By corner or side, then lane. Corners are in the order of their nodes, and `sense` is the sign of the volume so.
    corners: [[u32; 4]; 4],
    edges: [[u32; 4]; 6],
    sense: f32x4,
    volume: f32x4,
    /// One, or zero in a spare lane.
    used: f32x4,
}

/// The nodes' places now and without stress, and a factor on each one's shear modulus.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub now: &'a [f32x4],
    pub relaxed: &'a [f32x4],
    pub firmness: &'a [f32],
}

/// A matrix, by its columns.
type Matrices = [Vectors; 3];

struct Strain {
    edges: Matrices,
    /// Of the four shape functions, in the unstressed shape.
    gradients: [Vectors; 4],
    rotation: Matrices,
    /// F - R.
    excess: Matrices,
}

#[inline(always)]
fn cofactors([a, b, c]: Matrices) -> Matrices {
    [b.cross(c), c.cross(a), a.cross(b)]
}

#[inline(always)]
fn times([a, b, c]: Matrices, [x, y, z]: [f32x4; 3]) -> Vectors {
    a * x + b * y + c * z
}

#[inline(always)]
fn inner(a: Matrices, b: Matrices) -> f32x4 {
    a[0].dot(b[0]) + a[1].dot(b[1]) + a[2].dot(b[2])
}

#[inline(always)]
fn with_first([a, b, c]: Matrices, factor: f32x4) -> [Vectors; 4] {
    [(a + b + c) * -factor, a * factor, b * factor, c * factor]
}

/// Adding its cofactors to a matrix keeps its singular vectors and evens its singular values out, a negative one too.
/// So an element that is inside out finds the proper rotation that leads it back.
#[inline(always)]
fn nearest_rotation(matrix: Matrices) -> Matrices {
    let mut m = matrix;
    for round in 0..5 {
        if round > 0 {
            let c = cofactors(m);
            m = [m[0] + c[0], m[1] + c[1], m[2] + c[2]];
        }
        let scale = (f32x4::splat(3.0) / (inner(m, m) + 1e-20)).sqrt();
        m = [m[0] * scale, m[1] * scale, m[2] * scale];
    }
    m
}

impl Batch {
    #[inline(always)]
    fn edges(&self, places: &[f32x4]) -> Matrices {
        let first = Vectors::gather(places, self.corners[0]);
        [
            Vectors::gather(places, self.corners[1]) - first,
            Vectors::gather(places, self.corners[2]) - first,
            Vectors::gather(places, self.corners[3]) - first,
        ]
    }

    #[inline(always)]
    fn mean(&self, values: &[f32]) -> f32x4 {
        let mut sum = f32x4::ZERO;
        for &[a, b, c, d] in &self.corners {
            sum +=
                f32x4::from([values[a as usize], values[b as usize], values[c as usize], values[d as usize]]);
        }
        sum * 0.25
    }

    #[inline(always)]
    fn strain(&self, shape: Shape) -> Strain {
        let (edges, relaxed) = (self.edges(shape.now), self.edges(shape.relaxed));
        let faces = cofactors(relaxed);
        let gradients = with_first(
            faces,
            self.sense / (relaxed[0].dot(faces[0]) * self.sense).fast_max(self.volume * (6.0 * FLATTEST)),
        );
        let (a, b, c) = (gradients[1].parts(), gradients[2].parts(), gradients[3].parts());
        let f = [
            times(edges, [a[0], b[0], c[0]]),
            times(edges, [a[1], b[1], c[1]]),
            times(edges, [a[2], b[2], c[2]]),
        ];
        let r = nearest_rotation(f);
        Strain { edges, gradients, rotation: r, excess: [f[0] - r[0], f[1] - r[1], f[2] - r[2]] }
    }
}

impl Elements {
    /// Every node must belong to a tetrahedron, and every tetrahedron have a volume.
    pub fn new(nodes: Vec<Vec3>, mut tetrahedra: Vec<[u32; 4]>) -> Self {
        let (pattern, mut volumes) = (Pattern::new(nodes.len(), &tetrahedra), vec![0.0; nodes.len()]);
        let (mut slopes, mut sizes) = (vec![f32x4::ZERO; pattern.columns.len()], Vec::new());
        for corners in &mut tetrahedra {
            let edges = |it: &[u32; 4]| [1, 2, 3].map(|to| nodes[it[to] as usize] - nodes[it[0] as usize]);
            if glam::Mat3::from_cols_array_2d(&edges(corners).map(Into::into)).determinant() < 0.0 {
                corners.swap(0, 1);
            }
            let [a, b, c] = edges(corners);
            let faces = [(c - a).cross(b - a), b.cross(c), c.cross(a), a.cross(b)];
            sizes.push(a.dot(faces[1]) / 6.0);
            for node in *corners {
                volumes[node as usize] += a.dot(faces[1]) / 24.0;
                for (other, face) in corners.iter().zip(faces) {
                    slopes[pattern.slot(node, *other) as usize] += row(face / 24.0);
                }
            }
        }
        for (node, volume) in volumes.iter().enumerate() {
            slopes[pattern.row(node)].iter_mut().for_each(|slope| *slope /= f32x4::splat(*volume));
        }
        let edges = Edge::all(&pattern);
        let batches = tetrahedra.chunks(4).zip(sizes.chunks(4)).map(|(some, sizes)| {
            let (mut lanes, four) = (fill(some).map(|it| *it), [0, 1, 2, 3]);
            let sense = |it: [u32; 4]| {
                SIDES.iter().map(|&[a, b]| if it[a] > it[b] { 1.0 } else { -1.0 }).product::<f32>()
            };
            let (senses, edge) =
                (lanes.map(sense), |ends: [u32; 2]| edges.partition_point(|it| it.ends < ends) as u32);
            lanes.iter_mut().for_each(|it| it.sort_unstable());
            Batch {
                corners: four.map(|corner| lanes.map(|it| it[corner])),
                edges: SIDES.map(|[a, b]| lanes.map(|it| edge([it[a], it[b]]))),
                sense: senses.into(),
                volume: fill(sizes).map(|it| *it).into(),
                used: four.map(|lane| f32::from(lane < some.len())).into(),
            }
        });
        Self { batches: batches.collect(), edges, nodes, tetrahedra, volumes, pattern, slopes }
    }

    /// Starts the system of a Newton step with the elastic forces and their slopes. `pressure` is the latest known.
    pub(super) fn assemble(&self, shape: Shape, material: Material, pressure: &[f32], system: &mut System) {
        system.clear(&self.pattern, &self.edges);
        let (sums, residual) = (&mut system.sums[..], &mut system.residual[..]);
        for batch in &self.batches {
            let Strain { edges, gradients, rotation, excess } = batch.strain(shape);
            let (volume, shear) = (batch.volume * batch.used, batch.mean(shape.firmness) * material.shear());
            let faces = cofactors(edges);
            let swelling =
                (edges[0].dot(faces[0]) * batch.sense * (1.0 / 6.0) - batch.volume) * batch.used * 0.25;
            let faces = with_first(faces, batch.used * batch.sense * (1.0 / 24.0));
            // Stress resists turning too. This bounds that stiffness from above, which keeps Newton's steps safe.
            let stressed =
                shear * inner(excess, excess).sqrt().fast_min(f32x4::ONE) + batch.mean(pressure).abs();
            let (even, mut turned) = (volume * (shear + stressed), [[f32x4::ZERO; 3]; 4]);
            for a in 0..4 {
                turned[a] = times(rotation, gradients[a].parts()).parts();
                let [x, y, z] = (times(excess, gradients[a].parts()) * (volume * shear * -2.0)).parts();
                add(residual, batch.corners[a], [x, y, z, swelling], |it| it);
            }
            for (&[a, b], &edges) in SIDES.iter().zip(&batch.edges) {
                let (scale, same) = (volume * shear, gradients[a].dot(gradients[b]) * even);
                let (own, [x, y, z]) =
                    ([turned[a][0] * scale, turned[a][1] * scale, turned[a][2] * scale], turned[b]);
                let (face, [p, q, r]) = (faces[b].parts(), faces[a].parts());
                add(sums, edges, [x * own[0] + same, y * own[0], z * own[0], face[0]], |it| &mut it[0]);
                add(sums, edges, [x * own[1], y * own[1] + same, z * own[1], face[1]], |it| &mut it[1]);
                add(sums, edges, [x * own[2], y * own[2], z * own[2] + same, face[2]], |it| &mut it[2]);
                add(sums, edges, [p, q, r, f32x4::ZERO], |it| &mut it[3]);
            }
        }
        system.fill(&self.pattern, &self.edges);
        system.add_pressure(&self.pattern, self.volumes.iter().map(|volume| material.lame() / volume));
    }

    /// Von Mises's, of the corotated stress, as a mean round each node. In Pa.
    pub(super) fn stress(&self, shape: Shape, material: Material) -> Vec<f32> {
        let mut sums = vec![0.0; self.nodes.len()];
        for batch in &self.batches {
            let Strain { rotation, excess, .. } = batch.strain(shape);
            let trace = inner(rotation, excess);
            let distortion = (inner(excess, excess) * 6.0 - trace * trace * 2.0).max(f32x4::ZERO).sqrt();
            let share = distortion * batch.mean(shape.firmness) * batch.volume * batch.used;
            for (node, share) in batch.corners.iter().flat_map(|it| it.iter().zip(share.to_array())) {
                sums[*node as usize] += 0.25 * material.shear() * share;
            }
        }
        sums.iter().zip(&self.volumes).map(|(sum, volume)| sum / volume).collect()
    }

    /// For each node: the columns of the mean deformation gradient round it, and its place.
    pub fn affines(&self, places: &[f32x4], affines: &mut Vec<[f32x4; 4]>) {
        affines.clear();
        for (node, &place) in places.iter().enumerate() {
            let (slots, mut sum) = (self.pattern.row(node), [f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, place]);
            for (&other, slope) in self.pattern.columns[slots.clone()].iter().zip(&self.slopes[slots]) {
                let (offset, slope) = (places[other as usize] - place, slope.as_array());
                sum[0] += offset * slope[0];
                sum[1] += offset * slope[1];
                sum[2] += offset * slope[2];
            }
            affines.push(sum);
        }
    }
}

/// Adds each lane's four numbers to a part of that lane's item.
#[inline(always)]
fn add<T>(items: &mut [T], at: [u32; 4], parts: [f32x4; 4], part: impl Fn(&mut T) -> &mut f32x4) {
    let lanes = f32x4::transpose(parts);
    *part(&mut items[at[0] as usize]) += lanes[0];
    *part(&mut items[at[1] as usize]) += lanes[1];
    *part(&mut items[at[2] as usize]) += lanes[2];
    *part(&mut items[at[3] as usize]) += lanes[3];
}
