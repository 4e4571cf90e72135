//! The elements interface, against plain vectors.

use std::fmt::Debug;

use ir_attrs::{
    Attr, Blob, Context, Dim, Element, ElementStorage, Elements, ElementsAttr, ErrorKind, Float,
    FromElement, Result, ToElement, Type, WideInt,
};
use proptest::prelude::*;

fn tensor(ctx: &Context, shape: &[usize], element: Type) -> Type {
    let shape: Vec<_> = shape.iter().map(|&size| Dim::new(size as i64)).collect();
    ctx.tensor_type(&shape, element, None).unwrap()
}

fn elements<'c>(ctx: &'c Context, text: &str) -> Elements<'c> {
    ctx.parse_attr(text).unwrap().as_elements(ctx).unwrap()
}

/// Skips from the front (`true`) or the back.
type Moves = Vec<(bool, usize)>;

fn moves() -> impl Strategy<Value = Moves> {
    prop::collection::vec((any::<bool>(), 0usize..4), 0..8)
}

/// Checks every way of reading `elements`, whose rank is 2.
fn check<'c, T: FromElement<'c> + PartialEq + Debug>(
    elements: Elements<'c>,
    expected: &[T],
    moves: &Moves,
) {
    let (mut values, mut plain) = (elements.values::<T>().unwrap(), expected.iter().cloned());
    for &(front, skip) in moves {
        assert_eq!(values.len(), plain.len());
        assert!(values.clone().eq(plain.clone()) && values.clone().rev().eq(plain.clone().rev()));
        let mut folded = Vec::new();
        values.clone().for_each(|value| folded.push(value));
        assert_eq!(folded, plain.clone().collect::<Vec<_>>());
        if front {
            assert_eq!(values.nth(skip), plain.nth(skip));
        } else {
            assert_eq!(values.nth_back(skip), plain.nth_back(skip));
        }
    }
    let columns = elements.shape()[1].to_raw() as u64;
    for (index, value) in (0..).zip(expected) {
        assert_eq!(elements.value::<T>(index).as_ref(), Ok(value));
        assert_eq!(elements.value_at::<T>(&[index / columns, index % columns]).as_ref(), Ok(value));
    }
    assert_eq!(
        elements.value::<T>(expected.len() as u64).unwrap_err().kind(),
        ErrorKind::OutOfBounds
    );
    for outside in [&[0, columns][..], &[0], &[0, 0, 0]] {
        assert_eq!(elements.value_at::<T>(outside).unwrap_err().kind(), ErrorKind::OutOfBounds);
    }
}

fn check_dense<'c, T>(
    ctx: &'c Context,
    element: &str,
    shape: [usize; 2],
    values: &[T],
    moves: &Moves,
) where
    T: FromElement<'c> + ToElement + PartialEq + Debug,
{
    let ty = tensor(ctx, &shape, ctx.parse_type(element).unwrap());
    let attr = ctx.dense_elements(ty, values).unwrap();
    let elements = attr.as_elements(ctx).unwrap();
    check(elements, values, moves);
    assert_eq!(
        elements.is_splat(),
        !values.is_empty() && values.iter().all(|value| *value == values[0])
    );
    assert_eq!(ctx.parse_attr(attr.display(ctx).to_string()), Ok(attr));
    assert_eq!(
        ctx.dense_elements(ty, &elements.values::<Attr>().unwrap().collect::<Vec<_>>()),
        Ok(attr)
    );
    let turned =
        elements.reshape(tensor(ctx, &[shape[1], shape[0]], elements.element_type())).unwrap();
    check(turned.as_elements(ctx).unwrap(), values, moves);
}

/// A shape and its values. Some are splats, and some are long enough to print in hex.
fn matrix() -> impl Strategy<Value = ([usize; 2], Vec<i32>)> {
    (
        0usize..5,
        prop_oneof![4 => 0usize..5, 1 => 30usize..40],
        prop_oneof![Just(0), Just(1), Just(-1)],
    )
        .prop_flat_map(|(rows, columns, mask)| {
            (
                Just([rows, columns]),
                prop::collection::vec(any::<i32>().prop_map(move |x| x & mask), rows * columns),
            )
        })
}

