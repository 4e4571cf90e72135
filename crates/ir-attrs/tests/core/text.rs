//! What single attributes and types read and print as.

use ir_attrs::{Context, ErrorKind, ParseOptions, Parser, Position, Type};

/// Each line of `inputs`, and what it prints as or the error that it gives.
fn transcript(inputs: &str) -> String {
    let ctx = Context::new();
    let line = |input: &str| match ctx.parse_attr(input) {
        Ok(attr) => format!("{input}\n  = {}\n", attr.display(&ctx)),
        Err(error) => format!("{input}\n  ! {error}\n"),
    };
    inputs.lines().map(str::trim).filter(|input| !input.is_empty()).map(line).collect()
}

#[test]
fn types() {
    insta::assert_snapshot!(transcript(
        r#"
        [i0, i007, si16777215, ui8, index, none, bf16, f8E8M0FNU]
        complex< si3 >
        tuple<tuple<>, () -> (), (i1) -> ((i2) -> i3), () -> (i4, i5)>
        [vector<f32>, vector<2 x [4] x index>]
        [tensor<0x0xf32>, tensor<? x 3 x complex<f32>, "packed">, tensor<*xvector<2xi8>>]
        tensor<1xf32, 1>
        [memref<f32, 0>, memref<1xf32, 1 : i32>, memref<*xi8, "shared">, memref<2xmemref<2xi1>>]
        memref<4xf32, affine_map<(i) -> (i)>, 3>
        memref<?x4xf32, strided<[4, 1], offset: ?>, {bank = 2}>
        [!paint.colour, !paint<brush>, !paint<a b>, !paint.mix<(red) -> "a>b">, tensor<2x!paint.colour>]
        "#
    ));
}

