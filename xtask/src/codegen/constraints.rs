//! Constraints as Rust: the name of a common one, or a constant with its tree.

use std::fmt::Write;

use ir_attrs::{Context, Type};
use ir_ops::def::constraints::*;
use ir_ops::def::{AttrConstraint, AttrForm, Predicate, Step, TypeConstraint};
use ir_tablegen::Record;

use super::names;
use crate::Result;

macro_rules! named {
    ($($name:ident)*) => { &[$((stringify!($name), $name)),*] };
}

/// A row uses one of these where it has the same tree.
const COMMON_TYPES: &[(&str, TypeConstraint)] = named! {
    ANY_TYPE I1 INDEX INTEGER INTEGER_OR_INDEX SIGNLESS_OR_INDEX SIGNLESS_OR_FLOAT FUNCTION BOOL_LIKE
    FLOAT_LIKE SIGNLESS_LIKE SIGNLESS_OR_INDEX_LIKE RANKED_TENSOR VECTOR ANY_MEMREF MEMREF
    NON_SCALAR_MEMREF STATIC_MEMREF STRIDED_MEMREF SCALAR_MEMREF NUMBER_MEMREF FLAT_MEMREF
    SHAPE_MEMREF BYTE_MEMREF
};
const COMMON_ATTRS: &[(&str, AttrConstraint)] = named! {
    ANY_ATTR TYPED_ATTR UNIT_PROPERTY BOOL_ATTR INDEX_ATTR I32_ATTR I64_ATTR POSITIVE_I32_ATTR
    LOCALITY_ATTR I32_ALIGNMENT_ATTR I64_ALIGNMENT_ATTR STRING_ATTR SYMBOL_NAME_ATTR SYMBOL_REF_ATTR
    FLAT_SYMBOL_REF_ATTR TYPE_ATTR FUNCTION_TYPE_ATTR MEMREF_TYPE_ATTR AFFINE_MAP_ATTR
    INTEGER_SET_ATTR DICTIONARY_ATTR I64_ARRAY_ATTR DENSE_I32_ARRAY_ATTR DENSE_I64_ARRAY_ATTR
    INTEGER_ELEMENTS_ATTR I32_ELEMENTS_ATTR
};

/// The constraints that one dialect's rows need beyond the common ones.
#[derive(Default)]
pub struct Constraints {
    /// The name, Rust type and value of each constant.
    constants: Vec<(String, &'static str, String)>,
}

impl Constraints {
    /// The expression for a constraint that was translated from `record`.
    pub fn of_type(&mut self, record: Record<'_>, constraint: &TypeConstraint) -> Result<String> {
        let mut settings = String::new();
        for (setting, text) in
            [("built_as", constraint.built_text()), ("stripped_of", constraint.stripped_kind())]
        {
            text.into_iter().try_for_each(|text| write!(settings, ".{setting}({text:?})"))?;
        }
        let common = COMMON_TYPES.iter().find(|row| row.1.predicate() == constraint.predicate());
        if let Some((name, _)) = common.filter(|_| settings.is_empty()) {
            return Ok((*name).to_owned());
        }
        let (words, tree) = (constraint.description(), predicate(constraint.predicate())?);
        let value = format!("TypeConstraint::of(\n    {words:?},\n    {tree},\n){settings}");
        Ok(self.constant(record, "TypeConstraint", value))
    }

    /// Like [`Constraints::of_type`], for an attribute.
    pub fn of_attr(&mut self, record: Record<'_>, constraint: &AttrConstraint) -> Result<String> {
        if let Some(name) = common_attr(constraint) {
            return Ok(name.to_owned());
        }
        let form = match constraint.form() {
            AttrForm::Array(item) if *constraint.predicate() == Predicate::TRUE => {
                return Ok(format!("AttrConstraint::array_of(&{})", self.of_attr(record, item)?));
            }
            AttrForm::Number(ty) => format!("Number({})", scalar(ty)),
            AttrForm::DenseArray(ty) => format!("DenseArray({})", scalar(ty)),
            form @ (AttrForm::Any | AttrForm::String | AttrForm::SymbolRef | AttrForm::Kind(_)) => {
                format!("{form:?}")
            }
            other => return Err(format!("no Rust is known for the form {other:?}").into()),
        };
        let (words, tree) = (constraint.description(), predicate(constraint.predicate())?);
        let value = format!(
            "AttrConstraint::of(\n    {words:?},\n    {tree},\n)\n.with_form(AttrForm::{form})"
        );
        Ok(self.constant(record, "AttrConstraint", value))
    }

    fn constant(&mut self, record: Record<'_>, rust_type: &'static str, value: String) -> String {
        if let Some((name, ..)) = self.constants.iter().find(|constant| constant.2 == value) {
            return name.clone();
        }
        let stem =
            names::constant(if record.is_anonymous() { record.class() } else { record.name() });
        let is_free = |name: &String| self.constants.iter().all(|constant| constant.0 != *name);
        let numbered = (1..).map(|number| format!("{stem}_{number}"));
        let mut choices =
            (!record.is_anonymous()).then(|| stem.clone()).into_iter().chain(numbered);
        let name = choices.find(is_free).unwrap_or_default();
        self.constants.push((name.clone(), rust_type, value));
        name
    }

