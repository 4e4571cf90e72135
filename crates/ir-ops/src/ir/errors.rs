//! Errors and notes that point at an operation or a value.

use std::fmt;
use std::num::NonZeroU32;

use ir_attrs::{Error, Location, Type};

use super::storage::Tag;
use super::{Loc, Module, Op, OpId, Value};

/// What an [`Error`] knows of operations, which `ir_attrs` cannot name.
///
/// ```
/// use ir_attrs::{Context, Position, Type};
/// use ir_ops::dialects::arith::{self, AddIOp};
/// use ir_ops::{ErrorExt, InsertPoint, Module, Rewriter};
///
/// let mut ctx = Context::new();
/// arith::register(&mut ctx);
/// let mut module = Module::new(&ctx);
/// let end = InsertPoint::End(module.body().unwrap().id());
/// let mut rewriter = Rewriter::new(&mut module, end);
///
/// let place = ctx.file_location(ctx.name("sum.toy"), Position { line: 3, column: 7 });
/// let half = arith::constant(&mut rewriter, ctx.parse_attr("0.5 : f32")?)?;
/// let sum = AddIOp::build(&ctx, half, half).loc(place.into()).create(&mut rewriter)?;
///
/// let error = module.verify(&Default::default()).unwrap_err();
/// assert_eq!((error.op(), error.location()), (Some(sum), Some(place)));
/// assert_eq!(error.types(), [Type::F32]);
/// assert!(error.to_string().starts_with("sum.toy:3:7: `arith.addi` needs"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
pub trait ErrorExt {
    /// The operation at which the error or note is placed.
    fn op(&self) -> Option<OpId>;
}

impl ErrorExt for Error {
    fn op(&self) -> Option<OpId> {
        let [number, tag, slot] = self.subject()?;
        Some(OpId { number, tag: Tag(NonZeroU32::new(tag)?), slot })
    }
}

impl Op<'_> {
    /// An error at this operation. `message` continues a sentence that starts with its name:
    /// `op.error("needs a result")` reads ``"`my.op` needs a result"``.
    #[cold]
    #[doc(alias = "emitOpError")]
    pub fn error(self, message: impl fmt::Display) -> Error {
        self.locate(Error::invalid(format!("`{}` {message}", self.name().escape_debug())))
    }

    /// An [error](Op::error) about these [types](Error::types).
    #[cold]
    pub fn type_error(
        self,
        types: impl IntoIterator<Item = Type>,
        message: impl fmt::Display,
    ) -> Error {
        self.error(message).with_types(types)
    }

    /// A remark at this operation, for [`Error::with_note`]. `message` stands on its own.
    #[cold]
    #[doc(alias = "attachNote")]
    pub fn note(self, message: impl fmt::Display) -> Error {
        self.locate(Error::invalid(message.to_string()))
    }

    /// Places `error` at this operation, unless it has a place already.
    #[cold]
    pub fn locate(self, error: Error) -> Error {
        if error.subject().is_some() {
            return error;
        }
        let OpId { number, tag, slot } = self.id();
        self.module().locate(error, self.loc()).with_subject([number, tag.0.get(), slot])
    }
}

impl Module<'_> {
    /// Gives `error` the position of `loc` in the parsed text, and its location, unless it has a
    /// place already.
    pub fn locate(&self, mut error: Error, mut loc: Loc) -> Error {
        if error.location().is_some() || error.subject().is_some() {
            return error;
        }
        if let Some(offset) = error.offset() {
            loc = Loc::at(offset);
        }
        if let Some((source, offset)) = self.source.as_ref().zip(loc.offset()) {
            error = error.at(offset).with_position(source.position(offset));
        } else if let Some(offset) = loc.offset() {
            error = error.at(offset);
        }
        match self.location(loc) {
            Location::UNKNOWN => error,
            location => error.with_location(self.context(), location),
        }
    }

    /// A remark at the definition of `value`, for [`Error::with_note`].
    #[cold]
    #[track_caller]
    pub fn value_note(&self, value: Value, message: impl fmt::Display) -> Error {
        let note = self.locate(Error::invalid(message.to_string()), self.value_loc(value));
        match self.value_owner(value) {
            Some(owner) => owner.locate(note),
            None => note,
        }
    }
}
