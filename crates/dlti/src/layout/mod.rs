//! The object that is asked: it combines specs, calls a scope's hooks and caches their answers.

mod cache;
pub(crate) mod class;
mod combine;
#[cfg_attr(not(feature = "ops"), expect(dead_code))]
pub(crate) mod leave;
mod verify;

use std::cell::{OnceCell, RefCell};
use std::fmt;

use ir_attrs::{Attr, Context, Name, Result, Type};
use rustc_hash::FxHashMap;

use self::cache::{Cache, Nesting};
use self::combine::Combined;
use crate::attrs::unsigned;
use crate::{
    Alignment, Endianness, Entry, FunctionPointerAlignment, Property, Scope, Spec,
    TargetSystemSpec, TypeSize,
};

/// Answers questions about layout within one scope, and remembers every answer.
///
/// It borrows what it was built from, so it cannot outlive a change to a spec:
///
/// ```compile_fail,E0506
/// # use dlti::{DataLayout, LayoutSpec};
/// # let ctx = ir_attrs::Context::new();
/// let mut spec = LayoutSpec::default();
/// let layout = DataLayout::from_spec(&ctx, &spec).unwrap();
/// spec = LayoutSpec::default();
/// layout.alloca_memory_space();
/// ```
///
/// The cache takes no lock, so each thread builds a `DataLayout` of its own.
pub struct DataLayout<'a> {
    ctx: &'a Context,
    scope: &'a dyn Scope,
    system: Option<&'a TargetSystemSpec>,
    entries: Combined,
    nesting: Nesting,
    sizes: Cache<TypeSize>,
    bit_sizes: Cache<TypeSize>,
    abi_alignments: Cache<Alignment>,
    preferred_alignments: Cache<Alignment>,
    index_widths: Cache<Option<u64>>,
    properties: [OnceCell<Option<Attr>>; Property::COUNT],
    device_properties: RefCell<FxHashMap<[Name; 2], Option<Attr>>>,
}

/// One link in a chain of scopes, with the specs that it brings.
#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    pub(crate) scope: &'a dyn Scope,
    pub(crate) spec: Option<&'a dyn Spec>,
    pub(crate) system: Option<&'a TargetSystemSpec>,
}

type TypeHook<'a, T> = fn(&(dyn Scope + 'a), &DataLayout<'_>, Type, &[Entry]) -> Result<T>;
type PropertyHook<'a> = fn(&(dyn Scope + 'a), &Context, Option<Attr>) -> Option<Attr>;

