//! Regions, blocks, their arguments, and references to blocks.

use ir_attrs::{Dictionary, Result, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::locations::{Target, Written};
use super::pieces::excerpt;
use super::{OpParser, Operand};
use crate::def::Traits;
use crate::{BlockId, Loc, OpState, RegionId, Value};

/// An argument of a region, named in its op's syntax ahead of the region itself.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// The name that the region uses for it.
    pub name: Operand,
    /// Its type, which it must have by the time that the region is read.
    pub ty: Option<Type>,
    /// The attributes after its type.
    pub attrs: Dictionary,
    location: Option<Written>,
}

impl Argument {
    /// An argument with a name that was read as an operand.
    pub fn new(name: Operand, ty: Type) -> Self {
        Self { name, ty: Some(ty), attrs: Dictionary::EMPTY, location: None }
    }

    /// The same argument, of type `ty`.
    #[must_use]
    pub fn with_type(self, ty: Type) -> Self {
        Self { ty: Some(ty), ..self }
    }
}

/// What follows an argument's name. A `loc(...)` may come last in every case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArgumentSyntax {
    /// `%x`
    Name,
    /// `%x: i32`
    Typed,
    /// `%x: i32 {attrs}`, where the attributes are optional.
    TypedWithAttrs,
}

/// The block labels of the region being read.
#[derive(Default)]
pub(super) struct Labels<'a> {
    blocks: FxHashMap<&'a [u8], Label>,
}

struct Label {
    block: BlockId,
    /// Where it is first named, for as long as it is not defined.
    awaited_at: Option<usize>,
}

