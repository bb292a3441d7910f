//! One generic store serves textures, sounds and models: a name gives a key, and a key gives data.
//!
//! Keys stay valid when packs are swapped or files change; only the data behind them is replaced.
//! Data is shared by the digest of what it was decoded from, so the same bytes under two names are
//! in memory once, and a swap decodes only what differs.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;
use std::sync::{Arc, Weak};

/// A handle to a `T` in its store.
pub struct Key<T>(usize, PhantomData<fn() -> T>);

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Key<T> {}

impl<T> Hash for Key<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<T> std::fmt::Debug for Key<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Key({})", self.0)
    }
}

pub struct Store<T> {
    keys: HashMap<String, Key<T>>,
    items: Vec<Arc<T>>,
    by_digest: HashMap<u64, Weak<T>>,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self {
            keys: HashMap::new(),
            items: Vec::new(),
            by_digest: HashMap::new(),
        }
    }
}

impl<T> Store<T> {
    pub fn key(&self, name: &str) -> Option<Key<T>> {
        self.keys.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<Arc<T>> {
        self.key(name).map(|key| self[key].clone())
    }

    pub fn names(&self) -> Vec<String> {
        self.keys.keys().cloned().collect()
    }

    pub fn items(&self) -> &[Arc<T>] {
        &self.items
    }

    /// Adds a name, or replaces the data behind it.
    pub fn set(&mut self, name: &str, item: Arc<T>) -> Key<T> {
        if let Some(key) = self.key(name) {
            self.items[key.0] = item;
            self.by_digest.retain(|_, item| item.strong_count() > 0);
            return key;
        }
        let key = Key(self.items.len(), PhantomData);
        self.items.push(item);
        self.keys.insert(name.to_owned(), key);
        key
    }

    /// The data already made from `source`, or else what `decode` makes of it.
    pub fn share(
        &mut self,
        source: impl Hash,
        decode: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<Arc<T>> {
        let digest = digest(source);
        match self.shared(digest) {
            Some(item) => Ok(item),
            None => Ok(self.keep(digest, decode()?)),
        }
    }

    pub fn shared(&self, digest: u64) -> Option<Arc<T>> {
        self.by_digest.get(&digest)?.upgrade()
    }

    pub fn keep(&mut self, digest: u64, item: T) -> Arc<T> {
        let item = Arc::new(item);
        self.by_digest.insert(digest, Arc::downgrade(&item));
        item
    }

    /// Each piece of data that is in memory, once.
    pub fn distinct(&self) -> impl Iterator<Item = Arc<T>> {
        self.by_digest.values().filter_map(Weak::upgrade)
    }

    /// Drops some data with its names. Their old keys give `stand_in`.
    pub fn forget(&mut self, is_unwanted: impl Fn(&T) -> bool, stand_in: T) {
        let stand_in = Arc::new(stand_in);
        self.keys.retain(|_, key| {
            let is_unwanted = is_unwanted(&self.items[key.0]);
            if is_unwanted {
                self.items[key.0] = stand_in.clone();
            }
            !is_unwanted
        });
    }
}

impl<T> Index<Key<T>> for Store<T> {
    type Output = Arc<T>;

    fn index(&self, key: Key<T>) -> &Arc<T> {
        &self.items[key.0]
    }
}

pub fn digest(source: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    hasher.finish()
}
