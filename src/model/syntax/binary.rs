//! The file: a header, the names of tags and relations, a hash table, the embeddings, and the network.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};
use xxhash_rust::xxh3::xxh3_64;

use super::matrix::Matrix;
use super::network::{Network, Shape};
use super::{SyntaxModel, Tag};
use crate::text::Text;

const MAGIC: [u8; 8] = *b"TarjumSy";
const VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this file is damaged, or is no tagger and parser that this version can read; train it again")]
pub struct Unreadable;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    /// Covers everything after itself.
    checksum: u64,
    version: u32,
    name_bytes: u32,
    slots: u32,
    embeddings: u32,
    shape: Shape,
}

/// An empty slot has no fingerprint.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    fingerprint: u32,
    value: u32,
}

fn fingerprint(key: u64) -> u32 {
    (key as u32).max(1)
}

fn probes(key: u64, slots: usize) -> impl Iterator<Item = usize> {
    let home = (((key >> 32) * slots as u64) >> 32) as usize;
    (home..slots).chain(0..home)
}

fn checksum(bytes: &[u8]) -> u64 {
    xxh3_64(&bytes[std::mem::offset_of!(Header, version)..])
}

/// The parts that are read in place.
pub(super) struct Tables {
    bytes: Cow<'static, [u8]>,
    slots: Range<usize>,
    /// Each is a scale, and then a byte for each value.
    embeddings: Range<usize>,
}

impl Tables {
    pub fn get(&self, key: u64) -> Option<u32> {
        let (slots, _) = self.bytes[self.slots.clone()].as_chunks::<{ size_of::<Slot>() }>();
        probes(key, slots.len())
            .map(|index| bytemuck::cast::<_, Slot>(slots[index]))
            .take_while(|slot| slot.fingerprint != 0)
            .find_map(|slot| (slot.fingerprint == fingerprint(key)).then_some(slot.value))
    }

    #[inline(always)]
    pub fn add_embedding(&self, row: u32, sums: &mut [f32]) {
        let mut rows = self.bytes[self.embeddings.clone()].chunks_exact(size_of::<f32>() + sums.len());
        if let Some((scale, values)) = rows.nth(row as usize).and_then(<[u8]>::split_first_chunk) {
            let scale = f32::from_ne_bytes(*scale);
            for (sum, &value) in sums.iter_mut().zip(values) {
                *sum += scale * f32::from(value.cast_signed());
            }
        }
    }
}

/// All that a trainer computed.
pub struct Contents<'a> {
    pub tags: &'a [Tag],
    pub relations: &'a [Text],
    /// The embedding's row for each clue, and the classes of each spelling.
    pub table: &'a [(u64, u32)],
    pub embeddings: &'a Matrix,
    pub network: &'a Network,
}

impl Contents<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let tags = self
            .tags
            .iter()
            .map(|tag| [&tag.pos, &tag.fine, &tag.features, &tag.lemma].map(Text::as_str).join("\t"));
        let names = tags.chain(self.relations.iter().map(Text::to_string)).collect::<Vec<_>>().join("\n");
        let mut slots = vec![Slot::default(); self.table.len() * 3 / 2 + 1];
        for &(key, value) in self.table {
            if let Some(free) = probes(key, slots.len()).find(|&index| slots[index].fingerprint == 0) {
                slots[free] = Slot { fingerprint: fingerprint(key), value };
            }
        }
        let mut header = Header {
            magic: MAGIC,
            checksum: 0,
            version: VERSION,
            name_bytes: names.len() as u32,
            slots: slots.len() as u32,
            embeddings: self.embeddings.rows() as u32,
            shape: self.network.shape,
        };
        let mut bytes = [bytes_of(&header), names.as_bytes(), cast_slice(&slots)].concat();
        for row in (0..self.embeddings.rows()).map(|row| self.embeddings.row(row)) {
            let scale = row.iter().fold(1e-9_f32, |most, value| most.max(value.abs())) / f32::from(i8::MAX);
            bytes.extend(scale.to_ne_bytes());
            bytes.extend(row.iter().map(|value| ((value / scale).round() as i8).cast_unsigned()));
        }
        self.network.matrices().for_each(|matrix| bytes.extend_from_slice(cast_slice(matrix.values())));
        header.checksum = checksum(&bytes);
        bytes[..size_of::<Header>()].copy_from_slice(bytes_of(&header));
        bytes
    }
}

/// Borrowed bytes are embedded, and are trusted.
pub(super) fn read(bytes: Cow<'static, [u8]>) -> Option<SyntaxModel> {
    let header: Header = pod_read_unaligned(bytes.get(..size_of::<Header>())?);
    let (shape, sizes) = (header.shape, header.shape.sizes());
    let mut end = size_of::<Header>();
    let [names, slots, embeddings, weights] = [
        header.name_bytes as usize,
        header.slots as usize * size_of::<Slot>(),
        header.embeddings as usize * (size_of::<f32>() + usize::from(shape.embedding)),
        sizes.iter().map(|[rows, columns]| (rows + 1) * columns * size_of::<f32>()).sum(),
    ]
    .map(|length| {
        end += length;
        end - length..end
    });
    let is_intact = (header.magic, header.version, end) == (MAGIC, VERSION, bytes.len())
        && (matches!(bytes, Cow::Borrowed(_)) || header.checksum == checksum(&bytes))
        && ![shape.embedding, shape.cells, shape.layers, shape.tags].contains(&0)
        && shape.relations > 1;
    let mut names = str::from_utf8(bytes.get(names).filter(|_| is_intact)?).ok()?.split('\n');
    let tag = |line: &str| {
        let [pos, fine, features, lemma] =
            line.split('\t').map(Text::from).collect::<Vec<_>>().try_into().ok()?;
        Some(Tag { pos, fine, features, lemma })
    };
    let tags = (0..shape.tags).map(|_| tag(names.next()?)).collect::<Option<_>>()?;
    let relations = (0..shape.relations).map(|_| names.next().map(Text::from)).collect::<Option<_>>()?;
    // The network is copied, because vectors load fastest from aligned memory.
    let (mut network, mut rest) = (Network::zeros(shape), &bytes[weights]);
    for matrix in network.matrices_mut() {
        let values: &mut [u8] = cast_slice_mut(matrix.values_mut());
        values.copy_from_slice(rest.split_off(..values.len())?);
    }
    Some(SyntaxModel { tags, relations, network, tables: Tables { bytes, slots, embeddings } })
}
