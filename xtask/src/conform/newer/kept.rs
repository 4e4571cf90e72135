//! The grade for what the reference refuses and Ashlar keeps with a warning.

use ashlar::Driver;
use ir_attrs::{Context, Entity, Limits};
use ir_ops::{Module, Warning};

use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome};
use crate::reference::Answer;

const UNVERIFIED: &[&str] = &["--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0"];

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
            // Moving an op takes from its terminator the parent that it asks for, and from a symbol
            // the kind that its users and its table ask for.
            if [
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
            .any(|it| input.to_string().contains(it))
            {
                let unverified = |flags: &[&str], text: &String| {
                    let flags = [flags, UNVERIFIED].concat();
                    self.reference.opt(&flags, &[text]).map(|mut answers| answers.remove(0))
                };
                (input, output) =
                    (unverified(direct, &inputs[at])?, unverified(read_back, &outputs[at])?);
            }
            let index = indices[at];
            if input.text().is_some() && input == output {
                outcomes[index] = Outcome::new(Grade::SameMeaning, "kept, as from another release")
                    .with(&expected[index], &actual[index]);
            }
        }
        Ok(())
    }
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
    starts.iter().rev().for_each(|&at| text.insert_str(at, "newer_"));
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
