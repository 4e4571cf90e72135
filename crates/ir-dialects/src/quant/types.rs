//! The quantized types other than `!quant.uniform`, and what all have in common.

use ir_attrs::{
    ChildMap, Context, DialectType, Entity, Error, Float, FloatFormat, Parser, Printer, Result,
    Type,
};

use super::{Storage, UniformType};

/// Any quantized type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "QuantizedType")]
#[non_exhaustive]
pub enum Quantized<'c> {
    /// `!quant.any`.
    Any(&'c AnyType),
    /// `!quant.uniform`.
    Uniform(&'c UniformType),
    /// `!quant.calibrated`.
    Calibrated(&'c CalibratedType),
}

impl<'c> Quantized<'c> {
    /// The view of `ty`, if it is quantized.
    pub fn of(ctx: &'c Context, ty: Type) -> Option<Self> {
        let uniform = ty.downcast(ctx).map(Self::Uniform);
        uniform
            .or_else(|| ty.downcast(ctx).map(Self::Any))
            .or_else(|| ty.downcast(ctx).map(Self::Calibrated))
    }

    /// The integers that hold its values. A calibrated type has none yet.
    pub fn storage(self) -> Option<Storage> {
        match self {
            Self::Any(ty) => Some(ty.storage),
            Self::Uniform(ty) => Some(ty.storage),
            Self::Calibrated(_) => None,
        }
    }

    /// The float type that its values stand for.
    #[doc(alias = "getExpressedType")]
    pub fn expressed(self) -> Option<Type> {
        match self {
            Self::Any(ty) => ty.expressed,
            Self::Uniform(ty) => Some(ty.expressed),
            Self::Calibrated(ty) => Some(ty.expressed),
        }
    }
}

/// `!quant.any<i8:f32>`: quantized in a way that is not told.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "AnyQuantizedType")]
pub struct AnyType {
    /// The integers that hold its values.
    pub storage: Storage,
    /// The float type that they stand for.
    pub expressed: Option<Type>,
}

impl DialectType for AnyType {
    const NAME: &'static str = "quant.any";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            let storage = Storage::parse(p)?;
            Ok(Self { storage, expressed: p.eat(":").then(|| p.ty()).transpose()? })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.storage.print(p.text("<"));
        if let Some(expressed) = self.expressed {
            p.text(":").ty(expressed);
        }
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.expressed.into_iter().for_each(|ty| visit(ty.into()));
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self { expressed: self.expressed.map(|ty| map.ty(ty)), ..*self })
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        self.expressed.map_or(Ok(()), |ty| expressed_format(ctx, ty).map(drop))
    }
}

/// `!quant.calibrated<f32<-1.0:1.0>>`: floats whose range is known, and that await quantizing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "CalibratedQuantizedType")]
pub struct CalibratedType {
    /// The float type.
    pub expressed: Type,
    /// The least value, as an `f64`.
    pub min: Float,
    /// The greatest value, as an `f64`.
    pub max: Float,
}

impl DialectType for CalibratedType {
    const NAME: &'static str = "quant.calibrated";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            let expressed = p.ty()?;
            let min = p.delimited("<", ":", |p| p.float(FloatFormat::F64))?;
            let max = p.float(FloatFormat::F64)?;
            p.expect(">")?;
            Ok(Self { expressed, min, max })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").ty(self.expressed).text("<").float(self.min);
        p.text(":").float(self.max).text(">>");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.expressed.into());
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self { expressed: map.ty(self.expressed), ..*self })
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        let Self { expressed, min, max } = *self;
        if [min.format(), max.format()] != [FloatFormat::F64; 2] || max.to_f64() <= min.to_f64() {
            return Err(Error::invalid(format!(
                "the range {min}:{max} must rise, and be of `f64`"
            )));
        }
        expressed_format(ctx, expressed).map(drop)
    }
}

pub(super) fn expressed_format(ctx: &Context, ty: Type) -> Result<FloatFormat> {
    ty.as_float().ok_or_else(|| {
        let ty = ty.display(ctx).brief();
        Error::invalid(format!("a quantized type stands for a float type, not for {ty}"))
    })
}
