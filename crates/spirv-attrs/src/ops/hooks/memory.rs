//! Loads, stores, copies and the pointers that they go through.

use ir_attrs::{Result, Type};
use ir_ops::def::{AttrKey, Hooks, Optional};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Operand, Value};

use super::composite::member;
use super::shared::{
    constant_i32, expect_type, has_no_extras, kind_of, parse_extras, parse_i32, parse_quoted,
    print_quoted, resolve_pointer, value_as,
};
use crate::enums::{MemoryAccess, StorageClass};
use crate::ops::constraints::is;
use crate::ops::{
    AccessChainOp, CopyMemoryOp, INTELSubgroupBlockReadOp, INTELSubgroupBlockWriteOp,
    InBoundsPtrAccessChainOp, LoadOp, PtrAccessChainOp, StoreOp,
};
use crate::types::{PointerType, StructType};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    LoadOp { parse: parse_load, print: print_load, verify: verify_load, infer_types: infer_load }
    StoreOp { parse: parse_store, print: print_store, verify: verify_store }
    CopyMemoryOp { parse: parse_copy, print: print_copy, verify: verify_copy }
    AccessChainOp { verify: verify_chain::<1> }
    PtrAccessChainOp | InBoundsPtrAccessChainOp { verify: verify_chain::<2> }
    INTELSubgroupBlockReadOp { verify: verify_block_read }
    INTELSubgroupBlockWriteOp {
        parse: parse_block_write, print: print_block_write, verify: verify_block_write
    }
};

/// One pointer's access flags and alignment: `["Volatile|Aligned", 4]`.
pub struct Access(pub Option<MemoryAccess>, pub Option<u32>);

impl Access {
    fn parse<O>(
        p: &mut OpParser<'_, '_>,
        state: &mut OpState<'_>,
        flags_key: AttrKey<O, MemoryAccess, Optional>,
        alignment_key: AttrKey<O, u32, Optional>,
    ) -> Result<()> {
        if !p.eat("[") {
            return Ok(());
        }
        let (ctx, flags) = (p.context(), parse_quoted(p)?);
        state.set(ctx, flags_key, flags)?;
        if flags.contains(MemoryAccess::ALIGNED) {
            p.expect(",")?;
            state.set_raw(ctx, alignment_key, parse_i32(p)?);
        }
        p.expect("]")
    }

    fn print(self, p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
        self.verify(op, "its")?;
        if let Some(flags) = self.0 {
            print_quoted(p, " [", flags);
            self.1.into_iter().for_each(|alignment| _ = p.text(", ").integer(alignment));
            p.text("]");
        }
        Ok(())
    }

    /// Checks that there is an alignment exactly when the access is `Aligned`.
    pub fn verify(&self, op: Op<'_>, whose: &str) -> Result<()> {
        let is_aligned = self.0.is_some_and(|flags| flags.contains(MemoryAccess::ALIGNED));
        ensure!(
            op,
            self.1.is_some() || !is_aligned,
            "needs an alignment for {whose} Aligned access"
        );
        ensure!(
            op,
            self.1.is_none() || is_aligned,
            "has an alignment, but {whose} access is not Aligned"
        );
        Ok(())
    }
}

/// Reads `"Function" %pointer`.
fn parse_pointer(p: &mut OpParser<'_, '_>) -> Result<(StorageClass, Operand)> {
    Ok((parse_quoted(p)?, p.operand()?))
}

/// Prints `before` and `"Function" %pointer`, and gives the pointee.
fn print_pointer(p: &mut OpPrinter<'_>, op: Op<'_>, before: &str, value: Value) -> Result<Type> {
    let pointer = value_as::<PointerType>(op, value)?;
    print_quoted(p, before, pointer.storage_class);
    p.text(" ");
    p.operand(value);
    Ok(pointer.pointee)
}

/// Checks a type against the pointee of the first operand.
fn verify_pointee(op: Op<'_>, what: &str, found: Type) -> Result<()> {
    expect_type(op, what, found, kind_of::<PointerType>(op, op.operand_type(0))?.pointee)
}

fn parse_load(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let pointer = parse_pointer(p)?;
    Access::parse(p, state, LoadOp::MEMORY_ACCESS, LoadOp::ALIGNMENT)?;
    parse_extras(p, state)?;
    let ty = p.colon_type()?;
    state.operands.push(resolve_pointer(p, pointer, ty)?);
    state.result_types.push(ty);
    Ok(())
}

fn print_load(p: &mut OpPrinter<'_>, op: LoadOp<'_>) -> Result<()> {
    let ty = print_pointer(p, op.op(), " ", op.ptr())?;
    Access(op.memory_access()?, op.alignment()?).print(p, op.op())?;
    p.discardable_attr_dict(op.op());
    p.text(" : ").ty(ty);
    Ok(())
}

fn infer_load(
    ctx: &ir_attrs::Context,
    operands: &[Type],
    _: ir_attrs::Dictionary,
    out: &mut Vec<Type>,
) -> Result<()> {
    out.extend(operands.iter().filter_map(|&ty| crate::ops::constraints::pointee(ctx, ty)));
    Ok(())
}

fn verify_load(op: LoadOp<'_>) -> Result<()> {
    Access(op.memory_access()?, op.alignment()?).verify(op.op(), "its")
}

