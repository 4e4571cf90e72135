//! Calls of functions and of inline assembly.

use ir_attrs::{Attr, Name, Result, Type};
use ir_dialects::llvm::{
    AsmDialect, Bundle, CallIntrinsicOp, CallOp, InlineAsmOp, InvokeOp, TailCallKind,
};
use ir_ops::{Op, Value};
use llvm_dl::{FunctionType, PointerType};

use super::blocks::Successor;
use super::memory::access;
use crate::export::Writer;
use crate::export::attributes::ParameterAttributes;
use crate::export::metadata::Access;
use crate::export::text::{List, Piece, Symbol, put};
use crate::export::values::typed;

/// The intrinsics that take any number of arguments, with how many come before those.
const VARIADIC: &[(&str, usize)] = &[
    ("llvm.coro.end.async", 2),
    ("llvm.coro.end.results", 0),
    ("llvm.coro.suspend.async", 3),
    ("llvm.coro.suspend.retcon", 0),
    ("llvm.experimental.deoptimize", 0),
    ("llvm.experimental.gc.statepoint", 5),
    ("llvm.experimental.guard", 1),
    ("llvm.experimental.patchpoint", 4),
    ("llvm.experimental.stackmap", 2),
    ("llvm.fake.use", 0),
    ("llvm.icall.branch.funnel", 0),
    ("llvm.localescape", 0),
    ("llvm.objc.clang.arc.", 0),
];

impl Piece for TailCallKind {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, (self != Self::None).then_some((self.as_str(), " ")));
    }
}

/// The type that a call gives.
pub(super) struct Returned<'m>(pub Op<'m>);

impl Piece for Returned<'_> {
    fn put(self, w: &mut Writer<'_>) {
        match self.0.result_types().first() {
            Some(&ty) => put!(w, ty),
            None => put!(w, "void"),
        }
    }
}

/// What `llvm.call` and `llvm.invoke` have in common.
struct Site<'m> {
    op: Op<'m>,
    callee: Option<Name>,
    variadic_type: Option<Type>,
    operands: &'m [Value],
    argument_attributes: Option<&'m [Attr]>,
    result_attributes: Option<&'m [Attr]>,
    /// Whether the caller's own variable arguments are passed on.
    forwards: bool,
}

macro_rules! site {
    ($op:expr, $forwards:expr) => {
        Site {
            op: $op.op(),
            callee: $op.callee()?,
            variadic_type: $op.var_callee_type()?,
            operands: $op.callee_operands(),
            argument_attributes: $op.arg_attrs()?,
            result_attributes: $op.res_attrs()?,
            forwards: $forwards,
        }
    };
}

impl<'m> Writer<'m> {
    pub(super) fn call(&mut self, op: CallOp<'m>) -> Result<()> {
        let kind = op.tail_call_kind()?;
        put!(
            self,
            kind,
            "call",
            self.flags_for_result(op.op(), op.fastmath_flags()?),
            op.c_conv()?
        );
        self.site(&site!(op, kind == TailCallKind::MustTail && self.is_in_variadic(op.op())))?;
        self.common_attributes(op.op());
        self.bundles(&op.bundles()?);
        put!(self, access!(op));
        Ok(())
    }

    pub(super) fn invoke(&mut self, op: InvokeOp<'m>) -> Result<()> {
        put!(self, "invoke", op.c_conv()?);
        self.site(&site!(op, false))?;
        self.bundles(&op.bundles()?);
        put!(self, " to ", Successor(op.op(), 0), " unwind ", Successor(op.op(), 1));
        self.branch_weights(op.branch_weights()?);
        Ok(())
    }

    fn is_in_variadic(&self, op: Op<'m>) -> bool {
        let function = op.parent().and_then(ir_dialects::llvm::FuncOp::cast);
        function.is_some_and(|it| it.signature().is_ok_and(FunctionType::is_variadic))
    }

    fn site(&mut self, site: &Site<'m>) -> Result<()> {
        let (pointer, arguments) = match (site.callee, site.operands) {
            (Some(_), arguments) => (None, arguments),
            (None, [pointer, arguments @ ..]) => (Some(*pointer), arguments),
            (None, []) => return Err(site.op.error("needs something to call")),
        };
        put!(self, ParameterAttributes::at(site.result_attributes, 0));
        let pointer_type =
            pointer.and_then(|it| self.module.value_type(it).downcast::<PointerType>(self.ctx));
        if let Some(space) = pointer_type.map(PointerType::address_space)
            && space != self.folder.layout.program_address_space()
        {
            put!(self, " addrspace(", space.get(), ")");
        }
        match site.variadic_type {
            Some(ty) => put!(self, " ", ty),
            None => put!(self, " ", Returned(site.op)),
        }
        put!(self, " ", site.callee.map(Symbol), pointer, "(");
        self.arguments(arguments, site.argument_attributes);
        put!(
            self,
            site.forwards.then_some(if arguments.is_empty() { "..." } else { ", ..." }),
            ")"
        );
        Ok(())
    }

    fn arguments(&mut self, values: &[Value], attributes: Option<&[Attr]>) {
        for (index, &value) in values.iter().enumerate() {
            put!(self, (index > 0).then_some(", "), self.module.value_type(value));
            put!(self, ParameterAttributes::at(attributes, index), " ", value);
        }
    }

    pub(super) fn bundles(&mut self, bundles: &[Bundle<'m>]) {
        if !bundles.is_empty() {
            let each =
                bundles.iter().map(|bundle| (bundle.tag, ("(", List(typed(bundle.operands)), ")")));
            put!(self, " [ ", List(each), " ]");
        }
    }

    /// LLVM declares an intrinsic from its call, and completes the name of an overloaded one.
    pub(super) fn named_intrinsic(&mut self, op: CallIntrinsicOp<'m>) -> Result<()> {
        put!(self, "call", self.flags_for_result(op.op(), op.fastmath_flags()?));
        put!(self, ParameterAttributes::at(op.res_attrs()?, 0), " ", Returned(op.op()), " ");
        let name = op.intrin()?.as_bytes(self.ctx);
        if let Some(&(_, fixed)) =
            VARIADIC.iter().find(|(stem, _)| name.starts_with(stem.as_bytes()))
        {
            put!(self, "(");
            op.operand_types().take(fixed).for_each(|ty| put!(self, ty, ", "));
            put!(self, "...) ");
        }
        put!(self, Symbol(op.intrin()?), "(");
        self.arguments(op.args(), op.arg_attrs()?);
        put!(self, ")");
        self.bundles(&op.bundles()?);
        Ok(())
    }

    pub(super) fn inline_assembly(&mut self, op: InlineAsmOp<'m>) -> Result<()> {
        let ctx = self.ctx;
        put!(self, op.tail_call_kind()?, "call ", Returned(op.op()), " asm ");
        put!(
            self,
            op.has_side_effects()?.then_some("sideeffect "),
            op.is_align_stack()?.then_some("alignstack ")
        );
        put!(self, (op.asm_dialect()? == Some(AsmDialect::Intel)).then_some("inteldialect "));
        put!(self, op.asm_string()?, ", ", op.constraints()?, "(");
        let attributes = op.operand_attrs()?.unwrap_or_default();
        for (index, &value) in op.operands().iter().enumerate() {
            let own = attributes.get(index).and_then(|it| it.as_dictionary());
            let pointee = own.and_then(|own| own.get(ctx, "elementtype")?.as_type(ctx));
            put!(self, (index > 0).then_some(", "), self.module.value_type(value));
            put!(self, pointee.map(|ty| (" elementtype(", ty, ")")), " ", value);
        }
        put!(self, ")");
        Ok(())
    }
}
