//! A file's header and sections.

use std::fmt;
use std::ops::Range;

use ir_attrs::{Error, ErrorKind, Result, SharedBytes};

use super::cursor::SectionHeader;
use super::resources::{self, ResourceEntry};
use super::source::Source;
use super::tables::{self, Dialect, Entries, IsBulky, OpName};
use super::{Cursor, LATEST_VERSION, LONGEST_VARINT, MAGIC, SectionId, damaged, is_bytecode};

/// No tool writes a longer name for itself.
const LONGEST_HEADER: usize = 1 << 16;

/// Bytecode whose tables have been checked, and of which nothing has been decoded yet.
///
/// ```
/// # let ctx = ir_attrs::Context::new();
/// # let module = ir_ops::parse(&ctx, r#""demo.op"() : () -> ()"#, &Default::default())?;
/// # let bytes = ir_bytecode::write(&module, &Default::default())?;
/// let file = ir_bytecode::File::open(bytes)?;
/// assert_eq!(file.version(), 6);
/// assert_eq!(Vec::from_iter(file.dialects()), ["builtin", "demo"]);
/// let module = file.read(&ctx, &Default::default())?;
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "BytecodeReader")]
pub struct File {
    pub(crate) version: u32,
    producer: String,
    pub(crate) len: usize,
    /// The bytes before the first section.
    pub(crate) header_len: usize,
    /// In the order of the file.
    pub(crate) sections: Vec<Section>,
    /// All of the file, unless it was only skimmed.
    pub(crate) whole: Option<SharedBytes>,
    string_bytes: SharedBytes,
    /// Where each string lies in `string_bytes`.
    strings: Vec<Range<usize>>,
    pub(crate) dialects: Vec<Dialect>,
    pub(crate) op_names: Vec<OpName>,
    pub(crate) entries: Entries,
    pub(crate) attr_count: usize,
    pub(crate) entry_bytes: SharedBytes,
    pub(crate) ops: Held,
    pub(crate) property_bytes: Held,
    /// Where the properties of each op lie in the file.
    pub(crate) properties: Vec<Range<usize>>,
    pub(crate) resources: Vec<ResourceEntry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub id: SectionId,
    pub contents: Range<usize>,
}

/// Bytes of the file that are in memory.
pub(crate) struct Held {
    bytes: SharedBytes,
    offset: usize,
}

impl Held {
    fn fetch(source: &mut dyn Source, range: Range<usize>) -> Result<Self> {
        Ok(Self { offset: range.start, bytes: source.fetch(range)? })
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.bytes, self.offset)
    }

    /// `range` is counted from the start of the file.
    pub fn part(&self, range: Range<usize>) -> Cursor<'_> {
        Cursor::new(&self.bytes[range.start - self.offset..][..range.len()], range.start)
    }
}

impl File {
    /// Checks the header, the sections and the tables. Large constants and blobs that are read
    /// from the file later share `bytes`.
    ///
    /// # Errors
    ///
    /// If the file is no bytecode, is of a later version, or is cut or damaged. The error has the
    /// [offset](Error::offset) of the fault.
    pub fn open(bytes: impl Into<SharedBytes>) -> Result<Self> {
        let whole = bytes.into();
        Self::from_source(&mut whole.clone(), Some(whole), &|_, _| false)
    }

    /// Reads no blob, and only the start of each long attribute that `is_bulky` picks.
    pub(crate) fn skim(source: &mut dyn Source, is_bulky: IsBulky<'_>) -> Result<Self> {
        Self::from_source(source, None, is_bulky)
    }

    fn from_source(
        source: &mut dyn Source,
        whole: Option<SharedBytes>,
        is_bulky: IsBulky<'_>,
    ) -> Result<Self> {
        let (version, producer, first_section) = header(source)?;
        let (sections, len) = (sections(source, first_section)?, source.len());
        let find = |id| sections.iter().find(|it| it.id == id).map(|it| it.contents.clone());
        let require = |id: SectionId| {
            let fault = || damaged(len, format_args!("it has no section of {}", id.contents()));
            find(id).ok_or_else(fault)
        };

        let string_section = Held::fetch(source, require(SectionId::Strings)?)?;
        let strings = tables::strings(string_section.cursor())?;
        let names = Held::fetch(source, require(SectionId::Dialects)?)?;
        let (dialects, op_names) = tables::names(names.cursor(), version, strings.len())?;

        let (sizes, data) = (require(SectionId::EntrySizes)?, require(SectionId::Entries)?);
        let sizes = Held::fetch(source, sizes)?;
        let (mut entries, attr_count) = tables::entries(sizes.cursor(), &data, dialects.len())?;
        let entry_bytes = match &whole {
            Some(whole) => whole.clone(),
            None => {
                let bytes = &string_section.bytes;
                let names =
                    Vec::from_iter(dialects.iter().map(|it| &bytes[strings[it.name].clone()]));
                tables::skim(source, &mut entries, attr_count, &names, is_bulky)?
            }
        };

        let property_section = match version >= super::since::PROPERTIES {
            true => require(SectionId::Properties)?,
            false => 0..0,
        };
        let property_bytes = Held::fetch(source, property_section)?;
        let resources = match (find(SectionId::ResourceSizes), find(SectionId::Resources)) {
            (None, None) => Vec::new(),
            _ => {
                let sizes = Held::fetch(source, require(SectionId::ResourceSizes)?)?;
                let (data, counts) =
                    (require(SectionId::Resources)?, (strings.len(), dialects.len()));
                resources::list(sizes.cursor(), source, data, counts)?
            }
        };
        Ok(Self {
            ops: Held::fetch(source, require(SectionId::Ops)?)?,
            properties: tables::properties(property_bytes.cursor())?,
            string_bytes: string_section.bytes,
            version,
            producer,
            len,
            header_len: first_section,
            sections,
            whole,
            strings,
            dialects,
            op_names,
            entries,
            attr_count,
            entry_bytes,
            property_bytes,
            resources,
        })
    }

