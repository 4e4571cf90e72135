//! How one level of a sparse tensor is stored, such as `compressed(nonunique)`.

use ir_attrs::{Enumeration, Parser, Printer, Quoting, Result};

const STRUCTURED: u32 = 5;
const FORMATS: Enumeration = Enumeration::from_table(
    "LevelFormat",
    &[
        ("dense", 0),
        ("batch", 1),
        ("compressed", 2),
        ("singleton", 3),
        ("loose_compressed", 4),
        ("structured", STRUCTURED),
    ],
    None,
);
const PROPERTIES: Enumeration = Enumeration::from_table(
    "LevelProperty",
    &[("nonunique", 1), ("nonordered", 2), ("soa", 4)],
    Some(", "),
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct LevelType {
    format: u64,
    /// In a structured level, how many of each block are not zero, and how many a block has.
    block: Option<(u8, u8)>,
    properties: u64,
}

impl LevelType {
    pub(super) fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let format = FORMATS.parse(p, Quoting::Never)?;
        let block = if format == STRUCTURED.into() { Some(parse_block(p)?) } else { None };
        let mut properties = 0;
        if p.is_at("(") {
            p.list("(", ")", |p| PROPERTIES.parse(p, Quoting::Never).map(|it| properties |= it))?;
        }
        Ok(Self { format, block, properties })
    }

    pub(super) fn print(self, p: &mut Printer<'_>) {
        FORMATS.print(p, self.format, Quoting::Never);
        if let Some((filled, size)) = self.block {
            p.text("[").integer(filled).text(", ").integer(size).text("]");
        }
        if self.properties != 0 {
            PROPERTIES.print(p.text("("), self.properties, Quoting::Never);
            p.text(")");
        }
    }
}

fn parse_block(p: &mut Parser<'_>) -> Result<(u8, u8)> {
    let start = p.offset();
    let (filled, size) = p.delimited("[", "]", |p| {
        let filled = p.integer()?;
        p.expect(",")?;
        Ok((filled, p.integer()?))
    })?;
    if filled > size {
        return Err(p.error_at(start, "a block cannot have more entries than its size"));
    }
    Ok((filled, size))
}
