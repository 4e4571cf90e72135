//! Parameters, whose kinds follow from the names of their C++ types.

use ir_attrs::{
    AttrKind, Context, Entity, Param, ParamDef, ParamKind, Quoting, Result, Type, TypeKind,
};
use rustc_hash::FxHashMap;

use super::checks::{Check, Checks};
use super::{Draft, KindName, defaults, enum_quoting, enumeration, has_trait, needs_cpp};
use crate::cpp::last_part;
use crate::{GapKind, Record, Records, label};

/// The C++ classes that the records generate or name, by their full names.
pub(super) struct Classes<'a>(FxHashMap<String, Class<'a>>);

#[derive(Clone, Copy)]
enum Class<'a> {
    Kind(Record<'a>),
    Enum(Record<'a>),
    /// The integer attribute that holds a value of this enum.
    IntegerEnum(Record<'a>),
    /// An interface or a base class, of types or else of attributes.
    Family {
        of_types: bool,
    },
}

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
    None,
    Builtin(&'static str, Test),
    OfKind(KindName),
    Case(ir_attrs::Enumeration, i64),
    /// It must be of this class, which only C++ can tell.
    Unchecked(String),
}

type Test = fn(&Context, Entity) -> bool;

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

macro_rules! builtin_classes {
    ($sort:ident: $($class:literal $description:literal |$ctx:pat_param, $it:ident| $test:expr;)*) => {
        &[$(($class, $description, |$ctx, it| matches!(it, Entity::$sort($it) if $test))),*]
    };
}

const BUILTIN_ATTRS: &[(&str, &str, Test)] = builtin_classes! { Attr:
    "AffineMapAttr" "an affine map" |_, it| it.kind() == AttrKind::AffineMap;
    "ArrayAttr" "an array" |_, it| it.kind() == AttrKind::Array;
    "BoolAttr" "`true` or `false`" |_, it| it.as_bool().is_some();
    "DenseElementsAttr" "dense elements" |_, it| it.kind() == AttrKind::Dense;
    "DictionaryAttr" "a dictionary" |_, it| it.kind() == AttrKind::Dictionary;
    "DistinctAttr" "a distinct attribute" |_, it| it.kind() == AttrKind::Distinct;
    "ElementsAttr" "elements" |ctx, it| it.as_elements(ctx).is_some();
    "FlatSymbolRefAttr" "a symbol's name" |ctx, it| it.as_flat_symbol_ref(ctx).is_some();
    "FloatAttr" "a float" |_, it| it.kind() == AttrKind::Float;
    "FusedLoc" "a fused location" |ctx, it| it.as_location()
        .is_some_and(|it| matches!(it.view(ctx), ir_attrs::LocationView::Fused { .. }));
    "IntegerAttr" "an integer" |_, it| it.kind() == AttrKind::Integer;
    "IntegerSetAttr" "an integer set" |_, it| it.kind() == AttrKind::IntegerSet;
    "LocationAttr" "a location" |_, it| it.as_location().is_some();
    "StringAttr" "a string" |_, it| it.kind() == AttrKind::String;
    "SymbolRefAttr" "a reference to a symbol" |_, it| it.kind() == AttrKind::SymbolRef;
    "TypeAttr" "a type" |_, it| it.kind() == AttrKind::Type;
    "UnitAttr" "`unit`" |_, it| it.kind() == AttrKind::Unit;
};

const BUILTIN_TYPES: &[(&str, &str, Test)] = builtin_classes! { Type:
    "BaseMemRefType" "a memref" |_, it| it.kind() == TypeKind::MemRef;
    "ComplexType" "a complex type" |_, it| it.kind() == TypeKind::Complex;
    "FloatType" "a float type" |_, it| it.kind() == TypeKind::Float;
    "FunctionType" "a function type" |_, it| it.kind() == TypeKind::Function;
    "IndexType" "`index`" |_, it| it == Type::INDEX;
    "IntegerType" "an integer type" |_, it| it.kind() == TypeKind::Integer;
    "MemRefType" "a ranked memref" |ctx, it| it.as_memref(ctx).is_some_and(|it| it.shape().is_some());
    "RankedTensorType" "a ranked tensor"
        |ctx, it| it.as_tensor(ctx).is_some_and(|it| it.shape().is_some());
    "TensorType" "a tensor" |_, it| it.kind() == TypeKind::Tensor;
    "TupleType" "a tuple" |_, it| it.kind() == TypeKind::Tuple;
    "VectorType" "a vector" |_, it| it.kind() == TypeKind::Vector;
};

/// A C++ name with no spaces and no leading `::`.
fn plain(name: &str) -> String {
    name.replace(char::is_whitespace, "").trim_start_matches("::").to_owned()
}

fn namespace_of(record: Record<'_>) -> String {
    plain(record.get("dialect").map_or("", |dialect| dialect.text("cppNamespace")))
}

impl<'a> Classes<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        let mut classes = FxHashMap::default();
        let mut add = |namespace: &str, name: &str, class| {
            let is_absolute = name.starts_with("::");
            let full =
                if is_absolute { plain(name) } else { plain(&format!("{namespace}::{name}")) };
            classes.insert(full, class);
        };
        // Where two give one name, the later knows more.
        for kind in records.instances("AttrOrTypeDef") {
            let family = Class::Family { of_types: kind.is("TypeDef") };
            add(&namespace_of(kind), kind.text("cppBaseClassName"), family);
        }
        for (class, of_types) in [("AttrInterface", false), ("TypeInterface", true)] {
            for it in records.instances(class) {
                add(
                    it.text("cppNamespace"),
                    it.text("cppInterfaceName"),
                    Class::Family { of_types },
                );
            }
        }
        for info in records.instances("EnumInfo") {
            let namespace = info.text("cppNamespace");
            add(namespace, info.text("className"), Class::Enum(info));
            if info.flag("genSpecializedAttr") {
                add(namespace, info.text("specializedAttrClassName"), Class::IntegerEnum(info));
            }
        }
        for kind in records.instances("AttrOrTypeDef") {
            add(&namespace_of(kind), kind.text("cppClassName"), Class::Kind(kind));
        }
        Self(classes)
    }

    /// Looks a name up as C++ does, from a namespace outwards.
    fn find(&self, mut namespace: &str, name: &str) -> Option<Class<'a>> {
        while !namespace.is_empty() {
            if let Some(&class) = self.0.get(&format!("{namespace}::{name}")) {
                return Some(class);
            }
            namespace = namespace.rsplit_once("::").map_or("", |(outer, _)| outer);
        }
        // Dialects outside `mlir` tend to be compiled with that namespace in use.
        self.0.get(name).or_else(|| self.0.get(&format!("mlir::{name}"))).copied()
    }

    fn resolve(&self, namespace: &str, name: &str) -> Result<Option<CppType<'a>>> {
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

    fn resolve_plain(&self, namespace: &str, name: &str) -> Result<Option<CppType<'a>>> {
        let new =
            |kind, condition| CppType { kind, is_optional: false, enum_info: None, condition };
        let sort = |of_types| if of_types { ParamKind::Type } else { ParamKind::Attr };
        let class = self.find(namespace, name);
        // Builtin classes may have records too, but a dialect's own class hides them.
        let is_own = matches!(class, Some(Class::Kind(it)) if super::dialect_of(it) != "builtin");
        if let Some((kind, condition)) = builtin(name).filter(|_| !is_own) {
            return Ok(Some(new(kind, condition)));
        }
        Ok(Some(match class {
            None => return Ok(None),
            Some(Class::Family { of_types }) => {
                new(sort(of_types), Condition::Unchecked(name.into()))
            }
            Some(Class::Enum(info)) => CppType {
                enum_info: Some(info),
                ..new(ParamKind::Enum(enumeration(info)?, enum_quoting(info)), Condition::None)
            },
            Some(Class::IntegerEnum(info)) => {
                new(ParamKind::Attr, Condition::Case(enumeration(info)?, info.number("bitwidth")?))
            }
            Some(Class::Kind(record)) => match KindName::of(record).filter(|_| is_own) {
                Some(kind) => new(sort(kind.is_type), Condition::OfKind(kind)),
                None if is_own => return Ok(None),
                None => new(sort(record.is("TypeDef")), Condition::Unchecked(name.into())),
            },
        }))
    }
}

