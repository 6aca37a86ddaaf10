//! Word-by-word translation probabilities, which smooth those of rare phrases.

use rustc_hash::FxHashMap;

use super::aligned::{AlignedSentence, AlignedText};
use crate::model::options::SourceKey;

/// `None` is the empty word, which every unlinked word is linked to.
type Linked = (Option<SourceKey>, Option<u32>);

#[derive(Default)]
pub(super) struct Lexical {
    together: FxHashMap<Linked, f32>,
    sources: FxHashMap<Option<SourceKey>, f32>,
    targets: FxHashMap<Option<u32>, f32>,
}

/// The log10 probability of each word of a sentence pair, given the words that it is linked to.
pub(super) struct WordScores {
    pub source: Vec<f32>,
    pub target: Vec<f32>,
}

/// Each link of a sentence as positions, and then each unlinked word.
fn links(sentence: &AlignedSentence) -> impl Iterator<Item = (Option<usize>, Option<usize>)> {
    let linked = sentence.links.iter().map(|link| (Some(link.source.into()), Some(link.target.into())));
    let sources = (0..sentence.source.len()).filter(|&source| sentence.links_of(source).is_empty());
    let targets = (0..sentence.target.len()).filter(|&target| !sentence.is_linked_target(target));
    linked.chain(sources.map(|source| (Some(source), None))).chain(targets.map(|target| (None, Some(target))))
}

fn words(sentence: &AlignedSentence, (source, target): (Option<usize>, Option<usize>)) -> Linked {
    (source.map(|source| sentence.source[source].key), target.map(|target| sentence.target[target]))
}

impl Lexical {
    pub fn count(text: &AlignedText, weights: &[f32]) -> Self {
        let mut lexical = Self::default();
        for sentence in &text.sentences {
            for (source, target) in links(sentence).map(|link| words(sentence, link)) {
                *lexical.together.entry((source, target)).or_default() += weights[sentence.corpus];
                *lexical.sources.entry(source).or_default() += weights[sentence.corpus];
                *lexical.targets.entry(target).or_default() += weights[sentence.corpus];
            }
        }
        lexical
    }

    /// The sentence must be one of those counted.
    pub fn scores(&self, sentence: &AlignedSentence) -> WordScores {
        let (mut sources, mut targets) =
            (vec![(0.0, 0.0); sentence.source.len()], vec![(0.0, 0.0); sentence.target.len()]);
        for link in links(sentence) {
            let (source, target) = words(sentence, link);
            let together = self.together[&(source, target)];
            let add = |(sum, links): &mut (f32, f32), probability: f32| {
                (*sum, *links) = (*sum + probability, *links + 1.0)
            };
            link.0.inspect(|&position| add(&mut sources[position], together / self.targets[&target]));
            link.1.inspect(|&position| add(&mut targets[position], together / self.sources[&source]));
        }
        let [source, target] = [sources, targets]
            .map(|side| side.into_iter().map(|(sum, links)| (sum / links).log10()).collect());
        WordScores { source, target }
    }
}
