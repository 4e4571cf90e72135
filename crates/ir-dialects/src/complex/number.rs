//! `#complex.number`.

use ir_attrs::{
    Context, DialectAttr, Entity, Error, Float, FloatFormat, Parser, Printer, Result, Type,
};

/// `#complex.number<:f32 1.0, 0.0>`: a complex number of floats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NumberAttr {
    real: Float,
    imaginary: Float,
    ty: Type,
}

impl NumberAttr {
    /// The number with these parts.
    ///
    /// # Errors
    ///
    /// If they differ in format.
    pub fn new(ctx: &Context, real: Float, imaginary: Float) -> Result<Self> {
        if real.format() != imaginary.format() {
            return Err(Error::invalid("the parts of a complex number must have one type"));
        }
        Ok(Self { real, imaginary, ty: ctx.complex_type(real.format().into())? })
    }

    /// The real part.
    pub fn real(&self) -> Float {
        self.real
    }

    /// The imaginary part.
    #[doc(alias = "getImag")]
    pub fn imaginary(&self) -> Float {
        self.imaginary
    }
}

impl DialectAttr for NumberAttr {
    const NAME: &'static str = "complex.number";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        p.expect(":")?;
        let start = p.offset();
        let format =
            p.ty()?.as_float().ok_or_else(|| p.error_at(start, "expected a float type"))?;
        let real = parse_part(p, format)?;
        let imaginary = p.delimited(",", ">", |p| parse_part(p, format))?;
        Self::new(p.context(), real, imaginary)
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<:").ty(self.real.format().into()).text(" ").float(self.real);
        p.text(", ").float(self.imaginary).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.ty.into());
    }

    fn ty(&self) -> Option<Type> {
        Some(self.ty)
    }
}

/// MLIR writes an infinity or a NaN in the bits of `format`, and reads any bits as those of an
/// `f64`. Both spellings are taken here, so that such a part reads back.
fn parse_part(p: &mut Parser<'_>, format: FloatFormat) -> Result<Float> {
    let start = p.offset();
    let own = p.float(format).ok().filter(|part| part.is_nan() || part.is_infinite());
    if let Some(part) = own {
        return Ok(part);
    }
    p.seek(start);
    Ok(p.float(FloatFormat::F64)?.convert(format))
}
