//! Matching the language tags in other programs' files, such as `EN-us` or `pan_Arab`, to a pair's languages.

use std::collections::BTreeSet;

use unicode_script::Script;

use crate::grammar::{Language, Pair};
use crate::text::WritingSystem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Source,
    Target,
}

/// How far a tag is from a language's own: the least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    other_script: bool,
    /// Such as `fonipa` and `x-audio`, which mark a transcription and not the usual spelling.
    variants: usize,
    other_region: bool,
    /// Among equal fits, `ar-MA` belongs to the language that names the region.
    is_general: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Tag {
    /// Three letters, where the language has such a code.
    language: String,
    script: Option<WritingSystem>,
    region: Option<String>,
    variants: usize,
}

impl Tag {
    fn parse(tag: &str) -> Self {
        let lower = tag.trim().to_ascii_lowercase();
        let mut subtags = lower.strip_prefix("x-").unwrap_or(&lower).split(['-', '_']).peekable();
        let code = subtags.next().unwrap_or_default();
        let known = isolang::Language::from_639_1(code);
        let script = subtags.next_if(|subtag| subtag.len() == 4 && subtag.is_ascii()).and_then(|code| {
            let script = Script::from_short_name(&(code[..1].to_ascii_uppercase() + &code[1..]))?;
            script.full_name().to_owned().try_into().ok()
        });
        let is_region = |subtag: &&str| subtag.len() == 2 || subtag.parse::<u16>().is_ok();
        let region = subtags.next_if(is_region).map(String::from);
        let language = known.map_or(code, |known| known.to_639_3()).into();
        Self { language, script, region, variants: subtags.count() }
    }
}

/// The three-letter code that a tag's language has in a pair's name.
pub fn code_of(tag: &str) -> String {
    Tag::parse(tag).language
}

/// Whether a word starts with a language code that ISO 639 lists.
pub fn is_listed(tag: &str) -> bool {
    isolang::Language::from_639_3(&code_of(tag)).is_some()
}

/// The code of a language's English name, such as `French`.
pub fn code_by_name(name: &str) -> Option<&'static str> {
    isolang::Language::from_name(name).map(|known| known.to_639_3())
}

/// A tag with its language's name and code, such as `en-US (English, eng)`.
pub fn describe(tag: &str) -> String {
    match isolang::Language::from_639_3(&code_of(tag)) {
        Some(known) if known.to_639_3() == tag => format!("{tag} ({})", known.to_name()),
        Some(known) => format!("{tag} ({}, {})", known.to_name(), known.to_639_3()),
        None => tag.into(),
    }
}

/// The tags by which files name one language: its code, and the `tags` of its manifest.
#[derive(Clone, Debug)]
pub struct LanguageTags {
    code: String,
    written: String,
    own: Vec<Tag>,
    script: WritingSystem,
}

impl LanguageTags {
    pub fn of(language: &Language) -> Self {
        Self::new(&language.code, &language.manifest.tags, language.manifest.script)
    }

    pub fn new(code: &str, tags: &[String], script: WritingSystem) -> Self {
        let short = isolang::Language::from_639_3(code).and_then(|known| known.to_639_1());
        let written = tags.first().map(String::as_str).or(short).unwrap_or(code).into();
        let own = tags.iter().map(String::as_str).chain([code]).map(Tag::parse).collect();
        Self { code: code.into(), written, own, script }
    }

    /// The BCP 47 tag for files that we write.
    pub fn written(&self) -> &str {
        &self.written
    }

    /// `None` if the tag names another language.
    pub fn distance(&self, tag: &str) -> Option<Distance> {
        let tag = Tag::parse(tag);
        let covers =
            |own: &&Tag| own.language == tag.language && (own.region.is_none() || own.region == tag.region);
        let distances = self.own.iter().filter(covers).map(|own| Distance {
            other_script: tag.script.is_some_and(|script| script != own.script.unwrap_or(self.script)),
            variants: tag.variants.abs_diff(own.variants),
            other_region: own.region != tag.region,
            is_general: own.region.is_none(),
        });
        distances.min()
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "{file} has {found}, and not both languages of {pair}; use a project of its own languages, or list its tag under `tags` in a language.ron"
)]
pub struct OtherLanguages {
    file: String,
    found: String,
    pair: String,
}

