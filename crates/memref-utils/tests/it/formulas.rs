//! Each formula against enumerating every element, and its three forms against one another.

use ir_attrs::Dim;
use ir_ops::dialects::affine::{AffineApplyOp, AffineMaxOp};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Module, Rewriter, Value};
use memref_utils::index::LinearizedDivKind::{Ceil, Floor};
use memref_utils::index::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Layout {
    offset: i64,
    sizes: Vec<i64>,
    strides: Vec<i64>,
}

impl Layout {
    fn strided(&self) -> Strided<'_, i64> {
        Strided { offset: self.offset, sizes: &self.sizes, strides: &self.strides }
    }

    /// Each element's position in row-major order, found by stepping and not by a formula.
    fn positions(&self) -> Vec<i64> {
        self.sizes.iter().zip(&self.strides).fold(vec![self.offset], |outer, (&size, &stride)| {
            let row = |&start: &i64| {
                std::iter::successors(Some(start), move |at| Some(at + stride)).take(size as usize)
            };
            outer.iter().flat_map(row).collect()
        })
    }
}

fn indices(sizes: &[i64]) -> Vec<Vec<i64>> {
    sizes.iter().fold(vec![vec![]], |outer, &size| {
        outer.iter().flat_map(|index| (0..size).map(|at| [index, &[at][..]].concat())).collect()
    })
}

/// Padded, overlapping, zero and negative strides are all common.
fn layouts(least_size: i64) -> impl Strategy<Value = Layout> {
    (-9..20i64, vec((least_size..5, -6..13i64), 0..4)).prop_map(|(offset, dims)| {
        let (sizes, strides) = dims.into_iter().unzip();
        Layout { offset, sizes, strides }
    })
}

fn packings() -> impl Strategy<Value = Packing> {
    (1..5u32, 1..9u32).prop_map(|(bits, count)| Packing::new(bits, bits * count).unwrap())
}

/// Every formula's results, in any algebra. `numbers` holds an offset, sizes, strides and indices.
fn everything<A: IndexAlgebra>(
    a: &mut A,
    packing: Packing,
    numbers: &[A::Index],
) -> Result<Vec<A::Index>, IndexError> {
    let (offset, rank) = (numbers[0], numbers.len() / 3);
    let [sizes, strides, at] = [0, 1, 2].map(|part| &numbers[1 + part * rank..][..rank]);
    let layout = Strided { offset, sizes, strides };
    let mut all = vec![extent(a, layout)?, element_count(a, sizes)?];
    for flat in [
        linearize(a, packing, layout, Some(at), Floor)?,
        linearize_row_major(a, packing, offset, sizes, Ceil)?,
    ] {
        all.extend([flat.index, flat.intra_data_offset, flat.offset, flat.size]);
    }
    let (place, words) = (locate(a, packing, layout, at)?, word_bounds(a, packing, layout)?);
    all.extend([place.word, place.bit, words.start, words.end]);
    all.extend(&suffix_products(a, sizes)?);
    let joined = through_expand(a, sizes, &[rank], at, false)?;
    all.extend(joined.iter().chain(&through_collapse(a, sizes, &[rank], &joined, true)?));
    all.extend(&through_subview(
        a,
        Slice { offsets: sizes, strides, dropped: &vec![false; rank] },
        at,
    )?);
    Ok(all)
}

