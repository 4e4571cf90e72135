//! The `sparse_tensor` dialect: sparse tensors and their storage.

mod encoding;
mod levels;

use std::ops::Range;

use ir_attrs::{Context, Dim, KindDef, Param, ParamDef, ParamKind, Parser, Printer, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::Extras;
use super::syntax::kinds::{custom, items, size_param, sizes};
use super::syntax::{require, unprintable};

super::data_dialect!("sparse_tensor", EXTRAS);

const EXTRAS: Extras = Extras {
    directives: &[Directive::new("LevelRange", parse_op_levels, print_op_levels)],
    kinds,
    setup,
    ..Extras::NONE
};

fn setup(ctx: &mut Context) {
    ctx.register_attr::<encoding::Encoding>();
    // An encoding from another release is kept as text.
    ctx.alias_opaque_attrs("sparse_tensor", |mnemonic| {
        (mnemonic == "encoding").then_some("sparse")
    });
}

fn kinds() -> Result<Vec<KindDef>> {
    const ON_LEVELS: &str = "`<` $encoding `,` `lvls` `=` $levels `>`";
    let on_levels = || {
        let encoding = ParamKind::StrippedAttr("sparse_tensor.encoding".into());
        [
            ParamDef::new("encoding", encoding),
            custom("levels", parse_type_levels, print_type_levels),
        ]
    };
    let slice = custom("bounds", parse_slice, print_slice);
    Ok(vec![
        KindDef::attr("sparse_tensor.slice", [slice], "`(` $bounds `)`")?,
        KindDef::ty("sparse_tensor.iter_space", on_levels(), ON_LEVELS)?,
        KindDef::ty("sparse_tensor.iterator", on_levels(), ON_LEVELS)?,
    ])
}

/// The offset, size and stride, each a number or `?`.
fn parse_slice(p: &mut Parser<'_>) -> Result<Param> {
    let mut bounds = Vec::new();
    for least in [0, 1, 1] {
        if !bounds.is_empty() {
            p.expect(",")?;
        }
        let start = p.offset();
        let bound = p.optional_size()?.filter(|bound| bound.get().is_none_or(|it| it >= least));
        let fault = || p.error_at(start, format!("expected `?` or a number of at least {least}"));
        bounds.push(size_param(bound.ok_or_else(fault)?));
    }
    Ok(Param::List(bounds.into()))
}

fn print_slice(p: &mut Printer<'_>, bounds: &Param) {
    p.separated(sizes(bounds), |p, bound: Dim| p.dim(bound));
}

/// `1 to 3`, or `1` for that level alone.
fn parse_levels(p: &mut Parser<'_>) -> Result<Range<i64>> {
    let (start, first) = (p.offset(), i64::from(p.integer::<u32>()?));
    let end = if p.eat_keyword("to") { p.integer::<u32>()?.into() } else { first + 1 };
    if end <= first {
        return Err(p.error_at(start, "a range of levels must end after its start"));
    }
    Ok(first..end)
}

fn print_levels(p: &mut Printer<'_>, levels: Range<i64>) {
    p.integer(levels.start);
    if levels.end - 1 != levels.start {
        p.text(" to ").integer(levels.end);
    }
}

fn parse_type_levels(p: &mut Parser<'_>) -> Result<Param> {
    let levels = parse_levels(p)?;
    Ok(Param::List([levels.start, levels.end].map(|level| Param::Integer(level.into())).into()))
}

fn print_type_levels(p: &mut Printer<'_>, levels: &Param) {
    let level = |at: usize| items(levels).get(at).and_then(Param::as_integer::<u32>).unwrap_or(0);
    print_levels(p, level(0).into()..level(1).into());
}

fn parse_op_levels(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, levels) = (p.context(), parse_levels(p)?);
    args.set_attr(0, ctx.integer_attr(Type::INDEX, levels.start)?);
    args.set_attr(1, ctx.integer_attr(Type::INDEX, levels.end)?);
    Ok(())
}

fn print_op_levels(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let level = |at| u32::try_from(args.attr(at)?.as_i64(args.op().context())?).ok();
    let (first, end) = level(0).zip(level(1)).ok_or_else(unprintable)?;
    print_levels(p, first.into()..end.into());
    require(first < end)
}
