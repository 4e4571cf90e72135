//! `affine.for`.

use ir_attrs::{AffineExpr, AffineMap, Attr, Context, Result, Type};
use smallvec::{SmallVec, smallvec};

use super::AffineForOp;
use super::branch::{parse_body, print_body};
use super::operands::{parse_attributes, parse_exact_lists, print_applied, verify_count};
use super::scope::verify_operands;
use crate::syntax::control_flow::{Assignments, verify_flow};
use crate::{Argument, ArgumentSyntax, Op, OpParser, OpPrinter, OpState, Value, Warning};

impl<'m> AffineForOp<'m> {
    /// The loop variable. Only an invalid loop has none.
    #[doc(alias = "getInductionVar")]
    pub fn induction_variable(self) -> Option<Value> {
        self.region().arguments().first().copied()
    }

    /// The arguments of the body that carry values from one iteration to the next.
    #[doc(alias = "getRegionIterArgs")]
    pub fn carried_arguments(self) -> &'m [Value] {
        self.region().arguments().get(1..).unwrap_or_default()
    }

    /// How often the body runs, if both bounds are constants and the step is positive.
    pub fn constant_trip_count(self) -> Option<u64> {
        let constant = |map: Result<AffineMap>| match *map.ok()?.results(self.context()) {
            [only] => only.as_constant(self.context()),
            _ => None,
        };
        let (lower, upper) = (constant(self.lower_bound_map())?, constant(self.upper_bound_map())?);
        let step = u64::try_from(self.step().ok()?).ok().filter(|&step| step > 0)?;
        Some(upper.max(lower).abs_diff(lower).div_ceil(step))
    }

    /// Both bounds and the initial values. Each accessor reads the segment sizes anew, so hooks
    /// call this once.
    fn parts(self) -> Result<([Bound<'m>; 2], &'m [Value])> {
        let (lower, inits, all) = (self.lower_bound_operands(), self.inits(), self.op().operands());
        let upper = all.get(lower.len()..all.len() - inits.len()).unwrap_or_default();
        let bounds =
            [(self.lower_bound_map()?, lower, "max"), (self.upper_bound_map()?, upper, "min")];
        Ok((bounds, inits))
    }
}

/// A map and its operands, with the keyword that combines several results.
type Bound<'m> = (AffineMap, &'m [Value], &'static str);

/// The value of an integer attribute. MLIR extends the sign of `true` too.
fn signed(ctx: &Context, attr: Attr) -> Option<i64> {
    attr.as_bool().map(|bit| -i64::from(bit)).or_else(|| attr.as_i64(ctx))
}

/// Reads a constant, a value, or a map with its operands, which go into `values`.
fn parse_bound(
    p: &mut OpParser<'_, '_>,
    keyword: &str,
    values: &mut Vec<Value>,
) -> Result<AffineMap> {
    let ctx = p.context();
    let combined = p.eat_keyword(keyword);
    if let Some(operand) = p.optional_operand()? {
        values.push(p.resolve(operand, Type::INDEX)?);
        return ctx.affine_map(0, 1, &[AffineExpr::symbol(0)]);
    }
    let at = p.offset();
    let attr = p.attr_of_type(Type::INDEX)?;
    let Some(map) = attr.as_affine_map() else {
        let value = signed(ctx, attr);
        return ctx.constant_map(value.ok_or_else(|| p.error_at(at, "expected a loop bound"))?);
    };
    parse_exact_lists(p, (map.dim_count(ctx), map.symbol_count(ctx)), values)?;
    if map.results(ctx).len() > 1 && !combined {
        return Err(
            p.error_at(at, format!("a bound with several results needs `{keyword}` before it"))
        );
    }
    Ok(map)
}

fn print_bound(p: &mut OpPrinter<'_>, op: Op<'_>, (map, values, keyword): Bound<'_>) -> Result<()> {
    let ctx = op.context();
    verify_count(op, map, values)?;
    match (map.results(ctx), values) {
        (&[only], []) if only.as_constant(ctx).is_some() => {
            p.display(only.as_constant(ctx).unwrap_or_default());
        }
        (&[only], &[value]) if only.as_symbol().is_some() => p.operand(value),
        (results, _) => {
            if results.len() != 1 {
                p.text(keyword);
                p.text(" ");
            }
            print_applied(p, map, map.dim_count(ctx), values);
        }
    }
    Ok(())
}

