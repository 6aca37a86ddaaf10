//! What helps with a translation: the memory, learning, completion, alternatives and phonetic typing.

use std::fs;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::Desk;
use crate::driver::{CTRL, Window};

impl Window {
    fn click_at(&mut self, pos: egui::Pos2) {
        self.0.hover_at(pos);
        for pressed in [true, false] {
            let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
            self.0.event(egui::Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.settle();
    }

    /// What follows `start` in each label that has it.
    fn listed(&self, start: &str) -> Vec<String> {
        use egui_kittest::kittest::NodeT;
        let nodes = self.0.query_all_by_label_contains(start);
        let labels = nodes.filter_map(|node| node.accesskit_node().label().or(node.value()));
        labels.filter_map(|label| Some(label.strip_prefix(start)?.to_owned())).collect()
    }
}

#[test]
fn a_correction_reaches_the_next_segment_and_becomes_an_entry() {
    let text = "I bought a book.\nShe gave me her old book yesterday.\nThe books are on the table.\n";
    let (desk, mut window) = Desk::with_document("a.txt", text);
    assert!(!desk.machine("She gave me her old book yesterday.").contains("पोथी"));
    window.confirm_as("मैंने एक पोथी खरीदी।");
    assert!(window.translation().contains("पोथी"), "{}", window.translation());
    assert!(window.shows("Always translate book as पोथी"));
    window.press(CTRL | Modifiers::SHIFT, Key::A);
    assert!(desk.machine("The books are on the table.").contains("पोथिय"));
    let tests = || fs::read_to_string(desk.path("work/lexicons/pairs/eng-hin/tests.tsv")).unwrap_or_default();
    assert!(tests().contains("I bought a book.\tमैंने एक पोथी खरीदी।"));
    assert_eq!(desk.translations(), ["मैंने एक पोथी खरीदी।", "", ""]);
    window.node("Translation text").focus();
    window.press(CTRL, Key::Z);
    assert!(!desk.machine("I bought a book.").contains("पोथी") && window.shows("Segment 1, confirmed"));
    assert!(!tests().contains("पोथी"));
}

#[test]
fn a_memory_is_imported_matched_searched_and_exported() {
    let (desk, mut window) =
        Desk::with_document("a.txt", "The red lamp is on the small table.\nGood night.\n");
    let units = "The green lamp is on the small table.\tहरा दीपक छोटी मेज़ पर है।\nGood night.\tशब्बा ख़ैर।\n";
    fs::write(desk.path("old.tsv"), units).unwrap();
    window.give_path("Memory", "Import a memory", &desk.path("old.tsv"));
    assert!(window.shows("% match") && window.shows("green → red") && window.shows("100% in segment 2"));
    window.press(CTRL | Modifiers::SHIFT, Key::Num1);
    assert_eq!(window.translation(), "हरा दीपक छोटी मेज़ पर है।");
    window.confirm_as("लाल दीपक छोटी मेज़ पर है।");
    window.press(CTRL, Key::K);
    window.paste("दीपक");
    assert!(window.shows("2 passages"));

    window.press(CTRL | Modifiers::SHIFT, Key::R);
    assert!(
        window.shows("100%, 1, 2,")
            && window.shows("Total, 2, 10,")
            && window.shows("Of 1 confirmed segment")
    );
    window.click("Close");
    window.give_path("Memory", "Export the memory", &desk.path("all.tmx"));
    assert_eq!(fs::read_to_string(desk.path("all.tmx")).unwrap().matches("</tu>").count(), 3);
}

#[test]
fn a_memory_and_a_glossary_are_attached_and_detached() {
    let (desk, mut window) = Desk::with_document("a.txt", "Good night.\nThis is a lamp.\n");
    fs::write(desk.path("shared.tsv"), "Good night.\tशब्बा ख़ैर।\n").unwrap();
    fs::write(desk.path("terms.csv"), "source,target,pos\nlamp,शमादान,NOUN\n").unwrap();
    window.give_path("Memory", "Attach a memory", &desk.path("shared.tsv"));
    window.give_path("Memory", "Attach a glossary", &desk.path("terms.csv"));
    assert!(window.translation() == "शब्बा ख़ैर।" && window.text("Segment 2, machine").contains("शमादान"));
    window.menu("Memory", "Memories and glossaries");
    window.click("Detach");
    window.click("Close");
    assert_eq!(window.translation(), desk.machine("Good night."));
    window.press(CTRL, Key::ArrowDown);
    window.fill("Translation text", "यह एक दीया है।");
    assert!(window.shows("Terms") && window.shows("Warning in segment 2"));
}

#[test]
fn a_prefix_is_completed_by_the_word_or_whole() {
    let (_desk, mut window) = Desk::with_document("a.txt", "The farmer sold his cows in the market.\n");
    let machine = window.translation();
    let words: Vec<_> = machine.split_inclusive(' ').collect();
    window.fill("Translation text", words[0]);
    assert_eq!(window.listed("Completion: "), [words[1..].concat()]);
    window.press(Modifiers::NONE, Key::Tab);
    assert_eq!(window.translation(), words[..2].concat());
    window.press(Modifiers::SHIFT, Key::Enter);
    assert!(window.translation() == machine && !window.shows("Completion: "));
    window.fill("Translation text", "कल ");
    assert!(window.listed("Completion: ")[0].ends_with(words[words.len() - 1]));
}

#[test]
fn a_word_is_swapped_for_an_alternative_by_pointer_or_key() {
    let (_desk, mut window) = Desk::with(&["البنت"]);
    let machine = window.translation();
    window.click_at(window.node("Translation text").rect().right_center() - egui::vec2(20.0, 0.0));
    let listed = window.listed("Alternative ");
    assert!(listed.len() > 1 && listed.iter().all(|word| word.starts_with("ال")), "{listed:?}");
    let other = listed.iter().find(|word| **word != machine).unwrap();
    window.click(&format!("Alternative {other}"));
    assert!(window.translation() == *other && !window.shows("Alternative "));

    window.press(Modifiers::ALT, Key::ArrowDown);
    let second = window.listed("Alternative ").remove(1);
    window.press(Modifiers::NONE, Key::ArrowDown);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.translation(), second);
}

#[test]
fn latin_letters_are_written_in_the_target_script() {
    let (desk, mut window) = Desk::with_document("a.txt", "India has 12 rivers.\n");
    window.press(CTRL, Key::G);
    window.press(CTRL, Key::A);
    window.type_text("bharatt");
    window.press(Modifiers::NONE, Key::Backspace);
    assert_eq!(window.translation(), "भारत");
    window.type_text(" 12 ok");
    window.click("Spelling ok");
    window.type_text(" nam");
    let second = window.listed("Spelling ").remove(1);
    window.press(Modifiers::NONE, Key::ArrowDown);
    window.press(CTRL, Key::Enter);
    assert_eq!(desk.translations(), [format!("भारत 12 ok {second}")]);
}
