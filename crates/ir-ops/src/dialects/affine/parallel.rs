//! `affine.parallel`.
//!
//! All lower bounds share one map, and all upper bounds another. A list of group sizes tells how
//! many results belong to each loop variable.

use ir_attrs::{AffineExpr, AffineMap, Attr, Dim, Result, Signedness, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::AffineParallelOp;
use super::branch::{parse_body, print_body};
use super::operands::{Exprs, Names, Operands, parse_attributes, print_exprs, verify_count};
use super::scope::verify_operands;
use crate::dialects::arith::AtomicRMWKind;
use crate::{Argument, ArgumentSyntax, Op, OpParser, OpPrinter, OpState, Value};

type Own = AffineParallelOp<'static>;

/// The lower or the upper bounds.
struct Bounds<'m> {
    map: AffineMap,
    groups: Attr,
    values: &'m [Value],
    /// Combines the results of one group.
    keyword: &'static str,
}

impl Bounds<'_> {
    /// The size of each group, checked against the map and the number of loop variables.
    fn group_sizes(&self, op: Op<'_>, variables: usize) -> Result<Vec<usize>> {
        let ctx = op.context();
        let groups =
            self.groups.as_elements(ctx).ok_or_else(|| op.error("needs dense group sizes"))?;
        let sizes = groups.values::<i32>().map_err(|error| op.locate(error))?;
        if groups.len() != variables as u64 {
            let groups = groups.len();
            return Err(
                op.error(format_args!("has {variables} loop variables, but bounds for {groups}"))
            );
        }
        let sizes: Vec<usize> = sizes.map(|size| size.cast_unsigned() as usize).collect();
        if sizes.contains(&0) {
            return Err(op.error("needs at least one expression in each bound"));
        }
        let (total, results) = (
            sizes.iter().fold(0, |sum: usize, &size| sum.saturating_add(size)),
            self.map.results(ctx).len(),
        );
        if total != results {
            return Err(
                op.error(format_args!("groups {total} bounds, but their map has {results}"))
            );
        }
        Ok(sizes)
    }
}

impl<'m> AffineParallelOp<'m> {
    /// How each result combines the values that the iterations yield.
    pub fn reduction_kinds(self) -> Result<Vec<AtomicRMWKind>> {
        let kind =
            |attr: &Attr| AtomicRMWKind::from_bits(attr.as_i64(self.context())?.try_into().ok()?);
        let kinds = self.reductions()?.iter().map(kind).collect::<Option<_>>();
        kinds.ok_or_else(|| self.error("has an unknown kind of reduction"))
    }

    fn bounds(self) -> Result<[Bounds<'m>; 2]> {
        let (lower_map, values) = (self.lower_bounds_map()?, self.map_operands());
        let (lower, upper) =
            values.split_at(values.len().min(lower_map.input_count(self.context())));
        let bounds = |map, groups, values, keyword| Bounds { map, groups, values, keyword };
        Ok([
            bounds(lower_map, self.lower_bounds_groups()?, lower, "max"),
            bounds(self.upper_bounds_map()?, self.upper_bounds_groups()?, upper, "min"),
        ])
    }
}

/// The distinct values among the dimensions, or the symbols, of several bounds.
struct Distinct {
    variable: fn(u32) -> AffineExpr,
    values: Vec<Value>,
    positions: FxHashMap<Value, AffineExpr>,
}

impl Distinct {
    fn new(variable: fn(u32) -> AffineExpr) -> Self {
        Self { variable, values: Vec::new(), positions: FxHashMap::default() }
    }

    /// The variable that stands for each of `operands`.
    fn add(&mut self, p: &mut OpParser<'_, '_>, operands: &Operands) -> Result<Exprs> {
        let variable = |&operand| {
            let value = p.resolve(operand, Type::INDEX)?;
            Ok(*self.positions.entry(value).or_insert_with(|| {
                self.values.push(value);
                (self.variable)(self.values.len() as u32 - 1)
            }))
        };
        operands.iter().map(variable).collect()
    }
}

