//! The grammar of builtin types.

use smallvec::SmallVec;

use super::Parser;
use super::tokens::digits;
use crate::text::identifier_length;
use crate::{Attr, Dim, FloatFormat, Result, Signedness, Type};

type Shape = SmallVec<[Dim; 8]>;
type Types = SmallVec<[Type; 8]>;

impl Parser<'_> {
    /// Reads a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        self.optional_type()?.ok_or_else(|| self.expected("a type"))
    }

    /// Reads a type if one starts here.
    pub fn optional_type(&mut self) -> Result<Option<Type>> {
        let rest = self.rest();
        let word = &rest[..identifier_length(rest)];
        let body = match word {
            b"" if self.peek() == b'!' => return self.dialect_type_or_alias().map(Some),
            b"" if self.peek() == b'(' => return self.nested(Self::function_type).map(Some),
            b"memref" => Self::memref_body,
            b"tensor" => Self::tensor_body,
            b"vector" => Self::vector_body,
            b"complex" => Self::complex_body,
            b"tuple" => Self::tuple_body,
            _ => return self.scalar_type(word),
        };
        let start = self.position;
        let handle = self.cached(b'>', |parser| {
            parser.advance(word.len());
            parser.expect("<")?;
            let ty = parser.nested(body).map_err(|error| error.at(start))?;
            parser.expect(">")?;
            Ok(ty.0)
        })?;
        Ok(Some(Type(handle)))
    }

    #[inline]
    fn scalar_type(&mut self, word: &[u8]) -> Result<Option<Type>> {
        let integer = |width: &[u8], signedness| match digits(width, 10) {
            (value, length) if length > 0 && length == width.len() => {
                let width = value.and_then(|value| u32::try_from(value).ok()).unwrap_or(u32::MAX);
                Type::integer(width, signedness).map(Some).map_err(|error| error.at(self.position))
            }
            _ => Ok(None),
        };
        let ty = match word {
            b"index" => Some(Type::INDEX),
            b"f32" => Some(Type::F32),
            b"i32" => Some(Type::I32),
            b"none" => Some(Type::NONE),
            [b'i', width @ ..] => integer(width, Signedness::Signless)?,
            [b's', b'i', width @ ..] => integer(width, Signedness::Signed)?,
            [b'u', b'i', width @ ..] => integer(width, Signedness::Unsigned)?,
            _ => FloatFormat::from_name(word).map(Type::float),
        };
        if ty.is_some() {
            self.advance(word.len());
        }
        Ok(ty)
    }

    fn function_type(&mut self) -> Result<Type> {
        let start = self.position;
        let mut types = Types::new();
        self.type_list("(", ")", &mut types)?;
        let input_count = types.len();
        self.expect("->")?;
        if self.is_at("(") {
            self.type_list("(", ")", &mut types)?;
        } else {
            types.push(self.ty()?);
        }
        let (inputs, results) = types.split_at(input_count);
        self.ctx.function_type(inputs, results).map_err(|error| error.at(start))
    }

    fn type_list(&mut self, open: &str, close: &str, types: &mut Types) -> Result<()> {
        self.list(open, close, |parser| parser.ty().map(|ty| types.push(ty)))
    }

    fn complex_body(&mut self) -> Result<Type> {
        self.ctx.complex_type(self.ty()?)
    }

    fn tuple_body(&mut self) -> Result<Type> {
        let mut members = Types::new();
        if !self.is_at(">") {
            self.separated(|parser| parser.ty().map(|ty| members.push(ty)))?;
        }
        self.ctx.tuple_type(&members)
    }

    fn vector_body(&mut self) -> Result<Type> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 8]>::new());
        while self.peek().is_ascii_digit() || self.is_at("[") {
            let bracketed = self.eat("[");
            shape.push(self.static_size()?);
            scalable.push(bracketed);
            if bracketed {
                self.expect("]")?;
            }
            self.expect("x")?;
        }
        self.ctx.scalable_vector_type(&shape, &scalable, self.ty()?)
    }

    fn tensor_body(&mut self) -> Result<Type> {
        let shape = self.shape_or_unranked()?;
        let element = self.ty()?;
        // MLIR lets a comma stand with nothing after it.
        let encoding = if self.eat(",") { self.optional_attr(None)? } else { None };
        match (shape, encoding) {
            (Some(shape), _) => self.ctx.tensor_type(&shape, element, encoding),
            (None, None) => self.ctx.unranked_tensor_type(element),
            (None, Some(_)) => Err(self.error("an unranked tensor cannot have an encoding")),
        }
    }

    fn memref_body(&mut self) -> Result<Type> {
        let shape = self.shape_or_unranked()?;
        let element = self.ty()?;
        let (mut layout, mut space) = (None::<Attr>, None::<Attr>);
        while self.eat(",") {
            let start = self.position;
            let attr = self.attr()?;
            // An unknown attribute that a memory space follows can only be a layout.
            let may_be_layout = attr.as_opaque(self.ctx).is_some() && layout.is_none();
            let is_layout = attr.is_memref_layout(self.ctx) || may_be_layout && self.is_at(",");
            let fault = match (is_layout, space, &shape) {
                (true, _, None) => "an unranked memref cannot have a layout",
                (true, Some(_), _) => "a memref's layout goes before its memory space",
                (false, Some(_), _) => "a memref has only one memory space",
                (_, None, _) => {
                    *if is_layout { &mut layout } else { &mut space } = Some(attr);
                    continue;
                }
            };
            return Err(self.error_at(start, fault));
        }
        match shape {
            Some(shape) => self.ctx.memref_type(&shape, element, layout, space),
            None => self.ctx.unranked_memref_type(element, space),
        }
    }

    fn shape_or_unranked(&mut self) -> Result<Option<Shape>> {
        if self.eat("*") {
            return self.expect("x").map(|()| None);
        }
        let mut shape = Shape::new();
        self.shape(&mut shape)?;
        Ok(Some(shape))
    }

    /// Reads the sizes before an element type, each with its `x`, as in `4x?x`.
    #[doc(alias = "parseDimensionList")]
    pub fn shape(&mut self, shape: &mut impl Extend<Dim>) -> Result<()> {
        while let Some(size) = self.optional_size()? {
            shape.extend([size]);
            self.expect("x")?;
        }
        Ok(())
    }

    /// Reads one size if it is next: `?` or a decimal number, so that `0x4` starts with 0.
    pub fn optional_size(&mut self) -> Result<Option<Dim>> {
        if self.peek().is_ascii_digit() {
            return self.static_size().map(Some);
        }
        Ok(self.eat("?").then_some(Dim::DYNAMIC))
    }

    fn static_size(&mut self) -> Result<Dim> {
        let (value, length) = digits(self.rest(), 10);
        if length == 0 {
            return Err(self.expected("a size"));
        }
        let size = value.and_then(|value| i64::try_from(value).ok());
        let size = size.ok_or_else(|| self.error("the size does not fit in 63 bits"))?;
        self.advance(length);
        Ok(Dim::new(size))
    }
}
