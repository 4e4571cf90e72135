//! The `linalg` dialect: loop nests that are given by indexing maps and a scalar body.
//!
//! A named op, such as `linalg.matmul`, has the body that its short form implies, whether it is
//! parsed or built. [`Structured`] reads the maps and the body of any of them.
//!
//! ```
//! use ir_dialects::linalg::{self, IteratorType, Structured};
//!
//! let mut ctx = ir_attrs::Context::new();
//! linalg::register(&mut ctx);
//! let text = r#"
//!     %m, %v, %out = "my.data"() : () -> (memref<4x8xi8>, memref<8xi8>, memref<4xi32>)
//!     linalg.matvec ins(%m, %v : memref<4x8xi8>, memref<8xi8>) outs(%out : memref<4xi32>)"#;
//! let module = ir_ops::parse(&ctx, text, &Default::default())?;
//! let matvec = module.root().walk().find_map(Structured::cast).unwrap();
//!
//! assert_eq!(matvec.iterator_types()?, [IteratorType::Parallel, IteratorType::Reduction]);
//! assert_eq!(matvec.loop_ranges()?, [4.into(), 8.into()]);
//! let body = matvec.body().ops().map(|op| op.name());
//! assert!(body.eq(["arith.extsi", "arith.extsi", "arith.muli", "arith.addi", "linalg.yield"]));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod body;
mod effects;
#[rustfmt::skip]
mod generated;
mod maps;
mod named;
mod structured;
mod syntax;
mod verify;

pub use generated::*;
use ir_attrs::Context;
use ir_ops::def::{DialectDef, Hooks};
use ir_ops::dialects::{arith, math};
use ir_ops::{Namer, Op, Region};
pub use structured::Structured;
use structured::{Kind, Loops};
use syntax::{generic, named as named_syntax, short};
use verify::{contraction, relayout, shapes, winograd};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("linalg", OPS)
    .hooks(&joined::<{ named::HOOKS.len() + HOOKS.len() }>(named::HOOKS, HOOKS))
    .verify_attribute(maps::verify_attribute)
    .setup(|ctx| {
        generated::register_enums(ctx);
        ctx.extension_mut::<maps::Cache>();
        // The bodies of named ops are made of these.
        arith::register(ctx);
        math::register(ctx);
        crate::complex::register(ctx);
    });

const HOOKS: &[Hooks] = ir_ops::hooks! {
    GenericOp { parse: generic::parse, print: generic::print, interface: &const { Kind::of(Loops::Listed) } }
    MapOp {
        parse: short::parse_map,
        print: short::print_map,
        verify: shapes::verify_map,
        interface: &const { Kind::of(Loops::Map) },
    }
    ReduceOp {
        parse: short::parse_reduce,
        print: short::print_reduce,
        verify: shapes::verify_reduce,
        interface: &const { Kind::of(Loops::Reduce) },
    }
    TransposeOp {
        parse: short::parse_transpose,
        print: short::print_transpose,
        verify: shapes::verify_transpose,
        interface: &const { Kind::copying(Loops::Transpose) },
    }
    BroadcastOp {
        parse: short::parse_broadcast,
        print: short::print_broadcast,
        verify: shapes::verify_broadcast,
        interface: &const { Kind::copying(Loops::Broadcast) },
    }
    GenericOp | MapOp | ReduceOp | TransposeOp | BroadcastOp {
        verify_regions: verify::structured,
        effects: effects::of_structured,
    }
    GenericOp | MapOp | ReduceOp { name_arguments: name_arguments, interface: &body::BUILD_OPEN }
    TransposeOp | BroadcastOp { interface: &body::BUILD_IMPLIED }

    MatmulOp | BatchMatmulOp | BatchReduceMatmulOp { verify: contraction::verify_matmul }
    ContractOp { verify: contraction::verify_contract }
    FillOp { verify: shapes::verify_fill }

    YieldOp {
        parse: named_syntax::parse_yield,
        print: named_syntax::print_yield,
        verify: verify::verify_yield,
    }
    IndexOp { verify: verify::verify_index }
    SoftmaxOp {
        verify: shapes::verify_softmax,
        effects: effects::of_softmax,
        interface: &body::BUILD_OPEN,
    }
    PackOp { verify: relayout::verify_pack }
    UnPackOp { verify: relayout::verify_unpack }
    WinogradFilterTransformOp { verify: winograd::verify_filter }
    WinogradInputTransformOp { verify: winograd::verify_input }
    WinogradOutputTransformOp { verify: winograd::verify_output }
    WinogradFilterTransformOp | WinogradInputTransformOp | WinogradOutputTransformOp {
        interface: &body::BUILD_OPEN,
    }

    MapOp | ReduceOp | TransposeOp | BroadcastOp | PackOp | UnPackOp { name_results: name_result }
};

const fn joined<const N: usize>(first: &[Hooks], second: &[Hooks]) -> [Hooks; N] {
    let mut all = [first[0]; N];
    let (start, end) = all.split_at_mut(first.len());
    start.copy_from_slice(first);
    end.copy_from_slice(second);
    all
}

/// Makes the dialect known to `ctx`, with the `arith`, `math` and `complex` ops of its bodies.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn name_result(op: Op<'_>, namer: &mut Namer) {
    let name = match &op.name()["linalg.".len()..] {
        "map" => "mapped",
        "reduce" => "reduced",
        "transpose" => "transposed",
        "broadcast" => "broadcasted",
        name => name,
    };
    op.results().iter().take(1).for_each(|&result| namer.name(result, name));
}

fn name_arguments(body: Region<'_>, namer: &mut Namer) {
    let Some(op) = body.parent().and_then(Structured::cast) else { return };
    let output = if matches!(op.kind().loops, Loops::Listed) { "out" } else { "init" };
    for (index, &argument) in body.arguments().iter().enumerate() {
        namer.name(argument, if index < op.inputs().len() { "in" } else { output });
    }
}