/// Reads `(bound, keyword(bound, bound), ...)`, adds its operands to `values`, and gives the map
/// and the group sizes.
fn parse_bounds(
    p: &mut OpParser<'_, '_>,
    keyword: &str,
    values: &mut Vec<Value>,
) -> Result<(AffineMap, Attr)> {
    let (ctx, start) = (p.context(), p.offset());
    let (mut dims, mut symbols) =
        (Distinct::new(AffineExpr::dim), Distinct::new(AffineExpr::symbol));
    let (mut results, mut sizes) = (Exprs::new(), SmallVec::<[i32; 4]>::new());
    p.list("(", ")", |p| {
        let mut names = Names::default();
        let group = match p.eat_keyword(keyword) {
            true => names.parse_list(p, "(", ")")?,
            false => smallvec::smallvec![names.parse_expr(p)?],
        };
        let (dims, symbols) = (dims.add(p, &names.dims)?, symbols.add(p, &names.symbols)?);
        sizes.push(group.len().try_into().unwrap_or(i32::MAX));
        for expr in group {
            results.push(expr.substitute(ctx, &dims, &symbols).map_err(|error| error.at(start))?);
        }
        Ok(())
    })?;
    values.extend(dims.values.iter().chain(&symbols.values));
    let map = ctx.affine_map(dims.values.len() as u32, symbols.values.len() as u32, &results);
    let ty = ctx.tensor_type(&[Dim::new(sizes.len() as i64)], Type::I32, None)?;
    Ok((map.map_err(|error| error.at(start))?, ctx.dense_elements(ty, &sizes[..])?))
}

fn print_bounds(
    p: &mut OpPrinter<'_>,
    op: Op<'_>,
    bounds: &Bounds<'_>,
    variables: usize,
) -> Result<()> {
    verify_count(op, bounds.map, bounds.values)?;
    let mut results = bounds.map.results(op.context());
    p.separated(bounds.group_sizes(op, variables)?, |p, size| {
        let group = results.split_off(..size).unwrap_or_default();
        let [keyword, open, close] = if size == 1 { [""; 3] } else { [bounds.keyword, "(", ")"] };
        p.text(keyword);
        p.text(open);
        print_exprs(p, group, bounds.map.dim_count(op.context()), bounds.values);
        p.text(close);
    });
    Ok(())
}

fn parse_steps(p: &mut OpParser<'_, '_>, variables: usize) -> Result<Vec<Attr>> {
    let ctx = p.context();
    if !p.eat_keyword("step") {
        return Ok(vec![ctx.i64_attr(1); variables]);
    }
    let steps = Names::default().parse_list(p, "(", ")")?;
    let steps = steps.iter().map(|step| Some(ctx.i64_attr(step.as_constant(ctx)?)));
    steps.collect::<Option<_>>().ok_or_else(|| p.op_error("needs constant steps"))
}

fn parse_reduction(p: &mut OpParser<'_, '_>) -> Result<Attr> {
    let (ctx, at) = (p.context(), p.offset());
    let name = p.attr_of_type(Type::NONE)?.as_str(ctx);
    let kind = name.and_then(|name| name.parse::<AtomicRMWKind>().ok());
    let kind =
        kind.ok_or_else(|| p.error_at(at, "expected a kind of reduction, such as \"addf\""))?;
    Ok(ctx.i64_attr(kind.bits().into()))
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let mut variables = SmallVec::<[Argument; 4]>::new();
    p.list("(", ")", |p| {
        p.argument(ArgumentSyntax::Name)
            .map(|variable| variables.push(variable.with_type(Type::INDEX)))
    })?;
    p.expect("=")?;
    let (map, groups) = parse_bounds(p, "max", &mut state.operands)?;
    state.set(ctx, Own::LOWER_BOUNDS_MAP, map)?;
    state.set(ctx, Own::LOWER_BOUNDS_GROUPS, groups)?;
    p.expect_keyword("to")?;
    let (map, groups) = parse_bounds(p, "min", &mut state.operands)?;
    state.set(ctx, Own::UPPER_BOUNDS_MAP, map)?;
    state.set(ctx, Own::UPPER_BOUNDS_GROUPS, groups)?;
    state.set(ctx, Own::STEPS, &parse_steps(p, variables.len())?)?;

    let mut reductions = Vec::new();
    if p.eat_keyword("reduce") {
        p.expect("(")?;
        while reductions.is_empty() || p.eat(",") {
            reductions.push(parse_reduction(p)?);
        }
        p.expect(")")?;
    }
    state.set(ctx, Own::REDUCTIONS, &reductions)?;
    p.optional_arrow_types(&mut state.result_types)?;
    parse_body(p, state, &variables)?;
    parse_attributes(p, state)
}

