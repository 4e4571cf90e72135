//! Writes a file again with other weights. All else keeps its bytes and its number.
//!
//! Equal constants share one entry. Where only some of them change, the new value is added to the
//! table, and so is a copy of each array, dictionary and set of properties on the way from its op.

use std::collections::BTreeMap;
use std::ops::Range;

use ir_attrs::{Context, Error, Result};
use rustc_hash::FxHashMap;

use super::find::{self, Found, Site};
use super::ops::{Form, Nested, Reference};
use crate::codec::{has_booleans, pack_booleans};
use crate::format::{Content, Owner, Put, Rope, SectionId};
use crate::read::Decoder;
use crate::weights::{NewWeight, Weight};
use crate::{Codec, Encoded, File, Shape};

/// Bytes of the file, and what takes their place.
type Edit = (Range<usize>, Vec<u8>);

struct Patch<'a> {
    file: &'a File,
    whole: &'a [u8],
    /// The entries that have new contents, and those that follow the last attribute.
    changed: FxHashMap<usize, Rope<'a>>,
    added: Vec<(u32, Rope<'a>)>,
    added_properties: Vec<Vec<u8>>,
    /// By the position of a resource in the file, each with its alignment if it had no blob.
    blobs: FxHashMap<usize, (&'a [u8], usize)>,
}

/// The bytecode of `file` with new elements for the named weights. It has the same version,
/// producer and dialects, which need not be known.
///
/// # Errors
///
/// If a name is unknown or given twice, or a shape or type differs. Equal constants of ops whose
/// definitions are unknown can only be replaced together, and alike.
pub fn replace_in_file<'a>(
    ctx: &Context,
    file: &'a File,
    new: &[NewWeight<'a>],
) -> Result<Encoded<'a>> {
    let Found { weights, sites, not_weights } = find::weights(ctx, file)?;
    let mut patch = Patch {
        file,
        whole: file.whole.as_deref().unwrap_or_default(),
        changed: FxHashMap::default(),
        added: Vec::new(),
        added_properties: Vec::new(),
        blobs: FxHashMap::default(),
    };
    let mut new_bytes = vec![None; sites.len()];
    for (weight, bytes) in weights.matching(ctx, new)? {
        match weight.is_resource {
            true => {
                _ = patch.blobs.insert(weight.origin, (bytes, weight.natural_alignment() as usize))
            }
            false => new_bytes[weight.origin] = Some(bytes),
        }
    }
    let mut by_attr = BTreeMap::<usize, Vec<&Weight>>::new();
    for weight in weights.iter().filter(|weight| !weight.is_resource) {
        by_attr.entry(sites[weight.origin].attr).or_default().push(weight);
    }
    let (parts, mut moved) = (parts_of_other_values(ctx, file), Vec::new());
    for (attr, mut sharing) in by_attr {
        // One whose op cannot be changed decides what the entry holds.
        sharing.sort_by_key(|weight| !sites[weight.origin].path.is_empty());
        let is_free = !parts.is_decoded(attr) && !not_weights.contains(&attr);
        let all_change = sharing.iter().all(|weight| new_bytes[weight.origin].is_some());
        let kept = new_bytes[sharing[0].origin].filter(|_| is_free && all_change);
        if let Some(bytes) = kept {
            patch.changed.insert(attr, patch.dense(ctx, attr, sharing[0], bytes)?);
        }
        for &weight in &sharing {
            let Some(bytes) = new_bytes[weight.origin].filter(|&bytes| Some(bytes) != kept) else {
                continue;
            };
            let site = &sites[weight.origin];
            if site.path.is_empty() {
                return Err(inseparable(weight, &sharing));
            }
            let dense = patch.dense(ctx, attr, weight, bytes)?;
            moved.push((site, patch.add(attr, dense)));
        }
    }
    let ops = patch.redirect_ops(moved);
    Ok(Encoded(patch.finish(ops)))
}

/// A decoder that has decoded the constants inside types and other attributes, and no others.
fn parts_of_other_values<'f>(ctx: &'f Context, file: &'f File) -> Decoder<'f> {
    let mut decoder = Decoder::new(file, ctx, &[]);
    for (index, entry) in file.entries.iter().enumerate().filter(|it| it.1.is_binary) {
        // What cannot be decoded stays as it is, and listing has not needed it.
        match index.checked_sub(file.attr_count) {
            _ if decoder.codecs[entry.dialect as usize].is_none() => {}
            Some(ty) => _ = decoder.ty(ty),
            None if decoder.shape(index).is_none_or(|it| it.0 == Shape::String) => {
                _ = decoder.attr(index)
            }
            None => {}
        }
    }
    decoder
}

