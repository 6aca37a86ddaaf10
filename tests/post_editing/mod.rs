//! A project's documents, and what must never be lost.

mod crashes;
mod documents;
mod writers;

use std::fs;
use std::path::PathBuf;

use tarjuma::formats::document::Options;
use tarjuma::project::{Arrival, Data, DocumentId, Project, Segment};
use tempfile::TempDir;

/// A project in `work`, with one document that was read from a file beside it.
struct Job {
    folder: TempDir,
    project: Project,
    document: DocumentId,
}

impl Job {
    fn new(name: &str, text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut project = Project::create(&folder.path().join("work"), "eng-hin", Data::Embedded).unwrap();
        project.segments_mut().clear();
        let mut job = Self { folder, project, document: DocumentId::default() };
        job.add(name, text);
        job
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn add(&mut self, name: &str, text: &str) -> Arrival {
        fs::write(self.path(name), text).unwrap();
        let arrival = self.project.add_document(&self.path(name), Options::default()).unwrap();
        self.document = arrival.document.clone();
        arrival
    }

    /// The project as it is on disk.
    fn saved(&self) -> Project {
        crate::open(self.path("work"))
    }

    fn exported(&self) -> String {
        self.saved().export(Some(&self.document), &self.path("out")).unwrap();
        crate::read(self.path("out"))
    }
}

fn segment<'p>(project: &'p mut Project, source: &str) -> &'p mut Segment {
    project.segments_mut().iter_mut().find(|segment| segment.source == source).expect(source)
}

/// Joins a segment of the project's only document with the next.
fn join(project: &mut Project, at: usize) {
    let original = project.read_document(&project.documents()[0]).unwrap();
    let joined = project.segments()[at].joined(&project.segments()[at + 1], Some(&original)).unwrap();
    project.segments_mut().splice(at..at + 2, [joined]);
}
