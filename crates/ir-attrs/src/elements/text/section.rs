//! The `{-# ... #-}` section of a file, which holds its resources.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::hex;
use crate::elements::resource::Scope;
use crate::elements::{Blob, Resource};
use crate::{Context, Name, Parser, Printer, Result};

/// The parts of a section, in the order that they are printed.
const PARTS: [&str; 2] = ["dialect_resources", "external_resources"];
const DIALECTS: usize = 0;
const BUILTIN: &[u8] = b"builtin";

/// What a file's `{-# ... #-}` sections hold that no attribute leads to: the resources of other
/// dialects and of tools.
///
/// ```
/// use ir_attrs::{Context, ParseOptions, Parser, PrintOptions, Printer};
///
/// let ctx = Context::new();
/// let text = b"{-# external_resources: {tool: {fast: true}} #-}";
/// let mut parser = Parser::new(&ctx, text, ParseOptions::default());
/// assert!(parser.eat_resource_section()?);
/// let mut printer = Printer::new(&ctx, PrintOptions::default());
/// printer.resource_section(&parser.take_resources());
/// assert!(String::from_utf8_lossy(&printer.finish()?).contains("    tool: {\n      fast: true\n    }"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "FallbackAsmResourceMap")]
#[derive(Clone, Debug, Default)]
pub struct FileResources {
    parts: [Vec<Group>; 2],
}

/// The entries of one dialect or tool.
#[derive(Clone, Debug)]
struct Group {
    owner: Name,
    entries: Vec<(Name, ResourceValue)>,
}

/// Whom an entry of [`FileResources`] belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceOwner {
    /// The dialect of this name.
    Dialect(Name),
    /// The tool of this name, under `external_resources`.
    External(Name),
}

/// What an entry of [`FileResources`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResourceValue {
    /// `true` or `false`.
    Bool(bool),
    /// A string.
    String(Name),
    /// Bytes, with their alignment.
    Blob(Arc<Blob>),
}

impl FileResources {
    /// The owner, key and value of each entry. Those of dialects come first.
    pub fn entries(&self) -> impl Iterator<Item = (ResourceOwner, Name, &ResourceValue)> {
        let owners = [ResourceOwner::Dialect, ResourceOwner::External];
        self.parts.iter().zip(owners).flat_map(|(groups, owner)| {
            groups.iter().flat_map(move |group| {
                group.entries.iter().map(move |(key, value)| (owner(group.owner), *key, value))
            })
        })
    }

    /// Adds an entry. Add those of one owner in a row, so that they print as one group.
    pub fn push(&mut self, owner: ResourceOwner, key: Name, value: ResourceValue) {
        let (groups, owner) = match owner {
            ResourceOwner::Dialect(name) => (&mut self.parts[DIALECTS], name),
            ResourceOwner::External(name) => (&mut self.parts[1], name),
        };
        match groups.last_mut().filter(|group| group.owner == owner) {
            Some(group) => group.entries.push((key, value)),
            None => groups.push(Group { owner, entries: vec![(key, value)] }),
        }
    }
}

/// What one parse knows about resources and elements.
#[derive(Debug, Default)]
pub(crate) struct ParseState {
    /// What each key in the text stands for.
    keys: FxHashMap<Name, Resource>,
    has_section: Option<bool>,
    file: FileResources,
    /// Where each owner's group is in each part of `file`.
    groups: FxHashMap<(usize, Name), usize>,
    /// Bytes that literals have taken beyond what their text accounts for.
    pub(super) expanded: usize,
}

impl ParseState {
    pub(crate) fn swap_keys(&mut self, keys: &mut FxHashMap<Name, Resource>) {
        std::mem::swap(&mut self.keys, keys);
    }
}

impl Parser<'_> {
    /// Reads a `{-# ... #-}` section if one is next, and tells whether it did. Builtin blobs go to
    /// their resources; [`take_resources`](Self::take_resources) gives the rest.
    pub fn eat_resource_section(&mut self) -> Result<bool> {
        if !self.eat("{-#") {
            return Ok(false);
        }
        self.entries_until("#-}", |p| {
            let part = PARTS.iter().position(|part| p.eat_keyword(part));
            let part =
                part.ok_or_else(|| p.expected("`dialect_resources` or `external_resources`"))?;
            p.braced_entries(|p| {
                let owner = p.context().name(p.identifier()?);
                p.braced_entries(|p| p.resource_entry(part, owner))
            })
        })?;
        Ok(true)
    }

    /// What the text so far holds for [`Printer::resource_section`].
    pub fn take_resources(&mut self) -> FileResources {
        self.resources.groups.clear();
        std::mem::take(&mut self.resources.file)
    }

    /// Reads a key, and gives the resource that it stands for in this text.
    pub(super) fn resource(&mut self) -> Result<Resource> {
        let (ctx, key) = (self.context(), self.keyword_or_string()?);
        let scope = if self.has_section() { Scope::File } else { Scope::Shared };
        Ok(*self
            .resources
            .keys
            .entry(key)
            .or_insert_with(|| ctx.claim_resource(key.as_bytes(ctx), scope)))
    }

    fn has_section(&mut self) -> bool {
        let source = self.source();
        *self
            .resources
            .has_section
            .get_or_insert_with(|| memchr::memmem::find(source, b"{-#").is_some())
    }

    fn braced_entries(&mut self, entry: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect(":")?;
        self.expect("{")?;
        self.entries_until("}", entry)
    }

    fn entries_until(
        &mut self,
        close: &'static str,
        entry: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        self.separated(entry)?;
        self.expect(close)
    }

    fn resource_entry(&mut self, part: usize, owner: Name) -> Result<()> {
        if part == DIALECTS && owner.as_bytes(self.context()) == BUILTIN {
            let resource = self.resource()?;
            self.expect(":")?;
            resource.set_blob(self.context(), self.blob()?);
            return Ok(());
        }
        let key = self.keyword_or_string()?;
        self.expect(":")?;
        let value = match super::numbers::read_bool(self) {
            Some(value) => ResourceValue::Bool(value),
            None if self.rest().starts_with(b"\"0x") => ResourceValue::Blob(self.blob()?.into()),
            None => ResourceValue::String(self.context().name(self.string()?)),
        };
        let groups = &mut self.resources.file.parts[part];
        let index = *self.resources.groups.entry((part, owner)).or_insert_with(|| {
            groups.push(Group { owner, entries: Vec::new() });
            groups.len() - 1
        });
        groups[index].entries.push((key, value));
        Ok(())
    }

    /// Reads a hex string whose first four bytes are the alignment of the rest.
    fn blob(&mut self) -> Result<Blob> {
        let start = self.offset();
        let (head, rest) = hex::digits(self)?.split_at_checked(8).ok_or_else(|| {
            self.error_at(start, "a blob starts with four bytes that give its alignment")
        })?;
        let alignment = crate::number::load_le(&hex::decode(self, head, start)?) as u32;
        Blob::from_buffer(hex::decode(self, rest, start)?, alignment)
            .map_err(|error| error.at(start))
    }
}