fn each<T>(values: &[i32], f: impl Fn(i32) -> T) -> Vec<T> {
    values.iter().copied().map(f).collect()
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn dense_elements_read_as_their_vector((shape, values) in matrix(), moves in moves()) {
        let strings = each(&values, |x| x.to_le_bytes()[..x as usize % 4].to_vec());
        let ctx = &Context::new();
        check_dense(ctx, "i32", shape, &values, &moves);
        check_dense(ctx, "ui8", shape, &each(&values, |x| x as u8), &moves);
        check_dense(ctx, "index", shape, &each(&values, i64::from), &moves);
        check_dense(ctx, "i128", shape, &each(&values, |x| i128::from(x) << 90), &moves);
        check_dense(ctx, "i1", shape, &each(&values, |x| x & 1 == 1), &moves);
        check_dense(ctx, "f32", shape, &each(&values, |x| x as f32 / 7.0), &moves);
        check_dense(ctx, "si5", shape, &each(&values, |x| WideInt::from_i64(5, x.into())), &moves);
        check_dense(ctx, "ui130", shape, &each(&values, |x| WideInt::from_i64(130, x.into())), &moves);
        check_dense(ctx, "tf32", shape, &each(&values, |x| Float::from_bits(ir_attrs::FloatFormat::TF32, x as u128)), &moves);
        check_dense(ctx, "complex<f64>", shape, &each(&values, |x| (f64::from(x), 0.1)), &moves);
        check_dense(ctx, "complex<i16>", shape, &each(&values, |x| [x as i16, -1]), &moves);
        check_dense(ctx, "complex<i1>", shape, &each(&values, |x| (x & 1 == 1, x & 2 == 2)), &moves);
        check_dense(ctx, "!demo.string", shape, &strings.iter().map(Vec::as_slice).collect::<Vec<_>>(), &moves);
    }

    #[test]
    fn sparse_elements_read_as_their_vector((shape, values) in matrix(), moves in moves()) {
        let ctx = &Context::new();
        let listed = (0..values.len()).rev().filter(|&index| values[index] != 0);
        let indices: Vec<_> = listed.clone().flat_map(|index| [index / shape[1], index % shape[1]]).map(|x| x as i64).collect();
        let list: Vec<_> = listed.map(|index| values[index]).collect();
        let ty = tensor(ctx, &shape, Type::I32);
        let indices = ctx.dense_elements(tensor(ctx, &[list.len(), 2], Type::I64), &indices).unwrap();
        let list = ctx.dense_elements(tensor(ctx, &[list.len()], Type::I32), &list).unwrap();
        let attr = ctx.sparse_elements(ty, indices, list).unwrap();
        check(attr.as_elements(ctx).unwrap(), &values, &moves);
        prop_assert_eq!(attr.as_elements(ctx).unwrap().to_dense(), ctx.dense_elements(ty, &values));
        prop_assert_eq!(ctx.parse_attr(attr.display(ctx).to_string()), Ok(attr));
    }

    #[test]
    fn resources_read_as_their_vector((shape, values) in matrix(), moves in moves()) {
        let ctx = &Context::new();
        let blob = Blob::new(each(&values, i32::to_le_bytes).as_flattened(), 4).unwrap();
        let attr = ctx.resource_elements(tensor(ctx, &shape, Type::I32), ctx.resource("blob", Some(blob))).unwrap();
        let elements = attr.as_elements(ctx).unwrap();
        check(elements, &values, &moves);
        prop_assert_eq!(elements.as_slice::<i32>(), Ok(&values[..]));
        let mapped = elements.map(Type::F64, |x: i32| f64::from(x));
        prop_assert_eq!(mapped, ctx.dense_elements(tensor(ctx, &shape, Type::F64), &each(&values, f64::from)));
    }

    #[test]
    fn dense_arrays_read_as_their_vector(values: Vec<i32>) {
        let ctx = &Context::new();
        let flags = each(&values, |x| x < 0);
        let (numbers, bits) = (ctx.dense_array(Type::I32, &values).unwrap(), ctx.dense_array(Type::I1, &flags).unwrap());
        prop_assert_eq!(numbers.as_dense_array_slice(ctx), Some(&values[..]));
        prop_assert_eq!(bits.as_dense_array_slice(ctx), Some(&flags[..]));
        prop_assert_eq!(numbers.as_dense_array_slice::<f32>(ctx), None);
        let attrs: Vec<Attr> = numbers.as_dense_array(ctx).unwrap().values(ctx).unwrap().collect();
        prop_assert_eq!(&attrs, &each(&values, Attr::i32));
        prop_assert_eq!(ctx.dense_array(Type::I32, &attrs), Ok(numbers));
        prop_assert_eq!(ctx.parse_attr(bits.display(ctx).to_string()), Ok(bits));
    }
}

#[test]
fn slices_borrow_the_stored_bytes() {
    let ctx = Context::new();
    let attr = ctx.parse_attr("dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f64>>").unwrap();
    let pairs = attr.as_elements(&ctx).unwrap().as_slice::<[f64; 2]>().unwrap();
    assert_eq!(pairs, [[1.0, 2.0], [3.0, 4.0]]);
    assert_eq!(
        pairs.as_ptr().cast(),
        attr.as_dense_elements(&ctx).unwrap().as_bytes().unwrap().as_ptr()
    );
    assert_eq!(elements(&ctx, "dense<7> : tensor<1xi8>").as_slice::<i8>(), Ok(&[7][..]));
    assert_eq!(elements(&ctx, "dense<7> : tensor<0xi8>").splat_value::<i8>(), Ok(None));
}

