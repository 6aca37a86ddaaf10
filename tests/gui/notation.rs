//! The Rules and Forms tabs.

use std::fs;

use egui::{Event, Key, Modifiers};
use tarjuma::grammar::EntryFields;

use crate::Desk;
use crate::driver::{CTRL, Window};

const RULES: &str = "work/lexicons/pairs/ary-arb/transfer/user.rules";
const SWAP: &str = "rule swap\n  note First\n  match n(NOUN) a(ADJ)\n  write a n\n";
const SOURCE: &str = "طوموبيل زوينة";

impl Desk {
    pub fn write_rules(&self, text: &str) {
        fs::create_dir_all(self.path(RULES).parent().unwrap()).unwrap();
        fs::write(self.path(RULES), text).unwrap();
    }

    fn rules(&self) -> String {
        fs::read_to_string(self.path(RULES)).unwrap_or_default()
    }
}

impl Window {
    fn type_in(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    fn change(&mut self, from: &str, to: &str) {
        let text = self.text("Definition");
        assert!(text.contains(from), "{text}");
        self.fill("Definition", &text.replacen(from, to, 1));
    }

    pub fn come_back(&mut self) {
        [false, true].into_iter().for_each(|is_focused| self.0.event(Event::WindowFocused(is_focused)));
        self.settle();
    }
}

#[test]
fn a_rule_is_checked_run_and_completed_as_it_is_typed_and_saved_only_when_asked() {
    let (desk, mut window) = Desk::with(&[SOURCE, "سلام", "دار كبيرة"]);
    let before = window.translation();
    window.click("Rules");
    window.click("+ New");
    window.fill("Definition", "rule swap\n  match n(NOUN) a(ADJECTIVE)\n  write a n");
    assert!(window.shows("Line 2: no word has the part of speech `ADJECTIVE`"));
    window.fill("Definition", "rule swap\n  write a n\n  example سلام => وداعا\n  match n(NOUN) a(");
    window.type_in("AD");
    assert!(window.shows("Complete as ADV"));
    window.press(Modifiers::NONE, Key::Enter);
    window.type_in(")");
    assert!(window.text("Definition").ends_with("a(ADJ)") && !window.shows("Line "));
    assert!(window.shows("Examples: 0 of 1 pass") && window.shows("Fires on 2 of 3 segments"));
    window.click("Add as example");
    assert!(window.shows("Examples: 1 of 2 pass"));
    assert!(window.translation() == before && desk.rules().is_empty());

    window.click("Save change");
    assert!(window.translation() != before && window.translation() == desk.machine(SOURCE));
    assert!(window.shows("Your rule swap"));
    window.click("Fires on segment 3");
    assert_eq!(window.text("Source text"), "دار كبيرة");
    window.click("Undo");
    assert_eq!(desk.machine(SOURCE), before);
}

#[test]
fn a_rule_is_drafted_from_the_selected_words_by_dragging() {
    let (desk, mut window) = Desk::with(&[SOURCE]);
    let before = window.translation();
    window.click("Source text");
    window.press(CTRL, Key::A);
    window.click("Rules");
    window.click("+ New");
    window.drag("Match زوين", "Write طوموبيل");
    window.click("Match طوموبيل");
    assert_eq!(
        window.text("Definition"),
        "rule my-rule-1\n  match noun(NOUN \"طوموبيل\") adj(ADJ)\n  write adj noun\n"
    );
    window.click("Save change");
    assert_eq!(desk.machine(SOURCE).split(' ').next_back(), before.split(' ').next());
}

#[test]
fn a_change_to_a_built_in_rule_lies_over_it_and_can_be_taken_off() {
    let (desk, mut window) = Desk::with(&["ما لقاتش"]);
    let before = window.translation();
    window.click("Switch off negated-past");
    let without = window.translation();
    window.click("Keep off");
    assert!(without != before && desk.machine("ما لقاتش") == without && !window.shows("End trial"));
    window.click("Rules");
    window.click("Your rule negated-past");
    window.click("Restore built-in");
    assert!(window.translation() == before && desk.rules().is_empty() && window.shows("built in, "));
}

#[test]
fn a_paradigm_shows_its_new_forms_and_only_the_changed_block_is_kept() {
    let desk = Desk::on("eng-hin", &["in the caves"]);
    // No learned phrase covers the user's own entry.
    desk.saved().add_entry(&EntryFields::from_cells(["cave", "गुफा", "NOUN", "", "", "", ""])).unwrap();
    let mut window = desk.open();
    window.click("Source word caves");
    window.menu("Open what is behind the word", "Target paradigm");
    window.change("ं  stem", "न  stem");
    assert!(window.shows("New form गुफाओन") && window.shows("Would give गुफाओन में"));
    window.click("Save change");
    assert_eq!(window.translation(), "गुफाओन में");
    let overlay = fs::read_to_string(desk.path("work/lexicons/languages/hin/morphology/user.morph")).unwrap();
    assert_eq!(overlay, window.text("Definition"));
    assert_eq!(desk.machine("in the caves"), "गुफाओन में");
}

#[test]
fn another_editors_change_is_merged_with_what_is_being_typed() {
    let desk = Desk::closed(&[SOURCE]);
    desk.write_rules(SWAP);
    let mut window = desk.open();
    window.click("Rules");
    window.click("Your rule swap");
    window.change("write a n", "write a");
    desk.write_rules(&SWAP.replace("First", "Second"));
    window.come_back();
    assert_eq!(window.text("Definition"), SWAP.replace("First", "Second").replace("a n\n", "a\n"));

    // This one the window has not seen when it saves.
    desk.write_rules(&SWAP.replace("First", "Second").replace("write a n", "write n"));
    window.click("Save change");
    let saved = desk.rules();
    assert!(saved.contains("\n  write a\n") && saved.contains("#   write n\n"), "{saved}");
    assert!(window.text("Definition") == saved && window.shows("Another editor changed the same lines"));
}

#[test]
fn what_was_typed_is_saved_on_leaving_even_if_it_is_faulty() {
    let desk = Desk::closed(&[SOURCE]);
    desk.write_rules(SWAP);
    let mut window = desk.open();
    window.click("Rules");
    window.click("Your rule swap");
    window.change("write a n", "write a (");
    window.press(CTRL, Key::Q);
    assert!(desk.rules().contains("write a ("));
}
