//! Long and deep inputs, on an ordinary stack.

use crate::lowered;

#[test]
fn a_block_may_hold_many_ops_that_branch() {
    let step = "scf.if %c {}\ncf.assert %c, \"no\"\n";
    let printed = lowered(&format!("func.func @f(%c: i1) {{\n{}return\n}}", step.repeat(1500)));
    assert_eq!(printed.matches("llvm.cond_br").count(), 3000);
    assert_eq!(printed.matches("llvm.mlir.global").count(), 1);
}

#[test]
fn an_affine_sum_may_have_thousands_of_terms() {
    let sum = Vec::from_iter((2..2000).map(|divisor| format!("i mod {divisor}"))).join(" + ");
    let text = format!(
        "func.func @f(%i: index) -> index {{
            %0 = affine.apply affine_map<(i) -> ({sum})>(%i)
            return %0 : index
        }}"
    );
    assert_eq!(lowered(&text).matches("llvm.srem").count(), 1998);
}

#[test]
fn a_strided_copy_may_have_a_high_rank() {
    let ty = format!("memref<{}i8, strided<[{}?]>>", "?x".repeat(600), "?, ".repeat(599));
    let text =
        format!("func.func @f(%a: {ty}, %b: {ty}) {{ memref.copy %a, %b : {ty} to {ty} return }}");
    assert_eq!(lowered(&text).matches("llvm.icmp").count(), 600);
}