#[test]
fn attributes() {
    insta::assert_snapshot!(transcript(
        r#"
        [unit, true, 1, 1.0, 2 : i32, "a" : i32, "b" : none]
        "\"\\\n\t\7f\FF\00"
        [@a, @"a b"::@c, @a.b$c :: @"1"]
        {z, "a b" = {y = [], x = {}}, "$" = unit, i32 = i32}
        [distinct[7]<>, distinct[3]<42>, distinct[7]<>]
        [#paint.hue, #paint<hue<3>> : i8, #paint<"raw">, #paint<>, #paint.hue : none]
        [loc(unknown), loc("f":1), loc("f":1:2 to :9), loc("f":1:2 to 3:4), loc("n"(unknown))]
        loc(callsite("n"("f":1:2) at fused<"why">["a", "b"]))
        loc(fused["a", unknown, "a", fused["b", "c"], fused<1>["d"]])
        [loc(fused[]), loc(fused["a"]), loc(fused<"m">[])]
        "#
    ));
}

#[test]
fn errors_name_cause_and_place() {
    insta::assert_snapshot!(transcript(
        r#"
        i16777216
        vector<0xf32>
        vector<?xf32>
        tensor<9223372036854775808xf32>
        tensor<2xtuple<>>
        tensor<*xf32, 1>
        memref<2xf32, [1]>
        memref<2xf32, 1, strided<[1]>>
        memref<2xf32, strided<[1, 1]>>
        complex<index>
        {a, b = 1, a}
        {"" = 1}
        {a: 1}
        [1 2]
        "open
        "\q"
        @1
        #nowhere
        #builtin.thing
        #paint.mix<(]>
        #paint.mix<a
        [distinct[0]<1>, distinct[0]<2>]
        loc(nowhere)
        {a = “b”}
        "#
    ));
}

#[test]
fn a_fork_knows_the_aliases_and_refuses_what_depends_on_order() {
    let ctx = Context::new();
    for (text, readable) in
        [("[#n]", true), ("distinct[0]<>", false), ("#a.b<distinct[0]<>>", false)]
    {
        let source = format!("#n = 1 {text}");
        let mut parser = Parser::new(&ctx, source.as_bytes(), ParseOptions::default());
        assert_eq!(parser.eat_alias_definition(), Ok(true));
        let ahead = parser.fork(parser.offset()).attr().ok();
        assert_eq!(ahead, parser.attr().ok().filter(|_| readable), "{text}");
    }
}

#[test]
fn errors_fall_on_the_line_that_mlir_blames() {
    let line = |text| Context::new().parse_attr(text).unwrap_err().position().unwrap().line;
    assert_eq!(line("[1\n2]"), 1);
    assert_eq!(line("distinct[\nx]<>"), 1);
    assert_eq!(line("@a::\nb"), 2);
    assert_eq!(line("[4.0 : i64\n]"), 2);
}

#[test]
fn an_empty_file_name_means_standard_input() {
    let ctx = Context::new();
    assert_eq!(ctx.parse_attr(r#"loc("":1:2)"#), ctx.parse_attr(r#"loc("-":1:2)"#));
    let line_only = ctx.parse_attr(r#"loc("":7)"#).unwrap();
    assert_eq!(line_only.display(&ctx).to_string(), r#"loc("":7:0 to :0)"#);
    assert_eq!(ctx.parse_attr(line_only.display(&ctx).to_string()), Ok(line_only));
}

#[test]
fn a_no_break_space_is_named() {
    let error = Context::new().parse_attr("[1,\u{a0}2]").unwrap_err();
    assert!(error.message().contains("no-break space"), "{error}");
}

#[test]
fn the_old_dictionary_spelling_needs_its_option() {
    let ctx = Context::new();
    assert_eq!(ctx.parse_attr("{a: 1}").unwrap_err().kind(), ErrorKind::LegacySyntax);
    let mut options = ParseOptions::default();
    options.legacy_syntax = true;
    let old = Parser::new(&ctx, b"{b: @f, a: {c: 1}}", options).parse_all(Parser::attr);
    assert_eq!(old, ctx.parse_attr("{a = {c = 1}, b = @f}"));
}

#[test]
fn every_line_end_counts_once() {
    for end in ["\n", "\r\n", "\r"] {
        let mut text = ["\u{feff}[ // ", "1,", "  oops]"].join(end).into_bytes();
        text.insert(8, 0xFF);
        let error = Context::new().parse_attr(text.clone()).unwrap_err();
        assert_eq!(error.position(), Some(Position { line: 2, column: 3 }), "{end:?}");
    }
}

#[test]
fn repeated_text_gives_the_same_values_as_fresh_text() {
    let ctx = Context::new();
    let texts = [
        "memref<4xf32, strided<[2]>>",
        "memref<4xf32, strided<[2]>, 1>",
        "tuple<tuple<i1>>",
        "tuple<tuple<i1>, i2>",
        "{a = {b}}",
        "{a = {b}, c}",
        "#paint.hue<1>",
        "#paint.hue<1> : i8",
        "#paint.hue",
    ];
    let source = format!("[{}]", texts.repeat(200).join(", "));
    let array = ctx.parse_attr(&source).unwrap();
    let expected = texts.map(|text| ctx.parse_attr(text).unwrap()).repeat(200);
    assert_eq!(array.as_array(&ctx).unwrap(), expected);
    assert_eq!(array.display(&ctx).to_string(), source);
}

#[test]
fn scalars_belong_to_every_context_and_the_rest_to_one() {
    let (ours, theirs) = (Context::new(), Context::new());
    let tuple = theirs.tuple_type(&[]).unwrap();
    assert!(ours.owns(Type::I32) && theirs.owns(tuple) && !ours.owns(tuple));
    assert_ne!(ours.tuple_type(&[]).unwrap(), tuple);
}

#[test]
fn text_that_recurs_goes_through_the_caches() {
    let members = ["tensor<4xf32>", "tensor<4xf32, {a = 1 : i8}>", "!a.b<c>", "!a.b<c<d>>"];
    for (thresholds, count) in [(ir_attrs::Thresholds::Tuned, 200), (ir_attrs::Thresholds::Tiny, 4)]
    {
        cov_mark::check!(text_recalled);
        cov_mark::check!(text_copied);
        let mut ctx = Context::new();
        ctx.set_thresholds(thresholds);
        let text = format!("tuple<{}>", members.repeat(count).join(", "));
        assert_eq!(ctx.parse_type(&text).unwrap().display(&ctx).to_string(), text);
    }
}
