//! The grammar of datalayout strings, and what is said about them.

use dlti::Endianness;
use llvm_dl::{Align, DataLayout, FunctionPointerAlign, Mangling};
use proptest::prelude::*;

use crate::{layout, seeded};

#[test]
fn odd_but_valid_strings_print_back() {
    let valid = "s sfoo:1 m:l n300 n08 S32768 A0 A16777215 a:0 a00:8 i8:8:16 i16777215:8 f3:8 p:1:8 \
        pueue1:8:8 p(x):8:8 p1(x)y):8:8 p1((x):8:8 p1(é):8:8 e-E ni:1:1 n8-n16 ";
    for text in valid.split(' ') {
        assert_eq!(DataLayout::parse(text).unwrap().to_string(), text);
    }
}

#[test]
fn errors_point_at_the_faulty_token() {
    let invalid = "ex x m m:ee n n8: n0 n16777216 ni ni:0 ni1 S0 S24 S65536 Fi Fx8 A A(x) P1:2 a a1:8 a:0:0 \
        a:16:8 i:8 i64 i8:16 i16:0 i16:8:16:16 p:0:8 p:8:8:8:9 p:8:8::8 pe:8:8 pz1:8:8 p1u:8:8 p1():8:8 \
        p1(x)y:8:8 p1(A):8:8 p2(heap):8:8 S128\u{a0} \u{201c}e \x1b[0m ";
    let report = invalid.split(' ').map(|token| {
        let text = format!("p1(heap):8:8-{token}-e");
        let error = DataLayout::parse(&text).unwrap_err();
        assert_eq!(error.span(), 13..13 + token.len(), "{token}");
        error.to_string()
    });
    insta::assert_snapshot!(report.collect::<Vec<_>>().join("\n"));
    assert_eq!(DataLayout::parse("e-").unwrap_err().span(), 2..2);
}

#[test]
fn every_token_reaches_its_accessor() {
    let all = layout("E-m:o-S128-Fn32-P1-A5-G2-n8:16-n32-pe7(fat):160:256:512:32-ni:8");
    assert_eq!((all.endianness(), all.mangling_mode()), (Endianness::Big, Some(Mangling::MachO)));
    assert_eq!(all.stack_alignment(), Align::from_bytes(16));
    let four = Align::from_bytes(4).unwrap();
    assert_eq!(
        all.function_pointer_alignment(),
        Some(FunctionPointerAlign::MultipleOfFunction(four))
    );
    assert_eq!(
        [all.program_address_space(), all.alloca_address_space(), all.global_address_space()],
        [1, 5, 2]
    );
    assert_eq!(all.legal_int_widths(), [8, 16, 32]);

    let fat = all.pointer_spec(7);
    assert_eq!([fat.width(), fat.index_width()], [160, 32]);
    assert_eq!([fat.abi_alignment().bytes(), fat.preferred_alignment().bytes()], [32, 64]);
    assert!(fat.has_external_state() && !fat.is_unstable());
    assert_eq!([all.address_space_name(7), all.address_space_name(8)], [Some("fat"), None]);
    assert_eq!(
        [0, 7, 8].map(|space| all.pointer_spec(space).is_non_integral()),
        [false, true, true]
    );
}

#[test]
fn the_last_token_wins() {
    let both = layout("p1(a):8:8-p:64:64-p1:16:16-p:32:32-A1-A0");
    assert_eq!([0, 1, 2].map(|space| both.pointer_spec(space).width()), [32, 16, 32]);
    assert_eq!((both.address_space_name(1), both.alloca_address_space().get()), (None, 0));
}

#[test]
fn pasted_text_is_unwrapped() {
    let pasted = [
        " e-A5\r\n",
        "\"e-A5\"",
        "' e-A5 '",
        "\u{feff}target datalayout = \"e-A5\"",
        "target  datalayout=\"e-A5\" ; a comment",
        "'target datalayout = \"e-A5\"'",
    ];
    for text in pasted {
        assert_eq!(layout(text).as_str(), "e-A5", "{text}");
    }
    assert_eq!(
        layout("target triple = \"arm64-apple-macosx14.0.0\""),
        layout("aarch64-apple-darwin")
    );
    assert_eq!(DataLayout::resolve(" \"e-x\"").unwrap_err().span(), 4..5);

    let error = |text| DataLayout::resolve(text).unwrap_err().to_string();
    assert!(error("\u{201c}e-A5\u{201d}").contains("left curly double quote"));
    assert!(error("\u{a0}x86_64-linux-gnu").contains("no-break space"));
}

#[test]
fn explanations() {
    let all = layout(
        "e-E-m:x-p:32:32-pue7(fat):160:256:512:32-i64:32:64-f80:32-v1:8-a:0:32-a:16-n8:16:32-ni:7-S32-Fi8-Fn32-P1-A5-G2-s0",
    );
    let lines = all.explain().into_iter().map(|token| {
        format!(
            "{}{}: {}",
            token.token,
            if token.overridden { " (overridden)" } else { "" },
            token.meaning
        )
    });
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

#[test]
fn only_answers_make_a_difference() {
    let same = [
        ("", "e-i1:8-p1:64:64-v256:256-f80:128-f24:8-a:0:64-s1-A0"),
        ("n8:16-pu1:64:64", "ni:1-n16-n8"),
    ];
    for (left, right) in same {
        assert_eq!(layout(left).diff(&layout(right)), []);
    }
    let (left, right) =
        (layout("m:e-i128:128-p1(a):32:32-n32"), layout("E-i24:8-f80:32-v96:32-a:32-Fi8-S64-A5"));
    assert_ne!(left, right);
    let lines = left
        .diff(&right)
        .into_iter()
        .map(|found| format!("{}: {} | {}", found.subject, found.left, found.right));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_refused_at_a_place_or_prints_back(text in "([eEpifvanmSFAs]|ni|:8|:32|:|0|1|-|[()ué\"]){0,7}") {
        match DataLayout::parse(&text) {
            Ok(layout) => prop_assert_eq!((layout.as_str(), &layout.normalized()), (&*text, &layout)),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }

    #[test]
    fn any_pasted_text_is_refused_at_a_place_or_has_a_layout(
        text in r"(arm|thumb|i686|ppc64|v|7|eb|s|p1\(|\):8:8|\\|1B|windows|freebsd|elf|-|-|[.:é]){0,7}"
    ) {
        match DataLayout::resolve(&text) {
            Ok(found) => prop_assert_eq!(layout(&found.escaped().to_string()), found),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}

#[test]
fn a_triple_may_leave_its_vendor_empty() {
    for (short, full) in
        [("amdgcn--amdhsa", "amdgcn-amd-amdhsa"), ("i686--linux-gnu", "i686-unknown-linux-gnu")]
    {
        assert_eq!(DataLayout::resolve(short), Ok(DataLayout::for_target(full).unwrap()));
    }
    assert!(DataLayout::for_target("nothing--amdhsa").unwrap_err().is_unknown_target());
}
