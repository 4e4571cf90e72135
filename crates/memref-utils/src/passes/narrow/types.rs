//! Which types hold narrow elements, and what they become.

use ir_attrs::{Context, Dim, Error, Result, Signedness, Type, TypeKind};
use rustc_hash::FxHashMap;

use super::EmulateNarrowTypes;
use crate::index::{self, Bounds, Integers, Strided};
use crate::passes::work::flat_type;
use crate::ranked::Ranked;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Plain,
    Narrow,
    /// A function type that mentions narrow memrefs, and the type that it becomes.
    Function(Type),
}

/// What a narrow memref is passed on as: words, and an index for each number that is dynamic.
#[derive(Clone, Copy)]
pub(super) struct Lowered {
    pub words: Type,
    /// The offset of `words`.
    pub start: i64,
    pub dynamic: usize,
}

pub(super) struct Types<'c> {
    ctx: &'c Context,
    pub options: EmulateNarrowTypes,
    functions: FxHashMap<Type, Class>,
}

pub(super) fn signless(bits: u32) -> Result<Type> {
    Type::integer(bits, Signedness::Signless)
}

impl<'c> Types<'c> {
    pub fn new(ctx: &'c Context, options: EmulateNarrowTypes) -> Self {
        Self { ctx, options, functions: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn class(&mut self, ty: Type) -> Result<Class> {
        match ty.kind() {
            TypeKind::MemRef => {
                let width = ty.as_memref(self.ctx).and_then(|ty| ty.element_type().bit_width());
                Ok(if matches!(width, Some(1 | 2 | 4)) { Class::Narrow } else { Class::Plain })
            }
            TypeKind::Function => self.function_class(ty),
            _ => Ok(Class::Plain),
        }
    }

    #[inline(never)]
    fn function_class(&mut self, ty: Type) -> Result<Class> {
        if let Some(&known) = self.functions.get(&ty) {
            return Ok(known);
        }
        let Some(function) = ty.as_function(self.ctx) else { return Ok(Class::Plain) };
        let (inputs, results) =
            (self.lower_all(function.inputs())?, self.lower_all(function.results())?);
        let is_same = inputs == function.inputs() && results == function.results();
        let class = if is_same {
            Class::Plain
        } else {
            Class::Function(self.ctx.function_type(&inputs, &results)?)
        };
        self.functions.insert(ty, class);
        Ok(class)
    }

    /// Each type in its place, and after them all, the indices that narrow memrefs need.
    pub fn lower_all(&mut self, types: &[Type]) -> Result<Vec<Type>> {
        let (mut lowered, mut dynamic) = (types.to_vec(), 0);
        for ty in &mut lowered {
            match self.class(*ty)? {
                Class::Plain => {}
                Class::Function(function) => *ty = function,
                Class::Narrow => {
                    let parts = self.lower(*ty)?;
                    (*ty, dynamic) = (parts.words, dynamic + parts.dynamic);
                }
            }
        }
        lowered.extend(std::iter::repeat_n(Type::INDEX, dynamic));
        Ok(lowered)
    }

    pub fn lower(&self, ty: Type) -> Result<Lowered> {
        let strided =
            Ranked::cast(self.ctx, ty).and_then(|memref| Some((memref, memref.strided().ok()?)));
        let Some((memref, layout)) = strided else {
            let ty = ty.display(self.ctx).brief();
            return Err(Error::invalid(format!(
                "cannot pack the elements of {ty}, which has no strides"
            )));
        };
        let numbers = self.numbers(memref)?;
        let dynamic = numbers.iter().filter(|number| number.is_dynamic()).count();
        let (mut start, mut length) = (0, Dim::DYNAMIC);
        if dynamic == 0 {
            let raw = |dims: &[Dim]| dims.iter().map(|dim| dim.to_raw()).collect::<Vec<_>>();
            let sizes = &raw(memref.shape);
            let strides = match memref.is_identity() {
                true => index::suffix_products(&mut Integers, sizes)?.to_vec(),
                false => raw(layout.strides()),
            };
            let layout = Strided { offset: layout.offset().to_raw(), sizes, strides: &strides };
            let Bounds { start: first, end } = index::word_bounds(
                &mut Integers,
                self.options.packing(memref.element_type())?,
                layout,
            )?;
            (start, length) = (first.max(0), Dim::new(end.max(0) - first.max(0)));
        }
        let words = flat_type(self.ctx, self.options.word, memref.memory_space(), start, length)?;
        Ok(Lowered { words, start, dynamic })
    }

    /// The sizes, and then the offset and strides unless the sizes imply them.
    pub fn numbers(&self, memref: Ranked<'_>) -> Result<Vec<Dim>> {
        if memref.is_identity() {
            return Ok(memref.shape.to_vec());
        }
        let layout = memref.strided()?;
        Ok([memref.shape, &[layout.offset()], layout.strides()].concat())
    }
}
