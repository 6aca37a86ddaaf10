//! The window outlives a panic in any of its jobs, and so does the user's work.

#[allow(dead_code)]
#[path = "../../tests/gui/driver.rs"]
mod driver;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use self::driver::{CTRL, Window};
use super::job::FAILS;
use crate::project::{Data, Project, Segment};

#[test]
fn with_every_job_failing_the_window_comes_to_rest_and_then_saves_what_was_typed() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("work");
    let mut project = Project::create_for_new_pair(&folder, "xxa-xxb", Data::Embedded).unwrap();
    *project.segments_mut() = ["lun miko", "miko", "lun"].map(Segment::new).into();
    project.save().unwrap();
    let window = &mut Window::open(home.path(), Some(&folder), [1440.0, 900.0]);
    let shows = |window: &Window, text| window.0.query_all_by_label_contains(text).next().is_some();
    window.click("Analysis of miko");

    FAILS.set(true);
    window.fill("Entry target", "pelu");
    window.press(Modifiers::NONE, Key::Enter);
    for tab in ["Near misses", "Unknown", "Rules", "Forms", "Tests", "Charts", "Checks", "Dictionary"] {
        window.click(tab);
    }
    window.fill("Translation text", "mine");
    window.press(CTRL, Key::Enter);
    window.fill("Source text", "miko miko");
    for key in [Key::F6, Key::F5, Key::Escape, Key::F7, Key::F7] {
        window.press(Modifiers::NONE, key);
    }
    window.press(CTRL, Key::K);
    assert!(shows(window, "An internal fault") && shows(window, "Your latest changes are not saved"));

    FAILS.set(false);
    window.click("Try again");
    let saved = Project::open(&folder, Data::Embedded).unwrap();
    assert_eq!(saved.segments()[0].confirmed_translation(), Some("mine"));
    assert_eq!(saved.segments()[1].source, "miko miko");
    assert_eq!(window.node("Translation text").value().unwrap(), "pelu pelu");
}
