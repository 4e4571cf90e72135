//! Reading and verifying a text, and what becomes of one that has faults.
//!
//! An op's operands and attributes change between releases of MLIR, and what was valid in another
//! looks like any fault. So a text that shows signs of another release gets the benefit of the
//! doubt, for the generic ops and the values of `ir-dialects`.

use ir_attrs::{Context, Error, Result, SharedBytes};
use ir_dialects::NAMES;
use ir_ops::{ErrorExt, Module, Op, ParseOptions, VerifyOptions, Warning};

use super::format::{self, Format};
use super::releases::is_of_another_release;

const ALONE: &str =
    "if this is a dump of one op from a larger module, `ashlar opt --no-implicit-module` reads it";
const UNCHECKED: &str = "if another release of MLIR wrote this, --no-verify reads it";
const ONLY_PRINTED: &str = "IR with this fault can only be printed";
/// Each costs a reading of the text.
const MOST_FAULTY_NAMES: usize = 64;

/// A text, and how to read it.
pub(crate) struct Reading<'c, 'a> {
    pub(crate) context: &'c Context,
    pub(crate) text: &'a [u8],
    /// What owns `text`, if that is known.
    pub(crate) buffer: Option<&'a SharedBytes>,
    pub(crate) parse: ParseOptions,
    pub(crate) verify: &'a VerifyOptions,
}

impl<'c> Reading<'c, '_> {
    /// A module that verifies, and its warnings.
    pub(crate) fn verified(&self) -> Result<(Module<'c>, Vec<Warning>)> {
        if Format::of(self.text) != Format::Text {
            let module = format::read(self.context, self.text, self.buffer, &self.parse)?;
            return module.verify(self.verify).map(|warnings| (module, warnings));
        }
        match ir_ops::parse(self.context, self.text, &self.parse) {
            Ok(module) => match module.verify(self.verify) {
                Ok(warnings) => return Ok((module, warnings)),
                Err(_) if is_of_another_release(&module) => {}
                Err(error) => return Err(self.with_hint(&module, error)),
            },
            Err(error) => match self.read_again(&[]) {
                Ok(module) if is_of_another_release(&module) => {}
                Ok(_) => return Err(error.with_note(Error::invalid(UNCHECKED))),
                Err(_) => return Err(error),
            },
        }
        self.excusing(|op| self.may_have_changed(op), |module, error| self.with_hint(module, error))
    }

    /// The module as it is, with the values that cannot be read kept as text.
    pub(crate) fn unverified(&self) -> Result<Module<'c>> {
        self.read_leniently(&[])
    }

    /// A module that verifies because its faulty ops count as unknown, as passes and analyses rely
    /// on every op that they know. Fails on a fault that is in no op's definition.
    pub(crate) fn without_faults(&self) -> Result<(Module<'c>, Vec<Warning>)> {
        self.excusing(|_| true, |_, error| error.with_note(Error::invalid(ONLY_PRINTED)))
    }

    fn read_leniently(&self, unchecked_ops: &[String]) -> Result<Module<'c>> {
        let mut options = self.parse.clone();
        options.lenient_dialects = NAMES;
        options.unchecked_ops.extend_from_slice(unchecked_ops);
        format::read(self.context, self.text, self.buffer, &options)
    }

    fn read_again(&self, unchecked_ops: &[String]) -> Result<Module<'c>> {
        self.context.release_resource_keys();
        self.read_leniently(unchecked_ops)
    }

    /// Reads the text anew for each name of op that has a fault, with all ops of that name kept as
    /// written. Merely marking them would leave in the defaults that reading has added.
    fn excusing(
        &self,
        is_excused: impl Fn(Op<'_>) -> bool,
        explain: impl FnOnce(&Module<'_>, Error) -> Error,
    ) -> Result<(Module<'c>, Vec<Warning>)> {
        let (mut unchecked, mut warnings) = (Vec::new(), Vec::new());
        loop {
            let module = self.read_again(&unchecked)?;
            let error = match module.verify(self.verify) {
                Ok(others) => return Ok((module, [warnings, others].concat())),
                Err(error) => error,
            };
            let faulty = error.op().map(|id| module.op(id));
            let faulty = faulty.filter(|&op| op.info().is_some() && is_excused(op));
            let Some(name) = faulty.map(Op::name).filter(|_| unchecked.len() < MOST_FAULTY_NAMES)
            else {
                return Err(explain(&module, error));
            };
            let note = format!("so every `{name}` is kept as written and not checked");
            warnings.push(error.with_note(Error::invalid(note)).into());
            unchecked.push(name.to_owned());
        }
    }

    fn may_have_changed(&self, op: Op<'_>) -> bool {
        let is_generic = op.loc().offset().is_some_and(|at| self.text.get(at) == Some(&b'"'));
        is_generic && NAMES.contains(&op.dialect())
    }

    /// Adds the flag that would read the text, if there is one.
    fn with_hint(&self, module: &Module<'_>, error: Error) -> Error {
        if self.is_valid_alone(module) {
            error.with_note(Error::invalid(ALONE))
        } else if error.op().is_some_and(|id| self.may_have_changed(module.op(id))) {
            error.with_note(Error::invalid(UNCHECKED))
        } else {
            error
        }
    }

    /// A dump of one function names symbols that it does not hold. That is a fault only inside the
    /// module that was put around it.
    fn is_valid_alone(&self, module: &Module<'_>) -> bool {
        let holds_one_op = module.body().is_some_and(|body| body.ops().take(2).count() == 1);
        let mut parse = self.parse.clone();
        let had_module = std::mem::replace(&mut parse.implicit_module, false);
        had_module && holds_one_op && Reading { parse, ..*self }.verified().is_ok()
    }
}
