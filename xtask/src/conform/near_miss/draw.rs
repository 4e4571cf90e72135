//! Makes an op from its definition, with types and attributes drawn from the pools.

use super::pools::{OpShape, Pools, ValueShape};
use super::program::{Block, Op, Program};
use crate::rng::Rng;

/// The part of a type in which two types must agree to be alike.
type Likeness = fn(&str) -> &str;

/// A function that holds one drawn op.
pub fn draw(rng: &mut Rng, pools: &Pools, shape: &OpShape) -> Program {
    let mut program = Program::default();
    let mut op = Op::named(shape.name);
    let mut chosen: Vec<&str> = Vec::new();
    let mut segments = Vec::new();
    for (groups, values) in [(&shape.operands, &mut op.operands), (&shape.results, &mut op.results)]
    {
        for group in groups {
            let count = rng.range(group.count.clone());
            for _ in 0..count {
                chosen.push(draw_type(rng, pools, group, &chosen));
                values.push(program.fresh(chosen[chosen.len() - 1]));
            }
            segments.push(count.to_string());
        }
    }
    if shape.has_segments {
        op.set_property(
            "operandSegmentSizes",
            format!("array<i32: {}>", segments[..shape.operands.len()].join(", ")),
        );
    }
    for attribute in &shape.attributes {
        if attribute.is_required || rng.chance(35) {
            let pool =
                if attribute.fitting.is_empty() { &pools.attributes } else { &attribute.fitting };
            op.set_property(attribute.name, rng.pick(pool).clone());
        }
    }

    let mut ops = vec![Op::source(op.operands.clone()), op];
    ops.extend((!shape.is_terminator).then(|| Op::named("func.return")));
    let mut function = Op::named("func.func");
    function.set_property("sym_name", "\"case\"".into());
    function.set_property("function_type", "() -> ()".into());
    function.regions = vec![vec![Block { label: "^bb0".into(), arguments: Vec::new(), ops }]];
    program.ops = vec![function];
    program
}

/// Ops tie their types together, so a type is most often an earlier one, or shaped like it.
fn draw_type<'a>(
    rng: &mut Rng,
    pools: &'a Pools,
    group: &'a ValueShape,
    chosen: &[&str],
) -> &'a str {
    if group.fitting.is_empty() || rng.chance(4) {
        return rng.pick(&pools.types).as_str();
    }
    let likenesses: [(usize, Likeness); 2] = [(70, |ty| ty), (80, dimensions)];
    for (percent, likeness) in likenesses {
        let is_alike =
            |ty: &&String| chosen.iter().any(|earlier| likeness(earlier) == likeness(ty));
        let alike: Vec<_> = group.fitting.iter().filter(is_alike).collect();
        if !alike.is_empty() && rng.chance(percent) {
            return rng.pick(&alike).as_str();
        }
    }
    rng.pick(&group.fitting).as_str()
}

/// A shaped type up to its element type, and nothing for a scalar.
fn dimensions(ty: &str) -> &str {
    let Some((_, inside)) = ty.split_once('<') else { return "" };
    &ty[..ty.len()
        - inside.trim_start_matches(|c: char| c.is_ascii_digit() || "x?*[]".contains(c)).len()]
}
