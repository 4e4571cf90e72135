//! Functions and graphs, and the ops that return from them.

use ir_attrs::{Attr, DialectAttr, Result, Type};
use ir_ops::def::{AttrKey, Hooks, Optional};
use ir_ops::syntax::control_flow::verify_same_types;
use ir_ops::syntax::function::{Function, Signature};
use ir_ops::{Op, OpParser, OpPrinter, OpState};

use super::shared::{add_extras, kind_of, parse_keyword_extras, parse_quoted, print_quoted};
use super::variable::is_buffer_address;
use crate::enums::Decoration;
use crate::generic::ARGUMENT_DECORATIONS;
use crate::ops::constraints::{is, pointee};
use crate::ops::{FuncOp, GraphARMOp, GraphOutputsARMOp, ReturnOp, ReturnValueOp};
use crate::types::{ArrayType, PointerType, TensorArmType};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    FuncOp { parse: parse_func, print: print_func, verify: verify_func }
    GraphARMOp { parse: parse_graph, print: print_graph, verify: verify_graph }
    ReturnOp | ReturnValueOp { verify: verify_return }
    GraphOutputsARMOp { verify: verify_outputs }
};

macro_rules! function_like {
    ($($view:ident),*) => {$(
        impl<'m> $view<'m> {
            /// Its signature and body, as those of any function-like op.
            ///
            /// # Errors
            ///
            /// If an attribute of the signature is missing or of the wrong kind.
            pub fn function(self) -> Result<Function<'m>> {
                Function::new(self.op(), self.function_type()?, self.arg_attrs()?, self.res_attrs()?)
            }
        }
    )*};
}

function_like!(FuncOp, GraphARMOp);

type AttrsKey<'m, O> = AttrKey<O, &'m [Attr], Optional>;

/// Reads the attributes and the body, once the rest is set.
fn parse_rest<O>(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    signature: &Signature,
    keys: [AttrsKey<'_, O>; 2],
) -> Result<()> {
    let (ctx, extras) = (p.context(), parse_keyword_extras(p)?);
    let lists = [signature.argument_attrs(ctx)?, signature.result_attrs(ctx)?];
    for (key, list) in keys.into_iter().zip(lists) {
        list.into_iter().for_each(|list| state.set_raw(ctx, key, list));
    }
    add_extras(p, state, extras)?;
    // As in MLIR, empty braces declare a function.
    let start = p.offset();
    if p.eat("{") && p.eat("}") {
        state.regions.push(p.empty_region());
        return Ok(());
    }
    p.seek(start);
    state.regions.push(signature.parse_body(p)?);
    Ok(())
}

fn parse_func(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, name, signature) = (p.context(), p.symbol_name()?, Signature::parse(p)?);
    state.set(ctx, FuncOp::SYM_NAME, name)?;
    state.set(ctx, FuncOp::FUNCTION_TYPE, signature.function_type(ctx)?)?;
    state.set(ctx, FuncOp::FUNCTION_CONTROL, parse_quoted(p)?)?;
    parse_rest(p, state, &signature, [FuncOp::ARG_ATTRS, FuncOp::RES_ATTRS])
}

fn parse_graph(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, name, signature) = (p.context(), p.symbol_name()?, Signature::parse(p)?);
    state.set(ctx, GraphARMOp::SYM_NAME, name)?;
    state.set(ctx, GraphARMOp::FUNCTION_TYPE, signature.function_type(ctx)?)?;
    parse_rest(p, state, &signature, [GraphARMOp::ARG_ATTRS, GraphARMOp::RES_ATTRS])
}

