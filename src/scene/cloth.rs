//! A cloth as a scene file describes it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fabric::{Fabric, FabricChoice};

/// A rectangle of cloth, or a mesh of it. A rectangle's vertex (i, j), i along the warp and j along the weft, has
/// the index j * resolution\[0\] + i.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Cloth {
    /// Default: the type, numbered from the second on.
    pub name: String,
    /// Metres along the warp, then the weft. Default (1, 1).
    pub size: [f64; 2],
    /// Vertices along the warp, then the weft. Default (32, 32).
    pub resolution: [u32; 2],
    /// The first corner, in metres. Default (-0.5, 1, -0.5).
    pub origin: [f64; 3],
    /// The warp's direction; for a mesh, in the vertices' own coordinates. Default (0, 0, 1).
    pub warp: [f64; 3],
    /// The weft's direction, at a right angle to the warp. Default (1, 0, 0).
    pub weft: [f64; 3],
    /// In place of the rectangle, a mesh in its shape at rest: rows of x, y, z.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub vertices: Arc<[[f64; 3]]>,
    /// Rows of three vertices, counted from 0.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub triangles: Arc<[[u32; 3]]>,
    /// On the command line, an .obj, .gltf or .glb file beside the scene, in place of those two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Of a mesh's origin, in metres. Default (0, 0, 0).
    pub position: [f64; 3],
    /// Of a mesh, in degrees about x, then y, then z. Default (0, 0, 0).
    pub rotation: [f64; 3],
    /// Metres in a unit of a mesh's vertices. Default 1.
    pub scale: f64,
    /// Default "woven".
    pub model: Model,
    /// The material of all models but "springs": a preset's name, or values.
    pub fabric: FabricChoice,
    /// The spring model's values.
    pub springs: Springs,
    /// Default: "tuned" for "woven", "verlet" for "springs", "newton" for "breen", "runge_kutta" for "eberhardt".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub integrator: Option<Integrator>,
    /// Steps in a frame of 1/60 s, for "verlet" and "euler". Default: 45 for springs, and as many as
    /// Verlet needs to be stable for woven cloth. For "newton" and "stochastic", steps of the search; by default,
    /// the fewer the finer the mesh. The other integrators choose their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub substeps: Option<u32>,
    /// The rate at which velocity decays, in 1/s. Default 0.
    pub damping: f64,
    /// A factor on the aerodynamic force. Default 1.
    pub air_drag: f64,
    /// Its mass over the volume of water that it displaces, in kg/m3. Soaked cloth has its fibres' density, such as
    /// 1540 for cotton. Default: its mass per area over its thickness, as if it kept the water out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wet_density: Option<f64>,
    /// Whether the cloth collides with itself. Default true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub self_collision: Option<bool>,
    /// For "breen": the distance within which particles repel, in metres. Default: three quarters of the mesh's
    /// spacing, which is about the least that keeps particles from slipping between others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repulsion: Option<f64>,
    /// How far from a cut or a tear woven cloth gives way to single yarns, in metres. Default 0: it does not.
    pub fray: f64,
    /// Vertices that start inside one of these boxes are held. Two held rows clamp the cloth.
    pub pins: Vec<PinBox>,
    /// Red, green and blue in sRGB, 0 to 1. Default: from a palette.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
}

impl Default for Cloth {
    fn default() -> Self {
        Self {
            name: String::new(),
            size: [1.0; 2],
            resolution: [32; 2],
            origin: [-0.5, 1.0, -0.5],
            warp: [0.0, 0.0, 1.0],
            weft: [1.0, 0.0, 0.0],
            vertices: Arc::default(),
            triangles: Arc::default(),
            file: None,
            position: [0.0; 3],
            rotation: [0.0; 3],
            scale: 1.0,
            model: Model::Woven,
            fabric: FabricChoice::Values(Fabric::default()),
            springs: Springs::default(),
            integrator: None,
            substeps: None,
            damping: 0.0,
            air_drag: 1.0,
            wet_density: None,
            self_collision: None,
            repulsion: None,
            fray: 0.0,
            pins: Vec::new(),
            color: None,
        }
    }
}

