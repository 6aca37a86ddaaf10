//! Kills, a full disk and a read-only folder. Each test runs this program again, as the process that suffers them.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use tarjuma::formats::document::Options;
use tarjuma::project::{Data, Project, Segment};

use super::Job;
use crate::{noun, open};

const KILLS: usize = 200;
const LINES: usize = 60;
/// Set for the process that does the work, to the folder that it works in.
const FOLDER: &str = "TARJUMA_TEST_FOLDER";

fn text(extra: usize) -> String {
    (0..LINES).map(|line| format!("Line {line}.\n")).collect::<String>() + &format!("Version {extra}.\n")
}

/// The arguments that run the test that is running, alone.
fn this_test() -> [String; 4] {
    let program = env::current_exe().unwrap().display().to_string();
    [program, thread::current().name().unwrap().into(), "--exact".into(), "--nocapture".into()]
}

/// The number of the latest edit to a line. A crash while a document is replaced may leave both versions.
fn latest_edit(project: &Project, line: usize) -> Option<usize> {
    let same = project.segments().iter().filter(|segment| segment.source == format!("Line {line}."));
    same.filter_map(|segment| segment.confirmed_translation()?.parse().ok()).max()
}

/// Confirms one line after another, and prints the number of each edit once it is saved.
fn edit_for_ever(folder: &Path) -> ! {
    let mut project = open(folder.join("work"));
    let mut edit = (0..LINES).filter_map(|line| latest_edit(&project, line)).max().unwrap_or(0);
    loop {
        edit += 1;
        let source = format!("Line {}.", edit % LINES);
        let same = project.segments_mut().iter_mut().filter(|segment| segment.source == source);
        same.for_each(|segment| segment.confirm(edit.to_string()));
        match edit % 5 {
            0 => {
                fs::write(folder.join("a.txt"), text(edit)).unwrap();
                project.add_document(&folder.join("a.txt"), Options::default()).unwrap();
            }
            1 => drop(project.add_entry(&noun(&format!("zz{edit}"), "शब्द")).unwrap()),
            2 => project.segments_mut().push(Segment::new(format!("loose {edit}"))),
            _ => {}
        }
        project.save().unwrap();
        println!("saved {edit}");
    }
}

#[test]
fn every_saved_edit_survives_a_kill_at_any_moment() {
    if let Some(folder) = env::var_os(FOLDER) {
        edit_for_ever(Path::new(&folder));
    }
    let (job, [program, arguments @ ..]) = (Job::new("a.txt", &text(0)), this_test());
    let (mut random, mut saved, mut cut_short) = (fastrand::Rng::with_seed(8), Vec::<usize>::new(), 0);
    for _ in 0..KILLS {
        let mut command = Command::new(&program);
        let mut child =
            command.args(&arguments).env(FOLDER, job.folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut edits = lines.filter_map(|line| line.rsplit_once("saved ")?.1.parse::<usize>().ok());
        // The moment is a share of the time that an edit has just taken, so it falls inside one on any machine.
        saved.push(edits.next().expect("the writer stopped by itself"));
        let start = Instant::now();
        saved.push(edits.next().expect("the writer stopped by itself"));
        thread::sleep(start.elapsed().mul_f64(3.0 * random.f64()));
        child.kill().unwrap();
        child.wait().unwrap();
        saved.extend(edits);

        let mut project = job.saved();
        let dictionary =
            fs::read_to_string(job.path("work/lexicons/pairs/eng-hin/dictionary/user.tsv")).unwrap();
        let latest = Vec::from_iter((0..LINES).map(|line| latest_edit(&project, line)));
        let loose = Vec::from_iter(project.segments_of(None).iter().map(|segment| segment.source.as_str()));
        for &edit in &saved {
            assert!(latest[edit % LINES] >= Some(edit), "edit {edit} is lost");
            assert!(edit % 5 != 1 || dictionary.contains(&format!("zz{edit}\t")), "entry {edit} is lost");
            assert!(edit % 5 != 2 || loose.contains(&&*format!("loose {edit}")), "segment {edit} is lost");
        }
        cut_short += usize::from(latest.iter().max() > Some(&saved.last().copied()));
        let documents = Vec::from_iter(project.documents().iter().map(|document| document.id.clone()));
        documents.iter().for_each(|id| project.export(Some(id), &job.path("out")).unwrap());
        documents[1..].iter().for_each(|id| project.remove_document(id).unwrap());
    }
    assert!(cut_short > 0, "no kill fell between a write and its report");
}

/// Runs the test again with a file system of its own, which holds 2 MB and binds root too. Returns its folder there.
fn small_disk() -> Option<PathBuf> {
    if let Some(folder) = env::var_os(FOLDER) {
        return Some(folder.into());
    }
    let folder = tempfile::tempdir().unwrap();
    let run = |then: &[String]| {
        let script = format!("mount -t tmpfs -o size=2m none \"${FOLDER}\" && exec \"$@\"");
        let mut unshare = Command::new("unshare");
        unshare.args(["-rm", "sh", "-c", &script, "sh"]).args(then).env(FOLDER, folder.path()).output()
    };
    if run(&["true".into()]).is_ok_and(|output| output.status.success()) {
        let output = run(&this_test()).unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && said.contains("1 passed"), "{said}");
    } else {
        eprintln!("skipped: `unshare` cannot mount a file system here");
    }
    None
}

