//! Projects, files and settings.

use std::fs;
use std::process::Command;

use egui::{Key, Modifiers, Theme};
use tarjuma::project::{Data, Project};

use crate::driver::{CTRL, Window};
use crate::{Desk, SIZE};

#[test]
fn the_last_project_and_settings_come_back() {
    let (desk, mut window) = Desk::with(&["سلام", "بسلامة"]);
    window.press(CTRL, Key::ArrowDown);
    window.fill("Translation text", "وداعا");
    window.press(CTRL, Key::Equals);
    window.press(Modifiers::NONE, Key::F2);
    // Dropped with no chance to save, as when the process is killed.
    drop(window);
    let window = Window::open(&desk.path("home"), None, SIZE);
    assert_eq!((window.text("Source text"), window.translation()), ("بسلامة".into(), "وداعا".into()));
    assert!(window.0.ctx.zoom_factor() > 1.0 && !window.shows("Segment 1"));
}

#[test]
fn the_theme_switches() {
    let (desk, mut window) = Desk::with(&["سلام"]);
    window.0.ctx.set_theme(Theme::Dark);
    window.menu("View", "Switch light and dark");
    assert_eq!(window.0.ctx.theme(), Theme::Light);
    assert!(fs::read_to_string(desk.path("home/settings.ron")).unwrap().contains("appearance: Light"));
}

#[test]
fn unreadable_settings_are_reported_and_kept() {
    let desk = Desk::closed(&["سلام"]);
    fs::create_dir(desk.path("home")).unwrap();
    fs::write(desk.path("home/settings.ron"), "(zoom: big)").unwrap();
    let window = desk.open();
    assert!(window.shows("settings.ron:1") && window.shows("Analysis of سلام"));
    assert_eq!(fs::read_to_string(desk.path("home/settings.ron")).unwrap(), "(zoom: big)");
}

#[test]
fn loose_segments_are_exported_as_text() {
    let (desk, mut window) = Desk::with(&["سلام", "بغيت نمشي"]);
    fs::write(desk.path("out.txt"), "older").unwrap();
    window.fill("Translation text", "أهلا بك");
    window.give_path("File", "Export the translation", &desk.path("out.txt"));
    assert_eq!(fs::read_to_string(desk.path("out.txt")).unwrap(), "older", "it asks before replacing");
    window.click("Replace");
    let expected = format!("أهلا بك\n{}\n", desk.machine("بغيت نمشي"));
    assert_eq!(fs::read_to_string(desk.path("out.txt")).unwrap(), expected);
}

#[test]
fn a_bad_file_is_reported_and_adds_nothing() {
    let (desk, mut window) = Desk::with(&["سلام"]);
    fs::write(desk.path("bad.txt"), b"ok\n\xd3\xe1\xc7\xe3\n").unwrap();
    window.give_path("File", "Open a document", &desk.path("bad.txt"));
    assert!(window.shows("bad.txt:2"));
    assert_eq!(desk.sources(), ["سلام"]);
    window.click("Dismiss");
    assert!(!window.shows("bad.txt:2"));
}

#[test]
fn projects_are_made_copied_and_opened() {
    let (desk, mut window) = Desk::with(&["سلام"]);
    window.give_path("File", "Save project as", &desk.path("copy"));
    window.fill("Source text", "بسلامة");
    window.give_path("File", "New project", &desk.path("fresh"));
    assert!(window.shows("Project fresh") && window.shows("Segment 2"));
    window.give_path("File", "Open project", &desk.path("home"));
    assert!(window.shows("is not a project") && window.shows("Project fresh"));
    window.give_path("File", "Open project", &desk.path("copy"));
    assert_eq!((window.text("Source text"), desk.sources()), ("بسلامة".into(), vec!["سلام".into()]));
}

#[test]
fn a_failed_save_is_shown_and_holds_the_window_open() {
    let (desk, mut window) = Desk::with(&["سلام"]);
    fs::remove_dir_all(desk.path("work")).unwrap();
    window.fill("Translation text", "مرحبا");
    assert!(window.shows("Not saved") && window.shows("changes are not saved"));
    window.0.event(egui::Event::Text("!".into()));
    window.press(CTRL, Key::Q);
    window.click("Save in another folder…");
    window.fill("Path", desk.path("rescued").to_str().unwrap());
    window.click("Save");
    let rescued = Project::open(&desk.path("rescued"), Data::Embedded).unwrap();
    assert_eq!(rescued.segments()[0].translation.as_deref(), Some("مرحبا!"));
    assert!(!window.shows("Not saved"));
}

#[test]
fn what_another_program_saved_is_kept_beside_the_windows_changes() {
    let (desk, mut window) = Desk::with(&["سلام", "بسلامة"]);
    let mut other = desk.saved();
    other.segments_mut()[1].confirm("وداعا");
    other.save().unwrap();
    window.fill("Translation text", "مرحبا");
    assert!(window.shows("Segment 1, edited") && window.shows("Segment 2, confirmed"));
    assert!(desk.saved().segments().iter().all(|segment| segment.translation.is_some()));
}

#[test]
fn an_emptied_file_is_offered_its_last_good_copy() {
    let desk = Desk::closed(&["سلام"]);
    fs::write(desk.path("work/segments.json"), "").unwrap();
    let mut window = desk.open();
    assert_eq!(fs::read(desk.path("work/segments.json")).unwrap(), b"");
    window.click("Restore the last good copy");
    assert_eq!(window.text("Source text"), "سلام");
}

#[test]
fn about_says_who_wrote_the_lexicons() {
    let (_desk, mut window) = Desk::with(&["سلام"]);
    window.menu("Help", "About");
    assert!(window.shows("model-written") && window.shows("GPL-3.0"));
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("model-written"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_command_line_says_why_no_window_opens() {
    let run = |arguments: &[&str]| {
        let output =
            Command::new(env!("CARGO_BIN_EXE_tarjuma")).args(arguments).env_clear().output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert!(matches!(run(&[]), (1, message) if message.contains("no display")));
    assert!(
        matches!(run(&["transalte"]), (2, message) if message.contains("neither a command nor a folder"))
    );
}

#[test]
fn each_pair_keeps_its_own_project() {
    let (_desk, mut window) = Desk::with(&["سلام"]);
    window.click("Language pair");
    window.click("Chhattisgarhi → Hindi");
    assert!(window.shows("Project hne-hin") && !window.translation().is_empty());
    window.click("Language pair");
    window.click("Darija → Standard Arabic");
    assert_eq!(window.text("Source text"), "سلام");
}
