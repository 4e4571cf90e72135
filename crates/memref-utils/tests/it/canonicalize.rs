//! The dialect's folds and patterns. A piece of the input that has no `// becomes` must stay as it is.

use ir_ops::passes::Canonicalize;

use crate::{context, print, read, run};

#[test]
fn each_piece_becomes_what_it_says() {
    for piece in include_str!("inputs/canonicalize.mlir").split("// -----") {
        let (before, after) = piece.split_once("// becomes").unwrap_or((piece, piece));
        assert_eq!(run(&Canonicalize, before), print(&read(&context(), after).unwrap()));
    }
}
