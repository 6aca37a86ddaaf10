//! `tarjuma translate` under the default strategy, beside the nearest of Apertium's pairs.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::process::{Job, is_installed, measure, measure_quick};
use crate::text::{Sample, Text};

const RUNS: usize = 3;

struct Row {
    pair: &'static str,
    text_name: &'static str,
    sample: Sample,
}

const fn row(
    pair: &'static str,
    text_name: &'static str,
    files: &'static [&'static str],
    column: usize,
) -> Row {
    Row { pair, text_name, sample: Sample { files, column, most_words: 200_000 } }
}

const WIKIPEDIA: &[&str] = &["eng-urd/parallel/uqa-wikipedia-mt.tsv.gz"];
const DARIJA: &[&str] =
    &["mono/ary/wikipedia-darnercorp.txt.gz", "mono/ary/afrisenti.txt.gz", "mono/ary/nllb-seed.txt.gz"];

/// Apertium's pair, and ours that are held against it.
const GROUPS: [(Row, [Row; 3]); 2] = [
    (
        row("eng-spa", "Wikipedia", WIKIPEDIA, 0),
        [
            row("eng-hin", "the same", WIKIPEDIA, 0),
            row("eng-urd", "the same", WIKIPEDIA, 0),
            row("eng-tam", "the same", WIKIPEDIA, 0),
        ],
    ),
    (
        row("urd-hin", "the same in Urdu", WIKIPEDIA, 1),
        [
            row("hne-hin", "Wikipedia, software", &["mono/hne/nllb-seed.txt.gz", "mono/hne/kde.txt.gz"], 0),
            row("ary-arb", "Wikipedia, posts", DARIJA, 0),
            row("ary-arb", "Arabizi", &["ary-eng/parallel/doda-arabizi.tsv.gz"], 0),
        ],
    ),
];

pub fn print(binary: &str, corpora: &Path) -> Result<()> {
    let has_peer = is_installed("apertium");
    println!(
        "| Pair | Text | Words | Words a CPU-second | Against Apertium | One sentence: CPU, wall ms | Against Apertium | Two threads against one | Peak MB |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for (peer, ours) in &GROUPS {
        let peer = has_peer.then_some(peer);
        let rows: Vec<_> = ours.iter().chain(peer).collect();
        let texts = rows.iter().map(|row| row.sample.read(corpora)).collect::<Result<Vec<_>>>()?;
        let sentences = texts.iter().map(Text::first_ordinary_sentence).collect::<Result<Vec<_>>>()?;
        let commands = |threads: &[&'static str]| {
            let commands = ours.iter().map(|row| [&[binary, "translate", row.pair], threads].concat());
            commands.chain(peer.map(|peer| vec!["apertium", "-u", peer.pair])).collect::<Vec<_>>()
        };
        let on_one = commands(&["--threads", "1"]).into_iter().zip(&texts);
        let on_two = commands(&["--threads", "2"]).into_iter().zip(&texts).take(ours.len());
        let usages = measure(&on_one.chain(on_two).collect::<Vec<Job>>(), RUNS)?;
        let (one, two) = usages.split_at(rows.len());
        let cold = measure_quick(&commands(&[]).into_iter().zip(&sentences).collect::<Vec<_>>(), RUNS)?;
        let speed = |row: usize| texts[row].words() as f64 / one[row].cpu_seconds;
        for (index, row) in rows.iter().enumerate() {
            let (usage, on_two) = (&one[index], two.get(index));
            ensure!(usage.output.lines().count() == texts[index].lines.len(), "{} lost lines", row.pair);
            ensure!(on_two.is_none_or(|it| it.output == usage.output), "{} differs by threads", row.pair);
            let against = |figure: &dyn Fn(usize) -> f64| match peer.and(on_two) {
                Some(_) => format!("{:.2}×", figure(index) / figure(ours.len())),
                None => String::new(),
            };
            println!(
                "| {}{} | {} | {} | {:.0} | {} | {:.0}, {:.0} | {} | {} | {:.0} |",
                if on_two.is_some() { "" } else { "Apertium " },
                row.pair,
                row.text_name,
                texts[index].words(),
                speed(index),
                against(&speed),
                cold[index].cpu,
                cold[index].wall,
                [against(&|row| cold[row].cpu), against(&|row| cold[row].wall)].join(" "),
                on_two.map(|it| format!("{:.2}×", usage.wall_seconds / it.wall_seconds)).unwrap_or_default(),
                usage.peak_megabytes,
            );
        }
    }
    Ok(())
}
