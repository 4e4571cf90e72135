//! An op's attributes, and the constraints on them.

use ir_attrs::{AttrKind, Result, Type};
use ir_ops::def::constraints::{ANY_ATTR, UNIT_ATTR};
use ir_ops::def::{AttrConstraint, AttrDef, AttrForm, Predicate, Presence, Step};

use super::{Draft, MAX_WRAPPERS, Translator, label, too_deep, unwrapped};
use crate::cpp::short_path;
use crate::predicates::builtin;
use crate::predicates::tree::{self, Tree};
use crate::{GapKind, Record, enum_quoting, enumeration, keep};

impl<'r> Translator<'r> {
    pub(super) fn attribute(
        &mut self,
        draft: &mut Draft<'r>,
        name: &'static str,
        record: Record<'r>,
    ) -> Result<AttrDef> {
        if short_path(record.text("storageType")) == "UnitAttr" {
            return Ok(AttrDef::new(name, Presence::Optional, &UNIT_ATTR));
        }
        let constrained = unwrapped(record, "baseAttr").find(|it| !sets_only_presence(*it));
        let constrained = constrained.ok_or_else(|| too_deep(record))?;
        let (constraint, is_whole) = self.attr_constraint(constrained, 0)?;
        if !is_whole {
            draft.note(GapKind::Constraint, label(constrained));
        }
        let is_optional = record.flag("isOptional");
        let presence = match record.text("defaultValue").trim() {
            "" if is_optional => Presence::Optional,
            "" => Presence::Required,
            cpp => match self.default_text(constraint.form(), enum_behind(record), cpp) {
                Some(text) if is_optional => Presence::Implied(keep::text(&text)),
                Some(text) => Presence::Stored(keep::text(&text)),
                None => {
                    draft.note(GapKind::Default, name);
                    Presence::Optional
                }
            },
        };
        Ok(AttrDef::new(name, presence, constraint))
    }

    /// The constraint, and whether all of it is understood.
    fn attr_constraint(
        &mut self,
        record: Record<'r>,
        depth: usize,
    ) -> Result<(&'static AttrConstraint, bool)> {
        if let Some(&known) = self.attrs.get(record.name()) {
            return Ok(known);
        }
        if depth > MAX_WRAPPERS {
            return Err(too_deep(record));
        }
        let (mut tree, mut is_whole) = self.condition(record)?;
        let mut words = tree.clone();
        let element = unwrapped(record, "baseAttr").find_map(|it| it.get("elementAttr"));
        let form = match element {
            Some(element) => {
                let (element, is_element_whole) = self.attr_constraint(element, depth + 1)?;
                (is_whole, words) =
                    (is_element_whole && self.is_rest_whole(record)?, without_items(words));
                AttrForm::Array(element)
            }
            None => self.form(record)?,
        };
        if let AttrForm::Case(..) = form {
            (tree, is_whole) = (Tree::TRUE, true);
        }
        let description = match form {
            AttrForm::Case(_, cases, _) => {
                keep::text(&format!("a value of `{}`", cases.name().escape_debug()))
            }
            _ => self.words(record, &words.finish(), is_whole),
        };
        let beyond_form = tree.into_parts().into_iter().filter(|part| !is_implied(form, part));
        let constraint = AttrConstraint::of(description, tree::all(beyond_form.collect()).finish());
        Ok(*self
            .attrs
            .entry(record.name())
            .or_insert((keep::value(constraint.with_form(form)), is_whole)))
    }

    /// Whether all that an array's constraint asks is understood, apart from its elements.
    fn is_rest_whole(&self, record: Record<'_>) -> Result<bool> {
        let tree =
            crate::predicates::translate(self.subject("$_self"), record.record("predicate")?)?;
        Ok(tree.is_whole_but_for_items())
    }

    fn form(&self, record: Record<'r>) -> Result<AttrForm> {
        let class = short_path(record.text("storageType"));
        let value_type = record.get("valueType").and_then(|ty| self.built_scalar(ty));
        let info = unwrapped(record, "baseAttr").find(|it| it.is("EnumInfo"));
        if let Some((info, ty)) = info.zip(value_type) {
            return Ok(AttrForm::Case(ty, keep::value(enumeration(info)?), enum_quoting(info)));
        }
        let has_value_type = record.get("valueType").is_some();
        Ok(match (class, value_type) {
            ("BoolAttr" | "IntegerAttr" | "FloatAttr", Some(ty)) => AttrForm::Number(ty),
            ("StringAttr", _)
                if unwrapped(record, "baseAttr").any(|it| it.name() == "SymbolNameAttr") =>
            {
                AttrForm::SymbolName
            }
            ("StringAttr", _) if has_value_type => AttrForm::String,
            ("SymbolRefAttr" | "FlatSymbolRefAttr", _) => AttrForm::SymbolRef,
            ("ArrayAttr", _) => AttrForm::Array(&ANY_ATTR),
            _ => match self.classes.get(class).filter(|class| class.is_stripped) {
                Some(class) => AttrForm::Kind(class.kind),
                None => {
                    builtin::dense_array_element(class).map_or(AttrForm::Any, AttrForm::DenseArray)
                }
            },
        })
    }
}

/// The enum that an attribute holds, as an integer or as a dialect's attribute.
pub(super) fn enum_behind(record: Record<'_>) -> Option<Record<'_>> {
    unwrapped(record, "baseAttr")
        .find_map(|it| if it.is("EnumInfo") { Some(it) } else { it.get("enum") })
}

fn sets_only_presence(record: Record<'_>) -> bool {
    let wrappers = ["OptionalAttr", "DefaultValuedAttr", "DefaultValuedOptionalAttr"];
    wrappers.into_iter().any(|class| record.is(class))
}

/// Whether every attribute of this form meets `part`.
fn is_implied(form: AttrForm, part: &Tree) -> bool {
    match (form, part) {
        (
            AttrForm::Number(_) | AttrForm::DenseArray(_),
            Tree::Leaf(Predicate::IsAttr(_)) | Tree::On(Step::Type, _),
        ) => true,
        (AttrForm::Array(_), Tree::Leaf(Predicate::IsAttr(AttrKind::Array))) => true,
        (AttrForm::Array(element), Tree::Each(_)) => *element != ANY_ATTR,
        (AttrForm::Kind(name), Tree::Leaf(Predicate::IsKind(kind))) => name == *kind,
        _ => false,
    }
}

/// The form says what the items must be, and describes them.
fn without_items(tree: Tree) -> Tree {
    let parts = tree.into_parts().into_iter().filter(|part| !matches!(part, Tree::Each(_)));
    tree::all(parts.chain([Tree::Leaf(Predicate::IsAttr(AttrKind::Array))]).collect())
}

/// The integer type in which an enum is stored.
pub(super) fn storage_of(info: Record<'_>) -> Result<Type> {
    Type::integer(
        u32::try_from(info.number("bitwidth")?).unwrap_or(u32::MAX),
        ir_attrs::Signedness::Signless,
    )
}
