//! Ops, blocks and regions.

use ir_attrs::{Attr, Dictionary, Error, Limit, Result};
use ir_ops::assemble::{Assembler, Kind, Template};
use ir_ops::def::Traits;
use ir_ops::{BlockId, Loc, OpId, RegionId, Value};
use rustc_hash::FxHashMap;

use super::ahead::Ahead;
use super::use_order::UseOrder;
use super::{Decoder, properties};
use crate::format::{Cursor, Layout, SectionId, has, since};
use crate::{Reader, StoredOp};

/// The numbers of an op's attributes and of its properties.
type Parts = (Option<usize>, Option<usize>);

/// What is known of one of the file's op names.
struct Named<'c> {
    kind: Kind<'c>,
    layout: Option<Layout>,
    /// With its name in the file, if `kind` is what it is read as.
    stored: Option<(String, StoredOp)>,
    /// Runs of ops often have the same parts.
    last: Option<(Parts, usize)>,
}

/// The regions of an op, not yet read.
#[derive(Clone, Copy)]
pub(super) struct Body<'f> {
    pub bytes: Cursor<'f>,
    pub depth: u32,
}

/// The region that is being read.
#[derive(Default)]
struct Scope {
    blocks: Vec<BlockId>,
    /// Where the numbers of values start in [`OpReader::values`].
    base: usize,
    /// The place there of the next value to be defined.
    next: usize,
    /// Applied at its end, when all uses are there.
    orders: Vec<(Value, UseOrder)>,
    /// 0 for the top level, whose values have no numbers.
    depth: u32,
}

pub(super) struct OpReader<'f, 'c> {
    pub decoder: Decoder<'f>,
    pub assembler: Assembler<'c>,
    /// Present if the bodies of symbols are to be left for later.
    pub skipped: Option<Vec<(OpId, Body<'f>)>>,
    pub unchecked_ops: Vec<String>,
    pub ahead: Ahead,
    version: u32,
    names: Vec<Option<Named<'c>>>,
    /// The first is that of an op which may be the only one with its attributes.
    templates: Vec<Template<'c>>,
    template_numbers: FxHashMap<(usize, Parts), usize>,
    /// Those of the open regions. One that is used ahead of its definition has a placeholder.
    values: Vec<Option<Value>>,
    /// How many more regions, blocks and values the section has room for, at a byte each.
    pub room: usize,
}

impl<'f, 'c> OpReader<'f, 'c> {
    pub fn new(decoder: Decoder<'f>, assembler: Assembler<'c>) -> Self {
        let file = decoder.file;
        Self {
            decoder,
            assembler,
            skipped: None,
            unchecked_ops: Vec::new(),
            version: file.version,
            names: file.op_names.iter().map(|_| None).collect(),
            ahead: Ahead::default(),
            templates: Vec::new(),
            template_numbers: FxHashMap::default(),
            values: Vec::new(),
            room: file.ops.cursor().rest().len(),
        }
    }

    /// Reads the ops of the top level into a block that is in no region.
    pub fn top_level(&mut self) -> Result<BlockId> {
        let mut cursor = self.decoder.file.ops.cursor();
        let block = self.assembler.module.create_block(&[]);
        let (count, has_arguments) = cursor.flagged_count()?;
        if has_arguments {
            return Err(cursor.damaged("the top level has arguments"));
        }
        let mut scope = Scope::default();
        (0..count).try_for_each(|_| self.op(&mut cursor, block, &mut scope))?;
        cursor.expect_end("the ops")?;
        Ok(block)
    }

    /// Reads `count` ops that use and define no values into a new block, which lies at `depth`.
    pub fn run(&mut self, mut cursor: Cursor<'f>, count: usize, depth: u32) -> Result<BlockId> {
        let block = self.assembler.module.create_block(&[]);
        let mut scope = Scope { depth, ..Scope::default() };
        (0..count).try_for_each(|_| self.op(&mut cursor, block, &mut scope)).map(|()| block)
    }

    /// Reads the regions of an op that uses no value from outside.
    pub fn body(&mut self, op: OpId, Body { mut bytes, depth }: Body<'f>) -> Result<()> {
        let base = self.values.len();
        let outcome = self.regions(&mut bytes, op, base, depth);
        self.values.truncate(base);
        outcome.and_then(|()| bytes.expect_end("the regions of an op"))
    }

    fn regions(
        &mut self,
        cursor: &mut Cursor<'f>,
        op: OpId,
        base: usize,
        depth: u32,
    ) -> Result<()> {
        let limits = self.decoder.ctx.limits();
        // The root's region is not counted, as text need not spell it out.
        if depth > limits.max_depth.saturating_add(1) {
            return Err(Error::limit(Limit::Depth, limits).at(cursor.offset()));
        }
        for index in 0..self.assembler.module.op(op).region_count() {
            let region = self.assembler.module.op(op).region(index).id();
            self.region(cursor, region, base, depth)?;
        }
        Ok(())
    }

    /// Counts of nested regions all fit what is left, so they are also checked together.
    fn claim(&mut self, cursor: &Cursor<'_>, count: usize) -> Result<usize> {
        let room = self.room.checked_sub(count);
        self.room = room.ok_or_else(|| cursor.damaged("it declares more than it can hold"))?;
        Ok(count)
    }

