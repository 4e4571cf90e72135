//! The syntax of calls: `fastcc tail @f(%a) vararg(..) [bundles] {..} : (i32 {..}) -> i32`.

use ir_attrs::{Attr, Dictionary, Name, Result, Type};
use ir_ops::def::{AttrKey, AttrSlot, Optional, Required};
use ir_ops::syntax::function::Signature;
use ir_ops::{Op, OpParser, OpPrinter, OpState, Operand, Value};
use llvm_dl::VoidType;
use smallvec::SmallVec;

use super::{bundles, dictionary, keywords};
use crate::llvm::constraints::is;
use crate::llvm::{CConv, CallIntrinsicOp, CallOp, InvokeOp, TailCallKind};

type ListKey<O> = AttrKey<O, &'static [Attr], Optional>;

/// The attributes that every kind of call has in the end of its syntax.
struct Keys<O> {
    bundle_tags: ListKey<O>,
    bundle_sizes: AttrKey<O, &'static [i32], Required>,
    argument_attrs: ListKey<O>,
    result_attrs: ListKey<O>,
    /// Those that the words before the callee stand for.
    spelled: &'static [&'static str],
}

macro_rules! keys {
    ($view:ident $(, $word:ident)*) => {
        Keys {
            bundle_tags: $view::OP_BUNDLE_TAGS,
            bundle_sizes: $view::OP_BUNDLE_SIZES,
            argument_attrs: $view::ARG_ATTRS,
            result_attrs: $view::RES_ATTRS,
            spelled: const { &[$($view::$word.as_str()),*] },
        }
    };
}

/// What is called, and with what.
struct Head {
    symbol: Option<Name>,
    pointer: Option<Operand>,
    arguments: SmallVec<[Operand; 6]>,
}

impl Head {
    fn parse(p: &mut OpParser<'_, '_>) -> Result<Self> {
        let pointer = p.optional_operand()?;
        let symbol = if pointer.is_none() { Some(p.symbol_name()?) } else { None };
        Ok(Self { symbol, pointer, ..Self::parse_arguments(p)? })
    }

    fn parse_arguments(p: &mut OpParser<'_, '_>) -> Result<Self> {
        let mut arguments = SmallVec::new();
        p.delimited_operands("(", ")", &mut arguments)?;
        Ok(Self { symbol: None, pointer: None, arguments })
    }

    fn len(&self) -> usize {
        self.arguments.len() + usize::from(self.pointer.is_some())
    }
}

impl<O> Keys<O> {
    /// Reads from the bundles on, and adds the operands of `head`.
    fn parse(
        &self,
        p: &mut OpParser<'_, '_>,
        state: &mut OpState<'_>,
        head: &Head,
    ) -> Result<bundles::Parsed> {
        let (ctx, bundles) = (p.context(), bundles::Parsed::read(p)?);
        dictionary::parse(p, state, self.spelled)?;
        p.expect(":")?;
        if let Some(pointer) = head.pointer {
            let ty = p.ty()?;
            state.operands.push(p.resolve(pointer, ty)?);
            p.expect(",")?;
        }
        let (start, signature) = (p.offset(), Signature::parse(p)?);
        let fault = match *signature.results() {
            _ if signature.has_names() => Some("the arguments of a call's type have no names"),
            [] if !p.source()[start..p.previous_end()].windows(2).any(|it| it == b"->") => {
                Some("a call with no result ends with `-> ()`")
            }
            [_, _, ..] => Some("a call has at most one result"),
            [only] if is::<VoidType>(ctx, only) => Some("a call with no result ends with `-> ()`"),
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(p.error_at(start, fault));
        }
        p.resolve_all(&head.arguments, signature.inputs(), &mut state.operands)?;
        state.result_types.extend(signature.results());
        state.set_raw(ctx, self.bundle_sizes, bundles.sizes);
        for (key, value) in [
            (self.bundle_tags, bundles.tags),
            (self.argument_attrs, signature.argument_attrs(ctx)?),
            (self.result_attrs, signature.result_attrs(ctx)?),
        ] {
            value.into_iter().for_each(|value| state.set_raw(ctx, key, value));
        }
        Ok(bundles)
    }