fn evaluate(module: &Module<'_>, value: Value, arguments: &[(Value, i64)]) -> i64 {
    if let Some(&(_, number)) = arguments.iter().find(|argument| argument.0 == value) {
        return number;
    }
    let op = module.defining_op(value).unwrap();
    let map = AffineApplyOp::cast(op)
        .map_or_else(|| AffineMaxOp::cast(op).unwrap().map(), |op| op.map())
        .unwrap();
    let inputs: Vec<_> =
        op.operands().iter().map(|&operand| evaluate(module, operand, arguments)).collect();
    let (dims, symbols) = inputs.split_at(map.dim_count(op.context()) as usize);
    map.evaluate(op.context(), dims, symbols).unwrap().into_iter().max().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn bounds_hold_exactly_the_elements(layout in layouts(0), packing in packings()) {
        let span = |all: Vec<i64>| all.iter().min().zip(all.iter().max()).map_or(Bounds { start: 0, end: 0 }, |(&start, last)| Bounds { start, end: last + 1 });
        let (positions, per_word) = (layout.positions(), i64::from(packing.per_word()));
        let (words, elements) = (span(positions.iter().map(|at| at.div_euclid(per_word)).collect()), span(positions.clone()));
        prop_assert_eq!(bounds(&mut Integers, layout.strided())?, elements);
        prop_assert_eq!(extent(&mut Integers, layout.strided())?, elements.end - elements.start);
        prop_assert_eq!(word_bounds(&mut Integers, packing, layout.strided())?, words);
        prop_assert_eq!(element_count(&mut Integers, &layout.sizes)?, positions.len() as i64);
    }

    #[test]
    fn each_element_has_its_word_and_bit(layout in layouts(1), packing in packings()) {
        let (bits, word_bits, k) = (i64::from(packing.element_bits()), i64::from(packing.word_bits()), i64::from(packing.per_word()));
        for (index, at) in indices(&layout.sizes).iter().zip(layout.positions()) {
            let place = locate(&mut Integers, packing, layout.strided(), index)?;
            prop_assert_eq!(place.word * word_bits + place.bit, at * bits);
            prop_assert!((0..word_bits).contains(&place.bit));
            let flat = linearize(&mut Integers, packing, layout.strided(), Some(index), Floor)?;
            prop_assert_eq!(flat.index * k + flat.intra_data_offset, at - layout.offset);
            prop_assert!((0..k).contains(&flat.intra_data_offset) && (0..k).contains(&(layout.offset - flat.offset * k)));
        }
    }

    #[test]
    fn row_major_strides_count_the_elements(sizes in vec(1..5i64, 0..5), packing in packings()) {
        let layout = Layout { offset: 0, strides: suffix_products(&mut Integers, &sizes)?.to_vec(), sizes };
        let (positions, per_word) = (layout.positions(), packing.per_word() as usize);
        prop_assert!(positions.iter().copied().eq(0..positions.len() as i64));
        let whole = if layout.sizes.is_empty() { 1 } else { positions.chunks_exact(per_word).len() };
        for (rounding, words) in [(Floor, whole), (Ceil, positions.chunks(per_word).len())] {
            prop_assert_eq!(linearize_row_major(&mut Integers, packing, 0, &layout.sizes, rounding)?.size, words as i64);
        }
    }

    #[test]
    fn contiguous_means_consecutive(sizes in vec(2..4i64, 0..4), errors in vec(-1..=1i64, 3), leading in vec(-3..9i64, 0..2)) {
        let right = suffix_products(&mut Integers, &sizes)?;
        let strides = leading.iter().copied().chain(right.iter().zip(errors).map(|(stride, error)| stride + error)).collect();
        let layout = Layout { offset: 0, sizes: [vec![1; leading.len()], sizes].concat(), strides };
        let dims = |list: &[i64]| list.iter().map(|&n| Dim::new(n)).collect::<Vec<_>>();
        let is_consecutive = layout.positions().iter().zip(0..).all(|(&at, wanted)| at == wanted);
        prop_assert_eq!(is_contiguous(&dims(&layout.sizes), &dims(&layout.strides)), is_consecutive);
    }

    #[test]
    fn reshapes_keep_the_order(groups in vec(vec(1..4i64, 1..4), 0..3), inbounds: bool) {
        let (sizes, lengths): (_, Vec<_>) = (groups.concat(), groups.iter().map(Vec::len).collect());
        let collapsed: Vec<_> = groups.iter().map(|group| group.iter().product()).collect();
        for (many, few) in indices(&sizes).iter().zip(&indices(&collapsed)) {
            prop_assert_eq!(&*through_expand(&mut Integers, &sizes, &lengths, many, inbounds)?, &**few);
            prop_assert_eq!(&*through_collapse(&mut Integers, &sizes, &lengths, few, inbounds)?, &**many);
        }
    }

    #[test]
    fn subviews_take_each_step(dims in vec((0..9i64, 1..4i64, -3..4i64, any::<bool>()), 0..4)) {
        let (offsets, strides): (Vec<_>, Vec<_>) = dims.iter().map(|dim| (dim.0, dim.2)).unzip();
        let sizes: Vec<_> = dims.iter().map(|dim| dim.1).collect();
        let shape: Vec<_> = dims.iter().filter(|dim| dim.1 > 1 || dim.3).map(|dim| dim.1).collect();
        let typed = |list: &[i64]| list.iter().map(|&n| Dim::new(n)).collect::<Vec<_>>();
        let dropped = &dropped_dims(&typed(&sizes), &typed(&shape))?;
        let whole = Slice { offsets: &vec![0; dims.len()], strides: &vec![1; dims.len()], dropped };
        for (index, full) in indices(&shape).iter().zip(indices(&sizes)) {
            let stepped = |(dim, &at): (usize, &i64)| (0..at).fold(offsets[dim], |position, _| position + strides[dim]);
            let found = through_subview(&mut Integers, Slice { offsets: &offsets, strides: &strides, dropped }, index)?;
            prop_assert_eq!(found.to_vec(), full.iter().enumerate().map(stepped).collect::<Vec<_>>());
            prop_assert_eq!(through_full_subview(&mut Integers, &sizes, &sizes, whole, index)?.to_vec(), full);
        }
    }

    #[test]
    fn integers_symbols_and_ir_agree(layout in layouts(1), packing in packings(), hidden in vec(any::<bool>(), 10), pick: prop::sample::Index) {
        let index = pick.get(&indices(&layout.sizes)).clone();
        let numbers = [vec![layout.offset], layout.sizes, layout.strides, index].concat();
        let wanted = everything(&mut Integers, packing, &numbers)?;
        let ctx = crate::context();

        let mut symbolic = Symbolic::new(&ctx);
        let symbols: Vec<_> = numbers.iter().map(|_| symbolic.symbol()).collect();
        let found = everything(&mut symbolic, packing, &symbols)?;
        prop_assert_eq!(&found.iter().map(|&expr| symbolic.evaluate(expr, &numbers).unwrap()).collect::<Vec<_>>(), &wanted);

        let parameters: Vec<_> = (0..numbers.len()).map(|n| format!("%a{n}: index")).collect();
        let mut module = crate::read(&ctx, &format!("func.func @f({}) {{ return }}", parameters.join(", ")))?;
        let end = module.root().walk().last().unwrap();
        let (body, end) = (end.block().unwrap(), end.id());
        let arguments: Vec<_> = body.arguments().iter().copied().zip(numbers).collect();
        let mixed: Vec<MixedIndex> = arguments.iter().zip(hidden).map(|(&(value, n), hide)| if hide { value.into() } else { n.into() }).collect();
        let mut emitter = Emitter::new(&ctx);
        let inputs = emitter.inputs(&module, &mixed);
        for (expr, wanted) in everything(&mut emitter, packing, &inputs)?.into_iter().zip(wanted) {
            let found = match emitter.emit(&mut Rewriter::before(&mut module, end), expr)? {
                MixedIndex::Static(number) => number,
                MixedIndex::Dynamic(value) => evaluate(&module, value, &arguments),
            };
            prop_assert_eq!(found, wanted);
        }
        module.verify(&Default::default())?;
        if mixed.iter().all(|index| matches!(index, MixedIndex::Static(_))) {
            prop_assert!(module.op(end).prev().is_none(), "constants need no ops");
        }
    }
}

