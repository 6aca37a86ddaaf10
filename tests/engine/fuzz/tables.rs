//! Other programs' dictionaries, memories and treebanks, and a project's own files.

use std::fs;
use std::io::Cursor;

use tarjuma::formats::input::Input;
use tarjuma::formats::language_tag::PairTags;
use tarjuma::formats::xml::Xml;
use tarjuma::formats::{conllu, exchange, tmx, unit_table};
use tarjuma::grammar::Pair;
use tarjuma::project::{Data, Import, Project, merge_versions};

use super::fuzz;
use crate::support::Toy;

fn input(bytes: &[u8]) -> Input {
    Input::from_reader("file", Cursor::new(bytes.to_vec()))
}

fn pair() -> Pair {
    Pair::compile(&Toy::documented().0, "eng-hin").unwrap()
}

#[test]
fn dictionaries() {
    let (folder, pair) = (tempfile::tempdir().unwrap(), pair());
    for (name, sample) in [
        (
            "a.sfm",
            "\\_sh v3.0 English\n\\lx café\n\\lc cafe\n\\ps n\n\\gh घर; दुकान (छोटी, नई)\n  more\n\\sn 2\n\\de x\n\\se a_b\n\\gh ब\n",
        ),
        (
            "a.csv",
            "Words\nEnglish,Hindi,pos,when,weight\n\"a, \"\"b\"\"\",{घर},noun>verb,after (ADJ),0.5\n# note\n'=c,ब\n",
        ),
        (
            "a.lift",
            "<lift><entry id='a'>\n<lexical-unit><form lang='en'><text>café</text></form></lexical-unit>\n<sense>\n\
             <grammatical-info value='Noun'/>\n<gloss lang='hi'><text>घर</text></gloss>\n\
             <note><form lang='en'><text>n tarjuma:{\"when\":\"ADJ\"}</text></form></note>\n</sense></entry></lift>",
        ),
        (
            "a.tbx",
            "<martif><termEntry>\n<langSet xml:lang='en-GB'><tig><term>café</term></tig></langSet>\n\
             <langSet xml:lang='hi'><tig><term>घर</term><termNote type='partOfSpeech'>noun</termNote></tig></langSet>\n\
             </termEntry></martif>",
        ),
        (
            "eng-hin.dix",
            "<dictionary><pardef n='p'><e><i>s</i></e></pardef>\n\
             <e w='1' c='n'><p><l>a<b/>é<g>x</g><s n='n'/></l><r>घर<s n='n'/><s n='f'/></r></p></e>\n\
             <e><i>b</i><par n='p'/></e>\n</dictionary>",
        ),
    ] {
        let path = folder.path().join(name);
        fuzz(&[sample], |bytes| {
            fs::write(&path, bytes).unwrap();
            let read = exchange::read(&path, &pair, &Default::default());
            match read.and_then(|contents| Import::plan(&contents, &pair, &Default::default())) {
                Ok(import) => assert!(import.added() > 0 || bytes != sample.as_bytes()),
                Err(error) => {
                    assert!(error.to_string().contains(name) && bytes != sample.as_bytes(), "{error}")
                }
            }
        });
    }
}

#[test]
fn memories() {
    let (pair, tags) = (pair(), PairTags::of(&pair()));
    let read = |bytes: &[u8]| tmx::read(&Xml::from_reader("file", bytes)?, &tags);
    let variant = |tag| {
        format!(
            "<tuv xml:lang='{tag}'><seg>A\n<bpt i='1' x='1'>b</bpt>\n<hi>é</hi>\n<ept i='1'/>\n<ph>&lt;</ph>\n\
             <it pos='end'/>\n</seg></tuv>\n"
        )
    };
    fuzz(
        &[format!("<tmx><tu changeid='a'><note>n</note>\n{}{}</tu></tmx>", variant("en"), variant("hi"))],
        |bytes| {
            let Ok(first) = read(bytes) else { return };
            let mut written = Vec::new();
            tmx::write(&mut written, &first.units, &tags).unwrap();
            assert!(read(&written).unwrap().units.len() <= first.units.len());
        },
    );
    fuzz(
        &["Title\nen,hi\n\"A, <1>é</1>\n\",घर\n", "\"A\" b\tघर\n'=c\t\"ब \"\"x\"\"\"\n"],
        |bytes| {
            if let Err(error) = unit_table::read(input(bytes), &pair) {
                assert!(error.to_string().starts_with("file:"), "{error}");
            }
        },
    );
}

