//! The attributes that map the dimensions of a parallel loop to processors.

use ir_attrs::{AffineMap, Context, DialectAttr, Entity, Error, Parser, Printer, Result};
use ir_ops::interfaces::DeviceMapping;

use super::{AddressSpace, MappingId, Processor};

macro_rules! mappings {
    ($($(#[$doc:meta])* $name:ident as $kind:literal { $field:ident: $ty:ty } $is_mask:literal;)*) => {
        $(
            ir_attrs::define_attr! {
                $(#[$doc])*
                pub struct $name as $kind = "`<` params `>`" {
                    /// Its one parameter.
                    pub $field: $ty,
                }
            }

            impl DeviceMapping for $name {
                fn is_mask(&self) -> bool {
                    $is_mask
                }
            }
        )*

        pub(super) fn register(ctx: &mut Context) {
            $(
                ctx.register_attr::<$name>();
                ctx.register_interface::<$name, dyn DeviceMapping>(|it| it);
            )*
            ctx.register_attr::<LoopMapping>();
        }
    };
}

mappings! {
    /// Spreads a dimension of an `scf.forall` over the blocks of a grid.
    BlockMapping as "gpu.block" { block: MappingId } false;
    /// Spreads a dimension over groups of warps.
    WarpgroupMapping as "gpu.warpgroup" { warpgroup: MappingId } false;
    /// Spreads a dimension over warps.
    WarpMapping as "gpu.warp" { warp: MappingId } false;
    /// Spreads a dimension over the threads of a block.
    ThreadMapping as "gpu.thread" { thread: MappingId } false;
    /// Spreads a dimension over the lanes of a warp.
    LaneMapping as "gpu.lane" { lane: MappingId } false;
    /// Places a buffer in an address space.
    MemorySpaceMapping as "gpu.memory_space" { address_space: AddressSpace } false;
    /// Has a bit for each processor that takes part.
    MappingMask as "gpu.mask" { mask: u64 } true;
}

/// Gives a dimension of an `scf.parallel` to a processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "ParallelLoopDimMappingAttr")]
pub struct LoopMapping {
    /// The processor.
    pub processor: Processor,
    /// From the processor's id to the iteration.
    pub map: AffineMap,
    /// From the number of iterations to that of processors.
    pub bound: AffineMap,
}

fn parse_processor(p: &mut Parser<'_>) -> Result<Processor> {
    let at = p.offset();
    p.identifier()?.parse().map_err(|error: Error| error.at(at))
}

/// The maps are written bare, and so are no children: those would get aliases.
impl DialectAttr for LoopMapping {
    const NAME: &'static str = "gpu.loop_dim_map";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (start, mut processor, mut map, mut bound) = (p.offset(), None, None, None);
        p.list("<", ">", |p| {
            let (at, key) = (p.offset(), p.identifier()?);
            p.expect("=")?;
            let is_repeated = match key {
                "processor" => processor.replace(parse_processor(p)?).is_some(),
                "map" => map.replace(p.affine_map()?).is_some(),
                "bound" => bound.replace(p.affine_map()?).is_some(),
                _ => return Err(p.error_at(at, "expected `processor`, `map` or `bound`")),
            };
            if is_repeated {
                Err(p.error_at(at, format!("`{key}` is given twice")))
            } else {
                Ok(())
            }
        })?;
        match (processor, map, bound) {
            (Some(processor), Some(map), Some(bound)) => Ok(Self { processor, map, bound }),
            _ => {
                Err(p
                    .error_at(start, "a loop's mapping needs a `processor`, a `map` and a `bound`"))
            }
        }
    }

    fn print(&self, p: &mut Printer<'_>) {
        let [map, bound] = [self.map, self.bound].map(|map| map.display(p.context()));
        p.display(format_args!("<processor = {}, map = {map}, bound = {bound}>", self.processor));
    }

    fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}
}
