//! Subtitles and tables.

use super::*;

const SRT: &str = "1\r\n00:00:01,000 --> 00:00:02,000 X1:4\r\n{\\an8}<i>We do not\r\nbelong here.</i>\r\n\r\n\
                   2\r\n00:00:03,000 --> 00:00:04,000\r\n- Why\r\n- Go.\r\n";

#[test]
fn a_wrapped_cue_is_one_sentence_and_is_wrapped_again() {
    let document = open("a.srt", SRT, &HINDI);
    assert_eq!(sources(&document), ["We do not belong here.", "Why", "Go."]);
    let out = written(&document, &["one two three four five six", "a\n\nb --> <b>", "c & d"]);
    let expected = SRT
        .replace("We do not\r\nbelong here.", "one two three\r\nfour five six")
        .replace("Why", "a\r\nb --&gt; &lt;b>")
        .replace("Go.", "c & d");
    assert_eq!(out, expected);
    assert_has(
        &written(&open("a.srt", SRT, &URDU), &["", "ا", "ب"]),
        "\u{202b}- ا\u{202c}\r\n\u{202b}- ب\u{202c}\r\n",
    );
}

#[test]
fn webvtt_keeps_its_notes_and_its_timestamps_in_order() {
    let text = "WEBVTT\nLanguage: en\n\nNOTE kept\n\nid\n00:01.000 --> 00:04.000\n<v Al>A &amp; <00:02.000>b <00:03.000>c\n";
    let document = open("a.vtt", text, &HINDI);
    assert_eq!(sources(&document), ["A & <1/>b <2/>c"]);
    let expected = text.replace(": en", ": hi").replace("A &amp; ", "x &lt; ");
    assert_eq!(written(&document, &["x < <2/>b <1/>c"]), expected);
}

#[test]
fn broken_subtitles_name_their_line() {
    assert_has(
        &refusal("a.srt", SRT.replace("03,000 -->", "03,000 ->")),
        "a.srt:7: this is not a cue's timing",
    );
    assert_has(&refusal("a.srt", "\nJust words"), "a.srt:2:");
    assert_has(&refusal("a.vtt", SRT), "not WebVTT");
}

fn column(text: &str, column: &str) -> Result<Document, String> {
    let options = Options { column: Some(column.into()), ..Options::default() };
    Document::open("a.csv", text.as_bytes(), &HINDI, &options).map_err(|error| error.to_string())
}

#[test]
fn one_column_changes_however_the_table_was_saved() {
    let clean = "id,Text,who\n007,\"Hi, \"\"you\"\".\nGo now.\",\"a\"\n2,It is a fine day,b";
    for (text, separator) in [
        (clean.into(), ','),
        (
            format!(
                "\u{feff}Posts of May\r\n\r\n{}\r\n,,\r\n",
                clean.replace("\n0", "\r\n0").replace("\n2", "\r\n2")
            ),
            ',',
        ),
        (clean.replace(',', ";").replace("; ", ", "), ';'),
        (format!("sep=\t\n{}\n", clean.replace(',', "\t").replace("\t ", ", ")), '\t'),
    ] {
        for document in
            [open("a.csv", &text, &HINDI), column(&text, "text").unwrap(), column(&text, "2").unwrap()]
        {
            assert_eq!(sources(&document), ["Hi, \"you\".", "Go now.", "It is a fine day"], "{text}");
            let expected = text
                .replace("Hi, \"\"you\"\".", "x")
                .replace("It is a fine day", &format!("\"'=1{separator}2\""));
            assert_eq!(written(&document, &["x", "", &format!("=1{separator}2")]), expected);
        }
    }
    assert_eq!(sources(&open("a.csv", "post\nYes, we can\nNo, sir", &HINDI)), ["Yes, we can", "No, sir"]);
    assert_eq!(sources(&open("a.csv", "1,Go now\n2,Come back", &HINDI)), ["Go now", "Come back"]);
}

#[test]
fn an_unclear_table_is_not_guessed_at() {
    assert_has(&refusal("a.csv", "a,b\nOne two,Three four\n"), "choose one of its columns: a, b");
    assert_has(&column("a,b\n1,x\n", "c").err().unwrap(), "there is no column `c`");
    assert_has(&refusal("a.csv", "id,text\n1,Go now\n2,\"Come back\n3,Stay\n"), "a.csv:3: the quote");
    assert_has(&refusal("a.csv", "id,text\n1,Go now\n2,Yes, we can\n"), "a.csv:3: this row has more cells");
}
