//! The `gpu` dialect: kernels, their launches, and the work of the host around them.
//!
//! ```
//! use ir_dialects::gpu::{self, GPUFuncOp};
//!
//! let mut ctx = ir_attrs::Context::new();
//! gpu::register(&mut ctx);
//! let text = "gpu.module @kernels {
//!     gpu.func @fill(%x: f32) workgroup(%tile : memref<32xf32, 3>) kernel { gpu.return }
//! }";
//! let module = ir_ops::parse(&ctx, text, &Default::default())?;
//! let fill = module.root().walk().find_map(GPUFuncOp::cast).unwrap();
//! assert!(gpu::is_kernel(fill.op()));
//! assert_eq!(fill.attributions()?.workgroup.len(), 1);
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod attributions;
mod function;
#[rustfmt::skip]
mod generated;
mod host;
mod launch;
mod launch_func;
mod mapping;
mod matrices;
mod objects;
mod subgroups;
mod types;

pub use attributions::Attributions;
pub use function::is_kernel;
pub use generated::*;
use ir_attrs::{Attr, Context, Name, Result, Type};
use ir_ops::def::{DialectDef, Directive};
use ir_ops::dialects::builtin::ModuleOp;
use ir_ops::interfaces::BufferInterface;
use ir_ops::{Namer, Op};
pub use launch::LaunchArguments;
pub use mapping::{
    BlockMapping, LaneMapping, LoopMapping, MappingMask, MemorySpaceMapping, ThreadMapping,
    WarpMapping, WarpgroupMapping,
};
pub use matrices::{MatrixRole, MatrixType};
pub use objects::{KernelMetadata, KernelTable, Object, SelectObject};
pub use types::{AsyncToken, DenseTensorHandle, SpGemmHandle, SparseMatrixHandle};

use crate::checks::require;

/// The unit attribute of a `builtin.module` whose functions launch the kernels inside it.
pub const CONTAINER_MODULE: &str = "gpu.container_module";

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("gpu", OPS)
    .setup(setup)
    .verify_attribute(verify_attribute)
    .hooks(ir_ops::hooks! {
        GPUModuleOp { verify: objects::verify_module, interface: &objects::BUILD_MODULE }
        GPUFuncOp {
            parse: function::parse,
            print: function::print,
            verify: function::verify,
            interface: &function::CALLABLE,
        }
        ReturnOp { verify: function::verify_return }
        DynamicSharedMemoryOp { verify: attributions::verify_shared_memory }
        LaunchOp {
            parse: launch::parse,
            print: launch::print,
            verify: launch::verify,
            verify_regions: launch::verify_body,
            interface: &launch::BUILD,
        }
        LaunchFuncOp { verify: launch_func::verify, verify_symbol_uses: launch_func::verify_kernel }

        AllocOp { verify: host::verify_alloc }
        MemcpyOp { verify: host::verify_copy }
        AllocOp | DeallocOp | MemcpyOp | MemsetOp { effects: host::effects }

        AllocOp { interface: &BufferInterface::Allocates { sizes: "dynamicSizes", symbols: "symbolOperands" } }
        DeallocOp { interface: &BufferInterface::Refers("memref") }
        HostRegisterOp | HostUnregisterOp { interface: &BufferInterface::Refers("value") }
        MemcpyOp { interface: &BufferInterface::Copies { from: "src", to: "dst" } }
        MemsetOp { interface: &BufferInterface::Fills { memref: "dst", value: "value" } }
        LaunchFuncOp | ReturnOp { interface: &BufferInterface::PassesOn }
        LaunchOp { interface: &BufferInterface::Declares }

        AllReduceOp { verify_regions: subgroups::verify_all_reduce, interface: &subgroups::BUILD_REDUCE }
        SubgroupReduceOp { verify: subgroups::verify_reduce }
        SubgroupBroadcastOp { verify: subgroups::verify_broadcast }
        RotateOp { verify: subgroups::verify_rotate }
        WarpExecuteOnLane0Op {
            parse: subgroups::parse_lane_zero,
            print: subgroups::print_lane_zero,
            verify: subgroups::verify_lane_zero,
            interface: &subgroups::LANE_ZERO,
        }

        SubgroupMmaLoadMatrixOp { verify: matrices::verify_load, interface: &matrices::LOAD }
        SubgroupMmaStoreMatrixOp { verify: matrices::verify_store, interface: &matrices::STORE }
        SubgroupMmaComputeOp { verify: matrices::verify_compute }

        BlockDimOp | BlockIdOp | ClusterBlockIdOp | ClusterDimBlocksOp | ClusterDimOp | ClusterIdOp
            | GlobalIdOp | GridDimOp | ThreadIdOp { name_results: name_index }
    })
    .directives(&[
        Directive::new("AsyncDependencies", host::parse_async, host::print_async),
        Directive::new("AllReduceOperation", subgroups::parse_operation, subgroups::print_operation),
        Directive::new("LaunchDimType", launch_func::parse_size_type, launch_func::print_size_type),
        Directive::new("LaunchFuncOperands", launch_func::parse_args, launch_func::print_args),
        Directive::new("OffloadingHandler", objects::parse_handler, objects::print_handler),
    ]);

/// Makes the dialect known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    register_enums(ctx);
    types::register(ctx);
    mapping::register(ctx);
    objects::register(ctx);
}

fn verify_attribute(op: Op<'_>, name: Name, value: Attr) -> Result<()> {
    let ctx = op.context();
    match str::from_utf8(name.as_bytes(ctx)).unwrap_or_default() {
        name @ ("gpu.known_block_size" | "gpu.known_grid_size" | "gpu.known_cluster_size") => {
            let array = value.as_dense_array(ctx);
            let fits = array.is_some_and(|it| it.element_type() == Type::I32 && it.len() == 3);
            require(op, fits, format_args!("needs `{name}` to be an `array<i32>` of three sizes"))
        }
        CONTAINER_MODULE if value == Attr::UNIT => {
            let message = format_args!("is no module, and so cannot have `{CONTAINER_MODULE}`");
            require(op, op.name() == ModuleOp::NAME, message)
        }
        _ => Ok(()),
    }
}

/// As `%thread_id_x`.
fn name_index(op: Op<'_>, namer: &mut Namer) {
    let dimension = op.property(ThreadIdOp::DIMENSION.as_str());
    if let Some(dimension) = dimension.and_then(|it| it.downcast::<Dimension>(op.context())) {
        let name = op.name().trim_start_matches("gpu.");
        namer.name_fmt(op.result(0), format_args!("{name}_{dimension}"));
    }
}
