//! The shipped Hindi morphology, against itself and against a treebank.

use tarjuma::project::Data;

use crate::support::Grammar;
use crate::treebank::check_content_words;

const TREEBANK: &str = "../shared/corpora/treebanks/hin/pud.conllu.gz";

fn hindi() -> Grammar {
    Grammar::compile(&Data::Embedded.library().unwrap(), "hin")
}

#[test]
fn listed_words_are_read_back_in_every_form() {
    assert_eq!(hindi().round_trip_failures(40), [""; 0]);
}

#[test]
fn the_treebanks_content_words_get_their_lemmas_and_few_readings_and_are_generated_back() {
    check_content_words(hindi(), TREEBANK, 0.95);
}
