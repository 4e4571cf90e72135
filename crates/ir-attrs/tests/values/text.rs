//! The text of numbers and elements. Accepted lines print as MLIR 22 prints them.

use ir_attrs::{Context, FloatFormat, ParseOptions, Parser, PrintOptions, Printer, Type, WideInt};

use crate::reprint;

fn table(lines: &str, print: impl Fn(&str) -> String) -> String {
    lines
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| format!("{line}\n    {}\n", print(line)))
        .collect()
}

#[test]
fn numbers() {
    insta::assert_snapshot!(table(
        "- 1
        00012
        9223372036854775808
        255 : i8
        -0x80 : i8
        -1 : i1
        1 : ui1
        -1 : si1
        0 : si0
        340282366920938463463374607431768211455 : ui128
        -0x100000000000000000000000000000000 : i129
        [1, 1 : i32, 1 : index, 1.0, 1.0 : f32, 0x7FF0000000000000 : f64]
        1.e3 : f32
        0.7 : f32
        0.001234567 : f32
        0.0001234567 : f32
        1234567.0 : f32
        1.234567e20 : f32
        0x1 : f32
        1.0e39 : f32
        -0.0
        4.9e-324
        0.1234567
        1.1 : tf32
        465.0 : f8E4M3FN
        -0.0 : f8E4M3FNUZ
        7.0 : f4E2M1FN
        0.0 : f8E8M0FNU
        0x3FFF0000000000000001 : f80
        0x3FFB999999999999A000000000000000 : f128
        -0
        128 : si8
        -1 : ui8
        1 : i0
        9223372036854775808 : index
        1.0 : i32
        1 : f32
        -0x1 : f32
        0x1F : f4E2M1FN
        1 : tensor<i32>
        -x",
        reprint
    ));
}

#[test]
fn dialects_read_and_write_bare_numbers() {
    let ctx = Context::new();
    let mut parser = Parser::new(&ctx, b"-0.7 0xFF 256", ParseOptions::default());
    let mut printer = Printer::new(&ctx, PrintOptions::default());
    printer.float(parser.float(FloatFormat::F32).unwrap());
    assert_eq!(printer.finish().unwrap(), b"-0.699999988");
    assert_eq!(parser.wide_integer(Type::I8), Ok(WideInt::from_i64(8, -1)));
    assert_eq!(parser.wide_integer(Type::I8).unwrap_err().offset(), Some(10));
}

#[test]
fn dense_arrays() {
    insta::assert_snapshot!(table(
        "array<i32>
        array<i1: true, false>
        array<i8: 255, -128>
        array<ui8: -1>
        array<i24: -5>
        array<i0: 0, 0>
        array<f32: 0x1, -2.0>
        array<i1: 1>
        array<i8: true>
        array<i4: 1>
        array<index: 1>
        array<i32:>
        array<i32: 1 2>",
        reprint
    ));
}

#[test]
fn dense_elements() {
    insta::assert_snapshot!(table(
        r#"dense<[[1,2] , [ - 3, 0x4]]> : tensor<2x2xi32>
        dense<[[[1], [2]], [[3], [4]]]> : memref<2x2x1xindex>
        dense<[7, 7]> : vector<[2]xi8>
        dense<[[], []]> : tensor<2x0xi32>
        dense<1> : tensor<0xi32>
        dense<[1, false]> : tensor<2xui1>
        dense<0> : tensor<2xi0>
        dense<[-1, 1]> : tensor<2xi200>
        dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>
        dense<["a>", "\"b"]> : tensor<2x!demo.string>
        dense<["ab", "", "a"]> : tensor<3x!demo.string>
        dense<["a", "a"]> : tensor<2x!demo.string>
        dense<"0x00"> : tensor<2x!demo.string>
        dense<"0x0100feFF"> : tensor<2xi16>
        dense<"0x010203"> : tensor<2xtf32>
        dense<"0xFF0E"> : tensor<2xi4>
        dense<"0xFF"> : tensor<30xi1>
        dense<> : tensor<1xi32>
        dense<[1]> : tensor<2xi32>
        dense<[1, 2, 3]> : tensor<2xi32>
        dense<[[1], 2]> : tensor<2x1xi32>
        dense<[1, [2]]> : tensor<2xi32>
        dense<[[], [[]]]> : tensor<2x0xi32>
        dense<[[1], [2, 3]]> : tensor<2x2xi32>
        dense<[1,]> : tensor<1xi8>
        dense<[1, 256]> : tensor<2xi8>
        dense<[1.0, 2]> : tensor<2xf32>
        dense<true> : tensor<2xi8>
        dense<1> : tensor<?xi32>
        dense<1> : tensor<2xcomplex<i32>>
        dense<1> : tensor<2x!demo.string>
        dense<"0x1"> : tensor<1xi8>
        dense<"0x0x01"> : tensor<1xi8>
        dense<"0x010203"> : tensor<2xi8>
        dense<"01"> : tensor<1xi8>
        dense<[1, 2] : tensor<2xi8>
        dense<1 2> : tensor<2xi8>
        dense<1"#,
        reprint
    ));
}

#[test]
fn sparse_elements() {
    insta::assert_snapshot!(table(
        r#"sparse<> : tensor<2xi32>
        sparse<[], []> : tensor<2xi32>
        sparse<[[1, 1]], [5]> : tensor<2x2xi32>
        sparse<[[1, 1], [1, 1]], 5> : tensor<2x2xi32>
        sparse<[[1, 0], [0, 1]], 1.5> : tensor<2x2xf16>
        sparse<[1, 0], "0x0102"> : vector<2xi8>
        sparse<[[0], [1]], ["a", "b"]> : tensor<2x!demo.string>
        sparse<[1, 0], [1]> : tensor<2x2xi32>
        sparse<[[2]], [1]> : tensor<2xi32>
        sparse<[[-1]], [1]> : tensor<2xi32>
        sparse<[[0], [1]], [[1], [2]]> : tensor<2xi32>
        sparse<[[0]]> : tensor<2xi32>"#,
        reprint
    ));
}

#[test]
fn comments_and_line_breaks_may_be_anywhere_in_a_literal() {
    let text = "dense<[1, // > \"\r\n\t-\n2,\r3 ] // end\n> : tensor<3xi8>";
    assert_eq!(reprint(text), "dense<[1, -2, 3]> : tensor<3xi8>");
}

#[test]
fn thresholds() {
    let lines = r#"dense<[1, 2]> : tensor<2xi8>
        dense<[-1, 0, 1]> : tensor<3xi12>
        dense<1> : tensor<3xi8>
        dense<[true, false, true]> : tensor<3xi1>
        dense<["a", "b", "c"]> : tensor<3x!demo.string>
        sparse<[0, 1, 2], [1, 2, 3]> : tensor<3xi8>
        array<i8: 1, 2, 3>"#;
    let print = |line: &str, set: fn(&mut PrintOptions)| {
        let (ctx, mut options) = (Context::new(), PrintOptions::default());
        set(&mut options);
        let mut printer = Printer::new(&ctx, options);
        printer.attr(ctx.parse_attr(line).unwrap());
        String::from_utf8(printer.finish().unwrap()).unwrap()
    };
    insta::assert_snapshot!(table(lines, |line| {
        let hex = print(line, |options| options.hex_elements_above = Some(2));
        format!("{hex}\n    {}", print(line, |options| options.elide_elements_above = Some(2)))
    }));
}
