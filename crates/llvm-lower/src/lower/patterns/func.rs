//! Functions and calls. A memref is passed as its fields, and several results are one struct.

use ir_attrs::{Attr, Dictionary, Error, FunctionType, NamedAttr, Result, Type};
use ir_dialects::llvm::{self, Linkage};
use ir_ops::dialects::func::{CallIndirectOp, CallOp, ConstantOp, FuncOp, ReturnOp};
use ir_ops::{Matched, Op, OpId, Value};
use llvm_dl::StructType;

use super::{Lowering, Patterns, c_interface, copy_attributes};
use crate::lower::lowering::Unranked;
use crate::lower::{Descriptor, Values, types};

pub(in crate::lower) const LINKAGE: &str = "llvm.linkage";
const VARIADIC: &str = "func.varargs";
const BARE_POINTERS: &str = "llvm.bareptr";
const READS_NOTHING: &str = "llvm.readnone";

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(function).add(call).add(call_indirect).add(end).add(
        |l, op: Matched<ConstantOp>| {
            let (name, ty) = (op.view(l).value()?, l.result_type(op)?);
            l.address_of(name, ty)
        },
    );
}

/// The types of the parameters that stand for one of the builtin type `ty`.
fn fields_of(l: &mut Lowering<'_, '_, '_>, ty: Type) -> Result<Vec<Type>> {
    let (lowered, index) = (l.convert_type(ty)?, l.target().index_type());
    Ok(match ty.as_memref(l.ctx).map(|memref| memref.shape()) {
        None => vec![lowered],
        Some(None) => vec![index, types::pointer(l.ctx, 0)?],
        Some(Some(shape)) => {
            [vec![l.data_pointer(ty)?; 2], vec![index; 1 + 2 * shape.len()]].concat()
        }
    })
}

pub(super) fn parameters(l: &mut Lowering<'_, '_, '_>, types: &[Type]) -> Result<Vec<Type>> {
    Ok(types.iter().map(|&ty| fields_of(l, ty)).collect::<Result<Vec<_>>>()?.concat())
}

/// The one type that stands for all results, if there are any.
pub(super) fn packed(l: &mut Lowering<'_, '_, '_>, results: &[Type]) -> Result<Option<Type>> {
    match &l.convert_types(results)?[..] {
        [] => Ok(None),
        &[only] => Ok(Some(only)),
        all => l.ctx.intern_type(StructType::literal(all)).map(Some),
    }
}

/// The arguments that stand for converted `values` of the builtin `types`.
pub(super) fn spread(
    l: &mut Lowering<'_, '_, '_>,
    values: &[Value],
    types: &[Type],
) -> Result<Values> {
    let mut arguments = Values::new();
    for (&value, &ty) in values.iter().zip(types) {
        match ty.as_memref(l.ctx).map(|memref| memref.shape()) {
            None => arguments.push(value),
            Some(None) => arguments.extend([l.field(value, &[0])?, l.field(value, &[1])?]),
            Some(Some(_)) => {
                let descriptor = l.unpack(value, ty)?;
                arguments.extend([descriptor.allocated, descriptor.aligned]);
                for number in descriptor.numbers() {
                    arguments.push(l.index_value(number)?);
                }
            }
        }
    }
    Ok(arguments)
}

/// The reverse of [`spread`].
pub(super) fn gather(
    l: &mut Lowering<'_, '_, '_>,
    mut fields: &[Value],
    types: &[Type],
) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for &ty in types {
        let own = fields.split_off(..fields_of(l, ty)?.len());
        let own = own.ok_or_else(|| Error::invalid("it has too few arguments"))?;
        values.push(match ty.as_memref(l.ctx) {
            None => own[0],
            Some(memref) if memref.shape().is_none() => {
                Unranked { rank: own[0], address: own[1], ty }.pack(l)?
            }
            Some(memref) => {
                let number = |position: usize| Ok(own[2 + position].into());
                l.describe(Descriptor::gather(l.ctx, memref, [own[0], own[1]], number)?, ty)?
            }
        });
    }
    Ok(values)
}

fn signature<'c>(l: &Lowering<'_, '_, 'c>, op: OpId) -> Result<&'c FunctionType> {
    let ty = FuncOp::cast(l.op(op)).map(FuncOp::function_type).transpose()?;
    ty.and_then(|ty| ty.as_function(l.ctx)).ok_or_else(|| Error::invalid("it has no signature"))
}

fn is_variadic(function: Op<'_>) -> bool {
    function.attribute(VARIADIC) == Some(Attr::TRUE)
}

