//! The simulation against closed forms, published values and independent methods.
#![cfg(not(target_arch = "wasm32"))]

mod air;
mod bending;
mod bodies;
mod body;
mod catching;
mod classroom;
mod contact;
mod cords;
mod crossings;
mod curves;
mod cutting;
#[path = "../common/dice.rs"]
mod dice;
#[path = "../common/elastica.rs"]
mod elastica;
mod handling;
mod integrators;
mod layers;
mod mesh_cloth;
mod meshes;
mod models;
mod mounts;
mod robustness;
mod scissors;
#[path = "../common/shapes.rs"]
mod shapes;
mod stacking;
mod stretch;
mod support;
mod tearing;
mod timekeeping;
mod water;
