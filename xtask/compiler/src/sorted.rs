//! Sorting, and a set and a map that keep their entries in order in a vector.
//!
//! rustc compiles the standard library's sort again for each closure, and its B-trees for each
//! type. Here those came to over a third of all the code, and every build of Rotor waits for this
//! crate. So use these in their place.
//!
//! Adding an entry moves those after it. Where a source could make millions of entries in any
//! order, collect them at once, or use a `HashMap`.

use std::cmp::Ordering;
use std::iter::Zip;
use std::ops::{Index, Range};
use std::slice::{Iter, IterMut};

/// Items with equal keys keep their order.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let compare = |first: usize, second: usize| key(&items[first]).cmp(&key(&items[second]));
    let swaps = swaps_that_sort(items.len(), &compare);
    apply_swaps(items, swaps);
}

pub fn sort<T: Ord>(items: &mut [T]) {
    let compare = |first: usize, second: usize| items[first].cmp(&items[second]);
    let swaps = swaps_that_sort(items.len(), &compare);
    apply_swaps(items, swaps);
}

fn apply_swaps<T>(items: &mut [T], swaps: Vec<(usize, usize)>) {
    for (first, second) in swaps {
        items.swap(first, second);
    }
}

/// `compare` takes the positions that two items have before any swap.
fn swaps_that_sort(
    count: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..count).all(|later| compare(later - 1, later).is_le()) {
        return swaps;
    }

    // For each position, that of the item which belongs there.
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&first, &second| compare(first, second));

    // These form cycles. Each swap settles one position, and takes the first item a step further.
    for start in 0..count {
        let mut position = start;
        loop {
            let source = std::mem::replace(&mut sources[position], position);
            if source == start {
                break;
            }
            swaps.push((position, source));
            position = source;
        }
    }
    swaps
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SortedSet<T> {
    items: Vec<T>,
}

impl<T> Default for SortedSet<T> {
    fn default() -> Self {
        SortedSet { items: Vec::new() }
    }
}

impl<T: Ord> SortedSet<T> {
    pub fn new() -> Self {
        SortedSet::default()
    }

    /// Where the item is, or else where it would go.
    fn position(&self, item: &T) -> Result<usize, usize> {
        self.items.binary_search(item)
    }

    /// How many items are less than this one.
    pub fn count_below(&self, item: &T) -> usize {
        let (Ok(count) | Err(count)) = self.position(item);
        count
    }

    pub fn contains(&self, item: &T) -> bool {
        self.position(item).is_ok()
    }

    /// Says whether it is new.
    pub fn insert(&mut self, item: T) -> bool {
        let Err(position) = self.position(&item) else {
            return false;
        };
        self.items.insert(position, item);
        true
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            self.insert(item);
        }
    }

    pub fn remove(&mut self, item: &T) {
        if let Ok(position) = self.position(item) {
            self.items.remove(position);
        }
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&T) -> bool) {
        self.items
            .retain(&mut is_kept as &mut dyn FnMut(&T) -> bool);
    }
}

/// The items, in order.
impl<T> std::ops::Deref for SortedSet<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Ord> FromIterator<T> for SortedSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = Vec::from_iter(items);
        sort(&mut items);
        items.dedup();
        SortedSet { items }
    }
}

impl<T> From<T> for SortedSet<T> {
    fn from(only: T) -> Self {
        SortedSet { items: vec![only] }
    }
}

impl<T> IntoIterator for SortedSet<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a SortedSet<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.items.iter()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SortedMap<K, V> {
    keys: SortedSet<K>,
    /// In the order of their keys.
    values: Vec<V>,
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        SortedMap {
            keys: SortedSet::default(),
            values: Vec::new(),
        }
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn new() -> Self {
        SortedMap::default()
    }

    /// A map with one entry.
    pub fn of(key: K, value: V) -> Self {
        SortedMap {
            keys: SortedSet::from(key),
            values: vec![value],
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn contains_key(&self, key: &K) -> bool {
        self.keys.contains(key)
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        match self.keys.position(key) {
            Ok(position) => Some(&self.values[position]),
            Err(_) => None,
        }
    }

    /// Replaces any value that the key had.
    pub fn insert(&mut self, key: K, value: V) {
        match self.keys.position(&key) {
            Ok(position) => self.values[position] = value,
            Err(position) => self.insert_at(position, key, value),
        }
    }

    /// The key's value, which is `if_new` if it had none.
    pub fn get_or_insert(&mut self, key: K, if_new: V) -> &mut V {
        let position = match self.keys.position(&key) {
            Ok(position) => position,
            Err(position) => {
                self.insert_at(position, key, if_new);
                position
            }
        };
        &mut self.values[position]
    }

    fn insert_at(&mut self, position: usize, key: K, value: V) {
        self.keys.items.insert(position, key);
        self.values.insert(position, value);
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let position = self.keys.position(key).ok()?;
        self.keys.items.remove(position);
        Some(self.values.remove(position))
    }

    pub fn keys(&self) -> Iter<'_, K> {
        self.keys.iter()
    }

    pub fn values(&self) -> Iter<'_, V> {
        self.values.iter()
    }

    pub fn values_mut(&mut self) -> IterMut<'_, V> {
        self.values.iter_mut()
    }

    pub fn iter(&self) -> Zip<Iter<'_, K>, Iter<'_, V>> {
        self.keys().zip(self.values())
    }

    /// The entries whose keys lie in a range.
    pub fn range(&self, keys: Range<K>) -> Zip<Iter<'_, K>, Iter<'_, V>> {
        let positions = self.keys.count_below(&keys.start)..self.keys.count_below(&keys.end);
        let values = self.values[positions.clone()].iter();
        self.keys[positions].iter().zip(values)
    }
}

impl<K: Ord, V> Index<&K> for SortedMap<K, V> {
    type Output = V;

    fn index(&self, key: &K) -> &V {
        self.get(key).expect("the map has this key")
    }
}
