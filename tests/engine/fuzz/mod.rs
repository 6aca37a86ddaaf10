//! Mutated files: whatever a reader is given, it reads it or says why not, and never panics.
//!
//! `TARJUMA_FUZZ_CASES` sets how many files each reader gets, and `TARJUMA_FUZZ_SEED` the first of their seeds.

mod documents;
mod grammar;
mod models;
mod tables;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

const USUAL_CASES: u64 = 200;
/// What parsers treat specially, and letters of each length in UTF-8, parted by `¦`.
const PIECES: &str = "\n¦\r¦\r\n¦\n\n¦\t¦ ¦  ¦\0¦\"¦'¦\\¦(¦)¦[¦]¦{¦}¦<¦>¦/¦&¦;¦,¦.¦:¦#¦%¦$¦*¦+¦?¦!¦|¦=¦-¦_¦~¦`¦…¦\
    0¦1¦-1¦255¦65536¦4294967296¦18446744073709551615¦1e39¦NaN¦inf¦é¦İ¦ب¦\u{64e}¦ा¦👍¦\u{a0}¦\u{200f}¦\u{2028}¦\u{feff}¦\u{fffc}";

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

fn fuzz(samples: &[impl AsRef<[u8]>], mut read: impl FnMut(&[u8])) {
    samples.iter().for_each(|sample| read(sample.as_ref()));
    let first = setting("TARJUMA_FUZZ_SEED", 0);
    for seed in first..first + setting("TARJUMA_FUZZ_CASES", USUAL_CASES) {
        let mut random = Rng::with_seed(seed);
        let sample = random.choice(samples).unwrap().as_ref();
        let mut bytes = sample.to_vec();
        (0..random.usize(1..6)).for_each(|_| mutate(&mut bytes, sample, &mut random));
        let outcome = catch_unwind(AssertUnwindSafe(|| read(&bytes)));
        assert!(outcome.is_ok(), "seed {seed} gives {:?}", String::from_utf8_lossy(&bytes));
    }
}

/// Text mostly stays UTF-8, so as to get past the decoder.
fn mutate(bytes: &mut Vec<u8>, sample: &[u8], random: &mut Rng) {
    let stretch = |bytes: &[u8], random: &mut Rng| {
        let boundary = |at: usize| str::from_utf8(bytes).map_or(at, |text| text.floor_char_boundary(at));
        let (start, longest) = (random.usize(..=bytes.len()), random.choice([0, 1, 4, 16, 64]).unwrap());
        boundary(start)..boundary(bytes.len().min(start + random.usize(..=longest)))
    };
    let place = stretch(bytes, random);
    let new = match random.u8(..16) {
        0 => return bytes.truncate(place.start),
        1 => place.clone().map(|_| random.u8(..)).collect(),
        2 | 3 => Vec::new(),
        4 | 5 => bytes[place.clone()].repeat(random.usize(2..20)),
        6..=8 => sample[stretch(sample, random)].to_vec(),
        9 | 10 => {
            let lines: Vec<_> = sample.split_inclusive(|&byte| byte == b'\n').collect();
            let start = bytes[..place.start].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            return drop(bytes.splice(start..start, random.choice(lines).unwrap().iter().copied()));
        }
        _ => random.choice(PIECES.split('¦').collect::<Vec<_>>()).unwrap().into(),
    };
    bytes.splice(place, new);
}
