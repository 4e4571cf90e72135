//! Ops as data: the rows that define ops, and the typed views that are made from them.
//!
//! One interpreter reads and writes the syntax of every row, and one checker verifies it.
//! [`Hooks`] add hand-written code where a row is not enough.
//!
//! ```
//! use ir_attrs::Context;
//! use ir_ops::def::prelude::*;
//!
//! ir_ops::define_ops! {
//!     /// The ops of the `toy` dialect.
//!     pub static OPS;
//!
//!     /// Rotates an integer to the left.
//!     RotateOp = "toy.rotate" {
//!         operands { input: One = INTEGER }
//!         results { output: One = INTEGER }
//!         required { amount AMOUNT: u32 = I32_ATTR }
//!         .traits(&[Traits::SAME_TYPES, Traits::KNOWN_EFFECTS])
//!         .format("$input `by` $amount attr-dict `:` type($input)")
//!     }
//! }
//! static TOY: DialectDef = DialectDef::new("toy", OPS);
//!
//! let mut ctx = Context::new();
//! TOY.register(&mut ctx);
//! let text = r#"%x = "a.b"() : () -> i8  %y = toy.rotate %x by 3 : i8"#;
//! let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
//!
//! let rotate = module.root().walk().find_map(RotateOp::cast).unwrap();
//! assert_eq!(rotate.amount()?, 3);
//! let id = rotate.id();
//! RotateOp::edit(&mut module, id)?.set(RotateOp::AMOUNT, 5)?;
//! assert!(module.print(&Default::default())?.contains("toy.rotate %0 by 5 : i8"));
//! # Ok::<(), ir_attrs::Error>(())
//! ```
//!
//! # Formats
//!
//! A format is written as MLIR's `assemblyFormat` is, and spaces its output in the same way.
//!
//! | Element | Stands for |
//! |---|---|
//! | `` `to` ``, `` `,` `` | a keyword or punctuation |
//! | ``` `` ```, `` ` ` ``, `` `\n` `` | no space, a space, a new line |
//! | `$name` | an operand, attribute, region or successor |
//! | `operands`, `regions`, `successors` | all of them |
//! | `type(x)` | the types of an operand, a result, `operands` or `results` |
//! | `functional-type(x, y)` | those of `x` and `y`, as a function type |
//! | `attr-dict`, `attr-dict-with-keyword` | the attributes that have no other place |
//! | `prop-dict` | the inherent ones among those, as `<{...}>` |
//! | `qualified($name)`, `qualified(type($name))` | an attribute or type with its `#dialect.name` |
//! | ``oilist(`a` ... \| `b` ...)`` | clauses that are read in any order, and written if they hold anything |
//! | `(... x^ ...)?`, `(... x^ ...):(...)?` | a group that is there if `x` is, and what stands otherwise |
//! | `custom<Name>(...)` | a [`Directive`]; `custom<DynamicIndexList>($values, $constants)` is built in |
//!
//! A type may be left out if a trait, a [`Rule`], the constraint or the `infer_types` hook gives it.
//!
//! A format that would print what it cannot read is refused, such as one where a `:` follows an
//! attribute that may take a type. Where that is so only for some ops, they print in generic form.

mod check;
mod constraint;
pub mod constraints;
mod dialect;
mod effects;
mod enums;
mod format;
mod groups;
mod infer;
mod info;
mod native;
mod newer;
mod op;
mod predicate;
mod properties;
mod registry;
mod rule;
mod segments;
mod traits;
mod view;

pub(crate) use check::SignatureMemo;
pub use check::compatible_shapes;
pub(crate) use check::compatible_type_shapes;
pub use constraint::{AttrConstraint, AttrForm, TypeConstraint};
pub use dialect::{DialectDef, Hooks, SignaturePart, join_ops};
pub use effects::Effect;
pub(crate) use effects::PlainEffect;
pub use enums::{Enum, EnumDef, EnumStorage};
pub use format::{Directive, ParsedArgs, PrintedArgs};
pub use info::OpInfo;
pub use op::{
    ArgumentDef, Arity, AttrDef, Blocks, OpDef, Opcode, Presence, RegionDef, SuccessorDef,
    ValueGroupDef,
};
pub use predicate::{Measure, Predicate, Quality, Step};
pub use properties::AttrSlot;
pub(crate) use registry::definitions;
pub use registry::{add_hooks, add_static_hooks, dialects, lookup_dialect, lookup_op};
pub use rule::{Aspect, Rule};
pub use traits::Traits;
pub use view::{
    AttrKey, AttrSource, AttrValue, Builder, Defaulted, Editor, KeyKind, OpKind, Optional,
    Properties, Removable, Required, View,
};

/// What a file of definitions needs, for a glob import.
pub mod prelude {
    pub use ir_attrs::{AffineMap, Attr, IntegerSet, Name, Type};

    pub use super::constraints::*;
    pub use super::{
        Arity, AttrConstraint, AttrDef, AttrForm, Blocks, DialectDef, Directive, Effect, OpDef,
        Presence, RegionDef, Rule, SuccessorDef, Traits, TypeConstraint, ValueGroupDef,
    };
}

/// What the expansions of this module's macros name.
#[doc(hidden)]
pub mod __private {
    pub use ir_attrs::{self, Attr, Context, Dictionary, Parser, Printer, Result, Type};

    pub use super::view::access::*;
}
