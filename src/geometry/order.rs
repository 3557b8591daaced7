//! `min` and `max` for inner loops. The standard ones look after NaN, which in wasm makes each a function call.

pub trait Order {
    /// The greater of the two; `floor` if this is NaN.
    fn at_least(self, floor: Self) -> Self;
    /// The lesser of the two; `ceiling` if this is NaN.
    fn at_most(self, ceiling: Self) -> Self;
}

impl<T: PartialOrd> Order for T {
    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        if self > floor { self } else { floor }
    }

    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        if self < ceiling { self } else { ceiling }
    }
}
