//! Revise: rewords a finished draft where parallel text shows that translators would.

use std::ops::Range;

use smallvec::SmallVec;

use super::Translator;
use super::correct::{Joined, Sentence, Written};
use super::draft::{DraftWord, clues, draft, draft_key};
use super::forms::{FormId, Forms};
use super::generate::Generator;
use super::graph::Graph;
use super::phrases::is_banned;
use super::scores::{Component, Scores};
use super::trace::{Correction, CorrectionKind};
use crate::model::lm::{LanguageModel, State, WordId};
use crate::model::options::LearnedOption;
use crate::model::revisions::{MAX_REVISED_WORDS, RevisionModel, weight_key};

/// A wording with lower log10 odds against the draft is not put to the language model.
pub const LEAST_ODDS: f32 = -0.8;

/// A shorter sentence is parsed and transferred so surely that revising it spoils more grammar than it mends.
const LEAST_TOKENS: usize = 13;

/// Other words for some of the draft's.
pub(super) struct Revision {
    pub replaces: Range<usize>,
    pub words: SmallVec<[FormId; 4]>,
    /// All that it scores, but for what is counted from the finished text.
    pub scores: Scores,
}

/// Makes the revisions that raise the score, the best first.
pub(super) fn revise(
    sentence: Sentence,
    graph: &Graph,
    path: &[u32],
    generator: &mut Generator,
    joined: &mut Joined,
) {
    let translator = generator.translator;
    let Some(model) = translator.revisions().filter(|_| sentence.tokens.len() >= LEAST_TOKENS) else {
        return;
    };
    let forms = &mut generator.forms;
    let draft = draft(translator.pair(), &joined.words, path, graph, forms);
    let is_allowed = |stretch: &Range<usize>, option: &LearnedOption| {
        !translator.pair().dictionary.has_bans() || {
            let steps = joined.words[stretch.start].steps.start..joined.words[stretch.end - 1].steps.end;
            let edges = path[steps].iter().map(|&step| graph.edge_of(&graph.steps[step as usize]));
            let words: Vec<_> = edges.filter_map(|edge| edge.word).collect();
            let tokens = words.iter().map(|word| word.tokens).reduce(|all, next| all.union(next));
            tokens.is_none_or(|tokens| !is_banned(translator, sentence.covered(tokens), &words, option))
        }
    };
    make_revisions(&propose(model, &draft, is_allowed, forms), translator, forms, joined);
}

/// Of revisions that overlap, the best stands.
pub(super) fn make_revisions(
    proposed: &[Revision],
    translator: &Translator,
    forms: &Forms,
    joined: &mut Joined,
) {
    let gain = |revision: &Revision, taken: &[&Revision]| {
        let (mut scores, replaces) = (revision.scores, &revision.replaces);
        scores[Component::Words] = revision.words.len() as f32 - replaces.len() as f32;
        if let Some(model) = translator.language_model() {
            let context = Context::around(model, &joined.words, taken, replaces, forms);
            context.add(
                joined.words[replaces.clone()].iter().map(|word| word.form),
                -1.0,
                forms,
                &mut scores,
            );
            context.add(revision.words.iter().copied(), 1.0, forms, &mut scores);
        }
        scores.dot(translator.weights())
    };
    let mut ranked: Vec<_> = proposed.iter().map(|it| (gain(it, &[]), it)).filter(|it| it.0 > 0.0).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut taken: Vec<&Revision> = Vec::new();
    for (_, revision) in ranked {
        let place = taken.partition_point(|other| other.replaces.end <= revision.replaces.start);
        let is_free = taken.get(place).is_none_or(|next| next.replaces.start >= revision.replaces.end);
        if is_free && gain(revision, &taken) > 0.0 {
            taken.insert(place, revision);
        }
    }
    let mut shift = 0;
    for revision in taken {
        let start = revision.replaces.start.saturating_add_signed(shift);
        let before = joined.words.len();
        apply(revision, start, forms, joined);
        shift += joined.words.len() as isize - before as isize;
    }
}

