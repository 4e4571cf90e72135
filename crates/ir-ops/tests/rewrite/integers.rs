//! Every integer fold and pattern, on all inputs of a small width, with every flag.

use std::fmt::Write;

use ir_ops::{Module, Op, Patterns, Value};

use crate::machine::Machine;
use crate::{context, read};

const WRAPPING: &[&str] = &["addi", "subi", "muli", "shli"];
const INEXACT: &[&str] = &["divsi", "divui", "shrsi", "shrui"];
const ASSOCIATIVE: &[&str] = &["andi", "ori", "xori", "minsi", "minui", "maxsi", "maxui"];
const OTHERS: &[&str] = &["ceildivsi", "ceildivui", "floordivsi", "remsi", "remui"];
const PREDICATES: &[&str] = &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const OVERFLOWS: &[&str] = &["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"];

/// A function of `%x` and `%y` whose body is a list of cases, each handed to an unknown op.
struct Cases {
    ty: String,
    /// `%x`, `%y` and each constant.
    atoms: Vec<String>,
    inputs: Vec<u64>,
    body: String,
    count: usize,
}

impl Cases {
    fn new(ty: &str, numbers: impl IntoIterator<Item = i64>) -> Self {
        let (ty, atoms) = (ty.to_owned(), vec!["%x".into(), "%y".into()]);
        let mut cases = Self { ty, atoms, inputs: Vec::new(), body: String::new(), count: 0 };
        for number in numbers {
            let constant = cases.value(format!("arith.constant {number} : {}", cases.ty));
            cases.atoms.push(constant);
            cases.inputs.push(number as u64);
        }
        cases
    }

    fn of_width(width: u32) -> Self {
        Self::new(&format!("i{width}"), 0..1 << width)
    }

    fn value(&mut self, op: String) -> String {
        self.count += 1;
        writeln!(self.body, "%{} = {op}", self.count).unwrap();
        format!("%{}", self.count)
    }

    fn case(&mut self, op: String, ty: &str) -> String {
        let value = self.value(op);
        writeln!(self.body, "\"case.use\"({value}) : ({ty}) -> ()").unwrap();
        value
    }

    fn binary(&mut self, (name, flags): (&str, &str), a: &str, b: &str) -> String {
        let ty = self.ty.clone();
        self.case(format!("arith.{name} {a}, {b} {flags} : {ty}"), &ty)
    }

    fn compare(&mut self, predicate: &str, a: &str, b: &str) -> String {
        self.case(format!("arith.cmpi {predicate}, {a}, {b} : {}", self.ty), "i1")
    }

    fn pairs(&self) -> Vec<(String, String)> {
        self.atoms
            .iter()
            .flat_map(|a| self.atoms.iter().map(move |b| (a.clone(), b.clone())))
            .collect()
    }

    /// Canonicalizes, and compares each case that has changed on all inputs. At least `least` must.
    #[track_caller]
    fn check(self, least: usize) {
        let (ctx, Self { ty, body, inputs, .. }) = (context(), self);
        let before = read(&ctx, &format!("func.func @f(%x: {ty}, %y: {ty}) {{\n{body}return }}"));
        let mut after = before.clone();
        Patterns::canonical().apply(&mut after).unwrap();
        after.verify(&Default::default()).unwrap();
        let mut changed = 0;
        for case in before.root().walk().filter(|op| op.name() == "case.use") {
            let (old, new) = (case.operand(0), after.op(case.id()).operand(0));
            if is_unchanged(&before, &after, old) && old == new {
                continue;
            }
            changed += 1;
            let takes = |index| depends_on(&before, old, index) || depends_on(&after, new, index);
            let [xs, ys] = [0, 1].map(|index| if takes(index) { &inputs[..] } else { &[0] });
            for arguments in xs.iter().flat_map(|&x| ys.iter().map(move |&y| [x, y])) {
                for &index_width in if ty == "index" { &[32, 64][..] } else { &[64] } {
                    let run = |module, value| {
                        Machine { module, arguments: &arguments, index_width }.value(value)
                    };
                    let (was, is) = (run(&before, old), run(&after, new));
                    let [old, new] =
                        [(&before, old), (&after, new)].map(|it| move || formula(it.0, it.1));
                    assert!(
                        was.allows(is),
                        "{} became {}: {is:?}, not {was:?}, at {arguments:?}",
                        old(),
                        new()
                    );
                }
            }
        }
        assert!(changed >= least, "only {changed} cases of {ty} have changed");
    }
}

fn is_unchanged(before: &Module<'_>, after: &Module<'_>, value: Value) -> bool {
    before.defining_op(value).is_none_or(|old| {
        let new = after.op(old.id());
        (old.operands(), old.properties()) == (new.operands(), new.properties())
            && old.operands().iter().all(|&operand| is_unchanged(before, after, operand))
    })
}

fn depends_on(module: &Module<'_>, value: Value, argument: usize) -> bool {
    match module.defining_op(value) {
        Some(op) => op.operands().iter().any(|&operand| depends_on(module, operand, argument)),
        None => module.value_block(value).unwrap().arguments()[argument] == value,
    }
}

