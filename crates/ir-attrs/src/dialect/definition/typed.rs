//! Rust structs whose fields are the parameters of a kind.

use std::fmt;

use super::parse::Params;
use super::{KindDef, Param, ParamDef, ParamKind};
use crate::{Attr, ChildMap, Context, Entity, Name, Parser, Printer, Result, Type};

/// A Rust type that a field of [`define_type!`](crate::define_type) or
/// [`define_attr!`](crate::define_attr) can have.
///
/// An `Option` may be left out, a `Vec` is written in square brackets, and a [`Name`] in quotes.
pub trait ParamValue: Sized {
    /// Whether the text may leave it out, so that it is [`Param::Absent`].
    const IS_OPTIONAL: bool = false;

    /// How it is written, unless the field says otherwise.
    fn kind() -> ParamKind;

    /// This value as a parameter.
    fn to_param(&self) -> Param;

    /// The value that a parameter stands for, if any.
    fn from_param(ctx: &Context, param: &Param) -> Option<Self>;
}

macro_rules! param_values {
    ($($ty:ty: $kind:expr, |$value:ident| $to:expr, |$ctx:pat_param, $param:ident| $from:expr;)*) => {$(
        impl ParamValue for $ty {
            fn kind() -> ParamKind { $kind }
            #[inline]
            fn to_param(&self) -> Param { let $value = self; $to }
            #[inline]
            fn from_param($ctx: &Context, $param: &Param) -> Option<Self> { $from }
        }
    )*};
}

param_values! {
    bool: ParamKind::Bool, |it| Param::Bool(*it),
        |_, it| if let Param::Bool(flag) = *it { Some(flag) } else { None };
    Type: ParamKind::Type, |it| Param::Type(*it), |_, it| it.as_type();
    Attr: ParamKind::Attr, |it| Param::Attr(*it), |_, it| it.as_attr();
    Name: ParamKind::Attr, |it| Param::Attr((*it).into()), |ctx, it| it.as_attr()?.as_string(ctx);
    std::num::NonZeroU32: ParamKind::Unsigned(32), |it| Param::Integer(it.get().into()),
        |_, it| Self::new(it.as_integer()?);
    Box<[u8]>: ParamKind::String, |it| Param::String(it.clone()),
        |_, it| if let Param::String(bytes) = it { Some(bytes.clone()) } else { None };
    String: ParamKind::String, |it| Param::String(it.as_bytes().into()),
        |_, it| if let Param::String(bytes) = it { str::from_utf8(bytes).ok().map(Self::from) } else { None };
}

macro_rules! integer_values {
    ($kind:ident: $($ty:ty),*) => {
        param_values! {$(
            $ty: ParamKind::$kind(<$ty>::BITS), |it| Param::Integer((*it).into()),
                |_, it| it.as_integer();
        )*}
    };
}

integer_values!(Signed: i8, i16, i32, i64);
integer_values!(Unsigned: u8, u16, u32, u64);

impl<T: ParamValue> ParamValue for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn kind() -> ParamKind {
        T::kind()
    }

    fn to_param(&self) -> Param {
        self.as_ref().map_or(Param::Absent, T::to_param)
    }

    fn from_param(ctx: &Context, param: &Param) -> Option<Self> {
        if *param == Param::Absent { Some(None) } else { T::from_param(ctx, param).map(Some) }
    }
}

impl<T: ParamValue> ParamValue for Vec<T> {
    fn kind() -> ParamKind {
        ParamKind::Array(T::kind().into())
    }

    fn to_param(&self) -> Param {
        Param::List(self.iter().map(T::to_param).collect())
    }

    fn from_param(ctx: &Context, param: &Param) -> Option<Self> {
        param.as_list()?.iter().map(|item| T::from_param(ctx, item)).collect()
    }
}

/// What the macros know of a struct, and the methods of its kind that follow from that.
#[doc(hidden)]
pub struct Declaration<T> {
    pub definition: fn() -> Result<&'static KindDef>,
    pub to_params: fn(&T, &mut dyn FnMut(Param)),
    pub from_params: fn(&mut Fields<'_>) -> Result<T>,
}

impl<T> Declaration<T> {
    pub(crate) fn params(&self, value: &T) -> Params {
        let mut params = Params::new();
        (self.to_params)(value, &mut |param| params.push(param));
        params
    }

