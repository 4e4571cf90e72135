//! Hearing of every edit.

use crate::{Edit, Module, Rewriter};

/// Hears of each change to a module, so that a worklist or a cache cannot miss one. Any function of
/// the same shape as [`Listener::notify`] is one. See [`Rewriter::with_listener`].
#[doc(alias = "RewriterBase::Listener")]
pub trait Listener {
    /// Called once `edit` has happened. What it erased is still readable, but has no operands.
    fn notify(&mut self, module: &Module<'_>, edit: Edit);
}

impl<F: FnMut(&Module<'_>, Edit)> Listener for F {
    fn notify(&mut self, module: &Module<'_>, edit: Edit) {
        self(module, edit);
    }
}

/// A listener, and its place in the module's queue of edits.
pub(super) struct Subscription<'l> {
    listener: &'l mut dyn Listener,
    /// How many edits it has heard. `None` for the outermost, which empties the queue instead.
    heard: Option<usize>,
}

/// Stops the queue when the outermost listener is done, also on a panic.
struct Listening<'m, 'c> {
    module: &'m mut Module<'c>,
    is_outermost: bool,
}

impl Drop for Listening<'_, '_> {
    fn drop(&mut self) {
        if self.is_outermost {
            self.module.edits.close();
        }
    }
}

impl<'c> Rewriter<'_, 'c> {
    /// Runs `rewrite`, and tells `listener` of every edit that it makes, in order. The module
    /// itself reports them, so those of code that takes a plain `&mut Module` count too.
    ///
    /// An edit is told before the rewriter starts on the next, or else when `rewrite` returns. The
    /// edits of a [transaction](Rewriter::transaction) are told when it succeeds, or never.
    ///
    /// ```
    /// use ir_ops::{Edit, Module, Rewriter};
    ///
    /// let ctx = ir_attrs::Context::new();
    /// let text = r#"%0 = "demo.source"() : () -> i32  "demo.sink"(%0) : (i32) -> ()"#;
    /// let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
    /// let sink = module.body().unwrap().last_op().unwrap().id();
    ///
    /// let mut maybe_dead = Vec::new();
    /// let mut listener = |module: &Module<'_>, edit| {
    ///     if let Edit::UseRemoved(value) = edit {
    ///         maybe_dead.extend(module.defining_op(value).map(|op| op.id()));
    ///     }
    /// };
    /// let mut rewriter = Rewriter::before(&mut module, sink);
    /// rewriter.with_listener(&mut listener, |rewriter| rewriter.erase_op(sink))?;
    /// assert_eq!(module.op(maybe_dead[0]).name(), "demo.source");
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    #[doc(alias = "setListener")]
    pub fn with_listener<T>(
        &mut self,
        listener: &mut dyn Listener,
        rewrite: impl FnOnce(&mut Rewriter<'_, 'c>) -> T,
    ) -> T {
        self.notify();
        let edits = &mut self.module.edits;
        let heard = edits.is_open().then(|| edits.unheard(0).len());
        edits.open();
        let listening = Listening { module: self.module, is_outermost: heard.is_none() };
        let subscription = Some(Subscription { listener, heard });
        let (point, loc) = (self.point, self.loc);
        let mut inner = Rewriter { module: &mut *listening.module, point, loc, subscription };
        let outcome = rewrite(&mut inner);
        inner.notify();
        (self.point, self.loc) = (inner.point, inner.loc);
        drop(listening);
        self.notify();
        outcome
    }

    /// Tells the listener what it has not heard.
    #[inline]
    pub(super) fn notify(&mut self) {
        let Some(Subscription { listener, heard }) = &mut self.subscription else { return };
        let edits = self.module.edits.unheard(heard.unwrap_or(0));
        edits.iter().for_each(|&edit| listener.notify(self.module, edit));
        match heard {
            Some(heard) => *heard += edits.len(),
            None => self.module.edits.truncate(0),
        }
    }
}
