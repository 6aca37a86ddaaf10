//! Documents in and out, with translations given by the test.

mod bilingual;
pub mod docx;
mod limits;
mod markup;
mod proofing;
mod properties;
mod tags;
mod timed_and_tabled;

use std::sync::LazyLock;

use tarjuma::formats::document::{Document, Languages, Options, State, Translation};
use tarjuma::grammar::Library;
use tarjuma::project::Data;
use tarjuma::text::TaggedText;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Data::Embedded.library().unwrap());
static HINDI: LazyLock<Languages> = LazyLock::new(|| Languages::read(&LIBRARY, "eng-hin").unwrap());
pub static URDU: LazyLock<Languages> = LazyLock::new(|| Languages::read(&LIBRARY, "eng-urd").unwrap());

#[track_caller]
fn open(name: &str, bytes: impl AsRef<[u8]>, languages: &Languages) -> Document {
    Document::open(name, bytes.as_ref(), languages, &Options::default())
        .unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    Document::open(name, bytes.as_ref(), &HINDI, &Options::default()).err().expect("it opened").to_string()
}

fn sources(document: &Document) -> Vec<String> {
    document.segments().iter().map(|segment| segment.source.to_string()).collect()
}

fn translation(typed: &str, state: State) -> Option<Translation> {
    (!typed.is_empty()).then(|| Translation { text: TaggedText::parse(typed), state })
}

/// An empty string leaves a segment untranslated.
#[track_caller]
fn written_bytes(document: &Document, typed: &[&str]) -> Vec<u8> {
    assert_eq!(typed.len(), document.segments().len(), "{:?}", sources(document));
    document.write(&typed.iter().map(|typed| translation(typed, State::Draft)).collect::<Vec<_>>()).unwrap()
}

#[track_caller]
fn written(document: &Document, typed: &[&str]) -> String {
    String::from_utf8(written_bytes(document, typed)).unwrap()
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
}

#[test]
fn plain_text_keeps_its_layout_and_what_is_not_translated() {
    let document = open("a.txt", "\u{feff}  One. Two <1>.\r\n\r\n42\r\nThree", &HINDI);
    assert_eq!(sources(&document), ["One.", r"Two <\1>.", "Three"]);
    assert_eq!(written(&document, &["एक।", "", "तीन"]), "\u{feff}  एक। Two <1>.\r\n\r\n42\r\nतीन");
}

#[test]
fn segments_merge_and_split_within_a_paragraph_and_can_be_restored() {
    let page = "<p>One <i>two</i>. <b>Three <img src=x> four.</b></p><p>Five.</p>";
    let mut document = open("a.html", page, &HINDI);
    let second = document.segments()[1].place;
    assert_eq!(sources(&document), ["One <1>two</1>.", "Three <1/> four.", "Five."]);
    assert!(!document.merge(1) && !document.merge(2) && document.merge(0));
    assert_eq!(sources(&document)[0], "One <1>two</1>. <2>Three <3/> four.</2>");
    let carried = document.carry_tags(second, &TaggedText::parse("<1/> x"), document.segments()[0].place);
    assert_eq!(carried.to_string(), "<2><3/> x</2>");
    assert!(!document.split(0, 0) && !document.split(0, 99) && document.split(0, "One two. Three  ".len()));
    assert_eq!(sources(&document), ["One <1>two</1>. <2>Three <3/></2>", "four.", "Five."]);

    let places: Vec<_> = document.segments().iter().map(|segment| segment.place).collect();
    let mut reopened = open("a.html", page, &HINDI);
    assert!(!reopened.resegment(&[places[1], places[0]]) && reopened.resegment(&places));
    assert_eq!(written(&reopened, &["a <2><3/></2>", "b", ""]), "<p>a <b><img src=x> b</b></p><p>Five.</p>");
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    assert_has(&refusal("a.md", b"one\ntw\xe9"), "a.md:2: this line is not UTF-8");
    assert_has(&refusal("a.txt", b"o\0n\0e\0"), "a.txt:1: this is not text");
    assert_eq!(open("a.csv", "id,text\n1,2\n", &HINDI).notices(), ["a.csv has no text to translate"]);
    assert_has(&refusal("a.PDF", "%PDF"), "save it as DOCX");
    assert_has(&refusal("a.html", vec![b' '; 65 << 20]), "larger than 64 MB");
}