#[test]
fn what_cannot_be_given_is_an_error() {
    let ctx = Context::new();
    let list = elements(&ctx, "dense<[1, 2]> : tensor<2xsi32>");
    let ty = |text| ctx.parse_type(text).unwrap();
    let short = ctx.resource("short", Some(Blob::new(&[1, 2, 3], 1).unwrap()));
    let short = ctx.resource_elements(list.ty(), short).unwrap().as_elements(&ctx).unwrap();
    let errors = [
        list.values::<u32>().err(),
        list.values::<i64>().err(),
        list.values::<f32>().err(),
        list.values::<(i32, i32)>().err(),
        list.value_at::<i32>(&[2]).err(),
        list.reshape(ty("tensor<3xsi32>")).err(),
        list.map(Type::F32, |x: i32| x).err(),
        elements(&ctx, "dense<1> : tensor<2xi32>").as_slice::<i32>().err(),
        elements(&ctx, "dense_resource<gone> : tensor<2xi32>").values::<i32>().err(),
        short.values::<i32>().err(),
        ctx.dense_elements(list.ty(), &[1, 2, 3]).err(),
        ctx.dense_elements(ty("tensor<?xi32>"), &[1]).err(),
        ctx.dense_elements(ty("tensor<1xi32>"), &[Attr::TRUE]).err(),
        ctx.dense_elements_from_bytes(list.ty(), &[0; 5]).err(),
        ctx.dense_array(Type::INDEX, &[1i64]).err(),
        ctx.sparse_elements(list.ty(), Attr::UNIT, Attr::UNIT).err(),
    ];
    insta::assert_snapshot!(errors.map(|error| format!("{:?}", error.unwrap())).join("\n"));
}

/// Elements of another crate, which may be misaligned.
struct Foreign<'a>(Type, ElementStorage<'a>);

impl ElementsAttr for Foreign<'_> {
    fn ty(&self) -> Type {
        self.0
    }

    fn element<'c>(&'c self, _: &'c Context, index: u64) -> Element<'c> {
        Element::Integer(WideInt::from_u64(16, index + 5))
    }

    fn storage<'c>(&'c self, _: &'c Context) -> Result<ElementStorage<'c>> {
        Ok(self.1)
    }
}

#[test]
fn other_crates_may_hold_elements_in_any_way() {
    let ctx = Context::new();
    let aligned = Blob::new(&[9, 1, 0, 2, 0, 3, 0], 2).unwrap();
    for (storage, expected) in [
        (ElementStorage::Computed, [5i16, 6, 7]),
        (ElementStorage::Contiguous(&aligned.bytes()[1..]), [1, 2, 3]),
        (ElementStorage::Splat, [5, 5, 5]),
    ] {
        let foreign = Foreign(tensor(&ctx, &[1, 3], Type::I16), storage);
        check(Elements::new(&ctx, &foreign).unwrap(), &expected, &vec![(true, 0), (false, 1)]);
    }
}

#[cfg(feature = "half")]
#[test]
fn half_floats_are_native() {
    let ctx = Context::new();
    let (values, text) =
        ([1.5, -2.0].map(half::f16::from_f32), "dense<[1.5, -2.0]> : tensor<2xf16>");
    assert_eq!(elements(&ctx, text).as_slice(), Ok(&values[..]));
    assert_eq!(ctx.dense_elements(tensor(&ctx, &[2], Type::F16), &values), ctx.parse_attr(text));
    assert!(elements(&ctx, text).values::<half::bf16>().is_err());
}

#[test]
fn to_slice_takes_any_storage_within_the_limit() {
    let ctx = Context::new();
    let read = |text| ctx.parse_attr(text).unwrap().as_elements(&ctx).unwrap().to_slice::<i32>();
    assert!(matches!(
        read("dense<[1, 2]> : tensor<2xi32>"),
        Ok(std::borrow::Cow::Borrowed([1, 2]))
    ));
    assert_eq!(*read("dense<[1, 1]> : tensor<2xi32>").unwrap(), [1, 1]);
    assert_eq!(*read("sparse<[[1]], [5]> : tensor<3xi32>").unwrap(), [0, 5, 0]);
    let huge = read("dense<1> : tensor<1000000000000xi32>").unwrap_err();
    assert_eq!(huge.kind(), ir_attrs::ErrorKind::Limit(ir_attrs::Limit::ExpandedElements));
}
