//! A pass may refuse a module. What it leaves otherwise must verify and parse back.

use std::sync::LazyLock;

use ashlar::BoxedPass;
use ir_attrs::ErrorKind;

use crate::{PLAIN, driver, read_back};

/// Those that options make another pass of.
const VARIANTS: &[&str] = &["--emulate-narrow-types=memref-load-bitwidth=32 disable-atomic-rmw"];

static PASSES: LazyLock<Vec<(String, BoxedPass)>> = LazyLock::new(|| {
    let plain = ashlar::PASSES.iter().map(|pass| format!("--{}", pass.name));
    let flags = plain.chain(VARIANTS.iter().map(ToString::to_string));
    flags.filter_map(|flag| driver(&[&flag]).passes.pop().map(|pass| (flag, pass))).collect()
});

pub fn all(input: &[u8]) {
    let ctx = PLAIN.context();
    let Ok(read) = PLAIN.transform(&ctx, input, PLAIN.parse.start, |_| {}) else { return };
    let before = read.to_string();
    for (flag, pass) in &*PASSES {
        let mut module = read.clone();
        if pass.run_on_threads(&mut module, 1).is_err() {
            continue;
        }
        match module.verify(&PLAIN.verify) {
            Err(error) if matches!(error.kind(), ErrorKind::Limit(_)) => continue,
            Err(error) => panic!("{flag} leaves invalid IR: {}\n{module}", error.message()),
            Ok(_) => {}
        }
        let mut printed = Vec::new();
        if module.to_string() != before && PLAIN.write(&module, &mut printed).is_ok() {
            read_back(PLAIN.process(&printed), &printed);
        }
        if flag == "--convert-to-llvm" {
            _ = llvm_lower::export(&module);
        }
    }
}
