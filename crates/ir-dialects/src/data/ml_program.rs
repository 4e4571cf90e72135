//! The `ml_program` dialect: the globals and graphs of a machine learning program.

use ir_attrs::{KindDef, ParamDef, ParamKind, Result};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs, Traits};
use ir_ops::{Namer, Op, OpParser, OpPrinter};

use super::syntax::{function, name_first, unprintable};
use super::{Extras, ops};

super::data_dialect!("ml_program", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("func subgraph").hooks(function::hooks),
        ops("subgraph").row(|row| row.traits(&[Traits::GRAPH_REGIONS])),
        ops("global_load global_load_const").hooks(|it| it.name_results(name_after_global)),
    ],
    directives: &[
        Directive::new("SymbolVisibility", parse_visibility, |p, args| {
            function::print_visibility(p, args.attr(0).ok_or_else(unprintable)?)
        }),
        Directive::new("TokenOrdering", parse_ordering, print_ordering),
        Directive::new("TypedInitialValue", parse_initial_value, print_initial_value),
    ],
    kinds: || {
        let ty = ParamDef::new("type", ParamKind::SelfType);
        Ok(vec![KindDef::attr("ml_program.extern", [ty], "")?.with_mnemonic_alias()])
    },
    ..Extras::NONE
};

fn name_after_global(op: Op<'_>, namer: &mut Namer) {
    let ctx = op.context();
    if let Some(global) = op.property("global").and_then(|global| global.as_symbol_ref(ctx)) {
        name_first(op, namer, &global.leaf().to_string_lossy(ctx));
    }
}

fn parse_visibility(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let visibility = function::optional_visibility(p);
    args.set_attr(0, visibility.ok_or_else(|| p.expected("`public`, `private` or `nested`"))?);
    Ok(())
}

/// `ordering(%tokens -> type)`, with `()` for no tokens.
fn parse_ordering(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    p.expect_keyword("ordering")?;
    p.expect("(")?;
    if p.eat("(") {
        p.expect(")")?;
    } else {
        let mut tokens = Vec::new();
        p.operand_list(&mut tokens)?;
        tokens.into_iter().for_each(|token| args.push_operand(0, token));
    }
    p.expect("->")?;
    args.push_type(1, p.ty()?);
    p.expect(")")
}

fn print_ordering(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    p.text(if args.values(0).is_empty() { " ordering(()" } else { " ordering(" });
    p.operands(args.values(0));
    p.text(" -> ");
    p.value_types(args.values(1));
    p.text(")");
    Ok(())
}

/// `(value) : type`, where the value may be missing with its parentheses.
fn parse_initial_value(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if p.is_at("(") {
        args.set_attr(1, p.delimited("(", ")", |p| p.attr())?);
    }
    args.set_attr(0, p.context().type_attr(p.colon_type()?));
    Ok(())
}

fn print_initial_value(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    if let Some(value) = args.attr(1) {
        p.text("(").attr(value).text(")");
    }
    p.text(" : ").attr(args.attr(0).ok_or_else(unprintable)?);
    Ok(())
}
