//! Whole files, printed in each form. The snapshots are what `mlir-opt-22` prints.

use ir_ops::ParseOptions;

use crate::{context, custom, generic, options, read};

pub(crate) const INPUTS: [(&str, &str); 4] = [
    ("generic", include_str!("inputs/generic.mlir")),
    ("functions", include_str!("inputs/functions.mlir")),
    ("branches", include_str!("inputs/branches.mlir")),
    ("structured", include_str!("inputs/structured.mlir")),
];

#[test]
fn both_syntaxes() {
    for (name, text) in INPUTS {
        let ctx = context();
        let module = read(&ctx, text).unwrap();
        insta::assert_snapshot!(format!("{name}_custom"), custom(&module));
        insta::assert_snapshot!(format!("{name}_generic"), generic(&module));
    }
}

#[test]
fn each_syntax_reads_back() {
    for (name, text) in INPUTS {
        let [first, second, third] = [context(), context(), context()];
        let module = read(&first, text).unwrap();
        assert_eq!(custom(&read(&second, &custom(&module)).unwrap()), custom(&module), "{name}");
        assert_eq!(custom(&read(&third, &generic(&module)).unwrap()), custom(&module), "{name}");
    }
}

#[test]
fn locations() {
    let ctx = context();
    let mut named = ParseOptions::default();
    named.file_name = "locations.mlir".into();
    let module = ir_ops::parse(&ctx, include_str!("inputs/locations.mlir"), &named).unwrap();
    let mut options = options(|options| options.debug_info = true);
    insta::assert_snapshot!("locations_aliased", module.print(&options).unwrap());
    options.local_scope = true;
    insta::assert_snapshot!("locations_local", module.print(&options).unwrap());
}

#[test]
fn without_an_implicit_module_the_one_op_is_the_root() {
    let ctx = context();
    let mut options = ParseOptions::default();
    options.implicit_module = false;
    let module = ir_ops::parse(&ctx, "func.func private @f()", &options).unwrap();
    assert_eq!(custom(&module), "func.func private @f()\n");
    let two = ir_ops::parse(&ctx, "module {}\nmodule {}", &options).unwrap_err();
    assert_eq!(two.position().unwrap().line, 2);
    assert!(ir_ops::parse(&ctx, "", &options).is_err());
}

/// MLIR leaves out each of these terminators, and what it holds is lost.
#[test]
fn an_implicit_terminator_that_holds_something_is_printed() {
    let bodies = [
        ("scf.if %flag { scf.yield {kept} }", "scf.yield {kept}"),
        (r#"scf.forall (%i) in (2) { scf.forall.in_parallel { "a.b"() : () -> () } }"#, "a.b"),
    ];
    for (body, kept) in bodies {
        let ctx = context();
        let module = read(&ctx, &format!("func.func @f(%flag: i1) {{ {body} return }}")).unwrap();
        assert!(custom(&module).contains(kept), "{body}");
    }
}

#[test]
fn an_alias_in_the_properties_of_an_unknown_op_is_kept() {
    let text = "#m = affine_map<(i) -> (i)>\n\"a.b\"() <{p = #a.wrap<#m>}> : () -> ()";
    let (ctx, fresh) = (context(), context());
    let printed = custom(&read(&ctx, text).unwrap());
    assert!(printed.contains("affine_map<(d0) -> (d0)>"), "{printed}");
    assert_eq!(custom(&read(&fresh, &printed).unwrap()), printed);
}

#[test]
fn every_definition_is_complete() {
    let ctx = context();
    for dialect in ["builtin", "func", "cf", "scf"] {
        for op in ir_ops::def::lookup_dialect(&ctx, dialect).unwrap().ops {
            ir_ops::def::lookup_op(&ctx, op.name).unwrap().validate(&ctx).unwrap();
        }
    }
}

/// MLIR prints `default: ^next(%0#1 : i1)`, and cannot read it.
#[test]
fn a_switch_whose_default_takes_one_of_several_results_is_generic() {
    let text = r#"func.func @f() {
        %r:2 = "a.b"() : () -> (i8, i1)
        cf.switch %r#0 : i8, [default: ^next(%r#1 : i1)]
      ^next(%x: i1):
        return
    }"#;
    assert!(custom(&read(&context(), text).unwrap()).contains("\"cf.switch\"(%0#0, %0#1)"));
}
