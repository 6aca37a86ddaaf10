//! How long a long document takes to open and to write, in each format: `cargo bench --bench documents -- [WORDS]`.

use std::io::{Cursor, Write};
use std::time::Instant;

use anyhow::Result;
use tarjuma::formats::document::{Document, Languages, Options, State, Translation};
use tarjuma::project::Data;

const PARAGRAPH_WORDS: usize = 20;
/// A paragraph of two sentences, whose middle part is bold.
const PARTS: [&str; 3] = [
    "The council met in room # and agreed on ",
    "a new plan",
    ". Work will start before the rains come again.",
];

fn docx(body: &str) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        (
            "_rels/.rels",
            "<Relationships><Relationship Type='/officeDocument' Target='main.xml'/></Relationships>",
        ),
        ("main.xml", &format!("<w:document><w:body>{body}</w:body></w:document>")),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT)?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

fn files(words: usize) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let repeated = |paragraph: String| -> String {
        (0..words / PARAGRAPH_WORDS).map(|number| paragraph.replace('#', &number.to_string())).collect()
    };
    let [a, b, c] = PARTS;
    let run = |look, text| {
        format!(
            "<w:r><w:rPr><w:rFonts w:ascii='Arial'/>{look}<w:sz w:val='22'/></w:rPr><w:t>{text}</w:t></w:r>"
        )
    };
    let runs = [run("", a), run("<w:b/>", b), run("", c)].concat();
    let units =
        repeated(format!("<trans-unit id='#'><source>{a}<g id='1'>{b}</g>{c}</source></trans-unit>\n"));
    Ok(vec![
        ("a.docx", docx(&repeated(format!("<w:p><w:pPr><w:jc w:val='both'/></w:pPr>{runs}</w:p>")))?),
        ("a.xlf", format!("<xliff version='1.2'><file><body>{units}</body></file></xliff>").into()),
        ("a.po", repeated(format!("msgid \"{a}<b>{b}</b>{c}\"\nmsgstr \"\"\n\n")).into()),
        ("a.html", repeated(format!("<p>{a}<b>{b}</b>{c}</p>\n")).into()),
        ("one-paragraph.html", repeated(format!("{a}<b>{b}</b>{c} ")).into()),
        ("a.md", repeated(format!("{a}**{b}**{c}\n\n")).into()),
        ("a.srt", repeated(format!("#\n00:00:01,000 --> 00:00:02,000\n{a}\n<b>{b}</b>{c}\n\n")).into()),
        ("a.csv", repeated(format!("#,{a}{b}{c}\n")).into()),
        ("a.txt", repeated(format!("{a}{b}{c}\n")).into()),
    ])
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, but without `--bench`.
    let usual = if std::env::args().any(|argument| argument == "--bench") { 100_000 } else { 1_000 };
    let words = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(usual);
    let languages = Languages::read(&Data::Embedded.library()?, "eng-urd")?;
    println!("| File of {words} words | Segments | Open, ms | Write, ms |\n|---|---|---|---|");
    for (name, bytes) in files(words)? {
        let start = Instant::now();
        let document = Document::open(name, &bytes, &languages, &Options::default())?;
        let opening = start.elapsed().as_millis();
        let copies = document
            .segments()
            .iter()
            .map(|it| Some(Translation { text: it.source.clone(), state: State::Draft }));
        let (copies, start): (Vec<_>, _) = (copies.collect(), Instant::now());
        document.write(&copies)?;
        println!("| {name} | {} | {opening} | {} |", copies.len(), start.elapsed().as_millis());
    }
    Ok(())
}
