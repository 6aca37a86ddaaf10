//! TMX and tables in and out, and files that several projects share.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tarjuma::formats::input::Input;
use tarjuma::formats::language_tag::{LanguageTags, PairTags};
use tarjuma::formats::xml::Xml;
use tarjuma::formats::{tmx, unit_table};
use tarjuma::memory::Unit;
use tarjuma::project::{Attachment, Data, Imported, Project, Segment};
use tarjuma::text::WritingSystem;
use tempfile::TempDir;

use super::PAIR;

const TMX: &str = r#"<?xml version="1.0"?>
<tmx version="1.4"><header srclang="hi"/><body>
<tu changedate="20200101T000000Z"><tuv xml:lang="hi-IN"><seg>पुराना</seg></tuv><tuv xml:lang="EN-us"><seg>Tea</seg></tuv></tu>
<tu changedate="20240101T000000Z"><tuv xml:lang="en"><seg>Tea</seg></tuv><tuv xml:lang="hi"><seg>चाय R&amp;D</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Only English</seg></tuv></tu>
</body></tmx>"#;

struct Shelf(TempDir);

impl Shelf {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn project(&self, name: &str) -> Project {
        Project::create(&self.0.path().join(name), "eng-hin", Data::Embedded).unwrap()
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self.0.path().join(name)
    }
}

fn exact(project: &Project, source: &str) -> Option<String> {
    Some(project.memory(&PAIR).0.exact(source)?.unit.target.to_string())
}

