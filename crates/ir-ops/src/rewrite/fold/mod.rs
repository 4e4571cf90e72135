//! Folds: what an op's results are known to be, without running it.
//!
//! A fold is a [hook](crate::def::Hooks::fold) that only reads. It answers with a value that exists
//! already, or with an attribute, which the dialect's
//! [materializer](crate::def::DialectDef::materialize_constant) turns into an op. A change that needs
//! new ops is a [pattern](crate::Patterns).
//!
//! ```
//! use ir_attrs::{Attr, WideInt};
//! use ir_ops::def::prelude::*;
//! use ir_ops::dialects::arith;
//! use ir_ops::{Patterns, fold};
//!
//! ir_ops::define_ops! {
//!     static OPS;
//!
//!     SquareOp = "toy.square" {
//!         operands { input: One = ANY_TYPE }
//!         results { output: One = ANY_TYPE }
//!         .traits(&[Traits::SAME_TYPES, Traits::KNOWN_EFFECTS])
//!         .format("$input attr-dict `:` type($input)")
//!     }
//! }
//!
//! fn square(op: SquareOp<'_>) -> Option<Attr> {
//!     fold::elementwise(op.op(), |[x]: [WideInt; 1]| Some(x.wrapping_mul(&x)))
//! }
//!
//! static TOY: DialectDef = DialectDef::new("toy", OPS)
//!     .setup(arith::register)
//!     .materialize_constant(arith::materialize_constant)
//!     .hooks(ir_ops::hooks! { SquareOp { fold: square } });
//!
//! let mut ctx = ir_attrs::Context::new();
//! TOY.register(&mut ctx);
//! let text = r#"%x = arith.constant dense<[3, 20]> : vector<2xi8>
//!               %y = toy.square %x : vector<2xi8>
//!               "a.print"(%y) : (vector<2xi8>) -> ()"#;
//! let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
//! Patterns::new().apply(&mut module)?;
//! assert!(module.to_string().contains("arith.constant dense<[9, -112]>"));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod constants;
mod numbers;

pub use constants::Constants;
use ir_attrs::{Attr, Result};
pub use numbers::{Number, compute, elementwise, splat, uniform};
use smallvec::SmallVec;

use crate::{Op, OpId, Rewriter, Value};

/// What a fold finds an op's results to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "OpFoldResult")]
pub enum Folded {
    /// The one result is this value, which has its type and is defined ahead of the op.
    Value(Value),
    /// The one result is this constant.
    Constant(Attr),
    /// What each of several results is.
    Each(Vec<Folded>),
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for Folded {
    fn from(constant: Attr) -> Self {
        Self::Constant(constant)
    }
}

impl<T: Into<Folded>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        Self::Each(results.into_iter().map(Into::into).collect())
    }
}

impl Folded {
    fn parts(&self) -> &[Self] {
        match self {
            Self::Each(parts) => parts,
            one => std::slice::from_ref(one),
        }
    }
}

impl Op<'_> {
    /// What the op's fold hook makes of it. An answer is dropped unless it has an entry for each
    /// result, and its values have the results' types and are none of the op's own.
    pub fn fold(self) -> Option<Folded> {
        let info = self.info()?;
        let folded = info.fold_hook().filter(|_| info.fits(self))?(self)?;
        let module = self.module();
        let suits = |(part, &ty): (&Folded, _)| match *part {
            Folded::Value(value) => {
                module.value_type(value) == ty
                    && !module.value_owner(value).is_some_and(|owner| self.contains(owner))
            }
            Folded::Constant(_) => true,
            Folded::Each(_) => false,
        };
        let (parts, types) = (folded.parts(), self.result_types());
        (parts.len() == types.len() && parts.iter().zip(types).all(suits)).then_some(folded)
    }

    /// The attribute that the operand at `index` always equals, if a constant defines it.
    pub fn constant_operand(self, index: usize) -> Option<Attr> {
        self.module().constant_value(*self.operands().get(index)?)
    }
}

impl Constants {
    /// Replaces `op` by what it [folds](Op::fold) to, and gives those values. `None` if it does not
    /// fold, or its dialect has no op for one of the constants.
    ///
    /// # Errors
    ///
    /// If the materializer fails, or `op` is in no block.
    #[doc(alias = "tryToFold", alias = "createOrFold")]
    pub fn fold(
        &mut self,
        rewriter: &mut Rewriter<'_, '_>,
        op: OpId,
    ) -> Result<Option<Vec<Value>>> {
        let target = rewriter.op(op);
        let (Some(folded), Some(info)) = (target.fold(), target.info()) else { return Ok(None) };
        let dialect = info.dialect();
        let types = SmallVec::<[_; 2]>::from_slice(target.result_types());
        let mut values = Vec::with_capacity(types.len());
        for (part, ty) in folded.parts().iter().zip(types) {
            let value = match *part {
                Folded::Value(value) => Some(value),
                Folded::Constant(attr) => {
                    rewriter.at(op, |rewriter| self.try_get(rewriter, dialect, attr, ty))?
                }
                Folded::Each(_) => None,
            };
            let Some(value) = value else { return Ok(None) };
            values.push(value);
        }
        rewriter.replace_op(op, &values)?;
        Ok(Some(values))
    }
}
