//! Bytecode through its public API.

mod codecs;
mod damaged;
mod kept;
mod lazy;
mod round_trip;
mod threads;
mod weights;

use ir_attrs::{Context, Result};
use ir_bytecode::WriteOptions;
use ir_ops::{Module, PrintOptions};

const SAMPLE: &str = include_str!("inputs/sample.mlir");

fn context() -> Context {
    let mut ctx = Context::new();
    ir_ops::dialects::register_all(&mut ctx);
    ctx
}

fn parse<'c>(ctx: &'c Context, text: &str) -> Module<'c> {
    ir_ops::parse(ctx, text, &Default::default()).unwrap()
}

fn write_version(text: &str, version: u32) -> Result<Vec<u8>> {
    let mut options = WriteOptions::default();
    options.version = version;
    ir_bytecode::write(&parse(&context(), text), &options)
}

fn write(text: &str) -> Vec<u8> {
    write_version(text, ir_bytecode::LATEST_VERSION).unwrap()
}

fn read<'c>(ctx: &'c Context, bytes: &[u8]) -> Result<Module<'c>> {
    ir_bytecode::read(ctx, bytes, &Default::default())
}

/// In generic form, with locations.
fn in_full(module: &Module<'_>) -> String {
    let (mut options, mut text) = (PrintOptions::default(), Vec::new());
    (options.generic, options.debug_info) = (true, true);
    module.write_to(&mut text, &options).unwrap();
    String::from_utf8(text).unwrap()
}

fn text_of(bytes: &[u8]) -> String {
    in_full(&read(&context(), bytes).unwrap())
}
