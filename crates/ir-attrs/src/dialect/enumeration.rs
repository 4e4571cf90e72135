//! The cases of an enum or bit set, and their text.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::text::{is_identifier, quote};
use crate::{Error, Parser, Printer, Result};

/// The spellings and numbers of an enum or a bit set. Cloning one is cheap.
///
/// ```
/// use ir_attrs::Enumeration;
///
/// let access = Enumeration::flags("Access", [("none", 0), ("read", 1), ("write", 2)], "|")?;
/// assert_eq!(access.value_of("write | read")?, 3);
/// assert_eq!(access.spell(3), "read|write");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "EnumInfo")]
#[derive(Clone)]
pub struct Enumeration(Table);

#[derive(Clone)]
enum Table {
    Static { name: &'static str, cases: StaticCases, separator: Option<&'static str> },
    Owned(Arc<Owned>),
}

type StaticCases = &'static [(&'static str, u32)];

#[derive(Clone)]
struct Owned {
    name: String,
    cases: Vec<(String, u64)>,
    separator: Option<String>,
    lists_every_match: bool,
}

/// When the value of an [`Enumeration`] stands in quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quoting {
    /// It is always one bare word, or several for a bit set.
    Never,
    /// It may be read from a string, and is written as one if a spelling is no identifier.
    IfNeeded,
    /// As [`Quoting::IfNeeded`], and also if it has several bits and is no case.
    #[doc(alias = "printBitEnumQuoted")]
    IfSeveralBits,
}

impl Enumeration {
    /// An enum with these spellings and numbers.
    ///
    /// # Errors
    ///
    /// If two cases have one spelling.
    pub fn new<S: Into<String>>(
        name: impl Into<String>,
        cases: impl IntoIterator<Item = (S, u64)>,
    ) -> Result<Self> {
        Self::owned(name.into(), cases.into_iter().map(|(s, n)| (s.into(), n)).collect(), None)
    }

    /// A bit set, whose values are written with the fewest cases. A case may have any number of
    /// bits. `separator` is `|` or `,`, with the spaces that are written around it.
    ///
    /// # Errors
    ///
    /// If two cases have one spelling, or the separator is another.
    pub fn flags<S: Into<String>>(
        name: impl Into<String>,
        cases: impl IntoIterator<Item = (S, u64)>,
        separator: &str,
    ) -> Result<Self> {
        if !matches!(separator.trim(), "|" | ",") {
            let shown = quote(separator.as_bytes());
            return Err(Error::invalid(format!("flags are separated by `|` or `,`, not {shown}")));
        }
        let cases = cases.into_iter().map(|(s, n)| (s.into(), n)).collect();
        Self::owned(name.into(), cases, Some(separator.into()))
    }

    fn owned(name: String, cases: Vec<(String, u64)>, separator: Option<String>) -> Result<Self> {
        let mut seen = FxHashSet::default();
        if let Some((twice, _)) = cases.iter().find(|case| !seen.insert(&case.0)) {
            let (name, twice) = (quote(name.as_bytes()), quote(twice.as_bytes()));
            return Err(Error::invalid(format!("{name} has two cases that are spelled {twice}")));
        }
        Ok(Self(Table::Owned(Arc::new(Owned { name, cases, separator, lists_every_match: false }))))
    }

