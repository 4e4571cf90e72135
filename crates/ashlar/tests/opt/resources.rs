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
