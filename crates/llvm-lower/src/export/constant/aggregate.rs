//! Folding on structs, arrays and vectors.

use std::rc::Rc;

use ir_attrs::{Context, Element, Float, Type, WideInt};
use llvm_dl::{ArrayType, Endianness, StructType};
use smallvec::SmallVec;

use super::literal::{leaf, leaves};
use super::{Constant, Folder, Form};
use crate::export::types::Lanes;

/// A type that has members.
#[derive(Clone, Copy)]
pub(super) enum Shape<'c> {
    Array(&'c ArrayType),
    Vector(Lanes),
    Struct(&'c StructType, &'c [Type]),
}

impl<'c> Shape<'c> {
    pub fn of(ctx: &'c Context, ty: Type) -> Option<Self> {
        if let Some(structure) = ty.downcast::<StructType>(ctx) {
            return Some(Self::Struct(structure, structure.fields()?));
        }
        ty.downcast(ctx).map(Self::Array).or_else(|| Lanes::of(ctx, ty).map(Self::Vector))
    }

    pub fn count(self) -> u64 {
        match self {
            Self::Array(array) => array.count(),
            Self::Vector(lanes) => lanes.count,
            Self::Struct(_, fields) => fields.len() as u64,
        }
    }

    /// A struct's `index` must be below its count.
    pub fn member(self, index: u64) -> Type {
        match self {
            Self::Array(array) => array.element_type(),
            Self::Vector(lanes) => lanes.element,
            Self::Struct(_, fields) => fields[index as usize],
        }
    }
}

