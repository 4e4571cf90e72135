//! Rows for a folder of real files, whose pieces are separated by `// -----`.

mod bytecode;
mod dialects;
mod passes;
mod shares;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use dialects::Area;
use shares::Shares;

use super::aliases::has_undefined_alias;
use super::{Case, Grade, Harness, Outcome, Refusals, Row, RowDef, ours};
use crate::Result;
use crate::reference::{Answer, DEBUGINFO, GENERIC};
use crate::rng::Rng;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "corpus/generic", run: |harness, row| reprinted(harness, row, &[GENERIC]) },
    RowDef {
        name: "corpus/debuginfo",
        run: |harness, row| reprinted(harness, row, &[GENERIC, DEBUGINFO]),
    },
    RowDef { name: "corpus/implicit-locations", run: implicit_locations },
    RowDef { name: "corpus/generic-to-custom", run: generic_to_custom },
    RowDef { name: "corpus/typed-host", run: |harness, row| as_typed(harness, row, Area::Host) },
    RowDef {
        name: "corpus/typed-memref",
        run: |harness, row| as_typed(harness, row, Area::Memref),
    },
    RowDef { name: "corpus/typed-dlti", run: |harness, row| as_typed(harness, row, Area::Dlti) },
    RowDef { name: "corpus/typed-spirv", run: |harness, row| as_typed(harness, row, Area::Spirv) },
    RowDef {
        name: "corpus/typed-locations",
        run: |harness, row| as_typed_with(harness, row, &[DEBUGINFO]),
    },
    RowDef {
        name: "corpus/typed-local-scope",
        run: |harness, row| as_typed_with(harness, row, LOCAL_AND_ELIDED),
    },
    RowDef {
        name: "corpus/newer-properties",
        run: |harness, row| super::newer::run(harness, row, &printed(harness, &[GENERIC])?),
    },
    RowDef {
        name: "corpus/loaded-nvvm",
        run: |harness, row| super::loaded::nvvm(harness, row, &printed(harness, &[GENERIC])?),
    },
    RowDef {
        name: "corpus/loaded-others",
        run: |harness, row| super::loaded::others(harness, row, &printed(harness, &[GENERIC])?),
    },
    RowDef { name: "corpus/bytecode-read", run: bytecode::read },
    RowDef { name: "corpus/bytecode-write", run: bytecode::write },
    RowDef { name: "corpus/bytecode-versions", run: bytecode::older_versions },
    RowDef { name: "corpus/spirv-modules", run: spirv_modules },
    RowDef { name: "corpus/linalg", run: |harness, row| with_shares(harness, row, Area::Linalg) },
    RowDef { name: "corpus/vector", run: |harness, row| with_shares(harness, row, Area::Vector) },
    RowDef { name: "corpus/llvm", run: |harness, row| with_shares(harness, row, Area::Llvm) },
    RowDef { name: "corpus/gpu", run: |harness, row| with_shares(harness, row, Area::Gpu) },
    RowDef { name: "corpus/tosa", run: |harness, row| with_shares(harness, row, Area::Tosa) },
    RowDef { name: "corpus/data", run: |harness, row| with_shares(harness, row, Area::Data) },
    RowDef {
        name: "corpus/forms-linalg",
        run: |harness, row| in_other_forms(harness, row, Area::Linalg),
    },
    RowDef {
        name: "corpus/forms-vector",
        run: |harness, row| in_other_forms(harness, row, Area::Vector),
    },
    RowDef {
        name: "corpus/forms-llvm",
        run: |harness, row| in_other_forms(harness, row, Area::Llvm),
    },
    RowDef {
        name: "corpus/forms-gpu",
        run: |harness, row| in_other_forms(harness, row, Area::Gpu),
    },
    RowDef {
        name: "corpus/forms-tosa",
        run: |harness, row| in_other_forms(harness, row, Area::Tosa),
    },
    RowDef {
        name: "corpus/forms-data",
        run: |harness, row| in_other_forms(harness, row, Area::Data),
    },
    RowDef { name: "corpus/export", run: exported },
    RowDef {
        name: "corpus/pass-cse",
        run: |harness, row| passes::same_text(harness, row, &["--cse"], ""),
    },
    RowDef {
        name: "corpus/pass-symbol-dce",
        run: |harness, row| passes::same_text(harness, row, &["--symbol-dce"], ""),
    },
    RowDef {
        name: "corpus/pass-strip-debuginfo",
        run: |harness, row| passes::same_text(harness, row, &["--strip-debuginfo", DEBUGINFO], ""),
    },
    RowDef {
        name: "corpus/pass-reconcile",
        run: |harness, row| {
            passes::same_text(harness, row, &["--reconcile-unrealized-casts"], "unrealized")
        },
    },
    RowDef { name: "corpus/pass-canonicalize", run: passes::canonicalize },
    RowDef { name: "corpus/pass-canonicalize-others", run: passes::canonicalize_others },
    RowDef { name: "corpus/test-dialect", run: with_test_dialect },
    RowDef {
        name: "corpus/lowered",
        run: |harness, row| {
            let pieces = pieces_where(harness, |area| area <= Area::Dlti || area == Area::Vector)?;
            super::lowering::record_all(harness, row, &pieces)
        },
    },
    RowDef { name: "corpus/targets", run: shares::against_targets },
];

