//! A user's project folder: edits, saving, damage, and two writers at once.

#[cfg(unix)]
mod confinement;
mod legacy_fonts;
mod lexicon;
mod memory;
mod post_editing;

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tarjuma::formats::input::Input;
use tarjuma::grammar::{EntryFields, WordFields};
use tarjuma::project::{Damage, Data, Project, ProjectError, Segment};
use tempfile::TempDir;

const DICTIONARY: &str = "lexicons/pairs/ary-arb/dictionary/user.tsv";

/// A project whose segments are these.
fn project(sources: &[&str]) -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    let mut project = Project::create(folder.path(), "ary-arb", Data::Embedded).unwrap();
    *project.segments_mut() = sources.iter().copied().map(Segment::new).collect();
    project.save().unwrap();
    (folder, project)
}

fn open(folder: impl AsRef<Path>) -> Project {
    Project::open(folder.as_ref(), Data::Embedded).unwrap()
}

fn damage(folder: &TempDir) -> Damage {
    match Project::open(folder.path(), Data::Embedded).map(|_| ()) {
        Err(ProjectError::Damaged(damage)) => damage,
        other => panic!("expected damage, got {other:?}"),
    }
}

fn noun(source: &str, target: &str) -> EntryFields {
    EntryFields::from_cells([source, target, "NOUN", "", "", "", ""])
}

