//! Clauses, amended parses and trials.

use egui::Key;

use crate::Desk;
use crate::driver::CTRL;

#[test]
fn a_complex_sentence_shows_each_clause_split_translated_and_joined() {
    let desk = Desk::on("eng-hin", &["Meena said that the boy came"]);
    let mut window = desk.open();
    assert!(
        window.shows("NP: the boy")
            && window.shows("name: Meena")
            && window.shows("2 noun: that the boy came")
    );
    window.click("Clauses");
    assert!(
        window.shows("Split clause 1: Meena said [2]") && window.shows("Split clause 2: that the boy came")
    );
    assert!(window.shows("Translated clause 2: कि"));
    assert!(window.shows(&format!("Joined clause 1: {}", window.translation())));
}

#[test]
fn an_amended_tag_changes_the_translation_and_is_kept_with_the_segment() {
    let desk = Desk::on("eng-hin", &["I like the book", "The boy came"]);
    let mut window = desk.open();
    let before = window.translation();
    window.click("book is obj of like");
    window.menu("Part of speech of the word", "VERB");
    let after = window.translation();
    assert!(after != before && !window.shows("book, tagged NN"));

    window.give_path("File", "Export the translation", &desk.path("out.txt"));
    assert_eq!(std::fs::read_to_string(desk.path("out.txt")).unwrap().lines().next(), Some(&*after));
    drop(window);
    let mut window = desk.open();
    assert_eq!(window.translation(), after);
    window.fill("Source text", "Now I like the book");
    assert!(!window.shows("book, tagged NN"));
    window.fill("Source text", "I like the book");
    window.click("Source word book");
    window.click("Reset");
    assert_eq!(window.translation(), before);
    assert_eq!(desk.saved().segments()[0].parse, []);
}

#[test]
fn dragging_a_word_onto_another_makes_that_its_head() {
    let desk = Desk::on("eng-hin", &["I ate the rice in the kitchen"]);
    let mut window = desk.open();
    assert!(window.shows("kitchen is obl of ate"));
    window.drag("kitchen, tagged NN", "rice, tagged NN");
    assert!(window.shows("kitchen is nmod of rice"));
    assert_eq!(desk.saved().segments()[0].parse.len(), 1);
}

#[test]
fn a_trial_changes_the_open_segment_and_saves_nothing_until_it_is_kept() {
    let source = "البنت ما لقاتش";
    let (desk, mut window) = Desk::with(&[source]);
    let before = window.translation();
    window.click("Switch off negated-past");
    assert!(window.translation() != before && !window.shows("Switch off negated-past"));
    window.click("Switch on negated-past");
    assert!(window.translation() == before && !window.shows("End trial"));

    window.click("Source word البنت");
    window.menu("Pin a sense", "→ \u{2068}ابنة");
    let pinned = window.translation();
    assert!(pinned.contains("ابنة") && desk.machine(source) == before);
    window.click("Keep");
    assert!(!window.shows("End trial") && window.translation() == pinned && desk.machine(source) == pinned);
    window.press(CTRL, Key::Z);
    assert_eq!(desk.machine(source), before);
}
