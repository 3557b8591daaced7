//! How the water, its basin, canoes, paddles and paddlers appear in a picture.

use glam::{DQuat, DVec3};

use super::Afloat;
use super::floats::basin;
use super::strokes::SEAT;
use crate::contact::Load;
use crate::geometry::Shape;
use crate::geometry::mesh::Soup;
use crate::geometry::panels::{self, hull_point};
use crate::rigid::{Body, Part, Rigid, SHAFT};
use crate::scene::{Object, Resistance, Scene};
use crate::water::Trace;
use crate::world::palette::{Color, HULL, WATER, WOOD};
use crate::world::picture::{Finish, Placement, Pose, Stage, StageMesh, StageSolid, StageWater, WaterPose};

const SAND: Color = [0.7, 0.67, 0.56];
/// The bed of a basin, or of water as shallow as a ripple tank's. Caustics show best on it.
const TILE: Color = [0.84, 0.85, 0.83];
const WALL: Color = [0.8, 0.79, 0.76];
const DARK_WOOD: Color = [0.42, 0.27, 0.15];
const VEST: Color = [0.95, 0.68, 0.12];
const SLEEVE: Color = [0.16, 0.27, 0.4];
const HAIR: Color = [0.25, 0.16, 0.1];
const SKIN: Color = [0.8, 0.6, 0.47];

/// The length of a force's arrow, in m/N.
const ARROW: f64 = 0.008;
/// A triangle's flow counts as at least this fast in the picture of a map, in m/s, so that a blade at rest is blank.
const SLOWEST: f64 = 0.3;
/// Of an upper arm and of a forearm, in metres.
const LIMB: f64 = 0.36;

/// One thing to draw. Its surface is only made for a stage.
struct Piece {
    color: Color,
    finish: Finish,
    part: Part,
    surface: Option<fn() -> Soup>,
    /// The index of the paddle whose blade it is.
    blade: Option<usize>,
}

#[derive(Default)]
struct Pieces(Vec<Piece>);

impl Pieces {
    fn add(&mut self, color: Color, body: Option<&Body>, mut part: Part, surface: Option<fn() -> Soup>) {
        if let Some(body) = body {
            (part.position, part.rotation) =
                (body.position() + body.rotation * part.position, body.rotation * part.rotation);
        }
        self.0.push(Piece { color, finish: Finish::Plastic, part, surface, blade: None });
    }

    fn add_surface(&mut self, color: Color, body: &Body, surface: fn() -> Soup) {
        self.add(color, Some(body), Part::new(Shape::HalfSpace, DVec3::ZERO, DQuat::IDENTITY), Some(surface));
    }

    fn add_canoe(&mut self, body: &Body) {
        self.add_surface(body.traits.color.unwrap_or(HULL), body, skin);
        self.add_surface(WOOD, body, lining);
        self.add_surface(DARK_WOOD, body, gunwales);
        self.add_surface(WOOD, body, lid);
        self.0.last_mut().into_iter().for_each(|piece| piece.finish = Finish::Lid);
        for along in [-0.62, 0.05, 0.48] {
            let [from, to] = [-1.0, 1.0].map(|side| hull_point(along, side) * DVec3::new(1.0, 0.96, 0.93));
            self.add(DARK_WOOD, Some(body), Part::capsule(from, to, 0.02), None);
        }
        body.parts[1..].iter().for_each(|spar| self.add(WOOD, Some(body), spar.clone(), None));
    }

