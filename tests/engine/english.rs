//! The shipped English to Hindi, Urdu and Tamil pairs, under the default strategy.

use std::sync::LazyLock;

use tarjuma::pipeline::Translator;
use tarjuma::project::Data;

use crate::support::check_among;

pub static HINDI: LazyLock<Translator> = LazyLock::new(|| shipped("eng-hin"));
pub static URDU: LazyLock<Translator> = LazyLock::new(|| shipped("eng-urd"));
pub static TAMIL: LazyLock<Translator> = LazyLock::new(|| shipped("eng-tam"));

fn shipped(pair: &str) -> Translator {
    Data::Embedded.translator(&Data::Embedded.library().unwrap(), pair, None).unwrap()
}

#[test]
fn hindi_has_dative_subjects_postpositions_and_the_ergative() {
    check_among(&HINDI, "Maya likes mangoes.", "माया को आम पसंद (है|हैं)", 1);
    check_among(&HINDI, "Maya slept in the garden.", "माया (बाग|बगीचे) में (सो गई|सो गयी|सोई|सोयी)", 1);
    check_among(&HINDI, "John went to office.", "जॉन (कार्यालय|दफ्तर|ऑफिस) (गया|चला गया)", 1);
    check_among(&HINDI, "The white dog ate the biscuits.", "सफेद कुत्ते ने बिस्(कु|कि)ट (खाए|खाये|खा लिए|खा लिये)", 1);
    check_among(&HINDI, "Good morning.", "शुभ प्रभात|सुप्रभात", 1);
}

#[test]
fn urdu_agrees_and_offers_both_genders_for_the_speaker() {
    check_among(&URDU, "good book", "اچھی کتاب", 1);
    check_among(&URDU, "I understand English and Urdu.", "میں انگریزی اور اردو سمجھت(ا|ی) ہوں", 1);
    check_among(&URDU, "I understand English and Urdu.", "میں انگریزی اور اردو سمجھتی ہوں", 5);
}

#[test]
fn tamil_joins_clauses_and_gives_cases_by_the_verb() {
    let wanted = "ரவி (ரயில|இரயில|தொடருந்த)ுக்காக(க்)? காத்திருந்தா(ன்|ர்),? ஆனால்,? (அந்த )?(ரயில்|இரயில்|தொடருந்து) தாமதமா(னது|கியது|யிற்று|கி ?விட்டது|க (வந்தது|இருந்தது))";
    check_among(&TAMIL, "Ravi waited for the train but the train was late.", wanted, 1);
}

#[test]
fn no_learned_option_undoes_a_negation_or_a_case_that_rules_gave() {
    check_among(&TAMIL, "Do not make noise.", ".+ாதீர்கள்", 1);
    check_among(&TAMIL, "I am waiting for the bus.", "நான் .+க்காகக் காத்.+", 1);
    check_among(&URDU, "Did you sleep well?", "کیا آپ [^؟]*سوئے؟?", 1);
}

#[test]
fn names_are_transliterated_and_codes_and_numbers_arrive() {
    for translator in [&*HINDI, &*URDU, &*TAMIL] {
        let output =
            translator.worker().translate("Brantwick sold an xPhone to XKCD for 1,25,000.50 and won 7–2.");
        for kept in ["xPhone", "XKCD", "1,25,000.50", "7–2"] {
            assert!(output.contains(kept), "{output}");
        }
        assert!(
            !output.replace("xPhone", "").replace("XKCD", "").contains(|c: char| c.is_ascii_alphabetic()),
            "{output}"
        );
    }
}
