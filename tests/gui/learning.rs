//! Training, learned options and strategies.

use std::time::{Duration, Instant};

use egui::{Key, Modifiers};
use tarjuma::eval::metrics::{sentence_bleu, sentence_chrf_plus_plus};
use tarjuma::pipeline::Strategy;
use tarjuma::pipeline::trace::LearnedRef;

use crate::Desk;
use crate::driver::{CTRL, Window};

const SENTENCE: &str = "شريت طوموبيل زوينة";
/// Made-up words, which only training can teach.
const NOUNS: [(&str, &str); 4] = [("زقلوم", "كتاب"), ("فرطوخ", "قلم"), ("بعزوق", "جبل"), ("خنفوج", "نهر")];
const VERBS: [(&str, &str); 4] = [("شفت", "رأيت"), ("بغيت", "أريد"), ("لقيت", "وجدت"), ("نسيت", "نسيت")];
const ADVERBS: [(&str, &str); 4] = [("دابا", "الآن"), ("البارح", "أمس"), ("تما", "هناك"), ("هنا", "هنا")];

fn corpus() -> Vec<[String; 2]> {
    let mut pairs = Vec::new();
    for noun in NOUNS {
        for verb in VERBS {
            pairs.extend(
                ADVERBS.map(|adverb| {
                    [[verb.0, noun.0, adverb.0].join(" "), [verb.1, noun.1, adverb.1].join(" ")]
                }),
            );
        }
    }
    pairs
}

impl Desk {
    fn write(&self, name: &str, lines: impl Iterator<Item = String>) -> String {
        std::fs::write(self.path(name), lines.collect::<Vec<_>>().join("\n")).unwrap();
        self.path(name).display().to_string()
    }

    fn table(&self) -> String {
        self.write("corpus.tsv", corpus().iter().map(|pair| pair.join("\t")))
    }

    fn learned(&self, source: &str) -> Vec<LearnedRef> {
        let trace = self.saved().translator().unwrap().worker().trace(source, 1);
        trace.best().words.iter().filter_map(|word| word.learned.clone()).collect()
    }
}

impl Window {
    fn train_on(&mut self, table: &str) {
        self.menu("Tools", "Train");
        self.fill("File: Parallel text", table);
        self.click("Train");
    }

    fn await_training(&mut self) {
        let start = Instant::now();
        while self.shows("Cancel training") {
            assert!(start.elapsed() < Duration::from_secs(120), "training never ended");
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
        }
        self.settle();
    }
}

#[test]
fn training_takes_effect_at_once_and_its_options_can_be_banned_or_adopted() {
    let (source, target) = NOUNS[0];
    let (desk, mut window) = Desk::with(&[source]);
    assert!(!window.translation().contains(target));
    window.train_on(&desk.table());
    window.await_training();
    assert!(window.shows("Training finished") && window.shows("corpus: 64 pairs"));
    assert_eq!(window.translation(), target);
    let learned = &desk.learned(source)[0];
    assert!(window.shows(&format!("seen {} of {} times", learned.count, learned.source_count)));

    window.click("Ban");
    assert!(window.translation() != target && desk.machine(source) != target);
    window.click("Undo");
    assert_eq!([window.translation(), desk.machine(source)], [target; 2]);

    window.click("Make entry");
    assert!(window.translation() == target && !window.shows("Make entry"));
    let rules = desk.saved().translator().unwrap().with_strategy(Strategy::Rules);
    assert_eq!(rules.worker().translate(source), target);
    window.click("Undo");
    assert!(window.shows("Make entry"));
}

#[test]
fn faulty_training_files_are_explained_and_can_be_corrected() {
    let (desk, mut window) = Desk::with(&[NOUNS[1].0]);
    window.train_on("absent.tsv");
    assert!(window.shows("There is no file"));
    let side = |name, side: usize, count| {
        desk.write(name, corpus().into_iter().take(count).map(|pair| pair[side].clone()))
    };
    window.click("Two files");
    window.fill("File: Sources", &side("sources.txt", 0, 64));
    window.fill("File: Translations", &side("targets.txt", 1, 60));
    window.click("Train");
    window.await_training();
    assert!(window.shows("Training failed") && window.shows("has 64 lines"));
    assert!(!desk.path("work/assets").exists());

    side("targets.txt", 1, 64);
    window.click("Choose the files again…");
    window.click("Train");
    window.await_training();
    assert!(window.shows("Training finished") && window.shows("sources: 64 pairs"));
    assert!((1..=9).any(|rank| window.shows(&format!("Candidate {rank}: {}", NOUNS[1].1))));
}

/// The corpus is a pipe, which holds the trainer until the test writes to it.
#[cfg(unix)]
#[test]
fn translation_goes_on_during_training_and_cancelling_keeps_the_old_models() {
    let (desk, mut window) = Desk::with(&["سلام"]);
    let pipe = desk.path("corpus.tsv");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    window.train_on(&pipe.display().to_string());
    window.fill("Source text", SENTENCE);
    assert_eq!(window.translation(), desk.machine(SENTENCE));
    assert!(window.shows("Progress of this step"));
    window.click("Cancel training");
    desk.table();
    window.await_training();
    assert!(window.shows("Training cancelled") && !desk.path("work/assets").exists());
}

#[test]
fn the_chosen_strategy_translates_and_outlasts_the_window() {
    let source = "ما لقاتش الساروت ديالها";
    let (desk, mut window) = Desk::with(&[source]);
    let expected =
        desk.saved().translator().unwrap().with_strategy(Strategy::Direct).worker().translate(source);
    assert_ne!(window.translation(), expected);
    window.click("Strategy");
    window.click("Direct");
    assert_eq!(window.translation(), expected);
    drop(window);
    assert_eq!(desk.open().translation(), expected);
}

#[test]
fn strategies_are_compared_against_a_confirmed_or_typed_reference() {
    let (desk, mut window) = Desk::with(&[SENTENCE]);
    let translator = desk.saved().translator().unwrap();
    let translate = |strategy| translator.with_strategy(strategy).worker().translate(SENTENCE);
    let texts: Vec<_> = translator.distinct_strategies().map(translate).collect();
    let shows_scores = |window: &Window, reference: &str| {
        texts.iter().all(|text| {
            window.shows(&format!("chrF++ {:.1}", sentence_chrf_plus_plus(reference, text)))
                && window.shows(&format!("BLEU {:.1}", sentence_bleu(reference, text)))
        })
    };
    window.click("Compare");
    for (strategy, text) in translator.distinct_strategies().zip(&texts) {
        assert!(window.shows(&format!("By {strategy}: {text}")), "{strategy}");
    }
    assert!(!window.shows("chrF++"));
    window.press(CTRL, Key::Enter);
    assert!(shows_scores(&window, &texts[0]));
    window.fill("Reference", "اشتريت عربة رائعة");
    assert!(shows_scores(&window, "اشتريت عربة رائعة") && !window.shows("chrF++ 100.0"));
    window.press(Modifiers::NONE, Key::F6);
    assert!(!window.shows("By hybrid"));
}
