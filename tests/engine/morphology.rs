//! The morphology notation, in both directions.

use tarjuma::grammar::Author;

use crate::support::{Grammar, Toy};

fn language(code: &str, script: &str, morphology: Option<&str>, words: &str) -> Grammar {
    let path = |name| format!("languages/{code}/{name}");
    let mut toy = Toy::bare()
        .file(Author::BuiltIn, &path("language.ron"), &format!("(name: {code:?}, script: {script:?})"))
        .file(Author::BuiltIn, &path("words/test.tsv"), &format!("lemma;pos;class;features;stems\n{words}"));
    if let Some(morphology) = morphology {
        toy = toy.file(Author::BuiltIn, &path("morphology.morph"), morphology);
    }
    let grammar = Grammar::compile(&toy.0, code);
    assert_eq!(grammar.round_trip_failures(1), [""; 0]);
    grammar
}

fn invented(morphology: &str, words: &str) -> Grammar {
    language("xxx", "Latin", Some(morphology), words)
}

/// The form is the usual one for the features, and is read as the lemma.
#[track_caller]
fn check(grammar: &mut Grammar, request: &str, expect: &str) {
    let [lemma, pos, features] = request.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{request}") };
    assert_eq!(grammar.forms(lemma, pos, features).first().map(String::as_str), Some(expect), "{request}");
    let readings = grammar.readings(expect);
    assert!(readings.iter().any(|it| it.starts_with(&format!("{lemma} "))), "{expect}: {readings:?}");
}

const CIRCUMFIXES: &str = "
slot negation
  ma…sh|m…sh  Polarity=Neg
slot person
  n…   Person=1 Number=Sing
  n…u  Person=1 Number=Plur
  …t   Person=2
slot object
  ha  Gender[obj]=Fem Number[obj]=Sing
paradigm verb
  template negation? person STEM person object? negation?
class verb
  pos VERB
";

#[test]
fn circumfixes_nest_and_need_both_halves() {
    let mut grammar = invented(CIRCUMFIXES, "kteb;VERB");
    check(&mut grammar, "kteb VERB Person=1 Number=Plur", "nktebu");
    check(&mut grammar, "kteb VERB Person=1 Number=Plur Polarity=Neg Gender[obj]=Fem", "manktebuhash");
    assert_eq!(grammar.readings("maktebtsh"), ["kteb Person=2|Polarity=Neg"]);
    for half in ["maktebt", "ktebtsh", "ktebu"] {
        assert_eq!(grammar.readings(half), [""; 0], "{half}");
    }
}

#[test]
fn a_variant_is_read_but_never_written() {
    let mut grammar = invented(CIRCUMFIXES, "kteb;VERB");
    assert_eq!(grammar.readings("mktebtsh"), grammar.readings("maktebtsh"));
    assert_eq!(grammar.forms("kteb", "VERB", "Person=2 Polarity=Neg"), ["maktebtsh"]);
}

#[test]
fn an_optional_affix_needs_its_first_feature_and_the_rest_stays_open() {
    let mut grammar = invented(CIRCUMFIXES, "kteb;VERB");
    assert_eq!(grammar.forms("kteb", "VERB", "Person=2 Number[obj]=Sing"), ["ktebt"]);
    assert_eq!(grammar.forms("kteb", "VERB", "Person=1"), ["nkteb", "nktebu"]);
}

#[test]
fn joins_use_letter_sets_and_the_first_that_fits() {
    let morphology = "
letters vowel = a e i o u
letters lip = b p
slot not
  in  Polarity=Neg
slot number
  -  Number=Sing
  s  Number=Plur
joins ends
  {v:vowel}y + s -> {v}ys
  y + s -> ies
joins starts
  n + {c:lip} -> m{c}
paradigm noun
  template not? STEM number
  prefix-joins starts
  suffix-joins ends
class noun
";
    let mut grammar = invented(morphology, "boy;NOUN\npurity;NOUN\nact;NOUN");
    check(&mut grammar, "boy NOUN Number=Plur", "boys");
    check(&mut grammar, "purity NOUN Number=Plur Polarity=Neg", "impurities");
    check(&mut grammar, "act NOUN Number=Sing Polarity=Neg", "inact");
    for unjoined in ["puritys", "boies", "inpurity", "imact"] {
        assert_eq!(grammar.readings(unjoined), [""; 0], "{unjoined}");
    }
}

