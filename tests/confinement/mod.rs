//! A project that came from someone else reaches nothing outside its folder.

use std::fs;
use std::os::unix::fs::symlink;

use tarjuma::project::{Data, Project, ProjectError};

use crate::{DICTIONARY, noun, open, project, write};

#[test]
fn nothing_is_written_or_removed_through_a_link() {
    let outside = tempfile::tempdir().unwrap();
    let table = write(&outside, "kept.tsv", "source\ttarget\n");
    let letter = write(&outside, "letter.txt", "نص");
    let listing = || {
        let files = walkdir::WalkDir::new(&outside).sort_by_file_name().into_iter().flatten();
        files.map(|file| (file.path().to_owned(), fs::read(file.path()).ok())).collect::<Vec<_>>()
    };
    let absent = outside.path().join("absent");
    for (link, target) in [
        (DICTIONARY, &*table),
        (".tarjuma/last-good/project.ron", &table),
        (".tarjuma/lock", &absent),
        (".tarjuma/.gitignore", &absent),
        (".tarjuma", outside.path()),
        (".tarjuma/last-good/documents", outside.path()),
        (".tarjuma/set-aside", outside.path()),
        ("lexicons/pairs", outside.path()),
    ] {
        let (folder, mut project) = project(&["نص"]);
        let id = project.add_document(&letter, Default::default()).unwrap().document;
        let name =
            fs::read_dir(folder.path().join("documents")).unwrap().next().unwrap().unwrap().file_name();
        fs::create_dir(outside.path().join(name)).unwrap();
        let (link, before) = (folder.path().join(link), listing());
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        let _ = fs::remove_file(&link).or_else(|_| fs::remove_dir_all(&link));
        symlink(target, &link).unwrap();

        let mut project = open(&folder);
        project.reload().unwrap();
        let outcomes = [project.add_entry(&noun("قلم", "يراع")).map(drop), project.remove_document(&id)];
        for error in outcomes.into_iter().filter_map(Result::err) {
            assert!(error.to_string().contains("is a symbolic link"), "{error}");
        }
        assert_eq!(listing(), before, "{}", link.display());
    }
}

#[test]
fn a_project_may_itself_be_reached_through_a_link() {
    let ((folder, _), outside) = (project(&[]), tempfile::tempdir().unwrap());
    symlink(&folder, outside.path().join("p")).unwrap();
    open(outside.path().join("p")).add_entry(&noun("قلم", "يراع")).unwrap();
    assert!(folder.path().join(DICTIONARY).is_file());
}

#[test]
fn no_name_in_a_manifest_is_taken_as_a_path() {
    let (folder, _) = project(&[]);
    for manifest in [r#"target: "arb", language_model: "../../project.ron""#, r#"target: "../languages/arb""#]
    {
        write(&folder, "lexicons/pairs/ary-arb/pair.ron", format!("(source: \"ary\", {manifest})\n"));
        let error = open(&folder).translator().err().unwrap().to_string();
        assert!(error.starts_with("there is no"), "{error}");
    }
    for (rest, fault) in [
        (r#"pair: "../../x""#.into(), "is a path"),
        (format!("pair: \"ary-arb\", x: {}", "[".repeat(100_000)), "nest too deeply"),
    ] {
        write(&folder, "project.ron", format!("(format: 1, {rest})\n"));
        let error = Project::open(folder.path(), Data::Embedded).unwrap_err();
        assert!(matches!(error, ProjectError::Damaged(_)) && error.to_string().contains(fault), "{error}");
    }
}

#[test]
fn an_attached_device_is_not_read() {
    let (folder, _) = project(&[]);
    write(&folder, "attached.ron", "(glossaries: [\"/dev/zero\"])\n");
    let project = open(&folder);
    let (_, faults) = project.memory(project.translator().unwrap().pair());
    assert!(faults[0].to_string().contains("a pipe or a device"), "{faults:?}");
}