fn propose(
    model: &RevisionModel,
    draft: &[DraftWord],
    is_allowed: impl Fn(&Range<usize>, &LearnedOption) -> bool,
    forms: &mut Forms,
) -> Vec<Revision> {
    let mut proposed = Vec::new();
    for stretch in open_stretches(draft) {
        let (words, key) = (&draft[stretch.clone()], draft_key(&draft[stretch.clone()]));
        let mut options = model.options(key).into_iter().flat_map(|record| record.options()).enumerate();
        let Some((_, kept)) = options.next() else { continue };
        let clues = clues(draft, stretch.clone());
        for (number, option) in options {
            let evidence: f32 = clues.iter().map(|&clue| model.weight(weight_key(key, number, clue))).sum();
            let odds = option.statistics.forward - kept.statistics.forward + evidence;
            let breaks_agreement =
                option.statistics.unconfirmed > 0 && words.iter().any(|word| word.controls || word.agrees);
            let leaves_nothing = stretch.len() == draft.len() && option.words().next().is_none();
            if odds < LEAST_ODDS || leaves_nothing || !is_allowed(&stretch, &option) {
                continue;
            }
            let mut scores = Scores::only(Component::Revisions, 1.0);
            scores[Component::RevisionOdds] = odds;
            scores[Component::Disagreement] = f32::from(breaks_agreement);
            scores[Component::Letters] = option.words().flat_map(str::chars).count() as f32
                - words.iter().flat_map(|word| word.text.chars()).count() as f32;
            scores[Component::RevisionLetters] = scores[Component::Letters];
            let mut words: SmallVec<_> = option.words().map(|word| forms.word(word)).collect();
            forms.open_to_sandhi(&mut words, None);
            proposed.push(Revision { replaces: stretch.clone(), words, scores });
        }
    }
    proposed
}

/// Every run of a draft's words that may be revised.
pub fn open_stretches(draft: &[DraftWord]) -> impl Iterator<Item = Range<usize>> {
    (0..draft.len()).flat_map(move |start| {
        let open = draft[start..].iter().take(MAX_REVISED_WORDS).take_while(|word| word.is_open).count();
        (1..=open).map(move |length| start..start + length)
    })
}

/// What the language model sees on either side of some words.
struct Context<'a> {
    model: &'a LanguageModel,
    before: State,
    after: SmallVec<[WordId; 4]>,
    reaches_end: bool,
}

impl<'a> Context<'a> {
    fn around(
        model: &'a LanguageModel,
        words: &[Written],
        taken: &[&Revision],
        stretch: &Range<usize>,
        forms: &Forms,
    ) -> Self {
        let reach = model.order() - 1;
        let at = |position: usize| match taken.iter().find(|it| it.replaces.contains(&position)) {
            Some(revision) if revision.replaces.start == position => &revision.words[..],
            Some(_) => &[],
            None => std::slice::from_ref(&words[position].form),
        };
        let id = |form: &FormId| forms.get(*form).in_model;
        let earlier: SmallVec<[_; 4]> = (0..stretch.start).flat_map(at).rev().take(reach).map(id).collect();
        let start = if earlier.len() < reach { model.begin_sentence() } else { State::default() };
        let after: SmallVec<_> = (stretch.end..words.len()).flat_map(at).take(reach).map(id).collect();
        let before = earlier.iter().rev().fold(start, |state, &word| model.score(&state, word).state);
        Self { model, before, reaches_end: after.len() < reach, after }
    }

    fn add(&self, words: impl Iterator<Item = FormId>, sign: f32, forms: &Forms, scores: &mut Scores) {
        let mut state = self.before;
        for word in words.map(|form| forms.get(form).in_model).chain(self.after.iter().copied()) {
            let scored = self.model.score(&state, word);
            scores[Component::LanguageModel] += sign * scored.log10;
            scores[Component::Unseen] += sign * f32::from(word == WordId::UNKNOWN);
            state = scored.state;
        }
        if self.reaches_end {
            scores[Component::LanguageModel] += sign * self.model.end_sentence(&state).log10;
        }
    }
}

/// The new words lead back to all that the old ones came from. With no new word, a neighbour does.
fn apply(revision: &Revision, start: usize, forms: &Forms, joined: &mut Joined) {
    let replaces = start..start + revision.replaces.len();
    let old = &joined.words[replaces.clone()];
    // A word at the edge may be there already, brought by a neighbour's own revision.
    let form_at = |place: usize| joined.words.get(place).map(|word| word.form);
    let mut words = &revision.words[..];
    if words.first().copied() == form_at(start.wrapping_sub(1)) && words.first() != Some(&old[0].form) {
        words.split_off_first();
    }
    if words.last().copied() == form_at(replaces.end) && words.last() != Some(&old[old.len() - 1].form) {
        words.split_off_last();
    }
    let text = |words: &mut dyn Iterator<Item = FormId>| {
        words.map(|form| forms.get(form).text.as_str()).collect::<Vec<_>>().join(" ")
    };
    joined.corrections.push(Correction {
        before: text(&mut old.iter().map(|word| word.form)),
        after: text(&mut words.iter().copied()),
        kind: CorrectionKind::Revision,
    });
    joined.revision_scores += &revision.scores;
    let whole = old[0].merged(&old[old.len() - 1]);
    joined.words.splice(replaces, words.iter().map(|&form| whole.with_form(form)));
    if let Some(neighbour) = joined.words.get_mut(start.saturating_sub(1)).filter(|_| words.is_empty()) {
        neighbour.steps =
            neighbour.steps.start.min(whole.steps.start)..neighbour.steps.end.max(whole.steps.end);
    }
}