    /// The version of the format, from 0 to [`LATEST_VERSION`].
    pub fn version(&self) -> u32 {
        self.version
    }

    /// What the tool that wrote the file calls itself, such as `MLIR22.1.8`.
    pub fn producer(&self) -> &str {
        &self.producer
    }

    /// The names of the dialects that the file uses.
    pub fn dialects(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        self.dialects.iter().map(|dialect| String::from_utf8_lossy(self.string(dialect.name)))
    }

    /// The version that a dialect has recorded, in an encoding of its own.
    pub fn dialect_version(&self, dialect: &str) -> Option<&[u8]> {
        let is_it = |it: &&Dialect| self.string(it.name) == dialect.as_bytes();
        self.dialects.iter().find(is_it)?.version.as_deref()
    }

    pub(crate) fn string_count(&self) -> usize {
        self.strings.len()
    }

    pub(crate) fn string(&self, index: usize) -> &[u8] {
        &self.string_bytes[self.strings[index].clone()]
    }

    pub(crate) fn dialect_name(&self, index: usize) -> &[u8] {
        self.string(self.dialects[index].name)
    }

    /// The dialect and the rest of an op's name, which is empty if the name has no dot.
    pub(crate) fn op_name_parts(&self, index: usize) -> [&[u8]; 2] {
        let OpName { dialect, name, .. } = self.op_names[index];
        [self.dialect_name(dialect), self.string(name)]
    }
}

/// The version, the producer and the offset after them.
fn header(source: &mut dyn Source) -> Result<(u32, String, usize)> {
    let bytes = source.fetch(0..source.len().min(LONGEST_HEADER))?;
    if !is_bytecode(&bytes) {
        let message = "this is not MLIR bytecode, which starts with the bytes 4D 4C EF 52";
        return Err(Error::new(ErrorKind::Syntax, message).at(0));
    }
    let mut cursor = Cursor::new(&bytes[MAGIC.len()..], MAGIC.len());
    let version = cursor.varint()?;
    if version > LATEST_VERSION.into() {
        let message = format!(
            "this is bytecode of version {version}, and {LATEST_VERSION} is the latest that can be \
             read; have its tool write it with `--emit-bytecode-version={LATEST_VERSION}`"
        );
        return Err(Error::new(ErrorKind::Unsupported, message).at(MAGIC.len()));
    }
    let len = cursor.rest().iter().position(|&byte| byte == 0);
    let len = len.ok_or_else(|| cursor.damaged("the name of its producer does not end"))?;
    let producer = String::from_utf8_lossy(cursor.bytes(len)?).into_owned();
    Ok((version as u32, producer, cursor.offset() + 1))
}

fn sections(source: &mut dyn Source, mut start: usize) -> Result<Vec<Section>> {
    let (mut sections, end) = (Vec::<Section>::new(), source.len());
    while start < end {
        let header = Held::fetch(source, start..end.min(start + 1 + 2 * LONGEST_VARINT))?;
        let mut cursor = header.cursor();
        let SectionHeader { id, len, alignment } = cursor.section_header()?;
        let (first, name) = (cursor.offset().next_multiple_of(alignment), id.contents());
        if first > end || len > end - first {
            let left = end.saturating_sub(first);
            let fault = format!("the section of {name} has {len} bytes, and only {left} are left");
            return Err(damaged(start, fault));
        }
        if sections.iter().any(|section| section.id == id) {
            return Err(damaged(start, format_args!("it has a second section of {name}")));
        }
        sections.push(Section { id, contents: first..first + len });
        start = first + len;
    }
    Ok(sections)
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("File")
            .field("version", &self.version)
            .field("producer", &self.producer)
            .finish_non_exhaustive()
    }
}
