//! The `stablehlo` dialect.

use ir_dialects::stablehlo::*;
use ir_ops::interfaces::RegionBranch;
use ir_ops::{PrintOptions, Rewriter};

use crate::support::{context, print, print_every_op, read, refusals};

const EVERY_OP: &str = include_str!("inputs/stablehlo.mlir");

const ARGUMENTS: &str = "%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %n: tensor<i32>,
    %p: tensor<i1>, %at: tensor<4xi32>, %t: !stablehlo.token";

/// `op`, in a function of [`ARGUMENTS`].
fn in_function(op: &str) -> String {
    format!("func.func @f({ARGUMENTS}) {{\n{op}\nreturn\n}}")
}

#[test]
fn every_op_prints_and_reads_back() {
    insta::assert_snapshot!(print_every_op(OPS, EVERY_OP));
}

#[test]
fn the_generic_form_holds_the_same_ops() {
    let (ctx, mut generic) = (context(), PrintOptions::default());
    generic.generic = true;
    let module = read(&ctx, EVERY_OP).unwrap();
    assert_eq!(print(&read(&ctx, &module.print(&generic).unwrap()).unwrap()), print(&module));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "stablehlo.add %a, %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf64>",
        "stablehlo.add %a, %a : (tensor<2x3xf32>) -> tensor<2x3xf32>",
        "stablehlo.sine %n : tensor<i32>",
        "stablehlo.sine %v : (tensor<3xf32>) -> tensor<?xf32, #stablehlo.bounds<2>>",
        "stablehlo.bitcast_convert %v : (tensor<3xf32>) -> tensor<3x2xi8>",
        "stablehlo.reduce_precision %v, format = e5 : tensor<3xf32>",
        "stablehlo.broadcast_in_dim %v, dims = [0] : (tensor<3xf32>) -> tensor<2x3xf32>",
        "stablehlo.transpose %a, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<3x3xf32>",
        "stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<5xf32>",
        "stablehlo.concatenate %a, %v, dim = 0 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>",
        "stablehlo.slice %v [1:4] : (tensor<3xf32>) -> tensor<3xf32>",
        "stablehlo.pad %v, %s, low = [9223372036854775807], high = [1], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<?xf32>",
        "stablehlo.dot_general %a, %v, contracting_dims = [0] x [0] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3xf32>",
        "stablehlo.convolution(%a, %a) dim_numbers = [b, b]x[o, i]->[b, f], window = {} : () -> ()",
        "stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>",
        "stablehlo.fft %v, type = RFFT, length = [3] : (tensor<3xf32>) -> tensor<3xcomplex<f32>>",
        "stablehlo.reduce(%v init: %s) applies stablehlo.subtract across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>",
        "stablehlo.reduce(%v init: %n) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<i32>) -> tensor<f32>",
        "stablehlo.while(%x = %s) : tensor<f32> cond { stablehlo.return %x : tensor<f32> } do { stablehlo.return %x : tensor<f32> }",
        r#""stablehlo.if"(%p) ({ stablehlo.return %s : tensor<f32> }, { stablehlo.return %n : tensor<i32> }) : (tensor<i1>) -> tensor<f32>"#,
        r#""stablehlo.gather"(%a, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 3>}> : (tensor<2x3xf32>, tensor<4xi32>) -> tensor<4x3xf32>"#,
        r#""stablehlo.all_gather"(%v) <{all_gather_dim = 0, replica_groups = dense<0> : tensor<99999999x99999999xi64>}> : (tensor<3xf32>) -> tensor<6xf32>"#,
        r#""stablehlo.send"(%t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>}> : (!stablehlo.token) -> !stablehlo.token"#,
        r#"stablehlo.composite "my.op" %s {decomposition = @f} : (tensor<f32>) -> tensor<f32>"#,
        "stablehlo.custom_call @fill() : () -> memref<4xf32>",
        "stablehlo.uniform_quantize %v : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f16, 0.5>>",
        "stablehlo.iota dim = 0 : tensor<3xf32, #stablehlo.bounds<4>>",
    ];
    insta::assert_snapshot!(refusals(ARGUMENTS, &ops));
}

#[test]
fn what_only_the_specification_forbids_gets_a_warning() {
    let ctx = context();
    let text =
        in_function("stablehlo.dynamic_iota %at, dim = 0 : (tensor<4xi32>) -> tensor<?xf32>");
    let warnings = read(&ctx, &text).unwrap().verify(&Default::default()).unwrap();
    let messages = Vec::from_iter(warnings.iter().map(|warning| warning.message()));
    assert_eq!(messages, ["`stablehlo.dynamic_iota` needs `shape` to have a length of 1, not 4"]);
}

#[test]
fn a_fold_of_mixed_precisions_gets_a_warning() {
    let ctx = context();
    let text = in_function(
        "stablehlo.reduce(%v init: %s) across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
        reducer(%x: tensor<f32>, %y: tensor<f64>) { stablehlo.return %x : tensor<f32> }",
    );
    let warnings = read(&ctx, &text).unwrap().verify(&Default::default()).unwrap();
    let messages = Vec::from_iter(warnings.iter().map(|warning| warning.message()));
    assert_eq!(
        messages,
        ["`stablehlo.reduce` mixes the precisions of `tensor<f32>` and `tensor<f64>`"]
    );
}

