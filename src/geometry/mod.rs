//! Pure geometric functions: distances, ray casts, and the trees and grids that searches share.

pub(crate) mod block;
pub(crate) mod boxes;
mod closest;
pub(crate) mod cloud;
pub(crate) mod curve;
pub(crate) mod fours;
mod grid;
pub(crate) mod lanes;
pub(crate) mod mesh;
mod order;
pub(crate) mod panels;
pub(crate) mod path;
mod ray;
pub(crate) mod rotation;
mod sets;
mod shape;
mod sorting;
pub(crate) mod sparse;
pub(crate) mod triangle;

pub(crate) use closest::{
    along_segment, closest_on_segments, closest_on_triangle, pierces, project_on_triangle,
};
pub(crate) use grid::split_cell;
pub(crate) use order::Order;
pub use ray::Ray;
pub(crate) use sets::Sets;
pub use shape::{Distance, Shape};
pub(crate) use sorting::Sorting;
