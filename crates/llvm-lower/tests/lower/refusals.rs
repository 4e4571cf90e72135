//! What cannot be lowered.

use ir_ops::Pass;
use llvm_lower::{ConvertScfToCf, ConvertToLlvm};

use crate::{context, lowered, read};

/// The error, which must leave the module as it was.
#[track_caller]
pub fn refusal(pass: &impl Pass, text: &str) -> String {
    let ctx = context();
    let mut module = read(&ctx, text).unwrap();
    let before = module.to_string();
    let error = module.run_pass(pass, &Default::default()).expect_err(text);
    assert_eq!(module.to_string(), before);
    format!("{error}\n")
}

#[test]
fn an_op_is_named_at_its_place() {
    let arguments = "%n: index, %m: memref<4xf32>, %square: vector<2x2xf32>, %small: f8E5M2";
    let ops = [
        r#""toy.print"(%n) : (index) -> ()"#,
        "%0 = arith.addf %square, %square : vector<2x2xf32>",
        "%0 = arith.addf %small, %small : f8E5M2",
        "%0 = arith.constant dense<1> : tensor<2xi8>",
        "%0 = memref.alloc() : memref<4xf32, affine_map<(i) -> (i floordiv 2)>>",
        r#"%0 = memref.alloc() : memref<4xf32, "fast">"#,
        "%0 = memref.alloc() : memref<4000000000x4xf32>",
        "%0 = affine.apply affine_map<(i) -> (i mod 0)>(%n)",
        "%0 = builtin.unrealized_conversion_cast %n : index to i64  llvm.return %0 : i64 ^next:",
        "memref.dma_wait %m[%n], %n : memref<4xf32>",
        "%0 = vector.step : vector<2000000xindex>",
        "%0 = memref.alloc() : memref<4xf32, #gpu.address_space<workgroup>>",
    ];
    let pass = ConvertToLlvm::new().with_target("i686-linux-gnu").unwrap();
    let function = |op| {
        format!("func.func @f({arguments}) {{\naffine.for %i = 0 to %n {{}}\n{op}\nreturn\n}}")
    };
    insta::assert_snapshot!(String::from_iter(ops.map(|op| refusal(&pass, &function(op)))));
}

#[test]
fn a_fault_of_the_module_is_named() {
    let texts = [
        "func.func private @f(tensor<2xf32>)",
        "func.func private @f() attributes {llvm.bareptr}",
        "func.func @free(%m: memref<f32>) {\nmemref.dealloc %m : memref<f32>\nreturn\n}",
        "func.func @erf(%x: f64) -> f64 {\n%y = math.erf %x : f64\nreturn %y : f64\n}",
        "func.func private @f() attributes {llvm.emit_c_interface}\nfunc.func private @_mlir_ciface_f()",
        "module {\nmodule attributes {llvm.data_layout = \"p:16:16\"} {}\n}",
        "memref.global @g : memref<f32> = dense_resource<missing>",
    ];
    insta::assert_snapshot!(String::from_iter(texts.map(|it| refusal(&ConvertToLlvm::new(), it))));
}

#[test]
fn a_view_of_packed_elements_is_refused() {
    let view = |shape: &str| {
        format!(
            "func.func @f(%bytes: memref<64xi8>, %i: index) {{
            %0 = memref.view %bytes[%i][] : memref<64xi8> to memref<{shape}>
            return }}"
        )
    };
    let errors = ["128xi4", "8xi2", "8xf6E2M3FN", "512xi1", "21xi24"]
        .map(|shape| refusal(&ConvertToLlvm::new(), &view(shape)));
    insta::assert_snapshot!(errors.concat());
    for shape in ["64xi1", "16xi24", "16xvector<8xi4>"] {
        lowered(&view(shape));
    }
}

#[test]
fn branches_need_room() {
    let text = "func.func @f(%c: i1) {\naffine.for %i = 0 to 2 {\nscf.if %c {}\n}\nreturn\n}";
    let error = refusal(&ConvertScfToCf, text);
    assert!(error.contains("3:1: `scf.if` needs branches, but `affine.for` around it"), "{error}");
}

#[test]
fn the_dialects_must_be_registered() {
    let ctx = ir_attrs::Context::new();
    let error = ConvertToLlvm::new().run(&mut ir_ops::Module::new(&ctx)).unwrap_err();
    assert!(error.message().contains("llvm_lower::register"), "{error}");
}
