//! Pure geometric functions: distances and ray casts.

mod order;
mod ray;
mod shape;

pub(crate) use order::Order;
pub use ray::Ray;
pub use shape::{Distance, Shape};
