//! The module, with its entry points and their execution modes.

use ir_attrs::{Attr, Name, Result};
use ir_ops::def::{Enum, Hooks};
use ir_ops::{Op, OpParser, OpPrinter, OpState, RegionStyle, Warning};
use rustc_hash::FxHashSet;

use super::shared::{
    add_extras, has_no_extras, parse_bare, parse_i32, parse_keyword_extras, parse_quoted,
    parse_symbols, print_quoted,
};
use crate::enums::{AddressingModel, ExecutionMode, LinkageType, MemoryModel};
use crate::generic::{ENTRY_POINT_NAME, is_generic};
use crate::ops::{
    EntryPointOp, ExecutionModeOp, FuncOp, GlobalVariableOp, GraphEntryPointARMOp, ModuleOp,
    SymbolList,
};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    ModuleOp { parse: parse_module, print: print_module, verify_regions: verify_module }
    EntryPointOp { parse: parse_entry, print: print_entry, verify: verify_interface }
    GraphEntryPointARMOp { parse: parse_graph_entry, print: print_graph_entry }
    ExecutionModeOp { parse: parse_mode, print: print_mode, warn: warn_mode }
};

fn parse_module(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    if let Some(name) = p.optional_symbol_name()? {
        state.set(ctx, ModuleOp::SYM_NAME, name)?;
    }
    state.set(ctx, ModuleOp::ADDRESSING_MODEL, parse_bare(p)?)?;
    state.set(ctx, ModuleOp::MEMORY_MODEL, parse_bare(p)?)?;
    if p.eat_keyword("requires") {
        state.set_raw(ctx, ModuleOp::VCE_TRIPLE, p.attr()?);
    }
    let extras = parse_keyword_extras(p)?;
    add_extras(p, state, extras)?;
    let body = p.region(&[])?;
    p.ensure_block(body);
    state.regions.push(body);
    Ok(())
}

fn print_module(p: &mut OpPrinter<'_>, op: ModuleOp<'_>) -> Result<()> {
    if let Some(name) = op.sym_name()? {
        p.text(" ").symbol_name(name);
    }
    AddressingModel::DEF.print(p.text(" "), op.addressing_model()?.bits());
    MemoryModel::DEF.print(p.text(" "), op.memory_model()?.bits());
    if let Some(vce) = ModuleOp::VCE_TRIPLE.raw(op) {
        p.text(" requires ").attr(vce);
    }
    let shown = [
        ModuleOp::SYM_NAME.slot(),
        ModuleOp::ADDRESSING_MODEL.slot(),
        ModuleOp::MEMORY_MODEL.slot(),
        ModuleOp::VCE_TRIPLE.slot(),
    ];
    p.attr_dict_with_keyword(op.op(), op.elide(&shown));
    p.text(" ");
    p.region(op.body(), RegionStyle::DEFAULT);
    Ok(())
}

fn verify_is_spirv(op: Op<'_>) -> Result<()> {
    let is_spirv = op.name().starts_with("spirv.");
    ensure!(op, is_spirv, "cannot be in a `{}`, which holds only SPIR-V ops", ModuleOp::NAME);
    Ok(())
}

fn verify_module(module: ModuleOp<'_>) -> Result<()> {
    let mut entry_points = FxHashSet::default();
    for op in module.body().ops() {
        verify_is_spirv(op)?;
        if let Some(entry) = EntryPointOp::cast(op) {
            verify_entry(entry)?;
            let model = entry.execution_model()?;
            let is_new = entry_points.insert((entry.fn_()?, model, op.attribute(ENTRY_POINT_NAME)));
            ensure!(op, is_new, "repeats the {model} entry point of its function");
        } else if let Some(function) = FuncOp::cast(op) {
            let linkage = function.linkage_attributes()?.map(|linkage| linkage.linkage_type);
            let is_defined = !function.body().is_empty() || linkage == Some(LinkageType::Import);
            ensure!(op, is_defined, "has no body, and so needs Import linkage");
            function.body().ops().try_for_each(verify_is_spirv)?;
        }
    }
    Ok(())
}

/// Reads `@function, @variable, ...`.
fn parse_interface(p: &mut OpParser<'_, '_>) -> Result<(Name, SymbolList)> {
    let function = p.symbol_name()?;
    Ok((function, if p.eat(",") { parse_symbols(p)? } else { SymbolList::default() }))
}

