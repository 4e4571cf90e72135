//! Inputs that are small as text and huge in meaning.

use ir_attrs::{Context, ErrorKind, Limit, Type};

use crate::reprint;

fn refusal(text: &str) -> ErrorKind {
    let error = Context::new().parse_attr(text).unwrap_err();
    assert!(error.message().len() < 200, "{error}");
    error.kind()
}

#[test]
fn splats_are_never_expanded() {
    let ctx = Context::new();
    let text = "dense<3> : tensor<1000000x1000000xi32>";
    let elements = ctx.parse_attr(text).unwrap().as_elements(&ctx).unwrap();
    assert_eq!(reprint(text), text);
    assert_eq!(elements.value::<i32>(999_999_999_999), Ok(3));
    assert_eq!(elements.values::<i32>().unwrap().nth(999_999_999_999), Some(3));
    let halves = elements.map(Type::F32, |value: i32| value as f32 / 2.0);
    assert_eq!(halves, ctx.parse_attr("dense<1.5> : tensor<1000000x1000000xf32>"));
    let flat = elements.reshape(ctx.parse_type("tensor<1000000000000xi32>").unwrap());
    assert_eq!(flat, ctx.parse_attr("dense<3> : tensor<1000000000000xi32>"));
    assert_eq!(
        reprint("dense<0> : tensor<1000000000000xi0>"),
        "dense<\"0x\"> : tensor<1000000000000xi0>"
    );
}

#[test]
fn a_huge_sparse_constant_is_read_but_not_made_dense() {
    let ctx = Context::new();
    let sparse = ctx.parse_attr("sparse<[[5, 7]], [9]> : tensor<1000000x1000000xi32>").unwrap();
    let elements = sparse.as_elements(&ctx).unwrap();
    assert_eq!(elements.values::<i32>().unwrap().nth(5_000_007), Some(9));
    assert_eq!(elements.to_dense().unwrap_err().kind(), ErrorKind::Limit(Limit::ExpandedElements));
}

#[test]
fn a_shape_whose_product_overflows_has_no_elements_to_read() {
    let (ctx, text) = (Context::new(), "dense<1> : tensor<4294967296x4294967296xi8>");
    assert_eq!(reprint(text), text);
    assert!(ctx.parse_attr(text).unwrap().as_elements(&ctx).is_none());
    assert_eq!(refusal("dense<[1]> : tensor<4294967296x4294967296xi8>"), ErrorKind::Invalid);
    assert_eq!(refusal("dense<\"0x0102\"> : tensor<1000000000000xi1>"), ErrorKind::Invalid);
}

#[test]
fn long_integers_are_refused_before_they_are_converted() {
    let digits = "7".repeat(1_000_000);
    assert_eq!(refusal(&format!("{digits} : i4000000")), ErrorKind::Limit(Limit::IntegerDigits));
    assert_eq!(refusal(&digits), ErrorKind::Invalid);
    assert_eq!(refusal("dense<1> : tensor<2xi16777215>"), ErrorKind::Limit(Limit::IntegerDigits));
    assert_eq!(reprint("-1 : i16777215"), "-1 : i16777215");
    assert_eq!(reprint(&format!("{}5", "0".repeat(1_000_000))), "5 : i64");
    assert_eq!(reprint(&format!("0.{digits} : f32")), "0.777777791 : f32");
}

#[test]
fn short_literals_of_wide_integers_have_a_budget() {
    let list = vec!["1"; 10_000].join(",");
    assert_eq!(
        refusal(&format!("dense<[{list}]> : tensor<10000xi300000>")),
        ErrorKind::Limit(Limit::ExpandedSize)
    );
    assert_eq!(refusal(&format!("array<i300000: {list}>")), ErrorKind::Limit(Limit::ExpandedSize));
}

#[test]
fn lists_nest_without_recursion() {
    let (open, close) = ("[".repeat(100_000), "]".repeat(100_000));
    let text = format!("dense<{open}1, 2{close}> : tensor<{}2xi8>", "1x".repeat(99_999));
    assert!(reprint(&text) == text);
    assert_eq!(refusal(&format!("dense<{open}1{close}> : tensor<1xi8>")), ErrorKind::Invalid);
}
