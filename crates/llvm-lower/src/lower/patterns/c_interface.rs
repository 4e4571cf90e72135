//! The `_mlir_ciface_` twin of a function, which C can define or call.
//!
//! It takes a pointer to each memref's descriptor. If its result is a struct, it stores that through
//! a pointer, which is its first parameter.

use ir_attrs::{Error, FunctionType, Name, Result, Type};
use ir_dialects::llvm::{CallOp, FuncOp, Linkage, ReturnOp};
use ir_ops::{InsertPoint, Loc, OpId, Value};
use llvm_dl::StructType;

use super::{Lowering, func};
use crate::lower::types;

pub(in crate::lower) const ATTRIBUTE: &str = "llvm.emit_c_interface";

struct Twin<'c> {
    name: Name,
    ty: &'c FunctionType,
    /// The result of the lowered function.
    result: Option<Type>,
    /// That result, if the twin stores it.
    stored: Option<Type>,
}

/// Adds the twin of `function`, which is lowered and had the type `ty`. One of them calls the other.
pub(super) fn add<'c>(
    l: &mut Lowering<'_, '_, 'c>,
    function: OpId,
    ty: &'c FunctionType,
) -> Result<()> {
    let (ctx, pointer) = (l.ctx, types::pointer(l.ctx, 0)?);
    let view = FuncOp::cast(l.op(function)).ok_or_else(|| Error::invalid("it is no function"))?;
    let (own_name, is_declaration) = (view.sym_name()?, view.is_declaration());
    // Two functions cannot share their debug information.
    let loc = if view.subprogram().is_some() { Loc::UNKNOWN } else { view.loc() };
    let name = ctx.name([b"_mlir_ciface_", own_name.as_bytes(ctx)].concat());
    if let Some(other) = view.nearest_symbol_table().and_then(|table| table.symbol(name)) {
        let error = Error::invalid("the name of its C interface is taken");
        return Err(error.with_note(other.note("it is defined here")));
    }

    let result = func::packed(l, ty.results())?;
    let stored = result.filter(|ty| ty.downcast::<StructType>(ctx).is_some());
    let mut inputs = Vec::from_iter(stored.map(|_| pointer));
    for &input in ty.inputs() {
        inputs.push(if input.as_memref(ctx).is_some() { pointer } else { l.convert_type(input)? });
    }
    let signature = l.function_type(&inputs, result.filter(|_| stored.is_none()), false)?;
    let new = FuncOp::build(ctx, name, signature).loc(loc).create(l)?;

    let (twin, point) = (Twin { name, ty, result, stored }, l.insertion_point());
    l.set_default_loc(loc);
    if is_declaration {
        l.set_loc(function, loc);
        FuncOp::edit(l, function)?.set(FuncOp::LINKAGE, Linkage::Private)?;
        let types = func::parameters(l, ty.inputs())?;
        let arguments = open_body(l, function, &types);
        twin.call(l, &arguments)?;
    } else {
        let arguments = open_body(l, new, &inputs);
        twin.forward(l, own_name, &arguments)?;
    }
    l.set_insertion_point(point);
    Ok(())
}

fn open_body(l: &mut Lowering<'_, '_, '_>, function: OpId, types: &[Type]) -> Vec<Value> {
    let body = l.op(function).region(0).id();
    let entry = l.start_block(body, types);
    l.set_insertion_point(InsertPoint::End(entry));
    l.block(entry).arguments().to_vec()
}

fn call(
    l: &mut Lowering<'_, '_, '_>,
    name: Name,
    arguments: &[Value],
    result: Option<Type>,
) -> Result<Option<Value>> {
    let call =
        CallOp::build_direct(l.ctx, name, arguments).result_types(result.as_slice()).create(l)?;
    Ok(l.op(call).results().first().copied())
}

impl Twin<'_> {
    /// The body of a function that C defines through its twin.
    fn call(&self, l: &mut Lowering<'_, '_, '_>, fields: &[Value]) -> Result<()> {
        let slot = |l: &mut Lowering<'_, '_, '_>, ty| {
            let room = l.allocate_on_stack(ty, 1.into(), None, None)?;
            l.pointer_as(room, types::pointer(l.ctx, 0)?)
        };
        let mut arguments = Vec::from_iter(self.stored.map(|ty| slot(l, ty)).transpose()?);
        for (value, ty) in
            func::gather(l, fields, self.ty.inputs())?.into_iter().zip(self.ty.inputs())
        {
            if ty.as_memref(l.ctx).is_none() {
                arguments.push(value);
                continue;
            }
            let address = slot(l, l.value_type(value))?;
            l.store(value, address)?;
            arguments.push(address);
        }
        let returned =
            call(l, self.name, &arguments, self.result.filter(|_| self.stored.is_none()))?;
        let loaded = self.stored.map(|ty| l.load(arguments[0], ty)).transpose()?;
        ReturnOp::build(l.ctx, loaded.or(returned)).create(l).map(drop)
    }

    /// The body of the twin of a function that the module defines.
    fn forward(
        &self,
        l: &mut Lowering<'_, '_, '_>,
        callee: Name,
        arguments: &[Value],
    ) -> Result<()> {
        let (place, given) = arguments.split_at(self.stored.iter().len());
        let mut values = given.to_vec();
        for (value, &ty) in values.iter_mut().zip(self.ty.inputs()) {
            if ty.as_memref(l.ctx).is_some() {
                let descriptor = l.convert_type(ty)?;
                *value = l.load(*value, descriptor)?;
            }
        }
        let fields = func::spread(l, &values, self.ty.inputs())?;
        let mut result = call(l, callee, &fields, self.result)?;
        if let Some(&place) = place.first() {
            result.take().into_iter().try_for_each(|value| l.store(value, place))?;
        }
        ReturnOp::build(l.ctx, result).create(l).map(drop)
    }
}
