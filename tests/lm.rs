//! The language model, through its library and its commands.

use std::collections::HashSet;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::{Command, Output};

use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tarjuma::formats::arpa::{self, BackoffModel};
use tarjuma::formats::input::Input;
use tarjuma::model::lm::{LanguageModel, Precision, SentenceScorer, State, WordId, to_binary};
use tarjuma::train::lm::{Estimate, EstimateError, Note, Options, estimate, from_lines};

/// Pruned as SRILM prunes: `a b c` is listed and `b c` is not. Back-off weights are optional.
const SMALL_ARPA: &str = "
\\data\\
ngram 1=6
ngram 2=3
ngram 3=1

\\1-grams:
-1\t</s>
-99\t<s>\t-0.5
-2\t<unk>
-0.7\ta\t-0.25
-0.8\tb\t-0.125
-0.9\tc

\\2-grams:
-0.3\t<s> a
-0.4\ta b\t-0.0625
-0.6\t<unk> c

\\3-grams:
-0.1\ta b c

\\end\\
";

/// Sentences over a Zipfian vocabulary, in which a word often decides the next.
fn text(sentences: usize, mut seed: u64) -> Vec<String> {
    let mut below = |limit: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) % limit
    };
    let mut sentence = || {
        let (mut words, mut word) = (Vec::new(), 0);
        for _ in 0..=below(12) {
            let range = 2 << below(11);
            word = if below(2) == 0 { (word * 7 + below(2)) % 300 } else { below(range) };
            words.push(format!("w{word}"));
        }
        words.join(" ")
    };
    (0..sentences).map(|_| sentence()).collect()
}

fn build(lines: &[String], options: &Options) -> Estimate {
    estimate(lines.iter().collect(), options).unwrap()
}

fn load(built: &Estimate) -> LanguageModel {
    LanguageModel::from_bytes(built.to_binary()).unwrap()
}

fn read_arpa(text: impl Into<Vec<u8>>) -> Result<BackoffModel, String> {
    arpa::read(Input::from_reader("m.arpa", Cursor::new(text.into()))).map_err(|error| error.to_string())
}

fn small_model() -> LanguageModel {
    LanguageModel::from_bytes(to_binary(&read_arpa(SMALL_ARPA).unwrap(), Precision::Exact)).unwrap()
}

fn after(model: &LanguageModel, words: &str) -> (State, f32) {
    words.split_whitespace().fold((model.begin_sentence(), 0.0), |(state, total), word| {
        let scored = model.score(&state, model.word(word));
        (scored.state, total + scored.log10)
    })
}

fn sentence(model: &LanguageModel, words: &str) -> f32 {
    let (state, total) = after(model, words);
    total + model.end_sentence(&state).log10
}

