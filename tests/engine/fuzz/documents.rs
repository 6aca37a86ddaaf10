//! What opens can be written, and what is written opens.

use tarjuma::formats::document::{Document, Options, State, Translation};
use tarjuma::text::{Piece, TaggedText};

use super::fuzz;
use crate::documents::{URDU, docx};

fn round_trip(name: &str, bytes: &[u8]) {
    let open = |bytes: &[u8]| Document::open(name, bytes, &URDU, &Options::default());
    let document = match open(bytes) {
        Ok(document) => document,
        Err(error) => return assert!(error.to_string().starts_with(name), "{error}"),
    };
    for is_reversed in [false, true] {
        let translate = |source: &TaggedText| {
            let (mut text, mut pieces) = (TaggedText::default(), source.pieces().collect::<Vec<_>>());
            if is_reversed {
                pieces.push(Piece::Text("ب"));
                pieces.reverse();
            }
            pieces.into_iter().for_each(|piece| text.push(piece));
            Some(Translation { text, state: State::Confirmed })
        };
        let translations: Vec<_> = document.segments().iter().map(|it| translate(&it.source)).collect();
        let written = document.write(&translations).unwrap();
        // A table's column is guessed from its words, which have changed.
        if let (Err(error), false) = (open(&written), name.ends_with("csv")) {
            panic!("{error} in {:?}", String::from_utf8_lossy(&written));
        }
    }
    let mut cut = document.clone();
    while cut.merge(0) {}
    (0..8).rev().for_each(|byte| _ = cut.split(0, byte));
}

#[test]
fn html() {
    let page = "<!doctype html><html lang=en><head><meta charset=utf-8><title>A café</title></head>\n\
        <body dir=ltr><p title='Hi &amp; bye'>See <a href=x><b>this</b> <img alt=\"a cat\"/></a>.<br>Run <code>ls</code>!\n\
        <!-- note --><pre>x</pre><script>a<b</script><input type=submit value=Go><p translate=no>Acme</body></html>";
    fuzz(&[page], |bytes| round_trip("a.html", bytes));
}

#[test]
fn markdown() {
    let text = "---\na: b\n---\n# Café {#top}\n\n> - A *big* **[dog](/d \"A \\\"title\\\"\")** ~~ran~~ `x`.[^1]  \n\
        >   ![A cat][c] <kbd>k</kbd> $x$ <http://a.b> [c][] \\* &amp;\n\n| A | [B](b (Be)) |\n|---|---|\n\n\
        ```\ncode\n```\n\n<div title=x>\nIn <b>it</b>\n</div>\n\n[c]: /c 'Cat'\n[^1]: Note.\n";
    fuzz(&[text], |bytes| round_trip("a.md", bytes));
}

#[test]
fn subtitles() {
    let cues = "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}- <i>Café</i> &amp; tea.\n- Yes, and a long line\n\n\
        2\n00:00:03,000 --> 00:00:04,000 line:1\n<v Ann>One <00:00:03.500>two</v>\n♪ la ♪\n";
    fuzz(&[cues], |bytes| round_trip("a.srt", bytes));
    fuzz(&[format!("WEBVTT\nLanguage: en\n\nNOTE x\n\n{cues}")], |bytes| round_trip("a.vtt", bytes));
}

#[test]
fn po() {
    let catalogue = r#"msgid ""
msgstr "Language: ur\nContent-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2;\n"

#. Note
#, fuzzy, c-format
#| msgid "old"
msgctxt "menu"
msgid "A café %s of <b>%2$d</b>%% \101\x41"
msgid_plural "%d {name} &amp;\n"
"more"
msgstr[0] "ب %s"
msgstr[1] ""

#, python-brace-format
msgid "{} and {{x}} %(a)s"
msgstr ""

#~ msgid "gone"
"#;
    fuzz(&[catalogue], |bytes| round_trip("a.po", bytes));
}

#[test]
fn csv() {
    let tables = [
        "Posts\nid,text\n1,\"A café, \"\"so\"\"\nsmall.\"\n2,=One more line.\n",
        "sep=;\r\nA b c d.;1\r\n;\r\n",
    ];
    fuzz(&tables, |bytes| round_trip("a.csv", bytes));
}

#[test]
fn xliff() {
    let files = [
        "<?xml version='1.0' encoding='UTF-8'?><xliff version='1.2'><file target-language='ur'><body>\n\
         <trans-unit id='1'><source>A <g id='1'>café</g><x id='2'/></source>\n\
         <seg-source><mrk mtype='seg' mid='1'>A <bpt id='3'>b</bpt>c<ept id='3'/></mrk></seg-source>\n\
         <target state='final'><mrk mtype='seg' mid='1'><![CDATA[ب]]><ph id='9'>&lt;</ph></mrk></target>\n\
         <note>N</note></trans-unit>\n<trans-unit id='2'><source>B</source><target/></trans-unit>\n</body></file></xliff>",
        "<xliff version='2.0' srcLang='en'><file id='f'><unit id='1'>\n\
         <segment state='final'><source>A <pc id='1'>b</pc><cp hex='1B'/><sc id='2'/></source><target>ب</target></segment>\n\
         <ignorable><source> </source></ignorable>\n<segment><source>C<ec startRef='2'/></source></segment>\n</unit></file></xliff>",
    ];
    fuzz(&files, |bytes| round_trip("a.xlf", bytes));
}

#[test]
fn word() {
    let boxed = "<w:txbxContent><w:p><w:r><w:t>Box</w:t></w:r></w:p></w:txbxContent>";
    let others = format!(
        "<w:tbl><w:tblPr/><w:p><w:pPr><w:jc/></w:pPr><w:sdt><w:sdtContent><w:r><w:t>A</w:t><w:tab/></w:r></w:sdtContent></w:sdt>\
         <w:r><mc:AlternateContent><mc:Choice><wp:docPr descr='A café'/>{boxed}</mc:Choice>\
         <mc:Fallback><v:shape alt='A café'>{boxed}</v:shape></mc:Fallback></mc:AlternateContent></w:r></w:p></w:tbl>"
    );
    // With each whole run on a line, lines can be moved and the XML stay well formed.
    let bodies = [docx::rich_paragraph(), others].map(|body| body.replace("</w:r>", "</w:r>\n"));
    fuzz(&bodies, |body| round_trip("a.docx", &docx::docx(&String::from_utf8_lossy(body))));
    fuzz(&[docx::docx(&bodies[0])], |zip| round_trip("a.docx", zip));
}

#[test]
fn other_programs_files() {
    let shared = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/formats");
    if !shared.exists() {
        return eprintln!("skipped: there is no ../shared/formats");
    }
    for extension in ["html", "md", "po", "srt", "vtt", "xliff"] {
        let files = std::fs::read_dir(shared.join(extension)).unwrap().flatten();
        let mut samples: Vec<_> = files.filter_map(|file| std::fs::read(file.path()).ok()).collect();
        samples.retain(|sample| sample.len() < 3_000);
        samples.sort();
        fuzz(&samples, |bytes| round_trip(&format!("a.{extension}"), bytes));
    }
}
