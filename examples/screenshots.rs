//! Regenerates `screenshots/`: `cargo run --example screenshots [FOLDER]`.
//!
//! It needs no display, but does need a Vulkan or OpenGL driver, such as Mesa's software ones.

#[path = "screenshots/dictionary.rs"]
mod dictionary;
#[allow(dead_code)]
#[path = "../tests/gui/driver.rs"]
mod driver;
#[path = "screenshots/finding.rs"]
mod finding;
#[path = "screenshots/post_editing.rs"]
mod post_editing;
#[path = "screenshots/testing.rs"]
mod testing;

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use driver::{CTRL, Window};
use egui::{Key, Modifiers, Theme};
use egui_kittest::kittest::Queryable;

const UNKNOWN_WORD: &str = "شريت طروتينيت جديدة";
const KRUTI_DEV: &str = "oks gk ?kj tkFksA";
const REFERENCE: &str = "سنذهب إلى السوق لنشتري الخضار";
const ENGLISH: &str = "The old farmer sold his cows in the market.";
const LEARNED: &str = "بغيت نلغي التحويل اللي درت البارح";
const ARABIZI: &str = "bghit nchri jouj ktoub walakin ma3ndich lflous";

fn main() -> anyhow::Result<()> {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("screenshots");
    let folder = std::env::args_os().nth(1).map_or_else(default, PathBuf::from);
    std::fs::create_dir_all(&folder)?;
    let shoot = |window: &mut Window, name: &str| {
        window.settle();
        let path = folder.join(name).with_extension("png");
        window.0.render().map_err(|error| anyhow!(error))?.save(&path)?;
        println!("{}", path.display());
        anyhow::Ok(())
    };
    finding::shoot_all(&shoot)?;
    post_editing::shoot_all(&shoot)?;
    testing::shoot_all(&shoot)?;
    dictionary::shoot_all(&shoot)?;
    let home = tempfile::tempdir()?;
    let window = &mut Window::open(home.path(), None, [1440.0, 900.0]);

    window.0.ctx.set_theme(Theme::Light);
    window.click("Segment 2, machine");
    window.press(CTRL, Key::Enter);
    window.click("Segment 1, machine");
    window.0.query_all_by_label_contains("Analysis of").nth(1).ok_or(anyhow!("no second word"))?.click();
    shoot(window, "workbench")?;

    window.click("Segment 2, confirmed");
    window.click("Compare");
    window.fill("Reference", REFERENCE);
    window.0.remove_cursor();
    shoot(window, "compare")?;
    window.click("Compare");

    window.click("Segment 4, machine");
    window.fill("Source text", LEARNED);
    window.0.remove_cursor();
    shoot(window, "learned")?;

    window.0.ctx.set_theme(Theme::Dark);
    window.click("Segment 3, machine");
    window.fill("Source text", ARABIZI);
    window.click("Source word nchri");
    shoot(window, "arabizi-dark")?;

    window.0.ctx.set_theme(Theme::Light);
    window.0.set_size([1280.0, 720.0].into());
    window.press(CTRL, Key::N);
    window.paste(UNKNOWN_WORD);
    window.click("Source word طروتينيت");
    window.paste("دراجة");
    window.press(Modifiers::NONE, Key::Enter);
    window.click("All readings");
    window.0.remove_cursor();
    shoot(window, "new-entry")?;

    window.click("All readings");

    window.menu("Tools", "Train");
    shoot(window, "train")?;
    window.click("Cancel");

    window.0.set_size([1440.0, 900.0].into());
    window.click("Language pair");
    window.click("English → Hindi");
    window.fill("Source text", ENGLISH);
    window.0.remove_cursor();
    shoot(window, "parse-tree")?;
    window.click("Strategy");
    window.click("Two-step");
    window.0.remove_cursor();
    shoot(window, "two-step")?;
    window.click("Strategy");
    window.click("Hybrid");

    window.click("Language pair");
    window.click("Chhattisgarhi → Hindi");
    window.0.remove_cursor();
    shoot(window, "chhattisgarhi")?;
    window.press(CTRL, Key::N);
    window.paste(KRUTI_DEV);
    shoot(window, "legacy-font")?;
    window.click("Convert to Unicode");

    window.menu("Help", "About");
    shoot(window, "about")
}