const LOCAL_AND_ELIDED: &[&str] = &[
    "--mlir-print-local-scope",
    "--mlir-elide-elementsattrs-if-larger=6",
    "--mlir-print-elementsattrs-with-hex-if-larger=2",
];

pub struct Corpus {
    /// Each is named by its file and the line on which it starts.
    pub(super) pieces: Vec<Case>,
    pub(super) folder: PathBuf,
    areas: OnceLock<Vec<Area>>,
}

impl Corpus {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut pieces = Vec::new();
        for path in crate::mlir_files(folder)? {
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            let name = path.strip_prefix(folder)?.with_extension("");
            let mut line = 1;
            for piece in text.split("// -----") {
                pieces.push(Case::new(format!("{}:{line}", name.display()), piece));
                line += piece.matches('\n').count();
            }
        }
        if pieces.is_empty() {
            return Err(format!("there is no .mlir file under {}", folder.display()).into());
        }
        Ok(Self { pieces, folder: folder.to_owned(), areas: OnceLock::new() })
    }

    /// Tells this corpus from others, whose scores differ.
    pub fn fingerprint(&self) -> u32 {
        let mix = |rng: Rng, piece: &Case| rng.fork(&piece.input.len().to_string());
        self.pieces.iter().fold(Rng::new(0), mix).bits() as u32
    }
}

fn corpus(harness: &Harness) -> Result<&Corpus> {
    Ok(harness.corpus.as_ref().ok_or("this row needs --corpus")?)
}

/// Each accepted piece as the reference prints it under `flags`.
fn printed(harness: &Harness, flags: &[&str]) -> Result<Vec<Case>> {
    printed_of(harness, flags, &pieces_where(harness, |area| area != Area::Hlo)?)
}

fn printed_of(harness: &Harness, flags: &[&str], pieces: &[Case]) -> Result<Vec<Case>> {
    let answers = pieces.iter().zip(harness.reference.opt(flags, pieces)?);
    Ok(answers.filter_map(|(piece, answer)| Some(Case::new(&piece.name, answer.text()?))).collect())
}

/// The pieces that have ops of the `llvm` dialect and of no other, as LLVM IR.
fn exported(harness: &Harness, row: &mut Row) -> Result<()> {
    let pieces = pieces_where(harness, |area| area >= Area::Llvm && area != Area::Hlo)?;
    let is_llvm_alone = |generic: &str| {
        let starts =
            generic.lines().filter_map(|line| Some(line.split_once("\"(")?.0.rsplit_once('"')?.1));
        let mut names = starts.filter(|&name| name != "builtin.module").peekable();
        names.peek().is_some() && names.all(|name| name.starts_with("llvm."))
    };
    let answers = harness.reference.opt(&[GENERIC], &pieces)?;
    let chosen =
        pieces.into_iter().zip(answers).filter(|(_, it)| it.text().is_some_and(is_llvm_alone));
    super::export::record_all(harness, row, &Vec::from_iter(chosen.map(|(piece, _)| piece)))
}

fn reprinted(harness: &Harness, row: &mut Row, flags: &[&str]) -> Result<()> {
    read_printed(harness, row, &printed(harness, flags)?, flags)
}

/// The input has no locations, so each op and argument gets its place in the text.
fn implicit_locations(harness: &Harness, row: &mut Row) -> Result<()> {
    read_printed(harness, row, &printed(harness, &[GENERIC])?, &[GENERIC, DEBUGINFO])
}

