//! What there is to draw, as plain data.
//!
//! The renderer is a wasm module of its own, so that one back end can replace another while the world runs
//! on. These types cross between the modules as `postcard` bytes, which are never stored.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::scissors::Scissors;
use super::{World, figures};
use crate::geometry::Shape;

/// What changes rarely. Colours are sRGB, 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub cloths: Vec<StageCloth>,
    pub solids: Vec<StageSolid>,
    pub water: Option<StageWater>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StageWater {
    /// Cells along x and z, and one cell's size in metres.
    pub resolution: [u32; 2],
    pub cell: [f32; 2],
    /// The still surface's height, and the depth of the flat bed below it, in metres. The bed is one of the solids.
    pub level: f32,
    pub depth: f32,
    /// Of deep water.
    pub color: [f32; 3],
    /// Whether still water goes on to the horizon beyond the cells. Their heights then fade to zero at the edges.
    pub is_open: bool,
    /// Along x and z, in m/s.
    pub current: [f32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StageCloth {
    pub color: [f32; 3],
    /// The flat cloth's extent along warp and weft, in metres.
    pub size: [f32; 2],
    /// Each vertex's place on the flat cloth, in metres along warp and weft.
    pub rest: Vec<[f32; 2]>,
    /// The directions in which warp and weft started.
    pub axes: [[f32; 3]; 2],
    /// Consistently wound.
    pub triangles: Vec<[u32; 3]>,
    /// The structural, shear and bending springs in use. Woven cloth has its yarn segments as the first kind.
    pub wires: [Vec<[u32; 2]>; 3],
    /// Ropes and bare yarns: chains of vertices, and their radius in metres.
    pub strands: Vec<Vec<u32>>,
    pub strand_radius: f32,
    /// Whether it is a garment, which the view may colour by a map.
    pub is_worn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageSolid {
    pub color: [f32; 3],
    /// With a `mesh`, only a shape that holds it.
    pub shape: Shape,
    /// Drawn in place of the shape.
    pub mesh: Option<StageMesh>,
    pub finish: Finish,
}

impl StageSolid {
    pub fn new(color: [f32; 3], shape: Shape) -> Self {
        Self { color, shape, mesh: None, finish: Finish::Paint }
    }

    pub fn meshed(color: [f32; 3], mesh: StageMesh, finish: Finish) -> Self {
        let reach = mesh.positions.iter().fold(Vec3::ZERO, |reach, &it| reach.max(Vec3::from(it).abs()));
        Self { color, shape: Shape::Box { half_size: reach.as_dvec3() }, mesh: Some(mesh), finish }
    }
}

/// A solid's own surface, in its own frame. Both sides are drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StageMesh {
    pub positions: Vec<[f32; 3]>,
    /// Anticlockwise, seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// Triangles that share a vertex are shaded as one smooth surface if they meet at less than this, in degrees.
    pub crease: f32,
    /// Whether contact finds its triangles through a tree of boxes, which the view may show.
    pub has_tree: bool,
    /// The two ends and the radius of the capsules that stand for it in contact, which the view may show instead.
    pub capsules: Vec<([[f32; 3]; 2], f32)>,
}

/// What a solid seems made of, under the `fabric` shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    Paint,
    Plastic,
    Metal,
    /// In a scene without water, paint.
    Stone,
    /// Never seen, under any shader. It hides the water behind it, and so keeps an open hull dry.
    Lid,
}

/// What changes every frame, in the order of the [`Stage`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// For each cloth and vertex: x, y, z, and the greatest strain of the yarns or springs that meet there.
    pub cloths: Vec<Vec<[f32; 4]>>,
    pub solids: Vec<Placement>,
    /// Where the pinned vertices are.
    pub pins: Vec<[f32; 3]>,
    /// Where the vertices and the points of solids that hands hold are.
    pub hands: Vec<[f32; 3]>,
    pub water: Option<WaterPose>,
    /// The water's force on each paddle, from its tail to its head.
    pub arrows: Vec<[[f32; 3]; 2]>,
    /// A meshed solid's index, and for each of its triangles the pressure coefficient from its resistance map, which
    /// lies within about -1.5 and 1.
    pub pressures: Vec<(u32, Vec<f32>)>,
    /// What is shown of the bodies. They are no part of the stage, since a cut-away changes their triangles.
    pub surfaces: Vec<Surface>,
}

