//! Specialization constants, whose values a client may replace.

use ir_attrs::{AttrKind, Name, Result, Type};
use ir_ops::def::Hooks;
use ir_ops::{InsertPoint, Op, OpParser, OpPrinter, OpState};

use super::shared::{
    expect_count, expect_type, has_no_extras, parenthesized, parse_symbols, print_symbols,
};
use crate::enums::Decoration;
use crate::generic::{VALUE_OF, instruction_of};
use crate::ops::{
    ConstantOp, EXTSpecConstantCompositeReplicateOp as ReplicateOp, ReferenceOfOp,
    SpecConstantCompositeOp as CompositeOp, SpecConstantOp, SpecConstantOperationOp, YieldOp,
    is_usable_in_spec_constant,
};
use crate::types::{is_composite, is_spirv_type, member_count, member_type};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    SpecConstantOp { parse: parse_scalar, print: print_scalar, verify: verify_scalar }
    CompositeOp { parse: parse_composite, print: print_composite, verify: verify_composite }
    ReplicateOp { parse: parse_replicate, print: print_replicate, verify: verify_replicate }
    SpecConstantOperationOp {
        parse: parse_operation, print: print_operation, verify_regions: verify_operation
    }
    ReferenceOfOp { verify: verify_reference }
};

const SPEC_ID: &str = Decoration::SpecId.attr_name();

impl SpecConstantOp<'_> {
    /// The number by which a client replaces the value: the op's [`Decoration::SpecId`].
    pub fn spec_id(self) -> Option<i64> {
        self.discardable_attributes().get(self.context(), SPEC_ID)?.as_i64(self.context())
    }

    fn value_type(self) -> Result<Type> {
        Ok(self.default_value()?.ty(self.context()).unwrap_or(Type::NONE))
    }
}

fn parse_scalar(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set(ctx, SpecConstantOp::SYM_NAME, p.symbol_name()?)?;
    if p.eat_keyword(SPEC_ID) {
        let id = parenthesized(p, |p| p.attr())?;
        if id.as_integer(ctx).is_none() {
            return Err(p.op_error(format_args!("needs an integer as its `{SPEC_ID}`")));
        }
        state.set_attribute(ctx.name(SPEC_ID), id);
    }
    p.expect("=")?;
    state.set_raw(ctx, SpecConstantOp::DEFAULT_VALUE, p.attr()?);
    Ok(())
}

fn print_scalar(p: &mut OpPrinter<'_>, op: SpecConstantOp<'_>) -> Result<()> {
    p.text(" ").symbol_name(op.sym_name()?);
    match op.spec_id().filter(|_| op.discardable_attributes().entries(op.context()).len() == 1) {
        Some(id) => _ = p.text(" ").text(SPEC_ID).text("(").integer(id).text(")"),
        None => has_no_extras(op.op())?,
    }
    p.text(" = ").attr(op.default_value()?);
    Ok(())
}

fn verify_scalar(op: SpecConstantOp<'_>) -> Result<()> {
    let ctx = op.context();
    let id = op.discardable_attributes().get(ctx, SPEC_ID).and_then(|id| id.as_integer(ctx));
    ensure!(op, !id.is_some_and(|id| id.value().is_negative()), "has a negative `{SPEC_ID}`");
    let is_number = matches!(op.default_value()?.kind(), AttrKind::Integer | AttrKind::Float);
    let fits = is_number && is_spirv_type(ctx, op.value_type()?);
    ensure!(op, fits, "needs a SPIR-V scalar as its default value");
    Ok(())
}

fn parse_composite(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set(ctx, CompositeOp::SYM_NAME, p.symbol_name()?)?;
    state.set(ctx, CompositeOp::CONSTITUENTS, parenthesized(p, parse_symbols)?)?;
    state.set(ctx, CompositeOp::TYPE, p.colon_type()?)
}

fn parse_replicate(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set(ctx, ReplicateOp::SYM_NAME, p.symbol_name()?)?;
    let constituent = parenthesized(p, |p| p.symbol_name())?;
    state.set(ctx, ReplicateOp::CONSTITUENT, ctx.symbol_ref_attr(constituent, &[]))?;
    state.set(ctx, ReplicateOp::TYPE, p.colon_type()?)
}

fn print_parts(p: &mut OpPrinter<'_>, name: Name, parts: &[Name], ty: Type) {
    p.text(" ").symbol_name(name).text(" (");
    print_symbols(p, parts);
    p.text(") : ").ty(ty);
}

fn print_composite(p: &mut OpPrinter<'_>, op: CompositeOp<'_>) -> Result<()> {
    print_parts(p, op.sym_name()?, &op.constituents()?, op.type_()?);
    has_no_extras(op.op())
}

