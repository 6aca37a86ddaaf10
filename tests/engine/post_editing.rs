//! Learning from post-edits, adapting matches, and the aids to typing. Most run on the pair of the reference pages.

use std::sync::LazyLock;

use tarjuma::grammar::Author;
use tarjuma::grammar::pattern::Origin;
use tarjuma::memory::{Basis, Memory};
use tarjuma::pipeline::{Strategy, Translator};
use tarjuma::project::Data;
use tarjuma::text::TaggedText;

use crate::support::{DARIJA, Toy, check};

const SAW_BOOK: &str = "the big dog saw the book";

static TOY: LazyLock<Translator> = LazyLock::new(|| Toy::documented().translator());
static HINDI: LazyLock<Translator> = LazyLock::new(|| shipped("eng-hin"));

fn shipped(pair: &str) -> Translator {
    Data::Embedded.translator(&Data::Embedded.library().unwrap(), pair, None).unwrap()
}

#[test]
fn a_corrected_word_holds_at_once_in_its_other_forms_and_others_agree_with_it() {
    check(&TOY, SAW_BOOK, "बड़े कुत्ते ने किताब देखी");
    let taught = TOY.having_learned(&[("the king saw the big dog", "राजा ने बड़ा पिल्ला देखा")]);
    check(&taught, "in big dogs", "बड़े पिल्लों में");
    let taught = TOY.having_learned(&[(SAW_BOOK, "बड़े कुत्ते ने ग्रंथ देखा")]);
    check(&taught, "in big books", "बड़े ग्रंथों में");
    assert_eq!(taught.worker().trace("book", 1).best().words[0].origin, Origin::Confirmed);
    check(&taught.with_strategy(Strategy::Rules), "big book", "बड़ी किताब");
    check(&TOY, "big book", "बड़ी किताब");
}

#[test]
fn the_latest_correction_stands_and_an_unconfirmed_one_is_forgotten() {
    let (first, second) = ((SAW_BOOK, "बड़े कुत्ते ने पोथी देखी"), ("the king saw the book", "राजा ने पुस्तिका देखी"));
    let taught = TOY.having_learned(&[first]).having_learned(&[second, first]);
    check(&taught, "book", "पुस्तिका");
    check(&taught.having_learned(&[first]), "book", "पोथी");
    check(&taught.having_learned(&[]), "book", "किताब");
}

#[test]
fn the_users_entries_and_deletions_outrank_what_was_learned() {
    let taught = TOY.having_learned(&[(SAW_BOOK, "बड़े कुत्ते ने पोथी देखी")]);
    let edited = |rows| taught.rebuilt(&Toy::documented().entries(Author::User, rows).0).unwrap();
    check(&edited("river;दरिया;NOUN"), "book", "पोथी");
    check(&edited("book;पुस्तिका;NOUN"), "book", "पुस्तिका");
    check(&edited("book;पोथी;NOUN;;;;;deleted"), "book", "किताब");
}

#[test]
fn names_phrases_and_digits_carry_over_and_numbers_and_negation_do_not() {
    let source = "Mr Quillfeather did not open 12 schools in the city.";
    let draft = HINDI.worker().trace(source, 1);
    let name = draft.best().words.iter().find(|word| word.tokens == (1..2)).unwrap();
    let post_edit = draft.best().text.replace(&name.form, "क्विल्फ़ैदर").replace("12", "१२");
    let taught = HINDI.having_learned(&[(source, &post_edit)]);
    let next = taught.worker().translate("Yesterday Quillfeather opened 30 schools.");
    assert!(next.contains("क्विल्फ़ैदर") && next.contains("३०") && !next.contains("नहीं"), "{next}");

    let taught = TOY.having_learned(&[("the king works in the big city", "राजा बड़े शहर के भीतर काम करता है")]);
    check(&taught, "the dog works in the big city", "कुत्ता बड़े शहर के भीतर काम करता है");
}

#[test]
fn a_word_of_the_translators_is_chosen_for_another_source_until_it_is_corrected() {
    let toy = || Toy::documented().entries(Author::BuiltIn, "dog;पिल्ला;NOUN;;;0.5");
    let fresh =
        |n| (format!("the king saw the city {n}"), format!("वहाँ कल शाम एक पिल्ला था जब राजा ने शहर देखा {n}"));
    let confirmed: Vec<_> = (0..40).map(fresh).collect();
    let confirmed: Vec<_> = confirmed.iter().map(|(source, target)| (&**source, &**target)).collect();
    let taught = toy().translator().having_learned(&confirmed);
    check(&taught.having_learned(&[]), "big dog", "बड़ा कुत्ता");
    check(&taught, "big dog", "बड़ा पिल्ला");
    let trace = taught.worker().trace("big dog", 2);
    assert!(trace.candidates[0].total > trace.candidates[1].total);

    check(&taught.having_learned_also(SAW_BOOK, "बड़े कुत्ते ने किताब देखी"), "big dog", "बड़ा कुत्ता");
    check(&taught.rebuilt(&toy().entries(Author::User, "dog;श्वान;NOUN").0).unwrap(), "dog", "श्वान");
}

