//! The `gpu` dialect.

use ir_attrs::Result;
use ir_dialects::gpu::{self, Dimension, LaunchOp, TerminatorOp, ThreadIdOp};
use ir_ops::Rewriter;

use crate::support::{context, print, print_every_op, read, refusals};

#[test]
fn every_op_prints_and_reads_back() {
    insta::assert_snapshot!(print_every_op(gpu::OPS, include_str!("inputs/gpu.mlir")));
}

#[test]
fn near_misses_are_refused() {
    let ops = [
        "gpu.launch_func @a::@b blocks in (%n, %n, %n) threads in (%n, %n, %n)",
        "%0 = gpu.all_reduce xor %x {} : (f32) -> f32",
        "%0 = gpu.all_reduce %x {} : (f32) -> f32",
        "%0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32",
        "%0:2 = gpu.rotate %x, 4, 4 : f32",
        "%0 = gpu.subgroup_broadcast %x, specific_lane : f32",
        "%0 = gpu.alloc () : memref<?xf32>",
        "%0 = gpu.dynamic_shared_memory : memref<?xi8, 3>",
        "%0 = gpu.warp_execute_on_lane_0(%n)[2] -> (vector<1xf32>) { gpu.yield %v : vector<4xf32> }",
        r#"%0 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<4xf32, "COp">"#,
        r#"%0 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<4x4xf32, "DOp">"#,
        "scf.forall (%i) in (4) {} {mapping = [#gpu.block<x>, #gpu.mask<1>, #gpu.mask<2>]}",
        "scf.forall (%i) in (4) {} {mapping = [#gpu.address_space<global>]}",
    ];
    insta::assert_snapshot!(refusals("%n: index, %x: f32, %v: vector<4xf32>", &ops));
}

#[test]
fn a_launch_must_fit_its_kernel() {
    let ctx = context();
    let refusal = |(function, launch)| {
        let text = format!(
            "module attributes {{gpu.container_module}} {{
               gpu.module @m {{ gpu.func {function} {{ gpu.return }} }}
               func.func @host(%n: index) {{
                 gpu.launch_func {launch} blocks in (%n, %n, %n) threads in (%n, %n, %n)
                 return
               }}
             }}"
        );
        format!("{}\n", read(&ctx, &text).expect_err(function).message())
    };
    let cases = [
        ("@k() kernel", "@host::@k"),
        ("@k()", "@m::@k"),
        ("@k(%x: f32) kernel", "@m::@k"),
        ("@k(f32) kernel", "@m::@k"),
        ("@k() -> f32 kernel", "@m::@k"),
        ("@k() workgroup(%b : memref<4xf32, #gpu.address_space<private>>) kernel", "@m::@k"),
    ];
    insta::assert_snapshot!(cases.map(refusal).concat());
}

/// MLIR leaves the tokens out of a launch that gives none itself.
#[test]
fn a_launch_keeps_what_it_waits_for() {
    let text = "func.func @f(%n: index, %t: !gpu.async.token) {
        gpu.launch [%t] blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n)
            threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) { gpu.terminator }
        return
    }";
    assert!(print(&read(&context(), text).unwrap()).contains(r#""gpu.launch"(%arg1, "#));
}

#[test]
fn a_built_launch_has_its_arguments() -> Result<()> {
    let ctx = &context();
    let mut module = read(ctx, "func.func @f(%n: index) { return }")?;
    let end = module.root().walk().last().unwrap();
    let (n, end) = (end.block().unwrap().arguments()[0], end.id());
    let launch = LaunchOp::build(ctx, &[], n, n, n, n, n, n, None, None, None, None);
    let launch = launch.create_with(&mut Rewriter::before(&mut module, end), |at, _, _| {
        ThreadIdOp::build(ctx, Dimension::Y).create(at)?;
        TerminatorOp::build(ctx).create(at).map(drop)
    })?;
    module.verify(&Default::default())?;
    let launch = LaunchOp::cast(module.op(launch)).unwrap();
    assert_eq!(launch.arguments()?.thread_ids, launch.body().arguments()[3..6]);
    assert!(print(&module).contains("%thread_id_y = gpu.thread_id  y"));
    Ok(())
}
