//! Files of named tensors: a header in JSON, and then their bytes.

use safetensors::tensor::{Metadata, TensorInfo};
use safetensors::{Dtype, SafeTensors};

use super::elements::{Form, Table, Tensor};

pub(super) const TYPES: Table<Dtype> = &[
    (Dtype::BOOL, "i1"),
    (Dtype::I8, "i8"),
    (Dtype::I16, "i16"),
    (Dtype::I32, "i32"),
    (Dtype::I64, "i64"),
    (Dtype::U8, "ui8"),
    (Dtype::U16, "ui16"),
    (Dtype::U32, "ui32"),
    (Dtype::U64, "ui64"),
    (Dtype::F8_E4M3, "f8E4M3FN"),
    (Dtype::F8_E5M2, "f8E5M2"),
    (Dtype::F16, "f16"),
    (Dtype::BF16, "bf16"),
    (Dtype::F32, "f32"),
    (Dtype::F64, "f64"),
    (Dtype::C64, "complex<f32>"),
];

/// What precedes the bytes of these tensors. The metadata has the element type of each that is widened.
pub(super) fn header(tensors: &[(&str, &Form)]) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let (mut infos, mut end) = (Vec::new(), 0usize);
    for &(name, form) in tensors {
        let dtype = TYPES.iter().find(|row| row.1 == form.element).ok_or("a type is missing")?.0;
        let shape = form.shape.iter().map(|&size| size.try_into()).collect::<Result<_, _>>()?;
        let start = end;
        end = start.checked_add(form.size().try_into()?).ok_or("the tensors are too large")?;
        infos.push((name.to_owned(), TensorInfo { dtype, shape, data_offsets: (start, end) }));
    }
    let originals =
        tensors.iter().filter_map(|(name, form)| Some((name.to_string(), form.original.clone()?)));
    let originals =
        Some(originals.collect()).filter(|all: &std::collections::HashMap<_, _>| !all.is_empty());
    let mut json = serde_json::to_value(Metadata::new(originals, infos)?)?;
    // The order of a hash map would differ from run to run.
    json.get_mut("__metadata__").into_iter().for_each(serde_json::Value::sort_all_objects);
    let mut json = serde_json::to_vec(&json)?;
    json.resize(json.len().next_multiple_of(8), b' ');
    Ok([&(json.len() as u64).to_le_bytes()[..], &json].concat())
}

pub(super) fn read(file: &[u8]) -> Result<Vec<Tensor<'_>>, String> {
    let all = SafeTensors::deserialize(file).map_err(|error| {
        format!("this is neither a .npy nor a whole .safetensors file: {error}")
    })?;
    let mut tensors = Vec::from_iter(all.iter().map(|(name, view)| {
        let known = TYPES.iter().find(|row| row.0 == view.dtype());
        Tensor {
            name: name.to_owned(),
            shape: view.shape().iter().map(|&size| size as u64).collect(),
            element: known.map_or_else(|| view.dtype().to_string(), |row| row.1.to_owned()),
            bytes: view.data().into(),
        }
    }));
    tensors.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(tensors)
}
