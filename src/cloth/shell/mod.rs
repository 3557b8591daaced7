//! Cloth from a mesh of triangles, which has no yarn lines to solve whole.
//!
//! Each triangle stretches along its own warp and weft and shears between them (`facet`), and each edge between two
//! triangles bends about the angle that it was given (`crease`). A substep is one Newton step of backward Euler over
//! all of them (`step`), by conjugate gradients (`system`).

mod crease;
mod facet;
mod step;
mod system;
mod winding;

use glam::DVec3;

use self::crease::Crease;
use self::facet::{Dashpot, Facet, Stuff};
#[cfg(not(feature = "starter"))]
pub use self::step::{Implicit, Substep};
use crate::fabric::Fabric;
use crate::geometry::mesh::Soup;
use crate::geometry::rotation::from_degrees;
use crate::geometry::sparse::Pattern;
use crate::geometry::{Sets, Sorting};
use crate::scene;

/// This share of the triangles is lower than the mesh's spacing.
const FINEST_SHARE: f64 = 0.1;
/// Where the warp's direction is within 30 degrees of a triangle's normal, the second choice serves.
const STEEP_COSINE: f64 = 0.866;

/// Rest data, which no command changes.
#[derive(Debug)]
pub struct Shell {
    /// Where the vertices start, in the world.
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Each once, in the order of the first triangle that has it; and where each triangle's own end.
    pub edges: Vec<[u32; 2]>,
    pub edge_ends: Vec<usize>,
    /// What each vertex stands for, and their sum, in m2.
    pub areas: Vec<f64>,
    pub area: f64,
    /// The height of its finer triangles, and its longest edge, in metres.
    pub spacing: f64,
    pub longest_edge: f64,
    /// The warp's and the weft's direction in the plane that it lies most nearly in.
    pub axes: [DVec3; 2],
    facets: Vec<Facet>,
    creases: Vec<Crease>,
    pattern: Pattern,
    /// The first vertex of each vertex's piece.
    pieces: Vec<u32>,
}

impl Shell {
    /// The settings must have been checked.
    pub fn new(cloth: &scene::Cloth) -> Self {
        let turn = from_degrees(cloth.rotation);
        let mut soup = cloth.tidy_mesh();
        winding::wind_alike(&mut soup);
        soup.points.iter_mut().for_each(|point| *point = turn * *point + DVec3::from(cloth.position));
        let warp = DVec3::from(cloth.warp).normalize();
        let second = if warp.y.abs() < 0.5 { DVec3::Y } else { DVec3::Z };
        let grains = [warp, second.reject_from_normalized(warp).normalize()].map(|it| turn * it);
        Self::lay_out(soup, grains)
    }

    fn lay_out(soup: Soup, grains: [DVec3; 2]) -> Self {
        let (sides, count) = (soup.sides(), soup.points.len());
        let pattern = Pattern::new(count, &soup.triangles);
        let (mut areas, mut heights, mut sets) = (vec![0.0; count], Vec::new(), Sets::new(count));
        let (mut facets, mut longest_edge) = (Vec::with_capacity(soup.triangles.len()), 0f64);
        for &triangle @ [a, b, c] in &soup.triangles {
            let (normal, doubled) = soup.area(triangle).normalize_and_length();
            let points = triangle.map(|vertex| soup.points[vertex as usize]);
            let longest = (0..3).map(|i| points[i].distance(points[(i + 1) % 3])).fold(0.0, f64::max);
            facets.push(Facet::new(triangle, points, grain_on(normal, grains), &pattern));
            triangle.iter().for_each(|&vertex| areas[vertex as usize] += doubled / 6.0);
            heights.push(doubled / longest);
            longest_edge = longest_edge.max(longest);
            [b, c].into_iter().for_each(|other| sets.unite(a as usize, other as usize));
        }
        heights.arrange(f64::total_cmp);

        let (mut creases, mut is_own) = (Vec::new(), vec![false; sides.len()]);
        let corner = |side: u32, on: u32| soup.triangles[side as usize / 3][((side + on) % 3) as usize];
        for edge in sides.chunk_by(|a, b| a[..2] == b[..2]) {
            is_own[edge[0][2] as usize] = true;
            // Where more than two triangles meet, each is hinged to the next.
            for pair in edge.windows(2) {
                let ([from, to, first], [.., second]) = (pair[0], pair[1]);
                let vertices = [from, to, corner(first, 2), corner(second, 2)];
                let warp = grain_on(soup.area(soup.triangles[first as usize / 3]).normalize(), grains);
                creases.push(Crease::new(vertices, &soup.points, warp));
            }
        }
        let (mut edges, mut edge_ends) = (Vec::new(), Vec::new());
        for side in 0..sides.len() as u32 {
            edges.extend(is_own[side as usize].then(|| [corner(side, 0), corner(side, 1)]));
            edge_ends.extend((side % 3 == 2).then_some(edges.len()));
        }
        Self {
            area: areas.iter().sum(),
            spacing: heights[(FINEST_SHARE * heights.len() as f64) as usize].max(1e-3 * longest_edge),
            axes: mean_axes(&soup, grains),
            pieces: (0..count).map(|vertex| sets.root(vertex) as u32).collect(),
            points: soup.points,
            triangles: soup.triangles,
            edges,
            edge_ends,
            areas,
            longest_edge,
            facets,
            creases,
            pattern,
        }
    }

    /// In joules. `fixed` says which vertices cannot move.
    pub fn energy(&self, fabric: &Fabric, x: &[DVec3], fixed: &dyn Fn(u32) -> bool) -> f64 {
        let stuff = Stuff::new(fabric);
        let bent = self.creases.iter().map(|it| it.stiffness(fabric.bend, fixed) * it.fold(x).energy);
        self.facets.iter().map(|facet| facet.energy(&stuff, x, &Dashpot::default()).0).sum::<f64>()
            + bent.sum::<f64>()
    }

    /// Hands `visit` each triangle's strain along the warp and along the weft, each with two of its corners.
    pub fn strains(&self, x: &[DVec3], visit: &mut dyn FnMut([u32; 2], f64)) {
        for facet in &self.facets {
            let ([a, b, c], [warp, weft]) = (facet.corners, facet.shown_strains(x));
            visit([a, b], warp);
            visit([b, c], weft);
        }
    }
}

/// The warp's direction on a surface.
fn grain_on(normal: DVec3, grains: [DVec3; 2]) -> DVec3 {
    let grain = grains[usize::from(grains[0].dot(normal).abs() > STEEP_COSINE)];
    grain.reject_from_normalized(normal).normalize()
}

/// In the plane across the normals' chief direction, which a power iteration finds whichever way they point.
fn mean_axes(soup: &Soup, grains: [DVec3; 2]) -> [DVec3; 2] {
    let normals = || soup.triangles.iter().map(|&triangle| soup.area(triangle));
    let largest = normals().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let mut normal = largest.unwrap_or(DVec3::Y).normalize();
    for _ in 0..8 {
        normal = normals().map(|it| it * (it.dot(normal) / it.length())).sum::<DVec3>().normalize();
    }
    let warp = grain_on(normal, grains);
    [warp, normal.cross(warp)]
}