    /// An enum or, with a separator, a bit set, from a table that is compiled in.
    pub const fn from_table(
        name: &'static str,
        cases: &'static [(&'static str, u32)],
        separator: Option<&'static str>,
    ) -> Self {
        Self(Table::Static { name, cases, separator })
    }

    /// This bit set, written with every case whose bits are set, a group beside its members.
    #[doc(alias = "printBitEnumPrimaryGroups")]
    #[must_use]
    pub fn listing_every_match(&self) -> Self {
        Self(Table::Owned(Arc::new(Owned {
            name: self.name().into(),
            cases: self.cases().map(|(spelling, bits)| (spelling.into(), bits)).collect(),
            separator: self.separator().map(str::to_owned),
            lists_every_match: true,
        })))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        match &self.0 {
            Table::Static { name, .. } => name,
            Table::Owned(owned) => &owned.name,
        }
    }

    /// What stands between the flags of a bit set. A plain enum has none.
    #[inline]
    pub fn separator(&self) -> Option<&str> {
        match &self.0 {
            Table::Static { separator, .. } => *separator,
            Table::Owned(owned) => owned.separator.as_deref(),
        }
    }

    /// The spelling and number of each case.
    #[inline]
    pub fn cases(&self) -> impl DoubleEndedIterator<Item = (&str, u64)> + Clone {
        let (compiled, owned): (StaticCases, &[(String, u64)]) = match &self.0 {
            Table::Static { cases, .. } => (cases, &[]),
            Table::Owned(owned) => (&[], &owned.cases),
        };
        let compiled = compiled.iter().map(|&(spelling, bits)| (spelling, u64::from(bits)));
        compiled.chain(owned.iter().map(|(spelling, bits)| (spelling.as_str(), *bits)))
    }

    fn lists_every_match(&self) -> bool {
        matches!(&self.0, Table::Owned(owned) if owned.lists_every_match)
    }

    /// The number of the one case that is spelled so.
    #[inline]
    pub fn case(&self, word: &str) -> Option<u64> {
        match &self.0 {
            Table::Static { cases, .. } => {
                cases.iter().find(|it| it.0 == word).map(|it| it.1.into())
            }
            Table::Owned(owned) => owned.cases.iter().find(|it| it.0 == word).map(|it| it.1),
        }
    }

    /// The spelling of the one case that has this number.
    #[inline]
    fn spelling(&self, bits: u64) -> Option<&str> {
        match &self.0 {
            Table::Static { cases, .. } => {
                cases.iter().find(|it| u64::from(it.1) == bits).map(|it| it.0)
            }
            Table::Owned(owned) => owned.cases.iter().find(|it| it.1 == bits).map(|it| &*it.0),
        }
    }

    /// Whether a number is a case or, for a bit set, is made up of cases.
    pub fn has_value(&self, bits: u64) -> bool {
        if self.separator().is_none() {
            return self.spelling(bits).is_some();
        }
        let within = self.cases().map(|case| case.1).filter(|case| case & bits == *case);
        within.fold(0, |all, case| all | case) == bits
    }

    /// The number for a spelling, such as `slt` or `Volatile|Aligned`.
    ///
    /// # Errors
    ///
    /// If it names no case.
    pub fn value_of(&self, spelling: &str) -> Result<u64> {
        self.lookup(spelling).map_err(|word| Error::invalid(self.no_such_case(word) + &self.hint()))
    }

    /// The value, or else the word that is no case.
    #[inline]
    fn lookup<'w>(&self, spelling: &'w str) -> Result<u64, &'w str> {
        let case = |word| self.case(word).ok_or(word);
        match self.separator() {
            None => case(spelling),
            Some(_) if spelling.is_empty() => Ok(0),
            Some(separator) => spelling
                .split(separator.trim())
                .try_fold(0, |bits, word| Ok(bits | case(word.trim())?)),
        }
    }

    /// The spellings that make up a value.
    pub fn spellings(&self, bits: u64) -> impl Iterator<Item = &str> {
        let mut spellings = SmallVec::<[&str; 4]>::new();
        if self.lists_every_match() && bits != 0 {
            let matches = self.cases().filter(|&(_, case)| case != 0 && case & bits == case);
            spellings.extend(matches.map(|case| case.0));
        } else if let Some(exact) = self.spelling(bits) {
            spellings.push(exact);
        } else if self.separator().is_some() {
            let groups = self.cases().rev().filter(|case| case.1.count_ones() > 1);
            let mut left = bits;
            for (spelling, case) in groups.chain(self.cases().filter(|c| c.1.count_ones() == 1)) {
                if left & case == case {
                    left &= !case;
                    spellings.push(spelling);
                }
            }
        }
        spellings.into_iter()
    }

    /// The text of a value, with no quotes.
    pub fn spell(&self, bits: u64) -> String {
        Vec::from_iter(self.spellings(bits)).join(self.separator().unwrap_or_default())
    }

    /// Reads a value.
    ///
    /// # Errors
    ///
    /// If none is next, or a word names no case. That is an [`UnknownName`](crate::UnknownName).
    pub fn parse(&self, parser: &mut Parser<'_>, quoting: Quoting) -> Result<u64> {
        let mut bits = 0;
        loop {
            let offset = parser.offset();
            let string;
            let spelling = if let Some(word) = parser.optional_identifier() {
                word
            } else if parser.peek() == b'"' && quoting != Quoting::Never {
                string = String::from_utf8_lossy(&parser.string()?).into_owned();
                &string
            } else if parser.peek() == b'<' && follows_name(parser) {
                // Later releases put every enum in brackets, as `#nvvm.shfl_kind<up>`.
                let fault = format!("`{}` takes no brackets", self.name());
                return Err(parser.unknown_name(fault, "", []).at(offset));
            } else {
                return Err(parser.expected(&format!("a case of `{}`", self.name())));
            };
            bits |= self.lookup(spelling).map_err(|word| self.unknown(parser, word).at(offset))?;
            if !self.separator().is_some_and(|separator| parser.eat_joiner(separator.trim())) {
                return Ok(bits);
            }
        }
    }

    /// Writes a value.
    pub fn print(&self, printer: &mut Printer<'_>, bits: u64, quoting: Quoting) {
        if quoting != Quoting::Never {
            let is_word = |spelling: &str| is_identifier(spelling.as_bytes());
            let is_bare =
                self.spellings(bits).next().is_some() && self.spellings(bits).all(is_word);
            let is_set = self.spelling(bits).is_none();
            if !is_bare || is_set && quoting == Quoting::IfSeveralBits {
                printer.string(self.spell(bits));
                return;
            }
        }
        if let Some(only) = self.spelling(bits).filter(|_| !self.lists_every_match()) {
            printer.text(only);
            return;
        }
        for (index, spelling) in self.spellings(bits).enumerate() {
            if index > 0 {
                printer.text(self.separator().unwrap_or_default());
            }
            printer.text(spelling);
        }
    }

    #[cold]
    fn unknown(&self, parser: &mut Parser<'_>, word: &str) -> Error {
        let name = parser.meet_unknown(self.no_such_case(word), word, self.cases().map(|c| c.0));
        let hint = self.hint();
        Error::invalid(if hint.is_empty() { format!("{name:#}") } else { format!("{name}{hint}") })
    }

    fn no_such_case(&self, word: &str) -> String {
        format!("{} is not a case of `{}`", quote(word.as_bytes()), self.name())
    }

    /// The cases, if they are few enough to list in a message.
    fn hint(&self) -> String {
        const LISTED: usize = 16;
        if self.cases().nth(LISTED).is_some() {
            return String::new();
        }
        format!(", which has {}", Vec::from_iter(self.cases().map(|case| case.0)).join(", "))
    }
}

impl PartialEq for Enumeration {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.separator(), self.lists_every_match())
            == (other.name(), other.separator(), other.lists_every_match())
            && self.cases().eq(other.cases())
    }
}

impl Eq for Enumeration {}

impl fmt::Debug for Enumeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Enumeration").field(&self.name()).finish()
    }
}

/// Whether the next token touches a name before it.
fn follows_name(parser: &Parser<'_>) -> bool {
    parser.source()[..parser.offset()].last().is_some_and(u8::is_ascii_alphanumeric)
}
