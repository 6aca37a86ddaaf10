//! Timing commands in turn, so that a noisy moment falls on all alike.

use std::fs;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::text::Text;

const REPEATS: usize = 10;

/// A command, and what it reads on standard input.
pub type Job<'a> = (Vec<&'a str>, &'a Text);

/// Each figure is a median.
pub struct Usage {
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    /// Of the largest process.
    pub peak_megabytes: f64,
    pub output: String,
}

pub struct Milliseconds {
    pub wall: f64,
    pub cpu: f64,
}

pub fn is_installed(program: &str) -> bool {
    let is_there = Command::new(program).arg("--help").output().is_ok();
    if !is_there {
        eprintln!("{program} is not installed, so it has no row");
    }
    is_there
}

pub fn run((command, text): &Job) -> Result<Usage> {
    let (report, start) = (NamedTempFile::new()?, Instant::now());
    let output = Command::new("time")
        .args(["-f", "%U %S %M", "-o"])
        .arg(report.path())
        .args(command)
        .stdin(text.file.reopen()?)
        .output()
        .context("cannot run GNU time; install it")?;
    let wall_seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let figures =
        fs::read_to_string(&report)?.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [user, system, kibibytes] = figures[..] else { bail!("this `time` is not GNU time") };
    Ok(Usage {
        wall_seconds,
        cpu_seconds: user + system,
        peak_megabytes: kibibytes * 1024.0 / 1e6,
        output: String::from_utf8_lossy(&output.stdout).into(),
    })
}

/// The mean times of commands that are too quick for GNU time to measure one run of.
pub fn measure_quick(jobs: &[Job], runs: usize) -> Result<Vec<Milliseconds>> {
    let script = format!(r#"input=$1; shift; for _ in $(seq {REPEATS}); do "$@" < "$input" || exit; done"#);
    let mut repeated = Vec::new();
    for (command, text) in jobs {
        repeated.push(([&["sh", "-c", &script, "sh", text.path()?], &command[..]].concat(), *text));
    }
    let mean = |seconds: f64| 1000.0 * seconds / REPEATS as f64;
    let each = |usage: Usage| Milliseconds { wall: mean(usage.wall_seconds), cpu: mean(usage.cpu_seconds) };
    Ok(measure(&repeated, runs)?.into_iter().map(each).collect())
}

pub fn measure(jobs: &[Job], runs: usize) -> Result<Vec<Usage>> {
    let rounds: Vec<Vec<Usage>> = (0..runs).map(|_| jobs.iter().map(run).collect()).collect::<Result<_>>()?;
    let of_job = |job: usize| {
        let median = |figure: fn(&Usage) -> f64| {
            let mut figures: Vec<_> = rounds.iter().map(|round| figure(&round[job])).collect();
            *figures.select_nth_unstable_by(runs / 2, f64::total_cmp).1
        };
        Usage {
            wall_seconds: median(|usage| usage.wall_seconds),
            cpu_seconds: median(|usage| usage.cpu_seconds),
            peak_megabytes: median(|usage| usage.peak_megabytes),
            output: rounds[0][job].output.clone(),
        }
    };
    Ok((0..jobs.len()).map(of_job).collect())
}
