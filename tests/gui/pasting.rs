//! Pastes that were typed in a legacy font.

use egui::{Key, Modifiers};

use crate::Desk;

const TYPED: &str = "oks gk ?kj tkFksA";
const UNICODE: &str = "वो हा घर जाथे।";

#[test]
fn a_paste_is_converted_on_request_and_that_can_be_undone() {
    let desk = Desk::on("hne-hin", &[""]);
    let mut window = desk.open();
    window.fill("Source text", "The train leaves at noon.");
    assert!(!window.shows("Convert to Unicode"));
    window.fill("Source text", TYPED);
    assert!(window.shows("Kruti Dev") && desk.sources() == [TYPED]);
    window.click("Convert to Unicode");
    assert_eq!(desk.sources(), [UNICODE]);
    assert_eq!(window.translation(), desk.machine(UNICODE));
    window.click("Undo conversion");
    assert_eq!(desk.sources(), [TYPED]);
    window.fill("Translation text", "वह घर जाता है।");
    assert!(!window.shows("Convert to Unicode"));
}

#[test]
fn a_paste_that_became_segments_is_cut_again_when_converted() {
    let desk = Desk::on("hne-hin", &["पानी"]);
    let mut window = desk.open();
    window.press(Modifiers::NONE, Key::Escape);
    window.paste(&format!("{TYPED} {TYPED}\n{TYPED}"));
    let before = desk.sources();
    window.click("Convert to Unicode");
    assert_eq!(desk.sources(), ["पानी", UNICODE, UNICODE, UNICODE]);
    window.click("Undo conversion");
    assert_eq!(desk.sources(), before);
}
