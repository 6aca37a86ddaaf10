//! Text that other translation tools are known to get wrong, in the shipped languages.

use tarjuma::grammar::Author::BuiltIn;
use tarjuma::pipeline::Translator;

use crate::english::{HINDI, TAMIL, URDU};
use crate::support::{Toy, check};

fn readings(translator: &Translator, text: &str) -> Vec<(String, String)> {
    let tokens = translator.worker().trace(text, 1).tokens;
    tokens.iter().map(|it| (it.readings[0].lemma.to_lowercase(), it.readings[0].pos.to_string())).collect()
}

#[test]
fn abbreviations_and_amounts_end_no_english_sentence() {
    assert_eq!(
        HINDI.pair().source.manifest.sentences.split("Dr. Rao is in room No. 4. He paid Rs. 3.50."),
        ["Dr. Rao is in room No. 4.", "He paid Rs. 3.50."]
    );
}

#[test]
fn capitals_change_no_analysis_and_copied_names_keep_them() {
    let typed = "McDonald sold an xPhone to NASA.";
    assert_eq!(readings(&HINDI, typed), readings(&HINDI, &typed.to_uppercase()));
    assert!(HINDI.worker().translate(&typed.to_uppercase()).contains("XPHONE"));
}

#[test]
fn a_name_with_a_prefix_is_transliterated_and_a_code_is_not() {
    for translator in [&*HINDI, &*URDU, &*TAMIL] {
        let output = translator.worker().translate("McGregor met O'Hagan and FitzGerald.");
        assert!(!output.contains(|c: char| c.is_ascii_alphabetic() || c == '\''), "{output}");
        for code in ["LaTeX", "eBook3", "StringBuilder", "XForms"] {
            assert!(translator.worker().translate(&format!("Maya likes {code}.")).contains(code), "{code}");
        }
    }
}

#[test]
fn an_address_arrives_without_the_full_stop() {
    for translator in [&*HINDI, &*URDU, &*TAMIL] {
        let output = translator.worker().translate("See https://example.org/Help?a=1&b=2.");
        assert!(output.split(' ').any(|word| word == "https://example.org/Help?a=1&b=2"), "{output}");
        let output = translator.worker().translate("Pay 1,25,000.50 by 03/04/2027.");
        assert!(output.contains("1,25,000.50") && output.contains("03/04/2027"), "{output}");
    }
}

#[test]
fn urdu_reads_arabic_letters_and_joiners_and_keeps_its_own_apart() {
    let lemmas = |word: &str| -> Vec<_> {
        URDU.pair().target.analyse(word, None).iter().map(|it| it.lexeme.lemma.to_string()).collect()
    };
    for (typed, lemma) in [("كتاب", "کتاب"), ("پاني", "پانی"), ("خوش\u{200c}حال", "خوشحال")]
    {
        assert!(lemmas(typed).contains(&lemma.into()), "{typed}");
    }
    assert!(lemmas("بھی").contains(&"بھی".into()) && !lemmas("بہی").contains(&"بھی".into()));
    assert!(lemmas("سے").contains(&"سے".into()) && !lemmas("سی").contains(&"سے".into()));
}

#[test]
fn a_rule_matches_an_entry_whose_letters_are_composed_otherwise() {
    let spellings = [["கொடி", "க\u{bc6}\u{bbe}டி"], ["ब\u{95c}ा", "बड\u{93c}ा"]];
    for [entry, rule] in spellings.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]) {
        let toy = Toy::bare().entries(BuiltIn, &format!("{entry};घर;X"));
        let rules = format!("rule r\n  match a(\"{rule}\")\n  write a \"जी\"");
        check(&toy.rules(BuiltIn, &rules).translator(), entry, "घर जी");
    }
}

#[test]
fn a_weight_may_be_typed_in_the_digits_of_any_script() {
    check(&Toy::bare().entries(BuiltIn, "cat;शेर;X;;;०.१\ncat;बिल्ली;X;;;٠٫٩").translator(), "cat", "बिल्ली");
}
