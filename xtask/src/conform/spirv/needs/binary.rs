//! A compiled module whose version, capabilities and extensions can be exchanged.

use spirv_attrs::attrs::Vce;
use spirv_attrs::enums::{Decoration, Opcode};

use crate::Result;
use crate::conform::Harness;
use crate::conform::spirv::TRANSLATE;

/// A module that holds this has no other kind of block.
pub const BUFFER_BLOCK: &str = ", BufferBlock>";
const HEADER_WORDS: usize = 5;
const VERSION_WORD: usize = 1;

pub struct Binary {
    header: Vec<u32>,
    /// All instructions but those that declare capabilities and extensions.
    body: Vec<u32>,
}

impl Binary {
    /// What MLIR writes for the module in `text`, if it can write it.
    pub fn serialize(harness: &Harness, text: &str) -> Result<Option<Self>> {
        let flags = ["--no-implicit-module", "--serialize-spirv"];
        // MLIR cannot write that decoration, so it writes `Block`, which is then exchanged.
        let writable = with_a_declaration(text).replace(BUFFER_BLOCK, ", Block>");
        let output = harness.reference.run(TRANSLATE, &flags, writable)?;
        let block =
            if text.contains(BUFFER_BLOCK) { Decoration::BufferBlock } else { Decoration::Block };
        Ok(output.into_result().ok().and_then(|bytes| Self::read(&bytes, block)))
    }

    fn read(bytes: &[u8], block: Decoration) -> Option<Self> {
        let words = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let (header, mut rest) = words.split_at_checked(HEADER_WORDS)?;
        let mut body = Vec::new();
        while let Some(&first) = rest.first() {
            let instruction = rest.split_off(..(first as usize >> 16).max(1))?;
            match (Opcode::from_bits(first & 0xffff), instruction) {
                (Some(Opcode::OpCapability | Opcode::OpExtension), _) => {}
                (Some(Opcode::OpDecorate), &[_, target, it]) if it == Decoration::Block.bits() => {
                    body.extend([first, target, block.bits()]);
                }
                _ => body.extend(instruction),
            }
        }
        Some(Self { header: header.to_vec(), body })
    }

    pub fn declaring(&self, vce: &Vce) -> Vec<u8> {
        let mut words = self.header.clone();
        words[VERSION_WORD] = 1 << 16 | vce.version.bits() << 8;
        let mut push = |opcode: Opcode, operands: &[u32]| {
            words.push((operands.len() as u32 + 1) << 16 | opcode.bits());
            words.extend(operands);
        };
        vce.capabilities.iter().for_each(|it| push(Opcode::OpCapability, &[it.bits()]));
        for extension in &vce.extensions {
            // The string ends in at least one zero, and fills whole words.
            let padded = [extension.as_str().as_bytes(), &[0; 4]].concat();
            let name = padded.as_chunks().0.iter().copied().map(u32::from_le_bytes);
            push(Opcode::OpExtension, &Vec::from_iter(name));
        }
        words.iter().chain(&self.body).flat_map(|word| word.to_le_bytes()).collect()
    }
}

/// The serializer wants some declaration, and checks none.
fn with_a_declaration(text: &str) -> String {
    let head = text.lines().find(|line| line.starts_with("spirv.module")).unwrap_or_default();
    if head.contains(" requires ") {
        return text.to_owned();
    }
    let end = head.find(" attributes").or(head.find(" {")).unwrap_or(head.len());
    let declaring = format!("{} requires #spirv.vce<v1.0, [], []>{}", &head[..end], &head[end..]);
    text.replacen(head, &declaring, 1)
}
