//! Arrays, runtime arrays and tensors.

use std::num::NonZeroU32;

use ir_attrs::{
    Context, DialectType, Dim, Entity, Error, Parser, Printer, Result, ShapedType, Type,
};

use super::{check_element, parse_count, parse_word};

/// `!spirv.array<4 x f32, stride=4>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType {
    /// The type of the elements.
    pub element: Type,
    /// How many there are; at least one.
    pub length: u32,
    /// The bytes from one element to the next, if the layout is explicit.
    pub stride: Option<NonZeroU32>,
}

/// `!spirv.rtarray<f32, stride=4>`: an array whose length is known only at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuntimeArrayType {
    /// The type of the elements.
    pub element: Type,
    /// The bytes from one element to the next, if the layout is explicit.
    pub stride: Option<NonZeroU32>,
}

/// `!spirv.arm.tensor<2x3xf32>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorArmType {
    /// The sizes, all static or all dynamic, or `None` when unranked.
    pub shape: Option<Vec<Dim>>,
    /// The type of the elements.
    pub element: Type,
}

fn parse_stride(p: &mut Parser<'_>) -> Result<Option<NonZeroU32>> {
    if !p.eat(",") {
        return Ok(None);
    }
    p.expect_keyword("stride")?;
    p.expect("=")?;
    let start = p.offset();
    NonZeroU32::new(parse_word(p)?)
        .map(Some)
        .ok_or_else(|| p.error_at(start, "a stride cannot be 0"))
}

fn print_elements(p: &mut Printer<'_>, element: Type, stride: Option<NonZeroU32>) {
    p.ty(element);
    if let Some(stride) = stride {
        p.text(", stride=").integer(stride.get());
    }
    p.text(">");
}

impl DialectType for ArrayType {
    const NAME: &'static str = "spirv.array";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            Ok(Self { length: parse_count(p)?, element: p.ty()?, stride: parse_stride(p)? })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_elements(p.text("<").integer(self.length).text(" x "), self.element, self.stride);
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.element.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        if self.length == 0 {
            return Err(Error::invalid("a SPIR-V array has at least one element"));
        }
        check_element(ctx, self.element)
    }
}

impl DialectType for RuntimeArrayType {
    const NAME: &'static str = "spirv.rtarray";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| Ok(Self { element: p.ty()?, stride: parse_stride(p)? }))
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_elements(p.text("<"), self.element, self.stride);
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.element.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        check_element(ctx, self.element)
    }
}

impl DialectType for TensorArmType {
    const NAME: &'static str = "spirv.arm.tensor";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            let mut shape = (!p.eat("*")).then(Vec::new);
            match &mut shape {
                Some(shape) => p.shape(shape)?,
                None => p.expect("x")?,
            }
            Ok(Self { shape, element: p.ty()? })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        match &self.shape {
            Some(shape) => p.text("<").shape(shape),
            None => p.text("<*x"),
        };
        p.ty(self.element).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.element.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        let is_valid = |shape: &[Dim]| {
            let all = |test: fn(&Dim) -> bool| !shape.is_empty() && shape.iter().all(test);
            all(|size| size.is_dynamic()) || all(|size| size.to_raw() > 0)
        };
        if !self.shape.as_deref().is_none_or(is_valid) {
            let rule = "a ranked ARM tensor has one or more sizes, all positive or all dynamic";
            return Err(Error::invalid(rule));
        }
        check_element(ctx, self.element)
    }

    fn shaped(&self) -> Option<ShapedType<'_>> {
        Some(ShapedType::new(self.shape.as_deref(), self.element))
    }
}
