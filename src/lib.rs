//! Pliant simulates soft things: read a [`scene::Scene`], build a [`world::World`] from it, and step it.

pub mod cloth;
mod contact;
pub mod fabric;
pub mod geometry;
pub mod render;
mod rigid;
pub mod scene;
#[cfg(target_arch = "wasm32")]
mod web;
pub mod world;
