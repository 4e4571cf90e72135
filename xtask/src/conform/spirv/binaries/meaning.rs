//! Whether two binaries have the same instructions and decorations, whatever their ids.
//!
//! It reads what `spirv-dis` prints, and so shares no code with the crate. Each id gets a hash of its
//! instruction and decorations, in which ids are replaced by their hashes, round after round. A
//! label's hash also covers its block, in order, and a function's its parameters and first block.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::Result;
use crate::conform::Harness;
use crate::reference::khronos;

/// How far a difference spreads. One round would find it; more also find ids that are swapped.
const ROUNDS: usize = 8;

const DEBUG: &[&str] = &[
    "OpSource",
    "OpSourceContinued",
    "OpSourceExtension",
    "OpName",
    "OpMemberName",
    "OpLine",
    "OpNoLine",
    "OpModuleProcessed",
    "OpTypeForwardPointer",
];

/// These take sizes, scopes and indices, for which the sign of a constant's type means nothing.
const TAKE_NUMBERS: &[&str] =
    &["OpType", "OpAtomic", "OpGroup", "OpGraph", "OpControlBarrier", "OpMemoryBarrier"];

struct Line<'t> {
    result: Option<&'t str>,
    opcode: &'t str,
    operands: Vec<&'t str>,
    /// For a label or a function, the lines that it holds.
    held: Vec<usize>,
    decorations: BTreeSet<Vec<&'t str>>,
    is_in_function: bool,
    /// Its position in its holder, which tells two equal instructions apart.
    position: Option<usize>,
}

/// An instruction that only one of them has.
pub fn difference(harness: &Harness, before: &[u8], after: &[u8]) -> Result<Option<String>> {
    let (program, flags) =
        (khronos::tool("spirv-dis")?, ["--raw-id", "--no-header", "--no-indent", "-"]);
    let print = |binary: &[u8]| -> Result<String> {
        Ok(String::from_utf8(harness.reference.run(&program, &flags, binary)?.into_result()?)?)
    };
    Ok(text_difference(&print(before)?, &print(after)?))
}

fn text_difference(before: &str, after: &str) -> Option<String> {
    let (before, after) = (summary(before), summary(after));
    let only_in = |own: &BTreeMap<u64, (usize, String)>, other: &BTreeMap<u64, (usize, String)>| {
        let differs = |(hash, it): &(&u64, &(usize, String))| {
            other.get(hash).is_none_or(|other| other.0 < it.0)
        };
        own.iter().find(differs).map(|(_, it)| it.1.clone())
    };
    let lost = only_in(&before, &after).map(|opcode| format!("an {opcode} is lost or changed"));
    lost.or_else(|| only_in(&after, &before).map(|opcode| format!("an {opcode} is added")))
}

/// For each hash, how many instructions have it, and their opcode. Equal declarations count once,
/// and those that have no decoration count only through their uses.
fn summary(text: &str) -> BTreeMap<u64, (usize, String)> {
    let lines = parse(text);
    let positions: HashMap<_, _> =
        lines.iter().enumerate().filter_map(|(at, it)| Some((it.result?, at))).collect();
    let defined = |token: &str| positions.get(token).map(|&at| &lines[at]);
    let mut hashes = vec![0; lines.len()];
    for _ in 0..ROUNDS {
        let of = |token: &&str| {
            positions.get(token).map_or(FxBuildHasher.hash_one(token), |&at| hashes[at])
        };
        let hash = |line: &Line<'_>| {
            let takes_numbers = TAKE_NUMBERS.iter().any(|start| line.opcode.starts_with(start));
            let operand = |token: &&str| match defined(token) {
                Some(it) if takes_numbers && it.opcode == "OpConstant" => of(&it.operands[1]),
                Some(it) if takes_numbers && it.opcode == "OpConstantNull" => of(&"0"),
                _ => of(token),
            };
            let (mut opcode, mut operands) =
                (line.opcode, Vec::from_iter(line.operands.iter().map(operand)));
            if is_zero(line, &defined) {
                opcode = "OpConstantNull";
                operands.truncate(1);
            } else if opcode == "OpPhi" {
                operands[1..].as_chunks_mut::<2>().0.sort_unstable();
            }
            let decorations = line.decorations.iter().map(|it| Vec::from_iter(it.iter().map(of)));
            let held = Vec::from_iter(line.held.iter().map(|&at| hashes[at]));
            let decorations = BTreeSet::from_iter(decorations);
            FxBuildHasher.hash_one((opcode, operands, decorations, held, line.position))
        };
        hashes = lines.iter().map(hash).collect();
    }
    let mut all = BTreeMap::new();
    for (line, hash) in lines.iter().zip(hashes) {
        let is_shared =
            ["OpType", "OpConstant", "OpUndef", "OpString", "OpExtInstImport", "OpSpecConstantOp"]
                .iter()
                .any(|start| line.opcode.starts_with(start));
        if !is_shared || !line.decorations.is_empty() {
            let (count, _) = all.entry(hash).or_insert((0, line.opcode.to_owned()));
            *count = if is_shared || line.result.is_none() && !line.is_in_function {
                1
            } else {
                *count + 1
            };
        }
    }
    all
}

