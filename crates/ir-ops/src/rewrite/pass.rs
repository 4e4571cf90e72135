//! Passes: changes to a whole module that happen in full or not at all.

use ir_attrs::Result;

use crate::{Module, VerifyOptions, Warning};

/// A change to a whole module. Any function of the same shape as [`Pass::run`] is one.
pub trait Pass {
    /// Changes `module`. On an error it may leave it in any state, as [`Module::run_pass`] puts
    /// the old one back.
    fn run(&self, module: &mut Module<'_>) -> Result<()>;
}

impl<F: Fn(&mut Module<'_>) -> Result<()>> Pass for F {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        self(module)
    }
}

impl Module<'_> {
    /// Runs a pass on this module, which must be valid, and verifies what it leaves. Gives the
    /// verifier's warnings.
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
    /// ids that the pass made have no meaning.
    pub fn run_pass(&mut self, pass: &dyn Pass, options: &VerifyOptions) -> Result<Vec<Warning>> {
        let before = self.clone();
        let outcome = pass.run(self).and_then(|()| self.verify(options));
        if outcome.is_err() {
            *self = before;
        }
        outcome
    }
}
