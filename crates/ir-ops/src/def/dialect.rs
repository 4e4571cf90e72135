//! A dialect: its rows, and the hand-written code that goes with them.

use std::any::Any;
use std::fmt;

use ir_attrs::{Attr, Context, Dictionary, Name, Result, Type};

use super::{Directive, Effect, OpDef};
use crate::{
    Folded, Namer, Op, OpId, OpParser, OpPrinter, OpState, Region, Rewriter, Value, Warning,
};

/// The definition of a dialect. Keep it in a `static` and [register](DialectDef::register) it.
#[derive(Debug)]
#[non_exhaustive]
pub struct DialectDef {
    /// The prefix of its ops' names, without the dot.
    pub name: &'static str,
    /// Its ops, but for [deferred](DialectDef::deferred) ones.
    pub ops: &'static [&'static OpDef],
    /// Whether ops that it does not define may use its prefix.
    pub allows_unknown_ops: bool,
    pub(super) allows_unknown_kinds: bool,
    pub(crate) verify_attribute: Option<VerifyAttribute>,
    pub(crate) verify_carriers: Option<VerifyCarriers>,
    pub(crate) verify_signature_attribute: Option<VerifySignatureAttribute>,
    pub(crate) materialize_constant: Option<Materialize>,
    pub(super) hooks: &'static [Hooks],
    pub(super) directives: &'static [Directive],
    pub(super) setup: Option<fn(&mut Context)>,
    pub(super) deferred: Option<fn() -> &'static DialectDef>,
}