/// Whether it is a constant that MLIR spells as it does `OpConstantNull`.
fn is_zero<'l>(line: &Line<'_>, defined: &impl Fn(&str) -> Option<&'l Line<'l>>) -> bool {
    match line.opcode {
        "OpConstantNull" | "OpConstantFalse" => true,
        "OpConstant" => matches!(line.operands[1], "0" | "0x0p+0"),
        "OpConstantComposite" => {
            line.operands[1..].iter().all(|it| defined(it).is_some_and(|it| is_zero(it, defined)))
        }
        _ => false,
    }
}

fn parse(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut annotations) = (Vec::<Line<'_>>::new(), Vec::new());
    let (mut function, mut block) = (None, None);
    let mut rest = text;
    while let Some(tokens) = next_line(&mut rest) {
        let (result, opcode, operands) = match tokens[..] {
            [result, "=", opcode, ref operands @ ..] => (Some(result), opcode, operands.to_vec()),
            [opcode, ref operands @ ..] => (None, opcode, operands.to_vec()),
            [] => continue,
        };
        // Debug information is compared, but not where it stands in its block.
        let is_debug_info = opcode == "OpExtInst" && operands[2].starts_with("Debug");
        if opcode.contains("Decorat") {
            annotations.push((opcode, operands));
            continue;
        } else if DEBUG.contains(&opcode) {
            continue;
        }
        let at = lines.len();
        let holder = match opcode {
            "OpFunction" | "OpGraphARM" => {
                (function, block) = (Some(at), None);
                None
            }
            "OpLabel" => block.replace(at).is_none().then_some(function).flatten(),
            "OpFunctionEnd" | "OpGraphEndARM" => function.take(),
            _ if opcode == "OpUndef" || is_debug_info => None,
            _ => function.and(block.or(function)),
        };
        let position = holder.map(|holder: usize| lines[holder].held.len());
        holder.into_iter().for_each(|holder: usize| lines[holder].held.push(at));
        let (held, decorations) = Default::default();
        lines.push(Line {
            result,
            opcode,
            operands,
            held,
            decorations,
            is_in_function: function.is_some(),
            position,
        });
    }
    let mut by_target = HashMap::<&str, BTreeSet<Vec<&str>>>::new();
    for (opcode, operands) in annotations {
        let Some((&target, rest)) = operands.split_first() else { continue };
        if opcode == "OpGroupDecorate" {
            let group = by_target.get(target).cloned().unwrap_or_default();
            rest.iter()
                .for_each(|&member| by_target.entry(member).or_default().extend(group.clone()));
        } else {
            by_target.entry(target).or_default().insert(rest.to_vec());
        }
    }
    for line in &mut lines {
        line.decorations = line.result.and_then(|id| by_target.remove(id)).unwrap_or_default();
    }
    lines
}

/// The tokens up to the next line break outside a string.
fn next_line<'t>(rest: &mut &'t str) -> Option<Vec<&'t str>> {
    let (mut tokens, mut start, mut is_quoted, mut is_escaped) = (Vec::new(), 0, false, false);
    for (at, byte) in rest.bytes().enumerate() {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        if !is_quoted && matches!(byte, b' ' | b'\n') {
            tokens.extend(Some(&rest[start..at]).filter(|token| !token.is_empty()));
            start = at + 1;
            if byte == b'\n' {
                *rest = &rest[start..];
                return Some(tokens);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::text_difference;

    const TEXT: &str = "OpDecorate %3 Flat\n%1 = OpTypeInt 32 0\n%2 = OpConstant %1 7\n%9 = OpConstant %1 8\n\
        %4 = OpFunction %1 None %1\n%5 = OpLabel\n%3 = OpISub %1 %2 %9\n%6 = OpNot %1 %2\nOpReturn\nOpFunctionEnd\n";

    #[test]
    fn other_ids_are_no_difference_and_all_else_is() {
        assert_eq!(text_difference(TEXT, &TEXT.replace("%2", "%77")), None);
        let swapped =
            ("%3 = OpISub %1 %2 %9\n%6 = OpNot %1 %2", "%6 = OpNot %1 %2\n%3 = OpISub %1 %2 %9");
        for (old, new) in
            [("%3 Flat", "%6 Flat"), ("%2 %9", "%9 %2"), (" 7", " 6"), ("32 0", "32 1"), swapped]
        {
            assert!(text_difference(TEXT, &TEXT.replace(old, new)).is_some(), "{old}");
        }
        let twins =
            TEXT.replace("%6 =", "%7 = OpVariable %1\n%8 = OpVariable %1\nOpStore %7 %2\n%6 =");
        assert!(text_difference(&twins, &twins.replace("Store %7", "Store %8")).is_some());
    }
}
