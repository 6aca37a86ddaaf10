//! Importing and exporting.

use std::fs;
use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tarjuma::formats::exchange::Choice;
use tarjuma::grammar::{EntryFields, EntryRow, Status};
use tarjuma::project::{ImportOptions, OWN_FILE, ProjectError, RowChange};

use super::{Bench, TARJUMA, run};

const PAIR: &str = "fra-deu";
const WRITTEN: [&str; 5] = ["csv", "tsv", "lift", "tbx", "dix"];

fn reasons(import: &tarjuma::project::Import) -> Vec<String> {
    import.skipped.iter().map(|skip| format!("{}: {}", skip.place, skip.reason)).collect()
}

fn assert_comes_back(rows: Vec<EntryRow>) {
    let mut from = Bench::new(PAIR);
    from.project.change_rows(&Vec::from_iter(rows.into_iter().map(RowChange::putting)), OWN_FILE).unwrap();
    for extension in WRITTEN {
        let (path, mut to) = (from.folder.path().join("out").with_extension(extension), Bench::new(PAIR));
        from.project.export_entries(&path, &from.pair(), false).unwrap();
        let import = to.import_with(&path, &ImportOptions::default()).unwrap();
        assert_eq!((to.rows(), reasons(&import)), (from.rows(), vec![]), "{extension}");
        assert!(
            from.import_with(&path, &ImportOptions::default()).unwrap().changes.is_empty(),
            "{extension}"
        );
    }
}

#[test]
fn every_cell_comes_back_from_every_format() {
    let rows = [
        ["km/h", "$ ^ [ ] @ #", "proper noun", "Gender=m/f", "", "", "a <b> & \"c\"\t'd'", "", ""],
        ["=1+1", "@x", "NOUN", "Gender=Fem", "", "0.5", "-", "suggested", "Amina"],
        ["007", "1/2", "n", "", "after (\"a\")", "", "TRUE", "", ""],
        ["# aide, secours", "{Hilfe} {gut ADJ}", "ADJ>NOUN", "", "", "", "tarjuma:{\"pos\":\"x\"}", "", ""],
        ["a; b", "خوش\u{200c}حال", "", "", "", "", "'=x", "", ""],
        ["<<<<<<< a", "b", "ADP", "", "", "", "", "", ""],
        ["chat", "Katze", "NOUN", "Gender=Fem", "", "", "", "", ""],
        ["chat", "Katze", "", "", "", "", "", "", ""],
    ];
    assert_comes_back(rows.map(|cells| EntryRow::from_cells(cells).unwrap()).into());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_comes_back(rows in prop::collection::vec(prop::array::uniform3("[a0ب=#'\"<&;,(-]([a0 \t,;.\"'|<>&\\]]{0,6}[a0\"',])?"), 60)) {
        let row = |[source, target, note]: &[String; 3]| EntryFields::from_cells([source, target, "", "", "", "", note]);
        assert_comes_back(rows.iter().map(|cells| EntryRow::new(row(cells), Status::Plain)).collect());
    }
}

#[test]
fn exported_cells_stay_text_in_a_spreadsheet() {
    let mut bench = Bench::new(PAIR);
    bench.import("in.csv", "source,target,weight,note\n=1+1,007,0.5,@a\n12,1/2,,\"x,=y\"\n").unwrap();
    let path = bench.folder.path().join("out.csv");
    bench.project.export_entries(&path, &bench.pair(), false).unwrap();
    let text = fs::read_to_string(path).unwrap();
    assert!(
        text.starts_with('\u{feff}') && text.ends_with("12,'1/2,,,,,\"x,=y\",,\n'=1+1,'007,,,,0.5,'@a,,\n"),
        "{text}"
    );
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let utf16: Vec<_> = "\u{feff}source\ttarget\tpos\r\nété\tSommer\tNOUN\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (name, bytes) in [
        ("a.csv", "\u{feff}My words,,\r\n\r\nPOS;Target;SOURCE\r\n;;\r\nn.;\"Sommer\"; été \r\n".into()),
        (
            "a.CSV",
            "German,Seen in,French,Part of speech\rSommer,Lyon,été,noun".replace("noun", "NOUN").into_bytes(),
        ),
        ("a.tsv", "fr\tde-DE\tpos\nété\tSommer\tNOUN\nfr\tde-DE\tpos\n".into()),
        ("a.txt", utf16),
    ] {
        let mut bench = Bench::new(PAIR);
        assert!(bench.import(name, bytes).unwrap().skipped.is_empty(), "{name}");
        assert_eq!(bench.listed(), ["été|Sommer|NOUN"], "{name}");
    }
}

