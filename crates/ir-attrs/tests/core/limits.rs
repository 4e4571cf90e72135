//! Input that is too deep or too large is an error, on a small stack.

use ir_attrs::{Context, ErrorKind, Limit, Limits, PrintOptions, Printer, Type};

/// The text before and after one level, and the innermost value.
const NESTS: [(&str, &str, &str); 9] = [
    ("[", "1", "]"),
    ("{a = ", "1", "}"),
    ("tuple<", "i1", ">"),
    ("(", "i1", ") -> ()"),
    ("memref<", "i1", ">"),
    ("tensor<i1, ", "1", ">"),
    ("\"\" : tensor<i1, ", "1", ">"),
    ("loc(fused<", "1", ">[])"),
    ("#a.b : tensor<i1, ", "1", ">"),
];

fn nest((open, inner, close): (&str, &str, &str), depth: usize) -> String {
    open.repeat(depth) + inner + &close.repeat(depth)
}

#[test]
fn every_depth_is_read_and_printed_or_refused() {
    let check = || {
        for (parts, depth) in NESTS.iter().flat_map(|&parts| [40, 126, 100_000].map(|d| (parts, d)))
        {
            let ctx = Context::new();
            match ctx.parse_attr(nest(parts, depth)) {
                Ok(attr) => {
                    assert!(depth < 100_000);
                    assert_eq!(
                        ctx.parse_attr(attr.display(&ctx).to_string()),
                        Ok(attr),
                        "{parts:?}"
                    );
                }
                Err(error) => {
                    assert!(depth > 40, "{parts:?}: {error}");
                    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Depth));
                }
            }
        }
    };
    let thread = std::thread::Builder::new().stack_size(Limits::default().stack_size());
    thread.spawn(check).unwrap().join().unwrap();
}

fn alias_chain(length: usize, link: &str) -> String {
    let links =
        (1..=length).map(|n| format!("#a{n} = {}\n", link.replace('_', &format!("#a{}", n - 1))));
    format!("#a0 = 1\n{}#a{length}", String::from_iter(links))
}

#[test]
fn aliases_cannot_hide_depth_or_size() {
    let ctx = Context::new();
    assert_eq!(ctx.parse_attr(alias_chain(100_000, "_")), ctx.parse_attr("1"));
    let limit = |length, link| ctx.parse_attr(alias_chain(length, link)).unwrap_err().kind();
    assert_eq!(limit(1000, "[_]"), ErrorKind::Limit(Limit::Depth));
    assert_eq!(limit(60, "[_, _]"), ErrorKind::Limit(Limit::ExpandedSize));
}

#[test]
fn shared_parts_that_print_as_aliases_are_limited_only_when_written_out() {
    let mut limits = Limits::default();
    limits.max_expanded_size = 10_000;
    for link in ["#a.b<_, _>", "loc(callsite(_ at _))"] {
        let ctx = Context::with_limits(limits.clone());
        let attr = ctx.parse_attr(alias_chain(60, link).replacen('1', "loc(unknown)", 1)).unwrap();
        assert_eq!(ctx.parse_attr(crate::aliases::with_aliases(&ctx, attr)), Ok(attr));

        let mut printer = Printer::new(&ctx, PrintOptions::default());
        printer.attr(attr);
        assert_eq!(printer.finish().unwrap_err().kind(), ErrorKind::Limit(Limit::ExpandedSize));
        assert!(attr.display(&ctx).brief().to_string().ends_with("..."));
    }
}

#[test]
fn building_is_held_to_the_same_depth() {
    let ctx = Context::new();
    let deep = (0..1000).try_fold(Type::I1, |inner, _| ctx.tuple_type(&[inner]));
    assert_eq!(deep.unwrap_err().kind(), ErrorKind::Limit(Limit::Depth));
}

#[test]
fn a_product_of_sizes_is_checked() {
    let ctx = Context::new();
    let count = |text| ctx.parse_type(text).unwrap().as_shaped(&ctx).unwrap().element_count();
    assert_eq!(count("tensor<4294967296x4294967296xi1>").unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!(count("tensor<4294967296x4294967296x0xi1>"), Ok(0));
}

#[test]
fn long_chains_take_no_stack() {
    for link in [
        "#a.b<_>",
        "loc(callsite(\"f\":1:1 at _))",
        "loc(\"f\"(_))",
        "loc(fused<#a.b<_>>[unknown])",
    ] {
        let ctx = Context::new();
        let chain =
            |length| ctx.parse_attr(alias_chain(length, link).replacen('1', "loc(\"a\")", 1));
        let attr = chain(2000).unwrap();
        assert_eq!(ctx.parse_attr(crate::aliases::with_aliases(&ctx, attr)), Ok(attr));
        // Written out, all but a call stack would nest too deeply to be read back.
        let in_full = attr.display(&ctx).to_string();
        assert_eq!(ctx.parse_attr(&in_full) == Ok(attr), link.contains("callsite"));
        assert_eq!(in_full.contains("..."), !link.contains("callsite"));
        assert_eq!(chain(5000).unwrap_err().kind(), ErrorKind::Limit(Limit::Depth));
    }
}

#[test]
fn a_value_that_doubles_is_refused_long_before_the_limit_is_written() {
    for link in ["#a.b<_, _>", "loc(callsite(_ at _))", "#a.b<[_], _>"] {
        let ctx = Context::new();
        let attr = ctx.parse_attr(alias_chain(60, link).replacen('1', "loc(unknown)", 1)).unwrap();
        let mut printer = Printer::new(&ctx, PrintOptions::default());
        assert!(printer.attr(attr).written().len() < 100_000);
        assert_eq!(printer.finish().unwrap_err().kind(), ErrorKind::Limit(Limit::ExpandedSize));
    }
    let ctx = Context::new();
    let within = ctx.parse_attr(alias_chain(15, "#a.b<_, _>")).unwrap().display(&ctx).to_string();
    assert_eq!(within.matches("1 : i64").count(), 1 << 15);
}

ir_attrs::define_attr! {
    struct Link as "demo.link" = "`<` struct(params) `>`" {
        left_side "leftSide": ir_attrs::Attr,
        right_side "rightSide": Option<ir_attrs::Attr>,
    }
    impl {
        const IS_LINK: bool = true;

        fn alias(&self) -> Option<&str> {
            Some("link")
        }
    }
}

#[test]
fn links_nest_and_double_freely_until_they_are_written_out() {
    let mut ctx = Context::new();
    ctx.register_attr::<Link>();
    for (link, length, limit) in [
        ("#demo.link<leftSide = _>", 4000, Limit::Depth),
        ("#demo.link<leftSide = [_]>", 2000, Limit::Depth),
        ("#demo.link<leftSide = _, rightSide = _>", 100, Limit::ExpandedSize),
    ] {
        let attr = ctx.parse_attr(alias_chain(length, link)).unwrap();
        assert_eq!(ctx.parse_attr(crate::aliases::with_aliases(&ctx, attr)), Ok(attr));
        let mut printer = Printer::new(&ctx, PrintOptions::default());
        assert!(printer.attr(attr).written().len() < 100_000);
        assert_eq!(printer.finish().unwrap_err().kind(), ErrorKind::Limit(limit));
        let too_long = ctx.parse_attr(alias_chain(5000, link));
        assert_eq!(too_long.unwrap_err().kind(), ErrorKind::Limit(Limit::Depth));
    }
}
