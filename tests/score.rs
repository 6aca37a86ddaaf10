//! The metrics and `tarjuma score`. Figures for BLEU, chrF and TER come from sacreBLEU 2.6.0.

use std::fs::{self, File};
use std::process::{Command, Output};

use tarjuma::eval::metrics::{
    BleuReference, BleuStats, ChrfReference, Corpus, MeteorStage, sentence_bleu, sentence_chrf_plus_plus,
    sentence_meteor, sentence_ter,
};

const REFERENCES: [&str; 6] = [
    "The minister paid Rs. 1,250.50 (in cash) on 3-4 May.",
    "मैं कल अपने घर जा रहा हूँ।",
    "",
    "ذهب الولد إلى المدرسة صباحا.",
    "ஆம்",
    "Nothing came of it.",
];
const HYPOTHESES: [&str; 6] = [
    "On 3-4 May the minister paid Rs. 1,250.50 in cash.",
    "मैं\u{a0}अपने  घर कल जा रहा हूँ।\t",
    "stray words",
    "الولد ذهب إلى المدرسة.",
    "ஆம், சரி தான்",
    "",
];

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-4, "got {actual}, expected {expected}");
}

/// Runs in a folder that holds the files `ref` and `hyp`, with `hyp` also on standard input.
fn score(reference: &str, hypothesis: &str, arguments: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ref"), reference).unwrap();
    fs::write(folder.path().join("hyp"), hypothesis).unwrap();
    Command::new(env!("CARGO_BIN_EXE_tarjuma"))
        .current_dir(&folder)
        .stdin(File::open(folder.path().join("hyp")).unwrap())
        .arg("score")
        .args(arguments)
        .output()
        .unwrap()
}

#[test]
fn json_has_every_metric_and_agrees_with_sacrebleu() {
    let output = score(&REFERENCES.join("\n"), &(HYPOTHESES.join("\n") + "\n"), &["ref", "hyp", "--json"]);
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    for (key, expected) in [("bleu", 32.2724), ("chrf", 58.7818), ("chrf++", 57.7771), ("ter", 66.6667)] {
        assert_close(json[key].as_f64().unwrap(), expected);
    }
    for key in ["meteor", "nist", "precision", "recall", "length_ratio"] {
        assert!(json[key].as_f64().unwrap() > 0.0, "{key}");
    }
    assert_eq!(json["meteor_stages"], serde_json::json!(["exact"]));
}

#[test]
fn sentence_scores_agree_with_sacrebleu() {
    let expected = [
        [42.8931, 72.1981, 50.0],
        [33.437, 66.3627, 14.2857],
        [0.0, 0.0, 100.0],
        [21.9946, 53.0839, 60.0],
        [15.9736, 56.837, 300.0],
        [0.0, 0.0, 100.0],
    ];
    for ((reference, hypothesis), [bleu, chrf, ter]) in REFERENCES.into_iter().zip(HYPOTHESES).zip(expected) {
        assert_close(sentence_bleu(reference, hypothesis), bleu);
        assert_close(sentence_chrf_plus_plus(reference, hypothesis), chrf);
        assert_close(sentence_ter(reference, hypothesis), ter);
    }
    assert_close(sentence_bleu("a b c", "a b"), 60.6531);
    assert_eq!(BleuReference::new("a b c").stats("a b").score(), 0.0);
}

#[test]
fn ter_agrees_with_sacrebleu_at_the_limits_of_its_search() {
    let line = |words: u32, stride: u32, kinds: u32| -> String {
        (0..words).map(|at| format!("{} ", (at * at * stride + at) / 3 % kinds)).collect()
    };
    for (reference_words, hypothesis_words, kinds, edits) in [
        (20, 24, 5, 12),
        (40, 35, 11, 27),
        (60, 60, 23, 51),
        (90, 30, 37, 76),
        (30, 90, 37, 78),
        (120, 2, 7, 118),
        (150, 140, 7, 94),
    ] {
        let ter = sentence_ter(&line(reference_words, 2, kinds), &line(hypothesis_words, 5, kinds));
        assert_close(ter, f64::from(100 * edits) / f64::from(reference_words));
    }
}

