//! Training from files: what is refused, and what becomes of the models on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use tarjuma::project::{Data, Training};
use tarjuma::train::corpora::{CorpusFiles, TextPair};
use tarjuma::train::progress::Progress;
use tempfile::TempDir;

use crate::learning::{lists, toy};
use crate::support::check;

struct Checkout {
    folder: TempDir,
    data: Data,
}

impl Checkout {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { data: Data::Checkout(folder.path().into()), folder }
    }

    fn trained() -> Self {
        let checkout = Self::new();
        checkout.train(&checkout.parallel(&table(&lists(60, 1)))).unwrap();
        checkout
    }

    fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn parallel(&self, text: &str) -> CorpusFiles {
        CorpusFiles { parallel: vec![self.file("mine.tsv", text)], ..Default::default() }
    }

    fn run(&self, files: &CorpusFiles, progress: &Progress) -> Result<Vec<String>, String> {
        let training = Training::new(&self.data, None).unwrap();
        training.run(&toy().0, "eng-hin", files, progress).map_err(|error| error.to_string())
    }

    fn train(&self, files: &CorpusFiles) -> Result<Vec<String>, String> {
        self.run(files, &Progress::default())
    }

    fn models(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths =
            fs::read_dir(self.folder.path().join("assets/models")).unwrap().map(|it| it.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    /// The run fails with this message, and changes no model.
    #[track_caller]
    fn check_refused(&self, files: &CorpusFiles, progress: &Progress, message: &str) {
        let before = self.models();
        let error = self.run(files, progress).unwrap_err();
        assert!(error.contains(message), "{error}");
        assert!(self.models() == before);
    }
}

fn table(pairs: &[TextPair]) -> String {
    pairs.iter().map(|pair| format!("{}\t{}\n", pair.source, pair.target)).collect()
}

#[test]
fn files_of_unequal_length_are_named_with_their_lengths() {
    let checkout = Checkout::trained();
    let sides = [checkout.file("a.txt", "dog\ncity\nbook\n"), checkout.file("b.txt", "कुत्ता\nशहर\n\n")];
    let message = format!("a.txt has 3 lines but {} has 2", sides[1].display());
    checkout.check_refused(
        &CorpusFiles { sides: vec![sides], ..Default::default() },
        &Progress::default(),
        &message,
    );
}

#[test]
fn a_corpus_that_is_not_what_it_should_be_is_refused_with_the_cause() {
    let checkout = Checkout::trained();
    for (text, message) in [
        ("कुत्ता\tdog\nशहर\tcity\n", "mine seems to have Hindi first and English second"),
        ("dog\tكلب\ncity\tمدينة\n", "the target side of mine does not seem to be Hindi"),
        ("كلب\tकुत्ता\nمدينة\tशहर\n", "the source side of mine does not seem to be English"),
        ("dog\tकुत्ता\ncity शहर\n", "mine.tsv:2: this line has no tab"),
        ("\n\n", "there is no text to learn from"),
    ] {
        checkout.check_refused(&checkout.parallel(text), &Progress::default(), message);
    }
}

#[test]
fn another_language_in_the_targets_script_is_refused() {
    let checkout = Checkout::trained();
    let marathi = "I am going home today\tमी आज घरी जात आहे\n".repeat(40);
    checkout.check_refused(&checkout.parallel(&marathi), &Progress::default(), "does not seem to be Hindi");
}

#[test]
fn cancelling_leaves_the_old_models() {
    let (checkout, progress) = (Checkout::trained(), Progress::default());
    let (files, before) = (checkout.parallel(&table(&lists(80, 2))), checkout.models());
    progress.cancel();
    checkout.check_refused(&files, &progress, "training was stopped");
    checkout.train(&files).unwrap();
    assert!(checkout.models() != before);
}

#[test]
fn a_corpus_reads_the_same_however_it_was_saved() {
    let (clean, untidy) = (Checkout::trained(), Checkout::new());
    let text = format!("\u{feff}{}", table(&lists(60, 1)).replace('\n', "\tnote\r\n\r\n"));
    untidy.train(&untidy.parallel(&text)).unwrap();
    assert!(clean.models().values().eq(untidy.models().values()));
}

#[test]
fn test_sets_reach_no_model() {
    let (clean, checkout) = (Checkout::trained(), Checkout::new());
    checkout.file("corpora/eng-hin/parallel/mine.tsv", &table(&lists(60, 1)));
    checkout.file("corpora/eng-hin/test/secret.tsv", &"king\tमहाराज\n".repeat(20));
    checkout
        .train(&CorpusFiles { folder: Some(checkout.folder.path().join("corpora")), ..Default::default() })
        .unwrap();
    assert!(clean.models().values().eq(checkout.models().values()));
}

#[test]
fn a_damaged_model_is_named_in_an_error() {
    let (checkout, library) = (Checkout::trained(), toy().0);
    let load = || checkout.data.translator(&library, "eng-hin", None);
    for name in ["hin.lm", "eng-hin.options", "eng-hin.transducer", "eng-hin.weights"] {
        let path = checkout.folder.path().join("assets/models").join(name);
        let good = fs::read(&path).ok();
        let cut = good.iter().map(|bytes| &bytes[..bytes.len() / 2]);
        for damaged in cut.chain([&b""[..], b"not a model at all, but long enough to hold a header"]) {
            fs::write(&path, damaged).unwrap();
            let error = load().err().unwrap_or_else(|| panic!("{name} loaded")).to_string();
            assert!(error.contains(name), "{error}");
        }
        good.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        check(&load().unwrap(), "dog", "कुत्ता");
    }
}

#[test]
fn training_again_replaces_a_damaged_table() {
    let checkout = Checkout::trained();
    let before = checkout.models();
    checkout.file("assets/models/eng-hin.options", "damaged");
    checkout.train(&checkout.parallel(&table(&lists(60, 1)))).unwrap();
    assert!(checkout.models() == before);
}
