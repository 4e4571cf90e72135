//! Which attributes an op has, by its definition or, failing that, by what all ops of its name
//! have in common.

use std::sync::Arc;

use ir_attrs::Result;
use rustc_hash::FxHashSet;

use super::ops::{Form, RawOp, Reference};
use crate::codec::Role;
use crate::format::{Cursor, Layout, Stored};
use crate::read::{Decoder, read_native, read_sizes};
use crate::weights::catalog::short_text;
use crate::{Reader, Shape};

/// No definition has more properties.
const MOST_COLUMNS: usize = 64;

/// One attribute of an op.
pub(super) struct Slot<'f> {
    /// Empty if the definition is unknown.
    pub name: &'f [u8],
    /// From the op down to it.
    pub path: Vec<Reference>,
    pub certainty: Certainty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Certainty {
    Defined,
    /// The only reading that fits every op of the name.
    Inferred,
    /// One of two readings.
    Possible,
}

impl Slot<'_> {
    pub fn attr(&self) -> usize {
        self.path.last().map_or(0, |reference| reference.number)
    }
}

/// What the file's ops of one name have in common.
pub(super) struct OpKind<'f> {
    pub stored_name: Arc<str>,
    pub name: Arc<str>,
    /// The names and forms of the properties, if the definition is known.
    definition: Option<Vec<(&'f [u8], Option<Stored>)>>,
    /// By position among the properties: as a required attribute, and as an optional one.
    columns: Vec<[Evidence; 2]>,
}

/// What one reading of a position has given so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    Nothing,
    /// Only attributes of this dialect and code.
    Uniform(u32, Option<u64>),
    /// Only dense constants and resources.
    Weights,
    Mixed,
    /// Most attributes in a file are locations, and few properties are.
    Unlikely,
    Impossible,
}

impl Evidence {
    fn rank(self) -> u8 {
        match self {
            Self::Impossible => 0,
            Self::Unlikely => 1,
            Self::Mixed => 2,
            Self::Nothing | Self::Uniform(..) | Self::Weights => 3,
        }
    }
}

pub(super) struct Slots<'f> {
    pub decoder: Decoder<'f>,
    pub kinds: Vec<OpKind<'f>>,
    /// Strings that are known to be something else than a symbol of an unknown op.
    pub accounted_for: FxHashSet<usize>,
    /// Strings that are known to be symbols.
    pub referred_to: FxHashSet<usize>,
    pub has_unknown_layouts: bool,
}

/// A number as a required attribute, and as an optional one that is there.
fn readings(number: usize) -> [Option<usize>; 2] {
    [Some(number), (number % 2 == 1).then_some(number / 2)]
}

impl<'f> Slots<'f> {
    pub fn new(mut decoder: Decoder<'f>) -> Result<Self> {
        let (ctx, file, mut kinds) = (decoder.ctx, decoder.file, Vec::new());
        for index in 0..file.op_names.len() {
            let text = decoder.op_name(index)?;
            let stored = decoder.stored_op(index, &text);
            let definition = match (&stored, Layout::named(ctx, &text, file.version)) {
                (Some(stored), _) => {
                    Some(stored.properties.iter().map(|it| (it.as_bytes(), None)).collect())
                }
                (None, Some(layout)) => {
                    let slots = layout.slots.into_iter();
                    Some(slots.map(|slot| (slot.name.as_bytes(ctx), Some(slot.stored))).collect())
                }
                (None, None) => None,
            };
            let stored_name = short_text(&text);
            let name = stored.map_or_else(|| stored_name.clone(), |stored| stored.name.into());
            kinds.push(OpKind { stored_name, name, definition, columns: Vec::new() });
        }
        Ok(Self {
            decoder,
            kinds,
            accounted_for: FxHashSet::default(),
            referred_to: FxHashSet::default(),
            has_unknown_layouts: false,
        })
    }

    /// The first pass over the ops, which gathers evidence.
    pub fn learn(&mut self, op: &RawOp<'_>) -> Result<()> {
        let file = self.decoder.file;
        let Some(mut cursor) = self.properties(op)? else { return Ok(()) };
        if let Some(slots) = self.defined(op, cursor) {
            let strings =
                slots.iter().map(Slot::attr).filter(|&it| self.decoder.text(it).is_some());
            self.accounted_for.extend(strings);
            return Ok(());
        }
        if !std::mem::replace(&mut self.has_unknown_layouts, true) {
            self.account_for_strings();
        }
        let columns = &mut self.kinds[op.name].columns;
        for position in 0..MOST_COLUMNS {
            let Ok(number) = cursor.size() else { break };
            columns.resize(columns.len().max(position + 1), [Evidence::Nothing; 2]);
            for (evidence, reading) in columns[position].iter_mut().zip(readings(number)) {
                let found = reading
                    .filter(|&attr| attr < file.attr_count)
                    .map(|attr| self.decoder.evidence(attr));
                *evidence = match (*evidence, found) {
                    (so_far, None) if number == 0 => so_far,
                    (Evidence::Impossible, _) | (_, None) => Evidence::Impossible,
                    (Evidence::Unlikely, _) | (_, Some(Evidence::Unlikely)) => Evidence::Unlikely,
                    (so_far, Some(found)) if so_far == Evidence::Nothing || so_far == found => {
                        found
                    }
                    _ => Evidence::Mixed,
                };
            }
        }
        Ok(())
    }

    /// The keys of dictionaries and the names of files are no symbols, and what is referred to is one.
    fn account_for_strings(&mut self) {
        let (decoder, file) = (&self.decoder, self.decoder.file);
        for attr in 0..file.attr_count {
            match decoder.role(attr) {
                Some((Role::FileLocation, mut rest)) => self.accounted_for.extend(rest.size()),
                Some((Role::SymbolRef, mut rest)) => self.referred_to.extend(rest.size()),
                _ => {}
            }
            let entries = decoder.dictionary(attr).unwrap_or_default();
            self.accounted_for.extend(entries.into_iter().map(|(key, _)| key));
        }
    }

