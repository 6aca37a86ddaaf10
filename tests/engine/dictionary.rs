//! Entries, their conditions, and the user's over the built-in ones.

use tarjuma::grammar::Author::{BuiltIn, User};

use crate::support::{Toy, candidates, check};

#[test]
fn an_entry_alone_makes_a_word_inflect_on_both_sides() {
    let translator = Toy::bare().entries(BuiltIn, "horse;घोड़ा;NOUN").translator();
    check(&translator, "horse horses Horses", "घोड़ा घोड़े घोड़े");
}

#[test]
fn senses_rank_by_weight() {
    let translator = Toy::bare().entries(BuiltIn, "book;पोथी;NOUN;;;0,5").translator();
    assert_eq!(candidates(&translator, "book", 9), ["किताब", "पोथी", "ग्रंथ"]);
}

#[test]
fn an_entrys_features_override_the_sources() {
    check(&Toy::bare().entries(BuiltIn, "pack;कुत्ता;NOUN;Number=Plur").translator(), "pack", "कुत्ते");
}

#[test]
fn a_condition_chooses_a_sense() {
    let rows = "paper;कागज;NOUN\npaper;दस्तावेज;NOUN;;Number=Plur not before (VERB)";
    let translator = Toy::bare().entries(BuiltIn, rows).translator();
    assert_eq!(candidates(&translator, "river bank", 9), ["नदी किनारा"]);
    assert_eq!(candidates(&translator, "city bank", 9), ["शहर बैंक"]);
    check(&translator, "paper papers", "कागज दस्तावेज");
    assert!(translator.worker().translate("papers go").starts_with("कागज"));
}

#[test]
fn the_longest_multiword_entry_wins_and_its_first_word_inflects() {
    let rows = "dog in;बस्ता;NOUN\ndog in city;आवारा कुत्ता;NOUN";
    let translator = Toy::bare().entries(BuiltIn, rows).translator();
    check(&translator, "dogs in city", "आवारा कुत्ते");
    check(&translator, "dog in book", "बस्ता किताब");
    assert!(candidates(&translator, "dog in city", 9).contains(&"कुत्ता में शहर".into()));
    check(&Toy::documented().translator(), "the king gives up", "राजा छोड़ता है");
}

#[test]
fn a_headword_can_hold_signs_and_numbers() {
    let rows = "km/h;किमी/घंटा;X\ne-book;ई-किताब;NOUN\n24 hours;दिन भर;ADV\ncash;$^[x]@#;X";
    let translator = Toy::bare().entries(BuiltIn, rows).translator();
    check(&translator, "50 km/h, e-book", "50 किमी/घंटा, ई-किताब");
    check(&translator, "24 hours, 25 hours", "दिन भर, 25 hours");
    check(&translator, "cash", "$^[x]@#");
}

#[test]
fn words_in_braces_inflect_and_agree_with_the_head() {
    let rows = "booklet;{छोटा ADJ} {किताब};NOUN\nkennel;{कुत्ता Number=Plur Case=Acc} का घर;NOUN";
    let translator = Toy::bare().entries(BuiltIn, rows).translator();
    check(&translator, "puppy", "छोटा कुत्ता");
    check(&translator, "booklets", "छोटी किताबें");
    check(&translator, "kennel", "कुत्तों का घर");
}

#[test]
fn the_users_entry_wins_in_every_form_whatever_its_weight() {
    let translator = Toy::documented().entries(User, "book;पन्ना;NOUN;;;0.001").translator();
    for (input, expect) in [("book", "पन्ना"), ("books", "पन्ने"), ("in big books", "बड़े पन्नों में")]
    {
        check(&translator, input, expect);
        assert!(candidates(&translator, input, 20).iter().all(|text| text.contains("पन्न")));
    }
}

#[test]
fn the_users_conditional_entry_wins_only_where_it_holds() {
    let translator = Toy::bare().entries(User, "book;पन्ना;NOUN;;Number=Plur").translator();
    check(&translator, "book books", "किताब पन्ने");
}

#[test]
fn the_users_entry_stands_against_built_in_phrases_and_rules() {
    let toy = Toy::bare()
        .entries(BuiltIn, "big dog;शेर;NOUN")
        .rules(BuiltIn, "rule r\n  match noun(\"dog\" Number=Plur)\n  write noun(\"झुंड\")");
    check(&toy.translator(), "big dog, dogs", "शेर, झुंड");
    check(&toy.entries(User, "dog;पिल्ला;NOUN").translator(), "big dog, dogs", "बड़ा पिल्ला, पिल्ले");
}

#[test]
fn the_users_multiword_entry_has_no_rival() {
    let translator = Toy::bare().entries(User, "big dog;शेर;NOUN;;;0.001").translator();
    assert_eq!(candidates(&translator, "big dog", 9), ["शेर"]);
}

#[test]
fn a_deletion_removes_one_sense() {
    let translator =
        Toy::bare().entries(User, "book;किताब;noun;;;;;deleted\ndog;कुत्ता;NOUN;;;;;deleted").translator();
    assert_eq!(candidates(&translator, "book", 9), ["ग्रंथ"]);
    check(&translator, "dogs", "dogs");
}

#[test]
fn an_edit_and_its_undoing_reach_a_rebuilt_translator() {
    let before = Toy::documented().translator();
    let edited =
        before.rebuilt(&Toy::documented().entries(User, "dog;पिल्ला;NOUN\ncat;बिल्ला;NOUN").0).unwrap();
    check(&edited, "dogs cats", "पिल्ले बिल्ले");
    check(&before, "dogs cats", "कुत्ते cats");
    check(&edited.rebuilt(&Toy::documented().0).unwrap(), "dogs cats", "कुत्ते cats");
}

#[test]
fn odd_names_are_trimmed_kept_and_usable_in_rules() {
    let translator = Toy::bare()
        .file(BuiltIn, "languages/eng/words/odd.tsv", "lemma;pos;features\n kim;proper noun;Gender=m/f")
        .entries(BuiltIn, " kim ;किम;proper noun")
        .rules(BuiltIn, "rule r\n  match name(pos=\"proper noun\" Gender=m/f)\n  write name \"जी\"")
        .translator();
    check(&translator, "kim", "किम जी");
    let reading = &translator.worker().trace("kim", 1).tokens[0].readings[0];
    assert_eq!((&*reading.pos, &*reading.features), ("proper noun", "Gender=m/f"));
}

#[test]
fn copied_names_keep_their_case() {
    check(&Toy::bare().translator(), "McDonald iPhone NASA DOGS", "McDonald iPhone NASA कुत्ते");
}
