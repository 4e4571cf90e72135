//! The versions of each op, and the properties that each version stores.

use super::properties::Form::{self, *};
use super::properties::Omitted::{self, *};
use super::properties::{Group, Part};

/// A part, and the first version of its op that has it.
type Since = (Part, u8);

/// Ops that are stored alike. `stablehlo.NAME` or `func.NAME` is stored as `vhlo.NAME_v1`, up to
/// the latest version.
type Family = (&'static [&'static str], u8, &'static [Since]);

/// Whether an op stores under this name what is no dense attribute in StableHLO.
pub fn is_list(op: &str, attribute: &str) -> bool {
    let has = |part: Part| {
        let stays_dense = matches!(part, Part::Field(_, Same, _));
        !stays_dense && part.names().contains(&attribute)
    };
    lookup(op).is_some_and(|(_, mut parts)| parts.any(has))
}

/// The op that a name such as `vhlo.gather_v2` stands for, and the parts of that version.
pub fn lookup(name: &str) -> Option<(&'static str, impl Iterator<Item = Part> + Clone + use<>)> {
    let (stem, version) = name.strip_prefix("vhlo.")?.rsplit_once("_v")?;
    let &[digit @ b'1'..=b'9'] = version.as_bytes() else { return None };
    let version = digit - b'0';
    let has_stem = |op: &&&str| op.split_once('.').is_some_and(|(_, it)| it == stem);
    let mut families = FAMILIES.iter().filter(|&&(_, latest, _)| version <= latest);
    let (op, parts) =
        families.find_map(|(ops, _, parts)| Some((ops.iter().find(has_stem)?, parts)))?;
    let is_stored = move |&&(part, since): &&Since| {
        since <= version && (version == 1 || !matches!(part, Part::OnlyInV1(_)))
    };
    Some((op, parts.iter().filter(is_stored).map(|&(part, _)| part)))
}

const fn field(name: &'static str, form: Form, omitted: Omitted) -> Since {
    (Part::Field(name, form, omitted), 1)
}

const fn same(name: &'static str) -> Since {
    field(name, Same, Never)
}

const fn array(name: &'static str) -> Since {
    field(name, DenseArray, Never)
}

const fn group(group: Group) -> Since {
    (Part::Group(group), 1)
}

const fn since_v2((part, _): Since) -> Since {
    (part, 2)
}

const CHANNEL_ID: Since = group(Group::ChannelId);
const GATHER_BATCHES: Since =
    (Part::Addition(&["operand_batching_dims", "start_indices_batching_dims"]), 2);
const SCATTER_BATCHES: Since =
    (Part::Addition(&["input_batching_dims", "scatter_indices_batching_dims"]), 2);
const GLOBAL_IDS: Since = field("use_global_device_ids", Flag, IfAll(0));
const GROUPS: Since = same("replica_groups");
const PADDING: Since = field("padding", Same, IfAll(0));
const PRECISIONS: Since = field("precision_config", Same, IfDefaultCases);
const SORTED: Since = field("indices_are_sorted", Same, IfAll(0));
const STRIDES: Since = field("window_strides", DenseArray, IfAll(1));

