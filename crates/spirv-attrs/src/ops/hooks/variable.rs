//! Global and local variables, and their decorations.

use ir_attrs::{Context, Name, Result, Type};
use ir_ops::def::{AttrSlot, Hooks};
use ir_ops::{Namer, Op, OpParser, OpPrinter, OpState};

use super::shared::{
    add_extras, expect_type, kind_of, parenthesized, parse_i32, parse_pointer_type,
};
use super::spec_constant::named_type;
use crate::enums::Decoration::{
    self, AliasedPointer, Binding, BuiltIn, DescriptorSet, RestrictPointer,
};
use crate::enums::StorageClass;
use crate::generic::{VALUE_OF, is_generic};
use crate::ops::{AddressOfOp, ConstantOp, GlobalVariableOp, ReferenceOfOp, VariableOp};
use crate::types::{ArrayType, PointerType};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    GlobalVariableOp { parse: parse_global, print: print_global, verify: verify_global }
    VariableOp { parse: parse_local, print: print_local, verify: verify_local }
    AddressOfOp { verify: verify_address, name_results: name_address }
};

const INITIALIZER: &str = GlobalVariableOp::INITIALIZER.as_str();
const BUILT_IN: &str = GlobalVariableOp::BUILT_IN.as_str();

fn parse_global(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set(ctx, GlobalVariableOp::SYM_NAME, p.symbol_name()?)?;
    if p.eat_keyword(INITIALIZER) {
        state.set(ctx, GlobalVariableOp::INITIALIZER, parenthesized(p, |p| p.symbol_name())?)?;
    }
    if p.eat_keyword("bind") {
        p.expect("(")?;
        state.set_raw(ctx, GlobalVariableOp::DESCRIPTOR_SET, parse_i32(p)?);
        p.expect(",")?;
        state.set_raw(ctx, GlobalVariableOp::BINDING, parse_i32(p)?);
        p.expect(")")?;
    }
    if p.eat_keyword(BUILT_IN) {
        state.set_raw(ctx, GlobalVariableOp::BUILT_IN, parenthesized(p, |p| p.attr())?);
    }
    let extras = p.optional_dictionary()?;
    state.set(ctx, GlobalVariableOp::TYPE, parse_pointer_type(p)?.0)?;
    add_extras(p, state, extras)
}

fn print_global(p: &mut OpPrinter<'_>, op: GlobalVariableOp<'_>) -> Result<()> {
    const SHOWN: [AttrSlot; 6] = [
        GlobalVariableOp::SYM_NAME.slot(),
        GlobalVariableOp::TYPE.slot(),
        GlobalVariableOp::INITIALIZER.slot(),
        GlobalVariableOp::BUILT_IN.slot(),
        GlobalVariableOp::DESCRIPTOR_SET.slot(),
        GlobalVariableOp::BINDING.slot(),
    ];
    p.text(" ").symbol_name(op.sym_name()?);
    if let Some(initializer) = op.initializer()? {
        p.text(" ").text(INITIALIZER).text("(").symbol_name(initializer).text(")");
    }
    let bound = op.descriptor_set()?.zip(op.binding()?);
    if let Some((set, binding)) = bound {
        p.text(" bind(").integer(set.cast_signed());
        p.text(", ").integer(binding.cast_signed()).text(")");
    }
    if let Some(built_in) = op.built_in()? {
        p.text(" ").text(BUILT_IN).text("(").attr(built_in).text(")");
    }
    p.attr_dict(op.op(), op.elide(if bound.is_some() { &SHOWN } else { &SHOWN[..4] }));
    p.text(" : ").ty(op.type_()?);
    Ok(())
}

fn verify_global(op: GlobalVariableOp<'_>) -> Result<()> {
    let class = kind_of::<PointerType>(op.op(), op.type_()?)?.storage_class;
    let is_global = !matches!(class, StorageClass::Generic | StorageClass::Function);
    ensure!(op, is_global, "cannot be in the storage class {class}");
    match op.initializer()? {
        Some(name) if !op.lookup_symbol(name).is_some_and(is_generic) => {
            named_type(op.op(), name).map(drop)
        }
        _ => Ok(()),
    }
}

