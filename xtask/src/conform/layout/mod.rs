//! Rows for data layouts.

mod import;
mod llvm;
mod model;
mod queries;
mod strings;
mod syntax;
mod triples;

use ir_attrs::Context;

use super::RowDef;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "layout/strings", run: llvm::strings },
    RowDef { name: "layout/triples", run: triples::run },
    RowDef { name: "layout/import", run: import::run },
    RowDef { name: "layout/llvm-rules", run: llvm::rules },
    RowDef { name: "layout/syntax", run: syntax::run },
    RowDef { name: "layout/queries", run: queries::run },
];

fn context() -> Context {
    let mut ctx = Context::new();
    llvm_dl::register(&mut ctx);
    ctx
}
