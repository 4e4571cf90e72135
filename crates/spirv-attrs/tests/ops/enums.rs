//! Numbers and spellings of the enums, and what their cases need.

use spirv_attrs::Availability;
use spirv_attrs::enums::*;

use crate::context;

#[test]
fn every_case_converts_both_ways() {
    let ctx = context();
    assert_eq!(ALL.len(), 39);
    for def in ALL {
        for &(spelling, number) in def.cases() {
            assert_eq!(def.value_of(spelling).unwrap(), number);
            assert_eq!(def.spellings(number).collect::<Vec<_>>(), [spelling]);
            let text = def.write(&ctx, number).unwrap().display(&ctx).to_string();
            assert_eq!(def.read(&ctx, ctx.parse_attr(&text).unwrap()), Some(number), "{text}");
        }
    }
}

#[test]
fn numbers_are_the_specifications() {
    assert_eq!(StorageClass::StorageBuffer.bits(), 12);
    assert_eq!(Capability::DotProduct.bits(), 6019);
    assert_eq!(BuiltIn::from_bits(28), Some(BuiltIn::GlobalInvocationId));
    assert_eq!("Acquire|UniformMemory".parse::<MemorySemantics>().unwrap().bits(), 0x42);
    assert_eq!(Scope::from_bits(99), None);
    assert!("Volatile|Fast".parse::<MemoryAccess>().is_err());
}

#[test]
fn decorations_know_their_attribute_names() {
    let names = [Decoration::SpecId, Decoration::FPFastMathMode, Decoration::CacheControlLoadINTEL];
    let wanted = ["spec_id", "fp_fast_math_mode", "cache_control_load_intel"];
    assert_eq!(names.map(Decoration::attr_name), wanted);
}

#[test]
fn definitions_tell_what_is_needed() {
    let ballot = Availability::of_op("spirv.GroupNonUniformBallot").unwrap();
    assert_eq!(ballot.min_version, Some(Version::V1_3));
    assert_eq!(ballot.capabilities, [Capability::GroupNonUniformBallot]);
    assert_eq!(Capability::Geometry.directly_implies(), [Capability::Shader]);
    assert_eq!(StorageClass::Function.availability(), Availability::ALWAYS);
}
