//! The translation memory: its files, its searches and its report.

mod files;

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tarjuma::grammar::Pair;
use tarjuma::memory::{Band, Count, Edits, Memory, Report, ReportRow, Side, Unit};
use tarjuma::project::Data;

static PAIR: LazyLock<Pair> =
    LazyLock::new(|| Pair::compile(&Data::Embedded.library().unwrap(), "eng-hin").unwrap());

fn memory(units: &[(&str, &str)]) -> Memory {
    let mut memory = Memory::new(&PAIR);
    memory.add_file("old.tmx", units.iter().copied().map(Unit::from_typed).collect());
    memory
}

#[test]
fn matches_come_best_first_with_their_differences() {
    let memory = memory(&[
        ("Close the red door at 5.", "क"),
        ("Open the <1>red</1> door at 5.", "ख"),
        ("open the red door at 7!", "ग"),
        ("Something else entirely.", "घ"),
    ]);
    let source = "Open the  red door at 5.";
    let found = memory.with_confirmed(&[("Open the red window at 5.", "ङ")]).matches(source, 9);
    let ranked: Vec<_> = found.iter().map(|it| (it.percent, it.found.unit.target.text())).collect();
    assert_eq!(ranked, [(100, "ख"), (99, "ग"), (83, "ङ"), (83, "क")]);
    let differences = |place: usize| {
        let stored = found[place].found.unit.source.text();
        found[place]
            .differences
            .iter()
            .map(|it| [it.segment.of(source), it.stored.of(stored)])
            .collect::<Vec<_>>()
    };
    assert!(differences(0).is_empty());
    assert_eq!(differences(1), [["Open", "open"], ["5.", "7!"]]);
    assert_eq!((found[2].found.file.as_deref(), found[3].found.file.as_deref()), (None, Some("old.tmx")));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_index_finds_what_a_full_search_does(
        sources in prop::collection::btree_set("[a-d]( [a-d]){0,7}", 1..150),
        query in "[a-e]( [a-e]){0,7}",
    ) {
        let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        let percent = |source: &String| {
            let (a, b) = (words(source), words(&query));
            (100 * (a.len().max(b.len()) - strsim::generic_levenshtein(&a, &b)) / a.len().max(b.len())) as u8
        };
        let mut expected: Vec<_> = sources.iter().map(percent).filter(|&it| it >= 50).collect();
        expected.sort_by(|a, b| b.cmp(a));
        expected.truncate(4);
        let units: Vec<_> = sources.iter().map(|source| (source.as_str(), "क")).collect();
        let found = Memory::new(&PAIR).with_confirmed(&units[1..]).with_confirmed(&units).matches(&query, 4);
        prop_assert_eq!(found.iter().map(|it| it.percent).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_concordance_finds_words_in_a_row_on_either_side() {
    let memory =
        memory(&[("The Red, door of room 12.", "कमरे १२ का लाल दरवाज़ा।"), ("A door, red doors.", "दरवाजे")]);
    let found = |query, side| {
        let hits = memory.concordance(query, side, 9);
        let shown =
            hits.iter().flat_map(|hit| hit.spans.iter().map(|it| it.of(hit.found.unit.side(side).text())));
        shown.map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(found("red door", Side::Source), ["Red, door"]);
    assert_eq!(found("red door*", Side::Source), ["Red, door", "red doors"]);
    assert_eq!(found("*रवाज*", Side::Target), ["दरवाज़ा", "दरवाजे"]);
    assert_eq!(found("कमरे 12", Side::Target), ["कमरे १२"]);
    assert!(found("room 13", Side::Source).is_empty() && found("*", Side::Source).is_empty());
}

#[test]
fn a_report_counts_each_segment_once() {
    let memory = memory(&[("Open the red door.", "क")]).with_confirmed(&[("Hello!", "नमस्ते")]);
    let row = |source, edit| ReportRow { source, edit };
    let rows = [
        row("Open the red door.", Some(("लाल दरवाज़ा खोलो", "लाल दरवाज़ा खोलो"))),
        row("Open the blue door.", Some(("नीला घर खोलो", "नीला दर खोलो ना"))),
        row("Hello!", None),
        row(" Hello!", None),
        row("", None),
    ];
    let report = Report::new(&memory, &rows);
    assert_eq!(report.total, Count { segments: 4, words: 10, characters: 43 });
    let words: Vec<_> =
        report.bands.iter().filter(|it| it.1.segments > 0).map(|it| (it.0, it.1.words)).collect();
    assert_eq!(words, [(Band::Repetitions, 1), (Band::Exact, 4), (Band::From75, 4), (Band::NoMatch, 1)]);
    let Edits { segments, unchanged, words, word_edits, character_edits, .. } = report.edits;
    assert_eq!([segments, unchanged, words, word_edits, character_edits], [2, 1, 7, 2, 3]);
}
