//! Ops that pass control and values to their regions, and get them back.

use crate::def::Traits;
use crate::{Block, Op, Value};

/// Where control is, for an op with regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "RegionBranchPoint", alias = "RegionSuccessor")]
pub enum RegionPoint {
    /// Outside the op: before it as a source, after it as a target.
    Parent,
    /// In the region at this position.
    Region(usize),
}

type Successors = fn(Op<'_>, RegionPoint) -> Vec<RegionPoint>;
type Inputs = for<'m> fn(Op<'m>, RegionPoint) -> &'m [Value];

/// Makes an op a [`RegionBranch`].
#[derive(Clone, Copy, Debug)]
pub struct RegionBranchInterface {
    successors: Successors,
    entry_operands: Option<&'static str>,
    inputs: Inputs,
}

impl RegionBranchInterface {
    /// An op that runs exactly one of its regions, once. One with no block does nothing.
    pub const CHOICE: Self = Self::new(|op, from| match from {
        RegionPoint::Parent => {
            let run = op.regions().filter(|region| !region.is_empty());
            let mut targets = Vec::from_iter(run.map(|region| RegionPoint::Region(region.index())));
            if targets.len() < op.region_count() {
                targets.push(RegionPoint::Parent);
            }
            targets
        }
        RegionPoint::Region(_) => vec![RegionPoint::Parent],
    });

    /// A loop that runs its one region any number of times, and carries no values.
    pub const LOOP: Self =
        Self::new(|_, _| vec![RegionPoint::Region(0), RegionPoint::Parent]).inputs(|_, _| &[]);

    /// `successors` gives the places to which control may pass from a place.
    pub const fn new(successors: Successors) -> Self {
        Self { successors, entry_operands: None, inputs: all_inputs }
    }

    /// A [`LOOP`](Self::LOOP) that carries the operands called `initial` through the arguments
    /// after its induction variable, and into its results.
    pub const fn counted_loop(initial: &'static str) -> Self {
        Self::LOOP.entry_operands(initial).inputs(|op, to| match to {
            RegionPoint::Parent => op.results(),
            RegionPoint::Region(_) => all_inputs(op, to).get(1..).unwrap_or_default(),
        })
    }

    /// Names the group of operands that the op passes on when it starts. Without this, it passes
    /// none.
    pub const fn entry_operands(self, name: &'static str) -> Self {
        Self { entry_operands: Some(name), ..self }
    }

    /// Sets which values take what is passed to a place. Without this, those are all of a region's
    /// arguments, and all of the op's results.
    pub const fn inputs(self, inputs: Inputs) -> Self {
        Self { inputs, ..self }
    }
}

fn all_inputs(op: Op<'_>, to: RegionPoint) -> &[Value] {
    match to {
        RegionPoint::Parent => op.results(),
        RegionPoint::Region(index) => op.region(index).arguments(),
    }
}

/// Says which operands a terminator hands to the [`RegionBranch`] around it. One with
/// [`Traits::RETURN_LIKE`] hands over all, and needs no table.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "RegionBranchTerminatorOpInterface")]
pub struct RegionTerminatorInterface {
    operands: &'static str,
}

impl RegionTerminatorInterface {
    /// `operands` names the group that is handed over.
    pub const fn new(operands: &'static str) -> Self {
        Self { operands }
    }
}

/// One way for control to pass, with the values that go along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow<'m> {
    /// The op with the regions, or a terminator in one of them.
    pub from: Op<'m>,
    /// Where control goes.
    pub to: RegionPoint,
    /// The operands of `from` that are passed.
    pub operands: &'m [Value],
    /// The arguments or results that take them, in the same order.
    pub inputs: &'m [Value],
}

/// An op, such as a loop or a conditional, that says how control and values pass between it and
/// its regions.
///
/// ```
/// use ir_ops::interfaces::{RegionBranch, RegionPoint};
///
/// let mut ctx = ir_attrs::Context::new();
/// ir_ops::dialects::register_all(&mut ctx);
/// let text = "func.func @f(%n: index, %x: f32) {
///     %last = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 { scf.yield %a : f32 }
///     return
/// }";
/// let module = ir_ops::parse(&ctx, text, &Default::default())?;
/// let looped = module.root().walk().find_map(RegionBranch::cast).unwrap();
///
/// // The result is the initial value, or what the last iteration yields.
/// let exits = looped.flows().unwrap().into_iter().filter(|flow| flow.to == RegionPoint::Parent);
/// assert!(exits.map(|flow| flow.from.name()).eq(["scf.for", "scf.yield"]));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias = "RegionBranchOpInterface")]
pub struct RegionBranch<'m> {
    op: Op<'m>,
    table: &'static RegionBranchInterface,
}

impl<'m> RegionBranch<'m> {
    /// The view of `op`, if it has a [`RegionBranchInterface`].
    pub fn cast(op: Op<'m>) -> Option<Self> {
        op.interface().map(|table| Self { op, table })
    }

    /// The op itself.
    pub fn op(self) -> Op<'m> {
        self.op
    }

    /// The places to which control may pass from `from`.
    #[doc(alias = "getSuccessorRegions")]
    pub fn successors(self, from: RegionPoint) -> Vec<RegionPoint> {
        (self.table.successors)(self.op, from)
    }

    /// The operands that the op passes on when it starts.
    #[doc(alias = "getEntrySuccessorOperands")]
    pub fn entry_operands(self) -> &'m [Value] {
        self.table.entry_operands.and_then(|name| self.op.operand_group(name)).unwrap_or_default()
    }

    /// The arguments or results that take what is passed to `to`. The op makes any others itself,
    /// as a loop does its induction variable.
    #[doc(alias = "getSuccessorInputs")]
    pub fn inputs(self, to: RegionPoint) -> &'m [Value] {
        (self.table.inputs)(self.op, to)
    }

    /// The group of operands that `from`, the op or one of its terminators, passes on. `None` for all.
    pub(crate) fn passed_group(self, from: Op<'_>) -> Option<&'static str> {
        match from == self.op {
            true => self.table.entry_operands,
            false => from.interface::<RegionTerminatorInterface>().map(|table| table.operands),
        }
    }

    /// Every way in which control may pass. `None` if a terminator does not tell what it hands to
    /// some inputs, or the op is invalid.
    pub fn flows(self) -> Option<Vec<Flow<'m>>> {
        let mut flows = Vec::new();
        let mut add = |from: Op<'m>, place, passed: Option<&'m [Value]>| {
            for to in self.successors(place) {
                let inputs = self.inputs(to);
                let operands = if inputs.is_empty() { &[] } else { passed? };
                if operands.len() != inputs.len() {
                    return None;
                }
                flows.push(Flow { from, to, operands, inputs });
            }
            Some(())
        };
        add(self.op, RegionPoint::Parent, Some(self.entry_operands()))?;
        for region in self.op.regions() {
            let ends = region.blocks().filter_map(Block::last_op);
            for exit in ends.filter(|end| end.successors().is_empty()) {
                add(exit, RegionPoint::Region(region.index()), handed_over(exit))?;
            }
        }
        Some(flows)
    }
}

pub(super) fn handed_over(terminator: Op<'_>) -> Option<&[Value]> {
    match terminator.interface::<RegionTerminatorInterface>() {
        Some(table) => terminator.operand_group(table.operands),
        None => terminator.has_trait(Traits::RETURN_LIKE).then(|| terminator.operands()),
    }
}
