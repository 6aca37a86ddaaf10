//! Analyses, links and candidates.

use egui::{Key, Rect, Shape};
use egui_kittest::kittest::Queryable;

use crate::driver::{CTRL, Window};
use crate::{Desk, SIZE};

const SENTENCE: &str = "شريت طوموبيل زوينة";

#[test]
fn a_newcomer_sees_a_translated_example_at_every_stage() {
    let home = tempfile::tempdir().unwrap();
    let window = Window::open(home.path(), None, SIZE);
    let (source, translation) = (window.text("Source text"), window.translation());
    assert!(!source.is_empty() && !translation.is_empty() && source != translation);
    assert_eq!(window.count("Analysis of"), tarjuma::text::tokenise(&source).count());
    assert!(window.shows("Target word") && window.shows("Language model score of"));
    assert!(window.shows(&format!("Candidate 1: {translation}")));
    assert!(window.shows("% known") && window.shows("Saved"));
}

#[test]
fn every_stage_follows_the_source_and_runs_right_to_left() {
    let (desk, mut window) = Desk::with(&["سلام"]);
    window.fill("Source text", SENTENCE);
    assert_eq!(window.translation(), desk.machine(SENTENCE));
    for stage in ["Analysis of", "Source word"] {
        let left = |word| window.node(&format!("{stage} {word}")).rect().left();
        assert!(SENTENCE.split(' ').map(left).is_sorted_by(|first, second| first > second));
    }
    assert!(!window.shows("Analysis of سلام"));
}

#[test]
fn a_candidate_shows_its_links_when_chosen_and_is_taken_by_its_key() {
    let (desk, mut window) = Desk::with(&[SENTENCE]);
    let trace = desk.saved().translator().unwrap().worker().trace(SENTENCE, 9);
    let (first, second) = (&trace.candidates[0], &trace.candidates[1]);
    window.click(&format!("Candidate 2: {}", second.text));
    assert!(second.words.iter().all(|word| window.shows(&format!("Target word {}", word.form))));
    assert_eq!(window.translation(), first.text);
    window.press(CTRL, Key::Num2);
    assert_eq!(window.translation(), second.text);
    assert!(window.shows("Segment 1, edited"));
}

#[test]
fn pointing_at_a_word_lights_it_in_every_stage() {
    let (desk, mut window) = Desk::with(&[SENTENCE]);
    let fill = |window: &Window, place: Rect| {
        window.0.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Rect(shape)
                if shape.rect.center().distance(place.center()) < 1.0 && shape.fill.a() > 0 =>
            {
                Some(shape.fill)
            }
            _ => None,
        })
    };
    let trace = desk.saved().translator().unwrap().worker().trace(SENTENCE, 1);
    let target = trace.best().words.iter().find(|word| word.tokens == (1..2)).unwrap();
    let labels = [
        "Analysis of طوموبيل",
        "Source word طوموبيل",
        &format!("Target word {}", target.form),
        "Analysis of شريت",
    ];
    let fills = |window: &Window| labels.map(|label| fill(window, window.node(label).rect()));
    let before = fills(&window);
    window.node(labels[2]).hover();
    window.settle();
    let [analysis, source, target, other] = fills(&window);
    assert!(analysis != before[0] && analysis == source && source == target);
    assert_eq!(other, before[3]);
}

#[test]
fn sixty_words_fit_a_small_window() {
    let desk = Desk::closed(&[&[SENTENCE; 20].join(" ")]);
    let window = Window::open(&desk.path("home"), Some(&desk.path("work")), [1280.0, 720.0]);
    let screen = window.0.ctx.content_rect();
    for label in ["Source text", "Translation text", "Confirm", "Analysis of شريت", "Source word شريت"]
    {
        assert!(screen.contains_rect(window.node(label).rect()), "{label}");
    }
    let candidates = window.node("Candidates").rect().left();
    assert!(window.0.query_all_by_label_contains("Analysis of").all(|word| word.rect().right() < candidates));
    assert_eq!(window.count("Analysis of"), 60);
}

#[test]
fn awkward_sources_are_shown_and_kept() {
    let (desk, mut window) = Desk::with(&["سلام"]);
    for source in [
        " ",
        "مزيان 👍 بزاف",
        "هذا ٰ بيت",
        "خوش\u{200c}حال",
        "https://example.org/a?b=1 <b>3</b>",
        "ما",
        "؟\n\n!",
    ] {
        window.fill("Source text", source);
        assert_eq!(desk.sources(), [source]);
        assert_eq!(window.translation(), desk.machine(source));
    }
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let (_desk, mut window) = Desk::with(&[SENTENCE]);
    window.click("Analysis of طوموبيل");
    window.click("Source text");
    window.0.run_steps(60);
    assert_eq!(
        window.0.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay,
        std::time::Duration::MAX
    );
}

#[test]
fn a_parsed_source_shows_its_arcs_and_its_links_written_out() {
    let source = "The boy reads a book";
    let desk = Desk::on("eng-hin", &[source]);
    let mut window = desk.open();
    assert!(window.shows("boy is nsubj of reads") && window.shows("reads, tagged VBZ"));
    let trace = desk.saved().translator().unwrap().worker().trace(source, 1);
    assert!(window.shows(&trace.written_links(trace.best()).replace('∅', "Ø")));
    window.click("Tree");
    assert!(!window.shows("nsubj of"));
}