    /// The constants with their imports, for a file that has `root`'s prelude.
    pub fn emit(&self, root: &str, visibility: &str) -> Result<String> {
        let mut body = String::new();
        for (name, rust_type, value) in &self.constants {
            writeln!(body, "{visibility}const {name}: {rust_type} = {value};\n")?;
        }
        let def = format!("{root}::def");
        let imports = [
            ("ir_attrs", ["AttrKind::", "FloatFormat::", "Signedness::", "TypeKind::"]),
            (&def, ["Measure::", "Predicate::", "Quality::", "Step::"]),
        ];
        let mut out = String::new();
        for (module, prefixes) in imports {
            for prefix in prefixes.into_iter().filter(|prefix| body.contains(prefix)) {
                writeln!(out, "use {module}::{};", prefix.trim_end_matches(':'))?;
            }
        }
        Ok(if body.is_empty() { body } else { format!("{out}use {def}::Predicate::*;\n\n{body}") })
    }
}

fn common_attr(constraint: &AttrConstraint) -> Option<&'static str> {
    let is_same = |common: &AttrConstraint| match (common.form(), constraint.form()) {
        _ if common.predicate() != constraint.predicate() => false,
        (AttrForm::Array(a), AttrForm::Array(b)) => common_attr(a) == common_attr(b),
        (a, b) => a == b,
    };
    COMMON_ATTRS.iter().find(|row| is_same(&row.1)).map(|row| row.0)
}

/// The Rust type that an accessor gives for an attribute.
pub fn value_type(constraint: &AttrConstraint) -> &'static str {
    match (constraint.form(), common_attr(constraint).unwrap_or_default()) {
        (AttrForm::Number(Type::I1) | AttrForm::UnitProperty, _) => "bool",
        (AttrForm::Number(Type::I32), _) => "u32",
        (AttrForm::Number(Type::I64 | Type::INDEX), _) => "i64",
        (AttrForm::String | AttrForm::SymbolName, _) | (_, "FLAT_SYMBOL_REF_ATTR") => "Name",
        (AttrForm::Array(_), _) => "&'m [Attr]",
        (AttrForm::DenseArray(Type::I32), _) => "&'m [i32]",
        (AttrForm::DenseArray(Type::I64), _) => "&'m [i64]",
        (_, "AFFINE_MAP_ATTR") => "AffineMap",
        (_, "INTEGER_SET_ATTR") => "IntegerSet",
        (_, "TYPE_ATTR") => "Type",
        _ if matches!(constraint.predicate(), Predicate::On(Step::HeldType, _)) => "Type",
        _ => "Attr",
    }
}

fn predicate(tree: &Predicate) -> Result<String> {
    let list = |parts: &[Predicate]| -> Result<String> {
        Ok(parts.iter().map(predicate).collect::<Result<Vec<_>>>()?.join(", "))
    };
    let bound = |value: i64| match value {
        i64::MIN => "i64::MIN".to_owned(),
        i64::MAX => "i64::MAX".to_owned(),
        _ => value.to_string(),
    };
    Ok(match *tree {
        Predicate::All(parts) => format!("All(&[{}])", list(parts)?),
        Predicate::Any(parts) => format!("Any(&[{}])", list(parts)?),
        Predicate::Not(inner) => format!("Not(&{})", predicate(inner)?),
        Predicate::On(way, inner) => format!("On({}, &{})", step(way), predicate(inner)?),
        Predicate::Each(inner) => format!("Each(&{})", predicate(inner)?),
        Predicate::Is(ty) => format!("Is({})", scalar(ty)),
        Predicate::IsType(kind) => format!("IsType(TypeKind::{kind:?})"),
        Predicate::IsAttr(kind) => format!("IsAttr(AttrKind::{kind:?})"),
        Predicate::IsKind(name) => format!("IsKind({name:?})"),
        Predicate::IsInteger(signedness) => format!("IsInteger(Signedness::{signedness:?})"),
        Predicate::Has(quality) => format!("Has(Quality::{quality:?})"),
        Predicate::Within(measure, low, high) => {
            format!("Within(Measure::{measure:?}, {}, {})", bound(low), bound(high))
        }
        Predicate::OneOf(measure, values) => format!("OneOf(Measure::{measure:?}, &{values:?})"),
        other => return Err(format!("no Rust is known for {other:?}").into()),
    })
}

pub fn step(step: Step) -> String {
    match step {
        Step::WithElement(ty) => format!("Step::WithElement({})", scalar(ty)),
        other => format!("Step::{other:?}"),
    }
}

fn scalar(ty: Type) -> String {
    let has_constant = [Type::F16, Type::BF16, Type::F32, Type::F64].contains(&ty);
    match ty.as_float().filter(|_| !has_constant) {
        Some(format) => format!("Type::float(FloatFormat::{format:?})"),
        None => format!("Type::{}", ty.display(&Context::new()).to_string().to_uppercase()),
    }
}
