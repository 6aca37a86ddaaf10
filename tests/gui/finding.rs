//! From a wrong translation to its cause, and from a word to what is behind it.

use crate::Desk;

#[test]
fn a_missing_entry_is_found_and_made_in_one_click() {
    let (desk, mut window) = Desk::with(&["شريت طروتينيت"]);
    window.click("Why not this?");
    window.fill("Wanted translation", "اشتريت دراجة");
    assert!(window.shows("Missing entry"));
    window.click("Enter طروتينيت → دراجة as yours");
    assert!(window.shows("That is the machine translation now"));
    assert_eq!(desk.machine("شريت طروتينيت"), "اشتريت دراجة");
}

#[test]
fn a_post_edit_is_explained_as_outscored_and_a_pin_tries_it() {
    let (desk, mut window) = Desk::with(&["هاد البنت"]);
    window.fill("Translation text", "هذه الابنة");
    window.click("Why not this?");
    assert!(window.shows("Outscored") && window.shows("It is behind on"));
    window.click("Pin البنت to ابنة");
    assert!(window.shows("Candidate 1: هذه الابنة") && window.shows("That is the machine translation now"));
    assert_ne!(desk.machine("هاد البنت"), "هذه الابنة");
}

#[test]
fn a_near_miss_names_its_condition_and_opens_its_rule() {
    let desk = Desk::closed(&["طوموبيل زوينة"]);
    desk.write_rules("rule plural-first\n  match n(NOUN Number=Plur) a(ADJ)\n  write a n\n");
    let mut window = desk.open();
    window.click("Near misses");
    assert!(window.shows("needs Number=Plur, but طوموبيل has Number=Sing"));
    window.click_part("plural-first  user.rules:1");
    assert!(window.text("Definition").starts_with("rule plural-first"));
}

#[test]
fn a_word_leads_to_its_rule_and_its_paradigms() {
    let (_desk, mut window) = Desk::with(&["هاد البنت"]);
    window.click_part("demonstrative  ");
    assert!(window.text("Definition").contains("rule demonstrative") && window.shows("fires here"));
    window.click("Source word البنت");
    window.menu("Open what is behind the word", "Target paradigm");
    assert!(window.shows("Form فتيات"));
    window.menu("Open what is behind the word", "Source paradigm");
    assert!(window.shows("Form بنات"));
}