    /// The trunk leans and turns after the paddle, and the elbows bend outwards.
    fn add_paddler(&mut self, hull: &Body, paddle: &Body) {
        let own = |along: f64| {
            hull.rotation.conjugate()
                * (paddle.position() + paddle.rotation * DVec3::Y * along - hull.position())
        };
        let (hip, blade) = (DVec3::new(SEAT, 0.36, 0.0), own(0.0));
        let side = (blade.z * 4.0).clamp(-1.0, 1.0);
        let up = DVec3::new(0.2 + 0.25 * (blade.x - SEAT - 0.3), 1.0, 0.2 * blade.z).normalize();
        let across =
            DVec3::new(0.4 * side * (blade.x - SEAT - 0.3), 0.0, 1.0).reject_from_normalized(up).normalize();
        let mut limb = |color, from: DVec3, way: DVec3, length: f64, radius| {
            self.add(color, Some(hull), Part::capsule(from, from + way * length, radius), None);
        };
        limb(VEST, hip + up * 0.1, up, 0.26, 0.155);
        limb(SKIN, hip + up * 0.62, up, 0.03, 0.095);
        limb(HAIR, hip + up * 0.65 - DVec3::X * 0.02, up, 0.015, 0.098);
        for own_side in [-1.0, 1.0] {
            limb(
                SLEEVE,
                hip + DVec3::new(0.0, -0.04, 0.09 * own_side),
                DVec3::new(0.9, -0.3, 0.3 * own_side),
                0.4,
                0.075,
            );
            // The hand on the paddle's side has the shaft, and the other the grip.
            let (shoulder, hand) =
                (hip + up * 0.44 + across * (0.18 * own_side), own(SHAFT - 0.25 * (1.0 + side * own_side)));
            let (way, half) = ((hand - shoulder) / 2.0).normalize_and_length();
            let outward = DVec3::new(-0.3, -1.0, own_side).reject_from_normalized(way).normalize_or_zero();
            let elbow =
                shoulder + way * half.min(LIMB) + outward * (LIMB * LIMB - half * half).max(0.0).sqrt();
            let forearm = (hand - elbow).normalize_or(way);
            limb(SLEEVE, shoulder, (elbow - shoulder) / LIMB, LIMB, 0.048);
            limb(SKIN, elbow, forearm, LIMB, 0.036);
        }
    }
}

fn surface(cells: [u32; 2], place: &dyn Fn(f64, f64) -> DVec3) -> Soup {
    let mut soup = Soup::default();
    panels::sheet(cells, &|u, v| place(2.0 * u - 1.0, 2.0 * v - 1.0), &mut soup);
    soup.welded()
}

/// Its points lie closest at the keel and the gunwales, where the sections turn most for their parameter.
fn skin() -> Soup {
    surface([48, 32], &|along, across| {
        let out = across.abs();
        hull_point(along, (out * out * (3.0 - 2.0 * out)).copysign(across))
    })
}

/// The inside, with a floor.
fn lining() -> Soup {
    surface([48, 32], &|along, across| {
        let point = hull_point(along, -across) * DVec3::new(0.985, 1.0, 0.93);
        point.with_y(point.y.max(0.16))
    })
}

/// Level, and just under the gunwales.
fn lid() -> Soup {
    surface([48, 1], &|along, across| {
        (hull_point(along, -1.0) * DVec3::new(0.98, 1.0, 0.92 * across)).with_y(panels::HULL.y - 0.02)
    })
}

fn gunwales() -> Soup {
    surface([96, 8], &|round, tube| {
        let (sin, cos) = libm::sincos(std::f64::consts::PI * tube);
        (hull_point(1.0 - 2.0 * round.abs(), 1.0) * DVec3::new(1.0, 1.0, 0.965)
            + DVec3::new(0.0, 0.02 * sin, 0.028 * cos))
            * DVec3::new(1.0, 1.0, if round < 0.0 { -1.0 } else { 1.0 })
    })
}

fn single(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().into()
}

