//! Makes IR that does not verify safe for passes, which rely on every op that they know.

use ir_attrs::{Error, Result};
use ir_ops::{ErrorExt, Module, VerifyOptions, Warning};

/// Sets aside all ops of each name that has a fault. Going by name bounds the number of rounds.
/// Fails on a fault that is in no op's definition, such as a use before its definition.
pub(super) fn set_faults_aside(
    module: &mut Module<'_>,
    options: &VerifyOptions,
    mut warn: impl FnMut(&Warning),
) -> Result<()> {
    while let Err(error) = module.verify(options) {
        let Some(faulty) = error.op().map(|id| module.op(id)).filter(|op| op.info().is_some())
        else {
            return Err(error.with_note(Error::invalid("no pass can run on IR with this fault")));
        };
        let name = faulty.name();
        let alike = module.root().walk().filter(|op| op.name() == name);
        let alike = Vec::from_iter(alike.map(|op| op.id()));
        let note = Error::invalid(format!("so passes leave every `{name}` alone"));
        warn(&error.with_note(note).into());
        alike.into_iter().try_for_each(|op| module.set_aside(op))?;
    }
    Ok(())
}
