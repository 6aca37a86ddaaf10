//! A document's way in and out, and the two-column view.

use std::fs;

use egui::{Key, Modifiers};
use tarjuma::formats::archive::Archive;

use crate::docx::docx;
use crate::driver::{CTRL, Window, wheel};
use crate::{Desk, SIZE};

const SHIFT_CTRL: Modifiers = CTRL.plus(Modifiers::SHIFT);

impl Desk {
    /// An English to Hindi project, and a window on it with this file open.
    pub fn with_document(name: &str, contents: impl AsRef<[u8]>) -> (Self, Window) {
        let desk = Self::on("eng-hin", &["Hello."]);
        fs::write(desk.path(name), contents).unwrap();
        let mut window = desk.open();
        window.give_path("File", "Open a document", &desk.path(name));
        (desk, window)
    }

    /// What is on disk for the document's segments.
    pub fn translations(&self) -> Vec<String> {
        let saved = self.saved();
        let placed = saved.segments().iter().filter(|segment| segment.document().is_some());
        placed.map(|segment| segment.translation.clone().unwrap_or_default()).collect()
    }
}

impl Window {
    pub fn confirm_as(&mut self, translation: &str) {
        self.fill("Translation text", translation);
        self.press(CTRL, Key::Enter);
    }

    fn rows(&self) -> usize {
        [", machine", ", edited", ", confirmed", ", reviewed"].iter().map(|state| self.count(state)).sum()
    }
}

#[test]
fn a_docx_is_opened_corrected_and_exported() {
    let original = docx("Ram reads *a book* today. He has 25 pens.\nThe shop is open.");
    let (desk, mut window) = Desk::with_document("letter.docx", &original);
    assert_eq!(window.text("Source text"), "Ram reads <1>a book</1> today.");
    assert!(window.translation().contains("</1>") && window.rows() == 3);

    window.fill("Translation text", "राम आज ");
    assert!(window.shows("Tags") && window.shows("Warning in segment 1"));
    window.press(CTRL, Key::T);
    window.type_text("पुस्तक");
    window.press(CTRL, Key::T);
    window.type_text(" पढ़ता है।");
    assert!(!window.shows("Warning in segment 1"));
    window.press(CTRL, Key::Enter);
    window.confirm_as("उसके पास 52 कलम हैं।");
    let machine = window.translation();

    window.press(CTRL, Key::E);
    assert!(window.shows("1 of 3 segments unconfirmed") && window.shows("1 segment failing a check"));
    window.click("Export");
    assert!(window.shows("Exported letter.hin.docx: 3 segments, 1 unconfirmed, 1 failing a check"));
    let bytes = fs::read(desk.path("letter.hin.docx")).unwrap();
    let xml =
        String::from_utf8(Archive::open("out", &bytes).unwrap().read("word/document.xml").unwrap()).unwrap();
    let bold = xml.split("<w:r>").find(|run| run.contains("<w:b/>")).unwrap();
    assert!(bold.contains(">पुस्तक<") && xml.contains("52 कलम") && xml.contains(&machine), "{xml}");
    assert!(!xml.contains("Ram") && fs::read(desk.path("letter.docx")).unwrap() == original);

    window.give_path("File", "Export the translation", &desk.path("letter.docx"));
    assert!(window.shows("choose another name") && fs::read(desk.path("letter.docx")).unwrap() == original);
}

#[test]
fn a_document_opens_from_the_command_line_and_is_there_the_next_time() {
    let (desk, window) = Desk::with(&["سلام"]);
    drop(window);
    fs::write(desk.path("a.srt"), "1\n00:00:01,000 --> 00:00:02,000\nفين الدار\n").unwrap();
    let mut window = Window::open(&desk.path("home"), Some(&desk.path("a.srt")), SIZE);
    window.fill("Translation text", "أين البيت");
    window.fill("Source text", "changed");
    window.press(Modifiers::NONE, Key::F7);
    assert!(window.shows("Analysis of فين"), "the workbench has the same segment open");
    drop(window);
    let mut window = desk.open();
    assert_eq!((window.text("Source text"), window.translation()), ("فين الدار".into(), "أين البيت".into()));
    window.menu("Open document", "Loose segments");
    assert_eq!(window.text("Source text"), "سلام");
}

