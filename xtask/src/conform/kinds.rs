//! Attributes and types of every installed dialect, loaded from their `.td` files at run time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ir_attrs::{Context, Entity, Kind, Param, ParamDef, ParamKind};
use ir_tablegen::{GapKind, Kinds, Records, kind_name};

use super::{Case, Grade, Harness, Outcome, Row, RowDef};
use crate::Result;
use crate::reference::Answer;
use crate::reference::tablegen::{INCLUDE, dump_json};
use crate::rng::Rng;

pub const ROWS: &[RowDef] = &[RowDef { name: "tablegen/kinds", run }];

const VALUES_OF_A_KIND: usize = 12;
const ATTRS: &str =
    r#"1 : i32; 4; true; "s"; @f; @f::@g; 0.5 : f32; [1, 2]; []; {a = 1}; i32; unit"#;
const TYPES: &str =
    "i32; f32; index; memref<4xf32>; memref<4xf16, 3>; vector<2x2xf32>; tensor<2xi8>";

/// Builds random values of each kind. The reference must read each as we print it, and print the
/// same. It may refuse only a value whose kind leaves some check to C++.
fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let (mut rng, mut seen) = (harness.rng("kinds"), BTreeSet::new());
    let (mut cases, mut checked_in_cpp, mut as_text) = (Vec::new(), BTreeSet::new(), 0);
    let mut cpp_defaults = BTreeSet::new();
    for path in files_with_kinds(&Path::new(INCLUDE).join("mlir/Dialect"))? {
        // Some files are parts of others, and cannot be read alone.
        let Ok(json) = dump_json(&path) else { continue };
        let (records, mut ctx) = (Records::from_json(&json)?, Context::new());
        let dialects = records.instances("Dialect").map(|dialect| dialect.text("name"));
        let dialects: Vec<_> = dialects.filter(|&name| name != "builtin").collect();
        let kinds = Kinds::translate(&ctx, &records, |name| {
            name.split_once('.').is_some_and(|it| dialects.contains(&it.0))
        })?;
        for gap in kinds.gaps() {
            let is_default = gap.kind == GapKind::Default;
            if is_default { &mut cpp_defaults } else { &mut checked_in_cpp }
                .insert(gap.owner.clone());
        }
        kinds.define(&mut ctx)?;
        for record in records.instances("AttrOrTypeDef") {
            let name = kind_name(record).unwrap_or_default();
            let (kind, shown) = match record.is("TypeDef") {
                true => (ctx.type_kind(&name), format!("!{name}")),
                false => (ctx.attr_kind(&name), format!("#{name}")),
            };
            let Some(kind) = kind.filter(|_| seen.insert(shown.clone())) else { continue };
            as_text += usize::from(kind.is_opaque());
            let mut maker = Maker { ctx: &ctx, rng: &mut rng, depth: 0, kinds: BTreeSet::new() };
            let mut texts = BTreeSet::new();
            for _ in 0..VALUES_OF_A_KIND {
                let Some(value) = maker.value(kind) else { continue };
                let attr = match value {
                    Entity::Attr(attr) => attr,
                    Entity::Type(ty) => ctx.type_attr(ty),
                };
                let text = attr.display(&ctx).to_string();
                if texts.insert(text.clone()) {
                    let reads_back = ctx.parse_attr(&text) == Ok(attr);
                    let case = Case::new(format!("{name}-{}", cases.len()), line(&text));
                    cases.push((case, reads_back, maker.kinds.clone()));
                }
            }
        }
    }
    let inputs: Vec<_> = cases.iter().map(|case| &case.0.input).collect();
    let answers = harness.reference.opt(&["--mlir-print-local-scope"], &inputs)?;
    for ((case, reads_back, kinds), answer) in cases.iter().zip(answers) {
        let outcome = match &answer {
            _ if !reads_back => Outcome::wrong("we cannot read it back"),
            Answer::Accepted(text) => {
                let theirs = text.lines().nth(1).unwrap_or_default().trim();
                if theirs == case.input {
                    Outcome::identical()
                } else if !kinds.is_disjoint(&cpp_defaults) && theirs.len() < case.input.len() {
                    Outcome::new(Grade::SameMeaning, "it leaves out a default that is C++")
                } else if theirs.replace('"', "") == case.input.replace('"', "")
                    && harness.reference.opt(&[], &[theirs])?[0].text().is_none()
                {
                    Outcome::new(Grade::ReferenceFault, "it prints a case without its quotes")
                } else {
                    Outcome::wrong("another answer")
                }
            }
            _ if case.input == line("#llvm.dependent_libraries<>") => {
                Outcome::new(Grade::ReferenceFault, "it cannot read the default of this list")
            }
            _ if !kinds.is_disjoint(&checked_in_cpp) => Outcome::new(
                Grade::NotCovered,
                format!("C++ refuses it: {}", answer.to_string().trim_end()),
            ),
            _ => Outcome::wrong(format!("refused: {}", answer.to_string().trim_end())),
        };
        row.record(case, outcome.with(&answer, &case.input));
    }
    row.note(format!("{} kinds, of which {as_text} need C++ and stay text", seen.len()));
    Ok(())
}

