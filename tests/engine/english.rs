//! The shipped English to Hindi and Urdu pairs, under the default strategy.

use std::sync::LazyLock;

use tarjuma::pipeline::Translator;
use tarjuma::project::Data;

use crate::support::check_among;

static HINDI: LazyLock<Translator> = LazyLock::new(|| shipped("eng-hin"));
static URDU: LazyLock<Translator> = LazyLock::new(|| shipped("eng-urd"));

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
fn names_are_transliterated_and_codes_and_numbers_arrive() {
    for translator in [&*HINDI, &*URDU] {
        let output =
            translator.worker().translate("Brantwick sold an iPhone to XKCD for 1,25,000.50 and won 7–2.");
        for kept in ["iPhone", "XKCD", "1,25,000.50", "7–2"] {
            assert!(output.contains(kept), "{output}");
        }
        assert!(
            !output.replace("iPhone", "").replace("XKCD", "").contains(|c: char| c.is_ascii_alphabetic()),
            "{output}"
        );
    }
}
