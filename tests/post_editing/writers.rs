//! Two writers on one document: two processes, or two git branches.

use std::process::Command;

use super::{Job, join, segment};
use crate::sources;

#[test]
fn where_both_wrote_a_segment_the_other_version_is_kept_beside_it() {
    let mut job = Job::new("a.txt", "One. Two. Three.");
    let mut other = job.saved();
    segment(&mut other, "One.").confirm("उनका");
    segment(&mut other, "Two.").note = "theirs".into();
    other.save().unwrap();
    segment(&mut job.project, "One.").confirm("हमारा");
    segment(&mut job.project, "Two.").confirm("दो");
    job.project.save().unwrap();
    other.reload().unwrap();
    assert_eq!(other.segments(), job.project.segments());
    let [one, two, _] = other.segments() else { panic!("the document was cut anew") };
    assert_eq!((one.confirmed_translation(), &one.rivals[..]), (Some("हमारा"), &["उनका".to_owned()][..]));
    assert_eq!((two.confirmed_translation(), &*two.note, two.rivals.len()), (Some("दो"), "theirs", 0));
}

#[test]
fn a_merge_and_an_edit_of_the_merged_segment_both_stand() {
    for merges_first in [true, false] {
        let mut job = Job::new("a.txt", "One. Two. Three.");
        let mut other = job.saved();
        join(&mut job.project, 0);
        segment(&mut other, "Two.").confirm("दो।");
        segment(&mut other, "Three.").confirm("तीन।");
        let order =
            if merges_first { [&mut job.project, &mut other] } else { [&mut other, &mut job.project] };
        order.into_iter().for_each(|project| project.save().unwrap());
        assert_eq!(job.saved().segments()[0].rivals, ["दो।"]);
        assert_eq!(job.exported(), "One. Two. तीन।");
    }
}

#[test]
fn work_on_a_version_that_another_window_replaced_is_kept() {
    let mut job = Job::new("a.txt", "One.\nTwo.");
    let mut other = job.saved();
    segment(&mut other, "One.").confirm("एक।");
    other.save().unwrap();
    job.add("a.txt", "One.\nTwo.\nThree.");
    segment(&mut other, "Two.").confirm("दो।");
    other.save().unwrap();
    assert_eq!(job.exported(), "एक।\nTwo.\nThree.");
    assert_eq!(job.saved().segments_of(None)[0].confirmed_translation(), Some("दो।"));
    assert_eq!(sources(&other), ["Two.", "One.", "Two.", "Three."]);
}

#[test]
fn neighbouring_translations_and_new_documents_merge_in_plain_git() {
    let mut job = Job::new("a.txt", "One.\r\nTwo.\r\nThree.\r\n");
    let (work, first) = (job.path("work"), job.document.clone());
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "core.autocrlf=input"]);
        git.args(arguments.split(' ')).current_dir(&work).output().is_ok_and(|output| output.status.success())
    };
    if !git("init -b ours") {
        return eprintln!("skipped: there is no git");
    }
    let commit = || assert!(git("add -A") && git("commit -m work"));
    commit();
    for (branch, source) in [("theirs", "One."), ("ours", "Two.")] {
        assert!(git(if branch == "ours" { "checkout ours" } else { "checkout -b theirs" }));
        job.project = job.saved();
        segment(&mut job.project, source).confirm(branch);
        job.add("b.txt", branch);
        commit();
    }
    assert!(git("merge theirs -m merge") && git("clone . ../clone"));
    let clone = crate::open(job.path("clone"));
    clone.export(Some(&first), &job.path("out")).unwrap();
    assert_eq!(
        (crate::read(job.path("out")), clone.documents().len()),
        ("theirs\r\nours\r\nThree.\r\n".into(), 3)
    );
}