/// The resources that one printer has referred to, in order.
#[derive(Debug, Default)]
pub(crate) struct PrintState {
    used: Vec<Resource>,
    seen: FxHashSet<Resource>,
}

impl PrintState {
    pub(crate) fn used(&self) -> &[Resource] {
        &self.used
    }

    pub(crate) fn note(&mut self, resource: Resource) {
        if self.seen.insert(resource) {
            self.used.push(resource);
        }
    }
}

/// Writes nested groups, each of which opens only when it gets an entry.
struct SectionWriter<'p, 'a> {
    p: &'p mut Printer<'a>,
    /// The part and the owner of the last entry.
    last: Option<(usize, Name)>,
}

impl SectionWriter<'_, '_> {
    fn key(&mut self, part: usize, owner: Name, key: Name) {
        let (p, last) = (&mut *self.p, self.last.replace((part, owner)));
        let ctx = p.context();
        let same_part = last.is_some_and(|(last, _)| last == part);
        let same_group = last == Some((part, owner));
        p.text(match last {
            None => "\n{-#\n",
            Some(_) if same_group => ",\n",
            Some(_) if same_part => "\n    },\n",
            Some(_) => "\n    }\n  },\n",
        });
        let mut open =
            |indent: &str, name: &[u8]| p.out.extend([indent.as_bytes(), name, b": {\n"].concat());
        if !same_part {
            open("  ", PARTS[part].as_bytes());
        }
        if !same_group {
            open("    ", owner.as_bytes(ctx));
        }
        p.text("      ").keyword_or_string(key).text(": ");
    }

    fn blob(&mut self, blob: &Blob) {
        hex::write(&mut self.p.out, &[&blob.alignment.to_le_bytes(), &blob.bytes]);
    }
}

impl Printer<'_> {
    /// Prints an empty line and a `{-# ... #-}` section with the resources that this printer has
    /// referred to and those of `file`, or nothing if there are none.
    pub fn resource_section(&mut self, file: &FileResources) {
        let (ctx, used) = (self.context(), self.resources.used.clone());
        let (limit, mut has_elided) = (self.options().elide_resources_above, false);
        let mut keeps = |length: &dyn Fn() -> usize| {
            let is_too_long = limit.is_some_and(|limit| length() as u64 > limit);
            has_elided |= is_too_long;
            !is_too_long
        };
        let mut writer = SectionWriter { p: self, last: None };
        for resource in used {
            if let Some(blob) = resource.blob(ctx).filter(|blob| keeps(&|| hex_length(blob))) {
                writer.key(DIALECTS, ctx.name(BUILTIN), resource.key());
                writer.blob(blob);
            }
        }
        for (part, groups) in file.parts.iter().enumerate() {
            for (owner, (key, value)) in groups
                .iter()
                .flat_map(|group| group.entries.iter().map(|entry| (group.owner, entry)))
            {
                if !keeps(&|| value.printed_length(ctx)) {
                    continue;
                }
                writer.key(part, owner, *key);
                match value {
                    ResourceValue::Bool(value) => {
                        _ = writer.p.text(if *value { "true" } else { "false" })
                    }
                    ResourceValue::String(text) => _ = writer.p.string(text.as_bytes(ctx)),
                    ResourceValue::Blob(blob) => writer.blob(blob),
                }
            }
        }
        if writer.last.is_some() {
            self.text("\n    }\n  }\n#-}\n");
        } else if has_elided {
            self.text("\n{-#\n\n#-}\n");
        }
    }
}

/// The quotes, `0x`, the alignment and the bytes.
fn hex_length(blob: &Blob) -> usize {
    4 + 2 * (4 + blob.bytes.len())
}

impl ResourceValue {
    fn printed_length(&self, ctx: &Context) -> usize {
        match self {
            Self::Bool(value) => value.to_string().len(),
            Self::String(text) => crate::Attr::from(*text).display(ctx).to_string().len(),
            Self::Blob(blob) => hex_length(blob),
        }
    }
}
