//! The n-best list.

use std::collections::HashSet;

use tarjuma::pipeline::Translator;

use crate::support::{DARIJA, Toy, candidates};

#[track_caller]
pub fn check_list(translator: &Translator, input: &str, count: usize) {
    let mut worker = translator.worker();
    let found = worker.candidates(input, count);
    assert!((1..=count).contains(&found.len()), "{input}");
    assert_eq!(found[0].text, worker.translate(input));
    assert_eq!(found.iter().map(|it| &it.text).collect::<HashSet<_>>().len(), found.len(), "{found:#?}");
    let rounding = 1e-4 * (1.0 + found[0].total.abs());
    assert!(found.is_sorted_by(|a, b| a.total >= b.total - rounding), "{found:#?}");
    let traced = worker.trace(input, count).candidates;
    assert_eq!(traced.len(), found.len());
    for (plain, traced) in found.iter().zip(traced) {
        assert_eq!((&plain.text, plain.total), (&traced.text, traced.total));
        let sum: f32 = traced.features.iter().map(|feature| feature.value * feature.weight).sum();
        let lm: f32 = traced.lm_words.iter().map(|word| word.log10).sum();
        for gap in [sum - plain.total, plain.scores.dot(translator.weights()) - plain.total, lm - traced.lm] {
            assert!(gap.abs() < 10.0 * rounding, "{traced:#?}");
        }
    }
}

#[test]
fn lists_are_distinct_sorted_and_add_up() {
    let toy = Toy::documented().translator();
    for count in [1, 2, 30] {
        for input in ["", " ", "the big dog saw the book", "big books. The king saw books! zork"] {
            check_list(&toy, input, count);
        }
        for input in &DARIJA.pair().manifest.examples {
            check_list(&DARIJA, input, count);
        }
    }
}

#[test]
fn a_text_of_several_sentences_lists_their_combinations() {
    let translator =
        Toy::bare().entries(tarjuma::grammar::Author::BuiltIn, "dog;श्वान;NOUN;;;0.5").translator();
    assert_eq!(
        candidates(&translator, " book!  dog ", 9),
        [" किताब!  कुत्ता ", " किताब!  श्वान ", " ग्रंथ!  कुत्ता ", " ग्रंथ!  श्वान "]
    );
}

#[test]
fn a_long_list_holds_every_combination() {
    assert_eq!(candidates(&Toy::bare().translator(), "book book book", 100).len(), 8);
}
