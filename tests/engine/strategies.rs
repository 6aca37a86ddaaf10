//! The factored and two-step strategies with each variant, and the correction of endings.

use std::sync::Arc;

use tarjuma::eval::endings::EndingRepairs;
use tarjuma::grammar::{Author, Factor};
use tarjuma::model::clue_weights::ClueWeights;
use tarjuma::model::lm::LanguageModel;
use tarjuma::model::options::OptionTable;
use tarjuma::pipeline::trace::CorrectionKind;
use tarjuma::pipeline::{Models, Strategy, Translator};
use tarjuma::train::corpora::{Corpora, ParallelCorpus, TextPair};
use tarjuma::train::progress::Progress;
use tarjuma::train::{Part, TrainError, lm, train, train_parts};

use crate::support::{Toy, candidates, check};

const HINDI: &str = r#"(name: "Hindi", script: "Devanagari", phrase_head: Last, factors: (
    concord: {"ADJ": ["Gender", "Number", "Case"], "NOUN": ["Case"]},
    megabytes: {Lemmas: 0.1, Tags: 0.1, Morphemes: 0.1},
    endings_megabytes: 0.1,
))"#;
const ENTRIES: &str = "owl;तोता;NOUN\nowl;मुर्गा;NOUN;;;0.8\nof;का;ADP\ngood;अच्छा;ADJ";
const WORDS: &str = "lemma;pos\nतोता;NOUN\nमुर्गा;NOUN\nकुत्ता;NOUN\nशहर;NOUN\nअच्छा;ADJ\nबड़ा;ADJ";

fn with_factors(toy: Toy, settings: &str) -> Toy {
    let manifest = format!(
        r#"(source: "eng", target: "hin", stages: [Correct], weights: {{"letters": 0, "words": 0, "lemmas": 1, "morphemes": 2, "gaps": 0}}, {settings})"#
    );
    toy.entries(Author::BuiltIn, ENTRIES)
        .file(Author::BuiltIn, "languages/hin/language.ron", HINDI)
        .file(Author::BuiltIn, "languages/hin/words/more.tsv", WORDS)
        .file(Author::BuiltIn, "pairs/eng-hin/pair.ron", &manifest)
}

fn model(lines: &[&str]) -> Option<Arc<LanguageModel>> {
    Some(Arc::new(lm::from_lines(lines, 3).unwrap()))
}

/// The factor models of a text in which each line comes many times, with a different number each.
fn learned(translator: &Translator, lines: &[&str]) -> Models {
    let monolingual = (0..60).flat_map(|number| lines.iter().map(move |line| format!("{line} {number}")));
    let corpora = Corpora { monolingual: monolingual.collect(), ..Default::default() };
    let trained = train_parts(translator, &corpora, &[Part::Factors], &Progress::default()).unwrap();
    assert!(trained.language_model.is_none() && trained.options.is_none() && trained.weights.is_none());
    Models {
        factors: trained.factors.ngrams.map(|bytes| Some(LanguageModel::from_bytes(bytes?).unwrap().into())),
        endings: trained.factors.endings.map(|bytes| ClueWeights::from_bytes(bytes).unwrap().into()),
        ..Default::default()
    }
}

fn two_step(translator: &Translator, variants: &str) -> Translator {
    translator.with_strategy(Strategy::TwoStep).with_variants(variants.parse().unwrap())
}

#[test]
fn lemmas_and_morphemes_choose_a_sense_in_a_form_that_the_text_never_had() {
    let plain = with_factors(Toy::bare(), "").translator();
    let text = ["शहर मुर्गा", "किताब तोता", "कुत्ते"];
    let models = Models { language_model: model(&text), ..learned(&plain, &text) };
    check(&plain.with_models(models.clone()), "city owls", "शहर तोते");
    check(&plain.with_models(models.clone()).with_strategy(Strategy::Factored), "city owls", "शहर मुर्गे");
    let by_morphemes = with_factors(Toy::bare(), "ranks_by: [Morphemes]").translator();
    check(&by_morphemes.with_models(models), "city owls", "शहर मुर्गे");
}

#[test]
fn tags_inflect_a_word_beside_one_that_it_was_never_seen_with() {
    let plain = with_factors(Toy::bare(), "").translator();
    let mut models = learned(&plain, &["बड़ी किताब", "बड़ा कुत्ता"]);
    (models.factors[Factor::Lemmas as usize], models.factors[Factor::Morphemes as usize]) = (None, None);
    let open = Toy::bare().rules(Author::BuiltIn, EITHER_GENDER);
    let translator = with_factors(open, "").translator().with_models(models);
    check(&translator, "good book", "अच्छा किताब");
    check(&translator.with_strategy(Strategy::Factored), "good book", "अच्छी किताब");
}

