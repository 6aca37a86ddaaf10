//! Files at and past the limits. Work that grew with the square of these sizes would not end.

use tarjuma::formats::xml::Xml;

use super::docx::docx;
use super::*;
use crate::support::Toy;

const MANY: usize = 30_000;

fn numbered(item: impl Fn(usize) -> String) -> String {
    (0..MANY).map(item).collect()
}

fn xliff(unit: &str) -> String {
    format!("<xliff><file><trans-unit>{unit}</trans-unit></file></xliff>")
}

#[test]
fn deep_and_crowded_markup_opens_and_is_written() {
    let marks = numbered(|id| format!("<mrk mtype='seg' mid='{id}'>a{id}</mrk>"));
    let segmented =
        format!("<source/><seg-source>{marks}</seg-source><target state='final'>{marks}</target>");
    let boxes = numbered(|id| format!("<w:p><w:r><w:t>a{id}</w:t></w:r></w:p>"));
    let boxes = format!("<w:p><mc:Choice>{boxes}</mc:Choice><mc:Fallback>{boxes}</mc:Fallback></w:p>");
    for (name, bytes, segments) in [
        ("a.html", ("<div><span>".repeat(MANY) + "a").into_bytes(), 1),
        ("a.html", format!("<p {}>", "title=a ".repeat(MANY)).into(), MANY),
        ("a.md", ("> - ".repeat(MANY) + "a").into(), 1),
        ("a.md", ("[a]. ".repeat(MANY) + "\n\n[a]: /").replace("[a]", "[ab]").into(), MANY),
        ("a.md", "ab <code>. ".repeat(MANY).into(), MANY),
        ("a.po", format!("#, c-format\nmsgid \"{}\"\nmsgstr \"\"", "a %s ".repeat(MANY)).into(), 1),
        ("a.xlf", xliff(&(segmented + &"<note>b</note>".repeat(MANY))).into(), MANY),
        ("a.docx", docx(&boxes), MANY + 1),
    ] {
        let document = open(name, bytes, &URDU);
        assert_eq!(document.segments().len(), segments, "{name}");
        assert_has(
            &String::from_utf8_lossy(&written_bytes(&document, &vec!["ب"; segments])),
            if name == "a.docx" { "PK" } else { "ب" },
        );
    }
}

#[test]
fn a_segment_of_thousands_of_tags_keeps_them_all() {
    let document =
        open("a.xlf", xliff(&format!("<source>{}</source>", "<g>dog</g> 7. ".repeat(1_500))), &HINDI);
    let translated = Toy::bare().translator().worker().translate_tagged(&document.segments()[0].source);
    let expected: Vec<_> = (1..=1_500).map(|number| format!("<{number}>कुत्ता</{number}> 7.")).collect();
    assert_eq!(translated.to_string(), expected.join(" "));
}

#[test]
fn what_would_fill_memory_is_refused() {
    assert_has(&refusal("a.docx", docx(&" ".repeat(17 << 20))), "expands to over 16 MB");
    assert_has(&refusal("a.txt", "a\n".repeat(1_000_001)), "over 1000000 sentences");
    let tag = format!("<a{}/>", (0..9).map(|name| format!(" a{name}=''")).collect::<String>());
    let crowded = Xml::from_reader("a.xml", format!("<b>{}</b>", tag.repeat(300_001)).as_bytes()).unwrap();
    assert_has(&crowded.root().unwrap_err().to_string(), "a.xml:1: there are over 3000000 tags");

    let run =
        format!("<w:rPr><w:x a='{}'/></w:rPr>{}", "x".repeat(1 << 20), "<w:t>a</w:t><w:tab/>".repeat(300));
    let swollen = open("a.docx", docx(&format!("<w:p><w:r>{run}</w:r></w:p>")), &HINDI);
    assert_has(&swollen.write(&[translation("b", State::Draft)]).unwrap_err().to_string(), "over 512 MB");
}

#[test]
fn no_entity_or_relationship_reads_another_file() {
    let secret = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&secret, "<w:hdr><w:p><w:r><w:t>secret</w:t></w:r></w:p></w:hdr>").unwrap();
    let path = secret.path().display();
    let declared = format!("<!DOCTYPE xliff SYSTEM '{path}' [<!ENTITY e SYSTEM '{path}'>]>");
    assert_has(&refusal("a.xlf", declared.clone() + &xliff("<source>&e;</source>")), "the entity `&e;`");
    let included = xliff(&format!("<source>Open <xi:include href='{path}'/></source>"));
    assert_eq!(sources(&open("a.xlf", declared + &included, &HINDI)), ["Open <1/>"]);

    let targets = [format!("{path}"), format!("../../../../../..{path}"), format!("file://{path}")];
    let headers =
        targets.map(|it| format!("<Relationship Type='x/header' TargetMode='External' Target='{it}'/>"));
    let zip = docx::zipped(&[
        ("_rels/.rels", "<r><Relationship Type='x/officeDocument' Target='d.xml'/></r>"),
        ("_rels/d.xml.rels", &format!("<r>{}</r>", headers.concat())),
        ("d.xml", "<w:document><w:p><w:r><w:t>Open</w:t></w:r></w:p></w:document>"),
        (&format!("../../../../../..{path}"), "overwritten"),
    ]);
    let document = open("a.docx", zip, &HINDI);
    assert_eq!(sources(&open("b.docx", written_bytes(&document, &["खोलें"]), &HINDI)), ["खोलें"]);
    assert_has(&std::fs::read_to_string(&secret).unwrap(), "secret");
}