    fn region(
        &mut self,
        cursor: &mut Cursor<'f>,
        id: RegionId,
        base: usize,
        depth: u32,
    ) -> Result<()> {
        let block_count = cursor.count().and_then(|count| self.claim(cursor, count))?;
        if block_count == 0 {
            return Ok(());
        }
        let value_count = cursor.count().and_then(|count| self.claim(cursor, count))?;
        let blocks = (0..block_count).map(|_| self.assembler.append_block(id)).collect();
        let start = self.values.len();
        self.values.resize(start + value_count, None);
        let mut scope = Scope { blocks, base, next: start, orders: Vec::new(), depth };
        for index in 0..block_count {
            let (block, (op_count, has_arguments)) = (scope.blocks[index], cursor.flagged_count()?);
            if has_arguments {
                self.arguments(cursor, block, &mut scope)?;
            }
            let mut left = op_count;
            while left > 0 {
                self.op(cursor, block, &mut scope)?;
                left -= 1;
                if self.ahead.is_due(cursor) {
                    left -= self.read_ahead(cursor, left, block, depth);
                }
            }
        }
        if scope.next != self.values.len() {
            return Err(cursor.damaged("a region defines fewer values than it declares"));
        }
        self.values.truncate(start);
        for (value, order) in scope.orders {
            let places = order.into_places(self.assembler.module.uses(value).count())?;
            self.assembler.reorder_uses(value, &places);
        }
        Ok(())
    }

    #[inline(never)]
    fn arguments(
        &mut self,
        cursor: &mut Cursor<'f>,
        block: BlockId,
        scope: &mut Scope,
    ) -> Result<()> {
        let (count, file) = (cursor.count()?, self.decoder.file);
        let type_count = file.entries.len() - file.attr_count;
        for _ in 0..count {
            let (ty, has_location) = match self.version >= since::OPTIONAL_ARGUMENT_LOCATIONS {
                true => cursor.flagged_index(type_count, "type")?,
                false => (cursor.index(type_count, "type")?, true),
            };
            let loc = if has_location {
                self.decoder.next_location(cursor)?.into()
            } else {
                Loc::UNKNOWN
            };
            let argument = self.assembler.append_argument(block, self.decoder.ty(ty)?, loc);
            self.define(cursor, argument, scope)?;
        }
        if self.version >= since::USE_ORDERS && cursor.byte()? != 0 {
            let arguments = self.assembler.module.block(block).arguments();
            let orders = UseOrder::read_all(cursor, count)?.into_iter();
            scope.orders.extend(orders.map(|order| (arguments[order.position], order)));
        }
        Ok(())
    }

    #[inline(always)]
    fn define(&mut self, cursor: &Cursor<'_>, value: Value, scope: &mut Scope) -> Result<()> {
        let Some(place) = self.values.get_mut(scope.next) else {
            return Err(cursor.damaged("a region defines more values than it declares"));
        };
        scope.next += 1;
        if let Some(placeholder) = place.replace(value) {
            self.assembler.module.replace_all_uses(placeholder, value);
        }
        Ok(())
    }

    fn op(&mut self, cursor: &mut Cursor<'f>, block: BlockId, scope: &mut Scope) -> Result<()> {
        let Some((op, is_isolated)) = self.op_without_regions(cursor, block, scope)? else {
            return Ok(());
        };
        let depth = scope.depth + 1;
        if !is_isolated || self.version < since::NESTED_SECTIONS {
            let base = if is_isolated { self.values.len() } else { scope.base };
            return self.regions(cursor, op, base, depth);
        }
        let body = Body { bytes: cursor.section(SectionId::Ops)?, depth };
        let made = self.assembler.module.op(op);
        let is_symbol = || made.symbol_name().is_some() && !made.has_trait(Traits::SYMBOL_TABLE);
        match &mut self.skipped {
            Some(skipped) if is_symbol() => skipped.push((op, body)),
            _ => self.body(op, body)?,
        }
        Ok(())
    }

