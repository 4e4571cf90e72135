//! Inputs at and far beyond the limits, with 4 GiB of address space where the system can say so.

use std::process::Command;

use crate::{ASHLAR, Run, opt};

fn capped(input: &str) -> Run {
    if cfg!(target_os = "linux") {
        Run::of(
            Command::new("sh").args(["-c", "ulimit -v 4194304 && exec \"$0\" opt", ASHLAR]),
            input,
        )
    } else {
        opt(&[], input)
    }
}

fn holding(attribute: &str) -> String {
    format!("\"my.op\"() {{a = {attribute}}} : () -> ()\n")
}

fn nested(depth: usize) -> [String; 6] {
    let nest = |open: &str, core: &str, close: &str| {
        format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
    };
    let aliases: String = (0..depth).map(|n| format!("#a{} = [#a{n}]\n", n + 1)).collect();
    [
        holding(&nest("[", "1", "]")),
        holding(&nest("tuple<", "i1", ">")),
        holding(&format!("loc({})", nest("\"name\"(", "unknown", ")"))),
        nest("\"my.op\"() ({\n", "", "}) : () -> ()\n"),
        holding(&format!("affine_map<(d0, d1) -> (d0{})>", " + d1 + d0".repeat(depth / 2))),
        format!("#a0 = 1\n{aliases}{}", holding(&format!("#a{depth}"))),
    ]
}

#[test]
fn nesting_of_thousands_is_read() {
    for input in nested(2000) {
        assert!(capped(&input).printed().len() > 2000);
    }
}

#[test]
fn deeper_nesting_names_its_limit() {
    for input in nested(100_000) {
        let error = capped(&input).error();
        assert!(error.contains("--max-depth") && error.len() < 500, "{error:.600}");
    }
}

#[test]
fn a_limit_can_be_lowered_and_raised() {
    opt(&["--max-depth=8"], &nested(10)[0]).error();
    assert!(opt(&["--max-depth=30000"], &nested(20_000)[0]).printed().len() > 40_000);
}

#[test]
fn huge_values_get_a_short_error() {
    let doubling: String = (0..60).map(|n| format!("#a{} = [#a{n}, #a{n}]\n", n + 1)).collect();
    for input in [
        format!("#a0 = 1\n{doubling}{}", holding("#a60")),
        holding("dense<[1, 2]> : tensor<4294967296x4294967296x4xi8>"),
        holding(&format!("{} : i16000000", "7".repeat(1_000_000))),
        "%r:4000000000 = \"my.op\"() : () -> i1".to_owned(),
    ] {
        let error = capped(&input).error();
        assert!(error.len() < 500, "{error:.600}");
    }
}

#[test]
fn a_splat_is_never_expanded() {
    let splat = "dense<1> : tensor<1000000x1000000xi32>";
    assert!(capped(&holding(splat)).printed().contains(splat));
}
