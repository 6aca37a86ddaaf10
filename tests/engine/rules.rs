//! Tagger, transfer and tree rules.

use tarjuma::grammar::Author::{BuiltIn, User};
use tarjuma::pipeline::Translator;

use crate::support::{Toy, candidates, check};

fn with_rules(rules: &str) -> Translator {
    Toy::bare().rules(BuiltIn, rules).translator()
}

/// Checks which words a pattern takes, by a rule that puts a mark after each.
#[track_caller]
fn check_marks(pattern: &str, input: &str, expect: &[usize]) {
    let translator =
        with_rules(&format!("set royal = king\n  city\nrule r\n  match {pattern}\n  write word \"जी\""));
    let trace = translator.worker().trace(input, 1);
    let marks = trace.best().words.iter().filter(|word| word.form == "जी");
    assert_eq!(marks.map(|word| word.tokens.start).collect::<Vec<_>>(), expect, "{pattern}");
}

#[test]
fn the_documented_examples_hold() {
    let translator = Toy::documented().translator();
    let examples: Vec<_> = translator.pair().transfer.iter().flat_map(|rule| &rule.examples).collect();
    assert!(examples.len() > 5);
    for example in examples {
        if example.is_alternative {
            assert!(candidates(&translator, &example.source, 5).contains(&example.expected), "{example:?}");
        } else {
            check(&translator, &example.source, &example.expected);
        }
    }
}

#[test]
fn tests_see_category_lemma_form_features_and_origin() {
    let input = "big dogs saw king 7 zork";
    check_marks("word(ADJ|VERB)", input, &[0, 2]);
    check_marks("word(\"dog\"|\"SEE\")", input, &[1, 2]);
    check_marks("word(form=dog or form=saw)", input, &[2]);
    check_marks("word(in=royal)", input, &[3]);
    check_marks("word(NOUN Number!=Plur)", input, &[3]);
    check_marks("word(Number=any)", input, &[1, 3]);
    check_marks("word(Number=none origin=dictionary pos!=VERB)", input, &[0]);
    check_marks("word(origin=literal|unknown)", input, &[4, 5]);
}

#[test]
fn contexts_look_around_without_using_words_up() {
    let input = "dog the big big kings city";
    check_marks("word(NOUN) after (DET) (ADJ)*", input, &[4]);
    check_marks("word(NOUN) after (DET) (ADJ)?", input, &[]);
    check_marks("word(NOUN) not after (ADJ)", input, &[0, 5]);
    check_marks("word() before (ADJ)+ (NOUN)", input, &[1, 2]);
    check_marks("word(NOUN) after start", input, &[0]);
    check_marks("word(NOUN) not before end not after start", input, &[4]);
    check_marks("word(Number=next) before next(NOUN)", "dogs kings king", &[0]);
    check_marks("word(NOUN)\n  after (Number=word) (Number=none)*", "dog big king kings", &[2]);
}

#[test]
fn rules_run_in_order_and_never_on_their_own_output() {
    let swap = "rule swap\n  match a(NOUN) b(NOUN)\n  write b a\n";
    check(&with_rules(swap), "dog king city", "राजा कुत्ता शहर");
    let then_plural = format!("{swap}rule plural\n  match a(NOUN) before end\n  write a(Number=Plur)");
    check(&with_rules(&then_plural), "dog king", "राजा कुत्ते");
}

#[test]
fn alternatives_rank_by_weight_and_later_rules_reach_them() {
    let translator = with_rules(
        "
rule order
  match a(ADJ) n(NOUN)
  write a n
  write n  weight -2
  write n a  weight -1
rule plural
  match n(NOUN)
  write n(Number=Plur)
",
    );
    assert_eq!(candidates(&translator, "big dog", 9), ["बड़ा कुत्ते", "कुत्ते बड़ा", "कुत्ते"]);
}

#[test]
fn a_deletion_can_have_an_alternative_at_either_end() {
    let translator = with_rules("rule r\n  match the(DET)\n  write nothing\n  write the  weight -1");
    assert_eq!(candidates(&translator, "the dog", 9), ["कुत्ता", "वह कुत्ता"]);
    assert_eq!(candidates(&translator, "dog the", 9), ["कुत्ता", "कुत्ता वह"]);
}

#[test]
fn agreement_follows_the_translation_chosen() {
    let translator = Toy::documented().translator();
    let found = candidates(&translator, "big books", 2);
    assert_eq!(found, ["बड़ी किताबें", "बड़े ग्रंथ"]);
    let found = candidates(&translator, "the dog saw the book", 2);
    assert_eq!(found, ["कुत्ते ने किताब देखी", "कुत्ते ने ग्रंथ देखा"]);
}

#[test]
fn agreement_holds_in_every_cell_when_the_controller_comes_last() {
    let translator = Toy::documented().translator();
    check(&translator, "big big book", "बड़ी बड़ी किताब");
    check(&translator, "in big book", "बड़ी किताब में");
    check(&translator, "in big books", "बड़ी किताबों में");
    check(&translator, "in big big dogs", "बड़े बड़े कुत्तों में");
}