fn parse_store(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let pointer = parse_pointer(p)?;
    p.expect(",")?;
    let value = p.operand()?;
    Access::parse(p, state, StoreOp::MEMORY_ACCESS, StoreOp::ALIGNMENT)?;
    let ty = p.colon_type()?;
    state.operands.extend([resolve_pointer(p, pointer, ty)?, p.resolve(value, ty)?]);
    // MLIR prints attributes here, though it cannot read them.
    parse_extras(p, state)
}

fn print_store(p: &mut OpPrinter<'_>, op: StoreOp<'_>) -> Result<()> {
    has_no_extras(op.op())?;
    let ty = print_pointer(p, op.op(), " ", op.ptr())?;
    p.text(", ");
    p.operand(op.value());
    Access(op.memory_access()?, op.alignment()?).print(p, op.op())?;
    p.text(" : ").ty(ty);
    Ok(())
}

fn verify_store(op: StoreOp<'_>) -> Result<()> {
    verify_pointee(op.op(), "its value", op.operand_type(1))?;
    Access(op.memory_access()?, op.alignment()?).verify(op.op(), "its")
}

fn parse_copy(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let target = parse_pointer(p)?;
    p.expect(",")?;
    let source = parse_pointer(p)?;
    Access::parse(p, state, CopyMemoryOp::MEMORY_ACCESS, CopyMemoryOp::ALIGNMENT)?;
    if p.eat(",") {
        Access::parse(
            p,
            state,
            CopyMemoryOp::SOURCE_MEMORY_ACCESS,
            CopyMemoryOp::SOURCE_ALIGNMENT,
        )?;
    }
    // MLIR prints attributes before the type, and reads them after it.
    parse_extras(p, state)?;
    let ty = p.colon_type()?;
    state.operands.extend([resolve_pointer(p, target, ty)?, resolve_pointer(p, source, ty)?]);
    parse_extras(p, state)
}

fn print_copy(p: &mut OpPrinter<'_>, op: CopyMemoryOp<'_>) -> Result<()> {
    let ty = print_pointer(p, op.op(), "  ", op.target())?;
    print_pointer(p, op.op(), ",  ", op.source())?;
    Access(op.memory_access()?, op.alignment()?).print(p, op.op())?;
    p.text(", ");
    Access(op.source_memory_access()?, op.source_alignment()?).print(p, op.op())?;
    p.discardable_attr_dict(op.op());
    p.text(" : ").ty(ty);
    Ok(())
}

fn verify_copy(op: CopyMemoryOp<'_>) -> Result<()> {
    let source = value_as::<PointerType>(op.op(), op.source())?;
    verify_pointee(op.op(), "the source's pointee", source.pointee)?;
    Access(op.memory_access()?, op.alignment()?).verify(op.op(), "the target's")?;
    Access(op.source_memory_access()?, op.source_alignment()?).verify(op.op(), "the source's")
}

/// The operands from `FIRST` on are the indices.
fn verify_chain<const FIRST: usize>(op: Op<'_>) -> Result<()> {
    let (ctx, base) = (op.context(), kind_of::<PointerType>(op, op.operand_type(0))?);
    let mut ty = base.pointee;
    for &index in &op.operands()[FIRST..] {
        let position = if is::<StructType>(ctx, ty) { constant_i32(op, index) } else { Some(0) };
        let position = position.ok_or_else(|| op.error("needs a constant index into a struct"))?;
        ty = member(ctx, ty, position).map_err(|why| op.error(why))?;
    }
    let result = kind_of::<PointerType>(op, op.result_types()[0])?;
    let class = base.storage_class;
    ensure!(op, result.storage_class == class, "needs a result in {class}, as its base is");
    expect_type(op, "its result's pointee", result.pointee, ty)
}

/// What a subgroup block's pointer points to, for a value of type `ty`.
fn block_element(ctx: &ir_attrs::Context, ty: Type) -> Type {
    ty.as_vector(ctx).map_or(ty, |vector| vector.element_type())
}

fn verify_block_read(op: Op<'_>) -> Result<()> {
    verify_pointee(op, "its components", block_element(op.context(), op.result_types()[0]))
}

fn verify_block_write(op: Op<'_>) -> Result<()> {
    verify_pointee(op, "its components", block_element(op.context(), op.operand_type(1)))
}

/// MLIR reads a storage class here, but prints none. Without one, the pointer's own is taken.
fn parse_block_write(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let class = (!p.at_operand()).then(|| parse_quoted(p)).transpose()?;
    let pointer = p.operand()?;
    p.expect(",")?;
    let (value, ty) = (p.operand()?, p.colon_type()?);
    let element = block_element(p.context(), ty);
    let mut resolve = |class| resolve_pointer(p, (class, pointer), element);
    let pointer = match class {
        Some(class) => resolve(class)?,
        None => resolve(StorageClass::StorageBuffer).or_else(|error| {
            StorageClass::ALL.iter().find_map(|&class| resolve(class).ok()).ok_or(error)
        })?,
    };
    state.operands.extend([pointer, p.resolve(value, ty)?]);
    Ok(())
}

fn print_block_write(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    p.text(" ");
    p.operands(op.operands());
    p.text(" : ").ty(op.operand_type(1));
    has_no_extras(op)
}
