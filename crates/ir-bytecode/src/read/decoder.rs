//! Decodes attributes and types when they are first asked for.
//!
//! Locations and debug information form chains of thousands, too long to follow by recursion. So
//! an entry that leads too deep is decoded again with a stack: each attempt then notes the parts
//! that are missing and fails, and is repeated once they are there.

use std::cell::LazyCell;
use std::sync::{Arc, OnceLock};

use ir_attrs::{
    Attr, AttrCell, Blob, Context, Entity, Error, ErrorKind, FileResources, Limit, Location, Name,
    References, Resource, ResourceOwner, ResourceValue, Result, Type,
};
use rustc_hash::FxHashSet;

use crate::codec::read_place;
use crate::format::{Content, Cursor, Owner, damaged};
use crate::{Codec, File, Reader, StoredOp};

const DEEPEST_RECURSION: u32 = 16;

/// How many times its own size a file may make its reader copy or hash, by naming long strings again.
const MOST_REUSE: usize = 64;

/// What has been decoded, on any thread. The first value for an entry is the one that all use, so
/// a distinct attribute stays one.
struct Decoded {
    attrs: Vec<AttrCell>,
    types: Vec<OnceLock<Type>>,
    names: Vec<OnceLock<Name>>,
}

#[derive(Clone)]
pub(crate) struct Decoder<'f> {
    pub ctx: &'f Context,
    pub file: &'f File,
    pub entry_bytes: &'f [u8],
    /// By dialect.
    pub codecs: Vec<Option<&'static Codec>>,
    /// Those of dialects in the file's order, where they are the builtin dialect's.
    pub resources: Vec<Option<Resource>>,
    pub(super) references: References,
    pub(super) lenient_dialects: &'static [&'static str],
    /// It reads ahead, and so fails on text that depends on the order of reading.
    pub(super) is_fork: bool,
    decoded: Arc<Decoded>,
    builtin: Option<usize>,
    depth: u32,
    has_stack: bool,
    /// The entries that the current attempt had to postpone.
    missing: Vec<usize>,
    pub(super) budget: usize,
}

fn empty<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

