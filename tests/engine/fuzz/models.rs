//! Models, in text and binary.

use std::io::Cursor;

use tarjuma::formats::arpa;
use tarjuma::formats::input::Input;
use tarjuma::model::clue_weights::{self, ClueWeights};
use tarjuma::model::lm::{self, LanguageModel, Precision};
use tarjuma::model::options::{self, NewRecord, OptionTable, SourceKey};
use tarjuma::model::revisions::{self, RevisionModel};
use tarjuma::model::transducer::{Chunk, Transducer, chunk_table};

use super::fuzz;

const ARPA: &str = "\\data\\\nngram 1=5\nngram 2=2\nngram 3=1\n\n\\1-grams:\n-2\t<unk>\n-99\t<s>\t-0.5\n-1\t</s>\n\
    -0.5\taa\t-0.25\n-0.7\tbé\n\n\\2-grams:\n-0.1\t<s> aa\t-0.2\n-0.3\taa bé\n\n\\3-grams:\n-0.2\t<s> aa bé\n\n\\end\\\n";

fn read_arpa(bytes: &[u8]) -> Result<arpa::BackoffModel, arpa::ArpaError> {
    arpa::read(Input::from_reader("a.arpa", Cursor::new(bytes.to_vec())))
}

fn score(model: &LanguageModel) -> f32 {
    let step = |(total, state): (f32, _), word| {
        let scored = model.score(&state, model.word(word));
        (total + scored.log10, scored.state)
    };
    ["aa", "bé", "c", "aa"].into_iter().fold((0.0, model.begin_sentence()), step).0
}

/// With its checksum verified, only the sample is read. Without, nothing that is read is unsafe to `query`.
fn fuzz_binary<Model, Error>(
    sample: Vec<u8>,
    verified: fn(Vec<u8>) -> Result<Model, Error>,
    unverified: fn(&'static [u8]) -> Result<Model, Error>,
    query: impl Fn(Model),
) {
    fuzz(&[&sample], |bytes| {
        assert_eq!(verified(bytes.to_vec()).is_ok(), bytes == sample);
        // A change of length is refused before the contents are looked at.
        let mut same_length = bytes.to_vec();
        same_length.resize(sample.len(), 0);
        unverified(same_length.leak()).into_iter().for_each(&query);
    });
}

#[test]
fn arpa_files() {
    fuzz(&[ARPA], |bytes| match read_arpa(bytes) {
        Ok(model) => assert!(
            !score(&LanguageModel::from_bytes(lm::to_binary(&model, Precision::Exact)).unwrap()).is_nan()
        ),
        Err(error) => assert!(error.to_string().starts_with("a.arpa"), "{error}"),
    });
}

#[test]
fn language_models_and_transducers() {
    let model = read_arpa(ARPA.as_bytes()).unwrap();
    for precision in [Precision::Exact, Precision::Quantised] {
        let bytes = lm::to_binary(&model, precision);
        fuzz_binary(bytes, LanguageModel::from_bytes, LanguageModel::from_static, |model| _ = score(&model));
    }
    let chunks = vec![Chunk::new('a', &['a'], 0.5, -0.1), Chunk::new('b', &['é'], 0.5, -0.1)];
    let bytes = [chunk_table(chunks), lm::to_binary(&model, Precision::Quantised)].concat();
    fuzz_binary(bytes, Transducer::from_bytes, Transducer::from_static, |model| {
        assert!(model.transduce("abc", 2).len() <= 2);
    });
}

#[test]
fn tables_of_options_and_weights() {
    let key = SourceKey::token("a");
    let options = vec![(vec!["b", "é"], Default::default()), (vec!["b"], Default::default())];
    let table = options::to_binary(&[NewRecord { key, options, ..Default::default() }]);
    fuzz_binary(table.clone(), OptionTable::from_bytes, OptionTable::from_static, |table| {
        table.get(key).into_iter().flat_map(|record| record.options()).for_each(|option| _ = option.text());
    });
    let weights: Vec<_> = (0..9).map(|number| (key.variant(number), 0.5)).collect();
    fuzz_binary(
        clue_weights::to_binary(&weights),
        ClueWeights::from_bytes,
        ClueWeights::from_static,
        |weights| {
            assert!(weights.get(key).is_finite());
        },
    );
    let bytes = revisions::to_binary(&weights, &table);
    fuzz_binary(bytes, RevisionModel::from_bytes, RevisionModel::from_static, |model| _ = model.options(key));
}
