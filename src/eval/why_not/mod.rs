//! "Why not this?": where a wanted translation was lost, and what would bring it back. See `docs/finding.md`.

mod describe;
mod missing_entries;
mod outscored;
mod unreached;

use std::ops::Range;

use serde::Serialize;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::coverage::fired_rules;
use crate::grammar::rules::Rule;
use crate::grammar::{EntryFields, Pair};
use crate::pipeline::near_misses::NearMiss;
use crate::pipeline::nearest::compared_words;
use crate::pipeline::steering::{Amendment, Pin, Steering};
use crate::pipeline::trace::{Candidate, EntryRef, LearnedRef, RuleRef, TargetWord};
use crate::pipeline::{Trace, Translator};
use crate::text::{Span, Text};

/// The most tokens in a source, and words in a wanted translation.
pub const MAX_WORDS: usize = 250;
/// The most rules that are named for one loss.
const MAX_CULPRITS: usize = 2;

#[derive(Debug, thiserror::Error)]
#[error("this compares up to {MAX_WORDS} words; ask about one sentence at a time")]
pub struct TooLong;

#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    pub translation: String,
    /// Of all that reached the search, the nearest to what was wanted.
    pub nearest: String,
    /// Empty if the translation has the wanted words, punctuation and optional marks aside.
    pub losses: Vec<Loss>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    /// The source words concerned, if any are.
    pub tokens: Range<usize>,
    pub source: String,
    /// The words of the wanted translation that it concerns.
    pub wanted: String,
    pub cause: Cause,
    /// A rule that would have helped.
    pub near_miss: Option<NearMiss>,
    /// The likeliest to help first.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    MissingEntry,
    /// No source word is left to give it, and no rule inserted it.
    NotInserted,
    /// The dictionary gives it for another reading or tag.
    ReadingNotChosen {
        lemma: String,
        pos: String,
    },
    /// Its entry's condition failed, or another entry shut it out.
    SenseNotChosen(Box<EntryRef>),
    /// Without this rule those fire instead, and the translation is this nearer one.
    Rule {
        rule: RuleRef,
        instead: Vec<RuleRef>,
        gives: String,
    },
    /// A rule deleted the word, or gave it another translation.
    Overwritten(RuleRef),
    WordOrder,
    /// The word was asked for with other features than the wanted form has.
    OtherForm {
        written: String,
        asked: String,
        needed: String,
    },
    /// The word's paradigm has no such form.
    NoSuchForm {
        written: String,
        lemma: String,
    },
    /// A word that the wanted translation lacks, and the rule that inserted it if one did.
    Surplus {
        written: String,
        rule: Option<RuleRef>,
    },
    /// The search chose it, and the last pass changed it.
    Corrected {
        after: String,
    },
    /// It lost by so much, and these features count most against it. A beam can lose one that scores better.
    Outscored {
        margin: f32,
        features: Vec<(&'static str, f32)>,
    },
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fix {
    /// An entry of the user's own, which wins.
    Enter(EntryFields),
    Ban(LearnedRef),
    Pin(Pin),
    Amend(Amendment),
    SwitchOff(RuleRef),
    EditRule(RuleRef),
    /// Of a target word.
    EditParadigm {
        lemma: String,
        pos: String,
    },
    DraftRule(Range<usize>),
}

pub fn diagnose(
    translator: &Translator,
    steering: &Steering,
    source: &str,
    wanted: &str,
) -> Result<Diagnosis, TooLong> {
    if [source, wanted].iter().any(|text| crate::text::tokenise(text).nth(MAX_WORDS).is_some()) {
        return Err(TooLong);
    }
    let (pair, mut worker) = (translator.pair(), translator.worker());
    let (trace, nearest, near_misses) = worker.steered(steering.clone(), |worker| {
        (worker.trace(source, 1), worker.nearest(source, wanted), worker.near_misses(source))
    });
    let [best, near] =
        [trace.best(), &nearest.candidate].map(|candidate| Comparison::new(pair, candidate, wanted));
    let near = if near.faults() < best.faults() { &near } else { &best };
    let mut losses = Vec::new();
    if best.faults() > 0 {
        let without = |rule: &RuleRef| {
            let mut steering = steering.clone();
            steering.rules_off.push(rule.name.as_str().into());
            worker.steered(steering, |worker| worker.trace(source, 1))
        };
        losses = culprits(pair, &trace, wanted, near, without);
        losses.extend((near.faults() < best.faults()).then(|| outscored::loss(pair, &trace, near, &best)));
        let inquiry = unreached::Inquiry {
            pair,
            trace: &trace,
            near,
            offered: &nearest.offered,
            near_misses: &near_misses,
        };
        losses.extend(inquiry.losses());
    }
    Ok(Diagnosis { translation: trace.best().text.clone(), nearest: near.candidate.text.clone(), losses })
}

/// The rules without which the translation is as wanted, or has more of the wanted words than `near` has.
fn culprits(
    pair: &Pair,
    trace: &Trace,
    wanted: &str,
    near: &Comparison,
    mut without: impl FnMut(&RuleRef) -> Trace,
) -> Vec<Loss> {
    let (mut fired, mut found): (Vec<&RuleRef>, _) = (Vec::new(), Vec::new());
    for rule in fired_rules(trace) {
        fired.extend((!fired.contains(&rule)).then_some(rule));
    }
    for &rule in &fired {
        let trial = without(rule);
        let tried = Comparison::new(pair, trial.best(), wanted);
        let left = tried.faults();
        if left == 0 || (left < near.faults() && tried.missing.len() < near.missing.len()) {
            let instead =
                trial.best().rules().into_iter().filter(|other| !fired.contains(other)).cloned().collect();
            let cause = Cause::Rule { rule: rule.clone(), instead, gives: trial.best().text.clone() };
            let tokens = trace.best().touched_by(rule).cloned().reduce(hull).unwrap_or_default();
            let fixes = vec![Fix::SwitchOff(rule.clone()), Fix::EditRule(rule.clone())];
            found.push((left, Loss::new(trace, tokens, "", cause, fixes)));
        }
    }
    found.sort_by_key(|(left, _)| *left);
    found.into_iter().take(MAX_CULPRITS).map(|(_, loss)| loss).collect()
}

/// The last few of some rules that are apt, as fixes.
fn rules_to_edit<'r>(
    pair: &Pair,
    rules: impl DoubleEndedIterator<Item = &'r RuleRef>,
    is_apt: impl Fn(&Rule) -> bool,
) -> Vec<Fix> {
    let mut apt: Vec<&RuleRef> = Vec::new();
    for rule in rules.rev().filter(|it| pair.transfer.iter().any(|rule| rule.name == it.name && is_apt(rule)))
    {
        apt.extend((!apt.contains(&rule)).then_some(rule));
    }
    apt.into_iter().take(MAX_CULPRITS).cloned().map(Fix::EditRule).collect()
}

