//! Stable sorts for short lists. Rust compiles its sort afresh for each comparison, and those copies
//! would be a fifth of this crate's build time. These all share one.

use std::cmp::Ordering;

pub(crate) fn sort<T: Clone + Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub(crate) fn sort_by_key<T: Clone, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    let keys = Vec::from_iter(items.iter().map(key));
    rearrange(items, &order(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
}

pub(crate) fn sort_by<T: Clone>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    rearrange(items, &order);
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes = Vec::from_iter(0..count);
    indexes.sort_by(|&a, &b| compare(a, b));
    indexes
}

fn rearrange<T: Clone>(items: &mut [T], order: &[usize]) {
    let before = items.to_vec();
    for (item, &index) in items.iter_mut().zip(order) {
        item.clone_from(&before[index]);
    }
}
