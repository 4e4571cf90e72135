//! The custom syntax that formats cannot say alone.

pub mod attributes;
pub mod constant;
mod convolution;
pub mod regions;
pub mod signatures;

use ir_ops::def::Directive;

pub static DIRECTIVES: &[Directive] = &[
    Directive::new("Unary", signatures::parse_shared::<1>, signatures::print_shared),
    Directive::new("Binary", signatures::parse_shared::<2>, signatures::print_shared),
    Directive::new("Ternary", signatures::parse_shared::<3>, signatures::print_shared),
    Directive::new("Complex", signatures::parse_complex, signatures::print_complex),
    Directive::new("Select", signatures::parse_select, signatures::print_select),
    Directive::new("Pairwise", signatures::parse_pairwise, signatures::print_pairwise),
    Directive::new("Tuple", signatures::parse_tuple, signatures::print_tuple),
    Directive::new("Leading", signatures::parse_leading, signatures::print_leading),
    Directive::new("FloatFormat", attributes::parse_format, attributes::print_format),
    Directive::new("Ranges", attributes::parse_ranges, attributes::print_ranges),
    Directive::new("Precisions", attributes::parse_precisions, attributes::print_precisions),
    Directive::new("Contraction", attributes::parse_contraction, attributes::print_contraction),
    Directive::new("Layouts", convolution::parse_layouts, convolution::print_layouts),
    Directive::new("Window", convolution::parse_window, convolution::print_window),
    Directive::new("Bodies", regions::parse_bodies, regions::print_bodies),
];

/// What a print hook gives for an op that its syntax would change, so that it prints in generic form.
#[cold]
pub fn unfit() -> ir_attrs::Error {
    ir_attrs::Error::invalid("the custom syntax cannot hold the op")
}
