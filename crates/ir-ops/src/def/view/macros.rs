//! The macro that defines ops: a row and a typed view for each.

/// Defines ops: for each, a row ([`OpDef`](crate::def::OpDef)) and a typed view.
///
/// ```
/// use ir_ops::def::prelude::*;
///
/// ir_ops::define_ops! {
///     /// The list to give to `DialectDef::new`.
///     pub static OPS;
///
///     /// Runs its body on a buffer.
///     LaunchOp = "toy.launch" {
///         operands {
///             buffer: One = MEMREF => [Read, Write],
///             grid_sizes "gridSizes": Variadic = INDEX,
///         }
///         results { status: Optional = I1 }
///         required { kernel KERNEL: Name = FLAT_SYMBOL_REF_ATTR }
///         optional { tile TILE: &'m [i64] = DENSE_I64_ARRAY_ATTR }
///         defaulted { retries RETRIES "maxRetries": u32 = I32_ATTR => Stored("0 : i32") }
///         flags { blocking BLOCKING }
///         regions { body: One = Blocks::One }
///         .traits(&[Traits::NO_TERMINATOR])
///     }
/// }
///
/// assert_eq!(LaunchOp::RETRIES.as_str(), "maxRetries");
/// assert_eq!(OPS[0].name, LaunchOp::NAME);
/// ```
///
/// Every section may be left out, but they keep this order. Calls of `OpDef`'s methods follow them.
/// Each entry opens with the name of its accessor. An attribute also names its
/// [key](crate::def::AttrKey). A string after these is the name in the text, where that differs.
///
/// | Section | Entry | The accessor gives |
/// |---|---|---|
/// | `operands`, `results` | `name: One`, `Optional` or `Variadic` `= constraint => [effects]` | `Value`, `Option<Value>`, `&[Value]` |
/// | `required` | `name KEY: T = constraint` | `Result<T>` |
/// | `optional` | the same | `Result<Option<T>>` |
/// | `defaulted` | the same, `=> Stored("text")` or `Implied("text")` | `Result<T>` |
/// | `flags` | `name KEY` | `Result<bool>` |
/// | `regions` | `name: One` or `Variadic` `= blocks` | `Region`, or an iterator |
/// | `successors` | `name: One` or `Variadic` | `BlockId`, `&[BlockId]` |
///
/// `T` is an [`AttrValue`](crate::def::AttrValue), and borrows from the context as `'m`.
///
/// A view derefs to its [`Op`](crate::Op), and has these besides its accessors:
///
/// | Item | Purpose |
/// |---|---|
/// | `NAME`, `DEF` | the op's name and row |
/// | `cast(op)` | the view of an op of this kind |
/// | `build(ctx, operands.., required attributes..)` | a [`Builder`](crate::def::Builder) |
/// | `edit(module, id)` | an [`Editor`](crate::def::Editor), to set and remove attributes |
/// | `from_dictionary(ctx, dictionary)` | the attribute accessors over bare [`Properties`](crate::def::Properties) |
#[macro_export]
macro_rules! define_ops {
    (@values One) => { $crate::Value };
    (@values Optional) => { Option<$crate::Value> };
    (@values Variadic $($life:lifetime)?) => { &$($life)? [$crate::Value] };
    (@values $arity:ident $life:lifetime) => { $crate::define_ops!(@values $arity) };
    (@regions One $life:lifetime) => { $crate::Region<$life> };
    (@regions Variadic $life:lifetime) => {
        impl ExactSizeIterator<Item = $crate::Region<$life>> + Clone
    };
    (@successors One $life:lifetime) => { $crate::BlockId };
    (@successors Variadic $life:lifetime) => { &$life [$crate::BlockId] };
    (
        $(#[$list_meta:meta])*
        $vis:vis static $list:ident;
        $(
            $(#[$meta:meta])*
            $view:ident = $name:literal {
                $(operands { $(
                    $operand:ident $($operand_name:literal)?: $operand_arity:ident = $operand_type:expr
                    $(=> [$($operand_effect:ident),*])?
                ),* $(,)? })?
                $(results { $(
                    $result:ident $($result_name:literal)?: $result_arity:ident = $result_type:expr
                    $(=> [$($result_effect:ident),*])?
                ),* $(,)? })?
                $(required { $(
                    $required:ident $required_key:ident $($required_name:literal)?:
                    $required_type:ty = $required_test:expr
                ),* $(,)? })?
                $(optional { $(
                    $optional:ident $optional_key:ident $($optional_name:literal)?:
                    $optional_type:ty = $optional_test:expr
                ),* $(,)? })?
                $(defaulted { $(
                    $defaulted:ident $defaulted_key:ident $($defaulted_name:literal)?:
                    $defaulted_type:ty = $defaulted_test:expr => $presence:ident($default:literal)
                ),* $(,)? })?
                $(flags { $($flag:ident $flag_key:ident $($flag_name:literal)?),* $(,)? })?
                $(regions { $(
                    $region:ident $($region_name:literal)?: $region_arity:ident = $blocks:expr
                ),* $(,)? })?
                $(successors { $(
                    $successor:ident $($successor_name:literal)?: $successor_arity:ident
                ),* $(,)? })?
                $(.$setting:ident($argument:expr))*
            }
        )*
    ) => {
        $(#[$list_meta])*
        $vis static $list: &[&$crate::def::OpDef] = &[$($view::DEF),*];

        $(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $view<'m, S = $crate::Op<'m>>(S, ::std::marker::PhantomData<&'m ()>);

        #[allow(dead_code, unused_imports, clippy::too_many_arguments, clippy::wrong_self_convention)]
        const _: () = {
            use ::std::marker::PhantomData;
            use $crate::def::{self, AttrKey, __private as private};

            #[allow(non_camel_case_types)]
            enum Part {
                $($($operand,)*)? $($($result,)*)?
                $($($required,)*)? $($($optional,)*)? $($($defaulted,)*)? $($($flag,)*)?
                $($($region,)*)? $($($successor,)*)?
            }

            static ROW: def::OpDef = def::OpDef::new($name)
                $(.operands(&const { [$(
                    def::ValueGroupDef::new(
                        [$($operand_name,)? stringify!($operand)][0],
                        def::Arity::$operand_arity,
                        &const { $operand_type },
                    ) $(.effects(&[$(def::Effect::$operand_effect),*]))?
                ),*] }))?
                $(.results(&const { [$(
                    def::ValueGroupDef::new(
                        [$($result_name,)? stringify!($result)][0],
                        def::Arity::$result_arity,
                        &const { $result_type },
                    ) $(.effects(&[$(def::Effect::$result_effect),*]))?
                ),*] }))?
                .attrs(&const { [
                    $($(def::AttrDef::new(
                        [$($required_name,)? stringify!($required)][0],
                        def::Presence::Required,
                        &const { $required_test },
                    ),)*)?
                    $($(def::AttrDef::new(
                        [$($optional_name,)? stringify!($optional)][0],
                        def::Presence::Optional,
                        &const { $optional_test },
                    ),)*)?
                    $($(def::AttrDef::new(
                        [$($defaulted_name,)? stringify!($defaulted)][0],
                        def::Presence::$presence($default),
                        &const { $defaulted_test },
                    ),)*)?
                    $($(def::AttrDef::new(
                        [$($flag_name,)? stringify!($flag)][0],
                        def::Presence::Optional,
                        &def::constraints::UNIT_ATTR,
                    ),)*)?
                ] })
                $(.regions(&const { [$(def::RegionDef::new(
                    [$($region_name,)? stringify!($region)][0],
                    def::Arity::$region_arity,
                    $blocks,
                )),*] }))?
                $(.successors(&const { [$(def::SuccessorDef::new(
                    [$($successor_name,)? stringify!($successor)][0],
                    def::Arity::$successor_arity,
                )),*] }))?
                $(.$setting($argument))*;

            impl<'m> $view<'m> {
                /// The op's name.
                pub const NAME: &'static str = $name;
                /// The op's row.
                pub const DEF: &'static def::OpDef = &ROW;

                $($(/// The key of the required attribute.
                pub const $required_key: AttrKey<$view<'static>, $required_type, def::Required> =
                    AttrKey::__new(&ROW, Part::$required as usize);)*)?
                $($(/// The key of the optional attribute.
                pub const $optional_key: AttrKey<$view<'static>, $optional_type, def::Optional> =
                    AttrKey::__new(&ROW, Part::$optional as usize);)*)?
                $($(/// The key of the attribute, which has a default.
                pub const $defaulted_key: AttrKey<$view<'static>, $defaulted_type, def::Defaulted> =
                    AttrKey::__new(&ROW, Part::$defaulted as usize);)*)?
                $($(/// The key of the flag.
                pub const $flag_key: AttrKey<$view<'static>, bool, def::Defaulted> =
                    AttrKey::__new(&ROW, Part::$flag as usize);)*)?

                /// The view of `op`, if it is of this kind and has the right number of each part.
                #[inline]
                pub fn cast(op: $crate::Op<'m>) -> Option<Self> {
                    if private::is(op, &ROW) { Some(Self(op, PhantomData)) } else { None }
                }

                #[doc(hidden)]
                #[inline]
                pub fn __wrap(op: $crate::Op<'m>) -> Self {
                    Self(op, PhantomData)
                }

                /// The op, without its type.
                #[inline]
                pub fn op(self) -> $crate::Op<'m> {
                    self.0
                }

                /// Starts an op of this kind from its operands and required attributes.
                #[inline]
                pub fn build<'c>(
                    ctx: &'c private::Context,
                    $($($operand: $crate::define_ops!(@values $operand_arity),)*)?
                    $($($required: $required_type,)*)?
                ) -> def::Builder<'c, $view<'static>> {
                    def::Builder::__new(ctx, &ROW, &[$($(private::arity::$operand_arity::slice(&$operand)),*)?])
                        $($(.set(Self::$required_key, $required))*)?
                }

                /// Starts changing the attributes of an op. Fails if it is of another kind.
                #[inline]
                pub fn edit<'c>(
                    module: &'m mut $crate::Module<'c>,
                    op: $crate::OpId,
                ) -> private::Result<def::Editor<'m, 'c, $view<'static>>> {
                    private::editor(module, op, &ROW)
                }

                /// The attribute accessors over a bare dictionary. Fails if the dialect is not
                /// registered.
                #[inline]
                pub fn from_dictionary(
                    ctx: &'m private::Context,
                    dictionary: private::Dictionary,
                ) -> private::Result<$view<'m, def::Properties<'m, $view<'static>>>> {
                    private::properties(ctx, dictionary, &ROW).map(|source| $view(source, PhantomData))
                }

                $($(/// The operand, or operands, of this name.
                #[inline]
                pub fn $operand(self) -> $crate::define_ops!(@values $operand_arity 'm) {
                    private::arity::$operand_arity::value(self.0, Part::$operand as usize)
                })*)?
                $($(/// The result, or results, of this name.
                #[inline]
                pub fn $result(self) -> $crate::define_ops!(@values $result_arity 'm) {
                    private::arity::$result_arity::value(self.0, Part::$result as usize)
                })*)?
                $($(/// The region, or regions, of this name.
                #[inline]
                pub fn $region(self) -> $crate::define_ops!(@regions $region_arity 'm) {
                    private::arity::$region_arity::region(self.0, &ROW, Part::$region as usize)
                })*)?
                $($(/// The successor, or successors, of this name.
                #[inline]
                pub fn $successor(self) -> $crate::define_ops!(@successors $successor_arity 'm) {
                    private::arity::$successor_arity::successor(self.0, &ROW, Part::$successor as usize)
                })*)?
            }

            impl<'m, S: def::AttrSource<'m>> $view<'m, S> {
                $($(/// The attribute's value. Fails if it is missing or of the wrong kind.
                #[inline]
                pub fn $required(self) -> private::Result<$required_type> {
                    $view::$required_key.get(self)
                })*)?
                $($(/// The attribute's value, if it is there. Fails if it is of the wrong kind.
                #[inline]
                pub fn $optional(self) -> private::Result<Option<$optional_type>> {
                    $view::$optional_key.get(self)
                })*)?
                $($(/// The attribute's value, or its default. Fails if it is of the wrong kind.
                #[inline]
                pub fn $defaulted(self) -> private::Result<$defaulted_type> {
                    $view::$defaulted_key.get(self)
                })*)?
                $($(/// Whether the flag is set. Fails if the attribute is of the wrong kind.
                #[inline]
                pub fn $flag(self) -> private::Result<bool> {
                    $view::$flag_key.get(self)
                })*)?
            }

            impl<'m, S: def::AttrSource<'m>> def::View<'m> for $view<'m, S> {
                type Marker = $view<'static>;
                type Source = S;

                #[inline]
                fn source(&self) -> &S {
                    &self.0
                }
            }

            impl def::OpKind for $view<'_> {
                const DEF: &'static def::OpDef = &ROW;
                type View<'m> = $view<'m>;

                #[inline]
                fn __view(op: $crate::Op<'_>) -> $view<'_> {
                    $view(op, PhantomData)
                }
            }

            impl<S> ::std::ops::Deref for $view<'_, S> {
                type Target = S;

                #[inline]
                fn deref(&self) -> &S {
                    &self.0
                }
            }

            impl<'m> ::std::ops::DerefMut for $view<'m, def::Properties<'m, $view<'static>>> {
                #[inline]
                fn deref_mut(&mut self) -> &mut Self::Target {
                    &mut self.0
                }
            }

            impl<'m> From<$view<'m>> for $crate::Op<'m> {
                #[inline]
                fn from(view: $view<'m>) -> Self {
                    view.0
                }
            }
        };
        )*
    };
}