fn replicated(op: ReplicateOp<'_>) -> Result<Name> {
    let name = op.constituent()?.as_flat_symbol_ref(op.context());
    name.ok_or_else(|| op.error("needs a constituent in its own module"))
}

fn print_replicate(p: &mut OpPrinter<'_>, op: ReplicateOp<'_>) -> Result<()> {
    print_parts(p, op.sym_name()?, &[replicated(op)?], op.type_()?);
    has_no_extras(op.op())
}

fn verify_parts(op: Op<'_>, ty: Type, parts: &[Name]) -> Result<()> {
    let ctx = op.context();
    ensure!(op, is_composite(ctx, ty), "needs a composite, but has {}", ty.display(ctx).brief());
    parts.iter().enumerate().try_for_each(|(index, &name)| {
        let part = op.expect_symbol(name, "a `spirv.SpecConstant`", SpecConstantOp::cast)?;
        let Some(part) = part else { return Ok(()) };
        let wanted = member_type(ctx, ty, index).unwrap_or(Type::NONE);
        expect_type(op, "a constituent", part.value_type()?, wanted)
    })
}

fn verify_composite(op: CompositeOp<'_>) -> Result<()> {
    let (ty, parts) = (op.type_()?, op.constituents()?);
    let count = member_count(op.context(), ty);
    let count = count.ok_or_else(|| op.error("needs a type with a known number of members"))?;
    expect_count(op.op(), "members", parts.len() as u64, count)?;
    verify_parts(op.op(), ty, &parts)
}

fn verify_replicate(op: ReplicateOp<'_>) -> Result<()> {
    verify_parts(op.op(), op.type_()?, &[replicated(op)?])
}

/// The type of the specialization constant called `name`, unless that op is unrecognized.
pub fn named_type(user: Op<'_>, name: Name) -> Result<Option<Type>> {
    let ty = user.expect_symbol(name, "a specialization constant", |op| {
        let scalar = SpecConstantOp::cast(op).map(SpecConstantOp::value_type);
        scalar.or_else(|| CompositeOp::cast(op).map(CompositeOp::type_))
    });
    ty?.transpose()
}

fn verify_reference(op: ReferenceOfOp<'_>) -> Result<()> {
    let Some(wanted) = named_type(op.op(), op.spec_const()?)? else { return Ok(()) };
    expect_type(op.op(), "its result", op.result_types()[0], wanted)
}

/// Whether `op` gives a value that is constant once the module is specialized.
pub fn is_specialized(op: Op<'_>) -> bool {
    [ReferenceOfOp::NAME, SpecConstantOperationOp::NAME, VALUE_OF].contains(&op.name())
}

fn parse_operation(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    p.expect_keyword("wraps")?;
    let wrapped = p.generic_op()?;
    let op = p.module().op(wrapped);
    let (Some(&value), loc) = (op.results().first(), op.loc()) else {
        return Err(p.op_error("must wrap an op that has a result"));
    };
    let mut end = OpState::new(p.context(), YieldOp::NAME);
    (end.operands, end.loc) = (vec![value], loc);
    let module = p.module_mut();
    let (body, block) = (module.create_region(), module.create_block(&[]));
    module.append_block(body, block)?;
    module.insert_op(wrapped, InsertPoint::End(block))?;
    let end = module.create_op(end)?;
    module.insert_op(end, InsertPoint::End(block))?;
    state.regions.push(body);
    state.result_types.push(module.value_type(value));
    state.loc = loc;
    p.attr_dict(state)
}

fn wrapped(op: SpecConstantOperationOp<'_>) -> Result<Op<'_>> {
    let mut ops = op.body().ops();
    match (ops.next(), ops.next(), ops.next()) {
        (Some(wrapped), Some(_), None) => Ok(wrapped),
        _ => Err(op.error("must hold one op and its yield")),
    }
}

fn print_operation(p: &mut OpPrinter<'_>, op: SpecConstantOperationOp<'_>) -> Result<()> {
    has_no_extras(op.op())?;
    p.text(" wraps ");
    p.generic_op(wrapped(op)?);
    Ok(())
}

fn verify_operation(op: SpecConstantOperationOp<'_>) -> Result<()> {
    let wrapped = wrapped(op)?;
    let is_usable = is_usable_in_spec_constant(wrapped)
        || wrapped.is_unrecognized()
        || instruction_of(wrapped).is_some();
    ensure!(op, is_usable, "cannot wrap `{}`", wrapped.name());
    for &operand in wrapped.operands() {
        let source = op.module().defining_op(operand);
        let fits = source.is_some_and(|it| it.name() == ConstantOp::NAME || is_specialized(it));
        ensure!(op, fits, "must wrap an op whose operands are all constants");
    }
    Ok(())
}
