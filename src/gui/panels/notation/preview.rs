//! What a definition would do if it were saved as it stands.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::eval::check::{Verdict, run_examples_of};
use crate::eval::coverage::fired_rules;
use crate::grammar::{Diagnostic, GrammarError, Language, Library, Location};
use crate::gui::look::short_features;
use crate::pipeline::near_misses::Obstacle;
use crate::pipeline::{Translator, engine_text};
use crate::project::notation::{Listed, Section};
use crate::project::{Segment, SegmentId};
use crate::text::TaggedText;

#[derive(Clone)]
pub struct Question {
    pub translator: Arc<Translator>,
    pub listed: Listed,
    pub text: String,
    /// The open segment's.
    pub source: String,
    /// The word whose forms to show. With none, one that the definition bears on is found.
    pub lemma: String,
    pub pos: String,
}

pub struct Preview {
    pub translator: Arc<Translator>,
    /// Of the rule, as the text now names it.
    pub name: String,
    /// Those in the text, by its own lines.
    pub faults: Vec<Diagnostic>,
    /// Those that it causes in other places.
    pub damage: Vec<Diagnostic>,
    pub examples: Vec<Example>,
    pub translation: String,
    pub fires: bool,
    pub obstacle: Option<Obstacle>,
    pub forms: Option<Forms>,
}

pub struct Example {
    pub source: String,
    pub expected: String,
    pub found: String,
    pub passed: bool,
}

