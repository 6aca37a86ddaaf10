//! Tests, the impact of edits, charts, checks, and starting a new pair.

use std::fs;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use tarjuma::eval::suite::Test;
use tarjuma::project::{Data, Project, Segment};

use crate::Desk;
use crate::driver::{CTRL, Window};

const RULES: &str = "work/lexicons/pairs/xxa-xxb/transfer/more.rules";
const DOUBLING: &str = "rule twice\n  match adjective(ADJ)\n  write adjective adjective\n";

/// On a skeleton, where *lun miko* is *tavu sera*. The third segment is confirmed as the engine has it.
fn desk() -> (Desk, Window) {
    let desk = Desk(tempfile::tempdir().unwrap());
    let mut project = Project::create_for_new_pair(&desk.path("work"), "xxa-xxb", Data::Embedded).unwrap();
    *project.segments_mut() = ["lun miko", "lun", "mikoki", "miko"].map(Segment::new).into();
    project.segments_mut()[2].confirm("tavuki");
    project.segments_mut()[3].confirm("pelu");
    project.save().unwrap();
    let window = desk.open();
    (desk, window)
}

impl Desk {
    fn tests(&self) -> Vec<Test> {
        self.saved().suite().tests.into_iter().map(|listed| listed.test).collect()
    }

    fn write_outside(&self, window: &mut Window, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        [false, true].into_iter().for_each(|is_focused| window.0.event(Event::WindowFocused(is_focused)));
        window.settle();
    }
}

fn retarget(window: &mut Window, target: &str) {
    window.click("Analysis of miko");
    window.fill("Entry target", target);
    window.press(Modifiers::NONE, Key::Enter);
}

fn make_test(window: &mut Window) {
    window.press(CTRL.plus(Modifiers::SHIFT), Key::T);
}

#[test]
fn a_segment_becomes_a_test_whose_changed_result_is_rejected_or_accepted() {
    let (desk, mut window) = desk();
    make_test(&mut window);
    let test = Test::new("lun miko", "tavu sera");
    assert_eq!(desk.tests(), std::slice::from_ref(&test));
    window.press(Modifiers::NONE, Key::F9);
    assert!(window.shows("1 of 1 test passes") && !window.shows("This edit"));

    retarget(&mut window, "pelu");
    window.click("Tests");
    assert!(window.shows("0 of 1 test") && window.shows("1 to review"));
    window.click("Reject");
    assert!(window.shows("0 to review · 1 rejected"));
    assert_eq!(desk.tests(), [test.rejecting("pelu sera")]);
    window.click("Accept");
    assert!(window.shows("1 of 1 test passes"));
    assert_eq!(desk.tests(), [Test::new("lun miko", "pelu sera")]);

    // The entry goes back, though the tests were edited after it.
    window.click("Undo edit");
    assert!(window.translation() == "tavu sera" && window.shows("1 to review"));
    window.click("Remove");
    assert!(window.shows("No tests yet") && desk.tests().is_empty());
    window.press(CTRL, Key::Z);
    assert_eq!(desk.tests().len(), 1);
}

#[test]
fn an_edit_shows_what_it_changed_and_is_undone_from_there() {
    let (desk, mut window) = desk();
    make_test(&mut window);
    retarget(&mut window, "pelu");
    assert!(window.shows("This edit changes 3 of 4 segments and 1 of 1 test: 1 better, 2 worse"));
    window.click("Show");
    assert!(window.shows("peluki") && window.shows("tavuki") && window.shows("chrF++ 100 →"));
    window.click("Undo edit");
    assert_eq!((window.translation().as_str(), desk.machine("miko").as_str()), ("tavu sera", "tavu"));
    assert!(window.shows("2 better, 1 worse") && window.shows("Edit 2 of 2"));
    window.click("Earlier");
    assert!(window.shows("1 better, 2 worse") && !window.shows("Redo edit"));
    window.click("Later");
    window.click("Redo edit");
    window.click("Go to segment 3");
    assert_eq!((window.text("Source text").as_str(), desk.machine("miko").as_str()), ("mikoki", "pelu"));
    window.press(Modifiers::NONE, Key::F4);
    assert!(window.shows("This edit changes 3 of 4"), "the status bar has it while the panel is folded");
}

#[test]
fn a_rule_that_is_saved_in_the_window_shows_its_impact() {
    let (desk, mut window) = desk();
    window.click("Rules");
    window.click("+ New");
    window.fill("Definition", DOUBLING);
    window.click("Save change");
    assert!(window.shows("This edit changes 2 of 4 segments") && desk.machine("lun") == "sera sera");
    window.click("Undo edit");
    assert_eq!(desk.machine("lun"), "sera");
}