/// A type of C++ itself, of LLVM or of MLIR's builtin dialect.
fn builtin(name: &str) -> Option<(ParamKind, Condition)> {
    let prefixes = ["mlir::", "llvm::", "std::"];
    let name = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    for (kind, classes) in [(ParamKind::Attr, BUILTIN_ATTRS), (ParamKind::Type, BUILTIN_TYPES)] {
        if let Some(&(_, description, test)) = classes.iter().find(|row| row.0 == name) {
            return Some((kind, Condition::Builtin(description, test)));
        }
    }
    let kind = match name {
        "StringRef" | "string" => ParamKind::String,
        "Attribute" => ParamKind::Attr,
        "Type" => ParamKind::Type,
        "DenseI32ArrayAttr" => ParamKind::DenseArray(Type::I32),
        "DenseI64ArrayAttr" => ParamKind::DenseArray(Type::I64),
        _ => INTEGERS.iter().find(|row| row.0.split(' ').any(|it| it == name))?.1.clone(),
    };
    Some((kind, Condition::None))
}

/// The parameters of an `AttrDef` or `TypeDef`. One that needs C++ gives `ErrorKind::Unsupported`.
pub(super) fn translate(
    owner: Record<'_>,
    classes: &Classes<'_>,
    checks: &Checks,
    draft: &mut Draft,
) -> Result<Vec<ParamDef>> {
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
        let mut ty = classes.resolve(&namespace, &plain(class))?.ok_or_else(|| {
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
            strip(&mut ty, draft);
        }
        let mut param = ParamDef::new(name, ty.kind.clone());
        if !field("defaultValue").is_empty() && ty.kind != ParamKind::SelfType {
            let default = defaults::value(&ty, field("cppStorageType"), field("defaultValue"));
            // Where it is written out, it then stays so, which means the same.
            param = param.with_default(default.unwrap_or_else(|| {
                draft.note(GapKind::Default, name);
                Param::Absent
            }));
        }
        let mut check = None;
        if let Some(record) = record
            && let Some(found) = checks.of(record)?
        {
            check = Some(found).filter(|_| is_one_entity(&ty.kind));
            if !check.is_some_and(|check| check.is_whole) {
                draft.note(GapKind::Constraint, label(record));
            }
        }
        params.push(constrain(param, requirement(ty.condition, draft), check));
    }
    Ok(params)
}

