//! Runs the commands that the README and the pages under docs/ show.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines after it are what
//! it prints, where a line of `...` stands for any lines. In an `sh` block, each `ashlar` command
//! must succeed. The commands of a page share a folder that holds a copy of examples/.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const WAYS_TO_RUN: &[&str] =
    &["cargo run --release -- ", "cargo run -q --release -- ", "cargo run -- "];

#[derive(Debug, PartialEq)]
struct Step {
    command: String,
    /// What it prints, if the page says.
    printed: Option<Vec<String>>,
}

fn steps(page: &str) -> Vec<Step> {
    let page = WAYS_TO_RUN.iter().fold(page.to_owned(), |page, way| page.replace(way, "ashlar "));
    let mut steps: Vec<Step> = Vec::new();
    for block in page.split("\n```").skip(1).step_by(2) {
        let block = block.replace("\\\n", " ");
        let mut lines = block.lines();
        let language = lines.next();
        for line in lines {
            match (language, line.strip_prefix("$ "), steps.last_mut()) {
                (Some("console"), Some(command), _) => {
                    steps.push(Step { command: command.into(), printed: Some(Vec::new()) })
                }
                (Some("console"), None, Some(Step { printed: Some(printed), .. })) => {
                    printed.push(line.trim_end().into())
                }
                (Some("sh"), ..) if line.starts_with("ashlar ") => {
                    steps.push(Step { command: line.into(), printed: None })
                }
                _ => {}
            }
        }
    }
    steps
}

/// Blank lines at the end do not count.
fn matches(expected: &[String], actual: &[&str]) -> bool {
    match (expected, actual) {
        ([any, rest @ ..], _) if any.trim() == "..." => {
            (0..=actual.len()).any(|skip| matches(rest, &actual[skip..]))
        }
        ([first, rest @ ..], [line, lines @ ..]) => {
            first == line.trim_end() && matches(rest, lines)
        }
        _ => expected.iter().all(String::is_empty) && actual.iter().all(|line| line.is_empty()),
    }
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn commands_print_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_ashlar")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let readmes = files_in("crates").chain([ROOT.into()]).map(|folder| folder.join("README.md"));
    let (mut count, mut faults) = (0, Vec::new());
    for page in files_in("docs").chain(readmes).filter(|page| page.is_file()) {
        let folder = tempfile::tempdir().unwrap();
        let examples = folder.path().join("examples");
        fs::create_dir(&examples).unwrap();
        for example in files_in("examples") {
            fs::copy(&example, examples.join(example.file_name().unwrap())).unwrap();
        }
        for Step { command, printed } in steps(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {command}")])
                .current_dir(&folder)
                .stdin(Stdio::null());
            let output = shell.env("PATH", &path).env("NO_COLOR", "1").output().unwrap();
            let text = String::from_utf8_lossy(&output.stdout);
            if !printed.map_or(output.status.success(), |printed| {
                matches(&printed, &Vec::from_iter(text.lines()))
            }) {
                faults.push(format!("{}: $ {command}\n{text}", page.display()));
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 5, "only {count} commands were found");
}

#[test]
fn only_an_ellipsis_skips_lines() {
    let expected = steps("text\n```console\n$ cargo run -- opt\na\n...\nd\n```\n").remove(0);
    assert_eq!(expected.command, "ashlar opt");
    let printed = expected.printed.unwrap();
    assert!(matches(&printed, &["a", "b", "c", "d", ""]));
    assert!(!matches(&printed, &["a", "d", "e"]));
    assert!(!matches(&printed, &["b", "d"]));
}