impl Folder<'_> {
    pub(super) fn member(&self, whole: &Constant, index: u64) -> Option<Constant> {
        let ctx = self.ctx;
        let ty = Shape::of(ctx, whole.ty()).filter(|shape| index < shape.count())?.member(index);
        Some(match *whole.form() {
            Form::Zero => Constant::zero(ty),
            Form::Undef => Constant::undef(ty),
            Form::Poison => Constant::poison(ty),
            Form::Members(ref members) => members.get(index as usize)?.clone(),
            Form::Splat(ref member) => member.clone(),
            Form::Bytes(bytes) => Constant::integer(ty, bytes.as_bytes(ctx)[index as usize].into()),
            Form::Elements { attr, start } => match leaves(ctx, ty) {
                (_, innermost) if innermost == ty => {
                    let elements = attr.as_elements(ctx)?;
                    let element = elements.value::<Element>(start + index).ok()?;
                    leaf(ctx, element, elements.element_type(), ty)?
                }
                (count, _) => {
                    Constant::new(ty, Form::Elements { attr, start: start + index * count })
                        .with_parts(count)
                }
            },
            _ => return None,
        })
    }

    /// Every member, unless there are too many or their number is not known.
    fn members(&mut self, whole: &Constant) -> Option<Vec<Constant>> {
        let shape = Shape::of(self.ctx, whole.ty())?;
        let count = shape.count();
        let total =
            if self.is_in_initializer { self.expanded.saturating_add(count) } else { count };
        if matches!(shape, Shape::Vector(lanes) if lanes.is_scalable) || !self.admits(total, 0) {
            return None;
        }
        if self.is_in_initializer {
            self.expanded = total;
        }
        match (shape, whole.form()) {
            (Shape::Array(_), Form::Zero | Form::Undef | Form::Poison) if count > 0 => {
                Some(vec![self.member(whole, 0)?; count as usize])
            }
            _ => (0..count).map(|index| self.member(whole, index)).collect(),
        }
    }

    /// The one value that all lanes are known to have.
    fn splat_value(&self, vector: &Constant) -> Option<Constant> {
        let is_splat =
            matches!(vector.form(), Form::Zero | Form::Undef | Form::Poison | Form::Splat(_));
        self.member(vector, 0).filter(|_| is_splat)
    }

    /// Applies `fold` to scalars, or to each lane of vectors. It also gets the type to give.
    pub(super) fn by_lane(
        &mut self,
        ty: Type,
        operands: &[Constant],
        fold: impl Fn(&Self, Type, &[Constant]) -> Option<Constant>,
    ) -> Option<Constant> {
        let Some(lanes) = Lanes::of(self.ctx, ty) else { return fold(self, ty, operands) };
        let splats: Option<SmallVec<[_; 3]>> =
            operands.iter().map(|it| self.splat_value(it)).collect();
        if let Some(splats) = splats {
            return Some(self.fill(ty, fold(self, lanes.element, &splats)?));
        }
        let columns: Vec<_> = operands.iter().map(|it| self.members(it)).collect::<Option<_>>()?;
        let results = (0..lanes.count as usize).map(|lane| {
            let row: Option<SmallVec<[_; 3]>> =
                columns.iter().map(|it| it.get(lane).cloned()).collect();
            fold(self, lanes.element, &row?)
        });
        Some(Constant::new(ty, Form::Members(results.collect::<Option<_>>()?)))
    }

    pub(super) fn insert(
        &mut self,
        mut whole: Constant,
        position: &[i64],
        value: Constant,
    ) -> Option<Constant> {
        let Some((&index, rest)) = position.split_first() else { return Some(value) };
        if !self.admits(0, u32::try_from(position.len()).ok()?) {
            return None;
        }
        if !matches!(whole.form(), Form::Members(_)) || Rc::strong_count(&whole.0) > 1 {
            whole = Constant::new(whole.ty(), Form::Members(self.members(&whole)?));
        }
        let node = Rc::make_mut(&mut whole.0);
        let Form::Members(members) = &mut node.form else { return None };
        let slot = members.get_mut(usize::try_from(index).ok()?)?;
        let old = std::mem::replace(slot, value.clone());
        node.parts -= old.0.parts.min(node.parts);
        *slot = self.insert(old, rest, value)?;
        node.parts = node.parts.saturating_add(slot.0.parts);
        node.depth = node.depth.max(slot.0.depth + 1);
        Some(whole)
    }

    pub(super) fn extract_lane(
        &self,
        vector: &Constant,
        index: &Constant,
        ty: Type,
    ) -> Option<Constant> {
        let lanes = Lanes::of(self.ctx, vector.ty())?;
        if vector.is_poison() || index.is_undef() || index.is_poison() {
            return Some(Constant::poison(ty));
        }
        match index.unsigned()? {
            _ if vector.is_undef() => Some(Constant::undef(ty)),
            lane if lane < lanes.count.into() => self.member(vector, lane as u64),
            _ => (!lanes.is_scalable).then(|| Constant::poison(ty)),
        }
    }

    pub(super) fn insert_lane(
        &mut self,
        vector: &Constant,
        value: &Constant,
        index: &Constant,
    ) -> Option<Constant> {
        let lanes = Lanes::of(self.ctx, vector.ty())?;
        if index.is_undef() || index.is_poison() {
            return Some(Constant::poison(vector.ty()));
        }
        match index.unsigned()? {
            // The other lanes of poison may be anything. This is how a scalable splat starts.
            0 if lanes.is_scalable && vector.is_poison() => {
                Some(self.fill(vector.ty(), value.clone()))
            }
            _ if vector.is_zero() && value.is_zero() => Some(vector.clone()),
            lane if lane < lanes.count.into() => {
                self.insert(vector.clone(), &[lane as i64], value.clone())
            }
            _ => (!lanes.is_scalable).then(|| Constant::poison(vector.ty())),
        }
    }

    pub(super) fn shuffle(
        &self,
        first: &Constant,
        second: &Constant,
        mask: &[i32],
        ty: Type,
    ) -> Option<Constant> {
        let lanes = Lanes::of(self.ctx, first.ty())?;
        if mask.iter().all(|&lane| lane < 0) {
            return Some(Constant::poison(ty));
        }
        if mask.iter().all(|&lane| lane == 0) {
            return Some(self.fill(ty, self.member(first, 0)?));
        }
        let members = mask.iter().map(|&lane| match u64::try_from(lane) {
            Err(_) => Some(Constant::undef(lanes.element)),
            Ok(lane) if lane < lanes.count => self.member(first, lane),
            Ok(lane) => self.member(second, lane - lanes.count),
        });
        Some(Constant::new(ty, Form::Members(members.collect::<Option<_>>()?)))
    }

    pub(super) fn bitcast(&mut self, from: &Constant, ty: Type) -> Option<Constant> {
        match from.form() {
            Form::Undef | Form::Poison => Some(Constant::new(ty, from.form().clone())),
            _ if from.is_zero() && ty.downcast::<llvm_dl::X86AmxType>(self.ctx).is_none() => {
                Some(Constant::zero(ty))
            }
            _ => {
                Some(self.regroup_bits(from, ty).unwrap_or_else(|| {
                    Constant::new(ty, Form::Cast(super::Cast::Bits, from.clone()))
                }))
            }
        }
    }

    /// The numbers of `ty` that have the bits of those in `from`.
    fn regroup_bits(&mut self, from: &Constant, ty: Type) -> Option<Constant> {
        let ctx = self.ctx;
        let element = ty.element_type_or_self(ctx);
        let width = element.bit_width().filter(|width| (1..=128).contains(width))?;
        let sources = if from.ty().as_vector(ctx).is_some() {
            self.members(from)?
        } else {
            vec![from.clone()]
        };
        let is_big = self.layout.endianness() == Endianness::Big;
        let place = |bit: u32, width: u32| if is_big { width - 1 - bit } else { bit };
        let mut bits = Vec::new();
        for source in &sources {
            let value = match source.form() {
                Form::Float(float) => float.to_bits(),
                _ => source.unsigned()?,
            };
            let width = source.ty().bit_width().filter(|&width| width <= 128)?;
            bits.extend((0..width).map(|bit| (value >> place(bit, width)) & 1 == 1));
        }
        let mut numbers = bits.chunks(width as usize).map(|chunk| {
            let value = (0..)
                .zip(chunk)
                .fold(0, |all, (bit, &on)| all | u128::from(on) << place(bit, width));
            Constant::new(
                element,
                match element.as_float() {
                    Some(format) => Form::Float(Float::from_bits(format, value)),
                    None => Form::Integer(WideInt::from_u128(width, value)),
                },
            )
        });
        if element == ty {
            numbers.next()
        } else {
            Some(Constant::new(ty, Form::Members(numbers.collect())))
        }
    }
}
