//! Khronos's grammar: every instruction and enum case, whether the dialect has it or not.
//!
//! The table is text, which costs nothing until it is first asked. A line that starts with `@`
//! opens an enum or a set of instructions. Each other line is an entry, with the columns
//! `number;names;operands;capabilities;extensions;first version;last version`.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::enums::{Capability, Extension, Version};

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::parse(include_str!("generated.txt")));

/// All enums and sets of instructions.
#[derive(Debug)]
pub struct Grammar {
    enums: Vec<Table>,
    /// The core, and then the extended sets.
    sets: Vec<Table>,
}

/// An enum, a bit set or a set of instructions.
#[derive(Debug)]
pub struct Table {
    /// The name of an enum, or the one that imports a set. The core has none.
    pub name: &'static str,
    /// What stands between `spirv.` and the name of a set's op.
    pub prefix: &'static str,
    /// Whether it is a bit set.
    pub is_flags: bool,
    lines: &'static str,
    entries: OnceLock<Vec<Entry>>,
    by_name: OnceLock<FxHashMap<&'static str, usize>>,
}

/// An instruction or a case.
#[derive(Debug)]
pub struct Entry {
    /// The opcode or the value.
    pub number: u32,
    /// The present name. An instruction's has no `Op`.
    pub name: &'static str,
    /// The last of its names, which for a decoration is that of its attribute.
    pub attr_name: &'static str,
    /// Whether the first word is the id of a result type.
    pub has_type: bool,
    /// Whether the next word is the id of a result.
    pub has_result: bool,
    names: &'static str,
    rest: &'static str,
    operands: OnceLock<Vec<Operand>>,
    needs: OnceLock<Needs>,
}

/// An operand of an instruction, or a parameter of a case.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    /// The name, as an attribute has it.
    pub name: &'static str,
    /// What its words mean.
    pub kind: Kind,
    /// How often it is there.
    pub count: Count,
}

/// What the words of an operand mean.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// An id.
    Id,
    /// A literal of one word.
    Word,
    /// A string that ends in a zero byte.
    Text,
    /// An id and a literal, as only `OpSwitch` and `OpGroupMemberDecorate` have.
    Pair,
    /// A case or flags, followed by their parameters.
    Enum(&'static Table),
}

/// How often an operand is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Once.
    One,
    /// At most once.
    Optional,
    /// Up to the end of the instruction.
    Many,
}

/// What enables an entry. For a capability, the capabilities are those that it implies.
#[derive(Debug)]
pub(crate) struct Needs {
    pub capabilities: Vec<Capability>,
    pub other_capabilities: Vec<&'static Entry>,
    pub extensions: Vec<Extension>,
    pub other_extensions: Vec<&'static str>,
    pub first_version: Option<Version>,
    pub last_version: Option<Version>,
}

/// The instructions of the core.
pub fn core() -> &'static Table {
    &GRAMMAR.sets[0]
}

/// The extended set that this name imports.
pub fn extended_set(name: &[u8]) -> Option<&'static Table> {
    GRAMMAR.sets[1..].iter().find(|set| set.name.as_bytes() == name)
}

/// The enum or bit set of this name.
pub fn enumeration(name: &str) -> Option<&'static Table> {
    GRAMMAR.enums.iter().find(|table| table.name == name)
}

/// The instructions of the core and the cases of all enums but `Capability`.
pub(crate) fn all_entries() -> impl Iterator<Item = &'static Entry> {
    let enums = GRAMMAR.enums.iter().filter(|&table| !std::ptr::eq(table, capabilities()));
    enums.chain([core()]).flat_map(Table::entries)
}

/// Whether anything in the grammar names this extension.
pub(crate) fn has_extension(name: &str) -> bool {
    let mut entries = all_entries().chain(capabilities().entries());
    entries.any(|entry| entry.column(2).any(|it| it == name))
}

macro_rules! enums {
    ($($function:ident = $name:literal),*) => {$(
        #[doc = concat!("The enum `", $name, "`.")]
        pub fn $function() -> &'static Table {
            static TABLE: LazyLock<&Table> =
                LazyLock::new(|| enumeration($name).expect("the grammar has this enum"));
            &TABLE
        }
    )*};
}

enums!(decorations = "Decoration", capabilities = "Capability", built_ins = "BuiltIn");

/// The set and the instruction that a generic op stands for.
pub fn instruction_named(op_name: &str) -> Option<(&'static Table, &'static Entry)> {
    let name = op_name.strip_prefix("spirv.")?;
    let (prefix, name) = name.split_once('.').unwrap_or(("", name));
    let set = GRAMMAR.sets.iter().find(|set| set.prefix == prefix)?;
    Some((set, set.named(name).or_else(|| set.named(name.strip_prefix("Op")?))?))
}

impl Grammar {
    fn parse(text: &'static str) -> Self {
        let mut grammar = Self { enums: Vec::new(), sets: Vec::new() };
        for section in text.split("\n@").skip(1) {
            let (head, lines) = section.split_once('\n').unwrap_or((section, ""));
            let mut words = head.split(' ');
            let [kind, name, prefix] = [(); 3].map(|()| words.next().unwrap_or_default());
            let tables = if kind == "set" { &mut grammar.sets } else { &mut grammar.enums };
            let (entries, by_name) = Default::default();
            tables.push(Table { name, prefix, is_flags: kind == "flags", lines, entries, by_name });
        }
        grammar
    }
}

