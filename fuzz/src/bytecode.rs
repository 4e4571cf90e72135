//! Bytecode. Whatever reads must be written and read again as the same IR, and its weights must
//! be listed, read and replaced with no panic.

use ir_attrs::{Context, ErrorKind, Limits};
use ir_bytecode::weights::{self, NewWeight, StoredWeights};
use ir_bytecode::{File, ir_ops};

fn context() -> Context {
    let mut limits = Limits::default();
    (limits.max_expanded_size, limits.max_expanded_elements) = (100_000, 100_000);
    limits.max_integer_digits = 2000;
    ashlar::context(limits)
}

fn in_full(module: &ir_ops::Module<'_>) -> Option<Vec<u8>> {
    let (mut options, mut text) = (ir_ops::PrintOptions::default(), Vec::new());
    (options.generic, options.debug_info) = (true, true);
    module.write_to(&mut text, &options).ok().map(|()| text)
}

fn read_on_threads(file: &File) -> Result<Option<Vec<u8>>, String> {
    let (mut ctx, mut options) = (context(), ir_bytecode::ReadOptions::default());
    ctx.set_thresholds(ir_attrs::Thresholds::Tiny);
    options.threads = 2;
    file.read(&ctx, &options).map(|module| in_full(&module)).map_err(|error| error.to_string())
}

pub fn file(input: &[u8]) {
    let file = match File::open(input) {
        Ok(file) => file,
        Err(error) => return assert!(error.offset().is_some(), "an error has no place: {error}"),
    };
    let ctx = context();
    weights(&ctx, &file, input);
    let module = file.read(&ctx, &Default::default());
    assert_eq!(read_on_threads(&file), module.as_ref().map(in_full).map_err(ToString::to_string));
    let module = match module {
        Ok(module) => module,
        Err(error) => {
            let has_place = error.offset().is_some() || ir_ops::ErrorExt::op(&error).is_some();
            return assert!(has_place, "an error has no place: {error}");
        }
    };
    if module.verify(&Default::default()).is_err() {
        // The writer must also cope with a module that is invalid.
        return drop(ir_bytecode::write(&module, &Default::default()));
    }
    _ = module.print(&Default::default());
    let Ok(written) = ir_bytecode::write(&module, &Default::default()) else { return };
    match ir_bytecode::read(&context(), written, &Default::default()) {
        Err(error) if matches!(error.kind(), ErrorKind::Limit(_)) => {}
        Err(error) => panic!("what was written is refused: {error}\n{module}"),
        Ok(again) => {
            if let (Some(first), Some(second)) = (in_full(&module), in_full(&again)) {
                crate::assert_same_text(&first, &second);
            }
        }
    }
}

/// Gives every other weight the elements 1, 0, 0 and so on.
fn weights(ctx: &Context, file: &File, input: &[u8]) {
    let Ok(mut stored) = StoredWeights::open(ctx, std::io::Cursor::new(input)) else { return };
    let mut chosen = Vec::new();
    for weight in stored.weights().clone().iter().step_by(2).take(16) {
        let mut bytes = Vec::new();
        if weight.expanded_size() < 100_000 && stored.write_to(weight.name(), &mut bytes).is_ok() {
            bytes.iter_mut().enumerate().for_each(|(index, byte)| *byte = u8::from(index == 0));
            chosen.push((weight.clone(), bytes));
        }
    }
    let new = chosen.iter().map(|(it, bytes)| NewWeight { name: it.name(), ty: it.ty(), bytes });
    if let Ok(replaced) = weights::replace_in_file(ctx, file, &Vec::from_iter(new)) {
        File::open(replaced.to_vec()).expect("replacing keeps the tables whole");
    }
}
