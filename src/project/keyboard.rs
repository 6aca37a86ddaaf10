//! Finds what a target language can be typed with.

use super::{Data, DataError, Project};
use crate::grammar::{LanguageManifest, Library, PairManifest};
use crate::pipeline::{Keyboard, Translator};
use crate::text::WritingSystem;

impl Data {
    /// For a pair's target language. Any pair from Latin letters into that language lends its transducer.
    pub fn keyboard(
        &self,
        library: &Library,
        translator: &Translator,
    ) -> Result<Option<Keyboard>, DataError> {
        let pair = translator.pair();
        let is_lender = |name: &&str| {
            PairManifest::read(library, name).is_ok_and(|other| {
                other.target == pair.target.code
                    && LanguageManifest::read(library, &other.source)
                        .is_ok_and(|it| it.script == WritingSystem::LATIN)
            })
        };
        let mut transducer =
            translator.models().transducer.clone().filter(|_| is_lender(&pair.name.as_str()));
        for name in library.pairs().into_iter().filter(is_lender) {
            if transducer.is_none() {
                transducer = self.transducer(name, None)?;
            }
        }
        Ok(Keyboard::new(translator, library, transducer, &mut Vec::new()))
    }
}

impl Project {
    pub fn keyboard(&self, translator: &Translator) -> Result<Option<Keyboard>, DataError> {
        self.data.keyboard(self.library(), translator)
    }
}
