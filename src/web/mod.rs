//! The JavaScript surface. Thin: it converts values and errors, and nothing more.

#[cfg(feature = "simulation")]
mod scenes;
#[cfg(feature = "simulation")]
mod simulation;
#[cfg(feature = "render")]
mod viewer;
