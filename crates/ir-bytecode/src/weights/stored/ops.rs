//! A walk over the bytes of a file's ops.

use std::ops::Range;

use ir_attrs::{Error, Limit, Limits, Result};

use crate::File;
use crate::format::{Cursor, SectionId, has, since};
use crate::read::UseOrder;

/// A number in the file that names an attribute, or a set of properties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reference {
    pub bytes: Range<usize>,
    pub number: usize,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Attr,
    /// An attribute, with the flag that says that it is there.
    Flagged,
    Properties,
}

impl Reference {
    pub fn read(cursor: &mut Cursor<'_>, file: &File, form: Form) -> Result<Option<Self>> {
        let start = cursor.offset();
        let number = match form {
            Form::Attr => Some(cursor.index(file.attr_count, "attribute")?),
            Form::Flagged => cursor.optional_index(file.attr_count, "attribute")?,
            Form::Properties => Some(cursor.index(file.properties.len(), "set of properties")?),
        };
        Ok(number.map(|number| Self { bytes: start..cursor.offset(), number, form }))
    }
}

/// A section of ops inside another.
#[derive(Clone, Debug)]
pub(super) struct Nested {
    pub header: Range<usize>,
    pub len: usize,
}

pub(super) struct RawOp<'a> {
    pub name: usize,
    pub attributes: Option<Reference>,
    pub properties: Option<Reference>,
    pub has_results: bool,
    pub depth: usize,
    /// Those around it, from the outermost.
    pub sections: &'a [Nested],
}

struct Walker<'a> {
    file: &'a File,
    limits: &'a Limits,
    sections: Vec<Nested>,
    visit: &'a mut dyn FnMut(&RawOp<'_>) -> Result<()>,
}

/// Visits each op before those inside it.
pub(super) fn walk(
    file: &File,
    limits: &Limits,
    mut visit: impl FnMut(&RawOp<'_>) -> Result<()>,
) -> Result<()> {
    let mut cursor = file.ops.cursor();
    Walker { file, limits, sections: Vec::new(), visit: &mut visit }.block(&mut cursor, 0)?;
    cursor.expect_end("the ops")
}

fn skip_list(cursor: &mut Cursor<'_>, is_there: bool) -> Result<usize> {
    let count = if is_there { cursor.count()? } else { 0 };
    (0..count).try_for_each(|_| cursor.varint().map(drop)).map(|()| count)
}

impl Walker<'_> {
    fn block(&mut self, cursor: &mut Cursor<'_>, depth: usize) -> Result<()> {
        let (version, (op_count, has_arguments)) = (self.file.version, cursor.flagged_count()?);
        if has_arguments {
            let count = cursor.count()?;
            for _ in 0..count {
                if cursor.flagged()?.1 || version < since::OPTIONAL_ARGUMENT_LOCATIONS {
                    cursor.varint()?;
                }
            }
            if version >= since::USE_ORDERS && cursor.byte()? != 0 {
                UseOrder::read_all(cursor, count)?;
            }
        }
        for _ in 0..op_count {
            let (region_count, is_isolated) = self.op(cursor, depth)?;
            if region_count == 0 {
                continue;
            }
            if depth > self.limits.max_depth as usize {
                return Err(Error::limit(Limit::Depth, self.limits).at(cursor.offset()));
            }
            if !is_isolated || version < since::NESTED_SECTIONS {
                self.regions(cursor, region_count, depth + 1)?;
                continue;
            }
            let (start, mut body) = (cursor.offset(), cursor.section(SectionId::Ops)?);
            self.sections.push(Nested { header: start..body.offset(), len: body.rest().len() });
            self.regions(&mut body, region_count, depth + 1)?;
            self.sections.pop();
            body.expect_end("the regions of an op")?;
        }
        Ok(())
    }

    fn regions(&mut self, cursor: &mut Cursor<'_>, count: usize, depth: usize) -> Result<()> {
        for _ in 0..count {
            let block_count = cursor.count()?;
            if block_count > 0 {
                let _value_count = cursor.count()?;
            }
            (0..block_count).try_for_each(|_| self.block(cursor, depth))?;
        }
        Ok(())
    }

    /// Gives the number of its regions, and whether they are isolated.
    #[inline(never)]
    fn op(&mut self, cursor: &mut Cursor<'_>, depth: usize) -> Result<(usize, bool)> {
        let (file, start) = (self.file, cursor.offset());
        let (name, mask) = (cursor.index(file.op_names.len(), "op name")?, cursor.byte()?);
        let _location = cursor.index(file.attr_count, "attribute")?;
        let mut part = |bit: u8, form| {
            if mask & bit == 0 { Ok(None) } else { Reference::read(cursor, file, form) }
        };
        let attributes = part(has::ATTRIBUTES, Form::Attr)?;
        let properties = part(has::PROPERTIES, Form::Properties)?;
        let results = skip_list(cursor, mask & has::RESULTS != 0)?;
        skip_list(cursor, mask & has::OPERANDS != 0)?;
        skip_list(cursor, mask & has::SUCCESSORS != 0)?;
        if mask & has::USE_ORDERS != 0 && file.version >= since::USE_ORDERS {
            UseOrder::read_all(cursor, results)?;
        }
        let (has_results, sections) = (results > 0, &self.sections);
        let op = RawOp { name, attributes, properties, has_results, depth, sections };
        (self.visit)(&op).map_err(|error| error.at(start))?;
        if mask & has::REGIONS == 0 { Ok((0, false)) } else { cursor.flagged_count() }
    }
}
