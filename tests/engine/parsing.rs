//! English analysis with the shipped parser, and the Parse stage on a small dictionary.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tarjuma::grammar::{Author, Pair};
use tarjuma::model::syntax::SyntaxModel;
use tarjuma::pipeline::trace::Origin;
use tarjuma::pipeline::{Models, Translator};
use tarjuma::project::Data;

use crate::support::{Toy, check};

static MODEL: LazyLock<Arc<SyntaxModel>> =
    LazyLock::new(|| Data::Embedded.syntax_model("eng", None).unwrap());
static BARE: LazyLock<Translator> = LazyLock::new(|| parsing("", ""));

/// The shipped English, with the documented dictionary and a test's own entries and rules.
fn parsing(entries: &str, rules: &str) -> Translator {
    let shipped = Data::Embedded.library().unwrap();
    let files =
        ["language.ron", "morphology.morph", "words/verbs.tsv", "words/closed.tsv", "words/nouns.tsv"];
    let toy = files
        .map(|name| format!("languages/eng/{name}"))
        .iter()
        .fold(Toy::bare(), |toy, path| toy.file(Author::BuiltIn, path, &shipped.file(path).unwrap().text));
    let toy = toy.entries(Author::BuiltIn, entries).rules(Author::BuiltIn, rules);
    let pair = Pair::compile(&toy.0, "eng-hin").unwrap();
    assert_eq!(pair.diagnostics, []);
    Translator::new(pair, Models { syntax: Some(MODEL.clone()), ..Default::default() })
}

fn lemmas(text: &str) -> String {
    let trace = BARE.worker().trace(text, 1);
    trace.tokens.iter().map(|token| token.readings[0].lemma.as_str()).collect::<Vec<_>>().join(" ")
}

fn relations(text: &str) -> String {
    let trace = BARE.worker().trace(text, 1);
    trace
        .tokens
        .iter()
        .map(|token| token.syntax.as_ref().unwrap().relation.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn contractions_and_abbreviations_are_cut_as_the_treebank_cuts_them() {
    assert_eq!(
        lemmas("Dr. Rao’s children don't know, and I cannot say."),
        "Dr. Rao 's child do not know , and I can not say ."
    );
    assert_eq!(
        lemmas("It's the U.S.'s plan. They won't leave the U.K."),
        "it be the U.S. 's plan . they will not leave the U.K ."
    );
    assert_eq!(BARE.worker().trace("Room No. 4 said no. We left.", 1).sentences.len(), 2);
}

#[test]
fn the_tag_chooses_the_lemma_of_listed_and_guessed_words() {
    assert_eq!(
        lemmas("She found the leaves and hoped that he stopped."),
        "she find the leaf and hope that he stop ."
    );
    assert_eq!(lemmas("He leaves the bigger cities."), "he leave the big city .");
}

#[test]
fn capitals_and_fragments_keep_their_tree() {
    for text in
        ["Government announces new rules", "GOVERNMENT ANNOUNCES NEW RULES", "Government Announces New Rules"]
    {
        assert_eq!(relations(text), "nsubj root amod obj", "{text}");
    }
    assert_eq!(relations("the old house"), "det amod root");
}

#[test]
fn a_word_with_no_entry_keeps_its_analysis_and_its_place_in_the_trace() {
    let trace = BARE.worker().trace("Go. Meena painted the walls.", 1);
    let [name, verb] = [2, 3].map(|index| &trace.tokens[index].readings[0]);
    assert_eq!((&*name.lemma, &*name.pos, name.origin), ("Meena", "PROPN", Origin::Unknown));
    assert_eq!((&*verb.lemma, &*verb.pos, verb.origin), ("paint", "VERB", Origin::Unknown));
    assert!(verb.features.contains("Tense=Past"));
    let subject = trace.tokens[2].syntax.as_ref().unwrap();
    assert_eq!((&*subject.penn, subject.head, &*subject.relation), ("NNP", Some(3), "nsubj"));
}

const VERB_LAST: &str = "rule article\n  match the(\"the\")\n  write nothing\n\
    rule postposition\n  tree noun() marker(rel=case) others()*\n  write others noun marker\n\
    rule clause\n  tree verb(VERB Penn=VBD) subject(rel=nsubj) others()*\n  write subject others verb(Aspect=Perf)\n";

#[test]
fn tree_rules_see_the_parse_and_entries_of_several_words_keep_it_whole() {
    let translator = parsing("prime minister;प्रधानमंत्री;NOUN\nin front of;के सामने;ADP", VERB_LAST);
    check(&translator, "The big dog saw the king", "बड़ा कुत्ता राजा देखा");
    check(&translator, "The dog saw the big prime minister", "कुत्ता बड़ा प्रधानमंत्री देखा");
    check(&translator, "The dog saw the king in front of the big bank", "कुत्ता राजा बड़ा बैंक के सामने देखा");
    for text in ["The king gave up the book", "The king gave the book up"] {
        check(&translator, text, "राजा किताब छोड़ा");
    }
}

#[test]
fn an_entry_is_found_under_a_neighbouring_tag_but_not_for_a_personal_name() {
    let translator = parsing("this;यह;PRON\nbill;विधेयक;NOUN\ncourt;अदालत;NOUN", "");
    check(&translator, "this book", "यह किताब");
    check(&translator, "Bill King in the Supreme Court", "Bill King में वह Supreme अदालत");
}

#[test]
fn conditions_and_rules_test_heads_and_dependents() {
    let entries = "run;दौड़ना;VERB\nrun;चलाना;VERB;;with (rel=obj \"bank\")\nrun;रहना;VERB;;with (rel=obl) (\"in\")\n\
                   big;महान;ADJ;;under (\"king\") (VERB \"see\")";
    let translator =
        parsing(entries, "rule lone\n  match the(\"the\")\n  not under (rel=nsubj)\n  write nothing");
    let lemmas = |text| {
        let words = translator.worker().trace(text, 1).best().words.clone();
        words.into_iter().map(|word| word.lemma).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(lemmas("The big king runs the big bank"), "वह बड़ा राजा चलाना बड़ा बैंक");
    assert_eq!(lemmas("The dog runs in the city"), "वह कुत्ता रहना में शहर");
    assert_eq!(lemmas("The bank runs the city"), "वह बैंक दौड़ना शहर");
    assert_eq!(lemmas("The big dog saw the big king"), "वह बड़ा कुत्ता देखना महान राजा");
    let faulty = Toy::bare().entries(Author::User, "dog;श्वान;NOUN;;with (ADJ)*").with_faults();
    assert_eq!(faulty.pair().diagnostics[0].message, "under and with take single words");
}

#[test]
fn a_damaged_model_is_refused() {
    let mut bytes = include_bytes!("../../assets/models/eng.syntax").to_vec();
    assert!(SyntaxModel::from_bytes(bytes[..bytes.len() / 2].to_vec()).is_err());
    bytes[5000] ^= 1;
    assert!(SyntaxModel::from_bytes(bytes).is_err());
}

#[test]
fn a_sentence_of_any_length_has_one_root() {
    assert_eq!(MODEL.parse(&[]), []);
    assert_eq!(MODEL.parse(&["go"; 310]).iter().filter(|word| word.head.is_none()).count(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn words_cover_all_that_is_visible(text in "(give|up|n't|’s|can|not|Dr|U|İ|é|7|[.'  ]){0,16}") {
        let words: String = BARE.worker().trace(&text, 1).tokens.iter().map(|token| token.span.of(&text)).collect();
        prop_assert_eq!(words, text.replace(' ', ""));
    }
}