impl<'c> OpParser<'_, 'c> {
    /// Reads an argument for a region that comes later.
    #[doc(alias = "parseArgument")]
    pub fn argument(&mut self, syntax: ArgumentSyntax) -> Result<Argument> {
        let name = self.value_name()?;
        let ty = if syntax == ArgumentSyntax::Name { None } else { Some(self.colon_type()?) };
        let attrs = match syntax {
            ArgumentSyntax::TypedWithAttrs => self.optional_dictionary()?,
            _ => Dictionary::EMPTY,
        };
        Ok(Argument { name, ty, attrs, location: self.optional_location()? })
    }

    /// Makes a region with no block.
    pub fn empty_region(&mut self) -> RegionId {
        self.module.create_region()
    }

    /// Reads a region if a `{` comes next.
    pub fn optional_region(&mut self, arguments: &[Argument]) -> Result<Option<RegionId>> {
        if self.is_at("{") { self.region(arguments).map(Some) } else { Ok(None) }
    }

    /// Reads a region, whose entry block takes `arguments`. Without any, the text may label that
    /// block and name its own, and `{}` has no block at all.
    #[doc(alias = "parseRegion")]
    pub fn region(&mut self, arguments: &[Argument]) -> Result<RegionId> {
        self.expect("{")?;
        let region = self.module.create_region();
        if arguments.is_empty() && self.eat("}") {
            return Ok(region);
        }
        ir_attrs::Parser::nested_in(self, |p| p.blocks(region, arguments))?;
        self.expect("}").map(|()| region)
    }

    #[inline]
    fn blocks(&mut self, region: RegionId, arguments: &[Argument]) -> Result<()> {
        let outer = std::mem::take(&mut self.labels);
        let (mark, mut since) = (self.values.enter(), self.offset());
        let mut block = self.entry_block(region, arguments)?;
        loop {
            match self.peek() {
                b'}' => break,
                b'^' => block = self.block_header(region)?,
                _ => self.operations(block, &mut since)?,
            }
        }
        self.check_labels()?;
        self.values.leave(mark);
        self.labels = outer;
        Ok(())
    }

    #[inline(never)]
    fn entry_block(&mut self, region: RegionId, arguments: &[Argument]) -> Result<BlockId> {
        if self.peek() == b'^' {
            if !arguments.is_empty() {
                let message = "the entry block takes no label, as its op names its arguments";
                return Err(self.error_at(self.offset(), message));
            }
            return self.block_header(region);
        }
        let block = self.module.create_block(&[]);
        self.module.link_block(region, block);
        for argument in arguments {
            if self.is_taken(argument.name) {
                return Err(self.value_error(argument.name, format_args!("is already in use")));
            }
            self.add_argument(block, argument)?;
        }
        Ok(block)
    }

    fn add_argument(&mut self, block: BlockId, argument: &Argument) -> Result<()> {
        let Argument { name, ty, location, .. } = *argument;
        let ty = ty.ok_or_else(|| self.value_error(name, format_args!("has no type")))?;
        let value = self.module.add_argument_at(block, ty, Loc::at(name.offset()));
        if let Some(location) = location {
            self.apply_location(Target::Argument(value), location);
        }
        self.define(name, value, 1)
    }

    /// Reads `^name(arguments):`, and adds the block to `region`.
    #[inline(never)]
    fn block_header(&mut self, region: RegionId) -> Result<BlockId> {
        let start = self.offset();
        let name = self.sigil_name(b'^', "a block")?;
        let label = self.labels.blocks.entry(name).or_insert_with(|| Label {
            block: self.module.create_block(&[]),
            awaited_at: Some(start),
        });
        let block = label.block;
        if label.awaited_at.take().is_none() {
            return Err(self.error_at(start, format!("`^{}` is already defined", excerpt(name))));
        }
        self.module.link_block(region, block);
        if self.peek() == b'(' {
            self.list("(", ")", |p| {
                let argument = p.argument(ArgumentSyntax::Typed)?;
                p.add_argument(block, &argument)
            })?;
        }
        self.expect(":").map(|()| block)
    }

    pub(super) fn check_labels(&self) -> Result<()> {
        let awaited = self.labels.blocks.iter().filter_map(|(n, l)| Some((l.awaited_at?, *n)));
        awaited.min().map_or(Ok(()), |(offset, name)| {
            Err(self.error_at(offset, format!("this region has no block `^{}`", excerpt(name))))
        })
    }

    /// Reads a reference to a block of the current region, which may be defined later.
    #[doc(alias = "parseSuccessor")]
    pub fn successor(&mut self) -> Result<BlockId> {
        let awaited_at = Some(self.offset());
        let name = self.sigil_name(b'^', "a block, such as `^bb1`")?;
        let create = || Label { block: self.module.create_block(&[]), awaited_at };
        Ok(self.labels.blocks.entry(name).or_insert_with(create).block)
    }

    /// Reads a reference to a block, if one comes next.
    pub fn optional_successor(&mut self) -> Result<Option<BlockId>> {
        if self.peek() == b'^' { self.successor().map(Some) } else { Ok(None) }
    }

    /// Reads `^block` or `^block(%a, %b : i32, f32)`, and adds the operands to `values`.
    #[doc(alias = "parseSuccessorAndUseList")]
    pub fn successor_and_operands(&mut self, values: &mut Vec<Value>) -> Result<BlockId> {
        let block = self.successor()?;
        if self.eat("(") {
            let (mut operands, mut types) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
            self.operand_list(&mut operands)?;
            if !operands.is_empty() {
                self.expect(":")?;
                self.type_list(&mut types)?;
            }
            self.resolve_all(&operands, &types, values)?;
            self.expect(")")?;
        }
        Ok(block)
    }

    /// Ends `region` in an op called `name` with no operands, unless it ends in a terminator. A
    /// region with no block gets one.
    #[doc(alias = "ensureTerminator")]
    pub fn ensure_terminator(&mut self, region: RegionId, name: &str) -> Result<()> {
        match self.missing_terminator(region, name) {
            Some(state) => self.append_terminator(region, state),
            None => Ok(()),
        }
    }

    /// An op called `name` to fill in and [append](OpParser::append_terminator), unless `region`
    /// ends in a terminator.
    pub fn missing_terminator(&self, region: RegionId, name: &str) -> Option<OpState<'c>> {
        let last = self.module.region(region).last_block().and_then(|block| block.last_op());
        let is_missing = !last.is_some_and(|last| last.has_trait(Traits::TERMINATOR));
        is_missing.then(|| OpState::new(self.context(), name))
    }

    /// Ends `region` in an op that the text implies. If that has no location, it gets that of the op
    /// being read.
    pub fn append_terminator(&mut self, region: RegionId, mut state: OpState<'c>) -> Result<()> {
        let block = self.ensure_block(region);
        if state.loc == Loc::UNKNOWN {
            state.loc = Loc::at(self.op_offset());
        }
        let op = self.module.create_op(state)?;
        self.module.append_new(op, block);
        Ok(())
    }

    /// The last block of `region`, which gets one if it has none.
    pub fn ensure_block(&mut self, region: RegionId) -> BlockId {
        self.module.region(region).last_block().map(|block| block.id()).unwrap_or_else(|| {
            let block = self.module.create_block(&[]);
            self.module.link_block(region, block);
            block
        })
    }
}