#[test]
fn a_compound_that_the_translator_writes_apart_is_learned_whole() {
    let taught = HINDI.having_learned(&[("The prime minister opened the school.", "प्रधान मंत्री ने स्कूल खोला।")]);
    check(&taught, "The prime minister is sleeping.", "प्रधान मंत्री सो रहा है।");
}

#[test]
fn a_word_is_not_added_for_having_followed_another_where_the_engine_wrote_it_too() {
    let added = [
        ("The king sees 11 cities.", "राजा ने 11 शहर देखे।"),
        ("The king sees 22 cities.", "राजा ने 22 शहर देखे।"),
    ];
    let mut taught = HINDI.having_learned(&added);
    for thing in ["book", "river", "school", "house", "door", "road", "horse", "tree"] {
        let source = format!("Yesterday the king bought a {thing}.");
        let draft = HINDI.worker().translate(&source);
        assert!(draft.contains("राजा ने"), "{draft}");
        taught = taught.having_learned_also(&source, &draft);
    }
    check(&taught, "The king is sleeping.", "राजा सो रहा है।");
}

#[test]
fn a_content_word_does_not_respell_a_function_word_that_looks_like_it() {
    let confirmed = [("شريت روبو جديد", "اشتريت إنسانا آلي"), ("هاد النظام آلي", "هذا النظام آلي")];
    check(&DARIJA.having_learned(&confirmed), "مشيت للسوق", "ذهبت إلى السوق");
}

#[test]
fn a_close_pair_learns_a_word_through_its_clitics() {
    let draft = DARIJA.worker().translate("شريت الطوموبيل ديال خويا البارح");
    let taught =
        DARIJA.having_learned(&[("شريت الطوموبيل ديال خويا البارح", &draft.replace("سيارة", "عربة"))]);
    let next = taught.worker().translate("مشيت بالطوموبيل");
    assert!(next.ends_with("بالعربة"), "{draft} {next}");
}

#[test]
fn a_corrected_word_is_offered_as_an_entry_of_lemmas() {
    let (source, post_edit) = ("the big dogs see the king", "बड़े पिल्ले राजा देखते हैं");
    let [corrected] = &TOY.worker().corrected_words(source, post_edit)[..] else { panic!() };
    assert_eq!(corrected.entry.cells()[..3], ["dog", "पिल्ला", "NOUN"]);
    assert_eq!([corrected.source.of(source), corrected.target.of(post_edit)], ["dogs", "पिल्ले"]);
    assert_eq!(corrected.replaced, "कुत्ते");
    assert_eq!(TOY.worker().corrected_words(source, &TOY.worker().translate(source)), []);
}

fn suggestion(translator: &Translator, units: &[(&str, &str)], source: &str) -> (String, Basis) {
    let memory = Memory::new(translator.pair()).with_confirmed(units);
    let suggestion = memory.suggest(&TaggedText::parse(source), &mut translator.worker());
    (suggestion.text.to_string(), suggestion.basis)
}

#[test]
fn a_close_match_keeps_its_wording_and_only_what_differs_is_translated() {
    let units = [("the big dog saw the book", "सचमुच, बड़े पिल्ले ने किताब देखी!")];
    let adapted = ("सचमुच, बड़े पिल्ले ने शहर देखा!".into(), Basis::Adapted { percent: 83 });
    assert_eq!(suggestion(&TOY, &units, "the big dog saw the city"), adapted);
    assert_eq!(
        suggestion(&TOY.with_strategy(Strategy::Rules), &units, "the big dog saw the city").1,
        Basis::Engine
    );
    let far = "the big king saw the city";
    assert_eq!(suggestion(&TOY, &units, far).1, Basis::Engine);
    assert_eq!(suggestion(&TOY.with_strategy(Strategy::Example), &units, far).0, "सचमुच, बड़े राजा ने शहर देखा!");
    for strategy in Strategy::ALL {
        assert_eq!(
            suggestion(&TOY.with_strategy(strategy), &units, SAW_BOOK),
            (units[0].1.into(), Basis::Confirmed)
        );
    }
}

