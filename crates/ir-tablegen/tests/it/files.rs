//! Files that need C++, that are damaged, or that meet other definitions.

use std::sync::LazyLock;

use ir_attrs::{Context, ErrorKind, KindDef, KindTable};
use ir_ops::def::{DialectDef, OpDef};
use ir_tablegen::{Definitions, summarize};

use crate::{DEPOT, context_from, reprint};

/// The file with one spelling changed.
fn edited(old: &str, new: &str) -> String {
    assert!(DEPOT.contains(old), "{old}");
    DEPOT.replace(old, new)
}

fn load(json: &str) -> ir_attrs::Result<Vec<String>> {
    Ok(summarize(&Definitions::from_json(json.as_bytes())?.register(&mut Context::new())?))
}

#[test]
fn what_needs_cpp_is_named_and_the_rest_still_works() {
    let json = edited("$side $crate", "custom<Side>($side) $crate")
        .replace(".getNumElements()", ".getLuck()")
        .replace("\"-1\"", "\"lowestRank()\"");
    insta::assert_snapshot!(load(&json).unwrap().join("\n"));

    let ctx = context_from(&json);
    let text = r#"%v = "my.source"() : () -> vector<3xf16>
        %c = depot.pack %v : vector<3xf16> -> <1 of i8>
        %g = "depot.unpack"(%c) <{side = #depot<side left>}> : (!depot.crate<1 of i8>) -> i8"#;
    assert!(reprint(&ctx, text, false).unwrap().contains("\"depot.unpack\"(%1)"));
    assert!(reprint(&ctx, &text.replace("f16", "f32"), false).is_err());
    assert_eq!(
        reprint(&ctx, "depot.unpack left", false).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

#[test]
fn a_type_with_its_syntax_in_cpp_is_text_even_without_its_name() {
    let ctx = context_from(&edited("$slots `of` $content", "custom<Load>($slots, $content)"));
    let text =
        "%v = \"my.source\"() : () -> vector<2xi8>\n%c = depot.pack %v : vector<2xi8> -> <2 ? x>";
    assert!(reprint(&ctx, text, false).unwrap().contains("-> <2 ? x>"));
    assert!(reprint(&ctx, text, true).unwrap().contains("-> !depot.crate<2 ? x>"));
}

#[test]
fn a_bad_file_is_an_error_that_says_why() {
    let circular = r#"{"!instanceof": {"Op": ["A"]}, "D": {"name": "d"},
        "A": {"opDialect": {"def": "D"}, "opName": "a", "results": {"args": [[{"def": "T"}, "r"]]}},
        "T": {"predicate": {"def": "P"}}, "K": {"!name": "PredCombinerAnd"},
        "P": {"kind": {"def": "K"}, "children": [{"def": "P"}, {"def": "P"}]}}"#;
    let files = [
        include_str!("inputs/depot.td"),
        &DEPOT[..100],
        "[1, 2]",
        r#"{"!instanceof": {}}"#,
        circular,
        &edited(r#""opName":"ship""#, r#""opName":"pack""#),
        &edited(r#""opName":"ship""#, r#""opName":"\u001b[2J""#),
    ];
    insta::assert_snapshot!(files.map(|json| load(json).unwrap_err().to_string()).join("\n"));
}

#[test]
fn no_missing_record_causes_a_panic() {
    let lines: Vec<_> = DEPOT.lines().collect();
    let loads =
        |gone: &usize| load(&[&lines[..*gone], &lines[gone + 1..]].concat().concat()).is_ok();
    let tried: Vec<_> = (3..lines.len() - 2).step_by(7).collect();
    let loaded = tried.iter().filter(|gone| loads(gone)).count();
    assert!(loaded > 0 && loaded < tried.len(), "{loaded} of {}", tried.len());
}

#[test]
fn the_same_definitions_merge_and_different_ones_are_refused() {
    let mut ctx = context_from(DEPOT);
    let mut add = |json: &str| Definitions::from_json(json.as_bytes())?.register(&mut ctx);
    assert_eq!(add(DEPOT).unwrap(), []);
    assert_eq!(add(&edited(r#""opName":"ship""#, r#""opName":"send""#)).unwrap(), []);
    let error = add(&edited("`urgent` $urgent", "`soon` $urgent")).unwrap_err();
    assert_eq!(error.message(), "`depot.ship` has another definition already");
    assert!(reprint(&ctx, "%0 = depot.send urgent\n%1 = depot.ship urgent", false).is_ok());
}

#[test]
fn a_compiled_in_op_wins_and_its_dialect_gains_the_others() {
    let json = edited(r#""name":"depot""#, r#""name":"ub""#)
        .replace(r#""opName":"ship""#, r#""opName":"poison""#);
    let mut ctx = Context::new();
    ir_ops::dialects::ub::register(&mut ctx);
    let gaps = Definitions::from_json(json.as_bytes()).unwrap().register(&mut ctx).unwrap();
    assert_eq!(summarize(&gaps), ["these keep the definition that is built in: `ub.poison`"]);
    assert!(reprint(&ctx, "%0 = ub.poison : i8\nub.hall @h {}, {}", false).is_ok());
}

#[test]
fn a_parameter_keeps_the_part_of_its_constraint_that_needs_no_cpp() {
    let ctx = context_from(&edited(".getNumElements()", ".getLuck()"));
    assert!(ctx.parse_type("!depot.tank<f16, vector<3xi1>>").is_ok());
    assert!(ctx.parse_type("!depot.tank<f16, tensor<2xi1>>").is_err());
    assert!(ctx.parse_type("!depot.tank<f64, vector<2xi1>>").is_err());
}

#[test]
fn a_branch_whose_operands_only_cpp_knows_is_a_gap() {
    let notes = load(&edited("IsIsolatedFromAbove", "BranchOpInterface")).unwrap();
    assert_eq!(notes, ["these traits are not checked: `BranchOpInterface`"]);
}

#[test]
fn an_unsigned_parameter_is_never_negative() {
    let error = context_from(DEPOT).parse_type("!depot.crate<-1 of i8>").unwrap_err();
    assert_eq!(error.message(), "this number cannot be negative");
}

#[test]
fn a_file_replaces_deferred_rows_and_kinds_and_leaves_the_others() {
    static SHIP: OpDef = OpDef::new("depot.ship").format("`by` `air` attr-dict");
    static WAIT: OpDef = OpDef::new("depot.wait").format("attr-dict");
    static ROWS: DialectDef = DialectDef::new("depot", &[&SHIP, &WAIT]);
    static BUILT_IN: DialectDef = DialectDef::new("depot", &[]).deferred(|| &ROWS);
    static KINDS: LazyLock<KindTable> = LazyLock::new(|| {
        let mut kinds = KindTable::default();
        kinds.define(KindDef::ty("depot.crate", [], "").unwrap());
        kinds
    });
    let mut ctx = Context::new();
    BUILT_IN.register(&mut ctx);
    ctx.defer_kinds("depot", || &KINDS);
    assert!(reprint(&ctx, "depot.ship by air", false).is_ok());
    assert_eq!(Definitions::from_json(DEPOT.as_bytes()).unwrap().register(&mut ctx).unwrap(), []);
    assert!(reprint(&ctx, "%0 = depot.ship urgent\ndepot.wait", false).is_ok());
    assert!(ctx.parse_type("!depot.crate<1 of i8>").is_ok());
}
