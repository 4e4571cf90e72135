//! The bodies that named ops imply. A [`Recipe`] and the element types give a [`Plan`], which the
//! parser and the builder make into ops, and to which the printer compares a body.

mod recipes;
mod scalar;

use ir_attrs::{Attr, Context, Result, Type, TypeKind};
use ir_ops::def::{Enum, Traits};
use ir_ops::dialects::arith::{FastMathFlags, IntegerOverflowFlags};
use ir_ops::interfaces::{BuildInterface, Outline};
use ir_ops::{Loc, Module, Op, OpId, OpParser, OpState, RegionId, Rewriter, Value};
pub(super) use recipes::Recipe;
pub(super) use scalar::is_sum_and_product;
use smallvec::SmallVec;

use super::maps::{INDEXING_MAPS, default_maps};
use super::structured::{Kind, element_of};
use super::{Structured, YieldOp};

/// For an op whose body, if it has one, the caller fills.
pub(super) static BUILD_OPEN: BuildInterface =
    BuildInterface::new().result_types(tensor_outputs).argument_types(|op, _| {
        Some(all_operand_types(op).map(|ty| element_of(op.context(), ty)).collect())
    });

pub(super) static BUILD_IMPLIED: BuildInterface = BUILD_OPEN.implied_body(build);

fn operand_types(op: Outline<'_>, groups: &'static [&str]) -> impl Iterator<Item = Type> {
    groups.iter().filter_map(move |group| op.operand_types(group)).flatten()
}

const OUTPUT_GROUPS: &[&str] = &["outputs", "output", "inits", "init"];

fn all_operand_types(op: Outline<'_>) -> impl Iterator<Item = Type> {
    operand_types(op, &["inputs", "input"]).chain(operand_types(op, OUTPUT_GROUPS))
}

fn tensor_outputs(op: Outline<'_>) -> Option<Vec<Type>> {
    Some(operand_types(op, OUTPUT_GROUPS).filter(|ty| ty.kind() == TypeKind::Tensor).collect())
}

/// Gives a new op what its parser would.
fn build(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let (ctx, op) = (rewriter.context(), rewriter.op(id));
    let kind = op.interface::<Kind>();
    let Some(&Kind { loops, recipe: Some(recipe), .. }) = kind else { return Ok(()) };
    let maps = op.property(INDEXING_MAPS).or(default_maps(ctx, loops, op.operand_types())?);
    let plan = recipe.plan(ctx, op.operand_types(), |name| op.property(name));
    let (plan, region) = (plan.map_err(|error| op.error(error.message()))?, op.region(0).id());
    if let Some(maps) = maps {
        rewriter.set_property(id, ctx.name(INDEXING_MAPS), maps)?;
    }
    let block = rewriter.start_block(region, &plan.arguments);
    let arguments = SmallVec::from_slice(rewriter.block(block).arguments());
    plan.emit(arguments, |name, fill| {
        let mut state = OpState::new(ctx, name);
        fill(&mut state);
        let op = rewriter.create(state)?;
        Ok(rewriter.op(op).results().first().copied())
    })
}

/// A value of a body: an argument or, counting on, the result of a step.
#[derive(Clone, Copy)]
struct Node {
    position: u8,
    ty: Type,
}

/// One op of a body.
struct Step {
    name: &'static str,
    /// The positions of its operands.
    operands: SmallVec<[u8; 3]>,
    ty: Type,
    property: Option<(&'static str, Attr)>,
}

/// A body, apart from any module.
pub(super) struct Plan<'c> {
    ctx: &'c Context,
    arguments: SmallVec<[Type; 5]>,
    steps: SmallVec<[Step; 4]>,
    yielded: u8,
}

type Values = SmallVec<[Value; 12]>;

