//! The defaults of attributes, from C++ to MLIR text.

use ir_attrs::Type;
use ir_ops::def::AttrForm;

use super::Translator;
use crate::cpp::Expr;
use crate::{Record, enum_case, enumeration};

impl Translator<'_> {
    /// `info` is the enum that the attribute holds, if any.
    pub(super) fn default_text(
        &self,
        form: AttrForm,
        info: Option<Record<'_>>,
        cpp: &str,
    ) -> Option<String> {
        let case = |info| if cpp == "{}" { Some(0) } else { enum_case(info, cpp) };
        let text = match (form, info) {
            (AttrForm::Named(_, inner), _) => return self.default_text(inner.form(), info, cpp),
            (AttrForm::Case(ty, ..), Some(info)) => self.typed(case(info)?, ty),
            (AttrForm::Kind(name), Some(info)) => {
                let spelling = enumeration(info).ok()?.spell(case(info)?);
                let attr = self.classes.all().find(|class| class.kind == name)?.record?;
                let format: String = attr.text("assemblyFormat").split_whitespace().collect();
                match format.as_str() {
                    "`<`$value`>`" => format!("#{name}<{spelling}>"),
                    "$value" => format!("#{} {spelling}>", name.replacen('.', "<", 1)),
                    _ => return None,
                }
            }
            _ => self.value_text(form, &Expr::parse(cpp)?)?,
        };
        // A dialect's attribute is text to this context, so only what is malformed fails.
        self.ctx.parse_attr(&text).is_ok().then_some(text)
    }

    fn value_text(&self, form: AttrForm, value: &Expr<'_>) -> Option<String> {
        let joined = |items: &[Expr<'_>], text: &dyn Fn(&Expr<'_>) -> Option<String>| {
            Some(items.iter().map(text).collect::<Option<Vec<_>>>()?.join(", "))
        };
        Some(match (form, value.unwrapped()) {
            (AttrForm::Number(Type::I1) | AttrForm::UnitProperty, _) => {
                scalar_text(value, Type::I1)?
            }
            (AttrForm::Number(ty), Expr::List(items))
                if items.is_empty() && ty.as_float().is_none() =>
            {
                self.typed(0, ty)
            }
            (AttrForm::Number(ty), _) => self.typed(scalar_text(value, ty)?, ty),
            (AttrForm::String | AttrForm::SymbolName, Expr::Literal(text))
                if text.starts_with('"') =>
            {
                (*text).to_owned()
            }
            (AttrForm::Array(item) | AttrForm::List(item), Expr::List(items)) => {
                format!("[{}]", joined(items, &|it| self.value_text(item.form(), it))?)
            }
            (AttrForm::DenseArray(ty), Expr::List(items)) => {
                let values = joined(items, &|it| scalar_text(it, ty))?;
                let colon = if items.is_empty() { "" } else { ": " };
                format!("array<{}{colon}{values}>", ty.display(&self.ctx))
            }
            (AttrForm::Maybe(_), Expr::Name("std::nullopt", _)) => "[]".to_owned(),
            _ => return None,
        })
    }

    fn typed(&self, value: impl std::fmt::Display, ty: Type) -> String {
        format!("{value} : {}", ty.display(&self.ctx))
    }
}

fn scalar_text(value: &Expr<'_>, ty: Type) -> Option<String> {
    let number = value.as_integer().or(match value {
        Expr::Name("true", _) => Some(1),
        Expr::Name("false", _) => Some(0),
        _ => None,
    });
    match (ty.as_float(), value.unwrapped()) {
        (Some(_), Expr::Literal(text)) => {
            Some(format!("{:.17e}", text.trim_end_matches('f').parse::<f64>().ok()?))
        }
        (None, _) if ty == Type::I1 => Some((number? != 0).to_string()),
        (None, _) => Some(number?.to_string()),
        _ => None,
    }
}
