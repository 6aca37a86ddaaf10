//! Every output word leads back to its source, and nothing vanishes.

use tarjuma::grammar::Author;
use tarjuma::pipeline::Translator;
use tarjuma::text::is_direction_mark;

use crate::support::{DARIJA, Toy};

/// Spans slice their texts, and each token is linked to a target word or deleted by a named rule.
#[track_caller]
pub fn check_trace(translator: &Translator, input: &str) {
    let trace = translator.worker().trace(input, 4);
    let visible = |text: &str| text.replace(|c: char| c.is_whitespace() || is_direction_mark(c), "");
    let tokens: String = trace.tokens.iter().map(|token| token.span.of(input)).collect();
    let sentences: String = trace.sentences.iter().map(|span| span.of(input)).collect();
    assert_eq!([visible(&tokens), visible(&sentences)], [visible(input), visible(input)]);
    for candidate in &trace.candidates {
        let text = &candidate.text;
        for index in 0..trace.tokens.len() {
            let is_linked = candidate.words.iter().any(|word| word.tokens.contains(&index));
            let is_deleted =
                candidate.deletions.iter().any(|it| it.tokens.contains(&index) && !it.rule.name.is_empty());
            assert!(is_linked || is_deleted, "token {index} of {input:?} vanished from {text:?}");
        }
        let mut unexplained = text.clone().into_bytes();
        for word in &candidate.words {
            assert!(!word.span.of(text).is_empty(), "{word:?} in {text:?}");
            assert!(word.reading.unwrap_or(0) < trace.tokens[word.tokens.start].readings.len());
            unexplained[word.span.range()].fill(b' ');
        }
        assert_eq!(visible(&String::from_utf8(unexplained).unwrap()), "", "in {text:?}");
    }
}

#[test]
fn every_token_is_accounted_for() {
    check_trace(&Toy::documented().translator(), "The dogs give up. the the 👍 king saw the big book (7)");
    for input in &DARIJA.pair().manifest.examples {
        check_trace(&DARIJA, &format!("\u{200f}{input} 👍. {input}"));
    }
}

#[test]
fn a_word_leads_back_to_its_token_entry_and_rules() {
    let translator = Toy::documented().entries(Author::User, "cat;बिल्ला;NOUN").translator();
    let input = "Go! in the big cats";
    let trace = translator.worker().trace(input, 1);
    let word = trace.best().words.iter().find(|word| word.lemma == "बिल्ला").unwrap();
    assert_eq!((word.span.of(&trace.best().text), &*word.form), ("बिल्लों", "बिल्लों"));
    assert_eq!(word.features, "Case=Acc|Gender=Masc|Number=Plur");
    let token = &trace.tokens[word.tokens.start];
    let morphs: Vec<_> = token.readings[word.reading.unwrap()].morphs.iter().map(|it| &*it.form).collect();
    assert_eq!((token.span.of(input), morphs), ("cats", vec!["cat", "s"]));
    let entry = word.entry.as_ref().unwrap();
    assert_eq!(
        (entry.location.to_string(), entry.author),
        ("pairs/eng-hin/dictionary/test.tsv:2".into(), Author::User)
    );
    assert_eq!(word.rules.iter().map(|rule| &*rule.name).collect::<Vec<_>>(), ["postposition"]);
    let [deletion] = &trace.best().deletions[..] else { panic!("{trace:#?}") };
    assert_eq!((deletion.tokens.clone(), &*deletion.rule.name), (3..4, "article"));
}

#[test]
fn a_deletion_shows_only_in_the_candidates_that_make_it() {
    let rules = "rule drop\n  match the(DET)\n  write nothing\n  write the  weight -1";
    let trace = Toy::bare().rules(Author::BuiltIn, rules).translator().worker().trace("the dog", 2);
    assert_eq!(trace.candidates.iter().map(|it| it.deletions.len()).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_word_deleted_with_the_copy_of_another_is_accounted_for() {
    let rules = "rule twice\n  match a(ADJ)\n  write a a\nrule drop\n  match n(NOUN) a(ADJ)\n  write nothing";
    check_trace(&Toy::bare().rules(Author::BuiltIn, rules).translator(), "dog big");
}

#[test]
fn an_unknown_word_is_copied_and_marked() {
    let trace = Toy::bare().translator().worker().trace("dog zork 7", 1);
    assert_eq!(trace.best().text, "कुत्ता zork 7");
    assert_eq!(trace.tokens.iter().map(|token| token.is_unknown()).collect::<Vec<_>>(), [false, true, false]);
}
