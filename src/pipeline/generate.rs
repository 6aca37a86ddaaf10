//! Generate: the ways of writing a word in the target language, worked out once and remembered.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::Translator;
use super::forms::{FormId, Forms};
use super::reading::Part;
use super::realise::{Realised, inflect, realise_phrase};
use super::scores::{Component, Scores};
use super::source::{Source, stands_for};
use super::transliterate::Transliteration;
use super::word::Word;
use crate::grammar::morphology::{Lexeme, ListedWord};
use crate::grammar::pattern::Origin;
use crate::grammar::{Feature, FeatureSet, Features, Language, Phrase, Pos, ValueSet};
use crate::model::options::LearnedOption;
use crate::text::TokenKind;

/// The most ways of agreeing that are tried for one word.
const MAX_AGREEMENTS: usize = 24;

/// One way of writing a word.
#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub forms: SmallVec<[FormId; 4]>,
    pub features: Features,
    /// The features in which it must agree. Empty for the choice that ignores agreement.
    pub agrees_in: FeatureSet,
    form_weight: f32,
    /// With what its source scores.
    score: f32,
    /// The score with what the language model makes of its words out of context.
    estimate: f32,
    /// The components that count it once.
    counts_as: SmallVec<[Component; 8]>,
}

impl Choice {
    pub fn is_stand_in(&self) -> bool {
        self.counts_as.contains(&Component::StandIn)
    }

    /// What it scores beside what its source does.
    pub fn scores(&self, forms: &Forms) -> Scores {
        let mut scores = Scores::only(Component::Form, self.form_weight);
        scores[Component::Letters] =
            self.forms.iter().map(|&form| forms.get(form).text.chars().count() as f32).sum();
        self.counts_as.iter().for_each(|&component| scores[component] += 1.0);
        scores
    }
}

/// A choice as the search first sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    /// An index into [`Generator::choices`].
    pub choice: u32,
    /// Which of the word's sources it is from.
    pub source: u32,
    pub score: f32,
    /// The score with what the language model makes of its words out of context.
    pub estimate: f32,
}

/// The values that each feature of a word may have to take in order to agree.
pub(super) type Possible = [(Feature, ValueSet)];

/// What was asked of which sources, as a hash wide enough to stand for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Request([u64; 2]);

impl Request {
    fn for_features(features: &Features, possible: &Possible) -> Self {
        let codes = features.codes();
        Self(bytemuck::cast(xxh3_128_with_seed(codes, FxBuildHasher.hash_one(possible))))
    }

    fn of(self, sources: &[usize]) -> Self {
        let Self([first, second]) = self;
        let [low, high]: [u64; 2] = bytemuck::cast(xxh3_128_with_seed(bytemuck::cast_slice(sources), first));
        Self([low, high ^ second])
    }
}

pub(super) struct Generator<'t> {
    pub translator: &'t Translator,
    pub forms: Forms<'t>,
    /// The first writes nothing.
    pub choices: Vec<Choice>,
    pub offers: Vec<Offer>,
    choices_by_source: FxHashMap<Request, Range<u32>>,
    offers_by_word: FxHashMap<Request, Range<u32>>,
    syntactic_features: FeatureSet,
}

impl<'t> Generator<'t> {
    pub fn new(translator: &'t Translator) -> Self {
        Self {
            translator,
            forms: Forms::new(translator),
            choices: vec![Choice::default()],
            offers: Vec::new(),
            choices_by_source: Default::default(),
            offers_by_word: Default::default(),
            syntactic_features: translator.syntactic_features(),
        }
    }

    /// Where in [`Self::offers`] the ways of writing a word are, the best estimate first.
    pub fn offers_for(&mut self, word: &Word, possible: &Possible) -> Range<usize> {
        let features = word.facts.features.without(self.syntactic_features);
        let asked = Request::for_features(&features, possible);
        let request = asked.of(&Source::identity_of_all(word));
        let known = self.offers_by_word.get(&request).cloned();
        let Range { start, end } = known.unwrap_or_else(|| {
            let start = self.offers.len();
            for (index, source) in (0..).zip(Source::of(word)) {
                for choice in self.choices_for(source, asked, &features, possible) {
                    let Choice { score, estimate, .. } = self.choices[choice as usize];
                    self.offers.push(Offer { choice, source: index, score, estimate });
                }
            }
            self.offers[start..].sort_by(|a, b| b.estimate.total_cmp(&a.estimate));
            self.offers_by_word.entry(request).or_insert(start as u32..self.offers.len() as u32).clone()
        });
        start as usize..end as usize
    }

