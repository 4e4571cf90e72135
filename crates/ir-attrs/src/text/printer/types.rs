//! The text of builtin types.

use super::{Printer, TypeSuffix};
use crate::{Dim, Signedness, Type, TypeKind, TypeView};

impl Printer<'_> {
    pub(super) fn type_in_full(&mut self, ty: Type) {
        match ty.view(self.ctx) {
            // A text of a known length is copied in place.
            _ if ty == Type::I32 => self.text("i32"),
            _ if ty == Type::F32 => self.text("f32"),
            TypeView::Integer(ty) if ty.signedness() == Signedness::Signless => {
                self.text("i").integer(ty.width())
            }
            TypeView::Integer(ty) => self.text(ty.signedness().prefix()).integer(ty.width()),
            TypeView::Index => self.text("index"),
            TypeView::Float(format) => self.text(format.name()),
            TypeView::None => self.text("none"),
            TypeView::Complex(part) => self.text("complex<").ty(part).text(">"),
            TypeView::Tuple(members) => self.text("tuple<").types(members).text(">"),
            TypeView::Function(ty) => self.signature(ty.inputs(), ty.results()),
            TypeView::Vector(ty) => {
                self.text("vector<");
                for (&size, &scalable) in ty.shape().iter().zip(ty.scalable_dims()) {
                    let (open, close) = if scalable { ("[", "]x") } else { ("", "x") };
                    self.text(open).dim(size).text(close);
                }
                self.ty(ty.element_type()).text(">")
            }
            TypeView::Tensor(ty) => {
                self.text("tensor<").shape_or_unranked(ty.shape()).ty(ty.element_type());
                if let Some(encoding) = ty.encoding() {
                    self.text(", ").attr(encoding);
                }
                self.text(">")
            }
            TypeView::MemRef(ty) => {
                self.text("memref<").shape_or_unranked(ty.shape()).ty(ty.element_type());
                if let Some(layout) = ty.layout() {
                    self.text(", ").attr(layout);
                }
                if let Some(space) = ty.memory_space() {
                    self.text(", ").attr_with(space, TypeSuffix::UnlessDefault);
                }
                self.text(">")
            }
            TypeView::Opaque(ty) => self.opaque("!", &ty.0),
            TypeView::Dialect(_) | TypeView::Defined(_) => self.registered("!", ty.0),
        };
    }

    /// Writes types with `, ` between them.
    pub fn types(&mut self, types: &[Type]) -> &mut Self {
        self.separated(types.iter().copied(), Self::ty)
    }

    /// Writes `(inputs) -> results`, with parentheses around the results where they are needed.
    #[doc(alias = "printFunctionalType")]
    pub fn signature(&mut self, inputs: &[Type], results: &[Type]) -> &mut Self {
        self.text("(").types(inputs).text(") -> ");
        match *results {
            [only] if only.kind() != TypeKind::Function => self.ty(only),
            _ => self.text("(").types(results).text(")"),
        }
    }

    /// Writes the sizes before an element type, each with its `x`, as in `4x?x`.
    pub fn shape(&mut self, shape: &[Dim]) -> &mut Self {
        shape.iter().fold(self, |printer, &size| printer.dim(size).text("x"))
    }

    fn shape_or_unranked(&mut self, shape: Option<&[Dim]>) -> &mut Self {
        match shape {
            Some(shape) => self.shape(shape),
            None => self.text("*x"),
        }
    }
}
