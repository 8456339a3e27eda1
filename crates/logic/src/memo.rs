//! What has been worked out before, kept under the stamps of all that it was worked out from.
//!
//! A solve asks every finder about position after position, and each differs from the last in a
//! few cells. A finder that keys its work on the [`Stamp`](crate::state::Stamp) of the cells that it
//! reads is asked again only about the houses and clues that changed.

use std::any::Any;
use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};
use std::panic::Location;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

/// All is forgotten when about this many bytes are remembered.
const MOST_BYTES: usize = 48 << 20;
/// What an entry takes besides its value.
const BYTES_OF_ENTRY: usize = 64;

/// A value that can be remembered.
pub(crate) trait Footprint: Any {
    /// Roughly the memory that it will come to hold.
    fn bytes(&self) -> usize;
}

/// Each place in the source that asks has keys of its own. Clones share their entries.
#[derive(Clone, Default)]
pub(crate) struct Memo(Rc<RefCell<Entries>>);

#[derive(Default)]
struct Entries {
    values: HashMap<u64, Rc<dyn Any>>,
    fruitless: HashSet<u64>,
    bytes: usize,
}

impl Memo {
    /// What `work_out` gives. `key` must stand for all that it reads.
    #[track_caller]
    pub fn recall<T: Footprint>(&self, key: impl Hash, work_out: impl FnOnce() -> T) -> Rc<T> {
        let key = scoped(key);
        let known = self.0.borrow().values.get(&key).cloned();
        if let Some(known) = known.and_then(|known| known.downcast().ok()) {
            return known;
        }
        let value = Rc::new(work_out());
        let mut entries = self.0.borrow_mut();
        entries.make_room(value.bytes());
        entries.values.insert(key, value.clone());
        value
    }

    /// What `search` finds, unless it found nothing under the same `key` before.
    #[track_caller]
    pub fn unless_fruitless<T>(
        &self,
        key: impl Hash,
        search: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let key = scoped(key);
        if self.0.borrow().fruitless.contains(&key) {
            return None;
        }
        let found = search();
        if found.is_none() {
            let mut entries = self.0.borrow_mut();
            entries.make_room(0);
            entries.fruitless.insert(key);
        }
        found
    }
}

impl Entries {
    fn make_room(&mut self, bytes: usize) {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        self.bytes += BYTES_OF_ENTRY + bytes;
    }
}

#[track_caller]
fn scoped(key: impl Hash) -> u64 {
    digest((std::ptr::from_ref(Location::caller()), key))
}

#[inline]
pub(crate) fn digest(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}
