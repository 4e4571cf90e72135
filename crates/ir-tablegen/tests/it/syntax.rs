//! What the dialect reads, prints and refuses.

use ir_ops::def::{ArgumentDef, lookup_op};

use crate::{DEPOT, context_from, reprint};

#[test]
fn both_forms_print_and_read_back() {
    let (ctx, mut shown) = (context_from(DEPOT), String::new());
    for piece in include_str!("inputs/depot.mlir").split("// -----") {
        let [custom, generic] = [false, true].map(|generic| reprint(&ctx, piece, generic).unwrap());
        assert_eq!(reprint(&ctx, &custom, false).unwrap(), custom);
        assert_eq!(reprint(&ctx, &generic, false).unwrap(), custom);
        shown += &(custom + &generic);
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn near_misses_are_refused() {
    let (ctx, mut lines) = (context_from(DEPOT), include_str!("inputs/faulty.txt").lines());
    let values = lines.next().unwrap();
    let refusal = |op| {
        let error = reprint(&ctx, &format!("{values}\n{op}"), false).expect_err(op);
        format!("{op}\n    {error}\n")
    };
    insta::assert_snapshot!(lines.map(refusal).collect::<String>());
}

#[test]
fn the_property_dictionary_may_not_contradict_the_syntax() {
    let with_year = |year: u32| {
        let audit = format!("depot.audit %f 1999 <{{total = 4, year = {year} : i32}}> : f32");
        reprint(&context_from(DEPOT), &format!("%f = \"my.source\"() : () -> f32\n{audit}"), true)
    };
    assert!(with_year(1999).unwrap().contains("year = 1999 : i32"));
    let error = with_year(2000).unwrap_err().to_string();
    assert!(error.contains("is given two values for `year`"), "{error}");
}

#[test]
fn a_row_keeps_the_order_of_its_arguments() {
    let ctx = context_from(DEPOT);
    let arguments = lookup_op(&ctx, "depot.unpack").unwrap().def().arguments();
    assert!(arguments.into_iter().map(ArgumentDef::name).eq(["side", "crate"]));
}

#[test]
fn a_native_property_takes_any_integer_that_fits_and_starts_at_zero() {
    let text = r#"%f = "my.source"() : () -> f32
        "depot.audit"(%f) <{step = 9 : i64, year = 1 : i32}> : (f32) -> ()"#;
    let printed = reprint(&context_from(DEPOT), text, false).unwrap();
    assert!(
        printed.contains("1 <{floor = 0 : i32, step = 9 : i32, total = 0 : i64}>"),
        "{printed}"
    );
}

/// MLIR reads this, and moves an operand to the other group.
#[test]
fn groups_that_must_have_one_size_are_not_regrouped() {
    let text = r#"%k = "my.source"() : () -> i8
        %0 = depot.sort (%k, %k, %k) (%k) : (i8, i8, i8) (i8) -> (f32)"#;
    let error = reprint(&context_from(DEPOT), text, false).unwrap_err();
    assert_eq!(error.message(), "`depot.sort` needs its groups of operands to have one size");
}