    fn choices_for(
        &mut self,
        source: Source,
        asked: Request,
        features: &Features,
        possible: &Possible,
    ) -> Range<u32> {
        let request = asked.of(&[source.address()]);
        if let Some(known) = self.choices_by_source.get(&request) {
            return known.clone();
        }
        let (start, scorer) = (self.choices.len(), self.translator.scorer());
        self.generate(source, features, possible);
        let shared =
            if self.choices.len() > start { source.scores(self.translator).dot(scorer.weights) } else { 0.0 };
        for choice in &mut self.choices[start..] {
            let is_generated = !matches!(source, Source::Phrase(..));
            self.forms.open_to_sandhi(&mut choice.forms, is_generated.then_some(&choice.features));
            choice.score = shared + choice.scores(&self.forms).dot(scorer.weights);
            choice.estimate = choice.score + scorer.estimate(&choice.forms, &mut self.forms);
        }
        let range = start as u32..self.choices.len() as u32;
        self.choices_by_source.insert(request, range.clone());
        range
    }

    /// A new choice that is a learned one with `changes` of its words given other endings, and what that adds to
    /// its score and to its estimate.
    pub fn refitted(
        &mut self,
        learned: u32,
        forms: SmallVec<[FormId; 4]>,
        changes: usize,
    ) -> (u32, [f32; 2]) {
        let (old, scorer) = (&self.choices[learned as usize], self.translator.scorer());
        let mut new = Choice { forms, ..old.clone() };
        self.forms.open_to_sandhi(&mut new.forms, None);
        new.counts_as.extend(std::iter::repeat_n(Component::Refitted, changes));
        let [was, is] = [old, &new].map(|choice| choice.scores(&self.forms).dot(scorer.weights));
        new.score = old.score - was + is;
        new.estimate = new.score + scorer.estimate(&new.forms, &mut self.forms);
        let gains = [new.score - old.score, new.estimate - old.estimate];
        self.choices.push(new);
        (self.choices.len() as u32 - 1, gains)
    }

    /// A learned lemma as words to inflect, unless the dictionary has it already or the user has banned it.
    fn learned_lemma(&self, option: LearnedOption, part: &Part) -> Option<Phrase> {
        let pair = self.translator.pair();
        let is_known = option.words().eq([part.lemma.as_str()])
            || part.senses.iter().any(|entry| stands_for(&option, &entry.target));
        let is_banned = pair
            .dictionary
            .bans_on(pair.source.folding().key(&part.lemma))
            .any(|banned| banned == pair.target.folding().key(&option.text()));
        // A common noun in a name inflects as it does elsewhere.
        let is_noun = |lemma| pair.target.lexicon.find(lemma, Pos::NOUN).next().is_some();
        let is_in_name = part.facts.pos == Pos::NAME && option.words().last().is_some_and(is_noun);
        let pos = if is_in_name { Pos::NOUN } else { part.facts.pos };
        (!is_known && !is_banned && self.may_stand_for(option, part))
            .then(|| Phrase::ending_in_head(option.words(), pos))?
    }

    /// A content word never becomes a function word, and a name is only ever respelled.
    fn may_stand_for(&self, option: LearnedOption, part: &Part) -> bool {
        let (words, lexicon) = (option.text(), &self.translator.pair().target.lexicon);
        match (part.facts.pos, part.senses.first()) {
            (Pos::NAME, Some(entry)) if entry.pos == Pos::NAME => false,
            (Pos::NAME, None) => {
                let transducer = self.translator.models().transducer.as_ref();
                transducer.is_some_and(|it| it.similarity(&part.lemma, &words) > 0.5)
            }
            // Rules have built the clause for the frame of the dictionary's verb, which a learned one may not share.
            (Pos::VERB, entry) => entry.is_none() || self.translator.parser().is_none(),
            _ => {
                self.translator.parser().is_none() || lexicon.with_lemma(&words).all(|it| it.pos.is_content())
            }
        }
    }

