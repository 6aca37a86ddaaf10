//! XLIFF and PO, and the round trip to a reviser.

use tarjuma::formats::revision::{self, Row};

use super::*;

fn xliff(units: &str) -> String {
    format!(
        r#"<xliff version="1.2"><file source-language="en" target-language="hi-IN"><body>{units}</body></file></xliff>"#
    )
}

fn targets(document: &Document) -> Vec<Option<Translation>> {
    document.segments().iter().map(|segment| segment.target.clone()).collect()
}

#[test]
fn xliff_shows_its_targets_and_writes_its_codes_back_unchanged() {
    let file = xliff(
        "<trans-unit id='1'><source>One\n   <ph id='1'>&lt;hr/&gt;</ph> <g id='2'>two</g>. Three.</source><note>n</note></trans-unit>\
         <trans-unit id='2' approved='yes'><source>A <x id='7'/></source><target><x id='7'/><![CDATA[ a<b]]></target></trans-unit>\
         <trans-unit id='3' translate='no'><source>Kept</source></trans-unit>",
    );
    let document = open("a.xlf", &file, &HINDI);
    assert_eq!(sources(&document), ["One <1/> <2>two</2>. Three.", "A <1/>"]);
    assert_eq!(targets(&document), [None, translation("<1/> a<b", State::Reviewed)]);
    assert_eq!(document.segments()[0].notes, ["n"]);
    assert_eq!(document.write(&targets(&document)).unwrap(), file.as_bytes());
    let out = written(&document, &["<2>x</2> & <1/>", "y <1/>"]);
    let draft = r#"<target state="needs-review-translation">"#;
    assert_has(
        &out,
        &format!("</source>{draft}<g id='2'>x</g> &amp; <ph id='1'>&lt;hr/&gt;</ph></target><note>"),
    );
    assert_has(
        &out,
        &format!("<trans-unit id=\"2\"><source>A <x id='7'/></source>{draft}y <x id='7'/></target>"),
    );
}