/// A vertex of any surface, as the shaders read it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub strain: f32,
    pub normal: [f32; 3],
    /// Positive in a hollow of the front side, negative in one of the back. About 1 in a tight fold.
    pub hollow: f32,
    /// Metres from the middle of the unrolled surface: right and down, seen from the front.
    pub place: [f32; 2],
    /// How freely displacement moves it, 0 to 1. It is 0 where the image has a seam, which would open.
    pub relief: f32,
}

/// A part of a body, in the world and ready to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    pub look: Look,
    pub color: [f32; 3],
    #[serde(with = "raw")]
    pub vertices: Vec<Vertex>,
    /// Anticlockwise, seen from outside.
    #[serde(with = "raw")]
    pub triangles: Vec<[u32; 3]>,
    #[serde(with = "raw")]
    pub wires: Vec<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    /// The only one that follows the view's shader.
    Skin,
    Paint,
    Metal,
    /// A vertex's `strain` is the share of tendon, and its `place` counts turns round the belly.
    Muscle,
    /// A vertex's `strain` is its stress over the end of the scale.
    Stress,
    /// See-through, and without a shadow.
    Ghost,
    /// In front of everything, and without a shadow.
    Handle,
}

/// Long arrays cross as one block of bytes, since both modules have the same layout.
mod raw {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(items: &[T], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytemuck::cast_slice(items))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(from).map(bytemuck::pod_collect_to_vec)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WaterPose {
    /// The x and z of the first cell's centre. It moves by whole cells when the water follows a body.
    pub origin: [f32; 2],
    /// In seconds.
    pub time: f32,
    /// For each cell, x fastest: the surface's height over the level in metres, and foam from 0 to about 1.
    /// Cells inside fixed solids have neither.
    pub cells: Vec<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
}

fn single<const N: usize>(values: [f64; N]) -> [f32; N] {
    values.map(|value| value as f32)
}

impl World {
    /// Changes whenever [`Self::stage`] may have.
    pub fn stage_revision(&self) -> u32 {
        self.stage_revision
    }

    pub fn stage(&self) -> Stage {
        let cloths = self.cloths.iter().zip(self.cloth_colors()).map(|(cloth, color)| {
            let ((size, rest), (strands, radius)) = (cloth.flat(), cloth.strands());
            StageCloth {
                is_worn: false,
                color: single(color),
                size: single(size),
                axes: cloth.axes().map(|axis| single(axis.into())),
                rest: rest.into_iter().map(single).collect(),
                triangles: cloth.triangles().to_vec(),
                wires: cloth.wires(),
                strands,
                strand_radius: radius as f32,
            }
        });
        let mut stage = Stage {
            cloths: cloths.collect(),
            solids: figures::stage(&self.current, &self.solids)
                .chain(self.scissors.iter().flat_map(Scissors::stage))
                .collect(),
            water: None,
        };
        self.people.add_to_stage(&mut stage);
        self.afloat.iter().for_each(|it| it.add_to_stage(&self.current, &self.solids, &mut stage));
        stage
    }

    /// Without the bodies, whose picture depends on the view: [`Self::pose_with_bodies`] has them too.
    pub fn pose(&self) -> Pose {
        let mut pose = Pose::default();
        for cloth in &self.cloths {
            let points = cloth.positions();
            let strained = points.iter().zip(cloth.vertex_strains());
            pose.cloths.push(strained.map(|(point, strain)| single(point.extend(strain).into())).collect());
            let pinned = points.iter().zip(cloth.pinned()).filter(|(_, pinned)| **pinned);
            pose.pins.extend(pinned.map(|(point, _)| single(point.to_array())));
            pose.hands.extend(cloth.held().map(|point| single(point.into())));
        }
        self.people.add_to_pose(&mut pose);
        pose.hands.extend(self.solids.held().map(|point| single(point.into())));
        pose.solids = figures::placements(&self.current, &self.solids).collect();
        pose.solids.extend(self.scissors.iter().flat_map(Scissors::placements));
        self.afloat.iter().for_each(|it| it.add_to_pose(&self.current, &self.solids, self.time(), &mut pose));
        pose
    }
}
