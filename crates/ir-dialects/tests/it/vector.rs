//! The `vector` dialect.

use ir_attrs::Result;
use ir_dialects::vector::{
    self, CombiningKind, ExtractOp, MaskOp, ReductionOp, TransposeOp, YieldOp,
};
use ir_ops::Rewriter;
use ir_ops::def::Effect;
use ir_ops::interfaces::{Footprint, MemoryAccess};

use crate::support::{context, print, print_every_op, read, refusals};

const EVERY_OP: &str = include_str!("inputs/vector.mlir");
const ARGUMENTS: &str =
    "%a: vector<2x4xf32>, %v: vector<4xf32>, %s: vector<[4]xf32>, %k: vector<4xi1>,
    %m: memref<8xf32>, %p: memref<8xf32, strided<[2]>>, %x: f32, %i: index";

#[test]
fn every_op_prints_and_reads_back() {
    insta::assert_snapshot!(print_every_op(vector::OPS, EVERY_OP));
}

#[test]
fn near_misses_are_refused() {
    let contract = |maps: &str, rest: &str| {
        let maps =
            Vec::from_iter(maps.split(';').map(|map| format!("affine_map<(i, j) -> ({map})>")));
        let maps = maps.join(", ");
        format!(
            r#"%0 = vector.contract {{indexing_maps = [{maps}], iterator_types = ["parallel", "reduction"]}} {rest}"#
        )
    };
    let ops = [
        &contract("i, j;j;i", "%a, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>"),
        &contract("i, j;i;i", "%a, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>"),
        &contract("j, j;j;", "%a, %v, %x : vector<2x4xf32>, vector<4xf32> into f32"),
        "%0 = vector.reduction <xor>, %v : vector<4xf32> into f32",
        "%0 = vector.outerproduct %s, %v : vector<[4]xf32>, vector<4xf32>",
        "%0 = vector.broadcast %v : vector<4xf32> to vector<[4]xf32>",
        "%0 = vector.bitcast %v : vector<4xf32> to vector<4xi16>",
        "%0 = vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>",
        "%0 = vector.transpose %a, [1, 1] : vector<2x4xf32> to vector<4x4xf32>",
        "%0 = vector.extract %a[2] : vector<4xf32> from vector<2x4xf32>",
        "%0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>",
        "%0 = vector.from_elements %x : vector<2xf32>",
        "%0 = vector.constant_mask [2] : vector<[4]xi1>",
        "%0 = vector.load %p[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>",
        "%0 = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<2x4xf32>",
        "vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(d0) -> (0)>} : vector<4xf32>, memref<8xf32>",
        "%0 = vector.mask %k { vector.load %m[%i] : memref<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>",
        "%0 = vector.mask %k { vector.reduction <add>, %s : vector<[4]xf32> into f32 } : vector<4xi1> -> f32",
        "%0 = vector.broadcast %x : f32 to vector<1000000x1000000xf32>  vector.to_elements %0 : vector<1000000x1000000xf32>",
    ];
    insta::assert_snapshot!(refusals(ARGUMENTS, &ops));
}

/// MLIR leaves the attributes out.
#[test]
fn an_outer_product_keeps_its_attributes() {
    let op = "{kind = #vector.kind<mul>, my.note} : vector<4xf32>, f32";
    let text =
        format!("func.func @f({ARGUMENTS}) {{ %0 = vector.outerproduct %v, %x {op}  return }}");
    assert!(print(&read(&context(), &text).unwrap()).contains(op));
}

#[test]
fn accesses_have_an_effect_on_their_memref_and_none_on_a_tensor() {
    let ctx = context();
    let module = read(&ctx, EVERY_OP).unwrap();
    let mut accesses = 0;
    for op in module.root().walk() {
        let Some(&[base]) = op.operand_group("base") else { continue };
        let access = MemoryAccess::cast(op);
        assert_eq!(access.is_some(), module.value_type(base).as_memref(&ctx).is_some());
        let effect =
            if op.operand_group("valueToStore").is_some() { Effect::Write } else { Effect::Read };
        assert_eq!(op.effects().unwrap(), access.map(|_| (effect, Some(base))).as_slice(), "{op}");
        if let Some(access) = access.filter(|access| access.footprint() == Footprint::Element) {
            let element = module.value_type(access.memref()).element_type_or_self(&ctx);
            assert!(element.as_vector(&ctx).is_some(), "{op}");
        }
        accesses += 1;
    }
    assert_eq!(accesses, 22);
}

#[test]
fn builders_infer_result_types() -> Result<()> {
    let ctx = &context();
    let mut module = read(ctx, &format!("func.func @f({ARGUMENTS}) {{ return }}"))?;
    let end = module.root().walk().last().unwrap();
    let (inputs, end) = (end.block().unwrap().arguments().to_vec(), end.id());
    let at = &mut Rewriter::before(&mut module, end);
    TransposeOp::build(ctx, inputs[0], &[1, 0]).create(at)?;
    let row = ExtractOp::build(ctx, inputs[0], &[], &[1]).value(at)?;
    let mask = MaskOp::build(ctx, inputs[3], None).result_types(&[ir_attrs::Type::F32]);
    mask.create_with(at, |at, _, _| {
        let sum = ReductionOp::build(ctx, row, None, CombiningKind::Add).value(at)?;
        YieldOp::build(ctx, &[sum]).create(at).map(drop)
    })?;
    module.verify(&Default::default())?;
    insta::assert_snapshot!(print(&module));
    Ok(())
}
