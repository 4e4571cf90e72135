//! The binary encodings of `llvm` and `quant`, and native properties.

use ir_attrs::Context;
use ir_ops::{Module, PrintOptions};

const TEXT: &str = include_str!("kept/encodings.mlir");

/// They were written once, and every later release must open them.
const KEPT: [&[u8]; 3] = [
    include_bytes!("kept/ashlar-0.1-v6.mlirbc"),
    include_bytes!("kept/mlir-22-v5.mlirbc"),
    include_bytes!("kept/mlir-22-v6.mlirbc"),
];

fn context() -> Context {
    let mut ctx = Context::new();
    ir_dialects::register_all(&mut ctx);
    ctx
}

fn located(module: &Module<'_>) -> String {
    let mut options = PrintOptions::default();
    options.debug_info = true;
    module.print(&options).unwrap()
}

fn read(bytes: &[u8]) -> String {
    located(&ir_bytecode::read(&context(), bytes, &Default::default()).unwrap())
}

#[test]
fn kept_files_and_a_new_one_read_as_their_text() {
    let ctx = context();
    let module = ir_ops::parse(&ctx, TEXT, &Default::default()).unwrap();
    let new = ir_bytecode::write(&module, &Default::default()).unwrap();
    assert!(!new.windows(13).any(|text| text == b"di_subprogram" || text == b"quant.uniform"));
    for file in KEPT.into_iter().chain([&*new]) {
        assert_eq!(read(file), located(&module));
    }
}

#[test]
fn a_field_that_the_encoding_lacks_is_kept() {
    let (ctx, text) =
        (context(), TEXT.replace("= None>", "= None, splitDebugFilename = \"a.dwo\">"));
    let module = ir_ops::parse(&ctx, text, &Default::default()).unwrap();
    let again = read(&ir_bytecode::write(&module, &Default::default()).unwrap());
    assert!(again.contains("a.dwo") && again == located(&module), "{again}");
}
