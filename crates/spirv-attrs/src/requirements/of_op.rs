//! What an op needs, whichever module it is in.

use ir_attrs::{Attr, Context, DialectAttr, Type};
use ir_ops::{Op, Value};

use super::Requirements;
use super::decorations::{built_in, counts_only_if_used, decoration_named};
use super::of_generic::rule_name;
use crate::Availability;
use crate::enums::{
    BuiltIn, Capability as C, Decoration, Dim, ImageArrayedInfo, ImageSamplerUseInfo,
    ImageSamplingInfo, StorageClass, Version,
};
use crate::generic::{Declaration, VALUE_OF, argument_decorations};
use crate::ops::*;
use crate::types::{self, ImageType, PointerType, StructType, is_composite, is_scalar};

impl Requirements {
    /// What an op needs for itself, for its attributes and decorations, and for what it does with
    /// its operands. An op of another dialect needs nothing.
    ///
    /// What its types need is apart, in [`Requirements::of_type`]. Only a [`Survey`](super::Survey)
    /// counts what depends on the rest of the module.
    #[doc(alias(
        "QueryCapabilityInterface",
        "QueryExtensionInterface",
        "QueryMinVersionInterface"
    ))]
    pub fn of_op(op: Op<'_>) -> Self {
        let own = match op.info() {
            Some(_) => Availability::of_op(op.name()).map(Self::from),
            None => Self::of_generic(op),
        };
        let Some(mut requirements) = own else {
            return Self { incomplete: op.dialect() == DIALECT.name, ..Self::default() };
        };
        requirements.add_attributes(op);
        requirements.add_operand_rules(op);
        for built_in in accessed_built_ins(op).into_iter().filter(|&it| counts_only_if_used(it)) {
            requirements.add(built_in.availability());
        }
        requirements
    }

    fn add_attributes(&mut self, op: Op<'_>) {
        let ctx = op.context();
        // Elsewhere a property such as `alignment` is an operand, and only shares a decoration's name.
        let has_decorating_properties = matches!(op.name(), GlobalVariableOp::NAME | FuncOp::NAME);
        for property in op.properties().entries(ctx) {
            match has_decorating_properties.then(|| decoration_named(ctx, property)).flatten() {
                Some(decoration) => self.add_decoration(ctx, decoration, Some(property.value)),
                None => self.add_cases(ctx, property.value),
            }
        }
        self.add_all_named(ctx, op.discardable_attributes());
        let declarations = ModuleOp::cast(op).and_then(|it| Declaration::all_of(it).ok());
        for declaration in declarations.into_iter().flatten() {
            let members = declaration.members.iter().filter_map(|it| it.as_dictionary());
            members.chain([declaration.decorations]).for_each(|it| self.add_all_named(ctx, it));
        }

        let arguments = FuncOp::cast(op).and_then(|function| function.arg_attrs().ok()?);
        let arguments = arguments.into_iter().flatten().filter_map(|it| it.as_dictionary());
        for attrs in arguments {
            attrs.get(ctx, Decoration::NAME).into_iter().for_each(|it| self.add_cases(ctx, it));
            self.add_all_named(ctx, argument_decorations(ctx, attrs).unwrap_or_default());
        }
    }

    fn add_operand_rules(&mut self, op: Op<'_>) {
        let ctx = op.context();
        let (operand, result) = (op.operand_types().next(), op.result_types().first().copied());
        let width = |ty: Option<Type>| ty.and_then(Type::bit_width);
        let is_wide_integer = result.and_then(Type::as_integer).is_some_and(|it| it.width() == 64);
        match rule_name(op) {
            SDotOp::NAME
            | SUDotOp::NAME
            | UDotOp::NAME
            | SDotAccSatOp::NAME
            | SUDotAccSatOp::NAME
            | UDotAccSatOp::NAME => self.add_capability(dot_product_input(ctx, operand)),
            DotOp::NAME if result == Some(Type::BF16) => {
                self.add_capability(&[C::BFloat16DotProductKHR]);
            }
            EXTAtomicFAddOp::NAME => {
                // The width picks one of the capabilities that the definition offers.
                self.capabilities.retain(|any_of| !any_of.contains(&C::AtomicFloat32AddEXT));
                self.add_capability(match width(result) {
                    Some(16) => &[C::AtomicFloat16AddEXT],
                    Some(64) => &[C::AtomicFloat64AddEXT],
                    _ => &[C::AtomicFloat32AddEXT],
                });
            }
            name if name.starts_with("spirv.Atomic") && is_wide_integer => {
                self.add_capability(&[C::Int64Atomics]);
            }
            ImageReadOp::NAME | ImageWriteOp::NAME => {
                let image = operand.and_then(|ty| ty.downcast::<ImageType>(ctx));
                image.into_iter().for_each(|image| self.add_image_access(image));
            }
            SelectOp::NAME
                if operand.is_some_and(is_scalar)
                    && result.is_some_and(|ty| is_composite(ctx, ty)) =>
            {
                self.start_at(Version::V1_4);
            }
            CopyMemoryOp::NAME
                if op.property(CopyMemoryOp::SOURCE_MEMORY_ACCESS.as_str()).is_some() =>
            {
                self.start_at(Version::V1_4);
            }
            GroupNonUniformBroadcastOp::NAME
                if op.operands().get(1).is_some_and(|&id| !is_constant(op, id)) =>
            {
                self.start_at(Version::V1_5);
            }
            BranchConditionalOp::NAME if matches!(op.successors(), [yes, no] if yes == no) => {
                self.end_at(Version::V1_5);
            }
            VariableOp::NAME | GlobalVariableOp::NAME => {
                let class = variable_pointer(op).map(|pointer| pointer.storage_class);
                let is_own = matches!(class, Some(StorageClass::Function | StorageClass::Private));
                if is_own && op.attribute(Decoration::NonWritable.attr_name()).is_some() {
                    self.start_at(Version::V1_4);
                }
            }
            _ => {}
        }
    }

    pub(super) fn add_image_access(&mut self, image: &ImageType) {
        if image.sampler_use != ImageSamplerUseInfo::NoSampler {
            return;
        }
        let is_arrayed = image.arrayed == ImageArrayedInfo::Arrayed;
        self.add_capability(match image.dim {
            Dim::Dim1D => &[C::Image1D],
            Dim::Rect => &[C::ImageRect],
            Dim::Buffer => &[C::ImageBuffer],
            Dim::Cube if is_arrayed => &[C::ImageCubeArray],
            _ => &[],
        });
        if is_arrayed && image.sampling == ImageSamplingInfo::MultiSampled {
            self.add_capability(&[C::ImageMSArray]);
        }
    }
}

