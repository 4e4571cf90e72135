//! Image ops: what each asks of its image, and the optional image operands.

use ir_attrs::{Result, Type};
use ir_ops::def::{Directive, Hooks, ParsedArgs, PrintedArgs};
use ir_ops::{Op, OpParser, OpPrinter, Value};

use super::shared::{expect_count, expect_type, kind_of, parse_quoted, print_quoted, type_of};
use crate::enums::{Dim, ImageArrayedInfo, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo};
use crate::ops::constraints::{component_count, sampled_image};
use crate::types::ImageType;

/// How an op chooses its level of detail.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Implicit,
    Explicit,
    Base,
}

pub static CHECKS: &[Hooks] = checks! {
    ImageSampleImplicitLodOp | ImageSampleProjDrefImplicitLodOp
        => |op| verify(op.op(), Level::Implicit, op.image_operands()?, op.operand_arguments());
    ImageSampleExplicitLodOp
        => |op| verify(op.op(), Level::Explicit, Some(op.image_operands()?), op.operand_arguments());
    ImageFetchOp | ImageReadOp | ImageWriteOp | ImageDrefGatherOp
        => |op| verify(op.op(), Level::Base, op.image_operands()?, op.operand_arguments());
    ImageQuerySizeOp => |op| verify_query(op.op());
};

pub const OPERANDS: Directive = Directive::new("ImageOperands", parse_operands, print_operands);

fn parse_operands(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs) -> Result<()> {
    if !p.eat("[") {
        return Ok(());
    }
    args.set_attr(0, p.context().intern_attr(parse_quoted::<ImageOperands>(p)?)?);
    p.expect("]")
}

fn print_operands(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let Some(attr) = args.attr(0) else { return Ok(()) };
    let flags = attr.downcast::<ImageOperands>(args.op().context());
    print_quoted(p, "[", *flags.ok_or_else(|| args.op().error("has no valid image operands"))?);
    p.text("]");
    Ok(())
}

/// The image in the first operand, sampled or not.
fn image(op: Op<'_>) -> Result<&ImageType> {
    let ty = op.operand_type(0);
    kind_of(op, sampled_image(op.context(), ty).unwrap_or(ty))
}

pub fn dim_is(op: Op<'_>, allowed: &[Dim]) -> Result<()> {
    let dim = image(op)?.dim;
    ensure!(op, allowed.contains(&dim), "cannot do this with an image whose dimension is {dim}");
    Ok(())
}

pub fn dim_is_not(op: Op<'_>, refused: Dim) -> Result<()> {
    ensure!(op, image(op)?.dim != refused, "cannot take an image whose dimension is {refused}");
    Ok(())
}

pub fn is_single_sampled(op: Op<'_>) -> Result<()> {
    let fits = image(op)?.sampling == ImageSamplingInfo::SingleSampled;
    ensure!(op, fits, "needs a SingleSampled image");
    Ok(())
}

pub fn needs_sampler(op: Op<'_>, wanted: bool) -> Result<()> {
    let usage = image(op)?.sampler_use;
    let fits = (usage == ImageSamplerUseInfo::NeedSampler) == wanted;
    ensure!(op, fits, "cannot take a {usage} image");
    Ok(())
}

fn components_fit(op: Op<'_>, ty: Type) -> Result<()> {
    match image(op)?.element {
        Type::NONE => Ok(()),
        wanted => {
            expect_type(op, "a texel's components", ty.element_type_or_self(op.context()), wanted)
        }
    }
}

pub fn result_fits(op: Op<'_>) -> Result<()> {
    components_fit(op, op.result_types()[0])
}

pub fn texel_fits(op: Op<'_>) -> Result<()> {
    components_fit(op, op.operand_type(2))
}

pub fn has_lod(op: Op<'_>) -> Result<()> {
    let Some(op) = crate::ops::ImageSampleExplicitLodOp::cast(op) else { return Ok(()) };
    let fits = op.image_operands()?.intersects(ImageOperands::LOD | ImageOperands::GRAD);
    ensure!(op, fits, "needs the image operand Lod or Grad");
    Ok(())
}

/// As in MLIR, only `Bias`, `Lod` and `Grad` take arguments.
fn verify(op: Op<'_>, level: Level, flags: Option<ImageOperands>, given: &[Value]) -> Result<()> {
    use ImageOperands as Flag;
    let flags = flags.unwrap_or_default();
    ensure!(op, !flags.contains(Flag::LOD | Flag::GRAD), "cannot have both Lod and Grad");
    let mut types = given.iter().map(|&value| type_of(op, value));
    for flag in (flags & (Flag::BIAS | Flag::LOD | Flag::GRAD)).iter() {
        let suits = match level {
            Level::Implicit => flag == Flag::BIAS,
            Level::Explicit => flag != Flag::BIAS,
            Level::Base => false,
        };
        ensure!(op, suits, "cannot have the image operand {flag}");
        is_single_sampled(op)?;
        let mut next =
            || types.next().ok_or_else(|| op.error(format_args!("lacks an argument for {flag}")));
        if flag == Flag::GRAD {
            verify_gradient(op, next()?)?;
            verify_gradient(op, next()?)?;
            continue;
        }
        ensure!(op, next()?.as_float().is_some(), "needs a float for {flag}");
        dim_is(op, &[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::Cube])?;
    }
    ensure!(op, types.next().is_none(), "has more arguments than its image operands take");
    Ok(())
}

fn layers(image: &ImageType) -> u64 {
    (image.arrayed == ImageArrayedInfo::Arrayed).into()
}

fn verify_gradient(op: Op<'_>, ty: Type) -> Result<()> {
    let ctx = op.context();
    let scalar = ty.as_vector(ctx).map_or(ty, |vector| vector.element_type());
    ensure!(op, scalar.as_float().is_some(), "needs floats for Grad");
    let coordinates = component_count(ctx, op.operand_type(1));
    let wanted = coordinates.saturating_sub(layers(image(op)?));
    expect_count(op, "components in a gradient", component_count(ctx, ty), wanted)
}

fn verify_query(op: Op<'_>) -> Result<()> {
    let image = image(op)?;
    let (sizes, has_levels) = match image.dim {
        Dim::Buffer => (1, false),
        Dim::Rect => (2, false),
        Dim::Dim1D => (1, true),
        Dim::Dim2D | Dim::Cube => (2, true),
        Dim::Dim3D => (3, true),
        Dim::SubpassData => return dim_is_not(op, Dim::SubpassData),
    };
    if has_levels && image.sampling != ImageSamplingInfo::MultiSampled {
        needs_sampler(op, false)?;
    }
    let found = component_count(op.context(), op.result_types()[0]);
    expect_count(op, "components in its result", found, sizes + layers(image))
}
