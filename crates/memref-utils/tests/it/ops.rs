//! The syntax and the verifiers of the ops.

use crate::{assert_has, context, print, read};

#[test]
fn every_op_prints_and_reads_back() {
    let ctx = context();
    let module = read(&ctx, include_str!("inputs/ops.mlir")).unwrap();
    for def in memref_utils::ops::OPS {
        assert!(module.root().walk().any(|op| op.name() == def.name), "no {}", def.name);
        ir_ops::def::lookup_op(&ctx, def.name).unwrap().validate(&ctx).unwrap();
    }
    let text = print(&module);
    assert_eq!(print(&read(&ctx, &text).unwrap()), text);
    insta::assert_snapshot!(text);
}

#[test]
fn attributes_that_the_custom_syntax_cannot_hold_stay() {
    let text = r#"%m = memref.alloc() : memref<f32>
        "memref.prefetch"(%m) <{isDataCache = true, isWrite = true, localityHint = 1 : i32}> {note} : (memref<f32>) -> ()"#;
    assert_has(&print(&read(&context(), text).unwrap()), &["\"memref.prefetch\"", "{note}"]);
}

#[test]
fn near_misses_are_refused() {
    let ctx = context();
    let refusal = |op: &str| {
        let text = format!(
            "func.func @f(%m: memref<4x4xf32>, %p: memref<2x2xf32, strided<[4, 1]>>, %i: index, %x: f32) {{ {op}  return }}"
        );
        format!("{}\n", read(&ctx, &text).expect_err(op).message())
    };
    let ops = [
        "%0 = memref.alloc() : memref<?xf32>",
        "%0 = memref.alloca() : memref<4xf32, strided<[?]>>",
        "%0 = memref.load %m[%i] : memref<4x4xf32>",
        "%0 = memref.atomic_rmw addi %x, %m[%i, %i] : (f32, memref<4x4xf32>) -> f32",
        "%0 = memref.assume_alignment %m, 3 : memref<4x4xf32>",
        "%0 = memref.cast %p : memref<2x2xf32, strided<[4, 1]>> to memref<2x2xf32>",
        "%0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32>",
        "%0 = memref.subview %m[0, 0] [1, 2] [1, 1] : memref<4x4xf32> to memref<2xf32, strided<[4]>>",
        "%0 = memref.subview %m[0, 0] [3, 4] [2, 1] : memref<4x4xf32> to memref<3x4xf32, strided<[8, 1]>>",
        "%0 = memref.collapse_shape %p [[0, 1]] : memref<2x2xf32, strided<[4, 1]>> into memref<4xf32, strided<[1]>>",
        "%0 = memref.collapse_shape %m [[1, 0]] : memref<4x4xf32> into memref<16xf32>",
        "%0 = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 3] : memref<4x4xf32> into memref<4x2x3xf32>",
        "%0 = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to memref<4x4xf32>",
        "%0 = memref.reinterpret_cast %m to offset: [1], sizes: [2], strides: [1] : memref<4x4xf32> to memref<2xf32>",
        "%0 = memref.get_global @f : memref<4xf32>",
    ];
    insta::assert_snapshot!(ops.map(refusal).concat());
}

#[test]
fn builders_make_the_blocks_of_ops_with_regions() -> ir_attrs::Result<()> {
    use ir_ops::interfaces::RegionBranch;
    use memref_utils::ops::{AllocaScopeOp, AtomicYieldOp, GenericAtomicRMWOp};

    let ctx = &crate::context();
    let mut module = crate::read(ctx, "func.func @f(%m: memref<f32>) { return }")?;
    let end = module.root().walk().last().unwrap();
    let (memref, end) = (end.block().unwrap().arguments()[0], end.id());
    let at = &mut ir_ops::Rewriter::before(&mut module, end);
    let scope = AllocaScopeOp::build(ctx).create_with(at, |at, _, _| {
        let update = GenericAtomicRMWOp::build(ctx, memref, &[]);
        let keep = update
            .create_with(at, |at, _, old| AtomicYieldOp::build(ctx, old[0]).create(at).map(drop));
        keep.map(drop)
    })?;
    module.verify(&Default::default())?;
    assert_eq!(RegionBranch::cast(module.op(scope)).unwrap().flows().unwrap().len(), 2);
    Ok(())
}
