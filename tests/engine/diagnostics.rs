//! A faulty line is reported with its place and a remedy, and the rest keeps working.

use tarjuma::grammar::Author::{BuiltIn, User};
use tarjuma::grammar::Pair;

use crate::support::{DOCUMENTED, Toy, check};

/// `text` has one fault, whose place is marked with `¦`. The pair still translates.
#[track_caller]
fn check_fault(path: &str, text: &str, message: &str, remedy: &str) {
    let (before, _) = text.split_once('¦').unwrap();
    let place = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let translator = Toy::documented().file(User, path, &text.replace('¦', "")).with_faults();
    let [fault] = &translator.pair().diagnostics[..] else { panic!("{:#?}", translator.pair().diagnostics) };
    assert_eq!(&*fault.location.file, path);
    assert_eq!((fault.location.line as usize, fault.column as usize), place, "{fault}");
    assert!(fault.message.contains(message) && fault.remedy.contains(remedy), "{fault}");
    check(&translator, "big books", "बड़ी किताबें");
}

#[test]
fn faults_in_rules() {
    let fault = |text, message, remedy| check_fault("pairs/eng-hin/transfer/x.rules", text, message, remedy);
    fault("rule r\n  match a(¦NUON)\n  write nothing", "NUON", "spelling");
    fault("rule r\n  match a(ADJ¦\n  write nothing", "expected `)`", "close");
    fault("rule r\n  match a(ADJ)\n\n  write \"बड़ा\" ¦i", "`i` is not a matched word", "quotes");
    fault("rule r\n  match a(in=¦colours)\n  write nothing", "no set", "set colours =");
    fault("rule r\n  match a(ADJ) ¦a(NOUN)\n  write a", "used twice", "rename");
    fault("rule r\n  match a(ADJ)\n  ¦wirte a", "wirte", "write");
    fault("rule ¦r\n  match a(ADJ) (NOUN)\n  write a", "no name", "name it");
    fault("rule ¦r\n  match a(ADJ)*\n  write a", "need match no word", "not optional");
    fault("rule ¦r\n  match a(ADJ)", "write line", "add one");
    fault("rule r\n  match a(ADJ)\n  write a weight ¦heavy", "not a weight", "number");
}

#[test]
fn faults_in_tables() {
    let entry = |rows: &str, message, remedy| {
        let text = format!("source\ttarget\tpos\tfeatures\twhen\tweight\n# A note\n{rows}");
        check_fault("pairs/eng-hin/dictionary/x.tsv", &text, message, remedy);
    };
    entry("¦cat", "no target", "fill it in");
    entry("cat\tबिल्ली\tNOUN\t¦Plur", "no value", "Number=Plur");
    entry("cat\tबिल्ली\tNOUN\t\t\t¦0", "above 0", "write 1");
    entry("cat\t¦{बिल्ली\tNOUN", "never closed", "add }");
    entry("cat\tबिल्ली\tNOUN\t\tafter (¦river)", "part of speech", "quotes");
    entry("cat\tबिल्ली\tNOUN\t\t\t1\t¦more", "more cells", "remove");
    check_fault("pairs/eng-hin/dictionary/x.tsv", "¦cat\tबिल्ली", "no header", "source, target");
    check_fault("languages/hin/words/x.tsv", "lemma\tpos\tclass\nघर\tNOUN\t¦masculine", "no class", "plain");
    check_fault("languages/hin/words/x.tsv", "lemma\tpos\tstems\nघर\tNOUN\t¦past=घरा", "no stem", "base");
    check_fault("languages/eng/spelling.tsv", "from\tto\tplace\nph\tf\t¦first", "not a place", "start");
}

#[test]
fn faults_in_a_morphology() {
    let path = "languages/hin/morphology.morph";
    let fault =
        |lines, message, remedy| check_fault(path, &format!("{}{lines}", DOCUMENTED[path]), message, remedy);
    fault("¦slots x", "slots", "start the line with");
    fault("slot x\n  ा Number¦", "expected `=`", "Number=Plur");
    fault("paradigm x\n  template STEM ¦tense", "no slot", "slot tense");
    fault("paradigm x\n  template ¦plain", "STEM once", "template");
    fault("joins x\n  {v:¦vowel} + -> {v}", "no letter set", "letters vowel");
    fault("class x\n  paradigm verb\n  shape {a*}ना base={¦b}", "not in the shape", "use a name");
}

#[test]
fn every_fault_is_reported_and_the_lines_between_work() {
    let translator = Toy::bare()
        .entries(User, "cat\nhorse;घोड़ा;NOUN\ncow;गाय;NOUN;;;many")
        .rules(User, "rule a\n  match x(\nrule b\n  match x(NOUN)\n  write x \"जी\"\nrule b\n  match x()\n  write nothing")
        .with_faults();
    let lines: Vec<_> = translator.pair().diagnostics.iter().map(|fault| fault.location.line).collect();
    assert_eq!(lines, [2, 4, 2, 6]);
    check(&translator, "horses cow", "घोड़े जी cow");
}

#[test]
fn a_faulty_manifest_or_an_unknown_pair_says_what_to_do() {
    let toy =
        Toy::bare().file(User, "pairs/eng-hin/pair.ron", "(\n  source: \"eng\",\n  traget: \"hin\",\n)");
    let error = Pair::compile(&toy.0, "eng-hin").unwrap_err().to_string();
    assert!(error.starts_with("pairs/eng-hin/pair.ron:3:") && error.contains("docs/manifests.md"), "{error}");
    let error = Pair::compile(&toy.0, "eng-tam").unwrap_err().to_string();
    assert!(error.ends_with("choose one of: eng-hin"), "{error}");
}

#[test]
fn absurd_numbers_in_a_manifest_lose_no_word() {
    for setting in [
        "priors: (margin: -1)",
        "priors: (margin: NaN)",
        "priors: (dictionary: NaN)",
        "priors: (dictionary: inf)",
        "weights: {\"lm\": inf}",
    ] {
        let manifest = format!("(source: \"eng\", target: \"hin\", {setting})");
        check(
            &Toy::bare().file(User, "pairs/eng-hin/pair.ron", &manifest).with_faults(),
            "dog king",
            "कुत्ता राजा",
        );
    }
}

#[test]
fn files_saved_with_a_bom_and_other_line_ends_read_alike() {
    for line_end in ["\r\n", "\r", " \r\n\r\n"] {
        let resaved = |toy: Toy, (path, text): (&&str, &&str)| {
            toy.file(BuiltIn, path, &format!("\u{feff}{}", text.replace('\n', line_end)))
        };
        let translator = DOCUMENTED.iter().fold(Toy::bare(), resaved).translator();
        check(&translator, "the big dog saw the book", "बड़े कुत्ते ने किताब देखी");
    }
}
