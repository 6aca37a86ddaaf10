//! What reading and writing a document needs to know of its two languages.

use std::sync::Arc;

use crate::formats::language_tag::LanguageTags;
use crate::grammar::{GrammarError, LanguageManifest, Library, Pair, PairManifest};
use crate::text::Direction;

#[derive(Clone, Debug)]
pub struct Languages {
    pub(super) source: Side,
    pub(super) target: Side,
}

#[derive(Clone, Debug)]
pub(super) struct Side {
    pub manifest: Arc<LanguageManifest>,
    pub tags: LanguageTags,
}

impl Languages {
    pub fn of(pair: &Pair) -> Self {
        let [source, target] =
            [&pair.source, &pair.target].map(|language| Side::new(&language.code, language.manifest.clone()));
        Self { source, target }
    }

    /// From the manifests alone, which is much quicker than compiling the pair.
    pub fn read(library: &Library, pair: &str) -> Result<Self, GrammarError> {
        let pair = PairManifest::read(library, pair)?;
        let side =
            |code: &str| LanguageManifest::read(library, code).map(|read| Side::new(code, read.into()));
        Ok(Self { source: side(&pair.source)?, target: side(&pair.target)? })
    }

    /// A notice, if a bilingual file declares a target language that is not ours. Its targets are then no use.
    pub(super) fn other_target(&self, name: &str, declared: Option<&str>) -> Option<String> {
        let declared = declared.map(str::trim).filter(|tag| !tag.is_empty() && !self.target.is(tag))?;
        let ours = &self.target.manifest.name;
        Some(format!(
            "{name} was set up for `{declared}`; the {ours} file leaves out its present translations"
        ))
    }
}

impl Side {
    fn new(code: &str, manifest: Arc<LanguageManifest>) -> Self {
        Self { tags: LanguageTags::new(code, &manifest.tags, manifest.script), manifest }
    }

    /// Whether a file's language tag names it.
    pub fn is(&self, tag: &str) -> bool {
        self.tags.distance(tag).is_some()
    }

    pub fn tag(&self) -> &str {
        self.tags.written()
    }

    pub fn is_right_to_left(&self) -> bool {
        self.manifest.direction == Direction::RightToLeft
    }

    /// As HTML and XLIFF write it.
    pub fn direction(&self) -> &'static str {
        if self.is_right_to_left() { "rtl" } else { "ltr" }
    }
}
