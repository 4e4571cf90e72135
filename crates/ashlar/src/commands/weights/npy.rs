//! NumPy's files of one array.

use std::borrow::Cow;
use std::io;

use npyz::{
    DType, DTypeError, Endianness, NpyHeader, Order, TypeChar, WriteOptions, WriterBuilder,
};

use super::elements::{Form, Table, Tensor};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) const TYPES: Table<&str> = &[
    ("|b1", "i1"),
    ("|i1", "i8"),
    ("<i2", "i16"),
    ("<i4", "i32"),
    ("<i8", "i64"),
    ("|u1", "ui8"),
    ("<u2", "ui16"),
    ("<u4", "ui32"),
    ("<u8", "ui64"),
    ("<f2", "f16"),
    ("<f4", "f32"),
    ("<f8", "f64"),
    ("<c8", "complex<f32>"),
    ("<c16", "complex<f64>"),
];

/// Stands for the elements of any type while only a header is written.
struct NoElement;

impl npyz::Serialize for NoElement {
    type TypeWriter = Self;

    fn writer(_: &DType) -> Result<Self, DTypeError> {
        Ok(Self)
    }
}

impl npyz::TypeWrite for NoElement {
    type Value = Self;

    fn write_one<W: io::Write>(&self, _: W, _: &Self) -> io::Result<()> {
        Ok(())
    }
}

/// What precedes the bytes of an array.
pub(super) fn header(form: &Form) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let code = TYPES.iter().find(|row| row.1 == form.element).ok_or("a type is missing")?.0;
    let options =
        WriteOptions::<NoElement>::new().dtype(DType::Plain(code.parse()?)).shape(&form.shape);
    let mut header = Vec::new();
    options.writer(&mut header).begin_nd()?;
    Ok(header)
}

/// The array in row-major order and little-endian, however it was saved.
pub(super) fn read(mut file: &[u8], name: String) -> Result<Tensor<'_>, String> {
    let header = NpyHeader::from_reader(&mut file)
        .map_err(|error| format!("this .npy file is damaged: {error}"))?;
    let DType::Plain(ty) = header.dtype() else {
        return Err("the array has records as elements".into());
    };
    let (code, shape) = (ty.to_string(), header.shape().to_vec());
    let Some(&(_, element)) = TYPES.iter().find(|row| row.0[1..] == code[1..]) else {
        return Err(format!(
            "the array has the type `{code}`, which no weight has; save one of bfloat16 or a narrower float as float32"
        ));
    };
    let size = ty.size_field() as usize;
    if shape.iter().try_fold(size as u64, |all, &len| all.checked_mul(len))
        != Some(file.len() as u64)
    {
        return Err(format!(
            "this .npy file is cut or damaged: {} bytes are not an array of shape {shape:?}",
            file.len()
        ));
    }
    let mut bytes = match header.order() {
        Order::Fortran if !file.is_empty() => Cow::Owned(transposed(file, &shape, size)),
        _ => Cow::Borrowed(file),
    };
    if ty.endianness() == Endianness::Big {
        let part = if ty.type_char() == TypeChar::Complex { size / 2 } else { size };
        bytes.to_mut().chunks_exact_mut(part).for_each(<[u8]>::reverse);
    }
    Ok(Tensor { name, shape, element: element.to_owned(), bytes })
}

/// The elements of a column-major array, by rows.
fn transposed(columns: &[u8], shape: &[u64], size: usize) -> Vec<u8> {
    let mut rows = Vec::with_capacity(columns.len());
    for mut index in 0..(columns.len() / size) as u64 {
        let mut stored = 0;
        for &len in shape.iter().rev() {
            (stored, index) = (stored * len + index % len, index / len);
        }
        rows.extend_from_slice(&columns[stored as usize * size..][..size]);
    }
    rows
}
