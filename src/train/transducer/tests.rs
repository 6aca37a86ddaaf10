use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::*;
use crate::formats::input::Input;
use crate::model::transducer::Transducer;

/// `c` depends on the next letter, `th` is one letter and `x` is two.
const SYLLABLES: [(&str, &str); 11] = [
    ("ca", "κα"),
    ("ce", "σε"),
    ("tho", "θο"),
    ("te", "τε"),
    ("xi", "κσι"),
    ("mo", "μο"),
    ("ni", "νι"),
    ("ra", "ρα"),
    ("lu", "λυ"),
    ("bo", "βο"),
    ("du", "δυ"),
];

/// The three-syllable word with this number.
fn pair(number: usize) -> WordPair {
    let syllables = [1, 11, 121].map(|place| SYLLABLES[number / place % 11]);
    let (source, target): (String, String) = syllables.into_iter().unzip();
    WordPair::new(&source, &target)
}

fn pairs() -> Vec<WordPair> {
    (0..1331).step_by(3).map(pair).collect()
}

fn bytes_of(pairs: &[WordPair]) -> Vec<u8> {
    train(pairs, &Options::default(), &Progress::default()).unwrap()
}

fn model_of(pairs: &[WordPair]) -> Transducer {
    Transducer::from_bytes(bytes_of(pairs)).unwrap()
}

fn best(model: &Transducer, word: &str) -> Text {
    model.transduce(word, 1).remove(0).text
}

static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| bytes_of(&pairs()));

fn model() -> Transducer {
    Transducer::from_static(&BYTES).unwrap()
}

#[test]
fn unseen_words_are_spelled_by_context() {
    let model = model();
    assert_eq!(best(&model, "Cethoxicate"), "σεθοκσικατε");
    assert_eq!(best(&model, "cáte-2mo"), "κατε-2μο");
    assert_eq!(model.transduce("123", 4), []);
    assert_eq!(model.transduce(&"ca".repeat(MAX_WORD_LETTERS), 4), []);
}

#[test]
fn translations_among_the_pairs_teach_nothing() {
    // These outnumber the transliterations.
    let other = |number: usize| pair(xxh3_64(&number.to_le_bytes()) as usize).target;
    let unrelated = |number| WordPair { target: other(number), ..pair(number) };
    let model = model_of(&pairs().into_iter().chain((0..600).map(unrelated)).collect::<Vec<_>>());
    for pair in (1..1331).step_by(30).map(pair) {
        let guesses = model.transduce(&pair.source, 8);
        assert_eq!(guesses[0].text, pair.target);
        assert!(guesses[0].log10 > -0.1, "{guesses:?}");
    }
}

#[test]
fn the_heavier_spelling_wins() {
    for (weight, expected) in [(0.3, "μολυ"), (3.0, "μωλυ")] {
        let variant =
            |pair: WordPair| WordPair { target: pair.target.replace('ο', "ω").into(), weight, ..pair };
        let both: Vec<_> = pairs().into_iter().chain(pairs().into_iter().map(variant)).collect();
        assert_eq!(best(&model_of(&both), "molu"), expected);
    }
}

#[test]
fn similarity_tells_a_spelling_from_another_word() {
    let model = model();
    assert!(model.similarity("Cethoxi", "σεθοκσι") > 0.99);
    assert!(model.similarity("cethoxi", "σεθοκσιμο") > 0.9);
    assert!(model.similarity("cethoxi", "μονιρα") < 0.01);
    assert!(model.similarity("cethoxi", "") < 0.01);
}

#[test]
fn the_bytes_do_not_depend_on_the_thread_count_and_keep_to_their_budget() {
    let (pairs, options) = ((0..9000).map(pair).collect::<Vec<_>>(), Options { order: 6, max_bytes: 4000 });
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| train(&pairs, &options, &Progress::default())).unwrap()
    });
    assert!(alone == shared && alone.len() <= options.max_bytes);
}

#[test]
fn training_says_why_it_stopped() {
    let (options, progress) = (Options::default(), Progress::default());
    let useless = [WordPair::new("two words", "ένα"), WordPair { weight: f32::NAN, ..pair(1) }];
    assert!(matches!(train(&useless, &options, &progress), Err(TrainError::NoPairs)));
    progress.cancel();
    assert!(matches!(train(&pairs(), &options, &progress), Err(TrainError::Cancelled(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn damaged_bytes_are_refused(place: prop::sample::Index, flipped in 1..=u8::MAX) {
        let (mut bytes, place) = (BYTES.clone(), place.index(BYTES.len()));
        prop_assert!(Transducer::from_static(&BYTES[..place]).is_err());
        bytes[place] ^= flipped;
        prop_assert!(Transducer::from_bytes(bytes).is_err());
    }

    #[test]
    fn guesses_are_distinct_ordered_probabilities(word in "[cehtoxaÉ\u{301}ß字 ]{0,9}", other in "\\PC{0,6}", n in 0..12usize) {
        let guesses = model().transduce(&word, n);
        prop_assert!(guesses.len() <= n && guesses.is_sorted_by(|a, b| a.log10 >= b.log10));
        prop_assert!(guesses.iter().map(|guess| 10f32.powf(guess.log10)).sum::<f32>() < 1.001);
        prop_assert!((1..guesses.len()).all(|at| guesses[..at].iter().all(|guess| guess.text != guesses[at].text)));
        prop_assert!((0.0..=1.0).contains(&model().similarity(&word, &other)));
    }
}

/// Prints the figures of `docs/transducer.md`.
#[test]
#[ignore = "trains on the shared corpora"]
fn held_out_names() {
    for (name, least_top_five) in [("eng-hin", 65), ("eng-urd", 50), ("eng-tam", 48)] {
        let Ok(files) = Path::new("../shared/corpora").join(name).join("names").read_dir() else {
            return println!("skipped: ../shared is absent");
        };
        let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        paths.sort();
        let (mut training, mut held_out) = (Vec::new(), BTreeMap::<_, Vec<Text>>::new());
        for line in paths.iter().flat_map(|path| Input::open(Some(path)).unwrap()).map(Result::unwrap) {
            let (source, target) = line.split_once('\t').unwrap();
            for example in examples_of(&WordPair::new(source, target)) {
                let [word, spelling] = [example.source, example.target].map(Text::from_iter);
                if !xxh3_64(word.as_bytes()).is_multiple_of(10) {
                    training.push(WordPair::new(&word, &spelling));
                } else if source.starts_with(char::is_uppercase) {
                    held_out.entry(word).or_default().push(spelling);
                }
            }
        }
        let model = model_of(&training);
        let rank = |(word, spellings): (&Text, &Vec<Text>)| {
            model.transduce(word, 8).iter().position(|guess| spellings.contains(&guess.text))
        };
        let ranks: Vec<_> = held_out.iter().filter_map(rank).collect();
        let [one, five] = [1, 5].map(|top| {
            100.0 * ranks.iter().filter(|&&rank| rank < top).count() as f32 / held_out.len() as f32
        });
        println!(
            "{name}: {} pairs, {} names, top-1 {one:.1}, top-5 {five:.1}",
            training.len(),
            held_out.len()
        );
        assert!(five >= least_top_five as f32);
    }
}
