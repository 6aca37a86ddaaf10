//! Gathering the word pairs that a pair's character-level transducer learns from.

use std::collections::{BTreeMap, BTreeSet};

use super::corpora::Corpora;
use super::learn::AlignedText;
use super::progress::{Cancelled, Progress};
use super::transducer::WordPair;
use crate::pipeline::Translator;
use crate::text::{Text, TokenKind};

/// Words that are unknown behave like rare words, and not like common ones.
const RARE_COUNT: usize = 3;

/// Lists of names; and for a close pair the dictionary, rare words with their translations, and the words of
/// source text that the spelling tables lead to a known word. The transducer drops those that are not alike.
pub fn word_pairs(
    translator: &Translator,
    corpora: &Corpora,
    text: &AlignedText,
    progress: &Progress,
) -> Result<Vec<WordPair>, Cancelled> {
    progress.step("Finding words that look alike");
    let pair = translator.pair();
    let names = corpora.names.iter().flat_map(|corpus| &corpus.pairs);
    let mut pairs: BTreeSet<(Text, Text)> =
        names.map(|name| (name.source.as_str().into(), name.target.as_str().into())).collect();
    if pair.lender().is_some() {
        let plain = |word: &str| pair.target.folding().plain(word);
        let entries =
            pair.dictionary.entries().filter(|entry| !entry.is_multiword() && entry.target.words.len() == 1);
        pairs.extend(entries.map(|entry| (plain(&entry.lemma), plain(&entry.target.text()))));

        let mut translations: BTreeMap<&Text, Vec<Text>> = BTreeMap::new();
        for sentence in &text.sentences {
            for (position, token) in
                sentence.source.iter().enumerate().filter(|(_, token)| token.token.kind == TokenKind::Word)
            {
                if let [link] = sentence.links_of(position) {
                    translations
                        .entry(&token.spelling)
                        .or_default()
                        .push(plain(&text.word(sentence, link.target).written));
                }
            }
        }
        let rare = translations
            .into_iter()
            .filter(|(source, targets)| targets.len() <= RARE_COUNT && !translator.is_attested(source));
        pairs.extend(
            rare.flat_map(|(source, targets)| targets.into_iter().map(|target| (source.clone(), target))),
        );

        let mut worker = translator.worker();
        for (index, line) in corpora.source_text.iter().enumerate() {
            progress.advance(index, corpora.source_text.len())?;
            pairs.extend(
                worker
                    .tagged(line)
                    .into_iter()
                    .filter_map(|token| Some((token.spelling, plain(&token.respelled?)))),
            );
        }
    }
    Ok(pairs.iter().map(|(source, target)| WordPair::new(source, target)).collect())
}
