//! The heads of pins, and the rings that show where hands hold the cloth.

use wgpu::BufferUsages;

use super::resources::{Buffer, Gpu};
use crate::render::clearance;
use crate::world::picture::{Pose, Stage};

/// More pins than this are taken to stand in rows, and get heads small enough not to touch.
const FEW_PINS: usize = 16;

pub struct Marks {
    /// A position and a radius in metres. A hand's radius is 0: its ring has a fixed size on the screen.
    instances: Vec<[f32; 4]>,
    buffer: Buffer,
    lone_radius: f32,
    row_radius: f32,
}

impl Marks {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer(BufferUsages::VERTEX, 0);
        Self { instances: Vec::new(), buffer, lone_radius: 0.0, row_radius: 0.0 }
    }

    pub fn restage(&mut self, stage: &Stage) {
        let cloths = || stage.cloths.iter();
        // A head that is no wider than its strand would be hidden in it.
        let least =
            cloths().filter(|c| c.triangles.is_empty()).map(|c| 1.5 * c.strand_radius).fold(1e-9, f32::max);
        self.lone_radius = cloths().map(|c| 0.011 * (c.size[0] * c.size[1]).sqrt()).fold(least, f32::max);
        let beside = cloths().filter(|c| !c.triangles.is_empty()).map(|c| 0.2 * clearance::span(c));
        self.row_radius = beside.fold(0.7 * self.lone_radius, f32::min).max(least);
    }

    pub fn update(&mut self, gpu: &Gpu, pose: &Pose) {
        let radius = if pose.pins.len() > FEW_PINS { self.row_radius } else { self.lone_radius };
        self.instances.clear();
        self.instances.extend(pose.pins.iter().map(|&[x, y, z]| [x, y, z, radius]));
        self.instances.extend(pose.hands.iter().map(|&[x, y, z]| [x, y, z, 0.0]));
        gpu.fill(&mut self.buffer, &self.instances);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if !self.instances.is_empty() {
            pass.set_vertex_buffer(0, self.buffer.0.slice(..));
            pass.draw(0..6, 0..self.instances.len() as u32);
        }
    }
}
