//! Input from other releases of MLIR, which the reference refuses or damages and Ashlar keeps.

mod kept;
mod values;

use std::collections::BTreeSet;

use ir_attrs::{Context, Limits};
use ir_ops::def::lookup_op;

use super::{Case, Harness, Outcome, Row, RowDef, ours};
use crate::Result;
use crate::reference::{Answer, GENERIC};

pub const ROWS: &[RowDef] = &[
    RowDef {
        name: "newer/properties",
        run: |harness, row| run_on_each_op(row, &seeds(harness)?, |names| names),
    },
    RowDef { name: "newer/values", run: |harness, row| values::run(row, &seeds(harness)?) },
];

/// The folders whose files hold every op between them.
const SEEDS: &[&str] = &["xtask/src/conform", "crates/spirv-attrs/tests/ops/inputs"];

/// It sorts before every real name.
const PROPERTY: &str = "A_newer = 7 : i32";

/// The seeds, as the reference prints them in generic form.
fn seeds(harness: &Harness) -> Result<Vec<Case>> {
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
    Ok(generic.collect())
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
