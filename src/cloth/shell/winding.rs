//! Winding a mesh's triangles all one way.

use crate::geometry::mesh::Soup;

/// Turns triangles over until they agree with the first of their piece, wherever just two meet. A Möbius strip
/// keeps one line of disagreement, which only its shading shows.
pub fn wind_alike(soup: &mut Soup) {
    let (sides, triangles) = (soup.sides(), &mut soup.triangles);
    // For each side, the triangle beyond it and whether that is wound the other way.
    let mut beyond = vec![None; sides.len()];
    for edge in sides.chunk_by(|a, b| a[..2] == b[..2]) {
        if let &[[.., one], [.., other]] = edge {
            let (one, other) = (one as usize, other as usize);
            let differs = triangles.as_flattened()[one] == triangles.as_flattened()[other];
            (beyond[one], beyond[other]) = (Some((other / 3, differs)), Some((one / 3, differs)));
        }
    }
    let (mut is_seen, mut open) = (vec![false; triangles.len()], Vec::new());
    for first in 0..triangles.len() {
        open.push((first, false));
        while let Some((triangle, is_turned)) = open.pop() {
            if std::mem::replace(&mut is_seen[triangle], true) {
                continue;
            }
            if is_turned {
                triangles[triangle].swap(1, 2);
            }
            open.extend(
                beyond[3 * triangle..][..3]
                    .iter()
                    .flatten()
                    .map(|&(next, differs)| (next, is_turned != differs)),
            );
        }
    }
}
