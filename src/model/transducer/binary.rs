//! The binary form: a header, the chunks in order of letter, and a language model over them.

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64;

use crate::model::lm::Defect;

const MAGIC: [u8; 8] = *b"TarjumTD";
const VERSION: u32 = 1;

/// The most letters that one source letter can be written as.
pub const MAX_CHUNK_LETTERS: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Header {
    magic: [u8; 8],
    version: u32,
    chunk_count: u32,
    /// Of the chunks. The language model has its own.
    checksum: u64,
}

/// One way of writing a source letter.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Chunk {
    letter: u32,
    /// The log10 of how much likelier the target is for this letter than by chance.
    odds: f32,
    /// The log10 probability of the target for this letter, whatever its neighbours.
    log10: f32,
    letter_bytes: u8,
    name_bytes: u8,
    /// The letter and then its target.
    name: [u8; (1 + MAX_CHUNK_LETTERS) * size_of::<char>()],
}

impl Chunk {
    /// Letters of `target` beyond [`MAX_CHUNK_LETTERS`] are left out.
    pub fn new(letter: char, target: &[char], odds: f32, log10: f32) -> Self {
        let name: String = [&letter].into_iter().chain(target.iter().take(MAX_CHUNK_LETTERS)).collect();
        let (letter_bytes, name_bytes) = (letter.len_utf8() as u8, name.len() as u8);
        let mut chunk =
            Self { letter: letter.into(), odds, log10, letter_bytes, name_bytes, ..Self::zeroed() };
        chunk.name[..name.len()].copy_from_slice(name.as_bytes());
        chunk
    }

    /// The word that stands for it in the language model.
    pub fn name(&self) -> &str {
        str::from_utf8(self.name_from(0)).unwrap_or_default()
    }

    /// In UTF-8.
    pub(super) fn target(&self) -> &[u8] {
        self.name_from(self.letter_bytes)
    }

    pub(super) fn letter(&self) -> u32 {
        self.letter
    }

    pub(super) fn odds(&self) -> f32 {
        self.odds
    }

    pub(super) fn log10(&self) -> f32 {
        self.log10
    }

    fn name_from(&self, byte: u8) -> &[u8] {
        self.name.get(byte.into()..self.name_bytes.into()).unwrap_or_default()
    }
}

/// All that comes before the language model. A letter's chunks keep their order.
pub fn chunk_table(mut chunks: Vec<Chunk>) -> Vec<u8> {
    chunks.sort_by_key(Chunk::letter);
    let bytes = bytemuck::cast_slice(&chunks);
    let header =
        Header { magic: MAGIC, version: VERSION, chunk_count: chunks.len() as u32, checksum: xxh3_64(bytes) };
    [bytemuck::bytes_of(&header), bytes].concat()
}

/// The chunks, and the bytes of the language model.
pub(super) fn split(bytes: &[u8]) -> Result<(&[Chunk], &[u8]), Defect> {
    if !bytes.starts_with(&MAGIC) {
        return Err(Defect::Foreign);
    }
    let (header, rest) = bytes.split_at_checked(size_of::<Header>()).ok_or(Defect::Damaged)?;
    let Header { version, chunk_count, checksum, .. } = *bytemuck::from_bytes(header);
    if version != VERSION {
        return Err(Defect::Version(version));
    }
    let (chunks, model) = (rest.split_at_checked(size_of::<Chunk>().saturating_mul(chunk_count as usize)))
        .filter(|(chunks, _)| xxh3_64(chunks) == checksum)
        .ok_or(Defect::Damaged)?;
    Ok((bytemuck::cast_slice(chunks), model))
}