fn perplexity(model: &LanguageModel, lines: &[String]) -> f32 {
    let tokens: usize = lines.iter().map(|line| line.split_whitespace().count() + 1).sum();
    10f32.powf(-lines.iter().map(|line| sentence(model, line)).sum::<f32>() / tokens as f32)
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

#[track_caller]
fn assert_sums_to_one(built: &Estimate, context: &str) {
    let model = load(built);
    let (state, _) = after(&model, context);
    let predictable = built.model.words.iter().filter(|&word| word != "<s>");
    let total = predictable.map(|word| 10f32.powf(model.score(&state, model.word(word)).log10)).sum();
    assert_near(total, 1.0, 1e-4);
}

fn tarjuma(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tarjuma"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

fn numbers(output: &Output) -> Vec<f32> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn scores_back_off_as_the_arpa_file_says() {
    let model = small_model();
    assert_near(sentence(&model, "a b c"), -0.3 - 0.4 - 0.1 - 1.0, 1e-6);
    assert_near(sentence(&model, "a b a"), -0.3 - 0.4 - (0.0625 + 0.125 + 0.7) - (0.25 + 1.0), 1e-6);
    assert_near(sentence(&model, "b c"), -(0.5 + 0.8) - (0.125 + 0.9) - 1.0, 1e-6);
    assert_near(sentence(&model, "zebra c"), -(0.5 + 2.0) - 0.6 - 1.0, 1e-6);
    assert_eq!(model.score(&after(&model, "a b").0, model.word("c")).ngram_length, 3);
    assert_eq!(model.score(&State::default(), model.word("b")).log10, model.unigram(model.word("b")));
    assert_eq!([model.word("zebra"), model.word("<unk>"), model.word("")], [WordId::UNKNOWN; 3]);
}

#[test]
fn states_forget_what_cannot_matter() {
    let model = small_model();
    let state = |words| after(&model, words).0;
    assert_eq!(state("a b c"), State::default());
    assert_eq!(state("a"), state("c a"));
    assert_ne!(state("a b"), state("c b"));
}

#[test]
fn a_tiny_text_gets_fallback_discounts_and_says_so() {
    let built = build(&["a b".into(), "<s> a </s>".into()], &Options::exact(2));
    let fallback = |order| Note::FallbackDiscounts { order };
    assert_eq!(built.notes, [fallback(1), fallback(2), Note::MarkersSkipped { count: 2 }]);
    // `a` and `b` follow one word each, `</s>` two. Half the mass is shared among these and `<unk>`.
    let (a, b, end) = (0.5 / 4.0 + 0.125, 0.5 / 4.0 + 0.125, 1.0 / 4.0 + 0.125);
    let expected: f32 = (0.5 + 0.5 * a) * (0.25 + 0.5 * b) * (0.5 + 0.5 * end);
    assert_near(sentence(&load(&built), "a b"), expected.log10(), 1e-5);
}

#[test]
fn impossible_requests_are_refused() {
    assert!(matches!(from_lines([""; 0], 3), Err(EstimateError::Empty)));
    assert!(matches!(from_lines(["a"], 0), Err(EstimateError::Order(0))));
    assert!(matches!(from_lines(["a"], 7), Err(EstimateError::Order(7))));
    let too_small = estimate(["a"].into_iter().collect(), &Options::within(3, 10));
    assert!(matches!(too_small, Err(EstimateError::BudgetTooSmall { .. })));
}

#[test]
fn a_budget_is_filled_and_more_space_predicts_better() {
    let (training, held_out) = (text(4000, 1), text(500, 2));
    // Perplexities compare only over one vocabulary, so take one that fits the smallest budget.
    let common_words = |options| Options { min_word_count: Some(20), ..options };
    let unpruned = build(&training, &common_words(Options::exact(3)));
    let perplexities = [3_100, 4_000, 10_000].map(|budget| {
        let options = common_words(Options::within(3, budget));
        let built = build(&training, &options);
        let bytes = built.to_binary();
        assert!((budget * 95 / 100..=budget).contains(&bytes.len()), "{} of {budget}", bytes.len());
        assert_eq!(built.model.words.len(), unpruned.model.words.len());
        assert_eq!(bytes, build(&training, &options).to_binary());
        perplexity(&load(&built), &held_out)
    });
    assert!(perplexities.is_sorted_by(|a, b| a > b), "{perplexities:?}");
    assert!(perplexities[2] < 1.05 * perplexity(&load(&unpruned), &held_out));
}

#[test]
fn a_model_pruned_to_a_budget_still_sums_to_one() {
    let training = text(4000, 1);
    let built = build(&training, &Options { max_bytes: Some(60_000), ..Options::exact(4) });
    assert!(built.to_binary().len() <= 60_000);
    training[..10].iter().for_each(|context| assert_sums_to_one(&built, context));
}

#[test]
fn a_pruned_vocabulary_is_the_words_seen_twice() {
    let training = text(4000, 1);
    let model = load(&build(&training, &Options::within(3, 20_000)));
    let mut seen = HashSet::new();
    let twice: HashSet<_> =
        training.iter().flat_map(|line| line.split(' ')).filter(|&word| !seen.insert(word)).collect();
    assert!(twice.len() < seen.len());
    for word in seen {
        assert_eq!(model.word(word) != WordId::UNKNOWN, twice.contains(word), "{word}");
        assert!(model.unigram(model.word(word)) >= model.unigram(WordId::UNKNOWN));
    }
    assert!((0..100_000).all(|number| model.word(&format!("x{number}")) == WordId::UNKNOWN));
}

#[test]
fn embedded_bytes_need_no_alignment() {
    let built = build(&text(50, 1), &Options::exact(3));
    for offset in 0..8 {
        let bytes = [vec![0; offset], built.to_binary()].concat().leak();
        let model = LanguageModel::from_static(&bytes[offset..]).unwrap();
        assert_eq!(sentence(&model, "w1 w7 w0"), sentence(&load(&built), "w1 w7 w0"));
    }
}

#[test]
fn every_cut_and_every_damaged_byte_is_caught() {
    for options in [Options::exact(3), Options::within(3, 1000)] {
        let bytes = build(&text(2, 1), &options).to_binary();
        for at in 0..bytes.len() {
            assert!(LanguageModel::from_static(bytes[..at].to_vec().leak()).is_err());
            let mut damaged = bytes.clone();
            damaged[at] ^= 1 << (at % 8);
            assert!(LanguageModel::from_bytes(damaged.clone()).is_err());
            // With no checksum the damage may pass, but must do no more than change scores.
            if let Ok(model) = LanguageModel::from_static(damaged.leak()) {
                assert!(model.end_sentence(&after(&model, "w0 w1 w7").0).ngram_length <= 3);
            }
        }
    }
}

#[test]
fn arpa_errors_name_the_line() {
    for (from, to, expected) in [
        ("\\data\\", "data", "m.arpa is neither"),
        ("ngram 2=3", "ngram 3=3", "m.arpa:4: expected `ngram 2=COUNT`"),
        ("ngram 2=3", "ngram 2=99999999999", "m.arpa:20: the header promises 99999999999 2-grams"),
        ("-0.9\tc", "0.9\tc", "m.arpa:13: `0.9` is not a log10 probability"),
        ("-0.25", "nan", "m.arpa:11: `nan` is not a back-off weight"),
        ("-1\t</s>", "-1\td", "m.arpa:15: `</s>` is not among the 1-grams"),
        ("<unk> c", "a b", "m.arpa:18: this n-gram is listed twice"),
        ("a b c", "a b d", "m.arpa:21: `d` is not among the 1-grams"),
        ("a b c", "a b", "m.arpa:21: expected a log10 probability, 3 word(s)"),
        ("\\end\\\n", "", "m.arpa:22: the file ends before"),
    ] {
        let message = read_arpa(SMALL_ARPA.replace(from, to)).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn arpa_reads_the_same_however_it_was_saved() {
    let saved = format!("\u{feff}A comment{}", SMALL_ARPA.replace('\t', "  ").replace('\n', " \r\n\r\n"));
    assert_eq!(read_arpa(saved).unwrap(), read_arpa(SMALL_ARPA).unwrap());
}

#[test]
fn commands_agree_across_arpa_gzip_and_binary() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, lines) = (folder.path(), text(200, 1));
    std::fs::write(folder.join("text"), lines.join("\n") + "\n\n").unwrap();
    for model in ["m.arpa", "m.bin"] {
        assert!(numbers(&tarjuma(folder, &format!("lm build text --order 4 -o {model}"))).is_empty());
    }
    let mut gzip =
        GzEncoder::new(std::fs::File::create(folder.join("m.arpa.gz")).unwrap(), Default::default());
    gzip.write_all(&std::fs::read(folder.join("m.arpa")).unwrap()).unwrap();
    gzip.finish().unwrap();

    let scores = numbers(&tarjuma(folder, "lm score m.bin text"));
    assert_eq!(scores.len(), lines.len() + 1);
    assert_near(scores[0], sentence(&LanguageModel::open(&folder.join("m.bin")).unwrap(), &lines[0]), 1e-4);
    assert_eq!(scores, numbers(&tarjuma(folder, "lm score m.arpa text")));
    assert_eq!(scores, numbers(&tarjuma(folder, "lm score m.arpa.gz text")));
    assert_eq!(tarjuma(folder, "lm score text text").status.code(), Some(1));
    assert_eq!(tarjuma(folder, "lm build text --order 7 -o m.bin").status.code(), Some(2));
}

#[test]
fn scores_equal_those_of_an_lmplz_model() {
    if Command::new("lmplz").arg("--help").output().is_err() {
        return eprintln!("skipped: KenLM's lmplz is not on the PATH");
    }
    let folder = tempfile::tempdir().unwrap();
    let (folder, training) = (folder.path(), text(4000, 1));
    std::fs::write(folder.join("text"), training.join("\n") + "\nw0 w1 novelty\n").unwrap();
    for order in 1..=6 {
        let arguments = format!("-o {order} -S 100M -T . --discount_fallback --text text --arpa theirs.arpa");
        assert!(
            Command::new("lmplz")
                .current_dir(folder)
                .args(arguments.split(' '))
                .output()
                .unwrap()
                .status
                .success()
        );
        numbers(&tarjuma(folder, &format!("lm build text --order {order} -o ours.bin")));
        let [theirs, ours] =
            ["theirs.arpa", "ours.bin"].map(|name| LanguageModel::open(&folder.join(name)).unwrap());
        for line in text(200, 2).iter().chain(&training[..200]) {
            assert_near(sentence(&ours, line), sentence(&theirs, line), 0.01);
        }
    }
}

fn lines() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec("([a-e] ){0,8}", 1..20)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_context_sums_to_one(lines in lines(), order in 1..=6usize, min_count in 1..4u32, min_words in 1..9u32) {
        let built = build(&lines, &Options { min_count, min_word_count: Some(min_words), ..Options::exact(order) });
        for context in ["", "zebra", "a b", &lines[0]] {
            assert_sums_to_one(&built, context);
        }
    }

    #[test]
    fn arpa_round_trips(lines in lines(), order in 1..=6usize, min_count in 1..3u32) {
        let model = build(&lines, &Options { min_count, ..Options::exact(order) }).model;
        let mut written = Vec::new();
        arpa::write(&model, &mut written).unwrap();
        prop_assert_eq!(read_arpa(written).unwrap(), model);
    }

    #[test]
    fn whole_sentences_score_as_their_words_do(lines in lines(), order in 1..=6usize, other in "([a-f] ){0,9}") {
        let model = from_lines(&lines, order).unwrap();
        let mut scorer = SentenceScorer::new(&model);
        for batch in [lines.clone(), vec![other]] {
            batch.iter().for_each(|line| scorer.push(line.split_whitespace()));
            let scores: Vec<_> = scorer.drain().collect();
            prop_assert_eq!(scores.len(), batch.len());
            for (score, line) in scores.iter().zip(&batch) {
                assert_near(score.log10 as f32, sentence(&model, line), 1e-4);
            }
        }
    }

    #[test]
    fn a_mangled_arpa_file_is_refused_or_usable(at in 0..SMALL_ARPA.len(), cut in 0..12usize, junk in "[-0-9a-c \n\\\\]{0,3}") {
        let mangled = [&SMALL_ARPA[..at], &junk, SMALL_ARPA.get(at + cut..).unwrap_or("")].concat();
        match read_arpa(mangled) {
            Ok(model) => {
                let model = LanguageModel::from_bytes(to_binary(&model, Precision::Exact)).unwrap();
                prop_assert!(sentence(&model, "a b c zebra").is_finite());
            }
            Err(message) => prop_assert!(message.starts_with("m.arpa")),
        }
    }
}