    /// These and `others`, which the dictionary leaves out.
    fn hidden(&self, others: &[AttrSlot]) -> SmallVec<[AttrSlot; 10]> {
        let own = [
            self.bundle_tags.slot(),
            self.bundle_sizes.slot(),
            self.argument_attrs.slot(),
            self.result_attrs.slot(),
        ];
        own.iter().chain(others).copied().collect()
    }
}

fn parse_vararg(p: &mut OpParser<'_, '_>) -> Result<Option<Attr>> {
    if p.eat_keyword("vararg") { p.delimited("(", ")", |p| p.attr()).map(Some) } else { Ok(None) }
}

pub(super) fn parse_call(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    if let Some(convention) = keywords::eat(p) {
        state.set(ctx, CallOp::C_CONV, convention)?;
    }
    if let Some(kind) = keywords::eat(p) {
        state.set(ctx, CallOp::TAIL_CALL_KIND, kind)?;
    }
    let head = Head::parse(p)?;
    if let Some(symbol) = head.symbol {
        state.set(ctx, CallOp::CALLEE, symbol)?;
    }
    if let Some(ty) = parse_vararg(p)? {
        state.set_raw(ctx, CallOp::VAR_CALLEE_TYPE, ty);
    }
    let bundled = keys!(CallOp, C_CONV, TAIL_CALL_KIND).parse(p, state, &head)?.add_operands(state);
    state.set_operand_segments(ctx, &[head.len(), bundled])
}

pub(super) fn parse_invoke(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    if let Some(convention) = keywords::eat(p) {
        state.set(ctx, InvokeOp::C_CONV, convention)?;
    }
    let head = Head::parse(p)?;
    if let Some(symbol) = head.symbol {
        state.set(ctx, InvokeOp::CALLEE, symbol)?;
    }
    let mut passed = Vec::new();
    p.expect_keyword("to")?;
    state.successors.push(p.successor_and_operands(&mut passed)?);
    let normal = passed.len();
    p.expect_keyword("unwind")?;
    state.successors.push(p.successor_and_operands(&mut passed)?);
    if let Some(ty) = parse_vararg(p)? {
        state.set_raw(ctx, InvokeOp::VAR_CALLEE_TYPE, ty);
    }
    let bundles = keys!(InvokeOp, C_CONV).parse(p, state, &head)?;
    state.operands.extend(&passed);
    let bundled = bundles.add_operands(state);
    state.set_operand_segments(ctx, &[head.len(), normal, passed.len() - normal, bundled])
}

pub(super) fn parse_intrinsic(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set_raw(ctx, CallIntrinsicOp::INTRIN, p.attr()?);
    let head = Head::parse_arguments(p)?;
    let bundled = keys!(CallIntrinsicOp).parse(p, state, &head)?.add_operands(state);
    state.set_operand_segments(ctx, &[head.len(), bundled])
}

/// A call, as far as the start and the end of its syntax go.
struct Shown<'m> {
    op: Op<'m>,
    pointer: Option<Value>,
    arguments: &'m [Value],
}

impl<'m> Shown<'m> {
    /// Writes ` @f(%a)` or ` %f(%a)`.
    fn callee(
        p: &mut OpPrinter<'_>,
        op: Op<'m>,
        symbol: Option<Name>,
        operands: &'m [Value],
    ) -> Result<Self> {
        p.text(" ");
        let (pointer, arguments) = match (symbol, operands) {
            (Some(symbol), _) => {
                p.symbol_name(symbol);
                (None, operands)
            }
            (None, [pointer, arguments @ ..]) => {
                p.operand(*pointer);
                (Some(*pointer), arguments)
            }
            (None, []) => return Err(op.error("calls nothing")),
        };
        Ok(Self { pointer, ..Self::arguments(p, op, arguments) })
    }

    fn arguments(p: &mut OpPrinter<'_>, op: Op<'m>, arguments: &'m [Value]) -> Self {
        p.text("(");
        p.operands(arguments);
        p.text(")");
        Self { op, pointer: None, arguments }
    }