fn write(folder: &TempDir, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn sources(project: &Project) -> Vec<&str> {
    project.segments().iter().map(|segment| segment.source.as_str()).collect()
}

fn senses(project: &Project, source: &str) -> Vec<EntryFields> {
    let translator = project.translator().unwrap();
    let entries = translator.pair().dictionary.entries().filter(|entry| entry.fields.source == source);
    entries.map(|entry| entry.fields.clone()).collect()
}

#[test]
fn an_edit_changes_the_translation_and_is_on_disk_at_once() {
    let (folder, mut project) = project(&[]);
    let translator = project.translator().unwrap();
    assert_ne!(translator.worker().translate("الطوموبيل"), "العربة");
    let rebuilt = translator.rebuilt(project.add_entry(&noun("طوموبيل", "عربة")).unwrap()).unwrap();
    assert_eq!(rebuilt.worker().translate("الطوموبيل"), "العربة");
    assert_eq!(open(&folder).translator().unwrap().worker().translate("الطوموبيل"), "العربة");
}

#[test]
fn a_built_in_entry_is_changed_deleted_and_brought_back() {
    let (folder, mut project) = project(&[]);
    let built_in = senses(&project, "راجل");
    let changed = EntryFields { target: "شخص".into(), ..built_in[0].clone() };
    project.change_entry(&built_in[0], &changed).unwrap();
    assert_eq!(senses(&project, "راجل"), [std::slice::from_ref(&changed), &built_in[1..]].concat());
    project.change_entry(&changed, &built_in[0]).unwrap();
    assert_eq!(senses(&project, "راجل"), built_in);
    project.delete_entry(&built_in[0]).unwrap();
    assert_eq!(senses(&project, "راجل"), built_in[1..]);
    project.revert_entry(&built_in[0]).unwrap();
    assert_eq!(senses(&project, "راجل"), built_in);
    assert_eq!(read(folder.path().join(DICTIONARY)).lines().count(), 1);
}

#[test]
fn awkward_entries_survive_and_an_empty_one_is_refused() {
    let (folder, mut project) = project(&[]);
    let note = "=\"$ ^ [ ]\t@ #";
    let entry =
        EntryFields::from_cells([" km/h", "خوش\u{200c}حال", "proper noun", "Gender=m/f", "", "", note]);
    project.add_entry(&entry).unwrap();
    assert_eq!(senses(&open(&folder), "km/h"), [EntryFields { source: "km/h".into(), ..entry }]);
    assert!(matches!(project.add_entry(&noun("a", " ")), Err(ProjectError::EmptyField("target"))));
}

#[test]
fn edits_keep_what_was_typed_in_another_editor() {
    let (folder, mut project) = project(&[]);
    let typed = "\u{feff}My words\r\nTarget;Source;POS;Heard in\r\n# checked\r\nb;a;NOUN;Fes\r\nbroken\r\n\r\nd;c;NOUN;Rabat\r\n";
    let path = write(&folder, DICTIONARY, typed);
    project.change_entry(&noun("a", "b"), &noun("a", "x;y")).unwrap();
    project.delete_entry(&noun("c", "d")).unwrap();
    project.add_entry(&EntryFields { note: "new".into(), ..noun("e", "f") }).unwrap();
    assert_eq!(
        read(path),
        "\u{feff}My words\r\nTarget;Source;POS;Heard in;note\r\n# checked\r\n\"x;y\";a;NOUN;Fes\r\nbroken\r\n\r\nf;e;NOUN;;new\r\n"
    );
}

#[test]
fn an_entry_is_changed_in_the_file_that_holds_it_and_only_in_the_cells_changed() {
    let (folder, mut project) = project(&[]);
    let name = "lexicons/pairs/ary-arb/dictionary/farm.csv";
    let path = write(&folder, name, "source,target,pos,note\na,b,NOUN,typed since\n");
    project.change_entry(&noun("a", "b"), &noun("a", "c")).unwrap();
    assert_eq!(read(path), "source,target,pos,note\na,c,NOUN,typed since\n");
    assert!(!folder.path().join(DICTIONARY).exists());
}

#[test]
fn a_word_is_set_and_cleared() {
    let (_folder, mut project) = project(&[]);
    let forms = |project: &Project| {
        let translator = project.translator().unwrap();
        let target = &translator.pair().target;
        let lexeme = target.lexicon.with_lemma("بيت").next().unwrap();
        target.morphology.all_forms(lexeme).into_iter().map(|form| form.text).collect::<Vec<_>>()
    };
    let built_in = forms(&project);
    for plural in ["بيائت", "بيوتات"] {
        let stems = format!("plural={plural}");
        project.set_word("arb", &WordFields::from_cells(["بَيت", "NOUN", "", "", &stems])).unwrap();
    }
    let own = forms(&project);
    assert!(own.contains(&"بيوتات".into()) && !own.contains(&"بيائت".into()), "{own:?}");
    project.clear_word("arb", "بيت", "noun").unwrap();
    assert_eq!(forms(&project), built_in);
    assert!(project.clear_word("../x", "a", "NOUN").is_err());
}

#[test]
fn two_writers_keep_each_others_work() {
    let (folder, mut first) = project(&["a", "b", "c", "d", "e"]);
    let mut second = open(&folder);
    first.segments_mut()[0].confirm("first's");
    first.segments_mut()[2].confirm("one way");
    first.segments_mut().truncate(3);
    first.segments_mut().insert(1, Segment::new("inserted"));
    second.segments_mut()[1].confirm("second's");
    second.segments_mut()[2].confirm("another way");
    second.segments_mut()[3].confirm("removed by the first");
    second.segments_mut().push(Segment::new("appended"));
    first.save().unwrap();
    second.save().unwrap();
    first.reload().unwrap();
    assert_eq!(sources(&first), ["a", "inserted", "b", "c", "c", "d", "appended"]);
    let confirmed: Vec<_> = first.segments().iter().filter_map(Segment::confirmed_translation).collect();
    assert_eq!(confirmed, ["first's", "second's", "another way", "one way", "removed by the first"]);
    assert_eq!(first.segments(), second.segments());
}

#[test]
fn writers_at_the_same_moment_take_turns() {
    let (folder, _) = project(&[]);
    std::thread::scope(|scope| {
        for writer in 0..4 {
            let mut project = open(&folder);
            scope.spawn(move || {
                for round in 0..5 {
                    project.add_entry(&noun("zz", &format!("t{writer}x{round}"))).unwrap();
                    project.segments_mut().push(Segment::new("s"));
                    project.save().unwrap();
                }
            });
        }
    });
    let project = open(&folder);
    assert_eq!((project.segments().len(), senses(&project, "zz").len()), (20, 20));
}

#[test]
fn a_damaged_file_has_its_last_good_copy_offered_and_never_overwritten() {
    type Crash = fn(&[u8]) -> Vec<u8>;
    let crashes: [Crash; 3] =
        [|_| Vec::new(), |good| vec![0; good.len()], |good| good[..good.len() - 6].to_vec()];
    for name in ["project.ron", "segments.json", DICTIONARY] {
        for crash in crashes {
            let (folder, mut project) = project(&["a"]);
            project.add_entry(&EntryFields { note: "ملاحظة".into(), ..noun("zz", "b") }).unwrap();
            let good = fs::read(folder.path().join(name)).unwrap();
            let path = write(&folder, name, crash(&good));

            project.segments_mut().push(Segment::new("unsaved"));
            let attempts = [project.save().is_ok(), project.add_entry(&noun("yy", "c")).is_ok()];
            assert!(attempts.contains(&false) && project.reload().is_err(), "{name}");
            let damage = damage(&folder);
            assert_eq!(fs::read(&path).unwrap(), crash(&good));
            assert_eq!(fs::read(damage.last_good_copy().unwrap()).unwrap(), good);
            assert!(damage.to_string().contains("last good copy"));

            damage.restore().unwrap();
            project.save().unwrap();
            assert_eq!(sources(&open(&folder)), ["a", "unsaved"]);
        }
    }
}

#[test]
fn a_file_emptied_on_purpose_can_be_accepted() {
    let (folder, mut project) = project(&[]);
    project.add_entry(&noun("zz", "b")).unwrap();
    write(&folder, DICTIONARY, "");
    damage(&folder).accept().unwrap();
    assert_eq!(senses(&open(&folder), "zz"), []);
    assert!(read(folder.path().join(".tarjuma/set-aside/1-user.tsv")).contains("zz"));
}

#[test]
fn a_newer_format_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "project.ron", "(format: 2, pairs: [Some(1)])");
    let error = Project::open(folder.path(), Data::Embedded).map(|_| ()).unwrap_err();
    assert!(error.to_string().contains("has format 2"), "{error}");
    assert!(matches!(
        Project::create(folder.path(), "ary-arb", Data::Embedded),
        Err(ProjectError::Exists(_))
    ));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn segments_typed_into_the_file_are_kept_with_their_own_fields() {
    let (folder, _) = project(&[]);
    let path = write(
        &folder,
        "segments.json",
        "\u{feff}[\r\n{\"source\": \"a\", \"speaker\": 7},{\"source\": \"a\"}]",
    );
    let mut project = open(&folder);
    assert_ne!(project.segments()[0].id(), project.segments()[1].id());
    project.segments_mut()[0].confirm("b");
    project.save().unwrap();
    assert!(read(path).contains("\"speaker\":7"));
    assert_eq!(open(&folder).segments(), project.segments());
}