    /// Gives an op that has regions, and whether they number their values afresh.
    #[inline(never)]
    fn op_without_regions(
        &mut self,
        cursor: &mut Cursor<'f>,
        block: BlockId,
        scope: &mut Scope,
    ) -> Result<Option<(OpId, bool)>> {
        let (start, file) = (cursor.offset(), self.decoder.file);
        let (name, mask) = (cursor.index(self.names.len(), "op name")?, cursor.byte()?);
        self.assembler.state.loc =
            Loc::at(start).with_location(self.decoder.next_location(cursor)?);
        let mut part =
            |bit: u8, len, what| (mask & bit != 0).then(|| cursor.index(len, what)).transpose();
        let attributes = part(has::ATTRIBUTES, file.attr_count, "attribute")?;
        let parts =
            (attributes, part(has::PROPERTIES, file.properties.len(), "set of properties")?);
        let template = match &self.names[name] {
            Some(Named { last: Some((last, number)), .. }) if *last == parts => *number,
            _ => self.template(name, parts).map_err(|error| error.at(start))?,
        };

        let count =
            |cursor: &mut Cursor<'_>, bit: u8| if mask & bit == 0 { Ok(0) } else { cursor.count() };
        let result_count = count(cursor, has::RESULTS)?;
        for _ in 0..result_count {
            self.assembler.state.result_types.push(self.decoder.next_type(cursor)?);
        }
        let visible = &mut self.values[scope.base..];
        for _ in 0..count(cursor, has::OPERANDS)? {
            let value = &mut visible[cursor.index(visible.len(), "value")?];
            let value = *value.get_or_insert_with(|| self.assembler.placeholder());
            self.assembler.state.operands.push(value);
        }
        for _ in 0..count(cursor, has::SUCCESSORS)? {
            let successor = scope.blocks[cursor.index(scope.blocks.len(), "block")?];
            self.assembler.state.successors.push(successor);
        }
        let has_orders = mask & has::USE_ORDERS != 0 && self.version >= since::USE_ORDERS;
        let orders = has_orders.then(|| UseOrder::read_all(cursor, result_count)).transpose()?;
        let (region_count, is_isolated) =
            if mask & has::REGIONS == 0 { (0, false) } else { cursor.flagged_count()? };
        for _ in 0..self.claim(cursor, region_count)? {
            let region = self.assembler.module.create_region();
            self.assembler.state.regions.push(region);
        }

        let op = self.assembler.append(&mut self.templates[template], block);
        if scope.depth > 0 {
            for index in 0..result_count {
                self.define(cursor, self.assembler.module.op(op).result(index), scope)?;
            }
        }
        for order in orders.into_iter().flatten() {
            scope.orders.push((self.assembler.module.op(op).result(order.position), order));
        }
        Ok((region_count > 0).then_some((op, is_isolated)))
    }

    /// Gives a position in `templates`.
    #[inline(never)]
    fn template(&mut self, name: usize, parts: Parts) -> Result<usize> {
        let (ctx, file) = (self.assembler.module.context(), self.decoder.file);
        let named = match &mut self.names[name] {
            Some(named) => named,
            unseen => {
                let text = self.decoder.op_name(name)?;
                let stored = self.decoder.stored_op(name, &text);
                let kind = Kind::named(ctx, stored.as_ref().map_or(&text, |it| it.name.as_bytes()));
                let stored = stored.map(|it| (String::from_utf8_lossy(&text).into_owned(), it));
                let layout = Layout::named(ctx, &text, self.version);
                unseen.insert(Named { kind, layout, stored, last: None })
            }
        };
        // Many dictionaries occur once, so an op is only remembered from its second time on.
        let is_first = parts.0.is_some_and(|attributes| !self.decoder.is_decoded(attributes));
        if !is_first && let Some(&template) = self.template_numbers.get(&(name, parts)) {
            named.last = Some((parts, template));
            return Ok(template);
        }
        let attributes = parts.0.map(|index| self.decoder.attr(index)).transpose()?;
        let attributes = attributes.map_or(Some(Dictionary::EMPTY), Attr::as_dictionary);
        let attributes =
            attributes.ok_or_else(|| Error::invalid("an op's attributes must be a dictionary"))?;
        self.decoder.charge(attributes.entries(ctx).len())?;
        let properties = parts.1.map(|index| {
            let cursor = file.property_bytes.part(file.properties[index].clone());
            self.decoder.charge(cursor.rest().len())?;
            let mut reader = Reader { cursor, decoder: &mut self.decoder };
            match &named.layout {
                _ if !file.op_names[name].was_registered => reader.attr(),
                _ if let Some((name, stored)) = &named.stored => {
                    properties::read_listed(&mut reader, name, &stored.properties)
                }
                Some(layout) => properties::read(&mut reader, layout),
                None => Err(properties::no_definition(&self.decoder.op_name(name)?)),
            }
        });
        let (properties, attributes) = match (&named.stored, properties.transpose()?) {
            (Some((name, stored)), properties) => {
                let properties = properties.and_then(Attr::as_dictionary).unwrap_or_default();
                let all =
                    ctx.dictionary(&[properties.entries(ctx), attributes.entries(ctx)].concat())?;
                (None, (stored.translate)(ctx, name, all)?)
            }
            // An op that has a layout and no property set has none, registered or not.
            (None, Some(none)) if named.layout.is_some() && none == Dictionary::EMPTY.into() => {
                (None, attributes)
            }
            (None, properties) => (properties, attributes),
        };
        let unchecked = self
            .unchecked_ops
            .iter()
            .find(|it| named.kind.info().is_some_and(|info| info.name() == *it));
        let kind = unchecked.map_or(named.kind, |name| Kind::unknown(ctx, name.as_bytes()));
        let template = self.assembler.template(kind, properties, attributes)?;
        if self.templates.is_empty() {
            self.templates.push(template);
        }
        if is_first {
            self.templates[0] = template;
            return Ok(0);
        }
        let number = self.templates.len();
        self.templates.push(template);
        self.template_numbers.insert((name, parts), number);
        named.last = Some((parts, number));
        Ok(number)
    }
}
