//! `gpu.launch`, which holds its kernel as a region.

use ir_attrs::{Name, Parser, Result, Type};
use ir_ops::interfaces::BuildInterface;
use ir_ops::{Argument, ArgumentSyntax, OpParser, OpPrinter, OpState, RegionStyle, Value};

use super::attributions::{self, WORKGROUP_COUNT};
use super::{Attributions, LaunchOp, TerminatorOp, host};
use crate::checks::require;

/// The arguments for the ids and sizes of blocks and threads.
const PLAIN_ARGUMENTS: usize = 12;
/// With those for clusters.
const ALL_ARGUMENTS: usize = 18;

pub(super) static BUILD: BuildInterface = BuildInterface::new().argument_types(|op, _| {
    let has_clusters = !op.operand_types("clusterSizeX")?.is_empty();
    Some(vec![Type::INDEX; if has_clusters { ALL_ARGUMENTS } else { PLAIN_ARGUMENTS }])
});

/// What the body of a `gpu.launch` is told, along x, y and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaunchArguments<'m> {
    /// The block's place in the grid.
    pub block_ids: [Value; 3],
    /// The thread's place in its block.
    pub thread_ids: [Value; 3],
    /// The number of blocks.
    pub grid_size: [Value; 3],
    /// The number of threads in a block.
    pub block_size: [Value; 3],
    /// The cluster's place and its size, if there are clusters.
    pub cluster: Option<([Value; 3], [Value; 3])>,
    /// The buffers that the launch declares.
    pub attributions: Attributions<'m>,
}

impl<'m> LaunchOp<'m> {
    /// The size of a cluster, if there are clusters.
    pub fn cluster_size(self) -> Option<[Value; 3]> {
        Some([self.cluster_size_x()?, self.cluster_size_y()?, self.cluster_size_z()?])
    }

    /// The arguments of its body.
    #[doc(alias = "getBlockIds", alias = "getThreadIds", alias = "getWorkgroupAttributions")]
    pub fn arguments(self) -> Result<LaunchArguments<'m>> {
        let has_clusters = self.cluster_size().is_some();
        let count = if has_clusters { ALL_ARGUMENTS } else { PLAIN_ARGUMENTS };
        let attributions = Attributions::of(self.op(), count)?;
        let triples = self.body().arguments().as_chunks().0;
        Ok(LaunchArguments {
            block_ids: triples[0],
            thread_ids: triples[1],
            grid_size: triples[2],
            block_size: triples[3],
            cluster: has_clusters.then(|| (triples[4], triples[5])),
            attributions,
        })
    }
}

/// `(%x, %y, %z) in (%nx = %a, %ny = %b, %nz = %c)`, as read.
#[derive(Default)]
struct Level {
    ids: Vec<Argument>,
    sizes: Vec<Argument>,
    values: Vec<Value>,
}

impl Level {
    fn parse(p: &mut OpParser<'_, '_>) -> Result<Self> {
        let (start, mut level) = (p.offset(), Self::default());
        let index = |p: &mut OpParser<'_, '_>| {
            p.argument(ArgumentSyntax::Name).map(|name| name.with_type(Type::INDEX))
        };
        p.list("(", ")", |p| index(p).map(|id| level.ids.push(id)))?;
        p.expect_keyword("in")?;
        p.list("(", ")", |p| {
            level.sizes.push(index(p)?);
            p.expect("=")?;
            let value = p.operand()?;
            p.resolve_each(&[value], Type::INDEX, &mut level.values)
        })?;
        if [level.ids.len(), level.sizes.len()] != [3, 3] {
            return Err(p.error_at(start, "expected three ids and three sizes"));
        }
        Ok(level)
    }
}

