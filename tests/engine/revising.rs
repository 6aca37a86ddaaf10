//! Changing definitions: overlays, recompiling only what changed, and merging with another editor.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tarjuma::grammar::outline::pieces;
use tarjuma::grammar::{Author, Library};
use tarjuma::pipeline::Translator;
use tarjuma::project::Data;
use tarjuma::project::notation::{Section, merge};

use crate::support::{DARIJA, Toy, check};

const SECTIONS: [Section; 4] =
    [Section::Transfer, Section::Tagger, Section::SourceForms, Section::TargetForms];

fn revised(
    translator: &Translator,
    library: &Library,
    section: Section,
    heading: &str,
    from: &str,
    to: &str,
) -> Library {
    let all = section.list(translator.pair(), library);
    let listed = all.iter().find(|it| format!("{} {}", it.heading.kind, it.heading.name) == heading).unwrap();
    assert!(listed.text.contains(from), "{}", listed.text);
    listed.revision(&listed.text.replace(from, to), library).tried_on(library)
}

#[test]
fn copying_every_block_of_both_morphologies_over_itself_changes_nothing() {
    let mut library = Data::Embedded.library().unwrap();
    for section in [Section::SourceForms, Section::TargetForms] {
        let all: String = section.list(DARIJA.pair(), &library).iter().map(|it| it.text.clone()).collect();
        library = section.blank(DARIJA.pair()).revision(&all, &library).tried_on(&library);
        assert!(section.list(DARIJA.pair(), &library).iter().all(|it| it.replaces));
    }
    let copy = DARIJA.rebuilt(&library).unwrap();
    assert_eq!(copy.pair().diagnostics, []);
    for example in &DARIJA.pair().manifest.examples {
        check(&copy, example, &DARIJA.worker().translate(example));
    }
}

#[test]
fn a_changed_slot_or_class_gives_what_a_full_compile_does_and_a_fault_goes_when_mended() {
    let toy = Toy::documented().entries(Author::User, "cat;बिल्ला;NOUN;Mine=Yes");
    let first = toy.translator();
    let library = revised(&first, &toy.0, Section::TargetForms, "slot plain", "ों", "ोन");
    let second = first.rebuilt(&library).unwrap();
    check(&second, "in cities", "शहरोन में");
    assert!(std::ptr::eq(
        first.pair().dictionary.entries().next().unwrap(),
        second.pair().dictionary.entries().next().unwrap()
    ));

    let blank = Section::TargetForms.blank(second.pair());
    let faulty = second
        .rebuilt(&blank.revision("class fixed\n  pos NOUN\n  paradigm lacking", &library).tried_on(&library))
        .unwrap();
    assert_eq!(faulty.pair().diagnostics[0].message, "there is no paradigm `lacking`");
    let library = blank.revision("class fixed\n  pos NOUN\n  shape शहर", &library).tried_on(&library);
    let third = faulty.rebuilt(&library).unwrap();
    assert_eq!(third.pair().diagnostics, []);
    check(&third, "in cities", "शहर में");
    let library = Section::SourceForms
        .blank(third.pair())
        .revision("class fixed\n  pos NOUN\n  shape cat", &library)
        .tried_on(&library);
    let third = third.rebuilt(&library).unwrap();
    assert!(third.worker().trace("cats", 1).tokens[0].is_unknown());
    let text = "the big cats saw the king in cities";
    check(&third, text, &Toy(library).translator().worker().translate(text));
}

#[test]
fn the_users_set_holds_for_built_in_rules_and_off_leaves_a_rule_out() {
    let toy = Toy::bare()
        .rules(Author::BuiltIn, "set quiet = dog\nrule drop\n  match n(in=quiet)\n  write nothing");
    let first = toy.translator();
    let library = revised(&first, &toy.0, Section::Transfer, "set quiet", "dog", "king");
    check(&first.rebuilt(&library).unwrap(), "dog king", "कुत्ता");
    let library = revised(&first, &toy.0, Section::Transfer, "rule drop", "nothing", "nothing\n  off");
    check(&first.rebuilt(&library).unwrap(), "dog king", "कुत्ता राजा");
}

#[test]
fn a_revision_keeps_the_rest_of_its_file_and_its_line_ends() {
    let file = "# Mine.\r\n\r\n# About a.\r\nrule a\r\n  match n(NOUN)\r\n  write n\r\n  # Why.\r\n\r\nrule b\r\n  match n(ADJ)\r\n  write n";
    let toy = Toy::bare().rules(Author::User, file);
    let library = revised(&toy.translator(), &toy.0, Section::Transfer, "rule a", "Why.", "Because.");
    assert_eq!(
        library.file("pairs/eng-hin/transfer/test.rules").unwrap().text,
        file.replace("Why.", "Because.")
    );
    assert!(SECTIONS.iter().all(|it| it.list(DARIJA.pair(), &Library::default()).is_empty()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_merge_loses_no_line_that_either_side_wrote(base in "([abc]\n){0,6}", ours in "([abcx]\n){0,6}", theirs in "([abcy]\r\n){0,6}") {
        let merged = merge(&base, &ours, &theirs);
        prop_assert_eq!(merged.lines().filter(|line| *line == "x").count(), ours.matches('x').count());
        prop_assert_eq!(merged.lines().filter(|line| line.ends_with('y')).count(), theirs.matches('y').count());
    }

    #[test]
    fn pieces_cover_all_that_is_visible_on_any_line(line in "( |note|example|=>|[a()\"#*=|]|ما|ों){0,12}") {
        let covered: String = pieces(&line).into_iter().map(|(bytes, _)| &line[bytes]).collect();
        prop_assert_eq!(covered.replace(' ', ""), line.replace(' ', ""));
    }
}