impl Plan<'_> {
    fn argument(&self, position: usize) -> Node {
        Node { position: position as u8, ty: self.arguments[position] }
    }

    fn push(&mut self, name: &'static str, operands: &[Node], ty: Type) -> Node {
        let position = (self.arguments.len() + self.steps.len()) as u8;
        let operands = operands.iter().map(|node| node.position).collect();
        self.steps.push(Step { name, operands, ty, property: None });
        Node { position, ty }
    }

    fn push_leaf(&mut self, name: &'static str, property: (&'static str, Attr), ty: Type) -> Node {
        let node = self.push(name, &[], ty);
        self.steps.last_mut().into_iter().for_each(|step| step.property = Some(property));
        node
    }

    /// Has `make` make each op, from its name and what fills in its state, and give its result.
    fn emit(
        &self,
        mut values: Values,
        mut make: impl FnMut(&str, &dyn Fn(&mut OpState<'_>)) -> Result<Option<Value>>,
    ) -> Result<()> {
        for step in &self.steps {
            let result = make(step.name, &|state| {
                state.operands.extend(step.operands.iter().map(|&at| values[usize::from(at)]));
                state.result_types.push(step.ty);
                if let Some((name, value)) = step.property {
                    state.set_property(self.ctx.name(name), value);
                }
            })?;
            values.extend(result);
        }
        make(YieldOp::NAME, &|state| state.operands.push(values[usize::from(self.yielded)]))?;
        Ok(())
    }

    /// Makes the region of the op that is being read, with all its parts at `loc`.
    pub fn parsed(&self, p: &mut OpParser<'_, '_>, loc: Loc) -> Result<RegionId> {
        let (region, block) = p.implied_region(&self.arguments, loc);
        let arguments = SmallVec::from_slice(p.module().block(block).arguments());
        self.emit(arguments, |name, fill| {
            let op = p.implied_op(block, name, |state| {
                state.loc = loc;
                fill(state);
            })?;
            Ok(p.module().op(op).results().first().copied())
        })?;
        Ok(region)
    }

    /// Whether `value` is computed as the value at `position` is.
    fn agrees(&self, module: &Module<'_>, arguments: &[Value], position: u8, value: Value) -> bool {
        let Some(step) = usize::from(position).checked_sub(arguments.len()) else {
            return arguments[usize::from(position)] == value;
        };
        let (step, Some(op)) = (&self.steps[step], module.defining_op(value)) else { return false };
        let agrees = |position, value| self.agrees(module, arguments, position, value);
        let is_swapped = || match (&step.operands[..], op.operands()) {
            (&[a, b], &[x, y]) => op.has_trait(Traits::COMMUTATIVE) && agrees(a, y) && agrees(b, x),
            _ => false,
        };
        op.name() == step.name
            && op.result_types() == [step.ty]
            && op.operands().len() == step.operands.len()
            && has_only(op, step.property)
            && (step.operands.iter().zip(op.operands()).all(|(&at, &it)| agrees(at, it))
                || is_swapped())
    }
}

/// Whether `op` has no attributes but `property`, and flags that say nothing.
fn has_only(op: Op<'_>, property: Option<(&str, Attr)>) -> bool {
    let ctx = op.context();
    let says_nothing = |value| {
        let flags = FastMathFlags::DEF.read(ctx, value);
        flags.or_else(|| IntegerOverflowFlags::DEF.read(ctx, value)) == Some(0)
    };
    let entries = op.properties().entries(ctx);
    op.discardable_attributes().is_empty()
        && op.region_count() == 0
        && match property {
            Some((name, value)) => entries.len() == 1 && op.property(name) == Some(value),
            None => entries.iter().all(|entry| says_nothing(entry.value)),
        }
}

/// Whether the body of `view` computes what its name implies, so that the text may leave it out.
pub(super) fn is_implied(view: Structured<'_>) -> bool {
    let (op, body) = (view.op(), view.body());
    let plan = view.kind().recipe.and_then(|recipe| {
        recipe.plan(op.context(), op.operand_types(), |name| op.property(name)).ok()
    });
    let block = body.entry().filter(|_| body.has_one_block());
    let (Some(plan), Some(block)) = (plan, block) else { return false };
    let Some(end) = block.last_op().and_then(YieldOp::cast) else { return false };
    let is_planned =
        |inner: Op<'_>| inner == end.op() || plan.steps.iter().any(|it| it.name == inner.name());
    block.argument_types().eq(plan.arguments.iter().copied())
        && end.discardable_attributes().is_empty()
        && block.ops().all(is_planned)
        && matches!(*end.values(), [it] if plan.agrees(op.module(), block.arguments(), plan.yielded, it))
}
