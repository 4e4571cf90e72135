//! The dialect's 39 enums and bit sets, with the numbers and spellings of the specification.
//!
//! Each is also a kind of attribute, such as `#spirv.scope<Device>`.
//!
//! ```
//! use spirv_attrs::enums::{MemoryAccess, Scope};
//!
//! let access: MemoryAccess = "Volatile|Aligned".parse()?;
//! assert_eq!(access, MemoryAccess::VOLATILE | MemoryAccess::ALIGNED);
//! assert_eq!(access.bits(), 3);
//! assert_eq!(Scope::from_bits(2), Some(Scope::Workgroup));
//! assert_eq!(Scope::Workgroup.to_string(), "Workgroup");
//! # Ok::<(), ir_attrs::Error>(())
//! ```

#[rustfmt::skip]
mod generated;

pub use generated::*;
