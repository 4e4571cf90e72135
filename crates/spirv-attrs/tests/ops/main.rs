//! The ops, types and attributes of the dialect, through the public API.

mod accessors;
mod differences;
mod enums;
mod interfaces;
mod layout;
mod syntax;
mod verifiers;

use ir_attrs::{Context, Result};
use ir_ops::{Module, ParseOptions, PrintOptions, VerifyOptions};

fn context() -> Context {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    ctx
}

/// A verified module, and its warnings.
fn read<'c>(ctx: &'c Context, text: &str) -> Result<(Module<'c>, Vec<String>)> {
    let module = ir_ops::parse(ctx, text, &ParseOptions::default())?;
    let warnings = module.verify(&VerifyOptions::default())?;
    Ok((module, warnings.iter().map(|warning| warning.message().to_owned()).collect()))
}

fn custom(module: &Module<'_>) -> String {
    module.print(&PrintOptions::default()).unwrap()
}

fn generic(module: &Module<'_>) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    module.print(&options).unwrap()
}

/// `body` in a function that has values of the common types.
fn in_function(body: &str) -> String {
    format!(
        "spirv.func @f(%i: i32, %x: f32, %c: i1, %v: vector<2xf32>, %bytes: vector<4xi8>, \
         %p: !spirv.ptr<f32, Function>, %b: !spirv.ptr<i32, Workgroup>) \"None\" {{
           {body}
           spirv.Return
         }}"
    )
}
