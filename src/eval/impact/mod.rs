//! What an edit to the lexicons does to a project's segments and tests. See `docs/tests.md`.

mod reach;
mod scores;
mod translations;
mod word_diff;

use std::sync::Arc;

pub use self::reach::{Reach, changed_files};
pub use self::scores::{BANDS, Series};
use self::translations::Translations;
pub use self::word_diff::differing_words;
use super::batch::Meter;
use super::check::is_same_text;
use super::metrics::ChrfReference;
use super::suite::{ListedTest, Standing, Suite};
use crate::grammar::Library;
use crate::pipeline::{Strategy, Translator};
use crate::text::Folding;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Translated under the translator's own strategy.
    Segment,
    /// Translated under the default strategy.
    Test,
}

/// A plain text to translate.
#[derive(Clone, Debug)]
pub struct Case {
    pub kind: Kind,
    /// Its place among those of its kind.
    pub index: usize,
    pub source: Arc<str>,
    /// A confirmed translation, or what a test expects.
    pub reference: Option<Arc<str>>,
}

/// In the order in which they need attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shift {
    Worse,
    Better,
    /// As far from its reference as before.
    Level,
    /// It has no reference.
    Unjudged,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub case: Case,
    pub before: Arc<str>,
    pub after: Arc<str>,
    pub shift: Shift,
    /// The chrF++ before and after, if it has a reference.
    pub scores: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Default)]
pub struct Impact {
    /// The worse ones first.
    pub changes: Vec<Change>,
    /// How many there are, changed or not.
    pub segments: usize,
    pub tests: usize,
    /// How many distinct sources the edit could have touched, and so were translated again.
    pub retranslated: usize,
}

#[derive(Clone, Debug)]
pub struct TestResult {
    pub listed: ListedTest,
    pub found: Arc<str>,
    pub standing: Standing,
}

/// The lexicons at one moment, and what was compiled from them.
#[derive(Clone)]
pub struct Version {
    pub library: Library,
    pub translator: Arc<Translator>,
}

/// What one version gives for the cases that it has been asked about.
pub struct Baseline {
    version: Version,
    segments: Translations,
    tests: Translations,
}

impl Case {
    pub fn of_suite(suite: &Suite) -> impl Iterator<Item = Self> {
        suite.tests.iter().enumerate().map(|(index, ListedTest { test, .. })| Self {
            kind: Kind::Test,
            index,
            source: test.source.as_str().into(),
            reference: Some(test.expected.as_str().into()),
        })
    }
}

impl Change {
    fn new(case: Case, [before, after]: [Arc<str>; 2], folding: &Folding) -> Self {
        let scores = case.reference.as_deref().map(|reference| {
            let prepared = ChrfReference::new(reference);
            let score = |text: &str| match is_same_text(text, reference, folding) {
                true => 100.0,
                false => prepared.stats(text).score(),
            };
            [score(&before), score(&after)]
        });
        let shift = match scores {
            None => Shift::Unjudged,
            Some([before, after]) if after > before => Shift::Better,
            Some([before, after]) if after < before => Shift::Worse,
            Some(_) => Shift::Level,
        };
        Self { case, before, after, shift, scores }
    }
}

impl Impact {
    pub fn count(&self, is_counted: impl Fn(&Change) -> bool) -> usize {
        self.changes.iter().filter(|change| is_counted(change)).count()
    }
}

impl Version {
    pub fn suite(&self) -> Suite {
        Suite::read(&self.library, &self.translator.pair().name)
    }

    fn translator_for(&self, kind: Kind) -> Translator {
        match kind {
            Kind::Segment => Translator::clone(&self.translator),
            Kind::Test => self.translator.with_strategy(Strategy::default()),
        }
    }
}

impl Baseline {
    pub fn new(version: Version) -> Self {
        let [segments, tests] =
            [Kind::Segment, Kind::Test].map(|kind| Translations::new(version.translator_for(kind)));
        Self { version, segments, tests }
    }

    /// Keeps what is known only if the version translates as the last one did.
    pub fn moved_to(self, version: Version) -> Self {
        let is_alike = version.translator.is_set_up_like(&self.version.translator)
            && changed_files(&self.version.library, &version.library).is_empty();
        if is_alike { Self { version, ..self } } else { Self::new(version) }
    }

    /// Translates those that it has not yet.
    pub fn fill(&mut self, cases: &[Case], meter: &Meter) {
        for kind in [Kind::Test, Kind::Segment] {
            self.translations_mut(kind).fill(&sources(cases, kind), meter);
        }
    }

    pub fn translation(&self, case: &Case) -> Option<&Arc<str>> {
        match case.kind {
            Kind::Segment => self.segments.get(&case.source),
            Kind::Test => self.tests.get(&case.source),
        }
    }

    /// The results in the suite's order.
    pub fn run(&mut self, suite: &Suite, meter: &Meter) -> Vec<TestResult> {
        let cases: Vec<_> = Case::of_suite(suite).collect();
        self.fill(&cases, meter);
        let folding = self.version.translator.pair().target.folding();
        let result = |(listed, case): (&ListedTest, &Case)| {
            let found = self.translation(case)?.clone();
            Some(TestResult {
                standing: listed.test.standing(&found, folding),
                listed: listed.clone(),
                found,
            })
        };
        suite.tests.iter().zip(&cases).filter_map(result).collect()
    }

    /// Goes on to the version that an edit made, and tells what that changed.
    pub fn follow(&mut self, version: Version, cases: &[Case], meter: &Meter) -> Impact {
        let (reach, mut impact) = (Reach::between(&self.version, &version), Impact::default());
        for kind in [Kind::Test, Kind::Segment] {
            let translations = self.translations_mut(kind);
            let old = translations.follow(version.translator_for(kind), &reach, &sources(cases, kind), meter);
            let change = |case: &Case| {
                let texts = [old.get(&case.source)?.clone(), translations.get(&case.source)?.clone()];
                let folding = version.translator.pair().target.folding();
                (texts[0] != texts[1]).then(|| Change::new(case.clone(), texts, folding))
            };
            impact.changes.extend(cases.iter().filter(|case| case.kind == kind).filter_map(change));
            impact.retranslated += old.len();
        }
        impact.changes.sort_by_key(|change| (change.shift, change.case.kind == Kind::Test));
        impact.tests = cases.iter().filter(|case| case.kind == Kind::Test).count();
        impact.segments = cases.len() - impact.tests;
        self.version = version;
        impact
    }

    fn translations_mut(&mut self, kind: Kind) -> &mut Translations {
        match kind {
            Kind::Segment => &mut self.segments,
            Kind::Test => &mut self.tests,
        }
    }
}

/// Each once.
fn sources(cases: &[Case], kind: Kind) -> Vec<Arc<str>> {
    let mut seen = rustc_hash::FxHashSet::default();
    let sources = cases.iter().filter(|case| case.kind == kind).map(|case| &case.source);
    sources.filter(|source| seen.insert(*source)).cloned().collect()
}