impl Afloat {
    fn pieces(&self, scene: &Scene, rigid: &Rigid) -> Vec<Piece> {
        let mut pieces = Pieces::default();
        let is_lake = self.water.as_ref().is_some_and(|it| it.is_open() && it.settings.depth >= 0.1);
        let bed = if is_lake { SAND } else { TILE };
        for (index, part) in scene.water().map_or(Vec::new(), basin).into_iter().enumerate() {
            pieces.add(if index == 0 { bed } else { WALL }, None, part, None);
        }
        let solids = scene.objects.iter().filter(|it| it.traits().is_some()).zip(rigid.bodies());
        for (index, (object, body)) in solids.enumerate() {
            match object {
                Object::Canoe(_) => pieces.add_canoe(body),
                Object::Paddle(_) => {
                    let color = body.traits.color.unwrap_or(WOOD);
                    pieces.add_surface(color, body, panels::blade);
                    pieces.0.last_mut().into_iter().for_each(|piece| piece.blade = Some(index));
                    body.parts[1..].iter().for_each(|part| pieces.add(color, Some(body), part.clone(), None));
                }
                _ => {}
            }
        }
        self.paddlers
            .iter()
            .for_each(|it| pieces.add_paddler(&rigid.bodies()[it.canoe], &rigid.bodies()[it.paddle]));
        pieces.0
    }

    pub fn add_to_stage(&self, scene: &Scene, rigid: &Rigid, stage: &mut Stage) {
        stage.solids.extend(self.pieces(scene, rigid).into_iter().map(
            |Piece { color, finish, part, surface, .. }| {
                let color = single(color.into());
                let Some(Soup { points, triangles }) = surface.map(|it| it()) else {
                    return StageSolid::new(color, part.shape);
                };
                let positions = points.into_iter().map(single).collect();
                StageSolid::meshed(
                    color,
                    StageMesh { positions, triangles, crease: 50.0, ..StageMesh::default() },
                    finish,
                )
            },
        ));
        stage.water = self.water.as_ref().map(|water| StageWater {
            resolution: water.settings.resolution,
            cell: water.cell.as_vec2().into(),
            level: water.settings.level as f32,
            depth: water.settings.depth as f32,
            color: single(water.settings.color.unwrap_or(WATER).into()),
            is_open: water.is_open(),
            current: water.settings.current.map(|it| it as f32),
        });
    }

    pub fn add_to_pose(&self, scene: &Scene, rigid: &Rigid, time: f64, pose: &mut Pose) {
        for Piece { part, blade, .. } in self.pieces(scene, rigid) {
            if let Some((body, immersion)) = blade.and_then(|body| Some((body, self.immersion(body)?))) {
                let is_shown =
                    scene.view.map && scene.water().is_some_and(|it| it.resistance == Resistance::Map);
                pose.pressures
                    .extend(is_shown.then(|| (pose.solids.len() as u32, self.blade_pressures(body, rigid))));
                let arrow = [part.position, part.position + immersion.water_force * ARROW].map(single);
                pose.arrows.extend((scene.view.arrows && immersion.wetted_area > 0.0).then_some(arrow));
            }
            pose.solids.push(Placement {
                position: single(part.position),
                rotation: part.rotation.as_quat().to_array(),
            });
        }
        pose.hands.extend(self.stirrers.iter().map(|it| single(it.position)));
        pose.water = self.water.as_ref().map(|water| WaterPose {
            origin: water.origin.as_vec2().into(),
            time: time as f32,
            cells: water.picture(),
        });
    }

    fn blade_pressures(&self, index: usize, rigid: &Rigid) -> Vec<f32> {
        let (body, blade) = (&rigid.bodies()[index], &self.immersed[index].floats[0]);
        let mut pressures = vec![0.0; blade.float.panel_count()];
        let mut note = |triangle: usize, pressure: f64, speed: f64| {
            pressures[triangle] = (pressure / (speed * speed).max(SLOWEST * SLOWEST)) as f32;
        };
        if let Some(water) = &self.water {
            let placed = (&*blade.float, blade.placing(body.position(), body.rotation));
            water.press(
                placed,
                &body.inertia,
                1.0,
                (&mut Load::default(), &mut Trace::default()),
                Some(&mut note),
            );
        }
        pressures
    }
}
