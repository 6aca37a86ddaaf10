//! The strategies that need factor models, and what the window shows of them.

use crate::Desk;

#[test]
fn two_step_shows_its_middle_language_and_keeps_its_variants_out_of_the_menu() {
    let desk = Desk::on("eng-urd", &["a good book"]);
    let mut window = desk.open();
    assert!(!window.shows("Middle word"));
    window.click("Strategy");
    assert!(window.shows("Factored") && !window.shows("lassifier") && !window.shows("attice"));
    window.click("Two-step");
    assert!(window.translation().contains("اچھی کتاب"));
    assert!(window.shows("Middle word اچھا ADJ") && window.shows("Middle word کتاب NOUN Number=Sing"));
    assert!(!window.shows("Middle word اچھا ADJ Gender"));
    window.click("Compare");
    assert!(window.shows("By factored") && window.shows("By two-step"));
}

#[test]
fn a_pair_with_no_factor_models_is_not_offered_them() {
    let (_desk, mut window) = Desk::with(&["سلام"]);
    window.click("Strategy");
    assert!(window.shows("Statistical") && !window.shows("Two-step"));
}