fn formula(module: &Module<'_>, value: Value) -> String {
    let describe = |op: Op<'_>| {
        let operands =
            Vec::from_iter(op.operands().iter().map(|&operand| formula(module, operand)));
        let properties = ir_attrs::Attr::from(op.properties()).display(op.context());
        format!("{}{properties}({})", op.name(), operands.join(", "))
    };
    module.defining_op(value).map_or(format!("{value:?}"), describe)
}

fn with_flags(names: &[&'static str], flags: &[&'static str]) -> Vec<(&'static str, &'static str)> {
    names.iter().flat_map(|&name| flags.iter().map(move |&flags| (name, flags))).collect()
}

#[test]
fn each_op_alone() {
    let ops = [
        with_flags(WRAPPING, OVERFLOWS),
        with_flags(INEXACT, &["", "exact"]),
        with_flags(&[ASSOCIATIVE, OTHERS].concat(), &[""]),
    ]
    .concat();
    for width in 1..=4 {
        let (mut cases, ty) = (Cases::of_width(width), format!("i{width}"));
        let poison = cases.value(format!("ub.poison : {ty}"));
        cases.atoms.push(poison);
        for (a, b) in cases.pairs() {
            ops.iter().for_each(|&op| _ = cases.binary(op, &a, &b));
            PREDICATES.iter().for_each(|predicate| _ = cases.compare(predicate, &a, &b));
            for (name, second) in [("addui", "i1"), ("mulsi", &ty), ("mului", &ty)] {
                let types = if name == "addui" { format!("{ty}, i1") } else { ty.clone() };
                for results in [&[0][..], &[0, 1]] {
                    let op = format!("%e{}", cases.body.len());
                    writeln!(cases.body, "{op}:2 = arith.{name}_extended {a}, {b} : {types}")
                        .unwrap();
                    for &index in results {
                        writeln!(
                            cases.body,
                            "\"case.use\"({op}#{index}) : ({}) -> ()",
                            [&ty, second][index]
                        )
                        .unwrap();
                    }
                }
            }
            cases.case(format!("math.ipowi {a}, {b} : {ty}"), &ty);
        }
        for (name, atom) in ["absi", "ctlz", "cttz", "ctpop"]
            .iter()
            .flat_map(|name| cases.atoms.clone().into_iter().map(move |it| (name, it)))
            .collect::<Vec<_>>()
        {
            cases.case(format!("math.{name} {atom} : {ty}"), &ty);
        }
        cases.check(35 << (2 * width));
    }
}

#[test]
fn two_ops_in_a_row() {
    let ops = [
        with_flags(&WRAPPING[..3], &OVERFLOWS[..3]),
        with_flags(&INEXACT[..2], &[""]),
        with_flags(ASSOCIATIVE, &[""]),
    ]
    .concat();
    let mut cases = Cases::of_width(2);
    let atoms = cases.atoms.clone();
    for (a, b) in cases.pairs().into_iter().filter(|(a, b)| a == "%x" || b == "%x") {
        for &first in &ops {
            let inner = cases.binary(first, &a, &b);
            for (&second, atom) in
                ops.iter().flat_map(|op| atoms.iter().map(move |atom| (op, atom)))
            {
                cases.binary(second, &inner, atom);
                if second.0 == "subi" || !atom[1..].starts_with(char::is_numeric) {
                    cases.binary(second, atom, &inner);
                }
            }
        }
    }
    cases.check(10_000);
}

#[test]
fn comparisons_and_selections() {
    let mut cases = Cases::of_width(2);
    let (atoms, truth) = (cases.atoms.clone(), cases.value("arith.constant true".into()));
    let poison = cases.value("ub.poison : i2".into());
    for predicate in PREDICATES {
        for (a, b) in cases.pairs() {
            for name in &ASSOCIATIVE[3..] {
                let bounded = cases.binary((name, ""), "%x", &a);
                cases.compare(predicate, &bounded, &b);
            }
            let test = cases.compare(predicate, "%x", "%y");
            let negated = cases.case(format!("arith.xori {test}, {truth} : i1"), "i1");
            let inner = cases.case(format!("arith.select {test}, {a}, {b} : i2"), "i2");
            cases.case(format!("arith.select {test}, {inner}, {} : i2", atoms[3]), "i2");
            cases.case(format!("arith.select {test}, {poison}, {inner} : i2"), "i2");
            cases.case(format!("arith.select {negated}, %x, {inner} : i2"), "i2");
        }
    }
    cases.check(2000);

    let mut cases = Cases::of_width(1);
    let (atoms, negated) = (cases.atoms.clone(), cases.binary(("xori", ""), "%x", "%2"));
    for (a, b) in cases.pairs() {
        for condition in atoms.iter().chain([&negated]) {
            cases.case(format!("arith.select {condition}, {a}, {b} : i1"), "i1");
        }
    }
    cases.check(50);
}

