//! Word documents.

use std::io::{Cursor, Write};

use tarjuma::formats::archive::Archive;
use zip::write::SimpleFileOptions;

use super::*;

pub fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const MAIN: &str = "word/document2.xml";

pub fn docx(body: &str) -> Vec<u8> {
    let link = |kind, target| format!("<Relationship Type='http://x/{kind}' Target='{target}'/>");
    let links = [
        link("styles", "./Styles.xml"),
        link("footnotes", "/word/notes.xml"),
        link("header", "../../gone.xml"),
    ];
    zipped(&[
        ("_rels/.rels", &format!("<Relationships>{}</Relationships>", link("officeDocument", MAIN))),
        ("word/_rels/document2.xml.rels", &format!("<Relationships>{}</Relationships>", links.concat())),
        (MAIN, &format!("<w:document><w:body>{body}<w:sectPr><w:docGrid/></w:sectPr></w:body></w:document>")),
        (
            "word/styles.xml",
            "<w:styles><w:style><w:rPr><w:b/><w:iCs/><w:sz w:val='32'/></w:rPr></w:style></w:styles>",
        ),
        (
            "word/notes.xml",
            &format!("<w:footnotes><w:footnote><w:p>{}</w:p></w:footnote></w:footnotes>", run("", "Note")),
        ),
        ("word/media/a.png", "picture"),
    ])
}

fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn field(instruction: &str, result: &str) -> String {
    let mark = |kind| format!("<w:r><w:fldChar w:fldCharType='{kind}'/></w:r>");
    let instruction = format!("<w:r><w:instrText>{instruction}</w:instrText></w:r>");
    [mark("begin"), instruction, mark("separate"), run("", result), mark("end")].concat()
}

fn entry(docx: &[u8], name: &str) -> String {
    String::from_utf8(Archive::open("out", docx).unwrap().read(name).unwrap()).unwrap()
}

/// A paragraph with each kind of markup that must survive.
pub fn rich_paragraph() -> String {
    [
        "<w:p>",
        &run("", "Page "),
        &field(" PAGE ", "7"),
        &run("", " has "),
        &field("HYPERLINK x", "a link"),
        "<w:r><w:footnoteReference w:id='2'/></w:r>",
        &run("", " and "),
        "<w:del w:id='3'><w:r><w:delText>old</w:delText></w:r></w:del><w:bookmarkStart w:id='9'/>",
        &format!("<w:ins w:id='4'>{}<w:bookmarkEnd w:id='9'/></w:ins>", run("<w:b/>", "new")),
        &run("", " words."),
        "</w:p>",
    ]
    .concat()
}

#[test]
fn a_word_cut_into_like_runs_is_one_word() {
    let caret = "<w:proofErr/><w:bookmarkStart w:id='0' w:name='_GoBack'/><w:bookmarkEnd w:id='0'/>";
    let runs = [
        run("", "Hel"),
        caret.into(),
        run("<w:lang w:val='en-GB'/>", "lo my"),
        run("<w:i/>", " "),
        run("", "friend"),
    ];
    let document = open(
        "a.docx",
        docx(&format!("<w:p>{}<w:r><w:tab/><w:t>Next</w:t></w:r></w:p>", runs.concat())),
        &HINDI,
    );
    assert_eq!(sources(&document), ["Hello my friend", "Next", "Note"]);
}

#[test]
fn fields_notes_and_tracked_changes_survive() {
    let document = open("a.docx", docx(&rich_paragraph()), &HINDI);
    assert_eq!(
        sources(&document)[0],
        "Page <1/> has <2>a link</2><3/> and <4/><5/><6><7>new</7><8/></6> words."
    );
    assert_eq!([1, 2, 7].map(|tag| document.tag_label(0, tag).unwrap()), ["PAGE", "link", "bold"]);
    let typed = "<4/><5/><6><7>नए</7><8/></6> शब्द और <2>कड़ी</2><3/> पन्ने <1/> पर हैं";
    let out = written_bytes(&document, &[typed, "टीप <&>"]);
    let again = ["<1><2>नए</2><3/></1> शब्द और <4>कड़ी</4><5/> पन्ने <6/> पर हैं", "टीप <&>"];
    assert_eq!(sources(&open("b.docx", &out, &HINDI)), again);
    assert_has(&entry(&out, MAIN), "<w:del w:id='3'><w:r><w:delText>old</w:delText></w:r></w:del>");
    assert_eq!(entry(&out, "word/media/a.png"), "picture");

    let bare = entry(&written_bytes(&document, &["कुछ", ""]), MAIN);
    for kept in
        [" PAGE ", "HYPERLINK x", "footnoteReference", "<w:del ", "<w:ins ", "bookmarkStart", "bookmarkEnd"]
    {
        assert_eq!(bare.matches(kept).count(), 1, "{kept} in {bare}");
    }
}