fn line(value: &str) -> String {
    format!(r#""a.b"() {{v = {value}}} : () -> ()"#)
}

fn files_with_kinds(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_with_kinds(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "td") {
            let text = std::fs::read_to_string(&path)?;
            let marks = ["AttrDef<", "TypeDef<", "EnumAttr<", "_Attr<", "_Type<"];
            files.extend(marks.iter().any(|mark| text.contains(mark)).then_some(path));
        }
    }
    files.sort();
    Ok(files)
}

struct Maker<'a> {
    ctx: &'a Context,
    rng: &'a mut Rng,
    depth: usize,
    /// Those that it has made values of, each with its sigil.
    kinds: BTreeSet<String>,
}

impl Maker<'_> {
    /// A value of `kind`, if a few tries meet its constraints.
    fn value(&mut self, kind: Kind<'_>) -> Option<Entity> {
        let def = kind.definition().filter(|_| self.depth < 3)?;
        self.kinds.insert(format!("{}{}", if def.is_type() { '!' } else { '#' }, def.name()));
        self.depth += 1;
        let value = (0..200 / self.depth.pow(3)).find_map(|attempt| {
            let params = def.params().iter().map(|param| self.param(param, 30 + attempt));
            kind.build(&params.collect::<Option<Vec<_>>>()?).ok()
        });
        self.depth -= 1;
        value
    }

    fn param(&mut self, param: &ParamDef, percent_of_defaults: usize) -> Option<Param> {
        match param.default() {
            Some(default) if self.rng.chance(percent_of_defaults.min(95)) => Some(default.clone()),
            default => self.of_kind(param.kind()).or(default.cloned()),
        }
    }

    fn of_kind(&mut self, kind: &ParamKind) -> Option<Param> {
        let ctx = self.ctx;
        let mut one_of = |pool: &'static str| *self.rng.pick(&Vec::from_iter(pool.split(';')));
        Some(match kind {
            ParamKind::Attr => Param::Attr(ctx.parse_attr(one_of(ATTRS)).ok()?),
            ParamKind::Type | ParamKind::SelfType => {
                Param::Type(ctx.parse_type(one_of(TYPES)).ok()?)
            }
            ParamKind::String => Param::String(one_of("a;b \"c\"").as_bytes().into()),
            ParamKind::Bool => Param::Bool(self.rng.chance(50)),
            ParamKind::Signed(_) => Param::Integer(self.rng.range(-1..=4).into()),
            ParamKind::Unsigned(_) => Param::Integer(self.rng.range(0..=4).into()),
            ParamKind::Enum(cases, _) => {
                let all: Vec<_> = cases.cases().map(|case| case.1).collect();
                let count = if cases.separator().is_some() { 1 + self.rng.below(3) } else { 1 };
                Param::Integer((0..count).fold(0, |bits, _| bits | self.rng.pick(&all)).into())
            }
            ParamKind::DenseArray(ty) => {
                Param::Attr(ctx.parse_attr(format!("array<{}: 1, 2>", ty.display(ctx))).ok()?)
            }
            ParamKind::StrippedAttr(name) => self.value(ctx.attr_kind(name)?)?.into(),
            ParamKind::StrippedType(name) => self.value(ctx.type_kind(name)?)?.into(),
            ParamKind::List(item) => {
                let items = (0..=self.rng.below(3)).map(|_| self.of_kind(item));
                Param::List(items.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }
}
