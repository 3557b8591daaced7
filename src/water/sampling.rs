//! What can be read off the water.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;

use super::Water;
use super::waves::LEAD;
use crate::contact::Fluid;
use crate::geometry::Order;
use crate::scene::FRAME;

/// The churn that shows as full foam, in J/m2. It is for the picture alone.
const FOAM: f32 = 150.0;

/// Water's measures at one moment, in SI units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// Of the water in the rectangle, in m3.
    pub volume: f64,
    /// The surface's least and greatest height over the level, in metres.
    pub trough: f64,
    pub crest: f64,
    /// Its height over the level at each gauge.
    pub gauges: Vec<f64>,
    /// The rectangle's middle: x and z.
    pub centre: DVec2,
    /// Of the waves, in a frame.
    pub steps: u32,
}

impl Water {
    /// Between the four values round a place, which is counted in cells. Beyond the edge it is the edge's.
    #[inline(always)]
    fn between(&self, values: &[f32], place: DVec2) -> f64 {
        let [columns, rows] = self.waves.resolution;
        let (x, z) = (
            place.x.at_least(0.0).at_most(columns as f64 - 1.0),
            place.y.at_least(0.0).at_most(rows as f64 - 1.0),
        );
        let (column, row) = (x as i32, z as i32);
        let (first, x, z) =
            (self.waves.index(column as usize, row as usize), x - f64::from(column), z - f64::from(row));
        let along = |at: usize| f64::from(values[at]) + f64::from(values[at + 1] - values[at]) * x;
        let near = along(first);
        near + (along(first + self.waves.stride) - near) * z
    }

    #[inline(always)]
    pub(super) fn place(&self, point: DVec2) -> DVec2 {
        (point - self.origin) / self.cell
    }

    /// The surface's height in the world.
    #[inline(always)]
    pub fn surface(&self, point: DVec2) -> f64 {
        self.settings.level + self.between(&self.waves.height, self.place(point))
    }

    /// The mean over the depth, with the current.
    pub(super) fn flow(&self, point: DVec2) -> DVec3 {
        let (place, [u, v], [x, z]) = (self.place(point), &self.waves.velocity, self.settings.current);
        DVec3::new(
            x + self.between(u, place + DVec2::X * 0.5),
            0.0,
            z + self.between(v, place + DVec2::Y * 0.5),
        )
    }

    /// The rectangle's middle.
    pub fn centre(&self) -> DVec2 {
        self.origin + (DVec2::from(self.settings.size) - self.cell) / 2.0
    }

    /// The corners of the box round the still water.
    pub fn bounds(&self) -> [DVec3; 2] {
        let (half, level) = (DVec2::from(self.settings.size) / 2.0, self.settings.level);
        [
            (self.centre() - half).extend(level - self.settings.depth).xzy(),
            (self.centre() + half).extend(level).xzy(),
        ]
    }

    /// Whether some of a box is over the bed, and within the walls if there are any.
    #[inline]
    pub fn covers(&self, centre: DVec3, half: DVec3) -> bool {
        centre.y + half.y > self.settings.level - 1.01 * self.settings.depth
            && (self.is_open()
                || (centre.abs() - half).xz().cmple(DVec2::from(self.settings.size) / 2.0).all())
    }

    /// Each cell's centre at the surface, x fastest.
    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        let columns = self.waves.resolution[0];
        self.waves.cells().enumerate().map(move |(i, cell)| {
            let place = self.origin + DVec2::new((i % columns) as f64, (i / columns) as f64) * self.cell;
            DVec3::new(place.x, self.settings.level + f64::from(self.waves.height[cell]), place.y)
        })
    }

    /// Each cell's height over the level, and its foam.
    pub fn picture(&self) -> Vec<[f32; 2]> {
        let [columns, rows] = self.waves.resolution;
        let mut cells = Vec::with_capacity(columns * rows);
        for start in (0..rows).map(|row| self.waves.index(0, row)) {
            let (heights, churn) =
                (&self.waves.height[start..start + columns], &self.churn[start..start + columns]);
            cells.extend((0..columns).map(|i| [heights[i], (churn[i].at_least(0.0) * (1.0 / FOAM)).sqrt()]));
        }
        cells
    }

    pub fn measures(&self) -> Measures {
        let (mut sum, mut trough, mut crest) = (0.0, 0f32, 0f32);
        for cell in self.waves.stride..self.depth.len() {
            let height = self.waves.height[cell];
            sum += f64::from(self.depth[cell]) + f64::from(height) - f64::from(self.filled[cell]);
            (trough, crest) = (height.at_most(trough), height.at_least(crest));
        }
        let gauge =
            |spot: &crate::scene::Spot| self.surface(DVec2::new(spot.x, spot.z)) - self.settings.level;
        Measures {
            volume: sum * self.cell.element_product(),
            trough: trough.into(),
            crest: crest.into(),
            gauges: self.settings.gauges.iter().map(gauge).collect(),
            centre: self.centre(),
            steps: self.steps,
        }
    }
}

impl Fluid for Water {
    fn at(&self, point: DVec3) -> Option<(f64, DVec3)> {
        self.covers(point, DVec3::ZERO).then(|| {
            let (surface, level, depth) =
                (self.surface(point.xz()), self.settings.level, self.settings.depth);
            // The pressure's lead holds the latest step's rise. Water rises less the nearer it is to the bed.
            let rise =
                (level + self.between(&self.waves.head, self.place(point.xz())) - surface) / f64::from(LEAD);
            let share = (1.0 + (point.y - level) / depth).clamp(0.0, 1.0);
            (surface, self.flow(point.xz()) + DVec3::Y * (share * rise * f64::from(self.steps) / FRAME))
        })
    }
}
