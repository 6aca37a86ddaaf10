//! Times the window from a change to the lexicons to the frame that shows its impact:
//! `cargo run --release --example impact_latency PAIR FILE [SEGMENTS]`, where FILE has a source sentence a line.

#[allow(dead_code)]
#[path = "../tests/gui/driver.rs"]
mod driver;

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use cpu_time::ThreadTime;
use driver::Window;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use tarjuma::formats::input::Input;
use tarjuma::grammar::Entry;
use tarjuma::project::{Data, Project, Segment};

const RUNS: usize = 5;
const SEGMENTS: usize = 1000;

/// Writes a file as another program would. Returns the time until its impact shows, and the slowest frame's CPU time.
fn time(window: &mut Window, edit: usize, file: &Path, text: &str) -> anyhow::Result<[Duration; 2]> {
    fs::create_dir_all(file.parent().context("no folder")?)?;
    fs::write(file, text)?;
    let (harness, start) = (&mut window.0, Instant::now());
    harness.input_mut().events.extend([false, true].map(Event::WindowFocused));
    let (mut slowest, mut elapsed, label) = (Duration::ZERO, None, format!("Edit {edit} of {edit}"));
    while elapsed.is_none() || harness.state().is_busy() {
        ensure!(start.elapsed() < Duration::from_secs(120), "the impact never showed");
        let (frame, cpu) = (Instant::now(), ThreadTime::now());
        harness.step();
        std::hint::black_box(harness.ctx.tessellate(harness.output().shapes.clone(), 1.0));
        slowest = slowest.max(cpu.elapsed());
        elapsed = elapsed.or_else(|| harness.query_all_by_label(&label).next().map(|_| start.elapsed()));
        std::thread::sleep(Duration::from_millis(16).saturating_sub(frame.elapsed()));
    }
    Ok([elapsed.unwrap_or_default(), slowest])
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [pair, file, count @ ..] = &arguments[..] else {
        bail!("give a pair, and a file of source sentences")
    };
    let count = count.first().map_or(Ok(SEGMENTS), |count| count.parse())?;
    let (mut seen, mut sources) = (HashSet::new(), Vec::new());
    for line in Input::open(Some(Path::new(file)))? {
        // The first column, if it is parallel text.
        let source = line?.split('\t').next().unwrap_or_default().to_owned();
        sources.extend(seen.insert(source.clone()).then_some(source));
        if sources.len() == count {
            break;
        }
    }
    let home = tempfile::tempdir()?;
    let mut project = Project::create(&home.path().join("work"), pair, Data::Embedded)?;
    *project.segments_mut() = sources.iter().map(Segment::new).collect();
    project.save()?;
    let words: usize = sources.iter().map(|source| source.split_whitespace().count()).sum();
    println!("{pair}: {} segments of {words} words, {} tests", sources.len(), project.suite().tests.len());

    let translator = project.translator()?;
    let uses =
        |entry: &&Entry| sources.iter().filter(|it| it.split(' ').any(|word| word == entry.lemma)).count();
    let nouns = translator.pair().dictionary.entries().filter(|entry| entry.fields.pos == "NOUN");
    // The commonest are homographs of other words.
    let is_only_noun = |entry: &&Entry| {
        translator.pair().source.analyse(&entry.lemma, None).iter().all(|it| it.lexeme.pos == entry.pos)
    };
    let nouns = nouns.filter(|entry| entry.lemma.chars().count() > 3).filter(is_only_noun);
    let noun = &nouns.max_by_key(uses).context("the pair has no noun")?.lemma;
    let edits = [
        ("entry", "dictionary/user.tsv", format!("source\ttarget\tpos\n{noun}\t$RUN\tNOUN\n")),
        (
            "rule",
            "transfer/user.rules",
            "rule mark\n  match adjective(ADJ)\n  write adjective \"$RUN\"\n".into(),
        ),
    ];

    let window = &mut Window::open(home.path(), Some(project.folder()), [1440.0, 900.0]);
    window.press(Modifiers::SHIFT, Key::F9);
    for (kind, (name, file, text)) in edits.into_iter().enumerate() {
        let file = project.folder().join(format!("lexicons/pairs/{pair}/{file}"));
        let runs = (0..RUNS)
            .map(|run| time(window, kind * RUNS + run + 1, &file, &text.replace("$RUN", &run.to_string())));
        let mut times = runs.collect::<anyhow::Result<Vec<_>>>()?;
        times.sort();
        let ([median, _], [slowest, _]) = (times[RUNS / 2], times[RUNS - 1]);
        let frame = times.iter().map(|[_, frame]| *frame).max().unwrap_or_default();
        let shown = window.0.query_all_by_label_contains("This edit").next().context("no impact is shown")?;
        let shown = shown.accesskit_node().label().or(shown.value()).unwrap_or_default();
        println!(
            "  {name:<6} median {median:>8.1?}   slowest {slowest:>8.1?}   slowest frame {frame:>7.1?}   {shown}"
        );
    }
    Ok(())
}
