//! `llvm.func` and `llvm.return`.

use std::fmt;

use ir_attrs::{AttrOf, Context, Error, LocationView, Result, Type};
use ir_ops::interfaces::{BuildInterface, CallableInterface};
use ir_ops::syntax::control_flow::verify_same_types;
use ir_ops::syntax::function::{Function, Signature};
use ir_ops::{Op, OpParser, OpPrinter, OpState};
use llvm_dl::{FunctionType, VoidType, is_compatible_type};
use rustc_hash::FxHashSet;

use super::{dictionary, keywords, module_level, unfit};
use crate::llvm::constraints::is;
use crate::llvm::{
    CConv, DISubprogramAttr, FuncOp, IntegerAttr, Linkage, ReturnOp, UnnamedAddr, VScaleRangeAttr,
};

pub(super) static CALLABLE: CallableInterface = CallableInterface::new("function_type");

pub(super) static BUILD: BuildInterface = BuildInterface::new().argument_types(|op, _| {
    let ty = op.attribute(FuncOp::FUNCTION_TYPE.as_str())?.as_type(op.context())?;
    Some(ty.downcast::<FunctionType>(op.context())?.inputs().to_vec())
});

impl<'m> FuncOp<'m> {
    /// Its type. It fails as [`FuncOp::function_type`] does.
    pub fn signature(self) -> Result<&'m FunctionType> {
        let ty = self.function_type()?.downcast(self.context());
        ty.ok_or_else(|| self.error("needs an `!llvm.func` as its type"))
    }

    /// Its fixed arguments, its result and its body, as those of any function-like op.
    pub fn function(self) -> Result<Function<'m>> {
        let (ctx, ty) = (self.context(), self.signature()?);
        let builtin = ctx.function_type(ty.inputs(), results_of(ctx, ty).as_slice())?;
        Function::new(self.op(), builtin, self.arg_attrs()?, self.res_attrs()?)
    }

    /// Whether it has no body.
    #[doc(alias = "isExternal")]
    pub fn is_declaration(self) -> bool {
        self.body().is_empty()
    }

    /// Its debug information: the first subprogram that its location is fused with.
    pub fn subprogram(self) -> Option<AttrOf<DISubprogramAttr>> {
        let ctx = self.context();
        let (mut pending, mut seen) = (vec![self.loc().explicit()?], FxHashSet::default());
        while let Some(location) = pending.pop() {
            let inner = match location.view(ctx) {
                LocationView::Fused { locations, metadata } => {
                    match metadata.and_then(|it| AttrOf::cast(ctx, it)) {
                        Some(subprogram) => return Some(subprogram),
                        None => locations,
                    }
                }
                LocationView::Named { child, .. } => &[child],
                LocationView::CallSite { callee, caller } => &[callee, caller],
                _ => &[],
            };
            pending.extend(inner.iter().rev().filter(|&&part| seen.insert(part)));
        }
        None
    }
}

/// The result, unless it is `void`.
pub(super) fn results_of(ctx: &Context, ty: &FunctionType) -> Option<Type> {
    Some(ty.result()).filter(|&result| !is::<VoidType>(ctx, result))
}