/// JAX drops the attribute, changes the loop's types, and writes a comma that it cannot read.
#[test]
fn short_forms_lose_nothing() {
    let text = in_function(
        r#"stablehlo.reduce(%v init: %s) across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
        reducer(%x: tensor<f32>, %y: tensor<f32>) {
          %sum = stablehlo.add %x, %y {my.note} : tensor<f32>
          stablehlo.return %sum : tensor<f32>
        }
        "stablehlo.while"(%v) ({ ^bb0(%x: tensor<?xf32>): stablehlo.return %p : tensor<i1> },
          { ^bb0(%x: tensor<?xf32>): stablehlo.return %x : tensor<?xf32> }) : (tensor<3xf32>) -> tensor<?xf32>
        stablehlo.dynamic_slice %s, , sizes = [] : (tensor<f32>) -> tensor<f32>"#,
    );
    insta::assert_snapshot!(print_every_op(&[], &text));
}

#[test]
fn an_implied_region_has_the_location_of_its_op() {
    let ctx = context();
    let text = in_function(
        "stablehlo.reduce(%v init: %s) applies stablehlo.add across dimensions = [0]
            : (tensor<3xf32>, tensor<f32>) -> tensor<f32> loc(#sum)",
    );
    let module = read(&ctx, &format!("{text}\n#sum = loc(\"sum\")")).unwrap();
    let reduce = module.root().walk().find_map(ReduceOp::cast).unwrap();
    let arguments = reduce.body().arguments().iter().map(|&it| module.value_loc(it));
    let locations = reduce.walk().map(|op| op.loc()).chain(arguments).map(|it| it.explicit());
    let wanted = ctx.parse_attr(r#"loc("sum")"#).unwrap().as_location();
    assert_eq!(Vec::from_iter(locations), [wanted; 5]);
}

#[test]
fn other_spellings_give_the_same_attribute() {
    let ctx = context();
    for (other, usual) in [
        ("type_extensions<bounds = [4, ?]>", "bounds<4, ?>"),
        ("gather<index_vector_dim = 1, offset_dims = [], >", "gather<index_vector_dim = 1>"),
        (
            "conv<raw input_feature_dimension = 1, kernel_input_feature_dimension = 1, output_batch_dimension = 1>",
            "conv<[b, f]x[o, i]->[f, b]>",
        ),
    ] {
        let attr = ctx.parse_attr(format!("#stablehlo.{other}")).unwrap();
        assert_eq!(attr.display(&ctx).to_string(), format!("#stablehlo.{usual}"));
    }
    let no_layout = ctx.intern_attr(ConvDimensionNumbers::default()).unwrap();
    assert_eq!(ctx.parse_attr(no_layout.display(&ctx).to_string()), Ok(no_layout));
}

#[test]
fn builders_infer_results_and_arguments() {
    let ctx = context();
    let mut module = read(&ctx, &in_function("")).unwrap();
    let end = module.root().walk().last().unwrap();
    let (end, &[a, v, s, _, _, at, _]) = (end.id(), end.block().unwrap().arguments()) else {
        panic!()
    };
    let rewriter = &mut Rewriter::before(&mut module, end);

    let sum = AddOp::build(&ctx, v, v).value(rewriter).unwrap();
    CompareOp::build(&ctx, sum, v, ComparisonDirection::Lt).create(rewriter).unwrap();
    PadOp::build(&ctx, v, s, &[1], &[2], &[1]).create(rewriter).unwrap();
    let rows = GatherDimensionNumbers {
        offset_dims: vec![1],
        collapsed_slice_dims: vec![0],
        start_index_map: vec![0],
        index_vector_dim: 1,
        ..Default::default()
    };
    GatherOp::build(&ctx, a, at, &rows, &[1, 3]).create(rewriter).unwrap();
    ReduceOp::build(&ctx, &[v], &[s], &[0])
        .result_types(&[rewriter.value_type(s)])
        .create_with(rewriter, |rewriter, _, pair| {
            let greater = MaxOp::build(&ctx, pair[0], pair[1]).value(rewriter)?;
            ReturnOp::build(&ctx, &[greater]).create(rewriter).map(drop)
        })
        .unwrap();
    let error = TransposeOp::build(&ctx, a, &[0, 2]).create(rewriter).unwrap_err();
    assert_eq!(
        error.message(),
        "`stablehlo.transpose` has 2 in `permutation`, where the rank is 2"
    );

    module.verify(&Default::default()).unwrap();
    insta::assert_snapshot!(print(&module));
}

#[test]
fn effects_and_branches_are_known() {
    let ctx = context();
    let text = in_function(
        r#"stablehlo.tanh %s : tensor<f32>
        stablehlo.custom_call @pure() {has_side_effect = false} : () -> ()
        "stablehlo.case"(%n) ({ stablehlo.return %s : tensor<f32> }) : (tensor<i32>) -> tensor<f32>
        stablehlo.custom_call @unsaid() : () -> ()
        "stablehlo.outfeed"(%t) : (!stablehlo.token) -> !stablehlo.token"#,
    );
    let module = read(&ctx, &text).unwrap();
    let case = module.root().walk().find_map(CaseOp::cast).unwrap();
    let are_free = case.block().unwrap().ops().take(5).map(|op| op.is_effect_free());
    assert_eq!(Vec::from_iter(are_free), [true, true, true, false, false]);
    let flows = RegionBranch::cast(*case).unwrap().flows().unwrap();
    let returned = case.region(0).ops().next().unwrap().operands();
    assert!(flows.iter().any(|flow| (flow.operands, flow.inputs) == (returned, case.results())));
}
