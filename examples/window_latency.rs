//! Times the window from a key press to the frame that shows its effect, tessellated but not yet painted:
//! `cargo run --release --example window_latency`.

#[allow(dead_code)]
#[path = "../tests/gui/driver.rs"]
mod driver;

use std::time::{Duration, Instant};

use driver::Window;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

const RUNS: usize = 21;

fn frame(window: &mut Window) {
    window.0.step();
    std::hint::black_box(window.0.ctx.tessellate(window.0.output().shapes.clone(), 1.0));
}

/// Sends an event, and draws the frames that the window asks for until the translation holds `expected`.
fn time(window: &mut Window, event: Event, expected: &str) -> Duration {
    let start = Instant::now();
    window.0.input_mut().events.push(event);
    frame(window);
    while !window.node("Translation text").value().is_some_and(|text| text.contains(expected)) {
        assert!(start.elapsed() < Duration::from_secs(10), "`{expected}` never showed");
        if window.0.ctx.has_requested_repaint() {
            frame(window);
        } else {
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    let elapsed = start.elapsed();
    window.settle();
    elapsed
}

fn report(name: &str, run: impl FnMut(usize) -> Duration) {
    let mut times: Vec<_> = (0..RUNS).map(run).collect();
    times.sort();
    println!("  {name:<12} median {:>8.1?}   slowest {:>8.1?}", times[RUNS / 2], times[RUNS - 1]);
}

fn main() -> anyhow::Result<()> {
    for (extra_segments, repeats) in [(0, 1), (10_000, 1), (0, 7)] {
        let home = tempfile::tempdir()?;
        let window = &mut Window::open(home.path(), None, [1440.0, 900.0]);
        let example = window.node("Source text").value().unwrap_or_default();
        window.paste(&format!("{example}\n").repeat(extra_segments));
        let source = vec![example; repeats].join(" ");
        window.fill("Source text", &source);
        println!("{} words, {extra_segments} more segments", source.split(' ').count());
        report("typing", |run| {
            time(window, Event::Text(format!(" {}", 100 + run)), &format!("{}", 100 + run))
        });
        window.fill("Source text", &source);
        window.0.query_all_by_label_contains("Analysis of").nth(1).into_iter().for_each(|word| word.click());
        window.settle();
        report("entry edit", |run| {
            let target = ["حنطور", "قنديل"][run % 2];
            window.fill("Entry target", target);
            let enter = Event::Key {
                key: Key::Enter,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            time(window, enter, target)
        });
        report("one frame", |_| {
            let start = Instant::now();
            frame(window);
            start.elapsed()
        });
    }
    Ok(())
}