fn inseparable(weight: &Weight, sharing: &[&Weight]) -> Error {
    let other = sharing.iter().find(|other| other.origin != weight.origin);
    let other =
        other.map_or("another part of the model".to_owned(), |it| format!("`{}`", it.name()));
    Error::invalid(format!(
        "`{}` is stored once for itself and {other}, and the definition of its op is needed to part \
         them; give both the same tensor, load the dialect, or replace it in the model's text",
        weight.name()
    ))
}

impl<'a> Patch<'a> {
    /// The entry `attr` with other elements.
    fn dense(
        &self,
        ctx: &Context,
        attr: usize,
        weight: &Weight,
        bytes: &'a [u8],
    ) -> Result<Rope<'a>> {
        let entry = self.file.entries.at(attr);
        let (mut old, mut out) = (entry.cursor(self.whole), Rope::default());
        let (code, ty, bytes) = (old.varint()?, old.varint()?, weight.collapse(bytes));
        // What stands for a constant that was left out has the code of a resource.
        let codec = Codec::of(ctx, self.file.dialect_name(entry.dialect as usize));
        out.own.put_varint(codec.and_then(|codec| codec.code(Shape::Dense)).unwrap_or(code));
        out.own.put_varint(ty);
        if has_booleans(ctx, weight.ty) {
            let packed = pack_booleans(bytes);
            out.own.put_size(packed.len());
            out.own.extend(packed);
        } else {
            out.own.put_size(bytes.len());
            out.put_bytes(bytes);
        }
        Ok(out)
    }

    /// Adds an attribute of the same dialect as `like`, and gives its number.
    fn add(&mut self, like: usize, contents: Rope<'a>) -> usize {
        self.added.push((self.file.entries.at(like).dialect, contents));
        self.file.attr_count + self.added.len() - 1
    }

    /// `edits` lie in `range`, in order.
    fn edited(&self, range: Range<usize>, edits: impl IntoIterator<Item = Edit>) -> Vec<u8> {
        let (mut out, mut next) = (Vec::new(), range.start);
        for (old, new) in edits {
            out.extend([&self.whole[next..old.start], &new].into_iter().flatten());
            next = old.end;
        }
        out.extend(&self.whole[next..range.end]);
        out
    }

    /// The section of ops, in which each of these sites leads to the attribute beside it.
    fn redirect_ops(&mut self, mut moved: Vec<(&Site, usize)>) -> Vec<u8> {
        moved.sort_by_cached_key(|(site, _)| {
            Vec::from_iter(site.path.iter().map(|it| it.bytes.start))
        });
        let mut edits = self.redirect(&moved, 0);
        let mut growth = BTreeMap::<usize, (&Nested, Option<usize>, isize)>::new();
        for ((old, new), run) in edits.iter().zip(moved.chunk_by(|a, b| a.0.path[0] == b.0.path[0]))
        {
            let mut outer = None;
            for section in &run[0].0.sections {
                growth.entry(section.header.start).or_insert((section, outer, 0));
                outer = Some(section.header.start);
            }
            if let Some(innermost) = outer.and_then(|start| growth.get_mut(&start)) {
                innermost.2 += new.len().cast_signed() - old.len().cast_signed();
            }
        }
        // A section starts after those around it, so inner ones come first here.
        while let Some((_, (section, outer, grown))) = growth.pop_last() {
            let mut header = Vec::new();
            header.put_section_header(
                SectionId::Ops,
                section.len.saturating_add_signed(grown),
                1,
                0,
            );
            if let Some(outer) = outer.and_then(|start| growth.get_mut(&start)) {
                outer.2 += grown + header.len().cast_signed() - section.header.len().cast_signed();
            }
            edits.push((section.header.clone(), header));
        }
        edits.sort_by_key(|(old, _)| old.start);
        let ops = self.file.ops.cursor();
        self.edited(ops.offset()..ops.offset() + ops.rest().len(), edits)
    }

    /// The edits to what holds step `depth` of these paths, whose earlier steps are the same.
    fn redirect(&mut self, moved: &[(&Site, usize)], depth: usize) -> Vec<Edit> {
        let edit = |run: &[(&Site, usize)]| {
            let Reference { ref bytes, number, form } = run[0].0.path[depth];
            let new_number = if run[0].0.path.len() == depth + 1 {
                run[0].1
            } else if form == Form::Properties {
                let edits = self.redirect(run, depth + 1);
                self.added_properties
                    .push(self.edited(self.file.properties[number].clone(), edits));
                self.file.properties.len() + self.added_properties.len() - 1
            } else {
                let (entry, edits) = (self.file.entries.at(number), self.redirect(run, depth + 1));
                self.add(number, self.edited(entry.offset..entry.offset + entry.len, edits).into())
            };
            let mut new = Vec::new();
            if form == Form::Flagged {
                new.put_flagged(new_number, true)
            } else {
                new.put_size(new_number)
            }
            (bytes.clone(), new)
        };
        moved.chunk_by(|a, b| a.0.path[depth] == b.0.path[depth]).map(edit).collect()
    }

    fn finish(mut self, ops: Vec<u8>) -> Rope<'a> {
        let (file, mut out) = (self.file, Rope::default());
        let ((entry_sizes, entries), (resource_sizes, resources, alignment)) =
            (self.entries(), self.resources());
        let mut new_sections = [
            (SectionId::Ops, ops.into()),
            (SectionId::EntrySizes, entry_sizes.into()),
            (SectionId::Entries, entries),
            (SectionId::ResourceSizes, resource_sizes.into()),
            (SectionId::Resources, resources),
            (SectionId::Properties, self.properties().into()),
        ];
        out.own.extend(&self.whole[..file.header_len]);
        for section in &file.sections {
            let contents = match new_sections.iter_mut().find(|(id, _)| *id == section.id) {
                Some((_, contents)) => std::mem::take(contents),
                None => Rope::from(self.whole[section.contents.clone()].to_vec()),
            };
            out.put_section(
                section.id,
                if section.id == SectionId::Resources { alignment } else { 1 },
                contents,
            );
        }
        out
    }

    fn entries(&mut self) -> (Vec<u8>, Rope<'a>) {
        let (file, mut data) = (self.file, Rope::default());
        let (mut rows, added) = (Vec::new(), self.added.len());
        for index in 0..=file.entries.len() {
            if index == file.attr_count {
                for (dialect, contents) in self.added.drain(..) {
                    rows.push((dialect, contents.len(), true));
                    data.append(contents);
                }
            }
            if index == file.entries.len() {
                break;
            }
            let (entry, start) = (file.entries.at(index), data.len());
            match self.changed.remove(&index) {
                Some(contents) => data.append(contents),
                None => data.put_bytes(&self.whole[entry.offset..][..entry.len]),
            }
            rows.push((entry.dialect, data.len() - start, entry.is_binary));
        }
        let (mut sizes, (attrs, types)) = (Vec::new(), rows.split_at(file.attr_count + added));
        sizes.put_size(attrs.len());
        sizes.put_size(types.len());
        for run in [attrs, types].into_iter().flat_map(|rows| rows.chunk_by(|a, b| a.0 == b.0)) {
            sizes.put_varint(run[0].0.into());
            sizes.put_size(run.len());
            run.iter().for_each(|&(_, len, is_binary)| sizes.put_flagged(len, is_binary));
        }
        (sizes, data)
    }

    fn properties(&self) -> Vec<u8> {
        let old = self.file.properties.iter().map(|range| &self.whole[range.clone()]);
        let mut out = Vec::new();
        out.put_size(old.len() + self.added_properties.len());
        for bytes in old.chain(self.added_properties.iter().map(Vec::as_slice)) {
            out.put_size(bytes.len());
            out.extend(bytes);
        }
        out
    }

    /// The sizes, the data and its alignment.
    fn resources(&self) -> (Vec<u8>, Rope<'a>, usize) {
        let (mut sizes, mut data, mut greatest) = (Vec::new(), Rope::default(), 1);
        let all = Vec::from_iter(self.file.resources.iter().enumerate());
        let groups = Vec::from_iter(all.chunk_by(|a, b| a.1.owner == b.1.owner));
        sizes.put_size(
            groups.iter().filter(|it| matches!(it[0].1.owner, Owner::External(_))).count(),
        );
        for group in groups {
            let (Owner::Dialect(owner) | Owner::External(owner)) = group[0].1.owner;
            sizes.put_size(owner);
            sizes.put_size(group.len());
            for (position, entry) in group {
                let (start, new) = (data.len(), self.blobs.get(position).copied());
                let (kind, blob) = match entry.content {
                    Content::Blob { alignment, ref bytes } => (
                        Content::BLOB,
                        Some((new.map_or(&self.whole[bytes.clone()], |it| it.0), alignment)),
                    ),
                    Content::Missing => (Content::BLOB, new),
                    Content::Bool(flag) => {
                        data.own.push(flag.into());
                        (Content::BOOL, None)
                    }
                    Content::String(string) => {
                        data.own.put_size(string);
                        (Content::STRING, None)
                    }
                };
                if let Some((bytes, alignment)) = blob {
                    greatest = greatest.max(alignment);
                    data.put_aligned_blob(bytes, alignment);
                }
                sizes.put_size(entry.key);
                sizes.put_size(data.len() - start);
                sizes.push(kind);
            }
        }
        (sizes, data, greatest)
    }
}
