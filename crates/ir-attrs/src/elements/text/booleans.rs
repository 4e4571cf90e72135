//! Booleans in a hex string. MLIR 22 packs eight into a byte, later releases give each a byte, and
//! neither reads the other's.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::Context;
use crate::elements::buffer::Buffer;
use crate::elements::dense::Data;

/// How booleans are written where other numbers would be in hex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Packed,
    ByteEach,
    /// `[true, false]`, which every release reads.
    List,
}

/// The spellings that one context has read, so that it writes what their writers can read.
#[derive(Default)]
pub(crate) struct BooleanSpellings {
    packed: AtomicBool,
    byte_each: AtomicBool,
}

impl BooleanSpellings {
    pub(super) fn for_output(&self) -> Spelling {
        match (self.packed.load(Ordering::Relaxed), self.byte_each.load(Ordering::Relaxed)) {
            (_, false) => Spelling::Packed,
            (false, true) => Spelling::ByteEach,
            (true, true) => Spelling::List,
        }
    }

    /// The `len` booleans in `bytes`, if that has the length of one of their spellings.
    pub(super) fn read(&self, mut bytes: Buffer, len: u64) -> Option<Data> {
        let packed = len.div_ceil(8) == bytes.len() as u64;
        let is_boolean = |byte: &u8| matches!(byte, 0 | 1 | 0xFF);
        match *bytes {
            [byte] if matches!(byte, 0 | 0xFF) || len == 1 || (byte == 1 && !packed) => {
                Some(Data::numbers(1, Buffer::copy_of(&[u8::from(byte != 0)])))
            }
            _ if packed => {
                self.packed.fetch_or(len > 0, Ordering::Relaxed);
                let mut bits = Buffer::zeroed(len, 1).ok()?;
                for (eight, byte) in bits.chunks_mut(8).zip(bytes.iter()) {
                    eight.iter_mut().enumerate().for_each(|(index, bit)| *bit = byte >> index & 1);
                }
                Some(Data::numbers(len, bits))
            }
            _ if len == bytes.len() as u64 && bytes.iter().all(is_boolean) => {
                self.byte_each.store(true, Ordering::Relaxed);
                bytes.iter_mut().for_each(|bit| *bit &= 1);
                Some(Data::numbers(len, bytes))
            }
            _ => None,
        }
    }
}

impl Context {
    /// Notes that input has come from a tool that reads booleans in hex only with a byte each.
    #[doc(hidden)]
    pub fn note_unpacked_booleans(&self) {
        self.booleans.byte_each.store(true, Ordering::Relaxed);
    }

    /// Notes that input has come from a tool that reads them only packed.
    #[doc(hidden)]
    pub fn note_packed_booleans(&self) {
        self.booleans.packed.store(true, Ordering::Relaxed);
    }

    /// Whether packed booleans have been read or noted, and whether unpacked ones have.
    #[doc(hidden)]
    pub fn noted_booleans(&self) -> [bool; 2] {
        [&self.booleans.packed, &self.booleans.byte_each].map(|it| it.load(Ordering::Relaxed))
    }
}

/// Packs booleans of a byte each, the first into the lowest bit.
pub(super) fn pack(bits: &[u8]) -> Vec<u8> {
    bits.chunks(8)
        .map(|eight| eight.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1))
        .collect()
}
