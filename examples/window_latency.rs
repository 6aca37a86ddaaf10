//! Times the window from a key press to the frame that shows its effect, tessellated but not yet painted:
//! `cargo run --release --example window_latency [ENTRIES [PAIR [EDIT]]]`. With `tour` for EDIT, it times the other
//! actions on a large project.

#[allow(dead_code)]
#[path = "../tests/gui/driver.rs"]
mod driver;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use cpu_time::{ProcessTime, ThreadTime};
use driver::Window;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use tarjuma::grammar::{EntryFields, EntryRow, Status};
use tarjuma::project::{Data, OWN_FILE, Project, RowChange, Segment};

const RUNS: usize = 11;
const REFRESH: Duration = Duration::from_micros(16_667);
const ENTRIES: usize = 50_000;

/// A window on a project whose own dictionary has made-up entries, all in the file that is edited.
struct Bench {
    window: Window,
    /// Whether a frame has been asked for at once.
    is_woken: Arc<AtomicBool>,
    /// A noun of the open segment.
    noun: String,
    /// Two sources of the made-up entries.
    sources: [String; 2],
    /// The names of the target and the source.
    languages: [String; 2],
    /// Only what has this in its name is timed.
    wanted: String,
    /// In the CPU time of the window's thread.
    slowest_frame: Duration,
}

/// By the clock, and in the CPU time of all threads.
type Elapsed = [Duration; 2];

impl Bench {
    fn open(
        home: &Path,
        pair: &str,
        entries: usize,
        segments: usize,
        repeats: usize,
    ) -> anyhow::Result<Self> {
        let mut project = Project::create(&home.join("work"), pair, Data::Embedded)?;
        let translator = project.translator()?;
        let example = project.segments().first().context("the pair has no example")?.source.clone();
        let trace = translator.worker().trace(&example, 1);
        let noun = trace.best().words.iter().find(|word| word.pos == "NOUN" && word.entry.is_some());
        let noun =
            trace.tokens[noun.context("the example has no noun")?.tokens.start].span.of(&example).into();

        // Compounds of built-in words have the lengths and the endings of real ones.
        let built_in = translator.pair().dictionary.entries();
        let words: Vec<_> = built_in
            .filter(|it| it.pos.is_open_class() && !it.is_multiword() && it.target.words.len() == 1)
            .collect();
        let compound = |number: usize| {
            let (first, last) =
                (words[number % words.len()], words[(number / words.len() + number * 7) % words.len()]);
            let (source, target) =
                (format!("{}{}", first.lemma, last.lemma), first.target.text() + &last.target.text());
            EntryFields::from_cells([&source, &target, &last.fields.pos, "", "", "", &last.fields.note])
        };
        let rows =
            (0..entries).map(|number| RowChange::putting(EntryRow::new(compound(number), Status::Plain)));
        project.change_rows(&rows.collect::<Vec<_>>(), OWN_FILE)?;
        let open = Segment::new(vec![&*example; repeats].join(" "));
        *project.segments_mut() = [open]
            .into_iter()
            .chain((1..segments).map(|number| Segment::new(format!("{number} {example}"))))
            .collect();
        project.save()?;

        let words = project.segments()[0].source.split(' ').count();
        println!(
            "{pair}: {entries} entries of the user's, {segments} segments, {words} words in the open one"
        );
        let window = Window::open(home, Some(project.folder()), [1440.0, 900.0]);
        let is_woken = Arc::<AtomicBool>::default();
        let flag = is_woken.clone();
        window.0.ctx.set_request_repaint_callback(move |request| {
            flag.fetch_or(request.delay.is_zero(), Ordering::Relaxed);
        });
        let sources = [0, entries / 2].map(|number| compound(number).source.into());
        let languages =
            [&translator.pair().target, &translator.pair().source].map(|it| it.manifest.name.clone());
        Ok(Self {
            window,
            is_woken,
            noun,
            sources,
            languages,
            wanted: String::new(),
            slowest_frame: Duration::ZERO,
        })
    }

    fn frame(&mut self) {
        let (start, harness) = (ThreadTime::now(), &mut self.window.0);
        harness.step();
        std::hint::black_box(harness.ctx.tessellate(harness.output().shapes.clone(), 1.0));
        self.slowest_frame = self.slowest_frame.max(start.elapsed());
    }

    /// Sends an event, and draws the frames that the window asks for until it `is_shown`. The frames of the
    /// work that follows count towards the slowest.
    fn time(&mut self, event: Event, is_shown: impl Fn(&Window) -> bool) -> Elapsed {
        let (start, cpu, mut elapsed) = (Instant::now(), ProcessTime::now(), None);
        self.window.0.input_mut().events.push(event);
        self.frame();
        while elapsed.is_none() || self.window.0.state().is_busy() {
            assert!(start.elapsed() < Duration::from_secs(60), "the change never showed");
            elapsed = elapsed.or_else(|| is_shown(&self.window).then(|| [start.elapsed(), cpu.elapsed()]));
            let drawn = Instant::now();
            while !self.is_due(drawn) && self.window.0.state().is_busy() {
                std::thread::sleep(Duration::from_micros(200));
            }
            self.frame();
        }
        elapsed.unwrap_or_default()
    }