/// An op whose syntax Ashlar lacks stays generic, so some pieces only keep their meaning.
fn generic_to_custom(harness: &Harness, row: &mut Row) -> Result<()> {
    read_printed(harness, row, &printed(harness, &[GENERIC])?, &[])
}

/// Real `spirv.module` ops nearly always stand among `gpu` ops. Here each stands alone.
fn spirv_modules(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut cases = Vec::new();
    for piece in printed(harness, &["--mlir-print-local-scope"])? {
        let mut lines = piece.input.split_inclusive('\n').enumerate();
        while let Some((number, first)) =
            lines.find(|(_, line)| line.trim_start().starts_with("spirv.module"))
        {
            let indent = " ".repeat(first.len() - first.trim_start().len() + 1);
            let body: String = lines
                .by_ref()
                .map(|(_, line)| line)
                .take_while(|line| line.starts_with(&indent))
                .collect();
            cases.push(Case::new(format!("{}+{number}", piece.name), format!("{first}{body}}}\n")));
        }
    }
    read_printed(harness, row, &cases, &[])
}

fn read_printed(harness: &Harness, row: &mut Row, cases: &[Case], flags: &[&str]) -> Result<()> {
    row.record_all(cases, harness.compare_on_printed(flags, cases)?);
    Ok(())
}

fn as_typed(harness: &Harness, row: &mut Row, area: Area) -> Result<()> {
    let cases = pieces_of(harness, area)?;
    let expected = harness.reference.opt(&[], &cases)?;
    let outcomes =
        harness.grade(&[], &cases, &expected, &ours::opt(&[], &cases)?, Refusals::SameLine)?;
    let accepted = expected.iter().filter_map(Answer::text).count();
    row.note(format!("the reference accepts {accepted} of these"));
    row.record_all(&cases, outcomes);
    Ok(())
}

/// An area in which Ashlar may let a fault pass. One that it has as tables may also lack syntax.
fn with_shares(harness: &Harness, row: &mut Row, area: Area) -> Result<()> {
    let cases = pieces_of(harness, area)?;
    let (expected, actual) = (harness.reference.opt(&[], &cases)?, ours::opt(&[], &cases)?);
    let mut outcomes = harness.grade(&[], &cases, &expected, &actual, Refusals::AnyLine)?;
    for (outcome, answers) in outcomes.iter_mut().zip(expected.iter().zip(&actual)) {
        let is_gap = match answers {
            (Answer::Refused { .. }, Answer::Accepted(_)) => outcome.grade == Grade::Wrong,
            (Answer::Accepted(_), Answer::Refused { .. }) => area == Area::Data,
            _ => false,
        };
        if is_gap {
            outcome.grade = Grade::NotCovered;
        }
    }
    let shares = Shares::of(expected.iter().zip(&actual));
    row.note(format!("of those that the reference accepts, {} print the same", shares.printed));
    row.note(format!("of those that it refuses, {} are refused", shares.refused));
    row.record_all(&cases, outcomes);
    Ok(())
}

/// The pieces that both sides accept, under each printing flag and from their generic form.
fn in_other_forms(harness: &Harness, row: &mut Row, area: Area) -> Result<()> {
    let pieces = pieces_of(harness, area)?;
    let (expected, actual) = (harness.reference.opt(&[], &pieces)?, ours::opt(&[], &pieces)?);
    let is_read =
        |&(index, _): &(usize, _)| expected[index].text().and(actual[index].text()).is_some();
    let read: Vec<&Case> = pieces.iter().enumerate().filter(is_read).map(|(_, it)| it).collect();
    let named =
        |form: &str, piece: &Case| Case::new(format!("{}-{form}", piece.name), &piece.input);

    for (form, flags) in
        [("generic", &[GENERIC][..]), ("located", &[DEBUGINFO]), ("local", LOCAL_AND_ELIDED)]
    {
        let cases = Vec::from_iter(read.iter().map(|piece| named(form, piece)));
        row.record_all(&cases, compare_with_aliases(harness, flags, &cases)?);
    }
    let generic = printed_of(harness, &[GENERIC], &pieces)?;
    let cases = Vec::from_iter(generic.iter().map(|piece| named("from-generic", piece)));
    read_printed(harness, row, &cases, &[])
}

