//! Passes: changes to a whole module that happen in full or not at all.

use ir_attrs::Result;

use crate::{Module, VerifyOptions, Warning};

/// A change to a whole module. Any function of the same shape as [`Pass::run`] is one.
pub trait Pass {
    /// Changes `module`. On an error it may leave it half changed, as [`Module::run_pass`] undoes
    /// the edits. It cannot undo assigning an unrelated module over `module`, so do that last.
    fn run(&self, module: &mut Module<'_>) -> Result<()>;

    /// As [`Pass::run`], with the same outcome, but on up to `threads` threads if the pass can use
    /// them. It may put a new module in the place of `module`, in which no earlier id is valid.
    fn run_on_threads(&self, module: &mut Module<'_>, threads: usize) -> Result<()> {
        _ = threads;
        self.run(module)
    }
}

impl<F: Fn(&mut Module<'_>) -> Result<()>> Pass for F {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        self(module)
    }
}

/// What [`Module::run_pass`] takes: `&` a [`Pass`], or `&mut` a closure, which may then change what
/// it captures.
pub trait PassRef {
    /// Runs the pass, with no care for what it leaves.
    fn run_on(self, module: &mut Module<'_>) -> Result<()>;
}

impl<P: Pass + ?Sized> PassRef for &P {
    fn run_on(self, module: &mut Module<'_>) -> Result<()> {
        self.run(module)
    }
}

impl<F: FnMut(&mut Module<'_>) -> Result<()> + ?Sized> PassRef for &mut F {
    fn run_on(self, module: &mut Module<'_>) -> Result<()> {
        self(module)
    }
}

impl Module<'_> {
    /// Runs a pass on this module, which must be valid, and verifies what it leaves. Gives the
    /// verifier's warnings. Both happen in one [transaction](Module::transaction).
    ///
    /// ```
    /// use ir_attrs::{Context, Error};
    /// use ir_ops::{Module, ParseOptions, VerifyOptions};
    ///
    /// fn give_up_halfway(module: &mut Module<'_>) -> ir_attrs::Result<()> {
    ///     let first = module.body().unwrap().first_op().unwrap().id();
    ///     module.erase_op(first)?;
    ///     Err(Error::invalid("no way on"))
    /// }
    ///
    /// let ctx = Context::new();
    /// let mut module = ir_ops::parse(&ctx, r#""demo.op"() : () -> ()"#, &ParseOptions::default())?;
    /// assert!(module.run_pass(&give_up_halfway, &VerifyOptions::default()).is_err());
    /// assert_eq!(module.body().unwrap().ops().count(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pass fails or leaves invalid IR. The module is then as it was before, and the
    /// ids that the pass made read as erased.
    pub fn run_pass(
        &mut self,
        pass: impl PassRef,
        options: &VerifyOptions,
    ) -> Result<Vec<Warning>> {
        self.transaction(|module| {
            pass.run_on(module)?;
            module.verify(options)
        })
    }
}
