//! What a shader shows to the program that runs it.

use spirv_binary::interface::{DescriptorKind, Interface};

use crate::{INPUTS, assemble, context};

fn interface(ctx: &ir_attrs::Context, source: &str) -> Interface {
    Interface::of_binary(ctx, &assemble(source)).unwrap()
}

#[test]
fn a_buffer_has_names_offsets_and_padding() {
    let ctx = context();
    let found = interface(&ctx, INPUTS[0].1);
    let binding = &found.bindings[0];
    assert_eq!((binding.set, binding.binding, binding.kind), (0, 1, DescriptorKind::StorageBuffer));
    let fields = &found.structs[binding.variable.layout.unwrap()].fields;
    let fields = fields
        .iter()
        .map(|it| (it.name.unwrap().as_str(&ctx).unwrap(), it.offset, it.size, it.padding));
    assert_eq!(Vec::from_iter(fields), [("scale", 0, Some(4), 12), ("values", 16, None, 0)]);
}

#[test]
fn a_workgroup_size_may_be_specialized() {
    let ctx = context();
    let without_built_in = INPUTS[3].1.replace("OpDecorate %size BuiltIn WorkgroupSize", "");
    for source in [INPUTS[3].1, &without_built_in] {
        let found = interface(&ctx, source);
        assert_eq!(found.entry_points[1].name.as_str(&ctx), Some("second"));
        let size = found.entry_points[1].workgroup_size.unwrap().map(|it| (it.value, it.spec_id));
        assert_eq!(size, [(Some(64), Some(7)), (Some(1), None), (Some(1), None)]);
        // Three rows of a row-major matrix follow an address.
        assert_eq!(found.structs[found.push_constants[0].layout.unwrap()].size, 16 + 3 * 8);
    }
}

#[test]
fn images_and_samplers_are_told_apart() {
    let found = interface(&context(), INPUTS[2].1);
    let kinds = Vec::from_iter(found.bindings.iter().map(|it| it.kind));
    assert_eq!(kinds, [DescriptorKind::SampledImage, DescriptorKind::Sampler]);
    assert_eq!(found.entry_points[0].inputs[0].location, Some(0));
}

#[test]
fn an_address_leads_to_its_struct() {
    let found = interface(&context(), INPUTS[3].1);
    let node = found.structs[found.push_constants[0].layout.unwrap()].fields[0].layout.unwrap();
    let next = &found.structs[node].fields[0];
    assert_eq!((next.layout, next.size, found.structs[node].size), (Some(node), Some(8), 12));
}

#[test]
fn what_the_dialect_lacks_is_listed() {
    let ctx = context();
    let found = interface(&ctx, INPUTS[4].1);
    let entry = &found.entry_points[0];
    assert_eq!((entry.stage, entry.model, entry.outputs.len()), ("MeshNV", None, 1));
    assert_eq!(entry.workgroup_size.unwrap().map(|it| it.value), [4, 1, 1].map(Some));
    let bindings = found.bindings.iter().map(|it| (it.kind, it.count.and_then(|it| it.value)));
    let wanted = [(DescriptorKind::Sampler, Some(6)), (DescriptorKind::StorageBuffer, None)];
    assert_eq!(Vec::from_iter(bindings), wanted);
    assert_eq!(found.structs[found.bindings[1].variable.layout.unwrap()].size, 4);
}
