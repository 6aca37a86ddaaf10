//! The open segment under every strategy, side by side.

use std::sync::Arc;

use egui::{ScrollArea, Ui, accesskit::Role};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Shell;
use crate::eval::metrics::{sentence_bleu, sentence_chrf_plus_plus};
use crate::gui::job::Job;
use crate::gui::keys::Command;
use crate::gui::look::Look;
use crate::gui::phonetic;
use crate::gui::session::Session;
use crate::gui::text::{Editor, Label, Mark};
use crate::gui::theme::{self, palette, size};
use crate::gui::widgets::{chip_ui, header_ui, name, tab_ui, tool, weak_ui};
use crate::pipeline::{Strategy, Translator};
use crate::project::SegmentId;
use crate::text::TaggedText;
use crate::text::tokenise;

const GUTTER: f32 = 20.0;

/// Scores a translation, given its reference first.
type Metric = fn(&str, &str) -> f64;

const METRICS: [(&str, Metric); 2] = [("chrF++", sentence_chrf_plus_plus), ("BLEU", sentence_bleu)];

#[derive(Clone)]
struct Question {
    translator: Arc<Translator>,
    source: String,
    /// Empty if there is none.
    reference: String,
}

struct Answer {
    strategy: Strategy,
    text: String,
    /// By [`METRICS`].
    scores: Option<[f64; 2]>,
}

impl Question {
    fn answers(&self) -> Vec<Answer> {
        let answer = |strategy| {
            let source = TaggedText::parse(&self.source);
            let text = self.translator.with_strategy(strategy).worker().translate(source.text());
            let scores =
                (!self.reference.is_empty()).then(|| METRICS.map(|(_, score)| score(&self.reference, &text)));
            Answer { strategy, text, scores }
        };
        self.translator.distinct_strategies().map(answer).collect()
    }

    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.translator, &other.translator)
            && (&self.source, &self.reference) == (&other.source, &other.reference)
    }
}

#[derive(Default)]
pub struct Comparison {
    typed_references: FxHashMap<SegmentId, String>,
    asked: Option<Question>,
    job: Job<Vec<Answer>>,
    answers: Vec<Answer>,
}

impl Comparison {
    pub fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    /// Stops the work, while the view is not shown.
    pub fn rest(&mut self) {
        self.job.cancel();
        (self.asked, self.answers) = (None, Vec::new());
    }

    pub fn comparison_ui(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session, max_height: f32) {
        if let Some(finished) = self.job.finished() {
            self.answers = finished.map_err(|panic| shell.notices.error(panic)).unwrap_or_default();
        }
        let (segment, look) = (session.segment(), &session.looks.target);
        let confirmed = segment.translation.as_deref().filter(|_| segment.confirmed);
        let typed = self.typed_references.entry(segment.id()).or_default();
        let remark = match (typed.trim(), confirmed) {
            ("", None) => "Confirm the segment or type a reference to see scores",
            ("", Some(_)) => "scored against the confirmed translation",
            _ => "scored against the typed reference",
        };
        header_ui(ui, "Strategies", remark, |ui| {
            shell.button_ui(ui, tool("Hide"), Command::ToggleComparison)
        });
        theme::padded().show(ui, |ui| {
            let (style, hint) = (look.style(size::LISTED), confirmed.and_then(|text| text.lines().next()));
            let editor = Editor::single_line(typed, &style, "Reference").document(segment.id());
            let output = editor.hint(hint.unwrap_or("Reference translation")).show(ui);
            phonetic::allow(ui, &output, typed);
            ui.spacing_mut().item_spacing.x = GUTTER;
            ui.columns(session.translator().distinct_strategies().count(), |columns| {
                for (ui, answer) in columns.iter_mut().zip(&self.answers) {
                    answer_ui(ui, answer, &self.answers, &mut shell.settings.strategy, look, max_height);
                }
            });
        });
        let reference = Some(typed.trim()).filter(|typed| !typed.is_empty()).or(confirmed);
        let question = Question {
            translator: session.translator().clone(),
            source: segment.source.clone(),
            reference: TaggedText::parse(reference.unwrap_or_default()).text().into(),
        };
        if !self.asked.as_ref().is_some_and(|asked| asked.is_same(&question)) {
            self.asked = Some(question.clone());
            self.job.start(ui, move || question.answers());
        }
    }
}

fn answer_ui(
    ui: &mut Ui,
    answer: &Answer,
    all: &[Answer],
    used: &mut Strategy,
    look: &Look,
    max_height: f32,
) {
    let (palette, strategy) = (palette(ui), answer.strategy);
    ui.spacing_mut().item_spacing.x = 4.0;
    if strategy != all[0].strategy {
        ui.painter().vline(
            ui.max_rect().left() - GUTTER / 2.0,
            ui.max_rect().top()..=ui.clip_rect().bottom(),
            (1.0, palette.line),
        );
    }
    let tab = ui.horizontal(|ui| tab_ui(ui, &strategy.title(), strategy == *used)).inner;
    if tab.on_hover_text(format!("{}. Click to use it", strategy.meaning())).clicked() {
        *used = strategy;
    }
    if let Some(scores) = answer.scores {
        ui.horizontal_wrapped(|ui| {
            for (index, (metric, _)) in METRICS.iter().enumerate() {
                let is_best =
                    all.iter().filter_map(|other| other.scores).all(|other| other[index] <= scores[index]);
                let color = if is_best && scores[index] > 0.0 { palette.good } else { palette.weak };
                chip_ui(ui, &format!("{metric} {:.1}", scores[index]), color);
            }
        });
    }
    if answer.text.trim().is_empty() {
        weak_ui(ui, "Nothing to translate");
        return;
    }
    let in_use = all.iter().find(|other| other.strategy == *used).map_or("", |other| &other.text);
    let shared: FxHashSet<_> = tokenise(in_use).map(|token| token.span.of(in_use)).collect();
    let marks: Vec<_> = tokenise(&answer.text)
        .filter(|token| !shared.contains(token.span.of(&answer.text)))
        .map(|token| Mark::new(token.span.range()).color(palette.accent).underline((1.0, palette.accent)))
        .collect();
    let area =
        ScrollArea::vertical().id_salt(strategy).max_height(max_height).min_scrolled_height(max_height);
    area.show(ui, |ui| {
        let style = look.style(size::LISTED);
        let label = ui.add(Label::new(&answer.text, &style).wrap().fill_width().marks(&marks));
        name(&label, Role::Label, &format!("By {strategy}: {}", answer.text));
    });
}
