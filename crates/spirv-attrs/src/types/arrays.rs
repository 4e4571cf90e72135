//! Arrays, runtime arrays and tensors.

use std::num::NonZeroU32;

use ir_attrs::{
    ChildMap, Context, DialectType, Dim, Entity, Error, Parser, Printer, Result, ShapedType, Type,
};

use super::{COUNT, check_element};

ir_attrs::define_type! {
    /// `!spirv.array<4 x f32, stride=4>`.
    #[derive(Copy)]
    pub struct ArrayType as "spirv.array" =
        "`<` $length $element (`,` `stride` `` `=` `` $stride^)? `>`"
    {
        /// The type of the elements.
        pub element: Type,
        /// How many there are; at least one.
        pub length: u32 as COUNT,
        /// The bytes from one element to the next, if the layout is explicit.
        pub stride: Option<NonZeroU32>,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            if self.length == 0 {
                return Err(Error::invalid("a SPIR-V array has at least one element"));
            }
            check_element(ctx, self.element)
        }
    }
}

ir_attrs::define_type! {
    /// `!spirv.rtarray<f32, stride=4>`: an array whose length is known only at run time.
    #[derive(Copy)]
    pub struct RuntimeArrayType as "spirv.rtarray" =
        "`<` $element (`,` `stride` `` `=` `` $stride^)? `>`"
    {
        /// The type of the elements.
        pub element: Type,
        /// The bytes from one element to the next, if the layout is explicit.
        pub stride: Option<NonZeroU32>,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            check_element(ctx, self.element)
        }
    }
}

/// `!spirv.arm.tensor<2x3xf32>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorArmType {
    /// The sizes, all static or all dynamic, or `None` when unranked.
    pub shape: Option<Vec<Dim>>,
    /// The type of the elements.
    pub element: Type,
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

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self { shape: self.shape.clone(), element: map.ty(self.element) })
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
