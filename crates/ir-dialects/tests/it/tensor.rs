//! The `tensor` dialect.

use ir_attrs::Type;
use ir_dialects::tensor::{self, ExpandShapeOp, GenerateOp, PadOp, YieldOp};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{InsertPoint, Module, Rewriter};

use crate::support::{context, print, print_every_op, read, refusals};

#[test]
fn every_op_prints_and_reads_back() {
    insta::assert_snapshot!(print_every_op(tensor::OPS, include_str!("inputs/tensor.mlir")));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "tensor.empty() : tensor<?xf32>",
        "tensor.extract %v[] : tensor<4xf32>",
        "tensor.from_elements %x : tensor<2xf32>",
        "tensor.cast %v : tensor<4xf32> to tensor<5xf32>",
        "tensor.bitcast %v : tensor<4xf32> to tensor<4xi16>",
        "tensor.concat dim(0) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<9xf32>",
        "tensor.expand_shape %v [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>",
        "tensor.extract_slice %v[1] [2] [3] : tensor<4xf32> to tensor<2xf32>",
        "tensor.insert_slice %v into %v[0] [2] [1] : tensor<4xf32> into tensor<4xf32>",
        "tensor.gather %v[%at] gather_dims([1]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<f32>",
        "tensor.pad %v low[1] high[1] { ^bb0(%i: index): tensor.yield %x : f32 }
            : tensor<4xf32> to tensor<?xf32>",
        "scf.forall (%i) in (2) { scf.forall.in_parallel {
            tensor.parallel_insert_slice %v into %v[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
        } }",
    ];
    insta::assert_snapshot!(refusals("%x: f32, %v: tensor<4xf32>, %at: tensor<1xi32>", &ops));
}

#[test]
fn a_reshape_that_loses_elements_gets_a_warning() {
    let ctx = context();
    let warnings = |ty: &str| {
        let text = format!(
            "func.func @f(%t: {ty}) {{ tensor.collapse_shape %t [] : {ty} into tensor<f32> return }}"
        );
        read(&ctx, &text).unwrap().verify(&Default::default()).unwrap().len()
    };
    assert_eq!(["tensor<4xf32>", "tensor<1x?xf32>"].map(warnings), [1, 0]);
}

#[test]
fn accessors_mix_constants_and_values() {
    let ctx = context();
    let module = read(&ctx, include_str!("inputs/tensor.mlir")).unwrap();
    let pad = module.root().walk().find_map(PadOp::cast).unwrap();
    assert_eq!(pad.mixed_low().unwrap(), [MixedIndex::Static(1), pad.low()[0].into()]);
    let expand = module.root().walk().find_map(ExpandShapeOp::cast).unwrap();
    assert_eq!(expand.groups().unwrap(), [2]);
}

#[test]
fn a_built_body_takes_an_index_for_each_dimension() {
    let ctx = context();
    let mut module = Module::new(&ctx);
    let end = InsertPoint::End(module.body().unwrap().id());
    let ty = ctx.tensor_type(&[2.into(), 3.into()], Type::INDEX, None).unwrap();
    (GenerateOp::build(&ctx, &[]).result_types(&[ty]))
        .create_with(&mut Rewriter::new(&mut module, end), |at, _, indices| {
            YieldOp::build(&ctx, indices[1]).create(at).map(drop)
        })
        .unwrap();
    module.verify(&Default::default()).unwrap();
    assert!(print(&module).contains("tensor.yield %arg1 : index"));
}

#[test]
fn attributes_of_arguments_get_no_alias_of_their_own() {
    let text = "func.func @f(%t: tensor<4xf32> {my.map = affine_map<(d0) -> (d0)>}) { return }";
    assert!(!print(&read(&context(), text).unwrap()).contains("#map"));
}
