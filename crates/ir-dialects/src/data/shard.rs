//! The `shard` dialect: tensors that are spread over a grid of devices.

super::data_dialect!("shard");
