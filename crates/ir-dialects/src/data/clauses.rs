//! Pieces that the hand-written syntax of several dialects has.

use ir_attrs::{Attr, Context, Entity, Enumeration, Error, Kind, Param, ParamKind, Result};
use ir_ops::def::ParsedArgs;
use ir_ops::{OpParser, OpPrinter, Value};

/// What a printer fails with when its syntax has no room for the op, which then prints generically.
#[cold]
pub(crate) fn unfit() -> Error {
    Error::invalid("the custom syntax cannot hold this op")
}

/// Fails with [`unfit`] unless `fits`.
pub(crate) fn require(fits: bool) -> Result<()> {
    if fits { Ok(()) } else { Err(unfit()) }
}

/// The items of an array that may be absent.
pub(crate) fn items(ctx: &Context, array: Option<Attr>) -> Result<&[Attr]> {
    array.map_or(Some(&[][..]), |array| array.as_array(ctx)).ok_or_else(unfit)
}

/// The items of an array that has one for each of `count` things.
pub(crate) fn one_each(ctx: &Context, array: Option<Attr>, count: usize) -> Result<&[Attr]> {
    let items = items(ctx, array)?;
    require(items.len() == count).map(|()| items)
}

/// Reads one or more items with commas between them.
pub(crate) fn parse_each<'a, 'c>(
    p: &mut OpParser<'a, 'c>,
    mut item: impl FnMut(&mut OpParser<'a, 'c>) -> Result<()>,
) -> Result<()> {
    item(p)?;
    while p.eat(",") {
        item(p)?;
    }
    Ok(())
}

/// Prints items with commas between them, until one fails.
pub(crate) fn print_each<'a, T>(
    p: &mut OpPrinter<'a>,
    items: impl IntoIterator<Item = T>,
    mut each: impl FnMut(&mut OpPrinter<'a>, T) -> Result<()>,
) -> Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        p.text(if index > 0 { ", " } else { "" });
        each(p, item)?;
    }
    Ok(())
}

/// Reads `%value : type` into the argument at `at`, and the one after it.
pub(crate) fn parse_typed(
    p: &mut OpParser<'_, '_>,
    to: &mut ParsedArgs<'_>,
    at: usize,
) -> Result<()> {
    to.push_operand(at, p.operand()?);
    to.push_type(at + 1, p.colon_type()?);
    Ok(())
}

/// Reads `%a, %b : type, type` in the same way.
pub(crate) fn parse_typed_list(
    p: &mut OpParser<'_, '_>,
    to: &mut ParsedArgs<'_>,
    at: usize,
) -> Result<()> {
    parse_each(p, |p| p.operand().map(|operand| to.push_operand(at, operand)))?;
    p.expect(":")?;
    parse_each(p, |p| p.ty().map(|ty| to.push_type(at + 1, ty)))
}

/// Prints `%a, %b : type, type`.
pub(crate) fn print_typed(p: &mut OpPrinter<'_>, values: &[Value]) {
    p.operands(values);
    p.text(" : ");
    p.value_types(values);
}

/// A kind of attribute that wraps an enum, for syntax that shows only the case.
#[derive(Clone, Copy)]
pub(crate) struct EnumKind<'c> {
    ctx: &'c Context,
    kind: Kind<'c>,
    cases: &'c Enumeration,
}

impl<'c> EnumKind<'c> {
    pub(crate) fn named(ctx: &'c Context, name: &str) -> Result<Self> {
        let of_kind = |kind: Kind<'c>| match kind.definition()?.params().first()?.kind() {
            ParamKind::Enum(cases, _) => Some(Self { ctx, kind, cases }),
            _ => None,
        };
        let found = ctx.attr_kind(name).and_then(of_kind);
        found.ok_or_else(|| Error::invalid(format!("`#{name}` is not an enum here")))
    }

    pub(crate) fn has_case(self, word: &str) -> bool {
        self.cases.case(word).is_some()
    }

    pub(crate) fn of_bits(self, bits: u64) -> Result<Attr> {
        match self.kind.build(&[Param::Integer(bits.into())])? {
            Entity::Attr(attr) => Ok(attr),
            Entity::Type(_) => Err(unfit()),
        }
    }

    pub(crate) fn of_word(self, word: &str) -> Result<Attr> {
        self.of_bits(self.cases.value_of(word)?)
    }

    /// Reads a bare case.
    pub(crate) fn parse(self, p: &mut OpParser<'_, '_>) -> Result<Attr> {
        let offset = p.offset();
        self.of_word(p.identifier()?).map_err(|error| error.at(offset))
    }

    pub(crate) fn bits(self, attr: Attr) -> Result<u64> {
        require(self.kind.contains(attr))?;
        let params = Entity::from(attr).parameters(self.ctx);
        params.and_then(|params| params.first()?.as_integer()).ok_or_else(unfit)
    }

    pub(crate) fn word(self, attr: Attr) -> Result<&'c str> {
        let bits = self.bits(attr)?;
        self.cases.cases().find(|case| case.1 == bits).map(|case| case.0).ok_or_else(unfit)
    }
}

/// The case of an attribute of any kind that wraps an enum.
pub(crate) fn case_of(ctx: &Context, attr: Option<Attr>) -> Result<&str> {
    let attr = attr.ok_or_else(unfit)?;
    EnumKind::named(ctx, Entity::from(attr).kind_name(ctx).ok_or_else(unfit)?)?.word(attr)
}
