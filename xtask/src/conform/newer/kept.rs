//! The grade for what the reference refuses and Ashlar keeps with a warning.

use ashlar::Driver;
use ir_attrs::{Context, Entity, Limits, Position};
use ir_ops::{Module, Op, Warning};

use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome};
use crate::reference::{Answer, DEBUGINFO};

const UNVERIFIED: &[&str] = &["--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0"];
/// What is put before the name of a dialect to make it an unknown one.
const PREFIX: &str = "newer_";

impl Harness {
    /// Grades again what the reference refuses and Ashlar keeps with a warning. The reference can
    /// read those ops and values once they are moved to a dialect that it lacks, and must then find the same
    /// IR in the input and in our output.
    pub(in crate::conform) fn grade_kept(
        &self,
        direct: &[&str],
        read_back: &[&str],
        cases: &[Case],
        expected: &[Answer],
        actual: &[Answer],
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let ctx = || ashlar::context(Limits::default());
        let (mut indices, mut inputs, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for (index, case) in cases.iter().enumerate() {
            let (Answer::Refused { .. }, Some(output)) = (&expected[index], actual[index].text())
            else {
                continue;
            };
            if let Some((input, output)) = moved(&ctx(), &case.input).zip(moved(&ctx(), output)) {
                indices.push(index);
                inputs.push(input);
                outputs.push(output);
            }
        }
        let (of_inputs, of_outputs) =
            (self.reference.opt(direct, &inputs)?, self.reference.opt(read_back, &outputs)?);
        for (at, (mut input, mut output)) in of_inputs.into_iter().zip(of_outputs).enumerate() {
            if matches!(&input, Answer::Refused { message, .. } if is_about_a_tie(message))
                && self.is_valid_but_for_the_move(read_back, &outputs[at])?
            {
                (input, output) = (
                    self.unverified(direct, &inputs[at])?,
                    self.unverified(read_back, &outputs[at])?,
                );
            }
            let index = indices[at];
            if input.text().is_some() && input == output {
                outcomes[index] = Outcome::new(Grade::SameMeaning, "kept, as from another release")
                    .with(&expected[index], &actual[index]);
            }
        }
        Ok(())
    }

    fn unverified(&self, flags: &[&str], text: &str) -> Result<Answer> {
        Ok(self.reference.opt(&[flags, UNVERIFIED].concat(), &[text])?.remove(0))
    }

    /// Moving an op takes from its terminator the parent that it asks for, and from a symbol the
    /// kind that its users and its table ask for. So each op that the reference refuses must be tied
    /// to a moved one. It is then moved too, and the reference must accept all the rest.
    fn is_valid_but_for_the_move(&self, flags: &[&str], text: &str) -> Result<bool> {
        // Errors must name the lines of the text, and not its locations.
        let flags = Vec::from_iter(flags.iter().copied().filter(|&flag| flag != DEBUGINFO));
        let Answer::Accepted(mut generic) = self.unverified(&flags, text)? else {
            return Ok(false);
        };
        loop {
            let start = match self.reference.opt(&flags, &[&generic])?.remove(0) {
                Answer::Accepted(_) => return Ok(true),
                Answer::Refused { line: Some(line), message } if is_about_a_tie(&message) => {
                    tied_op(&generic, line)
                }
                _ => None,
            };
            let Some(start) = start else { return Ok(false) };
            generic.insert_str(start, PREFIX);
        }
    }
}

fn is_about_a_tie(message: &str) -> bool {
    [
        "only terminates",
        "only comdat selector",
        "must reference a global",
        "does not reference a valid LLVM",
        "must have a function resolver",
        "expected comdat symbol",
        "expects parent op",
        "expected parent op",
    ]
    .iter()
    .any(|words| message.contains(words))
}

/// Where the name of the op on `line` starts, if a moved op is its parent or a symbol that it names.
/// A moved op is refused only by the op around it, so there it is the name of that.
fn tied_op(generic: &str, line: usize) -> Option<usize> {
    let ctx = Context::new();
    let module = ir_ops::parse(&ctx, generic, &Default::default()).ok()?;
    let (ops, text) = (|| module.root().walk().skip(1), generic.lines().nth(line - 1)?);
    let is_moved = |op: &Op<'_>| op.name().starts_with(PREFIX);
    let line_of = |offset| Position::of(generic.as_bytes(), offset).line as usize;
    let is_named = |symbol: Op<'_>| {
        let name = symbol.property("sym_name").and_then(|name| name.as_str(&ctx));
        let mut uses =
            text.split('@').skip(1).flat_map(|it| it.split([',', '}', ':', ']', '>']).next());
        uses.any(|used| Some(used) == name)
    };
    let op = ops().find(|op| op.loc().offset().map(line_of) == Some(line))?;
    let parent = op.parent()?;
    let tied = match is_moved(&op) {
        true => Some(parent).filter(|parent| !is_moved(parent)),
        false => (is_moved(&parent) || ops().filter(is_moved).any(is_named)).then_some(op),
    };
    Some(tied?.loc().offset()? + 1)
}