const EITHER_GENDER: &str =
    "rule either\n  match word(ADJ)\n  write word(Gender=Masc)\n  write word(Gender=Fem) weight -0.1";

#[test]
fn the_middle_language_has_only_what_english_decides() {
    let plain = with_factors(Toy::documented(), "").translator();
    let translator = plain.with_models(learned(&plain, &["अच्छी किताब"]));
    let trace = two_step(&translator, "none").worker().trace("good book. good books", 1);
    let shown =
        trace.best().middle.iter().map(|it| format!("{} {} {} {}", it.word, it.lemma, it.pos, it.features));
    assert_eq!(trace.best().text, "अच्छी किताब. अच्छी किताबें");
    assert_eq!(
        shown.collect::<Vec<_>>(),
        ["0 अच्छा ADJ ", "1 किताब NOUN Number=Sing", "2 . PUNCT ", "3 अच्छा ADJ ", "4 किताब NOUN Number=Plur"]
    );
    assert!(translator.worker().trace("good book", 1).best().middle.is_empty());
}

#[test]
fn one_middle_string_settles_the_lemmas_and_a_lattice_leaves_them_to_the_second_step() {
    let mut models =
        Models { language_model: model(&["बड़ा मुर्गा"; 9]), ..Default::default() };
    models.factors[Factor::Lemmas as usize] = model(&["बड़ा तोता", "बड़ा मुर्गा"]);
    let translator = with_factors(Toy::documented(), "").translator().with_models(models);
    check(&two_step(&translator, "none"), "big owl", "बड़ा तोता");
    assert!(candidates(&two_step(&translator, "none"), "big owl", 9).iter().all(|it| !it.contains("मुर्ग")));
    check(&two_step(&translator, "lattice"), "big owl", "बड़ा मुर्गा");
}

/// The pair, with a corpus in which a phrase was only ever seen in the direct case.
fn with_phrase(toy: &Toy, settings: &str) -> Translator {
    let translator = with_factors(toy.clone(), settings).translator();
    let mut pairs = crate::learning::lists(60, 1);
    pairs.extend(vec![TextPair { source: "prime".into(), target: "बड़ा".into() }; 12]);
    let corpora =
        Corpora { parallel: vec![ParallelCorpus { name: "text".into(), pairs }], ..Default::default() };
    let table = train(&translator, corpora, &Progress::default()).unwrap().options.unwrap();
    let options = vec![Arc::new(OptionTable::from_bytes(table).unwrap())];
    translator.with_models(Models {
        options, ..learned(&translator, &["बड़ी किताब", "बड़ा कुत्ता", "बड़े कुत्ते"])
    })
}

#[test]
fn the_second_step_inflects_learned_phrases_by_language_model_or_by_classifier() {
    let translator = with_phrase(&Toy::bare(), "");
    let reading = |lines: &[&str]| {
        translator.with_models(Models { language_model: model(lines), ..translator.models().clone() })
    };
    let (misled, informed) = (reading(&["बड़ा किताब"]), reading(&["बड़ी किताब"; 9]));
    check(&informed, "prime book", "बड़ा किताब");
    check(&two_step(&informed, "none"), "prime book", "बड़ी किताब");
    check(&two_step(&misled, "none"), "prime book", "बड़ा किताब");
    check(&two_step(&misled, "classifier"), "prime book", "बड़ी किताब");
    check(&two_step(&misled, "lattice,classifier"), "prime book", "बड़ी किताब");
}

#[test]
fn a_lattice_of_reorderings_lets_phrases_change_places_but_not_the_users() {
    let rules = "rule tie\n  match verb(VERB) first(NOUN) second(NOUN)\n  write first(head=verb) second(head=verb) verb";
    let mut models = Models::default();
    models.factors[Factor::Lemmas as usize] = model(&["शहर कुत्ता देखना"; 9]);
    let by =
        |author| with_factors(Toy::bare().rules(author, rules), "").translator().with_models(models.clone());
    let first_word =
        |translator: Translator| translator.worker().trace("see dog city", 1).best().words[0].form.clone();
    assert_eq!(first_word(two_step(&by(Author::BuiltIn), "none")), "कुत्ता");
    assert_eq!(first_word(two_step(&by(Author::BuiltIn), "reorderings")), "शहर");
    assert_eq!(first_word(two_step(&by(Author::User), "reorderings")), "कुत्ता");
}

