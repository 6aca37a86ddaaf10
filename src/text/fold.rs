//! Spellings that count as the same word. Look-up folds; the user's text never does.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::sync::OnceLock;

use serde::Deserialize;
use unicode_normalization::char::{canonical_combining_class, compose};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfd_quick, is_nfkc_quick};

use super::Text;

/// How a language's manifest declares its folding.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FoldingSpec {
    /// Characters that never tell two words apart.
    pub ignore: String,
    /// Marks that tell lemmas apart, though running text mostly leaves them out.
    pub lemma_marks: String,
    /// Letters of neighbouring alphabets, and the language's own letter for each.
    pub own_letters: BTreeMap<char, char>,
    /// Letters that writers confuse. A match through these ranks after the spelling as typed.
    pub loose_letters: BTreeMap<char, char>,
    /// Characters that writers leave out, ranked likewise.
    pub loose_marks: String,
}

/// The hash of a string, which stands for it in indexes and in rule tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(text: &str) -> Self {
        let mut hasher = rustc_hash::FxHasher::default();
        hasher.write(text.as_bytes());
        Self(hasher.finish())
    }

    pub fn place_among(self, count: usize) -> usize {
        self.0 as usize % count
    }
}

#[derive(Clone, Copy, Debug)]
struct Images {
    lemma: Option<char>,
    plain: Option<char>,
    loose: Option<char>,
    stability: Stability,
}

/// Where NFKC is sure to leave a character alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stability {
    /// Anywhere, and it has no parts.
    Simple,
    /// Anywhere.
    Composed,
    /// After a simple character.
    Mark,
    /// After a simple character that it does not combine with.
    Combining,
    Nowhere,
}

/// Three folds, each coarser than the last: [`lemma`](Self::lemma), [`plain`](Self::plain) and
/// [`loose`](Self::loose).
#[derive(Clone, Debug)]
pub struct Folding {
    spec: FoldingSpec,
    /// The alphabetic blocks, each worked out when it is first met.
    images: Vec<OnceLock<Box<[Images; BLOCK]>>>,
}

const BLOCK: usize = 128;
const TABULATED_BLOCKS: usize = 0x2100 / BLOCK;

impl Folding {
    pub fn new(spec: FoldingSpec) -> Self {
        Self { spec, images: vec![OnceLock::new(); TABULATED_BLOCKS] }
    }

    /// The spelling that identifies a lemma.
    pub fn lemma(&self, text: &str) -> Text {
        self.fold(text, |images| images.lemma)
    }

    /// The spelling without optional marks, as the language model knows it.
    pub fn plain(&self, text: &str) -> Text {
        self.fold(text, |images| images.plain)
    }

    /// The spelling under which a word is looked up.
    pub fn loose(&self, text: &str) -> Text {
        self.fold(text, |images| images.loose)
    }

    /// Whether two lemmas are the same but for joiners and loose marks, or loose letters that are marks.
    pub fn differ_by_loose_marks(&self, a: &str, b: &str) -> bool {
        let is_significant = |letter: &char| !self.spec.loose_marks.contains(*letter) && !is_joiner(*letter);
        let image = |letter: char| match self.spec.loose_letters.get(&letter) {
            Some(&loose) if unicode_normalization::char::is_combining_mark(letter) => loose,
            _ => letter,
        };
        a.chars().filter(is_significant).map(image).eq(b.chars().filter(is_significant).map(image))
    }

    pub fn key(&self, text: &str) -> Key {
        Key::of(self.refolded(text, |images| images.loose).as_deref().unwrap_or(text))
    }

    /// The byte of `plain` that corresponds to a byte of its loose spelling.
    pub fn plain_byte(&self, plain: &str, loose_byte: usize) -> usize {
        let mut passed = 0;
        for (byte, letter) in plain.char_indices() {
            let Some(image) = self.images(letter).loose else { continue };
            if passed >= loose_byte {
                return byte;
            }
            passed += image.len_utf8();
        }
        plain.len()
    }

    #[inline]
    fn images(&self, letter: char) -> Images {
        let (block, offset) = (letter as usize / BLOCK, letter as usize % BLOCK);
        let Some(images) = self.images.get(block) else { return images_of(&self.spec, letter) };
        let at = |offset| char::from_u32((block * BLOCK + offset) as u32).unwrap_or_default();
        images.get_or_init(|| Box::new(std::array::from_fn(|offset| images_of(&self.spec, at(offset)))))
            [offset]
    }

