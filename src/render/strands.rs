//! Turns a cloth's strands into round tubes.
//!
//! A tube follows a cubic Hermite curve through the strand's vertices. Its rings are carried along by parallel
//! transport, from a start that depends on the pose alone, so that its twist does not jump when the stage changes.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::mesh::Vertex;
use crate::world::picture::StageCloth;

/// Roughly the most vertices that one cloth's tubes are given.
const VERTEX_BUDGET: usize = 40_000;

/// A tube's sides, and its rings for each segment of the strand, from the finest down.
const DETAILS: [(usize, usize); 5] = [(12, 4), (8, 3), (6, 2), (6, 1), (4, 1)];

/// The first ring is turned from one that faces this way. Only a strand that starts the opposite way spins.
const DOWN: Vec3 = Vec3::new(-0.36, -0.8, -0.48);

/// The tubes of one cloth. In their vertices, `hollow` counts turns round the tube and `relief` radii along it.
#[derive(Clone, Debug)]
pub struct Strands {
    lines: Vec<Vec<u32>>,
    radius: f32,
    /// The cosine and sine round a ring. The first comes again at the end.
    circle: Vec<Vec2>,
    pieces: usize,
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

impl Strands {
    /// `sheet` holds the cloth's own vertices, whose places in the image the tubes take over.
    pub fn new(cloth: &StageCloth, sheet: &[Vertex]) -> Self {
        let lines: Vec<_> = cloth.strands.iter().filter(|line| line.len() > 1).cloned().collect();
        let count: usize = lines.iter().map(Vec::len).sum();
        let fits = |&(sides, pieces): &(usize, usize)| count * pieces * (sides + 1) <= VERTEX_BUDGET;
        let (sides, pieces) = DETAILS.into_iter().find(fits).unwrap_or(DETAILS[DETAILS.len() - 1]);
        let around = |side: usize| libm::sincosf(TAU * (side % sides) as f32 / sides as f32);
        let circle = (0..=sides).map(around).map(|(sin, cos)| Vec2::new(cos, sin)).collect();
        let radius = cloth.strand_radius.max(1e-9);
        let (vertices, triangles) = (Vec::new(), Vec::new());
        let mut strands = Self { lines: Vec::new(), radius, circle, pieces, vertices, triangles };
        lines.iter().for_each(|line| strands.add_tube(line, sheet));
        strands.lines = lines;
        strands.update(sheet);
        strands
    }

    /// Adds what no pose changes. A tube has a ring for each end's cap, shrunk to a point.
    fn add_tube(&mut self, line: &[u32], sheet: &[Vertex]) {
        let place = |index: usize| Vec2::from(sheet[line[index] as usize].place);
        // Counting from the cloth's middle gives the pieces of a cut strand the twist that they had.
        let mut along = place(0).dot((place(1) - place(0)).normalize_or_zero());
        let mut rings = vec![(place(0), along); 2];
        for segment in 1..line.len() {
            let (from, to) = (place(segment - 1), place(segment));
            for piece in 1..=self.pieces {
                along += from.distance(to) / self.pieces as f32;
                rings.push((from.lerp(to, piece as f32 / self.pieces as f32), along));
            }
        }
        rings.push((place(line.len() - 1), along));

        let next = self.circle.len() as u32;
        for (ring, &(place, along)) in rings.iter().enumerate() {
            for side in 0..next {
                let here = self.vertices.len() as u32;
                let (hollow, relief) = (side as f32 / (next - 1) as f32, along / self.radius);
                self.vertices.push(Vertex { place: place.into(), hollow, relief, ..Vertex::default() });
                if side + 1 < next && ring + 1 < rings.len() {
                    self.triangles.push([here, here + 1, here + next]);
                    self.triangles.push([here + 1, here + next + 1, here + next]);
                }
            }
        }
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Anticlockwise, seen from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Lays the tubes along the sheet's vertices as they are now.
    pub fn update(&mut self, sheet: &[Vertex]) {
        let Self { lines, radius, circle, pieces, vertices, .. } = self;
        let mut rings = vertices.chunks_exact_mut(circle.len());
        let mut ring = |centre: Vec3, strain: f32, radius: f32, normal: &dyn Fn(Vec2) -> Vec3| {
            for (vertex, &around) in rings.next().into_iter().flatten().zip(&*circle) {
                let normal = normal(around);
                vertex.position = (centre + radius * normal).into();
                vertex.normal = normal.into();
                vertex.strain = strain;
            }
        };
        for line in lines {
            let last = line.len() - 1;
            let vertex = |index: usize| &sheet[line[index.min(last)] as usize];
            let point = |index: usize| Vec3::from(vertex(index).position);
            let direction =
                |index: usize| (point(index + 1) - point(index.saturating_sub(1))).normalize_or(DOWN);

            let mut tangent = direction(0);
            let mut across = Quat::from_rotation_arc(DOWN, tangent) * DOWN.any_orthonormal_vector();
            ring(point(0), vertex(0).strain, 0.6 * *radius, &|_| -tangent);
            for segment in 0..last {
                let (from, span) = (point(segment), point(segment + 1) - point(segment));
                let [leave, arrive] = [segment, segment + 1].map(|index| direction(index) * span.length());
                let (square, cube) = (3.0 * span - 2.0 * leave - arrive, leave + arrive - 2.0 * span);
                let [strain, next_strain] = [segment, segment + 1].map(|index| vertex(index).strain);
                for piece in usize::from(segment > 0)..=*pieces {
                    let t = piece as f32 / *pieces as f32;
                    tangent = (leave + t * (2.0 * square + 3.0 * t * cube)).normalize_or(tangent);
                    across = (across.reject_from_normalized(tangent).try_normalize())
                        .unwrap_or_else(|| tangent.any_orthonormal_vector());
                    let third = tangent.cross(across);
                    let centre = from + t * (leave + t * (square + t * cube));
                    let strain = strain + t * (next_strain - strain);
                    ring(centre, strain, *radius, &|around| around.x * across + around.y * third);
                }
            }
            ring(point(last), vertex(last).strain, 0.6 * *radius, &|_| tangent);
        }
    }
}