pub(super) fn print(p: &mut OpPrinter<'_>, view: AffineParallelOp<'_>) -> Result<()> {
    let (op, ctx, variables) = (view.op(), view.context(), view.region().arguments());
    if op.module().types_of(variables).any(|ty| ty != Type::INDEX) {
        return Err(op.error("has a loop variable that is not an index"));
    }
    p.text(" (");
    p.operands(variables);
    for (word, bounds) in [") = (", ") to ("].into_iter().zip(view.bounds()?) {
        p.text(word);
        print_bounds(p, op, &bounds, variables.len())?;
    }
    let steps = view.steps()?.iter().filter_map(|step| step.as_i64(ctx));
    if steps.clone().any(|step| step != 1) {
        p.text(") step (");
        p.separated(steps, |p, step| _ = p.display(AffineExpr::constant(ctx, step).display(ctx)));
    }
    if !view.results().is_empty() {
        p.text(") reduce (");
        p.separated(view.reduction_kinds()?, |p, kind| _ = p.display(format_args!("\"{kind}\"")));
        p.text(") -> (");
        p.value_types(view.results());
    }
    p.text(")");
    print_body(p, view.region());
    let lower = [Own::LOWER_BOUNDS_MAP.slot(), Own::LOWER_BOUNDS_GROUPS.slot(), Own::STEPS.slot()];
    let upper =
        [Own::UPPER_BOUNDS_MAP.slot(), Own::UPPER_BOUNDS_GROUPS.slot(), Own::REDUCTIONS.slot()];
    p.attr_dict(op, op.elide([lower, upper].as_flattened()));
    Ok(())
}

fn can_reduce(kind: AtomicRMWKind, ty: Type) -> bool {
    use AtomicRMWKind as Kind;
    let signedness = ty.as_integer().map(|integer| integer.signedness());
    match kind {
        Kind::Assign => true,
        Kind::Addf | Kind::Mulf | Kind::Maximumf | Kind::Minimumf => ty.as_float().is_some(),
        Kind::Addi | Kind::Muli | Kind::Andi | Kind::Ori => signedness.is_some(),
        Kind::Maxs | Kind::Mins => signedness == Some(Signedness::Signed),
        Kind::Maxu | Kind::Minu => signedness == Some(Signedness::Unsigned),
        Kind::Maxnumf | Kind::Minnumf | Kind::Xori => false,
    }
}

pub(super) fn verify(view: AffineParallelOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let (variables, steps) = (view.region().arguments().len(), view.steps()?.len());
    if variables != steps {
        return Err(op.error(format_args!("has {variables} loop variables, but {steps} steps")));
    }
    let kinds = view.reduction_kinds()?;
    if kinds.len() != view.results().len() {
        return Err(op.error("needs one reduction for each result"));
    }
    if let Some((kind, ty)) =
        kinds.iter().zip(op.result_types()).find(|&(&kind, &ty)| !can_reduce(kind, ty))
    {
        return Err(op.error(format_args!("cannot reduce {} with \"{kind}\"", ty.display(ctx))));
    }
    for bounds in view.bounds()? {
        bounds.group_sizes(op, variables)?;
        verify_operands(op, bounds.values, bounds.map.dim_count(ctx) as usize)?;
    }
    Ok(())
}