#[test]
fn an_adapted_match_has_the_new_numbers_negation_and_tags() {
    let units = [("The farmer sold 12 cows in the market.", "कृषक ने मंडी में १२ गौएँ बेचीं।")];
    assert_eq!(
        suggestion(&HINDI, &units, "The farmer sold 40 cows in the market.").0,
        "कृषक ने मंडी में ४० गौएँ बेचीं।"
    );
    let (negated, _) = suggestion(&HINDI, &units, "The farmer never sold 12 cows in the market.");
    assert!(negated.contains("नहीं"), "{negated}");
    let (tagged, basis) = suggestion(&HINDI, &units, "<1>The farmer sold 12 cows in the market.</1>");
    assert_eq!((tagged, basis), (format!("<1>{}</1>", units[0].1), Basis::Confirmed));
}

#[test]
fn a_word_has_its_alternatives_inflected_even_in_edited_text() {
    let translator = Toy::documented().entries(Author::BuiltIn, "dog;पिल्ला;NOUN;;;0.1;young").translator();
    let target = "अब बड़े कुत्तों में";
    let found =
        translator.worker().alternatives("in big dogs", target, target.find("कुत्तों").unwrap()).unwrap();
    assert_eq!((found.span.of(target), found.source.of("in big dogs")), ("कुत्तों", "dogs"));
    let choices: Vec<_> = found.choices.iter().map(|it| [&it.text, &it.lemma, &it.note]).collect();
    assert_eq!(choices, [["पिल्लों", "पिल्ला", "young"]]);
    assert_eq!(translator.worker().alternatives("in big dogs", target, 0), None);
}

#[test]
fn a_completion_goes_on_from_what_was_typed_and_agrees_with_it() {
    for (prefix, rest) in [
        ("", "बड़े कुत्ते ने किताब देखी"),
        ("बड़े कु", "त्ते ने किताब देखी"),
        ("बड़े कुत्ते ने ग्रंथ", " देखा"),
        ("बड़े कुत्ते ने ग्र", "ंथ देखा"),
        ("बड़े पिल्ले ", "ने किताब देखी"),
        ("किताब ", "बड़े कुत्ते ने देखी"),
        ("बड़े कुत्ते ने किताब देखी", ""),
    ] {
        assert_eq!(TOY.worker().complete(SAW_BOOK, prefix), rest, "after {prefix:?}");
    }
}

#[test]
fn any_texts_can_be_set_side_by_side() {
    let words = [
        "the",
        "big",
        "dog",
        "saw",
        "book",
        "in",
        "बड़े",
        "कुत्ते",
        "ने",
        "किताब",
        "12",
        ".",
        ",",
        "\"",
        "👍",
        "<1>",
        "\n",
        "",
    ];
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..300 {
        let [source, target, other] = [0; 3].map(|_| {
            let length = random.usize(..8);
            (0..length).map(|_| words[random.usize(..words.len())]).collect::<Vec<_>>().join(" ")
        });
        let taught = TOY.having_learned(&[(&source, &target), (&other, &source)]);
        let mut worker = taught.worker();
        assert_eq!(worker.translate(&other).matches(['👍', '1']).count(), other.matches(['👍', '1']).count());
        assert_eq!(worker.trace(&source, 3).best().text, worker.translate(&source));
        worker.complete(&source, &target);
        worker.adapt(&other, &source, &target);
        worker.corrected_words(&source, &target);
        worker.alternatives(&source, &target, random.usize(..=target.len()));
    }
}

#[test]
fn each_script_is_typed_by_its_sounds() {
    let library = Data::Embedded.library().unwrap();
    for (translator, typed, expected) in [
        (&*DARIJA, "kitab madrasa al3arabiya shukran ?", "كتاب مدرسة العربية شكرا ؟"),
        (&shipped("hne-hin"), "main ghar nahin jaunga .", "मैं घर नहीं जाऊंगा ।"),
        (&shipped("eng-urd"), "yeh kitab bohat achi hai ?", "یہ کتاب بہت اچھی ہے ؟"),
    ] {
        let keyboard = Data::Embedded.keyboard(&library, translator).unwrap().unwrap();
        let mut text = String::new();
        for (word, expected) in typed.split(' ').zip(expected.split(' ')) {
            let spellings = keyboard.spell(word, &text, 3);
            assert!(spellings.iter().any(|it| it == expected), "{word}: {spellings:?}");
            text.extend([expected, " "]);
        }
    }
}
