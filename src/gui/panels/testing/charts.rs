//! How much of the project's text the pair knows, and how near it comes to the references.

use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::Latest;
use super::plots::{bands_ui, history_ui, share_ui};
use crate::eval::coverage::Coverage;
use crate::eval::impact::{Kind, Series};
use crate::gui::look::{counted, grouped};
use crate::gui::notices::sentence;
use crate::gui::session::{Scores, Session};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{caption, empty_ui, strong, trailing_ui};
use crate::pipeline::Translator;

/// Coverage is counted on no more segments than this, evenly spread.
const SAMPLE: usize = 1000;

type Texts = (Arc<Translator>, Arc<[Arc<str>]>);

#[derive(Default)]
pub struct Charts {
    pub(super) coverage: Latest<Texts, Covered>,
}

pub(super) struct Covered {
    coverage: Coverage,
    segments: usize,
    rules: usize,
    unfired: usize,
}

impl Charts {
    pub fn charts_ui(&mut self, ui: &mut Ui, session: &Session) {
        let Some(scores) = session.impacts.scores() else {
            return empty_ui(ui, "Translating the segments…");
        };
        let is_same = |old: &Texts, new: &Texts| Arc::ptr_eq(&old.0, &new.0) && old.1 == new.1;
        self.coverage.follow(ui, (session.translator().clone(), scores.sources.clone()), is_same, cover);
        ScrollArea::vertical().id_salt("charts").auto_shrink(false).show(ui, |ui| {
            theme::padded().show(ui, |ui| {
                match &self.coverage.value {
                    Some(covered) => coverage_ui(ui, covered),
                    None => title_ui(ui, "Coverage", "counting…"),
                }
                scores.series.iter().for_each(|series| series_ui(ui, series, scores));
                if scores.series.is_empty() {
                    title_ui(ui, "Scores", "");
                    ui.weak("Confirm a segment or make a test, and the engine is scored against it.");
                }
            });
        });
    }
}

fn cover((translator, sources): Texts) -> Covered {
    let (pair, mut worker, mut coverage) = (translator.pair(), translator.worker(), Coverage::default());
    let sample = sources.iter().step_by(sources.len().div_ceil(SAMPLE).max(1));
    sample.clone().for_each(|source| coverage.add(&worker.trace(source, 1)));
    let (rules, unfired) = (pair.tagger.len() + pair.transfer.len(), coverage.unfired_rules(pair).len());
    Covered { coverage, segments: sample.len(), rules, unfired }
}

fn title_ui(ui: &mut Ui, title: &str, remark: &str) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(strong(title));
        trailing_ui(ui, |ui| ui.label(caption(remark)));
    });
}

fn coverage_ui(ui: &mut Ui, Covered { coverage, segments, rules, unfired }: &Covered) {
    let (palette, words) = (palette(ui), coverage.words());
    let remark =
        format!("{} in {}", counted(words, "word", "words"), counted(*segments, "segment", "segments"));
    title_ui(ui, "Coverage", &remark);
    share_ui(ui, "In the lexicons", coverage.listed, words, palette.good);
    share_ui(ui, "In the model only", coverage.in_model_only, words, palette.teal);
    share_ui(ui, "Foreign", coverage.foreign, words, palette.violet);
    share_ui(ui, "Unknown words", coverage.unknown(), words, palette.warning);
    share_ui(ui, &format!("Rules fired, of {}", grouped(*rules)), rules - unfired, *rules, palette.accent);
}

fn series_ui(ui: &mut Ui, Series { kind, bands, history }: &Series, scores: &Scores) {
    let title = match kind {
        Kind::Segment => counted(bands.iter().sum(), "confirmed segment", "confirmed segments"),
        Kind::Test => counted(bands.iter().sum(), "test", "tests"),
    };
    title_ui(ui, &format!("Scores of {title}"), &format!("chrF++ {:.1}", history.last().unwrap_or(&0.0)));
    bands_ui(ui, &title, bands);
    if history.len() > 1 {
        let summaries = scores.reports.iter().map(|report| sentence(&report.summary));
        let names: Vec<_> = ["Before these edits".to_owned()].into_iter().chain(summaries).collect();
        history_ui(ui, &title, history, &names);
    }
}
