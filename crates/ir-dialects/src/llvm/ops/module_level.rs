//! Ops that speak of the whole module: comdats, constructors and flags.

use ir_attrs::{Attr, Result};
use ir_ops::def::Traits;
use ir_ops::{Op, OpParser, OpPrinter};

use crate::llvm::{
    ComdatOp, ComdatSelectorOp, FuncOp, GlobalCtorsOp, GlobalDtorsOp, ModuleFlagAttr,
    ModuleFlagsOp, ZeroAttr,
};

pub(super) fn verify_place(op: Op<'_>) -> Result<()> {
    let is_module = |parent: Op<'_>| {
        parent.might_have_trait(Traits::SYMBOL_TABLE)
            && parent.might_have_trait(Traits::ISOLATED_FROM_ABOVE)
    };
    if op.parent().is_none_or(is_module) {
        Ok(())
    } else {
        Err(op.error("must be at the top level of a module"))
    }
}

/// Reads `comdat(@table::@selector)`, if it is next.
pub(super) fn parse_comdat(p: &mut OpParser<'_, '_>) -> Result<Option<Attr>> {
    if p.eat_keyword("comdat") { p.delimited("(", ")", |p| p.attr()).map(Some) } else { Ok(None) }
}

pub(super) fn print_comdat(p: &mut OpPrinter<'_>, comdat: Option<Attr>) {
    if let Some(comdat) = comdat {
        p.text(" comdat(").attr(comdat).text(")");
    }
}

fn is_selector(op: Op<'_>) -> bool {
    ComdatSelectorOp::cast(op).is_some() || op.is_unrecognized()
}

pub(super) fn verify_comdat(op: Op<'_>, comdat: Option<Attr>) -> Result<()> {
    let Some(comdat) = comdat else { return Ok(()) };
    let table = || op.lookup_symbol(comdat.as_symbol_ref(op.context())?.root());
    if op.lookup_symbol(comdat).is_some_and(is_selector) || table().is_some_and(Op::is_unrecognized)
    {
        return Ok(());
    }
    let comdat = comdat.display(op.context()).brief();
    Err(op.error(format_args!("names {comdat}, which is not a comdat selector here")))
}

pub(super) fn verify_selectors(op: ComdatOp<'_>) -> Result<()> {
    match op.body().ops().find(|&inner| !is_selector(inner)) {
        Some(inner) => {
            Err(inner.error("cannot be in an `llvm.comdat`, which holds only selectors"))
        }
        None => Ok(()),
    }
}

pub(super) fn verify_flags(op: ModuleFlagsOp<'_>) -> Result<()> {
    verify_place(op.op())?;
    let ctx = op.context();
    let is_flag = |flag: &Attr| {
        flag.downcast::<ModuleFlagAttr>(ctx).is_some() || ctx.holds_unknown_name(*flag)
    };
    if op.flags()?.iter().all(is_flag) {
        return Ok(());
    }
    Err(op.error("needs each flag to be a `#llvm.mlir.module_flag`"))
}

pub(super) fn verify_constructors(op: GlobalCtorsOp<'_>) -> Result<()> {
    verify_table(op.op(), op.ctors()?, op.priorities()?, op.data()?)
}

pub(super) fn verify_destructors(op: GlobalDtorsOp<'_>) -> Result<()> {
    verify_table(op.op(), op.dtors()?, op.priorities()?, op.data()?)
}

fn verify_table(op: Op<'_>, functions: &[Attr], priorities: &[Attr], data: &[Attr]) -> Result<()> {
    let (ctx, counts) = (op.context(), [functions, priorities, data].map(<[Attr]>::len));
    if counts != [counts[0]; 3] {
        let [functions, priorities, data] = counts;
        return Err(op.error(format_args!(
            "has {functions} functions, {priorities} priorities and {data} data"
        )));
    }
    let is_datum =
        |it: &Attr| it.as_flat_symbol_ref(ctx).is_some() || it.downcast::<ZeroAttr>(ctx).is_some();
    if data.iter().all(is_datum) {
        Ok(())
    } else {
        Err(op.error("needs each of its data to be a symbol or `#llvm.zero`"))
    }
}

pub(super) fn find_constructors(op: GlobalCtorsOp<'_>) -> Result<()> {
    find_definitions(op.op(), op.ctors()?)
}

pub(super) fn find_destructors(op: GlobalDtorsOp<'_>) -> Result<()> {
    find_definitions(op.op(), op.dtors()?)
}

fn find_definitions(op: Op<'_>, functions: &[Attr]) -> Result<()> {
    let defined = |symbol| FuncOp::cast(symbol).filter(|function| !function.is_declaration());
    let mut names =
        functions.iter().filter_map(|function| function.as_flat_symbol_ref(op.context()));
    names.try_for_each(|name| {
        op.expect_symbol(name, "an `llvm.func` with a body", defined).map(drop)
    })
}