type VerifyAttribute = fn(Op<'_>, Name, Attr) -> Result<()>;
type Materialize = fn(&mut Rewriter<'_, '_>, Attr, Type) -> Result<Option<Value>>;
type VerifyCarriers = fn(&[Op<'_>]) -> Result<()>;
type VerifySignatureAttribute = fn(Op<'_>, SignaturePart, Type, Name, Attr) -> Result<()>;

/// What, of a function, carries an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SignaturePart {
    /// The argument at this position.
    Argument(usize),
    /// The result at this position.
    Result(usize),
}

impl DialectDef {
    /// A dialect whose ops need no code beyond their rows.
    pub const fn new(name: &'static str, ops: &'static [&'static OpDef]) -> Self {
        Self {
            name,
            ops,
            allows_unknown_ops: false,
            allows_unknown_kinds: false,
            verify_attribute: None,
            verify_carriers: None,
            verify_signature_attribute: None,
            materialize_constant: None,
            hooks: &[],
            directives: &[],
            setup: None,
            deferred: None,
        }
    }

    /// Sets the ops' hooks, usually written with [`hooks!`](crate::hooks).
    pub const fn hooks(self, hooks: &'static [Hooks]) -> Self {
        Self { hooks, ..self }
    }

    /// Sets the `custom<..>` directives that its formats use.
    pub const fn directives(self, directives: &'static [Directive]) -> Self {
        Self { directives, ..self }
    }

    /// Sets what makes the op for a constant that one of the dialect's [folds](crate::fold) gives,
    /// with the given type. Where it makes none, the fold is dropped.
    #[doc(alias = "materializeConstant")]
    pub const fn materialize_constant(self, materialize: Materialize) -> Self {
        Self { materialize_constant: Some(materialize), ..self }
    }

    /// Sets what runs once on registration: it registers types, attributes and other dialects.
    pub const fn setup(self, setup: fn(&mut Context)) -> Self {
        Self { setup: Some(setup), ..self }
    }

    /// Adds the ops, hooks and directives of a definition that is made only when an op of the
    /// dialect is looked for. `load` must give the same one each time.
    ///
    /// Such a row gives way to one of its name that another definition has.
    pub const fn deferred(self, load: fn() -> &'static Self) -> Self {
        Self { deferred: Some(load), ..self }
    }

    /// Its ops, with the [deferred](DialectDef::deferred) ones.
    pub fn all_ops(&self) -> impl Iterator<Item = &'static OpDef> + use<> {
        self.ops.iter().chain(self.deferred.map_or(&[][..], |load| load().ops)).copied()
    }

    /// Sets the check of discardable attributes with the dialect's prefix, on any op.
    #[doc(alias = "verifyOperationAttribute")]
    pub const fn verify_attribute(self, verify: VerifyAttribute) -> Self {
        Self { verify_attribute: Some(verify), ..self }
    }

    /// Sets a check of all the ops that carry an attribute with the dialect's prefix, for rules
    /// that tie one to another. It runs last, and an op comes directly before those inside it.
    pub const fn verify_carriers(self, verify: VerifyCarriers) -> Self {
        Self { verify_carriers: Some(verify), ..self }
    }

    /// Sets the check of attributes with the dialect's prefix on a function's arguments and
    /// results. It takes the function, whether this is a result, the type, and the attribute.
    #[doc(alias = "verifyRegionArgAttribute", alias = "verifyRegionResultAttribute")]
    pub const fn verify_signature_attribute(self, verify: VerifySignatureAttribute) -> Self {
        Self { verify_signature_attribute: Some(verify), ..self }
    }

    /// Lets ops, types and attributes that the dialect does not define use its prefix.
    pub const fn allow_unknown_ops(self) -> Self {
        Self { allows_unknown_ops: true, ..self.allow_unknown_kinds() }
    }

    /// Lets only types and attributes that the dialect does not define use its prefix.
    pub const fn allow_unknown_kinds(self) -> Self {
        Self { allows_unknown_kinds: true, ..self }
    }
}

/// Joins lists of ops, for a dialect that is defined in several parts.
///
/// # Panics
///
/// If the lists do not hold `N` ops in all. In a `static`, that stops the build.
#[doc(hidden)]
pub const fn join_ops<const N: usize>(mut lists: &[&[&'static OpDef]]) -> [&'static OpDef; N] {
    static FILLER: OpDef = OpDef::new("");
    let (mut joined, mut count) = ([&FILLER; N], 0);
    while let [list, rest @ ..] = lists {
        joined.split_at_mut(count).1.split_at_mut(list.len()).0.copy_from_slice(list);
        (count, lists) = (count + list.len(), rest);
    }
    assert!(count == N, "the lists hold fewer than `N` ops");
    joined
}

type InferTypes = fn(&Context, &[Type], Dictionary, &mut Vec<Type>) -> Result<()>;
type ReportEffects = fn(Op<'_>, &mut dyn FnMut(Effect, Option<Value>));
pub(crate) type Fold = fn(Op<'_>) -> Option<Folded>;
pub(crate) type CanonicalPattern = fn(&mut Rewriter<'_, '_>, OpId) -> Result<()>;
type Verify = fn(Op<'_>) -> Result<()>;

macro_rules! hook_table {
    ($($(#[$meta:meta])* $name:ident: $type:ty,)*) => {
        /// Hand-written code for one op, where its row is not enough.
        ///
        /// A hook that takes an op is called only if the op has the numbers of operands, results,
        /// regions and successors that its row asks for. [`hooks!`](crate::hooks) writes these
        /// values, and lets each hook take the op's typed view.
        #[derive(Clone, Copy)]
        pub struct Hooks {
            pub(super) op: &'static OpDef,
            $(pub(super) $name: Option<$type>,)*
        }

        impl Hooks {
            /// No hooks yet for `op`.
            pub const fn on(op: &'static OpDef) -> Self {
                Self { op, $($name: None,)* }
            }

            $($(#[$meta])* pub const fn $name(self, $name: $type) -> Self {
                Self { $name: Some($name), ..self }
            })*

            /// Takes over the hooks that `later` sets.
            pub(super) fn merge(&mut self, later: &Self) {
                $(self.$name = later.$name.or(self.$name);)*
            }
        }
    };
}

hook_table! {
    /// Reads the custom syntax, which starts after the op's name.
    parse: for<'c> fn(&mut OpParser<'_, 'c>, &mut OpState<'c>) -> Result<()>,
    /// Writes the custom syntax. If it fails, the op is written in the generic form.
    print: fn(&mut OpPrinter<'_>, Op<'_>) -> Result<()>,
    /// Checks the op after its row has, and before the ops in its regions are checked.
    verify: Verify,
    /// Checks the op after the ops in its regions.
    verify_regions: Verify,
    /// Checks the symbols that the op names, once the whole symbol table is checked.
    verify_symbol_uses: Verify,
    /// Reports what is wrong with a valid op, where MLIR accepts it all the same.
    warn: fn(Op<'_>, &mut Vec<Warning>),
    /// Gives the result types for the given operand types and properties.
    ///
    /// Formats and builders use it for types that no [`Rule`](super::Rule) gives, and the verifier
    /// requires the op to have these.
    #[doc(alias = "inferReturnTypes")]
    infer_types: InferTypes,
    /// Tells whether a result may have the second type where `infer_types` gives the first, and
    /// the two differ.
    #[doc(alias = "isCompatibleReturnTypes")]
    compatible_types: fn(&Context, Type, Type) -> bool,
    /// Suggests names for the results. Without it, several groups of results are named as in the row.
    #[doc(alias = "getAsmResultNames")]
    name_results: fn(Op<'_>, &mut Namer),
    /// Suggests names for the arguments of one of the op's regions.
    #[doc(alias = "getAsmBlockArgumentNames")]
    name_arguments: fn(Region<'_>, &mut Namer),
    /// Sets the dialect whose prefix the ops directly inside may leave out.
    default_dialect: &'static str,
    /// Reports all effects on memory, in place of those that the row lists.
    #[doc(alias = "getEffects")]
    effects: ReportEffects,
    /// Tells what the op's results are, where that is known: see [`fold`](crate::fold). In
    /// [`hooks!`](crate::hooks) it may also give an `Option` of an `Attr` or of a `Value`.
    fold: Fold,
    /// Adds a pattern to [`Patterns::canonical`](crate::Patterns::canonical). In
    /// [`hooks!`](crate::hooks) it may take a [`Matched`](crate::Matched) op.
    canonicalize: CanonicalPattern,
    /// Implements an interface: any static value, which [`Op::interface`] finds by its type.
    interface: &'static (dyn Any + Send + Sync),
}

impl fmt::Debug for Hooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hooks").field("op", &self.op.name).finish_non_exhaustive()
    }
}

/// Writes the [`Hooks`](crate::def::Hooks) of a dialect's ops, as a `&'static [Hooks]`.
///
/// Each entry names one or more typed views, and sets hooks by the names of `Hooks`' methods. A
/// hook that takes an op may take the view or a plain [`Op`](crate::Op). If several entries set the
/// same hook of one op, the last wins; for `interface` and `canonicalize`, each entry adds one.
///
/// ```
/// use ir_attrs::Result;
/// use ir_ops::def::Hooks;
/// use ir_ops::dialects::index::{DivSOp, DivUOp, SizeOfOp};
/// use ir_ops::{Namer, Op};
///
/// fn name_width(op: SizeOfOp<'_>, namer: &mut Namer) {
///     namer.name(op.result(), "width");
/// }
///
/// fn refuse(op: Op<'_>) -> Result<()> {
///     Err(op.error("is too slow for this target"))
/// }
///
/// static HOOKS: &[Hooks] = ir_ops::hooks! {
///     SizeOfOp { name_results: name_width }
///     DivSOp | DivUOp { verify: refuse }
/// };
/// assert_eq!(HOOKS.len(), 3);
/// ```
#[macro_export]
macro_rules! hooks {
    (@op $view:ident { $($hook:ident: $value:expr),* $(,)? }) => {
        $crate::def::Hooks::on($view::DEF) $(.$hook($crate::hooks!(@adapt $hook $view $value)))*
    };
    (@adapt parse $view:ident $value:expr) => { $value };
    (@adapt infer_types $view:ident $value:expr) => { $value };
    (@adapt compatible_types $view:ident $value:expr) => { $value };
    (@adapt name_arguments $view:ident $value:expr) => { $value };
    (@adapt default_dialect $view:ident $value:expr) => { $value };
    (@adapt interface $view:ident $value:expr) => { $value };
    (@adapt fold $view:ident $value:expr) => {
        |op| $value($view::__wrap(op).into()).map($crate::Folded::from)
    };
    (@adapt canonicalize $view:ident $value:expr) => {
        |rewriter, op| $value(rewriter, $crate::Matched::<$view<'static>>::__new(op).into())
    };
    (@adapt print $view:ident $value:expr) => { |p, op| $value(p, $view::__wrap(op).into()) };
    (@adapt name_results $view:ident $value:expr) => { |op, to| $value($view::__wrap(op).into(), to) };
    (@adapt warn $view:ident $value:expr) => { |op, to| $value($view::__wrap(op).into(), to) };
    (@adapt effects $view:ident $value:expr) => { |op, to| $value($view::__wrap(op).into(), to) };
    (@adapt $verify:ident $view:ident $value:expr) => { |op| $value($view::__wrap(op).into()) };
    ($($($view:ident)|+ { $($body:tt)* })*) => { $crate::hooks!(@all $([$($view)+] { $($body)* })*) };
    (@all $([$($view:ident)+] $body:tt)*) => {
        &const { [$($($crate::hooks!(@op $view $body),)+)*] }
    };
}
