//! Reading only some functions.

use ir_bytecode::File;

use crate::{SAMPLE, context, in_full, text_of, write, write_version};

#[test]
fn loading_every_symbol_gives_the_whole_module() {
    let (ctx, bytes) = (context(), write(SAMPLE));
    let file = File::open(&*bytes).unwrap();
    let mut lazy = file.read_lazily(&ctx, &Default::default()).unwrap();
    let names = lazy.unloaded().map(|op| op.symbol_name().unwrap().to_string_lossy(&ctx));
    assert_eq!(Vec::from_iter(names), ["declared", "branches"]);
    assert!(!lazy.module().root().walk().any(|op| op.dialect() == "arith"));
    for op in Vec::from_iter(lazy.unloaded().map(|op| op.id())).into_iter().rev() {
        lazy.load(op).unwrap();
    }
    assert_eq!(in_full(&lazy.into_module().unwrap()), text_of(&bytes));
}

#[test]
fn a_function_that_is_left_out_is_a_declaration_that_can_be_called() {
    let text = r#"func.func @wanted() { call @other() : () -> ()  return }
        func.func @other() { "a.b"() {x = "only here"} : () -> ()  return }"#;
    let (ctx, file) = (context(), File::open(write(text)).unwrap());
    let mut lazy = file.read_lazily(&ctx, &Default::default()).unwrap();
    let wanted = lazy.unloaded().next().unwrap().id();
    lazy.load(wanted).unwrap();
    lazy.into_module().unwrap().verify(&Default::default()).unwrap();
    assert_eq!(ctx.find_name("only here"), None);
}

#[test]
fn old_files_are_read_whole() {
    let (ctx, file) = (context(), File::open(write_version(SAMPLE, 1).unwrap()).unwrap());
    assert_eq!(file.read_lazily(&ctx, &Default::default()).unwrap().unloaded().count(), 0);
}