    #[inline]
    fn fold(&self, text: &str, image: impl Fn(Images) -> Option<char>) -> Text {
        self.refolded(text, image).unwrap_or_else(|| text.into())
    }

    /// `None` for a text that is folded already, as most are.
    #[inline]
    fn refolded(&self, text: &str, image: impl Fn(Images) -> Option<char>) -> Option<Text> {
        let (mut unchanged, mut simple_before) = (true, None);
        for letter in text.chars() {
            let images = self.images(letter);
            let is_stable = match images.stability {
                Stability::Simple | Stability::Composed => true,
                Stability::Mark => simple_before.is_some(),
                Stability::Combining => simple_before.is_some_and(|before| compose(before, letter).is_none()),
                Stability::Nowhere => false,
            };
            if !is_stable {
                return Some(text.nfkc().filter_map(|letter| image(self.images(letter))).collect());
            }
            simple_before = (images.stability == Stability::Simple).then_some(letter);
            unchanged &= image(images) == Some(letter);
        }
        (!unchanged).then(|| text.chars().filter_map(|letter| image(self.images(letter))).collect())
    }
}

fn images_of(spec: &FoldingSpec, letter: char) -> Images {
    let ignored = spec.ignore.contains(letter) || is_direction_mark(letter);
    let lemma = (!ignored).then(|| *spec.own_letters.get(&letter).unwrap_or(&letter));
    let plain = lemma.filter(|&letter| !spec.lemma_marks.contains(letter));
    let loose = plain
        .filter(|&letter| !spec.loose_marks.contains(letter) && !is_joiner(letter))
        .and_then(|letter| letter.to_lowercase().next())
        .map(|letter| *spec.loose_letters.get(&letter).unwrap_or(&letter));
    let alone = || std::iter::once(letter);
    let stability = match (is_nfkc_quick(alone()), is_nfd_quick(alone())) {
        (IsNormalized::Yes, _) if canonical_combining_class(letter) != 0 => Stability::Mark,
        (IsNormalized::Yes, IsNormalized::Yes) => Stability::Simple,
        (IsNormalized::Yes, _) => Stability::Composed,
        (IsNormalized::Maybe, IsNormalized::Yes) => Stability::Combining,
        _ => Stability::Nowhere,
    };
    Images { lemma, plain, loose, stability }
}

pub(super) fn is_joiner(letter: char) -> bool {
    matches!(letter, '\u{200c}' | '\u{200d}' | '\u{ad}')
}

/// Invisible marks that steer right-to-left display, and come along when text is pasted.
pub fn is_direction_mark(letter: char) -> bool {
    matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arabic() -> Folding {
        Folding::new(FoldingSpec {
            ignore: "\u{64e}\u{640}".into(),
            lemma_marks: "\u{651}".into(),
            own_letters: [('ک', 'ك')].into(),
            loose_letters: [('أ', 'ا')].into(),
            loose_marks: String::new(),
        })
    }

    #[test]
    fn each_fold_is_coarser_than_the_last() {
        let folding = arabic();
        assert_eq!(folding.lemma("أَکّـد"), "أكّد");
        assert_eq!(folding.plain("أَکّـد"), "أكد");
        assert_eq!(folding.loose("أَکّـد"), "اكد");
        assert_eq!(folding.plain("\u{fefb}"), "لا");
    }

    #[test]
    fn the_quick_way_gives_what_normalising_does() {
        let letters: Vec<char> = "eéế\u{301}\u{323}कन\u{93c}\u{94d}\u{929}\u{95c}கஒ\u{bc6}\u{bbe}\u{bd7}\u{bcd}اآ\u{653}\u{654}\u{651}\u{64e}ﻻᄀ\u{1161}가\u{11a8}".chars().collect();
        let (folding, mut random) = (Folding::new(FoldingSpec::default()), fastrand::Rng::with_seed(1));
        for _ in 0..20_000 {
            let text: String = (0..4).map(|_| letters[random.usize(..letters.len())]).collect();
            assert_eq!(folding.lemma(&text), text.nfkc().collect::<String>(), "{text:?}");
        }
    }

    #[test]
    fn composed_and_decomposed_spellings_match() {
        let folding = Folding::new(FoldingSpec::default());
        assert_eq!(folding.key("க\u{bca}"), folding.key("க\u{bc6}\u{bbe}"));
        assert_eq!(folding.key("\u{95c}"), folding.key("\u{921}\u{93c}"));
        assert_eq!(folding.key("क्\u{200d}षमा"), folding.key("क्षमा"));
    }
}