fn project_on(disk: &Path) -> Project {
    let mut project = Project::create(&disk.join("work"), "eng-hin", Data::Embedded).unwrap();
    project.segments_mut().clear();
    fs::write(disk.join("a.txt"), text(0)).unwrap();
    project.add_document(&disk.join("a.txt"), Options::default()).unwrap();
    project.segments_mut()[0].confirm("0");
    project.save().unwrap();
    project
}

#[test]
fn a_full_disk_loses_no_saved_edit_and_leaves_no_half_file() {
    let Some(disk) = small_disk() else { return };
    let (mut project, filler, out) = (project_on(&disk), disk.join("filler"), disk.join("out.txt"));
    let (mut on_disk, mut failures) = (project.segments().to_vec(), 0);
    fs::write(&out, "the last export").unwrap();
    // With a page more each time, the disk fills at every step of a save, an export and a new version in turn.
    for free_pages in 0..24 {
        assert!(fs::write(&filler, vec![1; 1 << 22]).is_err());
        let file = fs::File::options().write(true).open(&filler).unwrap();
        file.set_len(file.metadata().unwrap().len() - 4096 * free_pages as u64).unwrap();
        let last_export = crate::read(&out);
        project.segments_mut()[free_pages + 1].confirm("शब्द ".repeat(20));
        let document = project.documents()[0].id.clone();
        match project.export(Some(&document), &out) {
            Ok(()) => assert!(crate::read(&out).ends_with("Version 0.\n")),
            Err(_) => assert_eq!(crate::read(&out), last_export),
        }
        match project.save() {
            Ok(()) => on_disk = project.segments().to_vec(),
            Err(error) => failures += usize::from(error.to_string().contains("No space left")),
        }
        assert_eq!(open(disk.join("work")).segments(), on_disk);
        if !project.has_unsaved_changes() && project.load_again(&document, &disk.join("a.txt")).is_ok() {
            on_disk = project.segments().to_vec();
        }
        assert_eq!(open(disk.join("work")).segments(), on_disk);
    }
    assert!(failures > 0);
    fs::remove_file(filler).unwrap();
    project.save().unwrap();
    let saved = open(disk.join("work"));
    assert_eq!(saved.segments().iter().filter(|it| it.confirmed && it.rivals.is_empty()).count(), 25);
}

#[test]
fn a_read_only_project_opens_and_its_changes_can_be_saved_elsewhere() {
    let Some(disk) = small_disk() else { return };
    project_on(&disk);
    assert!(Command::new("mount").args(["-o", "remount,bind,ro"]).arg(&disk).status().unwrap().success());
    let mut project = open(disk.join("work"));
    project.segments_mut()[1].confirm("1");
    assert!(project.save().unwrap_err().to_string().contains("Read-only"));
    project.reload().unwrap();
    assert_eq!(
        Vec::from_iter((0..2).map(|line| latest_edit(&open(disk.join("work")), line))),
        [Some(0), None]
    );
    let elsewhere = tempfile::tempdir().unwrap();
    project.save_as(elsewhere.path()).unwrap();
    let copy = open(elsewhere.path());
    assert_eq!(Vec::from_iter((0..2).map(|line| latest_edit(&copy, line))), [Some(0), Some(1)]);
    copy.export(Some(&copy.documents()[0].id), &elsewhere.path().join("out.txt")).unwrap();
}
