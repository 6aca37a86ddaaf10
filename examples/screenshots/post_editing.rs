//! The pictures of post-editing.

#[path = "../../tests/gui/docx.rs"]
mod docx;

use egui::{Key, Modifiers, Theme};
use tarjuma::project::{Data, Project};

use crate::driver::{CTRL, Window};

const NOTICE: &str = "Notice to all readers\n\
    The library will open at 9 on Monday. Every member can borrow *three books* for two weeks. \
    Please bring your card.\n\
    The children's room is on the first floor. A teacher will read stories there every evening. \
    Parents can sit in the garden.\n\
    We bought 250 new books this year. If you lose a book, you must pay *its full price* at the desk. \
    Please bring your card.\n\
    The old building will be closed in March. We thank the village council for its help.";
const MEMORY: &str = "The reading room is on the second floor.\tवाचनालय दूसरी मंज़िल पर है।\n\
    The children's room is on the ground floor.\tबच्चों का कमरा भूतल पर है।\n\
    We thank the village council for its help.\tहम सहायता के लिए ग्राम पंचायत के आभारी हैं।\n";

pub fn shoot_all(shoot: &dyn Fn(&mut Window, &str) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("notice.docx"), docx::docx(NOTICE))?;
    std::fs::write(path("library.tsv"), MEMORY)?;
    let open = |pair: &str, size| {
        Project::create(&path(pair), pair, Data::Embedded)?;
        let mut window = Window::open(&path("home"), Some(&path(pair)), size);
        window.drop_file(&path("notice.docx"));
        anyhow::Ok(window)
    };
    let shoot = |window: &mut Window, name| {
        window.0.remove_cursor();
        shoot(window, name)
    };
    let confirm = |window: &mut Window, text| {
        window.fill("Translation text", text);
        window.press(CTRL, Key::Enter);
    };

    let window = &mut open("eng-hin", [1440.0, 900.0])?;
    window.0.ctx.set_theme(Theme::Light);
    window.give_path("Memory", "Import a memory", &path("library.tsv"));
    confirm(window, "सभी पाठकों के लिए सूचना");
    window.press(CTRL | Modifiers::SHIFT, Key::J);
    window.paste("In the morning? Ask the librarian.");
    window.fill("Translation text", "पुस्तकालय सोमवार को 8 बजे खुलेगा।");
    window.press(CTRL, Key::ArrowDown);
    confirm(window, "हर सदस्य दो सप्ताह के लिए <1>तीन किताबें</1> ले सकता है।");
    confirm(window, "कृपया अपना पहचानपत्र लाएँ।");
    window.fill("Translation text", "बच्चों का ");
    shoot(window, "document")?;

    window.press(CTRL, Key::E);
    window.fill("Path", "~/notice.hin.docx");
    shoot(window, "document-export")?;
    window.click("Cancel");
    window.press(CTRL | Modifiers::SHIFT, Key::R);
    shoot(window, "document-report")?;
    window.click("Close");

    window.0.set_size([1280.0, 720.0].into());
    window.settle();
    window.press(CTRL, Key::K);
    window.paste("room");
    window.click("Segment 7, machine");
    window.press(CTRL, Key::Home);
    window.press(CTRL, Key::ArrowRight);
    window.press(Modifiers::NONE, Key::ArrowRight);
    window.press(Modifiers::ALT, Key::ArrowDown);
    shoot(window, "document-alternatives")?;

    let window = &mut open("eng-urd", [1280.0, 720.0])?;
    window.0.ctx.set_theme(Theme::Dark);
    window.press(CTRL, Key::H);
    window.paste("book");
    window.press(CTRL, Key::G);
    window.node("Translation text").focus();
    window.settle();
    window.type_text(" kitab");
    shoot(window, "document-urdu-dark")
}
