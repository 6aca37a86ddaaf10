//! `tarjuma lm` beside KenLM, and `tarjuma score` beside sacreBLEU.

use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use crate::process::{Job, is_installed, measure, run};
use crate::text::{Sample, Text};

const RUNS: usize = 3;
const ORDER: &str = "5";

const ARABIC: Sample = Sample { files: &["mono/arb/wikipedia.txt.gz"], column: 0, most_words: 4_000_000 };
/// A language model is queried with text that it was not built from, and with text that it was.
const OTHER_ARABIC: Sample = Sample { files: &["mono/arb/wikipedia-long.txt.gz"], ..ARABIC };
const ENGLISH: Sample =
    Sample { files: &["eng-hin/parallel/mann-ki-baat.tsv.gz"], column: 0, most_words: 30_000 };
const HINDI: Sample = Sample { column: 1, most_words: usize::MAX, ..ENGLISH };

fn print_heading() {
    println!("| Job | Words | CPU seconds | Peer | CPU seconds | Against the peer |");
    println!("|---|---|---|---|---|---|");
}

fn print_row(name: &str, ours: Job, peer: Job) -> Result<()> {
    let (words, peer_name) = (ours.1.words(), peer.0[0]);
    let usages = measure(&[ours, peer], RUNS)?;
    let [ours, peer] = [0, 1].map(|job| usages[job].cpu_seconds);
    println!("| {name} | {words} | {ours:.2} | `{peer_name}` | {peer:.2} | {:.1}× |", peer / ours);
    Ok(())
}

pub fn print_lm(binary: &str, corpora: &Path) -> Result<()> {
    if !["lmplz", "build_binary", "query"].into_iter().all(is_installed) {
        return Ok(());
    }
    let (text, other, folder) = (ARABIC.read(corpora)?, OTHER_ARABIC.read(corpora)?, TempDir::new()?);
    let [arpa, their_arpa, model, probing] = ["ours.arpa", "theirs.arpa", "ours.lm", "theirs.probing"]
        .map(|name| folder.path().join(name).display().to_string());
    let build = |output| (vec![binary, "lm", "build", "--order", ORDER, "-o", output], &text);
    let lmplz = || (vec!["lmplz", "-o", ORDER, "-S", "2G", "--arpa", &their_arpa], &text);
    print_heading();
    print_row("`lm build`, as ARPA", build(&arpa), lmplz())?;
    print_row("`lm build`, in binary", build(&model), lmplz())?;
    run(&(vec!["build_binary", "probing", &their_arpa, &probing], &text))?;
    for (name, text) in [("`lm score`, its own text", &text), ("`lm score`, other text", &other)] {
        let query = vec!["query", "-v", "sentence", &probing];
        print_row(name, (vec![binary, "lm", "score", &model], text), (query, text))?;
    }
    Ok(())
}

pub fn print_score(binary: &str, corpora: &Path) -> Result<()> {
    if !is_installed("sacrebleu") {
        return Ok(());
    }
    let translated = run(&(vec![binary, "translate", "eng-hin"], &ENGLISH.read(corpora)?))?.output;
    let translated = Text::of(translated.lines().map(String::from).collect())?;
    let references = Text::of(HINDI.read(corpora)?.lines[..translated.lines.len()].into())?;
    let sacrebleu = vec!["sacrebleu", references.path()?, "-m", "bleu", "chrf", "ter"];
    print_heading();
    print_row(
        "`score`, all metrics",
        (vec![binary, "score", references.path()?], &translated),
        (sacrebleu, &translated),
    )
}
