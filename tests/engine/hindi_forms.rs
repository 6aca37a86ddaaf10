//! The shipped Hindi morphology, against itself and against a treebank.

use std::collections::BTreeSet;
use std::path::Path;

use tarjuma::formats::conllu;
use tarjuma::formats::input::Input;
use tarjuma::grammar::Inflector;
use tarjuma::project::Data;

use crate::support::Grammar;

const TREEBANK: &str = "../shared/corpora/treebanks/hin/pud.conllu.gz";

fn hindi() -> Grammar {
    Grammar::compile(&Data::Embedded.library().unwrap(), "hin")
}

#[test]
fn listed_words_are_read_back_in_every_form() {
    assert_eq!(hindi().round_trip_failures(40), [""; 0]);
}

#[test]
fn the_treebanks_content_words_get_their_lemmas_and_few_readings_and_are_generated_back() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(TREEBANK);
    if !path.is_file() {
        return eprintln!("skipped: there is no {TREEBANK}");
    }
    let sentences = conllu::read(Input::open(Some(&path)).unwrap()).map(Result::unwrap);
    let is_content = |word: &conllu::Word| ["NOUN", "VERB", "ADJ"].contains(&word.pos.as_str());
    let words: Vec<_> = sentences.flat_map(|sentence| sentence.words).filter(is_content).collect();
    let Grammar { language, inventory } = hindi();
    let hindi = Inflector::new(language, inventory);
    let loose = |word: &str| hindi.language().folding().loose(word);

    let (mut with_lemma, mut recalled, mut reading_count, mut lost) = (0, 0, 0, BTreeSet::new());
    for word in &words {
        let readings = hindi.readings(&word.form);
        let distinct: BTreeSet<_> = readings
            .iter()
            .map(|it| (&it.lexeme.lemma, it.lexeme.pos, hindi.inventory().describe(&it.features)))
            .collect();
        reading_count += distinct.len().max(1);
        if !word.lemma.is_empty() {
            with_lemma += 1;
            // As in `tarjuma analyse`, a word with no reading is its own lemma.
            let own = readings.is_empty().then_some(&word.form);
            let mut lemmas = readings.iter().map(|it| &it.lexeme.lemma).chain(own);
            recalled += u32::from(lemmas.any(|lemma| loose(lemma) == loose(&word.lemma)));
        }
        for reading in &readings {
            let forms = hindi.language().morphology.spellings(&reading.lexeme, &reading.features, true);
            if forms.iter().all(|form| loose(&form.text) != loose(&word.form)) {
                lost.insert(format!("{} as {}", word.form, reading.lexeme.lemma));
            }
        }
    }
    let (recall, readings) =
        (f64::from(recalled) / f64::from(with_lemma), reading_count as f64 / words.len() as f64);
    eprintln!("{with_lemma} lemmas, recall {recall:.4}; {} words, {readings:.2} readings each", words.len());
    assert!(recall >= 0.95, "lemma recall is {recall}");
    assert!(readings <= 4.0, "a word has {readings} readings");
    assert!(lost.is_empty(), "not generated back: {lost:?}");
}
