//! What is learned from parallel text, and what it may never overrule.

use std::sync::Arc;

use tarjuma::grammar::Author;
use tarjuma::model::lm::LanguageModel;
use tarjuma::model::options::OptionTable;
use tarjuma::pipeline::trace::{Candidate, TargetWord};
use tarjuma::pipeline::{Models, Strategy, Translator};
use tarjuma::train::corpora::{Corpora, ParallelCorpus, TextPair};
use tarjuma::train::progress::Progress;
use tarjuma::train::{Trained, train};

use crate::support::{Toy, candidates, check};

const ENTRIES: &str = "source;target;pos;weight
horse;अश्व;NOUN;0.2
two;दो;NUM
three;तीन;NUM
million;दस लाख;NUM
Ravi;रवि;PROPN
Mohan;मोहन;PROPN
not;नहीं;PART
and;और;CCONJ";
const WORDS: &str = "lemma;pos\nघोड़ा;NOUN\nदोस्त;NOUN\nदो;NUM\nतीन;NUM\nलाख;NUM\nरवि;PROPN\nमोहन;PROPN";
const NOUNS: [(&str, &str); 5] =
    [("dog", "कुत्ता"), ("city", "शहर"), ("book", "किताब"), ("river", "नदी"), ("bank", "बैंक")];
/// The dictionary has neither the idiom nor this word for a horse.
const LESSONS: [(&str, &str); 2] = [("big king", "महाराज"), ("horse", "घोड़ा")];
const SIGHTINGS: u32 = 12;
const ALL: usize = 50;

pub fn toy() -> Toy {
    Toy::documented()
        .file(Author::BuiltIn, "pairs/eng-hin/dictionary/more.tsv", ENTRIES)
        .file(Author::BuiltIn, "languages/hin/words/more.tsv", WORDS)
        .file(
            Author::BuiltIn,
            "languages/eng/language.ron",
            r#"(name: "English", script: "Latin", negators: ["not"])"#,
        )
        .file(
            Author::BuiltIn,
            "languages/hin/language.ron",
            r#"(name: "Hindi", script: "Devanagari", phrase_head: Last, negators: ["नहीं"])"#,
        )
}

/// Seeded lists of nouns, translated word by word.
pub fn lists(count: usize, seed: u64) -> Vec<TextPair> {
    let mut random = fastrand::Rng::with_seed(seed);
    let list = |_| {
        let (source, target): (Vec<_>, Vec<_>) =
            (0..random.usize(1..4)).map(|_| NOUNS[random.usize(..NOUNS.len())]).unzip();
        TextPair { source: source.join(" and "), target: target.join(" और ") }
    };
    (0..count).map(list).collect()
}

fn corpus(list_count: usize, lessons: &[(&str, &str)]) -> ParallelCorpus {
    let mut pairs = lists(list_count, 1);
    for &(source, target) in lessons {
        pairs.extend((0..SIGHTINGS).map(|_| TextPair { source: source.into(), target: target.into() }));
    }
    ParallelCorpus { name: "lessons".into(), pairs }
}

/// The toy pair, trained on the lessons, and then given the edit.
fn taught(lessons: &[(&str, &str)], edit: impl FnOnce(Toy) -> Toy) -> Translator {
    let corpora = Corpora { parallel: vec![corpus(60, lessons)], ..Default::default() };
    let trained = train(&toy().translator(), corpora, &Progress::default()).unwrap();
    edit(toy()).translator().with_models(Models {
        language_model: Some(Arc::new(LanguageModel::from_bytes(trained.language_model.unwrap()).unwrap())),
        options: vec![Arc::new(OptionTable::from_bytes(trained.options.unwrap()).unwrap())],
        ..Default::default()
    })
}

fn unedited(toy: Toy) -> Toy {
    toy
}

#[track_caller]
fn check_every_candidate(translator: &Translator, input: &str, holds: impl Fn(&[&str]) -> bool) {
    for text in candidates(translator, input, ALL) {
        let words: Vec<_> = text.split(' ').collect();
        assert!(holds(&words), "{} translates {input} as {text}", translator.strategy());
    }
}

