//! The window, driven as a user would. Every test has a temporary home folder.
#![cfg(feature = "gui")]

mod aids;
mod dictionary;
mod documents;
mod docx;
mod driver;
mod files;
mod finding;
mod learning;
mod lexicon;
mod notation;
mod pasting;
mod segments;
mod stages;
mod steering;
mod strategies;
mod testing;

use std::path::PathBuf;

use egui_kittest::kittest::Queryable;
use tarjuma::project::{Data, Project};
use tempfile::TempDir;

use self::driver::Window;

const PAIR: &str = "ary-arb";
const SIZE: [f32; 2] = [1440.0, 900.0];

/// A project of the test's own, and the home folder of a window on it.
struct Desk(TempDir);

impl Desk {
    fn with(sources: &[&str]) -> (Self, Window) {
        let desk = Self::closed(sources);
        let window = desk.open();
        (desk, window)
    }

    fn closed(sources: &[&str]) -> Self {
        Self::on(PAIR, sources)
    }

    fn on(pair: &str, sources: &[&str]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        let mut project = Project::create(&desk.path("work"), pair, Data::Embedded).unwrap();
        *project.segments_mut() = sources.iter().copied().map(tarjuma::project::Segment::new).collect();
        project.save().unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn open(&self) -> Window {
        Window::open(&self.path("home"), Some(&self.path("work")), SIZE)
    }

    /// The project as it is on disk.
    fn saved(&self) -> Project {
        Project::open(&self.path("work"), Data::Embedded).unwrap()
    }

    fn sources(&self) -> Vec<String> {
        self.saved().segments().iter().map(|segment| segment.source.clone()).collect()
    }

    fn machine(&self, source: &str) -> String {
        self.saved().translator().unwrap().worker().translate(source)
    }
}

impl Window {
    #[track_caller]
    fn text(&self, label: &str) -> String {
        self.node(label).value().unwrap_or_default()
    }

    fn translation(&self) -> String {
        self.text("Translation text")
    }

    fn count(&self, part_of_label: &str) -> usize {
        self.0.query_all_by_label_contains(part_of_label).count()
    }

    fn shows(&self, part_of_label: &str) -> bool {
        self.count(part_of_label) > 0
    }
}