/// The pieces of the dialects below `ir-dialects`, printed under `flags`.
fn as_typed_with(harness: &Harness, row: &mut Row, flags: &[&str]) -> Result<()> {
    let cases = pieces_where(harness, |area| area <= Area::Spirv)?;
    row.record_all(&cases, compare_with_aliases(harness, flags, &cases)?);
    Ok(())
}

/// Compares, and does not hold it against Ashlar that it defines each alias that it prints.
fn compare_with_aliases(harness: &Harness, flags: &[&str], cases: &[Case]) -> Result<Vec<Outcome>> {
    let mut outcomes = harness.compare(flags, cases, Refusals::AnyLine)?;
    for (case, outcome) in cases.iter().zip(&mut outcomes) {
        let dangles = |output| has_undefined_alias(&case.input, output);
        if outcome.reason == "another meaning"
            && dangles(&outcome.expected)
            && !dangles(&outcome.actual)
        {
            outcome.grade = Grade::ReferenceFault;
            outcome.reason = "the reference drops the definition of an alias that it prints".into();
        } else if outcome.reason == "another meaning"
            && flags.contains(&DEBUGINFO)
            && keeps_what_the_reference_drops(harness, case, outcome)?
        {
            outcome.grade = Grade::ReferenceFault;
            outcome.reason = "the reference's syntax drops a part of an op".into();
        }
    }
    Ok(outcomes)
}

/// Whether our output, and not the reference's, has the input's ops and their locations. Those of
/// block arguments don't count, since a loop's syntax has no room for them on either side.
fn keeps_what_the_reference_drops(
    harness: &Harness,
    case: &Case,
    outcome: &Outcome,
) -> Result<bool> {
    let texts = [&case.input, &outcome.actual, &outcome.expected];
    let plain = harness.reference.opt(&[GENERIC], &texts)?;
    let located =
        harness.reference.opt(&[GENERIC, DEBUGINFO, "--mlir-print-local-scope"], &texts[..2])?;
    let ops = |index: usize| {
        let lines = located[index].text()?.lines();
        Some(Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with('^'))))
    };
    Ok(plain[0] == plain[1] && plain[0] != plain[2] && ops(0).is_some() && ops(0) == ops(1))
}

/// Ashlar cannot read this dialect's custom syntax or verify its ops. Where both sides accept a
/// piece all the same it must keep its meaning, and no piece may cause a panic.
fn with_test_dialect(harness: &Harness, row: &mut Row) -> Result<()> {
    let cases = pieces_of(harness, Area::Test)?;
    let (expected, actual) =
        (harness.reference.opt(&[GENERIC], &cases)?, ours::opt(&[GENERIC], &cases)?);
    let mut outcomes = harness.grade(&[GENERIC], &cases, &expected, &actual, Refusals::AnyLine)?;
    for (outcome, answers) in outcomes.iter_mut().zip(expected.iter().zip(&actual)) {
        if let (Answer::Refused { .. }, Answer::Accepted(_)) | (_, Answer::Refused { .. }) = answers
        {
            outcome.grade = Grade::NotCovered;
        }
    }
    row.record_all(&cases, outcomes);
    Ok(())
}

fn pieces_of(harness: &Harness, area: Area) -> Result<Vec<Case>> {
    pieces_where(harness, |found| found == area)
}

fn pieces_where(harness: &Harness, is_wanted: impl Fn(Area) -> bool) -> Result<Vec<Case>> {
    let Corpus { pieces, areas, .. } = corpus(harness)?;
    if areas.get().is_none() {
        // The generic form spells out the dialects that custom syntax leaves implicit.
        let generic = harness.reference.opt(&[GENERIC], pieces)?;
        let spellings: Vec<_> = (pieces.iter().zip(&generic))
            .map(|(piece, answer)| vec![piece.input.as_str(), answer.text().unwrap_or_default()])
            .collect();
        let found = dialects::areas(&harness.reference, &spellings)?;
        areas.get_or_init(|| found);
    }
    let with_areas = pieces.iter().zip(areas.get().into_iter().flatten());
    let wanted =
        with_areas.filter(|&(piece, &found)| is_wanted(found) && harness.selects(&piece.name));
    Ok(wanted.map(|(piece, _)| piece.clone()).collect())
}
