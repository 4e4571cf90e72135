//! The folds of `tensor` and `vector`. A piece of the input that has no `// becomes` must stay as it is.

use ir_ops::passes::Canonicalize;

use crate::support::{context, print, read};

#[test]
fn each_piece_becomes_what_it_says() {
    let ctx = context();
    for piece in include_str!("inputs/canonicalize.mlir").split("// -----") {
        let (before, after) = piece.split_once("// becomes").unwrap_or((piece, piece));
        let mut module = read(&ctx, before).unwrap();
        module.run_pass(&Canonicalize, &Default::default()).unwrap();
        assert_eq!(print(&module), print(&read(&ctx, after).unwrap()));
    }
}
