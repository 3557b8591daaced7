//! Pure geometric functions.

mod shape;

pub use shape::Shape;
