//! Native properties, in the form of the attributes that the generic syntax has for them.

use ir_attrs::{Error, ErrorKind, Result, Type};
use ir_ops::def::constraints::{STRING_ATTR, UNIT_PROPERTY};
use ir_ops::def::{AttrConstraint, AttrDef, AttrForm, Predicate, Presence};

use super::attrs::storage_of;
use super::{Draft, MAX_WRAPPERS, Translator, label, unwrapped};
use crate::cpp::short_path;
use crate::predicates::tree::Tree;
use crate::{GapKind, Record, enum_quoting, enumeration, keep, kind_name};

const NUMBERS: &[(&str, Type)] = &[
    ("bool", Type::I1),
    ("int32_t", Type::I32),
    ("uint32_t", Type::I32),
    ("int64_t", Type::I64),
    ("uint64_t", Type::I64),
];

impl<'r> Translator<'r> {
    pub(super) fn property(
        &mut self,
        draft: &mut Draft<'r>,
        name: &'static str,
        record: Record<'r>,
    ) -> Result<AttrDef> {
        let base = unwrapped(record, "baseProperty").last().unwrap_or(record);
        let Some(mut constraint) = self.stored_form(base)? else {
            let message = format!("the property `{}` is stored by C++", name.escape_debug());
            return Err(Error::new(ErrorKind::Unsupported, message));
        };
        match (self.condition(record)?, constraint.form()) {
            ((tree, true), _) if tree == Tree::TRUE => {}
            // An enum's own predicate asks for one of its cases, as the form does.
            _ if base.get("enum").is_some() && !record.is("ConfinedProp") => {}
            ((tree, true), form @ AttrForm::Number(_)) => {
                let predicate = tree.finish();
                constraint = AttrConstraint::of(self.words(record, &predicate, true), predicate)
                    .with_form(form);
            }
            _ => draft.note(GapKind::Constraint, label(record)),
        }
        let presence = match record.text("defaultValue").trim() {
            "" => Presence::Required,
            cpp => match self.default_text(constraint.form(), base.get("enum"), cpp) {
                Some(text) => Presence::Stored(keep::text(&text)),
                None => {
                    draft.note(GapKind::Default, name);
                    Presence::Optional
                }
            },
        };
        Ok(AttrDef::new(name, presence, keep::value(constraint)).native())
    }

    fn stored_form(&self, base: Record<'r>) -> Result<Option<AttrConstraint>> {
        if base.is("_cls_UnitProp") {
            return Ok(Some(UNIT_PROPERTY));
        }
        if let Some(info) = base.get("enum") {
            return enum_form(base, info);
        }
        let is_standard = ["IntProp", "_cls_StringProp", "ArrayProp", "OptionalProp"];
        if !is_standard.into_iter().any(|class| base.is(class)) {
            return Ok(None);
        }
        let says_some = base.text("parser").contains("\"some\"");
        let constraint = of_cpp_type(base, base.text("storageType"), says_some, 0)?;
        Ok(constraint.map(|constraint| match constraint.form() {
            AttrForm::List(item)
                if let (true, AttrForm::Number(ty)) = (base.is("IntArrayProp"), item.form()) =>
            {
                shaped("an `array<..>` of integers", AttrForm::DenseArray(ty))
            }
            _ => constraint,
        }))
    }
}

fn enum_form(property: Record<'_>, info: Record<'_>) -> Result<Option<AttrConstraint>> {
    let mut constraint = cases(info)?;
    let has_attr_form =
        ["EnumPropWithAttrForm", "NamedEnumPropWithAttrForm"].map(|class| property.is(class));
    if has_attr_form.contains(&true) {
        let holds_it =
            |attr: &Record<'_>| attr.get("enum").is_some_and(|it| it.name() == info.name());
        let attr = property.siblings("EnumAttr").find(holds_it);
        let Some(kind) = attr.and_then(kind_name).filter(|_| has_attr_form[1]) else {
            return Ok(None);
        };
        constraint = constraint.with_form(AttrForm::Kind(keep::text(&kind)));
    }
    if property.is("NamedEnumProp") {
        // The keyword is the first string in the C++ that prints it, as in `"overflow<"`.
        let keyword =
            property.text("printer").split('"').nth(1).and_then(|text| text.strip_suffix('<'));
        let Some(keyword) = keyword else { return Ok(None) };
        constraint =
            constraint.with_form(AttrForm::Named(keep::text(keyword), keep::value(constraint)));
    }
    Ok(Some(constraint))
}

fn cases(info: Record<'_>) -> Result<AttrConstraint> {
    let cases = keep::value(enumeration(info)?);
    let description = keep::text(&format!("a value of `{}`", cases.name().escape_debug()));
    Ok(shaped(description, AttrForm::Case(storage_of(info)?, cases, enum_quoting(info))))
}

/// The record of an array or an optional names what it holds only by its C++ type.
fn of_cpp_type(
    property: Record<'_>,
    cpp: &str,
    says_some: bool,
    depth: usize,
) -> Result<Option<AttrConstraint>> {
    let cpp = short_path(cpp);
    if let Some(&(_, ty)) = NUMBERS.iter().find(|row| row.0 == cpp) {
        let description =
            if ty == Type::I1 { "`true` or `false`" } else { "an integer of its own width" };
        return Ok(Some(shaped(description, AttrForm::Number(ty))));
    }
    if cpp == "std::string" {
        return Ok(Some(STRING_ATTR));
    }
    let Some((template, inside)) = cpp.strip_suffix('>').and_then(|rest| rest.split_once('<'))
    else {
        let info =
            property.siblings("EnumInfo").find(|info| short_path(info.text("cppType")) == cpp);
        return info.map(cases).transpose();
    };
    let item = if depth < MAX_WRAPPERS {
        of_cpp_type(property, inside, says_some, depth + 1)?
    } else {
        None
    };
    Ok(item.map(keep::value).and_then(|item| match template {
        "SmallVector" => Some(shaped("an array of its kind of item", AttrForm::List(item))),
        "std::optional" => {
            let item = if says_some {
                keep::value(item.with_form(AttrForm::Named("some", item)))
            } else {
                item
            };
            Some(shaped("an array of at most one item of its kind", AttrForm::Maybe(item)))
        }
        _ => None,
    }))
}

/// A constraint that asks for nothing but its form.
fn shaped(description: &'static str, form: AttrForm) -> AttrConstraint {
    AttrConstraint::of(description, Predicate::TRUE).with_form(form)
}
