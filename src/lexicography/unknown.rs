//! The words of a text that the dictionary lacks, each with the entry that it may need.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::concordance::{Example, Passage, words};
use crate::grammar::{EntryFields, Language, Pair, Pos};
use crate::pipeline::{Trace, Translator, Worker};
use crate::text::{Key, Text, TokenKind, WritingSystem};

/// How many of a word's places are translated, to see what it is there.
const PLACES: usize = 3;

/// Where a suggested target comes from, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// The word of the user's translations that the engine's lack.
    Translation,
    Learned,
    /// The source, as the target language would write it.
    Spelling,
    None,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Translation => "your translation",
            Self::Learned => "parallel text",
            Self::Spelling => "its spelling",
            Self::None => "",
        }
    }
}

#[derive(Clone, Debug)]
pub struct UnknownWord {
    pub entry: EntryFields,
    pub basis: Basis,
    /// As typed, the commonest first.
    pub forms: Vec<Text>,
    pub count: usize,
    pub example: Example,
}

/// What one unknown form looks like.
#[derive(Clone, Debug)]
struct Guess {
    lemma: Text,
    pos: Text,
    /// Whether the lemma is sound with no second form to bear it out.
    is_sure: bool,
    target: Text,
    basis: Basis,
}

struct Form<'p> {
    typed: &'p str,
    count: usize,
    places: Vec<Example>,
}

/// Remembers what it has found, so that the list after a new entry costs no translation.
#[derive(Clone, Debug, Default)]
pub struct Survey(FxHashMap<Key, Option<Guess>>);

impl Survey {
    /// The commonest first. The list is cut short once `is_cancelled`.
    pub fn unknown_words(
        &mut self,
        translator: &Translator,
        passages: &[Passage],
        is_cancelled: impl Fn() -> bool,
    ) -> Vec<UnknownWord> {
        let (pair, mut worker) = (translator.pair(), translator.worker());
        let mut traces = Traces { worker: &mut worker, passages, kept: FxHashMap::default() };
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for form in forms(&pair.source, passages).into_iter().take_while(|_| !is_cancelled()) {
            if has_entry(pair, form.typed) {
                continue;
            }
            // A new multiword entry, or a new translation, may change what a form is.
            let evidence = form
                .places
                .iter()
                .map(|place| passages[place.passage].translation.as_deref().unwrap_or_default());
            let phrases =
                pair.dictionary.starting_with(pair.source.folding().key(form.typed)).count().to_string();
            let key =
                Key::of(&[form.typed, &phrases].into_iter().chain(evidence).collect::<Vec<_>>().join("\n"));
            let guess = self.0.entry(key).or_insert_with(|| traces.guess(pair, &form));
            if let Some(guess) = guess
                .clone()
                .filter(|guess| pair.dictionary.with_lemma(&guess.lemma).next().is_none() || !guess.is_sure)
            {
                groups.entry((guess.lemma.clone(), guess.pos.clone())).or_default().push((form, guess));
            }
        }
        let mut found: Vec<_> = groups.into_values().map(|group| suggest(group, pair)).collect();
        found.sort_by_key(|word| (Reverse(word.count), word.example.passage, word.example.span.start_byte));
        found
    }
}

/// In the order in which they first occur.
fn forms<'p>(language: &Language, passages: &'p [Passage]) -> Vec<Form<'p>> {
    let (mut forms, mut indexes) = (Vec::new(), FxHashMap::default());
    for (passage, Passage { source, translation }) in passages.iter().enumerate() {
        for word in words(language, source).into_iter().filter(|token| token.kind == TokenKind::Word) {
            let typed = word.span.of(source);
            let index = *indexes.entry(language.folding().key(typed)).or_insert(forms.len());
            if index == forms.len() {
                forms.push(Form { typed, count: 0, places: Vec::new() });
            }
            let form = &mut forms[index];
            form.count += 1;
            // A translated passage says more than any other.
            if form.places.is_empty() || translation.is_some() && form.places.len() < PLACES {
                form.places.push(Example { passage, span: word.span });
            }
        }
    }
    forms
}

fn has_entry(pair: &Pair, word: &str) -> bool {
    let analyses = pair.source.analyse(word, pair.lender());
    analyses.iter().any(|it| pair.dictionary.senses(&it.lexeme.lemma, it.lexeme.pos).next().is_some())
}

struct Traces<'a, 't> {
    worker: &'a mut Worker<'t>,
    passages: &'a [Passage],
    /// Forms come in the order of the text, so few passages need be kept.
    kept: FxHashMap<usize, Trace>,
}

