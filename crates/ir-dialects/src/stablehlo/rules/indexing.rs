//! Gather and scatter, which share their rules on dimensions under different names.

use ir_attrs::{Result, Type};
use smallvec::SmallVec;

use super::reductions::{accumulated, expect_one_shape};
use super::{
    Extent, Extents, Named, Signature, Tensor, axis, constant_integers, distinct_axes, ensure,
    expect_length, expect_results, slices,
};
use crate::stablehlo::*;

/// The roles of the dimensions of an operand, of the indices into it, and of the tensor that holds
/// a window for each index vector.
struct Indexing<'a> {
    /// Of the tensor of windows: those that run within one.
    window: Named<'a>,
    /// Of the operand: those that a window leaves out.
    dropped: Named<'a>,
    operand_batching: Named<'a>,
    indices_batching: Named<'a>,
    /// Of the operand: what each item of an index vector indexes.
    indexed: Named<'a>,
    index_vector: i64,
}

/// Where a dimension of the tensor of windows comes from.
#[derive(Clone, Copy)]
enum Source {
    Operand(usize),
    Indices(usize),
}

impl<'a> Indexing<'a> {
    fn of_gather(numbers: &'a GatherDimensionNumbers) -> Self {
        Self {
            window: ("offset_dims", &numbers.offset_dims),
            dropped: ("collapsed_slice_dims", &numbers.collapsed_slice_dims),
            operand_batching: ("operand_batching_dims", &numbers.operand_batching_dims),
            indices_batching: ("start_indices_batching_dims", &numbers.start_indices_batching_dims),
            indexed: ("start_index_map", &numbers.start_index_map),
            index_vector: numbers.index_vector_dim,
        }
    }

    fn of_scatter(numbers: &'a ScatterDimensionNumbers) -> Self {
        let batching = &numbers.scatter_indices_batching_dims;
        Self {
            window: ("update_window_dims", &numbers.update_window_dims),
            dropped: ("inserted_window_dims", &numbers.inserted_window_dims),
            operand_batching: ("input_batching_dims", &numbers.input_batching_dims),
            indices_batching: ("scatter_indices_batching_dims", batching),
            indexed: ("scatter_dims_to_operand_dims", &numbers.scatter_dims_to_operand_dims),
            index_vector: numbers.index_vector_dim,
        }
    }

    /// Checks the roles, and gives the source of each dimension of the tensor of windows.
    fn sources(&self, operand: Tensor<'_>, indices: Tensor<'_>) -> Result<SmallVec<[Source; 6]>> {
        for (name, list) in [self.window, self.dropped, self.operand_batching] {
            ensure!(list.is_sorted(), "needs `{name}` to be sorted");
        }
        // One past the last dimension stands for vectors of one item.
        let vector = axis("index_vector_dim", self.index_vector, indices.rank() + 1)?;
        let items = indices.extents().nth(vector).unwrap_or(Extent::of(1));
        if let Some(count) = items.size {
            let count = usize::try_from(count).unwrap_or(usize::MAX);
            expect_length(self.indexed.0, self.indexed.1.len(), count)?;
        }
        distinct_axes(operand.rank(), &[self.operand_batching, self.indexed])?;
        self.check_batches(operand, indices)?;

        let is_left_out = distinct_axes(operand.rank(), &[self.dropped, self.operand_batching])?;
        let kept = (0..operand.rank()).filter(|&index| !is_left_out[index]);
        expect_length(self.window.0, self.window.1.len(), kept.clone().count())?;
        let batches = (0..indices.rank()).filter(|&index| index != vector);
        let rank = self.window.1.len() + batches.clone().count();
        let (mut kept, mut batches) = (kept.map(Source::Operand), batches.map(Source::Indices));
        let source = |is_window| if is_window { kept.next() } else { batches.next() };
        Ok(distinct_axes(rank, &[self.window])?.into_iter().filter_map(source).collect())
    }

