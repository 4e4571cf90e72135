//! The `llvm` dialect as text. `cargo xtask conform --only export` has LLVM judge far more of it.

mod constants;
mod functions;
mod limits;
mod metadata;

use ir_attrs::{Context, Result};

fn try_export(source: &str) -> Result<String> {
    let mut ctx = Context::new();
    ir_dialects::llvm::register(&mut ctx);
    let module = ir_ops::parse(&ctx, source, &Default::default()).unwrap();
    module.verify(&Default::default()).unwrap();
    llvm_lower::export(&module)
}

/// Without blank lines, and without those that every module has.
fn export(source: &str) -> String {
    let text = try_export(source).unwrap();
    let is_common = |line: &str| {
        ["source_filename", "!llvm.module.flags", "Debug Info Version"]
            .iter()
            .any(|it| line.contains(it))
    };
    Vec::from_iter(text.lines().filter(|line| !line.is_empty() && !is_common(line))).join("\n")
}

#[test]
fn what_cannot_be_written_is_an_error_at_its_op() {
    let sources = [
        "llvm.func @f() {\n  \"other.op\"() : () -> ()\n  llvm.return\n}",
        "module @inner {}\nmodule @second {}",
        "llvm.mlir.global @g(dense_resource<gone> : tensor<2xi8>) : !llvm.array<2 x i8>",
        "llvm.mlir.global @g(dense<[1, 2, 3]> : tensor<3xi8>) : !llvm.array<2 x i8>",
        "llvm.mlir.global @g(1.0 : f64) : f32",
        "llvm.mlir.global @g() {alignment = 8589934592 : i64} : i8",
        "llvm.func @\"a\\00b\"()",
        "llvm.func @f() attributes {passthrough = [[\"cold\", \"very\"]]}",
        "llvm.func @f() attributes {omp.declare_target}",
        "llvm.func @f(!llvm.ptr {llvm.swiftself})",
        "llvm.func @f() {\n  \"llvm.newer\"() : () -> ()\n}",
        "llvm.mlir.global @g() : i64 {
          %0 = llvm.mlir.addressof @g : !llvm.ptr
          %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
          %2 = llvm.mul %1, %1 : i64
          llvm.return %2 : i64
        }",
    ];
    let errors = sources.map(|source| try_export(source).unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
}