impl Traces<'_, '_> {
    fn of(&mut self, passage: usize) -> &Trace {
        if self.kept.len() > 64 {
            self.kept.clear();
        }
        self.kept.entry(passage).or_insert_with(|| self.worker.trace(&self.passages[passage].source, 1))
    }

    /// `None` if the word is not unknown after all.
    fn guess(&mut self, pair: &Pair, form: &Form) -> Option<Guess> {
        let trace = self.of(form.places[0].passage);
        let index = trace.tokens.iter().position(|token| token.span == form.places[0].span)?;
        let (token, reading) = (&trace.tokens[index], &trace.tokens[index].readings[0]);
        let outputs = || trace.best().words.iter().filter(|word| word.tokens.contains(&index));
        if !token.is_unknown() || outputs().any(|word| word.entry.is_some() && word.tokens.len() > 1) {
            return None;
        }
        let is_in_script = |text: &str| WritingSystem::of(text) == Some(pair.target.manifest.script);
        let own =
            outputs().filter(|word| word.tokens.len() == 1 && word.reading.is_some() && word.entry.is_none());
        let (target, basis) = match own
            .max_by_key(|word| word.lemma.len())
            .filter(|word| is_in_script(&word.form))
        {
            Some(word) => match &word.learned {
                Some(learned) => (learned.target.as_str(), Basis::Learned),
                None => (if is_in_script(&word.lemma) { &*word.lemma } else { &word.form }, Basis::Spelling),
            },
            None => ("", Basis::None),
        };
        // A word may start or end with one letter of an affix by chance.
        let affix_letters = form.typed.chars().count().saturating_sub(reading.lemma.chars().count());
        let is_sure = token.syntax.is_some() || affix_letters > 1;
        let pos = if reading.pos == "X" { "" } else { &reading.pos };
        let guess = Guess {
            lemma: reading.lemma.as_str().into(),
            pos: pos.into(),
            is_sure,
            target: target.into(),
            basis,
        };
        Some(match self.translation(&pair.target, form) {
            Some(target) => Guess { target, basis: Basis::Translation, ..guess },
            None => guess,
        })
    }

    /// The one lemma that the user's translations of a form's passages have most often, and the engine's lack.
    fn translation(&mut self, language: &Language, form: &Form) -> Option<Text> {
        let lemmas = |text: &str| -> FxHashSet<Text> {
            // A word that grammar adds or drops is no evidence.
            let lemma = |word: &str| {
                let analyses = language.analyse(word, None);
                match analyses
                    .iter()
                    .filter(|it| it.is_exact)
                    .min_by_key(|it| it.affix_count)
                    .map(|it| &it.lexeme)
                {
                    Some(lexeme) => {
                        (lexeme.pos.is_open_class() || lexeme.pos == Pos::NAME).then(|| lexeme.lemma.clone())
                    }
                    None => Some(word.into()),
                }
            };
            let tokens = words(language, text).into_iter().filter(|token| token.kind == TokenKind::Word);
            tokens.filter_map(|token| lemma(token.span.of(text))).collect()
        };
        let (passages, mut counts) = (self.passages, BTreeMap::<Text, usize>::new());
        for place in &form.places {
            let Some(translation) = &passages[place.passage].translation else { continue };
            let machine = lemmas(&self.of(place.passage).best().text);
            lemmas(translation)
                .difference(&machine)
                .for_each(|lemma| *counts.entry(lemma.clone()).or_default() += 1);
        }
        let most = counts.values().copied().max()?;
        let mut best = counts.into_iter().filter(|(_, count)| *count == most);
        best.next().filter(|_| best.next().is_none()).map(|(lemma, _)| lemma)
    }
}

/// `group` holds the forms that share a guessed lemma.
fn suggest(mut group: Vec<(Form, Guess)>, pair: &Pair) -> UnknownWord {
    group.sort_by_key(|(form, _)| Reverse(form.count));
    let (commonest, guess) = &group[0];
    let best = group.iter().map(|(_, guess)| guess).min_by_key(|guess| guess.basis).unwrap_or(guess);
    let source = if guess.is_sure || group.len() > 1 {
        guess.lemma.clone()
    } else {
        pair.source.folding().lemma(commonest.typed)
    };
    let is_copy = best.basis == Basis::Spelling && best.target == best.lemma;
    let target = if is_copy { source.clone() } else { best.target.clone() };
    UnknownWord {
        entry: EntryFields { source, target, pos: guess.pos.clone(), ..EntryFields::default() },
        basis: best.basis,
        forms: group.iter().map(|(form, _)| form.typed.into()).collect(),
        count: group.iter().map(|(form, _)| form.count).sum(),
        example: commonest.places[0].clone(),
    }
}