#[test]
fn a_change_by_another_program_is_measured_and_taken_back_without_loss() {
    let (desk, mut window) = desk();
    desk.write_outside(&mut window, RULES, DOUBLING);
    assert!(window.shows("This edit changes 2 of 4 segments"));
    window.click("Undo edit");
    assert!(window.translation() == "tavu sera" && !desk.path(RULES).exists());
    assert_eq!(fs::read_to_string(desk.path("work/.tarjuma/set-aside/1-more.rules")).unwrap(), DOUBLING);
    window.click("Undo edit");
    assert_eq!(fs::read_to_string(desk.path(RULES)).unwrap(), DOUBLING);

    let paradigm = "work/lexicons/languages/xxb/morphology.morph";
    let morphology = fs::read_to_string(desk.path(paradigm)).unwrap();
    desk.write_outside(&mut window, paradigm, &morphology.replace("ki ", "na "));
    assert!(window.shows("This edit changes 1 of 4 segments: 1 worse"));
    let later = morphology.replace("ki ", "zo ");
    fs::write(desk.path(paradigm), &later).unwrap();
    window.click("Undo edit");
    assert!(window.shows("has changed again"));
    assert_eq!(fs::read_to_string(desk.path(paradigm)).unwrap(), later);
}

#[test]
fn charts_follow_the_edits_and_checks_find_a_dead_rule() {
    let (desk, mut window) = desk();
    retarget(&mut window, "pelu");
    window.fill("Source text", "lun miko zog");
    window.click("Tests");
    window.click("Charts");
    assert!(window.shows("In the lexicons: 5, 83.3%") && window.shows("Unknown words: 1, 16.7%"));
    assert!(
        window.shows("Scores of 2 confirmed segments") && window.shows("2 confirmed segments edit by edit")
    );
    window.click("Checks");
    assert!(window.shows("An example of `adjective-after-noun` fails: lun miko gives pelu sera"));
    desk.write_outside(&mut window, RULES, &DOUBLING.replace("ADJ", "ADJ Degree=Cmp"));
    assert!(window.shows("`twice` can never fire: no word has Degree=Cmp"));
}

#[test]
fn a_new_pair_is_made_in_the_window_and_translates() {
    let (desk, mut window) = Desk::with(&["سلام"]);
    window.menu("File", "New language pair");
    window.fill("Code of the source language", "eng");
    window.fill("Code of the target language", "Hindi");
    window.fill("Folder of the new pair", desk.path("new").to_str().unwrap());
    window.click("Create");
    assert!(window.shows("eng-hin is built in"));
    window.fill("Code of the source language", "kat");
    window.click("Source script");
    window.0.get_by_label("Georgian").click_accesskit();
    window.settle();
    window.click("Create");
    assert_eq!(
        (window.text("Language pair").as_str(), window.translation().as_str()),
        ("Georgian → Hindi", "tavu sera")
    );
    let manifest = fs::read_to_string(desk.path("new/lexicons/languages/kat/language.ron")).unwrap();
    assert!(manifest.contains("script: \"Georgian\""));
}

#[test]
fn an_earlier_edit_is_undone_and_the_later_ones_stay() {
    let (desk, mut window) = desk();
    let undo_back = |window: &mut Window, steps: usize| {
        window.press(Modifiers::SHIFT, Key::F9);
        (0..steps).for_each(|_| window.click("Earlier"));
        window.click("Undo edit");
    };
    retarget(&mut window, "pelu");
    window.click("Rules");
    for rule in [DOUBLING, "rule again\n  match noun(NOUN)\n  write noun noun\n"] {
        window.click("+ New");
        window.fill("Definition", rule);
        window.click("Save change");
    }
    assert_eq!([desk.machine("lun"), desk.machine("miko")], ["sera sera", "pelu pelu"]);
    undo_back(&mut window, 1);
    assert_eq!([desk.machine("lun"), desk.machine("miko")], ["sera", "pelu pelu"]);
    undo_back(&mut window, 3);
    assert_eq!(desk.machine("miko"), "tavu tavu");
    window.press(CTRL, Key::Z);
    assert_eq!(desk.machine("miko"), "pelu pelu");

    retarget(&mut window, "zog");
    undo_back(&mut window, 6);
    assert!(window.shows("a later edit changed the same thing") && desk.machine("miko") == "zog zog");
}
