//! The pictures of the dictionary editor.

use anyhow::anyhow;
use egui::{Key, Modifiers, Theme};
use egui_kittest::kittest::Queryable;

use crate::driver::{CTRL, Window};

const TEXT: &str = "The women wash clothes on the river bank.\nThe weavers wound silk on their bobbins.\n\
    One bobbin fell on the floor.\nA heddle lifts each thread.\nShe bought new bobbins and a heddle in Varanasi.";
const GLOSSARY: &str = "English,Hindi,Part of speech,Note\nbobbin,फिरकी,n.,holds the thread\nheddle,राछ,n.\n\
    warp,ताना,n.,threads along the loom\nweft,बाना,n.,threads across it\nselvedge,,n.\ndye,रंगना,v.\nwarp,ताना,n.\n\
    spindle,तकली,n.\nhandspun,हथकता,adj.\n";

pub fn shoot_all(shoot: &dyn Fn(&mut Window, &str) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let window = &mut Window::open(home.path(), None, [1440.0, 900.0]);
    let shoot = |window: &mut Window, name| {
        window.0.remove_cursor();
        shoot(window, name)
    };
    let choose = |window: &mut Window, chooser, option| {
        window.click(chooser);
        window.0.query_all_by_label(option).last().into_iter().for_each(|option| option.click_accesskit());
        window.settle();
    };
    window.0.ctx.set_theme(Theme::Light);
    choose(window, "Language pair", "English → Hindi");
    window.press(CTRL, Key::N);
    window.paste(TEXT);
    window.press(CTRL, Key::L);
    window.click("Analysis of bank");
    window.click("Senses");
    window.fill("Context word", "river");
    shoot(window, "senses")?;

    window.0.set_size([1280.0, 720.0].into());
    window.settle();
    window.click("Unknown");
    window.0.query_all_by_label_contains("Unknown word ").next().ok_or(anyhow!("no unknown word"))?.click();
    window.settle();
    shoot(window, "unknown-words")?;
    window.click("Close");

    let glossary = home.path().join("weaving.csv");
    std::fs::write(&glossary, GLOSSARY)?;
    window.menu("Lexicon", "Import a dictionary");
    window.fill("Path", &glossary.display().to_string());
    window.press(Modifiers::NONE, Key::Enter);
    shoot(window, "import-dictionary")?;
    window.click("Import 7 entries");

    window.0.ctx.set_theme(Theme::Dark);
    window.fill("Search the dictionary", "");
    window.press(Modifiers::NONE, Key::Backspace);
    window.click("Filter");
    choose(window, "Entries to show", "Yours");
    window.click("Sort by English");
    window.click("Select all");
    choose(window, "Change to make", "Mark as checked");
    window.fill("Your name", "Asha");
    shoot(window, "bulk-edit")
}