fn hull(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Loss {
    fn new(trace: &Trace, tokens: Range<usize>, wanted: &str, cause: Cause, fixes: Vec<Fix>) -> Self {
        let source = if tokens.is_empty() { "" } else { trace.covered(&tokens) }.into();
        Self { tokens, source, wanted: wanted.into(), cause, near_miss: None, fixes }
    }
}

/// A word that only one of two texts has.
#[derive(Clone, Debug)]
struct Odd<'a> {
    text: &'a str,
    loose: Text,
    span: Span,
    /// Those between the same two shared words have the same number.
    gap: usize,
}

/// How a candidate differs from the wanted translation.
struct Comparison<'a> {
    candidate: &'a Candidate,
    missing: Vec<Odd<'a>>,
    surplus: Vec<Odd<'a>>,
}

impl<'a> Comparison<'a> {
    fn new(pair: &Pair, candidate: &'a Candidate, wanted: &'a str) -> Self {
        let texts = [&*candidate.text, wanted];
        let sides: [(Vec<_>, Vec<_>); 2] =
            texts.map(|text| compared_words(text, pair.target.folding()).unzip());
        let ([mut surplus, mut missing], mut gap) = ([Vec::new(), Vec::new()], 0);
        for change in capture_diff_slices(Algorithm::Myers, &sides[0].1, &sides[1].1) {
            let odd = |side: usize, place: usize| {
                let (span, loose): (Span, &Text) = (sides[side].0[place], &sides[side].1[place]);
                Odd { text: span.of(texts[side]), loose: loose.clone(), span, gap }
            };
            if matches!(change, DiffOp::Equal { .. }) {
                gap += 1;
            } else {
                surplus.extend(change.old_range().map(|place| odd(0, place)));
                missing.extend(change.new_range().map(|place| odd(1, place)));
            }
        }
        Self { candidate, missing, surplus }
    }

    fn faults(&self) -> usize {
        self.missing.len() + self.surplus.len()
    }

    /// The target word behind a surplus one: of several that are written together, the longest.
    fn word_of(&self, surplus: &Odd) -> Option<&'a TargetWord> {
        let there =
            self.candidate.words.iter().filter(|word| overlap(&word.span.range(), &surplus.span.range()));
        there.max_by_key(|word| word.form.len())
    }

    fn is_surplus(&self, word: &TargetWord) -> bool {
        self.surplus.iter().any(|odd| overlap(&word.span.range(), &odd.span.range()))
    }
}
