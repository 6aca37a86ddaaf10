//! Each test with what it gives now, to accept or reject.

use egui::Ui;

use super::cards::{cards_ui, diff_ui, line_ui};
use crate::eval::impact::TestResult;
use crate::eval::suite::Standing;
use crate::grammar::Author;
use crate::gui::keys::Command;
use crate::gui::look::{counted, grouped};
use crate::gui::panels::Shell;
use crate::gui::session::{Session, TestRun};
use crate::gui::text::isolate;
use crate::gui::theme::palette;
use crate::gui::widgets::{caption, chip_ui, empty_ui, strip_ui, strong, tool, trailing_ui};
use crate::project::TestChange;

pub fn results_ui(ui: &mut Ui, shell: &mut Shell, session: &mut Session) {
    let Some(run) = session.impacts.run().cloned() else { return empty_ui(ui, "Running the tests…") };
    strip_ui(ui, 28.0, |ui| {
        let passing = grouped(run.count(Standing::Passes));
        ui.label(strong(match run.results.len() {
            0 => "No tests yet".into(),
            count => format!("{passing} of {}", counted(count, "test passes", "tests pass")),
        }));
        trailing_ui(ui, |ui| shell.button_ui(ui, tool("+ This segment"), Command::MakeTest));
    });
    review_ui(ui, session, &run);
    if run.results.is_empty() {
        return empty_ui(ui, "A test keeps a sentence from going wrong unseen. Any segment can become one.");
    }
    cards_ui(ui, ("test results", 0), run.results.len(), |ui, index| {
        result_ui(ui, session, &run.results[index]);
    });
}

fn review_ui(ui: &mut Ui, session: &mut Session, run: &TestRun) {
    let [differing, rejected] = [Standing::Differs, Standing::Rejected].map(|standing| run.count(standing));
    if differing + rejected + run.faults.len() == 0 {
        return;
    }
    strip_ui(ui, 24.0, |ui| {
        ui.label(caption(format!("{} to review · {} rejected", grouped(differing), grouped(rejected))));
        if !run.faults.is_empty() {
            let text = caption(counted(run.faults.len(), "faulty line", "faulty lines"));
            ui.label(text.color(palette(ui).warning)).on_hover_text("Checks lists them");
        }
        if differing > 1 && trailing_ui(ui, |ui| ui.add(tool("Accept all")).clicked()) {
            let results = run.results.iter().filter(|result| result.standing == Standing::Differs);
            let changes = results.map(|it| TestChange::putting(it.listed.test.accepting(&it.found)));
            session.change_tests(format!("accepted {} results", grouped(differing)), changes.collect());
        }
    });
}

fn result_ui(ui: &mut Ui, session: &mut Session, TestResult { listed, found, standing }: &TestResult) {
    let (palette, test, is_own) = (palette(ui), &listed.test, listed.author == Author::User);
    let (name, color) = match standing {
        Standing::Differs => ("differs", palette.warning),
        Standing::Rejected => ("rejected", palette.error),
        Standing::Passes => ("passes", palette.good),
    };
    ui.horizontal(|ui| {
        chip_ui(ui, name, color);
        ui.label(caption(if is_own { "yours" } else { "built in" }));
        trailing_ui(ui, |ui| {
            let mut offer = |is_offered: bool, [title, done, hint]: [&str; 3], new| {
                if is_offered && ui.add(tool(title)).on_hover_text(hint).clicked() {
                    let change = TestChange { source: test.source.clone(), test: new };
                    session.change_tests(format!("{done} {}", isolate(&test.source)), vec![change]);
                }
            };
            let hint = "Forget your test. Any built-in one of this source stands again";
            offer(is_own, ["Remove", "removed the test of", hint], None);
            let hint = "The result is wrong. The test fails until it is mended";
            let words = ["Reject", "rejected the result for", hint];
            offer(*standing == Standing::Differs, words, Some(test.rejecting(found)));
            let words = ["Accept", "accepted the result for", "The result is right. Expect it from now on"];
            offer(*standing != Standing::Passes, words, Some(test.accepting(found)));
        });
    });
    let looks = &session.looks;
    line_ui(ui, "Source", &test.source, &looks.source, &[]);
    if *standing == Standing::Passes {
        line_ui(ui, "Result", found, &looks.target, &[]);
    } else {
        diff_ui(ui, [("Expected", &test.expected, palette.accent), ("Result", found, color)], &looks.target);
    }
}
