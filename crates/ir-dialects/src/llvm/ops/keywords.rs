//! Enums that stand as one optional word, such as a linkage.

use ir_ops::def::{Directive, Enum};
use ir_ops::{OpParser, OpPrinter};

use crate::llvm::Linkage;

pub(super) const LINKAGE: Directive = Directive::new(
    "LLVMLinkage",
    |p, args| {
        let linkage = eat(p).unwrap_or(Linkage::External);
        p.context().intern_attr(linkage).map(|attr| args.set_attr(0, attr))
    },
    |p, args| {
        let linkage = args.attr(0).and_then(|attr| attr.downcast::<Linkage>(p.context()));
        p.text(linkage.ok_or_else(|| args.op().error("has no linkage"))?.as_str());
        Ok(())
    },
);

/// Reads a case of `T`, if one is next.
#[inline]
pub(super) fn eat<T: Enum>(p: &mut OpParser<'_, '_>) -> Option<T> {
    let word = p.peek_identifier()?;
    let case = T::DEF.cases().iter().find(|case| case.0 == word)?;
    p.advance(word.len());
    T::from_bits(case.1)
}

/// Writes a space and `word`, unless that is empty.
#[inline]
pub(super) fn print(p: &mut OpPrinter<'_>, word: &str) {
    if !word.is_empty() {
        p.text(" ").text(word);
    }
}
