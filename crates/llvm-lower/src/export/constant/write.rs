//! The text of constants.

use std::fmt::Write;

use ir_attrs::{Attr, Element, Float, FloatFormat, Type, WideInt};
use ir_dialects::llvm::GEPNoWrapFlags;
use llvm_dl::{PointerType, TokenType};

use super::aggregate::Shape;
use super::literal::number;
use super::{Constant, Form};
use crate::export::Writer;
use crate::export::text::{Hex, List, Piece, Quoted, Symbol, put};
use crate::export::types::braces;

/// A constant after its type.
pub(in crate::export) struct TypedConstant<'a>(pub &'a Constant);

impl Piece for TypedConstant<'_> {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, self.0.ty(), " ", self.0);
    }
}

impl Piece for &Constant {
    fn put(self, w: &mut Writer<'_>) {
        let (ctx, ty) = (w.ctx, self.ty());
        match self.form() {
            Form::Integer(value) => put!(w, value),
            &Form::Float(value) => put!(w, value),
            Form::Zero if ty.downcast::<PointerType>(ctx).is_some() => put!(w, "null"),
            Form::Zero if ty.downcast::<TokenType>(ctx).is_some() => put!(w, "none"),
            Form::Zero => put!(w, "zeroinitializer"),
            Form::Undef => put!(w, "undef"),
            Form::Poison => put!(w, "poison"),
            &Form::Bytes(bytes) => put!(w, "c", bytes),
            Form::Splat(lane) if ty.as_vector(ctx).is_some() => {
                put!(w, "splat (", TypedConstant(lane), ")")
            }
            Form::Members(_) | Form::Splat(_) | Form::Elements { .. } => w.members(self),
            &Form::Symbol(name) => put!(w, Symbol(name)),
            &Form::DsoLocalEquivalent(name) => put!(w, "dso_local_equivalent ", Symbol(name)),
            &Form::BlockAddress { function, tag } => match w.blocks.tagged(function, tag) {
                Some(label) => put!(w, "blockaddress(", Symbol(function), ", %", label, ")"),
                None => w.fail(format_args!("uses the address of tag {tag}, which no block has")),
            },
            Form::Cast(cast, from) => {
                put!(w, cast.word(), " (", TypedConstant(from), " to ", ty, ")")
            }
            Form::Binary(operation, operands) => {
                put!(w, operation.word(), " (", List(operands.iter().map(TypedConstant)), ")");
            }
            Form::Gep { flags, element, operands } => {
                put!(w, "getelementptr ", gep_flags(*flags), "(", *element, ", ");
                put!(w, List(operands.iter().map(TypedConstant)), ")");
            }
        }
    }
}

pub(in crate::export) fn gep_flags(flags: GEPNoWrapFlags) -> impl Piece {
    let signed = match flags.contains(GEPNoWrapFlags::INBOUNDS) {
        true => Some("inbounds "),
        false => flags.contains(GEPNoWrapFlags::NUSW).then_some("nusw "),
    };
    (signed, flags.contains(GEPNoWrapFlags::NUW).then_some("nuw "))
}

impl Writer<'_> {
    fn members(&mut self, whole: &Constant) {
        let Some(shape) = Shape::of(self.ctx, whole.ty()) else { return };
        if matches!(whole.form(), Form::Splat(_))
            && let Err(fault) = self.folder.expand(shape.count())
        {
            self.fault.get_or_insert(fault);
            return;
        }
        if let Some(bytes) = self.as_bytes(whole, shape) {
            return put!(self, "c", Quoted(&bytes));
        }
        let (open, close) = match shape {
            Shape::Array(_) => ("[", "]"),
            Shape::Vector(_) => ("<", ">"),
            Shape::Struct(structure, _) => braces(structure),
        };
        put!(self, open);
        match *whole.form() {
            Form::Elements { attr, start } if shape.member(0).is_number() => {
                self.numbers(attr, start, shape)
            }
            _ => {
                for index in 0..shape.count() {
                    let member = self.folder.member(whole, index);
                    put!(self, (index > 0).then_some(", "), member.as_ref().map(TypedConstant));
                }
            }
        }
        put!(self, close);
    }

    /// An array of `i8` is far shorter as a string.
    fn as_bytes(&self, whole: &Constant, shape: Shape<'_>) -> Option<Vec<u8>> {
        if !matches!(shape, Shape::Array(array) if array.element_type() == Type::I8) {
            return None;
        }
        if let &Form::Elements { attr, start } = whole.form()
            && let Ok(all) = attr.as_elements(self.ctx)?.as_slice::<i8>()
        {
            let own = all.get(start as usize..)?.get(..shape.count() as usize)?;
            return Some(own.iter().map(|byte| byte.cast_unsigned()).collect());
        }
        (0..shape.count())
            .map(|index| Some(self.folder.member(whole, index)?.unsigned()? as u8))
            .collect()
    }

    /// One row of a table, without making a constant of each number.
    fn numbers(&mut self, attr: Attr, start: u64, row: Shape<'_>) {
        let Some(elements) = attr.as_elements(self.ctx) else { return };
        let (given, ty) = (elements.element_type(), row.member(0));
        for index in 0..row.count() {
            put!(self, (index > 0).then_some(", "), ty, " ");
            match elements.value::<Element>(start + index).ok().and_then(|it| number(it, given, ty))
            {
                Some(Form::Integer(value)) => put!(self, &value),
                Some(Form::Float(value)) => put!(self, value),
                _ => self.fail("has an element that is no number"),
            }
        }
    }
}

impl Piece for &WideInt {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        match self.to_i64() {
            _ if self.width() == 1 => put!(w, !self.is_zero()),
            Some(small) => put!(w, small),
            // Hexadecimal takes linear time, however wide the number is.
            None => {
                put!(w, "u0x");
                for byte in self.to_le_bytes().into_iter().rev() {
                    put!(w, Hex { bits: byte.into(), digits: 2 });
                }
            }
        }
    }
}

impl Piece for Float {
    fn put(self, w: &mut Writer<'_>) {
        let bits = self.to_bits();
        match self.format() {
            FloatFormat::F16 => put!(w, "0xH", Hex { bits, digits: 4 }),
            FloatFormat::BF16 => put!(w, "0xR", Hex { bits, digits: 4 }),
            FloatFormat::F80 => put!(w, "0xK", Hex { bits, digits: 20 }),
            // The low half comes first.
            FloatFormat::F128 => put!(w, "0xL", Hex { bits: bits.rotate_left(64), digits: 32 }),
            FloatFormat::F32 => double(w, widen(bits as u32)),
            _ => double(w, bits as u64),
        }
    }
}

/// LLVM writes a `float` as the `double` of the same value. A cast would make a NaN quiet.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if !value.is_nan() {
        return f64::from(value).to_bits();
    }
    u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29
}

/// In decimal where that is short and exact.
fn double(w: &mut Writer<'_>, bits: u64) {
    let value = f64::from_bits(bits);
    if value.abs() < 1e9 && (value * 256.0).fract() == 0.0 {
        write!(w.out, "{value:?}").expect("a string takes any text");
    } else {
        put!(w, "0x", Hex { bits: bits.into(), digits: 16 });
    }
}