    /// A frame that is asked for after a delay comes when a display would next take one.
    fn is_due(&self, drawn: Instant) -> bool {
        self.is_woken.swap(false, Ordering::Relaxed) || drawn.elapsed() > REFRESH
    }

    fn report(&mut self, name: &str, mut run: impl FnMut(&mut Self, usize) -> Elapsed) {
        if !name.contains(&self.wanted) {
            return;
        }
        self.slowest_frame = Duration::ZERO;
        let mut times: Vec<_> = (0..RUNS).map(|number| run(self, number)).collect();
        times.sort();
        let ([median, cpu], [slowest, _], frame) = (times[RUNS / 2], times[RUNS - 1], self.slowest_frame);
        println!(
            "  {name:<12} median {median:>7.1?} ({cpu:>7.1?} of CPU)   slowest {slowest:>7.1?}   slowest frame {frame:>7.1?}"
        );
    }

    fn run(mut self) {
        let translation_has = |number: usize| {
            move |window: &Window| {
                window.node("Translation text").value().is_some_and(|it| it.contains(&number.to_string()))
            }
        };
        let source = self.window.node("Source text").value().unwrap_or_default();
        self.window.fill("Source text", &source);
        self.report("typing", |bench, run| {
            bench.time(Event::Text(format!(" {}", 100 + run)), translation_has(100 + run))
        });
        self.window.fill("Source text", &source);

        self.window.click(&format!("Analysis of {}", self.noun));
        self.report("entry edit", |bench, run| {
            // A number can be found in the translation however it is inflected.
            bench.window.fill("Entry target", &(700 + run).to_string());
            bench.time(press(Modifiers::NONE, Key::Enter), translation_has(700 + run))
        });

        self.window.click("Close");
        self.report("search", |bench, run| {
            let source = bench.sources[run % 2].clone();
            bench.window.press(driver::CTRL, Key::D);
            let label = format!("Your entry {source} →");
            bench.time(Event::Paste(source), |window| {
                window.0.query_all_by_label_contains(&label).next().is_some()
            })
        });

        self.window.click("Rules");
        self.definition("rule", "rule", "off");
        self.window.click("Forms");
        for (side, language) in ["target", "source"].into_iter().zip(self.languages.clone()) {
            self.window.click(&language);
            for (kind, line) in [("slot", "x  Number=Plur"), ("class", "features Number=Plur")] {
                self.window.fill("Search the morphology", &format!("{kind} "));
                self.definition(&format!("{side} {kind}"), kind, line);
            }
        }
    }

    /// Times each other action once, until all its work is done.
    fn tour(&mut self) {
        let (plain, shifted) = (Modifiers::NONE, driver::CTRL.plus(Modifiers::SHIFT));
        let clicks = |bench: &mut Self, labels: &[&str]| {
            for label in labels {
                bench.window.node(label).click_accesskit();
                bench.once(label, Event::PointerGone);
            }
        };
        clicks(
            self,
            &["Sort by Note", "Select all", "Unknown", "Rules", "Forms", "Tests", "Charts", "Checks"],
        );
        clicks(self, &["Dictionary", "Near misses", "Compare", "Document", "Confirm"]);
        self.once("Undo", press(driver::CTRL, Key::Z));
        self.once("Find", press(driver::CTRL, Key::F));
        self.once("a search", Event::Text("1".into()));
        self.once("Report", press(shifted, Key::R));
        self.window.press(plain, Key::Escape);
        self.once("Reload", press(plain, Key::F5));
    }

    fn once(&mut self, name: &str, event: Event) {
        self.slowest_frame = Duration::ZERO;
        let [time, cpu] = self.time(event, |window| !window.0.state().is_busy());
        println!(
            "  {name:<12} done in {time:>7.1?} ({cpu:>7.1?} of CPU)   slowest frame {:>7.1?}",
            self.slowest_frame
        );
        self.window.settle();
    }

    /// Times the saving of the first definition of a kind, with a line added and taken off in turn.
    fn definition(&mut self, name: &str, kind: &str, line: &str) {
        self.window.click_part(&format!("Built-in {kind}"));
        let original = self.window.node("Definition").value().unwrap_or_default();
        let texts = [format!("{original}  {line}\n"), original];
        self.report(name, |bench, run| {
            bench.window.fill("Definition", &texts[run % 2]);
            bench.time(press(driver::CTRL, Key::S), |window| !window.0.state().is_translating())
        });
    }
}

fn press(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let entries = arguments.next().map_or(Ok(ENTRIES), |number| number.parse())?;
    let library = Data::Embedded.library()?;
    let (only, wanted) = (arguments.next(), arguments.next().unwrap_or_default());
    for pair in only.as_deref().map_or_else(|| library.pairs(), |pair| vec![pair]) {
        let home = tempfile::tempdir()?;
        if wanted == "tour" {
            Bench::open(home.path(), pair, entries, 10_000, 7)?.tour();
        } else {
            Bench { wanted: wanted.clone(), ..Bench::open(home.path(), pair, entries, 1, 1)? }.run();
        }
    }
    Ok(())
}