/// Each cast from `from` bits to another of these widths.
fn casts(from: u32) -> Vec<(String, u32)> {
    let to_width = |to: u32| {
        let ops = if to > from {
            with_flags(&["extsi", "extui"], &[""])
        } else {
            with_flags(&["trunci"], OVERFLOWS)
        };
        ops.into_iter().map(move |(name, flags)| {
            (format!("arith.{name} VALUE {flags} : i{from} to i{to}"), to)
        })
    };
    (1..=5).filter(|&to| to != from).flat_map(to_width).collect()
}

#[test]
fn casts_in_a_row() {
    for width in 1..=4 {
        let mut cases = Cases::of_width(width);
        for (first, middle) in casts(width) {
            let ty = format!("i{middle}");
            let inner = Vec::from_iter(
                cases
                    .atoms
                    .clone()
                    .iter()
                    .map(|atom| cases.case(first.replace("VALUE", atom), &ty)),
            );
            for (second, last) in casts(middle) {
                cases.case(second.replace("VALUE", &inner[0]), &format!("i{last}"));
            }
            for other in &inner {
                for name in &ASSOCIATIVE[..3] {
                    cases.case(format!("arith.{name} {}, {other} : {ty}", inner[0]), &ty);
                }
                for predicate in PREDICATES {
                    cases.case(
                        format!("arith.cmpi {predicate}, {}, {other} : {ty}", inner[0]),
                        "i1",
                    );
                }
            }
            for (there, back) in [("", ""), ("", "ui"), ("ui", ""), ("ui", "ui")] {
                for value in [&inner[0], &inner[inner.len() - 1]] {
                    let index = cases
                        .case(format!("arith.index_cast{there} {value} : {ty} to index"), "index");
                    let narrow =
                        cases.case(format!("arith.index_cast{back} {index} : index to {ty}"), &ty);
                    cases
                        .case(format!("arith.index_cast{there} {narrow} : {ty} to index"), "index");
                }
            }
        }
        cases.check(100);
    }
}

/// An `index` has no small width, so these are the numbers at which 32 and 64 bits part.
#[test]
fn index_folds_hold_for_both_widths() {
    let edges = [
        0,
        1,
        -1,
        2,
        -7,
        31,
        33,
        (1 << 31) - 1,
        1 << 31,
        -(1 << 31),
        (1 << 32) - 1,
        1 << 32,
        (1 << 32) + 1,
        i64::MAX,
        i64::MIN,
    ];
    let mut cases = Cases::new("index", edges);
    for (a, b) in cases.pairs() {
        for name in [WRAPPING, INEXACT, ASSOCIATIVE, OTHERS].concat() {
            let name = name.trim_end_matches('i');
            cases.case(format!("index.{name} {a}, {b}"), "index");
            let inner = cases.value(format!("index.{name} %x, {a}"));
            cases.case(format!("index.{name} {inner}, {b}"), "index");
        }
        for predicate in PREDICATES {
            cases.case(format!("index.cmp {predicate}({a}, {b})"), "i1");
            for name in ["mins", "maxs", "minu", "maxu"] {
                let inner = cases.value(format!("index.{name} %x, {a}"));
                cases.case(format!("index.cmp {predicate}({inner}, {b})"), "i1");
            }
        }
    }
    for (atom, ty) in
        cases.atoms.clone().iter().flat_map(|atom| ["i8", "i32", "i48", "i64"].map(|ty| (atom, ty)))
    {
        for name in ["casts", "castu"] {
            let narrow = cases.case(format!("index.{name} {atom} : index to {ty}"), ty);
            cases.case(format!("index.{name} {narrow} : {ty} to index"), "index");
        }
    }
    cases.check(5000);
}

#[test]
fn arith_folds_of_narrow_indices_hold_for_both_widths() {
    let edges = [0, 1, -1, 2, -7, 28, 33, (1 << 31) - 1, 1 << 31, -(1 << 31), (1 << 32) - 1];
    let mut cases = Cases::new("index", edges);
    for (a, b) in cases.pairs() {
        for name in [WRAPPING, INEXACT, ASSOCIATIVE, OTHERS].concat() {
            cases.binary((name, ""), &a, &b);
            let inner = cases.value(format!("arith.{name} %x, {a} : index"));
            cases.binary((name, ""), &inner, &b);
        }
        for predicate in PREDICATES {
            cases.compare(predicate, &a, &b);
        }
        for name in ["mulsi_extended", "mului_extended"] {
            let product = format!("%{name}{}", cases.count);
            writeln!(cases.body, "{product}:2 = arith.{name} {a}, {b} : index").unwrap();
            writeln!(cases.body, "\"case.use\"({product}#1) : (index) -> ()").unwrap();
        }
    }
    for atom in cases.atoms.clone() {
        for name in ["index_cast", "index_castui"] {
            cases.case(format!("arith.{name} {atom} : index to i64"), "i64");
        }
    }
    cases.check(3000);
}
