//! Which of a file's languages or columns are the pair's two.

use std::fmt;

use super::{Contents, ExchangeError, Format};
use crate::formats::language_tag::{self, PairTags, Side};
use crate::grammar::{Language, Pair};
use crate::text::{Text, WritingSystem};

/// How many terms a label's script is judged by.
const SAMPLE: usize = 200;
const LISTED_LABELS: usize = 16;

/// What a file says of the language under a label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    Language(Text),
    Side(Side),
    /// It holds words, but the format has no place to name their language.
    Unnamed,
    /// It may hold anything, so it is used only if it is chosen.
    Other,
}

/// A language tag, a column, a marker or a side of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub name: Text,
    pub(super) naming: Naming,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.naming {
            Naming::Language(tag) if *tag == self.name => f.write_str(&language_tag::describe(tag)),
            Naming::Language(tag) if language_tag::code_by_name(&self.name) == Some(tag.as_str()) => {
                f.write_str(&self.name)
            }
            Naming::Language(tag) => write!(f, "{} = {}", self.name, language_tag::describe(tag)),
            _ => f.write_str(&self.name),
        }
    }
}

/// The labels that the user has named, in place of those that would be taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub source: Option<String>,
    pub target: Option<String>,
}

/// For each side, indexes into the labels, the best first. Neither is empty.
#[derive(Clone, Debug)]
pub struct Sides {
    pub(super) source: Vec<usize>,
    pub(super) target: Vec<usize>,
    /// What was assumed, or looks wrong.
    pub remarks: Vec<String>,
}

impl Sides {
    pub fn first(&self) -> [usize; 2] {
        [self.source[0], self.target[0]]
    }
}

/// The labels that the file itself, or else the user, gives to a side.
pub(super) fn named(labels: &[Label], side: Side, tags: &PairTags, choice: &Choice) -> Vec<usize> {
    let (chosen, other) = match side {
        Side::Source => (&choice.source, &choice.target),
        Side::Target => (&choice.target, &choice.source),
    };
    let is = |label: &Label, name: &str| {
        label.name.trim_start_matches('\\').eq_ignore_ascii_case(name.trim().trim_start_matches('\\'))
    };
    let fit = |label: &Label| match (chosen, &label.naming) {
        (Some(name), _) => is(label, name).then_some(Err(())),
        _ if other.as_ref().is_some_and(|name| is(label, name)) => None,
        (None, Naming::Language(tag)) => tags.side(tag).filter(|fit| fit.0 == side).map(|fit| Ok(fit.1)),
        // After any label that names the language: beside those, `source` tells where a word was found.
        (None, naming) => (*naming == Naming::Side(side)).then_some(Err(())),
    };
    let mut fits: Vec<_> =
        labels.iter().zip(0..).filter_map(|(label, index)| Some((fit(label)?, index))).collect();
    fits.sort();
    let has_language = fits.first().is_some_and(|(fit, _)| fit.is_ok());
    fits.into_iter().filter(|(fit, _)| fit.is_ok() == has_language).map(|(_, index)| index).collect()
}

impl Contents {
    /// Fails, naming what the file has, unless it has both languages or could have.
    pub fn sides(&self, pair: &Pair, choice: &Choice) -> Result<Sides, ExchangeError> {
        let (tags, scripts) = (PairTags::of(pair), self.scripts());
        // Latin is also the script of a new language whose manifest has not been filled in.
        let suits = |label: usize, language: &Language| {
            let own = language.manifest.script;
            own == WritingSystem::LATIN || scripts[label].is_none_or(|script| script == own)
        };
        let candidates = |side, chosen: &Option<String>, language| {
            let named = named(&self.labels, side, &tags, choice);
            if !named.is_empty() {
                return vec![named];
            }
            let could_be = |&label: &usize| {
                chosen.is_none() && self.labels[label].naming == Naming::Unnamed && suits(label, language)
            };
            (0..self.labels.len()).filter(could_be).map(|label| vec![label]).collect()
        };
        let sources = candidates(Side::Source, &choice.source, &pair.source);
        let targets = candidates(Side::Target, &choice.target, &pair.target);
        let mut both = sources.iter().flat_map(|source| targets.iter().map(move |target| (source, target)));
        let Some((source, target)) = both.find(|(source, target)| source[0] != target[0]) else {
            return Err(self.other_languages(pair, &scripts));
        };
        let mut remarks = Vec::new();
        for (index, language, chosen) in
            [(source[0], &pair.source, &choice.source), (target[0], &pair.target, &choice.target)]
        {
            let (label, name) = (&self.labels[index], &language.manifest.name);
            if label.naming == Naming::Unnamed && chosen.is_none() {
                remarks.push(format!(
                    "the file does not name the language under {label}; it is taken as {name}"
                ));
            }
            if let Some(script) = scripts[index].filter(|&script| script != language.manifest.script) {
                let own = language.manifest.script;
                remarks.push(format!(
                    "the words under {} are in {script} script, and the language.ron of {name} says {own}",
                    label.name
                ));
            }
        }
        Ok(Sides { source: source.clone(), target: target.clone(), remarks })
    }

    fn other_languages(&self, pair: &Pair, scripts: &[Option<WritingSystem>]) -> ExchangeError {
        let describe = |(label, script): (&Label, &Option<WritingSystem>)| match (&label.naming, script) {
            (Naming::Unnamed, Some(script)) => format!("{label} (not named, in {script} script)"),
            _ => label.to_string(),
        };
        let found: Vec<_> = self.labels.iter().zip(scripts).take(LISTED_LABELS).map(describe).collect();
        let (found, wanted) = (found.join(", "), [&pair.source, &pair.target].map(|it| &it.manifest.name));
        let wanted = format!("both {} and {} ({})", wanted[0], wanted[1], pair.name);
        self.fault(match self.format {
            _ if found.is_empty() => "it holds no entries; check that this is the right file".into(),
            Format::Csv | Format::Tsv | Format::Xlsx => format!(
                "its first row has {found}, and no columns for {wanted}; add a header row with `source` and `target`, or choose the two columns"
            ),
            _ => format!(
                "it has {found}, and not {wanted}; import it into a project of its own languages, or choose its source and target"
            ),
        })
    }

    /// For each label, the script of most of its first terms.
    fn scripts(&self) -> Vec<Option<WritingSystem>> {
        let mut samples = vec![Vec::new(); self.labels.len()];
        for term in self.senses.iter().flat_map(|sense| &sense.terms) {
            if samples[term.label].len() < SAMPLE {
                samples[term.label].extend(WritingSystem::of(&term.text));
            }
        }
        let commonest = |sample: Vec<WritingSystem>| {
            sample.iter().copied().max_by_key(|script| sample.iter().filter(|other| *other == script).count())
        };
        samples.into_iter().map(commonest).collect()
    }
}
