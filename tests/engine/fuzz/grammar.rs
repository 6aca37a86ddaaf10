//! A faulty line costs only itself, and says what to do.

use tarjuma::grammar::{Author, LegacyFont, Pair};
use tarjuma::pipeline::Translator;

use super::fuzz;
use crate::support::{DOCUMENTED, Toy};
use crate::trace::check_trace;

const TEXT: &str = "Dr. Rao gives up. The big dogs saw the river bank, 7 puppies work in cities";

/// Puts each mutation of a documented file, with `more` at its end, in that file's place.
fn fuzz_file(path: &str, more: &str) {
    let sample = [DOCUMENTED.get(path).unwrap_or(&""), more].concat();
    fuzz(&[&sample], |bytes| {
        let toy = Toy::documented().file(Author::User, path, &String::from_utf8_lossy(bytes));
        match Pair::compile(&toy.0, "eng-hin") {
            Ok(pair) => {
                assert!(pair.diagnostics.is_empty() || bytes != sample.as_bytes(), "{:?}", pair.diagnostics);
                assert!(pair.diagnostics.iter().all(|fault| fault.column > 0 && !fault.remedy.is_empty()));
                check_trace(&Translator::new(pair, Default::default()), TEXT);
            }
            Err(error) => assert!(path.ends_with(".ron"), "{error}"),
        }
    });
}

#[test]
fn morphologies() {
    let more = "letters v = a e\njoins j\n  {x:v} + s -> {x}z\nslot around\n  un…ed A=B|C weight -1\n\
        paradigm p\n  template around? STEM around? number\n  stems base other=base\n  prefix-joins j\n\
        class p\n  pos ADJ\n  guess -1\n  shape {a}{b*}{c:v} other={b}\nclitic A=B -> the DET\ninternal D\n";
    fuzz_file("languages/eng/morphology.morph", more);
    fuzz_file("languages/hin/morphology.morph", "leans में\nagree Number=Plur -> Gender=Masc\n");
}

#[test]
fn rules() {
    let more = "set s = dog book\ngroup g = Number\nwords\n  \"a\" = \"b\"\nrule r\n  match a(in=s or ADJ) b(g=a)?\n  \
        not after start (DET)+\n  under (VERB) with (origin!=inserted)\n  write b a(\"घर\" NOUN g=b.g) weight -1\n  write nothing\n";
    fuzz_file("pairs/eng-hin/transfer/2-clauses.rules", more);
    fuzz_file("languages/eng/tagger/context.rules", "");
}

#[test]
fn dictionaries_and_word_lists() {
    fuzz_file("pairs/eng-hin/dictionary/words.tsv", "");
    fuzz_file("languages/hin/words/words.tsv", "");
}

#[test]
fn manifests() {
    fuzz_file("languages/hin/language.ron", "");
    fuzz_file("pairs/eng-hin/pair.ron", "");
}

#[test]
fn legacy_fonts() {
    let table = include_str!("../../../lexicons/fonts/krutidev.tsv");
    fuzz(&[table], |bytes| {
        let toy = Toy::documented().file(Author::User, "fonts/f.tsv", &String::from_utf8_lossy(bytes));
        if let Ok(font) = LegacyFont::read(&toy.0, "f", &mut Vec::new()) {
            assert_eq!(
                font.convert("fdrkc dk;Z https://example.org").split(' ').next_back(),
                Some("https://example.org")
            );
        }
    });
}
