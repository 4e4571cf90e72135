//! Ops that a registered dialect does not describe, as other releases of MLIR write them.

use ir_attrs::{Dictionary, Name, Result};
use rustc_hash::FxHashSet;

use super::{Warning, dialect_of};
use crate::Op;
use crate::def::lookup_op;
use crate::text::{op_suggestion, suggestion};

impl<'m> Op<'m> {
    /// Whether its dialect is registered but does not describe it: the name is new, or a property
    /// is, or a property or type has an [`UnknownName`](ir_attrs::UnknownName) that the op cannot
    /// just pass on. Such an op has no [`Op::info`] and no typed view, and is kept as it was written.
    ///
    /// A verifier that looks at another op, such as a parent or a callee, should let this one pass.
    pub fn is_unrecognized(self) -> bool {
        let (ctx, name) = (self.context(), self.name());
        self.info().is_none()
            && dialect_of(ctx, name.as_bytes()).is_some_and(|dialect| {
                !dialect.allows_unknown_ops || lookup_op(ctx, name).is_some()
            })
    }

    /// For a verifier: the symbol called `name`, as `cast` views it. `None` means that it is
    /// [unrecognized](Op::is_unrecognized), and so may be of any kind.
    ///
    /// # Errors
    ///
    /// If there is no such symbol, or `cast` refuses it. `kind` completes "which is not".
    pub fn expect_symbol<T>(
        self,
        name: Name,
        kind: &str,
        cast: impl FnOnce(Self) -> Option<T>,
    ) -> Result<Option<T>> {
        self.expect_symbol_with_verb("names", name, kind, cast)
    }

    /// Like [`Op::expect_symbol`], with `verb` for what this op does with the symbol.
    pub(crate) fn expect_symbol_with_verb<T>(
        self,
        verb: &str,
        name: Name,
        kind: &str,
        cast: impl FnOnce(Self) -> Option<T>,
    ) -> Result<Option<T>> {
        let symbol = self.lookup_symbol(name);
        let view = symbol.and_then(cast);
        if view.is_some() || symbol.is_some_and(Self::is_unrecognized) {
            return Ok(view);
        }
        let name = name.as_bytes(self.context()).escape_ascii();
        Err(self.error(format_args!("{verb} @{name}, which is not {kind} here")))
    }
}

/// What is new about an op: its name, or else this property. Or an enum's name and a number.
type Novelty = (Name, Option<Name>);

/// One warning for each new name, at the first op that has it.
#[derive(Default)]
pub(super) struct Novelties {
    /// Ops whose name alone settles what there is to say.
    settled: FxHashSet<Name>,
    seen: FxHashSet<(Name, Dictionary)>,
    found: Vec<(Novelty, Warning)>,
    reported: FxHashSet<Novelty>,
}

impl Novelties {
    /// Looks at an op that has no definition.
    #[inline]
    pub(super) fn note(&mut self, op: Op<'_>, name: Name) {
        if !self.settled.contains(&name) && self.seen.insert((name, op.properties())) {
            self.examine(op, name);
        }
    }

    #[cold]
    fn examine(&mut self, op: Op<'_>, name: Name) {
        let ctx = op.context();
        let Some(info) = lookup_op(ctx, op.name()) else {
            self.settled.insert(name);
            let dialect = dialect_of(ctx, op.name().as_bytes());
            if let Some(dialect) = dialect.filter(|dialect| !dialect.allows_unknown_ops) {
                let (hint, dialect) = (op_suggestion(dialect, op.name()), dialect.name);
                let text = format!("is not a known op of the {dialect} dialect, {KEPT}{hint}");
                self.report((name, None), || op.warning(text));
            }
            return;
        };
        for (enumeration, number) in info.unknown_cases(ctx, op.properties()) {
            self.report((ctx.name(enumeration), Some(ctx.name(number.to_string()))), || {
                op.warning(format_args!(
                    "has {number}, which is no case of `{enumeration}`, {KEPT}"
                ))
            });
        }
        if info.unknown_properties(ctx, op.properties()).next().is_none()
            && !ctx.holds_unknown_name(op.properties())
            && let Err(error) = info.normalize(ctx, op.properties(), op.discardable_attributes())
        {
            let text = format!("has another layout, {KEPT}: {}", error.message());
            self.report((name, None), || op.warning(text));
        }
        for entry in info.unknown_properties(ctx, op.properties()) {
            self.report((name, Some(entry.name)), || {
                let declared = info.def().attrs.iter().map(|attr| attr.name);
                let hint = suggestion(&entry.name.to_string_lossy(ctx), declared);
                let shown = entry.name.as_bytes(ctx).escape_ascii();
                op.warning(format_args!("has the unknown property `{shown}`, {KEPT}{hint}"))
            });
        }
    }

    fn report(&mut self, novelty: Novelty, warning: impl FnOnce() -> Warning) {
        if self.reported.insert(novelty) {
            self.found.push((novelty, warning()));
        }
    }

    /// Takes over what a later part of the same walk has found.
    pub(super) fn absorb(&mut self, later: Self) {
        for (novelty, warning) in later.found {
            self.report(novelty, || warning);
        }
    }

    pub(super) fn into_warnings(self) -> impl Iterator<Item = Warning> {
        self.found.into_iter().map(|(_, warning)| warning)
    }
}

const KEPT: &str = "so it is kept as written and not checked";
