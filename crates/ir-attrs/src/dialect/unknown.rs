//! Names that a registered dialect lacks, as another release of MLIR may write them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::{Context, Entity};

/// The name of a kind, an enum's case or a field that a registered dialect does not have.
///
/// With [`ParseOptions::keep_unknown_names`](crate::ParseOptions), the attribute or type around it
/// is kept as opaque text. This displays as a sentence that says what is unknown, and with `{:#}`
/// adds the suggestion.
///
/// ```
/// use ir_attrs::{Context, Entity, ParseOptions, Parser};
///
/// let mut ctx = Context::new();
/// ctx.close_dialect("demo");
/// let mut options = ParseOptions::default();
/// options.keep_unknown_names = true;
/// let ty = Parser::new(&ctx, "!demo.new<4>", options).parse_all(Parser::ty)?;
/// assert!(ctx.holds_unknown_name(ctx.tuple_type(&[ty])?));
/// let name = Entity::from(ty).unknown_names(&ctx).next().unwrap();
/// assert_eq!(name.to_string(), "the dialect `demo` has no type `new`");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UnknownName(Arc<Described>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Described {
    description: String,
    suggestion: Option<String>,
    is_fault: bool,
}

impl UnknownName {
    pub(crate) fn new(description: String, suggestion: Option<&str>) -> Self {
        let suggestion = suggestion.map(str::to_owned);
        Self(Arc::new(Described { description, suggestion, is_fault: false }))
    }

    pub(crate) fn of_fault(description: String) -> Self {
        Self(Arc::new(Described { description, suggestion: None, is_fault: true }))
    }

    /// Whether it stands for a fault in a value of a lenient dialect, and for no name.
    #[doc(hidden)]
    pub fn is_fault(&self) -> bool {
        self.0.is_fault
    }

    /// The known name that it looks like a misspelling of.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.description)?;
        match self.suggestion().filter(|_| f.alternate()) {
            Some(known) => write!(f, "; did you mean `{known}`?"),
            None => Ok(()),
        }
    }
}

/// The candidate that `word` is most likely a misspelling of, whatever its case.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let (allowed, word) = ((word.len() / 3).clamp(1, 4), word.to_ascii_lowercase());
    let near = candidates.into_iter().filter(|known| known.len().abs_diff(word.len()) <= allowed);
    // Another number, as in `v1.7` or `Int4`, is more likely new than mistyped.
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let is_renumbered = |known: &str| {
        !known.eq_ignore_ascii_case(&word) && letters(known).eq_ignore_ascii_case(&letters(&word))
    };
    let near = near.filter(|known| !is_renumbered(known));
    let scored =
        near.map(|known| (strsim::osa_distance(&word, &known.to_ascii_lowercase()), known));
    scored.min().filter(|&(distance, _)| distance <= allowed).map(|(_, known)| known)
}

impl Context {
    /// Whether any value here has an [`UnknownName`]. If none has, nothing needs to be searched.
    #[inline]
    pub fn has_unknown_names(&self) -> bool {
        self.registry.has_unknown_names.load(Ordering::Relaxed)
    }

    /// Whether a value, or one inside it, has an [`UnknownName`]. This takes constant time.
    #[inline]
    pub fn holds_unknown_name(&self, entity: impl Into<Entity>) -> bool {
        self.has_unknown_names() && self.extent(entity.into().handle()).unknown
    }
}

impl Entity {
    /// The unknown names for which this very value is kept as text. Its children may have more.
    pub fn unknown_names(self, ctx: &Context) -> impl Iterator<Item = &UnknownName> {
        self.opaque_text(ctx).into_iter().flat_map(|text| &text.unknown)
    }
}
