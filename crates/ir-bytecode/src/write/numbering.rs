//! The numbers by which a file refers to strings, dialects, op names, attributes and types.

use std::hash::{BuildHasher, Hash};

use ir_attrs::{
    Attr, Context, Error, ErrorKind, Location, LocationView, Name, Position, Resource, Result, Type,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Codec;
use crate::codec::put_place;
use crate::format::{Put, Rope, SectionId, since};

/// Values in the order in which they were first met.
pub(crate) struct Numbered<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + Hash> Numbered<T> {
    #[inline]
    pub fn number(&mut self, item: T) -> usize {
        let add = || {
            self.items.push(item);
            self.items.len() as u32 - 1
        };
        *self.numbers.entry(item).or_insert_with(add) as usize
    }
}

#[derive(Clone, Copy)]
pub(super) enum AttrEntry {
    Attr(Attr),
    /// So many of [`Numbering::places`].
    Places(usize),
}

/// The places of ops in their files, which are encoded at once, and neither interned nor looked up.
#[derive(Default)]
pub(super) struct Places {
    pub bytes: Vec<u8>,
    pub sizes: Vec<u8>,
    /// The latest file, and the number of its name.
    pub file: Option<(Name, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct OpName {
    pub dialect: usize,
    /// A string.
    pub rest: usize,
    pub is_registered: bool,
}

pub(crate) struct Numbering<'c> {
    pub ctx: &'c Context,
    pub strings: Numbered<Name>,
    pub types: Numbered<Type>,
    pub resources: Numbered<Resource>,
    pub(super) dialects: Numbered<&'c [u8]>,
    pub(super) op_names: Numbered<OpName>,
    pub(super) attrs: Vec<AttrEntry>,
    attr_count: usize,
    pub(super) places: Places,
    attr_numbers: FxHashMap<Attr, u32>,
    recent_places: Vec<Option<(Location, u32)>>,
}

const RECENT_PLACES: usize = 1024;

/// The number of the builtin dialect.
pub(super) const BUILTIN: usize = 0;

impl<'c> Numbering<'c> {
    pub fn new(ctx: &'c Context) -> Self {
        let mut dialects = Numbered::default();
        dialects.number(&b"builtin"[..]);
        Self {
            ctx,
            strings: Numbered::default(),
            types: Numbered::default(),
            resources: Numbered::default(),
            dialects,
            op_names: Numbered::default(),
            attrs: Vec::new(),
            attr_count: 0,
            places: Places::default(),
            attr_numbers: FxHashMap::default(),
            recent_places: vec![None; RECENT_PLACES],
        }
    }

    /// The number of an op's or an argument's location. Most places in files occur once, so only
    /// the recent ones are remembered: a table of all would miss the cache on each op.
    #[inline]
    pub(super) fn location(&mut self, location: Location) -> usize {
        let LocationView::File { file, start, end } = location.view(self.ctx) else {
            return self.attr(location.into());
        };
        // A handle's value must not decide what is written.
        let slot = FxBuildHasher.hash_one(start) as usize % RECENT_PLACES;
        match self.recent_places[slot] {
            _ if start != end => self.attr(location.into()),
            Some((recent, number)) if recent == location => number as usize,
            _ => {
                let number = self.place(file, start);
                self.recent_places[slot] = Some((location, number as u32));
                number
            }
        }
    }

    #[inline]
    pub(super) fn place(&mut self, file: Name, position: Position) -> usize {
        let name = match self.places.file {
            Some((latest, number)) if latest == file => number,
            _ => self.attr(file.into()),
        };
        let (start, places) = (self.places.bytes.len(), &mut self.places);
        places.file = Some((file, name));
        put_place(&mut places.bytes, name, position);
        places.sizes.push((places.bytes.len() - start) as u8);
        match self.attrs.last_mut() {
            Some(AttrEntry::Places(count)) => *count += 1,
            _ => self.attrs.push(AttrEntry::Places(1)),
        }
        self.attr_count += 1;
        self.attr_count - 1
    }

    #[inline]
    pub fn attr(&mut self, attr: Attr) -> usize {
        let add = || {
            self.attrs.push(AttrEntry::Attr(attr));
            self.attr_count += 1;
            self.attr_count as u32 - 1
        };
        *self.attr_numbers.entry(attr).or_insert_with(add) as usize
    }

    pub(super) fn op_name(&mut self, name: &'c [u8], is_registered: bool) -> usize {
        // A name with nothing after a dot is stored as that of a dialect.
        let dot = name.iter().position(|&byte| byte == b'.').filter(|dot| dot + 1 < name.len());
        let (dialect, rest) = dot.map_or((name, &[][..]), |dot| (&name[..dot], &name[dot + 1..]));
        let (dialect, rest) =
            (self.dialects.number(dialect), self.strings.number(self.ctx.name(rest)));
        self.op_names.number(OpName { dialect, rest, is_registered })
    }

    pub(super) fn dialect_section(&mut self, version: u32) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        let put_string = |out: &mut Vec<u8>, string, flag, flag_since| match version >= flag_since {
            true => out.put_flagged(string, flag),
            false => out.put_size(string),
        };
        out.put_size(self.dialects.items.len());
        for &name in &self.dialects.items {
            let own_version = Codec::of(self.ctx, name).and_then(|codec| codec.version);
            if own_version.is_some() && version < since::DIALECT_VERSIONS {
                let name = name.escape_ascii();
                let message = format!("version 0 of bytecode cannot hold the version of `{name}`");
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
            let string = self.strings.number(self.ctx.name(name));
            put_string(&mut out, string, own_version.is_some(), since::DIALECT_VERSIONS);
            if let Some(bytes) = own_version {
                out.put_section_header(SectionId::DialectVersion, bytes.len(), 1, 0);
                out.extend(bytes);
            }
        }
        if version >= since::OP_NAME_COUNT {
            out.put_size(self.op_names.items.len());
        }
        for run in self.op_names.items.chunk_by(|a, b| a.dialect == b.dialect) {
            out.put_size(run[0].dialect);
            out.put_size(run.len());
            run.iter()
                .for_each(|it| put_string(&mut out, it.rest, it.is_registered, since::PROPERTIES));
        }
        Ok(out)
    }

    pub(super) fn string_section(&self) -> Rope<'c> {
        let (mut out, strings) = (Rope::default(), &self.strings.items);
        out.own.put_size(strings.len());
        strings.iter().rev().for_each(|name| out.own.put_size(name.as_bytes(self.ctx).len() + 1));
        for name in strings {
            out.put_bytes(name.as_bytes(self.ctx));
            out.own.push(0);
        }
        out
    }
}
