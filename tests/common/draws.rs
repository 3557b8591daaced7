//! Choices by the dice.

use crate::dice::Dice;

impl Dice {
    /// Neighbouring seeds give unrelated numbers.
    pub fn seeded(seed: u64) -> Self {
        Self(xxhash_rust::xxh64::xxh64(&seed.to_le_bytes(), 0))
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.roll() * end as f64) as usize
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.roll() < share
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.roll()
    }

    /// Evenly in the logarithm.
    pub fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        libm::exp(self.between(libm::log(low), libm::log(high)))
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}
