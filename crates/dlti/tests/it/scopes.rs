//! Specs on ops: nesting, verification and the annotating pass.

use dlti::{AnnotateQueries, DataLayout, Scope};
use ir_attrs::{Attr, Context, Result, Type};
use ir_ops::{Module, Op};

use crate::{answers, context};

fn read<'c>(ctx: &'c Context, text: &str) -> Result<Module<'c>> {
    let module = ir_ops::parse(ctx, text, &Default::default())?;
    module.verify(&Default::default())?;
    Ok(module)
}

fn nested<'c>(ctx: &'c Context, outer: &str, inner: &str) -> Result<Module<'c>> {
    let open =
        |entries| format!("module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{\n");
    read(ctx, &format!("{}{}\"some.op\"() : () -> ()\n}}\n}}", open(outer), open(inner)))
}

fn last<'m>(module: &'m Module<'_>) -> Op<'m> {
    module.root().walk().last().unwrap()
}

/// MLIR crashes whenever both specs have entries for one builtin class.
#[test]
fn builtin_entries_merge_and_the_inner_one_wins() {
    let ctx = context();
    let outer = r#"i16 = dense<32> : vector<2xi64>, index = 16, "dlti.alloca_memory_space" = 5"#;
    let module = nested(&ctx, outer, "i64 = dense<128> : vector<2xi64>, index = 32").unwrap();
    let inner = DataLayout::for_op(last(&module)).unwrap();
    assert_eq!(answers(&inner, "i16"), [2, 16, 4, 4]);
    assert_eq!(answers(&inner, "i64"), [8, 64, 16, 16]);
    assert_eq!(inner.index_width(Type::INDEX), Ok(Some(32)));
    assert_eq!(inner.alloca_memory_space(), Some(ctx.i64_attr(5)));
    assert_eq!(answers(&DataLayout::for_op(module.root()).unwrap(), "i64"), [8, 64, 4, 4]);
}

#[test]
fn a_string_key_keeps_its_value_in_inner_scopes() {
    let ctx = context();
    assert!(nested(&ctx, r#""a" = 1"#, r#""a" = 1"#).is_ok());
    let error = nested(&ctx, r#""a" = 1"#, r#""a" = 2"#).unwrap_err();
    assert!(error.message().contains(r#"the entry for "a" does not combine"#), "{error}");
    assert_eq!(error.position().unwrap().line, 2);
}

#[test]
fn attributes_of_the_dialect_are_checked_on_any_op() {
    let ctx = context();
    let verdict =
        |attribute| read(&ctx, &format!("\"some.op\"() {{{attribute}}} : () -> ()")).is_ok();
    assert!(verdict("dlti.map = #dlti.map<>"));
    // The op is not a scope, so nothing reads its entries.
    assert!(verdict("dlti.dl_spec = #dlti.dl_spec<i8 = 1>"));
    assert!(!verdict("dlti.dl_spec = #dlti.map<>"));
    assert!(!verdict("dlti.spec = #dlti.dl_spec<>"));
}

#[test]
fn a_changed_spec_is_seen_by_the_next_layout() {
    let ctx = context();
    let mut module = nested(&ctx, "index = 16", "").unwrap();
    let width =
        |module: &Module<'_>| DataLayout::for_op(last(module)).unwrap().index_width(Type::INDEX);
    assert_eq!(width(&module), Ok(Some(16)));
    let spec = ctx.parse_attr("#dlti.dl_spec<index = 32>").unwrap();
    module.set_attribute(module.root().id(), ctx.name("dlti.dl_spec"), spec).unwrap();
    assert_eq!(width(&module), Ok(Some(32)));
}

#[test]
fn a_registered_scope_answers_within_its_op() {
    struct Kernel;
    impl Scope for Kernel {
        fn alloca_memory_space(&self, _: &Context, entry: Option<Attr>) -> Option<Attr> {
            entry.or(Some(Attr::i32(3)))
        }
    }
    let mut ctx = context();
    dlti::register_scope(&mut ctx, "mine.kernel", Kernel);
    let text = r#"module attributes {dlti.target_system_spec =
          #dlti.target_system_spec<"GPU" = #dlti.target_device_spec<"lanes" = 32>>} {
        "mine.kernel"() ({ "some.op"() : () -> () }) {dlti.dl_spec = #dlti.dl_spec<index = 8>} : () -> ()
    }"#;
    let module = read(&ctx, text).unwrap();
    let layout = DataLayout::for_op(last(&module)).unwrap();
    assert_eq!(layout.alloca_memory_space(), Some(Attr::i32(3)));
    assert_eq!(layout.size(Type::INDEX).unwrap(), 1);
    assert_eq!(layout.device_property("GPU", "lanes"), Some(ctx.i64_attr(32)));
    assert_eq!(layout.device_property("CPU", "lanes"), None);
    assert_eq!(dlti::lookup_from(last(&module), &[Type::INDEX.into()]), Ok(ctx.i64_attr(8)));
    assert_eq!(DataLayout::for_op(module.root()).unwrap().alloca_memory_space(), None);
}

fn annotated(body: &str) -> (Result<()>, String) {
    let mut ctx = context();
    ir_ops::dialects::func::register(&mut ctx);
    let spec = r#"#dlti.dl_spec<index = 32, "dlti.alloca_memory_space" = 5 : ui32>"#;
    let text = format!(
        "module attributes {{dlti.dl_spec = {spec}}} {{ func.func @f() {{ {body} return }} }}"
    );
    let mut module = read(&ctx, &text).unwrap();
    let outcome = module.run_pass(&AnnotateQueries, &Default::default());
    (outcome.map(drop), module.print(&Default::default()).unwrap())
}

#[test]
fn the_pass_writes_every_answer() {
    let (outcome, printed) = annotated(
        r#""test.data_layout_query"() {old} : () -> index
           "test.data_layout_query"() : () -> vector<[4]xi32>
           "test.data_layout_query"() {size = 3} : () -> i8"#,
    );
    outcome.unwrap();
    insta::assert_snapshot!(printed);
}

#[test]
fn a_failed_pass_names_the_type_and_changes_nothing() {
    let (outcome, printed) = annotated(
        r#""test.data_layout_query"() : () -> i8  "test.data_layout_query"() : () -> memref<4xf32>"#,
    );
    assert!(outcome.unwrap_err().message().contains("`memref<4xf32>` has no data layout"));
    assert!(!printed.contains("bitsize"));
}

#[test]
fn a_scope_sees_nothing_of_its_siblings() {
    let ctx = context();
    let scope = |entries: &str| {
        format!(
            "builtin.module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{
               \"test.data_layout_query\"() : () -> index
             }}\n"
        )
    };
    let scopes = [
        r#"index = 32, i32 = dense<128> : vector<2xi64>, "a" = 1, "dlti.endianness" = "big""#,
        r#""a" = 2, "dlti.endianness" = "little""#,
        "index = 32",
    ];
    let text = format!(
        "module attributes {{dlti.dl_spec = #dlti.dl_spec<index = 16>}} {{
           \"func.func\"() ({{ {} }}) : () -> ()
         }}",
        scopes.map(scope).concat()
    );
    let mut module = read(&ctx, &text).unwrap();
    ir_ops::Pass::run(&AnnotateQueries, &mut module).unwrap();
    let alignments = module.root().walk().filter_map(|op| op.attribute("alignment")?.as_u64(&ctx));
    assert_eq!(Vec::from_iter(alignments), [16, 2, 4]);
}
