use crate::export;

#[test]
fn block_arguments_become_phis_with_one_value_for_each_predecessor() {
    insta::assert_snapshot!(export(
        "llvm.func @f(%c: i1, %x: i32) -> i32 {
          llvm.br ^last
        ^join(%a: i32):
          %sum = llvm.add %a, %four overflow<nsw> : i32
          llvm.return %sum : i32
        ^last:
          %two = llvm.mlir.constant(2 : i32) : i32
          %four = llvm.mul %two, %two : i32
          llvm.cond_br %c weights([9, 1]), ^join(%x : i32), ^join(%two : i32)
        }"
    ));
}

#[test]
fn calls_atomics_and_exceptions() {
    insta::assert_snapshot!(export(
        r#"
        llvm.func @print(!llvm.ptr {llvm.nocapture}, ...) -> i32
        llvm.func @personality(...) -> i32
        llvm.func @llvm.sqrt.f32(f32) -> f32
        llvm.func internal fastcc @f(%p: !llvm.ptr, %x: f32) attributes {personality = @personality, passthrough = ["cold", ["k", "v"]]} {
          %null = llvm.mlir.zero : !llvm.ptr
          %0 = llvm.intr.sqrt(%x) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32) -> f32
          %1 = llvm.intr.maxnum(%x, %0) : (f32, f32) -> f32
          %2 = llvm.atomicrmw volatile fadd %p, %1 syncscope("agent") acq_rel : !llvm.ptr, f32
          llvm.inline_asm has_side_effects "nop\0A", "r" %p : (!llvm.ptr) -> ()
          %3 = llvm.invoke @print(%p, %2) to ^done unwind ^caught vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f32) -> i32
        ^done:
          llvm.return
        ^caught:
          %4 = llvm.landingpad cleanup (catch %null : !llvm.ptr) : !llvm.struct<(ptr, i32)>
          llvm.resume %4 : !llvm.struct<(ptr, i32)>
        }"#
    ));
}
