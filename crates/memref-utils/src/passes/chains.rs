//! Facts about views that follow from the same facts about their sources, each worked out once.

use std::rc::Rc;

use ir_ops::Value;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

enum Slot<T> {
    Pending,
    Known(Option<Rc<T>>),
}

/// A table by value. It takes no recursion to fill, however long a chain of views is.
pub(super) struct Chains<T>(FxHashMap<Value, Slot<T>>);

impl<T> Chains<T> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// The values on the way from `value` to its root that have no entry yet. The caller sets
    /// them in the order given, which is the root first.
    pub fn missing(
        &mut self,
        value: Value,
        source: impl Fn(Value) -> Option<Value>,
    ) -> SmallVec<[Value; 4]> {
        let (mut chain, mut next) = (SmallVec::<[Value; 4]>::new(), Some(value));
        while let Some(value) = next.filter(|value| !self.0.contains_key(value)) {
            self.0.insert(value, Slot::Pending);
            chain.push(value);
            next = source(value);
        }
        chain.reverse();
        chain
    }

    pub fn get(&self, value: Value) -> Option<Rc<T>> {
        match self.0.get(&value) {
            Some(Slot::Known(known)) => known.clone(),
            _ => None,
        }
    }

    /// A source that is still pending lies on a cycle, as a graph region allows.
    pub fn is_pending(&self, value: Value) -> bool {
        matches!(self.0.get(&value), Some(Slot::Pending))
    }

    pub fn set(&mut self, value: Value, entry: Option<T>) {
        self.0.insert(value, Slot::Known(entry.map(Rc::new)));
    }
}