#[test]
fn a_segmented_unit_keeps_its_marks() {
    let marks = |first, second| {
        format!("<mrk mtype='seg' mid='1'>{first}</mrk> <mrk mtype='seg' mid='2'>{second}</mrk>")
    };
    let (source, target) = (marks("A.", "B."), marks("क", ""));
    let unit = format!(
        "<trans-unit id='1'><source>A. B.</source><seg-source>{source}</seg-source><target>{target}</target>\
         <sdl:seg-defs><sdl:seg id='1' conf='Translated'/><sdl:seg id='2'/></sdl:seg-defs></trans-unit>"
    );
    let document = open("a.sdlxliff", xliff(&unit), &HINDI);
    assert_eq!(targets(&document), [translation("क", State::Confirmed), None]);
    let out = written(&document, &["", "ख"]);
    assert_has(&out, &format!("{}</target>", marks("क", "ख")));
    assert_has(&out, r#"<sdl:seg id="2" conf="Draft"/>"#);
}

#[test]
fn targets_in_another_language_go_with_a_notice() {
    let file = r#"<xliff version="2.0" srcLang="en" trgLang="fr"><file id="f"><unit id="1">
        <segment state="final"><source>A <sc id="1"/>b<ec startRef="1"/></source><target>Un</target></segment>
        <segment state="final"><source>C</source><target>Trois</target></segment></unit></file></xliff>"#;
    let document = open("a.xlf", file, &URDU);
    assert_eq!(
        (sources(&document), targets(&document)),
        (vec!["A <1>b</1>".into(), "C".into()], vec![None, None])
    );
    assert_has(&document.notices()[0], "`fr`");
    let out = String::from_utf8(document.write(&[translation("<1>ب</1>", State::Confirmed), None]).unwrap())
        .unwrap();
    let target = r#"<target><sc id="1"/>ب<ec startRef="1"/></target>"#;
    for wanted in [
        r#"trgLang="ur""#,
        r#"trgDir="rtl""#,
        r#"state="translated""#,
        target,
        "<segment><source>C</source></segment>",
    ] {
        assert_has(&out, wanted);
    }
}

const PO: &str = r#"msgid ""
msgstr ""
"Language: hi\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

#. A hint
#, c-format
msgctxt "menu"
msgid "Copy %s to "
"<b>%-3d</b>, 5%% done\n"
msgstr ""

#, fuzzy
msgid "Say \"hi\""
msgstr "old"

msgid "%(n)d file"
msgid_plural "%(n)d files"
msgstr[0] ""
msgstr[1] ""

#~ msgid "Gone"
#~ msgstr "x"
"#;

#[test]
fn po_variables_still_work_when_they_change_places() {
    let document = open("a.po", PO, &HINDI);
    assert_eq!(
        sources(&document),
        ["Copy <1/> to <2><3/></2>, 5% done", "Say \"hi\"", "<1/> file", "<1/> files"]
    );
    assert_eq!(document.segments()[0].notes, ["Context: menu", "A hint"]);
    assert_eq!(targets(&document)[1], translation("old", State::Draft));
    let new = [
        ("<2><3/></2> <1/> 5%", State::Draft),
        ("a\\ \"b\"", State::Confirmed),
        ("one", State::Draft),
        ("<1/> z", State::Draft),
    ];
    let out = document.write(&new.map(|(typed, state)| translation(typed, state))).unwrap();
    let expected = PO
        .replace("#, c-format", "#, fuzzy, c-format")
        .replace("\\n\"\nmsgstr \"\"", "\\n\"\nmsgstr \"<b>%2$-3d</b> %1$s 5%%\\n\"")
        .replace("#, fuzzy\nmsgid \"Say", "msgid \"Say")
        .replace("\"old\"", r#""a\\ \"b\"""#)
        .replace("msgid \"%(n)d file\"", "#, fuzzy\nmsgid \"%(n)d file\"")
        .replace("[0] \"\"\nmsgstr[1] \"\"", "[0] \"one\"\nmsgstr[1] \"%(n)d z\"");
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn a_template_gets_the_targets_header_and_plural_forms() {
    let arabic = Languages::read(&LIBRARY, "ary-arb").unwrap();
    let document =
        open("a.pot", "msgid \"one\"\nmsgid_plural \"many\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n", &arabic);
    assert_eq!(sources(&document), ["many", "one", "many", "many", "many", "many"]);
    let out = written(&document, &["a", "b", "c", "d", "e", "f"]);
    for wanted in ["\"Language: ar\\n\"", "nplurals=6", "charset=UTF-8", "msgstr[5] \"f\"\n"] {
        assert_has(&out, wanted);
    }
}

#[test]
fn broken_bilingual_files_name_their_line() {
    assert_has(&refusal("a.po", "msgid \"a\"\nmsgstr \"b\n"), "a.po:2: this string is never closed");
    assert_has(
        &refusal("a.po", "msgid \"a\"\n\nmsgid \"b\"\n"),
        "a.po:3: the msgid before this has no msgstr",
    );
    assert_has(&refusal("a.xlf", xliff("\n<trans-unit id='1'/>")), "a.xlf:2: <trans-unit> has no <source>");
    assert_has(&refusal("a.xlf", "<tmx/>"), "not XLIFF");
}

#[test]
fn segments_come_back_from_a_reviser_with_their_states_and_notes() {
    let row = |id: &str, source, target| Row {
        id: id.into(),
        source: TaggedText::parse(source),
        target,
        notes: vec!["a < b".into()],
    };
    let mut rows = vec![
        row("1", r"A <1>b</1><2/> & <\3>", translation("<2/>  <1>क</1>\nख", State::Confirmed)),
        row("2", "<1>C</1> <2>d</2>", translation("<1><2>e</1></2>", State::Draft)),
        row("3", "F", None),
    ];
    let sent = revision::export("a&b.docx", &rows, &HINDI);
    assert_eq!(revision::import("a.xlf", sent.as_bytes(), &HINDI).unwrap(), rows);
    assert_eq!(open("a.xlf", &sent, &HINDI).segments()[0].target, rows[0].target);

    let revised = sent.replace("\"translated\"", "\"final\"").replace('ख', "<mrk mtype='x-new'>ग</mrk>");
    rows[0].target = translation("<2/>  <1>क</1>\nग", State::Reviewed);
    assert_eq!(revision::import("a.xlf", revised.as_bytes(), &HINDI).unwrap(), rows);
    assert_has(&revision::import("a.xlf", sent.as_bytes(), &URDU).unwrap_err().to_string(), "not Urdu");
}
