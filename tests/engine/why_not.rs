//! Rules that nearly matched, and where a wanted translation was lost.

use tarjuma::eval::why_not::{Cause, Fix, Loss, diagnose};
use tarjuma::grammar::Author;
use tarjuma::pipeline::steering::Steering;
use tarjuma::pipeline::{Strategy, Translator};

use crate::steering::ENGLISH;
use crate::support::{DARIJA, Toy, candidates};

fn misses(rules: &str, text: &str) -> Vec<String> {
    let found = Toy::bare().rules(Author::User, rules).translator().worker().near_misses(text);
    found.iter().map(|miss| format!("{} {}", miss.rule.name, miss.obstacle.describe(str::to_owned))).collect()
}

#[test]
fn a_rule_that_fails_one_condition_names_it_and_one_that_fails_two_is_not_near() {
    let plural = "rule r\n  match a(ADJ) n(NOUN Number=Plur)\n  write n a";
    assert_eq!(misses(plural, "go. big dog"), ["r needs Number=Plur, but dog has Number=Sing"]);
    assert_eq!(misses(plural, "big dogs"), [""; 0]);
    assert_eq!(misses(plural, "the dog"), [""; 0]);
    let barred = "rule r\n  match a(ADJ) n(NOUN) not after (\"the\")\n  write n a";
    assert_eq!(misses(barred, "the big dog"), ["r is stopped by not after (\"the\")"]);
    let at_end = "rule r\n  match a(\"big\") n(NOUN)\n  before end\n  write n a";
    assert_eq!(misses(at_end, "big dog in"), ["r needs before end"]);
}

#[test]
fn a_rule_that_matches_out_of_its_turn_names_the_rule_that_decides() {
    let [swap, drop] = [
        "rule swap\n  match a(ADJ) n(NOUN)\n  write n a\n",
        "rule drop\n  match n(NOUN) a(ADJ)\n  write n\n",
    ];
    assert_eq!(misses(&[drop, swap].concat(), "big dog"), ["drop matches only after swap, which runs later"]);
    assert_eq!(misses(&[swap, drop].concat(), "big dog"), [""; 0]);
    assert_eq!(
        misses(&[swap, &swap.replace("swap", "again")].concat(), "big dog"),
        ["again matched until swap ran before it"]
    );
}

#[track_caller]
fn loss(translator: &Translator, source: &str, wanted: &str, title: &str) -> Loss {
    let losses = diagnose(translator, &Steering::default(), source, wanted).unwrap().losses;
    losses.iter().find(|loss| loss.cause.title() == title).unwrap_or_else(|| panic!("{losses:#?}")).clone()
}

/// The translation under a fix that needs no file.
fn fixed(translator: &Translator, source: &str, fix: &Fix) -> String {
    let mut steering = Steering::default();
    match fix {
        Fix::Pin(pin) => steering.pins.push(pin.clone()),
        Fix::Amend(amendment) => steering.amendments.push(amendment.clone()),
        Fix::SwitchOff(rule) => steering.rules_off.push(rule.name.as_str().into()),
        other => panic!("{other:?}"),
    }
    translator.worker().steered(steering, |worker| worker.translate(source))
}

#[test]
fn the_translation_itself_has_no_losses_and_every_other_candidate_is_outscored() {
    for (translator, source) in
        [(&*DARIJA, "البنت ما لقاتش الساروت. بغيت نمشي للسوق"), (&*ENGLISH, "The old farmer sold his cows.")]
    {
        for (rank, wanted) in candidates(translator, source, 4).iter().enumerate() {
            let found = diagnose(translator, &Steering::default(), source, &format!("{wanted} !")).unwrap();
            let is_outscored = found.losses.iter().any(|loss| matches!(loss.cause, Cause::Outscored { .. }));
            assert_eq!(
                (found.losses.is_empty(), is_outscored),
                (rank == 0, rank > 0),
                "{wanted}: {found:#?}"
            );
            assert_eq!(found.nearest, *wanted);
        }
    }
}

#[test]
fn a_missing_entry_is_offered_between_lemmas_and_then_gives_what_was_wanted() {
    let toy = Toy::documented();
    let found = loss(&toy.translator(), "in the big cities", "बड़ी किताबों में", "Missing entry");
    let [Fix::Enter(entry)] = &found.fixes[..] else { panic!("{found:#?}") };
    assert_eq!(entry.cells()[..3], ["city", "किताब", "NOUN"]);
    let mended = toy.entries(Author::User, &entry.cells().join(";")).translator();
    assert_eq!(mended.worker().translate("in the big cities"), "बड़ी किताबों में");
}

