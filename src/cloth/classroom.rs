//! The classroom model's two position rules, as Berkeley's CS184 has them.

use glam::DVec3;

use super::terms::Spring;

/// Provot's limit on a spring's length, over its rest length.
const LONGEST: f64 = 1.1;
/// A particle is compared with at most this many others, so that a heap on one spot costs linear time.
const CROWD: usize = 256;

/// One pass that shortens each overlong spring (Provot 1995). One pass does not guarantee the bound.
pub fn limit_stretch(springs: &[Spring], position: &mut [DVec3], inverse_mass: &[f64]) {
    for spring in springs {
        let (span, longest) = (spring.span(position), LONGEST * spring.rest);
        let length_squared = span.length_squared();
        if length_squared > longest * longest {
            let [a, b] = spring.ends.map(|end| end as usize);
            let mobility = inverse_mass[a] + inverse_mass[b];
            if mobility > 0.0 {
                let excess = span * ((1.0 - longest / length_squared.sqrt()) / mobility);
                position[a] += excess * inverse_mass[a];
                position[b] -= excess * inverse_mass[b];
            }
        }
    }
}

/// Self-collision by a spatial hash: particles in one cell that are nearer than a diameter repel.
#[derive(Clone, Debug, Default)]
pub struct Repulsion {
    /// The last particle entered in each bucket, or `NONE`.
    buckets: Vec<u32>,
    /// For each particle, its cell and the particle entered in its bucket before it.
    entries: Vec<([i32; 3], u32)>,
    /// For each particle, the sum and the number of its corrections.
    corrections: Vec<(DVec3, u32)>,
}

const NONE: u32 = u32::MAX;

impl Repulsion {
    /// Moves each particle by `share` of the mean of the corrections that would each clear one neighbour.
    pub fn apply(
        &mut self,
        position: &mut [DVec3],
        inverse_mass: &[f64],
        cell: DVec3,
        diameter: f64,
        share: f64,
    ) {
        let bucket_count = (2 * position.len()).next_power_of_two();
        self.buckets.clear();
        self.buckets.resize(bucket_count, NONE);
        self.entries.clear();
        self.corrections.clear();
        self.corrections.resize(position.len(), (DVec3::ZERO, 0));
        let per_metre = cell.recip();
        for (index, &point) in position.iter().enumerate() {
            let key = (point * per_metre).to_array().map(|x| x as i32 - i32::from(x < 0.0 && x > -2e9));
            // The primes of Teschner et al. 2003.
            let hash = key[0].wrapping_mul(73_856_093)
                ^ key[1].wrapping_mul(19_349_663)
                ^ key[2].wrapping_mul(83_492_791);
            let bucket = &mut self.buckets[hash as u32 as usize & (bucket_count - 1)];
            let mut next = std::mem::replace(bucket, index as u32);
            self.entries.push((key, next));
            for _ in 0..CROWD {
                let other = next as usize;
                let Some(&(other_key, further)) = self.entries.get(other) else { break };
                next = further;
                let apart = point - position[other];
                let distance_squared = apart.length_squared();
                if distance_squared < diameter * diameter && distance_squared > 0.0 && other_key == key {
                    let correction = apart * (diameter / distance_squared.sqrt() - 1.0);
                    for (particle, correction) in [(index, correction), (other, -correction)] {
                        self.corrections[particle].0 += correction;
                        self.corrections[particle].1 += 1;
                    }
                }
            }
        }
        for ((point, &(sum, count)), &mobility) in
            position.iter_mut().zip(&self.corrections).zip(inverse_mass)
        {
            if count > 0 && mobility > 0.0 {
                *point += sum * (share / f64::from(count));
            }
        }
    }
}