fn parse_step(p: &mut OpParser<'_, '_>) -> Result<i64> {
    if !p.eat_keyword("step") {
        return Ok(1);
    }
    let at = p.offset();
    let step = signed(p.context(), p.attr_of_type(Type::INDEX)?).filter(|&step| step >= 0);
    step.ok_or_else(|| p.error_at(at, "expected a step that is an integer and not negative"))
}

pub(super) fn parse_for(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let variable = p.argument(ArgumentSyntax::Name)?;
    p.expect("=")?;
    let lower = parse_bound(p, "max", &mut state.operands)?;
    let lower_count = state.operands.len();
    p.expect_keyword("to")?;
    let upper = parse_bound(p, "min", &mut state.operands)?;
    let upper_count = state.operands.len() - lower_count;
    state.set(ctx, AffineForOp::LOWER_BOUND_MAP, lower)?;
    state.set(ctx, AffineForOp::UPPER_BOUND_MAP, upper)?;
    state.set(ctx, AffineForOp::STEP, parse_step(p)?)?;

    let mut carried = Assignments::default();
    if p.eat_keyword("iter_args") {
        carried = Assignments::parse(p)?;
        p.arrow_types(&mut state.result_types)?;
    }
    let mut arguments: SmallVec<[Argument; 2]> = smallvec![variable.with_type(Type::INDEX)];
    arguments.extend(carried.arguments(p, &state.result_types)?);
    p.resolve_all(carried.values(), &state.result_types, &mut state.operands)?;
    state.set_operand_segments(ctx, &[lower_count, upper_count, carried.values().len()])?;
    parse_body(p, state, &arguments)?;
    parse_attributes(p, state)
}

pub(super) fn print_for(p: &mut OpPrinter<'_>, view: AffineForOp<'_>) -> Result<()> {
    type Own = AffineForOp<'static>;
    let (op, step) = (view.op(), view.step()?);
    let (bounds, inits) = view.parts()?;
    let fits = step >= 0 && inits.len() == op.results().len();
    let Some(variable) = view.induction_variable().filter(|_| fits) else {
        return Err(op.error("cannot be written in its custom form"));
    };
    p.text(" ");
    p.region_argument_name(variable);
    for (word, bound) in [" = ", " to "].into_iter().zip(bounds) {
        p.text(word);
        print_bound(p, op, bound)?;
    }
    if step != 1 {
        p.text(" step ");
        p.display(step);
    }
    if !inits.is_empty() {
        Assignments::print(p, " iter_args", view.carried_arguments(), inits);
        p.text(" -> (");
        p.value_types(op.results());
        p.text(")");
    }
    print_body(p, view.region());
    let written = [Own::LOWER_BOUND_MAP.slot(), Own::UPPER_BOUND_MAP.slot(), Own::STEP.slot()];
    p.attr_dict(op, op.elide(&written));
    Ok(())
}

pub(super) fn verify_for(view: AffineForOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    if view
        .induction_variable()
        .is_none_or(|variable| op.module().value_type(variable) != Type::INDEX)
    {
        return Err(op.error("needs an index as the first argument of its body"));
    }
    let (bounds, inits) = view.parts()?;
    let mut inputs = 0;
    for (map, values, _) in bounds {
        inputs += map.input_count(ctx);
        if map.input_count(ctx) > 0 {
            verify_operands(op, values, map.dim_count(ctx) as usize)?;
        }
        if map.results(ctx).is_empty() {
            return Err(op.error("needs at least one result in each bound's map"));
        }
    }
    // MLIR counts the operands of bounds only where that affects the results.
    if !op.results().is_empty() && inputs + inits.len() != op.operands().len() {
        verify_bound_counts(view)?;
    }
    let inits = ("initial values", inits);
    verify_flow(op, inits, ("carried arguments", view.carried_arguments()))?;
    // A loop that runs once and has no results passes its carried values nowhere.
    if op.results().is_empty() && view.constant_trip_count() == Some(1) {
        return Ok(());
    }
    verify_flow(op, inits, ("results", op.results()))
}

fn verify_bound_counts(view: AffineForOp<'_>) -> Result<()> {
    view.parts()?
        .0
        .into_iter()
        .try_for_each(|(map, values, _)| verify_count(view.op(), map, values))
}

pub(super) fn warn_for(view: AffineForOp<'_>, warnings: &mut Vec<Warning>) {
    if verify_bound_counts(view).is_err() {
        warnings.push(view.warning("has a bound whose operands do not match its map"));
    }
    if view.step().is_ok_and(|step| step < 1) {
        warnings.push(view.warning("has a step that is not positive"));
    }
}
