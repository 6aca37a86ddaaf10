//! Editing, confirming and moving among segments.

use egui::{Event, Key, Modifiers};

use crate::Desk;
use crate::driver::CTRL;

#[test]
fn confirming_saves_and_goes_on() {
    let (desk, mut window) = Desk::with(&["بغيت نمشي", "فين الدار", "بغيت نمشي"]);
    window.fill("Translation text", "أود الذهاب");
    window.press(CTRL, Key::Enter);
    assert_eq!(desk.saved().segments()[0].confirmed_translation(), Some("أود الذهاب"));
    assert_eq!(window.text("Source text"), "فين الدار");
    window.press(CTRL, Key::ArrowDown);
    assert_eq!(window.translation(), "أود الذهاب", "the same source takes the confirmed translation");
    window.press(CTRL, Key::U);
    assert_eq!(window.text("Source text"), "فين الدار");
}

#[test]
fn confirming_straight_after_typing_takes_the_new_translation() {
    let (desk, mut window) = Desk::with(&["بغيت"]);
    window.fill("Source text", "بغيت ");
    let confirm =
        Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers: CTRL };
    window.0.input_mut().events.extend([Event::Text("طوموبيل".into()), confirm]);
    window.settle();
    assert_eq!(desk.saved().segments()[0].confirmed_translation(), Some(&*desk.machine("بغيت طوموبيل")));
}

#[test]
fn a_new_source_keeps_the_users_translation_but_not_its_confirmation() {
    let (desk, mut window) = Desk::with(&["بغيت نمشي"]);
    window.fill("Translation text", "أود الذهاب");
    window.click("Confirm");
    window.fill("Source text", "فين الدار");
    assert!(window.shows("Segment 1, edited") && window.translation() == "أود الذهاب");
    window.click("Use machine translation");
    assert_eq!(window.translation(), desk.machine("فين الدار"));
}

#[test]
fn pasted_lines_become_segments_in_place() {
    let (desk, mut window) = Desk::with(&["سلام", "بسلامة"]);
    window.fill("Source text", "فين الدار؟ ما عرفتش.\r\n\r\nbghit nmchi");
    window.click("Split into 3 segments");
    assert_eq!(desk.sources(), ["فين الدار؟", "ما عرفتش.", "bghit nmchi", "بسلامة"]);
    window.press(Modifiers::NONE, Key::Escape);
    window.paste("واحد\nجوج");
    assert_eq!(desk.sources()[..4], ["فين الدار؟", "واحد", "جوج", "ما عرفتش."]);
    assert_eq!(window.text("Source text"), "واحد");
}

#[test]
fn a_deleted_segment_comes_back() {
    let (desk, mut window) = Desk::with(&["سلام", "بسلامة"]);
    window.menu("Segment", "Delete the segment");
    assert_eq!(desk.sources(), ["بسلامة"]);
    window.menu("Segment", "Restore the deleted");
    assert_eq!(desk.sources(), ["سلام", "بسلامة"]);
}

#[test]
fn only_the_segments_in_view_are_drawn() {
    let (desk, mut window) = Desk::with(&[""]);
    window
        .fill("Source text", &(1..=10_000).map(|number| format!("عندي {number} كتاب\n")).collect::<String>());
    assert_eq!(desk.sources().len(), 10_000);
    assert!((5..40).contains(&window.count(", machine")));
    (0..30).for_each(|_| window.0.key_press_modifiers(CTRL, Key::ArrowDown));
    window.settle();
    assert!(window.0.ctx.content_rect().contains_rect(window.node("Segment 31, machine").rect()));
    assert!(window.translation().contains("31"));
}
