//! A thread's scratch space, which takes each sentence through the stages.

use std::sync::Arc;

use bumpalo::Bump;

use super::correct::Sentence;
use super::crew::{Crew, KnownTokens};
use super::draft::{DraftWord, draft};
use super::explain::Explainer;
use super::gaps::add_gapped_phrases;
use super::generate::Generator;
use super::graph::Graph;
use super::lattice::Lattice;
use super::look_up::look_up;
use super::parse_memo::ParseMemo;
use super::parsed_reading::Role;
use super::parsed_tree::{attach, mark_sides, merge_multiwords};
use super::phrases::add_phrases;
use super::post_edit::{add_confirmed, favour_echoes};
use super::prepared::Prepared;
use super::rank::Search;
use super::reading::TokenReadings;
use super::reorder::{add_orders, keep_one_order};
use super::scores::Scores;
use super::steering::{Guidance, Steering};
use super::tag::tag;
use super::trace::{Candidate, Trace};
use super::transfer::transfer;
use super::two_step::first_step;
use super::{Strategy, TaggedToken, Translator, nbest};
use crate::grammar::Variant;
use crate::model::syntax::ParsedWord;
use crate::text::{Span, Token, tokenise};

/// A candidate without its explanation.
#[derive(Clone, Debug, Default)]
pub struct ScoredText {
    pub text: String,
    /// The weighted sum of `scores`; higher is better.
    pub total: f32,
    pub scores: Scores,
}

impl Translator {
    /// Scratch space for one thread. It gets faster as it meets words again, so keep it for a whole text.
    pub fn worker(&self) -> Worker<'_> {
        self.crew().worker()
    }
}

impl<'t> Crew<'t> {
    /// Scratch space for one of the threads.
    pub fn worker(&self) -> Worker<'t> {
        Worker {
            translator: self.translator,
            crew: self.clone(),
            known: self.known_tokens(),
            generator: Generator::new(self.translator),
            search: Search::default(),
            arena: Bump::new(),
            parses: None,
            foreseen: None,
            steering: Arc::default(),
            keeps_history: false,
        }
    }
}

/// One thread's scratch space for a [`Translator`].
pub struct Worker<'t> {
    pub(super) translator: &'t Translator,
    crew: Crew<'t>,
    known: Arc<KnownTokens<'t>>,
    /// Remembers by address what `known` holds, so it starts afresh whenever that does.
    generator: Generator<'t>,
    search: Search,
    arena: Bump,
    parses: Option<&'t ParseMemo>,
    /// Only read, so it never outgrows one batch.
    foreseen: Option<ParseMemo>,
    pub(super) steering: Arc<Steering>,
    /// Whether to keep the words as each transfer rule left them.
    pub(super) keeps_history: bool,
}

impl<'t> Worker<'t> {
    /// Does some work under the user's steering, which names the words of the texts that the work gives it.
    pub fn steered<R>(&mut self, steering: Steering, work: impl FnOnce(&mut Self) -> R) -> R {
        let usual = std::mem::replace(&mut self.steering, steering.into());
        let result = work(self);
        self.steering = usual;
        result
    }

