//! Keys: one constant for each attribute of each op, which carries its name and its type.

use std::fmt;
use std::marker::PhantomData;

use ir_attrs::{Attr, Context, Error, Name, Result};

use super::sealed::Sealed;
use super::{AttrSource, AttrValue, View};
use crate::OpState;
use crate::def::check::wrong_attr;
use crate::def::constraint::number_type;
use crate::def::{AttrDef, AttrForm, AttrSlot, OpDef, OpInfo, Presence};

/// The attribute of op `O` whose value is a `T`. `K` is [`Required`], [`Optional`] or
/// [`Defaulted`].
///
/// Each typed view has a key for each of its attributes. A key of one op is refused, at compile
/// time, by any other op:
///
/// ```compile_fail,E0308
/// use ir_ops::dialects::arith::{AddIOp, IntegerOverflowFlags, SubIOp};
///
/// fn mark(module: &mut ir_ops::Module<'_>, op: ir_ops::OpId) -> ir_attrs::Result<()> {
///     AddIOp::edit(module, op)?.set(SubIOp::OVERFLOW_FLAGS, IntegerOverflowFlags::NSW)?;
///     Ok(())
/// }
/// ```
///
/// With the right key, that compiles:
///
/// ```
/// use ir_ops::dialects::arith::{AddIOp, IntegerOverflowFlags};
///
/// fn mark(module: &mut ir_ops::Module<'_>, op: ir_ops::OpId) -> ir_attrs::Result<()> {
///     AddIOp::edit(module, op)?.set(AddIOp::OVERFLOW_FLAGS, IntegerOverflowFlags::NSW)?;
///     Ok(())
/// }
/// ```
///
/// Nor can a required attribute be removed:
///
/// ```compile_fail,E0277
/// use ir_ops::dialects::arith::CmpIOp;
///
/// fn strip(module: &mut ir_ops::Module<'_>, op: ir_ops::OpId) -> ir_attrs::Result<()> {
///     CmpIOp::edit(module, op)?.remove(CmpIOp::PREDICATE)?;
///     Ok(())
/// }
/// ```
pub struct AttrKey<O, T, K> {
    op: &'static OpDef,
    index: usize,
    marker: PhantomData<fn(O, K) -> T>,
}

/// Marks the key of an attribute that an op must have.
#[derive(Debug)]
pub enum Required {}

/// Marks the key of an attribute that reads as `None` when absent.
#[derive(Debug)]
pub enum Optional {}

/// Marks the key of an attribute that reads as its default when absent, and of a flag.
#[derive(Debug)]
pub enum Defaulted {}

/// [`Required`], [`Optional`] or [`Defaulted`].
pub trait KeyKind: Sealed {
    /// What reading a value of type `T` gives.
    type Output<T>;

    /// The output for a value that may be absent, or `None` if it must not be.
    #[doc(hidden)]
    fn output<T>(value: Option<T>) -> Option<Self::Output<T>>;
}

/// [`Optional`] or [`Defaulted`].
pub trait Removable: KeyKind {}

impl Removable for Optional {}
impl Removable for Defaulted {}

macro_rules! key_kinds {
    ($($kind:ident: $output:ty = $make:expr;)*) => {$(
        impl Sealed for $kind {}

        impl KeyKind for $kind {
            type Output<T> = $output;

            #[inline]
            fn output<T>(value: Option<T>) -> Option<$output> {
                $make(value)
            }
        }
    )*};
}

key_kinds! {
    Required: T = std::convert::identity;
    Defaulted: T = std::convert::identity;
    Optional: Option<T> = Some;
}

impl<O, T, K> AttrKey<O, T, K> {
    #[doc(hidden)]
    pub const fn __new(op: &'static OpDef, part: usize) -> Self {
        Self { op, index: part - op.operands.len() - op.results.len(), marker: PhantomData }
    }

