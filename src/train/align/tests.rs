use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::grammar::Pair;
use crate::project::Data;

fn pair(source: &str, target: &str) -> SentencePair {
    let words = |text: &str| text.split_whitespace().map(Word::plain).collect();
    SentencePair { source: words(source), target: words(target) }
}

fn last_links(corpus: &[SentencePair], evidence: &Evidence) -> String {
    let links = align(corpus, evidence, &Progress::default()).unwrap().pop().unwrap();
    links.iter().map(Link::to_string).collect::<Vec<_>>().join(" ")
}

/// Five distinct words a sentence out of 101, spelled unlike their translations, which come in reverse.
fn reversed_corpus(size: usize) -> Vec<SentencePair> {
    let sentence = |number: usize| {
        let words = (0..5).map(|at| (number * 37 + at * (1 + number % 97)) as u32 % 101);
        let spell = |first: u32| move |word| Word::plain(&char::from_u32(first + word).unwrap().to_string());
        SentencePair {
            source: words.clone().map(spell(0x4e00)).collect(),
            target: words.rev().map(spell(0xac00)).collect(),
        }
    };
    (0..size).map(sentence).collect()
}

#[test]
fn it_learns_a_vocabulary_and_an_order_the_same_on_any_number_of_threads() {
    let corpus = reversed_corpus(3 * BATCH_PIECES);
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| align(&corpus, &Evidence::default(), &Progress::default())).unwrap()
    });
    assert_eq!(alone, shared);
    let reversed: Vec<_> = (0..5).map(|source| Link { source, target: 4 - source }).collect();
    assert!(alone.iter().all(|links| *links == reversed));
}

#[test]
fn words_seen_once_are_linked_by_spelling_dictionary_or_sound() {
    let mut mostly_reversed = reversed_corpus(200);
    mostly_reversed[..40].iter_mut().for_each(|pair| pair.target.reverse());
    // As in real text, many other words are seen once.
    mostly_reversed.extend((0..200).map(|number| pair(&format!("{number}s"), &format!("{number}τ"))));
    let after_corpus = |last| [mostly_reversed.clone(), vec![last]].concat();
    let none = Evidence::default();
    let in_order = "0-0 1-1 2-2";
    assert_eq!(last_links(&after_corpus(pair("Rabat colour 1956", "rabat color 1956")), &none), in_order);

    let corpus = after_corpus(pair("cat dog hen", "γάτα σκύλος κότα"));
    assert_ne!(last_links(&corpus, &none), in_order);
    let entries = [("cat", "γάτα"), ("dog", "σκύλος"), ("hen", "κότα")];
    let dictionary = entries.map(|(source, target)| (source.into(), target.into())).into();
    assert_eq!(last_links(&corpus, &Evidence { dictionary, similarity: None }), in_order);
    let similarity = move |source: &str, target: &str| f32::from(entries.contains(&(source, target)));
    assert_eq!(last_links(&corpus, &Evidence { similarity: Some(Arc::new(similarity)), ..none }), in_order);
}

#[test]
fn a_new_form_is_linked_as_its_lemma_is() {
    let mut corpus = reversed_corpus(200);
    let mut last = corpus[7].clone();
    last.target.reverse();
    last.source.iter_mut().zip(["a", "b", "c", "d", "e"]).for_each(|(word, form)| word.form = form.into());
    corpus.push(last);
    assert_eq!(last_links(&corpus, &Evidence::default()), "0-0 1-1 2-2 3-3 4-4");
}

#[test]
fn a_very_long_sentence_is_aligned_to_its_end() {
    let text =
        (0..1000).map(|word| format!("{} ", char::from_u32(0x4e00 + word).unwrap())).collect::<String>();
    let corpus = [pair(&text, &text), pair(&text.repeat(70), "one"), pair("", "nothing")];
    let links = align(&corpus, &Evidence::default(), &Progress::default()).unwrap();
    assert_eq!(links[0], (0..1000).map(|at| Link { source: at, target: at }).collect::<Vec<_>>());
    assert_eq!(links[2], []);
}

#[test]
fn a_cancelled_job_stops() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(align(&reversed_corpus(9), &Evidence::default(), &progress), Err(Cancelled));
}

#[test]
fn inflected_words_get_the_lemmas_that_the_dictionary_has() {
    let pair = Pair::compile(&Data::Embedded.library().unwrap(), "ary-arb").unwrap();
    let source = Lemmatiser::new(&pair.source, pair.lender()).word("الطوموبيل");
    let target = Lemmatiser::new(&pair.target, None).word("والسيارات");
    assert_eq!(target.form, "والسيارات");
    assert!(Evidence::from_pair(&pair).dictionary.contains(&(source.lemma, target.lemma)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn links_are_ordered_and_within_their_sentences(lines in prop::collection::vec(["[ab ]{0,20}"; 2], 0..6)) {
        let corpus: Vec<_> = lines.iter().map(|[source, target]| pair(source, target)).collect();
        let links = align(&corpus, &Evidence::default(), &Progress::default()).unwrap();
        prop_assert_eq!(links.len(), corpus.len());
        for (links, pair) in links.iter().zip(&corpus) {
            prop_assert!(links.is_sorted_by(|a, b| a < b));
            prop_assert!(links.iter().all(|link| usize::from(link.source) < pair.source.len()));
            prop_assert!(links.iter().all(|link| usize::from(link.target) < pair.target.len()));
        }
    }
}