    fn properties(&mut self, op: &RawOp<'_>) -> Result<Option<Cursor<'f>>> {
        let file = self.decoder.file;
        let cursor = op
            .properties
            .as_ref()
            .map(|it| file.property_bytes.part(file.properties[it.number].clone()));
        self.decoder.charge(cursor.map_or(0, |cursor| cursor.rest().len()))?;
        Ok(cursor)
    }

    /// The attributes of an op, by name.
    pub fn of(&mut self, op: &RawOp<'_>) -> Result<Vec<Slot<'f>>> {
        let mut slots = match self.properties(op)? {
            Some(cursor) => self.defined(op, cursor).unwrap_or_else(|| self.inferred(op, cursor)),
            None => Vec::new(),
        };
        if let Some(dictionary) = &op.attributes {
            slots.extend(self.entries_of(std::slice::from_ref(dictionary))?);
        }
        slots.sort_by_key(|slot| slot.name);
        Ok(slots)
    }

    /// The entries of the dictionary at the end of `path`.
    fn entries_of(&mut self, path: &[Reference]) -> Result<Vec<Slot<'f>>> {
        let entries = self.decoder.dictionary(path[path.len() - 1].number)?;
        self.decoder.charge(entries.len())?;
        let slot = |(key, value)| Slot {
            name: self.decoder.text(key).unwrap_or_default(),
            path: [path, &[value]].concat(),
            certainty: Certainty::Defined,
        };
        Ok(entries.into_iter().map(slot).collect())
    }

    /// `None` if there is no definition that the properties fit.
    fn defined(&mut self, op: &RawOp<'_>, cursor: Cursor<'f>) -> Option<Vec<Slot<'f>>> {
        let (file, start, mut slots) = (self.decoder.file, op.properties.clone()?, Vec::new());
        let mut reader = Reader { cursor, decoder: &mut self.decoder };
        if !file.op_names[op.name].was_registered {
            let whole = Reference::read(&mut reader.cursor, file, Form::Attr).ok()??;
            return self.entries_of(&[start, whole]).ok();
        }
        for &(name, stored) in self.kinds[op.name].definition.as_ref()? {
            let reference = match stored {
                None | Some(Stored::Required(_) | Stored::SizesAttr(_)) => {
                    Reference::read(&mut reader.cursor, file, Form::Attr)
                }
                Some(Stored::Optional(_)) => {
                    Reference::read(&mut reader.cursor, file, Form::Flagged)
                }
                Some(Stored::Native(def)) => read_native(&mut reader, def.constraint).map(|_| None),
                Some(Stored::Sizes(count)) => read_sizes(&mut reader, count).map(|_| None),
            };
            let slot =
                |it| Slot { name, path: vec![start.clone(), it], certainty: Certainty::Defined };
            slots.extend(reference.ok()?.map(slot));
        }
        reader.at_end().then_some(slots)
    }

    fn inferred(&self, op: &RawOp<'_>, mut cursor: Cursor<'f>) -> Vec<Slot<'f>> {
        let mut slots = Vec::new();
        for column in &self.kinds[op.name].columns {
            let (start, Ok(number)) = (cursor.offset(), cursor.size()) else { break };
            // Either could be the op's constant, so neither is said to be.
            if *column == [Evidence::Weights; 2] {
                continue;
            }
            let ranks = column.map(Evidence::rank);
            let certainty =
                if ranks[0] == ranks[1] { Certainty::Possible } else { Certainty::Inferred };
            for ((rank, reading), form) in
                ranks.into_iter().zip(readings(number)).zip([Form::Attr, Form::Flagged])
            {
                // A zero that may mean "absent" is taken to.
                let is_best =
                    rank == ranks[0].max(ranks[1]).max(1) && (number != 0 || ranks[1] < rank);
                if let Some(number) =
                    reading.filter(|&it| is_best && it < self.decoder.file.attr_count)
                {
                    let path = vec![Reference { bytes: start..cursor.offset(), number, form }];
                    slots.push(Slot { name: b"", path, certainty });
                }
            }
        }
        slots
    }
}

impl<'f> Decoder<'f> {
    fn role(&self, attr: usize) -> Option<(Role, Cursor<'f>)> {
        let is_builtin =
            self.file.dialect_name(self.file.entries.at(attr).dialect as usize) == b"builtin";
        self.code(attr).filter(|_| is_builtin).map(|(code, rest)| (Role::of(code), rest))
    }

    /// What it would mean for a property to be this attribute.
    fn evidence(&self, attr: usize) -> Evidence {
        match (self.role(attr), self.shape(attr)) {
            (Some((Role::FileLocation | Role::OtherLocation, _)), _) => Evidence::Unlikely,
            (_, Some((Shape::Dense | Shape::Resource, _))) => Evidence::Weights,
            _ => Evidence::Uniform(
                self.file.entries.at(attr).dialect,
                self.code(attr).map(|it| it.0),
            ),
        }
    }

    /// The keys and values of an attribute, if it is a dictionary.
    pub(super) fn dictionary(&self, attr: usize) -> Result<Vec<(usize, Reference)>> {
        let Some((Shape::Dictionary, mut cursor)) = self.shape(attr) else { return Ok(Vec::new()) };
        let mut entries = Vec::new();
        for _ in 0..cursor.count()? {
            let key = cursor.index(self.file.attr_count, "attribute")?;
            entries.extend(
                Reference::read(&mut cursor, self.file, Form::Attr)?.map(|value| (key, value)),
            );
        }
        Ok(entries)
    }
}
