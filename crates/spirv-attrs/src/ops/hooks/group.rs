//! The ops that all invocations of a workgroup or subgroup run together.

use ir_attrs::{DialectAttr, Result, Signedness, Type};
use ir_ops::def::Hooks;
use ir_ops::{Op, OpParser, OpState, Value};

use super::shared::{constant_i32, parenthesized, parse_quoted, type_of};
use super::spec_constant::is_specialized;
use crate::attrs::TargetEnv;
use crate::enums::{GroupOperation, Scope, Version};
use crate::ops::constraints::component_count;
use crate::ops::{self, ConstantOp, GroupNonUniformFAddOp, ModuleOp, ReferenceOfOp};

/// Gives the hooks of the reductions, which all have one syntax and one check.
macro_rules! reductions {
    ($($view:ident)*) => {
        &const { [$(Hooks::on(ops::$view::DEF).parse(parse_reduction).verify(|op| {
            let Some(view) = ops::$view::cast(op) else { return Ok(()) };
            verify_scope(op, view.execution_scope()?)?;
            verify_reduction(op, view.group_operation()?, view.cluster_size())
        })),*] }
    };
}

pub static HOOKS: &[Hooks] = reductions! {
    GroupNonUniformFAddOp GroupNonUniformFMulOp GroupNonUniformFMaxOp GroupNonUniformFMinOp
    GroupNonUniformIAddOp GroupNonUniformIMulOp GroupNonUniformSMaxOp GroupNonUniformSMinOp
    GroupNonUniformUMaxOp GroupNonUniformUMinOp
    GroupNonUniformBitwiseAndOp GroupNonUniformBitwiseOrOp GroupNonUniformBitwiseXorOp
    GroupNonUniformLogicalAndOp GroupNonUniformLogicalOrOp GroupNonUniformLogicalXorOp
};

pub static CHECKS: &[Hooks] = checks! {
    GroupFAddOp | GroupFMaxOp | GroupFMinOp | GroupFMulKHROp | GroupIAddOp | GroupIMulKHROp
    | GroupSMaxOp | GroupSMinOp | GroupUMaxOp | GroupUMinOp | GroupNonUniformElectOp
    | GroupNonUniformBallotOp | GroupNonUniformBallotFindLSBOp | GroupNonUniformBallotFindMSBOp
        => |op| verify_scope(op.op(), op.execution_scope()?);
    GroupNonUniformShuffleOp | GroupNonUniformShuffleUpOp | GroupNonUniformShuffleDownOp
    | GroupNonUniformShuffleXorOp => |op| verify_shuffle(op.op(), op.execution_scope()?);
    GroupBroadcastOp => |op| verify_local_id(op.op(), op.execution_scope()?, op.localid());
    GroupNonUniformBroadcastOp => |op| verify_broadcast(op.op(), op.execution_scope()?, op.id_());
    GroupNonUniformRotateKHROp => |op| {
        verify_scope(op.op(), op.execution_scope()?)?;
        op.cluster_size().map_or(Ok(()), |size| verify_cluster_size(op.op(), size))
    };
};

/// Reads the present syntax or the old one, which has quoted enums and one type:
/// `"Workgroup" "ClusteredReduce" %value cluster_size(%four) : f32`.
fn parse_reduction<'c>(p: &mut OpParser<'_, 'c>, state: &mut OpState<'c>) -> Result<()> {
    if let Some(info) = state.info().filter(|_| p.peek() != b'"') {
        return info.parse_format(p, state);
    }
    let ctx = p.context();
    p.require_legacy_syntax("a quoted enum")?;
    // All reductions give these two attributes the same names.
    state.set(ctx, GroupNonUniformFAddOp::EXECUTION_SCOPE, parse_quoted(p)?)?;
    state.set(ctx, GroupNonUniformFAddOp::GROUP_OPERATION, parse_quoted(p)?)?;
    let value = p.operand()?;
    let size = p.eat_keyword("cluster_size").then(|| parenthesized(p, |p| p.operand()));
    let size = size.transpose()?;
    p.attr_dict(state)?;
    let ty = p.colon_type()?;
    state.operands.push(p.resolve(value, ty)?);
    if let Some(size) = size {
        let size_type = if p.eat(",") { p.ty()? } else { Type::I32 };
        state.operands.push(p.resolve(size, size_type)?);
    }
    state.result_types.push(if p.eat("->") { p.ty()? } else { ty });
    Ok(())
}

fn verify_scope(op: Op<'_>, scope: Scope) -> Result<()> {
    let fits = matches!(scope, Scope::Workgroup | Scope::Subgroup);
    ensure!(op, fits, "needs the scope Workgroup or Subgroup, but has {scope}");
    Ok(())
}

/// The rule of the ops whose one scope must be `Subgroup`.
pub fn in_subgroup(op: Op<'_>) -> Result<()> {
    let ctx = op.context();
    let mut scopes = op.properties().entries(ctx).iter().filter_map(|it| it.value.downcast(ctx));
    ensure!(op, scopes.all(|scope: &Scope| *scope == Scope::Subgroup), "needs the scope Subgroup");
    Ok(())
}

fn verify_reduction(op: Op<'_>, operation: GroupOperation, size: Option<Value>) -> Result<()> {
    let is_clustered = operation == GroupOperation::ClusteredReduce;
    ensure!(op, size.is_some() || !is_clustered, "needs a cluster size for {operation}");
    size.map_or(Ok(()), |size| verify_cluster_size(op, size))
}

/// The specification also allows a specialization constant, which MLIR refuses.
fn verify_cluster_size(op: Op<'_>, size: Value) -> Result<()> {
    if op.module().defining_op(size).is_some_and(is_specialized) {
        return Ok(());
    }
    let size = constant_i32(op, size).ok_or_else(|| op.error("needs a constant cluster size"))?;
    let fits = size.cast_unsigned().is_power_of_two();
    ensure!(op, fits, "needs a power of two as its cluster size, but has {size}");
    Ok(())
}

fn verify_shuffle(op: Op<'_>, scope: Scope) -> Result<()> {
    let signedness = op.operand_type(1).as_integer().map(|integer| integer.signedness());
    ensure!(op, signedness != Some(Signedness::Signed), "cannot have a signed second operand");
    verify_scope(op, scope)
}

fn verify_local_id(op: Op<'_>, scope: Scope, id: Value) -> Result<()> {
    let count = component_count(op.context(), type_of(op, id));
    ensure!(op, count <= 3, "needs a local id of at most 3 components, but has {count}");
    verify_scope(op, scope)
}

fn verify_broadcast(op: Op<'_>, scope: Scope, id: Value) -> Result<()> {
    let ctx = op.context();
    // The nearest target at or around the `spirv.module` counts, on a symbol table only.
    let mut tables = op
        .ancestors()
        .skip_while(|&it| ModuleOp::cast(it).is_none())
        .filter(|it| it.might_have_trait(ir_ops::def::Traits::SYMBOL_TABLE));
    let target =
        tables.find_map(|it| it.discardable_attributes().get(ctx, TargetEnv::NAME)?.downcast(ctx));
    let version = target.map_or(Version::V1_0, |target: &TargetEnv| target.vce.version);
    let source = op.module().defining_op(id).map(Op::name);
    let fits =
        version >= Version::V1_5 || matches!(source, Some(ConstantOp::NAME | ReferenceOfOp::NAME));
    ensure!(op, fits, "needs a constant id before version 1.5");
    verify_scope(op, scope)
}