    pub(crate) fn build(&self, ctx: &Context, params: &[Param]) -> Result<T> {
        (self.from_params)(&mut Fields { ctx, def: (self.definition)()?, params, next: 0 })
    }

    pub fn parse(&self, parser: &mut Parser<'_>) -> Result<T> {
        self.build(parser.context(), &(self.definition)()?.parse(parser)?)
    }

    pub fn print(&self, value: &T, printer: &mut Printer<'_>) {
        match (self.definition)() {
            Ok(def) => def.print(printer, &self.params(value)),
            Err(error) => printer.fail(error),
        }
    }

    pub fn for_each_child(&self, value: &T, visit: &mut dyn FnMut(Entity)) {
        // A kind with a faulty definition has no interned values.
        if let Ok(def) = (self.definition)() {
            def.for_each_child(&self.params(value), visit);
        }
    }

    pub(crate) fn map_children(&self, value: &T, map: &ChildMap<'_>) -> Result<T> {
        let params = Params::from_iter(self.params(value).iter().map(|param| param.mapped(map)));
        self.build(map.context(), &params)
    }

    pub(crate) fn ty(&self, value: &T) -> Option<Type> {
        let def = (self.definition)().ok().filter(|def| def.self_type.is_some())?;
        def.self_type_in(&self.params(value))
    }

    pub(crate) fn with_type(&self, ctx: &Context, value: &T, ty: Type) -> Option<Result<T>> {
        let index = (self.definition)().ok()?.self_type?;
        let mut params = self.params(value);
        params[index] = Param::Type(ty);
        Some(self.build(ctx, &params))
    }
}

impl<T> fmt::Debug for Declaration<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Declaration").field(&(self.definition)()).finish()
    }
}

/// Turns parameters into a struct's fields, one by one.
#[doc(hidden)]
#[derive(Debug)]
pub struct Fields<'a> {
    ctx: &'a Context,
    def: &'a KindDef,
    params: &'a [Param],
    next: usize,
}

impl Fields<'_> {
    /// The definition of a field.
    pub fn define<T: ParamValue>(
        name: &str,
        kind: Option<ParamKind>,
        default: Option<T>,
    ) -> ParamDef {
        let param = ParamDef::new(name, kind.unwrap_or_else(T::kind));
        match default {
            Some(default) => param.with_default(default.to_param()),
            None if T::IS_OPTIONAL => param.with_default(Param::Absent),
            None => param,
        }
    }

    /// The next field.
    #[inline]
    pub fn take<T: ParamValue>(&mut self) -> Result<T> {
        self.next += 1;
        let value = T::from_param(self.ctx, &self.params[self.next - 1]);
        value.ok_or_else(|| self.misfit(std::any::type_name::<T>()))
    }

    #[cold]
    fn misfit(&self, rust_type: &str) -> crate::Error {
        let innermost = rust_type.trim_end_matches('>').rsplit([':', '<']).next();
        let wanted = match innermost.unwrap_or_default() {
            "Name" => "a string".into(),
            "String" => "UTF-8".into(),
            _ if rust_type.contains("NonZero") => "above 0".into(),
            other => format!("a valid `{other}`"),
        };
        self.def.wrong_param(&self.def.params[self.next - 1], &wanted)
    }
}

/// Defines a struct that is a [`DialectType`](crate::DialectType), from its fields and a
/// [format](crate::KindDef#formats).
///
/// ```
/// use ir_attrs::{Context, Type};
///
/// ir_attrs::define_type! {
///     /// A pointer into an address space.
///     pub struct Pointer as "demo.ptr" = "`<` $pointee (`,` $space^)? `>`" {
///         pointee: Type,
///         space: u32 = 0,
///     }
/// }
///
/// let mut ctx = Context::new();
/// ctx.register_type::<Pointer>();
/// let ty = ctx.parse_type("!demo.ptr<f32, 0>")?;
/// assert_eq!(ty.downcast(&ctx), Some(&Pointer { pointee: Type::F32, space: 0 }));
/// assert_eq!(ty.display(&ctx).to_string(), "!demo.ptr<f32>");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
///
/// - A field is `name: Type`, where the type is a [`ParamValue`](crate::ParamValue). Then may come
///   `as KIND`, with a [`ParamKind`](crate::ParamKind) that is a constant or in parentheses, and
///   `= default`. A string after the name is the name in the format and in text, where that differs.
/// - A kind with no parameters is `struct Token as "demo.token";`.
/// - `syntax(parse, print)` may follow the fields, with two functions that take the format's place
///   in text. The format must still name the parameters, in the order of that text.
/// - `impl { ... }` may follow, with more methods of the trait, such as `verify`.
/// - The struct derives `Clone`, `Debug`, `PartialEq`, `Eq` and `Hash`.
///
/// The format is compiled when the kind is first used. If it is faulty, reading or interning any
/// value gives the reason as its error.
#[macro_export]
macro_rules! define_type {
    ($($definition:tt)*) => { $crate::__define_kind!(DialectType ty $($definition)*); };
}

