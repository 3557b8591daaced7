//! How a grid's cell is split into triangles.

/// The two triangles and the diagonal of cell `[i, j]`, whose corners are the first, the next along each of
/// the two directions, and the opposite one. Diagonals alternate, so that neither bias is favoured.
#[inline]
pub fn split_cell([i, j]: [u32; 2], [a, b, c, d]: [u32; 4]) -> ([[u32; 3]; 2], [u32; 2]) {
    if (i + j) % 2 == 0 { ([[a, b, d], [a, d, c]], [a, d]) } else { ([[a, b, c], [b, d, c]], [b, c]) }
}