#[test]
fn save_as_copies_everything_and_leaves_the_original() {
    let (folder, mut project) = project(&["a"]);
    project.add_entry(&noun("zz", "b")).unwrap();
    project.segments_mut().push(Segment::new("unsaved"));
    assert!(matches!(project.save_as(folder.path()), Err(ProjectError::Exists(_))));
    let elsewhere = tempfile::tempdir().unwrap();
    project.save_as(&elsewhere.path().join("copy")).unwrap();
    project.add_entry(&noun("zz", "c")).unwrap();
    let [original, copy] = [open(&folder), open(elsewhere.path().join("copy"))];
    assert_eq!((sources(&original), senses(&original, "zz").len()), (vec!["a"], 1));
    assert_eq!((sources(&copy), senses(&copy, "zz").len()), (vec!["a", "unsaved"], 2));
}

#[test]
fn a_pasted_text_is_exported_in_its_layout() {
    let (folder, mut project) = project(&[]);
    let text = "\u{feff}  سلام.  فين غادي؟\r\n\r\n12\nسلام.";
    *project.segments_mut() = project.sentences(Input::from_reader("text", text.as_bytes())).unwrap();
    assert!(project.sentences(Input::from_reader("bad", &b"good\n\xff"[..])).is_err());
    assert_eq!(sources(&project), ["سلام.", "فين غادي؟", "12", "سلام."]);
    project.segments_mut()[0].confirm("One.");
    project.segments_mut()[1].translation = Some("Two?".into());
    let path = folder.path().join("out.txt");
    project.export(None, &path).unwrap();
    assert_eq!(read(path), "  One.  Two?\n\n12\nسلام.\n");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_survives(texts in prop::collection::vec("(\\PC|[\t\r\n\0\"\\\\\u{200c}\u{200d}\u{feff}\u{2028} ]){0,12}", 0..20)) {
        let (folder, mut project) = project(&texts.iter().map(String::as_str).collect::<Vec<_>>());
        for (segment, text) in project.segments_mut().iter_mut().zip(texts.iter().rev()) {
            segment.confirm(text);
        }
        project.save().unwrap();
        let reopened = open(&folder);
        prop_assert_eq!(sources(&reopened), texts);
        prop_assert_eq!(reopened.segments(), project.segments());
    }
}
