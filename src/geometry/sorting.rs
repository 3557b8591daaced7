//! One stable sort for every type. The standard library's is compiled anew for each use, at some 2 KB of download.

use std::cmp::Ordering;

pub trait Sorting<T> {
    fn arrange(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Sorting<T> for [T] {
    fn arrange(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (place, source) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate()
        {
            self.swap(place, source);
        }
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    let (mut places, mut items) = (order.clone(), order.clone());
    order.sort_by(|&a, &b| compare(a, b));
    for (place, item) in order.iter_mut().enumerate() {
        let source = places[*item];
        (places[items[place]], items[source], *item) = (source, items[place], source);
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut items: Vec<_> = (0..200u32).map(|index| (index * index % 17, index)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        items.arrange_by_key(|item| item.0);
        assert_eq!(items, expected);
    }
}
