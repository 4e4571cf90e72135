//! The lowering. `cargo xtask conform` also compiles and runs the files under `programs`.

mod extension;
mod library;
mod loops;
mod refusals;
mod sizes;
mod targets;
mod threads;

use ir_attrs::{Context, Result};
use ir_ops::{Module, Pass};
use llvm_lower::{ConvertScfToCf, ConvertToLlvm, LowerAffine};

const PROGRAMS: &[&str] = &[
    include_str!("programs/arith.mlir"),
    include_str!("programs/control.mlir"),
    include_str!("programs/math.mlir"),
    include_str!("programs/memref.mlir"),
    include_str!("programs/vector.mlir"),
];

fn context() -> Context {
    let mut ctx = Context::new();
    llvm_lower::register(&mut ctx);
    ctx
}

fn read<'c>(ctx: &'c Context, text: &str) -> Result<Module<'c>> {
    let module = ir_ops::parse(ctx, text, &Default::default())?;
    module.verify(&Default::default()).map(|_| module)
}

/// The text after a pass, which must leave nothing to warn of.
#[track_caller]
fn after(pass: &impl Pass, text: &str) -> String {
    let ctx = context();
    let mut module = read(&ctx, text).unwrap();
    let warnings = module.run_pass(pass, &Default::default()).unwrap();
    assert!(warnings.is_empty(), "{warnings:?}");
    module.to_string()
}

#[track_caller]
fn lowered(text: &str) -> String {
    after(&ConvertToLlvm::new(), text)
}

fn pieces() -> impl Iterator<Item = &'static str> {
    PROGRAMS.iter().flat_map(|file| file.split("// -----"))
}

#[test]
fn each_program_becomes_llvm_alone_on_each_target() -> Result<()> {
    for target in ["x86_64-linux-gnu", "i686-linux-gnu", "amdgcn-amd-amdhsa", "s390x-linux-gnu"] {
        for piece in pieces() {
            let ctx = context();
            let mut module = read(&ctx, piece)?;
            let warnings =
                module.run_pass(&ConvertToLlvm::new().with_target(target)?, &Default::default())?;
            assert!(warnings.is_empty(), "{warnings:?}");
            assert!(module.root().walk().skip(1).all(|op| op.dialect() == "llvm"), "{module}");
            assert!(llvm_lower::export(&module)?.contains("define void @run()"));
        }
    }
    Ok(())
}

/// These are refused, or else depend on the target and are tested with it.
#[test]
fn the_programs_leave_out_few_ops() {
    let ctx = context();
    let names = |piece| {
        Vec::from_iter(read(&ctx, piece).unwrap().root().walk().map(|op| op.name().to_owned()))
    };
    let used = Vec::from_iter(pieces().flat_map(names));
    let dialects =
        ["func", "arith", "math", "index", "ub", "cf", "scf", "affine", "memref", "vector"];
    let all =
        dialects.iter().flat_map(|name| ir_ops::def::lookup_dialect(&ctx, name).unwrap().all_ops());
    let unused = all.map(|op| op.name).filter(|name| !used.iter().any(|it| it == name));
    insta::assert_snapshot!(Vec::from_iter(unused).join("\n"));
}

const LOOPS: &str = "func.func @f(%m: memref<?x8xf32>, %n: index) -> f32 {
    %zero = arith.constant 0.0 : f32
    %sum = affine.for %i = 0 to %n step 2 iter_args(%s = %zero) -> f32 {
        %x = affine.load %m[%i floordiv 8, %i mod 8] : memref<?x8xf32>
        %y = affine.if affine_set<(i) : (i - 4 >= 0)>(%i) -> f32 {
            affine.yield %x : f32
        } else {
            affine.yield %s : f32
        }
        affine.yield %y : f32
    }
    return %sum : f32
}";

#[test]
fn affine_and_scf_are_lowered_alone() {
    let structured = after(&LowerAffine, LOOPS);
    insta::assert_snapshot!(format!("{structured}{}", after(&ConvertScfToCf, &structured)));
}

#[test]
fn a_view_costs_only_its_arithmetic() {
    let text = "func.func @f(%m: memref<4x6xi32>, %i: index) -> i32 {
        %back = memref.subview %m[%i, 5] [1, 3] [1, -2] : memref<4x6xi32> to memref<3xi32, strided<[-2], offset: ?>>
        %x = memref.load %back[%i] : memref<3xi32, strided<[-2], offset: ?>>
        return %x : i32
    }";
    let printed = lowered(text);
    assert!(!printed.contains("nuw"), "a negative stride wraps as an unsigned number");
    insta::assert_snapshot!(printed);
}

#[test]
fn memrefs_cross_calls_as_in_mlir() {
    let text = "func.func private @get(memref<?xf32>, i8 {llvm.signext}) -> memref<f32> attributes {llvm.emit_c_interface}
    func.func @f(%m: memref<?xf32>, %x: i8) -> (memref<f32>, i8) attributes {llvm.emit_c_interface} {
        %cell = call @get(%m, %x) : (memref<?xf32>, i8) -> memref<f32>
        return %cell, %x : memref<f32>, i8
    }";
    insta::assert_snapshot!(lowered(text));
}

#[test]
fn what_is_already_lowered_is_joined_without_casts() {
    let text = "llvm.func @malloc(i64) -> !llvm.ptr
    llvm.func @f(%n: i64) -> i64 {
        %size = builtin.unrealized_conversion_cast %n : i64 to index
        %m = memref.alloc(%size) : memref<?xi8>
        %whole = builtin.unrealized_conversion_cast %m : memref<?xi8> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
        %same = llvm.extractvalue %whole[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
        llvm.return %same : i64
    }";
    let printed = lowered(text);
    assert_eq!(lowered(&printed), printed);
    insta::assert_snapshot!(printed);
}

#[test]
fn a_loop_keeps_its_annotation() {
    let text = "func.func @f(%n: index) {
        affine.for %i = 0 to %n {} {hint = #llvm.loop_annotation<mustProgress = true>}
        return
    }";
    let printed = lowered(text);
    assert_eq!(printed.matches("{loop_annotation = #loop_annotation}").count(), 1, "{printed}");
}