#[test]
fn right_to_left_text_is_marked_and_keeps_its_look() {
    let paragraph = format!(
        "<w:p><w:pPr><w:numPr/><w:jc/></w:pPr>{}</w:p>",
        run("<w:b/><w:sz w:val='28'/><w:u/>", "Open it")
    );
    let table = format!(
        "<w:tbl><w:tblPr><w:tblStyle/><w:tblW/></w:tblPr><w:tr><w:tc>{paragraph}</w:tc></w:tr></w:tbl><w:p/>"
    );
    let out = written_bytes(&open("a.docx", docx(&table), &URDU), &["PDF 2 فائل", ""]);
    let look = "<w:b/><w:bCs/><w:sz w:val='28'/><w:szCs w:val='28'/><w:u/>";
    for wanted in [
        "<w:tblStyle/><w:bidiVisual/><w:tblW/>",
        "<w:numPr/><w:bidi/><w:jc/>",
        "<w:p><w:pPr><w:bidi/></w:pPr></w:p><w:sectPr><w:bidi/><w:docGrid/>",
        &format!(r#"<w:rPr>{look}</w:rPr><w:t xml:space="preserve">PDF</w:t>"#),
        &format!(r#"<w:rFonts w:cs="Noto Nastaliq Urdu"/>{look}<w:rtl/><w:lang w:bidi="ur"/></w:rPr>"#),
    ] {
        assert_has(&entry(&out, MAIN), wanted);
    }
    assert_has(
        &entry(&out, "word/styles.xml"),
        "<w:b/><w:bCs/><w:sz w:val='32'/><w:szCs w:val='32'/></w:rPr>",
    );
}

#[test]
fn both_copies_of_a_text_box_get_one_translation() {
    let inside = format!("<w:txbxContent><w:p>{}</w:p></w:txbxContent>", run("", "Boxed"));
    let body = format!(
        "<w:p>{}<w:r><mc:AlternateContent><mc:Choice>{inside}</mc:Choice><mc:Fallback>{inside}</mc:Fallback>\
         </mc:AlternateContent></w:r></w:p>",
        run("", "See ")
    );
    let document = open("a.docx", docx(&body), &HINDI);
    assert_eq!(sources(&document), ["Boxed", "See <1/>", "Note"]);
    let out = entry(&written_bytes(&document, &["डिब्बा", "<1/> देखें", ""]), MAIN);
    assert_eq!((out.matches("डिब्बा").count(), out.contains("Boxed")), (2, false));
}

#[test]
fn a_pictures_description_is_translated_once_and_after_all_other_text() {
    let picture = "<w:drawing><wp:docPr name='P' title='Pet' descr='A cat.&#10;It sleeps.'/>\
                   <pic:cNvPr descr='A cat.&#10;It sleeps.'/><pic:cNvPr descr='C:\\My cat.png'/></w:drawing>";
    let file = docx(&format!("<w:p>{}<w:r>{picture}</w:r></w:p>", run("", "See ")));
    let mut document = open("a.docx", file, &HINDI);
    assert_eq!(sources(&document), ["See <1/>", "Note", "Pet", "A cat.", "It sleeps."]);
    let out = entry(&written_bytes(&document, &["<1/> देखें", "", "", "\"क\" <", "ख"]), MAIN);
    assert_eq!(out.matches(r#"descr="&quot;क&quot; &lt;&#10;ख""#).count(), 2, "{out}");
    assert_has(&out, r#"title="Pet""#);

    // A project that was stored before descriptions were read has no segments for them.
    let earlier: Vec<_> = document.segments()[..2].iter().map(|segment| segment.place).collect();
    assert!(earlier.iter().map(|place| place.paragraph).eq([0, 1]) && document.resegment(&earlier));
    assert_has(&entry(&written_bytes(&document, &["<1/> देखें", "टीप"]), MAIN), picture);
}

#[test]
fn a_damaged_locked_or_swollen_file_says_so() {
    let good = docx("");
    assert_has(&refusal("a.docx", &good[..good.len() / 2]), "a.docx is damaged or cut short");
    assert_has(&refusal("a.docx", zipped(&[("a.txt", "")])), "holds no Word document");
    assert_has(&refusal("a.docx", docx("<w:p>")), "a.docx/word/document2.xml:1:");
    assert_has(&refusal("a.docx", docx(&"<w:tbl>".repeat(300))), "nest over 256");

    let stream = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes);
    let locked: Vec<_> = b"\xd0\xcf\x11\xe0".iter().copied().chain(stream).collect();
    assert_has(&refusal("a.docx", &locked), "protected by a password");
    assert_has(&refusal("a.docx", &locked[..8]), "before Office 2007");

    // The directory's first record has its flags at byte 8, and its expanded size at 24.
    let changed = |at: usize, bytes: &[u8]| {
        let (mut zip, record) = (good.clone(), memchr::memmem::find(&good, b"PK\x01\x02").unwrap());
        zip[record + at..][..bytes.len()].copy_from_slice(bytes);
        refusal("a.docx", zip)
    };
    assert_has(&changed(8, &[1]), "protected by a password");
    assert_has(&changed(24, &(1u32 << 30).to_le_bytes()), "expands to over 16 MB");
    assert_has(&changed(24, &9u32.to_le_bytes()), "damaged");

    // A picture is never read, but its damage must not wait for the export. Its size is at 20, and its place at 42.
    for at in [20, 42] {
        let (mut zip, record) = (good.clone(), memchr::memmem::rfind(&good, b"PK\x01\x02").unwrap());
        zip[record + at..][..4].copy_from_slice(&(good.len() as u32 - 9).to_le_bytes());
        assert_has(&refusal("a.docx", zip), "damaged");
    }
}
