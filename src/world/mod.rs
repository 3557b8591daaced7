//! The running simulation.

pub mod picture;
