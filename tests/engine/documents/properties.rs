//! What holds for any file and any translation.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn copies(document: &Document) -> Vec<Option<Translation>> {
    let copy = |source: &TaggedText| Some(Translation { text: source.clone(), state: State::Confirmed });
    document.segments().iter().map(|segment| copy(&segment.source)).collect()
}

fn words(document: &Document) -> String {
    document
        .segments()
        .iter()
        .flat_map(|segment| segment.source.text().chars())
        .filter(|c| c.is_alphabetic())
        .collect()
}

#[test]
fn other_programs_files_keep_their_text_through_a_round_trip() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/formats");
    if !shared.exists() {
        return eprintln!("skipped: there is no ../shared/formats");
    }
    let folders = ["docx", "html", "md", "po", "srt", "vtt", "xliff"].map(|folder| shared.join(folder));
    for entry in
        folders.iter().flat_map(walkdir::WalkDir::new).flatten().filter(|entry| entry.path().is_file())
    {
        let (name, bytes) = (entry.path().display().to_string(), std::fs::read(entry.path()).unwrap());
        // That page declares its encoding, and so can be read.
        if name.contains("invalid") && !name.ends_with("fr-ca.htm") {
            assert_has(&refusal(&name, bytes), &name);
            continue;
        }
        let document = open(&name, bytes, &URDU);
        let again = open(&name, document.write(&copies(&document)).unwrap(), &URDU);
        assert_eq!(words(&again), words(&document), "{name}");
    }
}

const ANY_MARKUP: &str = r#"(<p>|</p>|<b>|</b>|<a title=é|<code>|<pre>|<!--|<html>|&amp;|[<>&*_`\\\[\]()!|#{}%,;"= \n\r-]|é|word|\. |\n\n|    |\n00:01\.0 --> 00:02\.0\n|\nmsgid "|"\nmsgstr "|%s){0,30}"#;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_opens_or_is_refused_and_what_opens_can_be_written(text in ANY_MARKUP) {
        for name in ["a.txt", "a.html", "a.md", "a.srt", "a.vtt", "a.po", "a.csv"] {
            let text = if name == "a.vtt" { format!("WEBVTT\n{text}") } else { text.clone() };
            match Document::open(name, text.as_bytes(), &URDU, &Options::default()) {
                Ok(document) => prop_assert!(String::from_utf8(document.write(&copies(&document)).unwrap()).is_ok()),
                Err(error) => prop_assert!(error.to_string().starts_with(name)),
            }
        }
    }

    #[test]
    fn whatever_is_typed_is_read_back_as_text(typed in r#"a(<b>|&amp;|-->|[<>&*_`\\\[\]()!|#{}%,;"=$~ -]|é){0,12}z"#) {
        for (name, file) in [
            ("a.html", "<p>x</p>"),
            ("a.md", "- x"),
            ("a.vtt", "WEBVTT\n\n00:01.0 --> 00:02.0\nx"),
            ("a.csv", "id,text\n1,x"),
        ] {
            let mut again = open(name, written_bytes(&open(name, file, &HINDI), &[&typed]), &HINDI);
            while again.merge(0) {}
            prop_assert_eq!(sources(&again).concat().replace(' ', ""), typed.replace(' ', ""), "{}", name);
        }
    }

    #[test]
    fn any_tags_give_a_sound_docx(typed in "(<[1-9]>|</[1-9]>|<[1-9]/>|क| ){1,16}") {
        let out = written_bytes(&open("a.docx", docx::docx(&docx::rich_paragraph()), &HINDI), &[&typed, ""]);
        open("b.docx", &out, &HINDI);
        let mut archive = tarjuma::formats::archive::Archive::open("b", &out).unwrap();
        let xml = String::from_utf8(archive.read("word/document2.xml").unwrap()).unwrap();
        prop_assert_eq!(xml.matches("'begin'").count(), xml.matches("'end'").count());
        prop_assert_eq!(xml.matches("footnoteReference").count(), 1);
        prop_assert!(xml.find("bookmarkStart") < xml.find("bookmarkEnd"));
    }
}
