//! The scoreboard, and the files that help to debug a case.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use clap::ValueEnum;

use super::{Case, Grade, Outcome, Row};
use crate::Result;

/// The most cases of one row and grade that get files.
const FILES: usize = 400;
/// The most reasons that the scoreboard lists for a row.
const REASONS: usize = 12;
const DIFF_LINES: usize = 30;
const LINE_CHARS: usize = 220;

pub fn print_heading() {
    println!(
        "{:<28}{:>8}{:>11}{:>14}{:>17}{:>13}{:>8}",
        "row", "cases", "identical", "same meaning", "reference fault", "not covered", "wrong"
    );
}

pub fn print_counts(name: &str, row: &Row) {
    let counts: Vec<_> = Grade::value_variants().iter().map(|&grade| row.count(grade)).collect();
    let columns: String = counts
        .iter()
        .zip([11, 14, 17, 13, 8])
        .map(|(count, width)| format!("{count:>width$}"))
        .collect();
    println!("{name:<28}{:>8}{columns}", counts.iter().sum::<usize>());
    row.notes().iter().for_each(|note| println!("    {note}"));
}

/// Writes the cases of `grade` under `folder`, with an index, and returns the index's lines.
pub fn write_cases(folder: &Path, row: &Row, grade: Grade) -> Result<Vec<String>> {
    let groups = groups(row, grade);
    if groups.is_empty() {
        return Ok(Vec::new());
    }
    let folder = folder.join(grade.to_possible_value().expect("no grade is skipped").get_name());
    fs::create_dir_all(&folder)?;
    for (case, outcome) in in_turns(&groups).take(FILES) {
        let write = |extension, text| {
            fs::write(folder.join(format!("{}.{extension}", file_stem(case))), text)
        };
        write("mlir", case.input.clone())?;
        write("diff", format!("{}\n{}", outcome.reason, diff(outcome)?))?;
    }
    let line = |group: &Vec<&(Case, Outcome)>| {
        let (case, outcome) = group[0];
        format!("{:>6} x {} [{}]", group.len(), shorten(&outcome.reason), file_stem(case))
    };
    let lines: Vec<_> = groups.iter().map(line).collect();
    fs::write(folder.join("index.txt"), lines.join("\n") + "\n")?;
    Ok(lines)
}

pub fn print_reasons(lines: &[String]) {
    lines.iter().take(REASONS).for_each(|line| println!("{line}"));
    if lines.len() > REASONS {
        println!("       and {} more reasons", lines.len() - REASONS);
    }
}

/// Prints up to `limit` cases of `grade`, with as many different reasons as there are.
pub fn print_cases(row: &Row, grade: Grade, limit: usize) -> Result<()> {
    for (case, outcome) in in_turns(&groups(row, grade)).take(limit) {
        println!("\n=== {}: {}", file_stem(case), shorten(&outcome.reason));
        let input =
            if case.input.lines().count() <= DIFF_LINES / 2 { case.input.as_str() } else { "" };
        let diff = diff(outcome)?;
        input
            .lines()
            .chain(diff.lines().take(DIFF_LINES))
            .for_each(|line| println!("{}", shorten(line)));
    }
    Ok(())
}

/// The cases by kind of reason: the commonest kind first, and the shortest input first in each.
fn groups(row: &Row, grade: Grade) -> Vec<Vec<&(Case, Outcome)>> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    row.graded(grade).for_each(|entry| {
        by_kind.entry(crate::kind_of_message(&entry.1.reason)).or_default().push(entry)
    });
    let mut groups: Vec<_> = by_kind.into_values().collect();
    groups.iter_mut().for_each(|group| group.sort_by_key(|(case, _)| case.input.len()));
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

/// The first item of every group, then the second of every group, and so on.
fn in_turns<T: Copy>(groups: &[Vec<T>]) -> impl Iterator<Item = T> {
    let turns = 0..groups.first().map_or(0, Vec::len);
    turns.flat_map(move |turn| groups.iter().filter_map(move |group| group.get(turn).copied()))
}

fn file_stem(case: &Case) -> String {
    case.name.replace(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c), "_")
}

fn shorten(line: &str) -> &str {
    line.char_indices().nth(LINE_CHARS).map_or(line, |(end, _)| &line[..end])
}

fn diff(outcome: &Outcome) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let sides = [("reference", &outcome.expected), ("ashlar", &outcome.actual)];
    let mut command = Command::new("diff");
    command.args(["-a", "-U1"]).current_dir(&folder);
    for (name, text) in sides {
        fs::write(folder.path().join(name), text)?;
        command.args(["--label", name, name]);
    }
    let output = command.output().map_err(|error| format!("cannot run `diff`: {error}"))?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
