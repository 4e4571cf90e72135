//! Globals and their initial values.

use ir_attrs::{Attr, Error, Result};
use ir_ops::OpId;

use super::Packer;
use super::types::Lowered;
use crate::index::{self, Integers, Strided};
use crate::ops::GlobalOp;
use crate::ranked::Ranked;

/// How many times its elements' bytes an initial value may take, with the gaps of its layout.
const MAX_SPREAD: usize = 1024;

impl Packer<'_, '_> {
    pub(super) fn pack_global(&mut self, op: OpId) -> Result<()> {
        let Some(global) = GlobalOp::cast(self.work.op(op)) else { return Ok(()) };
        let memref = Ranked::new(self.work.ctx, global.type_()?)?;
        let lowered = self.types.lower(memref.ty)?;
        if lowered.dynamic > 0 {
            return Err(global.error("needs a static layout for its elements to be packed"));
        }
        let value = global.initial_value()?.filter(|&value| value != Attr::UNIT);
        let value = value.map(|value| self.pack_value(value, memref, lowered)).transpose()?;
        let mut editor = GlobalOp::edit(&mut self.work.rewriter, op)?;
        editor.set(GlobalOp::TYPE, lowered.words)?;
        value.map_or(Ok(()), |value| editor.set(GlobalOp::INITIAL_VALUE, value).map(drop))
    }

    fn pack_value(&self, value: Attr, memref: Ranked<'_>, lowered: Lowered) -> Result<Attr> {
        let (ctx, words) = (self.work.ctx, Ranked::new(self.work.ctx, lowered.words)?);
        let unreadable = || {
            Error::invalid("the initial value's elements cannot be read, so they cannot be packed")
        };
        let dense = value.as_elements(ctx).ok_or_else(unreadable)?.to_dense()?;
        let dense = dense.as_dense_elements(ctx).ok_or_else(unreadable)?;
        let (elements, tensor) = (
            dense.as_bytes().ok_or_else(unreadable)?,
            ctx.tensor_type(words.shape, words.element_type(), None)?,
        );
        let packing = self.types.packing(memref.element_type())?;
        let (bits, word_bytes) = (packing.element_bits(), packing.word_bits() as usize / 8);
        let mask = (1u8 << bits) - 1;
        let length = usize::try_from(words.shape[0].to_raw())
            .ok()
            .and_then(|length| length.checked_mul(word_bytes));
        if let (&[splat], true) = (elements, length != Some(0)) {
            // 0xFF / mask has a 1 at the bottom of each element.
            return ctx.dense_elements_from_bytes(
                tensor,
                &vec![(splat & mask) * (0xFF / mask); word_bytes],
            );
        }
        let length = length.filter(|&length| length / MAX_SPREAD <= elements.len());
        let mut bytes = vec![
            0;
            length.ok_or_else(|| Error::invalid(
                "the layout spreads the initial value too thinly"
            ))?
        ];

        let sizes: Vec<_> = memref.shape.iter().map(|size| size.to_raw()).collect();
        let typed = memref.strided()?;
        let strides: Vec<_> = typed.strides().iter().map(|stride| stride.to_raw()).collect();
        let offset = typed.offset().to_raw() - lowered.start * i64::from(packing.per_word());
        let (layout, mut at) =
            (Strided { offset, sizes: &sizes, strides: &strides }, vec![0; sizes.len()]);
        // Words are little-endian here, so an element's byte does not depend on their width.
        let in_bytes = index::Packing::new(bits, 8)?;
        for &element in elements.iter().take(if bytes.is_empty() { 0 } else { usize::MAX }) {
            let place = index::locate(&mut Integers, in_bytes, layout, &at)?;
            let byte = usize::try_from(place.word).ok().and_then(|word| bytes.get_mut(word));
            let byte = byte
                .ok_or_else(|| Error::invalid("an element lies before the start of the global"))?;
            *byte = *byte & !(mask << place.bit) | (element & mask) << place.bit;
            for (index, &size) in at.iter_mut().zip(&sizes).rev() {
                *index = if *index + 1 < size { *index + 1 } else { 0 };
                if *index != 0 {
                    break;
                }
            }
        }
        ctx.dense_elements_from_bytes(tensor, &bytes)
    }
}
