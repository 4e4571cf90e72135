//! What a builder can work out about an op, beyond what its row says.

use std::fmt;

use ir_attrs::{Attr, Context, Result, Type};

use super::region_branch::handed_over;
use super::{CallInterface, Callable, CallableInterface};
use crate::def::OpInfo;
use crate::{Block, Module, Op, OpId, OpState, Rewriter};

type ResultTypes = fn(Outline<'_>) -> Option<Vec<Type>>;
type ArgumentTypes = fn(Outline<'_>, usize) -> Option<Vec<Type>>;
type RegionCount = fn(Outline<'_>) -> Option<usize>;
type ImpliedBody = fn(&mut Rewriter<'_, '_>, OpId) -> Result<()>;

/// Tells a [`Builder`](crate::def::Builder) the parts of an op that follow from the others.
///
/// A call's results and a function's arguments are known without one.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuildInterface {
    pub(crate) result_types: Option<ResultTypes>,
    pub(crate) argument_types: Option<ArgumentTypes>,
    pub(crate) region_count: Option<RegionCount>,
    pub(crate) implied_body: Option<ImpliedBody>,
}

impl BuildInterface {
    /// Tells nothing yet.
    pub const fn new() -> Self {
        Self { result_types: None, argument_types: None, region_count: None, implied_body: None }
    }

    /// The one that an op has, or else what follows from its being a call or a function.
    pub(crate) fn of(info: &OpInfo) -> Self {
        let implied = || Self::new().result_types(callee_results).argument_types(function_inputs);
        info.interface().copied().unwrap_or_else(implied)
    }

    /// Sets what gives the types of the results, where it can.
    pub const fn result_types(self, result_types: ResultTypes) -> Self {
        Self { result_types: Some(result_types), ..self }
    }

    /// Sets what gives the types of the arguments of the region at a position.
    pub const fn argument_types(self, argument_types: ArgumentTypes) -> Self {
        Self { argument_types: Some(argument_types), ..self }
    }

    /// Sets what gives the number of regions in all, for an op with variadic ones.
    pub const fn region_count(self, region_count: RegionCount) -> Self {
        Self { region_count: Some(region_count), ..self }
    }

    /// Sets what fills the regions of a new op, where the caller neither gives nor fills them.
    pub const fn implied_body(self, implied_body: ImpliedBody) -> Self {
        Self { implied_body: Some(implied_body), ..self }
    }
}

fn callee_results(op: Outline<'_>) -> Option<Vec<Type>> {
    let callee = op.symbol(op.state.info()?.interface::<CallInterface>()?.callee)?;
    Some(Callable::cast(callee)?.signature()?.results().to_vec())
}

fn function_inputs(op: Outline<'_>, region: usize) -> Option<Vec<Type>> {
    let table = op.state.info()?.interface::<CallableInterface>().filter(|_| region == 0)?;
    let ty = op.attribute(table.ty)?.as_type(op.context())?;
    Some(ty.as_function(op.context())?.inputs().to_vec())
}

/// What is known of an op that is about to be built.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub(crate) module: &'a Module<'a>,
    pub(crate) state: &'a OpState<'a>,
    /// Of each group of operands.
    pub(crate) sizes: &'a [usize],
    /// Where it will go.
    pub(crate) block: Block<'a>,
}

impl<'a> Outline<'a> {
    /// The context of its types and attributes.
    pub fn context(self) -> &'a Context {
        self.module.context()
    }

    /// The types of the operands that its row calls `name`.
    pub fn operand_types(self, name: &str) -> Option<Vec<Type>> {
        let groups = self.state.info()?.def().operands;
        let group = groups.iter().position(|group| group.name == name)?;
        let start = self.sizes[..group].iter().sum();
        Some(self.module.types_of(&self.state.operands[start..][..self.sizes[group]]).collect())
    }

    /// The types of its results, once those are settled.
    pub fn result_types(self) -> &'a [Type] {
        &self.state.result_types
    }

    /// The attribute that has been set under `name`.
    pub fn attribute(self, name: &str) -> Option<Attr> {
        self.state.property(self.context().name(name))
    }

    /// The op that it will stand in.
    pub fn parent(self) -> Option<Op<'a>> {
        self.block.parent()
    }

    /// The symbol that its attribute `name` refers to.
    pub fn symbol(self, name: &str) -> Option<Op<'a>> {
        self.block.parent()?.lookup_symbol(self.attribute(name)?)
    }

    /// The types that its first region hands back, if the builder was given that with a terminator.
    pub fn yielded_types(self) -> Option<Vec<Type>> {
        let ends = self.module.region(*self.state.regions.first()?).blocks();
        let values = ends.filter_map(Block::last_op).find_map(handed_over)?;
        Some(self.module.types_of(values).collect())
    }
}

impl fmt::Debug for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Outline").field(self.state).finish()
    }
}
