//! Predicates and defaults as the words of a table.

use ir_attrs::{Attr, Context, Param, Type};
use ir_ops::def::{Measure, Predicate, Step};

use crate::Result;

pub fn scalar(ty: Type) -> String {
    ty.display(&Context::new()).to_string()
}

pub fn joined(words: impl IntoIterator<Item = impl ToString>) -> String {
    words.into_iter().map(|word| format!(" {}", word.to_string())).collect()
}

pub fn predicate(tree: &Predicate) -> Result<String> {
    let list = |parts: &[Predicate]| -> Result<String> {
        Ok(joined(parts.iter().map(predicate).collect::<Result<Vec<_>>>()?))
    };
    Ok(match *tree {
        Predicate::All(parts) => format!("All{} ;", list(parts)?),
        Predicate::Any(parts) => format!("Any{} ;", list(parts)?),
        Predicate::Not(inner) => format!("Not {}", predicate(inner)?),
        Predicate::On(way, inner) => format!("On {} {}", step(way), predicate(inner)?),
        Predicate::Each(inner) => format!("Each {}", predicate(inner)?),
        Predicate::Is(ty) => format!("Is {}", scalar(ty)),
        Predicate::IsType(kind) => format!("IsType {kind:?}"),
        Predicate::IsAttr(kind) => format!("IsAttr {kind:?}"),
        Predicate::IsKind(name) => format!("IsKind {name}"),
        Predicate::IsInteger(signedness) => format!("IsInteger {signedness:?}"),
        Predicate::Has(quality) => format!("Has {quality:?}"),
        Predicate::Within(of, low, high) => format!("Within {} {low} {high}", measure(of)),
        Predicate::OneOf(of, values) => format!("OneOf {}{} ;", measure(of), joined(values)),
        other => return Err(format!("a table cannot hold {other:?}").into()),
    })
}

pub fn step(step: Step) -> String {
    match step {
        Step::WithElement(ty) => format!("WithElement {}", scalar(ty)),
        Step::Parameter(name) => format!("Parameter {name}"),
        other => format!("{other:?}"),
    }
}

fn measure(measure: Measure) -> String {
    match measure {
        Measure::Size(index) => format!("Size {index}"),
        Measure::Parameter(name) => format!("Parameter {name}"),
        other => format!("{other:?}"),
    }
}

pub fn default(value: &Param) -> Result<String> {
    Ok(match value {
        Param::Absent => "Absent".into(),
        Param::Bool(value) => format!("Bool {value}"),
        Param::Integer(value) => format!("Integer {value}"),
        Param::String(bytes) => format!("String {}", str::from_utf8(bytes)?),
        Param::Attr(attr @ (Attr::TRUE | Attr::FALSE)) => format!("Attr {}", *attr == Attr::TRUE),
        Param::List(items) if items.is_empty() => "List".into(),
        other => return Err(format!("a table cannot hold {other:?}").into()),
    })
}