    fn check_batches(&self, operand: Tensor<'_>, indices: Tensor<'_>) -> Result<()> {
        let ((name, theirs), ours) = (self.indices_batching, self.operand_batching.1);
        distinct_axes(indices.rank(), &[self.indices_batching])?;
        ensure!(!theirs.contains(&self.index_vector), "has `index_vector_dim` in `{name}`");
        expect_length(name, theirs.len(), ours.len())?;
        for (&ours, &theirs) in ours.iter().zip(theirs) {
            ensure!(
                operand.extent(ours as usize).matches(indices.extent(theirs as usize)),
                "needs dimension {ours} of {operand} and {theirs} of {indices} to have one size"
            );
        }
        Ok(())
    }
}

/// `sizes` are those of a slice, if they are known.
fn gathered(
    x: Signature<'_>,
    numbers: &GatherDimensionNumbers,
    sizes: Option<&[i64]>,
) -> Result<Type> {
    let (operand, indices, roles) = (x.tensor(0)?, x.tensor(1)?, Indexing::of_gather(numbers));
    let sources = roles.sources(operand, indices)?;
    if let Some(sizes) = sizes {
        expect_length("slice_sizes", sizes.len(), operand.rank())?;
        for (index, &size) in sizes.iter().enumerate() {
            slices::expect_within(operand, index, size)?;
        }
        for (name, list) in [roles.dropped, roles.operand_batching] {
            let is_thin = |&dimension: &i64| sizes[dimension as usize] <= 1;
            ensure!(list.iter().all(is_thin), "needs slices of size 1 or 0 along `{name}`");
        }
    }
    let extent = |source| match source {
        Source::Operand(index) => sizes.map_or(Extent::UNKNOWN, |sizes| Extent::of(sizes[index])),
        Source::Indices(index) => indices.extent(index),
    };
    operand.with_extents(&Extents::from_iter(sources.into_iter().map(extent)))
}

pub fn gather(x: Signature<'_>) -> Result<Type> {
    gathered(x, x.get(GatherOp::DIMENSION_NUMBERS)?, Some(x.get(GatherOp::SLICE_SIZES)?))
}

pub fn dynamic_gather(x: Signature<'_>) -> Result<Type> {
    let length = x.tensor(2)?.count().and_then(|count| usize::try_from(count).ok());
    expect_length("slice_sizes", length.unwrap_or(usize::MAX), x.tensor(0)?.rank())?;
    gathered(x, x.get(DynamicGatherOp::DIMENSION_NUMBERS)?, None)
}

/// The same, where a constant gives the sizes of a slice.
pub fn known_slices(op: DynamicGatherOp<'_>) -> Result<()> {
    let rank = Tensor::of_value(*op, op.operand())?.rank();
    let Some(sizes) = constant_integers(*op, op.slice_sizes(), rank) else { return Ok(()) };
    let operands = &[op.operand_type(0), op.operand_type(1)];
    let signature = Signature { ctx: op.context(), operands, properties: op.properties() };
    expect_results(*op, &[gathered(signature, op.dimension_numbers()?, Some(&sizes))?])
}

pub fn scatter(op: ScatterOp<'_>) -> Result<()> {
    let (inputs, updates) = (Tensor::all(*op, op.inputs())?, Tensor::all(*op, op.updates())?);
    let (input, update) = (expect_one_shape(&inputs)?, expect_one_shape(&updates)?);
    let indices = Tensor::of_value(*op, op.scatter_indices())?;
    let sources = Indexing::of_scatter(op.scatter_dimension_numbers()?).sources(input, indices)?;
    ensure!(
        update.rank() == sources.len(),
        "needs its updates to have rank {}, not {update}",
        sources.len()
    );
    for (position, (extent, source)) in update.extents().zip(sources).enumerate() {
        match source {
            Source::Operand(index) => {
                slices::expect_within(input, index, extent.size.unwrap_or(0))?
            }
            Source::Indices(index) => ensure!(
                extent.matches(indices.extent(index)),
                "needs dimension {position} of {update} and {index} of {indices} to have one size"
            ),
        }
    }
    let elements = accumulated(op.update_computation(), &inputs, None, &[])?;
    for (update, &element) in updates.iter().zip(&elements) {
        ensure!(
            super::reductions::is_promotable(op.context(), update.element, element),
            "has a region that cannot take the elements of {update}"
        );
    }
    let results = inputs.iter().zip(elements).map(|(input, element)| input.with_element(element));
    expect_results(*op, &results.collect::<Result<Vec<_>>>()?)
}
