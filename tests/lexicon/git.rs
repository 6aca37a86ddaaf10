//! Two people's branches, merged by git itself.

use std::fs;

use tarjuma::project::{Data, Project, Segment};

use super::{Bench, TARJUMA, run};
use crate::{noun, open, sources};

const DICTIONARY: &str = "lexicons/pairs/fra-deu/dictionary/user.tsv";

impl Bench {
    fn git(&self, arguments: &[&str]) -> bool {
        let identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"];
        run("git", self.project.folder(), &[&identity, arguments].concat()).0
    }

    fn commit(&mut self, change: impl FnOnce(&mut Self)) {
        self.project = open(self.project.folder());
        change(self);
        self.project.save().unwrap();
        assert!(self.git(&["add", "-A"]) && self.git(&["commit", "-m", "work"]));
    }

    fn shared() -> Self {
        let mut bench = Self::new("fra-deu");
        assert!(bench.git(&["init", "-b", "ours"]));
        bench.commit(|bench| {
            *bench.project.segments_mut() = ["one", "two", "three"].map(Segment::new).into();
            for word in ["r", "f", "l"] {
                bench.project.add_entry(&noun(word, "base")).unwrap();
            }
        });
        bench
    }

    fn with_driver(self) -> Self {
        assert!(self.git(&["config", "merge.tarjuma.driver", &format!("'{TARJUMA}' merge %O %A %B")]));
        self
    }

    /// Returns whether git merged them with no conflict.
    fn merge(&mut self, ours: impl FnOnce(&mut Self), theirs: impl FnOnce(&mut Self)) -> bool {
        assert!(self.git(&["checkout", "-b", "theirs"]));
        self.commit(theirs);
        assert!(self.git(&["checkout", "ours"]));
        self.commit(ours);
        let is_clean = self.git(&["merge", "theirs", "-m", "merge"]);
        if is_clean {
            self.project = open(self.project.folder());
        }
        is_clean
    }

    fn pairs(&self) -> String {
        Vec::from_iter(self.rows().iter().map(|row| format!("{}:{}", row.fields.source, row.fields.target)))
            .join(" ")
    }
}

#[test]
fn new_entries_imports_and_neighbouring_translations_merge_in_plain_git() {
    let work = |name: &'static str, word: &'static str, segment: usize| {
        move |bench: &mut Bench| {
            bench.project.add_entry(&noun(word, name)).unwrap();
            bench.import(&format!("{name}.csv"), format!("source,target\nz,{name}\n")).unwrap();
            bench.project.segments_mut()[segment].confirm(name);
        }
    };
    let mut bench = Bench::shared();
    assert!(bench.merge(work("ours", "h", 0), work("theirs", "n", 1)));
    assert_eq!(bench.pairs(), "f:base h:ours l:base n:theirs r:base z:ours z:theirs");
    assert_eq!(
        Vec::from_iter(bench.project.segments().iter().filter_map(Segment::confirmed_translation)),
        ["ours", "theirs"]
    );
}

#[test]
fn the_driver_merges_changes_that_touch() {
    let work = |name: &'static str, changed: &'static str| {
        move |bench: &mut Bench| {
            bench.project.add_entry(&noun("h", name)).unwrap();
            bench.project.change_entry(&noun(changed, "base"), &noun(changed, name)).unwrap();
            bench.project.segments_mut().push(Segment::new(name));
        }
    };
    let mut bench = Bench::shared().with_driver();
    assert!(bench.merge(work("ours", "f"), work("theirs", "l")));
    assert_eq!(bench.pairs(), "f:ours h:ours h:theirs l:theirs r:base");
    assert_eq!(sources(&bench.project), ["one", "two", "three", "theirs", "ours"]);
}

#[test]
fn two_changes_to_one_entry_are_reported_and_never_loaded() {
    for mut bench in [Bench::shared(), Bench::shared().with_driver()] {
        let change = |name| {
            move |bench: &mut Bench| {
                drop(bench.project.change_entry(&noun("l", "base"), &noun("l", name)).unwrap().clone())
            }
        };
        assert!(!bench.merge(change("ours"), change("theirs")));
        let path = bench.project.folder().join(DICTIONARY);
        let marked = fs::read_to_string(&path).unwrap();
        let error =
            Project::open(bench.project.folder(), Data::Embedded).map(|_| ()).unwrap_err().to_string();
        assert!(error.contains("user.tsv:4: this is a conflict marker"), "{error}");
        assert!(bench.project.reload().is_err() && bench.project.add_entry(&noun("a", "b")).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), marked);
    }
}

#[test]
fn a_marker_in_any_project_file_is_reported() {
    let bench = Bench::new("fra-deu");
    let pair = [
        "pairs/fra-deu/pair.ron",
        "pairs/fra-deu/transfer/user.rules",
        "languages/fra/morphology.morph",
        "languages/deu/words/user.tsv",
    ];
    for name in pair
        .map(|name| format!("lexicons/{name}"))
        .into_iter()
        .chain(["project.ron".into(), "segments.json".into()])
    {
        let path = bench.project.folder().join(&name);
        let sound = fs::read_to_string(&path).unwrap();
        fs::write(&path, format!("\r\n<<<<<<< HEAD\r\n{sound}=======\n>>>>>>> theirs\n")).unwrap();
        let error =
            Project::open(bench.project.folder(), Data::Embedded).map(|_| ()).unwrap_err().to_string();
        assert!(error.contains(&format!("{name}:2: this is a conflict marker")), "{error}");
        fs::write(&path, sound).unwrap();
    }
}
