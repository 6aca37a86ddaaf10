//! Entries and rules that can never do their work.

use tarjuma::eval::lint::{Findings, lint};
use tarjuma::grammar::{Author, Diagnostic};
use tarjuma::project::Data;

use crate::support::Toy;

fn messages(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
}

#[test]
fn the_built_in_and_documented_pairs_have_none() {
    let library = Data::Embedded.library().unwrap();
    let built_in =
        library.pairs().into_iter().map(|pair| Data::Embedded.translator(&library, pair, None).unwrap());
    let all = built_in.chain([Toy::documented().translator()]);
    let faults: String = all.map(|translator| messages(&lint(&translator).faults)).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_rule_that_can_never_fire_is_told_from_one_that_only_has_not() {
    let setter = "rule setter\n  match n(NOUN) v(VERB)\n  write n(Role=Agent head=v) v(Voice=n.Role)\n";
    for (earlier, pattern, cause) in [
        ("", "match w(NOUN VERB)", "no word can pass"),
        ("", "match w(\"dog\" lemma!=dog)", "no word can pass"),
        ("", "match w(Number=Sing Number=Plur)", "no word can pass"),
        ("", "match w(origin=learned)", "no word can pass"),
        ("", "match w(Role=Agent)", "no word has Role=Agent"),
        ("", "match w() before (Role=any)", "no word has the Role"),
        ("", "match w() under (VERB)", "needs a tree"),
        ("", "tree w(VERB) d(NOUN)", "needs a tree"),
        ("", "match w(NOUN VERB or ADJ)", ""),
        ("", "match w(Role!=Agent) not before (Role=Agent) after (Role=Agent)?", ""),
        ("", "match w(\"unheard\")", ""),
        (setter, "tree w(VERB Voice=Agent) d(Role=Agent)", ""),
        (setter, "match w(Role=Patient)", "no word has Role=Patient"),
    ] {
        let toy = Toy::bare().rules(Author::User, &format!("{earlier}rule tried\n  {pattern}\n  write w\n"));
        let found = messages(&lint(&toy.translator()).faults);
        assert!(found.contains(cause) && found.is_empty() == cause.is_empty(), "{pattern}: {found}");
    }
}

#[test]
fn an_entry_that_cannot_be_generated_is_a_fault_and_one_that_never_inflects_a_note() {
    let rows = "cat;बिल्ला;NOUN;Number=Dual\nrun;दौड़ता;VERB\nhut;झोपड़ा;NOUN;;Number=Sing Number=Plur\nboy;लड़का;NOUN;Number=Plur";
    let Findings { faults, notes } = lint(&Toy::documented().entries(Author::User, rows).translator());
    let lines = |found: &[Diagnostic]| found.iter().map(|it| it.location.line).collect::<Vec<_>>();
    assert_eq!((lines(&faults), lines(&notes)), (vec![2, 4], vec![3]));
    assert!(
        faults[0].message.contains("cannot be generated") && faults[1].message.contains("never be chosen")
    );
    assert!(notes[0].message.contains("no VERB class fits"));
}