impl<'f> Decoder<'f> {
    pub fn new(
        file: &'f File,
        ctx: &'f Context,
        lenient_dialects: &'static [&'static str],
    ) -> Self {
        let encoded = LazyCell::new(|| {
            let binary = file.entries.iter().filter(|entry| entry.is_binary);
            FxHashSet::from_iter(binary.map(|entry| entry.dialect as usize))
        });
        let codecs = (0..file.dialects.len()).map(|index| {
            let codec = Codec::of(ctx, file.dialect_name(index))?;
            (codec.stored_op.is_none() || encoded.contains(&index)).then_some(codec)
        });
        let allowance = ctx.limits().max_expanded_size as usize;
        Self {
            ctx,
            file,
            entry_bytes: &file.entry_bytes,
            codecs: codecs.collect(),
            resources: Vec::new(),
            references: References::default(),
            lenient_dialects,
            is_fork: false,
            decoded: Arc::new(Decoded {
                attrs: empty(file.attr_count),
                types: empty(file.entries.len() - file.attr_count),
                names: empty(file.string_count()),
            }),
            builtin: (0..file.dialects.len()).find(|&index| file.dialect_name(index) == b"builtin"),
            depth: 0,
            has_stack: false,
            missing: Vec::new(),
            budget: file.len.saturating_mul(MOST_REUSE).saturating_add(allowance),
        }
    }

    /// Makes the builtin dialect's resources, and gives the others.
    pub fn load_resources(&mut self) -> Result<FileResources> {
        let (file, mut others) = (self.file, FileResources::default());
        for entry in &file.resources {
            let value = match (&entry.content, &file.whole) {
                (Content::Blob { alignment, bytes }, Some(whole)) => {
                    let blob = Blob::shared(whole.slice(bytes.clone()), *alignment as u32)?;
                    Some(ResourceValue::Blob(blob.into()))
                }
                (Content::Bool(flag), _) => Some(ResourceValue::Bool(*flag)),
                (Content::String(index), _) => Some(ResourceValue::String(self.name(*index))),
                _ => None,
            };
            let key = self.name(entry.key);
            let owner = match entry.owner {
                Owner::Dialect(dialect) if file.dialect_name(dialect) == b"builtin" => {
                    self.declare_builtin_resource(key, value)?;
                    continue;
                }
                Owner::Dialect(dialect) => {
                    self.resources.push(None);
                    ResourceOwner::Dialect(self.name(file.dialects[dialect].name))
                }
                Owner::External(tool) => ResourceOwner::External(self.name(tool)),
            };
            value.into_iter().for_each(|value| others.push(owner, key, value));
        }
        Ok(others)
    }

    fn declare_builtin_resource(&mut self, key: Name, value: Option<ResourceValue>) -> Result<()> {
        self.charge(key.as_bytes(self.ctx).len())?;
        let resource = self.ctx.file_resource(key.as_bytes(self.ctx));
        if let Some(ResourceValue::Blob(blob)) = value {
            resource.set_blob(self.ctx, Arc::unwrap_or_clone(blob));
        }
        self.references.resources.insert(key, resource);
        self.resources.push(Some(resource));
        Ok(())
    }

    /// Accounts for work that the size of the file does not bound.
    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        let left = self.budget.checked_sub(bytes);
        self.budget = left.ok_or_else(|| Error::limit(Limit::ExpandedSize, self.ctx.limits()))?;
        Ok(())
    }

    /// The most bytes that the strings of one attribute may add up to.
    pub fn most_expanded(&self) -> usize {
        self.file.len.saturating_add(self.ctx.limits().max_expanded_size as usize)
    }

    #[inline]
    pub fn name(&mut self, string: usize) -> Name {
        *self.decoded.names[string].get_or_init(|| self.ctx.name(self.file.string(string)))
    }

    /// The full name of an op.
    pub fn op_name(&mut self, index: usize) -> Result<Vec<u8>> {
        let parts @ [dialect, rest] = self.file.op_name_parts(index);
        self.charge(dialect.len() + rest.len())?;
        Ok(if rest.is_empty() { dialect.to_vec() } else { parts.join(&b'.') })
    }

    /// What the op of this number and full name is read as, if that is another op.
    pub fn stored_op(&self, index: usize, name: &[u8]) -> Option<StoredOp> {
        (self.codecs[self.file.op_names[index].dialect]?.stored_op?)(str::from_utf8(name).ok()?)
    }

    #[inline(always)]
    pub fn next_attr(&mut self, cursor: &mut Cursor<'_>) -> Result<Attr> {
        self.attr(cursor.index(self.file.attr_count, "attribute")?)
    }

    #[inline(always)]
    pub fn next_type(&mut self, cursor: &mut Cursor<'_>) -> Result<Type> {
        self.ty(cursor.index(self.decoded.types.len(), "type")?)
    }

    #[inline(always)]
    pub fn next_location(&mut self, cursor: &mut Cursor<'_>) -> Result<Location> {
        let index = cursor.index(self.file.attr_count, "attribute")?;
        match self.place(index) {
            Some(place) => Ok(place),
            None => (self.attr(index)?.as_location())
                .ok_or_else(|| cursor.damaged("an attribute is not a location")),
        }
    }

    /// The attribute, if it is a place in a file that has been met. Most occur once, and are made
    /// sooner than they are kept.
    #[inline]
    fn place(&self, index: usize) -> Option<Location> {
        let entry = self.file.entries.at(index);
        if !entry.is_binary || Some(entry.dialect as usize) != self.builtin {
            return None;
        }
        // Numbers are read fastest with bytes after them.
        let mut cursor = Cursor::new(&self.entry_bytes[entry.held_at..], 0);
        let (file, place) = read_place(&mut cursor).filter(|_| cursor.offset() == entry.len)?;
        let file = self.decoded.attrs.get(file)?.get()?.as_string(self.ctx)?;
        Some(self.ctx.file_location(file, place))
    }

    #[inline(always)]
    pub fn attr(&mut self, index: usize) -> Result<Attr> {
        if let Some(attr) = self.decoded.attrs[index].get() {
            return Ok(attr);
        }
        self.resolve(index)?;
        Ok(self.decoded.attrs[index].get().unwrap_or(Attr::UNIT))
    }

    #[inline(always)]
    pub fn ty(&mut self, index: usize) -> Result<Type> {
        if let Some(&ty) = self.decoded.types[index].get() {
            return Ok(ty);
        }
        self.resolve(self.file.attr_count + index)?;
        Ok(self.decoded.types[index].get().copied().unwrap_or(Type::NONE))
    }

    /// Whether this attempt has failed for a missing part, and may go on to note more.
    pub fn is_collecting(&self) -> bool {
        self.has_stack && !self.missing.is_empty()
    }

    pub fn is_decoded(&self, entry: usize) -> bool {
        match entry.checked_sub(self.file.attr_count) {
            Some(index) => self.decoded.types[index].get().is_some(),
            None => self.decoded.attrs[entry].get().is_some(),
        }
    }

    #[inline(never)]
    fn resolve(&mut self, entry: usize) -> Result<()> {
        if self.has_stack || self.depth == DEEPEST_RECURSION {
            self.missing.push(entry);
            return Err(Error::invalid(String::new()));
        }
        self.depth += 1;
        let outcome = self.decode(entry);
        self.depth -= 1;
        if self.depth > 0 || self.missing.is_empty() {
            return outcome;
        }
        self.has_stack = true;
        let outcome = self.resolve_with_stack(entry);
        self.has_stack = false;
        self.missing.clear();
        outcome
    }

    #[cold]
    fn resolve_with_stack(&mut self, root: usize) -> Result<()> {
        let (mut stack, mut waiting) = (vec![root], FxHashSet::default());
        while let Some(&entry) = stack.last() {
            self.missing.clear();
            let outcome = if self.is_decoded(entry) { Ok(()) } else { self.decode(entry) };
            if self.missing.is_empty() {
                outcome?;
                waiting.remove(&entry);
                stack.pop();
                continue;
            }
            let (offset, len) =
                (self.file.entries.at(entry).offset, self.file.entries.at(entry).len);
            self.charge(len)?;
            waiting.insert(entry);
            if self.missing.iter().any(|part| waiting.contains(part)) {
                return Err(damaged(offset, "an attribute or type holds itself"));
            }
            stack.append(&mut self.missing);
        }
        Ok(())
    }

    #[inline]
    fn decode(&mut self, index: usize) -> Result<()> {
        let (entry, is_type) = (self.file.entries.at(index), index >= self.file.attr_count);
        let cursor = entry.cursor(self.entry_bytes);
        let value = match entry.is_binary {
            _ if entry.is_skimmed => {
                Err(Error::new(ErrorKind::Unsupported, "a constant is not loaded"))
            }
            true => self.decode_binary(cursor, entry.dialect as usize, is_type),
            false => self.decode_text(cursor, is_type),
        };
        match value.map_err(|error| error.at(entry.offset))? {
            Entity::Attr(attr) => self.decoded.attrs[index].set(attr),
            Entity::Type(ty) => _ = self.decoded.types[index - self.file.attr_count].set(ty),
        }
        Ok(())
    }

    #[inline]
    fn decode_binary(
        &mut self,
        cursor: Cursor<'f>,
        dialect: usize,
        is_type: bool,
    ) -> Result<Entity> {
        let Some(codec) = self.codecs[dialect] else {
            return Err(self.unreadable(dialect, is_type, "in an encoding that is not known here"));
        };
        let mut reader = Reader { cursor, decoder: self };
        let code = reader.varint()?;
        let fault = match codec.decode(&mut reader, code, is_type)? {
            Some(value) if reader.at_end() => return Ok(value),
            Some(_) => "holds more than is known here",
            None => "is not known here",
        };
        Err(self.unreadable(dialect, is_type, &format!("in its encoding {code}, which {fault}")))
    }

    #[cold]
    fn unreadable(&self, dialect: usize, is_type: bool, how: &str) -> Error {
        let what = if is_type { "a type" } else { "an attribute" };
        let name = self.file.dialect_name(dialect);
        let message = format!(
            "{what} of the dialect `{}` is stored {how}; have the tool that wrote the file print \
             it as text, with `--mlir-print-op-generic`",
            name[..name.len().min(100)].escape_ascii()
        );
        Error::new(ErrorKind::Unsupported, message)
    }
}
