//! Treebank sentences rewritten as headlines, fragments and carelessly typed text.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::formats::conllu::{Head, Word};
use crate::text::Text;

/// The sentence as one round of training sees it. Most come back unchanged.
pub fn variant(words: &[Word], contractions: &BTreeMap<String, String>, random: &mut Rng) -> Vec<Word> {
    let is_final_mark = |index: usize| index + 1 == words.len() && words[index].pos == "PUNCT";
    let (mut varied, is_headline) = match random.u8(..100) {
        0..6 => {
            (keep(words, |index| !is_final_mark(index) && !is_left_out_of_headlines(&words[index])), true)
        }
        6..9 => (fragment(words, random), false),
        9..16 => (keep(words, |index| !is_final_mark(index)), false),
        _ => (words.to_vec(), false),
    };
    for index in 1..varied.len() {
        let may_contract =
            varied[index].pos == "AUX" && matches!(&*varied[index - 1].pos, "PRON" | "PROPN" | "NOUN");
        if let Some(short) =
            contractions.get(&*varied[index].form).filter(|_| may_contract && random.u8(..100) < 8)
        {
            varied[index].form = short.into();
        }
    }
    let least_capitalised = if random.bool() { 0 } else { 4 };
    let recase = random.u8(..if is_headline { 12 } else { 100 });
    for (index, word) in varied.iter_mut().enumerate() {
        match recase {
            0..2 => word.form = word.form.to_uppercase(),
            2..4 => word.form = word.form.to_lowercase(),
            4..7 if word.form.len() >= least_capitalised || is_content(word) => {
                word.form = capitalised(&word.form)
            }
            _ if index == 0 && is_headline => word.form = capitalised(&word.form),
            _ => {}
        }
    }
    varied
}

fn is_content(word: &Word) -> bool {
    matches!(&*word.pos, "NOUN" | "VERB" | "ADJ" | "ADV")
}

fn is_left_out_of_headlines(word: &Word) -> bool {
    word.features.contains("PronType=Art") || matches!(&*word.relation, "cop" | "aux:pass")
}

fn capitalised(word: &str) -> Text {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The phrase of some noun.
fn fragment(words: &[Word], random: &mut Rng) -> Vec<Word> {
    let nouns: Vec<_> = (0..words.len()).filter(|&index| words[index].pos == "NOUN").collect();
    let Some(top) = random.choice(nouns) else { return words.to_vec() };
    let head = |&index: &usize| if let Head::Word(head) = words[index].head { Some(head) } else { None };
    let mut words_of_phrase = words.to_vec();
    (words_of_phrase[top].head, words_of_phrase[top].relation) = (Head::Root, "root".into());
    keep(&words_of_phrase, |index| {
        let is_link = head(&index) == Some(top) && matches!(&*words[index].relation, "punct" | "cc" | "mark");
        !is_link && std::iter::successors(Some(index), head).take(words.len()).any(|above| above == top)
    })
}

/// The wanted words, renumbered; or all of them, if that would leave nothing or a word with no head.
fn keep(words: &[Word], is_wanted: impl Fn(usize) -> bool) -> Vec<Word> {
    let kept: Vec<_> = (0..words.len()).filter(|&index| is_wanted(index)).collect();
    let renumbered = |&index: &usize| {
        let head = match words[index].head {
            Head::Word(head) => Head::Word(kept.binary_search(&head).ok()?),
            other => other,
        };
        Some(Word { head, ..words[index].clone() })
    };
    let varied = kept.iter().map(renumbered).collect::<Option<Vec<_>>>();
    varied.filter(|varied| !varied.is_empty()).unwrap_or_else(|| words.to_vec())
}
