//! The Rules and Forms tabs: a search, the definitions that it finds, and the one that is open.

mod code;
mod completion;
mod desk;
mod draft;
mod preview;
mod results;
mod sketch;

use std::ops::Range;
use std::sync::Arc;

use egui::{Panel, Ui};

use self::desk::Desk;
use self::draft::{Departure, Draft, revise};
use self::sketch::Sketch;
use super::{Shell, SideTab};
use crate::grammar::outline::Heading;
use crate::grammar::{Library, PhraseHead};
use crate::gui::job::Job;
use crate::gui::notices::Notices;
use crate::gui::session::Session;
use crate::gui::spotlight::Behind;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{caption, split_ui, strip_ui};
use crate::pipeline::Translator;
use crate::pipeline::near_misses::RuleWord;
use crate::project::notation::{Listed, Section};

const RULES: [Section; 2] = [Section::Transfer, Section::Tagger];
const FORMS: [Section; 2] = [Section::TargetForms, Section::SourceForms];

/// Every definition, as of one state of the lexicons.
struct Catalog {
    translator: Arc<Translator>,
    library: Library,
    listed: Vec<Listed>,
}

impl Catalog {
    fn new(session: &Session) -> Self {
        let (translator, library) = (session.translator().clone(), session.project().library().clone());
        let listed = RULES.iter().chain(&FORMS).flat_map(|it| it.list(translator.pair(), &library)).collect();
        Self { translator, library, listed }
    }

    fn find(&self, section: Section, heading: &Heading) -> Option<&Listed> {
        self.listed.iter().find(|it| it.section == section && it.heading == *heading)
    }

    fn rule(&self, name: &str) -> Option<&Listed> {
        RULES
            .iter()
            .find_map(|&section| self.find(section, &Heading { kind: "rule".into(), name: name.into() }))
    }

    fn free_name(&self, stem: &str) -> String {
        let mut names = (1..).map(|number| format!("{stem}-{number}"));
        names.find(|name| self.listed.iter().all(|it| it.heading.name != *name)).unwrap_or_default()
    }
}

#[derive(Default)]
pub struct NotationPanel {
    /// Made when it is first needed.
    catalog: Option<Arc<Catalog>>,
    rules: Desk,
    forms: Desk,
    /// Counts the drafts opened, so that each has editors of its own.
    drafts_opened: usize,
    awaits_edit: bool,
    finding_words: Job<Vec<RuleWord>>,
}

impl NotationPanel {
    fn drafts(&mut self) -> impl Iterator<Item = &mut Draft> {
        self.rules.draft.iter_mut().chain(&mut self.forms.draft)
    }

    fn desk(&mut self, section: Section) -> &mut Desk {
        if section.is_rules() { &mut self.rules } else { &mut self.forms }
    }

    fn catalog(&mut self, session: &Session) -> Arc<Catalog> {
        self.catalog.get_or_insert_with(|| Catalog::new(session).into()).clone()
    }

    pub fn is_busy(&self) -> bool {
        self.finding_words.is_running()
            || self.rules.draft.iter().chain(&self.forms.draft).any(Draft::is_busy)
    }

    /// Saves what has been typed, as when the user leaves it.
    pub fn keep_changes(&mut self, session: &mut Session) {
        if let Some(catalog) = self.catalog.clone() {
            self.drafts().for_each(|draft| draft.save(session, &catalog));
        }
    }

    fn open(&mut self, session: &mut Session, listed: Listed) -> &mut Draft {
        let (catalog, section) = (self.catalog(session), listed.section);
        self.drafts_opened += 1;
        let desk = self.desk(section);
        let left = desk.draft.take_if(|it| it.listed != listed || listed.heading == Heading::default());
        left.into_iter().for_each(|mut draft| draft.save(session, &catalog));
        (desk.section, desk.reveals_draft) = (usize::from(section == RULES[1] || section == FORMS[1]), true);
        desk.draft.get_or_insert_with(|| Draft::new(listed, &catalog))
    }

    /// Opens what is behind a word. Returns the tab that shows it, if there is one to show.
    pub fn go_to(&mut self, ui: &Ui, session: &mut Session, behind: Behind) -> Option<SideTab> {
        let catalog = self.catalog(session);
        match behind {
            Behind::Sense(_) => None,
            Behind::Rule(name) => {
                catalog.rule(&name).map(|listed| self.open(session, listed.clone())).map(|_| SideTab::Rules)
            }
            Behind::Paradigm { section, lemma, pos } => {
                let pair = catalog.translator.pair();
                let language = if section == Section::SourceForms { &pair.source } else { &pair.target };
                // Of a phrase, it is the head that inflects.
                let is_last = language.manifest.phrase_head == PhraseHead::Last;
                let lemma =
                    if is_last { lemma.rsplit(' ').next() } else { lemma.split(' ').next() }?.to_owned();
                let lexeme = language.lexeme(&lemma, pair.inventory.find_pos(&pos)?, &Default::default());
                let parts = language.morphology.parts_of(&lexeme);
                let (kind, name) = parts
                    .iter()
                    .find(|(kind, _)| *kind == "slot")
                    .filter(|_| parts.len() <= 3)
                    .or(parts.get(1))
                    .or(parts.first())?;
                let listed =
                    catalog.find(section, &Heading { kind: (*kind).into(), name: (*name).into() })?;
                let draft = self.open(session, listed.clone());
                (draft.lemma, draft.pos) = (lemma, pos);
                Some(SideTab::Forms)
            }
            Behind::NewRule(tokens) => {
                self.sketch(ui, session, tokens);
                Some(SideTab::Rules)
            }
        }
    }