fn dot_product_input(ctx: &Context, factor: Option<Type>) -> &'static [C] {
    let Some(vector) = factor.filter(|ty| ty.as_vector(ctx).is_some()) else {
        return &[C::DotProductInput4x8BitPacked];
    };
    match (types::member_count(ctx, vector), vector.element_type_or_self(ctx).bit_width()) {
        (Some(4), Some(8)) => &[C::DotProductInput4x8Bit, C::DotProductInputAll],
        _ => &[C::DotProductInputAll],
    }
}

/// The type of a local or global variable.
pub(super) fn variable_pointer<'m>(op: Op<'m>) -> Option<&'m PointerType> {
    let global = GlobalVariableOp::cast(op).and_then(|global| global.type_().ok());
    global.or(op.result_types().first().copied())?.downcast(op.context())
}

/// Whether a value is a constant or a specialization constant.
pub(super) fn is_constant(user: Op<'_>, value: Value) -> bool {
    let source = user.module().defining_op(value).map(Op::name);
    matches!(
        source,
        Some(ConstantOp::NAME | ReferenceOfOp::NAME | SpecConstantOperationOp::NAME | VALUE_OF)
    )
}

/// The built-ins that an op points to: a variable's own, or those of the members on its path.
pub(super) fn accessed_built_ins(op: Op<'_>) -> Vec<BuiltIn> {
    let ctx = op.context();
    let mut values = Vec::<Attr>::new();
    if let Some(address) = AddressOfOp::cast(op).filter(|it| op.module().has_uses(it.pointer())) {
        let variable =
            address.variable().ok().and_then(|name| op.nearest_symbol_table()?.symbol(name));
        values.extend(variable.and_then(|it| it.attribute(Decoration::BuiltIn.attr_name())));
    } else if let (AccessChainOp::NAME, [base, indices @ ..]) = (rule_name(op), op.operands()) {
        let base = op.module().value_type(*base).downcast::<PointerType>(ctx);
        let mut ty = base.map(|pointer| pointer.pointee);
        for &index in indices {
            let index = constant_index(op, index).unwrap_or(0);
            let member = ty.and_then(|ty| ty.downcast::<StructType>(ctx)?.members().get(index));
            let decorations = member.into_iter().flat_map(|member| &member.decorations);
            let built_ins = decorations.filter(|it| it.decoration == Decoration::BuiltIn);
            values.extend(built_ins.filter_map(|it| it.value));
            ty = ty.and_then(|ty| types::member_type(ctx, ty, index));
        }
    }
    values.into_iter().filter_map(|value| built_in(ctx, value)).collect()
}

fn constant_index(user: Op<'_>, value: Value) -> Option<usize> {
    let constant = ConstantOp::cast(user.module().defining_op(value)?)?;
    constant.value().ok()?.as_integer(user.context())?.to_i64()?.try_into().ok()
}
