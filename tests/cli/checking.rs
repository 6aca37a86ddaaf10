//! `tarjuma check` on tests and on lines that can never work, and the skeletons of `tarjuma new`.

use crate::{DICTIONARY, Desk, RULES, assert_has};

const TESTS: &str = "p/lexicons/pairs/xxa-xxb/tests.tsv";
const CHECK: &str = "check xxa-xxb --project p";

#[test]
fn a_differing_result_can_be_accepted_but_a_rejected_one_keeps_failing() {
    let desk = Desk::with_skeleton();
    desk.append(TESTS, "miko\ttavu\nlun miko\tsera tavu\n");
    let run = desk.run(CHECK, "");
    assert_eq!(run.code, Some(1));
    assert_has(&run.out, "tests.tsv:4: a test differs source lun miko expected sera tavu found tavu sera");
    assert_has(&desk.ok(&format!("{CHECK} --accept"), ""), "2 of 2 tests pass");

    desk.append(TESTS, "lun\tbera\tsera\nlonely\n");
    let run = desk.run(&format!("{CHECK} --accept"), "");
    assert_has(&run.out, "tests.tsv:5: a test still gives the result that was rejected");
    assert_has(&run.out, "tests.tsv:6:1: this row has no expected");
    assert_has(&run.err, "2 checks failed");
    assert_has(&desk.run("check xxa-xxb --accept", "").err, "give one with --project");
}

#[test]
fn an_entry_with_no_form_and_a_rule_that_cannot_fire_fail_the_check() {
    let desk = Desk::with_skeleton();
    desk.append(DICTIONARY, "biro\tpelu\tNOUN\tNumber=Plural\n");
    desk.append(RULES, "\nrule dual\n  match noun(NOUN Number=Dual)\n  write noun noun\n");
    let run = desk.run(CHECK, "");
    assert_eq!(run.code, Some(1));
    assert_has(
        &run.out,
        "user.tsv:5:1: the entry biro → pelu cannot be generated: pelu has no form with Number=Plural",
    );
    assert_has(&run.out, "user.rules:10:1: the rule `dual` can never fire: no word has Number=Dual");
}

#[test]
fn a_skeleton_passes_its_check_in_any_script_and_beside_any_language() {
    for pair in [
        "xxa-eng",
        "eng-xxa",
        "xxa-hin",
        "xxa-tam",
        "kat-heb --source-script Georgian --target-script Hebrew",
    ] {
        let desk = Desk::new();
        desk.ok(&format!("new p --pair {pair}"), "");
        assert_has(&desk.ok(&format!("check {} --project p", &pair[..7]), ""), "1 of 1 examples pass");
        if pair.starts_with("kat") {
            let manifest = String::from_utf8(desk.read("p/lexicons/languages/heb/language.ron")).unwrap();
            for line in ["name: \"Hebrew\"", "script: \"Hebrew\"", "direction: RightToLeft"] {
                assert_has(&manifest, line);
            }
        }
    }
    assert_has(
        &Desk::new().run("new p --pair xxa-xxb --source-script Elvish", "").err,
        "not a Unicode script",
    );
}

#[test]
fn a_sentence_keeps_its_capital_when_its_words_change_places() {
    let desk = Desk::with_skeleton();
    desk.append(DICTIONARY, "घर\tpelu\tNOUN\n");
    let found = desk.ok("translate xxa-xxb --project p", "Lun miko. lun miko.\n“Miko”\nघर.\nघर\n");
    assert_eq!(found, "Tavu sera. tavu sera.\n“Tavu”\nPelu.\npelu\n");
}
