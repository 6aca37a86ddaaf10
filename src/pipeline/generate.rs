//! Generate: the ways of writing a word in the target language, worked out once and remembered.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Translator;
use super::forms::{FormId, Forms};
use super::reading::Part;
use super::scores::{Component, Scores};
use super::word::Word;
use crate::grammar::morphology::{Form, Lexeme};
use crate::grammar::pattern::Origin;
use crate::grammar::{Entry, FeatureSet, Features, Language, Phrase, Pos};
use crate::model::options::{LearnedOption, Record, SourceKey};
use crate::text::Text;

/// The most ways of agreeing that are tried for one word.
const MAX_AGREEMENTS: usize = 24;

/// One way of writing a word.
#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub forms: SmallVec<[FormId; 4]>,
    pub features: Features,
    /// The features in which it must agree. Empty for the choice that ignores agreement.
    pub agrees_in: FeatureSet,
    pub scores: Scores,
    pub score: f32,
}

/// Where a word's translation comes from.
#[derive(Clone, Copy)]
pub(super) enum Source<'s> {
    Entry(&'s Entry),
    Rule(&'s Phrase),
    /// The word is its own translation.
    Itself(&'s Part<'s>),
    Lemma(LearnedOption<'s>, &'s Part<'s>),
    Phrase(LearnedOption<'s>, &'s [SourceKey]),
}

impl<'s> Source<'s> {
    pub fn of(word: &Word<'s>) -> impl Iterator<Item = Self> + use<'s> {
        let senses = if word.given.is_some() { &[] } else { word.senses };
        let other = word.given.map(Self::Rule).or(word.part.filter(|_| senses.is_empty()).map(Self::Itself));
        // A multiword entry has the part of its first word only.
        let is_open = word.given.is_none()
            && word.tokens.first == word.tokens.last
            && !senses.first().is_some_and(|entry| entry.is_multiword())
            && !word.is_users();
        let learned = word
            .part
            .filter(|part| is_open && part.facts.pos.is_open_class())
            .and_then(|part| Some((part.learned?, part)));
        let lemmas = learned
            .into_iter()
            .flat_map(|(record, part)| record.options().map(move |option| Self::Lemma(option, part)));
        let phrases = word
            .phrases
            .into_iter()
            .flat_map(|phrases| phrases.options.iter().map(|&option| Self::Phrase(option, phrases.source)));
        senses.iter().map(|entry| Self::Entry(entry)).chain(other).chain(lemmas).chain(phrases)
    }

    /// They all outlive the memo, so their addresses identify them.
    fn address(self) -> usize {
        match self {
            Self::Entry(entry) => std::ptr::from_ref(entry).addr(),
            Self::Rule(phrase) => std::ptr::from_ref(phrase).addr(),
            Self::Itself(part) => std::ptr::from_ref(part).addr(),
            Self::Lemma(option, _) | Self::Phrase(option, _) => option.address(),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Request {
    source: usize,
    features: Features,
    agreed: FeatureSet,
}

/// The words of a phrase, written out.
struct Realised {
    words: SmallVec<[Text; 2]>,
    features: Features,
    weight: f32,
    is_stand_in: bool,
}

pub(super) struct Generator<'t> {
    translator: &'t Translator,
    pub forms: Forms<'t>,
    /// The first writes nothing.
    pub choices: Vec<Choice>,
    memo: FxHashMap<Request, Range<u32>>,
}

impl<'t> Generator<'t> {
    pub fn new(translator: &'t Translator) -> Self {
        Self {
            translator,
            forms: Forms::new(translator),
            choices: vec![Choice::default()],
            memo: Default::default(),
        }
    }

    /// Indexes into `choices`.
    pub fn choices_for(&mut self, word: &Word, source: Source) -> Range<u32> {
        let request = Request {
            source: source.address(),
            features: word.facts.features.without(self.translator.syntactic_features()),
            agreed: word.agreed_features(),
        };
        if let Some(known) = self.memo.get(&request) {
            return known.clone();
        }
        let start = self.choices.len();
        self.generate(source, &request.features, request.agreed);
        let shared = self.source_scores(source);
        for choice in &mut self.choices[start..] {
            choice.scores[Component::Letters] =
                choice.forms.iter().map(|&form| self.forms.get(form).text.chars().count() as f32).sum();
            choice.scores += &shared;
            choice.score = choice.scores.dot(self.translator.weights());
        }
        let range = start as u32..self.choices.len() as u32;
        self.memo.insert(request, range.clone());
        range
    }

    /// What all the forms of one source score alike.
    fn source_scores(&self, source: Source) -> Scores {
        let mut scores = Scores::default();
        match source {
            Source::Entry(entry) => {
                scores[Component::Sense] = entry.score;
                scores[Component::Multiword] = (entry.source_words.len() - 1) as f32;
                scores[Component::LemmaForward] =
                    self.lemma_forward(&entry.lemma, entry.pos, &entry.target.head().lemma);
            }
            Source::Itself(part) => {
                scores[Component::Guessed] = f32::from(part.facts.origin == Origin::Guessed);
                scores[Component::Unknown] = f32::from(part.facts.origin == Origin::Unknown);
                scores[Component::LemmaForward] =
                    part.learned.map_or(0.0, |record| lemma_forward(record, &part.lemma));
            }
            Source::Lemma(LearnedOption { statistics, .. }, _) => {
                scores[Component::LearnedLemmas] = 1.0;
                scores[Component::LemmaForward] = statistics.forward;
                scores[Component::LemmaBackward] = statistics.backward;
                scores[Component::Rare] = 1.0 / statistics.count.max(1) as f32;
            }
            Source::Phrase(option @ LearnedOption { statistics, .. }, tokens) => {
                let is_copy = |word: &&str| {
                    tokens.contains(&SourceKey::token(&self.translator.pair().source.folding().loose(word)))
                };
                scores[Component::Phrases] = 1.0;
                scores[Component::PhraseTokens] = tokens.len() as f32;
                scores[Component::PhraseCopies] = option.words().filter(is_copy).count() as f32;
                scores[Component::Forward] = statistics.forward;
                scores[Component::Backward] = statistics.backward;
                scores[Component::LexicalForward] = statistics.lexical_forward;
                scores[Component::LexicalBackward] = statistics.lexical_backward;
                scores[Component::Rare] = 1.0 / statistics.count.max(1) as f32;
            }
            Source::Rule(_) => {}
        }
        scores
    }

    fn lemma_forward(&self, source: &str, pos: Pos, target: &str) -> f32 {
        let key = SourceKey::lemma(source, self.translator.pair().inventory.pos_name(pos));
        let record =
            self.translator.strategy().uses_learned_options().then(|| self.translator.models().learned(key));
        record.flatten().map_or(0.0, |record| lemma_forward(record, target))
    }

    /// A learned lemma as a word to inflect, unless the dictionary has it already or the user has banned it.
    fn learned_lemma(&self, option: LearnedOption, part: &Part, wanted: &Features) -> Option<Arc<Lexeme>> {
        let (pair, lemma) = (self.translator.pair(), option.words().next()?);
        let is_known = part.lemma == lemma
            || pair
                .dictionary
                .senses(&part.lemma, part.facts.pos)
                .any(|entry| entry.target.head().lemma == lemma);
        let is_banned = pair
            .dictionary
            .bans_on(pair.source.folding().key(&part.lemma))
            .any(|banned| banned == pair.target.folding().key(lemma));
        (!is_known && !is_banned).then(|| pair.target.lexeme(lemma, part.facts.pos, wanted))
    }

    fn generate(&mut self, source: Source, features: &Features, agreed: FeatureSet) {
        let target = &self.translator.pair().target;
        let (phrase, fixed) = match source {
            Source::Entry(entry) => (Some(&entry.target), entry.features),
            Source::Rule(phrase) => (Some(phrase), Features::default()),
            Source::Itself(_) | Source::Lemma(..) => (None, Features::default()),
            Source::Phrase(option, _) => {
                let forms = option.words().map(|word| self.forms.word(word)).collect();
                return self.choices.push(Choice { forms, ..Default::default() });
            }
        };
        let wanted = features.overlaid(&fixed);
        let head = match source {
            Source::Itself(part) => part.itself.clone(),
            Source::Lemma(option, part) => self.learned_lemma(option, part, &wanted),
            _ => {
                phrase.map(Phrase::head).and_then(|head| Some(target.lexeme(&head.lemma, head.pos?, &wanted)))
            }
        };
        let inflects_for = head.as_ref().map(|head| target.morphology.inflects_for(head)).unwrap_or_default();
        let inherent = head.as_ref().map(|head| head.features.present()).unwrap_or_default();
        let agreed = agreed.intersection(inflects_for).without(fixed.present()).without(inherent);
        let realise = |wanted: &Features| match (phrase, &head) {
            (Some(phrase), _) => realise_phrase(target, phrase, head.as_deref(), wanted),
            (None, Some(head)) => inflect(target, head, wanted).into_iter().collect(),
            (None, None) => SmallVec::new(),
        };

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
                choice.scores[Component::Unchanged] = f32::from(facts.origin == Origin::Standard);
                self.choices.push(choice);
            }
            _ => realise(&wanted).into_iter().for_each(|realised| self.push(realised)),
        }
        let Some(head) = head.as_deref().filter(|_| !agreed.is_empty()) else { return };

        // The word as the source has it agrees wherever its own values do, and may stand anywhere at a cost.
        let as_source = start..self.choices.len();
        let is_complete = wanted.present().intersection(agreed) == agreed;
        for bundle in bundles(target, head, agreed) {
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
                choice.scores[Component::Reinflected] = f32::from(!is_own);
            }
        }
        self.choices[as_source].iter_mut().for_each(|choice| choice.scores[Component::Disagreement] = 1.0);
    }

    fn push(&mut self, realised: Realised) {
        let forms = realised.words.iter().map(|word| self.forms.word(word)).collect();
        let mut choice = Choice { forms, features: realised.features, ..Default::default() };
        choice.scores[Component::Form] = realised.weight;
        choice.scores[Component::StandIn] = f32::from(realised.is_stand_in);
        self.choices.push(choice);
    }
}

/// How likely parallel text makes a translation of a lemma. One that it never shows counts as seen half a time.
fn lemma_forward(record: Record, target: &str) -> f32 {
    let seen = record.options().find(|option| option.words().next() == Some(target));
    seen.map_or_else(|| (0.5 / (record.source.weight + 0.5)).log10(), |option| option.statistics.forward)
}

/// Every combination of the values that a word can show for the agreed features.
fn bundles(target: &Language, lexeme: &Lexeme, agreed: FeatureSet) -> Vec<Features> {
    let mut bundles = vec![Features::default()];
    for feature in agreed.iter() {
        let values = target.morphology.distinctions(lexeme, feature);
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

/// The forms of one word. When there is none, its lemma stands in.
fn inflect(target: &Language, lexeme: &Lexeme, wanted: &Features) -> SmallVec<[Realised; 2]> {
    let features = wanted.overlaid(&lexeme.features);
    let must_show = features.present().intersection(target.phrase_final_features);
    let realised = |form: Form| Realised {
        is_stand_in: !must_show.is_empty() && form.features.present().intersection(must_show).is_empty(),
        words: smallvec![form.text],
        features: form.features.overlaid(&features),
        weight: form.weight,
    };
    let mut forms: SmallVec<_> =
        target.morphology.generate(lexeme, wanted).into_iter().map(realised).collect();
    if forms.is_empty() {
        forms.push(Realised {
            words: smallvec![lexeme.lemma.clone()],
            features,
            weight: 0.0,
            is_stand_in: true,
        });
    }
    forms
}

fn realise_phrase(
    target: &Language,
    phrase: &Phrase,
    head: Option<&Lexeme>,
    wanted: &Features,
) -> SmallVec<[Realised; 2]> {
    let head_word = phrase.head();
    let with_own = |word: &crate::grammar::PhraseWord, features: Features| {
        word.features.as_ref().map_or(features, |own| features.overlaid(own))
    };
    let lexeme_of = |word: &crate::grammar::PhraseWord| Some(target.lexeme(&word.lemma, word.pos?, wanted));
    // An attached pronoun goes on the last word, if that can take one.
    let final_features = wanted.only(target.phrase_final_features);
    let takes_them = |lexeme: &Arc<Lexeme>| {
        !target.morphology.inflects_for(lexeme).intersection(final_features.present()).is_empty()
    };
    let last = phrase.words.last().filter(|last| !std::ptr::eq(*last, head_word) || head.is_none());
    let bearer = last.and_then(|last| match lexeme_of(last) {
        Some(lexeme) => Some(lexeme).filter(takes_them),
        None => target
            .lexicon
            .with_lemma(&last.lemma)
            .filter(|lexeme| takes_them(lexeme))
            .min_by_key(|lexeme| lexeme.features.present().len())
            .cloned(),
    });
    let for_head = if bearer.is_some() { wanted.without(target.phrase_final_features) } else { *wanted };
    let mut realised = match head {
        Some(head) => inflect(target, head, &with_own(head_word, for_head)),
        None => smallvec![Realised {
            words: SmallVec::new(),
            features: *wanted,
            weight: 0.0,
            is_stand_in: for_head.only(target.phrase_final_features) != Features::default()
        }],
    };
    if phrase.words.len() == 1 && head.is_some() {
        return realised;
    }
    for whole in &mut realised {
        let head_form = whole.words.pop();
        // What the head's braces fix is for the head alone.
        let fixed = head_word.features.as_ref().map(|own| own.present()).unwrap_or_default();
        whole.features =
            whole.features.without(fixed).overlaid(&wanted.only(fixed.union(target.phrase_final_features)));
        let shared =
            target.morphology.agreement_features(&whole.features).without(target.phrase_final_features);
        for (index, word) in phrase.words.iter().enumerate() {
            let first_form = |lexeme: &Lexeme, features| {
                inflect(target, lexeme, &with_own(word, features)).swap_remove(0).words.swap_remove(0)
            };
            whole.words.push(match (&bearer, &head_form, lexeme_of(word)) {
                (Some(bearer), ..) if index + 1 == phrase.words.len() => first_form(bearer, final_features),
                (_, Some(form), _) if std::ptr::eq(word, head_word) => form.clone(),
                (.., Some(lexeme)) => first_form(&lexeme, shared),
                _ => word.lemma.clone(),
            });
        }
    }
    realised
}
