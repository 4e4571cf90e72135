//! Ops, blocks and regions.

use ir_attrs::{Attr, Dictionary, Error, Limit, Location, Name, Result};
use ir_ops::assemble::{SourcePlaces, WalkOrder, unknown_name};
use ir_ops::def::{OpInfo, Traits};
use ir_ops::{Block, Loc, Module, Op, Region, Value};
use rustc_hash::FxHashMap;

use super::numbering::Numbering;
use super::properties;
use crate::format::{Layout, Put, Rope, SectionId, has, since};
use crate::{WriteOptions, Writer};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NameKey {
    Known(*const OpInfo),
    Unknown(Name),
}

/// The numbers of an op's name, attributes and properties.
#[derive(Clone, Copy)]
struct Head {
    name: u32,
    attributes: Option<u32>,
    properties: Option<u32>,
}

struct OpWriter<'a, 'm> {
    module: &'m Module<'m>,
    numbering: &'a mut Numbering<'m>,
    version: u32,
    is_known_to_reader: fn(&str) -> bool,
    out: Vec<u8>,
    /// The number of each name, and the layout of its definition.
    names: FxHashMap<NameKey, (usize, Option<Layout>)>,
    heads: FxHashMap<(NameKey, Option<Attr>, Dictionary), Head>,
    properties: FxHashMap<Vec<u8>, usize>,
    /// The values of the open regions, and the place of each value there.
    visible: Vec<Value>,
    value_places: Vec<u32>,
    /// The position of each block in its region.
    block_places: Vec<u32>,
    order: WalkOrder,
    source: SourcePlaces,
}

/// Gives the section of ops, and that of properties.
pub(super) fn encode<'m>(
    module: &'m Module<'m>,
    numbering: &mut Numbering<'m>,
    options: &WriteOptions,
) -> Result<(Vec<u8>, Vec<u8>)> {
    let WriteOptions { version, is_known_to_reader, .. } = *options;
    let mut writer = OpWriter {
        module,
        numbering,
        version,
        is_known_to_reader,
        out: Vec::new(),
        names: FxHashMap::default(),
        heads: FxHashMap::default(),
        properties: FxHashMap::default(),
        visible: Vec::new(),
        value_places: vec![u32::MAX; module.value_index_bound()],
        block_places: vec![0; module.block_index_bound()],
        order: WalkOrder::of(module),
        source: SourcePlaces::default(),
    };
    writer.out.put_flagged(1, false);
    writer.op(module.root(), 0, 0)?;

    let mut all = Vec::from_iter(writer.properties);
    all.sort_unstable_by_key(|&(_, number)| number);
    let mut properties = Vec::new();
    properties.put_size(all.len());
    for (bytes, _) in all {
        properties.put_size(bytes.len());
        properties.extend(bytes);
    }
    Ok((writer.out, properties))
}