pub struct Forms {
    pub lemma: String,
    pub pos: String,
    /// Its class, its paradigm and the paradigm's slots, each as a kind of block and a name.
    pub parts: Vec<(&'static str, String)>,
    pub rows: Vec<FormRow>,
}

pub struct FormRow {
    pub features: String,
    pub form: String,
    pub is_new: bool,
}

impl Question {
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.translator, &other.translator)
            && (&self.text, &self.source, &self.lemma) == (&other.text, &other.source, &other.lemma)
    }

    pub fn preview(&self, library: &Library) -> Result<Preview, GrammarError> {
        let revision = self.listed.revision(&self.text, library);
        // Tried as the user's, a built-in rule would bind where it now does not.
        let is_changed = self.text != self.listed.text;
        let translator = if is_changed {
            self.translator.rebuilt(&revision.tried_on(library))?.into()
        } else {
            self.translator.clone()
        };
        let comments = self.listed.text.lines().take_while(|line| line.starts_with('#')).count();
        let (file, lines_before) = if is_changed {
            (revision.file_name(), revision.lines_before)
        } else {
            (&*self.listed.location.file, (self.listed.location.line as usize).saturating_sub(1 + comments))
        };
        let own_line = |place: &Location| {
            let line = (place.line as usize).checked_sub(lines_before).filter(|_| *place.file == *file);
            line.filter(|line| (1..=self.text.lines().count()).contains(line))
        };
        let (pair, known) = (translator.pair(), &self.translator.pair().diagnostics);
        let (mut faults, mut damage) = (Vec::new(), Vec::new());
        for fault in &pair.diagnostics {
            match own_line(&fault.location) {
                Some(line) => faults.push(Diagnostic {
                    location: Location { line: line as u32, ..Location::default() },
                    ..fault.clone()
                }),
                None if known.iter().all(|known| known.message != fault.message) => {
                    damage.push(fault.clone())
                }
                None => {}
            }
        }
        let rule = pair.tagger.iter().chain(&pair.transfer).find(|rule| own_line(&rule.location).is_some());
        let name = rule.map(|rule| rule.name.to_string()).unwrap_or_default();
        let outcomes = run_examples_of(&translator, |rule| own_line(&rule.location).is_some());
        let examples = outcomes.into_iter().map(|outcome| Example {
            source: outcome.example.source.clone(),
            expected: outcome.example.expected.clone(),
            found: outcome.found,
            passed: outcome.verdict == Verdict::Passed,
        });
        let (examples, mut worker) = (examples.collect(), translator.worker());
        let trace = worker.trace(&self.source, 1);
        let fires = fired_rules(&trace).any(|rule| rule.name == name);
        let misses = if rule.is_some() && !fires {
            worker.near_misses_of(&self.source, |rule| rule.name == name)
        } else {
            Vec::new()
        };
        drop(worker);
        Ok(Preview {
            obstacle: misses.into_iter().next().map(|miss| miss.obstacle),
            translation: trace.best().text.clone(),
            forms: self.forms(&translator),
            translator,
            name,
            faults,
            damage,
            examples,
            fires,
        })
    }

    fn language<'t>(&self, translator: &'t Translator) -> Option<&'t Language> {
        match self.listed.section {
            Section::SourceForms => Some(&translator.pair().source),
            Section::TargetForms => Some(&translator.pair().target),
            Section::Transfer | Section::Tagger => None,
        }
    }

    fn forms(&self, translator: &Translator) -> Option<Forms> {
        let (language, heading) = (self.language(translator)?, &self.listed.heading);
        let (morphology, inventory) = (&language.morphology, &translator.pair().inventory);
        let bears_on =
            |lexeme: &Arc<_>| morphology.parts_of(lexeme).contains(&(&heading.kind, &heading.name));
        let lemma = language.folding().lemma(self.lemma.trim());
        let lexeme = if lemma.is_empty() {
            language.lexicon.iter().find(|lexeme| bears_on(lexeme))?.clone()
        } else {
            let rank = |lexeme: &Arc<_>| (!bears_on(lexeme), inventory.pos_name(lexeme.pos) != self.pos);
            let inferred = inventory
                .pos_names()
                .filter_map(|pos| inventory.find_pos(pos))
                .map(|pos| morphology.infer(&lemma, pos).into());
            language
                .lexicon
                .with_lemma(&lemma)
                .cloned()
                .min_by_key(rank)
                .or_else(|| inferred.min_by_key(rank))?
        };
        let table = |translator: &Translator| {
            let (language, inventory) = (self.language(translator)?, &translator.pair().inventory);
            let lexeme = language.lexeme(&lexeme.lemma, lexeme.pos, &lexeme.features);
            let row = |form: crate::grammar::morphology::Form| {
                (
                    short_features(&inventory.describe(&form.features.without(lexeme.features.present()))),
                    form.text,
                )
            };
            Some(language.morphology.all_forms(&lexeme).into_iter().map(row).collect::<Vec<_>>())
        };
        let saved: rustc_hash::FxHashSet<_> = table(&self.translator)?.into_iter().collect();
        let row = |row| {
            let is_new = !saved.contains(&row);
            FormRow { features: row.0, form: row.1.into(), is_new }
        };
        Some(Forms {
            lemma: lexeme.lemma.to_string(),
            pos: inventory.pos_name(lexeme.pos).into(),
            parts: morphology
                .parts_of(&lexeme)
                .into_iter()
                .map(|(kind, name)| (kind, name.to_owned()))
                .collect(),
            rows: table(translator)?.into_iter().map(row).collect(),
        })
    }
}

/// Tells a search that nobody waits for it any more, by being dropped.
#[derive(Default)]
pub struct Interest(Arc<AtomicBool>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Preview {
    /// The work of finding the segments in whose best translation the rule has a part.
    pub fn firings(
        &self,
        segments: &[Segment],
        interest: &Interest,
    ) -> impl FnOnce() -> Vec<SegmentId> + use<> {
        let (translator, name, is_dropped) = (self.translator.clone(), self.name.clone(), interest.0.clone());
        let sources: Vec<_> = segments.iter().map(|segment| (segment.id(), segment.source.clone())).collect();
        move || {
            let mut worker = translator.worker();
            let wanted = sources.iter().take_while(|_| !is_dropped.load(Ordering::Relaxed));
            let firing = wanted.filter(|(_, source)| {
                let trace = worker.trace(&engine_text(&TaggedText::parse(source)), 1);
                fired_rules(&trace).any(|rule| rule.name == name)
            });
            firing.map(|(id, _)| *id).collect()
        }
    }
}