impl<'a> DataLayout<'a> {
    /// The layout with no spec, which assumes no target.
    pub fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            scope: &(),
            system: None,
            entries: Combined::default(),
            nesting: Nesting::default(),
            sizes: Cache::default(),
            bit_sizes: Cache::default(),
            abi_alignments: Cache::default(),
            preferred_alignments: Cache::default(),
            index_widths: Cache::default(),
            properties: Default::default(),
            device_properties: RefCell::default(),
        }
    }

    /// The layout that one spec describes. Fails if an entry is invalid.
    pub fn from_spec(ctx: &'a Context, spec: &'a dyn Spec) -> Result<Self> {
        let mut layout = Self::new(ctx);
        layout.nest(Level { scope: &(), spec: Some(spec), system: None })?;
        Ok(layout)
    }

    /// The layout within a chain of scopes, the outermost first. The innermost one answers, from
    /// the entries of all. Fails if an entry is invalid, or if the specs do not combine.
    pub fn from_scopes(ctx: &'a Context, scopes: &[&'a dyn Scope]) -> Result<Self> {
        let mut layout = Self::new(ctx);
        for &scope in scopes {
            layout.nest(Level { scope, spec: scope.spec(), system: scope.system_spec() })?;
        }
        Ok(layout)
    }

    /// Steps into an inner scope. No question may have been asked yet.
    pub(crate) fn nest(&mut self, Level { scope, spec, system }: Level<'a>) -> Result<()> {
        if let Some(spec) = spec {
            verify::verify(self.ctx, spec)?;
            self.entries.nest(self.ctx, spec)?;
        }
        self.scope = scope;
        self.system = system.or(self.system);
        Ok(())
    }

    /// The context of the types and attributes.
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    #[inline]
    fn ask<T: Copy>(&self, cache: &Cache<T>, ty: Type, hook: TypeHook<'a, T>) -> Result<T> {
        match cache.answer(ty) {
            Some(answer) => Ok(answer),
            None => cache.fill(self.ctx, &self.nesting, ty, move || {
                hook(self.scope, self, ty, self.entries_for(ty))
            }),
        }
    }

    /// The answer for a property as the attribute that holds it, of whatever kind.
    #[inline]
    pub fn property_attr(&self, property: Property) -> Option<Attr> {
        let hook: PropertyHook<'a> = match property {
            Property::Endianness => Scope::endianness,
            Property::StackAlignment => Scope::stack_alignment,
            Property::DefaultMemorySpace => Scope::default_memory_space,
            Property::AllocaMemorySpace => Scope::alloca_memory_space,
            Property::ProgramMemorySpace => Scope::program_memory_space,
            Property::GlobalMemorySpace => Scope::global_memory_space,
            Property::ManglingMode => Scope::mangling_mode,
            Property::FunctionPointerAlignment => Scope::function_pointer_alignment,
            Property::LegalIntWidths => Scope::legal_int_widths,
        };
        let answer = &self.properties[property as usize];
        *answer.get_or_init(|| hook(self.scope, self.ctx, self.entries.property(property)))
    }

    /// The entries in force whose key is a type of the same kind as `ty`.
    #[doc(alias = "getSpecForType")]
    pub fn entries_for(&self, ty: Type) -> &[Entry] {
        self.entries.entries_for(self.ctx, ty)
    }

    /// The value in force under a string key.
    #[doc(alias = "getSpecForIdentifier")]
    pub fn entry(&self, key: &str) -> Option<Attr> {
        self.entries.named(self.ctx.find_name(key)?)
    }

    /// The size in bytes, without any padding up to the alignment.
    #[doc(alias = "getTypeSize")]
    #[inline]
    pub fn size(&self, ty: Type) -> Result<TypeSize> {
        self.ask(&self.sizes, ty, Scope::size)
    }

    /// The size in bits.
    #[doc(alias = "getTypeSizeInBits")]
    #[inline]
    pub fn size_in_bits(&self, ty: Type) -> Result<TypeSize> {
        self.ask(&self.bit_sizes, ty, Scope::size_in_bits)
    }

    /// The bytes from one value to the next in an array: the size, padded to the ABI alignment.
    pub fn alloc_size(&self, ty: Type) -> Result<TypeSize> {
        let padded = self.size(ty)?.checked_align_to(self.abi_alignment(ty)?.bytes());
        padded.ok_or_else(|| crate::defaults::too_large(self, ty))
    }

    /// The alignment that the ABI demands.
    #[doc(alias = "getTypeABIAlignment")]
    #[inline]
    pub fn abi_alignment(&self, ty: Type) -> Result<Alignment> {
        self.ask(&self.abi_alignments, ty, Scope::abi_alignment)
    }

    /// The alignment to use where there is a choice.
    #[doc(alias = "getTypePreferredAlignment")]
    #[inline]
    pub fn preferred_alignment(&self, ty: Type) -> Result<Alignment> {
        self.ask(&self.preferred_alignments, ty, Scope::preferred_alignment)
    }

    /// The width in bits of `index`, or of the integers that index through a pointer.
    #[doc(alias = "getTypeIndexBitwidth")]
    #[inline]
    pub fn index_width(&self, ty: Type) -> Result<Option<u64>> {
        self.ask(&self.index_widths, ty, Scope::index_width)
    }

    /// The byte order, if it is given.
    #[doc(alias = "getEndianness")]
    pub fn endianness(&self) -> Option<Endianness> {
        verify::endianness_of(self.ctx, self.property_attr(Property::Endianness)?)
    }

    /// The natural alignment of the stack, if it is given as an integer.
    #[doc(alias = "getStackAlignment")]
    pub fn stack_alignment(&self) -> Option<Alignment> {
        unsigned(self.ctx, self.property_attr(Property::StackAlignment)?).map(Alignment::from_bits)
    }

    /// The memory space of anything that names none, if it is given.
    #[doc(alias = "getDefaultMemorySpace")]
    #[inline]
    pub fn default_memory_space(&self) -> Option<Attr> {
        self.property_attr(Property::DefaultMemorySpace)
    }

    /// The memory space of stack allocations, if it is given.
    #[doc(alias = "getAllocaMemorySpace")]
    #[inline]
    pub fn alloca_memory_space(&self) -> Option<Attr> {
        self.property_attr(Property::AllocaMemorySpace)
    }

    /// The memory space of functions, if it is given.
    #[doc(alias = "getProgramMemorySpace")]
    #[inline]
    pub fn program_memory_space(&self) -> Option<Attr> {
        self.property_attr(Property::ProgramMemorySpace)
    }

    /// The memory space of global variables, if it is given.
    #[doc(alias = "getGlobalMemorySpace")]
    #[inline]
    pub fn global_memory_space(&self) -> Option<Attr> {
        self.property_attr(Property::GlobalMemorySpace)
    }

    /// How symbols are spelled, if it is given.
    #[doc(alias = "getManglingMode")]
    #[inline]
    pub fn mangling_mode(&self) -> Option<Attr> {
        self.property_attr(Property::ManglingMode)
    }

    /// How function pointers are aligned, if that is given by an attribute of this kind.
    #[doc(alias = "getFunctionPointerAlignment")]
    pub fn function_pointer_alignment(&self) -> Option<FunctionPointerAlignment> {
        self.property_attr(Property::FunctionPointerAlignment)?.downcast(self.ctx).copied()
    }

    /// The integer widths that the processor handles natively, if they are given as an `array<i32>`.
    #[doc(alias = "getLegalIntWidths")]
    pub fn legal_int_widths(&self) -> Option<&'a [i32]> {
        self.property_attr(Property::LegalIntWidths)?.as_dense_array_slice(self.ctx)
    }

    /// A property of a device in the nearest `#dlti.target_system_spec`.
    #[doc(alias = "getDevicePropertyValue")]
    pub fn device_property(&self, device: &str, property: &str) -> Option<Attr> {
        let key = [device, property].map(|name| self.ctx.name(name));
        if let Some(&answer) = self.device_properties.borrow().get(&key) {
            return answer;
        }
        let spec = self.system.and_then(|system| system.get(key[0]));
        let entry = spec.and_then(|spec| crate::lookup(self.ctx, spec, &[key[1].into()]).ok());
        let answer = self.scope.device_property(self.ctx, device, property, entry);
        self.device_properties.borrow_mut().insert(key, answer);
        answer
    }
}

impl fmt::Debug for DataLayout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DataLayout").field("entries", &self.entries).finish_non_exhaustive()
    }
}
