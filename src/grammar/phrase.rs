//! The target side of an entry or of a word that a rule inserts.

use smallvec::SmallVec;

use super::notation::Words;
use super::{Features, Inventory, Language, Parsed, PhraseHead, Pos, Problem};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct PhraseWord {
    pub lemma: Text,
    /// `None` for a word that stands as written.
    pub pos: Option<Pos>,
    /// What this word has whatever the phrase has.
    pub features: Option<Box<Features>>,
}

/// One word or more. One is the head, and any others that inflect agree with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub words: SmallVec<[PhraseWord; 1]>,
    head: usize,
}

impl Phrase {
    pub fn of_word(word: PhraseWord) -> Self {
        Self { words: [word].into(), head: 0 }
    }

    /// Words as they stand, and last a lemma that inflects. `None` for no words.
    pub fn ending_in_head<'a>(words: impl Iterator<Item = &'a str>, pos: Pos) -> Option<Self> {
        let mut words: SmallVec<[_; 1]> =
            words.map(|word| PhraseWord { lemma: word.into(), pos: None, features: None }).collect();
        words.last_mut()?.pos = Some(pos);
        Some(Self { head: words.len() - 1, words })
    }

    /// Words as they stand, but for the one where the language has its head, which is a lemma that inflects.
    pub fn headed<'a>(words: impl Iterator<Item = &'a str>, pos: Pos, language: &Language) -> Option<Self> {
        let mut phrase = Self::ending_in_head(words, pos)?;
        if language.manifest.phrase_head == PhraseHead::First {
            phrase.words[std::mem::take(&mut phrase.head)].pos = None;
            phrase.words[0].pos = Some(pos);
        }
        Some(phrase)
    }

    /// Reads `بحث عن` or `{هاتف} {محمول ADJ}`. With no `pos`, only words in braces can inflect.
    pub(super) fn parse(
        text: &str,
        pos: Option<Pos>,
        language: &Language,
        inventory: &mut Inventory,
    ) -> Parsed<Self> {
        let mut words: SmallVec<[PhraseWord; 1]> = SmallVec::new();
        let mut rest = text.trim();
        let has_braces = rest.contains('{');
        while !rest.is_empty() {
            let (word, after) = match rest.strip_prefix('{') {
                Some(inside) => {
                    let unclosed = || Problem::new(rest, "this { is never closed", "add }");
                    let (inside, after) = inside.split_once('}').ok_or_else(unclosed)?;
                    (braced(inside, pos, language, inventory)?, after)
                }
                None => {
                    let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                    (PhraseWord { lemma: language.folding().lemma(word), pos: None, features: None }, after)
                }
            };
            words.push(word);
            rest = after.trim_start();
        }
        words.retain(|word| !word.lemma.is_empty());
        let head = match language.manifest.phrase_head {
            PhraseHead::First => words.first_mut(),
            PhraseHead::Last => words.last_mut(),
        };
        let head = head.ok_or_else(|| {
            Problem::new(text, "there is no word here", "write one, or delete the word with a rule")
        })?;
        if !has_braces {
            head.pos = pos;
        }
        let head = words.iter().position(|word| word.pos.is_some() && word.pos == pos);
        let head = head.or_else(|| words.iter().position(|word| word.pos.is_some())).unwrap_or(0);
        Ok(Self { words, head })
    }

    pub fn head(&self) -> &PhraseWord {
        &self.words[self.head]
    }

    pub fn text(&self) -> String {
        self.words.iter().map(|word| word.lemma.as_str()).collect::<Vec<_>>().join(" ")
    }
}

fn braced(
    inside: &str,
    mut pos: Option<Pos>,
    language: &Language,
    inventory: &mut Inventory,
) -> Parsed<PhraseWord> {
    let mut words = Words::new(inside);
    let lemma = language.folding().lemma(words.word("a lemma")?);
    let mut ahead = words.clone();
    if let Ok(name) = ahead.word("")
        && !ahead.starts_with("=")
    {
        pos = Some(inventory.pos(name)?);
        words = ahead;
    }
    let features = inventory.parse_features(words.free_text())?;
    Ok(PhraseWord { lemma, pos, features: (!features.present().is_empty()).then(|| features.into()) })
}