#[test]
fn treebanks() {
    let sample = "# text = I'm\n1-2\tI'm\t_\t_\t_\t_\t_\t_\t_\t_\n1\tI\tI\tPRON\tPRP\tCase=Nom\t2\tnsubj\t_\t_\n\
        1.1\té\t_\t_\t_\t_\t_\t_\t_\t_\n2\t'm\tbe\tAUX\tVBP\t_\t0\troot\t_\tSpaceAfter=No\n\n1\t_\t_\t_\t_\t_\t_\t_\t_\t_\n";
    fuzz(&[sample], |bytes| {
        for sentence in conllu::read(input(bytes)).map_while(Result::ok) {
            let again = conllu::read(input(sentence.to_string().as_bytes())).next().unwrap().unwrap();
            assert_eq!(again.words.len(), sentence.words.len());
        }
    });
}

#[test]
fn project_files() {
    let folder = tempfile::tempdir().unwrap();
    let [root, page, out] = ["p", "a.html", "out.html"].map(|name| folder.path().join(name));
    fs::write(&page, "<p>A <b>café</b> <img> here. Two.</p><p>Three</p>").unwrap();
    let mut project = Project::create_for_new_pair(&root, "xxa-xxb", Data::Embedded).unwrap();
    let id = project.add_document(&page, Default::default()).unwrap().document;
    project.segments_mut().iter_mut().for_each(|segment| segment.confirm("<1>é</1>"));
    project.save().unwrap();
    fs::write(root.join("attached.ron"), "(memories: [\"a.tmx\"], glossaries: [\"b.tsv\"])\n").unwrap();
    let document = fs::read_dir(root.join("documents")).unwrap().next().unwrap().unwrap().path();
    let own = ["project.ron", "segments.json", "attached.ron"].map(|name| root.join(name));
    for path in own.into_iter().chain(["document.ron", "segments-001.json"].map(|name| document.join(name))) {
        let sample = fs::read(&path).unwrap();
        fuzz(&[&sample], |bytes| {
            fs::write(&path, bytes).unwrap();
            let Ok(project) = Project::open(&root, Data::Embedded) else { return assert_ne!(bytes, sample) };
            assert!(project.export(Some(&id), &out).is_ok() || bytes != sample);
        });
        fs::write(&path, sample).unwrap();
    }
}

#[test]
fn merges() {
    let folder = tempfile::tempdir().unwrap();
    let [base, ours, theirs] = ["base", "ours", "theirs"].map(|name| folder.path().join(name));
    let segment = |id| {
        format!(r#"{{"id":{id},"place":{{"paragraph":0,"start_byte":{id},"end_byte":9}},"source":"a"}}"#)
    };
    for sample in
        ["source\ttarget\na\té\nb\tc\n".into(), format!("[\n{}\n,\n{}\n]\n", segment(1), segment(2))]
    {
        fs::write(&base, &sample).unwrap();
        fs::write(&theirs, sample.replace("a\t", "ab\t").replace("\"a\"", "\"b\"")).unwrap();
        fuzz(&[&sample], |bytes| {
            fs::write(&ours, bytes).unwrap();
            assert!(merge_versions(&base, &ours, &theirs).unwrap() || fs::read(&ours).unwrap() == bytes);
        });
    }
}
