//! C and C++ through clang, MLIR's importer and our export. They must print what they printed before.

use std::collections::BTreeSet;

use xshell::{Shell, cmd};

use super::judge;
use crate::conform::{Case, Harness, Outcome, Row};
use crate::reference::DEBUGINFO;
use crate::{Result, parallel};

const PROGRAMS: &[(&str, &str)] = &[
    ("values.c", include_str!("values.c")),
    ("machine.c", include_str!("machine.c")),
    (ROUNDED_BY_MLIR, include_str!("precise.c")),
    ("unwinding.cpp", include_str!("unwinding.cpp")),
];
/// MLIR reads its numbers through `f64`, so only what it prints can judge it.
const ROUNDED_BY_MLIR: &str = "precise.c";
const LEVELS: [&[&str]; 3] = [&["-O0", "-g"], &["-O2"], &["-O2", "-g"]];

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let programs = PROGRAMS.iter().filter(|program| harness.selects(program.0));
    let builds = Vec::from_iter(programs.flat_map(|program| LEVELS.map(|level| (program, level))));
    let trips =
        parallel::map(&builds, |&(&(name, text), level)| round_trip(harness, name, text, level));
    let (mut cases, outcomes): (Vec<_>, Vec<_>) = trips.into_iter().collect::<Result<_>>()?;
    let ran = Vec::from_iter(
        cases.iter().map(|case| Case::new(format!("{}-run", case.name), &case.input)),
    );
    row.record_all(&ran, outcomes);
    cases.retain(|case| !case.name.starts_with(ROUNDED_BY_MLIR));
    judge::record_all(harness, row, &cases)
}

fn round_trip(
    harness: &Harness,
    name: &str,
    text: &str,
    level: &[&str],
) -> Result<(Case, Outcome)> {
    let language: &[&str] = if name.ends_with(".c") { &["-xc"] } else { &["-xc++", "-std=c++20"] };
    let common = ["-w", "-fdebug-compilation-dir=.", "-S", "-emit-llvm", "-o-", "-"];
    let original = harness
        .reference
        .run("clang-22", &[language, level, &common].concat(), text)?
        .into_result()?;
    let imported =
        harness.reference.run("mlir-translate-22", &["--import-llvm", DEBUGINFO], &original)?;
    let case =
        Case::new(format!("{name}{}", level.concat()), String::from_utf8(imported.into_result()?)?);

    let before = behaviour(&original)?;
    if before.printed.is_empty() || before.lines.is_empty() == level.contains(&"-g") {
        return Err(format!(
            "{} prints nothing, or has the wrong line table to begin with",
            case.name
        )
        .into());
    }
    let after =
        judge::export(&case.input)?.map_err(Into::into).and_then(|ours| behaviour(ours.as_bytes()));
    let outcome = match after {
        Err(error) => Outcome::wrong(error),
        Ok(after) if after.printed != before.printed => {
            Outcome::of_texts(&before.printed, &after.printed)
        }
        Ok(after) => {
            Outcome::of_texts(&format!("{:#?}", before.lines), &format!("{:#?}", after.lines))
        }
    };
    Ok((case, outcome))
}

pub struct Behaviour {
    pub printed: String,
    /// Each line and column in the line table.
    lines: BTreeSet<(u32, u32)>,
}

pub fn behaviour(module: &[u8]) -> Result<Behaviour> {
    let shell = Shell::new()?;
    let folder = shell.create_temp_dir()?;
    shell.change_dir(folder.path());
    shell.write_file("program.ll", module)?;
    cmd!(shell, "clang-22 -w -fverify-intermediate-code program.ll -lstdc++ -lm -o program")
        .quiet()
        .run()?;
    let program = folder.path().join("program");
    let table = cmd!(shell, "llvm-dwarfdump-22 --debug-line {program}").read()?;
    let rows = table.lines().filter(|row| row.starts_with("0x")).filter_map(|row| {
        let mut numbers = row.split_whitespace().skip(1).map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    });
    Ok(Behaviour {
        printed: cmd!(shell, "{program}").read()?,
        lines: rows.filter(|row| row.0 != 0).collect(),
    })
}