fn print_level(
    p: &mut OpPrinter<'_>,
    name: &str,
    ids: [Value; 3],
    sizes: [Value; 3],
    values: [Value; 3],
) {
    p.text(" ").text(name).text("(");
    p.operands(&ids);
    p.text(") in (");
    p.separated(sizes.into_iter().zip(values), |p, (size, value)| {
        p.operand(size);
        p.text(" = ");
        p.operand(value);
    });
    p.text(")");
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let (token, is_async, dependencies) = host::parse_dependencies(p)?;
    state.result_types.extend(is_async.then_some(token));
    p.resolve_each(&dependencies, token, &mut state.operands)?;
    let clusters = if p.eat_keyword("clusters") { Level::parse(p)? } else { Level::default() };
    p.expect_keyword("blocks")?;
    let blocks = Level::parse(p)?;
    p.expect_keyword("threads")?;
    let threads = Level::parse(p)?;
    state.operands.extend([&blocks, &threads, &clusters].iter().flat_map(|level| &level.values));
    let has_memory = p.eat_keyword("dynamic_shared_memory_size");
    if has_memory {
        let size = p.operand()?;
        state.operands.push(p.resolve(size, Type::I32)?);
    }
    let mut segments = [1; 11];
    segments[0] = dependencies.len();
    segments[7..10].fill(clusters.values.len() / 3);
    segments[10] = has_memory.into();
    state.set_operand_segments(ctx, &segments)?;

    for key in [LaunchOp::MODULE, LaunchOp::FUNCTION] {
        if p.eat_keyword(key.as_str()) {
            state.set(ctx, key, p.delimited("(", ")", Parser::symbol_name)?)?;
        }
    }
    let [workgroup, private] = attributions::parse(p, state, ArgumentSyntax::Typed)?;
    let plain = [blocks.ids, threads.ids, blocks.sizes, threads.sizes].concat();
    let body = p.region(&[plain, clusters.ids, clusters.sizes, workgroup, private].concat())?;
    state.regions.push(body);
    p.attr_dict(state)
}

pub(super) fn print(p: &mut OpPrinter<'_>, view: LaunchOp<'_>) -> Result<()> {
    let (op, ctx, inner) = (view.op(), view.context(), view.arguments()?);
    let indices = view.body().arguments().len()
        - inner.attributions.workgroup.len()
        - inner.attributions.private.len();
    let mut types = op.module().types_of(&view.body().arguments()[..indices]);
    require(op, types.all(|ty| ty == Type::INDEX), "has ids that its custom form cannot show")?;
    if view.async_token().is_some() {
        p.text(" ");
        host::print_dependencies(p, true, view.async_dependencies());
    } else {
        require(
            op,
            view.async_dependencies().is_empty(),
            "waits, which MLIR reads only if `async`",
        )?;
    }
    if let Some(((ids, sizes), values)) = inner.cluster.zip(view.cluster_size()) {
        print_level(p, "clusters", ids, sizes, values);
    }
    let grid = [view.grid_size_x(), view.grid_size_y(), view.grid_size_z()];
    print_level(p, "blocks", inner.block_ids, inner.grid_size, grid);
    let block = [view.block_size_x(), view.block_size_y(), view.block_size_z()];
    print_level(p, "threads", inner.thread_ids, inner.block_size, block);
    if let Some(size) = view.dynamic_shared_memory_size() {
        p.text(" dynamic_shared_memory_size ");
        p.operand(size);
    }
    let keys = [LaunchOp::MODULE, LaunchOp::FUNCTION];
    for key in keys {
        if let Some(name) = key.get(view)? {
            p.text(" ").text(key.as_str()).text("(").symbol_name(name).text(")");
        }
    }
    inner.attributions.print(p, [&[], &[]]);
    p.text(" ");
    p.region(view.body(), RegionStyle::BODY);
    let shown = keys.map(|key| key.slot());
    p.attr_dict(op, |name: Name, value| {
        name.as_bytes(ctx) == WORKGROUP_COUNT.as_bytes() || op.elide(&shown)(name, value)
    });
    Ok(())
}

pub(super) fn verify(op: LaunchOp<'_>) -> Result<()> {
    let sizes = [op.cluster_size_x(), op.cluster_size_y(), op.cluster_size_z()];
    let is_whole = op.cluster_size().is_some() || sizes == [None; 3];
    require(op.op(), is_whole, "needs all three sizes of a cluster, or none")
}

pub(super) fn verify_body(view: LaunchOp<'_>) -> Result<()> {
    view.arguments()?.attributions.verify(view.op())?;
    let ends = view.body().blocks().filter_map(|block| block.last_op());
    for exit in ends.filter(|end| end.successors().is_empty() && !end.is_unrecognized()) {
        let is_own = exit.name() == TerminatorOp::NAME;
        require(exit, is_own, "cannot leave a `gpu.launch`; only `gpu.terminator` can")?;
    }
    Ok(())
}
