//! Ops and properties that a registered dialect lacks.

use ir_attrs::Attr;
use ir_ops::dialects::arith::AddFOp;
use ir_ops::{OpState, VerifyOptions};

use crate::{context, custom, read};

const NEWER: &str = r#"module {
  "func.func"() <{function_type = (f32) -> f32, noinline, sym_name = "f"}> ({
  ^bb0(%arg0: f32):
    %0 = "arith.addf"(%arg0, %arg0) <{fastmath = #arith.fastmath<none>, roundingmode = 2 : i32}> : (f32, f32) -> f32
    %1 = "arith.addf"(%0, %0) <{roundingmode = 1 : i32}> : (f32, f32) -> f32
    %2 = "arith.flush_denormals"(%1) : (f32) -> f32
    %3 = "arith.flush_denormals"(%2) : (f32) -> f32
    %4 = "arith.adddf"(%3, %3) : (f32, f32) -> f32
    %5 = func.call @f(%4) : (f32) -> f32
    %6 = "arith.bitcast"(%5) <{exact}> : (f32) -> f32
    func.return %6 : f32
  }) : () -> ()
}
"#;

#[test]
fn they_are_kept_with_one_warning_for_each_name() {
    let ctx = context();
    let module = read(&ctx, NEWER).unwrap();
    assert_eq!(custom(&module).trim_end(), NEWER.trim_end());
    let warnings = module.verify(&VerifyOptions::default()).unwrap();
    insta::assert_snapshot!(warnings.iter().map(|it| format!("{it}\n")).collect::<String>());
}

#[test]
fn an_op_is_unknown_to_passes_until_its_unknown_property_is_removed() {
    let ctx = context();
    let mut module = read(&ctx, NEWER).unwrap();
    let add = module.root().walk().find(|op| op.name() == AddFOp::NAME).unwrap();
    assert!(add.is_unrecognized() && AddFOp::cast(add).is_none() && !add.is_effect_free());
    let add = add.id();
    assert!(module.remove_property(add, "roundingmode").unwrap());
    assert!(AddFOp::cast(module.op(add)).is_some());
}

#[test]
fn a_built_op_keeps_an_unknown_property() {
    let ctx = context();
    let mut module = read(&ctx, "").unwrap();
    let mut state = OpState::new(&ctx, "func.return");
    state.set_property(ctx.name("tail"), Attr::UNIT);
    let op = module.create_op(state).unwrap();
    assert_eq!(module.op(op).property("tail"), Some(Attr::UNIT));
}