/// The innermost function that holds `op`.
pub(super) fn around(op: Op<'_>) -> Option<FuncOp<'_>> {
    op.ancestors().find_map(FuncOp::cast)
}

/// The error for a function in which `second` contradicts an earlier op.
pub(super) fn blame(function: FuncOp<'_>, message: impl fmt::Display, second: Op<'_>) -> Error {
    function.error(message).with_note(second.note("the second is here"))
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    if let Some(linkage) = keywords::eat(p) {
        state.set(ctx, FuncOp::LINKAGE, linkage)?;
    }
    if let Some(visibility) = keywords::eat(p) {
        state.set(ctx, FuncOp::VISIBILITY, visibility)?;
    }
    state.set(ctx, FuncOp::UNNAMED_ADDR, keywords::eat(p).unwrap_or(UnnamedAddr::None))?;
    if let Some(convention) = keywords::eat(p) {
        state.set(ctx, FuncOp::C_CONV, convention)?;
    }
    state.set(ctx, FuncOp::SYM_NAME, p.symbol_name()?)?;
    let (start, signature) = (p.offset(), Signature::parse_variadic(p)?);
    let ty = function_type(ctx, &signature).map_err(|error| p.error_at(start, error.message()))?;
    state.set(ctx, FuncOp::FUNCTION_TYPE, ty)?;
    if p.eat_keyword("vscale_range") {
        p.expect("(")?;
        let min_range = IntegerAttr::i32(p.integer::<i64>()? as i32);
        p.expect(",")?;
        let max_range = IntegerAttr::i32(p.integer::<i64>()? as i32);
        p.expect(")")?;
        state.set(
            ctx,
            FuncOp::VSCALE_RANGE,
            AttrOf::new(ctx, VScaleRangeAttr { min_range, max_range })?,
        )?;
    }
    if let Some(comdat) = module_level::parse_comdat(p)? {
        state.set_raw(ctx, FuncOp::COMDAT, comdat);
    }
    if p.eat_keyword("attributes") {
        if !p.is_at("{") {
            return Err(p.expected("`{`"));
        }
        let spelled =
            [FuncOp::LINKAGE.as_str(), FuncOp::VISIBILITY.as_str(), FuncOp::C_CONV.as_str()];
        dictionary::parse(p, state, &spelled)?;
    }
    if let Some(attrs) = signature.argument_attrs(ctx)? {
        state.set_raw(ctx, FuncOp::ARG_ATTRS, attrs);
    }
    if let Some(attrs) = signature.result_attrs(ctx)? {
        state.set_raw(ctx, FuncOp::RES_ATTRS, attrs);
    }
    // Unlike other functions, this one takes `{}` for no body.
    let body = if signature.has_names() || !p.is_at("{") {
        signature.parse_body(p)
    } else {
        p.region(&[])
    };
    state.regions.push(body?);
    Ok(())
}

fn function_type(ctx: &Context, signature: &Signature) -> Result<Type> {
    let result = match *signature.results() {
        [] => ctx.intern_type(VoidType)?,
        [only] => only,
        _ => return Err(Error::invalid("an `llvm.func` has at most one result")),
    };
    match signature.inputs().iter().chain([&result]).find(|&&ty| !is_compatible_type(ctx, ty)) {
        Some(ty) => Err(Error::invalid(format!("LLVM has no type {}", ty.display(ctx).brief()))),
        None => {
            ctx.intern_type(FunctionType::new(result, signature.inputs(), signature.is_variadic()))
        }
    }
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: FuncOp<'_>) -> Result<()> {
    let (ctx, ty, function) = (op.context(), op.signature()?, op.function()?);
    if !ty.inputs().iter().chain([&ty.result()]).all(|&ty| is_compatible_type(ctx, ty)) {
        return Err(op.error("has a type that its custom syntax does not take"));
    }
    if op.linkage()? != Linkage::External {
        keywords::print(p, op.linkage()?.as_str());
    }
    keywords::print(p, op.visibility()?.as_str());
    keywords::print(p, op.unnamed_addr()?.map_or("", UnnamedAddr::as_str));
    if op.c_conv()? != CConv::C {
        keywords::print(p, op.c_conv()?.as_str());
    }
    p.text(" ").symbol_name(op.sym_name()?);
    match ty.is_variadic() {
        true => function.print_variadic_signature(p),
        false => function.print_signature(p),
    }
    if let Some(range) = op.vscale_range()?.map(|range| range.get(ctx)) {
        let bound = |it: IntegerAttr| {
            let number = it.to_i64(ctx).filter(|_| it.attr().ty(ctx) == Some(Type::I32));
            number.ok_or_else(|| op.error("has a range that its custom syntax cannot show"))
        };
        p.text(" vscale_range(").integer(bound(range.min_range)?);
        p.text(", ").integer(bound(range.max_range)?).text(")");
    }
    module_level::print_comdat(p, op.comdat()?);
    let shown = [
        FuncOp::LINKAGE.slot(),
        FuncOp::VISIBILITY.slot(),
        FuncOp::UNNAMED_ADDR.slot(),
        FuncOp::C_CONV.slot(),
        FuncOp::SYM_NAME.slot(),
        FuncOp::FUNCTION_TYPE.slot(),
        FuncOp::ARG_ATTRS.slot(),
        FuncOp::RES_ATTRS.slot(),
        FuncOp::VSCALE_RANGE.slot(),
        FuncOp::COMDAT.slot(),
    ];
    p.attr_dict_with_keyword(op.op(), op.elide(&shown));
    function.print_body(p);
    Ok(())
}

pub(super) fn verify(op: FuncOp<'_>) -> Result<()> {
    op.function()?.verify()?;
    module_level::verify_comdat(op.op(), op.comdat()?)?;
    let fault = match op.linkage()? {
        Linkage::Common => "cannot have the linkage `common`",
        Linkage::External | Linkage::ExternWeak if op.is_declaration() => return Ok(()),
        _ if op.is_declaration() => {
            "has no body, and so needs the linkage `external` or `extern_weak`"
        }
        _ if op.no_inline()? && op.always_inline()? => {
            "cannot be both `no_inline` and `always_inline`"
        }
        _ if op.optimize_none()? && !op.no_inline()? => {
            "is `optimize_none`, and so must be `no_inline`"
        }
        _ => return Ok(()),
    };
    Err(op.error(fault))
}

pub(super) fn verify_body(op: FuncOp<'_>) -> Result<()> {
    let mut arguments = op.module().types_of(op.body().arguments());
    match arguments.find(|&ty| !is_compatible_type(op.context(), ty)) {
        Some(ty) => Err(unfit(op.op(), "has an argument that LLVM has no type for:", ty)),
        None => Ok(()),
    }
}

pub(super) fn verify_return(op: ReturnOp<'_>) -> Result<()> {
    let Some(function) = around(op.op()) else { return Ok(()) };
    let results = results_of(op.context(), function.signature()?).into_iter();
    verify_same_types(
        op.op(),
        ("operands", op.operand_types()),
        ("results of its function", results),
    )
    .map_err(|error| error.with_note(function.note("the function is declared here")))
}
