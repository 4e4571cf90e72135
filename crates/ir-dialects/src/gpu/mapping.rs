//! The attributes that map the dimensions of a parallel loop to processors.

use ir_attrs::{Attr, Context, Error, Param, ParamKind, Result};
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

/// An affine map with no `affine_map<..>` around it.
const BARE_MAP: ParamKind = ParamKind::Custom {
    parse: |p| Ok(Param::Attr(p.affine_map()?.into())),
    print: |p, map| {
        if let Some(map) = map.as_attr().and_then(Attr::as_affine_map) {
            p.display(map.display(p.context()));
        }
    },
};

ir_attrs::define_attr! {
    /// Gives a dimension of an `scf.parallel` to a processor.
    #[doc(alias = "ParallelLoopDimMappingAttr")]
    pub struct LoopMapping as "gpu.loop_dim_map" = "`<` struct(params) `>`" {
        /// The processor.
        pub processor: Processor,
        /// The affine map from the processor's id to the iteration.
        pub map: Attr as BARE_MAP,
        /// The affine map from the number of iterations to that of processors.
        pub bound: Attr as BARE_MAP,
    }
    impl {
        fn verify(&self, _: &Context) -> Result<()> {
            if self.map.as_affine_map().and(self.bound.as_affine_map()).is_none() {
                return Err(Error::invalid("`map` and `bound` must be affine maps"));
            }
            Ok(())
        }
    }
}
