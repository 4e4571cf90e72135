//! Threads change nothing in the lowered module, nor in its LLVM IR.

use ir_attrs::{Result, Thresholds};
use ir_ops::Pass;
use llvm_lower::{ConvertToLlvm, ExportOptions};

use crate::{PROGRAMS, context, read};

const SHARING: &str = "
    memref.global constant @table : memref<2xi32> = dense<[1, 2]>
    func.func @first(%n: index, %x: f32) -> f32 attributes {llvm.emit_c_interface} {
      %m = memref.alloc(%n) : memref<?xf32>
      call @second(%m) : (memref<?xf32>) -> ()
      %y = math.exp %x : f32
      return %y : f32
    }
    func.func @second(%m: memref<?xf32>) {
      %other = memref.alloc() : memref<4xf32>
      %table = memref.get_global @table : memref<2xi32>
      memref.dealloc %m : memref<?xf32>
      return
    }";

fn on(threads: usize, text: &str) -> Result<[String; 2], String> {
    let (mut ctx, mut options) = (context(), ExportOptions::default());
    ctx.set_thresholds(Thresholds::Tiny);
    options.threads = threads;
    let run = || {
        let mut module = read(&ctx, text)?;
        ConvertToLlvm::new().run_on_threads(&mut module, threads)?;
        module.verify(&Default::default())?;
        Result::Ok([module.to_string(), llvm_lower::export_with(&module, &options)?])
    };
    run().map_err(|error: ir_attrs::Error| error.to_string())
}

#[test]
fn functions_that_share_declarations_are_lowered_and_written_apart() {
    cov_mark::check!(ran_in_parts);
    cov_mark::check!(exported_on_threads);
    assert_eq!(on(2, SHARING).unwrap(), on(1, SHARING).unwrap());
}

#[test]
fn what_concerns_the_whole_module_comes_out_the_same() {
    let additions = [
        "func.func private @malloc(i64) -> !llvm.ptr",
        "func.func @free(%x: i1) { return }",
        "func.func private @_mlir_ciface_first()",
        "func.func @a(%c: i1) { cf.assert %c, \"a\"  return }
         func.func @b(%c: i1) { cf.assert %c, \"b\"  return }",
        "func.func private @log(i32) attributes {func.varargs = true}
         func.func @a(%x: i32) { call @log(%x) : (i32) -> ()  return }",
        "llvm.func @a(!llvm.struct<\"one\", (i8)>)  llvm.func @b(!llvm.struct<\"two\", (i8)>)",
        "func.func @a() { \"other.op\"() : () -> ()  return }",
    ];
    let texts = additions.map(|addition| format!("{SHARING}\n{addition}"));
    for text in texts.iter().map(String::as_str).chain(PROGRAMS.iter().copied()) {
        assert_eq!(on(2, text), on(1, text), "{text}");
    }
}