#[test]
fn a_phrase_with_gaps_moves_whole_blocks_that_it_never_saw() {
    let nouns = [("dog", "कुत्ता"), ("city", "शहर"), ("book", "किताब"), ("river", "नदी"), ("king", "राजा")];
    let alone = nouns
        .map(|(source, target)| TextPair { source: format!("{source} ."), target: format!("{target} .") });
    let mut pairs: Vec<_> = alone.iter().cycle().take(200).cloned().collect();
    for (first, second) in nouns.iter().flat_map(|first| nouns.iter().map(move |second| (first, second))) {
        let (source, target) =
            (format!("{} of {} .", first.0, second.0), format!("{} का {} .", second.1, first.1));
        pairs.extend((first != second).then_some(TextPair { source, target }));
    }
    let rules = "rule tie\n  match adjective(ADJ) noun(NOUN)\n  write adjective(head=noun) noun";
    let toy = with_factors(Toy::bare().rules(Author::BuiltIn, rules), "training: (gaps_megabytes: 0.1)");
    let corpora =
        Corpora { parallel: vec![ParallelCorpus { name: "text".into(), pairs }], ..Default::default() };
    let table =
        train_parts(&toy.translator(), &corpora, &[Part::Gaps], &Progress::default()).unwrap().factors.gaps;
    let mut models =
        Models { gaps: Some(OptionTable::from_bytes(table.unwrap()).unwrap().into()), ..Default::default() };
    models.factors[Factor::Lemmas as usize] = model(&["बड़ा शहर का अच्छा तोता"; 9]);
    let (translator, source) = (toy.translator().with_models(models.clone()), "good owl of big city");
    check(&two_step(&translator, "none"), source, "अच्छा तोता का बड़ा शहर");
    check(&two_step(&translator, "gaps"), source, "बड़ा शहर का अच्छा तोता");
    let own = toy.file(Author::User, "pairs/eng-hin/dictionary/own.tsv", "source;target;pos\nof;का;ADP");
    check(&two_step(&own.translator().with_models(models), "gaps"), source, "अच्छा तोता का बड़ा शहर");
}

#[test]
fn an_unlikely_ending_is_corrected_and_shown_unless_the_user_or_an_agreement_decided_it() {
    let corrector = |toy: Toy| with_phrase(&toy, "corrects_endings: 0.5");
    let trace = corrector(Toy::bare()).worker().trace("good book", 5);
    let correction = &trace.best().corrections[0];
    assert_eq!(trace.best().text, "अच्छी किताब");
    assert_eq!(
        (&*correction.before, &*correction.after, correction.kind),
        ("अच्छा", "अच्छी", CorrectionKind::Ending)
    );
    assert!(trace.candidates.iter().any(|candidate| candidate.text == "अच्छा किताब"));
    check(&corrector(Toy::bare()), "good dog", "अच्छा कुत्ता");
    check(&corrector(Toy::bare()).with_strategy(Strategy::Rules), "good book", "अच्छा किताब");

    let entry = Toy::bare().file(
        Author::User,
        "pairs/eng-hin/dictionary/own.tsv",
        "source;target;pos\ngood;अच्छा;ADJ",
    );
    check(&corrector(entry), "good book", "अच्छा किताब");
    let rule = Toy::bare().rules(Author::User, "rule mine\n  match word(ADJ)\n  write word(Gender=Masc)");
    check(&corrector(rule), "good book", "अच्छा किताब");
    let agreement = "rule back\n  match noun(NOUN) word(ADJ)\n  write noun word(Gender=noun)";
    check(&corrector(Toy::bare().rules(Author::BuiltIn, agreement)), "dog good book", "कुत्ता अच्छा किताब");
}

#[test]
fn repairs_are_counted_for_each_corruption_and_each_sound_word() {
    let translator = with_phrase(&Toy::bare(), "");
    let repairs = |line: &str, odds| EndingRepairs::of(&translator, &[line.into()], odds).unwrap();
    assert_eq!(
        repairs("बड़ी किताब", 0.5),
        EndingRepairs { words: 1, spoiled: 0, corruptions: 2, restored: 2 }
    );
    assert_eq!(
        repairs("बड़ा किताब", 0.5),
        EndingRepairs { words: 1, spoiled: 1, corruptions: 2, restored: 0 }
    );
    assert_eq!(repairs("बड़ी किताब", 99.0).restored, 0);
}

#[test]
fn a_pair_without_the_models_says_what_it_lacks() {
    let translator = Toy::documented().translator();
    assert_eq!(translator.strategies().count(), 5);
    assert_eq!(two_step(&translator, "none").missing_model(), Some("a language model over lemmas"));
    check(&two_step(&translator, "classifier,gaps"), "big dog", "बड़ा कुत्ता");
    let corpora =
        Corpora { monolingual: vec!["बड़ा कुत्ता".into()], ..Default::default() };
    let trained = train_parts(&translator, &corpora, &[Part::Factors], &Progress::default());
    assert!(matches!(trained, Err(TrainError::NoPart)));
}
