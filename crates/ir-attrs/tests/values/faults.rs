//! Inputs where MLIR 22 loses data or prints what it cannot read.

use ir_attrs::Context;

use crate::reprint;

fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(reprint(text), *expected);
    }
}

#[test]
fn decimals_round_once() {
    check(&[
        ("0.3 : f128", "0x3FFD3333333333333333333333333333 : f128"),
        ("2.5e400 : f128", "0x45311113CFBAFE87F85EF201785D58EB : f128"),
        ("0.3 : f80", "0x3FFD999999999999999A : f80"),
        ("0.5 : f128", "5.000000e-01 : f128"),
        ("array<f80: 0.3>", "array<f80: 0x3FFD999999999999999A>"),
        ("dense<0.3> : tensor<2xf80>", "dense<0x3FFD999999999999999A> : tensor<2xf80>"),
        // Through an `f64`, these would land on a tie and then go down.
        ("1.00000005960464477539063 : f32", "1.00000012 : f32"),
        ("1.00048828125000000001 : f16", "1.000980e+00 : f16"),
    ]);
}

#[test]
fn a_value_that_a_format_lacks_is_the_same_alone_and_in_a_list() {
    check(&[
        ("-1.0e500 : f4E2M1FN", "-6.000000e+00 : f4E2M1FN"),
        ("-1.0 : f8E8M0FNU", "0xFF : f8E8M0FNU"),
        ("dense<-1.0> : tensor<f8E8M0FNU>", "dense<0xFF> : tensor<f8E8M0FNU>"),
    ]);
}

#[test]
fn complex_booleans_stay_as_written() {
    let text = "dense<[(true, false), (false, true)]> : tensor<2xcomplex<i1>>";
    check(&[(text, "dense<[(true,false), (false,true)]> : tensor<2xcomplex<i1>>")]);
    let ctx = Context::new();
    let elements = ctx.parse_attr(text).unwrap().as_elements(&ctx).unwrap();
    assert!(elements.values::<(bool, bool)>().unwrap().eq([(true, false), (false, true)]));
}

#[test]
fn sparse_elements_read_back() {
    for text in [
        "sparse<[[0], [0]], [1, 2]> : tensor<3xi32>",
        "sparse<[1, 1], [1, 2]> : tensor<3xi32>",
        "sparse<[[1, 1], [1, 1]], [1, 2]> : tensor<3x3xi32>",
        "sparse<[[]], 7> : tensor<i32>",
    ] {
        assert_eq!(reprint(text), text);
    }
}

#[test]
fn booleans_in_hex_are_packed_or_a_byte_each() {
    let list = "dense<[true, false, true]> : tensor<3xi1>";
    check(&[
        ("dense<\"0x010001\"> : tensor<3xi1>", list),
        ("dense<\"0x05\"> : tensor<3xi1>", list),
        ("dense<\"0x01\"> : tensor<3xi1>", "dense<[true, false, false]> : tensor<3xi1>"),
        ("dense<\"0x01\"> : tensor<30xi1>", "dense<true> : tensor<30xi1>"),
    ]);
    assert!(reprint("dense<\"0x010201\"> : tensor<3xi1>").starts_with("error"));
}

#[test]
fn half_of_a_pair_is_never_dropped() {
    assert!(reprint("dense<[(1, 2), (3, 4)]> : tensor<2xi32>").starts_with("error"));
    assert!(reprint("dense<(1, 2)> : tensor<i32>").starts_with("error"));
}

#[test]
fn booleans_are_written_so_that_their_writers_read_them() {
    let dense = |literal: String| format!("dense<{literal}> : tensor<104xi1>");
    let packed = dense(format!("\"0x{}\"", "55".repeat(13)));
    let byte_each = dense(format!("\"0x{}\"", "0100".repeat(52)));
    let list = dense(format!("[{}]", ["true, false"; 52].join(", ")));
    check(&[(&packed, &packed), (&byte_each, &byte_each), (&list, &packed)]);
    assert_eq!(reprint(&format!("[{list}, {byte_each}]")), format!("[{byte_each}, {byte_each}]"));
    assert_eq!(reprint(&format!("[{packed}, {byte_each}]")), format!("[{list}, {list}]"));
}
