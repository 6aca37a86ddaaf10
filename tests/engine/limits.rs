//! Grammars whose few lines multiply out, or whose rules feed each other.

use std::collections::HashSet;

use tarjuma::grammar::Author::User;
use tarjuma::project::Data;

use crate::support::{DOCUMENTED, Grammar, Toy, check};

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn values(count: usize) -> String {
    each(count, |value| format!("v{value}|")) + "v"
}

fn with_morphology(code: &str, more: &str) -> Toy {
    let path = format!("languages/{code}/morphology.morph");
    Toy::documented().file(User, &path, &format!("{}{more}", DOCUMENTED[&*path]))
}

#[track_caller]
fn check_refused(toy: &Toy, message: &str) {
    let translator = toy.with_faults();
    let fault = &translator.pair().diagnostics[0];
    assert!(fault.message.contains(message), "{fault}");
    check(&translator, "big books", "बड़ी किताबें");
}

#[test]
fn a_morphology_that_multiplies_out_loses_only_the_lines_past_the_limit() {
    let row = format!("A={0} B={0}", values(60));
    let letters = each(70, |letter| format!("{} ", char::from_u32(0x4e00 + letter as u32).unwrap()));
    let joins = format!("letters v = {letters}\njoins j\n  {{a:v}}{{b:v}} + -> {{a}}\n");
    let slot = format!("slot s\n{}", each(77, |form| format!("  x{form}\n")));
    for (lines, message) in [
        (format!("slot s\n  a {row} C={}c", "c|".repeat(50_000)), "too many combinations"),
        (format!("slot s\n  {}a {row}", "a|".repeat(50_000)), "over 500000 rows and joins"),
        (format!("{joins}paradigm p\n  suffix-joins {}", "j ".repeat(50_000)), "over 500000 rows and joins"),
        (format!("{slot}paradigm p\n  template STEM s s s s"), "500000 runs of affixes a side"),
        (slot + &"paradigm p\n  template STEM s s s\n".repeat(3), "over 1000000 runs of affixes"),
        ("paradigm p\n".repeat(5_000), "over 5000 paradigms and classes"),
    ] {
        check_refused(&with_morphology("hin", &lines), message);
    }
}

#[test]
fn slots_that_nothing_ties_together_still_give_readings_and_forms() {
    let slots = each(10, |slot| format!("slot s{slot}\n  - F{slot}={}\n", values(60)));
    let template = each(10, |slot| format!(" s{slot}"));
    let lines = format!("{slots}paradigm p\n  template STEM{template}\nclass p\n  pos ADV\n");
    for code in ["eng", "hin"] {
        check(&with_morphology(code, &lines).entries(User, "soon;जल्दी;ADV").translator(), "soon", "जल्दी");
    }
}

#[test]
fn rules_that_feed_each_other_or_match_in_endless_ways_come_to_an_end() {
    let optional = each(12, |name| format!("d{name}()? "));
    let dependents = format!(
        "rule h\n  match a() b()+\n  write a b(head=a)\nrule r\n  match a()\n{}",
        "  with ()\n".repeat(14)
    );
    for rules in [
        each(40, |name| format!("rule r{name}\n  match a(ADJ)\n  write a a\n")),
        "rule r\n  match a() b()\n  write a(head=b Number=b) b(head=a Number=a)\nrule t\n  tree a() b()*\n  write a b".into(),
        format!("rule r\n  match a()* b()* c()* {optional} z(\"king\")\n  write z\n"),
        dependents + "  with (\"king\")\n  write a\n",
    ] {
        let translator = Toy::bare().rules(User, &rules).translator();
        let output = translator.worker().translate(&format!("king big {}7", "dog ".repeat(40)));
        assert_eq!(output.matches("कुत्त").count(), 40, "{rules}");
    }
}

#[test]
fn sets_and_groups_cannot_be_multiplied_without_end() {
    let set = format!("set s = {}\n", each(5_000, |word| format!("w{word} ")));
    let rule = format!("{set}rule r\n  match a(in={}s)\n  write a", "s|".repeat(50_000));
    check_refused(&Toy::documented().rules(User, &rule), "over 2000000 members of sets");
    check_refused(
        &Toy::documented().rules(User, &format!("group g = {}", "A ".repeat(100))),
        "more features",
    );
}

#[test]
fn deep_brackets_are_a_fault_of_their_line() {
    let deep = "(".repeat(100_000);
    check_refused(
        &Toy::documented().rules(User, &format!("rule r\n  match {deep}\n  write nothing")),
        "expected",
    );
    check_refused(&Toy::documented().entries(User, &format!("a;b;NOUN;;after {deep}")), "expected");
}

#[test]
fn the_shipped_tables_of_forms_are_far_from_being_cut_short() {
    let library = Data::Embedded.library().unwrap();
    for code in ["ary", "arb", "tam"] {
        let (language, mut seen) = (Grammar::compile(&library, code).language, HashSet::new());
        for lexeme in language.lexicon.iter().filter(|it| seen.insert(language.morphology.parts_of(it))) {
            assert!(language.morphology.all_forms(lexeme).len() < 10_000, "{}", lexeme.lemma);
        }
    }
}
