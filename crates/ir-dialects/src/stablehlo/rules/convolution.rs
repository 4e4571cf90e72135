//! Convolutions.

use ir_attrs::{Attr, Result};
use ir_ops::Op;
use smallvec::smallvec;

use super::algebra::expect_precisions;
use super::window::Window;
use super::{Extent, Extents, Tensor, constant_integers, ensure, expect_length, quantized};
use crate::stablehlo::*;

/// What the two ops have in common.
struct Convolution<'a> {
    numbers: &'a ConvDimensionNumbers,
    feature_groups: i64,
    batch_groups: i64,
    window: Window<'a>,
    /// Whether the window's padding is the real one.
    is_padding_known: bool,
    reversal: Option<Attr>,
    precisions: Option<&'a [Attr]>,
}

macro_rules! convolution_of {
    ($op:ident, $padding:expr) => {{
        let padding: Option<Vec<i64>> = $padding;
        Convolution {
            numbers: $op.dimension_numbers()?,
            feature_groups: $op.feature_group_count()?,
            batch_groups: $op.batch_group_count()?,
            is_padding_known: padding.is_some(),
            window: Window {
                strides: $op.window_strides()?.unwrap_or_default(),
                base_dilations: $op.lhs_dilation()?.unwrap_or_default(),
                window_dilations: $op.rhs_dilation()?.unwrap_or_default(),
                padding: padding.unwrap_or_default(),
            },
            reversal: $op.window_reversal()?,
            precisions: $op.precision_config()?,
        }
    }};
}

pub fn convolution(op: ConvolutionOp<'_>) -> Result<()> {
    let rank = op.dimension_numbers()?.input.spatial.len();
    let parts = convolution_of!(op, Some(Window::padding(op.context(), op.padding()?, rank)?));
    parts.check_operands(*op)?;
    parts.check_result(*op)
}

fn dynamic_parts(op: DynamicConvOp<'_>) -> Result<Convolution<'_>> {
    let rank = op.dimension_numbers()?.input.spatial.len();
    let amounts = [Extent::of(rank as i64), Extent::of(2)];
    Tensor::of_value(*op, op.padding())?.expect_shape("`padding`", &amounts)?;
    Ok(convolution_of!(op, constant_integers(*op, op.padding(), 2 * rank)))
}

pub fn dynamic_convolution(op: DynamicConvOp<'_>) -> Result<()> {
    dynamic_parts(op)?.check_operands(*op)
}

pub fn dynamic_window(op: DynamicConvOp<'_>) -> Result<()> {
    let parts = dynamic_parts(op)?;
    parts.check_operands(*op)?;
    parts.check_result(*op)
}

fn size(tensor: Tensor<'_>, dimension: i64) -> Extent {
    tensor.extent(dimension as usize).unbounded()
}

fn operands(op: Op<'_>) -> Result<[Tensor<'_>; 2]> {
    Ok([Tensor::of_value(op, op.operand(0))?, Tensor::of_value(op, op.operand(1))?])
}

impl Convolution<'_> {
    fn check_operands(&self, op: Op<'_>) -> Result<()> {
        let (ConvDimensionNumbers { input, kernel, output }, [lhs, rhs]) =
            (self.numbers, operands(op)?);
        let fits = |layout: &ConvLayout| layout.roles().is_some_and(|it| it.len() == lhs.rank());
        ensure!(
            lhs.rank() == rhs.rank() && [input, kernel, output].into_iter().all(fits),
            "needs each layout to have one role for each dimension of {lhs} and of {rhs}"
        );
        let is_byte =
            |tensor: Tensor<'_>| tensor.element.as_float().is_some_and(|it| it.width() == 8);
        if !(is_byte(lhs) && is_byte(rhs) || quantized::is_quantized(rhs)) {
            lhs.expect_elements_of(rhs)?;
        }
        let result = Tensor::of_value(op, op.result(0))?;
        quantized::convolution([lhs, rhs, result], [kernel.batch, output.feature])?;
        expect_precisions(self.precisions)?;
        let features =
            [size(lhs, input.feature), size(rhs, kernel.feature), size(rhs, kernel.batch)];
        self.check_groups(size(lhs, input.batch), features)
    }

    /// Checks the window and the result of an op whose operands have passed.
    fn check_result(&self, op: Op<'_>) -> Result<()> {
        let (ConvDimensionNumbers { input, kernel, output }, [lhs, rhs]) =
            (self.numbers, operands(op)?);
        let result = Tensor::of_value(op, op.result(0))?;
        let rank = input.spatial.len();
        self.window.check(rank)?;
        let flags = self.reversal.and_then(|it| it.as_dense_array(op.context()));
        if let Some(flags) = flags.filter(|flags| !flags.is_empty()) {
            expect_length("window_reversal", flags.len(), rank)?;
        }
        let (batch, features) = (size(lhs, input.batch), size(rhs, kernel.batch));
        let mut shape: Extents = smallvec![Extent::UNKNOWN; lhs.rank()];
        shape[output.batch as usize] = batch.map(|size| size / i128::from(self.batch_groups))?;
        shape[output.feature as usize] = features;
        for index in 0..rank {
            let (base, window) =
                (size(lhs, input.spatial[index]), size(rhs, kernel.spatial[index]));
            let base = if self.is_padding_known { base } else { Extent::UNKNOWN };
            shape[output.spatial[index] as usize] =
                self.window.positions(index, base, window.size)?;
        }
        result.expect_shape("its result", &shape)
    }

    /// The features are those of the input, and the kernel's input and output.
    fn check_groups(&self, batch: Extent, [given, taken, made]: [Extent; 3]) -> Result<()> {
        let (features, batches) = (self.feature_groups, self.batch_groups);
        ensure!(features == 1 || batches == 1, "cannot group both its features and its batch");
        for (what, extent, groups) in [
            ("batch", batch, batches),
            ("input features", given, features),
            ("output features", made, features * batches),
        ] {
            ensure!(
                extent.size.is_none_or(|size| size % groups == 0),
                "cannot divide the {extent} of its {what} into {groups} groups"
            );
        }
        let each = given.map(|size| size / i128::from(features))?;
        ensure!(
            each.matches(taken),
            "has {each} input features in a group, but a kernel for {taken}"
        );
        Ok(())
    }
}
