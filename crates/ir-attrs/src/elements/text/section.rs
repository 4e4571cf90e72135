//! The `{-# ... #-}` section of a file, which holds its resources.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::hex;
use crate::elements::resource::Scope;
use crate::elements::{Blob, Resource};
use crate::{Name, Parser, Printer, Result};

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
    entries: Vec<(Name, Value)>,
}

#[derive(Clone, Debug)]
enum Value {
    Bool(bool),
    String(Name),
    Blob(Arc<Blob>),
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
            Some(value) => Value::Bool(value),
            None if self.rest().starts_with(b"\"0x") => Value::Blob(self.blob()?.into()),
            None => Value::String(self.context().name(self.string()?)),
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
        let mut writer = SectionWriter { p: self, last: None };
        for resource in used {
            if let Some(blob) = resource.blob(ctx) {
                writer.key(DIALECTS, ctx.name(BUILTIN), resource.key());
                writer.blob(blob);
            }
        }
        for (part, groups) in file.parts.iter().enumerate() {
            for (owner, (key, value)) in groups
                .iter()
                .flat_map(|group| group.entries.iter().map(|entry| (group.owner, entry)))
            {
                writer.key(part, owner, *key);
                match value {
                    Value::Bool(value) => _ = writer.p.text(if *value { "true" } else { "false" }),
                    Value::String(text) => _ = writer.p.string(text.as_bytes(ctx)),
                    Value::Blob(blob) => writer.blob(blob),
                }
            }
        }
        if writer.last.is_some() {
            self.text("\n    }\n  }\n#-}\n");
        }
    }
}