impl<'m> OpWriter<'_, 'm> {
    /// The numbers of values start at `base` in `visible`.
    fn op(&mut self, op: Op<'m>, base: usize, depth: u32) -> Result<()> {
        self.op_without_regions(op, base)?;
        if op.region_count() == 0 {
            return Ok(());
        }
        let limits = op.context().limits();
        if depth > limits.max_depth {
            return Err(op.locate(Error::limit(Limit::Depth, limits)));
        }
        let is_isolated = depth == 0 || op.has_trait(Traits::ISOLATED_FROM_ABOVE);
        self.out.put_flagged(op.region_count(), is_isolated);
        let (start, base) = (self.out.len(), if is_isolated { self.visible.len() } else { base });
        op.regions().try_for_each(|region| self.region(region, base, depth + 1))?;
        if is_isolated && self.version >= since::NESTED_SECTIONS {
            let mut header = Vec::new();
            header.put_section_header(SectionId::Ops, self.out.len() - start, 1, 0);
            self.out.splice(start..start, header);
        }
        Ok(())
    }

    fn region(&mut self, region: Region<'m>, base: usize, depth: u32) -> Result<()> {
        let (start, mut op_counts) = (self.visible.len(), smallvec::SmallVec::<[usize; 4]>::new());
        for block in region.blocks() {
            self.block_places[block.id().index()] = op_counts.len() as u32;
            self.visible.extend_from_slice(block.arguments());
            op_counts.push(block.ops().inspect(|op| self.visible.extend(op.results())).count());
        }
        for (place, value) in self.visible.iter().enumerate().skip(start) {
            self.value_places[value.index()] = place as u32;
        }
        self.out.put_size(op_counts.len());
        if !op_counts.is_empty() {
            self.out.put_size(self.visible.len() - start);
        }
        for (block, op_count) in region.blocks().zip(op_counts) {
            self.out.put_flagged(op_count, !block.arguments().is_empty());
            self.arguments(block);
            block.ops().try_for_each(|op| self.op(op, base, depth))?;
        }
        self.visible.truncate(start);
        Ok(())
    }

    #[inline(never)]
    fn arguments(&mut self, block: Block<'m>) {
        let arguments = block.arguments();
        if arguments.is_empty() {
            return;
        }
        self.out.put_size(arguments.len());
        for &argument in arguments {
            let ty = self.numbering.types.number(self.module.value_type(argument));
            let loc = self.module.value_loc(argument);
            let is_unknown = loc == Loc::UNKNOWN || loc.explicit() == Some(Location::UNKNOWN);
            if self.version < since::OPTIONAL_ARGUMENT_LOCATIONS {
                self.out.put_size(ty);
            } else {
                self.out.put_flagged(ty, !is_unknown);
                if is_unknown {
                    continue;
                }
            }
            self.location(loc);
        }
        if self.version >= since::USE_ORDERS {
            let mask = self.out.len();
            self.out.push(0);
            self.out[mask] = self.use_orders(arguments);
        }
    }

    #[inline]
    fn location(&mut self, loc: Loc) {
        let number = match self.source.of(self.module, loc) {
            Some((file, place)) => self.numbering.place(file, place),
            None => self.numbering.location(loc.explicit().unwrap_or_default()),
        };
        self.out.put_size(number);
    }

    #[inline(never)]
    fn op_without_regions(&mut self, op: Op<'m>, base: usize) -> Result<()> {
        let name = match op.info() {
            Some(info) => NameKey::Known(info),
            None => {
                NameKey::Unknown(unknown_name(op).unwrap_or_else(|| op.context().name(op.name())))
            }
        };
        let key = (name, op.raw_properties(), op.discardable_attributes());
        let head = match self.heads.get(&key) {
            Some(&head) => head,
            None => self.head(op, name).inspect(|&head| _ = self.heads.insert(key, head))?,
        };
        self.out.put_varint(head.name.into());
        let (mask_at, mut mask) = (self.out.len(), 0);
        self.out.push(0);
        self.location(op.loc());
        for (number, bit) in
            [(head.attributes, has::ATTRIBUTES), (head.properties, has::PROPERTIES)]
        {
            if let Some(number) = number {
                mask |= bit;
                self.out.put_varint(number.into());
            }
        }
        let mut put_count = |out: &mut Vec<u8>, count: usize, bit: u8| {
            if count > 0 {
                mask |= bit;
                out.put_size(count);
            }
        };
        put_count(&mut self.out, op.results().len(), has::RESULTS);
        for &ty in op.result_types() {
            self.out.put_size(self.numbering.types.number(ty));
        }
        put_count(&mut self.out, op.operands().len(), has::OPERANDS);
        for operand in op.operands() {
            let place = self.value_places[operand.index()] as usize;
            if place < base || self.visible.get(place) != Some(operand) {
                return Err(op.error("uses a value that is not visible to it"));
            }
            self.out.put_size(place - base);
        }
        put_count(&mut self.out, op.successors().len(), has::SUCCESSORS);
        for &successor in op.successors() {
            let region = self.module.block(successor).region().map(Region::id);
            if region.is_none() || region != op.parent_region().map(Region::id) {
                return Err(op.error("branches to a block of another region"));
            }
            self.out.put_varint(self.block_places[successor.index()].into());
        }
        if self.version >= since::USE_ORDERS {
            mask |= self.use_orders(op.results());
        }
        self.out[mask_at] = mask | if op.region_count() > 0 { has::REGIONS } else { 0 };
        Ok(())
    }

    #[inline(never)]
    fn head(&mut self, op: Op<'m>, key: NameKey) -> Result<Head> {
        let (ctx, version) = (op.context(), self.version);
        let (name, layout) = self.names.entry(key).or_insert_with(|| {
            let text = unknown_name(op).map_or(op.name().as_bytes(), |name| name.as_bytes(ctx));
            // Readers that know an op lay its properties out by its definition, whatever we say.
            let layout = Layout::named(ctx, text, version);
            (self.numbering.op_name(text, layout.is_some()), layout)
        });
        let (mut attributes, mut bytes) = (op.discardable_attributes(), Rope::default());
        let mut writer = Writer { out: &mut bytes, numbering: self.numbering };
        match (&*layout, op.raw_properties()) {
            (layout, _) if version < since::PROPERTIES => {
                attributes = properties::merged(op, layout.as_ref(), version)?;
            }
            (Some(layout), _) => properties::write(&mut writer, op, layout)?,
            (None, Some(_)) if op.is_unrecognized() || (self.is_known_to_reader)(op.dialect()) => {
                return Err(properties::no_definition(op));
            }
            (None, Some(properties)) => _ = writer.attr(properties),
            (None, None) => {}
        }
        let next = self.properties.len();
        Ok(Head {
            name: *name as u32,
            attributes: (!attributes.is_empty())
                .then(|| self.numbering.attr(attributes.into()) as u32),
            properties: (bytes.len() > 0)
                .then(|| *self.properties.entry(bytes.own).or_insert(next) as u32),
        })
    }

    /// Writes the orders that a reader would not arrive at, and gives the bit for them or 0.
    #[inline]
    fn use_orders(&mut self, values: &[Value]) -> u8 {
        let is_usual =
            |value: Value| self.order.uses(self.module, value).is_sorted_by(|a, b| a > b);
        if values.iter().all(|&value| is_usual(value)) {
            return 0;
        }
        let unusual = Vec::from_iter(values.iter().enumerate().filter(|it| !is_usual(*it.1)));
        if values.len() > 1 {
            self.out.put_size(unusual.len());
        }
        for (position, &value) in unusual {
            if values.len() > 1 {
                self.out.put_size(position);
            }
            let mut uses = Vec::from_iter(self.order.uses(self.module, value).enumerate());
            uses.sort_by_key(|&(_, in_file)| std::cmp::Reverse(in_file));
            // MLIR reads the shorter form, of pairs, as the inverse of what it writes.
            self.out.put_flagged(uses.len(), false);
            uses.iter().for_each(|&(place, _)| self.out.put_size(place));
        }
        has::USE_ORDERS
    }
}
