//! What a scalar needs, by its width and by where it is held.

use ir_attrs::{Context, Type};

use super::Requirements;
use super::of_type::is_decorated;
use crate::enums::{Capability as C, Decoration, Extension as E, StorageClass};
use crate::types::PointerType;

// Each capability that can store a narrow type also lets it be loaded and converted.
const PASSING_BYTE: &[C] = &[
    C::Int8,
    C::StorageBuffer8BitAccess,
    C::StoragePushConstant8,
    C::WorkgroupMemoryExplicitLayout8BitAccessKHR,
];
static PASSING_I16: [C; 5] = passing_half(C::Int16);
static PASSING_F16: [C; 5] = passing_half(C::Float16);

const fn passing_half(general: C) -> [C; 5] {
    [
        general,
        C::StorageBuffer16BitAccess,
        C::StoragePushConstant16,
        C::StorageInputOutput16,
        C::WorkgroupMemoryExplicitLayout16BitAccessKHR,
    ]
}

/// Where a type is held, which decides what its 8-bit and 16-bit scalars need.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// In a value that may be computed with, or in memory that has no capability of its own.
    General,
    /// In a value that is only loaded, stored or converted to another width.
    Passing,
    StorageBuffer,
    /// A storage buffer as versions before 1.3 spell it, in the class `Uniform`.
    BufferBlock,
    Uniform,
    PushConstant,
    InputOutput,
    WorkgroupBlock,
    KernelBuffer,
}

impl Place {
    pub(super) fn behind(ctx: &Context, pointer: &PointerType) -> Self {
        use StorageClass as S;
        let is = |decoration| is_decorated(ctx, pointer.pointee, decoration);
        match pointer.storage_class {
            S::StorageBuffer | S::PhysicalStorageBuffer => Self::StorageBuffer,
            S::Uniform if is(Decoration::BufferBlock) => Self::BufferBlock,
            S::Uniform => Self::Uniform,
            S::PushConstant => Self::PushConstant,
            S::Input | S::Output => Self::InputOutput,
            S::Workgroup if is(Decoration::Block) => Self::WorkgroupBlock,
            S::CrossWorkgroup | S::Generic => Self::KernelBuffer,
            _ => Self::General,
        }
    }
}

impl Requirements {
    pub(super) fn add_scalar(&mut self, ty: Type, place: Place) {
        let is_float = ty.as_float().is_some();
        match ty.bit_width() {
            Some(8) => self.add_byte(place),
            Some(16) if ty == Type::BF16 => {
                self.add_extension(&[E::SPV_KHR_bfloat16]);
                self.add_capability(&[C::BFloat16TypeKHR]);
                self.add_stored_half(place);
            }
            Some(16) => {
                self.add_stored_half(place);
                self.add_capability(match (place, is_float) {
                    (Place::Passing, true) => &PASSING_F16,
                    (Place::Passing, false) => &PASSING_I16,
                    (Place::KernelBuffer, true) => &[C::Float16, C::Float16Buffer],
                    (Place::General, true) => &[C::Float16],
                    (Place::General | Place::KernelBuffer, false) => &[C::Int16],
                    _ => &[],
                });
            }
            Some(64) => self.add_capability(if is_float { &[C::Float64] } else { &[C::Int64] }),
            _ => {}
        }
    }

    /// `spirv-val` takes a block in `place` to hold the narrow scalars to which its addresses lead.
    pub(super) fn add_addressed_scalar(&mut self, ty: Type, place: Place) {
        macro_rules! either {
            ($general:ident, $($place:pat => $stored:ident),*) => {
                match place {
                    $($place => &[C::$general, C::$stored],)*
                    _ => &[C::$general],
                }
            };
        }
        macro_rules! half {
            ($general:ident) => {
                either!($general,
                    Place::StorageBuffer | Place::BufferBlock => StorageBuffer16BitAccess,
                    Place::Uniform => StorageUniform16,
                    Place::PushConstant => StoragePushConstant16,
                    Place::InputOutput => StorageInputOutput16)
            };
        }
        self.add_capability(match ty.bit_width() {
            Some(8) => either!(Int8,
                Place::StorageBuffer => StorageBuffer8BitAccess,
                Place::Uniform | Place::BufferBlock => UniformAndStorageBuffer8BitAccess,
                Place::PushConstant => StoragePushConstant8),
            Some(16) if ty == Type::F16 => half!(Float16),
            Some(16) if ty != Type::BF16 => half!(Int16),
            _ => &[],
        });
    }

    fn add_byte(&mut self, place: Place) {
        let stored: &[C] = match place {
            Place::StorageBuffer => &[C::StorageBuffer8BitAccess],
            Place::Uniform | Place::BufferBlock => &[C::UniformAndStorageBuffer8BitAccess],
            Place::PushConstant => &[C::StoragePushConstant8],
            Place::WorkgroupBlock => &[C::WorkgroupMemoryExplicitLayout8BitAccessKHR],
            Place::Passing => return self.add_capability(PASSING_BYTE),
            Place::General | Place::InputOutput | Place::KernelBuffer => &[C::Int8],
        };
        self.add_provided(stored);
    }

    fn add_stored_half(&mut self, place: Place) {
        self.add_provided(match place {
            Place::StorageBuffer | Place::BufferBlock => &[C::StorageBuffer16BitAccess],
            Place::Uniform => &[C::StorageUniform16],
            Place::PushConstant => &[C::StoragePushConstant16],
            Place::InputOutput => &[C::StorageInputOutput16],
            Place::WorkgroupBlock => &[C::WorkgroupMemoryExplicitLayout16BitAccessKHR],
            Place::General | Place::Passing | Place::KernelBuffer => &[],
        });
    }

    /// Adds a capability with the extension that provides it.
    fn add_provided(&mut self, capability: &'static [C]) {
        capability.iter().for_each(|it| self.add_extension(it.availability().extensions));
        self.add_capability(capability);
    }
}