    pub fn translator(&self) -> &'t Translator {
        self.translator
    }

    /// Takes parses from `parses`, and leaves new ones there.
    pub fn remembering(self, parses: &'t ParseMemo) -> Self {
        Self { parses: Some(parses), ..self }
    }

    /// Parses the texts that are to be translated next all at once, which is quicker. It changes no result.
    pub fn foresee<'x>(&mut self, texts: impl Iterator<Item = &'x str>) {
        let Some(parser) = self.translator.parser() else { return };
        let (mut sentences, mut tokens) = (Vec::<Vec<_>>::new(), Vec::new());
        for text in texts {
            let mut all_tokens = tokenise(text).peekable();
            while self.translator.pair().source.manifest.next_sentence(text, &mut all_tokens, &mut tokens) {
                sentences.push(tokens.iter().map(|token| token.span.of(text)).collect());
            }
        }
        let sentences: Vec<_> = sentences.iter().map(Vec::as_slice).collect();
        self.foreseen = Some(ParseMemo::of(&parser.model, &sentences));
    }

    /// Appends the best translation of `text`. Spaces and line ends between sentences stay as they are.
    pub fn translate_into(&mut self, text: &str, output: &mut String) {
        let rest = self.sentences(text, |gap, mut sentence| {
            *output += gap;
            let path = sentence.best_path();
            *output += &sentence.join(&path, true).text;
        });
        *output += rest;
    }

    /// The best translation of any number of sentences.
    pub fn translate(&mut self, text: &str) -> String {
        let mut output = String::new();
        self.translate_into(text, &mut output);
        output
    }

    /// The words of the best translation before it is revised, as the trainer needs them.
    pub fn draft(&mut self, text: &str) -> Vec<DraftWord> {
        let mut words = Vec::new();
        self.sentences(text, |_, mut sentence| {
            let path = sentence.best_path();
            let (joined, Explainer { pair, graph, .. }) = (sentence.join(&path, false), &sentence.explainer);
            words.extend(draft(pair, &joined.words, &path, graph, &sentence.generator.forms));
        });
        words
    }

    /// Up to `count` distinct translations. The first is that of [`translate`](Self::translate).
    pub fn candidates(&mut self, text: &str, count: usize) -> Vec<ScoredText> {
        let mut sentences = Vec::new();
        let rest = self.sentences(text, |gap, mut sentence| {
            let found = sentence.candidates(count).into_iter();
            sentences.push((
                gap,
                found
                    .map(|r| ScoredText { text: r.joined.text, total: r.total, scores: r.scores })
                    .collect::<Vec<_>>(),
            ));
        });
        let totals: Vec<Vec<_>> = sentences
            .iter()
            .map(|(_, found)| found.iter().map(|candidate| candidate.total).collect())
            .collect();
        let whole = |ranks: Vec<usize>| {
            let mut whole = ScoredText::default();
            for ((gap, found), rank) in sentences.iter().zip(ranks) {
                whole.text.extend([*gap, &found[rank].text]);
                whole.total += found[rank].total;
                whole.scores += &found[rank].scores;
            }
            whole.text += rest;
            whole
        };
        nbest::combine(&totals, count).into_iter().map(whole).collect()
    }

    /// Every stage of the translation, with up to `count` candidates.
    pub fn trace(&mut self, text: &str, count: usize) -> Trace {
        let mut trace = Trace { source: text.into(), ..Default::default() };
        let mut sentences = Vec::new();
        let rest = self.sentences(text, |gap, mut sentence| {
            let found = sentence.candidates(count);
            let found: Vec<_> = found
                .iter()
                .map(|r| sentence.explainer.candidate(r, sentence.generator, sentence.scorer))
                .collect();
            sentences.push((gap, trace.tokens.len(), found));
            trace.sentences.push(extent(sentence.explainer.sentence.tokens));
            trace.tokens.extend(sentence.explainer.tokens(trace.tokens.len()));
        });
        let totals: Vec<Vec<_>> = sentences
            .iter()
            .map(|(.., found)| found.iter().map(|candidate| candidate.total).collect())
            .collect();
        for ranks in nbest::combine(&totals, count) {
            let mut whole = Candidate::default();
            sentences
                .iter()
                .zip(ranks)
                .for_each(|((gap, first_token, found), rank)| whole.append(gap, &found[rank], *first_token));
            whole.text += rest;
            trace.candidates.push(whole);
        }
        trace.structure = trace.find_structure(&self.translator.pair().source.manifest.structure);
        trace
    }

    /// Takes each sentence as far as its search graph, and gives it to `finish` with the text before it.
    /// Returns the text after the last.
    pub(super) fn sentences<'x>(
        &mut self,
        text: &'x str,
        mut finish: impl FnMut(&'x str, Prepared<'_, 't>),
    ) -> &'x str {
        let (translator, pair) = (self.translator, self.translator.pair());
        let (mut all_tokens, mut tokens, mut done_bytes) = (tokenise(text).peekable(), Vec::new(), 0);
        let steering = match translator
            .amended_parses()
            .get(text.trim())
            .filter(|_| self.steering.amendments.is_empty())
        {
            Some(kept) => Steering { amendments: kept.amendments.clone(), ..(*self.steering).clone() }.into(),
            None => self.steering.clone(),
        };
        let (words, mut places) = (steering.words(pair, text), 0..0);
        while pair.source.manifest.next_sentence(text, &mut all_tokens, &mut tokens) {
            places = places.end..places.end + tokens.len();
            let (mut guidance, span) = (steering.guidance(&words, places.clone()), extent(&tokens));
            if let Some(kept) =
                translator.amended_parses().get(span.of(text)).filter(|_| guidance.given.is_empty())
            {
                guidance.given = kept.guidance(&kept.words(pair, span.of(text)), 0..tokens.len()).given;
            }
            let (held, parse) = self.read(text, &tokens, &guidance);
            let readings: Vec<&TokenReadings> = held.iter().map(Arc::as_ref).collect();
            let mut treatments = translator.treatments(&readings);
            guidance.treat(&mut treatments);
            let tagged = tag(pair, &readings, &treatments, &guidance);
            self.arena.reset();
            let mut lattice = Lattice::new(&self.arena, &readings, &treatments, &tagged);
            guidance.pin_senses(&mut lattice);
            let strategy = translator.strategy();
            let parser = translator.parser();
            if let Some(parser) = parser {
                attach(parser, &parse, &mut lattice);
                if strategy.uses_multiword_entries() {
                    merge_multiwords(pair, parser, &mut lattice);
                }
                mark_sides(parser, &mut lattice);
                lattice.sift(&pair.sieve);
            }
            look_up(pair, &mut lattice, strategy.uses_multiword_entries() && parser.is_none());
            if self.keeps_history {
                lattice.begin_history();
            }
            transfer(pair, |rule| strategy.uses_rule(rule) && guidance.uses(rule), &mut lattice);
            if translator.uses(Variant::Reorderings) {
                add_orders(&mut lattice);
            } else if strategy == Strategy::TwoStep {
                keep_one_order(&mut lattice);
            }
            if let Some(table) = translator.gaps() {
                add_gapped_phrases(
                    translator,
                    table,
                    Sentence { text, tokens: &tokens },
                    &readings,
                    &mut lattice,
                );
            }
            if strategy.uses_learned_options() && !translator.models().options.is_empty() {
                add_phrases(translator, Sentence { text, tokens: &tokens }, &readings, &mut lattice);
                guidance.drop_phrases(&mut lattice);
            }
            add_confirmed(translator, &mut lattice);
            let graph = Graph::new(&mut lattice, &mut self.generator, &pair.target, translator.weights());
            let graph = favour_echoes(Sentence { text, tokens: &tokens }, graph, &self.generator);
            let graph = first_step(graph, &mut self.generator, &mut self.search);
            let explainer = Explainer {
                pair,
                sentence: Sentence { text, tokens: &tokens },
                tokens: &readings,
                treatments: &treatments,
                tagged: &tagged,
                parse: parser.map(|parser| (&*parser.model, &parse[..])),
                silent_firings: &lattice.silent_firings,
                history: &lattice.history,
                graph: &graph,
            };
            let sentence = Prepared {
                explainer,
                generator: &mut self.generator,
                search: &mut self.search,
                scorer: translator.scorer(),
            };
            finish(&text[done_bytes..span.start_byte], sentence);
            done_bytes = span.end_byte;
        }
        &text[done_bytes..]
    }

    /// Each token of a text with the reading that the tagger picks, as the trainer needs them.
    pub fn tagged(&mut self, text: &str) -> Vec<TaggedToken> {
        let pair = self.translator.pair();
        let (mut all_tokens, mut tokens, mut found) = (tokenise(text).peekable(), Vec::new(), Vec::new());
        while pair.source.manifest.next_sentence(text, &mut all_tokens, &mut tokens) {
            let (held, _) = self.read(text, &tokens, &Guidance::default());
            let readings: Vec<&TokenReadings> = held.iter().map(Arc::as_ref).collect();
            let treatments = self.translator.treatments(&readings);
            let tagged = tag(pair, &readings, &treatments, &Guidance::default());
            found.extend(
                (0..tokens.len())
                    .map(|i| TaggedToken::new(pair, tokens[i], readings[i], treatments[i], &tagged[i])),
            );
        }
        found
    }

    /// Each token's readings, and the sentence's parse if the pair has a parser.
    fn read(
        &mut self,
        text: &str,
        tokens: &[Token],
        guidance: &Guidance,
    ) -> (Vec<Arc<TokenReadings<'t>>>, Vec<ParsedWord>) {
        let is_full = self.known.is_full();
        if is_full {
            self.known = self.crew.known_tokens();
        }
        if is_full
            || self.generator.choices.len() + self.generator.offers.len() > self.crew.generated_a_worker()
        {
            self.generator = Generator::new(self.translator);
        }
        let (translator, parser) = (self.translator, self.translator.parser());
        let parse = parser.map_or_else(Vec::new, |parser| {
            let forms: Vec<_> = tokens.iter().map(|token| token.span.of(text)).collect();
            match (self.parses, &self.foreseen) {
                _ if !guidance.given.is_empty() => parser.model.parse_given(&forms, &guidance.given),
                (Some(memo), _) => memo.parse(&parser.model, &forms),
                (None, foreseen) => {
                    let known = foreseen.as_ref().and_then(|memo| memo.known(&forms));
                    known.unwrap_or_else(|| parser.model.parse(&forms))
                }
            }
        });
        let read = |(index, token): (usize, &Token)| {
            let role = parser.map(|parser| Role::of(&parser.model, &parse, index));
            self.known.read(translator, token.span.of(text), token.kind, role)
        };
        (tokens.iter().enumerate().map(read).collect(), parse)
    }
}

fn extent(sentence: &[Token]) -> Span {
    (sentence[0].span.start_byte..sentence[sentence.len() - 1].span.end_byte).into()
}
