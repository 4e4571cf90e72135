//! A line that repeats an earlier one reads as it would alone.

use ir_attrs::{Thresholds, Type};
use ir_ops::def::{DialectDef, Hooks, OpDef};
use ir_ops::{OpParser, OpState};

use crate::{context, options};

/// `last` after many times `line`, read with lines recognised and without.
fn both_ways(line: &str, last: &str) -> [Result<String, String>; 2] {
    let both_orders = [line.to_owned(), line.replace("%a, %b", "%b, %a")];
    let lines = (0..6).map(|at| both_orders[at % 2].replace("%r", &format!("%r{at}")) + "\n");
    let text = format!(
        "func.func @f(%a: index, %b: index, %x: i32) {{\n{}{last}\nfunc.return\n}} // {}\n",
        String::from_iter(lines),
        " ".repeat(16)
    );
    [Thresholds::Tiny, Thresholds::Tuned].map(|thresholds| {
        let mut ctx = context();
        ctx.set_thresholds(thresholds);
        let module =
            ir_ops::parse(&ctx, &text, &Default::default()).map_err(|it| it.to_string())?;
        Ok(module.print(&options(|o| (o.generic, o.debug_info) = (true, true))).unwrap())
    })
}

#[test]
fn only_the_same_op_is_recognised() {
    const SUB: &str = "%r = arith.subi %a, %b : index";
    const APPLY: &str = "%r = affine.apply affine_map<(i, j) -> (i - j)>(%a, %b)";
    let cases = [
        (SUB, "%s = arith.subi %b, %a : index\n%t = arith.subi %s, %s : index", true),
        (SUB, "%s = arith.subi %a, %x : index\n%t = arith.constant 0 : i1", false),
        (SUB, "%s = arith.subi %a, %t : index\n%t = arith.subi %a, %b : index", true),
        (SUB, "%s = arith.subi %a, %b#1 : index\n%t = arith.constant 0 : i1", false),
        (SUB, "%s:2 = arith.subi %a, %b : index\n%t = arith.constant 0 : i1", false),
        (SUB, "%s = arith.subi %a, %b : index\n  loc(\"below\")", true),
        (
            APPLY,
            "%s = affine.apply affine_map<(i, j) -> (i - j)>(%a, %a)\n%t = arith.constant 0 : i1",
            true,
        ),
        ("%r = index.add %a, %b", "%s = index.add %a, %b\n  {goes_on}", true),
        ("%r = index.add %a, %b loc(\"one\")", "%s = index.add %b, %a loc(\"two\")", true),
        (
            "%r = index.add %a, %b // c",
            "%s = index.add %a, %b // c loc(\"no\")\n%t = index.add %a, %b",
            true,
        ),
        (
            "%r = \"t.op\"(%a) {s = \"%b\"} : (index) -> i1\n%r_ = index.add %a, %b",
            "%s = \"t.op\"(%a) {s = \"%a\"} : (index) -> i1\n%t = index.add %a, %b",
            true,
        ),
        ("%r = \"t.op\"() <7> : () -> i1\n%r_ = index.add %a, %b", "", true),
        (
            "%r = \"t.op\"() : () -> !t.x",
            "%s = \"t.op\"() : () -> !t.x\n%t = \"t.op\"() : () -> !t.x<y>",
            true,
        ),
    ];
    for (line, last, is_valid) in cases {
        cov_mark::check!(line_recalled);
        let [recognised, parsed] = both_ways(line, last);
        assert_eq!(recognised, parsed, "{last}");
        assert_eq!(parsed.is_ok(), is_valid, "{last}: {parsed:?}");
    }
}

#[test]
fn a_hook_may_keep_its_place_or_the_name_of_its_operand() {
    /// Reads `%operand`, and keeps its name, or the offset of one that is called `%place`.
    fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> ir_attrs::Result<()> {
        let (ctx, name, operand) = (p.context(), &p.rest()[..2], p.operand()?);
        let offset = ctx.index_attr(operand.offset() as i64);
        state.set_attribute(
            ctx.name("t"),
            if name == b"%p" { offset } else { ctx.string_attr(name) },
        );
        p.resolve(operand, Type::I1).map(|value| state.operands.push(value))
    }
    static NOTE: OpDef = OpDef::new("t.note");
    static HOOKS: [Hooks; 1] = [Hooks::on(&NOTE).parse(parse)];
    static DIALECT: DialectDef = DialectDef::new("t", &[&NOTE]).hooks(&HOOKS);

    let mut ctx = context();
    DIALECT.register(&mut ctx);
    ctx.set_thresholds(Thresholds::Tiny);
    let lines = ["%a", "%b", "%place"].map(|name| format!("t.note {name}\n").repeat(6)).concat();
    let text = format!("func.func @f(%a: i1, %b: i1, %place: i1) {{\n{lines}func.return\n}}");
    let module = ir_ops::parse(&ctx, text, &Default::default()).unwrap();
    let notes = module.root().walk().filter_map(|op| op.attribute("t"));
    assert_eq!(std::collections::HashSet::<_>::from_iter(notes).len(), 2 + 6);
}
