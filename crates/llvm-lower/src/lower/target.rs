//! What the lowering knows about the machine.

use dlti::LayoutSpec;
use ir_attrs::{Context, DialectAttr, Error, Result, Signedness, Type};
use ir_dialects::gpu;
use ir_ops::{Module, Op, OpId};
use llvm_dl::{AddressSpace, Arch, DataLayout, PointerType, Triple};

const LAYOUT: &str = "llvm.data_layout";
const TRIPLE: &str = "llvm.target_triple";

/// The machine that a module is lowered for.
#[derive(Clone, Debug)]
pub struct Target {
    triple: Option<Triple>,
    layout: DataLayout,
    has_layout: bool,
    index: Type,
}

impl Target {
    pub(super) fn named(triple: &Triple) -> Result<Self> {
        Self::new(Some(triple.clone()), Some(triple.data_layout()), None)
    }

    /// The one that `op` states.
    pub(super) fn of(op: Op<'_>) -> Result<Self> {
        let ctx = op.context();
        let triple = op.attribute(TRIPLE).and_then(|it| Triple::parse(it.as_str(ctx)?).ok());
        let mut index_width = None;
        if dlti::spec_of(op).is_some() {
            let spec = dlti::DataLayout::for_op(op)?;
            if !spec.entries_for(Type::INDEX).is_empty() {
                index_width = spec.index_width(Type::INDEX)?;
            }
        }
        Self::new(triple, llvm_dl::export_op(op)?, index_width)
    }

    fn new(triple: Option<Triple>, layout: Option<DataLayout>, index: Option<u64>) -> Result<Self> {
        let (has_layout, layout) = (layout.is_some(), layout.unwrap_or_default());
        let width = index.unwrap_or_else(|| layout.pointer_spec(0).index_width().into());
        let index = match u32::try_from(width) {
            Ok(width @ 8..=64) => Type::integer(width, Signedness::Signless)?,
            _ => return Err(Error::invalid(format!("`index` has {width} bits, not 8 to 64"))),
        };
        Ok(Self { triple, layout, has_layout, index })
    }

    /// The triple, if the pass or the module names one.
    pub fn triple(&self) -> Option<&Triple> {
        self.triple.as_ref()
    }

    /// The data layout, if the pass or the module gives one. Without it, pointers have 64 bits and
    /// LLVM works out the sizes of other types for the machine that it compiles for.
    pub fn layout(&self) -> Option<&DataLayout> {
        self.has_layout.then_some(&self.layout)
    }

    /// The integer type that `index` becomes.
    pub fn index_type(&self) -> Type {
        self.index
    }

    pub(super) fn index_width(&self) -> u32 {
        self.index.bit_width().unwrap_or(64)
    }

    /// The layout, or else LLVM's default, whose alignments are no stricter than a real machine's.
    pub(super) fn rules(&self) -> &DataLayout {
        &self.layout
    }

    /// C's `size_t`.
    pub(super) fn size_type(&self) -> Result<Type> {
        Type::integer(self.layout.pointer_spec(0).index_width(), Signedness::Signless)
    }

    pub(super) fn function_pointer(&self, ctx: &Context) -> Result<Type> {
        ctx.intern_type(PointerType::new(self.layout.program_address_space()))
    }

    /// Whether programs can print and abort through the C library.
    pub(super) fn is_hosted(&self) -> bool {
        let gpus = [Arch::AmdGcn, Arch::R600, Arch::Nvptx, Arch::Nvptx64];
        self.triple.as_ref().is_none_or(|triple| !gpus.contains(&triple.arch()))
    }

    /// Whether the machine takes square roots of `f32` and `f64` itself.
    pub(super) fn has_square_root(&self) -> bool {
        let known = [Arch::X86, Arch::X86_64, Arch::AArch64];
        self.triple.as_ref().is_none_or(|triple| known.contains(&triple.arch()))
    }

    /// The number of one of a GPU's memories. Private memory is where the stack is.
    pub(super) fn gpu_space(&self, space: gpu::AddressSpace) -> Option<AddressSpace> {
        let arch = self.triple.as_ref()?.arch();
        [Arch::AmdGcn, Arch::Nvptx, Arch::Nvptx64].contains(&arch).then(|| match space {
            gpu::AddressSpace::Global => AddressSpace::new(1),
            gpu::AddressSpace::Workgroup => AddressSpace::new(3),
            _ => self.layout.alloca_address_space(),
        })
    }

    /// Whether `op` says anything about the machine.
    pub(super) fn is_stated_by(op: Op<'_>) -> bool {
        [LAYOUT, TRIPLE, LayoutSpec::NAME].iter().any(|&name| op.attribute(name).is_some())
    }

    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.layout == other.layout && self.index == other.index
    }

    /// Writes the layout on a module, if there is one.
    pub(super) fn record_layout(&self, module: &mut Module<'_>, op: OpId) -> Result<()> {
        let ctx = module.context();
        let Some(layout) = self.layout() else { return Ok(()) };
        module.set_attribute(op, ctx.name(LAYOUT), ctx.string_attr(layout.as_str()))
    }

    /// Makes a module state this target in place of its own.
    pub(super) fn impose(&self, module: &mut Module<'_>, op: OpId) -> Result<()> {
        let ctx = module.context();
        if let Some(triple) = &self.triple {
            module.set_attribute(op, ctx.name(TRIPLE), ctx.string_attr(triple.as_str()))?;
        }
        if module.op(op).attribute(LayoutSpec::NAME).is_some() {
            let spec = llvm_dl::import(ctx, &self.layout)?;
            module.set_attribute(op, ctx.name(LayoutSpec::NAME), spec)?;
        }
        self.record_layout(module, op)
    }
}
