//! The dialect's types and attributes: every enum case, and samples with one token replaced.

use std::collections::BTreeSet;

use ir_ops::def::EnumStorage;

use crate::Result;
use crate::conform::{Case, Grade, Harness, Refusals, Row};

const SAMPLES: &str = include_str!("../../../../crates/spirv-attrs/tests/ops/inputs/kinds.txt");

const NUMBERS: &[&str] = &["0", "1", "5", "-1", "0x10", "2147483648", "4294967296", "1.5", "true"];
const TYPES: &[&str] = &[
    "i1",
    "i4",
    "si64",
    "ui8",
    "index",
    "bf16",
    "f80",
    "f8E5M2",
    "none",
    "vector<1xf32>",
    "vector<8xf32>",
    "vector<3xi4>",
    "vector<2x2xf32>",
    "tensor<2xf32>",
    "!other.type",
    "!spirv.rtarray<f32>",
];
const WORDS: &[&str] = &["Unknown", "None", "Offset", "Buffer", "\"Function\""];

const CARRIES_ON: &str = "the reference reports the unknown name, and then drops it";
/// The differences that are meant, by a part of our answer.
const MEANT: &[(&str, Grade, &str)] = &[
    ("not a case of `ClientAPI`", Grade::ReferenceFault, CARRIES_ON),
    ("not a case of `Vendor`", Grade::ReferenceFault, CARRIES_ON),
    ("not a case of `DeviceType`", Grade::ReferenceFault, CARRIES_ON),
    ("and fit 32 bits", Grade::ReferenceFault, "the reference cuts the size to 32 bits"),
    ("vector<2x!other.type>", Grade::NotCovered, "an unknown type may be a vector's element"),
];

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut texts: BTreeSet<_> = SAMPLES.lines().flat_map(variants).collect();
    for def in spirv_attrs::enums::ALL {
        let EnumStorage::Bracketed(name) = def.storage() else { continue };
        let mut cases: Vec<_> = def.cases().iter().map(|case| case.0).collect();
        let all = cases.iter().map(|case| format!("#{name}<{case}>")).collect::<Vec<_>>();
        texts.insert(format!("[{}]", all.join(", ")));
        cases.reverse();
        texts.insert(format!("#{name}<{}>", cases[..cases.len() - 1].join("|")));
    }
    let case = |(number, text)| Case::new(number, format!("\"a.b\"() {{v = {text}}} : () -> ()\n"));
    let cases: Vec<_> = texts.into_iter().enumerate().map(case).collect();
    let mut outcomes = harness.compare(&[], &cases, Refusals::AnyLine)?;
    for outcome in outcomes.iter_mut().filter(|outcome| outcome.grade == Grade::Wrong) {
        if let Some(&(_, grade, reason)) = MEANT.iter().find(|it| outcome.actual.contains(it.0)) {
            (outcome.grade, outcome.reason) = (grade, reason.to_owned());
        }
    }
    row.record_all(&cases, outcomes);
    Ok(())
}

/// The sample, and the sample with each token in turn dropped or replaced by others of its sort.
fn variants(sample: &str) -> Vec<String> {
    let mut all = vec![sample.to_owned()];
    let mut start = sample.find('<').unwrap_or_default();
    while let Some(first) = sample[start..].chars().next() {
        let rest = &sample[start..];
        let is_inner = |c: char| match first {
            '0'..='9' => c.is_ascii_digit(),
            'x' => false,
            _ => c.is_ascii_alphanumeric() || "_.".contains(c),
        };
        let length = rest.find(|c| !is_inner(c)).unwrap_or(rest.len()).max(1);
        let others = match &rest.as_bytes()[..length] {
            [b'0'..=b'9', ..] => NUMBERS,
            [b'i' | b'f', b'0'..=b'9', ..] => TYPES,
            [b'A'..=b'Z', ..] => WORDS,
            _ => &[],
        };
        let replaced = |new: &&str| format!("{}{new}{}", &sample[..start], &rest[length..]);
        all.extend(others.iter().chain(&[""]).map(replaced));
        start += length;
    }
    all
}