    /// Leaves a rule out for good.
    pub fn switch_off(&mut self, session: &mut Session, name: &str) {
        let catalog = self.catalog(session);
        if let Some(listed) = catalog.rule(name) {
            revise(
                session,
                &catalog,
                listed,
                &format!("{}\n  off\n", listed.text.trim_end()),
                "switched off",
            );
        }
    }

    fn sketch(&mut self, ui: &Ui, session: &Session, tokens: Range<usize>) {
        let (translator, source, steering) =
            (session.translator().clone(), session.segment().engine_text(), session.steering());
        self.finding_words.start(ui, move || {
            let words = translator.worker().steered(steering, |worker| worker.rule_words(&source));
            let is_wanted = |word: &RuleWord| {
                word.tokens.clone().any(|token| tokens.contains(&token)) && word.pos != "PUNCT"
            };
            words.into_iter().filter(is_wanted).take(sketch::MAX_WORDS).collect()
        });
    }

    /// Keeps the lists and the drafts in step with the lexicons. Returns whether there is something new to show.
    pub fn end_frame(&mut self, ui: &Ui, session: &mut Session, notices: &mut Notices) -> bool {
        let Some(mut catalog) = self.catalog.clone() else { return false };
        self.awaits_edit |=
            session.is_editing_lexicons() || !Arc::ptr_eq(&catalog.translator, session.translator());
        let mut is_new = self.awaits_edit && !session.is_editing_lexicons();
        if is_new {
            (self.awaits_edit, self.catalog) = (false, None);
            catalog = self.catalog(session);
            for desk in [&mut self.rules, &mut self.forms] {
                desk.found = None;
                desk.draft.take_if(|draft| !draft.follow(&catalog));
            }
        }
        match self.finding_words.finished() {
            Some(Ok(words)) if words.is_empty() => {
                notices.news = "Select some source words to draft a rule from".into()
            }
            Some(Ok(words)) => {
                let sketch = Sketch::new(catalog.free_name("my-rule"), words);
                let draft = self.open(session, Section::Transfer.blank(catalog.translator.pair()));
                (draft.text, draft.sketch, is_new) = (sketch.text(), Some(sketch), true);
            }
            Some(Err(panic)) => notices.error(panic),
            None => {}
        }
        self.drafts().fold(is_new, |is_new, draft| draft.refresh(ui, session, &catalog, notices) || is_new)
    }

    /// `selected` are the tokens that a new rule would be drafted from.
    pub fn notation_ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        session: &mut Session,
        tab: SideTab,
        selected: Range<usize>,
    ) {
        let (catalog, sections) = (self.catalog(session), if tab == SideTab::Rules { RULES } else { FORMS });
        let section = sections[self.desk(sections[0]).section];
        if self.desk(section).search_ui(ui, shell, session, sections) {
            if section == Section::Transfer && !selected.is_empty() {
                self.sketch(ui, session, selected);
            } else {
                let text = match section {
                    Section::Transfer => {
                        format!("rule {}\n  match word(NOUN)\n  write word\n", catalog.free_name("my-rule"))
                    }
                    Section::Tagger => {
                        format!("rule {}\n  match (NOUN)\n  weight 1\n", catalog.free_name("my-rule"))
                    }
                    _ => format!("slot {}\n  -  Number=Sing\n", catalog.free_name("my-slot")),
                };
                self.open(session, section.blank(catalog.translator.pair())).text = text;
            }
        }
        let (drafts_opened, mut list, mut wanted) = (self.drafts_opened, None, None);
        let desk = self.desk(section);
        if let Some(draft) = &mut desk.draft {
            let [upper, mut lower] = split_ui(ui, "definition", 0.17 * ui.available_height());
            list = Some(upper);
            match lower.push_id(drafts_opened, |ui| draft.draft_ui(ui, session, &catalog)).inner {
                Some(Departure::To(heading)) => wanted = catalog.find(draft.listed.section, &heading),
                Some(Departure::Close) => {
                    desk.draft.take().into_iter().for_each(|mut it| it.save(session, &catalog))
                }
                None => {}
            }
        } else {
            let hint = if section.is_rules() {
                "Select source words, then New, to draft a rule by dragging."
            } else {
                "Click a word in any stage, then its paradigm."
            };
            Panel::bottom("definition hint").frame(theme::surface(palette(ui).chrome)).show(ui, |ui| {
                strip_ui(ui, 32.0, |ui| ui.label(caption(hint)));
            });
        }
        let word =
            desk.draft.as_ref().filter(|_| wanted.is_some()).map(|it| (it.lemma.clone(), it.pos.clone()));
        if let Some(listed) = desk.list_ui(list.as_mut().unwrap_or(ui), &catalog, section).or(wanted) {
            let draft = self.open(session, listed.clone());
            (draft.lemma, draft.pos) = word.unwrap_or_default();
        }
    }
}