/// Defines a struct that is a [`DialectAttr`](crate::DialectAttr), as
/// [`define_type!`](crate::define_type) does for a type.
///
/// ```
/// use ir_attrs::{Context, ParamKind, Type};
///
/// ir_attrs::define_attr! {
///     struct Tile as "demo.tile" = "`<` struct(params) `>`" {
///         sizes: Vec<i64>,
///         label: Option<String>,
///         ty: Type as (ParamKind::SelfType),
///     }
/// }
///
/// let mut ctx = Context::new();
/// ctx.register_attr::<Tile>();
/// let attr = ctx.parse_attr(r#"#demo.tile<label = "a", sizes = [4, 8]> : f32"#)?;
/// assert_eq!(attr.display(&ctx).to_string(), r#"#demo.tile<sizes = [4, 8], label = "a"> : f32"#);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[macro_export]
macro_rules! define_attr {
    ($($definition:tt)*) => { $crate::__define_kind!(DialectAttr attr $($definition)*); };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __define_kind {
    (
        $kind:ident $make:ident $(#[$meta:meta])* $vis:vis struct $name:ident as $full:literal;
        $(impl { $($item:tt)* })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        $vis struct $name;

        $crate::__define_kind!(@impl $kind $make $name $full "" [] {} $($($item)*)?);
    };
    (
        $kind:ident $make:ident $(#[$meta:meta])*
        $vis:vis struct $name:ident as $full:literal = $format:literal {
            $(
                $(#[$doc:meta])* $shown:vis $field:ident $($text:literal)?: $ty:ty
                $(as $as:tt)? $(= $default:expr)?
            ),*
            $(,)?
        }
        $(syntax($parse:expr, $print:expr))?
        $(impl { $($item:tt)* })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        $vis struct $name {
            $($(#[$doc])* $shown $field: $ty,)*
        }

        $crate::__define_kind!(@impl $kind $make $name $full $format [$($parse, $print)?] {$(
            $field = $crate::Fields::define::<$ty>(
                [$($text,)? stringify!($field).trim_start_matches("r#")][0],
                None $(.or(Some($as)))?,
                None $(.or(Some($default)))?,
            ),
        )*} $($($item)*)?);
    };
    (
        @impl $kind:ident $make:ident $name:ident $full:literal $format:literal
        [$($parse:expr, $print:expr)?]
        { $($field:ident = $param:expr,)* } $($item:tt)*
    ) => {
        #[allow(unused_parens, unreachable_code)]
        const _: () = {
            static DEFINITION: ::std::sync::LazyLock<$crate::Result<$crate::KindDef>> =
                ::std::sync::LazyLock::new(|| $crate::KindDef::$make($full, [$($param),*], $format));

            const DECLARATION: $crate::Declaration<$name> = $crate::Declaration {
                definition: || DEFINITION.as_ref().map_err(Clone::clone),
                to_params: |_value, _put| { $(_put($crate::ParamValue::to_param(&_value.$field));)* },
                from_params: |_fields| Ok($name { $($field: _fields.take()?),* }),
            };

            impl $crate::$kind for $name {
                const NAME: &'static str = $full;
                const DECLARATION: Option<$crate::Declaration<Self>> = Some(DECLARATION);

                fn parse(parser: &mut $crate::Parser<'_>) -> $crate::Result<Self> {
                    $(return $parse(parser);)?
                    DECLARATION.parse(parser)
                }

                fn print(&self, printer: &mut $crate::Printer<'_>) {
                    $(return $print(self, printer);)?
                    DECLARATION.print(self, printer);
                }

                fn for_each_child(&self, visit: &mut dyn FnMut($crate::Entity)) {
                    DECLARATION.for_each_child(self, visit);
                }

                $($item)*
            }
        };
    };
}
