//! The pictures of tests, impact, charts and a new pair.

use egui::{Key, Modifiers, Theme};
use egui_kittest::kittest::Queryable;
use tarjuma::project::{Data, Project, Segment};

use crate::driver::Window;

/// Each with the translation that is confirmed, if one is.
const SEGMENTS: [(&str, &str); 6] = [
    ("The old house is near the river.", ""),
    ("They bought a new house.", "उन्होंने एक नया मकान खरीदा।"),
    ("We sold both houses last year.", "हमने पिछले साल दोनों मकान बेच दिए।"),
    ("The weaver winds silk on bobbins.", "बुनकर फिरकियों पर रेशम लपेटता है।"),
    ("The river is deep here.", "यहाँ नदी गहरी है।"),
    ("Who built this house?", ""),
];

pub fn shoot_all(shoot: &dyn Fn(&mut Window, &str) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let mut project = Project::create(&home.path().join("houses"), "eng-hin", Data::Embedded)?;
    *project.segments_mut() = SEGMENTS.map(|(source, _)| Segment::new(source)).into();
    for (segment, (_, confirmed)) in project.segments_mut().iter_mut().zip(SEGMENTS) {
        if !confirmed.is_empty() {
            segment.confirm(confirmed);
        }
    }
    project.save()?;
    let window = &mut Window::open(home.path(), Some(project.folder()), [1440.0, 900.0]);
    let shoot = |window: &mut Window, name| {
        window.0.remove_cursor();
        shoot(window, name)
    };
    window.0.ctx.set_theme(Theme::Light);
    for (word, old, target) in [("river", "नदी", "दरिया"), ("house", "घर", "मकान")]
    {
        window.click(&format!("Analysis of {word}"));
        window.click_part(&format!("Entry {word} → {old}"));
        window.fill("Entry target", target);
        window.press(Modifiers::NONE, Key::Enter);
    }
    window.click("Show");
    shoot(window, "impact")?;

    window.0.set_size([1280.0, 720.0].into());
    window.settle();
    window.click("Results");
    shoot(window, "tests")?;

    window.0.set_size([1440.0, 900.0].into());
    window.settle();
    window.0.ctx.set_theme(Theme::Dark);
    window.click("Charts");
    shoot(window, "charts")?;

    window.0.set_size([1280.0, 720.0].into());
    window.settle();
    window.0.ctx.set_theme(Theme::Light);
    window.click("Dictionary");
    window.menu("File", "New language pair");
    window.fill("Code of the source language", "ell");
    window.fill("Code of the target language", "eng");
    window.fill("Folder of the new pair", "~/greek");
    window.click("Source script");
    window.0.get_by_label("Greek").click_accesskit();
    shoot(window, "new-pair")
}