#[test]
fn a_damaged_file_is_named_and_a_table_asks_for_its_column() {
    let (desk, mut window) = Desk::with_document("bad.docx", &docx("One.")[..200]);
    assert!(window.shows("bad.docx") && window.shows("damaged") && desk.saved().documents().is_empty());
    fs::write(desk.path("posts.csv"), "first,second\nI like tea.,You like milk.\nWe walk.,They run.\n")
        .unwrap();
    window.drop_file(&desk.path("posts.csv"));
    window.click("Text to translate");
    window.click("Column second");
    assert_eq!(window.text("Source text"), "You like milk.");
}

#[test]
fn filters_list_their_segments_and_the_keys_follow_them() {
    let (_desk, mut window) = Desk::with_document("a.txt", "One cat.\nTwo dogs.\nOne cat.\nFour birds.\n");
    window.press(CTRL, Key::ArrowDown);
    window.confirm_as("दो कुत्ते।");
    assert!(window.shows("25% of 8 words confirmed"));
    window.menu("Filter", "Repeated");
    assert_eq!(window.rows(), 2);
    window.press(CTRL, Key::ArrowUp);
    window.confirm_as("एक बिलाव।");
    assert!(window.shows("repeat in segment 3") && window.translation() == "एक बिलाव।");
    window.menu("Filter", "Unconfirmed");
    window.press(CTRL, Key::Enter);
    assert_eq!((window.rows(), window.text("Source text")), (1, "Four birds.".into()));

    window.press(SHIFT_CTRL, Key::J);
    window.type_text("ask the client");
    window.menu("Filter", "With a note");
    assert!(window.rows() == 1 && window.text("Note on the segment") == "ask the client");
}

#[test]
fn repeats_are_confirmed_together_but_a_confirmed_one_is_never_changed() {
    let (desk, mut window) = Desk::with_document("a.txt", "Open.\nOpen.\nOpen.\n");
    window.confirm_as("खुला।");
    window.fill("Translation text", "खोलो।");
    window.press(SHIFT_CTRL, Key::Enter);
    assert_eq!(desk.translations(), ["खुला।", "खोलो।", "खोलो।"]);
}

#[test]
fn replacing_merging_and_splitting_are_undone_across_segments() {
    let (desk, mut window) = Desk::with_document("a.md", "A *red* cat. A red dog.\n\nA blue cow.\n");
    let typed = ["<1>लाल</1> बिल्ली।", "लाल लालटेन।", "नीली गौ।"];
    typed.iter().for_each(|text| window.confirm_as(text));
    window.press(CTRL, Key::H);
    window.paste("लाल");
    assert!(window.shows("3 matches") && window.rows() == 2);
    window.click("Whole words");
    window.fill("Replace with", "सुर्ख");
    window.click("Replace all");
    window.click("Close");
    assert_eq!(desk.translations(), ["<1>सुर्ख</1> बिल्ली।", "सुर्ख लालटेन।", "नीली गौ।"]);
    assert_eq!((window.count(", edited"), window.rows()), (2, 3));

    window.press(CTRL, Key::M);
    assert_eq!(desk.translations(), ["<1>सुर्ख</1> बिल्ली। सुर्ख लालटेन।", "नीली गौ।"]);
    window.press(CTRL, Key::M);
    assert!(window.rows() == 2 && window.shows("another paragraph"));
    window.node("Source text").focus();
    window.press(CTRL, Key::ArrowLeft);
    window.press(SHIFT_CTRL, Key::M);
    assert_eq!(desk.sources()[1..], ["A <1>red</1> cat. A red", "dog.", "A blue cow."]);

    (0..3).for_each(|_| window.press(CTRL, Key::Z));
    assert_eq!((desk.translations(), window.count(", confirmed")), (typed.map(String::from).into(), 3));
    window.press(CTRL, Key::Z);
    assert!(window.shows("Segment 3, edited") && window.translation() == "नीली गौ।");
    (0..2).for_each(|_| window.press(CTRL, Key::Y));
    assert_eq!(desk.translations()[1], "सुर्ख लालटेन।");
}

#[test]
fn typing_is_undone_a_word_at_a_time_and_a_tag_is_deleted_whole() {
    let (_desk, mut window) = Desk::with_document("a.md", "A *red* cat.\n");
    window.fill("Translation text", "<1>क</1>");
    window.press(Modifiers::NONE, Key::Backspace);
    assert_eq!(window.translation(), "<1>क");
    ["ख", " ", "ग", "घ"].iter().for_each(|letter| window.type_text(letter));
    window.press(CTRL, Key::Z);
    assert_eq!(window.translation(), "<1>कख");
}

