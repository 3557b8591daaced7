//! How a body appears in a picture: the layer that the view asks for, and those that its cut-away lays bare.

mod flesh;
mod inner;
mod peel;
mod shapes;
mod surface;

use glam::DVec3;

use self::peel::Peel;
use super::World;
use super::palette::SKIN;
use super::picture::{Look, Pose, Surface};
use crate::body::Body;
use crate::garment::Scale;
use crate::scene::{GarmentMap, Layer, Shader, Tool, View};

/// The grey of the copy that linear blend skinning moves.
const LINEAR_SKIN: [f32; 3] = [0.66, 0.7, 0.76];

impl World {
    /// [`Self::pose`], with the bodies as the view shows them. Where it compares, each has a copy `beside` it.
    pub fn pose_with_bodies(&self, view: &View, beside: DVec3) -> Pose {
        let mut pose = self.pose();
        for body in self.bodies() {
            pose.surfaces.extend(layers(body, view));
            pose.surfaces.extend(inner::dumbbells(body, DVec3::ZERO));
            if view.compare {
                let points: Vec<_> = body.linear_skin().iter().map(|point| point + beside).collect();
                pose.surfaces.push(wired(flesh::skin(body, &points, LINEAR_SKIN), view));
                pose.surfaces.extend(inner::dumbbells(body, beside));
            }
            pose.hands.extend(body.held().iter().map(|point| point.as_vec3().to_array()));
        }
        if view.garment_map != GarmentMap::None {
            // Garments come last among the cloths, and are drawn by the strain shader.
            let (scale, worn) = (Scale::new(view.garment_map), self.garments().collect::<Vec<_>>());
            for (vertices, worn) in pose.cloths.iter_mut().rev().zip(worn.into_iter().rev()) {
                let values = worn.map(view.garment_map);
                for (vertex, &particle) in vertices.iter_mut().zip(&worn.cut().particle) {
                    vertex[3] = (scale.share(values[particle as usize]) * view.strain_scale) as f32;
                }
            }
        }
        if view.tool == Tool::Pose {
            pose.surfaces.extend(self.bodies().flat_map(inner::handles));
        }
        pose.surfaces.retain(|it| !it.triangles.is_empty() || !it.wires.is_empty());
        pose
    }
}

fn layers(body: &Body, view: &View) -> Vec<Surface> {
    let peel = Peel::new(body, view);
    let color = body.settings().color.unwrap_or(SKIN).map(|it| it as f32);
    let mut skin = flesh::skin(body, &body.skin(), color);
    let depths: Vec<_> = body.rig().points.iter().map(|&point| peel.depth(point)).collect();
    let mut surfaces = Vec::new();

    // Where the skin and the tetrahedra are gone, a ghost of the skin keeps the figure's outline.
    if let Some(hollow) = peel.hollow() {
        surfaces.push(Surface { look: Look::Ghost, ..skin.clone() }.clipped(&depths, hollow));
    }
    if let Some(span) = peel.span(Layer::Skin) {
        if view.stress {
            skin.chart(&body.skin_stress(), view.stress_scale);
        }
        surfaces.push(wired(skin.clipped(&depths, span), view));
    }
    if let Some(span) = peel.span(Layer::Tetrahedra) {
        surfaces.push(flesh::tetrahedra(body, &peel, span, view));
    }
    if let Some(span) = peel.span(Layer::Middle) {
        surfaces.push(inner::middle(body, &peel, span));
    }
    if let Some(span) = peel.span(Layer::Muscles) {
        surfaces.extend(inner::muscles(body, &peel, span));
    }
    if let Some(span) = peel.span(Layer::Skeleton) {
        surfaces.push(inner::skeleton(body, &peel, span));
    }
    surfaces
}

fn wired(mut skin: Surface, view: &View) -> Surface {
    if view.shader == Shader::Wireframe {
        // A closed surface has each edge once in each direction.
        let sides = skin.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        skin.wires = sides.filter(|[from, to]| from < to).collect();
    }
    skin
}
