//! Times the window on a long DOCX, with frames tessellated but not painted:
//! `cargo run --release --example document_latency [WORDS]`.

#[path = "../tests/gui/docx.rs"]
mod docx;
#[allow(dead_code)]
#[path = "../tests/gui/driver.rs"]
mod driver;

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use driver::{CTRL, Window};
use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use tarjuma::project::{Data, Project};

const FRAME: Duration = Duration::from_micros(16_667);
const SCROLLED_FRAMES: usize = 300;
const CONFIRMATIONS: usize = 21;

/// Paragraphs of four sentences, drawn by a seed so that hardly any is repeated.
fn text(words: usize) -> String {
    let slots: [&[&str]; 6] = [
        &["The old farmer", "A young doctor", "Our new teacher", "The village council", "Her elder brother"],
        &["bought", "did not sell", "will bring", "has counted", "wanted to send", "is looking for"],
        &["# *red baskets*", "# heavy books", "# bags of rice", "# small wooden chairs", "# letters"],
        &["in the market", "near the river", "at the station", "for the school", "from the city"],
        &["because the road was closed", "before the rain began", "although prices had risen", "last week"],
        &["and everyone was happy.", "but nobody came to help.", "as the officer had asked.", "again."],
    ];
    let (mut random, mut text, mut written) = (fastrand::Rng::with_seed(1), String::new(), 0);
    for end in [" ", " ", " ", "\n"].into_iter().cycle() {
        let sentence = slots.map(|slot| slot[random.usize(..slot.len())]).join(" ");
        written += sentence.split(' ').count();
        text += &(sentence.replace('#', &random.u32(2..1000).to_string()) + end);
        if written >= words {
            break;
        }
    }
    text
}

/// Returns the CPU time that it took on the window's thread.
fn frame(window: &mut Window) -> Duration {
    let start = ThreadTime::now();
    window.0.step();
    std::hint::black_box(window.0.ctx.tessellate(window.0.output().shapes.clone(), 1.0));
    start.elapsed()
}

/// Draws frames, as a display of 60 Hz would ask for them, until the window is as wanted.
fn until(window: &mut Window, is_done: impl Fn(&Window) -> bool) -> Duration {
    let start = Instant::now();
    loop {
        let taken = frame(window);
        if is_done(window) {
            return start.elapsed();
        }
        assert!(start.elapsed() < Duration::from_secs(600), "the window never got there");
        std::thread::sleep(FRAME.saturating_sub(taken));
    }
}

fn shows(window: &Window, label: &str) -> bool {
    window.0.query_all_by_label_contains(label).next().is_some()
}

fn report(name: &str, times: impl Iterator<Item = Duration>) {
    let mut times: Vec<_> = times.collect();
    times.sort();
    let [median, high, slowest] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("{name:<34} median {median:>8.1?}   95% {high:>8.1?}   slowest {slowest:>8.1?}");
}

fn main() -> anyhow::Result<()> {
    let words = std::env::args().nth(1).map_or(Ok(100_000), |words| words.parse())?;
    let folder = tempfile::tempdir()?;
    let [home, work, file] = ["home", "work", "long.docx"].map(|name| folder.path().join(name));
    std::fs::write(&file, docx::docx(&text(words)))?;
    Project::create(&work, "eng-hin", Data::Embedded)?;
    let window = &mut Window::open(&home, Some(&work), [1440.0, 900.0]);

    let start = Instant::now();
    window.0.input_mut().dropped_files.push(driver::dropped(&file));
    until(window, |window| {
        let is_translated = |row: &str| {
            window.0.query_by_label(row).and_then(|it| it.value()).is_some_and(|it| !it.is_ascii())
        };
        shows(window, "words confirmed")
            && is_translated("Segment 1, machine")
            && is_translated("Segment 8, machine")
    });
    println!("{words} words: saved, shown and the first screen translated in {:.1?}", start.elapsed());

    window.node("Segment 5, machine").hover();
    let is_behind = shows(window, "translating");
    report(
        if is_behind { "scrolling, while it translates" } else { "scrolling" },
        (0..SCROLLED_FRAMES).map(|_| {
            window.0.input_mut().events.push(driver::wheel(-60.0));
            let taken = frame(window);
            std::thread::sleep(FRAME.saturating_sub(taken));
            taken
        }),
    );
    until(window, |window| !window.0.state().is_busy());
    println!("all translated and checked after {:.1?}", start.elapsed());

    let (mut keys, mut saves) = (Vec::new(), Vec::new());
    for _ in 0..CONFIRMATIONS {
        window.0.input_mut().events.push(Event::Text("क".into()));
        keys.push(frame(window));
        until(window, |window| !window.0.state().is_busy());
        let key =
            Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers: CTRL };
        window.0.input_mut().events.push(key);
        saves.push(frame(window) + until(window, |window| shows(window, "Saved")));
        until(window, |window| !window.0.state().is_busy());
    }
    report("a frame with a key press", keys.into_iter());
    report("from Ctrl+Enter to Saved", saves.into_iter());

    let start = Instant::now();
    let project = Project::open(&work, Data::Embedded)?;
    println!("{} segments read again in {:.1?}", project.segments().len(), start.elapsed());
    Ok(())
}
