//! The `wasmssa` dialect: WebAssembly in SSA form.

super::data_dialect!("wasmssa");
