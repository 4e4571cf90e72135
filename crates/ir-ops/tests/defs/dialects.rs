//! `arith`, `index`, `math` and `ub`. The snapshots are what `mlir-opt` 22 prints.

use ir_ops::def;

use crate::{context, custom, generic, parse};

#[test]
fn every_definition_is_whole() {
    let mut ctx = context();
    ir_ops::dialects::affine::register(&mut ctx);
    ir_ops::dialects::scf::register(&mut ctx);
    assert_eq!(def::dialects(&ctx).len(), 9);
    for op in def::dialects(&ctx).iter().flat_map(|dialect| dialect.ops) {
        def::lookup_op(&ctx, op.name).unwrap().validate(&ctx).unwrap();
    }
}

#[test]
fn both_forms_print_and_read_back() {
    let inputs = [
        ("arith", include_str!("inputs/arith.mlir")),
        ("others", include_str!("inputs/others.mlir")),
    ];
    let ctx = context();
    for (name, text) in inputs {
        let module = parse(&ctx, text).unwrap();
        let (short, generic) = (custom(&module), generic(&module));
        insta::assert_snapshot!(format!("{name}_custom"), short);
        insta::assert_snapshot!(format!("{name}_generic"), generic);
        for printed in [&short, &generic] {
            assert_eq!(custom(&parse(&ctx, printed).unwrap()), short);
        }
    }
}

const ARGUMENTS: &str = "%i: i32, %u: ui32, %f: f32, %x: index, %c: i1, %v: vector<4xi32>, \
    %m: vector<2xi1>, %t: tensor<4xi32>, %d: tensor<?xi32>, %w: vector<4xf32>";

fn in_function(op: &str) -> String {
    format!("func.func @f({ARGUMENTS}) {{\n{op}\nreturn\n}}")
}

#[test]
fn faults_are_named() {
    let ctx = context();
    let mut report = String::new();
    for op in include_str!("inputs/faults.txt").lines() {
        let error = parse(&ctx, &in_function(op)).map(drop).expect_err(op);
        assert_eq!(error.position().map(|at| at.line), Some(2), "{op}");
        report += &format!("{op}\n    {}\n", error.message());
    }
    insta::assert_snapshot!(report);
}

#[test]
fn an_op_whose_syntax_would_lose_a_type_prints_in_the_generic_form() {
    let op = r#""arith.andi"(%t, %d) : (tensor<4xi32>, tensor<?xi32>) -> tensor<4xi32>"#;
    let ctx = context();
    let printed = custom(&parse(&ctx, &in_function(op)).unwrap());
    assert!(printed.contains(r#""arith.andi"(%arg7, %arg8)"#), "{printed}");
}

#[test]
fn a_segment_with_too_many_operands_is_kept_with_a_warning() {
    let op = r#""cf.cond_br"(%c, %c)[^a, ^a] <{operandSegmentSizes = array<i32: 2, 0, 0>}> : (i1, i1) -> ()"#;
    let ctx = context();
    let module = parse(&ctx, &in_function(&format!("{op}\n^a:"))).unwrap();
    let warnings = module.verify(&Default::default()).unwrap();
    let messages: Vec<_> = warnings.iter().map(|warning| warning.message()).collect();
    assert_eq!(messages, ["`cf.cond_br` has more than one operand for `condition`"]);
    assert!(custom(&module).contains(r#""cf.cond_br"(%arg4, %arg4)"#));
}

#[test]
fn inherent_attributes_move_into_properties() {
    let cases = [
        (r#""index.constant"() {value = 2 : index} : () -> index"#, 2),
        (r#""index.constant"() <{value = 1 : index}> {value = 2 : index} : () -> index"#, 1),
        ("index.constant {value = 2 : index} 1", 2),
    ];
    let ctx = context();
    for (op, value) in cases {
        let expected = format!(r#""index.constant"() <{{value = {value} : index}}> : () -> index"#);
        assert!(generic(&parse(&ctx, op).unwrap()).contains(&expected), "{op}");
    }
}

#[test]
fn a_multiple_of_vscale_is_named_after_it() {
    let text = r#"%s = "vector.vscale"() : () -> index
        %c = arith.constant 4 : index
        %p = arith.muli %s, %c : index"#;
    let ctx = context();
    assert!(custom(&parse(&ctx, text).unwrap()).contains("%c4_vscale = arith.muli"));
}

#[test]
fn each_part_of_a_dialect_checks_the_carriers_of_its_attributes() {
    static LENIENT: def::DialectDef = def::DialectDef::new("toy", &[]).verify_carriers(|_| Ok(()));
    static STRICT: def::DialectDef =
        def::DialectDef::new("toy", &[]).verify_carriers(|ops| Err(ops[0].error("is marked")));
    let mut ctx = context();
    LENIENT.register(&mut ctx);
    STRICT.register(&mut ctx);
    let error = parse(&ctx, "module attributes {toy.mark} {}").unwrap_err();
    assert_eq!(error.message(), "`builtin.module` is marked");
}
