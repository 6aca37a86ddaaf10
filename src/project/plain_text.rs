//! A text file in as segments, and their translations out in the same layout.

use std::io::Write;
use std::path::Path;

use super::{Project, ProjectError, Segment};
use crate::formats::input::Input;
use crate::formats::output::write_atomically;
use crate::grammar::{LanguageManifest, PairManifest};
use crate::pipeline::Translator;

impl Project {
    /// Adds each sentence of a text as a segment, to be [saved](Self::save). Returns how many.
    /// A text with a bad line adds none.
    pub fn import_text(&mut self, input: Input) -> Result<usize, ProjectError> {
        let source = PairManifest::read(self.library(), self.pair())?.source;
        let rules = LanguageManifest::read(self.library(), &source)?.sentences;
        let usual = |is_first: bool| if is_first { "" } else { "\n" };
        let was_empty = self.segments().is_empty();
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
        let count = added.len();
        self.segments_mut().extend(added);
        Ok(count)
    }

    /// Writes each segment's translation: the user's, or one confirmed for the same text, or else the engine's.
    pub fn export_text(&self, path: &Path, translator: &Translator) -> Result<(), ProjectError> {
        let (memory, mut worker) = (self.memory(translator.pair()).0, translator.worker());
        let mut text = String::new();
        for (index, segment) in self.segments().iter().enumerate() {
            text += segment.before.as_deref().unwrap_or(if index == 0 { "" } else { "\n" });
            match &segment.translation {
                Some(own) => text += own,
                None => drop(memory.translate_into(&segment.source, &mut worker, &mut text)),
            }
        }
        if !self.segments().is_empty() {
            text.push('\n');
        }
        Ok(write_atomically(path, |out| out.write_all(text.as_bytes()))?)
    }
}
