//! `!quant.uniform`, where a stored integer stands for `scale * (stored - zero_point)`.

use ir_attrs::{
    ChildMap, Context, DialectType, Entity, Error, Float, FloatFormat, Parser, Printer, Result,
    Type,
};

use super::Storage;
use super::types::expressed_format;

/// `!quant.uniform<i8:f32, 0.5:3>`: a stored integer stands for `scale * (stored - zero_point)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(
    alias = "UniformQuantizedType",
    alias = "UniformQuantizedPerAxisType",
    alias = "UniformQuantizedSubChannelType"
)]
pub struct UniformType {
    /// The integers that hold its values.
    pub storage: Storage,
    /// The float type that they stand for.
    pub expressed: Type,
    /// Which elements of a tensor share a scaling.
    pub granularity: Granularity,
    /// One for the whole tensor, for each index along the axis, or for each block by rows.
    pub scalings: Vec<Scaling>,
}

/// Which elements of a tensor share a [`Scaling`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Granularity {
    /// All of them.
    PerTensor,
    /// Those with the same index in this dimension.
    #[doc(alias = "getQuantizedDimension")]
    PerAxis(u32),
    /// Those of one block.
    SubChannel {
        /// The dimensions that are cut into blocks, each with the size of a block along it.
        block_sizes: Vec<(u32, i64)>,
        /// The number of blocks along each dimension of the tensor.
        block_counts: Vec<usize>,
    },
}

/// A scale and a zero point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scaling {
    scale: Float,
    zero_point: i64,
}

impl Scaling {
    /// The scaling by which `stored` stands for `scale * (stored - zero_point)`.
    pub fn new(scale: f64, zero_point: i64) -> Self {
        Self { scale: scale.into(), zero_point }
    }

    /// The distance between two neighbouring values.
    pub fn scale(self) -> f64 {
        self.scale.to_f64()
    }

    /// The stored integer that stands for zero.
    pub fn zero_point(self) -> i64 {
        self.zero_point
    }

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let scale = p.float(FloatFormat::F64)?;
        Ok(Self { scale, zero_point: if p.eat(":") { p.integer()? } else { 0 } })
    }

    fn print(self, p: &mut Printer<'_>) {
        p.float(self.scale);
        if self.zero_point != 0 {
            p.text(":").integer(self.zero_point);
        }
    }

    /// Whether the scale lies between the least and the greatest positive value of `format`. As in
    /// MLIR, a NaN does.
    fn fits(self, format: FloatFormat) -> bool {
        let (scale, value) = (self.scale(), |bits| Float::from_bits(format, bits).to_f64());
        let least = if value(0) > 0.0 { value(0) } else { value(1) };
        let nearest = self.scale.convert(format).to_bits();
        let mut neighbours = [nearest, nearest + 1].map(value).into_iter();
        scale.is_nan() || scale >= least && neighbours.any(|it| it >= scale && it.is_finite())
    }

    fn verify(self, format: FloatFormat) -> Result<()> {
        if !self.fits(format) {
            let scale = self.scale;
            return Err(Error::invalid(format!(
                "the scale {scale} is not in the positive range of `{format}`"
            )));
        }
        Ok(())
    }
}

