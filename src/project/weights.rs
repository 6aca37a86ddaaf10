//! The file of a pair's tuned weights: RON, under a comment that holds its checksum.

use xxhash_rust::xxh3::xxh3_64;

use crate::grammar::ron_fault;
use crate::pipeline::TunedWeights;

const CHECKSUM: &str = "// Delete this line to edit the file by hand. Checksum: ";

pub(super) fn write(weights: &TunedWeights) -> Result<String, ron::Error> {
    let table = ron::ser::to_string_pretty(weights, Default::default())?;
    Ok(format!("{CHECKSUM}{}\n{table}\n", checksum(&table)))
}

/// A file with no checksum is taken as it is.
pub(super) fn read(text: &str) -> Result<TunedWeights, String> {
    if let Some((stated, table)) = text.strip_prefix(CHECKSUM).and_then(|rest| rest.split_once('\n'))
        && stated.trim() != checksum(table)
    {
        return Err(
            "these weights have changed since they were tuned; train again, or delete the first line if \
                    you changed them"
                .into(),
        );
    }
    ron::from_str(text).map_err(|error| {
        let (line, fault) = (error.span.start.line, ron_fault(&error));
        format!("this is not a table of weights (line {line}: {fault}); delete it, or train again")
    })
}

/// Git may change the line ends.
fn checksum(table: &str) -> String {
    format!("{:016x}", xxh3_64(table.split_whitespace().collect::<String>().as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::Strategy;

    #[test]
    fn no_damage_gives_other_weights() {
        let weights = TunedWeights::from([(Strategy::default(), [("lm".into(), 0.125)].into())]);
        let text = write(&weights).unwrap();
        let unsealed = text.split_once('\n').unwrap().1;
        for sound in [&text, &text.replace('\n', "\r\n"), unsealed] {
            assert_eq!(read(sound).unwrap(), weights);
        }
        for (byte, bit) in (0..text.len()).flat_map(|byte| (0..7).map(move |bit| (byte, bit))) {
            let mut flipped = text.clone().into_bytes();
            flipped[byte] ^= 1 << bit;
            for damaged in [str::from_utf8(&flipped).unwrap(), &text[..byte]] {
                assert!(read(damaged).ok().is_none_or(|read| read == weights), "{damaged}");
            }
        }
    }
}