#[test]
fn a_changed_source_is_noticed_and_loaded_again() {
    let (desk, mut window) = Desk::with_document("a.txt", "One cat.\nTwo dogs.\n");
    window.confirm_as("एक बिलाव।");
    window.confirm_as("दो श्वान।");
    fs::write(desk.path("a.txt"), "A new title.\nOne cat.\nThree dogs.\n").unwrap();
    window.come_back();
    window.click("Load it again");
    assert_eq!(desk.translations(), ["", "एक बिलाव।", ""]);
    assert!(window.shows("kept under Loose segments") && !window.shows("has changed on disk"));

    window.menu("File", "Remove the document");
    window.click("Remove");
    window.fill("Source text", "One cat.");
    window.click("Use machine translation");
    assert!(desk.saved().documents().is_empty() && window.translation() == "एक बिलाव।");
}

#[test]
fn a_document_goes_to_a_reviser_and_comes_back() {
    let (desk, mut window) = Desk::with_document("a.txt", "One cat.\nTwo dogs.\n");
    window.confirm_as("एक बिलाव।");
    window.menu("File", "Send to a reviser");
    window.click("Export");
    let path = desk.path("a.hin.review.xlf");
    let sent = fs::read_to_string(&path).unwrap();
    assert!(sent.contains(&window.translation()), "an untouched segment goes with its suggestion");
    fs::write(&path, sent.replace("बिलाव", "मार्जार").replace("\"translated\"", "\"signed-off\"")).unwrap();
    window.drop_file(&path);
    assert!(window.shows("Segment 1, reviewed") && window.shows("Segment 2, machine"));
    assert_eq!(desk.translations(), ["एक मार्जार।", ""]);
    window.press(CTRL, Key::Z);
    assert_eq!(desk.translations(), ["एक बिलाव।", ""]);
}

#[test]
fn two_windows_on_one_segment_keep_both_versions() {
    let (desk, mut first) = Desk::with_document("a.txt", "One cat.\n");
    let mut second = desk.open();
    first.confirm_as("पहला।");
    second.confirm_as("दूसरा।");
    first.come_back();
    assert!(first.translation() == "दूसरा।" && first.shows("पहला।") && first.shows("Warning in segment 1"));
    first.click("Use it");
    assert_eq!(desk.translations(), ["पहला।"]);
}

#[test]
fn only_the_rows_in_view_are_drawn_and_the_open_one_keeps_the_keyboard() {
    let desk = Desk::closed(&["سلام"]);
    fs::write(desk.path("a.txt"), (1..=600).map(|number| format!("عندي {number}\n")).collect::<String>())
        .unwrap();
    let mut window = desk.open();
    window.drop_file(&desk.path("a.txt"));
    assert!((10..40).contains(&window.rows()));
    window.press(CTRL, Key::J);
    window.type_text("550");
    window.press(Modifiers::NONE, Key::Enter);
    let is_in_view =
        |window: &Window| window.0.ctx.content_rect().contains_rect(window.node("Translation text").rect());
    assert!(is_in_view(&window) && window.translation().contains("550"));
    window.node("Segment 551, machine").hover();
    window.0.event(wheel(3000.0));
    (0..5).for_each(|_| window.settle());
    assert!(!is_in_view(&window) && !window.shows("Segment 551,"));
    window.type_text("!");
    assert!(is_in_view(&window) && window.translation().ends_with('!'));
}

#[test]
fn the_keyboard_comes_back_to_the_translation_after_a_dialog_or_escape() {
    let (desk, mut window) = Desk::with_document("one.txt", "Good book");
    window.fill("Translation text", "क");
    window.press(SHIFT_CTRL, Key::R);
    for _ in 0..2 {
        window.press(Modifiers::NONE, Key::Escape);
        assert!(window.node("Translation text").is_focused());
    }
    window.type_text("ख");
    assert_eq!(desk.translations(), ["कख"]);
}

#[test]
fn a_word_between_tags_leads_to_its_entry_from_either_editor() {
    let (_desk, mut window) = Desk::with_document("one.docx", docx("*Elephants* are big."));
    window.press(Modifiers::NONE, Key::F7);
    for editor in ["Source text", "Translation text"] {
        assert!(window.text(editor).starts_with("<1>") && !window.shows("Entry source"));
        let place = window.node(editor).rect().left_center() + egui::vec2(55.0, 0.0);
        window.0.hover_at(place);
        window.0.step();
        window.0.drag_at(place);
        window.0.drop_at(place);
        window.settle();
        assert_eq!(window.text("Entry source"), "elephant");
        window.click("Close");
    }
}