const CLASSES: &str = "
slot number
  -   Number=Sing
  -   stem=plural  Number=Plur
  ayn stem=dual    Number=Dual
paradigm noun
  template STEM number
  stems singular plural dual=singular
class person
  paradigm noun
  when Animacy=Hum
  shape {x*}  plural={x}un
class broken
  paradigm noun
  features Gender=Masc
  shape {a}a{b}{c}  plural={a}u{b}u{c}
class sound
  paradigm noun
  features Gender=Fem
  shape {x*}  plural={x}at
class unlisted
  pos NOUN
  paradigm noun
  guess -1
  shape {a}{b}{x*}  plural={a}{b}{x}at
";

#[test]
fn a_word_takes_the_first_class_that_fits_unless_it_names_one() {
    let mut grammar =
        invented(CLASSES, "qalb;NOUN\ndars;NOUN;sound\nharb;NOUN;;Gender=Fem\nsabt;NOUN;;Animacy=Hum");
    assert_eq!(grammar.readings("qulub"), ["qalb Gender=Masc|Number=Plur"]);
    assert_eq!(grammar.readings("hurub"), ["harb Gender=Fem|Number=Plur"]);
    check(&mut grammar, "dars NOUN Number=Plur", "darsat");
    check(&mut grammar, "sabt NOUN Number=Plur", "sabtun");
    check(&mut grammar, "qalb NOUN Number=Dual", "qalbayn");
    assert_eq!(grammar.forms("bank", "NOUN", "Number=Plur"), ["bunuk"], "an unlisted word goes by its shape");
}

#[test]
fn listed_stems_override_the_class() {
    let mut grammar = invented(CLASSES, "bayt;NOUN;;;plural=buyut,abyat\nsabr;NOUN;;;plural=-");
    assert_eq!(grammar.forms("bayt", "NOUN", "Number=Plur"), ["buyut", "abyat"]);
    assert_eq!(grammar.forms("sabr", "NOUN", "Number=Plur"), [""; 0]);
    assert_eq!(grammar.readings("subur"), [""; 0]);
}

#[test]
fn a_guesser_finds_the_lemma_of_an_unlisted_stem() {
    let grammar = invented(CLASSES, "qalb;NOUN");
    let plurals = |word| -> Vec<_> {
        let guesses = grammar.language.morphology.guess(word).into_iter();
        guesses
            .filter(|guess| grammar.inventory.describe(&guess.features) == "Number=Plur")
            .map(|guess| (guess.lexeme.lemma.to_string(), guess.weight))
            .collect()
    };
    assert_eq!(grammar.readings("tobisat"), [""; 0]);
    assert_eq!(plurals("tobisat"), [("tobis".into(), -1.0)]);
    assert_eq!(plurals("toat"), [], "the shape needs three letters");
}

#[test]
fn internal_features_tie_slots_and_are_not_shown() {
    let morphology = "
internal Bound
slot article
  al  Definite=Def Bound=No
slot owner
  i  Person[obj]=1 Bound=Yes
paradigm noun
  template article? STEM owner?
class noun
";
    let grammar = invented(morphology, "dar;NOUN");
    assert_eq!(grammar.readings("aldar"), ["dar Definite=Def"]);
    assert_eq!(grammar.readings("dari"), ["dar Person[obj]=1"]);
    assert_eq!(grammar.readings("aldari"), [""; 0]);
}

