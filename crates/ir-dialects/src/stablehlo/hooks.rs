//! Which rule, syntax and interface each op has.

use ir_ops::def::Hooks;
use ir_ops::interfaces::{BuildInterface, RegionBranchInterface, RegionTerminatorInterface};

use super::rows::*;
use super::rules::*;
use super::syntax::{constant, regions, signatures};

pub static HOOKS: &[Hooks] = hooks_of_rules! {
    infer {
        AndOp | Atan2Op | DivOp | MaxOp | MinOp | MulOp | OrOp | PowOp | RemOp | ShiftLeftOp
            | ShiftRightArithmeticOp | ShiftRightLogicalOp | SubtractOp | XorOp
            | CbrtOp | CeilOp | ClzOp | CosineOp | ExpOp | Expm1Op | FloorOp | LogOp | Log1pOp
            | LogisticOp | NegOp | NotOp | PopulationCountOp | ReducePrecisionOp | RoundOp
            | RoundNearestEvenOp | RsqrtOp | SignOp | SineOp | SqrtOp | TanOp | TanhOp
            | CrossReplicaSumOp => elementwise::alike,
        AbsOp | ImagOp | RealOp => elementwise::real_part,
        ClampOp => elementwise::clamp,
        CompareOp => elementwise::compare,
        ComplexOp => elementwise::complex,
        IsFiniteOp => elementwise::test,
        SelectOp => elementwise::select,
        UniformDequantizeOp => elementwise::dequantize,

        BroadcastOp => shapes::broadcast,
        ConcatenateOp => shapes::concatenate,
        GetDimensionSizeOp => shapes::dimension_size,
        GetTupleElementOp => shapes::tuple_element,
        OptimizationBarrierOp => shapes::unchanged,
        ReverseOp => shapes::reverse,
        TransposeOp => shapes::transpose,
        TupleOp => shapes::tuple,
        DynamicSliceOp => slices::dynamic_slice,
        DynamicUpdateSliceOp => slices::update_slice,
        PadOp => slices::pad,
        SliceOp => slices::slice,
        DynamicGatherOp => indexing::dynamic_gather,
        GatherOp => indexing::gather,

        BatchNormGradOp => algebra::norm_gradient,
        BatchNormInferenceOp => algebra::norm_inference,
        BatchNormTrainingOp => algebra::norm_training,
        CholeskyOp => algebra::cholesky,
        FftOp => algebra::fft,
        TriangularSolveOp => algebra::triangular_solve,

        AllToAllOp => collectives::all_to_all,
        CollectivePermuteOp => collectives::permute,
        PartitionIdOp | ReplicaIdOp => collectives::device_id,
        AfterAllOp | CreateTokenOp | OutfeedOp | SendOp => transfers::token,
        AsyncDoneOp => transfers::done,
    }
    verify {
        AddOp => elementwise::add,
        BitcastConvertOp => elementwise::bitcast,
        UniformQuantizeOp => elementwise::quantize,

        BroadcastInDimOp => shapes::broadcast_in_dim,
        ConstantOp => shapes::constant,
        IotaOp => shapes::iota,
        ReshapeOp => shapes::reshape,
        TransposeOp => shapes::transposed_scales,
        DynamicBroadcastInDimOp => dynamic::broadcast,
        DynamicGatherOp => indexing::known_slices,
        DynamicIotaOp => dynamic::iota,
        DynamicPadOp => dynamic::pad,
        DynamicReshapeOp => dynamic::reshape,
        RealDynamicSliceOp => dynamic::slice,
        RngOp => dynamic::random,
        SetDimensionSizeOp => dynamic::set_size,

        ConvolutionOp => convolution::convolution,
        DynamicConvOp => convolution::dynamic_convolution,
        DotOp => algebra::dot,
        DotGeneralOp => algebra::dot_general,
        RngBitGeneratorOp => algebra::random_bits,

        AllGatherOp => collectives::all_gather,
        AllToAllOp | CollectivePermuteOp => collectives::same_elements,
        CollectiveBroadcastOp => collectives::broadcast,
        InfeedOp => transfers::infeed,
        RecvOp => transfers::receive,
        SendOp => transfers::send,
        CompositeOp => calls::composite_name,
        CustomCallOp => calls::custom_call,
    }
    verify_regions {
        CaseOp | IfOp => control::branches,
        WhileOp => control::while_loop,
        MapOp => reductions::map,
        ReduceOp => reductions::reduce,
        ReduceWindowOp => reductions::reduce_window,
        SelectAndScatterOp => reductions::select_and_scatter,
        SortOp => reductions::sort,
        ScatterOp => indexing::scatter,
        AllReduceOp => collectives::all_reduce,
        ReduceScatterOp => collectives::reduce_scatter,
        AsyncStartOp => transfers::start,
    }
    warn {
        BitcastConvertOp => elementwise::bitcast_rank,
        DynamicBroadcastInDimOp | DynamicIotaOp => dynamic::shape_length,
        DynamicConvOp => convolution::dynamic_window,
        AllReduceOp | ReduceOp | ReduceScatterOp | ReduceWindowOp | ScatterOp | SelectAndScatterOp
            => reductions::one_precision,
    }

    OptimizationBarrierOp | TupleOp { compatible_types: |_, _, _| false }
    CompositeOp { verify_symbol_uses: calls::decomposition }
    AllGatherOp | AllReduceOp | AllToAllOp | CollectiveBroadcastOp | ReduceScatterOp {
        verify_symbol_uses: collectives::named_mesh
    }
    CustomCallOp { effects: calls::custom_call_effects }

    AfterAllOp { parse: signatures::parse_tokens, print: signatures::print_tokens }
    ConstantOp { parse: constant::parse, print: constant::print, name_results: constant::name }
    ReduceOp { parse: regions::parse_reduce, print: regions::print_reduce }
    WhileOp { parse: regions::parse_while, print: regions::print_while,
        name_arguments: regions::name_carried }

    CaseOp | IfOp { interface: &RegionBranchInterface::CHOICE }
    ReturnOp { interface: &RETURN }
    AddOp { interface: &LIKE_LHS }
    CollectiveBroadcastOp { interface: &LIKE_OPERAND }
    ConstantOp { interface: &LIKE_VALUE }
    CaseOp | IfOp { interface: &BRANCHING }
    ReduceOp | ReduceWindowOp { interface: &FOLDING }
    WhileOp { interface: &LOOPING }
};

static RETURN: RegionTerminatorInterface = RegionTerminatorInterface::new("values");

static LIKE_LHS: BuildInterface = BuildInterface::new().result_types(|op| op.operand_types("lhs"));
static LIKE_OPERAND: BuildInterface =
    BuildInterface::new().result_types(|op| op.operand_types("operand"));
pub(crate) static LIKE_VALUE: BuildInterface =
    BuildInterface::new().result_types(|op| Some(vec![op.attribute("value")?.ty(op.context())?]));
static BRANCHING: BuildInterface = BuildInterface::new().result_types(|op| op.yielded_types());
static FOLDING: BuildInterface =
    BuildInterface::new().argument_types(|op, _| Some(op.operand_types("init_values")?.repeat(2)));
static LOOPING: BuildInterface = BuildInterface::new()
    .result_types(|op| op.operand_types("inits"))
    .argument_types(|op, _| op.operand_types("inits"));