/// Has a parameter of one kind be written without that kind's name.
fn strip(ty: &mut CppType<'_>, draft: &mut Draft) {
    let Condition::OfKind(held) = &ty.condition else { return };
    let name = held.name.as_str().into();
    let stripped =
        if held.is_type { ParamKind::StrippedType(name) } else { ParamKind::StrippedAttr(name) };
    match &mut ty.kind {
        ParamKind::List(item) => **item = stripped,
        kind => *kind = stripped,
    }
    draft.strips.push(held.clone());
    ty.condition = Condition::None;
}

/// A predicate on a list or a number is about a C++ value, which is no attribute or type.
fn is_one_entity(kind: &ParamKind) -> bool {
    use ParamKind::{Attr, DenseArray, SelfType, StrippedAttr, StrippedType, Type};
    matches!(kind, Attr | Type | SelfType | StrippedAttr(_) | StrippedType(_) | DenseArray(_))
}

/// What completes "must be", and the test for that.
type Requirement = (String, Box<dyn Fn(&Context, Entity) -> bool + Send + Sync>);

fn constrain(param: ParamDef, of_class: Option<Requirement>, check: Option<&Check>) -> ParamDef {
    match (of_class, check) {
        (None, None) => param,
        (Some((description, test)), None) => param.with_constraint(description, test),
        (of_class, Some(&Check { predicate, ref description, .. })) => {
            param.with_constraint(description, move |ctx, value| {
                of_class.as_ref().is_none_or(|(_, test)| test(ctx, value))
                    && predicate.holds(ctx, value)
            })
        }
    }
}

fn requirement(condition: Condition, draft: &mut Draft) -> Option<Requirement> {
    Some(match condition {
        Condition::None => return None,
        Condition::Builtin(description, test) => (description.into(), Box::new(test)),
        Condition::OfKind(kind) => (
            format!("`{}`", kind.with_sigil()),
            Box::new(move |ctx, value| kind.find(ctx).is_none_or(|kind| kind.contains(value))),
        ),
        Condition::Case(cases, width) => (
            format!("a number of `{}`", cases.name()),
            Box::new(move |ctx, value| {
                let Entity::Attr(attr) = value else { return false };
                attr.as_integer(ctx).is_some_and(|integer| {
                    integer.ty().as_integer().is_some_and(|ty| i64::from(ty.width()) == width)
                        && integer.to_u64().is_some_and(|bits| cases.has_value(bits))
                })
            }),
        ),
        Condition::Unchecked(class) => {
            draft.note(GapKind::Constraint, &class);
            return None;
        }
    })
}