    /// Writes the dictionary and the types.
    fn finish(
        &self,
        p: &mut OpPrinter<'_>,
        hidden: &[AttrSlot],
        argument_attrs: Option<&[Attr]>,
        result_attrs: Option<&[Attr]>,
    ) -> Result<()> {
        let (op, module, results) = (self.op, self.op.module(), self.op.result_types());
        let fits = |attrs: Option<&[Attr]>, count| attrs.is_none_or(|attrs| attrs.len() == count);
        let gives_void = results.iter().any(|&ty| is::<VoidType>(op.context(), ty));
        if gives_void
            || !fits(argument_attrs, self.arguments.len())
            || !fits(result_attrs, results.len())
        {
            return Err(op.error("has a signature that its custom syntax cannot show"));
        }
        let at = |attrs: Option<&[Attr]>, index: usize| {
            attrs.and_then(|attrs| attrs[index].as_dictionary()).unwrap_or_default()
        };
        p.attr_dict(op, op.elide(hidden));
        p.text(" : ");
        if let Some(pointer) = self.pointer {
            p.ty(module.value_type(pointer)).text(", ");
        }
        p.text("(");
        p.separated(module.types_of(self.arguments).enumerate(), |p, (index, ty)| {
            p.type_with_attrs(ty, at(argument_attrs, index));
        });
        match results.first().map(|&ty| (ty, at(result_attrs, 0))) {
            None => p.text(") -> ()"),
            Some((ty, Dictionary::EMPTY)) => p.text(") -> ").ty(ty),
            Some((ty, attrs)) => p.text(") -> (").ty(ty).text(" ").attr(attrs).text(")"),
        };
        Ok(())
    }
}

fn print_convention(p: &mut OpPrinter<'_>, convention: CConv) {
    if convention != CConv::C {
        keywords::print(p, convention.as_str());
    }
}

fn print_vararg(p: &mut OpPrinter<'_>, ty: Option<Type>) {
    if let Some(ty) = ty {
        p.text(" vararg(").ty(ty).text(")");
    }
}

pub(super) fn print_call(p: &mut OpPrinter<'_>, op: CallOp<'_>) -> Result<()> {
    print_convention(p, op.c_conv()?);
    if op.tail_call_kind()? != TailCallKind::None {
        keywords::print(p, op.tail_call_kind()?.as_str());
    }
    let shown = Shown::callee(p, op.op(), op.callee()?, op.callee_operands())?;
    print_vararg(p, op.var_callee_type()?);
    bundles::print(p, &op.bundles()?);
    let mut hidden = keys!(CallOp).hidden(&[
        CallOp::C_CONV.slot(),
        CallOp::TAIL_CALL_KIND.slot(),
        CallOp::CALLEE.slot(),
        CallOp::VAR_CALLEE_TYPE.slot(),
    ]);
    hidden.extend(op.fastmath_flags()?.is_empty().then_some(CallOp::FASTMATH_FLAGS.slot()));
    shown.finish(p, &hidden, op.arg_attrs()?, op.res_attrs()?)
}

pub(super) fn print_invoke(p: &mut OpPrinter<'_>, op: InvokeOp<'_>) -> Result<()> {
    print_convention(p, op.c_conv()?);
    let shown = Shown::callee(p, op.op(), op.callee()?, op.callee_operands())?;
    p.text(" to ");
    p.successor_and_operands(op.normal_dest(), op.normal_dest_operands());
    p.text(" unwind ");
    p.successor_and_operands(op.unwind_dest(), op.unwind_dest_operands());
    print_vararg(p, op.var_callee_type()?);
    bundles::print(p, &op.bundles()?);
    let others =
        [InvokeOp::C_CONV.slot(), InvokeOp::CALLEE.slot(), InvokeOp::VAR_CALLEE_TYPE.slot()];
    shown.finish(p, &keys!(InvokeOp).hidden(&others), op.arg_attrs()?, op.res_attrs()?)
}

pub(super) fn print_intrinsic(p: &mut OpPrinter<'_>, op: CallIntrinsicOp<'_>) -> Result<()> {
    p.text(" ").attr(CallIntrinsicOp::INTRIN.raw(op).ok_or_else(|| op.error("calls nothing"))?);
    let shown = Shown::arguments(p, op.op(), op.args());
    bundles::print(p, &op.bundles()?);
    let mut hidden = keys!(CallIntrinsicOp).hidden(&[CallIntrinsicOp::INTRIN.slot()]);
    hidden
        .extend(op.fastmath_flags()?.is_empty().then_some(CallIntrinsicOp::FASTMATH_FLAGS.slot()));
    shown.finish(p, &hidden, op.arg_attrs()?, op.res_attrs()?)
}
