//! The dictionary editor.

use std::fs;

use egui::{Key, Modifiers};

use crate::Desk;
use crate::driver::{CTRL, Window};

const CAR: &str = "طوموبيل";
/// No word of any language.
const UNKNOWN: &str = "ضغظوث";

fn retarget(window: &mut Window, target: &str) {
    window.click(&format!("Analysis of {CAR}"));
    window.fill("Entry target", target);
    window.press(Modifiers::NONE, Key::Enter);
}

#[test]
fn a_changed_entry_reaches_every_stage_but_no_confirmed_translation() {
    let (desk, mut window) = Desk::with(&["هادي طوموبيل", CAR]);
    window.click("Confirm");
    let confirmed = desk.saved().segments()[0].clone();
    retarget(&mut window, "حنطور");
    assert!(window.translation().contains("حنطور"));
    assert!(window.shows("Target word حنطور") && window.shows("Candidate 1: حنطور"));
    assert!(window.shows("Your entry طوموبيل → حنطور"));
    window.press(CTRL, Key::ArrowUp);
    assert_eq!(Some(window.translation()), confirmed.translation);
    assert!(desk.machine(CAR).contains("حنطور"), "the edit is on disk");
}

#[test]
fn changes_and_deletions_are_undone_and_redone() {
    let (desk, mut window) = Desk::with(&[CAR]);
    let built_in = window.translation();
    retarget(&mut window, "حنطور");
    window.click("Delete");
    assert!(!window.translation().contains("حنطور") && !window.shows("Save entry"));
    window.press(CTRL, Key::Z);
    assert!(window.translation().contains("حنطور"));
    window.click("Undo");
    assert_eq!((window.translation(), desk.machine(CAR)), (built_in.clone(), built_in));
    assert!(!window.shows("Your entry"));
    window.click("Redo");
    assert!(window.translation().contains("حنطور"));
}

#[test]
fn undo_in_an_editor_leaves_the_dictionary_alone() {
    let (_desk, mut window) = Desk::with(&[CAR]);
    retarget(&mut window, "حنطور");
    window.fill("Source text", "سلام");
    window.press(CTRL, Key::Z);
    assert_eq!(window.text("Source text"), CAR);
    assert!(window.translation().contains("حنطور"));
}

#[test]
fn clicking_an_unknown_word_starts_its_entry() {
    let (_desk, mut window) = Desk::with(&[UNKNOWN]);
    assert!(window.shows("0% known") && !window.shows("100% known"));
    window.click(&format!("Analysis of {UNKNOWN}"));
    assert_eq!(window.text("Entry source"), UNKNOWN);
    window.paste("قلم");
    window.click("Save entry");
    assert!(window.translation().contains("قلم") && window.shows("100% known"));
}

#[test]
fn a_faulty_entry_is_explained_and_not_saved() {
    let (desk, mut window) = Desk::with(&[CAR]);
    window.click(&format!("Analysis of {CAR}"));
    window.fill("Entry weight", "0");
    window.click("Save entry");
    assert!(window.shows("weight must be above 0"));
    assert!(!desk.path("work/lexicons").exists());
}

#[test]
fn leaving_a_changed_entry_saves_it() {
    let (desk, mut window) = Desk::with(&["شريت طوموبيل"]);
    window.click(&format!("Analysis of {CAR}"));
    window.fill("Entry target", "حنطور");
    window.click("Analysis of شريت");
    assert!(desk.machine(CAR).contains("حنطور"));
    assert_ne!(window.text("Entry source"), CAR);
}

#[test]
fn search_takes_either_language_in_any_form() {
    let (_desk, mut window) = Desk::with(&["سلام"]);
    assert!(window.count("Entry ") < 60, "only rows in view are drawn");
    window.press(CTRL, Key::D);
    window.paste("قققق");
    assert!(window.shows("No entry matches"));
    for query in ["بغى", "كيبغيو", "bghit", "أراد", "يريدون", "want"] {
        window.fill("Search the dictionary", query);
        assert!(window.shows("Entry بغى → أراد"), "{query}");
    }
}

#[test]
fn a_words_stems_change_its_forms_and_the_translation() {
    let (_desk, mut window) = Desk::with(&["طوموبيلات"]);
    window.click("Analysis of طوموبيلات");
    window.fill("Entry target", "حنطور");
    window.fill("Word stems", "plural=حناطير");
    assert!(window.shows("Form حناطير"));
    window.click("Save entry");
    assert!(window.translation().contains("حناطير"));
    assert_eq!(window.text("Word stems"), "plural=حناطير");
    window.fill("Word stems", "plurals=x");
    assert!(window.shows("paradigm has a stem `plurals`"));
}

#[test]
fn a_broken_line_is_listed_while_the_rest_works() {
    let (desk, mut window) = Desk::with(&[CAR]);
    let folder = desk.path("work/lexicons/pairs/ary-arb/dictionary");
    fs::create_dir_all(&folder).unwrap();
    fs::write(
        folder.join("mine.tsv"),
        "source\ttarget\tpos\tweight\nطوموبيل\tحنطور\tNOUN\nدار\tبيت\tNOUN\theavy\n",
    )
    .unwrap();
    [false, true].into_iter().for_each(|is_focused| window.0.event(egui::Event::WindowFocused(is_focused)));
    window.settle();
    assert!(window.translation().contains("حنطور"));
    window.press(Modifiers::NONE, Key::F8);
    assert!(window.shows("mine.tsv:3") && window.shows("heavy"));
}
