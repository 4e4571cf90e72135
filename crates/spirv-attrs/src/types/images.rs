//! Images and sampled images.

use ir_attrs::{Context, DialectType, Entity, Error, Parser, Printer, Result, Type};

use super::{check_element, next_case};
use crate::enums::{
    Dim, ImageArrayedInfo, ImageDepthInfo, ImageFormat, ImageSamplerUseInfo, ImageSamplingInfo,
};

/// `!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageType {
    /// The type of a texel's components.
    pub element: Type,
    /// The dimensionality.
    pub dim: Dim,
    /// Whether it is a depth image.
    pub depth: ImageDepthInfo,
    /// Whether it has layers.
    pub arrayed: ImageArrayedInfo,
    /// Whether it is multisampled.
    pub sampling: ImageSamplingInfo,
    /// Whether it is read through a sampler.
    pub sampler_use: ImageSamplerUseInfo,
    /// The format of its texels.
    pub format: ImageFormat,
}

impl DialectType for ImageType {
    const NAME: &'static str = "spirv.image";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            Ok(Self {
                element: p.ty()?,
                dim: next_case(p)?,
                depth: next_case(p)?,
                arrayed: next_case(p)?,
                sampling: next_case(p)?,
                sampler_use: next_case(p)?,
                format: next_case(p)?,
            })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let Self { element, dim, depth, arrayed, sampling, sampler_use, format } = *self;
        p.text("<").ty(element);
        p.display(format_args!(
            ", {dim}, {depth}, {arrayed}, {sampling}, {sampler_use}, {format}>"
        ));
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.element.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        check_element(ctx, self.element)
    }
}

/// `!spirv.sampled_image<!spirv.image<...>>`: an image with its sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SampledImageType {
    /// An [`ImageType`] that is neither a buffer nor subpass data.
    pub image: Type,
}

impl DialectType for SampledImageType {
    const NAME: &'static str = "spirv.sampled_image";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", Parser::ty).map(|image| Self { image })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").ty(self.image).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.image.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        match self.image.downcast::<ImageType>(ctx) {
            Some(image) if !matches!(image.dim, Dim::Buffer | Dim::SubpassData) => Ok(()),
            _ => Err(Error::invalid(format!(
                "{} cannot be sampled",
                self.image.display(ctx).brief()
            ))),
        }
    }
}