#[test]
fn a_workbook_gives_each_sheet_that_has_a_header() {
    let text = |place: &str, text: &str| format!("<c r='{place}' t='inlineStr'><is><t>{text}</t></is></c>");
    let sheet = |rows: &[String]| {
        format!("<worksheet><sheetData><row>{}</row></sheetData></worksheet>", rows.join("</row><row>"))
    };
    let words = sheet(&[
        text("A1", "My words"),
        text("B3", "Source") + &text("C3", "Target") + &text("D3", "Added"),
        text("B4", "chat") + "<c r='C4' t='s'><v>0</v></c><c r='D4' s='1'><v>45000</v></c>",
        text("B5", "douze") + "<c r='C5'><v>12</v></c>",
        text("B6", "demi") + "<c r='C6' s='1'><v>45000</v></c>",
        text("B1048576", "loin") + &text("XFD1048576", "weit"),
    ]);
    let link = |id, kind, target| {
        format!(
            "<Relationship Id='{id}' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}' Target='{target}'/>"
        )
    };
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in [
        ("_rels/.rels", format!("<Relationships>{}</Relationships>", link("w", "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", "<workbook xmlns:r='r'><sheets><sheet name='About' r:id='a'/><sheet name='Words' r:id='b'/></sheets></workbook>".into()),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{}{}</Relationships>", link("a", "worksheet", "worksheets/a.xml"), link("b", "worksheet", "worksheets/b.xml"))),
        ("xl/sharedStrings.xml", "<sst><si><r><t>Kat</t></r><r><t>ze</t></r></si></sst>".into()),
        ("xl/styles.xml", "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>".into()),
        ("xl/worksheets/a.xml", sheet(&[text("A1", "Made in Lyon")])),
        ("xl/worksheets/b.xml", words),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(part.as_bytes()).unwrap();
    }
    let mut bench = Bench::new(PAIR);
    let reasons = reasons(&bench.import("a.xlsx", zip.finish().unwrap().into_inner()).unwrap());
    assert_eq!(bench.listed(), ["chat|Katze", "douze|12"]);
    let expected = [
        "About, row 1: this whole sheet",
        "Words, row 6: the spreadsheet has made a date",
        "Words, row 1048576: it has nothing",
    ];
    assert!(
        reasons.len() == 3 && reasons.iter().zip(expected).all(|(reason, start)| reason.starts_with(start)),
        "{reasons:?}"
    );
}

#[test]
fn what_is_skipped_has_its_line_and_reason() {
    let mut bench = Bench::new(PAIR);
    let text = "source,target,weight\na,b\nc,\nd,e,heavy\na,b\nf,g,1,2\n\"h,i\nj\",k\n";
    let reasons = reasons(&bench.import("a.csv", text).unwrap());
    let expected = [
        "line 3: it has nothing under target",
        "line 4: `heavy`",
        "line 5: it repeats an entry of line 2",
        "line 6: it has more cells",
        "line 7: a stray quote",
    ];
    assert!(
        reasons.len() == 5 && reasons.iter().zip(expected).all(|(reason, start)| reason.starts_with(start)),
        "{reasons:?}"
    );
    assert_eq!(bench.listed(), ["a|b"]);
}

#[test]
fn importing_again_adds_nothing_and_takes_up_new_notes() {
    let mut bench = Bench::new(PAIR);
    bench.import("a.csv", "source,target,pos,note\nété,Sommer,NOUN,warm\nvu,gesehen,,seen\n").unwrap();
    let again = bench
        .import("b.csv", "source,target,pos,note\ne\u{301}te\u{301},Sommer,,\nvu,gesehen,,past\n")
        .unwrap();
    assert_eq!(again.tally(), "0 new, 1 updated, 1 already there, 0 skipped");
    assert_eq!(bench.listed(), ["vu|gesehen|||||past", "été|Sommer|NOUN||||warm"]);
}

#[test]
fn a_file_that_fails_changes_nothing_and_says_why() {
    let mut bench = Bench::new(PAIR);
    let entry = "<entry><lexical-unit><form lang='fr'><text>a</text></form></lexical-unit><sense><gloss lang='de'><text>b</text></gloss></sense></entry>";
    for (name, bytes, expected) in [
        (
            "a.lift",
            format!("<lift>{entry}\n<entry>R & D</entry></lift>").into_bytes(),
            "a.lift:2: a bare `&`",
        ),
        (
            "a.lift",
            format!("<lift>{}</lift>", entry.replace("'de'", "'hu'")).into(),
            "fr (French, fra), hu (Hungarian, hun), and not",
        ),
        ("a.tbx", format!("<lift>{entry}</lift>").into(), "starts with <lift>, not <martif>"),
        ("a.csv", b"source,target\na,b\n\xe9,c\n".into(), "a.csv:3: this line is not UTF-8"),
        ("a.csv", "chat,Katze\nchien,Hund\n".into(), "add a header row"),
        ("a.csv", "English,Hindi\ncat,बिल्ली\n".into(), "has English, Hindi, and no columns"),
        ("a.csv", "source,target,Target\na,b,c\n".into(), "two columns called"),
        ("a.xlsx", "source,target\n".into(), "a.xlsx"),
        ("a.sfm", "source,target\n".into(), "no line starts with \\lx"),
        ("a.pdf", "".into(), "must end in"),
    ] {
        let error = bench.import(name, bytes).unwrap_err();
        assert!(error.contains(expected), "{error}");
        assert_eq!(bench.listed(), [""; 0]);
    }
}

#[test]
fn an_import_that_cannot_write_its_second_file_takes_back_the_first() {
    let mut bench = Bench::new(PAIR);
    bench.import("old.csv", "source,target\na,b\n").unwrap();
    let copy =
        bench.project.folder().join(".tarjuma/last-good/lexicons/pairs/fra-deu/dictionary/from-old.tsv");
    fs::remove_file(&copy).and_then(|()| fs::create_dir(&copy)).unwrap();
    assert!(
        bench
            .import("new.csv", "source,target,note\nc,d\na,b,changed\n")
            .unwrap_err()
            .contains("cannot write")
    );
    bench.project = crate::open(bench.project.folder());
    assert_eq!(bench.listed(), ["a|b"]);
}

#[test]
fn columns_with_other_names_can_be_chosen() {
    let mut bench = Bench::new(PAIR);
    let languages = Choice { source: Some("mot".into()), target: Some("Wort".into()) };
    let path = bench.file("a.csv", "A title\nWort,Mot\nKatze,chat\n");
    bench.import_with(&path, &ImportOptions { languages, suggest: false }).unwrap();
    assert_eq!(bench.listed(), ["chat|Katze"]);
}

#[test]
fn each_format_is_read_in_either_direction() {
    let dix = r#"<dictionary><pardefs><pardef n="s"><e><p><l>s</l><r/></p></e></pardef></pardefs><section>
        <e><p><l>Katze<s n="n"/><s n="f"/></l><r>chat<g><b/>noir</g><s n="n"/><s n="m"/></r></p></e>
        <e r="LR"><p><l>Kater<s n="n"/></l><r>matou<s n="n"/></r></p></e>
        <e><i>Paris<s n="np"/></i></e><e><re>[0-9]+</re></e><e><i>Auto</i><par n="s"/></e></section></dictionary>"#;
    let tbx = r#"<tbx><text><body><conceptEntry><langSec xml:lang="de"><termSec><term>Katze</term></termSec>
        <termSec><term>Mieze</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termSec></langSec>
        <langSec xml:lang="fr-CA"><termSec><term>chat
        noir</term><min:partOfSpeech>noun</min:partOfSpeech></termSec></langSec></conceptEntry></body></text></tbx>"#;
    let lift = r#"<lift><entry><lexical-unit><form lang="de-fonipa"><text>x</text></form><form lang="de"><text>Katze</text></form></lexical-unit>
        <sense><grammatical-info value="Noun"/><gloss lang="fr"><text>chat; minet</text></gloss></sense></entry>
        <entry dateDeleted="2020" id="gone"/></lift>"#;
    let sfm = "\\_sh v3.0 400 MDF\n\\lx chat\n\\ps n\n\\gn Katze\n\\sn 2\n\\gn kurzes_Gespräch\n\\se chat\n noir\n\\gn Pech\n\\lx vide\n";
    for (name, text, skipped, expected) in [
        (
            "apertium-deu-fra.deu-fra.dix",
            dix,
            3,
            &["Paris|Paris|PROPN", "chat noir|Katze|NOUN|Gender=Fem"][..],
        ),
        ("a.tbx", tbx, 1, &["chat noir|Katze|NOUN"]),
        ("a.lift", lift, 1, &["chat|Katze|NOUN", "minet|Katze|NOUN"]),
        ("a.db", sfm, 1, &["chat|Katze|NOUN", "chat|kurzes Gespräch|NOUN", "chat noir|Pech"]),
    ] {
        let mut bench = Bench::new(PAIR);
        assert_eq!(bench.import(name, text).unwrap().skipped.len(), skipped, "{name}");
        assert_eq!(bench.listed(), expected);
    }
}

#[test]
fn imported_entries_win_and_suggested_ones_compete() {
    let mut bench = Bench::on_built_in("hne-hin");
    let path = bench.file("a.tsv", "source\ttarget\tpos\nलइका\tढब्बू\tNOUN\nझिंगाट\tकलम\tNOUN\n");
    let candidates = |bench: &Bench| {
        let found = bench.project.translator().unwrap().worker().candidates("मोर लइका", 9);
        Vec::from_iter(found.into_iter().map(|it| it.text.contains("ढब्बू")))
    };
    bench.import_with(&path, &ImportOptions { suggest: true, ..ImportOptions::default() }).unwrap();
    let competing = candidates(&bench);
    assert!(!competing[0] && competing.contains(&true), "{competing:?}");
    assert!(bench.project.translator().unwrap().worker().translate("मोर झिंगाट").contains("कलम"));
    assert_eq!(bench.import_with(&path, &ImportOptions::default()).unwrap().updated, 2);
    assert!(candidates(&bench)[0]);
}

#[test]
fn an_export_never_replaces_a_file_of_the_project() {
    let mut bench = Bench::new(PAIR);
    bench.import("a.csv", "source,target\na,b\n").unwrap();
    let own = bench.project.folder().join("lexicons/pairs/fra-deu/dictionary/from-a.tsv");
    let (before, mut paths) =
        (fs::read(&own).unwrap(), vec![own.clone(), own.with_file_name("../dictionary/new.csv")]);
    #[cfg(unix)]
    {
        paths.push(bench.folder.path().join("link.tsv"));
        std::os::unix::fs::symlink(&own, &paths[2]).unwrap();
    }
    for path in paths {
        assert!(matches!(
            bench.project.export_entries(&path, &bench.pair(), false),
            Err(ProjectError::OwnFile(_))
        ));
    }
    assert_eq!(fs::read(&own).unwrap(), before);
    let workbook = bench.file("kept.xlsx", "kept");
    assert!(bench.project.export_entries(&workbook, &bench.pair(), false).is_err());
    assert_eq!(fs::read(workbook).unwrap(), b"kept");
}

#[test]
fn the_command_line_previews_imports_searches_and_exports() {
    let bench = Bench::new(PAIR);
    bench.file("a.csv", "source,target,pos\nchat,Katze,NOUN\nvide,\n");
    let dict = |arguments: &str| {
        let arguments: Vec<_> = ["--project", "p", "dict"].into_iter().chain(arguments.split(' ')).collect();
        run(TARJUMA, bench.folder.path(), &arguments)
    };
    let (_, preview) = dict("import a.csv --preview");
    assert!(preview.contains("chat\tKatze") && preview.contains("a.csv, line 3: `vide`"), "{preview}");
    assert!(!dict("search chat").1.contains("Katze"));
    assert!(dict("import a.csv").1.contains("1 new"));
    assert!(dict("search chatki").1.contains("Katze") && dict("search Katzeki").1.contains("chat"));
    bench.file("text.txt", "lun chat lun miko\n");
    assert!(dict("unknown text.txt").1.lines().nth(1).unwrap().starts_with("lun\t"));
    assert!(dict("export out.tbx").0 && dict("import out.tbx").1.contains("1 already there"));
    bench.file("none.csv", "source,target\nvide,\n");
    assert!(!dict("import none.csv").0);
}
