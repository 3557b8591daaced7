//! Boxes round what moves in straight lines, one at a time and four at a time.
//!
//! Boxes that are apart along one axis at the start and at the end are apart throughout, however fast they move together.

use wide::f32x4;

/// A box at the start and at the end of a motion.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep {
    pub min: [f32x4; 2],
    pub max: [f32x4; 2],
}

impl Sweep {
    /// Near nothing.
    pub const EMPTY: Self =
        Self { min: [f32x4::splat(f32::INFINITY); 2], max: [f32x4::splat(f32::NEG_INFINITY); 2] };

    /// The sum of its sides at the start.
    #[inline(always)]
    pub fn girth(&self) -> f32 {
        let [x, y, z, _] = (self.max[0] - self.min[0]).to_array();
        x + y + z
    }

    #[inline(always)]
    pub fn of(path: [f32x4; 2]) -> Self {
        Self { min: path, max: path }
    }

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self {
            min: [self.min[0].fast_min(other.min[0]), self.min[1].fast_min(other.min[1])],
            max: [self.max[0].fast_max(other.max[0]), self.max[1].fast_max(other.max[1])],
        }
    }

    #[inline(always)]
    pub fn nears(&self, other: &Self, margin: f32x4) -> bool {
        let above = (self.min[0] - other.max[0]).fast_min(self.min[1] - other.max[1]);
        let below = (other.min[0] - self.max[0]).fast_min(other.min[1] - self.max[1]);
        !above.fast_max(below).simd_gt(margin).any()
    }
}

/// Four sweeps, one in each lane, by time and axis.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweeps {
    min: [[f32x4; 3]; 2],
    max: [[f32x4; 3]; 2],
}

impl Sweeps {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Sweep; 4]) -> Self {
        let axes = |rows: [f32x4; 4]| {
            let [x, y, z, _] = f32x4::transpose(rows);
            [x, y, z]
        };
        let min = |t: usize| axes([a.min[t], b.min[t], c.min[t], d.min[t]]);
        let max = |t: usize| axes([a.max[t], b.max[t], c.max[t], d.max[t]]);
        Self { min: [min(0), min(1)], max: [max(0), max(1)] }
    }

    #[inline(always)]
    fn split(&self) -> [Sweep; 4] {
        let rows = |[x, y, z]: [f32x4; 3]| f32x4::transpose([x, y, z, f32x4::ZERO]);
        let (min, max) = ([rows(self.min[0]), rows(self.min[1])], [rows(self.max[0]), rows(self.max[1])]);
        let lane = |i: usize| Sweep { min: [min[0][i], min[1][i]], max: [max[0][i], max[1][i]] };
        [lane(0), lane(1), lane(2), lane(3)]
    }

    #[inline(always)]
    pub fn whole(&self) -> Sweep {
        let [a, b, c, d] = self.split();
        a.join(b).join(c.join(d))
    }

    /// A bit for each lane that nears a sweep.
    #[inline(always)]
    pub fn nearing(&self, other: &Sweep, margin: f32x4) -> u32 {
        let mut room = f32x4::ZERO;
        for axis in 0..3 {
            let own = |lanes: &f32x4| f32x4::splat(lanes.as_array()[axis]);
            let above =
                (own(&other.min[0]) - self.max[0][axis]).fast_min(own(&other.min[1]) - self.max[1][axis]);
            let below =
                (self.min[0][axis] - own(&other.max[0])).fast_min(self.min[1][axis] - own(&other.max[1]));
            room = room.fast_max(above.fast_max(below));
        }
        room.simd_gt(margin).to_bitmask() ^ 0xf
    }

    /// Bit 4 i + j says whether lane i of these nears lane j of the others.
    #[inline(always)]
    pub fn pairs_near(&self, others: &Self, margin: f32x4) -> u32 {
        let mut apart = 0;
        for lane in 0..4 {
            let own = |lanes: &f32x4| f32x4::splat(lanes.as_array()[lane]);
            let mut room = f32x4::ZERO;
            for axis in 0..3 {
                let above = |t: usize| own(&self.min[t][axis]) - others.max[t][axis];
                let below = |t: usize| others.min[t][axis] - own(&self.max[t][axis]);
                room = room.fast_max(above(0).fast_min(above(1)).fast_max(below(0).fast_min(below(1))));
            }
            apart |= room.simd_gt(margin).to_bitmask() << (4 * lane);
        }
        apart ^ 0xffff
    }
}
