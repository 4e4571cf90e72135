//! The `{-# ... #-}` section, and output that must stand without its aliases.

use crate::opt;

const SECTION: &str = "{-# dialect_resources: { builtin: { r: \"0x0100000001\" } } #-}";

#[test]
fn a_section_may_follow_any_declaration() {
    for declaration in [
        "memref.global \"private\" constant @g : memref<1xi8> = dense_resource<r>",
        "func.func private @f() attributes {a = dense_resource<r> : tensor<1xi8>}",
        "func.func private @f(i1 {a.b = dense_resource<r> : tensor<1xi8>}) -> i1",
        "%0 = arith.constant dense_resource<r> : tensor<1xi8>",
        "%0 = arith.constant dense_resource<r> : tensor<1xi8>\n%1 = arith.constant true",
        "\"a.b\"() {a = dense_resource<r> : tensor<1xi8>} : () -> ()\n%0 = ub.poison : i1",
    ] {
        let printed = opt(&[], format!("{declaration}\n{SECTION}")).printed();
        assert!(printed.contains("r: \"0x0100000001\""), "{printed}");
    }
}

#[test]
fn local_scope_keeps_blobs() {
    let input = format!("%0 = arith.constant dense_resource<r> : tensor<1xi8>\n{SECTION}");
    let local = opt(&["--mlir-print-local-scope"], &input).printed();
    assert_eq!(opt(&[], local).printed(), opt(&[], input).printed());
}

#[test]
fn local_scope_spells_out_an_alias_as_its_place_demands() {
    let aliases = "#l = loc(\"f\":1:2)\n!f = () -> i1\n";
    for (written, in_full) in [
        ("loc(callsite(#l at #l))", "loc(callsite(@ at @))"),
        ("loc (fused<#l>[#l, \"n\"(#l)])", "loc (fused<loc(@)>[@, \"n\"(@)])"),
        ("alloc(#l), [#l], loc(#l), (#l)", "alloc(loc(@)), [loc(@)], loc(@), (loc(@))"),
        ("(!f) -> !f", "(() -> i1) -> (() -> i1)"),
    ] {
        let input = format!("{aliases}\"a.b\"() {{h = !x.y<{written}>}} : () -> ()");
        let printed = opt(&["--mlir-print-local-scope"], input).printed();
        assert!(
            printed.contains(&format!("!x.y<{}>", in_full.replace('@', "\"f\":1:2"))),
            "{printed}"
        );
    }
}
