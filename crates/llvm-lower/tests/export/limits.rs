//! Short inputs that stand for very deep or very large outputs.

use ir_attrs::{ErrorKind, Limit};

use crate::{export, try_export};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn a_huge_array_is_written_only_if_it_is_zero() {
    let global = |value| {
        format!(
            "llvm.mlir.global @g(dense<{value}> : tensor<1099511627776xi32>) : !llvm.array<1099511627776 x i32>"
        )
    };
    assert_eq!(export(&global(0)), "@g = global [1099511627776 x i32] zeroinitializer");
    assert_eq!(
        try_export(&global(1)).unwrap_err().kind(),
        ErrorKind::Limit(Limit::ExpandedElements)
    );
}

#[test]
fn an_expression_that_doubles_becomes_instructions() {
    let sums = lines(200, |n| format!("%{} = llvm.add %{n}, %{n} : i64", n + 1));
    let start = "%p = llvm.mlir.addressof @f : !llvm.ptr\n%0 = llvm.ptrtoint %p : !llvm.ptr to i64";
    let text =
        export(&format!("llvm.func @f() -> i64 {{\n{start}\n{sums}llvm.return %200 : i64\n}}"));
    assert!(text.len() < 200_000 && text.matches(" = add i64 ").count() > 180);

    let global =
        format!("llvm.mlir.global @f() : i64 {{\n{start}\n{sums}llvm.return %200 : i64\n}}");
    assert!(try_export(&global).unwrap_err().message().contains("too large"));
}

#[test]
fn deep_debug_information_takes_no_stack() {
    let types = lines(1500, |n| {
        format!("#t{} = #llvm.di_derived_type<tag = DW_TAG_const_type, baseType = #t{n}>", n + 1)
    });
    let calls = lines(1500, |n| format!("#l{} = loc(callsite(#l0 at #l{n}))", n + 1));
    let text = export(&format!(
        "#t0 = #llvm.di_null_type\n{types}#f = #llvm.di_subprogram<name = \"f\", type = <types = #t1500>>
         #l0 = loc(fused<#f>[\"a\":1:1])\n{calls}llvm.func @f() {{ llvm.return loc(#l1500) }} loc(#l0)"
    ));
    assert_eq!(
        (text.matches("DW_TAG_const_type").count(), text.matches("inlinedAt").count()),
        (1500, 1500)
    );
}

#[test]
fn splats_share_one_limit() {
    let mut limits = ir_attrs::Limits::default();
    limits.max_expanded_elements = 100;
    let mut ctx = ir_attrs::Context::with_limits(limits);
    ir_dialects::llvm::register(&mut ctx);
    let global =
        |n| format!("llvm.mlir.global @g{n}(dense<1> : tensor<40xi8>) : !llvm.array<40 x i8>");
    let source = lines(3, global);
    let module = ir_ops::parse(&ctx, &source, &Default::default()).unwrap();
    let error = llvm_lower::export(&module).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::ExpandedElements));
    assert_eq!(error.position().map(|position| position.line), Some(3));
}
