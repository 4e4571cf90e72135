//! Where the members of a buffer lie, by the offsets and strides that the module gives.

use ir_attrs::{Error, Limit, Name, Result, Type};
use rustc_hash::FxHashMap;
use spirv_attrs::enums::Decoration;
use spirv_attrs::ops::ModuleOp;
use spirv_attrs::types::{
    ArrayType, GenericType, MatrixType, RuntimeArrayType, StructMember, StructType, member_count,
};

use super::{elements, innermost, pointee, word};
use crate::read::MemberNames;

const ADDRESS_BYTES: u64 = 8;

/// A struct whose members have offsets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StructLayout {
    /// Its type.
    pub ty: Type,
    /// Where its last member ends. A runtime array counts as empty.
    pub size: u64,
    /// The members, in the order of their offsets.
    pub fields: Vec<Field>,
}

/// One member of a [`StructLayout`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its position among the struct's members.
    pub index: usize,
    /// Its name, if the binary has one.
    pub name: Option<Name>,
    /// Its type.
    pub ty: Type,
    /// The bytes before it.
    pub offset: u64,
    /// Its bytes, with those between the elements of an array. `None` for a runtime array.
    pub size: Option<u64>,
    /// The bytes between it and the next member.
    pub padding: u64,
    /// For an array, the bytes from one element to the next.
    pub array_stride: Option<u32>,
    /// For a matrix or an array of them, the bytes from one column or row to the next.
    pub matrix_stride: Option<u32>,
    /// Whether its matrices are stored by rows.
    pub is_row_major: bool,
    /// For a struct, the address of one or an array of either, the struct's place
    /// in [`Interface::structs`](super::Interface::structs).
    pub layout: Option<usize>,
}

pub(super) struct Layouts<'m> {
    module: ModuleOp<'m>,
    names: &'m MemberNames,
    all: Vec<StructLayout>,
    positions: FxHashMap<Type, usize>,
    depth: u32,
}

impl<'m> Layouts<'m> {
    pub(super) fn new(module: ModuleOp<'m>, names: &'m MemberNames) -> Self {
        Self { module, names, all: Vec::new(), positions: FxHashMap::default(), depth: 0 }
    }

    pub(super) fn finish(self) -> Vec<StructLayout> {
        self.all
    }

    /// Adds `ty`, and then the structs that addresses in it lead to, which may chain without bound.
    pub(super) fn add_with_addressed(&mut self, ty: Type) -> Result<Option<usize>> {
        let (ctx, mut next) = (self.module.context(), self.all.len());
        let position = self.add(ty)?;
        while next < self.all.len() {
            for index in 0..self.all[next].fields.len() {
                let held = innermost(self.module, self.all[next].fields[index].ty).0;
                if let Some(target) = pointee(ctx, held) {
                    self.all[next].fields[index].layout =
                        self.add(innermost(self.module, target).0)?;
                }
            }
            next += 1;
        }
        Ok(position)
    }

    /// The place of `ty` in the list, if it is a struct with offsets.
    fn add(&mut self, ty: Type) -> Result<Option<usize>> {
        let ctx = self.module.context();
        let members = ty.downcast::<StructType>(ctx).map_or(&[][..], StructType::members);
        if members.first().is_none_or(|first| first.offset.is_none())
            || self.positions.contains_key(&ty)
        {
            return Ok(self.positions.get(&ty).copied());
        }
        if self.depth >= ctx.limits().max_depth {
            return Err(Error::limit(Limit::Depth, ctx.limits()));
        }
        let position = self.all.len();
        self.positions.insert(ty, position);
        self.all.push(StructLayout { ty, size: 0, fields: Vec::new() });
        self.depth += 1;
        let fields =
            members.iter().enumerate().map(|(index, member)| self.field(ty, index, member));
        let mut fields = fields.collect::<Result<Vec<_>>>()?;
        self.depth -= 1;
        fields.sort_by_key(|field| field.offset);
        let mut next = None;
        for field in fields.iter_mut().rev() {
            // With scalar alignment, a member may lie in the padding of an array's last element.
            let room = next.map(|next: u64| next - field.offset).filter(|&room| room > 0);
            field.size = field.size.map(|size| size.min(room.unwrap_or(size)));
            field.padding = room.zip(field.size).map_or(0, |(room, size)| room - size);
            next = Some(field.offset);
        }
        let ends = fields.iter().map(|it| it.offset.saturating_add(it.size.unwrap_or(0)));
        self.all[position] = StructLayout { ty, size: ends.max().unwrap_or(0), fields };
        Ok(Some(position))
    }

    fn field(&mut self, owner: Type, index: usize, member: &StructMember) -> Result<Field> {
        let ctx = self.module.context();
        let find = |wanted| member.decorations.iter().find(|it| it.decoration == wanted);
        let matrix_stride = find(Decoration::MatrixStride).and_then(|it| word(ctx, it.value?));
        let is_row_major = find(Decoration::RowMajor).is_some();
        let layout = self.add(innermost(self.module, member.ty).0)?;
        let array_stride = self.array_stride(member.ty);
        let size = if let Some((_, count)) = elements(self.module, member.ty) {
            count.value.zip(array_stride).map(|(count, stride)| count.saturating_mul(stride.into()))
        } else if let Some(matrix) = member.ty.downcast::<MatrixType>(ctx) {
            let count = if is_row_major { matrix.rows(ctx) } else { matrix.columns };
            matrix_stride.map(|stride| u64::from(stride) * u64::from(count))
        } else if let Some(position) = layout {
            Some(self.all[position].size)
        } else if pointee(ctx, member.ty).is_some() {
            Some(ADDRESS_BYTES)
        } else {
            let bits = member.ty.element_type_or_self(ctx).bit_width();
            bits.map(|bits| u64::from(bits / 8) * member_count(ctx, member.ty).unwrap_or(1))
        };
        Ok(Field {
            index,
            name: self.names.get(owner, index),
            ty: member.ty,
            offset: member.offset.unwrap_or(0).into(),
            size,
            padding: 0,
            array_stride,
            matrix_stride,
            is_row_major,
            layout,
        })
    }

    fn array_stride(&self, ty: Type) -> Option<u32> {
        let ctx = self.module.context();
        if let Some(generic) = ty.downcast::<GenericType>(ctx) {
            generic.as_array(ctx)?;
            return word(ctx, generic.decorations.get(ctx, Decoration::ArrayStride.attr_name())?);
        }
        let fixed = ty.downcast::<ArrayType>(ctx).and_then(|array| array.stride);
        fixed.or_else(|| ty.downcast::<RuntimeArrayType>(ctx)?.stride).map(|stride| stride.get())
    }
}
