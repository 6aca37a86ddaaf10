//! Sandhi between the words of a translation.

use std::sync::Arc;

use tarjuma::grammar::Author;
use tarjuma::pipeline::{Models, Translator};
use tarjuma::train::lm;

use crate::support::{DOCUMENTED, Toy, check};

const SANDHI: &str = "
letters hard = क त
sandhi doubling
  after Number=Plur
  after \"अ\"|\"इ\"
  + {c:hard} -> {c}{c}
";

fn toy(sandhi: &str) -> Toy {
    let path = "languages/hin/morphology.morph";
    Toy::bare()
        .file(Author::BuiltIn, path, &format!("{}{sandhi}", DOCUMENTED[path]))
        .entries(Author::BuiltIn, "yon;अ;DET\ncat;तोता;NOUN\nfox;मोर;NOUN\nowl;कौआ;NOUN\nowl;मुर्गा;NOUN;;;0.9")
}

fn with_text(translator: &Translator, lines: &[&str]) -> Translator {
    let language_model = Some(Arc::new(lm::from_lines(lines, 2).unwrap()));
    translator.with_models(Models { language_model, ..Default::default() })
}

#[test]
fn listed_words_and_features_change_before_the_right_letters_only() {
    let translator = toy(SANDHI).translator();
    check(&translator, "yon cat", "अतत तोता");
    check(&translator, "yon fox", "अ मोर");
    check(&translator, "yon cats cat", "अतत तोतेतत तोता");
    check(&translator, "cat cat", "तोता तोता");
    check(&translator, "cats, cats", "तोते, तोते");
}

#[test]
fn each_changed_word_keeps_its_own_place_in_the_trace() {
    let trace = toy(SANDHI).translator().worker().trace("yon cats cat", 1);
    let best = trace.best();
    let written: Vec<_> = best.words.iter().map(|word| word.span.of(&best.text)).collect();
    assert_eq!(written, ["अतत", "तोतेतत", "तोता"]);
}

#[test]
fn the_language_model_ranks_the_changed_words() {
    let translator = toy(SANDHI).translator();
    check(&with_text(&translator, &["अकक कौआ", "अकक कौआ", "अ मोर", "मुर्गा"]), "yon owl", "अकक कौआ");
    check(&with_text(&translator, &["अ मुर्गा", "अ मुर्गा", "अकक किला", "कौआ"]), "yon owl", "अ मुर्गा");
}

#[test]
fn a_faulty_line_is_reported_and_the_rest_apply() {
    let translator = toy(&format!("{SANDHI}  after Number\n")).with_faults();
    assert_eq!(translator.pair().diagnostics.len(), 1);
    check(&translator, "yon cat", "अतत तोता");
}
