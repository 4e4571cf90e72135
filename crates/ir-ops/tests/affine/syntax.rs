//! Both syntaxes of every op, and the typed views.

use ir_ops::def::{Effect, lookup_op};
use ir_ops::dialects::affine::{self, AffineDmaStartOp, AffineForOp};

use crate::{context, function, parse, print};

const EVERY_OP: &str = include_str!("every_op.mlir");

#[test]
fn every_op_is_complete_and_reads_back() {
    let ctx = context();
    let module = parse(&ctx, EVERY_OP).unwrap();
    for def in affine::OPS {
        lookup_op(&ctx, def.name).unwrap().validate(&ctx).unwrap();
        assert!(module.root().walk().any(|op| op.name() == def.name), "{}", def.name);
    }
    let (custom, generic) = (print(&module, false), print(&module, true));
    assert_eq!(print(&parse(&ctx, &custom).unwrap(), true), generic);
    assert_eq!(print(&parse(&ctx, &generic).unwrap(), false), custom);
    insta::assert_snapshot!("custom", custom);
    insta::assert_snapshot!("generic", generic);
}

/// MLIR 22 prints the first subscript and cannot read it. It takes the second for `%r#1` twice.
#[test]
fn results_of_one_op_are_distinct_subscripts() {
    let ctx = context();
    for (written, printed) in [("%r#0 + %r#1", "[%0#0 + %0#1]"), ("%r#1 + %r", "[%0#1 + %0#0]")] {
        let body = format!(
            "%r:2 = affine.delinearize_index %n into (4) : index, index
             affine.load %m[{written}] : memref<?xf32>"
        );
        assert!(print(&parse(&ctx, &function(&body)).unwrap(), false).contains(printed));
    }
}

/// MLIR 22 drops the attribute, or prints text that it cannot read.
#[test]
fn nothing_is_lost_where_the_custom_form_has_no_room() {
    let ctx = context();
    for body in [
        "affine.for %i = 0 to 2 { affine.yield {note} }",
        r#""affine.dma_wait"(%m, %n) {tag_map = affine_map<() -> (0)>, note} : (memref<?xf32>, index) -> ()"#,
        r#""affine.for"() <{lowerBoundMap = affine_map<() -> (9)>, upperBoundMap = affine_map<() -> (0)>,
            step = -1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%i: index): affine.yield }) : () -> ()"#,
    ] {
        let module = parse(&ctx, &function(body)).unwrap();
        assert_eq!(
            print(&parse(&ctx, &print(&module, false)).unwrap(), true),
            print(&module, true)
        );
    }
}

#[test]
fn a_dma_divides_its_operands() {
    let ctx = context();
    let module = parse(&ctx, EVERY_OP).unwrap();
    let &[a, fast, tag, n] = module.body().unwrap().first_op().unwrap().region(0).arguments()
    else {
        panic!("the function has four arguments");
    };
    let starts: Vec<_> = module.root().walk().filter_map(AffineDmaStartOp::cast).collect();
    assert_eq!(starts[0].stride().unwrap(), None);
    assert_eq!(starts[1].stride().unwrap().unwrap().0, n);
    assert_eq!(starts[1].element_count(), starts[0].element_count());
    assert_eq!(starts[1].source().unwrap().memref, fast);
    assert_eq!(starts[1].destination().unwrap().indices[1..], [n]);
    let effects = [
        (Effect::Read, Some(a)),
        (Effect::Write, Some(fast)),
        (Effect::Read, Some(tag)),
        (Effect::Write, Some(tag)),
    ];
    assert_eq!(starts[0].effects().unwrap(), effects);
}

#[test]
fn constant_trip_counts() {
    let ctx = context();
    for (range, count) in [
        ("0 to 10 step 3", Some(4)),
        ("5 to -5", Some(0)),
        ("-9223372036854775807 to 9223372036854775807", Some(u64::MAX - 1)),
        ("0 to 10 step 0", None),
        ("0 to %n", None),
    ] {
        let module = parse(&ctx, &function(&format!("affine.for %i = {range} {{}}"))).unwrap();
        let view = module.root().walk().find_map(AffineForOp::cast).unwrap();
        assert_eq!(view.constant_trip_count(), count, "{range}");
    }
}
