//! The pictures of finding a cause, and of changing a rule or a paradigm.

use egui::{Key, Theme};

use crate::driver::{CTRL, Window};

pub fn shoot_all(shoot: &dyn Fn(&mut Window, &str) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let window = &mut Window::open(home.path(), None, [1440.0, 900.0]);
    let shoot = |window: &mut Window, name: &str| {
        window.0.remove_cursor();
        shoot(window, name)
    };
    window.0.ctx.set_theme(Theme::Light);
    window.fill("Source text", "هاد البنت ما لقاتش الساروت ديالها");
    window.click("Why not this?");
    window.fill("Wanted translation", "لم تجد هذه الابنة حقيبتها");
    shoot(window, "why-not")?;

    window.click("Transfer");
    window.click_part("negated-past  ");
    shoot(window, "rules")?;

    window.0.ctx.set_theme(Theme::Dark);
    window.fill("Source text", "طوموبيل زوينة بزاف");
    window.press(CTRL, Key::A);
    window.click("+ New");
    window.drag("Match بزاف", "Write زوين");
    window.click("Match بزاف");
    shoot(window, "draft-rule")?;
    window.click("Discard");

    window.0.ctx.set_theme(Theme::Light);
    window.click("Language pair");
    window.click("English → Hindi");
    window.fill("Source text", "Meena said that the boy who came read his books.");
    window.click("Clauses");
    window.click("came is acl:relcl of boy");
    shoot(window, "clauses")?;

    window.0.set_size([1280.0, 720.0].into());
    window.fill("Source text", "The boys gave books to Meena.");
    window.click("Tree");
    window.click("Analysis of books");
    window.menu("Pin a sense", "→");
    window.click("Near misses");
    shoot(window, "near-misses")?;

    window.0.set_size([1440.0, 900.0].into());
    window.click("End trial");
    window.click("Transfer");
    window.click("Analysis of boys");
    window.menu("Open what is behind the word", "Target paradigm");
    window.fill(
        "Definition",
        &window.node("Definition").value().unwrap_or_default().replacen("ं  stem", "ँ  stem", 1),
    );
    shoot(window, "forms")
}
