//! Turning the pipeline's working data into the trace.

use super::correct::{Joined, Sentence};
use super::generate::Generator;
use super::graph::Graph;
use super::identify::Treatment;
use super::lattice::Pass;
use super::middle::middle_words;
use super::reading::{Part, Reading, TokenReadings, Writing};
use super::scorer::Scorer;
use super::scores::{Component, Scores};
use super::source::Source;
use super::tag::Tagged;
use super::trace::{
    Candidate, Deletion, EntryRef, FeatureScore, LearnedRef, LmWord, ReadingTrace, RuleRef, SyntaxTrace,
    TargetWord, TokenTrace,
};
use super::word::{Firing, Word};
use crate::grammar::pattern::Origin;
use crate::grammar::rules::Rule;
use crate::grammar::{Entry, FeatureSet, Features, Pair, Phrase};
use crate::model::options::LearnedOption;
use crate::model::syntax::{ParsedWord, SyntaxModel};
use crate::text::Span;

/// A path through the graph, written out and scored afresh.
pub(super) struct Rescored {
    pub path: Vec<u32>,
    pub joined: Joined,
    pub scores: Scores,
    pub total: f32,
}

impl Rescored {
    pub fn new(path: Vec<u32>, joined: Joined, graph: &Graph, generator: &Generator, scorer: Scorer) -> Self {
        let mut scores = joined.revision_scores;
        for step in path.iter().map(|&step| &graph.steps[step as usize]) {
            scores += &generator.choices[step.choice as usize].scores(&generator.forms);
            graph.origin_of(step).inspect(|(_, source)| scores += &source.scores(generator.translator));
            graph.edge_of(step).entered.inspect(|entered| scores += entered);
            scores[Component::Endings] += step.endings;
            scores[Component::Confirmed] += step.echo;
        }
        scores[Component::Words] = joined.words.len() as f32;
        scorer.score_factors(joined.words.iter().map(|word| word.form), &generator.forms, &mut scores);
        score_words(&joined, generator, scorer, |_, log10, ngram_length| {
            scores[Component::LanguageModel] += log10;
            scores[Component::Unseen] += f32::from(ngram_length == 0 && scorer.model.is_some());
        });
        Self { total: scores.dot(scorer.weights), path, joined, scores }
    }
}

fn score_words(joined: &Joined, generator: &Generator, scorer: Scorer, mut visit: impl FnMut(&str, f32, u8)) {
    let mut state = scorer.begin();
    for form in joined.words.iter().map(|word| Some(word.form)).chain([None]) {
        let word = form.map(|form| scorer.word(form, &generator.forms));
        let (scored, is_unseen) =
            (scorer.score(&state, word), word.is_some_and(|word| scorer.is_unseen(word)));
        visit(
            form.map_or("", |form| &generator.forms.get(form).text),
            scored.log10,
            if is_unseen { 0 } else { scored.ngram_length },
        );
        state = scored.state;
    }
}

pub(super) struct Explainer<'a> {
    pub pair: &'a Pair,
    pub sentence: Sentence<'a>,
    pub tokens: &'a [&'a TokenReadings<'a>],
    pub treatments: &'a [Treatment],
    pub tagged: &'a [Tagged],
    pub parse: Option<(&'a SyntaxModel, &'a [ParsedWord])>,
    pub silent_firings: &'a [&'a Firing<'a>],
    /// Empty unless the worker was asked to keep it.
    pub history: &'a [Pass<'a>],
    pub graph: &'a Graph<'a>,
}

