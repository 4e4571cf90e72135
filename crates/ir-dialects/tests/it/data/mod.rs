//! The dialects that are tables.

mod hooks;

use ir_attrs::Context;
use ir_ops::def::{self, DialectDef};
use ir_ops::{Module, PrintOptions};

use crate::support::{context, print, read};

fn tables(ctx: &Context) -> impl Iterator<Item = &'static DialectDef> {
    def::dialects(ctx).iter().copied().filter(|it| it.ops.is_empty() && it.all_ops().count() > 0)
}

#[test]
fn the_names_are_those_of_the_features() {
    let features =
        include_str!("../../../Cargo.toml").lines().filter_map(|it| it.split_once(" = ["));
    let is_dialect =
        |name: &&str| !name.contains(['-', ' ']) && !["default", "keywords"].contains(name);
    let mut names = Vec::from_iter(features.map(|(name, _)| name).filter(is_dialect));
    names.sort_unstable();
    assert_eq!(names, ir_dialects::NAMES);
}

#[test]
fn every_table_decodes_and_every_row_can_be_used() {
    let mut ctx = Context::new();
    ir_dialects::register_all(&mut ctx);
    assert_eq!(tables(&ctx).count(), 28);
    for dialect in tables(&ctx) {
        assert!(ctx.type_kind(&format!("{}.no_such_type", dialect.name)).is_none());
        for op in dialect.all_ops() {
            let state = ir_ops::OpState::new(&ctx, op.name);
            assert!(state.info().is_some_and(|info| info.is_deferred()), "{}", op.name);
            let text = format!("\"{}\"() : () -> ()", op.name);
            let read = ir_ops::parse(&ctx, &text, &Default::default());
            assert!(read.is_ok(), "{:?}", read.err());
        }
    }
}

/// Each input prints as its snapshot, from the custom and from the generic form.
macro_rules! syntax_tests {
    ($($name:ident: $file:literal)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(in_custom_form(include_str!(concat!("inputs/", $file, ".mlir"))));
        }
    )*};
}

syntax_tests! {
    asynchronous: "async"
    emitc: "emitc"
    hardware: "hardware"
    irdl: "irdl"
    ml_program: "ml_program"
    pdl: "pdl"
    ptr: "ptr"
    shape: "shape"
    shard: "shard"
    smt: "smt"
    sparse_tensor: "sparse_tensor"
    transform: "transform"
    wasmssa: "wasmssa"
    xegpu: "xegpu"
}

fn generic(module: &Module<'_>) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    module.print(&options).unwrap()
}

#[track_caller]
fn in_custom_form(text: &str) -> String {
    let ctx = context();
    let module = read(&ctx, text).unwrap();
    let custom = print(&module);
    let again = read(&ctx, &custom).unwrap();
    assert_eq!(print(&again), custom);
    assert_eq!(print(&read(&ctx, &generic(&module)).unwrap()), custom);
    custom
}

#[test]
fn an_op_that_its_syntax_would_change_stays_generic() {
    let ctx = context();
    let source = r#"%op, %size, %attr, %address = "a.b"() : () -> (!transform.any_op, !transform.param<i64>, !pdl.attribute, ui64)"#;
    for op in [
        r#""emitc.include"() <{include = "a.h"}> {toy.hint} : () -> ()"#,
        r#""emitc.global"() <{sym_name = "g", type = i32, initial_value = 1 : i8}> : () -> ()"#,
        r#""xegpu.create_nd_tdesc"(%address) <{const_strides = array<i64: 1>, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (ui64) -> !xegpu.tensor_desc<8xf32>"#,
        r#""shard.grid"() <{sym_name = "g", shape = array<i64: -2>}> : () -> ()"#,
        r#""wasmssa.import_global"() <{sym_name = "g", importName = "a", moduleName = "b", type = i32}> {toy.hint} : () -> ()"#,
        r#""pdl.operation"(%attr) <{attributeValueNames = [], operandSegmentSizes = array<i32: 0, 1, 0>}> : (!pdl.attribute) -> !pdl.operation"#,
        r#""transform.get_result"(%op) <{is_all, raw_position_list = array<i64: 1>}> : (!transform.any_op) -> !transform.any_value"#,
        r#""transform.structured.split"(%op, %size) <{dimension = 0, static_chunk_sizes = 4}> : (!transform.any_op, !transform.param<i64>) -> !transform.any_op"#,
        r#""transform.apply_registered_pass"(%op, %size) <{pass_name = "cse", options = {a = 1}}> : (!transform.any_op, !transform.param<i64>) -> !transform.any_op"#,
    ] {
        let printed = print(&read(&ctx, &format!("{source}\n{op}")).expect(op));
        assert!(printed.contains(op.split_inclusive('(').next().unwrap()), "{printed}");
    }
}

#[test]
fn a_faulty_kind_is_refused_with_its_cause() {
    let ctx = context();
    let encoding = |map| format!("#sparse_tensor.encoding<{{map = {map}}}>");
    let texts = [
        encoding("(i) -> (j : dense)"),
        encoding("(i) -> ()"),
        encoding("(i) -> (i : packed)"),
        encoding("(i) -> (i : structured[4, 2])"),
        encoding("(i) -> (i : dense), posWidth = 7"),
        "#sparse_tensor<slice(0, 0, 1)>".into(),
        "!pdl.range<i32>".into(),
        "!xegpu.tensor_desc<8xf32, 1>".into(),
        "!wasmssa<limit[-1:]>".into(),
    ];
    let messages = texts.map(|text| ctx.parse_attr(&text).expect_err(&text).message().to_owned());
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn ops_keep_their_dialect_inside_a_foreach() {
    let text = "transform.sequence failures(propagate) {
        ^bb0(%all: !transform.any_op):
            foreach %all : !transform.any_op {
            ^bb0(%one: !transform.any_op):
                transform.print %one : !transform.any_op
            }
        }";
    let printed = in_custom_form(text);
    assert!(printed.contains(" foreach ") && printed.contains(" transform.print "), "{printed}");
}
