//! As in MLIR, custom syntax leaves out or adds a property that has its default value.

use ir_bytecode::ir_ops::Op;
use ir_bytecode::ir_ops::def::Presence;

use crate::PLAIN;

/// The defaults that only an op's syntax knows, and not its row.
const OF_SYNTAX: &[(&str, &str)] = &[("unnamed_addr", "0 : i64")];

/// A valid module's text without such properties.
pub fn removed(text: &[u8]) -> Vec<u8> {
    let ctx = PLAIN.context();
    let mut module = PLAIN.transform(&ctx, text, PLAIN.parse.start, |_| {}).unwrap();
    let found = Vec::from_iter(module.root().walk().flat_map(|op| {
        let is_stated = |&(name, text): &_| op.property(name) == ctx.parse_attr(text).ok();
        Vec::from_iter(defaults(op).filter(is_stated).map(|(name, _)| (op.id(), name)))
    }));
    for (op, name) in found {
        module.remove_property(op, name).unwrap();
    }
    let mut printed = Vec::new();
    PLAIN.write(&module, &mut printed).unwrap();
    printed
}

fn defaults(op: Op<'_>) -> impl Iterator<Item = (&'static str, &'static str)> {
    let attrs = op.info().into_iter().flat_map(|info| info.def().attrs);
    attrs.filter_map(|attr| match attr.presence {
        Presence::Implied(text) => Some((attr.name, text)),
        _ => OF_SYNTAX.iter().copied().find(|(name, _)| *name == attr.name),
    })
}