impl Cloth {
    /// The integrator that the cloth names, or its model's default.
    pub fn integrator(&self) -> Integrator {
        self.integrator.unwrap_or(self.model.integrators()[0])
    }

    /// The greater of its mesh's two spacings, in metres.
    pub fn spacing(&self) -> f64 {
        let along = |axis: usize| self.size[axis] / f64::from(self.resolution[axis] - 1);
        along(0).max(along(1))
    }

    /// `repulsion`, or its default.
    pub fn repulsion(&self) -> f64 {
        self.repulsion.unwrap_or(0.75 * self.spacing())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Model {
    /// Stretch along the yarns, trellis shear and bending, in physical units.
    Woven,
    /// The classroom model: point masses and springs.
    Springs,
    /// Breen and House's: woven cloth and a repulsion between its particles, at its least energy. It has no motion.
    Breen,
    /// Eberhardt's: woven cloth, moved by Runge-Kutta steps of adaptive length.
    Eberhardt,
}

impl Model {
    /// Whether it is made of a `fabric`.
    pub fn is_woven(self) -> bool {
        self != Self::Springs
    }

    /// Those that it can take, its default first.
    pub fn integrators(self) -> &'static [Integrator] {
        match self {
            Self::Woven => &[Integrator::Tuned, Integrator::Verlet, Integrator::Euler],
            Self::Springs => &[Integrator::Verlet, Integrator::Euler],
            Self::Breen => &[Integrator::Newton, Integrator::Stochastic],
            Self::Eberhardt => &[Integrator::RungeKutta],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Integrator {
    /// Solves each yarn line whole. For woven cloth only.
    #[default]
    Tuned,
    /// Explicit, and keeps energy while its step is short enough.
    Verlet,
    /// Explicit Euler, which gains energy at every step.
    Euler,
    /// The fast minimiser, for "breen".
    Newton,
    /// Breen's own descent, one particle at a time, for "breen".
    Stochastic,
    /// Of fourth order, with steps as long as their error allows, for "eberhardt".
    RungeKutta,
}

/// The classroom model's values. The defaults are those of Berkeley's CS184.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Springs {
    /// Each spring's stiffness in N/m, whatever the resolution; bending springs have a fifth of it. Default 5000.
    pub ks: f64,
    /// Mass per area in kg/m2. Default 150, a thousand times a real fabric's.
    pub density: f64,
    /// Percent of velocity lost in each substep. Default 0.2.
    pub damping: f64,
    /// A particle's radius against other particles, in metres. Default 0.0095.
    pub thickness: f64,
    /// Springs to the four neighbours. Default true.
    pub structural: bool,
    /// Springs along both diagonals. Default true.
    pub shear: bool,
    /// Springs to the particles two away. Default true.
    pub bending: bool,
    /// Provot's limit: shorten each spring that is over 10 % too long. Default true.
    pub provot: bool,
    /// How particles meet solids. Default "coulomb".
    pub contact: SolidContact,
    /// Each particle starts up to this far off the cloth's plane, in metres. Default 0.
    pub jitter: f64,
    /// A spring breaks when it pulls harder than this, in N. Without it none does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_force: Option<f64>,
}

impl Default for Springs {
    fn default() -> Self {
        Self {
            ks: 5000.0,
            density: 150.0,
            damping: 0.2,
            thickness: 0.0095,
            structural: true,
            shear: true,
            bending: true,
            provot: true,
            contact: SolidContact::Coulomb,
            jitter: 0.0,
            max_force: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SolidContact {
    /// Sticks below the friction angle and slides above it, with the solid's coefficient.
    Coulomb,
    /// CS184's rule: a touching particle goes only (1 - friction) of its way, and planes are two-sided.
    Cs184,
}

/// An axis-aligned box, in metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PinBox {
    pub min: [f64; 3],
    pub max: [f64; 3],
}