#[test]
fn bad_input_is_an_error() {
    assert_eq!(suffix_products(&mut Integers, &[]).unwrap(), []);
    assert_eq!(suffix_products(&mut Integers, &[-2, 3]), Err(IndexError::NegativeSize(-2)));
    assert_eq!(suffix_products(&mut Integers, &[2, 1 << 40, 1 << 40]), Err(IndexError::Overflow));
    for (element_bits, word_bits) in [(3, 8), (16, 8), (0, 8), (4, 0)] {
        assert_eq!(
            Packing::new(element_bits, word_bits),
            Err(IndexError::Widths { element_bits, word_bits })
        );
    }
    assert_eq!(
        through_collapse(&mut Integers, &[2, 0], &[2], &[0], true),
        Err(IndexError::Divisor(0))
    );
    assert_eq!(
        through_expand(&mut Integers, &[2, 3], &[1], &[0, 0], true),
        Err(IndexError::Groups)
    );
    let layout = Strided { offset: 0, sizes: &[2], strides: &[1] };
    assert_eq!(
        position(&mut Integers, layout, &[]),
        Err(IndexError::Rank { expected: 1, found: 0 })
    );
}

#[test]
fn contiguity_of_types() {
    let ctx = crate::context();
    for (text, wanted) in [
        ("memref<f32>", true),
        ("memref<1x1x4xf32, strided<[?, 9, 1], offset: ?>>", true),
        ("memref<2x4xf32, strided<[5, 1]>>", false),
        ("memref<?x4xf32>", false),
        ("memref<*xf32>", false),
    ] {
        let memref = ctx.parse_type(text).unwrap().as_memref(&ctx).unwrap();
        assert_eq!(is_static_contiguous(&ctx, memref), wanted, "{text}");
    }
}