#[test]
fn the_notation_carries_hindi() {
    let words = "लड़का;NOUN\nअच्छा;ADJ\nचलना;VERB\nहै;AUX";
    let mut hindi = language("hin", "Devanagari", None, words);
    check(&mut hindi, "लड़का NOUN Case=Acc", "लड़के");
    check(&mut hindi, "लड़का NOUN Number=Plur Case=Acc", "लड़कों");
    check(&mut hindi, "किताब NOUN Number=Plur", "किताबें");
    check(&mut hindi, "राजा NOUN Case=Acc", "राजा");
    check(&mut hindi, "अच्छा ADJ Gender=Fem Number=Plur", "अच्छी");
    check(&mut hindi, "चलना VERB Aspect=Imp Number=Plur", "चलते");
    check(&mut hindi, "जाना VERB Aspect=Perf", "गया");
    check(&mut hindi, "जाना VERB Aspect=Perf Gender=Fem", "गई");
    check(&mut hindi, "है AUX Number=Plur", "हैं");
    assert_eq!(hindi.readings("ल\u{95c}के").len(), 2, "a nukta letter as one code point");
}

#[test]
fn the_notation_carries_tamil_nouns() {
    let mut tamil = language("tam", "Tamil", None, "மரம்;NOUN\nவீடு;NOUN\nபுலி;NOUN\nமகன்;NOUN\nகொடி;NOUN");
    check(&mut tamil, "மரம் NOUN Case=Acc", "மரத்தை");
    check(&mut tamil, "வீடு NOUN Case=Loc", "வீட்டில்");
    check(&mut tamil, "புலி NOUN Case=Acc", "புலியை");
    check(&mut tamil, "மகன் NOUN Case=Acc", "மகனை");
    assert_eq!(tamil.readings("க\u{bc6}\u{bbe}டியை"), ["கொடி Case=Acc"], "a vowel sign in two parts");
}

#[test]
fn the_notation_carries_tamil_verbs() {
    let morphology = "
letters consonant = த ற ப வ
slot tense
  -  stem=past  Tense=Past
  கிற்  stem=present  Tense=Pres
slot person
  ேன்  Person=1 Number=Sing
  ாள்  Person=3 Number=Sing Gender=Fem
  ார்கள்  Person=3 Number=Plur
slot question
  ா  Mood=Int
joins sandhi
  {c:consonant}் + -> {c}
  ் + ா -> ா
paradigm verb
  template STEM tense person question?
  stems present past
  suffix-joins sandhi
class strong
  paradigm verb
  shape {x*}  present={x}க் past={x}த்த்
";
    let words = "படி;VERB\nவா;VERB;;;present=வரு past=வந்த்";
    let mut tamil = language("tam", "Tamil", Some(morphology), words);
    check(&mut tamil, "படி VERB Tense=Pres Person=1", "படிக்கிறேன்");
    check(&mut tamil, "படி VERB Tense=Past Gender=Fem", "படித்தாள்");
    check(&mut tamil, "வா VERB Tense=Past Number=Plur", "வந்தார்கள்");
    check(&mut tamil, "வா VERB Tense=Pres Gender=Fem Mood=Int", "வருகிறாளா");
}

#[test]
fn the_users_word_replaces_the_built_in_one() {
    let toy =
        Toy::bare().file(Author::User, "languages/eng/words/mine.tsv", "lemma;pos;stems\ngo;VERB;past=gaed");
    let english = Grammar::compile(&toy.0, "eng");
    assert_eq!(english.readings("gaed"), ["go Tense=Past"]);
    assert_eq!(english.readings("went"), [""; 0]);
}

#[test]
fn a_join_that_reaches_past_an_affix_into_the_stem_is_undone() {
    let morphology = "
slot number
  -  Number=Sing
  s  Number=Plur
slot case
  -   Case=Nom
  en  Case=Gen
joins softening
  ts + e -> ze
paradigm noun
  template STEM number case
  suffix-joins softening
class noun
  pos NOUN
";
    let mut grammar = invented(morphology, "kat;NOUN\ndog;NOUN");
    check(&mut grammar, "kat NOUN Number=Plur Case=Gen", "kazen");
    check(&mut grammar, "dog NOUN Number=Plur Case=Gen", "dogsen");
    assert_eq!(grammar.readings("katsen"), [""; 0]);
}
