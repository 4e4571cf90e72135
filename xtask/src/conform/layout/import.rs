//! Datalayout strings as specs, against `mlir-translate --import-llvm`.
//!
//! Where the reference misreads a string, the right entries are those that it gives for the same
//! string without the parts that it misreads, and those parts under Ashlar's own keys.

use std::collections::BTreeMap;

use dlti::LayoutSpec;
use ir_attrs::Context;
use llvm_dl::DataLayout;

use super::llvm::{header, judge, round_trip};
use super::{context, strings};
use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Row};
use crate::reference::Status;

const MISREAD: &str = "the reference keeps the first of two tokens, or drops a pointer with flags";
const OWN_PREFIX: &str = "\"llvm_dl.";

/// One line for each entry of a spec.
fn entry_lines(ctx: &Context, spec: ir_attrs::Attr) -> Result<Vec<String>> {
    let spec = spec.downcast::<LayoutSpec>(ctx).ok_or("not a spec")?;
    let line =
        |entry: &dlti::Entry| format!("{} = {}", entry.key.describe(ctx), entry.value.display(ctx));
    Ok(spec.entries().iter().map(line).collect())
}

fn reference_entries(harness: &Harness, ctx: &Context, text: &str) -> Result<Option<Vec<String>>> {
    let module = harness.reference.run("mlir-translate-22", &["--import-llvm"], header(text))?;
    let module = module.text();
    let Some((_, rest)) = module.split_once("dlti.dl_spec = ") else { return Ok(None) };
    let (spec, _) = rest.split_once(", llvm.").ok_or("the spec has no end")?;
    entry_lines(ctx, ctx.parse_attr(spec)?).map(Some)
}

/// A valid string, split by plain text handling that shares nothing with `llvm-dl`.
#[derive(Default)]
struct Split {
    /// One token for each thing that the reference can import, by the name of that thing.
    tokens: BTreeMap<String, String>,
    /// The values of the other entries, by their keys after `llvm_dl.`.
    own: BTreeMap<String, String>,
}

impl Split {
    fn of(text: &str) -> Result<Self> {
        let (mut split, mut non_integral) = (Self::default(), Vec::new());
        for token in text.split('-').filter(|token| !token.is_empty()) {
            let (head, fields) = token.split_once(':').unwrap_or((token, ""));
            let mut last_wins = |thing: &str| split.tokens.insert(thing.into(), token.into());
            match head.split_at(1) {
                ("s", _) => None,
                ("e" | "E", _) => last_wins("e"),
                ("i", _) | ("f", "16" | "32" | "64" | "80" | "128") => last_wins(head),
                ("f", width) => split.own.insert(format!("float.{width}"), alignments(fields)?),
                ("v", width) => split.own.insert(format!("vector.{width}"), alignments(fields)?),
                ("a", _) => split.own.insert("aggregate".into(), alignments(fields)?),
                ("n", "i") => {
                    non_integral.extend(numbers(fields)?);
                    None
                }
                ("n", _) => {
                    let list = split.tokens.get("n").map(|list| format!("{list}:{}", &token[1..]));
                    split.tokens.insert("n".into(), list.unwrap_or(token.into()))
                }
                ("p", rest) => {
                    split.pointer(rest, fields);
                    None
                }
                (letter, _) => last_wins(letter),
            };
        }
        non_integral.sort_unstable();
        non_integral.dedup();
        if !non_integral.is_empty() {
            let list = Vec::from_iter(non_integral.iter().map(u32::to_string)).join(", ");
            split.own.insert("non_integral".into(), format!("array<i32: {list}>"));
        }
        Ok(split)
    }

    /// `head` is what stands between `p` and the first colon.
    fn pointer(&mut self, head: &str, fields: &str) {
        let (head, name) = head.split_once('(').unwrap_or((head, ""));
        let space = head.trim_start_matches(['u', 'e']).parse::<u32>().unwrap_or(0);
        let flags: String = "ue".chars().filter(|&flag| head.contains(flag)).collect();
        self.tokens.insert(format!("p{space}"), format!("p{space}:{fields}"));
        for (key, text) in
            [("pointer_flags", &*flags), ("address_space_name", name.trim_end_matches(')'))]
        {
            let key = format!("{key}.{space}");
            match text {
                "" => self.own.remove(&key),
                _ => self.own.insert(key, format!("{text:?}")),
            };
        }
    }
}

fn numbers(fields: &str) -> Result<Vec<u32>> {
    Ok(fields.split(':').map(str::parse).collect::<Result<_, _>>()?)
}

/// An alignment of zero means a byte.
fn alignments(fields: &str) -> Result<String> {
    let bits = numbers(fields)?;
    Ok(match [bits[0].max(8), bits[bits.len() - 1].max(8)] {
        [abi, preferred] if abi == preferred => format!("dense<{abi}> : vector<2xi64>"),
        both => format!("dense<{both:?}> : vector<2xi64>"),
    })
}

fn sorted(mut lines: Vec<String>) -> String {
    lines.sort();
    lines.join("\n")
}

fn grade(harness: &Harness, text: &str) -> Result<Outcome> {
    let (ctx, layout) = (context(), DataLayout::parse(text)?);
    if let Some(lost) = layout.diff(&round_trip(&layout)?).first() {
        let outcome = Outcome::wrong(format!("export changes {}", lost.subject));
        return Ok(outcome.with(&lost.left, &lost.right));
    }
    let module = llvm_dl::import_module(&ctx, &layout)?.print(&Default::default())?;
    let back = harness.reference.run("mlir-translate-22", &["--mlir-to-llvmir"], &module)?;
    if back.status != Status::Success || !(text.is_empty() || back.text().contains(&header(text))) {
        let outcome = Outcome::wrong("the reference does not take our module");
        return Ok(outcome.with(back.stderr, module));
    }

    let mut ours = entry_lines(&ctx, llvm_dl::import(&ctx, &layout)?)?;
    // This one holds no fact of the string. `layout/llvm-rules` shows that it does its job.
    ours.retain(|line| !line.contains("llvm_dl.implicit_i1"));
    let split = Split::of(text)?;
    let plain = Vec::from_iter(split.tokens.into_values()).join("-");
    let mut right = reference_entries(harness, &ctx, &plain)?.ok_or("a plain string fails")?;
    right.extend(split.own.iter().map(|(key, value)| format!("{OWN_PREFIX}{key}\" = {value}")));
    let (right, actual) = (sorted(right), sorted(ours.clone()));
    if right != actual {
        return Ok(Outcome::of_texts(&right, &actual));
    }

    ours.retain(|line| !line.starts_with(OWN_PREFIX));
    Ok(match reference_entries(harness, &ctx, text)? {
        None => Outcome::new(Grade::ReferenceFault, "the reference cannot import a valid string"),
        Some(theirs) if sorted(theirs.clone()) == sorted(ours.clone()) => {
            Outcome::of_texts(&theirs.join("\n"), &ours.join("\n"))
        }
        Some(theirs) => {
            Outcome::new(Grade::ReferenceFault, MISREAD).with(theirs.join("\n"), ours.join("\n"))
        }
    })
}

/// Import gives the right entries, the reference takes our module, and export loses nothing.
pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let cases = strings::rustc_and_random(&mut harness.rng("datalayout import"), 200)?;
    judge(row, &cases, |Case { input, .. }| grade(harness, input));
    Ok(())
}
