//! Parameters, whose kinds follow from the names of their C++ types.

use ir_attrs::{AttrKind, LocationView, Param, ParamKind, Quoting, Result, Type};
use ir_ops::def::{Measure, Predicate, Step};

use super::facts::{has_trait, needs_cpp};
use super::{KindFacts, KindName, ParamFacts, defaults, dialect_of, enum_quoting, enumeration};
use crate::classes::{Meaning, namespace_of};
use crate::cpp::{last_part, plain};
use crate::predicates::tree::{self, Tree};
use crate::predicates::{self, Subject, builtin, describe};
use crate::{GapKind, Record, keep, label};

/// What the name of a C++ type says of a parameter.
pub(super) struct CppType<'a> {
    pub(super) kind: ParamKind,
    /// It is a `std::optional`.
    pub(super) is_optional: bool,
    pub(super) enum_info: Option<Record<'a>>,
    condition: Condition,
}

/// What each attribute or type in a parameter must be, beyond its [`ParamKind`].
enum Condition {
    Meets(Tree),
    OfKind(KindName),
    /// It must be of this class, which only C++ can tell.
    Unchecked(String),
}

const NO_CONDITION: Condition = Condition::Meets(Tree::TRUE);

const INTEGERS: &[(&str, ParamKind)] = &[
    ("bool", ParamKind::Bool),
    ("int8_t", ParamKind::Signed(8)),
    ("int16_t short", ParamKind::Signed(16)),
    ("int32_t int", ParamKind::Signed(32)),
    ("int64_t long longlong intptr_t", ParamKind::Signed(64)),
    ("uint8_t", ParamKind::Unsigned(8)),
    ("uint16_t unsignedshort", ParamKind::Unsigned(16)),
    ("uint32_t unsigned unsignedint", ParamKind::Unsigned(32)),
    ("uint64_t size_t unsignedlong unsignedlonglong uintptr_t", ParamKind::Unsigned(64)),
];

const FUSED_LOCATION: Predicate = Predicate::AttrTest(|ctx, attr| {
    attr.as_location().is_some_and(|it| matches!(it.view(ctx), LocationView::Fused { .. }))
});

impl<'r> Subject<'_, 'r> {
    fn resolve(self, namespace: &str, name: &str) -> Result<Option<CppType<'r>>> {
        let Some((template, item)) = name.strip_suffix('>').and_then(|it| it.split_once('<'))
        else {
            return self.resolve_plain(namespace, name);
        };
        // A `SmallVector` may say how many items it holds in place.
        let item = item.split(',').next().unwrap_or_default().trim_start_matches("::");
        let Some(item) = self.resolve_plain(namespace, item)? else { return Ok(None) };
        Ok(match last_part(template) {
            "optional" => Some(CppType { is_optional: true, ..item }),
            "ArrayRef" | "SmallVector" | "vector" => {
                Some(CppType { kind: ParamKind::List(item.kind.into()), ..item })
            }
            _ => None,
        })
    }

    fn resolve_plain(self, namespace: &str, name: &str) -> Result<Option<CppType<'r>>> {
        let new =
            |kind, condition| CppType { kind, is_optional: false, enum_info: None, condition };
        let sort = |of_types| if of_types { ParamKind::Type } else { ParamKind::Attr };
        let meaning = self.classes.find(namespace, name);
        // Builtin classes may have records too, but a dialect's own class hides them.
        let is_own = matches!(meaning, Some(Meaning::Kind(it)) if dialect_of(it) != "builtin");
        if let Some((kind, tree)) = self.builtin(name).filter(|_| !is_own) {
            return Ok(Some(new(kind, Condition::Meets(tree))));
        }
        Ok(Some(match meaning {
            None => return Ok(None),
            Some(Meaning::Family { of_types }) => {
                new(sort(of_types), Condition::Unchecked(name.into()))
            }
            Some(Meaning::Enum(info)) => CppType {
                enum_info: Some(info),
                ..new(ParamKind::Enum(enumeration(info)?, enum_quoting(info)), NO_CONDITION)
            },
            Some(Meaning::IntegerEnum(info)) => new(ParamKind::Attr, number_of(info)?),
            Some(Meaning::Kind(record)) => match KindName::of(record).filter(|_| is_own) {
                Some(kind) => new(sort(kind.is_type), Condition::OfKind(kind)),
                None if is_own => return Ok(None),
                None => new(sort(record.is("TypeDef")), Condition::Unchecked(name.into())),
            },
        }))
    }

    /// A type of C++ itself, of LLVM or of MLIR's builtin dialect.
    fn builtin(self, name: &str) -> Option<(ParamKind, Tree)> {
        let prefixes = ["mlir::", "llvm::", "std::"];
        let name = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        let kind = match name {
            "StringRef" | "string" => ParamKind::String,
            "Attribute" => ParamKind::Attr,
            "DenseI32ArrayAttr" => ParamKind::DenseArray(Type::I32),
            "DenseI64ArrayAttr" => ParamKind::DenseArray(Type::I64),
            "FusedLoc" => return Some((ParamKind::Attr, Tree::Leaf(FUSED_LOCATION))),
            // The other arrays have a short form of their own, and a dialect may implement these.
            _ if builtin::dense_array_element(name).is_some() => return None,
            "ShapedType" | "TypedAttr" => return None,
            _ if name.ends_with("Attr") => {
                return Some((ParamKind::Attr, builtin::class(self.ctx, name)?));
            }
            _ if name.ends_with("Type") => {
                return Some((ParamKind::Type, builtin::class(self.ctx, name)?));
            }
            _ => INTEGERS.iter().find(|row| row.0.split(' ').any(|it| it == name))?.1.clone(),
        };
        Some((kind, Tree::TRUE))
    }
}

