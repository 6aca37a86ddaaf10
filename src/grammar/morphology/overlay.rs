//! Laying the user's blocks over a morphology file.

use crate::grammar::SourceFile;
use crate::grammar::notation::{Block, blocks};

/// The blocks of the first file, with those of each later one in the place of their namesakes. A new one goes
/// first among its kind, so that a new class is inferred before the old ones.
pub(super) fn overlaid<'a>(files: &[&'a SourceFile]) -> Vec<Block<'a>> {
    let Some((first, overlays)) = files.split_first() else { return Vec::new() };
    let mut all: Vec<_> = blocks(first).into_iter().map(|block| (block.heading(), block)).collect();
    for overlay in overlays {
        let mut own: Vec<_> = blocks(overlay).into_iter().map(|block| (block.heading(), block)).collect();
        let (headings, beneath): (Vec<_>, Vec<_>) = std::mem::take(&mut all).into_iter().unzip();
        all.extend(own.extract_if(.., |(heading, _)| !headings.contains(heading)));
        let replaced: Vec<_> = own.iter().map(|(heading, _)| heading.clone()).collect();
        for (place, (heading, block)) in headings.iter().zip(beneath).enumerate() {
            if replaced.contains(heading) {
                // Several blocks can share a name. Each gives its place to one, and the last to all that are left.
                let count = if headings[place + 1..].contains(heading) { 1 } else { usize::MAX };
                all.extend(own.extract_if(.., |(own, _)| own == heading).take(count));
            } else {
                all.push((heading.clone(), block));
            }
        }
        // Each kind may name only the kinds before it.
        all.sort_by_key(|(heading, _)| {
            ["slot", "joins", "paradigm", "class"].iter().position(|it| *it == heading.kind)
        });
    }
    all.into_iter().map(|(_, block)| block).collect()
}
