//! Making a format's steps quicker to run.

use ir_attrs::PreparedText;

use super::{Element, Part, Step, Values};
use crate::def::{Arity, OpDef};

/// The same steps, with single values marked and punctuation joined to the next step.
pub(super) fn tuned(def: &OpDef, steps: Vec<Step>) -> Vec<Step> {
    let mut done: Vec<Step> = Vec::new();
    for mut step in steps {
        let is_single = |group| def.value(group).arity == Arity::One;
        step.element = match step.element {
            Element::Part(Part::Operands(Values::Group(group))) if is_single(group) => {
                Element::Operand(group)
            }
            Element::Part(Part::Types(Values::Group(group))) if is_single(group) => {
                Element::Type(group)
            }
            Element::Group(mut group) => {
                group.then = tuned(def, group.then);
                group.otherwise = tuned(def, group.otherwise);
                Element::Group(group)
            }
            other => other,
        };
        if let Some(last @ Step { mark: None, element: Element::Punctuation(token), .. }) =
            done.last()
            && let [mark @ (b',' | b':' | b'(' | b')' | b'[' | b']')] = *token.as_bytes()
        {
            let text = [last.text.as_str(), step.text.as_str()].concat();
            (step.text, step.mark) = (PreparedText::new(&text), Some(mark));
            done.pop();
        }
        done.push(step);
    }
    done
}
