//! The shipped Tamil morphology: its paradigms, its round trips, and its readings of a treebank.

use tarjuma::project::Data;

use crate::support::Grammar;
use crate::treebank::check_content_words;

const TREEBANK: &str = "../shared/corpora/treebanks/tam/ud-mwtt.conllu.gz";

fn tamil() -> Grammar {
    Grammar::compile(&Data::Embedded.library().unwrap(), "tam")
}

/// Each row is a lemma and then its usual form for each bundle of features.
#[track_caller]
fn check_table(pos: &str, bundles: &[&str], rows: &[&str]) {
    let mut tamil = tamil();
    for row in rows {
        let (lemma, expected) = row.split_once(' ').unwrap();
        let forms: Vec<_> = bundles.iter().map(|bundle| tamil.forms(lemma, pos, bundle).remove(0)).collect();
        assert_eq!(forms.join(" "), expected, "the forms of {lemma}");
    }
}

#[test]
fn every_verb_class_has_its_tense_markers_infinitive_and_converb() {
    let bundles = [
        "Tense=Past Person=1 Number=Sing",
        "Tense=Pres Person=1 Number=Sing",
        "Tense=Fut Person=1 Number=Sing",
        "VerbForm=Inf",
        "VerbForm=Conv",
    ];
    let rows = [
        "செய் செய்தேன் செய்கிறேன் செய்வேன் செய்ய செய்து",
        "கொள் கொண்டேன் கொள்கிறேன் கொள்வேன் கொள்ள கொண்டு",
        "செல் சென்றேன் செல்கிறேன் செல்வேன் செல்ல சென்று",
        "அறி அறிந்தேன் அறிகிறேன் அறிவேன் அறிய அறிந்து",
        "ஓடு ஓடினேன் ஓடுகிறேன் ஓடுவேன் ஓட ஓடி",
        "பெறு பெற்றேன் பெறுகிறேன் பெறுவேன் பெற பெற்று",
        "உண் உண்டேன் உண்கிறேன் உண்பேன் உண்ண உண்டு",
        "தின் தின்றேன் தின்கிறேன் தின்பேன் தின்ன தின்று",
        "கேள் கேட்டேன் கேட்கிறேன் கேட்பேன் கேட்க கேட்டு",
        "வில் விற்றேன் விற்கிறேன் விற்பேன் விற்க விற்று",
        "பார் பார்த்தேன் பார்க்கிறேன் பார்ப்பேன் பார்க்க பார்த்து",
        "நட நடந்தேன் நடக்கிறேன் நடப்பேன் நடக்க நடந்து",
        "வா வந்தேன் வருகிறேன் வருவேன் வர வந்து",
        "போ போனேன் போகிறேன் போவேன் போக போய்",
        "ஆகு ஆனேன் ஆகிறேன் ஆவேன் ஆக ஆகி",
        "சொல் சொன்னேன் சொல்கிறேன் சொல்வேன் சொல்ல சொல்லி",
        "காண் கண்டேன் காண்கிறேன் காண்பேன் காண கண்டு",
        "நில் நின்றேன் நிற்கிறேன் நிற்பேன் நிற்க நின்று",
        "சா செத்தேன் சாகிறேன் சாவேன் சாக செத்து",
    ];
    check_table("VERB", &bundles, &rows);
}

#[test]
fn verbs_agree_in_person_number_gender_and_respect() {
    let bundles = [
        "Tense=Past Person=2 Number=Plur",
        "Tense=Past Person=3 Number=Sing Gender=Masc",
        "Tense=Past Person=3 Number=Sing Gender=Fem",
        "Tense=Past Person=3 Number=Sing Gender=Com",
        "Tense=Past Person=3 Number=Plur Gender=Com",
        "Tense=Past Person=3 Number=Sing Gender=Neut",
        "Tense=Past Person=3 Number=Plur Gender=Neut",
    ];
    let rows = [
        "வா வந்தீர்கள் வந்தான் வந்தாள் வந்தார் வந்தனர் வந்தது வந்தன",
        "ஓடு ஓடினீர்கள் ஓடினான் ஓடினாள் ஓடினார் ஓடினர் ஓடியது ஓடின",
        "போ போனீர்கள் போனான் போனாள் போனார் போயினர் போனது போயின",
    ];
    check_table("VERB", &bundles, &rows);
}

