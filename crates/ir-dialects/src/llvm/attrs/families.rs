//! Handles for the fields that may hold one of several kinds of attribute.

use ir_attrs::{Attr, AttrOf, Context, DialectAttr};

use super::handles::handles;
use crate::llvm::generated::attrs::*;

macro_rules! families {
    ($($(#[$meta:meta])* $family:ident = $($kind:ident)|+;)*) => {$(
        handles! {
            $(#[$meta])*
            $family if |ctx, attr| matches!(attr.kind_name(ctx), Some($($kind::NAME)|+));
        }

        impl $family {
            /// The value, if it is a `T`.
            #[inline]
            pub fn downcast<T: DialectAttr>(self, ctx: &Context) -> Option<&T> {
                self.0.downcast(ctx)
            }
        }

        $(impl From<AttrOf<$kind>> for $family {
            fn from(member: AttrOf<$kind>) -> Self {
                Self(member.attr())
            }
        })+
    )*};
}

macro_rules! nodes {
    ($($case:ident($kind:ident),)*) => {
        families! {
            /// Any node of debug information.
            #[doc(alias = "DINodeAttr")]
            DINode = $($kind)|*;
        }

        /// What a [`DINode`], [`DIScope`], [`DIType`] or [`DIVariable`] stands for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum DINodeView<'c> {
            $(#[doc = concat!("A [`", stringify!($kind), "`].")] $case(&'c $kind),)*
        }

        fn view(ctx: &Context, attr: Attr) -> DINodeView<'_> {
            let view = match attr.kind_name(ctx) {
                $(Some($kind::NAME) => attr.downcast(ctx).map(DINodeView::$case),)*
                _ => None,
            };
            view.expect("`cast` has checked it")
        }
    };
}

nodes! {
    Annotation(DIAnnotationAttr),
    BasicType(DIBasicTypeAttr),
    CommonBlock(DICommonBlockAttr),
    CompileUnit(DICompileUnitAttr),
    CompositeType(DICompositeTypeAttr),
    DerivedType(DIDerivedTypeAttr),
    File(DIFileAttr),
    GenericSubrange(DIGenericSubrangeAttr),
    GlobalVariable(DIGlobalVariableAttr),
    ImportedEntity(DIImportedEntityAttr),
    Label(DILabelAttr),
    LexicalBlock(DILexicalBlockAttr),
    LexicalBlockFile(DILexicalBlockFileAttr),
    LocalVariable(DILocalVariableAttr),
    Module(DIModuleAttr),
    Namespace(DINamespaceAttr),
    NullType(DINullTypeAttr),
    StringType(DIStringTypeAttr),
    Subprogram(DISubprogramAttr),
    Subrange(DISubrangeAttr),
    SubroutineType(DISubroutineTypeAttr),
}

families! {
    /// A node of debug information that others can be declared in.
    #[doc(alias = "DIScopeAttr")]
    DIScope = DICommonBlockAttr | DICompileUnitAttr | DICompositeTypeAttr | DIDerivedTypeAttr
        | DIFileAttr | DILexicalBlockAttr | DILexicalBlockFileAttr | DIModuleAttr | DINamespaceAttr
        | DISubprogramAttr;
    /// A type of the source language.
    #[doc(alias = "DITypeAttr")]
    DIType = DIBasicTypeAttr | DICompositeTypeAttr | DIDerivedTypeAttr | DINullTypeAttr
        | DIStringTypeAttr | DISubroutineTypeAttr;
    /// A variable of the source program.
    #[doc(alias = "DIVariableAttr")]
    DIVariable = DIGlobalVariableAttr | DILocalVariableAttr;
    /// A root or a type of type-based alias analysis.
    #[doc(alias = "TBAANodeAttr")]
    TBAANode = TBAARootAttr | TBAATypeDescriptorAttr;
}

macro_rules! views {
    ($($family:ident)*) => {$(
        impl $family {
            /// The value, to match on.
            pub fn view(self, ctx: &Context) -> DINodeView<'_> {
                view(ctx, self.0)
            }
        }
    )*};
}

views!(DINode DIScope DIType DIVariable);

impl From<DIScope> for DINode {
    fn from(scope: DIScope) -> Self {
        Self(scope.0)
    }
}

impl From<DIType> for DINode {
    fn from(ty: DIType) -> Self {
        Self(ty.0)
    }
}

impl From<DIVariable> for DINode {
    fn from(variable: DIVariable) -> Self {
        Self(variable.0)
    }
}
