//! Pliant simulates soft things: cloth, ropes, water, flesh and clothes, with the solids that they touch.
//!
//! A [`Scene`](scene::Scene) is plain data, usually read from JSON. A [`World`](world::World) is built from one, and
//! advances by frames of 1/60 s. Units are SI, and y is up. The same scene and commands give the same bits on every
//! machine, in native code and in wasm.
//!
//! The manual in the repository's `docs/` has the scene format, and `examples/` has whole programs.
//!
//! # Step a scene
//!
//! Every key but `type` has a default. [`scene::library`] has the built-in scenes.
//!
//! ```
//! use pliant::{scene, world::World};
//!
//! let loaded = scene::read(r#"{ "objects": [
//!     { "name": "sheet", "type": "cloth", "resolution": [12, 12], "origin": [-0.5, 0.3, -0.5] },
//!     { "name": "floor", "type": "plane" }
//! ] }"#)?;
//! assert!(loaded.warnings.is_empty());
//!
//! let mut world = World::new(loaded.scene)?;
//! while world.time() < 2.0 {
//!     world.step();
//! }
//! // The sheet has come down on the floor.
//! let positions = world.cloth("sheet").unwrap().positions();
//! assert!(positions.len() == 144 && positions.iter().all(|it| it.y > 0.0 && it.y < 0.01));
//! # Ok::<(), scene::SceneError>(())
//! ```
//!
//! What cannot be simulated is refused, with its place and the cause.
//!
//! ```
//! let error = pliant::scene::read(r#"{ "objects": [{ "type": "sphere", "radius": -1 }] }"#).unwrap_err();
//! assert_eq!(error.place, "objects[0].radius (line 1, column 35)");
//! ```
//!
//! # Read the report
//!
//! A [`Report`](world::Report) has each object's measures, and says whether they can be trusted. It is what
//! `pliant run` prints.
//!
//! ```
//! use pliant::{scene, world::{ObjectReport, World}};
//!
//! let text = r#"{ "objects": [{ "name": "ball", "type": "sphere", "position": [0, 10, 0], "density": 1000 }] }"#;
//! let mut world = World::new(scene::read(text)?.scene)?;
//! (0..60).for_each(|_| world.step());
//!
//! let report = world.report();
//! let ObjectReport::Sphere(ball) = &report.objects["ball"] else { unreachable!() };
//! assert!(report.converged && (ball.velocity.y + 9.81).abs() < 0.05);
//! # Ok::<(), scene::SceneError>(())
//! ```
//!
//! # Apply commands, and share the run as a link
//!
//! Every change to a running world is a [`Command`](scene::Command): a grab, a cut or a new setting. The world logs
//! them, so its [`replay`](world::World::replay) is a scene that does the same again. A [link](scene::link) is a scene
//! as the end of an address, which the page and the command line open too.
//!
//! ```
//! use pliant::scene::{self, Command, link};
//! use pliant::world::World;
//!
//! let text = r#"{ "objects": [
//!     { "name": "sheet", "type": "cloth", "resolution": [12, 12], "origin": [-0.5, 1, -0.5] }
//! ] }"#;
//! let mut world = World::new(scene::read(text)?.scene)?;
//! let blade = [[0.02, -5.0, -5.0], [0.02, -5.0, 5.0], [0.02, 5.0, 0.0]];
//! world.apply(Command::Cut { object: None, blade })?;
//! world.apply(scene::read_command(r#"{ "do": "set", "key": "gravity", "value": [0, -1.62, 0] }"#)?)?;
//! (0..10).for_each(|_| world.step());
//! assert_eq!(world.measures("sheet").unwrap().pieces.len(), 2);
//!
//! let fragment = link::encode(&world.replay())?;
//! assert!(fragment.starts_with("#v1."));
//!
//! let mut again = World::new(scene::read(&link::decode(&fragment)?)?.scene)?;
//! (0..10).for_each(|_| again.step());
//! assert_eq!(again.hash(), world.hash());
//! # Ok::<(), scene::SceneError>(())
//! ```
//!
//! # Test a fabric
//!
//! The [`lab`]'s instruments need no world. This one clamps a strip at an edge, and lets 2 cm of it droop.
//!
//! ```
//! use pliant::fabric::Fabric;
//! use pliant::lab::instruments::{Test, TestError, Trial};
//!
//! let fabric = Fabric { areal_density: 0.1, bend: [1e-4; 2], ..Fabric::default() };
//! let reading = Trial::new(&fabric, &Test::Cantilever { length: Some(0.02), grain: 0.0 })?.finish();
//! let drop = reading.figures.iter().find(|it| it.key == "drop").unwrap().value;
//!
//! // A beam that bends little drops by its weight times the fourth power of its length, over 8 times its rigidity.
//! let beam = 0.1 * 9.81 * 0.02_f64.powi(4) / (8.0 * 1e-4);
//! assert!(reading.converged && (drop / beam - 1.0).abs() < 0.05);
//! # Ok::<(), TestError>(())
//! ```
//!
//! # The modules
//!
//! | To | See |
//! |---|---|
//! | Describe, check and share a simulation | [`scene`], [`fabric`] |
//! | Run it, pick in it, seek and undo | [`world`] |
//! | Read what is in it | [`cloth`], [`body`], [`garment`] |
//! | Measure a fabric, or what clothes cost their wearer | [`lab`], [`study`] |
//! | Draw it, or feel it through a device | [`render`], [`haptics`] |
//! | Bake a hull's resistance in water | [`flow`] |

pub mod body;
pub mod cloth;
mod contact;
pub mod fabric;
#[cfg(not(target_arch = "wasm32"))]
pub mod flow;
pub mod garment;
pub mod geometry;
pub mod haptics;
#[cfg(any(not(target_arch = "wasm32"), feature = "lab"))]
pub mod lab;
mod pause;
pub mod render;
mod rigid;
pub mod scene;
#[cfg(any(not(target_arch = "wasm32"), feature = "simulation"))]
pub mod study;
#[cfg(any(not(target_arch = "wasm32"), feature = "simulation", feature = "lab"))]
pub mod table;
mod water;
#[cfg(target_arch = "wasm32")]
mod web;
pub mod world;