#[test]
fn training_gives_the_same_models_on_any_number_of_threads() {
    let on = |threads| {
        let tuning = vec![ParallelCorpus { name: "tuning".into(), pairs: lists(100, 2) }];
        let corpora = Corpora { parallel: vec![corpus(4500, &LESSONS)], tuning, ..Default::default() };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let Trained { language_model, options, weights, .. } =
            pool.install(|| train(&toy().translator(), corpora, &Progress::default())).unwrap();
        (language_model.unwrap(), options.unwrap(), weights.unwrap())
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_learned_phrase_is_used_and_traced_with_its_counts() {
    let lessons = [("big king", "महाराज"), ("big king", "महाराज"), ("big king", "सम्राट")];
    let trace = taught(&lessons, unedited).worker().trace("big king", 1);
    assert_eq!(trace.best().text, "महाराज");
    let word = &trace.best().words[0];
    let learned = word.learned.as_ref().unwrap();
    assert_eq!((&*learned.source, &*learned.target, &*learned.pos), ("big king", "महाराज", ""));
    assert_eq!((learned.count, learned.source_count), (2 * SIGHTINGS, 3 * SIGHTINGS));
    assert_eq!(word.tokens, 0..2);
}

#[test]
fn a_learned_lemma_inflects_in_forms_that_the_corpus_lacks() {
    let translator = taught(&LESSONS, unedited);
    check(&translator, "in big horses", "बड़े घोड़ों में");
    let trace = translator.worker().trace("horses", 1);
    assert_eq!(trace.best().text, "घोड़े");
    let learned = trace.best().words[0].learned.as_ref().unwrap();
    assert_eq!((&*learned.target, &*learned.pos, learned.count), ("घोड़ा", "NOUN", SIGHTINGS));
}

#[test]
fn the_users_entry_wins_over_all_that_was_learned_in_every_form() {
    let translator = taught(&LESSONS, |toy| toy.entries(Author::User, "horse;गधा;NOUN\nking;नरेश;NOUN"));
    for (input, form) in [("horse", "गधा"), ("horses", "गधे"), ("in horses", "गधों"), ("big king", "नरेश")]
    {
        check_every_candidate(&translator, input, |words| words.contains(&form));
    }
}

#[test]
fn the_users_rule_wins_over_all_that_was_learned_in_every_form() {
    let rules = "rule donkey\n  match horse(\"horse\")\n  write horse(\"गधा\" NOUN)\n\n\
                 rule honour\n  match king(\"king\")\n  write king \"जी\"";
    let translator = taught(&LESSONS, |toy| toy.rules(Author::User, rules));
    for (input, form) in [("horse", "गधा"), ("horses", "गधे"), ("big king", "जी")] {
        check_every_candidate(&translator, input, |words| words.contains(&form));
    }
}

#[test]
fn the_users_rule_that_deletes_a_word_is_not_undone_by_a_phrase() {
    let rule = "rule plain\n  match big(\"big\")\n  write nothing";
    let translator =
        taught(&[("big king", "महाराज"), ("dog big city", "विशाल")], |toy| {
            toy.rules(Author::User, rule)
        });
    check_every_candidate(&translator, "big king", |words| !words.contains(&"महाराज"));
    check_every_candidate(&translator, "dog big city", |words| !words.contains(&"विशाल"));
}

#[test]
fn a_ban_holds_for_a_phrase_and_for_every_form_of_a_lemma() {
    let bans = "big king;महाराज;;;;;;deleted\nhorse;घोड़ा;NOUN;;;;;deleted";
    let (free, banned) =
        (taught(&LESSONS, unedited), taught(&LESSONS, |toy| toy.entries(Author::User, bans)));
    for (input, form) in
        [("big king", "महाराज"), ("Big  king", "महाराज"), ("horse", "घोड़ा"), ("horses", "घोड़े")]
    {
        check(&free, input, form);
        check_every_candidate(&banned, input, |words| words != [form]);
    }
}

/// Each lesson is a mistranslation, which no candidate may repeat.
#[track_caller]
fn check_unlearned(lessons: &[(&str, &str)], is_faithful: impl Fn(&[&str]) -> bool) {
    for &lesson in lessons {
        let translator = taught(&[lesson, LESSONS[1]], unedited);
        check(&translator, "horse", "घोड़ा");
        for strategy in [Strategy::Hybrid, Strategy::Statistical] {
            check_every_candidate(&translator.with_strategy(strategy), lesson.0, &is_faithful);
        }
    }
}

#[test]
fn nothing_learned_drops_or_changes_a_figure() {
    check_unlearned(&[("5 dog", "7 कुत्ता"), ("5 dog", "कुत्ता")], |words| {
        words.contains(&"5") && !words.contains(&"7")
    });
}

#[test]
fn nothing_learned_drops_or_changes_a_number_word() {
    check_unlearned(
        &[("two dog", "तीन कुत्ता"), ("two dog", "कुत्ता"), ("two", "दो तीन"), ("two dog", "दोस्त कुत्ता")],
        |words| (words.contains(&"दो") || words.contains(&"two")) && !words.contains(&"तीन"),
    );
    check_unlearned(&[("million", "लाख")], |words| words.contains(&"दस") || words.contains(&"million"));
}

#[test]
fn nothing_learned_drops_or_changes_a_name() {
    check_unlearned(&[("Ravi", "मोहन"), ("Ravi and dog", "कुत्ता")], |words| {
        words.contains(&"रवि") || words.contains(&"Ravi")
    });
}

#[test]
fn nothing_learned_drops_or_adds_a_negation() {
    check_unlearned(&[("not dog", "कुत्ता"), ("not", "और")], |words| {
        words.contains(&"नहीं") || words.contains(&"not")
    });
    check_unlearned(&[("king", "राजा नहीं"), ("big dog", "नहीं कुत्ता")], |words| !words.contains(&"नहीं"));
}

#[test]
fn each_strategy_uses_only_its_own_resources() {
    let translator = taught(&LESSONS, unedited);
    let used = |strategy| {
        let translator = translator.with_strategy(strategy);
        let found: Vec<Candidate> = ["big king", "horses", "give up", "the dog", "in cities"]
            .iter()
            .flat_map(|input| translator.worker().trace(input, ALL).candidates)
            .collect();
        let any = |holds: fn(&TargetWord) -> bool| found.iter().flat_map(|it| &it.words).any(holds);
        let fired = |name: &str| found.iter().flat_map(Candidate::rules).any(|rule| rule.name == name);
        let resources = [
            ("entries", any(|word| word.entry.is_some())),
            ("multiwords", any(|word| word.entry.is_some() && word.tokens.len() > 1)),
            ("tag-rules", fired("postposition")),
            ("word-rules", fired("article")),
            ("phrases", any(|word| word.learned.as_ref().is_some_and(|it| it.pos.is_empty()))),
            ("lemmas", any(|word| word.learned.as_ref().is_some_and(|it| !it.pos.is_empty()))),
        ];
        resources.iter().filter(|(_, is_used)| *is_used).map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(used(Strategy::Hybrid), "entries multiwords tag-rules word-rules phrases lemmas");
    assert_eq!(used(Strategy::Rules), "entries multiwords tag-rules word-rules");
    assert_eq!(used(Strategy::Direct), "entries tag-rules");
    assert_eq!(used(Strategy::Statistical), "phrases");
}
