//! Images and sampled images.

use ir_attrs::{Context, Error, Result, Type};

use super::check_element;
use crate::enums::{
    Dim, ImageArrayedInfo, ImageDepthInfo, ImageFormat, ImageSamplerUseInfo, ImageSamplingInfo,
};

ir_attrs::define_type! {
    /// `!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>`.
    #[derive(Copy)]
    pub struct ImageType as "spirv.image" = "`<` params `>`" {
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
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            check_element(ctx, self.element)
        }
    }
}

ir_attrs::define_type! {
    /// `!spirv.sampled_image<!spirv.image<...>>`: an image with its sampler.
    #[derive(Copy)]
    pub struct SampledImageType as "spirv.sampled_image" = "`<` $image `>`" {
        /// An [`ImageType`] that is neither a buffer nor subpass data.
        pub image: Type,
    }
    impl {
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
}
