//! Vectors indexed by a kind of number, so that a block's number cannot be taken for a value's.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A kind of number that can index a [`Table`]. The `id!` macro declares one.
pub trait Id: Copy + 'static {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $crate::ir::Id for $name {
            fn new(index: usize) -> Self {
                $name(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

/// Holds a `V` for each key from 0 up.
#[derive(Clone, PartialEq)]
pub struct Table<K, V> {
    entries: Vec<V>,
    key: PhantomData<K>,
}

impl<K: Id, V> Table<K, V> {
    /// Adds an entry, and gives its key.
    pub fn push(&mut self, value: V) -> K {
        let key = K::new(self.entries.len());
        self.entries.push(value);
        key
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// `None` for a key that was made after this table.
    pub fn get(&self, key: K) -> Option<&V> {
        self.entries.get(key.index())
    }

    /// The keys that it has now. They do not borrow the table, so it can change meanwhile.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = K> + use<K, V> {
        (0..self.entries.len()).map(K::new)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &V)> {
        let numbered = self.entries.iter().enumerate();
        numbered.map(|(index, value)| (K::new(index), value))
    }

    pub fn values(&self) -> std::slice::Iter<'_, V> {
        self.entries.iter()
    }

    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, V> {
        self.entries.iter_mut()
    }

    /// A table with the same keys, each holding `value`.
    pub fn alike<W: Clone>(&self, value: W) -> Table<K, W> {
        Table::holding(vec![value; self.entries.len()])
    }
}

impl<K, V> Table<K, V> {
    fn holding(entries: Vec<V>) -> Self {
        let key = PhantomData;
        Table { entries, key }
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table::holding(Vec::new())
    }
}

impl<K, V> FromIterator<V> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Table::holding(values.into_iter().collect())
    }
}

impl<K: Id, V> Index<K> for Table<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        &self.entries[key.index()]
    }
}

impl<K: Id, V> IndexMut<K> for Table<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.entries[key.index()]
    }
}
