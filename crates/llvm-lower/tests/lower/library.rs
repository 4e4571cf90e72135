//! A module's own symbols beside those of the libraries that its code calls.

use ir_attrs::Thresholds;
use ir_ops::Pass;
use llvm_lower::ConvertToLlvm;

use crate::refusals::refusal;
use crate::{after, context, lowered, read};

fn identity(head: &str) -> String {
    format!("func.func {head}(%x: f64) -> f64 {{ return %x : f64 }}\n")
}

fn using(op: &str) -> String {
    format!("func.func @f(%x: f64, %m: memref<f64>) {{\n{op}\nreturn\n}}\n")
}

#[test]
fn a_private_symbol_makes_way() {
    let ops = "%0 = math.cbrt %x : f64  %1 = call @cbrt(%x) : (f64) -> f64  %2 = math.log %x : f64";
    let own = identity("private @cbrt") + &identity("@cbrt.1");
    let printed = lowered(
        &(own + "memref.global \"private\" @log : memref<f32> = uninitialized\n" + &using(ops)),
    );
    for part in
        ["func @cbrt(f64) -> f64\n", "call @cbrt(", "func @cbrt.2(", "call @cbrt.2(", "@log.1("]
    {
        assert!(printed.contains(part), "{part} in {printed}");
    }
}

#[test]
fn a_public_one_is_refused_where_it_could_be_called() {
    let cases = [
        ("@cbrt", "%0 = math.cbrt %x : f64"),
        ("@tanh", "%0 = math.tanh %x : f64"),
        ("@sincos", "%0 = math.cos %x : f64"),
        ("@fmod", "%0 = arith.remf %x, %x : f64"),
        ("@memset", "memref.store %x, %m[] : memref<f64>"),
        ("@putchar", "vector.print %x : f64"),
    ];
    let error = |(name, op)| refusal(&ConvertToLlvm::new(), &(identity(name) + &using(op)));
    insta::assert_snapshot!(String::from_iter(cases.map(error)));
}

#[test]
fn a_public_one_is_otherwise_not_taken_for_the_library() {
    let narrow =
        "%0 = arith.truncf %x : f64 to f32  %1 = math.exp %0 : f32  %2 = math.sqrt %x : f64";
    let printed = lowered(&(identity("@exp") + &identity("@sqrt") + &using(narrow)));
    assert_eq!(printed.matches("passthrough = [\"nobuiltin\"]").count(), 2, "{printed}");
}

#[test]
fn an_allocator_with_the_type_of_c_is_used() {
    let own = "llvm.func @malloc(%n: i64) -> !llvm.ptr {
        %none = llvm.mlir.zero : !llvm.ptr
        llvm.return %none : !llvm.ptr
    }\n";
    let printed = lowered(&(own.to_owned() + &using("%0 = memref.alloc() : memref<f32>")));
    assert!(printed.contains("call @malloc(") && !printed.contains("@malloc."), "{printed}");
}

#[test]
fn threads_change_nothing() {
    let filler = String::from_iter((0..200).map(|n| identity(&format!("@filler{n}"))));
    let call = using("%0 = call @tanh(%x) : (f64) -> f64  %1 = math.tanh %x : f64");
    let cast = "affine.for %i = 0 to 9 {
        %any = memref.cast %m : memref<f64> to memref<*xf64>
        func.call @keep(%any) : (memref<*xf64>) -> ()
    }";
    let keeper =
        "memref.global @kept : memref<memref<*xf64>>\nfunc.func private @keep(memref<*xf64>)\n";
    for text in [
        identity("private @tanh") + &filler + &call,
        identity("@tanh") + &filler + &call,
        keeper.to_owned() + &filler + &using(cast),
        filler.clone() + &using("%0 = arith.truncf %x : f64 to bf16"),
    ] {
        let [one, two] = [1, 2].map(|threads| {
            let mut ctx = context();
            ctx.set_thresholds(Thresholds::Tiny);
            let mut module = read(&ctx, &text).unwrap();
            let outcome = ConvertToLlvm::new().run_on_threads(&mut module, threads);
            outcome.map(|()| module.to_string()).map_err(|error| error.to_string())
        });
        assert_eq!(one, two);
    }
}

#[test]
fn rounding_to_bf16_is_defined_where_llvm_calls_it() {
    let text = using("%0 = arith.truncf %x : f64 to bf16");
    let printed = lowered(&text);
    assert!(printed.contains("weak @__truncsfbf2(") && printed.contains("weak @__truncdfbf2("));
    assert_eq!(lowered(&printed), printed);
    assert!(!lowered(&using("")).contains("__trunc"));
    let on_gpu = ConvertToLlvm::new().with_target("amdgcn-amd-amdhsa").unwrap();
    assert!(!after(&on_gpu, &text).contains("__trunc"));
}