fn print_func(p: &mut OpPrinter<'_>, op: FuncOp<'_>) -> Result<()> {
    let function = op.function()?;
    p.text(" ").symbol_name(op.sym_name()?);
    function.print_signature(p);
    print_quoted(p, " ", op.function_control()?);
    let shown = [
        FuncOp::SYM_NAME.slot(),
        FuncOp::FUNCTION_TYPE.slot(),
        FuncOp::FUNCTION_CONTROL.slot(),
        FuncOp::ARG_ATTRS.slot(),
        FuncOp::RES_ATTRS.slot(),
    ];
    p.attr_dict_with_keyword(op.op(), op.elide(&shown));
    function.print_body(p);
    Ok(())
}

fn print_graph(p: &mut OpPrinter<'_>, op: GraphARMOp<'_>) -> Result<()> {
    let function = op.function()?;
    p.text(" ").symbol_name(op.sym_name()?);
    function.print_signature(p);
    let shown = [
        GraphARMOp::SYM_NAME.slot(),
        GraphARMOp::FUNCTION_TYPE.slot(),
        GraphARMOp::ARG_ATTRS.slot(),
        GraphARMOp::RES_ATTRS.slot(),
    ];
    p.attr_dict_with_keyword(op.op(), op.elide(&shown));
    function.print_body(p);
    Ok(())
}

fn verify_func(op: FuncOp<'_>) -> Result<()> {
    let (ctx, function) = (op.context(), op.function()?);
    function.verify()?;
    ensure!(op, function.ty().results().len() <= 1, "may have at most one result");
    for (index, &ty) in function.ty().inputs().iter().enumerate() {
        let Some(choices) = FuncOp::aliasing_choices(ctx, ty) else { continue };
        let decoration = function.argument_attrs(index).get(ctx, Decoration::NAME);
        let fits =
            decoration.and_then(|it| it.downcast(ctx)).is_some_and(|it| choices.contains(it));
        // SPIR-V itself no longer asks for one, so a list of decorations may leave it out.
        let is_listed = function.argument_attrs(index).get(ctx, ARGUMENT_DECORATIONS).is_some();
        let [first, second] = choices;
        ensure!(
            op,
            fits || is_listed,
            "needs argument {index} to be decorated {first} or {second}"
        );
    }
    Ok(())
}

impl FuncOp<'_> {
    /// The decorations, one of which must say whether an argument's buffer address may alias.
    #[doc(hidden)]
    pub fn aliasing_choices(ctx: &ir_attrs::Context, argument: Type) -> Option<[Decoration; 2]> {
        let target = pointee(ctx, argument)?;
        if is::<PointerType>(ctx, target) {
            let choices = [Decoration::AliasedPointer, Decoration::RestrictPointer];
            return is_buffer_address(ctx, target).then_some(choices);
        }
        let address = target.downcast::<ArrayType>(ctx).map_or(argument, |array| array.element);
        is_buffer_address(ctx, address).then_some([Decoration::Aliased, Decoration::Restrict])
    }
}

fn verify_graph(op: GraphARMOp<'_>) -> Result<()> {
    let function = op.function()?;
    function.verify()?;
    ensure!(op, !function.ty().results().is_empty(), "needs at least one result");
    let mut types = function.ty().inputs().iter().chain(function.ty().results());
    types.try_for_each(|&ty| kind_of::<TensorArmType>(op.op(), ty).map(drop))
}

fn verify_returned(op: Op<'_>, function: Function<'_>) -> Result<()> {
    let results = ("results that it returns", function.ty().results().iter().copied());
    verify_same_types(op, ("operands", op.operand_types()), results)
}

/// MLIR checks a return against each `spirv.func` around it, and not against other functions.
fn verify_return(op: Op<'_>) -> Result<()> {
    op.ancestors().filter_map(FuncOp::cast).try_for_each(|it| verify_returned(op, it.function()?))
}

fn verify_outputs(op: Op<'_>) -> Result<()> {
    if op.parent().is_some_and(Op::is_unrecognized) {
        return Ok(());
    }
    let graph = op.parent().and_then(GraphARMOp::cast);
    verify_returned(
        op,
        graph.ok_or_else(|| op.error("must stand directly in a graph"))?.function()?,
    )
}
