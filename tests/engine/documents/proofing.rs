//! The checks on a segment.

use tarjuma::eval::proofing::{Check, Proofreader};
use tarjuma::grammar::{Author, Pair, SourceFile};

use super::*;
use crate::support::DARIJA;

static PAIR: LazyLock<Pair> = LazyLock::new(|| {
    let (mut library, path) = (LIBRARY.clone(), "pairs/eng-hin/dictionary/user.tsv");
    let entries = "source\ttarget\tpos\nbook\tपोथी\tNOUN\nphone book\tनिर्देशिका\tNOUN\n";
    library.insert(path, SourceFile::new(path, entries.to_owned(), Author::User));
    Pair::compile(&library, "eng-hin").unwrap()
});

#[track_caller]
fn check(source: &str, target: &str, expected: &[&str]) {
    let findings = Proofreader::new(&PAIR).check(&TaggedText::parse(source), &TaggedText::parse(target));
    assert_eq!(findings.iter().map(|finding| &finding.message).collect::<Vec<_>>(), expected);
}

#[test]
fn numbers_may_change_their_digits_grouping_and_order() {
    check("Pay 125,000.50 by 03/04/2027, the 21st", "२१ को 4-3-2027 तक १,२५,०००.५० दें", &[]);
    check("Pay 3.50 or 7", "350 या 7 दें", &["3.50 is missing", "350 is not in the source"]);
}

#[test]
fn tags_may_move_but_not_go_or_cross() {
    check("Go <1>now</1><2/>", "<1>अब</1><2/> जाओ", &[]);
    check(
        "Go <1>now</1><2/>",
        "<1>अब जाओ<3/>",
        &["</1> is missing", "<2/> is missing", "<3/> is not in the source"],
    );
    check("<1>Go</1> <2>now</2>", "<1>अब <2>जाओ</1></2>", &["<1> and <2> overlap"]);
    check("Go <1>now</1>", "</1>अब<1> जाओ", &["</1> comes before <1>"]);
    check("<1>Ask</1> a@b.org", "पूछो<1></1>", &["<1> encloses nothing", "a@b.org is missing or changed"]);
}

#[test]
fn the_users_terms_hold_in_any_form() {
    check("Two books", "दो पोथियाँ", &[]);
    check("Two books", "दो किताबें", &["Your dictionary has पोथी for book"]);
    check("A phone book", "एक निर्देशिका", &[]);
}

#[test]
fn words_left_in_the_source_language_are_found() {
    check("NASA sold an iPhone quickly", "NASA ने quickly iPhone बेचा", &["quickly is not translated"]);
    check("Go", " ", &["The translation is empty"]);
    let text = TaggedText::plain("كتاب بزاف");
    let findings = Proofreader::new(DARIJA.pair()).check(&text, &text);
    let found: Vec<_> = findings.iter().map(|it| (it.kind, it.target.unwrap().of(text.text()))).collect();
    assert_eq!(found, [(Check::Untranslated, "بزاف")]);
}

#[test]
fn punctuation_is_compared_across_scripts() {
    check("He said \"go.\"", "उसने कहा \"जाओ\"।", &[]);
    check("Why?", "क्यों।", &["The source ends in a question mark, and the translation does not"]);
    check(
        "Go (now).",
        "जाओ  (अब ।",
        &["( and ) do not pair up", "Two spaces stand together", "A space stands before ।"],
    );
}
