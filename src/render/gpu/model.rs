//! One cloth or solid on the GPU.

use std::ops::Range;

use glam::{DVec3, Quat, Vec2, Vec3};
use wgpu::BufferUsages;

use super::resources::{Buffer, Gpu};
use super::uniforms::Object;
use crate::render::camera::Eye;
use crate::render::image::Wrap;
use crate::render::mesh::{Mesh, Vertex};
use crate::render::sheet::Sheet;
use crate::render::{clearance, color};
use crate::world::picture::{Placement, Stage, StageCloth, StageSolid};

/// Vertices, with one index buffer that holds the triangles and then each kind of wire.
pub struct Geometry {
    pub vertices: Buffer,
    indices: Buffer,
    triangles: Range<u32>,
    wires: Vec<Range<u32>>,
}

impl Geometry {
    fn new(gpu: &Gpu, vertices: &[Vertex], triangles: &[[u32; 3]], wires: &[Vec<[u32; 2]>]) -> Self {
        let mut indices = Vec::new();
        let mut append = |more: &[u32]| {
            let start = indices.len() as u32;
            indices.extend_from_slice(more);
            start..indices.len() as u32
        };
        Self {
            triangles: append(triangles.as_flattened()),
            wires: wires.iter().map(|kind| append(kind.as_flattened())).collect(),
            vertices: gpu.buffer_of(BufferUsages::VERTEX, vertices),
            indices: gpu.buffer_of(BufferUsages::INDEX, &indices),
        }
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, indices: &Range<u32>, instances: Range<u32>) {
        if !indices.is_empty() {
            pass.set_vertex_buffer(0, self.vertices.0.slice(..));
            pass.set_index_buffer(self.indices.0.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(indices.clone(), 0, instances);
        }
    }
}

pub enum Body {
    Cloth(Sheet, Geometry),
    Solid { geometry: Geometry, half_thickness: f32 },
    Plane,
}

pub struct Model {
    pub body: Body,
    pub placement: Placement,
    wrap: Wrap,
    object: Object,
    uniforms: Buffer,
    group: wgpu::BindGroup,
}

impl Model {
    pub fn cloth(
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        cloth: &StageCloth,
        points: &[[f32; 4]],
        stage: &Stage,
    ) -> Self {
        let sheet = Sheet::new(cloth, points);
        let size = sheet.size();
        let geometry = Geometry::new(gpu, sheet.vertices(), sheet.triangles(), &cloth.wires);
        let object = Object {
            color: cloth.color.map(color::decode),
            size: size.into(),
            spacing: clearance::span(cloth) * std::f32::consts::FRAC_1_SQRT_2,
            depth_lead: clearance::depth_lead(cloth, stage),
            ..Object::default()
        };
        Self::new(gpu, layout, Body::Cloth(sheet, geometry), Wrap::Cover(size), object)
    }

    pub fn solid(gpu: &Gpu, layout: &wgpu::BindGroupLayout, solid: &StageSolid, mesh: Option<Mesh>) -> Self {
        let object = Object { color: solid.color.map(color::decode), ..Object::default() };
        let Some(Mesh { vertices, triangles, edges, wrap, spacing }) = mesh else {
            return Self::new(gpu, layout, Body::Plane, Wrap::Cover(Vec2::ONE), object);
        };
        let body = Body::Solid {
            geometry: Geometry::new(gpu, &vertices, &triangles, &[edges]),
            half_thickness: clearance::half_thickness(solid.shape),
        };
        Self::new(gpu, layout, body, wrap, Object { spacing, ..object })
    }

    fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, body: Body, wrap: Wrap, object: Object) -> Self {
        let uniforms = gpu.buffer(BufferUsages::UNIFORM, size_of::<Object>());
        let group = gpu.bind(layout, &[uniforms.0.as_entire_binding()]);
        let placement = Placement { position: [0.0; 3], rotation: Quat::IDENTITY.to_array() };
        Self { body, placement, wrap, object, uniforms, group }
    }

    /// Tells the shaders where the model is in this frame, and how the image lies on it.
    pub fn prepare(&self, gpu: &Gpu, eye: &Eye, image_aspect: f32, displacement: f32) {
        // Cloth is raised and solids are carved, so that neither moves into the other.
        let lift = match self.body {
            Body::Solid { half_thickness, .. } => [-displacement.min(0.5 * half_thickness), 0.0],
            _ => [0.0, displacement],
        };
        let object = Object {
            rotation: self.placement.rotation,
            position: (self.position() - eye.position).as_vec3().into(),
            image_size: self.wrap.copy_size(image_aspect).into(),
            lift,
            ..self.object
        };
        gpu.write(&self.uniforms, &[object]);
    }

    fn position(&self) -> DVec3 {
        Vec3::from(self.placement.position).as_dvec3()
    }

    fn geometry(&self) -> Option<&Geometry> {
        match &self.body {
            Body::Cloth(_, geometry) | Body::Solid { geometry, .. } => Some(geometry),
            Body::Plane => None,
        }
    }

    pub fn draw_triangles(&self, pass: &mut wgpu::RenderPass) {
        if let Some(geometry) = self.geometry() {
            pass.set_bind_group(1, &self.group, &[]);
            geometry.draw(pass, &geometry.triangles, 0..1);
        }
    }

    pub fn draw_wires(&self, pass: &mut wgpu::RenderPass, kind: usize, instances: Range<u32>) {
        if let Some(geometry) = self.geometry() {
            pass.set_bind_group(1, &self.group, &[]);
            geometry.draw(pass, &geometry.wires[kind], instances);
        }
    }

    /// Draws the model if it is a plane with the eye in front of it. From behind it would hide everything.
    pub fn draw_plane(&self, pass: &mut wgpu::RenderPass, eye: &Eye) {
        let normal = (Quat::from_array(self.placement.rotation) * Vec3::Y).as_dvec3();
        let height = normal.dot(eye.position - self.position());
        if matches!(self.body, Body::Plane) && height > 1e-3 * eye.near() {
            pass.set_bind_group(1, &self.group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
