//! The word that was clicked: amending its tag and arc, pinning its reading or sense, and going to what is behind it.

use egui::{Ui, accesskit::Role};

use crate::gui::look::short_features;
use crate::gui::session::Session;
use crate::gui::spotlight::{Behind, Stages};
use crate::gui::text::{Label, isolate};
use crate::gui::theme::size;
use crate::gui::widgets::{choice_ui, name, tool};
use crate::model::syntax::{FIXED_RELATIONS, SyntaxModel};
use crate::pipeline::steering::{Amendment, Governor, Pin, Pinned};
use crate::pipeline::trace::{EntryRef, ReadingTrace, RuleRef, SyntaxTrace};
use crate::project::notation::Section;

const ROOT: &str = FIXED_RELATIONS[0];

pub fn chosen_word_ui(ui: &mut Ui, stages: &mut Stages, session: &mut Session, token: usize) {
    let (trace, translator) = (stages.trace, session.translator().clone());
    let typed = trace.typed(token);
    ui.spacing_mut().item_spacing.x = 4.0;
    let close = ui.add(tool("×"));
    name(&close, Role::Button, "Close the word");
    if close.clicked() {
        stages.spotlight.chosen = None;
    }
    ui.add(Label::new(typed, &stages.looks.source.style_for(typed, size::LISTED).bold()).extend());
    match trace.tokens[token].syntax.as_ref().zip(translator.models().syntax.as_deref()) {
        Some((syntax, model)) => parse_ui(ui, stages, session, token, syntax, model),
        None => reading_ui(ui, stages, session, token),
    }
    sense_ui(ui, stages, session, token);
    behind_ui(ui, stages, token);
}

fn behind_ui(ui: &mut Ui, stages: &mut Stages, token: usize) {
    let paradigm = |caption: &str, section, lemma: &String, pos: &String| {
        (caption.to_owned(), Behind::Paradigm { section, lemma: lemma.clone(), pos: pos.clone() })
    };
    let (reading, written) =
        (stages.reading(token), stages.words_from(token).filter(|it| it.reading.is_some()));
    let mut places = vec![paradigm("Source paradigm", Section::SourceForms, &reading.lemma, &reading.pos)];
    let target = written.max_by_key(|word| word.form.len());
    places
        .extend(target.map(|word| paradigm("Target paradigm", Section::TargetForms, &word.lemma, &word.pos)));
    let touches = |rule: &&RuleRef| stages.candidate.touched_by(rule).any(|tokens| tokens.contains(&token));
    let rules = reading.rules.iter().chain(stages.candidate.rules().into_iter().filter(touches));
    places
        .extend(rules.map(|rule| (format!("Rule {}", isolate(&rule.name)), Behind::Rule(rule.name.clone()))));
    if let Some((_, behind)) =
        pick_ui(ui, "Open what is behind the word", "Open", places, |(caption, _)| caption.clone())
    {
        stages.open(behind);
    }
}

/// A drop-down list of things, each as `describe` words it. Returns one that was clicked.
fn pick_ui<T>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    mut options: Vec<T>,
    describe: impl Fn(&T) -> String,
) -> Option<T> {
    let texts: Vec<_> = options.iter().map(describe).collect();
    choice_ui(ui, label, shown, 0.0, texts.iter().map(String::as_str)).map(|index| options.swap_remove(index))
}

fn parse_ui(
    ui: &mut Ui,
    stages: &Stages,
    session: &mut Session,
    token: usize,
    syntax: &SyntaxTrace,
    model: &SyntaxModel,
) {
    let (trace, pos) = (stages.trace, &stages.trace.tokens[token].readings[0].pos);
    let blank = Amendment::of(trace.word_ref(token));
    let mut categories: Vec<_> = model.tags().iter().map(|tag| &tag.pos).collect();
    categories.dedup();
    if let Some(pos) = pick_ui(ui, "Part of speech of the word", pos, categories, ToString::to_string) {
        session.amend(Amendment { pos: Some(pos.clone()), ..blank.clone() });
    }
    let mut tags: Vec<_> = model.tags().iter().filter(|tag| tag.pos == pos).map(|tag| &tag.fine).collect();
    tags.dedup();
    if !syntax.penn.is_empty()
        && let Some(tag) = pick_ui(ui, "Tag of the word", &syntax.penn, tags, ToString::to_string)
    {
        session.amend(Amendment { pos: Some(pos.into()), tag: Some(tag.clone()), ..blank.clone() });
    }
    let governor =
        |head: Option<usize>| Some(head.map_or(Governor::Root, |it| Governor::Word(trace.word_ref(it))));
    if syntax.head.is_some() {
        let mut relations: Vec<_> = model.relations().iter().filter(|name| *name != ROOT).collect();
        relations.sort();
        if let Some(name) =
            pick_ui(ui, "Relation of the word", &syntax.relation, relations, ToString::to_string)
        {
            session.amend(Amendment {
                head: governor(syntax.head),
                relation: Some(name.clone()),
                ..blank.clone()
            });
        }
    }
    let describe = |head: &Option<usize>| {
        head.map_or(ROOT.into(), |head| format!("of {} ({})", isolate(trace.typed(head)), head + 1))
    };
    let others = trace.sentence_of(token).filter(|&other| other != token).map(Some);
    let heads = [None].into_iter().chain(others).collect();
    if let Some(head) = pick_ui(ui, "Head of the word", &describe(&syntax.head), heads, describe) {
        session.amend(Amendment { head: governor(head), ..blank.clone() });
    }
    if session.segment().parse.iter().any(|amendment| amendment.word == blank.word)
        && ui.add(tool("Reset")).on_hover_text("Leave this word to the parser again").clicked()
    {
        session.unamend(&blank.word);
    }
}

fn reading_ui(ui: &mut Ui, stages: &Stages, session: &mut Session, token: usize) {
    let describe = |reading: &&ReadingTrace| {
        let features = short_features(&reading.features);
        format!("{} {} {features}", isolate(&reading.lemma), reading.pos).trim_end().to_owned()
    };
    let (shown, readings) = (describe(&stages.reading(token)), &stages.trace.tokens[token].readings);
    if let Some(reading) = pick_ui(ui, "Pin a reading", &shown, readings.iter().collect(), describe) {
        session.pin(Pin { word: stages.trace.word_ref(token), to: Pinned::reading(reading) });
    }
}

fn sense_ui(ui: &mut Ui, stages: &Stages, session: &mut Session, token: usize) {
    let senses: Vec<_> = stages.reading(token).senses.iter().collect();
    let describe = |entry: &&EntryRef| {
        let note = entry.fields.note.split([',', ';']).next().unwrap_or_default();
        format!("→ {} {}", isolate(&entry.fields.target), isolate(note))
    };
    let is_used = |sense: &&&EntryRef| {
        stages
            .words_from(token)
            .filter_map(|word| word.entry.as_ref())
            .any(|used| used.fields == sense.fields)
    };
    let shown = senses.iter().rfind(is_used).map_or("Pin a sense".into(), describe);
    if !senses.is_empty()
        && let Some(entry) = pick_ui(ui, "Pin a sense", &shown, senses, describe)
    {
        session.pin(Pin { word: stages.trace.word_ref(token), to: Pinned::Sense(entry.fields.clone()) });
    }
}