#[test]
fn imports_add_what_is_new_and_a_faulty_file_adds_nothing() {
    let shelf = Shelf::new();
    let mut project = shelf.project("p");
    let import = |name, bytes: &[u8]| {
        project.import_memory(&shelf.file(name, bytes), &PAIR).map_err(|it| it.to_string())
    };
    assert!(
        import("bad.tmx", TMX.replace("&amp;", "&").as_bytes())
            .unwrap_err()
            .contains("bad.tmx:4: a bare `&`")
    );
    assert!(import("fr.tmx", TMX.replace("\"hi", "\"fr").as_bytes()).unwrap_err().contains("French"));
    assert_eq!(exact(&project, "Tea"), None);
    let utf16: Vec<u8> = format!("\u{feff}{TMX}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(import("a.TMX", &utf16), Ok(Imported { added: 2, known: 0, skipped: 1 }));
    assert_eq!(import("b.tmx", TMX.as_bytes()), Ok(Imported { added: 0, known: 2, skipped: 1 }));
    assert_eq!(exact(&project, "Tea").unwrap(), "चाय R&D");
    import("later.tsv", "Tea\t=चाय\n".as_bytes()).unwrap();
    assert_eq!(exact(&project, "Tea").unwrap(), "=चाय");

    let mut segment = Segment::new("Tea");
    segment.confirm("\"गरम\"\nचाय");
    project.segments_mut().push(segment);
    assert_eq!(exact(&project, "Tea").unwrap(), "\"गरम\"\nचाय");
    for name in ["out.tmx", "out.tsv", "out.csv.gz"] {
        let (path, other) = (shelf.0.path().join(name), shelf.project(&format!("{name}.project")));
        assert_eq!(project.export_memory(&path, &PAIR).unwrap(), 4);
        assert_eq!(other.import_memory(&path, &PAIR).unwrap().added, 4);
        assert_eq!(project.import_memory(&path, &PAIR).unwrap().known, if name == "out.tmx" { 3 } else { 4 });
    }
    assert!(project.export_memory(&project.folder().join("memory/1-a.tmx"), &PAIR).is_err());
}

fn table(text: &str) -> Result<Vec<[String; 2]>, String> {
    let read = unit_table::read(Input::from_reader("t", std::io::Cursor::new(text.to_owned())), &PAIR);
    let texts = |unit: &Unit| [unit.source.to_string(), unit.target.to_string()];
    Ok(read.map_err(|error| error.to_string())?.units.iter().map(texts).collect())
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    for text in [
        "\"Go,\" he said.\tजाओ\n# One\tएक\n",
        "\u{feff}My memory\r\n\r\nHindi;Note;English\r\nजाओ;;\"\"\"Go,\"\" he said.\"\r\n;;\r\nएक;x;# One",
        "\"\"\"Go,\"\" he said.\",जाओ\n# One,एक",
        "en-US\thi\n\"\"\"Go,\"\" he said.\"\tजाओ\n# One\tएक",
    ] {
        assert_eq!(table(text).unwrap(), [["\"Go,\" he said.", "जाओ"], ["# One", "एक"]], "{text}");
    }
    assert!(table("जाओ\tGo").unwrap_err().contains("Hindi before English"));
    assert!(table("source,target\nGo, now,जाओ").unwrap_err().starts_with("t:2: this row has too many cells"));
    assert!(table("Just one column").unwrap_err().starts_with("t:1: this is no table"));
}

#[test]
fn projects_share_attached_files_and_never_what_they_learn() {
    let shelf = Shelf::new();
    let (memory, glossary) =
        (shelf.file("m.tmx", TMX), shelf.file("g.csv", "source,target,pos\ndog,श्वान,NOUN\n"));
    let [mut first, mut second] = ["first", "second"].map(|name| shelf.project(name));
    for project in [&mut first, &mut second] {
        project.attach(Attachment::Memory, &memory, &PAIR).unwrap();
        project.attach(Attachment::Glossary, &glossary, &PAIR).unwrap();
    }
    assert!(first.attach(Attachment::Glossary, &memory, &PAIR).is_err());
    first.segments_mut()[0].confirm("मेरा अनुवाद");
    first.save().unwrap();
    let mut second = Project::open(second.folder(), Data::Embedded).unwrap();
    assert_eq!(second.translator().unwrap().worker().translate("the dog"), "श्वान");
    assert_eq!((exact(&second, "Tea").is_some(), exact(&second, &first.segments()[0].source)), (true, None));
    assert_eq!(fs::read_to_string(&memory).unwrap(), TMX);

    fs::remove_file(&glossary).unwrap();
    assert!(second.memory(&PAIR).1[0].to_string().contains("g.csv"));
    second.detach(&glossary).unwrap();
    second.detach(&memory).unwrap();
    assert_eq!((exact(&second, "Tea"), second.memory(&PAIR).1.len()), (None, 0));
}

fn rewritten(units: &[Unit], languages: &PairTags) -> Vec<Unit> {
    let mut bytes = Vec::new();
    tmx::write(&mut bytes, units, languages).unwrap();
    tmx::read(&Xml::from_reader("written", &bytes[..]).unwrap(), languages).unwrap().units
}

#[test]
fn other_programs_memories_are_read_and_written_back() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/formats/tmx");
    if !folder.exists() {
        return eprintln!("skipped: there is no {}", folder.display());
    }
    let language = |code: &str, tag: &str| LanguageTags::new(code, &[tag.into()], WritingSystem::LATIN);
    let read = |name: &str, [code, tag]: [&str; 2]| {
        let languages = PairTags { source: language("eng", "en-US"), target: language(code, tag) };
        let units = tmx::read(&Xml::open(&folder.join(name)).unwrap(), &languages).unwrap().units;
        assert_eq!(rewritten(&units, &languages), units, "{name}");
        units
    };
    let (french, british) = (["fra", "fr-CA"], ["eng", "en-GB"]);
    for (name, target, count) in [
        ("kit-ImportTest1A.tmx", french, 2),
        ("kit-ImportTest1B.tmx", french, 1),
        ("kit-ImportTest1D.tmx", british, 3),
        ("kit-ImportTest1E.tmx", british, 3),
        ("kit-ImportTest1F.tmx", british, 3),
        ("kit-ImportTest1I.tmx", ["jpn", "ja"], 1),
        ("kit-ImportTest1J_many.tmx", british, 2),
        ("kit-ImportTest2B.tmx", french, 7),
        ("kit-ImportTest2C.tmx", french, 1),
        ("omegat-project_save.tmx", french, 5),
        ("omegat-test-SMP.tmx", ["bel", "be"], 1),
        ("omegat-test-match-stat-en-ca11.tmx", ["cat", "ca"], 259),
        ("omegat-test-multiple-tuv.tmx", french, 2),
    ] {
        assert_eq!(read(name, target).len(), count, "{name}");
    }
    let tagged = &read("kit-ImportTest2A.tmx", french)[0];
    assert_eq!(tagged.source.to_string(), "The big <1>black</1> <2>cat</2> sleeps.");
    assert_eq!(tagged.target.to_string(), "Le gros <2>chat</2> <1>noir</1> dors.");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn units_survive_both_formats(texts in prop::array::uniform2("[=\"a]([ \t\n&<>\"',;क]|]]>|<\\\\1>){0,6}(<1>b</1>)?[a\"]")) {
        let units = [Unit::from_typed((&texts[0], &texts[1]))];
        prop_assert_eq!(&rewritten(&units, &PairTags::of(&PAIR)), &units);
        for separator in *b"\t," {
            let mut bytes = Vec::new();
            unit_table::write(&mut bytes, &units, separator).unwrap();
            prop_assert_eq!(table(str::from_utf8(&bytes).unwrap()), Ok(vec![texts.clone()]));
        }
    }
}

#[test]
fn a_unit_of_thousands_of_tags_or_sentences_is_imported_and_found() {
    let shelf = Shelf::new();
    let project = shelf.project("p");
    let text = "Tea <ph>x</ph> here. ".repeat(10_000);
    let unit =
        format!("<tuv xml:lang='en'><seg>{text}</seg></tuv><tuv xml:lang='hi'><seg>चाय {text}</seg></tuv>");
    let file = shelf.file("a.tmx", format!("<tmx><tu>{unit}</tu></tmx>").as_bytes());
    assert_eq!(project.import_memory(&file, &PAIR).unwrap().added, 1);
    assert!(exact(&project, &"Tea here. ".repeat(10_000)).unwrap().contains("<10000/>"));
}