impl DialectType for UniformType {
    const NAME: &'static str = "quant.uniform";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let storage = p.delimited("<", ":", Storage::parse)?;
        let expressed = p.ty()?;
        let mut granularity = parse_granularity(p)?;
        p.expect(",")?;
        let mut scalings = Vec::new();
        match &mut granularity {
            Granularity::PerTensor => scalings.push(Scaling::parse(p)?),
            Granularity::PerAxis(_) => drop(parse_nest(p, &mut scalings)?),
            Granularity::SubChannel { block_counts, .. } => {
                *block_counts = parse_nest(p, &mut scalings)?;
                block_counts.reverse();
                // These alone are kept in the expressed and the storage type.
                let format = expressed_format(p.context(), expressed)?;
                for scaling in &mut scalings {
                    scaling.verify(format)?;
                    let zero_point = storage.reread(scaling.zero_point, storage.is_signed());
                    *scaling = Scaling::new(scaling.scale.convert(format).to_f64(), zero_point);
                }
            }
        }
        p.expect(">")?;
        Ok(Self { storage, expressed, granularity, scalings })
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.storage.print(p.text("<"));
        p.text(":").ty(self.expressed);
        match &self.granularity {
            Granularity::PerTensor => self.scalings.iter().for_each(|it| it.print(p.text(", "))),
            Granularity::PerAxis(axis) => {
                p.text(":").integer(*axis).text(", {");
                for (index, scaling) in self.scalings.iter().enumerate() {
                    scaling.print(p.text(if index == 0 { "" } else { "," }));
                }
                p.text("}");
            }
            Granularity::SubChannel { block_sizes, block_counts } => {
                p.text(":{").separated(block_sizes, |p, &(axis, size)| {
                    p.integer(axis).text(":").integer(size)
                });
                self.print_nest(p.text("}, "), block_counts, &self.scalings);
            }
        }
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.expressed.into());
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self { expressed: map.ty(self.expressed), ..self.clone() })
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        let format = expressed_format(ctx, self.expressed)?;
        let wanted = match &self.granularity {
            Granularity::PerTensor => Some(1),
            Granularity::PerAxis(_) => Some(self.scalings.len()),
            Granularity::SubChannel { block_sizes, block_counts } => {
                if let Some((_, size)) = block_sizes.iter().find(|(_, size)| *size <= 0) {
                    return Err(Error::invalid(format!("a block cannot have the size {size}")));
                }
                let count = block_counts.iter().try_fold(1, |all, &it| it.checked_mul(all));
                count.filter(|_| (1..=MAX_BLOCK_RANK).contains(&block_counts.len()))
            }
        };
        if self.scalings.is_empty() || wanted != Some(self.scalings.len()) {
            return Err(Error::invalid("the number of scales does not fit the granularity"));
        }
        self.scalings.iter().try_for_each(|scaling| scaling.verify(format))
    }
}

/// Bounds the recursion of printing.
const MAX_BLOCK_RANK: usize = 256;

impl UniformType {
    fn print_nest(&self, p: &mut Printer<'_>, counts: &[usize], scalings: &[Scaling]) {
        let Some((&count, inner)) = counts.split_first() else {
            let Scaling { scale, zero_point } = scalings[0];
            let scale = self.expressed.as_float().map_or(scale, |format| scale.convert(format));
            return Scaling { scale, zero_point: self.storage.reread(zero_point, true) }.print(p);
        };
        p.text("{").separated(scalings.chunks(scalings.len() / count), |p, row| {
            self.print_nest(p, inner, row);
            p
        });
        p.text("}");
    }
}

fn parse_granularity(p: &mut Parser<'_>) -> Result<Granularity> {
    if !p.eat(":") {
        return Ok(Granularity::PerTensor);
    }
    if !p.is_at("{") {
        return p.integer().map(Granularity::PerAxis);
    }
    let mut block_sizes = Vec::new();
    p.list("{", "}", |p| {
        let axis = p.integer()?;
        p.expect(":")?;
        block_sizes.push((axis, p.integer()?));
        Ok(())
    })?;
    Ok(Granularity::SubChannel { block_sizes, block_counts: Vec::new() })
}

/// Reads scalings in nested braces, and gives their shape, innermost dimension first.
fn parse_nest(p: &mut Parser<'_>, scalings: &mut Vec<Scaling>) -> Result<Vec<usize>> {
    let (mut shape, mut count) = (None, 0);
    p.delimited("{", "}", |p| {
        p.separated(|p| {
            let (start, mut item) = (p.offset(), Vec::new());
            match p.is_at("{") {
                true => item = p.nested(|p| parse_nest(p, scalings))?,
                false => scalings.push(Scaling::parse(p)?),
            }
            if *shape.get_or_insert_with(|| item.clone()) != item {
                return Err(p.error_at(start, "these scales differ in shape from those before"));
            }
            count += 1;
            Ok(())
        })
    })?;
    let mut shape = shape.unwrap_or_default();
    shape.push(count);
    Ok(shape)
}