#[test]
fn verbs_show_aspect_voice_mood_and_negation() {
    let bundles = [
        "Tense=Pres Aspect=Perf Voice=Pass Person=3 Number=Sing Gender=Neut",
        "Tense=Past Aspect=Prog Person=1 Number=Plur",
        "Tense=Past Polarity=Neg Clitic=Aa",
        "Tense=Fut Polarity=Neg Person=1 Number=Sing",
        "Mood=Imp Number=Plur",
        "VerbForm=Part Tense=Past",
        "VerbForm=Vnoun Tense=Fut Case=Dat",
        "VerbForm=Cond Clitic=Um",
    ];
    let rows = [
        "செய் செய்யப்பட்டுள்ளது செய்துகொண்டிருந்தோம் செய்யவில்லையா செய்யமாட்டேன் செய்யுங்கள் செய்த செய்வதற்கு செய்தாலும்",
        "எழுது எழுதப்பட்டுள்ளது எழுதிக்கொண்டிருந்தோம் எழுதவில்லையா எழுதமாட்டேன் எழுதுங்கள் எழுதிய எழுதுவதற்கு எழுதினாலும்",
    ];
    check_table("VERB", &bundles, &rows);
}

const CASES: [&str; 5] = ["Case=Acc", "Case=Dat", "Case=Loc", "Clitic=Um", "Number=Plur"];

#[test]
fn nouns_take_their_oblique_stems_and_plurals() {
    let rows = [
        "மரம் மரத்தை மரத்திற்கு மரத்தில் மரமும் மரங்கள்",
        "வீடு வீட்டை வீட்டிற்கு வீட்டில் வீடும் வீடுகள்",
        "கிணறு கிணற்றை கிணற்றிற்கு கிணற்றில் கிணறும் கிணறுகள்",
        "கல் கல்லை கல்லுக்கு கல்லில் கல்லும் கற்கள்",
        "பசு பசுவை பசுவுக்கு பசுவில் பசுவும் பசுக்கள்",
        "புலி புலியை புலிக்கு புலியில் புலியும் புலிகள்",
        "விழா விழாவை விழாவுக்கு விழாவில் விழாவும் விழாக்கள்",
    ];
    check_table("NOUN", &CASES, &rows);
}

#[test]
fn unlisted_names_take_endings_by_their_last_letters() {
    let rows = [
        "ஜொனாதன் ஜொனாதனை ஜொனாதனுக்கு ஜொனாதனில் ஜொனாதனும்",
        "பிராண்ட்விக் பிராண்ட்விக்கை பிராண்ட்விக்குக்கு பிராண்ட்விக்கில் பிராண்ட்விக்கும்",
        "ஃபொன்சேகா ஃபொன்சேகாவை ஃபொன்சேகாவுக்கு ஃபொன்சேகாவில் ஃபொன்சேகாவும்",
    ];
    check_table("PROPN", &CASES[..4], &rows);
}

#[test]
fn a_doubled_consonant_at_the_end_of_a_word_changes_no_reading() {
    let tamil = tamil();
    for (doubled, plain) in [("அவனுக்குக்", "அவனுக்கு"), ("மரத்தைப்", "மரத்தை"), ("வரச்", "வர")]
    {
        assert_ne!(tamil.readings(plain), [""; 0]);
        assert_eq!(tamil.readings(doubled), tamil.readings(plain));
    }
}

#[test]
fn listed_words_are_read_back_in_every_form() {
    assert_eq!(tamil().round_trip_failures(400), [""; 0]);
}

#[test]
fn the_treebanks_content_words_get_their_lemmas_and_few_readings_and_are_generated_back() {
    check_content_words(tamil(), TREEBANK, 0.9);
}
