//! The shipped Darija to Standard Arabic pair: only what any right grammar must give.

use regex::Regex;
use tarjuma::grammar::{Author, SourceFile};
use tarjuma::pipeline::Translator;
use tarjuma::project::Data;

use crate::support::{DARIJA, candidates, check};

/// One of the first `within` candidates is `pattern`, vowel marks aside.
#[track_caller]
fn check_among(input: &str, pattern: &str, within: usize) {
    let (pattern, folding) = (Regex::new(&format!("^({pattern})$")).unwrap(), DARIJA.pair().target.folding());
    let found = candidates(&DARIJA, input, within);
    assert!(found.iter().any(|text| pattern.is_match(&folding.plain(text))), "{input}: {found:?}");
}

#[track_caller]
fn check_arrives(input: &str, pieces: &[&str]) {
    let output = DARIJA.worker().translate(input);
    assert!(pieces.iter().all(|piece| output.contains(piece)), "{input}: {output}");
}

fn first_lemmas(input: &str) -> Vec<String> {
    DARIJA.worker().trace(input, 1).tokens.iter().map(|token| token.readings[0].lemma.clone()).collect()
}

fn with_entries(rows: &str) -> Translator {
    let mut library = Data::Embedded.library().unwrap();
    let file = SourceFile::new("mine.tsv", format!("source;target;pos\n{rows}"), Author::User);
    library.insert("pairs/ary-arb/dictionary/mine.tsv", file);
    DARIJA.rebuilt(&library).unwrap()
}

#[test]
fn the_lexicons_have_no_faults() {
    assert_eq!(DARIJA.pair().diagnostics, []);
}

#[test]
fn negation_follows_the_tense() {
    check_among("دابا ماشوفتوهمش", "لم تروهم الآن|الآن،? لم تروهم", 1);
    check_among("مانكتبش", "(لا|لن) أكتب", 1);
}

#[test]
fn all_three_ways_of_writing_are_read() {
    for input in ["ما لقيتش بحالو", "mal9itch b7alo", "Malkitch bhalo"] {
        check_among(input, "لم (أجد (مثله|مثيله|مثيلا له|له مثيلا)|أعثر على مثله)", 1);
    }
    check_among("3o9oba", "عقوبة", 1);
}

#[test]
fn the_future_and_a_loan_word() {
    check_among("غادي نمشي للكوزينة", "(س|سوف )أذهب (إلى ال|لل)مطبخ", 1);
}

#[test]
fn the_dual_and_the_feminine_plural_are_offered() {
    check_among("ضربوهم", "ضربوهما", 10);
    check_among("ضربوهم", "ضربوهن", 10);
}

#[test]
fn standard_arabic_is_left_alone() {
    for sentence in [
        "أعلنت الوزارة أمس عن افتتاح ثلاث مدارس جديدة في المدينة.",
        "لم يتمكن الفريق من الفوز رغم الجهود التي بذلها اللاعبون.",
        "هل تعرف متى سيصل القطار إلى المحطة؟",
        "إن القراءة تفتح للإنسان أبوابا واسعة من المعرفة.",
        "ارتفعت الأسعار بنسبة 3.5% خلال سنة 2021، بحسب التقرير.",
        "ذَهَبَ الطَّالِبُ إِلَى الْمَدْرَسَةِ صَبَاحًا.",
        "قال الطبيب: «يجب أن تشرب الماء وأن تنام مبكرا».",
    ] {
        check(&DARIJA, sentence, sentence);
    }
}

#[test]
fn a_rare_word_that_darija_shares_leaves_a_standard_sentence_alone() {
    let sentence = "ما زال العلماء يبحثون عن علاج لهذا المرض.";
    check(&DARIJA, sentence, sentence);
}

#[test]
fn foreign_words_laughter_and_hashtags_pass_through() {
    for input in ["merci bcp", "thank you very much", "hhhhh", "hahaha", "ههههه", "#المغرب_زوين", "@bghit"]
    {
        check(&DARIJA, input, input);
        check_arrives(&format!("مزيان بزاف {input}"), &[input]);
    }
    check_arrives("mzyan bzaf merci bcp hhhh #mzyan", &["merci bcp hhhh #mzyan"]);
}

