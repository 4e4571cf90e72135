//! Transfers that run in the background. `dma_start` has one list of operands, which the ranks of
//! its memrefs divide.

use ir_attrs::{Result, Type};
use ir_ops::{OpParser, OpPrinter, OpState, Value};
use smallvec::SmallVec;

use super::access::{Subscript, refuse_attributes};
use super::{DmaStartOp, DmaWaitOp, verify_indices};
use crate::ranked::Ranked;

/// An element that a `memref.dma_start` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DmaAccess<'m> {
    /// The memref.
    pub memref: Value,
    /// One index for each of its dimensions.
    pub indices: &'m [Value],
}

struct Parts<'m> {
    source: DmaAccess<'m>,
    destination: DmaAccess<'m>,
    count: Value,
    tag: DmaAccess<'m>,
    stride: &'m [Value],
}

impl<'m> DmaStartOp<'m> {
    /// The first element to read.
    pub fn source(self) -> Result<DmaAccess<'m>> {
        Ok(self.parts()?.source)
    }

    /// The first element to write.
    pub fn destination(self) -> Result<DmaAccess<'m>> {
        Ok(self.parts()?.destination)
    }

    /// The element that a `memref.dma_wait` waits on.
    pub fn tag(self) -> Result<DmaAccess<'m>> {
        Ok(self.parts()?.tag)
    }

    /// How many elements move.
    #[doc(alias = "getNumElements")]
    pub fn element_count(self) -> Result<Value> {
        Ok(self.parts()?.count)
    }

    /// The stride and the number of elements in each, for a strided transfer.
    pub fn stride(self) -> Result<Option<(Value, Value)>> {
        Ok(self.parts()?.stride.first_chunk().map(|&[stride, length]| (stride, length)))
    }

    fn parts(self) -> Result<Parts<'m>> {
        let too_few = || self.error("has too few operands for the ranks of its memrefs");
        let end = |rest: &mut &'m [Value]| {
            let memref = *rest.split_off_first().ok_or_else(too_few)?;
            let indices = rest.split_off(..Ranked::of(self.op(), memref)?.rank());
            Result::<_>::Ok(DmaAccess { memref, indices: indices.ok_or_else(too_few)? })
        };
        let mut rest = self.operands();
        let (source, destination) = (end(&mut rest)?, end(&mut rest)?);
        let count = *rest.split_off_first().ok_or_else(too_few)?;
        let tag = end(&mut rest)?;
        if !matches!(rest.len(), 0 | 2) {
            return Err(self.error("needs both a stride and its number of elements, or neither"));
        }
        Ok(Parts { source, destination, count, tag, stride: rest })
    }
}

pub(super) fn parse_start(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let source = Subscript::parse(p)?;
    p.expect(",")?;
    let destination = Subscript::parse(p)?;
    p.expect(",")?;
    let count = p.operand()?;
    p.expect(",")?;
    let tag = Subscript::parse(p)?;
    let mut stride = SmallVec::<[_; 2]>::new();
    while p.eat(",") {
        stride.push(p.operand()?);
    }
    if !matches!(stride.len(), 0 | 2) {
        return Err(p.op_error("needs both a stride and its number of elements, or neither"));
    }
    p.expect(":")?;
    let mut types = SmallVec::<[Type; 3]>::new();
    p.type_list(&mut types)?;
    let [source_type, destination_type, tag_type] = types[..] else {
        return Err(p.op_error("needs three types"));
    };
    source.resolve(p, source_type, state)?;
    destination.resolve(p, destination_type, state)?;
    state.operands.push(p.resolve(count, Type::INDEX)?);
    tag.resolve(p, tag_type, state)?;
    p.resolve_each(&stride, Type::INDEX, &mut state.operands)
}

pub(super) fn print_start(p: &mut OpPrinter<'_>, op: DmaStartOp<'_>) -> Result<()> {
    refuse_attributes(op.op())?;
    let Parts { source, destination, count, tag, stride } = op.parts()?;
    Subscript::print(p, source.memref, source.indices);
    p.text(",");
    Subscript::print(p, destination.memref, destination.indices);
    p.text(", ");
    p.operand(count);
    p.text(",");
    Subscript::print(p, tag.memref, tag.indices);
    for &value in stride {
        p.text(", ");
        p.operand(value);
    }
    p.text(" : ");
    p.value_types(&[source.memref, destination.memref, tag.memref]);
    Ok(())
}

pub(super) fn verify_start(op: DmaStartOp<'_>) -> Result<()> {
    let Parts { source, destination, count, tag, stride } = op.parts()?;
    let numbers = [source.indices, destination.indices, &[count], tag.indices, stride].concat();
    if op.module().types_of(&numbers).any(|ty| ty != Type::INDEX) {
        return Err(op.error("needs its indices, counts and stride to be of type `index`"));
    }
    Ok(())
}

pub(super) fn verify_wait(op: DmaWaitOp<'_>) -> Result<()> {
    verify_indices(op.op(), op.tag_mem_ref(), op.tag_indices())
}
