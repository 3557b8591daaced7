//! Pliant simulates soft things: read a [`scene::Scene`], build a [`world::World`] from it, and step it.

pub mod fabric;
pub mod geometry;
pub mod scene;
pub mod world;