/// Both languages of a pair.
#[derive(Clone, Debug)]
pub struct PairTags {
    pub source: LanguageTags,
    pub target: LanguageTags,
}

impl PairTags {
    pub fn of(pair: &Pair) -> Self {
        Self { source: LanguageTags::of(&pair.source), target: LanguageTags::of(&pair.target) }
    }

    /// The language that a tag fits better, if it fits either.
    pub fn side(&self, tag: &str) -> Option<(Side, Distance)> {
        let fits = [(Side::Source, &self.source), (Side::Target, &self.target)];
        let fits = fits.into_iter().filter_map(|(side, tags)| Some((side, tags.distance(tag)?)));
        fits.min_by_key(|&(_, distance)| distance)
    }

    /// Of things that each have a tag, the first of those that best fit one side.
    pub fn best<'a, T>(&self, side: Side, tagged: impl IntoIterator<Item = (&'a str, T)>) -> Option<T> {
        let fits = tagged.into_iter().filter_map(|(tag, thing)| Some((self.side(tag)?, thing)));
        let fits = fits.filter(|((own, _), _)| *own == side);
        fits.min_by_key(|((_, distance), _)| *distance).map(|(_, thing)| thing)
    }

    /// Fails, naming the languages `found` in a file, unless both of the pair's are among them.
    pub fn require<'a>(
        &self,
        file: &str,
        found: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), OtherLanguages> {
        let found: BTreeSet<_> = found.into_iter().collect();
        let has = |side| self.best(side, found.iter().map(|&tag| (tag, ()))).is_some();
        if has(Side::Source) && has(Side::Target) {
            return Ok(());
        }
        let named = found.iter().map(|tag| describe(tag));
        let found =
            if found.is_empty() { "no language".into() } else { named.collect::<Vec<_>>().join(", ") };
        Err(OtherLanguages {
            file: file.into(),
            found,
            pair: format!("{}-{}", self.source.code, self.target.code),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn language(code: &str, tags: &[&str], script: &str) -> LanguageTags {
        let tags: Vec<_> = tags.iter().map(|&tag| tag.into()).collect();
        LanguageTags::new(code, &tags, script.to_owned().try_into().unwrap())
    }

    #[test]
    fn the_nearest_tag_is_taken() {
        let pair = PairTags { source: language("eng", &[], "Latin"), target: language("pan", &[], "Arabic") };
        let best = |side, tags: &[&'static str]| pair.best(side, tags.iter().map(|&tag| (tag, tag)));
        assert_eq!(best(Side::Source, &["fr", "en-fonipa", "EN_us", "en-GB"]), Some("EN_us"));
        assert_eq!(best(Side::Source, &["en-GB", "eng"]), Some("eng"));
        assert_eq!(best(Side::Target, &["pa-Guru", "pan_Arab"]), Some("pan_Arab"));
        assert_eq!(best(Side::Target, &["en", "", "é-éé"]), None);
        assert_eq!(pair.source.written(), "en");
        let error = pair.require("f.tmx", ["en-US", "hu"]).unwrap_err().to_string();
        assert!(error.starts_with("f.tmx has en-US (English, eng), hu (Hungarian, hun), and not"), "{error}");
    }

    #[test]
    fn a_dialect_and_its_standard_are_told_apart() {
        let source = language("ary", &["ary", "ar-MA"], "Arabic");
        let pair = PairTags { source, target: language("arb", &["ar"], "Arabic") };
        let sides = ["ar-MA", "ary", "ar", "ara", "ar-SA", "arb"].map(|tag| pair.side(tag).unwrap().0);
        assert_eq!(sides[..2], [Side::Source; 2]);
        assert_eq!(sides[2..], [Side::Target; 4]);
    }
}