fn parse_local(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let initializer =
        p.eat_keyword("init").then(|| parenthesized(p, |p| p.operand())).transpose()?;
    if let Some(word @ ("bind" | BUILT_IN)) = p.peek_identifier() {
        return Err(p.op_error(format_args!("cannot have `{word}`, which is for global variables")));
    }
    let extras = p.optional_dictionary()?;
    let (ty, class) = parse_pointer_type(p)?;
    if let (Some(operand), Some(pointer)) = (initializer, ty.downcast::<PointerType>(ctx)) {
        state.operands.push(p.resolve(operand, pointer.pointee)?);
    }
    state.result_types.push(ty);
    state.set(ctx, VariableOp::STORAGE_CLASS, class)?;
    add_extras(p, state, extras)
}

fn print_local(p: &mut OpPrinter<'_>, op: VariableOp<'_>) -> Result<()> {
    if let Some(initializer) = op.initializer() {
        // The syntax takes the initializer's type from the pointer, though MLIR lets them differ.
        let pointee = kind_of::<PointerType>(op.op(), op.result_types()[0])?.pointee;
        expect_type(op.op(), "its initializer", op.operand_type(0), pointee)?;
        p.text(" init(");
        p.operand(initializer);
        p.text(")");
    }
    p.discardable_attr_dict(op.op());
    p.text(" : ").ty(op.result_types()[0]);
    Ok(())
}

/// Whether `ty` is a pointer into a physical storage buffer.
pub fn is_buffer_address(ctx: &Context, ty: Type) -> bool {
    let class = ty.downcast::<PointerType>(ctx).map(|pointer| pointer.storage_class);
    class == Some(StorageClass::PhysicalStorageBuffer)
}

fn can_initialize(op: Op<'_>) -> bool {
    [ConstantOp::NAME, ReferenceOfOp::NAME, AddressOfOp::NAME, VALUE_OF].contains(&op.name())
}

fn verify_local(op: VariableOp<'_>) -> Result<()> {
    let (ctx, pointer) = (op.context(), kind_of::<PointerType>(op.op(), op.result_types()[0])?);
    let is_local = [op.storage_class()?, pointer.storage_class] == [StorageClass::Function; 2];
    ensure!(op, is_local, "must be in the storage class Function");
    if let Some(initializer) = op.initializer() {
        let fits = op.module().defining_op(initializer).is_some_and(can_initialize);
        ensure!(op, fits, "needs a constant or a global variable's address as its initializer");
    }
    let has = |decoration: Decoration| {
        op.discardable_attributes().get(ctx, decoration.attr_name()).is_some()
    };
    for decoration in [DescriptorSet, Binding, BuiltIn] {
        ensure!(op, !has(decoration), "cannot be decorated {decoration}, as only a global can");
    }
    let held = pointer.pointee.downcast::<ArrayType>(ctx).map_or(pointer.pointee, |it| it.element);
    let fits = !is_buffer_address(ctx, held) || has(AliasedPointer) != has(RestrictPointer);
    ensure!(
        op,
        fits,
        "must be decorated with exactly one of {AliasedPointer} and {RestrictPointer}"
    );
    Ok(())
}

fn verify_address(op: AddressOfOp<'_>) -> Result<()> {
    let kind = "a `spirv.GlobalVariable`";
    let variable = op.expect_symbol(op.variable()?, kind, GlobalVariableOp::cast)?;
    let Some(variable) = variable else { return Ok(()) };
    expect_type(op.op(), "its result", op.result_types()[0], variable.type_()?)
}

fn name_address(op: AddressOfOp<'_>, namer: &mut Namer) {
    if let Ok(name) = op.variable().map(|name: Name| name.to_string_lossy(op.context())) {
        namer.name_fmt(op.pointer(), format_args!("{name}_addr"));
    }
}
