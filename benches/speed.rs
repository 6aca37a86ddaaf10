//! The speed of `tarjuma translate` as whole processes, start-up included, with Apertium beside it.
//!
//! `cargo bench --bench speed -- CORPORA`. `TARJUMA_BIN` names another binary. It needs GNU time.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tarjuma::formats::input::Input;
use tempfile::NamedTempFile;

const MOST_WORDS: usize = 200_000;
const RUNS: usize = 3;
const COLD_RUNS: usize = 11;
const SENTENCE_WORDS: std::ops::RangeInclusive<usize> = 10..=20;

struct Sample {
    name: &'static str,
    pair: &'static str,
    files: &'static [&'static str],
    column: usize,
}

const OURS: [Sample; 3] = [
    Sample {
        name: "Arabic script",
        pair: "ary-arb",
        files: &[
            "mono/ary/wikipedia-darnercorp.txt.gz",
            "mono/ary/afrisenti.txt.gz",
            "mono/ary/nllb-seed.txt.gz",
        ],
        column: 0,
    },
    Sample { name: "Arabizi", pair: "ary-arb", files: &["ary-eng/parallel/doda-arabizi.tsv.gz"], column: 0 },
    Sample {
        name: "Devanagari",
        pair: "hne-hin",
        files: &["mono/hne/nllb-seed.txt.gz", "mono/hne/kde.txt.gz"],
        column: 0,
    },
];
const PEER: Sample = Sample {
    name: "Apertium",
    pair: "urd-hin",
    files: &["eng-urd/parallel/joshua-wikipedia.tsv.gz"],
    column: 1,
};

struct Text {
    file: NamedTempFile,
    lines: usize,
    words: usize,
}

impl Text {
    fn of(lines: &[String]) -> Result<Self> {
        let file = NamedTempFile::new()?;
        fs::write(&file, lines.join("\n") + "\n")?;
        Ok(Self { file, lines: lines.len(), words: lines.iter().map(|line| word_count(line)).sum() })
    }
}

fn word_count(line: &str) -> usize {
    line.split_whitespace().count()
}

impl Sample {
    /// The whole text, with no line repeated, and one sentence of it.
    fn read(&self, corpora: &Path) -> Result<(Text, Text)> {
        let (mut lines, mut seen, mut words) = (Vec::new(), HashSet::new(), 0);
        for file in self.files {
            for line in Input::open(Some(&corpora.join(file)))? {
                let line = line?.split('\t').nth(self.column).unwrap_or_default().trim().to_owned();
                if words < MOST_WORDS && !line.is_empty() && seen.insert(line.clone()) {
                    words += word_count(&line);
                    lines.push(line);
                }
            }
        }
        let sentence = lines.iter().position(|line| SENTENCE_WORDS.contains(&word_count(line)));
        let sentence =
            sentence.with_context(|| format!("the {} text has no ordinary sentence", self.name))?;
        Ok((Text::of(&lines)?, Text::of(&lines[sentence..=sentence])?))
    }
}

#[derive(Clone, Copy)]
struct Usage {
    wall_seconds: f64,
    cpu_seconds: f64,
    /// Of the largest process.
    peak_megabytes: f64,
}

fn run(command: &[&str], text: &Text) -> Result<Usage> {
    let (report, start) = (NamedTempFile::new()?, Instant::now());
    let output = Command::new("time")
        .args(["-f", "%U %S %M", "-o"])
        .arg(report.path())
        .args(command)
        .stdin(text.file.reopen()?)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run GNU time; install it")?;
    let wall_seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?} failed");
    let lines = memchr::memchr_iter(b'\n', &output.stdout).count();
    ensure!(lines == text.lines, "{command:?} wrote {lines} lines for {}", text.lines);
    let figures =
        fs::read_to_string(&report)?.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [user, system, kibibytes] = figures[..] else { anyhow::bail!("this `time` is not GNU time") };
    Ok(Usage { wall_seconds, cpu_seconds: user + system, peak_megabytes: kibibytes * 1024.0 / 1e6 })
}

/// Each figure's median over several runs.
fn measure(command: &[&str], text: &Text, runs: usize) -> Result<Usage> {
    let usages = (0..runs).map(|_| run(command, text)).collect::<Result<Vec<_>>>()?;
    let median = |figure: fn(&Usage) -> f64| {
        *usages.iter().map(figure).collect::<Vec<_>>().select_nth_unstable_by(runs / 2, f64::total_cmp).1
    };
    Ok(Usage {
        wall_seconds: median(|usage| usage.wall_seconds),
        cpu_seconds: median(|usage| usage.cpu_seconds),
        peak_megabytes: median(|usage| usage.peak_megabytes),
    })
}

fn print_row(sample: &Sample, corpora: &Path, command: &[&str], has_threads: bool) -> Result<()> {
    let (text, sentence) = sample.read(corpora)?;
    let on = |threads| measure(&[command, &["--threads", threads]].concat(), &text, RUNS);
    let one = if has_threads { on("1")? } else { measure(command, &text, RUNS)? };
    let two = has_threads.then(|| on("2")).transpose()?;
    println!(
        "| {} | {} | {} | {:.0} | {:.0} | {:.0} | {} |",
        sample.pair,
        sample.name,
        text.words,
        text.words as f64 / one.cpu_seconds,
        one.peak_megabytes.max(two.unwrap_or(one).peak_megabytes),
        1000.0 * measure(command, &sentence, COLD_RUNS)?.wall_seconds,
        two.map(|two| format!("{:.2}", one.wall_seconds / two.wall_seconds)).unwrap_or_default(),
    );
    Ok(())
}

fn main() -> Result<()> {
    // Cargo adds `--bench`, and `cargo test --all-targets` runs this with no folder.
    let Some(corpora) = env::args().skip(1).find(|argument| !argument.starts_with('-')).map(PathBuf::from)
    else {
        eprintln!("nothing measured; run: cargo bench --bench speed -- CORPORA");
        return Ok(());
    };
    let binary = env::var("TARJUMA_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_tarjuma").into());
    println!(
        "| Pair | Text | Words | Words a CPU-second | Peak MB | One sentence, ms | Two threads against one |"
    );
    println!("|---|---|---|---|---|---|---|");
    for sample in &OURS {
        print_row(sample, &corpora, &[&binary, "translate", sample.pair], true)?;
    }
    let modes = Command::new("apertium").arg("-l").output();
    if modes.is_ok_and(|modes| {
        String::from_utf8_lossy(&modes.stdout).split_whitespace().any(|mode| mode == PEER.pair)
    }) {
        print_row(&PEER, &corpora, &["apertium", "-u", PEER.pair], false)
    } else {
        eprintln!("Apertium's {} is not installed, so it has no row", PEER.pair);
        Ok(())
    }
}
