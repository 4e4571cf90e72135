//! The verifier: one walk that checks structure, definitions, dominance and symbols.
//!
//! Faults are found in MLIR's order. An operation is checked before its regions and again after
//! them. Operations that are isolated from above wait until the rest of their parent is done, and
//! are then checked each on its own, which is where threads come in.

mod rules;
mod unknown_names;
mod unrecognized;
mod walk;

use std::fmt;
use std::sync::PoisonError;

use ir_attrs::{Error, Position, Result};
pub(crate) use rules::{definitions_of, dialect_of, require_prefix};

use crate::{Module, Op};

/// How to verify.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// How many threads may work at once. Below 2, the default, none is started. The outcome is
    /// the same for any number.
    pub threads: usize,
}

/// Something that is invalid but that MLIR accepts, or that is kept without being understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(Error);

impl Warning {
    /// The cause, without the place.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    /// The byte offset in the parsed text.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset()
    }

    /// All that is known of it, such as its op, its location and its notes.
    pub fn as_error(&self) -> &Error {
        &self.0
    }

    /// The line and column in the parsed text.
    pub fn position(&self) -> Option<Position> {
        self.0.position()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Error> for Warning {
    /// For a check whose failure MLIR lets pass.
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Warning> for Error {
    /// For callers who treat warnings as errors.
    fn from(warning: Warning) -> Self {
        warning.0
    }
}

impl Op<'_> {
    /// A warning at this operation, worded as for [`Op::error`].
    #[doc(alias = "emitWarning")]
    pub fn warning(self, message: impl fmt::Display) -> Warning {
        Warning(self.error(message))
    }
}

impl Module<'_> {
    /// For a verifier hook: gives `work` the one `T` of this run of the verifier, in which to keep
    /// what is costly to find out for each op. It holds a lock, so `work` must not call this again.
    pub fn with_verifier_notes<T: Default + Send + 'static, R>(
        &self,
        work: impl FnOnce(&mut T) -> R,
    ) -> R {
        let mut all = self.verify_memo().lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if !all.iter().any(|notes| notes.is::<T>()) {
            all.push(Box::<T>::default());
        }
        work(all.iter_mut().find_map(|notes| notes.downcast_mut()).expect("it was just added"))
    }

    /// Checks the whole module, and returns its warnings in the order of the source.
    ///
    /// ```
    /// use ir_attrs::Context;
    /// use ir_ops::{ParseOptions, VerifyOptions};
    ///
    /// let mut ctx = Context::new();
    /// ir_ops::dialects::func::register(&mut ctx);
    /// let module = ir_ops::parse(&ctx, "func.call @f() : () -> ()", &ParseOptions::default())?;
    /// let error = module.verify(&VerifyOptions::default()).unwrap_err();
    /// assert_eq!(error.to_string(), "1:1: `func.call` calls @f, which is not a function here");
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first fault, placed at its operation.
    pub fn verify(&self, options: &VerifyOptions) -> Result<Vec<Warning>> {
        self.verify_memo().lock().unwrap_or_else(PoisonError::into_inner).clear();
        let mut warnings = walk::verify(self.root(), options.threads)?;
        warnings.extend(unknown_names::warnings(self));
        warnings.sort_by_key(Warning::offset);
        Ok(warnings)
    }
}
