//! Portable artifacts: bytecode in `vhlo`, the versioned form of StableHLO.
//!
//! No op, attribute or type of `vhlo` is ever made. Each is read as what it stands for.

mod ops;
mod properties;
mod values;

use ir_attrs::{Context, Dictionary, Error, ErrorKind, Result};
use ir_bytecode::{Codec, File, Shape, StoredOp};
use ir_ops::dialects::builtin::UnrealizedConversionCastOp;
use ir_ops::dialects::func;
use ir_ops::{InsertPoint, Module, Op, OpId, OpState};

use super::ReturnOp;

pub static CODEC: Codec = Codec::new("vhlo")
    .attr_kinds(values::ATTR_KINDS)
    .type_kinds(values::TYPE_KINDS)
    .read_attr(values::read_attr)
    .read_type(values::read_type)
    .ops(stored_op)
    .upgrade(finish)
    .shapes(&[
        (values::ARRAY, Shape::Array),
        (values::DICTIONARY, Shape::Dictionary),
        (values::STRING, Shape::String),
        (values::DENSE, Shape::Dense),
    ])
    .weights_in(|op, attribute| {
        super::bytecode::holds_weight(op, attribute) && !ops::is_list(op, attribute)
    });

fn stored_op(name: &str) -> Option<StoredOp> {
    let (name, parts) = ops::lookup(name)?;
    let mut properties = Vec::from_iter(parts.flat_map(|part| part.names().to_vec()));
    properties.sort_unstable();
    Some(StoredOp { name, properties, translate })
}

fn translate(ctx: &Context, name: &str, attributes: Dictionary) -> Result<Dictionary> {
    let (_, parts) = ops::lookup(name).ok_or_else(|| later_op(name))?;
    properties::translate(ctx, parts, attributes)
        .map_err(|error| Error::new(error.kind(), format!("`{name}` {}", error.message())))
}

#[cold]
fn later_op(name: &str) -> Error {
    let message = format!(
        "`{:.100}` is no op of StableHLO 1.17 or earlier; serialize the artifact for such a \
         version, or have the tool that wrote it print it as text",
        name.escape_debug().to_string()
    );
    Error::new(ErrorKind::Unsupported, message)
}

/// Does what depends on an op's place. An artifact has one return for all regions, and a cast
/// wherever a value passes between `vhlo` and another dialect, such as `sdy`.
fn finish(module: &mut Module<'_>, _: &File) -> Result<()> {
    if let Some(op) = module.root().walk().find(|op| op.name().starts_with("vhlo.")) {
        return Err(op.locate(later_op(op.name())));
    }
    module.context().note_unpacked_booleans();
    let ids = |is_wanted: fn(&Op<'_>) -> bool| {
        Vec::from_iter(module.root().walk().filter(is_wanted).map(|op| op.id()))
    };
    let (returns, casts) = (ids(ends_function), ids(is_idle_cast));
    returns.into_iter().try_for_each(|op| make_function_return(module, op))?;
    for cast in casts {
        let (result, operand) = (module.op(cast).result(0), module.op(cast).operand(0));
        if result != operand {
            module.replace_all_uses(result, operand);
            module.erase_op(cast)?;
        }
    }
    Ok(())
}

fn ends_function(op: &Op<'_>) -> bool {
    ReturnOp::cast(*op).is_some() && op.parent().and_then(func::FuncOp::cast).is_some()
}

fn is_idle_cast(op: &Op<'_>) -> bool {
    UnrealizedConversionCastOp::cast(*op).is_some()
        && op.parent().is_some()
        && matches!((op.operands(), op.result_types()), ([_], &[ty]) if ty == op.operand_type(0))
}

fn make_function_return(module: &mut Module<'_>, id: OpId) -> Result<()> {
    let (ctx, old) = (module.context(), module.op(id));
    if !old.results().is_empty() || old.region_count() > 0 {
        return Err(old.error("cannot have results or regions"));
    }
    let mut state = OpState::new(ctx, func::ReturnOp::NAME);
    (state.operands, state.loc) = (old.operands().to_vec(), old.loc());
    state.add_attributes(ctx, old.discardable_attributes());
    let new = module.create_op(state)?;
    module.insert_op(new, InsertPoint::Before(id))?;
    module.erase_op(id)
}