fn print_interface(p: &mut OpPrinter<'_>, op: Op<'_>, function: Name, all: &[Name]) -> Result<()> {
    p.text(" ").symbol_name(function);
    all.iter().for_each(|&variable| _ = p.text(", ").symbol_name(variable));
    has_no_extras(op)
}

fn parse_entry(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set(ctx, EntryPointOp::EXECUTION_MODEL, parse_quoted(p)?)?;
    let (function, interface) = parse_interface(p)?;
    state.set(ctx, EntryPointOp::FN, function)?;
    state.set(ctx, EntryPointOp::INTERFACE, interface)
}

fn print_entry(p: &mut OpPrinter<'_>, op: EntryPointOp<'_>) -> Result<()> {
    print_quoted(p, " ", op.execution_model()?);
    print_interface(p, op.op(), op.fn_()?, &op.interface()?)
}

fn verify_interface(op: EntryPointOp<'_>) -> Result<()> {
    // The lookups are the module's, as in MLIR. Outside one, any reference will do.
    op.parent().and_then(ModuleOp::cast).map_or(Ok(()), |_| op.interface().map(drop))
}

fn verify_entry(op: EntryPointOp<'_>) -> Result<()> {
    op.expect_symbol(op.fn_()?, "a `spirv.func`", FuncOp::cast)?;
    op.interface()?.iter().try_for_each(|&name| {
        let is_variable = |it| GlobalVariableOp::cast(it).is_some() || is_generic(it);
        op.expect_symbol(name, "a `spirv.GlobalVariable`", |it| is_variable(it).then_some(()))
            .map(drop)
    })
}

fn parse_graph_entry(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (graph, interface) = parse_interface(p)?;
    state.set(p.context(), GraphEntryPointARMOp::FN, graph)?;
    state.set(p.context(), GraphEntryPointARMOp::INTERFACE, interface)
}

fn print_graph_entry(p: &mut OpPrinter<'_>, op: GraphEntryPointARMOp<'_>) -> Result<()> {
    print_interface(p, op.op(), op.fn_()?, &op.interface()?)
}

fn parse_mode(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set(ctx, ExecutionModeOp::FN, p.symbol_name()?)?;
    state.set(ctx, ExecutionModeOp::EXECUTION_MODE, parse_quoted(p)?)?;
    let mut values = Vec::new();
    while p.eat(",") {
        let value = parse_i32(p)?;
        values.push(value.as_bool().map_or(value, |flag| Attr::i32(-i32::from(flag))));
    }
    state.set_raw(ctx, ExecutionModeOp::VALUES, ctx.array_attr(&values)?);
    Ok(())
}

fn print_mode(p: &mut OpPrinter<'_>, op: ExecutionModeOp<'_>) -> Result<()> {
    p.text(" ").symbol_name(op.fn_()?);
    print_quoted(p, " ", op.execution_mode()?);
    op.values()?.iter().for_each(|&value| _ = p.text(", ").integer(value));
    has_no_extras(op.op())
}

impl ExecutionMode {
    /// How many values the specification gives the mode.
    pub const fn value_count(self) -> usize {
        use ExecutionMode::*;
        match self {
            LocalSize | LocalSizeHint | LocalSizeId | LocalSizeHintId | MaxWorkgroupSizeINTEL => 3,
            Invocations | OutputVertices | OutputPrimitivesEXT | VecTypeHint => 1,
            SubgroupSize | SubgroupsPerWorkgroup | SubgroupsPerWorkgroupId => 1,
            DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve => 1,
            RoundingModeRTE | RoundingModeRTZ | RoundingModeRTPINTEL | RoundingModeRTNINTEL => 1,
            FloatingPointModeALTINTEL | FloatingPointModeIEEEINTEL => 1,
            SharedLocalMemorySizeINTEL | MaxWorkDimINTEL | NumSIMDWorkitemsINTEL => 1,
            SchedulerTargetFmaxMhzINTEL | StreamingInterfaceINTEL | NamedBarrierCountINTEL => 1,
            _ => 0,
        }
    }
}

/// MLIR accepts any number of values, so this only warns.
fn warn_mode(op: ExecutionModeOp<'_>, out: &mut Vec<Warning>) {
    let (Ok(mode), Ok(values)) = (op.execution_mode(), op.values()) else { return };
    let (wanted, given) = (mode.value_count(), values.len());
    if given != wanted {
        let s = if wanted == 1 { "" } else { "s" };
        out.push(op.warning(format_args!("{mode} takes {wanted} value{s}, but has {given}")));
    }
}
