//! The container: its numbers, its sections and their tables. Nothing here needs a context.

mod cursor;
mod file;
mod layout;
mod resources;
mod rope;
mod source;
mod tables;

pub(crate) use cursor::{Cursor, damaged};
pub use file::File;
pub(crate) use layout::{Layout, Slot, Stored};
pub(crate) use resources::{Content, Owner};
pub(crate) use rope::{Put, Rope};
pub(crate) use source::{Seeker, Source};

pub(crate) const MAGIC: &[u8] = b"ML\xEFR";

/// The newest version of the format, which MLIR has written since its release 17.
pub const LATEST_VERSION: u32 = 6;

/// The first version that has each feature.
pub(crate) mod since {
    pub(crate) const DIALECT_VERSIONS: u32 = 1;
    pub(crate) const NESTED_SECTIONS: u32 = 2;
    pub(crate) const USE_ORDERS: u32 = 3;
    pub(crate) const OPTIONAL_ARGUMENT_LOCATIONS: u32 = 4;
    pub(crate) const OP_NAME_COUNT: u32 = 4;
    pub(crate) const PROPERTIES: u32 = 5;
    pub(crate) const INLINE_SEGMENT_SIZES: u32 = 6;
}

/// The bits that tell which parts an op has.
pub(crate) mod has {
    pub(crate) const ATTRIBUTES: u8 = 1;
    pub(crate) const RESULTS: u8 = 2;
    pub(crate) const OPERANDS: u8 = 4;
    pub(crate) const SUCCESSORS: u8 = 8;
    pub(crate) const REGIONS: u8 = 16;
    pub(crate) const USE_ORDERS: u8 = 32;
    pub(crate) const PROPERTIES: u8 = 64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SectionId {
    Strings,
    Dialects,
    Entries,
    EntrySizes,
    Ops,
    Resources,
    ResourceSizes,
    DialectVersion,
    Properties,
}

impl SectionId {
    const ALL: [Self; 9] = [
        Self::Strings,
        Self::Dialects,
        Self::Entries,
        Self::EntrySizes,
        Self::Ops,
        Self::Resources,
        Self::ResourceSizes,
        Self::DialectVersion,
        Self::Properties,
    ];

    /// Completes "the section of".
    fn contents(self) -> &'static str {
        match self {
            Self::Strings => "strings",
            Self::Dialects => "dialects",
            Self::Entries => "attributes and types",
            Self::EntrySizes => "the sizes of attributes and types",
            Self::Ops => "ops",
            Self::Resources => "resources",
            Self::ResourceSizes => "the sizes of resources",
            Self::DialectVersion => "a dialect's version",
            Self::Properties => "properties",
        }
    }
}

/// Set in a section's first byte if an alignment and padding follow its length.
pub(crate) const IS_ALIGNED: u8 = 0x80;
pub(crate) const PADDING: u8 = 0xCB;
pub(crate) const LONGEST_VARINT: usize = 9;

/// Follows the text of an attribute or type, before pairs such as `0=12`: a number in its
/// `distinct[0]<>`, and the entry that this stands for. To MLIR it is a comment.
pub(crate) const DISTINCT_NOTE: &[u8] = b" // distinct";

/// Whether `bytes` start as MLIR bytecode does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}
