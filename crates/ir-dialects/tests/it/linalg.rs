//! The `linalg` dialect.

use ir_attrs::{Context, Type};
use ir_dialects::linalg::{
    self, AddOp, Conv1DNwcWcfOp, ElementwiseKind, ElementwiseOp, IteratorType, MatmulOp, Structured,
};
use ir_ops::def::Effect;
use ir_ops::{Module, PrintOptions, Rewriter};

use crate::support::{context, print, print_every_op, read, refusals};

const EVERY_OP: &str = include_str!("inputs/linalg.mlir");

fn generic(module: &Module<'_>) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    module.print(&options).unwrap()
}

fn in_function<'c>(ctx: &'c Context, arguments: &str, ops: &str) -> Module<'c> {
    read(ctx, &format!("func.func @f({arguments}) {{\n{ops}\nreturn\n}}")).unwrap()
}

fn first_structured<'m>(module: &'m Module<'_>) -> Structured<'m> {
    module.root().walk().find_map(Structured::cast).unwrap()
}

#[test]
fn every_op_prints_and_reads_back() {
    insta::assert_snapshot!(print_every_op(linalg::OPS, EVERY_OP));
}

#[test]
fn the_generic_form_turns_back_into_the_short_one() {
    let ctx = context();
    let module = read(&ctx, EVERY_OP).unwrap();
    assert_eq!(print(&read(&ctx, &generic(&module)).unwrap()), print(&module));
}

#[test]
fn each_name_implies_maps_and_a_body() {
    let ctx = context();
    let module = read(&ctx, EVERY_OP).unwrap();
    let describe = |op: Structured<'_>| {
        let initial = |&ty: &IteratorType| if ty == IteratorType::Parallel { 'p' } else { 'r' };
        let loops = String::from_iter(op.iterator_types().unwrap().iter().map(initial));
        let maps = op.indexing_maps().unwrap().into_iter().map(|it| it.display(&ctx).to_string());
        let maps = maps.map(|map| map.split_once("-> ").unwrap().1.replace([' ', '>'], ""));
        let body = Vec::from_iter(op.body().ops().map(|it| it.name().split_once('.').unwrap().1));
        format!("{} {loops} {}: {}\n", op.op().name(), String::from_iter(maps), body.join(" "))
    };
    let lines = module.root().walk().filter_map(Structured::cast).map(describe);
    insta::assert_snapshot!(String::from_iter(lines));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "linalg.matmul ins(%m, %m : memref<2x4xf32>, memref<2x4xf32>) outs(%m : memref<2x4xf32>)",
        "linalg.dot ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)",
        "linalg.conv_1d ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)",
        "linalg.exp ins(%i : memref<4xi32>) outs(%i : memref<4xi32>)",
        "linalg.add ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%i : memref<4xi32>)",
        "linalg.copy ins(%t : tensor<4xf32>) outs(%v : memref<4xf32>)",
        "linalg.copy ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)",
        "linalg.fill ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)",
        "linalg.transpose ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) permutation = [1]",
        "linalg.broadcast ins(%v : memref<4xf32>) outs(%m : memref<2x4xf32>) dimensions = [1]",
        "linalg.pack %t inner_dims_pos = [0] inner_tiles = [3] into %p
            : tensor<4xf32> -> tensor<2x3xf32>",
        "linalg.index 0 : index",
        r#"linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>],
            iterator_types = ["parallel", "parallel"]} outs(%v : memref<4xf32>) {
            ^bb0(%x: f32): linalg.yield %x : f32
        }"#,
    ];
    let arguments = "%v: memref<4xf32>, %i: memref<4xi32>, %m: memref<2x4xf32>, \
                     %t: tensor<4xf32>, %p: tensor<2x3xf32>";
    insta::assert_snapshot!(refusals(arguments, &ops));
}

/// MLIR prints the short form, and so another body.
#[test]
fn a_body_that_the_name_does_not_imply_is_kept() {
    let ctx = context();
    let is_short = |name: &str, body: &str| {
        let op = format!(
            r#""linalg.{name}"(%v, %v, %v) <{{operandSegmentSizes = array<i32: 2, 1>}}> ({{
            ^bb0(%a: f32, %b: f32, %out: f32): %r = {body} : f32  linalg.yield %r : f32
            }}) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()"#
        );
        !print(&in_function(&ctx, "%v: memref<4xf32>", &op)).contains("linalg.yield")
    };
    assert!(is_short("add", "arith.addf %a, %b") && is_short("add", "arith.addf %b, %a"));
    assert!(!is_short("sub", "arith.subf %b, %a"));
    assert!(!is_short("add", "arith.mulf %a, %b"));
    assert!(!is_short("add", "arith.addf %a, %out"));
    assert!(!is_short("add", "arith.addf %a, %b fastmath<fast>"));
}

