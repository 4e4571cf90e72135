//! `!llvm.ptr`.

use dlti::{Alignment, DataLayout, Entry, LayoutType, TypeSize};
use ir_attrs::{Container, Context, DialectType, Parser, Printer, Result};
use rustc_hash::FxHashMap;

use super::member;
use super::struct_layout::is_relaxation;
use crate::AddressSpace;

/// `!llvm.ptr` or `!llvm.ptr<5>`: a pointer into an address space.
///
/// Its entry in a spec is `[size, ABI alignment, preferred alignment]` in bits, and may add the
/// index width. A space with no entry is like space 0, which is 64 bits by default.
#[doc(alias = "LLVMPointerType")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointerType {
    address_space: u32,
}

impl PointerType {
    /// A pointer into `address_space`.
    pub fn new(address_space: impl Into<AddressSpace>) -> Self {
        Self { address_space: address_space.into().get() }
    }

    /// The address space.
    #[doc(alias = "getAddressSpace")]
    pub fn address_space(&self) -> AddressSpace {
        self.address_space.into()
    }

    /// The number that `pick` takes from this space's entry. With none, `ask` gives space 0's.
    fn answer<T>(
        self,
        layout: &DataLayout<'_>,
        entries: &[Entry],
        pick: fn(PointerEntry) -> T,
        ask: impl FnOnce(ir_attrs::Type) -> Result<T>,
    ) -> Result<T> {
        let ctx = layout.context();
        match entries.iter().find(|entry| space_of(ctx, entry) == Some(self.address_space)) {
            Some(entry) => PointerEntry::read(ctx, entry).map(pick),
            None if self.address_space == 0 => Ok(pick(PointerEntry::DEFAULT)),
            None => ask(ctx.intern_type(Self::new(0))?),
        }
    }
}

impl DialectType for PointerType {
    const NAME: &'static str = "llvm.ptr";

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        if !parser.eat("<") {
            return Ok(Self::new(0));
        }
        let mut has_space = true;
        if !member::is_at_number(parser) && !parser.is_at(">") {
            parser.require_legacy_syntax("a typed pointer")?;
            member::parse(parser)?;
            has_space = parser.eat(",");
        }
        let address_space = if has_space { member::parse_u32(parser)? } else { 0 };
        parser.expect(">")?;
        Ok(Self { address_space })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        if self.address_space != 0 {
            printer.text("<").integer(self.address_space).text(">");
        }
    }

    fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}

    fn can_be_element_of(&self, container: Container) -> bool {
        matches!(container, Container::Vector | Container::Tensor)
    }
}

/// The value of a pointer's entry. All are bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PointerEntry {
    pub(crate) size: u64,
    pub(crate) abi: u64,
    pub(crate) preferred: u64,
    pub(crate) index: u64,
}

impl PointerEntry {
    const DEFAULT: Self = Self { size: 64, abi: 64, preferred: 64, index: 64 };

    pub(crate) fn read(ctx: &Context, entry: &Entry) -> Result<Self> {
        let numbers = entry.numbers(ctx, 3..=4)?;
        let (size, abi, preferred) = (numbers[0], numbers[1], numbers[2]);
        if preferred < abi {
            return Err(entry.error(ctx, "has a preferred alignment below its ABI alignment"));
        }
        Ok(Self { size, abi, preferred, index: numbers.get(3).copied().unwrap_or(size) })
    }
}

fn space_of(ctx: &Context, entry: &Entry) -> Option<u32> {
    entry.key.as_type()?.downcast(ctx).map(|pointer: &PointerType| pointer.address_space)
}

impl LayoutType for PointerType {
    fn size_in_bits(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<TypeSize> {
        let ask = |ty| Ok(layout.size_in_bits(ty)?.minimum());
        self.answer(layout, entries, |entry| entry.size, ask).map(TypeSize::fixed)
    }

    fn abi_alignment(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<Alignment> {
        self.answer(
            layout,
            entries,
            |entry| Alignment::from_bits(entry.abi),
            |ty| layout.abi_alignment(ty),
        )
    }

    fn preferred_alignment(
        &self,
        layout: &DataLayout<'_>,
        entries: &[Entry],
    ) -> Result<Option<Alignment>> {
        self.answer(
            layout,
            entries,
            |entry| Alignment::from_bits(entry.preferred),
            |ty| layout.preferred_alignment(ty),
        )
        .map(Some)
    }

    fn index_width(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<Option<u64>> {
        let ask = |ty| Ok(layout.index_width(ty)?.unwrap_or(PointerEntry::DEFAULT.index));
        self.answer(layout, entries, |entry| entry.index, ask).map(Some)
    }

    fn verify_entries(&self, ctx: &Context, entries: &[Entry]) -> Result<()> {
        entries.iter().try_for_each(|entry| PointerEntry::read(ctx, entry).map(drop))
    }

    fn related_keys(&self, ctx: &Context, inner: &[Entry]) -> Option<Vec<ir_attrs::Type>> {
        let fallback = ctx.intern_type(Self::new(0)).ok()?;
        Some(inner.iter().filter_map(|entry| entry.key.as_type()).chain([fallback]).collect())
    }

    /// An inner pointer keeps the size that it has outside, and needs no stricter alignment.
    fn are_compatible(&self, ctx: &Context, outer: &[Entry], inner: &[Entry]) -> bool {
        let read = |entry| Some((space_of(ctx, entry)?, PointerEntry::read(ctx, entry).ok()?));
        let outer: FxHashMap<u32, PointerEntry> = outer.iter().filter_map(read).collect();
        let fallback = outer.get(&0).unwrap_or(&PointerEntry::DEFAULT);
        inner.iter().filter_map(read).all(|(space, new)| {
            let fits = |old: &PointerEntry| old.size == new.size && is_relaxation(old.abi, new.abi);
            // MLIR compares an unlisted space with 64 bits aligned to a byte, and what it accepts
            // is accepted here too.
            let is_mlir_default = (new.size, is_relaxation(8, new.abi)) == (64, true);
            outer.get(&space).map_or(fits(fallback) || is_mlir_default, fits)
        })
    }
}
