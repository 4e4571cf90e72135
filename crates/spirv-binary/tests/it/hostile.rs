//! Files that are cut, corrupt or made to exhaust the reader.

use std::fmt::Write;

use ir_attrs::{Error, ErrorKind};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{INPUTS, assemble, context, to_binary, to_text};

const HEAD: &str = "OpCapability Shader\nOpMemoryModel Logical GLSL450\n%void = OpTypeVoid
    %bool = OpTypeBool\n%int = OpTypeInt 32 0\n%one = OpConstant %int 1\n%yes = OpConstantTrue %bool
    %plain = OpTypeFunction %void\n";
const MAIN: &str = "%main = OpFunction %void None %plain\n%entry = OpLabel\n";

fn refusal(binary: &[u8]) -> Error {
    spirv_binary::deserialize(&context(), binary).map(drop).unwrap_err()
}

fn with_word(mut binary: Vec<u8>, at: usize, word: u32) -> Vec<u8> {
    binary[at * 4..][..4].copy_from_slice(&word.to_le_bytes());
    binary
}

#[test]
fn faults_are_placed_at_their_word() {
    let good = assemble(INPUTS[0].1);
    let in_main = |body: &str| assemble(&format!("{HEAD}{MAIN}{body}\nOpFunctionEnd"));
    let cases = [
        b"module {}".to_vec(),
        good[..12].to_vec(),
        good[..22].to_vec(),
        good[..24].to_vec(),
        good[..28].to_vec(),
        good[..good.len() - 4].to_vec(),
        with_word(good.clone(), 1, 0x0002_0000),
        with_word(good.clone(), 3, u32::MAX),
        with_word(good.clone(), 3, 4),
        with_word(good.clone(), 5, 17),
        with_word(good.clone(), 5, 0x0002_fff0),
        assemble(&format!("{HEAD}%int = OpTypeFloat 32")),
        assemble(&format!("{HEAD}%unused = OpTypeVector %missing 2")),
        assemble(&format!("{HEAD}%own = OpTypeRuntimeArray %own")),
        assemble(&format!("{HEAD}%own = OpSpecConstantOp %int IAdd %own %one")),
        assemble(&format!("{HEAD}OpMemberDecorate %int 0 Offset 0")),
        assemble(&format!("{HEAD}%long = OpTypeStruct %int\nOpTypeStructContinuedINTEL %int")),
        in_main("%x = OpIAdd %one %one %one\nOpReturn"),
        in_main("%x = OpIAdd %int %x %one\nOpReturn"),
        in_main("OpBranch %one"),
        in_main("OpBranch %entry"),
        in_main("OpNop"),
        in_main("OpBranch %next\n%next = OpLabel\n%x = OpPhi %int\nOpReturn"),
    ];
    let mut shown = String::new();
    for error in cases.iter().map(|case| refusal(case)) {
        let place = format!("word {}: ", error.offset().unwrap() / 4);
        assert!(error.message().starts_with(&place), "{error}");
        writeln!(shown, "{}", error.message()).unwrap();
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn a_cut_at_any_word_is_refused() {
    for (name, source) in INPUTS {
        let (binary, ctx) = (assemble(source), context());
        for end in (0..binary.len()).step_by(4) {
            let read = spirv_binary::deserialize(&ctx, &binary[..end]);
            assert!(read.is_err_and(|error| error.offset().is_some()), "{name} at {end}");
        }
    }
}

#[test]
fn sparse_ids_are_read() {
    let binary = assemble(&format!("{HEAD}%last = OpTypeFloat 32"));
    let at = binary.len() / 4 - 2;
    let sparse = with_word(with_word(binary.clone(), 3, 4_000_001), at, 4_000_000);
    assert_eq!(to_text(&sparse), to_text(&binary));
}

#[test]
fn deep_types_reach_a_limit() {
    let levels = (0..5000).map(|n| format!("%t{} = OpTypeStruct %t{n}\n", n + 1));
    let source = format!("{HEAD}%t0 = OpTypeFloat 32\n{}", String::from_iter(levels));
    assert!(matches!(refusal(&assemble(&source)).kind(), ErrorKind::Limit(_)));
}

#[test]
fn deep_selections_stay_blocks() {
    const DEPTH: usize = 300;
    let mut source = format!("{HEAD}{MAIN}");
    for n in 0..DEPTH {
        writeln!(
            source,
            "OpSelectionMerge %m{n} None\nOpBranchConditional %yes %t{n} %m{n}\n%t{n} = OpLabel"
        )
        .unwrap();
    }
    (0..DEPTH).rev().for_each(|n| writeln!(source, "OpBranch %m{n}\n%m{n} = OpLabel").unwrap());
    let binary = assemble(&(source + "OpReturn\nOpFunctionEnd"));
    let text = to_text(&binary);
    assert!(text.contains("spirv.mlir.selection") && text.contains("spirv.SelectionMerge"));
    let merges = |binary| crate::opcodes(binary).iter().filter(|it| it.ends_with("Merge")).count();
    assert_eq!(merges(&to_binary(&text).unwrap()), DEPTH);
}

#[test]
fn operations_that_double_stay_small() {
    let steps =
        (0..2000).map(|n| format!("%s{} = OpSpecConstantOp %int IAdd %s{n} %s{n}\n", n + 1));
    let steps = String::from_iter(steps);
    let body = "%x = OpIAdd %int %s2000 %one\nOpReturn\nOpFunctionEnd";
    let text =
        to_text(&assemble(&format!("{HEAD}%s0 = OpSpecConstant %int 1\n{steps}{MAIN}{body}")));
    assert!(text.lines().count() < 2100);
    let written = crate::opcodes(&to_binary(&text).unwrap());
    assert_eq!(written.iter().filter(|&&it| it == "SpecConstantOp").count(), 2000);
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_changed_word_is_refused_or_written_again(input in 0..INPUTS.len(), at in 1..400usize, word in 0..70u32) {
        let binary = assemble(INPUTS[input].1);
        let at = at % (binary.len() / 4);
        let ctx = context();
        match spirv_binary::deserialize(&ctx, &with_word(binary, at, word)) {
            Err(error) => prop_assert!(error.offset().is_some(), "{error}"),
            Ok(module) if module.verify(&Default::default()).is_ok() => {
                if let Ok(written) = spirv_binary::serialize(&module) {
                    prop_assert!(spirv_binary::deserialize(&context(), &written).is_ok());
                }
            }
            Ok(module) => _ = spirv_binary::serialize(&module),
        }
    }
}
