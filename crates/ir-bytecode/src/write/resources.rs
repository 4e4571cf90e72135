//! The two sections of resources.

use ir_attrs::{Blob, Error, Limit, Name, ResourceOwner, ResourceValue, Result};
use ir_ops::Module;
use ir_ops::assemble::file_resources;

use super::numbering::{BUILTIN, Numbering};
use crate::format::{Content, Put, Rope};

pub(super) struct Sections<'m> {
    pub sizes: Vec<u8>,
    pub data: Rope<'m>,
    /// The greatest of any blob.
    pub alignment: usize,
}

pub(super) fn encode<'m>(
    module: &'m Module<'_>,
    numbering: &mut Numbering<'m>,
    elide: bool,
) -> Result<Sections<'m>> {
    let mut out = Sections { sizes: Vec::new(), data: Rope::default(), alignment: 1 };
    let others = Vec::from_iter(file_resources(module).entries().filter(|_| !elide));
    let (tools, dialects): (Vec<_>, Vec<_>) = (others.chunk_by(|a, b| a.0 == b.0))
        .partition(|group| matches!(group[0].0, ResourceOwner::External(_)));

    out.sizes.put_size(tools.len());
    tools.into_iter().try_for_each(|group| out.group(numbering, group))?;
    // Attributes count resources from the first of the dialects', so these come next.
    let builtin = std::mem::take(&mut numbering.resources.items);
    if !builtin.is_empty() {
        out.sizes.put_size(BUILTIN);
        out.sizes.put_size(builtin.len());
    }
    for resource in builtin {
        let start = out.data.len();
        if let Some(blob) = resource.blob(numbering.ctx).filter(|_| !elide) {
            out.blob(numbering, blob)?;
        }
        out.finish_entry(numbering, resource.key(), start, Content::BLOB);
    }
    dialects.into_iter().try_for_each(|group| out.group(numbering, group))?;
    Ok(out)
}

impl<'m> Sections<'m> {
    fn group(
        &mut self,
        numbering: &mut Numbering<'m>,
        entries: &[(ResourceOwner, Name, &'m ResourceValue)],
    ) -> Result<()> {
        self.sizes.put_size(match entries[0].0 {
            ResourceOwner::External(tool) => numbering.strings.number(tool),
            ResourceOwner::Dialect(name) => numbering.dialects.number(name.as_bytes(numbering.ctx)),
        });
        self.sizes.put_size(entries.len());
        for &(_, key, value) in entries {
            let start = self.data.len();
            let kind = match value {
                ResourceValue::Blob(blob) => self.blob(numbering, blob).map(|()| Content::BLOB)?,
                ResourceValue::Bool(flag) => {
                    self.data.own.push((*flag).into());
                    Content::BOOL
                }
                ResourceValue::String(text) => {
                    self.data.own.put_size(numbering.strings.number(*text));
                    Content::STRING
                }
            };
            self.finish_entry(numbering, key, start, kind);
        }
        Ok(())
    }

    fn blob(&mut self, numbering: &Numbering<'_>, blob: &'m Blob) -> Result<()> {
        let (alignment, limits) = (blob.alignment().max(1) as usize, numbering.ctx.limits());
        // Padding is all that can make the output far larger than the input.
        if self.data.own.len() + alignment
            > limits.max_expanded_size as usize + self.sizes.len() * PADDING_PER_SIZE
        {
            return Err(Error::limit(Limit::ExpandedSize, limits));
        }
        self.alignment = self.alignment.max(alignment);
        self.data.put_aligned_blob(blob.bytes(), alignment);
        Ok(())
    }

    fn finish_entry(&mut self, numbering: &mut Numbering<'_>, key: Name, start: usize, kind: u8) {
        self.sizes.put_size(numbering.strings.number(key));
        self.sizes.put_size(self.data.len() - start);
        self.sizes.push(kind);
    }
}

/// How many bytes of padding and of short blobs each byte of the table accounts for.
const PADDING_PER_SIZE: usize = 4096;