#[test]
fn agreeing_with_an_agreeing_word_reaches_its_controller() {
    let rules = "
rule first
  match n(NOUN) a(ADJ)
  write n a(Gender=n)
rule second
  match b(ADJ) after a(ADJ)
  write b(Gender=a)
";
    check(&with_rules(rules), "book big big", "किताब बड़ी बड़ी");
}

#[test]
fn a_copy_takes_the_source_value() {
    let translator =
        with_rules("rule r\n  match a(NOUN) b(NOUN)\n  write a(Number=b.Number) b(Number=a.Number)");
    check(&translator, "dog books", "कुत्ते किताब");
}

#[test]
fn tree_rules_put_english_in_hindi_order() {
    let translator = Toy::documented().translator();
    check(&translator, "The big dogs go in the big cities.", "बड़े कुत्ते बड़े शहरों में जाते हैं.");
    check(&translator, "the king saw the big books", "राजा ने बड़ी किताबें देखी");
}

#[test]
fn a_tree_rule_reorders_every_reading_of_a_clause() {
    let toy = Toy::documented().entries(BuiltIn, "see;मिलना;VERB;;;0.5\nsaw;काटना;VERB");
    for candidate in candidates(&toy.translator(), "the king saw the dog", 6) {
        assert!(candidate.find("कुत्त") < candidate.find(['द', 'म', 'ट']), "{candidate}");
    }
}

#[test]
fn a_tree_rule_reaches_nested_heads_in_each_alternative() {
    let rules = "
rule chain
  match owner(NOUN)
  after owned(NOUN)
  write owner(head=owned)
rule flip
  tree owned(NOUN) owner(NOUN)
  write owner owned
  write owner \"का\"(head=owned) owned  weight -1
";
    let mut found = candidates(&with_rules(rules), "dog king city", 9);
    assert_eq!(found[0], "शहर राजा कुत्ता");
    found.retain(|text| !text.replace("का ", "").starts_with("शहर राजा कुत्ता"));
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_tree_rule_leaves_the_words_that_it_inserts() {
    check(&with_rules("rule r\n  tree old(NOUN)\n  write \"घर\"(NOUN)"), "dog", "घर");
    check(&with_rules("rule r\n  tree old(NOUN)\n  write old \"घर\"(NOUN)"), "dog", "कुत्ता घर");
}

#[test]
fn no_rule_deletes_or_replaces_what_must_arrive() {
    for output in ["nothing", "word(\"घर\")"] {
        let translator = with_rules(&format!("rule r\n  match word()\n  write {output}"));
        let input = "1,25,000.50 https://example.org/a?b=1 asha@example.org #tag 👍 <b> {name} пёс";
        check(&translator, input, input);
    }
}

#[test]
fn moved_words_are_not_glued_to_an_address_or_a_bracket() {
    let translator = with_rules("rule r\n  match noun(NOUN) rest()+ before (\".\")\n  write rest noun");
    check(&translator, "dog https://example.org/a.", "https://example.org/a कुत्ता.");
    check(&translator, "dog (big).", "(बड़ा) कुत्ता.");
}

#[test]
fn no_rule_reaches_across_a_line_end() {
    let translator = with_rules("rule r\n  match a() b()\n  write b a");
    check(&translator, "dog\nking asha@example.org\r\n\ncity", "कुत्ता\nasha@example.org राजा\r\n\nशहर");
}

#[test]
fn the_users_rule_replaces_its_namesake_or_else_runs_first() {
    let keep = Toy::documented().rules(User, "rule article\n  match the(DET)\n  write the");
    check(&keep.translator(), "the dog", "वह कुत्ता");
    let first = Toy::documented().rules(User, "rule mine\n  match the(DET)\n  write \"यह\"");
    check(&first.translator(), "the dog", "यह कुत्ता");
}

#[test]
fn a_tagger_rule_picks_a_reading_and_is_named() {
    let toy = Toy::documented().entries(BuiltIn, "work;काम;NOUN;;;0.5");
    let translator = toy.translator();
    let chosen = |input| translator.worker().trace(input, 1).tokens.pop().unwrap().readings;
    assert_eq!(chosen("dogs work")[0].pos, "VERB");
    let readings = chosen("the big work");
    assert_eq!((&*readings[0].pos, &*readings[1].rules[0].name), ("NOUN", "no-verb-after-article"));
}

#[test]
fn a_word_that_cannot_be_generated_stands_in_as_its_lemma() {
    let translator = with_rules("rule r\n  match noun(NOUN)\n  write noun(Number=Dual)");
    let trace = translator.worker().trace("dog", 1);
    assert_eq!((&*trace.best().text, trace.best().words[0].is_stand_in), ("कुत्ता", true));
}
