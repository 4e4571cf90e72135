//! Attributes, types and enum cases that a registered dialect lacks.

use ir_ops::VerifyOptions;

use crate::{context, custom, read};

const NEWER: &str = r#"module {
  func.func @f(%arg0: f32, %arg1: i32, %arg2: !arith.fixed<8>) -> !arith.fixed<8> {
    %0 = "arith.addf"(%arg0, %arg0) <{fastmath = #arith.fastmath<nnan, newflag>}> : (f32, f32) -> f32
    %1 = "math.exp"(%0) <{fastmath = #arith.fastmath<newflag>}> : (f32) -> f32
    %2 = "arith.mulf"(%1, %1) <{fastmath = #arith.fastmath<contrat>}> : (f32, f32) -> f32
    %3 = "arith.cmpi"(%arg1, %arg1) <{predicate = 10 : i64}> : (i32, i32) -> i1
    %4 = "arith.cmpi"(%3, %3) <{predicate = 10 : i64}> : (i1, i1) -> i1
    %5 = "arith.select"(%4, %arg2, %arg2) : (i1, !arith.fixed<8>, !arith.fixed<8>) -> !arith.fixed<8>
    %6 = "math.exp"(%5) <{fastmath = #arith.fastmath<none>}> : (!arith.fixed<8>) -> !arith.fixed<8>
    %7 = call @f(%2, %arg1, %6) {note = [#arith.overflw<nsw>]} : (f32, i32, !arith.fixed<8>) -> !arith.fixed<8>
    return %7 : !arith.fixed<8>
  }
}
"#;

#[test]
fn they_are_kept_with_one_warning_for_each_name() {
    let ctx = context();
    let module = read(&ctx, NEWER).unwrap();
    assert_eq!(custom(&module).trim_end(), NEWER.trim_end());
    let warnings = module.verify(&VerifyOptions::default()).unwrap();
    insta::assert_snapshot!(warnings.iter().map(|it| format!("{it}\n")).collect::<String>());
    // Only the ops that merely pass such values on are still understood.
    let known = module.root().walk().filter(|op| !op.is_unrecognized()).map(|op| op.name());
    assert!(known.eq(["builtin.module", "func.func", "func.call", "func.return"]));
    // A module that has none is not blamed for what its context has seen.
    assert_eq!(read(&ctx, "module {}").unwrap().verify(&VerifyOptions::default()).unwrap(), []);
}

#[test]
fn an_op_is_known_again_only_if_nothing_of_it_is_newer() {
    let ctx = context();
    let mut module = read(&ctx, NEWER).unwrap();
    let exps = module.root().walk().filter(|op| op.name() == "math.exp");
    let exps = Vec::from_iter(exps.map(|op| op.id()));
    exps.iter().for_each(|&op| assert!(module.remove_property(op, "fastmath").unwrap()));
    assert!(exps.iter().map(|&op| module.op(op).is_unrecognized()).eq([false, true]));
}

#[test]
fn faulty_values_and_custom_syntax_are_still_refused() {
    let ctx = context();
    for op in [
        r#""arith.cmpi"(%a, %a) <{predicate = -1 : i64}> : (i32, i32) -> i1"#,
        r#""arith.cmpi"(%a, %a) <{predicate = 10 : i32}> : (i32, i32) -> i1"#,
        r#""arith.addi"(%a, %a) <{overflowFlags = #arith.overflow<1>}> : (i32, i32) -> i32"#,
        r#""arith.addi"(%a, %a) <{overflowFlags = #arith.overflow<new}> : (i32, i32) -> i32"#,
        "arith.addi %a, %a overflow<new> : i32",
        "arith.index_cast %a : i32 to !arith.new",
    ] {
        let text = format!("func.func @f(%a: i32) {{ %0 = {op} return }}");
        let module = ir_ops::parse(&ctx, &text, &Default::default());
        assert!(module.and_then(|it| it.verify(&VerifyOptions::default())).is_err(), "{op}");
    }
}

#[test]
fn a_new_case_in_an_array_is_kept_too() {
    let text = r#"%0 = "affine.parallel"() <{reductions = [0, 99]}> ({}) : () -> f32"#;
    let ctx = context();
    let warnings = read(&ctx, text).unwrap().verify(&VerifyOptions::default()).unwrap();
    assert!(warnings[0].message().contains("has 99, which is no case of `AtomicRMWKind`"));
}