#[test]
fn a_built_op_is_what_its_text_would_be() {
    let ctx = context();
    let arguments = "%a: tensor<2x2xi8>, %c: tensor<2x2xf32>";
    let mut module = in_function(&ctx, arguments, "");
    let end = module.root().walk().last().unwrap();
    let (end, [a, c]) = (end.id(), end.block().unwrap().arguments().try_into().unwrap());
    let at = &mut Rewriter::before(&mut module, end);
    let product = MatmulOp::build(&ctx, &[a, a], &[c]).value(at).unwrap();
    ElementwiseOp::build(&ctx, &[product], &[c], ElementwiseKind::Tanh).create(at).unwrap();
    let error = AddOp::build(&ctx, &[a, product], &[c]).create(at).unwrap_err();
    assert!(error.message().contains("cannot apply `add` to i8 and f32"), "{error}");

    module.verify(&Default::default()).unwrap();
    let text = "%p = linalg.matmul ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>)
            outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
        linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%p : tensor<2x2xf32>)
            outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>";
    assert_eq!(generic(&module), generic(&in_function(&ctx, arguments, text)));
}

#[test]
fn the_maps_follow_a_change_of_strides() {
    let ctx = context();
    let ty = "memref<?x?x?xf32>";
    let op = format!("linalg.conv_1d_nwc_wcf ins(%m, %m : {ty}, {ty}) outs(%m : {ty})");
    let mut module = in_function(&ctx, &format!("%m: {ty}"), &op);
    assert!(generic(&module).contains("(d0, d1 + d3, d4)"));

    let id = first_structured(&module).op().id();
    let one_number = ctx.tensor_type(&[1.into()], Type::I64, None).unwrap();
    let strides = ctx.splat_elements(one_number, 3i64).unwrap();
    Conv1DNwcWcfOp::edit(&mut module, id).unwrap().set(Conv1DNwcWcfOp::STRIDES, strides).unwrap();
    assert!(generic(&module).contains("(d0, d1 * 3 + d3, d4)"));
    assert!(print(&module).contains("linalg.conv_1d_nwc_wcf {strides = dense<3>"));
}

#[test]
fn an_output_is_read_only_if_the_body_uses_it() {
    let ctx = context();
    let effects = |op| {
        let module = in_function(&ctx, "%v: memref<4xf32>, %s: memref<f32>, %t: tensor<f32>", op);
        let effects = first_structured(&module).op().effects().unwrap();
        Vec::from_iter(effects.into_iter().map(|(effect, _)| effect))
    };
    let copy = "linalg.copy ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)";
    assert_eq!(effects(copy), [Effect::Read, Effect::Write]);
    let sum = "linalg.reduce { arith.addf } ins(%v : memref<4xf32>) outs(%s : memref<f32>)
        dimensions = [0]";
    assert_eq!(effects(sum), [Effect::Read, Effect::Read, Effect::Write]);
    let on_tensors = "linalg.exp ins(%t : tensor<f32>) outs(%t : tensor<f32>) -> tensor<f32>";
    assert_eq!(effects(on_tensors), []);
}

#[test]
#[cfg(feature = "bufferization")]
fn only_an_allocation_that_no_op_reads_is_dead() {
    let ctx = context();
    let stays = |user: &str| {
        let ops = format!("%new = memref.alloc() : memref<f32>\n{user}");
        let mut module = in_function(&ctx, "%out: memref<f32>, %t: tensor<f32>", &ops);
        module.run_pass(&memref_utils::passes::EraseDeadAllocs, &Default::default()).unwrap();
        print(&module).contains("memref.alloc")
    };
    assert!(stays("linalg.copy ins(%new : memref<f32>) outs(%out : memref<f32>)"));
    assert!(stays("bufferization.to_tensor %new : memref<f32> to tensor<f32>"));
    assert!(stays("bufferization.clone %new : memref<f32> to memref<f32>"));
    assert!(!stays(
        "bufferization.materialize_in_destination %t in writable %new
            : (tensor<f32>, memref<f32>) -> ()"
    ));
}
