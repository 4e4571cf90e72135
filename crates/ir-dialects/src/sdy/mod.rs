//! The part of Shardy's `sdy` dialect that JAX writes: meshes, and how tensors are divided among
//! their devices.
//!
//! A sharding on one of these ops must name a mesh, and have the rank of its tensor. Shardy's other
//! ops pass through in generic form, and its other attributes as text.

mod bytecode;
mod mesh;
mod parts;
mod rule;
mod sharding;

use ir_attrs::{Context, Dictionary, Result};
use ir_ops::def::prelude::*;
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{ArgumentSyntax, Op, OpParser, OpPrinter, RegionStyle, Value};
pub use mesh::{AxisRef, ManualAxes, Mesh};
pub use rule::{DimensionMapping, ShardingRule, TensorMapping};
pub use sharding::{DimensionSharding, Sharding, ShardingPerValue};

use crate::stablehlo::attrs::row_attrs;
use crate::stablehlo::syntax::unfit;

row_attrs!(ManualAxes, Mesh, Sharding, ShardingPerValue);

ir_ops::define_ops! {
    /// The ops of the `sdy` dialect that have rows.
    pub static OPS;

    /// Runs its body on each device's part of the operands, as `shard_map` does.
    ManualComputationOp = "sdy.manual_computation" {
        operands { tensors: Variadic = ANY_TYPE }
        results { results: Variadic = ANY_TYPE }
        required {
            in_shardings IN_SHARDINGS: &'m ShardingPerValue = ShardingPerValue::CONSTRAINT,
            out_shardings OUT_SHARDINGS: &'m ShardingPerValue = ShardingPerValue::CONSTRAINT,
            manual_axes MANUAL_AXES: &'m ManualAxes = ManualAxes::CONSTRAINT,
        }
        regions { body: One = Blocks::One }
        .traits(&[Traits::ISOLATED_FROM_ABOVE, Traits::RECURSIVE_EFFECTS])
        .implicit_terminator(ReturnOp::NAME)
        .format("`(` $tensors `)` `in_shardings` `` `=` `` custom<Shardings>($in_shardings)
            `out_shardings` `` `=` `` custom<Shardings>($out_shardings)
            `manual_axes` `` `=` `` $manual_axes custom<Body>($body)
            attr-dict `:` functional-type(operands, results)")
    }

    /// Names a mesh.
    MeshOp = "sdy.mesh" {
        required {
            sym_name SYM_NAME: Name = SYMBOL_NAME_ATTR,
            mesh MESH: &'m Mesh = Mesh::CONSTRAINT,
        }
        .traits(&[Traits::SYMBOL])
        .format("$sym_name `=` $mesh attr-dict")
    }

    /// Divides a tensor anew.
    ReshardOp = "sdy.reshard" {
        operands { input: One = ANY_TYPE }
        results { result: One = ANY_TYPE }
        required { sharding SHARDING: &'m Sharding = Sharding::CONSTRAINT }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_TYPES])
        .format("$input $sharding attr-dict `:` type($result)")
    }

    /// Ends a region, and gives its values.
    ReturnOp = "sdy.return" {
        operands { values: Variadic = ANY_TYPE }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::TERMINATOR])
        .format("attr-dict ($values^ `:` type($values))?")
    }

    /// Says how a tensor must be divided at this point.
    ShardingConstraintOp = "sdy.sharding_constraint" {
        operands { input: One = ANY_TYPE }
        results { result: One = ANY_TYPE }
        required { sharding SHARDING: &'m Sharding = Sharding::CONSTRAINT }
        .traits(&[Traits::SAME_TYPES])
        .format("$input $sharding attr-dict `:` type($result)")
    }

    /// Says that the tensors of a group are divided alike.
    ShardingGroupOp = "sdy.sharding_group" {
        operands { input: One = RANKED_TENSOR }
        required { group_id GROUP_ID: i64 = I64_ATTR }
        .format("$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)")
    }
}

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("sdy", OPS)
    .setup(register_attrs)
    .allow_unknown_ops()
    .hooks(ir_ops::hooks! {
        ManualComputationOp { verify_symbol_uses: verify_manual }
        ReshardOp | ShardingConstraintOp { verify_symbol_uses: verify_annotation }
    })
    .directives(&[
        Directive::new("Shardings", parse_shardings, print_shardings),
        Directive::new("Body", parse_body, print_body),
    ]);

/// Makes the dialect known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn register_attrs(ctx: &mut Context) {
    bytecode::CODEC.register(ctx);
    parts::register(ctx);
    ctx.register_attr::<ManualAxes>();
    ctx.register_attr::<Mesh>();
    ctx.register_attr::<Sharding>();
    ctx.register_attr::<ShardingPerValue>();
    ctx.register_attr::<ShardingRule>();
}

