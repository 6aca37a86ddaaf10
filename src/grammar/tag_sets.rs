//! The mapping that brings the tag sets of several weak taggers together in the universal one.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::features::UNIVERSAL_TAGS;

/// An index into [`UNIVERSAL_TAGS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct UniversalTag(u8);

impl UniversalTag {
    pub const COUNT: usize = UNIVERSAL_TAGS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|tag| tag.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        UNIVERSAL_TAGS[self.index()]
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<String> for UniversalTag {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).ok_or_else(|| format!("`{name}` is not one of {}", UNIVERSAL_TAGS.join(", ")))
    }
}

/// For some of a tagger's own tags, the universal ones that it can stand for, the usual first.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct TagMap(BTreeMap<String, Vec<UniversalTag>>);

impl TagMap {
    /// The mapping of `TAG lemma`, or else of `TAG`, or else the universal tag of that name.
    pub fn universal(&self, tag: &str, lemma: &str) -> Vec<UniversalTag> {
        let mapped = self.0.get(&format!("{tag} {lemma}")).or_else(|| self.0.get(tag));
        mapped.cloned().unwrap_or_else(|| UniversalTag::named(tag).into_iter().collect())
    }
}

/// `docs/tagging.md` describes each field.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VotingTagger {
    pub megabytes: f32,
    pub lexicon_tags: TagMap,
    pub source_tags: TagMap,
}
