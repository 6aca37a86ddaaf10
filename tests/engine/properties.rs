//! What holds for any text and any rules.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tarjuma::grammar::Author;

use crate::candidates::check_list;
use crate::support::{DARIJA, Toy};
use crate::trace::check_trace;

const DARIJA_WORDS: &str = "ما غادي ديال ديالي اللي هاد و ف ل ب ال من باش بغيت نمشي كيكتبو ماشفتوش للدار والبنت \
    كبيرة جوج واحد شي ماشي كاين راه عندي واش bghit mal9itch l dyal w merci ههه ، . ؟ ( ) 👍 ـ \u{200f} \u{64e} www www.";
const TOY_WORDS: &str =
    "the big dog dogs book books saw see work works in give up river bank puppy zork , . 7";
const VALUES: [&str; 6] =
    ["12", "3.50", "03/04/2027", "٢٠٢٤", "https://example.org/a?b=1", "asha@example.org"];

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() }
}

fn word(words: &'static str) -> impl Strategy<Value = String> {
    select(words.split(' ').collect::<Vec<_>>()).prop_map(String::from)
}

fn sentence(words: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(word(words), 0..10).prop_map(|words| words.join(" "))
}

/// Darija words, random letters and any characters at all, with and without spaces.
fn rough_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![6 => word(DARIJA_WORDS), 2 => "[ء-ْ]{1,9}|[a-zA-Z2379']{1,9}", 1 => "(?s).{1,3}"];
    prop::collection::vec((piece, "[ ]{0,2}|[ \n]"), 0..12)
        .prop_map(|pieces| pieces.into_iter().flat_map(|(piece, gap)| [piece, gap]).collect())
}

/// A flat or tree rule over the elements `a`, `b` and `c`, less its name.
fn rule() -> impl Strategy<Value = String> {
    let test =
        || select(vec!["", "", "NOUN", "VERB", "ADJ|DET", "Number=Plur", "pos!=NOUN", "origin=inserted"]);
    let repeat = || select(vec!["", "?", "?", "*", "+"]);
    let piece = select(vec![
        "a",
        "b",
        "c",
        "a(head=b)",
        "b(head=a)",
        "c(head=a)",
        "b(Gender=a Number=a)",
        "a(Gender=c)",
        "c(Number=Plur)",
        "b(\"घर\" NOUN)",
        "\"ने\"",
        "\"घर\"(NOUN head=a)",
    ]);
    let output = prop::collection::vec(piece, 0..4)
        .prop_map(|pieces| if pieces.is_empty() { "nothing".into() } else { pieces.join(" ") });
    let outputs = prop::collection::vec(output, 1..3).prop_map(|outputs| outputs.join("\n  write "));
    (select(vec!["match", "tree"]), [test(), test(), test()], [repeat(), repeat()], outputs).prop_map(
        |(kind, [a, b, c], [bs, cs], outputs)| {
            format!("  {kind} a({a}) b({b}){bs} c({c}){cs}\n  write {outputs}\n")
        },
    )
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn any_text_is_translated_and_explained(text in rough_text()) {
        check_trace(&DARIJA, &text);
        check_list(&DARIJA, &text, 3);
    }

    #[test]
    fn numbers_and_addresses_arrive(
        before in sentence(DARIJA_WORDS), value in select(&VALUES[..]), after in sentence(DARIJA_WORDS),
    ) {
        for candidate in DARIJA.worker().candidates(&format!("{before} {value} {after}"), 3) {
            let text = &candidate.text;
            let arrivals = tarjuma::text::tokenise(text).filter(|token| token.span.of(text) == value);
            prop_assert_eq!(arrivals.count(), 1, "{}", text);
        }
    }

    #[test]
    fn a_worker_forgets_what_it_saw(earlier in rough_text(), text in rough_text()) {
        let listed = |worker: &mut tarjuma::pipeline::Worker| -> Vec<_> {
            worker.candidates(&text, 3).into_iter().map(|it| (it.text, it.total)).collect()
        };
        let mut used = DARIJA.worker();
        used.trace(&earlier, 2);
        prop_assert_eq!(listed(&mut used), listed(&mut DARIJA.worker()));
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn no_rules_lose_a_word(rules in prop::collection::vec(rule(), 1..5), text in sentence(TOY_WORDS)) {
        let rules: String = rules.iter().enumerate().map(|(index, rule)| format!("rule r{index}\n{rule}")).collect();
        let translator = Toy::bare()
            .entries(Author::BuiltIn, "work;काम;NOUN\nbook;लिखना;VERB\nsaw;आरा;NOUN\nbig dog;शेर;NOUN")
            .rules(Author::BuiltIn, &rules)
            .translator();
        check_trace(&translator, &text);
        prop_assert!(translator.worker().translate(&text).matches('7').count() >= text.matches('7').count());
    }
}

/// Work that grew with the square of these lengths would never end.
#[test]
fn very_long_words_and_lines_are_translated() {
    let mut worker = DARIJA.worker();
    for unit in
        ["ا", "كتب", "b7a", "\u{64e}", "1.", "<a>", "a@", "#", "www.", "و ", "ما كتبش ", "bghit ", "بزاف. "]
    {
        let text = format!("ب{} 4321", unit.repeat(100_000 / unit.len()));
        assert!(worker.translate(&text).contains("4321"), "{unit}");
    }
}

#[test]
fn a_worker_that_has_emptied_its_memory_translates_alike() {
    let translator = Toy::documented().translator();
    let mut worker = translator.worker();
    let text: String =
        (0..120_000).map(|number| format!("{number}{}", if number % 50 == 0 { "\n" } else { " " })).collect();
    assert!(worker.translate(&text) == text);
    assert_eq!(worker.translate("the big dog saw the book"), "बड़े कुत्ते ने किताब देखी");
}