#[test]
fn addresses_numbers_and_signs_arrive() {
    check_arrives("شوف https://example.org/Help?a=1&b=2.", &[" https://example.org/Help?a=1&b=2."]);
    check_arrives("خلص 1,25,000.50 قبل 03/04/2027.", &["1,25,000.50", "03/04/2027"]);
    check_arrives("عندي 12 كتاب و ٣٤ ستيلو", &["12", "٣٤"]);
    check_arrives("هادا $ ^ [ ] @ # مزيان", &["$ ^ [ ] @ #"]);
    check_arrives("شريت iPhone من McDonald ف NASA", &["iPhone", "McDonald", "NASA"]);
}

#[test]
fn spans_stay_right_after_an_emoji() {
    let input = "مزيان 👍 بزاف";
    let trace = DARIJA.worker().trace(input, 1);
    assert_eq!(
        trace.tokens.iter().map(|token| token.span.of(input)).collect::<Vec<_>>(),
        ["مزيان", "👍", "بزاف"]
    );
    let emoji = trace.best().words.iter().find(|word| word.tokens == (1..2)).unwrap();
    assert_eq!(emoji.span.of(&trace.best().text), "👍");
}

#[test]
fn each_line_keeps_its_own_words() {
    let lines = ["صيفط ليا ف asha@example.org", "غادي", "نمشي"];
    let expect = lines.map(|line| DARIJA.worker().translate(line)).join("\n");
    check(&DARIJA, &lines.join("\n"), &expect);
}

#[test]
fn marks_tatweel_and_joiners_hide_no_word() {
    for input in ["كَتَبَ", "كتـــب", "كت\u{200c}ب", "\u{fedb}\u{fe98}\u{fe90}"] {
        assert_eq!(first_lemmas(input), first_lemmas("كتب"), "{input}");
    }
}

#[test]
fn urdu_letters_are_read_and_the_output_has_arabic_ones() {
    check(&DARIJA, "بغیت کتاب کبیر", &DARIJA.worker().translate("بغيت كتاب كبير"));
}

#[test]
fn a_stray_mark_passes_through() {
    let trace = DARIJA.worker().trace("هذا \u{670} بيت", 1);
    assert!(trace.best().text.contains(" \u{670} "));
    assert!(trace.tokens[0].readings[0].is_listed && trace.tokens[2].readings[0].is_listed);
}

#[test]
fn the_spelling_as_typed_ranks_first() {
    for input in ["سأل الولد", "سال الماء"] {
        let trace = DARIJA.worker().trace(input, 1);
        assert_eq!(trace.tokens[0].readings[0].spelling, trace.tokens[0].span.of(input));
    }
}

#[test]
fn the_users_entry_beats_the_language_model_in_every_form() {
    let translator = with_entries("طوموبيل;مركبة;NOUN\nشرى;اقتنى;VERB");
    for (input, expect) in [
        ("الطوموبيل", "المركبة"),
        ("طوموبيلات", "مركبات"),
        ("طوموبيلنا", "مركبتنا"),
        ("شرينا", "اقتنينا"),
        ("كيشريو", "يقتنون"),
        ("chrina", "اقتنينا"),
    ] {
        check(&translator, input, expect);
    }
}

#[test]
fn the_users_entries_apply_even_in_a_standard_sentence() {
    let translator = with_entries("قطار;قاطرة;NOUN\nوزارة التعليم;وزارة التربية;NOUN");
    let translate = |input| translator.worker().translate(input);
    assert!(translate("إن هذا القطار الذي وصل إلى المحطة سريع").contains("القاطرة"));
    assert!(translate("لقد أعلنت وزارة التعليم أن الدراسة ستبدأ غدا").contains("وزارة التربية"));
    check(
        &translator,
        "لقد أعلنت وزارة الصحة أن الحملة ستبدأ غدا",
        "لقد أعلنت وزارة الصحة أن الحملة ستبدأ غدا",
    );
}

#[test]
fn a_narrow_corpus_does_not_give_an_everyday_verb_its_own_sense() {
    let output = DARIJA.worker().translate("عطيني الما");
    assert!(output.starts_with("أعطني"), "{output}");
}