impl Table {
    /// The entries, in the order of their numbers.
    pub fn entries(&self) -> &[Entry] {
        self.entries.get_or_init(|| self.lines.lines().map(Entry::parse).collect())
    }

    /// The entry with this number.
    #[inline]
    pub fn get(&self, number: u32) -> Option<&Entry> {
        let entries = self.entries();
        entries.binary_search_by_key(&number, |entry| entry.number).ok().map(|at| &entries[at])
    }

    /// The entry that has this name, or once had it.
    pub fn named(&self, name: &str) -> Option<&Entry> {
        let by_name = self.by_name.get_or_init(|| {
            let entries = self.entries().iter().enumerate();
            entries.flat_map(|(at, it)| it.names.split(' ').map(move |name| (name, at))).collect()
        });
        by_name.get(name).map(|&at| &self.entries()[at])
    }

    /// Whether it is an extended set.
    pub fn is_extended(&self) -> bool {
        !self.prefix.is_empty()
    }

    /// The case of a number or, for a bit set, each flag from the lowest. `None` is an unknown one.
    pub fn cases(&self, number: u32) -> impl Iterator<Item = Option<&Entry>> {
        let (is_flags, mut left) = (self.is_flags, Some(number));
        std::iter::from_fn(move || {
            let bits = left?;
            let case = if is_flags { bits & bits.wrapping_neg() } else { bits };
            left = Some(bits ^ case).filter(|&rest| rest != 0);
            Some(self.get(case))
        })
    }

    /// The cases in a spelling such as `Bias|Lod`. `None` is an unknown one.
    pub fn cases_named<'t>(&'t self, spelling: &str) -> impl Iterator<Item = Option<&'t Entry>> {
        spelling.split('|').map(|name| self.named(name.trim()))
    }
}

impl Entry {
    fn parse(line: &'static str) -> Self {
        let mut columns = line.splitn(3, ';');
        let [number, names, rest] = [(); 3].map(|()| columns.next().unwrap_or_default());
        let leading = || rest.split([' ', ';']).take(2);
        Self {
            number: number.parse().unwrap_or_default(),
            name: names.split(' ').next().unwrap_or_default(),
            attr_name: names.rsplit(' ').next().unwrap_or_default(),
            has_type: leading().any(|word| word == "T"),
            has_result: leading().any(|word| word == "R"),
            names,
            rest,
            operands: OnceLock::new(),
            needs: OnceLock::new(),
        }
    }

    fn column(&self, index: usize) -> std::str::SplitAsciiWhitespace<'static> {
        self.rest.split(';').nth(index).unwrap_or_default().split_ascii_whitespace()
    }

    /// The operands after the result, or the parameters of a case.
    #[inline]
    pub fn operands(&self) -> &[Operand] {
        self.operands.get_or_init(|| self.column(0).filter_map(Operand::parse).collect())
    }

    /// A capability, and those that it implies and the dialect lacks.
    pub(crate) fn with_implied(&'static self) -> Vec<&'static Self> {
        let implied = self.needs().other_capabilities.iter().flat_map(|it| it.with_implied());
        [self].into_iter().chain(implied).collect()
    }

    pub(crate) fn needs(&self) -> &Needs {
        self.needs.get_or_init(|| {
            let version = |index| format!("v{}", self.column(index).next()?).parse().ok();
            let named = || self.column(1).filter_map(|name| capabilities().named(name));
            let own = |entry: &Entry| Capability::from_bits(entry.number);
            let mut needs = Needs {
                capabilities: named().filter_map(own).collect(),
                other_capabilities: named().filter(|entry| own(entry).is_none()).collect(),
                extensions: self.column(2).filter_map(|name| name.parse().ok()).collect(),
                other_extensions: (self.column(2))
                    .filter(|name| name.parse::<Extension>().is_err())
                    .collect(),
                first_version: version(3),
                last_version: version(4),
            };
            // The most portable come first.
            needs.capabilities.sort_by_key(|capability| capability.as_str().ends_with("NV"));
            needs.extensions.sort_by_key(|it| !it.as_str().starts_with("SPV_KHR"));
            needs
        })
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Entry {}

impl Operand {
    /// `None` for the marks of a result and its type.
    fn parse(word: &'static str) -> Option<Self> {
        let (name, kind) = word.split_once(':')?;
        let count = match kind.as_bytes().last() {
            Some(b'?') => Count::Optional,
            Some(b'*') => Count::Many,
            _ => Count::One,
        };
        let kind = match kind.trim_end_matches(['?', '*']) {
            "id" => Kind::Id,
            "word" => Kind::Word,
            "text" => Kind::Text,
            "pair" => Kind::Pair,
            name => Kind::Enum(enumeration(name)?),
        };
        Some(Self { name, kind, count })
    }
}
