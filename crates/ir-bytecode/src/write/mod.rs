//! From a module to a file, in one pass over the ops. What they name is numbered as it is met,
//! and encoded afterwards.

mod draft;
mod entries;
mod numbering;
mod ops;
mod properties;
mod resources;

use std::io;

use ir_attrs::{Error, ErrorKind, Result};
use ir_ops::Module;
pub(crate) use numbering::Numbering;

use crate::format::{LATEST_VERSION, MAGIC, Put, Rope, SectionId, since};

/// How to write a module.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias = "BytecodeWriterConfig")]
pub struct WriteOptions {
    /// The version of the format. The default is [`LATEST_VERSION`].
    pub version: u32,
    /// What the file says has written it. The default is `Ashlar` and its version. Such a name
    /// gets a suffix if the context has read booleans in hex, so that they print the same way again.
    pub producer: String,
    /// Whether to leave out the data of resources, and keep only the keys that attributes name.
    pub elide_resources: bool,
    /// Which unregistered dialects the reader of the file will know. It would misread the properties
    /// of their ops, so those are refused. None by default.
    pub is_known_to_reader: fn(&str) -> bool,
    /// How many threads may work at once. Below 2, the default, none is started. The bytes are the
    /// same for any number.
    pub threads: usize,
}

impl Default for WriteOptions {
    fn default() -> Self {
        let producer = concat!("Ashlar", env!("CARGO_PKG_VERSION")).into();
        Self {
            version: LATEST_VERSION,
            producer,
            elide_resources: false,
            is_known_to_reader: |_| false,
            threads: 0,
        }
    }
}

/// Writes a module as bytecode, with its locations, resources and the order of its values' uses.
///
/// # Errors
///
/// As [`Encoded::new`].
#[doc(alias = "writeBytecodeToFile")]
pub fn write(module: &Module<'_>, options: &WriteOptions) -> Result<Vec<u8>> {
    Ok(Encoded::new(module, options)?.to_vec())
}

/// The bytecode of a module, which borrows its large constants and blobs.
#[derive(Debug)]
pub struct Encoded<'m>(pub(crate) Rope<'m>);

impl<'m> Encoded<'m> {
    /// Encodes a module, which need not have been verified.
    ///
    /// # Errors
    ///
    /// If the version cannot hold something in it, an op's properties don't fit its definition, or
    /// an op uses a value or block that it cannot see. The error is placed at that op.
    pub fn new(module: &'m Module<'_>, options: &WriteOptions) -> Result<Self> {
        let (version, mut file) = (options.version, Rope::default());
        if version > LATEST_VERSION {
            let message = format!("bytecode has the versions 0 to {LATEST_VERSION}, not {version}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        if options.producer.contains('\0') {
            return Err(Error::invalid("the name of a producer cannot hold a NUL"));
        }
        let mut numbering = Numbering::new(module.context());
        let (ops, properties) = ops::encode(module, &mut numbering, options)?;
        let (entry_sizes, entries) = entries::encode(&mut numbering)?;
        let resources = resources::encode(module, &mut numbering, options.elide_resources)?;

        file.own.extend(MAGIC);
        file.own.put_varint(version.into());
        file.own.extend(
            crate::codec::producer::marked(module.context(), &options.producer).bytes().chain([0]),
        );
        file.put_section(SectionId::Dialects, 1, numbering.dialect_section(version)?);
        file.put_section(SectionId::EntrySizes, 1, entry_sizes);
        file.put_section(SectionId::Entries, 1, entries);
        file.put_section(SectionId::Ops, 1, ops);
        file.put_section(SectionId::ResourceSizes, 1, resources.sizes);
        file.put_section(SectionId::Resources, resources.alignment, resources.data);
        file.put_section(SectionId::Strings, 1, numbering.string_section());
        if version >= since::PROPERTIES {
            file.put_section(SectionId::Properties, 1, properties);
        }
        Ok(Self(file))
    }

    /// The bytes in one piece.
    pub fn to_vec(&self) -> Vec<u8> {
        Vec::from_iter(self.0.runs()).concat()
    }

    /// Writes the bytes, with no copy of the large runs.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write_to(&self, mut out: impl io::Write) -> io::Result<()> {
        self.0.runs().try_for_each(|run| out.write_all(run))
    }
}
