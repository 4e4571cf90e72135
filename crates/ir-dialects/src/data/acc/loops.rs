//! `acc.loop`.

use ir_attrs::Result;
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{ArgumentSyntax, OpParser, OpPrinter, RegionStyle};

use super::by_device::{Groups, parse_clause, print_clause, print_groups};
use crate::data::clauses::{
    EnumKind, case_of, one_each, parse_typed_list, print_typed, require, unfit,
};

/// What the cases of `#acc.combined_constructs` end in, and the syntax leaves out.
const COMBINED_SUFFIX: &str = "_loop";
/// Each label, and its case of `#acc.gang_arg_type`.
const GANG_LABELS: [(&str, &str); 3] = [("num=", "Num"), ("dim=", "Dim"), ("static=", "Static")];
/// What goes before the lower bounds, the upper bounds and the steps, and their first argument.
const BOUNDS: [(&str, usize); 3] = [(" = ", 1), (" to ", 3), ("  step ", 5)];

pub(super) fn parse_combined(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let (kind, offset) = (EnumKind::named(p.context(), "acc.combined_constructs")?, p.offset());
    let case = kind.of_word(&format!("{}{COMBINED_SUFFIX}", p.identifier()?));
    let refuse = |_| p.error_at(offset, "expected `kernels`, `parallel` or `serial`");
    case.map(|case| to.set_attr(0, case)).map_err(refuse)
}

pub(super) fn print_combined(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    p.text(case_of(args.op().context(), args.attr(0))?.trim_end_matches(COMBINED_SUFFIX));
    Ok(())
}

/// Groups in which each operand has a label: `{num=%a : i32, static=%b : i32}`.
pub(super) fn parse_gang(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, mut groups, mut roles) = (p.context(), Groups::default(), Vec::new());
    let (kind, has_parentheses) = (EnumKind::named(ctx, "acc.gang_arg_type")?, p.is_at("("));
    let bare = parse_clause(p, |p| {
        groups.parse_one(p, to, |p, _| {
            let label = GANG_LABELS.iter().find(|it| p.eat_keyword(it.0.trim_end_matches('=')));
            let (_, case) = label.ok_or_else(|| p.expected("`num`, `dim` or `static`"))?;
            roles.push(kind.of_word(case)?);
            p.expect("=")
        })
    })?;
    if has_parentheses {
        to.set_attr(2, ctx.array_attr(&roles)?);
        groups.store(ctx, to, 3)?;
    }
    ctx.array_attr(&bare).map(|bare| to.set_attr(5, bare))
}

pub(super) fn print_gang(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let ctx = args.op().context();
    let roles = one_each(ctx, args.attr(2), args.values(0).len())?;
    print_clause(p, args.attr(5), roles.len(), |p| {
        print_groups(p, args, 3, |place| {
            let case = case_of(ctx, Some(roles[place.in_all]))?;
            GANG_LABELS.iter().find(|it| it.1 == case).map(|it| it.0).ok_or_else(unfit)
        })
    })
}

/// `control(%i : i32) = (%a : i32) to (%b : i32) step (%c : i32)`, if there are any, and the region.
pub(super) fn parse_control(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    let mut variables = Vec::new();
    if p.eat_keyword("control") {
        p.list("(", ")", |p| p.argument(ArgumentSyntax::Typed).map(|it| variables.push(it)))?;
        for (before, at) in BOUNDS {
            match before.trim() {
                "=" => p.expect("=")?,
                keyword => p.expect_keyword(keyword)?,
            }
            p.expect("(")?;
            parse_typed_list(p, to, at)?;
            if to.types(at + 1).len() != variables.len() {
                return Err(p.op_error("needs two bounds and a step for each of its variables"));
            }
            p.expect(")")?;
        }
    }
    p.region(&variables).map(|region| to.push_region(0, region))
}

pub(super) fn print_control(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let region = args.regions(0).next().ok_or_else(unfit)?;
    let variables = region.arguments();
    require(BOUNDS.iter().all(|&(_, at)| args.values(at).len() == variables.len()))?;
    if !variables.is_empty() {
        p.text("control(");
        p.separated(variables, |p, &variable| print_typed(p, &[variable]));
        p.text(")");
        for (before, at) in BOUNDS {
            p.text(before).text("(");
            print_typed(p, args.values(at));
            p.text(")");
        }
        p.text(" ");
    }
    p.region(region, RegionStyle::BODY);
    Ok(())
}
