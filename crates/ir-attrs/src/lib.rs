#![doc = include_str!("../README.md")]

mod affine;
mod attrs;
mod context;
mod dialect;
mod elements;
mod entity;
mod error;
mod layout;
mod limits;
mod number;
mod replace;
mod text;
mod types;

pub use affine::*;
pub use attrs::{
    Attr, AttrKind, AttrOf, AttrView, Dictionary, DictionaryKey, DictionaryView, Location,
    LocationView, Name, NamedAttr, NamedAttrList, SymbolRef,
};
#[doc(hidden)]
pub use context::AttrCell;
pub use context::{Context, Thresholds};
#[doc(hidden)]
pub use dialect::{Declaration, Fields};
pub use dialect::{
    DialectAttr, DialectType, Enumeration, Kind, KindDef, KindTable, OpaqueAttr, OpaqueType, Param,
    ParamDef, ParamKind, ParamValue, Quoting, StructState, UnknownName,
};
pub use elements::*;
pub use entity::Entity;
pub use error::{Error, ErrorKind, Position, Result};
pub use layout::*;
pub use limits::{Limit, Limits};
pub use number::*;
pub use replace::{ChildMap, Replacer};
use text::TypeSuffix;
pub use text::{
    Aliases, EntityDisplay, ParseOptions, Parser, PreparedText, PrintOptions, Printer,
    TrailingLocation,
};
#[doc(hidden)]
pub use text::{PostponedBodies, References};
pub use types::{
    Container, Dim, FunctionType, IntegerType, MemRefType, ShapedType, Signedness, TensorEncoding,
    TensorType, Type, TypeKind, TypeView, VectorType,
};
