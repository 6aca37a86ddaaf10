//! A shipped morphology against a treebank's nouns, verbs and adjectives.

use std::collections::BTreeSet;
use std::path::Path;

use tarjuma::formats::conllu;
use tarjuma::formats::input::Input;
use tarjuma::grammar::Inflector;

use crate::support::Grammar;

/// Enough words get their lemmas, they have at most four readings on average, and each reading gives its word back.
pub fn check_content_words(grammar: Grammar, treebank: &str, least_recall: f64) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(treebank);
    if !path.is_file() {
        return eprintln!("skipped: there is no {treebank}");
    }
    let sentences = conllu::read(Input::open(Some(&path)).unwrap()).map(Result::unwrap);
    let is_content = |word: &conllu::Word| ["NOUN", "VERB", "ADJ"].contains(&word.pos.as_str());
    let words: Vec<_> = sentences.flat_map(|sentence| sentence.words).filter(is_content).collect();
    let Grammar { language, inventory } = grammar;
    let inflector = Inflector::new(language, inventory);
    let loose = |word: &str| inflector.language().folding().loose(word);

    let (mut with_lemma, mut recalled, mut reading_count, mut lost) = (0, 0, 0, BTreeSet::new());
    for word in &words {
        let readings = inflector.readings(&word.form);
        let distinct: BTreeSet<_> = readings
            .iter()
            .map(|it| (&it.lexeme.lemma, it.lexeme.pos, inflector.inventory().describe(&it.features)))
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
            let forms = inflector.language().morphology.spellings(&reading.lexeme, &reading.features, true);
            if forms.iter().all(|form| loose(&form.text) != loose(&word.form)) {
                lost.insert(format!("{} as {}", word.form, reading.lexeme.lemma));
            }
        }
    }
    let (recall, readings) =
        (f64::from(recalled) / f64::from(with_lemma), reading_count as f64 / words.len() as f64);
    eprintln!("{with_lemma} lemmas, recall {recall:.4}; {} words, {readings:.2} readings each", words.len());
    assert!(recall >= least_recall, "lemma recall is {recall}");
    assert!(readings <= 4.0, "a word has {readings} readings");
    assert!(lost.is_empty(), "not generated back: {lost:?}");
}
