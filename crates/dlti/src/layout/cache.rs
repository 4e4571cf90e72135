//! The answers to one question, for every type that it has been asked about.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::BuildHasher;

use ir_attrs::{Context, Error, ErrorKind, Limit, Result, Type};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Key;

/// No borrow is held while a hook runs, so hooks may ask further questions.
#[derive(Debug)]
pub(super) struct Cache<T> {
    /// The first type to hash to each slot. A hit here is one load and one compare.
    front: [OnceCell<(Type, T)>; 32],
    /// The types that found their slot taken.
    answers: RefCell<FxHashMap<Type, T>>,
    /// Kept apart so that a hit stays small. `None` while the hook is running.
    failures: RefCell<FxHashMap<Type, Option<Error>>>,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self {
            front: Default::default(),
            answers: RefCell::default(),
            failures: RefCell::default(),
        }
    }
}

/// The type that is being worked on, and how many types are waiting for it.
#[derive(Debug, Default)]
pub(super) struct Nesting(Cell<(Option<Type>, u32)>);

impl<T: Copy> Cache<T> {
    #[inline]
    fn slot(&self, ty: Type) -> &OnceCell<(Type, T)> {
        &self.front[FxBuildHasher.hash_one(ty) as usize % self.front.len()]
    }

    #[inline]
    pub(super) fn answer(&self, ty: Type) -> Option<T> {
        let &(first, answer) = self.slot(ty).get()?;
        if first == ty { Some(answer) } else { self.answers.borrow().get(&ty).copied() }
    }

    /// Runs `hook`, unless it has failed for `ty` before or is running for it now.
    #[cold]
    pub(super) fn fill(
        &self,
        ctx: &Context,
        nesting: &Nesting,
        ty: Type,
        hook: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(failure) = self.failures.borrow().get(&ty) {
            return Err(failure.clone().unwrap_or_else(|| cyclic(ctx, ty)));
        }
        let outer @ (current, depth) = nesting.0.get();
        // `index` leads to an integer without being any deeper.
        if depth > ctx.limits().max_depth.saturating_add(2) {
            return Err(Error::limit(Limit::Depth, ctx.limits()));
        }
        self.failures.borrow_mut().insert(ty, None);
        nesting.0.set((Some(ty), depth + u32::from(current != Some(ty))));
        let result = hook();
        nesting.0.set(outer);

        let mut failures = self.failures.borrow_mut();
        failures.remove(&ty);
        match &result {
            Ok(answer) => self.answers.borrow_mut().extend(self.slot(ty).set((ty, *answer)).err()),
            // Depth is a fault of the outermost type, and this one may be fine on its own.
            Err(error) if error.kind() == ErrorKind::Limit(Limit::Depth) && depth > 0 => {}
            Err(error) => drop(failures.insert(ty, Some(error.clone()))),
        }
        result
    }
}

fn cyclic(ctx: &Context, ty: Type) -> Error {
    Error::invalid(format!("{} contains itself, so it has no layout", Key::Type(ty).describe(ctx)))
}
