//! Lists of values by key, in two allocations however many keys there are.

use rustc_hash::FxHashMap;

use crate::text::Key;

#[derive(Clone, Copy, Debug)]
struct Ends {
    first: u32,
    last: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Index<T> {
    lists: FxHashMap<Key, Ends>,
    /// Each value with the place of the next in its list. The last has zero, which follows nothing.
    links: Vec<(T, u32)>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { lists: FxHashMap::default(), links: Vec::new() }
    }
}

impl<T: Copy> Index<T> {
    pub fn reserve(&mut self, values: usize) {
        self.lists.reserve(values);
        self.links.reserve(values);
    }

    #[inline]
    pub fn add(&mut self, key: Key, value: T) {
        let place = self.links.len() as u32;
        self.links.push((value, 0));
        let ends = self.lists.entry(key).or_insert(Ends { first: place, last: place });
        if ends.last != place {
            self.links[std::mem::replace(&mut ends.last, place) as usize].1 = place;
        }
    }

    /// In the order in which they were added.
    #[inline]
    pub fn get(&self, key: Key) -> impl Iterator<Item = T> + Clone + use<'_, T> {
        let mut place = self.lists.get(&key).map(|ends| ends.first);
        std::iter::from_fn(move || {
            let (value, next) = self.links[place? as usize];
            place = (next != 0).then_some(next);
            Some(value)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }
}

impl<T: Copy> Extend<(Key, T)> for Index<T> {
    fn extend<I: IntoIterator<Item = (Key, T)>>(&mut self, values: I) {
        let values = values.into_iter();
        self.reserve(values.size_hint().0);
        values.for_each(|(key, value)| self.add(key, value));
    }
}
