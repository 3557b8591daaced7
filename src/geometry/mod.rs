//! Pure geometric functions: distances and ray casts.

mod ray;
mod shape;

pub use ray::Ray;
pub use shape::{Distance, Shape};