impl Explainer<'_> {
    /// `first` is the place of the sentence's first token in the trace.
    pub fn tokens(&self, first: usize) -> impl Iterator<Item = TokenTrace> {
        self.sentence.tokens.iter().enumerate().map(move |(index, token)| {
            let mut readings = self.readings(index);
            let syntax = self.parse.map(|(model, parse)| {
                let word = &parse[index];
                readings[0].confidence = word.confidence;
                SyntaxTrace {
                    penn: model.tag(word).fine.to_string(),
                    head: word.head.map(|head| first + head),
                    relation: model.relation(word).into(),
                }
            });
            TokenTrace {
                span: token.span,
                kind: token.kind,
                language: self.language(index, &readings[0]),
                readings,
                syntax,
            }
        })
    }

    fn readings(&self, index: usize) -> Vec<ReadingTrace> {
        let (token, tagged) = (self.tokens[index], &self.tagged[index]);
        let mut weighed: Vec<_> =
            tagged.iter().map(|w| (&token.readings[w.reading], w.score, &w.rules[..])).collect();
        if self.treatments[index] == Treatment::Keep {
            let own = token
                .readings
                .iter()
                .filter(|reading| reading.is_as_typed && reading.host.verbatim.is_some());
            weighed.extend(own.map(|reading| (reading, reading.prior, &[][..])));
        }
        let Some(&(_, best, _)) = weighed.first() else {
            let mut copied = self.reading(&Reading::of_part(token.as_typed.clone(), 0.0), 1.0, &[]);
            if copied.origin == Origin::Kept {
                copied.origin =
                    if token.writing == Writing::Neutral { Origin::Literal } else { Origin::Unknown };
            }
            return vec![copied];
        };
        let belief = |score: f32| 10_f32.powf(score - best);
        let all: f32 = weighed.iter().map(|(_, score, _)| belief(*score)).sum();
        weighed
            .iter()
            .map(|(reading, score, rules)| self.reading(reading, belief(*score) / all, rules))
            .enumerate()
            .map(|(rank, reading)| ReadingTrace {
                is_kept: tagged.get(rank).is_some_and(|w| w.is_kept),
                ..reading
            })
            .collect()
    }

    fn reading(&self, reading: &Reading, confidence: f32, rules: &[u32]) -> ReadingTrace {
        let (host, inventory) = (&reading.host, &self.pair.inventory);
        let morphology = &reading.language(self.pair).morphology;
        let analysis = reading.analysis.as_ref();
        ReadingTrace {
            spelling: analysis
                .map_or_else(|| host.lemma.clone(), |analysis| morphology.spelling(analysis))
                .into(),
            morphs: analysis.map(|analysis| morphology.morphs(analysis)).unwrap_or_default(),
            lemma: host.lemma.to_string(),
            pos: inventory.pos_name(host.facts.pos).into(),
            features: inventory.describe(reading.features()),
            gloss: host.senses.first().map(|entry| entry.fields.note.to_string()).unwrap_or_default(),
            origin: host.facts.origin,
            is_listed: reading.is_listed(),
            confidence,
            is_kept: true,
            senses: reading
                .parts()
                .flat_map(|part| &part.senses)
                .map(|entry| entry_ref(self.pair, entry))
                .collect(),
            rules: rules.iter().map(|&rule| rule_ref(&self.pair.tagger[rule as usize])).collect(),
        }
    }

    fn language(&self, index: usize, chosen: &ReadingTrace) -> Option<String> {
        let (pair, token) = (self.pair, self.tokens[index]);
        let first_sense = || token.readings[self.tagged[index].first()?.reading].host.senses.first();
        let is_listed_in_target =
            |reading: &Reading| reading.is_in_target && reading.is_as_typed && reading.is_listed();
        let is_shared = || {
            token.readings.iter().any(is_listed_in_target)
                && first_sense().is_some_and(|entry| entry.fields.source == entry.fields.target)
        };
        let code = match (token.writing, chosen.origin) {
            (Writing::Latin { foreign, .. }, Origin::Foreign) => &pair.foreign[usize::from(foreign?)].code,
            (Writing::Neutral, _) | (_, Origin::Foreign | Origin::Unknown) => return None,
            (Writing::OwnScript, Origin::Standard) => &pair.target.code,
            (Writing::OwnScript, _) if is_shared() => &pair.target.code,
            _ => &pair.source.code,
        };
        Some(code.to_string())
    }

    pub fn candidate(&self, rescored: &Rescored, generator: &Generator, scorer: Scorer) -> Candidate {
        let Rescored { path, joined, scores, total } = rescored;
        let mut candidate = Candidate {
            text: joined.text.clone(),
            total: *total,
            lm: scores[Component::LanguageModel],
            features: Component::all()
                .map(|c| FeatureScore { name: c.name(), value: scores[c], weight: scorer.weights[c] })
                .collect(),
            corrections: joined.corrections.clone(),
            ..Default::default()
        };
        score_words(joined, generator, scorer, |text, log10, ngram_length| {
            candidate.lm_words.push(LmWord { text: text.into(), log10, ngram_length })
        });
        let mut firings: Vec<&Firing> = Vec::new();
        for (index, step) in path.iter().map(|&step| &self.graph.steps[step as usize]).enumerate() {
            let Some((word, source)) = self.graph.origin_of(step) else { continue };
            let choice = &generator.choices[step.choice as usize];
            let mut spans = joined
                .words
                .iter()
                .filter(|written| written.steps.contains(&index))
                .map(|written| written.span);
            let first = spans.next().unwrap_or_default();
            let forms: Vec<_> =
                choice.forms.iter().map(|&form| generator.forms.get(form).text.as_str()).collect();
            let target = self.target_word(word, source);
            let features = choice.features.only(self.telling_features(&target, &choice.features));
            candidate.words.push(TargetWord {
                form: forms.join(" "),
                span: Span { end_byte: spans.next_back().unwrap_or(first).end_byte, ..first },
                features: self.pair.inventory.describe(&features),
                is_stand_in: choice.is_stand_in(),
                ..target
            });
            word.firings().for_each(|firing| gather(firing, &mut firings));
        }
        if generator.translator.middle_scorer().is_some() {
            candidate.middle = middle_words(&candidate.words, self.graph, path, generator);
        }
        let is_unwritten = |word: &&Word| {
            path.iter()
                .filter_map(|&step| self.graph.edge_of(&self.graph.steps[step as usize]).word)
                .all(|written| written.id != word.id)
        };
        self.silent_firings
            .iter()
            .filter(|firing| firing.deleted.iter().all(is_unwritten))
            .for_each(|firing| gather(firing, &mut firings));
        // A firing that deleted one copy of a doubled word still explains the other words that went with it.
        for &firing in self.silent_firings {
            let is_unexplained = |word: &&Word| {
                let token = usize::from(word.tokens.first);
                candidate.words.iter().all(|written| !written.tokens.contains(&token))
                    && firings.iter().flat_map(|known| known.deleted).all(|gone| gone.id != word.id)
            };
            if firing.deleted.iter().any(is_unexplained) {
                gather(firing, &mut firings);
            }
        }
        for firing in firings {
            for (word, part) in firing.deleted.iter().filter_map(|word| Some((word, word.part?))) {
                let deletion = Deletion {
                    tokens: word.tokens.range(),
                    lemma: part.lemma.to_string(),
                    rule: rule_ref(firing.rule),
                };
                if candidate
                    .deletions
                    .iter()
                    .all(|known| (&known.tokens, &known.rule) != (&deletion.tokens, &deletion.rule))
                {
                    candidate.deletions.push(deletion);
                }
            }
        }
        candidate
    }

    /// Rules also set features in case the word's translation is of another part of speech.
    fn telling_features(&self, word: &TargetWord, features: &Features) -> FeatureSet {
        let (target, pos) = (&self.pair.target, self.pair.inventory.find_pos(&word.pos));
        let lexemes = pos
            .into_iter()
            .flat_map(|pos| word.lemma.split(' ').map(move |it| target.lexeme(it, pos, features)));
        let own = lexemes.map(|it| target.morphology.inflects_for(&it).union(it.features.present()));
        own.fold(target.phrase_final_features, FeatureSet::union).intersection(target.morphology.features())
    }

    fn target_word(&self, word: &Word, source: Source) -> TargetWord {
        let of_phrase = |phrase: &Phrase| (phrase.text(), phrase.head().pos.unwrap_or(word.facts.pos));
        let (lemma, pos) = match source {
            Source::Entry(entry) => of_phrase(&entry.target),
            Source::Rule(phrase) => of_phrase(phrase),
            Source::Transliterated(spelling) => of_phrase(&spelling.phrase),
            Source::Itself(Part { lemma, facts, .. }) => (lemma.to_string(), facts.pos),
            Source::Lemma(option, _) | Source::Phrase(option, _) => (option.text(), word.facts.pos),
        };
        let mut rules: Vec<_> = word.firings().map(|firing| rule_ref(firing.rule)).collect();
        rules.reverse();
        let tagged = &self.tagged[usize::from(word.tokens.first)];
        TargetWord {
            form: String::new(),
            span: Span::default(),
            lemma,
            pos: self.pair.inventory.pos_name(pos).into(),
            features: String::new(),
            tokens: word.tokens.range(),
            reading: word.part.map(|_| {
                tagged.iter().position(|weighed| Some(weighed.reading as u8) == word.reading).unwrap_or(0)
            }),
            origin: if matches!(source, Source::Lemma(..)) { Origin::Learned } else { word.facts.origin },
            entry: match source {
                Source::Entry(entry) => Some(entry_ref(self.pair, entry)),
                _ => None,
            },
            learned: match source {
                Source::Lemma(option, part) => {
                    Some(learned_ref(&part.lemma, self.pair.inventory.pos_name(pos), option))
                }
                Source::Phrase(option, _) => {
                    Some(learned_ref(self.sentence.covered(word.tokens), "", option))
                }
                _ => None,
            },
            rules,
            is_stand_in: false,
        }
    }
}

/// Adds a firing, and those that had touched the words that it deleted.
fn gather<'s>(firing: &'s Firing<'s>, firings: &mut Vec<&'s Firing<'s>>) {
    if !firings.iter().any(|known| std::ptr::eq(*known, firing)) {
        firings.push(firing);
        firing.deleted.iter().flat_map(|word| word.firings()).for_each(|earlier| gather(earlier, firings));
    }
}

fn learned_ref(source: &str, pos: &str, option: LearnedOption) -> LearnedRef {
    LearnedRef {
        source: source.into(),
        target: option.text(),
        pos: pos.into(),
        count: option.statistics.count,
        source_count: option.source.count,
    }
}

fn entry_ref(pair: &Pair, entry: &Entry) -> EntryRef {
    EntryRef { fields: entry.fields.clone(), location: pair.dictionary.location(entry), author: entry.author }
}

pub(super) fn rule_ref(rule: &Rule) -> RuleRef {
    RuleRef {
        name: rule.name.to_string(),
        note: rule.note.clone(),
        location: rule.location.clone(),
        author: rule.author,
        is_tree: rule.pattern.is_tree,
    }
}