#[test]
fn sentence_statistics_add_up_to_the_corpus() {
    let corpus = Corpus::new(&REFERENCES, &HYPOTHESES).unwrap();
    let (mut bleu, mut chrf) = (corpus.bleu(), corpus.chrf());
    for (reference, hypothesis) in REFERENCES.into_iter().zip(HYPOTHESES) {
        bleu -= BleuReference::new(reference).stats(hypothesis);
        let prepared = ChrfReference::new(reference);
        chrf += prepared.stats(reference) - prepared.stats(hypothesis);
    }
    assert_eq!(bleu, BleuStats::default());
    assert_close(chrf.score(), 100.0);
}

#[test]
fn precision_recall_and_length_count_what_they_say() {
    let scores = Corpus::new(&["é b c d e"], &["é é b x "]).unwrap().scores(None);
    assert_close(scores.precision, 50.0);
    assert_close(scores.recall, 40.0);
    assert_close(scores.length_ratio, 7.0 / 9.0);
}

#[test]
fn nist_weighs_ngrams_by_information_and_halves_at_two_thirds() {
    // Of six words, `a` is two and each other is one; `b` follows `a` half the time.
    let nist = Corpus::new(&["a b c", "a d e"], &["A b", "e x"]).unwrap().nist();
    let unigrams = (3.0_f64.log2() + 2.0 * 6.0_f64.log2()) / 4.0;
    assert_close(nist, (unigrams + 1.0 / 2.0) * 0.5);
}

#[test]
fn meteor_charges_for_chunks_and_favours_recall() {
    // Six matches in three chunks, whichever `the` is left over.
    let meteor = sentence_meteor("the rain then fell on the hills", "The rain fell on the the hills", None);
    assert_close(meteor, 100.0 * 6.0 / 7.0 * (1.0 - 0.5 * (3.0_f64 / 6.0).powi(3)));
    assert_close(sentence_meteor("a b c d", "a b", None), 100.0 * 5.0 / 9.5 * (1.0 - 0.5 / 8.0));
}

#[test]
fn meteor_matches_stems_only_after_exact_words() {
    let stemmer = |word: &str| word.strip_suffix('s').map(str::to_owned);
    let corpus = Corpus::new(&["dogs bark"], &["dog barks"]).unwrap();
    assert_eq!(corpus.meteor(None), 0.0);
    let scores = corpus.scores(Some(&stemmer));
    assert_close(scores.meteor, 93.75);
    assert_eq!(scores.meteor_stages, [MeteorStage::Exact, MeteorStage::Stem]);
    assert_close(sentence_meteor("dog dogs", "dogs dog", Some(&stemmer)), 50.0);
}

#[test]
fn a_very_long_line_is_scored() {
    let (reference, hypothesis) = (["a b c d e ".repeat(4000)], ["a b c d e ".repeat(3999)]);
    let scores = Corpus::new(&reference, &hypothesis).unwrap().scores(None);
    assert_close(scores.ter, 100.0 * 5.0 / 20_000.0);
    assert!(scores.bleu > 99.9 && scores.chrf > 99.9 && scores.meteor > 99.9, "{scores:?}");
}

#[test]
fn blank_lines_alone_score_zero() {
    let json = serde_json::to_value(Corpus::new(&[""], &[" "]).unwrap().scores(None)).unwrap();
    for key in ["bleu", "chrf", "chrf++", "ter", "meteor", "nist", "precision", "recall", "length_ratio"] {
        assert_eq!(json[key], 0.0, "{key}");
    }
}

#[test]
fn files_as_people_save_them_and_standard_input_score_like_clean_files() {
    let clean = score("a b c d\n\ne f\n", "a b c d\n\ne g\n", &["ref", "hyp"]);
    let saved = score("\u{feff}a b c d\r\n\r\ne f\r\n\r\n \r\n", "a b c d\n\ne g", &["ref"]);
    let table = String::from_utf8(clean.stdout).unwrap();
    assert!(table.contains("Word recall     83.33") && table.contains("exact matches only"), "{table}");
    assert_eq!(String::from_utf8(saved.stdout).unwrap(), table);
}

#[test]
fn unequal_and_empty_files_are_refused() {
    for (reference, hypothesis, cause) in [
        ("a\nb\nc\n", "a\nb\n", "3 in the reference, 2 in the translation"),
        ("a\n", "a\n\nb\n", "1 in the reference, 3 in the translation"),
        ("", "", "no lines to score"),
    ] {
        let output = score(reference, hypothesis, &["ref", "hyp"]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("cannot score hyp against ref") && message.contains(cause), "{message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    }
}
