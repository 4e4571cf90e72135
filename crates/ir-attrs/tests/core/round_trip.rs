//! Whatever can be built prints as text that reads back as the same handle.

use ir_attrs::{
    Attr, Context, Dim, FloatFormat, Location, NamedAttr, Position, Result, Signedness, Type,
};
use proptest::collection::vec;
use proptest::prelude::*;

/// Builds values from a list of choices, so that proptest can shrink them.
struct Builder<'c> {
    ctx: &'c Context,
    choices: std::vec::IntoIter<u8>,
}

impl Builder<'_> {
    fn pick(&mut self, below: u8) -> u8 {
        self.choices.next().unwrap_or(0) % below
    }

    fn several<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.pick(4)).map(|_| item(self)).collect()
    }

    fn text(&mut self) -> Vec<u8> {
        (0..=self.pick(3)).map(|_| b"a0.\"\\\n\xFF >"[usize::from(self.pick(9))]).collect()
    }

    fn scalar(&mut self) -> Result<Type> {
        let signs = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
        match signs.get(usize::from(self.pick(4))) {
            Some(&sign) => Type::integer(self.pick(200).into(), sign),
            None => {
                Ok(FloatFormat::ALL[usize::from(self.pick(FloatFormat::ALL.len() as u8))].into())
            }
        }
    }

    fn shape(&mut self) -> Result<Vec<Dim>> {
        self.several(|b| Ok(Dim::from(b.pick(12).checked_sub(1).map(i64::from))))
    }

    fn ty(&mut self) -> Result<Type> {
        let ctx = self.ctx;
        match self.pick(8) {
            0 => self.scalar(),
            1 => ctx.complex_type(self.scalar()?),
            2 => ctx.tuple_type(&self.several(Self::ty)?),
            3 => ctx.function_type(&self.several(Self::ty)?, &self.several(Self::ty)?),
            4 => {
                let dims =
                    self.several(|b| Ok((Dim::new(1 + i64::from(b.pick(9))), b.pick(2) == 1)))?;
                let (shape, scalable): (Vec<_>, Vec<_>) = dims.into_iter().unzip();
                ctx.scalable_vector_type(&shape, &scalable, self.scalar()?)
            }
            5 => ctx.tensor_type(&self.shape()?, self.scalar()?, self.several(Self::attr)?.pop()),
            6 => ctx.memref_type(
                &self.shape()?,
                Type::INDEX,
                None,
                Some(Attr::i32(self.pick(3).into())),
            ),
            _ => ctx.unranked_memref_type(self.scalar()?, Some(ctx.string_attr(self.text()))),
        }
    }

    fn location(&mut self) -> Result<Location> {
        let (ctx, name) = (self.ctx, self.ctx.name(self.text()));
        let mut position = || Position { line: self.pick(3).into(), column: self.pick(3).into() };
        let (start, end) = (position(), position());
        match self.pick(5) {
            0 => Ok(Location::UNKNOWN),
            1 => Ok(ctx.file_range_location(name, start, end)),
            2 => ctx.named_location(name, self.location()?),
            3 => ctx.call_site_location(self.location()?, self.location()?),
            _ => {
                ctx.fused_location(&self.several(Self::location)?, self.several(Self::attr)?.pop())
            }
        }
    }

    fn attr(&mut self) -> Result<Attr> {
        let ctx = self.ctx;
        match self.pick(8) {
            0 => Ok(Attr::UNIT),
            1 => Ok(ctx.i64_attr(i64::from(self.pick(255)) - 99)),
            2 => ctx.typed_string_attr(self.text(), self.ty()?),
            3 => Ok(ctx.type_attr(self.ty()?)),
            4 => ctx.array_attr(&self.several(Self::attr)?),
            5 => Ok(ctx.symbol_ref_attr(
                ctx.name(self.text()),
                &self.several(|b| Ok(ctx.name(b.text())))?,
            )),
            6 => self.location().map(Attr::from),
            _ => {
                let mut entries =
                    self.several(|b| Ok(NamedAttr::new(ctx.name(b.text()), b.attr()?)))?;
                entries.sort_by_key(|entry| entry.name.as_bytes(ctx));
                entries.dedup_by_key(|entry| entry.name);
                ctx.dictionary(&entries).map(Attr::from)
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn print_then_parse(choices in vec(any::<u8>(), 1..120)) {
        let ctx = Context::new();
        let attr = Builder { ctx: &ctx, choices: choices.into_iter() }.attr()?;
        let text = attr.display(&ctx).to_string();
        prop_assert_eq!(ctx.parse_attr(&text), Ok(attr), "{}", text);
        // Every cut of it is an error or a value, and an error lies within the text.
        for end in 0..text.len() {
            let offset = ctx.parse_attr(&text[..end]).err().map(|error| error.offset());
            prop_assert!(offset.is_none_or(|offset| offset.is_some_and(|offset| offset <= end)));
        }
    }
}
