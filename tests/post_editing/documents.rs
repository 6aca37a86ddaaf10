use std::fs;
use std::path::Path;

use tarjuma::formats::document::Options;
use tarjuma::project::{Project, ProjectError};

use super::{Job, join, segment};
use crate::{open, read, sources};

#[test]
fn a_project_from_before_documents_opens_whole_and_takes_one() {
    let (fixture, copy) = (Path::new("tests/fixtures/format-1"), tempfile::tempdir().unwrap());
    let mut project = open(fixture);
    assert!(!project.has_unsaved_changes() && !fixture.join(".tarjuma").exists());
    project.save_as(copy.path()).unwrap();
    fs::write(copy.path().join("letter.txt"), "بسلامة").unwrap();
    project.add_document(&copy.path().join("letter.txt"), Options::default()).unwrap();

    let project = open(copy.path());
    assert_eq!(project.segments_of(None), open(fixture).segments());
    assert_eq!(project.segments()[0].confirmed_translation(), Some("مرحبا."));
    assert!(project.translator().unwrap().worker().translate("الطروتينيت").contains("دراجة"));
    project.export(None, &copy.path().join("out.txt")).unwrap();
    assert_eq!(read(copy.path().join("out.txt")), "مرحبا.  إلى أين؟\n\nشريت طروتينيت <1> جديدة\n");
    assert_eq!(read(copy.path().join("project.ron")), read(fixture.join("project.ron")));
}

#[test]
fn a_document_is_exported_from_its_stored_original() {
    let mut job = Job::new("a.md", "# Title\n\nRead *this* now. Go.\n");
    segment(&mut job.project, "Read <1>this</1> now.").confirm("<1>यह</1> पढ़ो।");
    job.project.save().unwrap();
    let first = job.document.clone();
    assert_eq!(
        job.add("a.md", &read(job.path("a.md"))).document,
        first,
        "the same file again changes nothing"
    );
    fs::remove_file(job.path("a.md")).unwrap();
    assert_eq!(job.exported(), "# Title\n\n*यह* पढ़ो। Go.\n");
    let copy = job.path("copy");
    segment(&mut job.project, "Go.").confirm("जाओ।");
    job.project.save_as(&copy).unwrap();
    open(&copy).export(Some(&job.document), &job.path("out")).unwrap();
    assert_eq!(read(job.path("out")), "# Title\n\n*यह* पढ़ो। जाओ।\n");
}