/// `text` with each op and value that Ashlar keeps moved to a dialect that nobody knows. `None` if
/// it gets no warning that says so.
fn moved(ctx: &Context, text: &str) -> Option<String> {
    let (driver, mut is_kept) = (Driver::default(), false);
    let warn = |it: &Warning| is_kept |= format!("{:#}", it.as_error()).contains("kept as written");
    let module = driver.transform(ctx, text.as_bytes(), driver.parse.start, warn).ok()?;
    if !is_kept {
        return None;
    }
    // The offsets at which the name of a dialect starts.
    let ops = module.root().walk().filter(|op| op.is_unrecognized());
    let mut starts: Vec<_> = ops.filter_map(|op| Some(op.loc().offset()? + 1)).collect();
    for (dialect, body) in kept_values(&module) {
        for spelling in [format!("{dialect}.{body}"), format!("{dialect}<{body}>")] {
            starts.extend(text.match_indices(&spelling).map(|(at, _)| at + 1));
        }
    }
    starts.sort_unstable();
    starts.dedup();
    let mut text = text.to_owned();
    starts.iter().rev().for_each(|&at| text.insert_str(at, PREFIX));
    Some(text)
}

/// The sigil with the dialect, and the body, of each value that has an unknown name.
fn kept_values(module: &Module<'_>) -> Vec<(String, String)> {
    let ctx = module.context();
    let mut pending = Vec::<Entity>::new();
    for op in module.root().walk() {
        let blocks = op.regions().flat_map(|region| region.blocks());
        let values = blocks.flat_map(|block| block.arguments()).chain(op.results());
        pending.extend(values.map(|&value| Entity::from(module.value_type(value))));
        pending.extend([op.properties(), op.discardable_attributes()].map(Entity::from));
    }
    let mut kept = Vec::new();
    while let Some(value) = pending.pop() {
        if !ctx.holds_unknown_name(value) {
            continue;
        }
        let text = match value {
            Entity::Attr(attr) => attr.as_opaque(ctx).map(|it| ('#', it.dialect(), it.body())),
            Entity::Type(ty) => ty.as_opaque(ctx).map(|it| ('!', it.dialect(), it.body())),
        };
        kept.extend(text.map(|(sigil, dialect, body)| {
            (format!("{sigil}{dialect}"), String::from_utf8_lossy(body).into_owned())
        }));
        value.for_each_child(ctx, |child| pending.push(child));
    }
    kept
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_neighbours_and_users_of_a_moved_op_are_tied() {
        let text = r#""a.table"() ({
              "newer_a.function"() <{sym_name = "f"}> ({
                "a.return"() : () -> ()
              }) : () -> ()
              "a.call"() <{callee = @f}> : () -> ()
              "a.call"() <{callee = @f2}> : () -> ()
            }) : () -> ()"#;
        let name = |line| text[super::tied_op(text, line)?..].split('"').next();
        let tied = Vec::from_iter((1..=7).filter_map(|line| Some((line, name(line)?))));
        assert_eq!(tied, [(2, "a.table"), (3, "a.return"), (5, "a.call")]);
    }
}