    /// The attribute's row.
    pub const fn def(self) -> &'static AttrDef {
        &self.op.attrs[self.index]
    }

    /// The attribute's name.
    pub const fn as_str(self) -> &'static str {
        self.def().name
    }

    /// The attribute's name, interned.
    pub fn name(self, ctx: &Context) -> Name {
        ctx.name(self.as_str())
    }

    /// The key without its types, for a list of keys.
    pub const fn slot(self) -> AttrSlot {
        AttrSlot(self.index)
    }

    pub(super) fn index(self) -> usize {
        self.index
    }

    /// The attribute as it is stored, whatever its kind, and without a default.
    #[inline]
    pub fn raw<'m>(self, view: impl View<'m, Marker = O>) -> Option<Attr> {
        view.source().stored(self.index).attr
    }

    /// The value, as the view's getter gives it.
    ///
    /// # Errors
    ///
    /// If a required attribute is missing, or the attribute does not hold a `T`.
    #[inline]
    pub fn get<'m>(self, view: impl View<'m, Marker = O>) -> Result<K::Output<T>>
    where
        T: AttrValue<'m>,
        K: KeyKind,
    {
        let case = view.source().stored(self.index).case.and_then(T::from_case);
        match case.and_then(|value| K::output(Some(value))) {
            Some(output) => Ok(output),
            None => read::<T, K>(view.source(), self.op, self.index),
        }
    }

    /// The attribute to store for a value. An unset flag has none.
    pub(super) fn encode<'v>(self, ctx: &Context, value: T) -> Result<Option<Attr>>
    where
        T: AttrValue<'v>,
    {
        let attr = value.into_attr(ctx, self.def().constraint.form())?;
        checked(ctx, self.op, self.def(), attr)
    }
}

/// Shared by all keys with one type of value, so that each key adds no code.
#[inline]
fn read<'m, T: AttrValue<'m>, K: KeyKind>(
    source: &impl AttrSource<'m>,
    op: &'static OpDef,
    index: usize,
) -> Result<K::Output<T>> {
    let (ctx, info) = source.parts();
    let def = &op.attrs[index];
    let attr = source.stored(index).attr;
    let value = match attr {
        Some(attr) if T::IS_EXACT || has_form(ctx, def, attr) => T::from_attr(ctx, attr).map(Some),
        Some(_) => None,
        None => Some(default(ctx, info, def, index).and_then(|attr| T::from_attr(ctx, attr))),
    };
    let output = value.and_then(K::output);
    output.ok_or_else(|| source.complain(wrong_attr(ctx, def, attr)))
}

/// What an absent attribute reads as.
#[inline]
fn default(ctx: &Context, info: Option<&OpInfo>, def: &AttrDef, index: usize) -> Option<Attr> {
    match def.presence {
        Presence::Stored(_) | Presence::Implied(_) => info?.compiled(ctx).ok()?.defaults[index],
        _ => matches!(def.constraint.form(), AttrForm::Unit).then_some(Attr::FALSE),
    }
}

/// Whether an attribute is of the right kind, where one Rust type stands for several kinds.
#[inline]
fn has_form(ctx: &Context, def: &AttrDef, attr: Attr) -> bool {
    match def.constraint.form() {
        AttrForm::Number(ty) => number_type(ctx, attr) == Some(ty),
        _ => def.constraint.accepts(ctx, attr),
    }
}

fn checked(ctx: &Context, op: &OpDef, def: &AttrDef, attr: Attr) -> Result<Option<Attr>> {
    if attr == Attr::FALSE && matches!(def.constraint.form(), AttrForm::Unit) {
        return Ok(None);
    }
    if !def.constraint.accepts(ctx, attr) {
        return Err(Error::invalid(format!("`{}` {}", op.name, wrong_attr(ctx, def, Some(attr)))));
    }
    Ok(Some(attr))
}

impl OpState<'_> {
    /// Sets an attribute of the op in the making, as a parse hook does.
    ///
    /// # Errors
    ///
    /// If the value breaks the attribute's constraint.
    pub fn set<'v, O, T: AttrValue<'v>, K>(
        &mut self,
        ctx: &Context,
        key: AttrKey<O, T, K>,
        value: T,
    ) -> Result<()> {
        if let Some(attr) = key.encode(ctx, value)? {
            self.set_raw(ctx, key, attr);
        }
        Ok(())
    }

    /// Sets an attribute of the op in the making, and leaves its check to the verifier.
    pub fn set_raw<O, T, K>(&mut self, ctx: &Context, key: AttrKey<O, T, K>, attr: Attr) {
        let name = match self.info() {
            Some(info) if std::ptr::eq(info.def, key.op) => info.names(ctx)[key.index],
            _ => key.name(ctx),
        };
        self.set_property(name, attr);
    }
}

impl<O, T, K> Clone for AttrKey<O, T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O, T, K> Copy for AttrKey<O, T, K> {}

impl<O, T, K> fmt::Debug for AttrKey<O, T, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AttrKey({}, {})", self.op.name, self.as_str())
    }
}
