//! Pieces of hand-written syntax that several of these dialects share.
//!
//! Their ops' C++ verifiers are not run, so a print hook checks all that it relies on, and leaves
//! an op that its syntax would change to the generic form.

pub(super) mod function;
pub(super) mod kinds;
pub(super) mod lists;

use ir_attrs::{Attr, Context, Error, Name, Result, Type};
use ir_ops::def::{Rule, Step};
use ir_ops::{Namer, Op, OpState, Region, RegionStyle};

/// What a print hook fails with, to have the op written in generic form.
pub(super) fn unprintable() -> Error {
    Error::invalid("the custom syntax cannot hold the op")
}

pub(super) fn require(condition: bool) -> Result<()> {
    if condition { Ok(()) } else { Err(unprintable()) }
}

pub(super) fn property(op: Op<'_>, name: &str) -> Result<Attr> {
    op.property(name).ok_or_else(unprintable)
}

/// A property that is a string with no type.
pub(super) fn string(op: Op<'_>, name: &str) -> Result<Name> {
    plain_string(op.context(), property(op, name)?)
}

pub(super) fn plain_string(ctx: &Context, attr: Attr) -> Result<Name> {
    attr.as_string(ctx).filter(|&name| attr == name.into()).ok_or_else(unprintable)
}

pub(super) fn set(ctx: &Context, state: &mut OpState<'_>, name: &str, value: impl Into<Attr>) {
    state.set_property(ctx.name(name), value.into());
}

/// The filter for `attr_dict` that leaves out the segment sizes and these attributes.
pub(super) fn eliding(op: Op<'_>, names: &[&str]) -> impl Fn(Name, Attr) -> bool {
    let (ctx, is_segment_sizes) = (op.context(), op.elide(&[]));
    move |name, value| {
        is_segment_sizes(name, value) || name.as_str(ctx).is_some_and(|name| names.contains(&name))
    }
}

/// Requires that the region has a block, whose arguments have these types.
pub(super) fn require_arguments(
    region: Region<'_>,
    types: impl IntoIterator<Item = Type>,
) -> Result<()> {
    require(region.entry().is_some_and(|block| block.argument_types().eq(types)))
}

/// The style for a region whose op names its arguments, and whose parser adds a missing terminator.
pub(super) fn implied_style(region: Region<'_>) -> RegionStyle {
    let implied = region.parent().and_then(Op::info).and_then(|it| it.def().implicit_terminator);
    let end = region.entry().and_then(|block| block.last_op());
    RegionStyle::BODY.with_terminators(end.map(Op::name) != implied)
}

/// Suggests a name for the op's first result, and so for all as one group.
pub(super) fn name_first(op: Op<'_>, namer: &mut Namer, name: &str) {
    if let Some(&first) = op.results().first() {
        namer.name(first, name);
    }
}

/// The rule that `to` has an `i1` for each element of `from`.
pub(super) const fn mask(from: &'static str, to: &'static str) -> Rule {
    Rule::Follows { from, to, steps: &[Step::WithElement(Type::I1)] }
}