const fn convolution(padding: Since) -> [Since; 9] {
    [
        padding,
        STRIDES,
        PRECISIONS,
        group(Group::Convolution),
        same("batch_group_count"),
        same("feature_group_count"),
        field("lhs_dilation", DenseArray, IfAll(1)),
        field("rhs_dilation", DenseArray, IfAll(1)),
        field("window_reversal", DenseArray, IfAll(0)),
    ]
}

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    (&["func.call"], 1, &[field("callee", Symbol, Never)]),
    (&["func.func"], 1, &[
        same("sym_name"), same("function_type"), field("sym_visibility", Same, IfEmpty),
        field("arg_attrs", Same, IfEmpty), field("res_attrs", Same, IfEmpty),
    ]),
    (&[
        "stablehlo.abs", "stablehlo.add", "stablehlo.after_all", "stablehlo.and", "stablehlo.async_done",
        "stablehlo.async_start", "stablehlo.atan2", "stablehlo.bitcast_convert", "stablehlo.case", "stablehlo.ceil",
        "stablehlo.clamp", "stablehlo.complex", "stablehlo.convert", "stablehlo.count_leading_zeros",
        "stablehlo.create_token", "stablehlo.divide", "stablehlo.dynamic_pad", "stablehlo.dynamic_reshape",
        "stablehlo.dynamic_update_slice", "stablehlo.floor", "stablehlo.if", "stablehlo.imag", "stablehlo.is_finite",
        "stablehlo.maximum", "stablehlo.minimum", "stablehlo.multiply", "stablehlo.negate", "stablehlo.not",
        "stablehlo.optimization_barrier", "stablehlo.or", "stablehlo.partition_id", "stablehlo.popcnt", "stablehlo.power",
        "stablehlo.real", "stablehlo.real_dynamic_slice", "stablehlo.remainder", "stablehlo.replica_id",
        "stablehlo.reshape", "stablehlo.return", "stablehlo.round_nearest_afz", "stablehlo.round_nearest_even",
        "stablehlo.select", "stablehlo.shift_left", "stablehlo.shift_right_arithmetic", "stablehlo.shift_right_logical",
        "stablehlo.sign", "stablehlo.subtract", "stablehlo.tuple", "stablehlo.uniform_dequantize",
        "stablehlo.uniform_quantize", "stablehlo.while", "stablehlo.xor",
    ], 1, &[]),
    (&[
        "stablehlo.cbrt", "stablehlo.cosine", "stablehlo.exponential", "stablehlo.exponential_minus_one", "stablehlo.log",
        "stablehlo.log_plus_one", "stablehlo.logistic", "stablehlo.rsqrt", "stablehlo.sine", "stablehlo.sqrt",
        "stablehlo.tan", "stablehlo.tanh",
    ], 2, &[since_v2(field("result_accuracy", Same, IfDefaultCases))]),

    (&["stablehlo.all_gather"], 2, &[same("all_gather_dim"), CHANNEL_ID, GROUPS, GLOBAL_IDS]),
    (&["stablehlo.all_reduce"], 2, &[CHANNEL_ID, GROUPS, GLOBAL_IDS]),
    (&["stablehlo.all_to_all"], 2, &[
        CHANNEL_ID, GROUPS, same("concat_dimension"), same("split_count"), same("split_dimension"),
    ]),
    (&["stablehlo.collective_broadcast"], 1, &[CHANNEL_ID, GROUPS]),
    (&["stablehlo.collective_permute"], 1, &[CHANNEL_ID, same("source_target_pairs")]),
    (&["stablehlo.cross-replica-sum"], 1, &[GROUPS]),
    (&["stablehlo.infeed"], 1, &[same("infeed_config"), field("layout", Same, IfEmpty)]),
    (&["stablehlo.outfeed"], 1, &[same("outfeed_config")]),
    (&["stablehlo.recv", "stablehlo.send"], 2, &[
        group(Group::Channel), field("is_host_transfer", Same, IfAll(0)),
        since_v2(field("source_target_pairs", Same, IfEmpty)),
    ]),
    (&["stablehlo.reduce_scatter"], 1, &[same("scatter_dimension"), CHANNEL_ID, GROUPS, GLOBAL_IDS]),

    (&["stablehlo.batch_norm_grad", "stablehlo.batch_norm_inference", "stablehlo.batch_norm_training"], 1, &[
        same("epsilon"), same("feature_index"),
    ]),
    (&["stablehlo.cholesky"], 1, &[field("lower", Same, IfAll(0))]),
    (&["stablehlo.compare"], 1, &[same("comparison_direction"), field("compare_type", Same, IfDefaultCases)]),
    (&["stablehlo.convolution"], 1, &convolution(PADDING)),
    (&["stablehlo.dot"], 1, &[PRECISIONS]),
    (&["stablehlo.dot_general"], 2, &[group(Group::Dot), PRECISIONS, since_v2(group(Group::Algorithm))]),
    (&["stablehlo.dynamic_conv"], 2, &convolution((Part::OnlyInV1("padding"), 1))),
    (&["stablehlo.einsum", "stablehlo.unary_einsum"], 1, &[same("einsum_config")]),
    (&["stablehlo.fft"], 1, &[array("fft_length"), same("fft_type")]),
    (&["stablehlo.reduce_precision"], 1, &[same("exponent_bits"), same("mantissa_bits")]),
    (&["stablehlo.rng"], 1, &[same("rng_distribution")]),
    (&["stablehlo.rng_bit_generator"], 1, &[same("rng_algorithm")]),
    (&["stablehlo.triangular_solve"], 1, &[same("left_side"), same("lower"), same("transpose_a"), same("unit_diagonal")]),

    (&["stablehlo.broadcast"], 1, &[array("broadcast_sizes")]),
    (&["stablehlo.broadcast_in_dim"], 1, &[array("broadcast_dimensions")]),
    (&["stablehlo.concatenate", "stablehlo.get_dimension_size", "stablehlo.set_dimension_size"], 1, &[same("dimension")]),
    (&["stablehlo.constant"], 1, &[same("value")]),
    (&["stablehlo.dynamic_broadcast_in_dim"], 1, &[
        array("broadcast_dimensions"), field("known_expanding_dimensions", DenseArray, IfEmpty),
        field("known_nonexpanding_dimensions", DenseArray, IfEmpty),
    ]),
    (&["stablehlo.dynamic_gather"], 2, &[group(Group::Gather), GATHER_BATCHES, SORTED]),
    (&["stablehlo.dynamic_iota", "stablehlo.iota"], 1, &[same("iota_dimension")]),
    (&["stablehlo.dynamic_slice"], 1, &[array("slice_sizes")]),
    (&["stablehlo.gather"], 2, &[
        group(Group::Gather), GATHER_BATCHES, SORTED, array("slice_sizes"),
    ]),
    (&["stablehlo.get_tuple_element"], 1, &[same("index")]),
    (&["stablehlo.pad"], 1, &[array("edge_padding_high"), array("edge_padding_low"), array("interior_padding")]),
    (&["stablehlo.slice"], 1, &[array("limit_indices"), array("start_indices"), array("strides")]),
    (&["stablehlo.torch_index_select"], 1, &[same("batch_dims"), same("dim")]),
    (&["stablehlo.transpose"], 1, &[array("permutation")]),

    (&["stablehlo.composite"], 2, &[
        same("name"), field("decomposition", Symbol, Never), field("composite_attributes", Same, IfEmpty),
        field("version", Same, IfAll(0)),
    ]),
    (&["stablehlo.custom_call"], 1, &[
        same("call_target_name"), field("api_version", Same, IfAll(1)), field("backend_config", Same, IfEmpty),
        field("called_computations", Symbols, IfEmpty), field("has_side_effect", Same, IfAll(0)),
        field("output_operand_aliases", Same, IfEmpty), group(Group::Layouts),
    ]),
    (&["stablehlo.map", "stablehlo.reduce", "stablehlo.reverse"], 1, &[array("dimensions")]),
    (&["stablehlo.reduce_window"], 1, &[
        array("window_dimensions"), STRIDES, PADDING, field("base_dilations", DenseArray, IfAll(1)),
        field("window_dilations", DenseArray, IfAll(1)),
    ]),
    (&["stablehlo.scatter"], 2, &[
        group(Group::Scatter), SCATTER_BATCHES, SORTED, field("unique_indices", Same, IfAll(0)),
    ]),
    (&["stablehlo.select_and_scatter"], 1, &[array("window_dimensions"), STRIDES, PADDING]),
    (&["stablehlo.sort"], 1, &[field("dimension", Same, IfAll(-1)), field("is_stable", Same, IfAll(0))]),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_op_has_a_first_version() {
        for op in crate::stablehlo::OPS {
            let stored = format!("vhlo.{}_v1", op.name.trim_start_matches("stablehlo."));
            assert_eq!(lookup(&stored).map(|(name, _)| name), Some(op.name));
        }
    }
}
