//! Pasted text as loose segments, and their translations in the same layout.

use super::{Project, ProjectError, Segment};
use crate::formats::input::Input;
use crate::grammar::{LanguageManifest, PairManifest};

impl Project {
    /// A loose segment for each sentence of a text.
    pub fn sentences(&self, input: Input) -> Result<Vec<Segment>, ProjectError> {
        let source = PairManifest::read(self.library(), self.pair())?.source;
        let rules = LanguageManifest::read(self.library(), &source)?.sentences;
        let usual = |is_first: bool| if is_first { "" } else { "\n" };
        let was_empty = self.segments_of(None).is_empty();
        let (mut added, mut gap) = (Vec::new(), usual(was_empty).to_owned());
        for line in input {
            let (line, mut done_bytes) = (line?, 0);
            for range in rules.ranges(&line) {
                gap += &line[done_bytes..range.start];
                done_bytes = range.end;
                let mut segment = Segment::new(&line[range]);
                segment.before =
                    Some(std::mem::take(&mut gap)).filter(|gap| gap != usual(was_empty && added.is_empty()));
                added.push(segment);
            }
            gap.extend([&line[done_bytes..], "\n"]);
        }
        Ok(added)
    }
}

/// A segment with no translation gives its source.
pub(super) fn laid_out(segments: &[Segment]) -> String {
    let mut text = String::new();
    for (index, segment) in segments.iter().enumerate() {
        text += segment.before.as_deref().unwrap_or(if index == 0 { "" } else { "\n" });
        text += segment.translation.as_deref().unwrap_or(&segment.source);
    }
    if !segments.is_empty() {
        text.push('\n');
    }
    text
}
