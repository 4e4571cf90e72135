//! Writes parameters by a format.

use super::format::{Slot, Step};
use super::{KindDef, Param, ParamKind};
use crate::{Attr, Error, Printer};

impl KindDef {
    /// Writes what follows the name.
    pub(super) fn print(&self, printer: &mut Printer<'_>, values: &[Param]) {
        Writer { def: self, values }.steps(printer, &self.format.steps);
    }
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    def: &'a KindDef,
    values: &'a [Param],
}

impl Writer<'_> {
    fn steps(self, printer: &mut Printer<'_>, mut steps: &[Step]) {
        while let [step, rest @ ..] = steps {
            steps = rest;
            match step {
                Step::Space(text) | Step::Punctuation(text) => _ = printer.text(text),
                Step::Keyword(word) => _ = printer.text(word),
                Step::Param { slot, is_anchor, .. }
                    if !(self.is_given(slot.index) || *is_anchor && self.has_text(slot.index)) => {}
                Step::Param { slot, spaced, .. } => {
                    self.param(space(printer, *spaced), *slot);
                }
                Step::Params { slots, .. } | Step::Struct { slots, .. }
                    if !slots.iter().any(|slot| self.is_given(slot.index)) => {}
                Step::Params { slots, spaced } => {
                    space(printer, *spaced);
                    // MLIR leaves out every default, and then reads a later value in its place.
                    let last = slots.iter().rposition(|slot| self.is_given(slot.index));
                    let slots = slots[..last.map_or(0, |last| last + 1)]
                        .iter()
                        .filter(|slot| self.has_text(slot.index));
                    printer.separated(slots, |printer, &slot| self.param(printer, slot));
                }
                Step::Struct { slots, spaced } => {
                    space(printer, *spaced);
                    let given = slots.iter().filter(|slot| self.is_given(slot.index));
                    printer.separated(given, |printer, &slot| {
                        let name = self.def.params[slot.index].name();
                        self.param(printer.text(name).text(" = "), slot)
                    });
                }
                Step::Group(group) => {
                    let is_given = group.anchored.iter().any(|&index| self.is_given(index));
                    if is_given != group.anchor_is_in_then {
                        steps = &rest[group.then_length..];
                    }
                }
                Step::Skip(count) => steps = &rest[*count..],
            }
        }
    }

    fn has_text(self, index: usize) -> bool {
        self.def.params[index].has_text(&self.values[index])
    }

    fn is_given(self, index: usize) -> bool {
        self.def.params[index].default() != Some(&self.values[index])
    }

    fn param<'p, 'a>(self, printer: &'p mut Printer<'a>, slot: Slot) -> &'p mut Printer<'a> {
        let Slot { index, qualified } = slot;
        value(printer, self.def.params[index].kind(), &self.values[index], qualified)
    }
}

fn space<'p, 'a>(printer: &'p mut Printer<'a>, is_wanted: bool) -> &'p mut Printer<'a> {
    if is_wanted { printer.text(" ") } else { printer }
}

fn value<'p, 'a>(
    printer: &'p mut Printer<'a>,
    kind: &ParamKind,
    param: &Param,
    qualified: bool,
) -> &'p mut Printer<'a> {
    match (kind, param) {
        (ParamKind::Custom { print, .. }, _) => print(printer, param),
        (ParamKind::Enum(cases, quoting), &Param::Integer(bits)) => {
            cases.print(printer, bits as u64, *quoting);
        }
        (ParamKind::List(item), Param::List(items)) => {
            printer.separated(items, |printer, param| value(printer, item, param, qualified));
        }
        (ParamKind::Array(item), Param::List(items)) => {
            printer.text("[");
            printer.separated(items, |printer, param| value(printer, item, param, qualified));
            printer.text("]");
        }
        (ParamKind::Number(_), &Param::Attr(attr)) => _ = printer.attr_without_type(attr),
        (ParamKind::DenseArray(_), &Param::Attr(attr)) => dense_array(printer, attr),
        (ParamKind::StrippedAttr(_), &Param::Attr(attr)) if !qualified => {
            printer.stripped_attr(attr);
        }
        (ParamKind::StrippedType(_), &Param::Type(ty)) if !qualified => {
            printer.stripped_type(ty);
        }
        (_, &Param::Attr(attr)) => _ = printer.attr(attr),
        (_, &Param::Type(ty)) => _ = printer.ty(ty),
        (_, &Param::Bool(flag)) => _ = printer.text(if flag { "true" } else { "false" }),
        (_, &Param::Integer(number)) => _ = printer.integer(number),
        (_, Param::String(bytes)) => _ = printer.string(bytes),
        (_, Param::Absent | Param::List(_)) => {
            printer.fail(Error::invalid(format!("a parameter is not {}", kind.description())));
        }
    }
    printer
}

fn dense_array(printer: &mut Printer<'_>, attr: Attr) {
    let ctx = printer.context();
    let narrow = attr.as_dense_array_slice::<i32>(ctx).unwrap_or_default();
    let wide = attr.as_dense_array_slice::<i64>(ctx).unwrap_or_default();
    let all = narrow.iter().map(|&value| i64::from(value)).chain(wide.iter().copied());
    printer.text("[").separated(all, Printer::integer).text("]");
}
