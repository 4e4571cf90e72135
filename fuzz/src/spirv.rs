//! SPIR-V binaries. One that reads and verifies must print as text that reads back, and what is
//! written for that text must be read again.

use ir_attrs::{Context, ErrorKind, Limits};
use spirv_binary::interface::Interface;
use spirv_binary::ir_ops;
use spirv_binary::spirv_attrs::requirements::Survey;

fn context() -> Context {
    let mut limits = Limits::default();
    limits.max_expanded_size = 100_000;
    let mut ctx = Context::with_limits(limits);
    spirv_binary::spirv_attrs::register(&mut ctx);
    ctx
}

pub fn binary(input: &[u8]) {
    let ctx = context();
    let module = match spirv_binary::deserialize(&ctx, input) {
        Ok(read) => read,
        Err(error) => return assert!(error.offset().is_some(), "an error has no place: {error}"),
    };
    _ = Interface::of_binary(&context(), input);
    // The writer must also cope with a module that is invalid.
    _ = spirv_binary::serialize(&module);
    if module.verify(&Default::default()).is_err() {
        return;
    }
    _ = Survey::of(module.root(), None);
    let Ok(text) = module.print(&Default::default()) else { return };

    let ctx = context();
    let parsed = match ir_ops::parse(&ctx, &text, &Default::default()) {
        Err(error) if matches!(error.kind(), ErrorKind::Limit(_)) => return,
        parsed => parsed.unwrap_or_else(|error| panic!("the text does not parse: {error}\n{text}")),
    };
    // An invalid binary may verify, and yet have no form.
    let Ok(written) = spirv_binary::serialize(&parsed) else { return };
    if let Err(error) = spirv_binary::deserialize(&context(), &written) {
        assert!(
            matches!(error.kind(), ErrorKind::Limit(_)),
            "what was written is refused: {error}\n{text}"
        );
    }
}