/// The condition on an integer attribute that holds a value of an enum.
fn number_of(info: Record<'_>) -> Result<Condition> {
    let cases = enumeration(info)?;
    let numbers = cases.cases().map(|case| case.1.cast_signed());
    let value = match cases.separator() {
        Some(_) => Tree::Leaf(Predicate::Within(Measure::Value, 0, numbers.fold(0, |a, b| a | b))),
        None => Tree::OneOf(Measure::Value, numbers.collect()),
    };
    let width = Tree::OneOf(Measure::Width, vec![info.number("bitwidth")?]).at(&[Step::Type]);
    let integer = Tree::Leaf(Predicate::IsAttr(AttrKind::Integer));
    Ok(Condition::Meets(Tree::All(vec![integer, value, width])))
}

/// The parameters of an `AttrDef` or `TypeDef`. One that needs C++ gives `ErrorKind::Unsupported`.
pub(super) fn translate(
    subject: Subject<'_, '_>,
    owner: Record<'_>,
    facts: &mut KindFacts,
) -> Result<Vec<ParamFacts>> {
    let (format, namespace) = (plain(owner.text("assemblyFormat")), namespace_of(owner));
    let mut params = Vec::new();
    for (name, class, record) in owner.dag("parameters") {
        let field = |field| record.map_or("", |record| record.text(field));
        let is = |class| record.is_some_and(|record| record.is(class));
        let class = if record.is_some() { field("cppType") } else { class };
        let has_code = !field("parser").is_empty() || !field("printer").is_empty();
        let is_string =
            field("parser").is_empty() && field("printer").contains("printString($_self)");
        if has_code && !is_string && !is("EnumParameter") {
            return Err(needs_cpp(format!("the syntax of `{name}` is written in C++")));
        }
        let mut ty = subject.resolve(&namespace, &plain(class))?.ok_or_else(|| {
            needs_cpp(format!("`{name}` is a `{class}`, whose syntax is written in C++"))
        })?;
        if let (ParamKind::Enum(_, quoting), true) = (&mut ty.kind, has_code) {
            *quoting = Quoting::IfNeeded;
        }
        let gives_type =
            name == "type" && ty.kind == ParamKind::Type && has_trait(owner, "TypedAttr");
        let is_qualified = ["qualified(params)".into(), format!("qualified(${name})")];
        if is("AttributeSelfTypeParameter") || gives_type {
            ty.kind = ParamKind::SelfType;
        } else if !is_qualified.iter().any(|it| format.contains(it)) {
            strip(&mut ty, facts);
        }
        let mut default = None;
        if !field("defaultValue").is_empty() && ty.kind != ParamKind::SelfType {
            let value = defaults::value(&ty, field("cppStorageType"), field("defaultValue"));
            // Where it is written out, it then stays so, which means the same.
            default = Some(value.unwrap_or_else(|| {
                facts.note(GapKind::Default, name);
                Param::Absent
            }));
        }
        let kind = ty.kind.clone();
        let constraint = constraint(subject, ty, record, facts)?;
        params.push(ParamFacts { name: name.into(), kind, default, constraint });
    }
    Ok(params)
}

/// Has a parameter of one kind be written without that kind's name.
fn strip(ty: &mut CppType<'_>, facts: &mut KindFacts) {
    let Condition::OfKind(held) = &ty.condition else { return };
    let name = held.name.as_str().into();
    let stripped =
        if held.is_type { ParamKind::StrippedType(name) } else { ParamKind::StrippedAttr(name) };
    match &mut ty.kind {
        ParamKind::List(item) => **item = stripped,
        kind => *kind = stripped,
    }
    facts.strips.push(held.clone());
    ty.condition = NO_CONDITION;
}

/// A predicate on a list or a number is about a C++ value, which is no attribute or type.
fn is_one_entity(kind: &ParamKind) -> bool {
    use ParamKind::{Attr, DenseArray, SelfType, StrippedAttr, StrippedType, Type};
    matches!(kind, Attr | Type | SelfType | StrippedAttr(_) | StrippedType(_) | DenseArray(_))
}

/// What the class of a parameter asks, and the constraint that it is declared with, such as
/// `AnyTypeOf<[F16, F32]>:$element`.
fn constraint(
    subject: Subject<'_, '_>,
    ty: CppType<'_>,
    record: Option<Record<'_>>,
    facts: &mut KindFacts,
) -> Result<Option<(String, Predicate)>> {
    let of_class = match ty.condition {
        Condition::Meets(tree) => tree.simplified(true),
        Condition::OfKind(kind) => Tree::Leaf(Predicate::IsKind(keep::text(&kind.name))),
        Condition::Unchecked(class) => {
            facts.note(GapKind::Constraint, &class);
            Tree::TRUE
        }
    };
    // The class of a parameter already says which kind it is.
    if let Some(declared) = record.filter(|it| it.is("Constraint") && !it.is("AttrOrTypeDef")) {
        let (tree, is_whole) = predicates::condition(subject, declared)?;
        if !is_whole || !is_one_entity(&ty.kind) {
            facts.note(GapKind::Constraint, label(declared));
        }
        if is_one_entity(&ty.kind) {
            let predicate = tree::all(vec![of_class, tree]).finish();
            let words = predicates::words(subject.ctx, declared, &predicate, is_whole);
            return Ok(Some((words, predicate)));
        }
    }
    Ok(match of_class.finish() {
        Predicate::All([]) => None,
        test @ Predicate::AttrTest(_) => Some(("a fused location".into(), test)),
        predicate => Some((describe(subject.ctx, &predicate), predicate)),
    })
}
