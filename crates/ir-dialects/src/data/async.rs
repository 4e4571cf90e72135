//! The `async` dialect: asynchronous execution.

use ir_attrs::{Context, KindDef, ParamDef, ParamKind, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs, Rule, Step};
use ir_ops::{ArgumentSyntax, Op, OpParser, OpPrinter, OpState, RegionStyle};

use super::syntax::kinds::held;
use super::syntax::{eliding, function, require, require_arguments, unprintable};
use super::{Extras, ops};

super::data_dialect!("async", EXTRAS);

const VALUE: &str = "async.value";
const PAYLOAD: &[Step] = &[Step::Parameter("valueType")];

const EXTRAS: Extras = Extras {
    ops: &[
        ops("func").hooks(|it| function::hooks(it).default_dialect("async")),
        ops("execute").hooks(|it| it.parse(parse_execute).print(print_execute)),
        ops("runtime.load").rules(&[Rule::Follows {
            from: "storage",
            to: "result",
            steps: PAYLOAD,
        }]),
        ops("runtime.store").rules(&[Rule::Follows {
            from: "storage",
            to: "value",
            steps: PAYLOAD,
        }]),
    ],
    directives: &[Directive::new("AwaitResultType", parse_awaited, print_awaited)],
    kinds: || {
        let payload = ParamDef::new("valueType", ParamKind::Type);
        Ok(vec![KindDef::ty(VALUE, [payload], "`<` $valueType `>`")?])
    },
    ..Extras::NONE
};

fn payload(ctx: &Context, ty: Type) -> Option<Type> {
    held(ctx, ty, VALUE)
}

/// The operand's type. Only a value, and no token, gives a result.
fn parse_awaited(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let ty = p.ty()?;
    args.push_type(0, ty);
    payload(p.context(), ty).into_iter().for_each(|result| args.push_type(1, result));
    Ok(())
}

fn print_awaited(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (op, ty) = (args.op(), args.op().operand_type(0));
    p.ty(ty);
    require(op.result_types() == payload(op.context(), ty).as_slice())
}

/// `[%tokens] (%value as %argument: type, ...) -> types attributes {...} { ... }`
fn parse_execute(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, mut tokens, mut arguments) = (p.context(), Vec::new(), Vec::new());
    let token = ctx.parse_type("!async.token")?;
    if p.is_at("[") {
        p.delimited_operands("[", "]", &mut tokens)?;
        p.resolve_each(&tokens, token, &mut state.operands)?;
    }
    if p.is_at("(") {
        p.list("(", ")", |p| {
            let value = p.operand()?;
            p.expect_keyword("as")?;
            let (argument, ty) = (p.argument(ArgumentSyntax::Name)?, p.colon_type()?);
            let held = payload(ctx, ty).ok_or_else(|| p.op_error("takes only `!async.value`s"))?;
            arguments.push(argument.with_type(held));
            p.resolve(value, ty).map(|value| state.operands.push(value))
        })?;
    }
    state.set_operand_segments(ctx, &[tokens.len(), arguments.len()])?;
    state.result_types.push(token);
    p.optional_arrow_types(&mut state.result_types)?;
    p.attr_dict_with_keyword(state)?;
    let body = p.region(&arguments)?;
    state.regions.push(body);
    p.ensure_terminator(body, "async.yield")
}

fn print_execute(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let group = |name| op.operand_group(name).ok_or_else(unprintable);
    let (tokens, values, body) = (group("dependencies")?, group("bodyOperands")?, op.region(0));
    let held = |ty| payload(op.context(), ty).ok_or_else(unprintable);
    require_arguments(body, op.module().types_of(values).map(held).collect::<Result<Vec<_>>>()?)?;
    if !tokens.is_empty() {
        p.text(" [");
        p.operands(tokens);
        p.text("]");
    }
    if !values.is_empty() {
        p.text(" (");
        p.separated(values.iter().zip(body.arguments()), |p, (&value, &argument)| {
            p.operand(value);
            p.text(" as ");
            p.operand(argument);
            p.text(": ").ty(op.module().value_type(value));
        });
        p.text(")");
    }
    p.optional_arrow_types(op.result_types()[1..].iter().copied());
    p.attr_dict_with_keyword(op, eliding(op, &[]));
    p.text(" ");
    p.region(body, RegionStyle::BODY);
    Ok(())
}
