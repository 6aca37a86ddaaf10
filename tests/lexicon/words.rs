//! The words of the user's own text: examples of an entry, and those with no entry.

use tarjuma::lexicography::{Basis, Passage, Survey, examples};

use super::Bench;
use crate::noun;

fn passages(texts: &[(&str, &str)]) -> Vec<Passage> {
    let passage = |&(source, translation): &(&str, &str)| Passage {
        source: source.into(),
        translation: Some(translation.to_owned()).filter(|text| !text.is_empty()),
    };
    texts.iter().map(passage).collect()
}

#[test]
fn unknown_forms_are_counted_under_their_lemma_with_a_target_from_the_users_translation() {
    let mut bench = Bench::on_built_in("eng-hin");
    let translator = bench.project.translator().unwrap();
    let text = passages(&[
        ("I saw a quokka.", ""),
        ("The zarfs are here.", ""),
        ("This is a zarf.", "यह एक कटोरा है।"),
    ]);
    let mut survey = Survey::default();
    let words = survey.unknown_words(&translator, &text, || false);
    assert_eq!(
        Vec::from_iter(words.iter().map(|it| (&*it.entry.source, it.count))),
        [("zarf", 2), ("quokka", 1)]
    );
    assert_eq!((&words[0].entry, words[0].basis), (&noun("zarf", "कटोरा"), Basis::Translation));
    assert_eq!(words[1].basis, Basis::Spelling);
    let translator = translator.rebuilt(bench.project.add_entry(&words[0].entry).unwrap()).unwrap();
    assert_eq!(survey.unknown_words(&translator, &text, || false).len(), 1);

    let found = |source: &str| {
        let (entry, _) = translator.pair().try_entry(&noun(source, "x")).unwrap();
        Vec::from_iter(
            examples(&translator, &entry, &text).iter().map(|it| it.span.of(&text[it.passage].source)),
        )
    };
    assert_eq!(
        (found("zarf"), found("the zarf"), found("dog")),
        (vec!["zarfs", "zarf"], vec!["The zarfs"], vec![])
    );
}
