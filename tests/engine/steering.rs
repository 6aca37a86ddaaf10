//! Names, chunks and clauses; amended parses; and trials.

use std::sync::LazyLock;

use tarjuma::grammar::Author;
use tarjuma::grammar::structure::Chunk;
use tarjuma::pipeline::clauses::Slot;
use tarjuma::pipeline::steering::{Amendment, Governor, Pin, Pinned, Steering, WordRef};
use tarjuma::pipeline::{Trace, Translator};
use tarjuma::project::Data;

use crate::support::{DARIJA, Toy};

pub static ENGLISH: LazyLock<Translator> =
    LazyLock::new(|| Data::Embedded.translator(&Data::Embedded.library().unwrap(), "eng-hin", None).unwrap());

fn traced(translator: &Translator, text: &str, steering: Steering) -> Trace {
    translator.worker().steered(steering, |worker| worker.trace(text, 5))
}

fn word(word: &str, skip: usize) -> WordRef {
    WordRef { word: word.into(), skip }
}

#[test]
fn chunks_and_names_are_read_off_the_tree() {
    let text = "Dr. Meena Rao has not given the very old man's books to the Bank of India in Delhi.";
    let trace = traced(&ENGLISH, text, Steering::default());
    let shown = |chunks: &[Chunk]| {
        chunks.iter().map(|it| format!("[{} {}]", it.label, trace.covered(&it.tokens))).collect::<String>()
    };
    assert_eq!(shown(&trace.structure.names), "[name Dr. Meena Rao][name Bank of India][name Delhi]");
    assert_eq!(
        shown(&trace.structure.chunks),
        "[NP Dr. Meena Rao][VP has not given][NP the very old man's books][PP to][NP the Bank][PP of][NP India][PP in][NP Delhi]"
    );
}

#[test]
fn each_kind_of_clause_is_split_off_and_every_target_word_is_in_one() {
    let text = "The man who sold the house said that he was happy because it rained, and we laughed. Dogs and cats eat.";
    let trace = traced(&ENGLISH, text, Steering::default());
    let steps = trace.clause_steps(trace.best());
    let split = trace.structure.clauses.iter().zip(&steps).map(|(clause, steps)| {
        let slots = steps.split.iter().map(|slot| slot.write(|token| trace.typed(token)).to_string());
        format!("{}: {}", clause.kind.name(), slots.collect::<Vec<_>>().join(" "))
    });
    let expected = [
        "main: The man [2] said [3] .",
        "relative: who sold the house",
        "noun: that he was happy [4]",
        "adverbial: because it rained [5]",
        "coordinate: , and we laughed",
        "main: Dogs and cats eat .",
    ];
    assert_eq!(split.collect::<Vec<_>>(), expected);
    let own = steps.iter().flat_map(|it| &it.translated).filter(|slot| matches!(slot, Slot::Word(_)));
    assert_eq!(own.count(), trace.best().words.len());
    assert_eq!(
        [&steps[0].joined[..], &steps[5].joined].concat(),
        Vec::from_iter(0..trace.best().words.len())
    );
    assert!(!steps[1].joined_by.is_empty());
}

#[test]
fn an_amended_tag_or_arc_is_obeyed_in_its_own_sentence_and_the_later_of_two_stands() {
    let text = "I saw a man. I saw the man with a stick.";
    let under = |dependent, head| Amendment { head: Some(Governor::Word(head)), ..Amendment::of(dependent) };
    let amended = |amendments: &[Amendment]| traced(&ENGLISH, text, Steering::amending(amendments));
    let head = |trace: &Trace, token: usize| trace.tokens[token].syntax.as_ref().unwrap().head;
    let [by_verb, by_noun] =
        [word("saw", 1), word("man", 1)].map(|head| amended(&[under(word("stick", 0), head)]));
    assert_eq!([head(&by_verb, 11), head(&by_noun, 11)], [Some(6), Some(8)]);
    assert_eq!(by_noun.tokens[11].syntax.as_ref().unwrap().relation, "nmod");

    let in_a_loop = amended(&[under(word("man", 0), word("a", 0)), under(word("a", 0), word("man", 0))]);
    assert_eq!([head(&in_a_loop, 2), head(&in_a_loop, 3)], [Some(3), Some(1)]);

    let as_noun = amended(&[Amendment { pos: Some("NOUN".into()), ..Amendment::of(word("saw", 1)) }]);
    assert_eq!([1, 6].map(|token| &as_noun.tokens[token].readings[0].lemma), ["see", "saw"]);

    let astray = [under(word("stick", 0), word("saw", 0)), under(word("gone", 0), word("saw", 9))];
    assert_eq!(head(&amended(&astray), 11), head(&amended(&[]), 11));
}

#[test]
fn a_pinned_sense_is_inflected_and_holds_for_its_word_alone() {
    let translator = Toy::documented().entries(Author::BuiltIn, "dog;घोड़ा;NOUN;;;0.1").translator();
    let text = "dog in dogs";
    let usual = traced(&translator, text, Steering::default());
    let sense = usual.tokens[2].readings[0].senses.iter().find(|it| it.fields.target == "घोड़ा").unwrap();
    let pins = vec![Pin { word: word("dogs", 0), to: Pinned::Sense(sense.fields.clone()) }];
    let pinned = traced(&translator, text, Steering { pins, ..Steering::default() });
    assert_eq!([&usual.best().text, &pinned.best().text], ["कुत्ता कुत्तों में", "कुत्ता घोड़ों में"]);
}

#[test]
fn every_candidate_is_built_on_a_pinned_reading() {
    let text = "البنت كتخدم معايا";
    let usual = traced(&DARIJA, text, Steering::default());
    let rare = usual.tokens[1].readings.last().unwrap();
    let pins = vec![Pin { word: usual.word_ref(1), to: Pinned::reading(rare) }];
    let pinned = traced(&DARIJA, text, Steering { pins, ..Steering::default() });
    assert!(!rare.is_kept);
    assert_eq!(Pinned::reading(&pinned.tokens[1].readings[0]), Pinned::reading(rare));
    let mut words = pinned.candidates.iter().flat_map(|it| &it.words).filter(|it| it.tokens.contains(&1));
    assert!(
        words.all(|word| word.reading.unwrap_or(0) == 0 && word.learned.iter().all(|it| !it.pos.is_empty()))
    );
}

#[test]
fn a_rule_is_off_only_during_the_trial() {
    let translator = Toy::documented().translator();
    let (mut worker, rules_off) = (translator.worker(), vec!["postposition".into()]);
    let without =
        worker.steered(Steering { rules_off, ..Steering::default() }, |it| it.translate("in cities"));
    assert_eq!([without, worker.translate("in cities")], ["में शहर", "शहरों में"]);
}
