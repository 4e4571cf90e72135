//! Valid pieces in which one kind, or one enum's case, is made a new one.

use std::collections::{BTreeSet, HashMap};

use ir_attrs::{Context, Limits, ParamKind};
use ir_ops::def::EnumStorage;

use super::through_custom_syntax;
use crate::Result;
use crate::conform::aliases::without_aliases;
use crate::conform::{Case, Grade, Outcome, Row};

/// Each piece must still be accepted, with a warning, and come through the custom syntax with
/// nothing changed.
pub fn run(row: &mut Row, pieces: &[Case]) -> Result<()> {
    let context = || ashlar::context(Limits::default());
    let mut cases = Vec::new();
    for (piece, ours) in pieces.iter().zip(through_custom_syntax(pieces)?) {
        if ours.text() != Some(&piece.input) {
            continue;
        }
        let ctx = context();
        let edits =
            kind_edits(&ctx, &piece.input).into_iter().chain(number_edits(&ctx, &piece.input)?);
        cases.extend(edits.enumerate().map(|(index, (old, new))| {
            Case::new(format!("{}-{index}", piece.name), piece.input.replace(&old, &new))
        }));
    }
    for (case, answer) in cases.iter().zip(through_custom_syntax(&cases)?) {
        let ctx = context();
        let module = ir_ops::parse(&ctx, &case.input, &Default::default());
        let warnings = module.and_then(|module| module.verify(&Default::default()));
        let names_it = |text: &str| ["Newer", NUMBER].iter().any(|name| text.contains(name));
        row.record(
            case,
            match warnings {
                Ok(all) if !all.iter().any(|it| names_it(it.message())) => {
                    Outcome::wrong("no warning")
                }
                Err(error) if error.message().starts_with("elements need a type with a static") => {
                    Outcome::new(Grade::NotCovered, "a constant whose shape is in unknown text")
                }
                _ => compare(&case.input, &answer.to_string()),
            },
        );
    }
    Ok(())
}

/// An unknown kind has no alias of its own, so the others may move, and with them the distinct numbers.
fn compare(input: &str, output: &str) -> Outcome {
    let mut outcome = Outcome::of_texts(input, output);
    if input != output
        && renumbered(&without_aliases(input)) == renumbered(&without_aliases(output))
    {
        (outcome.grade, outcome.reason) = (Grade::SameMeaning, "other aliases".into());
    }
    outcome
}

/// `text` with its distinct attributes numbered in the order of their first use.
fn renumbered(text: &str) -> String {
    let mut numbers = HashMap::new();
    let mut parts = text.split("distinct[");
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (old, rest) = part.split_once(']').unwrap_or(("", part));
        let next = numbers.len();
        result += &format!("distinct[{}]{rest}", numbers.entry(old).or_insert(next));
    }
    result
}

/// Beyond the cases of any enum.
const NUMBER: &str = "1073741824";

/// For each known kind in `text`: a new mnemonic and, if it is an enum, a new case.
fn kind_edits(ctx: &Context, text: &str) -> BTreeSet<(String, String)> {
    let mut edits = BTreeSet::new();
    for (at, sigil) in text.match_indices(['#', '!']) {
        let Some((name, _)) = text[at + 1..].split_once('<') else { continue };
        let kind = if sigil == "#" { ctx.attr_kind(name) } else { ctx.type_kind(name) };
        let Some(kind) = kind else { continue };
        let old = format!("{sigil}{name}<");
        edits.insert((old.clone(), format!("{sigil}{name}Newer<")));
        let params = kind.definition().map_or(&[][..], |def| def.params());
        if matches!(params, [only] if matches!(only.kind(), ParamKind::Enum(..))) {
            edits.insert((old.clone(), old + "Newer"));
        }
    }
    edits
}

/// For each property in `text` that is an integer enum: a new number.
fn number_edits(ctx: &Context, text: &str) -> Result<BTreeSet<(String, String)>> {
    let module = ir_ops::parse(ctx, text, &Default::default())?;
    let mut edits = BTreeSet::new();
    for op in module.root().walk() {
        for attr in op.info().into_iter().flat_map(|info| info.def().attrs) {
            let storage = attr.constraint.enumeration().map(|def| def.storage());
            if let (Some(EnumStorage::Integer(ty)), Some(value)) = (storage, op.property(attr.name))
            {
                let (name, value, ty) = (attr.name, value.display(ctx), ty.display(ctx));
                edits.insert((format!("{name} = {value}"), format!("{name} = {NUMBER} : {ty}")));
            }
        }
    }
    Ok(edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aliases_may_move_but_values_and_identities_may_not() {
        let input = "#a = #x.a<distinct[0]<>>\n#b = #x.b<#a, distinct[1]<>>\nop #b #a\n";
        let grade = |output| compare(input, output).grade;
        let moved = "#a = #x.a<distinct[1]<>>\nop #x.b<#a, distinct[0]<>> #a\n";
        let (merged, changed) = (moved.replace("[0]", "[1]"), moved.replace("x.b", "x.c"));
        assert_eq!(grade(moved), Grade::SameMeaning);
        assert_eq!([grade(&merged), grade(&changed)], [Grade::Wrong; 2]);
    }
}
