//! The times of a fuzzy look-up in a large memory, of a completion, and of learning.
//!
//! `cargo bench --bench memory -- CORPORA [UNITS]`. The memory has 500,000 units unless told otherwise: the
//! sentences of `eng-hin/parallel`, and then as many as it takes that are each the halves of two of those.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tarjuma::memory::{Memory, Side, Unit};
use tarjuma::project::Data;
use tarjuma::train::corpora::{ParallelCorpus, TextPair, files};

const UNITS: usize = 500_000;
const QUERIES: usize = 200;
/// Shorter units would make look-ups quicker than a real memory's.
const LEAST_WORDS: usize = 8;

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with("--"));
    let Some(corpora) = args.next().map(|folder| PathBuf::from(folder).join("eng-hin")) else {
        println!("skipped: name the folder of corpora");
        return Ok(());
    };
    let count = args.next().map_or(Ok(UNITS), |count| count.parse()).context("UNITS is a number")?;
    let translator = Data::Embedded.translator(&Data::Embedded.library()?, "eng-hin", None)?;
    let mut pairs = Vec::new();
    for file in files(&corpora.join("parallel"))? {
        pairs.extend(ParallelCorpus::read(&file)?.pairs);
    }
    pairs.retain(|pair| pair.source.split(' ').count() >= LEAST_WORDS);
    let mut random = fastrand::Rng::with_seed(1);
    random.shuffle(&mut pairs);
    pairs.truncate(count);
    let real = pairs.len();
    let mut spliced = |pairs: &[TextPair]| {
        let [first, second] = [0; 2].map(|_| &pairs[random.usize(..real)]);
        TextPair {
            source: splice(&first.source, &second.source),
            target: splice(&first.target, &second.target),
        }
    };
    while pairs.len() < count {
        pairs.push(spliced(&pairs));
    }
    let near: Vec<_> = (0..QUERIES).map(|_| spliced(&pairs).source).collect();
    let news = ParallelCorpus::read(&corpora.join("tune/ntrex.tsv"))?.pairs;
    let sample = || news.iter().take(QUERIES.min(count));

    println!("| {count} units, {real} of them real | Median, ms | Slowest, ms |\n|---|---|---|");
    let mut memory = Memory::new(translator.pair());
    let units = pairs.iter().map(|pair| Unit::from_typed((&pair.source, &pair.target))).collect();
    time("Indexing", [units], |units| memory.add_file("bench", units));
    time("Five matches for a sentence of news", sample(), |pair| memory.matches(&pair.source, 5));
    time("Five matches for a sentence like the memory's", &near, |source| memory.matches(source, 5));
    let phrases = sample().map(|pair| pair.source.split(' ').skip(1).take(2).collect::<Vec<_>>().join(" "));
    time("Concordance of two words", phrases, |phrase| memory.concordance(&phrase, Side::Source, 100));

    let confirmed: Vec<_> = sample().map(|pair| (pair.source.as_str(), pair.target.as_str())).collect();
    let mut taught = translator.clone();
    time(&format!("Learning {} segments on opening", confirmed.len()), [&confirmed], |all| {
        taught = translator.having_learned(all);
    });
    let later = || news.iter().rev().take(QUERIES.min(count));
    time("Learning one more", later(), |pair| {
        taught.having_learned(&[&confirmed[..], &[(&pair.source, &pair.target)]].concat())
    });
    // Each has a new worker, as in the window. The prefix is half the reference, and may end inside a word.
    time("Completion, with the memory", later(), |pair| {
        let prefix = &pair.target[..pair.target.floor_char_boundary(pair.target.len() / 2)];
        memory.complete(&pair.source, prefix, &mut taught.worker())
    });
    Ok(())
}

fn splice(first: &str, second: &str) -> String {
    let [first, second] = [first, second].map(|text| text.split(' ').collect::<Vec<_>>());
    [&first[..first.len() / 2], &second[second.len() / 2..]].concat().join(" ")
}

fn time<T, R>(name: &str, inputs: impl IntoIterator<Item = T>, mut run: impl FnMut(T) -> R) {
    let timed = |input| {
        let start = Instant::now();
        std::hint::black_box(run(input));
        start.elapsed()
    };
    let mut times: Vec<Duration> = inputs.into_iter().map(timed).collect();
    times.sort();
    let [median, slowest] =
        [times.len() / 2, times.len() - 1].map(|place| times[place].as_secs_f64() * 1000.0);
    println!("| {name} | {median:.1} | {slowest:.1} |");
}