fn parse_shardings(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let shardings = ShardingPerValue::parse_list(p)?;
    p.context().intern_attr(shardings).map(|attr| args.set_attr(0, attr))
}

fn print_shardings(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let shardings =
        args.attr(0).and_then(|it| it.downcast::<ShardingPerValue>(args.op().context()));
    shardings.map(|shardings| shardings.print_list(p)).ok_or_else(unfit)
}

/// `(%x: T) {...}`
fn parse_body(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let mut arguments = Vec::new();
    p.list("(", ")", |p| p.argument(ArgumentSyntax::Typed).map(|it| arguments.push(it)))?;
    p.region(&arguments).map(|region| args.push_region(0, region))
}

fn print_body(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let body = args.regions(0).next().ok_or_else(unfit)?;
    p.text("(");
    p.separated(body.arguments(), |p, &argument| p.region_argument(argument, Dictionary::EMPTY));
    p.text(") ");
    p.region(body, RegionStyle::BODY);
    Ok(())
}

fn verify_sharding(op: Op<'_>, sharding: &Sharding, value: Value) -> Result<()> {
    let (ctx, ty) = (op.context(), op.module().value_type(value));
    let mesh = match sharding.mesh.as_flat_symbol_ref(ctx) {
        Some(name) => {
            op.expect_symbol(name, "a mesh", MeshOp::cast)?.map(|it| it.mesh()).transpose()?
        }
        None => sharding.mesh.downcast::<Mesh>(ctx),
    };
    // A mesh of one named device holds any value whole.
    let is_whole = mesh.is_none_or(|mesh| mesh.axes.is_empty() && !mesh.device_ids.is_empty());
    let (rank, count) = (ty.as_shaped(ctx).and_then(|it| it.rank()), sharding.dimensions.len());
    if !is_whole && rank.unwrap_or(0) != count {
        let ty = ty.display(ctx).brief();
        return Err(op.error(format_args!("has a sharding of {count} dimensions for `{ty}`")));
    }
    Ok(())
}

fn verify_annotation(op: Op<'_>) -> Result<()> {
    let sharding =
        op.property(ReshardOp::SHARDING.as_str()).and_then(|it| it.downcast(op.context()));
    sharding.map_or(Ok(()), |sharding| verify_sharding(op, sharding, op.result(0)))
}

fn verify_manual(op: ManualComputationOp<'_>) -> Result<()> {
    let returned = op.body().ops().last().map_or(&[][..], Op::operands);
    for (what, shardings, outer, inner) in [
        (
            "argument of its body for each operand",
            op.in_shardings()?,
            op.tensors(),
            op.body().arguments(),
        ),
        ("value of its body for each result", op.out_shardings()?, op.results(), returned),
    ] {
        if [shardings.0.len(), inner.len()] != [outer.len(); 2] {
            return Err(op.error(format_args!("needs one sharding and one {what}")));
        }
        for (sharding, &value) in shardings.0.iter().zip(outer) {
            verify_sharding(*op, sharding, value)?;
        }
    }
    Ok(())
}