#[test]
fn no_export_replaces_its_input_or_a_file_of_the_project() {
    let job = Job::new("a.txt", "One.");
    let files = walkdir::WalkDir::new(job.folder.path()).into_iter().flatten().map(|entry| entry.into_path());
    let kept: Vec<_> =
        files.filter(|path| path.is_file() && !path.ends_with("work/.gitattributes")).collect();
    assert!(kept.len() > 6);
    for path in kept.into_iter().chain([job.path("work/../a.txt")]) {
        let before = fs::read(&path).unwrap();
        assert!(job.project.export(Some(&job.document), &path).is_err(), "{}", path.display());
        assert!(job.project.export_for_reviser(Some(&job.document), &path).is_err());
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

#[test]
fn a_file_that_cannot_be_used_leaves_the_project_as_it_was() {
    let mut job = Job::new("a.txt", "One.");
    for (name, text, cause) in [("b.docx", "not a zip", "b.docx"), ("c.txt", " \n\n", "no text")] {
        fs::write(job.path(name), text).unwrap();
        let error = job.project.load_again(&job.document.clone(), &job.path(name)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(
        (sources(&job.saved()), fs::read_dir(job.path("work/documents")).unwrap().count()),
        (vec!["One."], 1)
    );
}

#[test]
fn merged_and_split_segments_keep_their_tags_and_export() {
    let mut job = Job::new("a.md", "See *one* now. See **two** later.\n");
    job.project.segments_mut()[0].confirm("<1>एक</1> अभी।");
    job.project.segments_mut()[1].confirm("<1>दो</1> फिर।");
    join(&mut job.project, 0);
    job.project.save().unwrap();
    let joined = job.saved().segments()[0].clone();
    assert_eq!(
        (joined.translation.as_deref(), joined.confirmed),
        (Some("<1>एक</1> अभी। <2>दो</2> फिर।"), false)
    );
    assert_eq!(job.exported(), "*एक* अभी। **दो** फिर।\n");

    let original = job.project.read_document(&job.project.documents()[0]).unwrap();
    assert!(joined.cut(0, Some(&original)).is_none() && joined.cut(4, None).is_none());
    let [mut first, mut second] = joined.cut(joined.source.find("later").unwrap(), Some(&original)).unwrap();
    first.confirm("<1>एक</1> <2>दो</2>");
    second.confirm("फिर।");
    *job.project.segments_mut() = vec![first, second];
    job.project.save().unwrap();
    assert_eq!(job.exported(), "*एक* **दो** फिर।\n");
}

#[test]
fn a_changed_source_keeps_the_work_on_what_did_not_change() {
    let mut job =
        Job::new("a.md", "Open.\n\nDoor.\n\nOpen.\n\nGo home. Sit down.\n\nOld words.\n\nVery big dog.\n");
    join(&mut job.project, 3);
    let texts = ["खोलो।", "द्वार।", "खुला।", "क ख ग घ।", "पुराना।", "बड़ा कुत्ता।"];
    job.project.segments_mut().iter_mut().zip(texts).for_each(|(segment, text)| segment.confirm(text));
    job.project.segments_mut()[1].note = "check".into();

    let arrival =
        job.add("a.md", "New.\n\nDoor.\n\nOpen.\n\nGo home. Sit down.\n\nNew words.\n\nVery *big* dog.\n");
    assert_eq!((arrival.segments, arrival.kept, arrival.left_over), (6, 4, 2));
    assert_eq!(job.exported(), "New.\n\nद्वार।\n\nखुला।\n\nक ख ग घ।\n\nNew words.\n\nबड़ा कुत्ता।\n");
    let saved = job.saved();
    let new = saved.segments_of(Some(&job.document));
    assert_eq!(Vec::from_iter(new.iter().map(|it| it.confirmed)), [false, true, true, true, false, false]);
    assert_eq!((saved.documents().len(), &*new[1].note), (1, "check"));
    let loose = saved.segments_of(None).iter().filter_map(|segment| segment.confirmed_translation());
    assert_eq!(Vec::from_iter(loose), ["खोलो।", "पुराना।"]);
}

#[test]
fn a_bilingual_file_brings_its_translations_and_the_users_win_over_a_new_version() {
    let po = |first: &str| {
        format!("#. a verb\nmsgid \"Open\"\nmsgstr \"{first}\"\n\nmsgid \"Shut\"\nmsgstr \"{first}\"\n")
    };
    let mut job = Job::new("a.po", &po("एक"));
    assert!(job.project.segments()[0].confirmed && job.project.segments()[0].note.contains("a verb"));
    segment(&mut job.project, "Shut").confirm("मेरा");
    job.add("a.po", &po("दो"));
    assert_eq!(
        Vec::from_iter(job.saved().segments().iter().flat_map(|it| it.translation.clone())),
        ["दो", "मेरा"]
    );
}

#[test]
fn a_revisers_changes_come_back_and_never_bury_the_users() {
    let mut job = Job::new("a.txt", "One.\nTwo.\nThree.\nFour.\n");
    let texts = ["एक।", "दो।", "तीन।", "चार।"];
    job.project.segments_mut().iter_mut().zip(texts).for_each(|(segment, text)| segment.confirm(text));
    let path = job.path("review.xlf");
    job.project.export_for_reviser(Some(&job.document), &path).unwrap();
    assert!(job.project.read_revision(&path).unwrap().changes.is_empty());

    let revised = read(&path).replace("एक।", "पहला।").replace("तीन।", "तीसरा।");
    fs::write(&path, revised.replace("state=\"translated\"", "state=\"signed-off\"")).unwrap();
    segment(&mut job.project, "Two.").confirm("दूसरा।");
    segment(&mut job.project, "Three.").confirm("त्रि।");
    let revision = job.project.read_revision(&path).unwrap();
    assert_eq!((revision.known, revision.unknown, revision.contested), (4, 0, 1));
    let changes =
        revision.changes.iter().map(|(at, it)| (*at, it.translation.as_deref().unwrap(), it.reviewed));
    assert_eq!(Vec::from_iter(changes), [(0, "पहला।", true), (2, "तीसरा।", true), (3, "चार।", true)]);
    assert_eq!(revision.changes[1].1.rivals, ["त्रि।"]);
}

#[test]
fn a_save_rewrites_one_small_file_however_long_the_document() {
    let mut job =
        Job::new("a.txt", &(0..3000).map(|line| format!("Line {line} of it.\n")).collect::<String>());
    let parts = |job: &Job| {
        let folder = fs::read_dir(job.path("work/documents")).unwrap().next().unwrap().unwrap().path();
        Vec::from_iter((1..=6).map(|number| folder.join(format!("segments-{number:03}.json"))))
    };
    let before = Vec::from_iter(parts(&job).iter().map(read));
    job.project.segments_mut()[1700].confirm("पंक्ति");
    job.project.save().unwrap();
    let after = Vec::from_iter(parts(&job).iter().map(read));
    assert_eq!(Vec::from_iter((0..6).filter(|&part| before[part] != after[part])), [3]);
    assert_eq!(before[3].lines().zip(after[3].lines()).filter(|(old, new)| old != new).count(), 1);

    fs::write(&parts(&job)[3], "").unwrap();
    let Err(ProjectError::Damaged(damage)) = Project::open(&job.path("work"), Default::default()) else {
        panic!("an emptied part went unnoticed")
    };
    damage.restore().unwrap();
    assert_eq!(job.saved().segments(), job.project.segments());
}