    fn generate(&mut self, source: Source, features: &Features, possible: &Possible) {
        let target = &self.translator.pair().target;
        let learned;
        let (phrase, fixed) = match source {
            Source::Entry(entry) => (Some(&entry.target), entry.features),
            Source::Rule(phrase) | Source::Transliterated(Transliteration { phrase, .. }) => {
                (Some(phrase), Features::default())
            }
            Source::Itself(_) => (None, Features::default()),
            Source::Lemma(option, part) => {
                learned = self.learned_lemma(option, part);
                (learned.as_ref(), Features::default())
            }
            Source::Phrase(option, _) => {
                let forms = option.words().map(|word| self.forms.word(word)).collect();
                return self.choices.push(Choice { forms, ..Default::default() });
            }
        };
        let wanted = features.overlaid(&fixed);
        let head = match source {
            Source::Itself(part) => part.itself.clone().or_else(|| as_abbreviation(target, part)),
            _ => {
                phrase.map(Phrase::head).and_then(|head| Some(target.lexeme(&head.lemma, head.pos?, &wanted)))
            }
        };
        let inflects_for = head.as_ref().map(|head| target.morphology.inflects_for(head)).unwrap_or_default();
        let inherent = head.as_ref().map(|head| head.features.present()).unwrap_or_default();
        let agreed = possible
            .iter()
            .map(|(feature, _)| *feature)
            .collect::<FeatureSet>()
            .intersection(inflects_for)
            .without(fixed.present())
            .without(inherent);
        let realise = |wanted: &Features| match (phrase, &head) {
            (Some(phrase), _) => realise_phrase(target, phrase, head.as_deref(), wanted),
            (None, Some(head)) => inflect(target, head, wanted).into_iter().collect(),
            (None, None) => SmallVec::new(),
        };

        let own = head.as_ref().map_or(fixed, |head| head.features.overlaid(&fixed));
        let clashes = !matches!(source, Source::Rule(_))
            && self.translator.pair().binding_features.iter().any(|feature| {
                (features.get(feature).is_some() || fixed.get(feature).is_some())
                    && features.get(feature) != own.get(feature)
            });
        let start = self.choices.len();
        match source {
            Source::Itself(Part { verbatim: Some(verbatim), facts, .. })
                if facts.features.only(inflects_for) == wanted.only(inflects_for) =>
            {
                let form = if verbatim.is_clitic {
                    self.forms.word(&verbatim.text)
                } else {
                    self.forms.literal(&verbatim.text, verbatim.kind)
                };
                let mut choice = Choice { forms: smallvec![form], features: wanted, ..Default::default() };
                choice.counts_as.extend((facts.origin == Origin::Standard).then_some(Component::Unchanged));
                self.choices.push(choice);
            }
            _ => realise(&wanted).into_iter().for_each(|realised| self.push(realised)),
        }
        let Some(head) = head.as_deref().filter(|_| !agreed.is_empty()) else {
            return self.mark_clash(start, clashes);
        };

        // The word as the source has it agrees wherever its own values do, and may stand anywhere at a cost.
        let as_source = start..self.choices.len();
        let is_complete = wanted.present().intersection(agreed) == agreed;
        for bundle in bundles(target, head, agreed, possible) {
            let (start, is_own) = (self.choices.len(), wanted.agrees_with(&bundle));
            if is_own && is_complete {
                self.choices.extend_from_within(as_source.clone());
            } else {
                let forms =
                    realise(&wanted.overlaid(&bundle)).into_iter().filter(|realised| !realised.is_stand_in);
                forms.for_each(|realised| self.push(realised));
            }
            for choice in &mut self.choices[start..] {
                (choice.features, choice.agrees_in) = (choice.features.overlaid(&bundle), agreed);
                choice.counts_as.extend((!is_own).then_some(Component::Reinflected));
            }
        }
        self.choices[as_source].iter_mut().for_each(|choice| choice.counts_as.push(Component::Disagreement));
        self.mark_clash(start, clashes);
    }

    fn mark_clash(&mut self, first_choice: usize, clashes: bool) {
        self.choices[first_choice..]
            .iter_mut()
            .for_each(|choice| choice.counts_as.extend(clashes.then_some(Component::Disagreement)));
    }

    fn push(&mut self, realised: Realised) {
        let forms = realised
            .words
            .iter()
            .flat_map(|words| words.split(' '))
            .map(|word| self.forms.word(word))
            .collect();
        let mut choice = Choice { forms, features: realised.features, ..Default::default() };
        choice.form_weight = realised.weight;
        choice.counts_as.extend(realised.is_stand_in.then_some(Component::StandIn));
        self.choices.push(choice);
    }
}

/// A copied word in the class by which the language puts endings on acronyms and figures, if it has one.
fn as_abbreviation(target: &Language, part: &Part) -> Option<Arc<Lexeme>> {
    let verbatim = part.verbatim.as_ref().filter(|verbatim| verbatim.kind != TokenKind::Protected)?;
    let word = ListedWord {
        lemma: &verbatim.text,
        pos: part.facts.pos,
        class: "abbreviation",
        ..Default::default()
    };
    target.morphology.in_class(&word).map(Arc::new)
}

/// Every combination of the values that a word can show for the agreed features.
fn bundles(target: &Language, lexeme: &Lexeme, agreed: FeatureSet, possible: &Possible) -> Vec<Features> {
    let mut bundles = vec![Features::default()];
    for &(feature, values) in possible.iter().filter(|(feature, _)| agreed.contains(*feature)) {
        let values = target.morphology.distinctions(lexeme, feature).intersection(values);
        let with_each = |bundle: &Features| {
            let mut bundle = *bundle;
            values.iter().map(move |value| {
                bundle.set(feature, value);
                bundle
            })
        };
        bundles = bundles.iter().flat_map(with_each).take(MAX_AGREEMENTS).collect();
    }
    bundles
}
