//! Parts of hand-written attributes and types.

use ir_attrs::{Context, Dim, Entity, Param, ParamDef, ParamKind, Parser, Printer, Result, Type};

/// A parameter that is read and written by hand.
pub(in crate::data) fn custom(
    name: &str,
    parse: fn(&mut Parser<'_>) -> Result<Param>,
    print: fn(&mut Printer<'_>, &Param),
) -> ParamDef {
    ParamDef::new(name, ParamKind::Custom { parse, print })
}

/// The parameters `shape` and `elementType`, which `$shape `` $elementType` writes as `2x?xf32`.
pub(in crate::data) fn shaped() -> [ParamDef; 2] {
    [custom("shape", parse_shape, print_shape), ParamDef::new("elementType", ParamKind::Type)]
}

fn parse_shape(p: &mut Parser<'_>) -> Result<Param> {
    let mut shape = Vec::new();
    p.shape(&mut shape)?;
    Ok(Param::List(shape.into_iter().map(size_param).collect()))
}

fn print_shape(p: &mut Printer<'_>, shape: &Param) {
    sizes(shape).for_each(|size| _ = p.dim(size).text("x"));
}

pub(in crate::data) fn size_param(size: Dim) -> Param {
    Param::Integer(size.to_raw().into())
}

pub(in crate::data) fn sizes(list: &Param) -> impl Iterator<Item = Dim> {
    items(list).iter().filter_map(Param::as_integer).map(Dim::new)
}

pub(in crate::data) fn items(list: &Param) -> &[Param] {
    list.as_list().unwrap_or_default()
}

/// The parameter at `index`, if `ty` is of the kind `name`.
pub(in crate::data) fn parameter(
    ctx: &Context,
    ty: Type,
    name: &str,
    index: usize,
) -> Option<Param> {
    ty.kind_name(ctx).filter(|&kind| kind == name)?;
    ty.parameters(ctx)?.get(index).cloned()
}

/// The type in the first parameter, if `ty` is of the kind `name`.
pub(in crate::data) fn held(ctx: &Context, ty: Type, name: &str) -> Option<Type> {
    parameter(ctx, ty, name, 0)?.as_type()
}

/// The type of the kind `name` that has this one parameter.
pub(in crate::data) fn holding(ctx: &Context, name: &str, held: Type) -> Option<Type> {
    match ctx.type_kind(name)?.build(&[Param::Type(held)]) {
        Ok(Entity::Type(ty)) => Some(ty),
        _ => None,
    }
}
