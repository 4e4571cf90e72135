//! The `sparse_tensor` dialect: sparse tensors and their storage.

super::data_dialect!("sparse_tensor");
