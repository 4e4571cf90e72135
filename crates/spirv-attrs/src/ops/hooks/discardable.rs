//! The `spirv.` attributes that any op, and any function's arguments, may carry.

use ir_attrs::{Attr, DialectAttr, Name, Result, Type};
use ir_ops::Op;
use ir_ops::def::SignaturePart;

use crate::attrs::{EntryPointABI, InterfaceVarABI, TargetEnv};
use crate::enums::Decoration;
use crate::generic::ARGUMENT_DECORATIONS;
use crate::ops::GraphARMOp;

/// Each of these goes by the name of its kind. Gives `None` if `name` is another's.
fn named<T: DialectAttr>(op: Op<'_>, name: Name, value: Attr) -> Result<Option<&T>> {
    if name.as_bytes(op.context()) != T::NAME.as_bytes() {
        return Ok(None);
    }
    let value = value.downcast(op.context());
    ensure!(op, value.is_some(), "needs `{0}` to be a `#{0}`", T::NAME);
    Ok(value)
}

pub fn verify_on_op(op: Op<'_>, name: Name, value: Attr) -> Result<()> {
    let is_known = named::<EntryPointABI>(op, name, value)?.is_some()
        || named::<TargetEnv>(op, name, value)?.is_some();
    let name = name.as_bytes(op.context()).escape_ascii();
    ensure!(op, is_known, "has `{name}`, which is no SPIR-V attribute of an op");
    Ok(())
}

pub fn verify_in_signature(
    op: Op<'_>,
    part: SignaturePart,
    ty: Type,
    name: Name,
    value: Attr,
) -> Result<()> {
    let spelling = name.as_bytes(op.context()).escape_ascii();
    let is_result = matches!(part, SignaturePart::Result(_));
    let is_graph = GraphARMOp::cast(op).is_some();
    ensure!(op, !is_result || is_graph, "has `{spelling}` on a result, which only a graph may");
    if let Some(abi) = named::<InterfaceVarABI>(op, name, value)? {
        let fits = abi.storage_class.is_none() || ty == Type::INDEX || ty.bit_width().is_some();
        ensure!(op, fits, "gives a storage class in `{spelling}` to a value that is no scalar");
        return Ok(());
    }
    let is_list = name.as_bytes(op.context()) == ARGUMENT_DECORATIONS.as_bytes();
    ensure!(
        op,
        !is_list || value.as_dictionary().is_some(),
        "needs `{spelling}` to be a dictionary"
    );
    let is_known = is_list || named::<Decoration>(op, name, value)?.is_some();
    ensure!(op, is_known, "has `{spelling}`, which is no SPIR-V attribute of an argument");
    Ok(())
}
