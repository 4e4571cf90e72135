//! The passes, on the cases in `cases/*.mlir`. Each piece is a text, a line `// becomes`, and what the
//! pass must make of it; or else a text that it must leave alone.

use std::fmt::Write;

use ir_ops::passes::{Canonicalize, Cse, ReconcileUnrealizedCasts, StripDebugInfo, SymbolDce};
use ir_ops::{Pass, PrintOptions};

use crate::{assert_is, context, read};

fn check(pass: &dyn Pass, cases: &str) {
    let ctx = context();
    for piece in cases.split("// -----") {
        let (before, after) = piece.split_once("// becomes").unwrap_or((piece, piece));
        let mut module = read(&ctx, before);
        module.run_pass(pass, &Default::default()).unwrap();
        assert_is(&module, after);
    }
}

#[test]
fn canonicalize() {
    check(&Canonicalize, include_str!("cases/canonicalize.mlir"));
}

#[test]
fn cse() {
    check(&Cse, include_str!("cases/cse.mlir"));
}

#[test]
fn symbol_dce() {
    check(&SymbolDce, include_str!("cases/symbol-dce.mlir"));
}

#[test]
fn reconcile_unrealized_casts() {
    check(&ReconcileUnrealizedCasts, include_str!("cases/casts.mlir"));
}

#[test]
fn strip_debug_info() {
    let ctx = context();
    let mut module = read(&ctx, r#"func.func @f(%x: i8 loc("x")) { return loc("a.c":1:2) }"#);
    module.run_pass(&StripDebugInfo, &Default::default()).unwrap();
    let mut options = PrintOptions::default();
    (options.debug_info, options.local_scope) = (true, true);
    let text = module.print(&options).unwrap();
    assert_eq!((text.matches("loc(").count(), text.matches("loc(unknown)").count()), (4, 4));
}

/// Each step decides the next branch, so a driver that went round by round would stop short.
#[test]
fn a_long_row_of_branches_is_decided() {
    let mut text =
        String::from("func.func @f() -> i1 {\n%t = arith.constant true\ncf.br ^a0(%t : i1)\n");
    for at in (0..500).rev() {
        let next = at + 1;
        write!(
            text,
            "^a{at}(%c{at}: i1): cf.cond_br %c{at}, ^yes{at}, ^no{at}
             ^yes{at}: \"a.yes\"() : () -> ()  cf.br ^a{next}(%t : i1)
             ^no{at}: %u{at} = \"a.no\"() : () -> i1  cf.br ^a{next}(%u{at} : i1)\n"
        )
        .unwrap();
    }
    let ctx = context();
    let mut module = read(&ctx, &(text + "^a500(%last: i1): return %last : i1 }"));
    module.run_pass(&Canonicalize, &Default::default()).unwrap();
    let text = module.to_string();
    assert_eq!((text.matches("a.yes").count(), text.matches('^').count()), (500, 0));
}
