//! Everything on the stage, in its latest pose, and the order in which it is drawn.

use super::marks::Marks;
use super::model::{Body, Model};
use super::pipelines::{Job, Pipelines};
use super::resources::Gpu;
use crate::render::camera::Eye;
use crate::render::light::Bounds;
use crate::render::mesh::{Detail, Mesh};
use crate::scene::{Shader, View};
use crate::world::picture::{Pose, Stage};

/// `wire_vertex` reads an instance's number as this many times the wire's colour, plus the stroke.
const STROKES: u32 = 4;

/// The colour of a solid's wires, after those of the three kinds of spring.
const SOLID_WIRES: u32 = 3;

pub struct Cast {
    cloths: Vec<Model>,
    solids: Vec<Model>,
    sphere_segments: u32,
    marks: Marks,
    pub bounds: Bounds,
}

impl Cast {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, stage: &Stage, pose: &Pose, view: &View) -> Self {
        let cloths = stage.cloths.iter().zip(&pose.cloths);
        Self {
            cloths: cloths.map(|(cloth, points)| Model::cloth(gpu, layout, cloth, points, stage)).collect(),
            solids: solids(gpu, layout, stage, view).collect(),
            sphere_segments: view.sphere_segments,
            marks: Marks::new(gpu, stage),
            bounds: Bounds::EMPTY,
        }
    }

    /// Meshes the solids again if the view asks for another number of sphere segments.
    pub fn follow_view(&mut self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, stage: &Stage, view: &View) {
        if self.sphere_segments == view.sphere_segments {
            return;
        }
        self.sphere_segments = view.sphere_segments;
        for (old, mut new) in self.solids.iter_mut().zip(solids(gpu, layout, stage, view)) {
            new.placement = old.placement;
            *old = new;
        }
    }

    pub fn update(&mut self, gpu: &Gpu, stage: &Stage, pose: &Pose) {
        self.bounds = Bounds::of(stage, pose);
        for (model, points) in self.cloths.iter_mut().zip(&pose.cloths) {
            if let Body::Cloth(sheet, geometry) = &mut model.body {
                sheet.update(points);
                gpu.write(&geometry.vertices, sheet.vertices());
            }
        }
        for (model, &placement) in self.solids.iter_mut().zip(&pose.solids) {
            model.placement = placement;
        }
        self.marks.update(gpu, pose);
    }

    pub fn models(&self) -> impl Iterator<Item = &Model> {
        self.cloths.iter().chain(&self.solids)
    }

    /// Draws the opaque things, those likely to be in front first, so that few hidden pixels are shaded.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipelines: &mut Pipelines, eye: &Eye, view: &View) {
        if view.shader != Shader::Wireframe {
            pass.set_pipeline(pipelines.get(Job::Cloth(view.shader)));
            self.cloths.iter().for_each(|cloth| cloth.draw_triangles(pass));
        }
        pass.set_pipeline(pipelines.get(Job::Solid(view.shader)));
        self.solids.iter().for_each(|solid| solid.draw_triangles(pass));
        pass.set_pipeline(pipelines.get(Job::Plane));
        self.solids.iter().for_each(|solid| solid.draw_plane(pass, eye));
    }

    /// Lines are one pixel wide, so on a large picture each is drawn in several strokes side by side.
    pub fn draw_wires(&self, pass: &mut wgpu::RenderPass, view: &View, [width, height]: [u32; 2]) {
        let strokes = if width.min(height) > 1100 { STROKES } else { 1 };
        let instances = |color: u32| color * STROKES..color * STROKES + strokes;
        self.solids.iter().for_each(|solid| solid.draw_wires(pass, 0, instances(SOLID_WIRES)));
        for (kind, shown) in [(2, view.wire_bending), (1, view.wire_shear), (0, view.wire_structural)] {
            if shown {
                self.cloths.iter().for_each(|cloth| cloth.draw_wires(pass, kind as usize, instances(kind)));
            }
        }
    }

    pub fn draw_marks(&self, pass: &mut wgpu::RenderPass) {
        self.marks.draw(pass);
    }
}

fn solids(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    stage: &Stage,
    view: &View,
) -> impl Iterator<Item = Model> {
    let detail = Detail::of(stage, view.sphere_segments);
    stage.solids.iter().map(move |solid| Model::solid(gpu, layout, solid, Mesh::of(solid.shape, detail)))
}
