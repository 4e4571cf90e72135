//! Ops that pass tensors between devices, or to and from the host.

use super::ReturnOp;
use super::prelude::*;

ir_ops::define_ops! {
    #[doc(hidden)]
    pub static COMMUNICATION_OPS;

    /// A token that comes after all the given ones.
    AfterAllOp = "stablehlo.after_all" {
        operands { inputs: Variadic = TOKEN }
        results { result: One = TOKEN }
        .traits(PURE)
    }

    /// Joins the tensors of all devices in a group.
    AllGatherOp = "stablehlo.all_gather" {
        operands { inputs: Variadic = TENSOR }
        results { results: Variadic = TENSOR }
        required {
            all_gather_dim ALL_GATHER_DIM: i64 = DIMENSION,
            replica_groups REPLICA_GROUPS: Attr = REPLICA_GROUPS,
        }
        optional { channel_handle CHANNEL_HANDLE: &'m ChannelHandle = ChannelHandle::CONSTRAINT }
        flags { use_global_device_ids USE_GLOBAL_DEVICE_IDS }
    }

    /// Folds the tensors of all devices in a group with its region.
    AllReduceOp = "stablehlo.all_reduce" {
        operands { inputs: Variadic = TENSOR }
        results { results: Variadic = TENSOR }
        required { replica_groups REPLICA_GROUPS: Attr = REPLICA_GROUPS }
        optional { channel_handle CHANNEL_HANDLE: &'m ChannelHandle = ChannelHandle::CONSTRAINT }
        flags { use_global_device_ids USE_GLOBAL_DEVICE_IDS }
        regions { computation: One = Blocks::One }
        .implicit_terminator(ReturnOp::NAME)
    }

    /// Deals parts of each tensor out to the devices of a group.
    AllToAllOp = "stablehlo.all_to_all" {
        operands { inputs: Variadic = TENSOR }
        results { results: Variadic = TENSOR }
        required {
            split_dimension SPLIT_DIMENSION: i64 = DIMENSION,
            concat_dimension CONCAT_DIMENSION: i64 = DIMENSION,
            split_count SPLIT_COUNT: i64 = COUNT,
            replica_groups REPLICA_GROUPS: Attr = REPLICA_GROUPS,
        }
        optional { channel_handle CHANNEL_HANDLE: &'m ChannelHandle = ChannelHandle::CONSTRAINT }
    }

    /// Waits for a future, and gives its tensors.
    AsyncDoneOp = "stablehlo.async_done" {
        operands { operand: One = FUTURE }
        results { results: Variadic = TENSOR }
    }

    /// Starts the one op in its region.
    AsyncStartOp = "stablehlo.async_start" {
        operands { inputs: Variadic = TENSOR }
        results { result: One = FUTURE }
        regions { body: One = Blocks::One }
        .implicit_terminator(ReturnOp::NAME)
    }

    /// Gives each device of a group the tensor of the first.
    CollectiveBroadcastOp = "stablehlo.collective_broadcast" {
        operands { operand: One = TENSOR }
        results { result: One = TENSOR }
        required { replica_groups REPLICA_GROUPS: Attr = REPLICA_GROUPS }
        optional { channel_handle CHANNEL_HANDLE: &'m ChannelHandle = ChannelHandle::CONSTRAINT }
    }

    /// Sends a tensor from each source to its target.
    CollectivePermuteOp = "stablehlo.collective_permute" {
        operands { operand: One = TENSOR }
        results { result: One = TENSOR }
        required { source_target_pairs SOURCE_TARGET_PAIRS: Attr = I64_ELEMENTS }
        optional { channel_handle CHANNEL_HANDLE: &'m ChannelHandle = ChannelHandle::CONSTRAINT }
    }

    /// A token that comes after nothing.
    CreateTokenOp = "stablehlo.create_token" {
        results { output: One = TOKEN }
        .traits(PURE)
        .format("attr-dict `:` type($output)")
    }

    /// Sums the tensors of all replicas in a group.
    CrossReplicaSumOp = "stablehlo.cross-replica-sum" {
        operands { operand: One = TENSOR }
        results { result: One = TENSOR }
        required { replica_groups REPLICA_GROUPS: Attr = I64_ELEMENTS }
    }

    /// Takes tensors from the host's queue.
    InfeedOp = "stablehlo.infeed" {
        operands { token: One = TOKEN }
        results { results: Variadic = RECEIVED_VALUE }
        optional { layout LAYOUT: &'m [Attr] = AttrConstraint::array_of(&ANY_ATTR) }
        defaulted { infeed_config INFEED_CONFIG: Name = STRING_ATTR => Stored("\"\"") }
    }

    /// Puts tensors into the host's queue.
    OutfeedOp = "stablehlo.outfeed" {
        operands { inputs: Variadic = ANY_SCHEME_TENSOR, token: One = TOKEN }
        results { result: One = TOKEN }
        defaulted { outfeed_config OUTFEED_CONFIG: Name = STRING_ATTR => Stored("\"\"") }
    }

    /// The number of the running partition.
    PartitionIdOp = "stablehlo.partition_id" {
        results { result: One = UI32_TENSOR }
        .traits(PURE)
        .format("attr-dict `:` type($result)")
    }

    /// Takes tensors from a channel.
    RecvOp = "stablehlo.recv" {
        operands { token: One = TOKEN }
        results { results: Variadic = RECEIVED_VALUE }
        required { channel_handle CHANNEL_HANDLE: &'m ChannelHandle = ChannelHandle::CONSTRAINT }
        optional { source_target_pairs SOURCE_TARGET_PAIRS: Attr = I64_ELEMENTS }
        defaulted { is_host_transfer IS_HOST_TRANSFER: bool = BOOL_ATTR => Implied("false") }
    }

    /// An [`AllReduceOp`] that leaves each device one part.
    ReduceScatterOp = "stablehlo.reduce_scatter" {
        operands { operand: One = TENSOR }
        results { result: One = TENSOR }
        required {
            scatter_dimension SCATTER_DIMENSION: i64 = DIMENSION,
            replica_groups REPLICA_GROUPS: Attr = REPLICA_GROUPS,
        }
        optional { channel_handle CHANNEL_HANDLE: &'m ChannelHandle = ChannelHandle::CONSTRAINT }
        flags { use_global_device_ids USE_GLOBAL_DEVICE_IDS }
        regions { computation: One = Blocks::One }
    }

    /// The number of the running replica.
    ReplicaIdOp = "stablehlo.replica_id" {
        results { result: One = UI32_TENSOR }
        .traits(PURE)
        .format("attr-dict `:` type($result)")
    }

    /// Puts tensors into a channel.
    SendOp = "stablehlo.send" {
        operands { inputs: Variadic = ANY_SCHEME_TENSOR, token: One = TOKEN }
        results { result: One = TOKEN }
        required { channel_handle CHANNEL_HANDLE: &'m ChannelHandle = ChannelHandle::CONSTRAINT }
        optional { source_target_pairs SOURCE_TARGET_PAIRS: Attr = I64_ELEMENTS }
        defaulted { is_host_transfer IS_HOST_TRANSFER: bool = BOOL_ATTR => Implied("false") }
    }
}
