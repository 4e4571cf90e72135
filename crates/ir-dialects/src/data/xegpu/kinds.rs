//! Descriptors of tiles, and their attributes.

use ir_attrs::{
    Attr, Context, Entity, Enumeration, KindDef, NamedAttr, Param, ParamDef, ParamKind, Parser,
    Printer, Quoting, Result, Type,
};

use crate::data::syntax::kinds::{custom, items, shaped};

const BLOCK: &str = "xegpu.block_tdesc_attr";
const SCATTER: &str = "xegpu.scatter_tdesc_attr";
const SPACES: Enumeration =
    Enumeration::from_table("MemorySpace", &[("global", 0), ("slm", 3)], None);

pub(super) fn all() -> Result<Vec<KindDef>> {
    const STRUCT: &str = "`<` struct(params) `>`";
    const SHAPED: &str = "`<` $shape `` $elementType `` $attrs `>`";
    // So small a number lies in its handle, and belongs to no context.
    let one = Param::Attr(Context::new().integer_attr(Type::I64, 1)?);
    let count = |name| {
        let is_integer =
            |ctx: &Context, it| matches!(it, Entity::Attr(it) if it.as_integer(ctx).is_some());
        let count = ParamDef::new(name, ParamKind::Attr).with_default(one.clone());
        count.with_constraint("an integer", is_integer)
    };
    let space = custom("memory_space", parse_space, print_space).with_default(Param::Integer(0));
    let check = ParamDef::new("boundary_check", ParamKind::Bool).with_default(Param::Bool(true));
    let descriptor = |parse| shaped().into_iter().chain([custom("attrs", parse, print_attrs)]);
    Ok(vec![
        KindDef::attr(BLOCK, [space.clone(), count("array_length"), check], STRUCT)?,
        KindDef::attr(SCATTER, [space, count("chunk_size")], STRUCT)?,
        KindDef::attr(
            "xegpu.mem_layout",
            [custom("attrs", parse_entries, print_entries)],
            "`` $attrs",
        )?,
        KindDef::ty("xegpu.tensor_desc", descriptor(parse_tensor_attrs), SHAPED)?,
        KindDef::ty("xegpu.mem_desc", descriptor(parse_memory_attrs), SHAPED)?,
    ])
}

/// The case of a `#xegpu.memory_space`, which may be written in full.
fn parse_space(p: &mut Parser<'_>) -> Result<Param> {
    if p.peek() != b'#' {
        return Ok(Param::Integer(SPACES.parse(p, Quoting::IfNeeded)?.into()));
    }
    let (ctx, start, attr) = (p.context(), p.offset(), p.attr()?);
    let params = attr.parameters(ctx).filter(|_| attr.kind_name(ctx) == Some("xegpu.memory_space"));
    params
        .and_then(|it| it.first().cloned())
        .ok_or_else(|| p.error_at(start, "expected a memory space"))
}

fn print_space(p: &mut Printer<'_>, space: &Param) {
    SPACES.print(p.text(" "), space.as_integer().unwrap_or_default(), Quoting::IfNeeded);
}

/// An encoding and a layout in either order, each after a comma. The default encoding is left out.
fn parse_tensor_attrs(p: &mut Parser<'_>) -> Result<Param> {
    let (ctx, mut encoding, mut layout) = (p.context(), None, None);
    while p.eat(",") {
        let (start, attr) = (p.offset(), p.attr()?);
        let is = |kind| Entity::from(attr).is_of_kind(ctx, kind);
        if is(BLOCK) || is(SCATTER) {
            encoding = Some(attr).filter(|&attr| !is_default_encoding(ctx, attr));
        } else if is("xegpu.layout") || is("xegpu.slice") {
            layout = Some(attr);
        } else {
            return Err(p.error_at(start, "expected the encoding or the layout of a tensor"));
        }
    }
    Ok(Param::List(encoding.into_iter().chain(layout).map(Param::Attr).collect()))
}

fn is_default_encoding(ctx: &Context, attr: Attr) -> bool {
    let defaults = ctx.attr_kind(BLOCK).and_then(|kind| kind.definition()).into_iter();
    let defaults = defaults.flat_map(KindDef::params).filter_map(ParamDef::default);
    attr.parameters(ctx).is_some_and(|params| params.iter().eq(defaults))
}

fn parse_memory_attrs(p: &mut Parser<'_>) -> Result<Param> {
    let kind = p.context().attr_kind("xegpu.mem_layout").filter(|_| p.eat(","));
    let layout = kind.map(|kind| kind.parse_stripped(p)).transpose()?;
    Ok(Param::List(layout.into_iter().map(Param::from).collect()))
}

fn print_attrs(p: &mut Printer<'_>, attrs: &Param) {
    items(attrs).iter().filter_map(Param::as_attr).for_each(|attr| _ = p.text(", ").attr(attr));
}

/// A dictionary, as `<name = value, ...>`.
fn parse_entries(p: &mut Parser<'_>) -> Result<Param> {
    let mut entries = Vec::new();
    p.list("<", ">", |p| {
        let name = p.context().name(p.identifier()?);
        p.expect("=")?;
        p.attr().map(|value| entries.push(NamedAttr::new(name, value)))
    })?;
    Ok(Param::Attr(p.context().dictionary(&entries)?.into()))
}

fn print_entries(p: &mut Printer<'_>, dictionary: &Param) {
    let dictionary = dictionary.as_attr().and_then(Attr::as_dictionary);
    let entries = dictionary.map_or(&[][..], |it| it.entries(p.context()));
    p.text("<")
        .separated(entries, |p, it| p.keyword_or_string(it.name).text(" = ").attr(it.value))
        .text(">");
}