#[test]
fn a_wanted_word_is_paired_with_a_source_word_of_its_kind() {
    let translator = Toy::bare().translator();
    let losses = diagnose(&translator, &Steering::default(), "the dog", "में किताब").unwrap().losses;
    let pairs: Vec<_> = losses.iter().map(|loss| (&*loss.source, &*loss.wanted)).collect();
    assert!(pairs.contains(&("dog", "किताब")), "{pairs:?}");
}

#[test]
fn an_outscored_sense_names_the_feature_and_its_pin_wins() {
    let translator = Toy::documented().translator();
    let found = loss(&translator, "big book", "बड़ा ग्रंथ", "Outscored");
    assert!(
        matches!(&found.cause, Cause::Outscored { margin, features } if *margin > 0.0 && features[0].0 == "sense")
    );
    assert_eq!(fixed(&translator, "big book", &found.fixes[1]), "बड़ा ग्रंथ");
}

#[test]
fn a_sense_whose_condition_failed_and_a_tag_that_was_not_chosen_are_told_apart() {
    let translator = Toy::bare().entries(Author::BuiltIn, "dog;घोड़ा;NOUN;;after (ADJ)").translator();
    let found = loss(&translator, "dog", "घोड़ा", "Sense not chosen");
    assert!(found.describe(str::to_owned).contains("only when after (ADJ)"));
    assert_eq!(fixed(&translator, "dog", &found.fixes[0]), "घोड़ा");

    let by_rules = ENGLISH.with_strategy(Strategy::Rules);
    let found = loss(&by_rules, "They book", "वे किताब", "Reading not chosen");
    assert!(fixed(&by_rules, "They book", &found.fixes[0]).contains("किताब"));
}

#[test]
fn a_rule_that_takes_anothers_words_is_found_by_trying_without_it() {
    let rules =
        "rule early\n  match a(ADJ) n(NOUN)\n  write n\nrule late\n  match a(ADJ) n(NOUN)\n  write n a";
    let translator = Toy::bare().rules(Author::BuiltIn, rules).translator();
    let found = loss(&translator, "big dog", "कुत्ता बड़ा", "Rule order");
    assert!(found.describe(str::to_owned).starts_with("The rule early keeps late from firing"));
    assert_eq!(fixed(&translator, "big dog", &found.fixes[0]), "कुत्ता बड़ा");
}

#[test]
fn forms_order_and_inserted_words_name_the_rule_that_nearly_gave_them() {
    let rules = "rule r\n  match a(ADJ) n(NOUN Number=Plur)\n  write n(Case=Acc) \"ने\" a";
    let translator = Toy::bare().rules(Author::BuiltIn, rules).translator();
    for (wanted, title) in
        [("बड़ा कुत्ते", "Form not generated"), ("कुत्ता बड़ा", "Word order"), ("बड़ा कुत्ता ने", "Not inserted")]
    {
        let found = loss(&translator, "big dog", wanted, title);
        assert!(found.near_miss.is_some() || title == "Form not generated", "{found:#?}");
    }
    assert!(matches!(
        loss(&translator, "dog", "कुत्तान", "Form not generated").cause,
        Cause::NoSuchForm { .. }
    ));
    assert_eq!(loss(&translator, "big dog", "कुत्ता", "Word too many").source, "big");
}

#[test]
fn odd_questions_are_answered_or_refused() {
    let ask = |source: &str, wanted: &str| diagnose(&DARIJA, &Steering::default(), source, wanted);
    for (source, wanted) in [("", "بيت"), ("سلام", ""), ("؟", "a 7 👍"), ("ما", "ل ل ل")] {
        assert!(!ask(source, wanted).unwrap().losses.is_empty(), "{source} => {wanted}");
    }
    assert!(ask("سلام", &"بيت ".repeat(300)).is_err());
}

#[test]
fn a_sense_and_a_tagger_rule_that_would_have_decided_name_what_they_need() {
    assert_eq!(misses("", "big bank"), ["bank → किनारा needs after (\"river\")"]);
    assert_eq!(misses("", "river bank"), [""; 0]);
    let tagger = "rule verb\n  match (VERB)\n  after (NOUN Number=Plur)\n  weight 5\n";
    let toy = Toy::bare().entries(Author::BuiltIn, "book;लिखना;VERB;;;0.1");
    let toy = toy.file(Author::User, "languages/eng/tagger/test.rules", tagger).translator();
    let found =
        |text| toy.worker().near_misses(text).into_iter().map(|it| it.obstacle.describe(str::to_owned));
    assert_eq!(Vec::from_iter(found("king book")), ["needs Number=Plur, but king has Number=Sing"]);
    assert_eq!(found("kings book").count(), 0);
}
