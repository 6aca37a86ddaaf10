//! What an edit changes, and that skipping texts never hides a change.

use std::sync::Arc;

use tarjuma::eval::batch::Meter;
use tarjuma::eval::impact::{Baseline, Case, Impact, Kind, Series, Shift, Version, differing_words};
use tarjuma::grammar::{Author, SourceFile};
use tarjuma::pipeline::Strategy;
use tarjuma::project::Data;

use crate::support::Toy;

const HEADER: &str = "source;target;pos;features;when;weight;note;status";

fn cases(kind: Kind, texts: &[(&str, Option<&str>)]) -> Vec<Case> {
    let case = |(index, &(source, reference)): (usize, &(&str, Option<&str>))| Case {
        kind,
        index,
        source: source.into(),
        reference: reference.map(Into::into),
    };
    texts.iter().enumerate().map(case).collect()
}

fn edited(version: &Version, path: &str, text: &str) -> Version {
    let mut library = version.library.clone();
    library.insert(path, SourceFile::new(path, text.to_owned(), Author::User));
    Version { translator: version.translator.rebuilt(&library).unwrap().into(), library }
}

fn toy() -> Version {
    let toy = Toy::documented();
    Version { translator: toy.translator().into(), library: toy.0 }
}

fn shifts(impact: &Impact) -> Vec<(usize, Shift)> {
    impact.changes.iter().map(|change| (change.case.index, change.shift)).collect()
}

#[test]
fn changes_are_judged_by_their_references_and_the_scores_follow() {
    let cases = cases(
        Kind::Segment,
        &[("the king", Some("राजा")), ("big dogs", None), ("dog", Some("पिल्ला")), ("the dogs", Some("कुत्ते"))],
    );
    let (before, meter) = (toy(), Meter::default());
    let after = edited(&before, "pairs/eng-hin/dictionary/user.tsv", &format!("{HEADER}\ndog;पिल्ला;NOUN"));
    let mut baseline = Baseline::new(before);
    let entry = baseline.follow(after.clone(), &cases, &meter);
    assert_eq!(shifts(&entry), [(3, Shift::Worse), (2, Shift::Better), (1, Shift::Unjudged)]);
    assert_eq!((&*entry.changes[2].before, &*entry.changes[2].after), ("बड़े कुत्ते", "बड़े पिल्ले"));
    assert_eq!((entry.segments, entry.retranslated), (4, 3));

    let rule = "rule article\n  match article(\"the\")\n  write article\n";
    let rule = baseline.follow(edited(&after, "pairs/eng-hin/transfer/user.rules", rule), &cases, &meter);
    assert_eq!((shifts(&rule)[0], rule.changes.len(), rule.retranslated), ((0, Shift::Worse), 2, 4));

    let series = Series::of(Kind::Segment, &cases, &baseline, &[&entry, &rule]).unwrap();
    let mut first = Baseline::new(toy());
    first.fill(&cases, &meter);
    assert_eq!(series.history[..1], Series::of(Kind::Segment, &cases, &first, &[]).unwrap().history);
    assert!(series.history[2] < series.history[1] && series.bands.iter().sum::<usize>() == 3);
    assert_eq!(Series::of(Kind::Test, &cases, &baseline, &[]), None);
}

#[test]
fn tests_run_under_the_default_strategy_and_segments_under_the_chosen_one() {
    let cases = [Kind::Test, Kind::Segment].map(|kind| cases(kind, &[("the dogs", None)]).remove(0));
    let (usual, meter) = (toy(), Meter::default());
    let mut baseline = Baseline::new(usual.clone());
    baseline.fill(&cases, &meter);
    let translator = Arc::new(usual.translator.with_strategy(Strategy::Statistical));
    let mut baseline = baseline.moved_to(Version { translator, ..usual });
    baseline.fill(&cases, &meter);
    assert_eq!(cases.each_ref().map(|case| &**baseline.translation(case).unwrap()), ["कुत्ते", "the dogs"]);
}

/// Adds each row in turn and then takes all away, comparing each impact with a translation of everything.
fn check_skipping(pair: &str, sources: &[&str], rows: &[&str]) {
    let library = Data::Embedded.library().unwrap();
    let translator = Data::Embedded.translator(&library, pair, None).unwrap().into();
    let (mut version, meter) = (Version { library, translator }, Meter::default());
    let cases = cases(Kind::Segment, &sources.iter().map(|&source| (source, None)).collect::<Vec<_>>());
    let translate = |version: &Version| {
        let mut worker = version.translator.worker();
        sources.iter().map(|source| worker.translate(source)).collect::<Vec<_>>()
    };
    let (mut baseline, mut before) = (Baseline::new(version.clone()), translate(&version));
    for count in (1..=rows.len()).chain([0]) {
        let text = format!("{HEADER}\n{}", rows[..count].join("\n"));
        version = edited(&version, &format!("pairs/{pair}/dictionary/user.tsv"), &text);
        let (impact, after) = (baseline.follow(version.clone(), &cases, &meter), translate(&version));
        let changed: Vec<_> = (0..sources.len()).filter(|&index| before[index] != after[index]).collect();
        assert_eq!(shifts(&impact).iter().map(|shift| shift.0).collect::<Vec<_>>(), changed, "{text}");
        assert!(!changed.is_empty() && impact.retranslated < sources.len(), "{text}");
        before = after;
    }
}

#[test]
fn no_change_is_skipped_in_darija_whatever_the_spelling() {
    let sources = [
        "شريت طوموبيل",
        "chrit tomobil",
        "فالطوموبيل",
        "شفت الطروتينيت",
        "bghit nchri trotinit",
        "السلام عليكم",
        "صباح الخير",
    ];
    check_skipping(
        "ary-arb",
        &sources,
        &["طوموبيل;حنطور;NOUN", "طروتينيت;دراجة;NOUN", "السلام عليكم;أهلا;INTJ"],
    );
}

#[test]
fn no_change_is_skipped_in_parsed_english() {
    let sources =
        ["The children went home.", "Bobbins are cheap.", "He gave it up.", "I saw the blorks.", "It rains."];
    let rows =
        ["child;शिशु;NOUN", "bobbin;फिरकी;NOUN", "give up;त्यागना;VERB", "go;पधारना;VERB", "blork;ढोल;NOUN"];
    check_skipping("eng-hin", &sources, &rows);
}

#[test]
fn only_the_words_that_differ_are_marked() {
    let texts = ["वह बड़े घर में है।", "वह छोटे नए घर में है?"];
    let [old, new] = differing_words(texts);
    assert_eq!(old.iter().map(|span| span.of(texts[0])).collect::<Vec<_>>(), ["बड़े", "।"]);
    assert_eq!(new.iter().map(|span| span.of(texts[1])).collect::<Vec<_>>(), ["छोटे नए", "?"]);
}
