//! Input from other releases of MLIR, which the reference refuses or damages and Ashlar keeps.

use std::collections::BTreeSet;

use ir_attrs::{Context, Limits};
use ir_ops::def::lookup_op;

use super::{Case, Grade, Harness, Outcome, Row, RowDef, ours};
use crate::Result;
use crate::reference::{Answer, GENERIC};

pub const ROWS: &[RowDef] = &[RowDef { name: "newer/properties", run: on_seeds }];

/// The folders whose files hold every op between them.
const SEEDS: &[&str] = &["xtask/src/conform", "crates/spirv-attrs/tests/ops/inputs"];

/// It sorts before every real name.
const PROPERTY: &str = "A_newer = 7 : i32";

fn on_seeds(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut pieces = Vec::new();
    for folder in SEEDS {
        for path in crate::mlir_files(&crate::root().join(folder))? {
            let (text, name) = (std::fs::read_to_string(&path)?, path.file_stem());
            let name = name.unwrap_or_default().display();
            let numbered = text.split("// -----").enumerate();
            pieces.extend(numbered.map(|(at, piece)| Case::new(format!("{name}-{at}"), piece)));
        }
    }
    let answers = pieces.iter().zip(harness.reference.opt(&[GENERIC], &pieces)?);
    let generic =
        answers.filter_map(|(piece, answer)| Some(Case::new(&piece.name, answer.text()?)));
    run_on_each_op(row, &generic.collect::<Vec<_>>(), |names| names)
}

/// Runs on one op of each piece. `pieces` are as the reference prints them in generic form.
pub fn run(harness: &Harness, row: &mut Row, pieces: &[Case]) -> Result<()> {
    let mut rng = harness.rng("newer");
    run_on_each_op(row, pieces, |names| match names.is_empty() {
        true => names,
        false => vec![*rng.pick(&names)],
    })
}

/// Gives all ops of one name a new property. The piece must still be accepted, and come through
/// the custom syntax with nothing changed.
fn run_on_each_op(
    row: &mut Row,
    pieces: &[Case],
    mut choose: impl FnMut(Vec<&str>) -> Vec<&str>,
) -> Result<()> {
    let ctx = ashlar::context(Limits::default());
    let mut cases = Vec::new();
    for (piece, ours) in pieces.iter().zip(through_custom_syntax(pieces)?) {
        // Custom syntax leaves out defaults and folds constants, so not every piece can serve.
        if ours.text() != Some(&piece.input) {
            continue;
        }
        let heads = piece.input.lines().filter_map(|line| head(&ctx, line));
        let names: BTreeSet<_> = heads.map(|(name, _)| name).collect();
        for name in choose(names.into_iter().collect()) {
            let lines = piece.input.split_inclusive('\n');
            let text: String = lines.map(|line| with_property(&ctx, line, name)).collect();
            cases.push(Case::new(format!("{}-{name}", piece.name), text));
        }
    }
    for (case, answer) in cases.iter().zip(through_custom_syntax(&cases)?) {
        row.record(case, Outcome::of_texts(&case.input, &answer.to_string()));
    }
    Ok(())
}

/// The generic form of what Ashlar prints for each case.
fn through_custom_syntax(cases: &[Case]) -> Result<Vec<Answer>> {
    let custom = ours::opt(&[], cases)?;
    let printed: Vec<_> = custom.iter().map(|answer| Case::new("", answer.to_string())).collect();
    let both = custom.into_iter().zip(ours::opt(&[GENERIC], &printed)?);
    Ok(both
        .map(|(custom, generic)| if custom.text().is_some() { generic } else { custom })
        .collect())
}

/// The name of the registered op that starts on `line`, and where its properties would stand.
fn head<'a>(ctx: &Context, line: &'a str) -> Option<(&'a str, usize)> {
    let (before, rest) = line.split_once('"')?;
    let (name, rest) = rest.split_once("\"(")?;
    let is_op = before.trim().is_empty() || before.trim_start().starts_with('%');
    lookup_op(ctx, name).filter(|_| is_op)?;
    let (_, rest) = rest.split_once(')')?;
    let rest = if rest.starts_with('[') { rest.split_once(']')?.1 } else { rest };
    Some((name, line.len() - rest.len()))
}

fn with_property(ctx: &Context, line: &str, name: &str) -> String {
    let Some((_, end)) = head(ctx, line).filter(|head| head.0 == name) else { return line.into() };
    let (head, rest) = line.split_at(end);
    match rest.strip_prefix(" <{") {
        Some(rest) => format!("{head} <{{{PROPERTY}, {rest}"),
        None => format!("{head} <{{{PROPERTY}}}>{rest}"),
    }
}

impl Harness {
    /// Grades again what the reference refuses and Ashlar keeps with a warning. The reference can
    /// read those ops once they are moved to a dialect that it lacks, and must then find the same
    /// IR in the input and in our output.
    pub(super) fn grade_kept(
        &self,
        direct: &[&str],
        read_back: &[&str],
        cases: &[Case],
        expected: &[Answer],
        actual: &[Answer],
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let (mut indices, mut inputs, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for (index, case) in cases.iter().enumerate() {
            let (Answer::Refused { .. }, Some(output)) = (&expected[index], actual[index].text())
            else {
                continue;
            };
            let spellings = kept_spellings(&case.input);
            let moved = |text: &str| {
                spellings.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
            };
            if !spellings.is_empty() {
                indices.push(index);
                inputs.push(moved(&case.input));
                outputs.push(moved(output));
            }
        }
        let (inputs, outputs) =
            (self.reference.opt(direct, &inputs)?, self.reference.opt(read_back, &outputs)?);
        for ((&index, input), output) in indices.iter().zip(inputs).zip(outputs) {
            if input.text().is_some() && input == output {
                outcomes[index] = Outcome::new(Grade::SameMeaning, "kept, as from another release")
                    .with(&expected[index], &actual[index]);
            }
        }
        Ok(())
    }
}

/// The spelling of each thing in `input` that Ashlar warns of and keeps, with its spelling in a
/// dialect that nobody knows.
fn kept_spellings(input: &str) -> BTreeSet<(String, String)> {
    let ctx = ashlar::context(Limits::default());
    let Ok(module) = ir_ops::parse(&ctx, input, &Default::default()) else {
        return BTreeSet::new();
    };
    let warnings = module.verify(&Default::default()).unwrap_or_default();
    let is_warned_of = |name: &&str| warnings.iter().any(|it| it.message().contains(name));
    let names = module.root().walk().filter(|op| op.is_unrecognized()).map(|op| op.name());
    names
        .filter(is_warned_of)
        .map(|name| (format!("\"{name}\""), format!("\"newer_{name}\"")))
        .collect()
}
