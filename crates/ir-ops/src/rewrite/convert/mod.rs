//! Changing the types of a module, and the ops that go with them.

mod converter;
mod driver;
mod structure;

use std::any::type_name;
use std::fmt;

pub use converter::Converter;
use ir_attrs::{Error, Result, Type};

use super::pattern::{Matched, PatternTable};
use crate::def::{OpDef, OpKind};
use crate::{Module, Op, OpId};

type Pattern<'c, S> = Box<dyn Fn(&mut Converter<'_, 'c, S>, OpId) -> Result<()> + 'c>;
type OpTest<'c> = Box<dyn Fn(Op<'_>) -> bool + 'c>;
type TypeRule<'c, S> = Box<dyn Fn(&mut Converter<'_, 'c, S>, Type) -> Result<Option<Type>> + 'c>;

/// A mapping of types, patterns for the ops that must change with them, and what may not be left.
///
/// Each op is offered to its patterns, the latest first, until one replaces it. The ops that a
/// pattern makes are converted in turn. Functions, calls, returns, branches and ops that pass values
/// to their regions need no pattern: they are given the new types in place. Any other op stays as it
/// is, joined to converted values by `builtin.unrealized_conversion_cast`.
///
/// `S` is what the patterns share, as [`Converter::state`].
///
/// ```
/// use ir_attrs::{Result, Type};
/// use ir_ops::dialects::{arith, index};
/// use ir_ops::{Conversion, Converter, Matched};
///
/// fn lower_add(cv: &mut Converter<'_, '_>, op: Matched<index::AddOp>) -> Result<()> {
///     let [lhs, rhs] = cv.converted_operands(op.id())?;
///     let sum = arith::AddIOp::build(cv.context(), lhs, rhs).value(cv)?;
///     cv.replace_op(op.id(), sum)
/// }
///
/// let mut ctx = ir_attrs::Context::new();
/// ir_ops::dialects::register_all(&mut ctx);
/// let text = "func.func @twice(%x: index) -> index {
///     %y = index.add %x, %x
///     return %y : index
/// }";
/// let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
/// Conversion::new()
///     .map_types(|_, ty| Ok((ty == Type::INDEX).then_some(Type::I32)))
///     .add(lower_add)
///     .illegal_dialect("index")
///     .apply(&mut module, &mut ())?;
/// assert!(module.to_string().contains("@twice(%arg0: i32) -> i32 {\n    %0 = arith.addi"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "TypeConverter", alias = "ConversionTarget", alias = "applyPartialConversion")]
pub struct Conversion<'c, S = ()> {
    type_rules: Vec<TypeRule<'c, S>>,
    table: PatternTable<Pattern<'c, S>>,
    illegal: Vec<OpTest<'c>>,
    explain_illegal: fn(Op<'_>) -> Error,
    forbids_casts: bool,
}

impl<S> Default for Conversion<'_, S> {
    fn default() -> Self {
        let (type_rules, table, illegal) = Default::default();
        let explain_illegal =
            |op: Op<'_>| op.error("is not legal here, and no pattern converts it");
        Self { type_rules, table, illegal, explain_illegal, forbids_casts: false }
    }
}

impl<'c, S> Conversion<'c, S> {
    /// One that changes nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule that gives the new type for some types, and `None` for the others. The latest
    /// rule is asked first, once for each type. What it gives must need no further conversion.
    ///
    /// A type that no rule maps stays, but a function type gets new inputs and results. For the parts
    /// of its own types, a rule calls [`Converter::convert_type`].
    #[doc(alias = "addConversion")]
    pub fn map_types(
        &mut self,
        rule: impl Fn(&mut Converter<'_, 'c, S>, Type) -> Result<Option<Type>> + 'c,
    ) -> &mut Self {
        self.type_rules.push(Box::new(rule));
        self
    }

    /// Adds a pattern for the kind of op that it takes. One that does not match makes no edit.
    #[doc(alias = "OpConversionPattern")]
    pub fn add<O: OpKind, F>(&mut self, pattern: F) -> &mut Self
    where
        F: Fn(&mut Converter<'_, 'c, S>, Matched<O>) -> Result<()> + 'c,
    {
        let untyped: Pattern<'c, S> = Box::new(move |cv, op| pattern(cv, Matched::__new(op)));
        self.table.add(Some(&[O::DEF]), type_name::<F>(), untyped);
        self
    }

    /// Adds a pattern for the ops that have one of these rows, such as `AddIOp::DEF`.
    pub fn add_for<F>(&mut self, rows: &[&'static OpDef], pattern: F) -> &mut Self
    where
        F: Fn(&mut Converter<'_, 'c, S>, OpId) -> Result<()> + 'c,
    {
        self.table.add(Some(rows), type_name::<F>(), Box::new(pattern));
        self
    }

    /// Adds a pattern that is tried on every op that those for its kind have left.
    pub fn add_for_any<F>(&mut self, pattern: F) -> &mut Self
    where
        F: Fn(&mut Converter<'_, 'c, S>, OpId) -> Result<()> + 'c,
    {
        self.table.add(None, type_name::<F>(), Box::new(pattern));
        self
    }

    /// Makes it an error if an op for which `is_illegal` holds is left at the end.
    #[doc(alias = "addDynamicallyLegalOp", alias = "addIllegalOp", alias = "applyFullConversion")]
    pub fn illegal_if(&mut self, is_illegal: impl Fn(Op<'_>) -> bool + 'c) -> &mut Self {
        self.illegal.push(Box::new(is_illegal));
        self
    }

    /// Makes it an error if an op of this dialect is left at the end.
    #[doc(alias = "addIllegalDialect")]
    pub fn illegal_dialect(&mut self, name: &'c str) -> &mut Self {
        self.illegal_if(move |op| op.dialect() == name)
    }

    /// Sets the error for an illegal op that is left.
    #[doc(hidden)]
    pub fn explain_illegal(&mut self, explain: fn(Op<'_>) -> Error) -> &mut Self {
        self.explain_illegal = explain;
        self
    }

    /// Makes it an error if a cast is left at the end, one of the input's included.
    pub fn forbid_casts(&mut self) -> &mut Self {
        self.forbids_casts = true;
        self
    }

    /// Converts all that lies inside the root.
    ///
    /// # Errors
    ///
    /// That of a pattern or a rule, or one for what is left illegal, at its op. The module is then
    /// as it was.
    pub fn apply(&self, module: &mut Module<'c>, state: &mut S) -> Result<()> {
        module.transaction(|module| self.run(module, state))
    }

    /// As [`Conversion::apply`], for use in a [`Pass`](crate::Pass): an error may leave the module
    /// half changed, which [`Module::run_pass`] undoes. So nothing is saved twice.
    ///
    /// # Errors
    ///
    /// As there.
    #[doc(hidden)]
    pub fn run(&self, module: &mut Module<'c>, state: &mut S) -> Result<()> {
        driver::run(Converter::new(self, module, state))
    }
}

impl<S> fmt::Debug for Conversion<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conversion").field("patterns", &self.table).finish_non_exhaustive()
    }
}