/// Whether `op` is a variadic function, lowered or not.
pub(in crate::lower) fn may_be_variadic(op: Op<'_>) -> bool {
    let lowered = llvm::FuncOp::cast(op).map(llvm::FuncOp::signature);
    is_variadic(op) || lowered.is_some_and(|it| it.map_or(true, |it| it.is_variadic()))
}

/// The type that a `func.func` has as an `llvm.func`.
pub(in crate::lower) fn lowered_signature(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Type> {
    let ty = signature(l, op)?;
    let (inputs, result) = (parameters(l, ty.inputs())?, packed(l, ty.results())?);
    l.function_type(&inputs, result, is_variadic(l.op(op)))
}

/// One dictionary for each parameter. Those of a memref do not hold for its fields.
fn parameter_attributes(
    l: &mut Lowering<'_, '_, '_>,
    dictionaries: &[Attr],
    types: &[Type],
) -> Result<Vec<Attr>> {
    let (ctx, mut all) = (l.ctx, Vec::new());
    for (dictionary, &ty) in dictionaries.iter().zip(types) {
        if ty.as_memref(ctx).is_some() {
            all.extend(fields_of(l, ty)?.iter().map(|_| Attr::from(Dictionary::EMPTY)));
            continue;
        }
        let entries = dictionary.as_dictionary().unwrap_or(Dictionary::EMPTY).entries(ctx);
        let convert = |entry: &NamedAttr| match entry.value.as_type(ctx) {
            Some(held) if entry.name.as_bytes(ctx).starts_with(b"llvm.") => {
                Ok(NamedAttr::new(entry.name, ctx.type_attr(l.convert_type(held)?)))
            }
            _ => Ok(*entry),
        };
        all.push(ctx.dictionary(&entries.iter().map(convert).collect::<Result<Vec<_>>>()?)?.into());
    }
    Ok(all)
}

/// Gives the function or the call `to` the attributes of the arguments and the result of `from`.
fn copy_signature_attributes(
    l: &mut Lowering<'_, '_, '_>,
    [from, to]: [OpId; 2],
    inputs: &[Type],
    results: &[Type],
) -> Result<()> {
    let ctx = l.ctx;
    let only_result = if let [ty] = results
        && ty.as_memref(ctx).is_none()
    {
        results
    } else {
        &[]
    };
    for (key, types) in [(FuncOp::ARG_ATTRS, inputs), (FuncOp::RES_ATTRS, only_result)] {
        let Some(given) = l.op(from).property(key.as_str()).and_then(|it| it.as_array(ctx)) else {
            continue;
        };
        let all = parameter_attributes(l, given, types)?;
        if all.iter().any(|&it| it != Dictionary::EMPTY.into()) {
            l.set_property(to, key.name(ctx), ctx.array_attr(&all)?)?;
        }
    }
    Ok(())
}

fn function(l: &mut Lowering<'_, '_, '_>, op: Matched<FuncOp>) -> Result<()> {
    let (ctx, id) = (l.ctx, op.id());
    let (ty, lowered, body) = (signature(l, id)?, lowered_signature(l, id)?, l.create_region());
    let view = op.view(l);
    if view.attribute(BARE_POINTERS).is_some() {
        return Err(Error::invalid(format!(
            "memrefs are passed whole, and it has `{BARE_POINTERS}`"
        )));
    }
    let mut new = llvm::FuncOp::build(ctx, view.sym_name()?, lowered)
        .set(llvm::FuncOp::NO_INLINE, view.no_inline()?)
        .regions(&[body]);
    if let Some(visibility) = view.sym_visibility()? {
        new = new.set(llvm::FuncOp::SYM_VISIBILITY, visibility);
    }
    if let Some(linkage) = view.attribute(LINKAGE) {
        let unfit = || Error::invalid(format!("its `{LINKAGE}` is no `#{LINKAGE}`"));
        new = new.set(llvm::FuncOp::LINKAGE, *linkage.downcast::<Linkage>(ctx).ok_or_else(unfit)?);
    }
    let (old_body, attributes) = (view.body().id(), view.discardable_attributes().entries(ctx));
    l.move_blocks(old_body, body)?;
    let new = new.create(l)?;
    for entry in attributes {
        match entry.name.as_str(ctx) {
            Some(LINKAGE | VARIADIC) => {}
            Some(READS_NOTHING) => {
                let effects = ctx.parse_attr(NO_EFFECTS)?;
                l.set_property(new, llvm::FuncOp::MEMORY_EFFECTS.name(ctx), effects)?;
            }
            _ => l.set_attribute(new, entry.name, entry.value)?,
        }
    }
    copy_signature_attributes(l, [id, new], ty.inputs(), ty.results())?;

    if let Some(entry) = l.region(body).entry().map(|entry| entry.id()) {
        let types = parameters(l, ty.inputs())?;
        l.replace_arguments(entry, &types, |cv, new| {
            gather(&mut Lowering::new(cv), new, ty.inputs())
        })?;
    }
    match l.op(id).attribute(c_interface::ATTRIBUTE) {
        Some(_) if is_variadic(l.op(id)) => Err(Error::invalid("a C interface cannot be variadic")),
        Some(_) => c_interface::add(l, new, ty),
        None => Ok(()),
    }
}

const NO_EFFECTS: &str = "#llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, \
                          errnoMem = none, targetMem0 = none, targetMem1 = none>";

fn call(l: &mut Lowering<'_, '_, '_>, op: Matched<CallOp>) -> Result<Values> {
    let (ctx, view) = (l.ctx, op.view(l));
    let (name, no_inline) = (view.callee()?, view.no_inline()?);
    let callee = view.lookup_symbol(ctx.symbol_ref_attr(name, &[]));
    let lowered = callee.and_then(llvm::FuncOp::cast);
    let variadic_type = match (lowered, callee.filter(|&it| is_variadic(it)).map(Op::id)) {
        (Some(callee), _) if callee.signature()?.is_variadic() => Some(callee.function_type()?),
        (_, Some(callee)) => Some(lowered_signature(l, callee)?),
        _ => None,
    };
    lower_call(l, op.id(), 0, |l, arguments, result| {
        let mut call =
            llvm::CallOp::build_direct(l.ctx, name, arguments).result_types(result.as_slice());
        if let Some(ty) = variadic_type {
            call = call.set(llvm::CallOp::VAR_CALLEE_TYPE, ty);
        }
        call.set(llvm::CallOp::NO_INLINE, no_inline).create(l)
    })
}

fn call_indirect(l: &mut Lowering<'_, '_, '_>, op: Matched<CallIndirectOp>) -> Result<Values> {
    let callee = op.view(l).callee();
    let callee = l.converted(callee)?;
    lower_call(l, op.id(), 1, |l, arguments, result| {
        llvm::CallOp::build_indirect(l.ctx, callee, arguments, result).create(l)
    })
}

/// The arguments are the operands from `first` on.
fn lower_call(
    l: &mut Lowering<'_, '_, '_>,
    id: OpId,
    first: usize,
    make: impl FnOnce(&mut Lowering<'_, '_, '_>, &[Value], Option<Type>) -> Result<OpId>,
) -> Result<Values> {
    let op = l.op(id);
    let (inputs, results) =
        (Vec::from_iter(op.operand_types().skip(first)), op.result_types().to_vec());
    let operands = l.operands(id)?;
    let (arguments, result) = (spread(l, &operands[first..], &inputs)?, packed(l, &results)?);
    let call = make(l, &arguments, result)?;
    copy_signature_attributes(l, [id, call], &inputs, &results)?;
    copy_attributes(l, id, call)?;

    let receive = |(position, &ty): (i64, &Type)| {
        let whole = l.op(call).result(0);
        let value = if results.len() == 1 { whole } else { l.field(whole, &[position])? };
        if !is_unranked(l, ty) {
            return Ok(value);
        }
        let owner = l.op(id).result(position as usize);
        Unranked::unpack(l, value, ty)?.moved_to_stack(l, owner)?.pack(l)
    };
    (0..).zip(&results).map(receive).collect()
}

fn is_unranked(l: &Lowering<'_, '_, '_>, ty: Type) -> bool {
    ty.as_memref(l.ctx).is_some_and(|memref| memref.shape().is_none())
}

fn end(l: &mut Lowering<'_, '_, '_>, op: Matched<ReturnOp>) -> Result<()> {
    let (types, mut values) = (Vec::from_iter(l.op(op.id()).operand_types()), l.operands(op)?);
    for (value, &ty) in values.iter_mut().zip(&types) {
        if is_unranked(l, ty) {
            *value = Unranked::unpack(l, *value, ty)?.moved_to_heap(l)?.pack(l)?;
        }
    }
    let result = match packed(l, &types)? {
        Some(ty) if values.len() > 1 => Some(l.structure(ty, &values)?),
        _ => values.first().copied(),
    };
    llvm::ReturnOp::build(l.ctx, result).create(l).map(drop)
}
