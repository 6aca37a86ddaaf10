//! The window's labels and editors, driven as a user would.
#![cfg(feature = "gui")]

use std::ops::Range;

use egui::{
    Color32, Event, ImeEvent, Key, Modifiers, MouseWheelUnit, OutputCommand, PointerButton, Pos2, Rect,
    Shape, Theme, TouchPhase, Ui, accesskit::Role, vec2,
};
use egui_kittest::{Harness, HarnessBuilder, kittest::Queryable};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use tarjuma::gui::text::{
    Direction, Editor, EditorOutput, Fit, Label, Layout, Mark, Style, install_ui_fonts, isolate, row_height,
    set_system_fonts, tooltip, word_at,
};

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::CTRL.plus(Modifiers::COMMAND);

fn ltr() -> Style {
    Style::new(16.0).direction(Direction::LeftToRight)
}

fn naskh() -> Style {
    Style::new(16.0).direction(Direction::RightToLeft).font("Noto Naskh Arabic")
}

fn nastaliq() -> Style {
    naskh().font("Noto Nastaliq Urdu")
}

/// Two words in each script.
fn samples() -> [(&'static str, &'static str, Style); 5] {
    [
        ("good", "book", ltr()),
        ("كَتَبَ", "الولدُ", naskh()),
        ("خوش\u{200c}حال", "لوگ", nastaliq()),
        ("क्\u{200d}षमा", "करें", ltr()),
        ("அவர்கள்", "வந்தார்கள்", ltr()),
    ]
}

fn builder<State>() -> HarnessBuilder<State> {
    Harness::builder().with_size([300.0, 300.0]).with_step_dt(0.02).with_max_steps(50).with_context_setup(
        |ctx| {
            install_ui_fonts(ctx);
            set_system_fonts(ctx, false);
        },
    )
}

fn with_ui(check: impl Fn(&mut Ui)) {
    builder().build_ui(check).step();
}

fn range_of(text: &str, part: &str) -> Range<usize> {
    let start = text.find(part).unwrap();
    start..start + part.len()
}

fn box_of(layout: &Layout, text: &str, part: &str) -> Rect {
    layout.rects(range_of(text, part)).into_iter().reduce(Rect::union).unwrap()
}

#[track_caller]
fn assert_left_to_right(layout: &Layout, text: &str, parts: &[&str]) {
    for pair in parts.windows(2) {
        assert!(
            box_of(layout, text, pair[0]).right() <= box_of(layout, text, pair[1]).left() + 0.01,
            "{pair:?}"
        );
    }
}

fn glyph_meshes<'a, State>(harness: &'a Harness<'_, State>) -> impl Iterator<Item = &'a egui::Mesh> {
    harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Mesh(mesh) => Some(&**mesh),
        _ => None,
    })
}

#[derive(Default)]
struct App {
    text: String,
    document: usize,
    select: Option<Range<usize>>,
    output: Option<EditorOutput>,
    changes: usize,
    submissions: usize,
    unconsumed: Vec<Key>,
    clipboard: String,
}

/// A focused editor, with a button after it.
struct Bench(Harness<'static, App>);

impl Bench {
    fn new(text: &str, style: Style, multi_line: bool) -> Self {
        let show = move |ui: &mut Ui, app: &mut App| {
            let make = if multi_line { Editor::multi_line } else { Editor::single_line };
            let editor = make(&mut app.text, &style, "Source").hint("Type here").max_height(120.0);
            let output = editor.document(app.document).select(app.select.take()).show(ui);
            app.changes += usize::from(output.response.changed());
            app.submissions += usize::from(output.submitted);
            app.output = Some(output);
            let _ = ui.button("Next");
            for event in ui.input(|input| input.events.clone()) {
                if let Event::Key { key, pressed: true, .. } = event {
                    app.unconsumed.push(key);
                }
            }
            for command in ui.output(|output| output.commands.clone()) {
                if let OutputCommand::CopyText(text) = command {
                    app.clipboard = text;
                }
            }
        };
        let mut harness = builder().build_ui_state(show, App { text: text.into(), ..App::default() });
        harness.get_by_label("Source").focus();
        harness.run();
        Self(harness)
    }

    fn text(&self) -> &str {
        &self.0.state().text
    }

    fn output(&self) -> &EditorOutput {
        self.0.state().output.as_ref().unwrap()
    }

    fn selected(&self) -> &str {
        &self.text()[self.output().selection.clone()]
    }

    fn caret(&self) -> Pos2 {
        self.output().caret_rect.center()
    }

    fn caret_in_sight(&self) -> bool {
        self.output().response.rect.contains_rect(self.output().caret_rect)
    }

    fn on_screen(&self, part: &str) -> Rect {
        box_of(&self.output().layout, self.text(), part).translate(self.output().origin.to_vec2())
    }

    fn change(&mut self, change: impl FnOnce(&mut App)) -> &mut Self {
        change(self.0.state_mut());
        self.0.run();
        self
    }

    fn place_after(&mut self, part: &str) -> &mut Self {
        let end = range_of(self.text(), part).end;
        self.change(|app| app.select = Some(end..end))
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.0.event(event);
        self.0.run();
        self
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run();
        self
    }

    fn write(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |bench, letter| bench.send(Event::Text(letter.into())))
    }

    fn compose(&mut self, text: &str) -> &mut Self {
        self.send(Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None }))
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> &mut Self {
        self.0.event(Event::PointerMoved(pos));
        self.0.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: NONE });
        self.0.step();
        self
    }

    fn click(&mut self, pos: Pos2) -> &mut Self {
        self.button(pos, true).button(pos, false)
    }
}

#[test]
fn the_style_sets_the_direction_and_auto_takes_the_first_letter() {
    with_ui(|ui| {
        let text = "PDF فائل کھولیں۔";
        let layout = |style| Layout::new(ui, text, &style, Fit::Extend);
        assert_left_to_right(&layout(nastaliq()), text, &["۔", "کھولیں", "فائل", "P", "F"]);
        assert_left_to_right(&layout(Style::new(16.0)), text, &["PDF", "کھولیں", "فائل"]);
        let text = "عندي 25 book";
        assert_left_to_right(
            &Layout::new(ui, text, &Style::new(16.0), Fit::Extend),
            text,
            &["book", "2", "5", "عندي"],
        );
    });
}

#[test]
fn isolated_pieces_keep_their_order_in_a_tooltip() {
    let text = format!("{} 2 {} (<n>)", isolate("كتاب"), isolate("هم"));
    with_ui(|ui| {
        let layout = Layout::new(ui, &text, &ltr(), Fit::Extend);
        assert_left_to_right(&layout, &text, &["كتاب", "2", "هم", "(", "<", "n", ">", ")"]);
    });
    let mut harness = builder().build_ui(|ui| {
        tooltip(ui.button("Word"), &text, &ltr());
    });
    harness.get_by_label("Word").hover();
    harness.run_steps(60);
    assert!(harness.query_by_label("كتاب 2 هم (<n>)").is_some());
}

#[test]
fn long_text_is_cut_or_wrapped_within_the_width() {
    with_ui(|ui| {
        for (first, second, style) in samples() {
            let text = format!("{first} {second} and some more ").repeat(6);
            let height = row_height(ui.ctx(), &style);
            let cut = Layout::new(ui, &text, &style, Fit::Truncate(150.0));
            assert!(cut.is_truncated() && (110.0..150.2).contains(&cut.size().x), "{:?}", cut.size());
            assert_eq!(cut.size().y, height);
            let wrapped = Layout::new(ui, &text, &style, Fit::Wrap(150.0)).size();
            assert!(wrapped.x < 150.2 && wrapped.y > 3.0 * height, "{wrapped:?}");
            let natural = Layout::new(ui, first, &style, Fit::Extend).size().x;
            assert!(!Layout::new(ui, first, &style, Fit::Truncate(natural)).is_truncated());
            assert!(Layout::new(ui, first, &style, Fit::Truncate(-5.0)).is_truncated());
        }
    });
}

#[test]
fn pointing_at_a_label_finds_the_word() {
    for (first, second, style) in samples() {
        let text = format!("{first} 👍 {second}.");
        let show = |ui: &mut Ui, output: &mut Option<_>| {
            *output = Some(Label::new(&text, &style).fill_width().show(ui))
        };
        let mut harness = builder().build_ui_state(show, None);
        for word in [first, second] {
            let output = harness.state().as_ref().unwrap();
            harness.hover_at(output.origin + box_of(&output.layout, &text, word).center().to_vec2());
            harness.run();
            assert_eq!(&text[word_at(&text, harness.state().as_ref().unwrap().hovered.unwrap())], word);
        }
    }
}

#[test]
fn marks_colour_their_range_and_glyphs_sit_on_whole_pixels() {
    let marks = [Mark::new(2..5).color(Color32::RED), Mark::new(40..90).background(Color32::BLUE)];
    let harness = builder().with_pixels_per_point(1.3).build_ui(|ui| {
        ui.add(Label::new("a bcd e", &ltr()).marks(&marks));
    });
    let corners: Vec<_> = glyph_meshes(&harness).flat_map(|mesh| &mesh.vertices).collect();
    let red: Vec<bool> = corners.chunks(4).map(|glyph| glyph[0].color == Color32::RED).collect();
    assert_eq!(red, [false, true, true, true, false]);
    assert!(corners.iter().map(|corner| corner.pos * 1.3).all(|pixel| pixel.distance(pixel.round()) < 0.01));
}

#[test]
fn a_change_of_theme_redraws_glyphs() {
    let mut harness = builder().with_theme(Theme::Dark).build_ui(|ui| {
        ui.add(Label::new("a", &ltr()));
    });
    let picture = |harness: &Harness<'_>| glyph_meshes(harness).next().unwrap().vertices[0].uv;
    let dark = picture(&harness);
    harness.ctx.set_theme(Theme::Light);
    harness.run();
    assert_ne!(picture(&harness), dark);
}

#[test]
fn zooming_through_many_sizes_frees_old_glyphs() {
    let show = |ui: &mut Ui, size: &mut f32| {
        ui.add(Label::new("W", &ltr().size(*size)).extend());
    };
    let mut harness = builder().build_ui_state(show, 16.0);
    let mut pages = std::collections::HashSet::new();
    for size in 500..540 {
        *harness.state_mut() = size as f32;
        harness.step();
        let page = glyph_meshes(&harness).next().unwrap().texture_id;
        let textures = harness.ctx.tex_manager();
        assert!(textures.read().meta(page).is_some() && textures.read().num_allocated() <= 6);
        pages.insert(page);
    }
    assert!(pages.len() > 6);
}

#[test]
fn a_digit_typed_after_a_number_in_arabic_joins_it() {
    let mut bench = Bench::new("عندي 12 كتاب", naskh(), false);
    bench.place_after("12").write("5");
    assert_eq!(bench.text(), "عندي 125 كتاب");
    assert!((bench.caret().x - bench.on_screen("5").right()).abs() < 0.01);
    assert_eq!(bench.0.state().changes, 1);
}

#[test]
fn end_then_backspace_deletes_the_last_character_in_each_script() {
    for (first, second, style) in samples() {
        let mut text = format!("{first} {second}");
        let mut bench = Bench::new(&text, style, true);
        bench.press(NONE, Key::Home).press(NONE, Key::End).press(NONE, Key::Backspace);
        text.pop();
        assert_eq!(bench.text(), text);
    }
    let mut bench = Bench::new("a\r\n👩\u{200d}👧", ltr(), true);
    assert_eq!(bench.press(NONE, Key::Backspace).press(NONE, Key::Backspace).text(), "a");
}

#[test]
fn selections_copy_cut_and_paste_exactly_in_each_script() {
    for (first, second, style) in samples() {
        let forward =
            if style.direction == Direction::RightToLeft { Key::ArrowLeft } else { Key::ArrowRight };
        let mut bench = Bench::new("", style, false);
        bench.write(&format!("{first} {second}")).press(NONE, Key::Home).press(CTRL | SHIFT, forward);
        assert_eq!(bench.send(Event::Copy).0.state().clipboard, first);
        bench.press(NONE, forward).press(NONE, forward).press(SHIFT, Key::End).send(Event::Cut);
        assert_eq!(bench.0.state().clipboard, second);
        bench.press(NONE, Key::Home).send(Event::Paste(format!("{second}\r\nx\n")));
        assert_eq!(bench.text(), format!("{second} x{first} "));
    }
}

#[test]
fn arrows_cross_every_grapheme_of_wrapped_right_to_left_paragraphs() {
    use unicode_segmentation::UnicodeSegmentation;
    let text = "كَتَبَ 12 كتابا a long run of English words that wraps here ثم\r\n\nلا شيء";
    let mut bench = Bench::new(text, naskh(), true);
    for (start, _) in text.grapheme_indices(true).rev() {
        assert_eq!(bench.press(NONE, Key::ArrowRight).output().selection, start..start);
        assert!(bench.caret_in_sight());
    }
    for (_, grapheme) in text.grapheme_indices(true) {
        assert_eq!(bench.press(SHIFT, Key::ArrowLeft).selected(), grapheme);
        bench.press(NONE, Key::ArrowLeft);
    }
}

#[test]
fn end_stays_at_the_far_end_of_a_row_that_wraps_inside_an_opposite_run() {
    let mut bench = Bench::new("قال a long run of English words that has to wrap here", naskh(), true);
    let start = bench.press(CTRL, Key::Home).caret();
    let end = bench.press(NONE, Key::End).caret();
    assert_eq!(end.y, start.y);
    assert!(end.x <= bench.on_screen("a").left());
}

#[test]
fn up_and_down_keep_their_column_across_a_short_row() {
    let mut bench = Bench::new("كتاب جديد هنا\nلا\nكتاب جديد هناك", naskh(), true);
    let start = bench.place_after("جديد").caret();
    bench.press(NONE, Key::ArrowDown).press(NONE, Key::ArrowDown).write("!");
    assert_eq!(bench.text(), "كتاب جديد هنا\nلا\nكتاب جديد! هناك");
    bench.press(NONE, Key::Backspace).press(NONE, Key::PageUp).press(CTRL, Key::ArrowLeft);
    assert_eq!(bench.press(CTRL, Key::ArrowLeft).caret(), start);
}

#[test]
fn the_pointer_selects_by_dragging_and_by_double_and_triple_click() {
    for (first, second, style) in samples() {
        let paragraph = format!("{first} {second}");
        let mut bench = Bench::new(&format!("{paragraph}\r\n1"), style, true);
        let word = bench.on_screen(first);
        let (from, to) = (word.left_center() + vec2(0.5, 0.0), word.right_center() - vec2(0.5, 0.0));
        assert_eq!(
            bench.button(from, true).send(Event::PointerMoved(to)).button(to, false).selected(),
            first
        );
        let middle = bench.on_screen(second).center();
        assert_eq!(bench.click(middle).selected(), "");
        assert!(range_of(&paragraph, second).contains(&bench.output().hovered.unwrap()));
        assert_eq!(bench.click(middle).selected(), second);
        assert_eq!(bench.click(middle).selected(), paragraph);
    }
}

#[test]
fn undo_goes_back_a_word_at_a_time() {
    let mut bench = Bench::new("", ltr(), true);
    bench.write("मैं घर").press(CTRL, Key::A).write("x");
    for expected in ["मैं घर", "मैं ", "", ""] {
        assert_eq!(bench.press(CTRL, Key::Z).text(), expected);
    }
    assert_eq!(bench.press(CTRL, Key::Y).press(CTRL | SHIFT, Key::Z).text(), "मैं घर");
    assert_eq!(bench.press(CTRL, Key::Y).press(CTRL, Key::Backspace).text(), "");
}

#[test]
fn a_change_from_outside_keeps_the_caret_and_can_be_undone_within_its_document() {
    let mut bench = Bench::new("one two", ltr(), true);
    bench.place_after("one ").change(|app| app.text.insert_str(4, "<b>"));
    assert_eq!(bench.0.state().changes, 0);
    assert_eq!(bench.write("x").text(), "one <b>xtwo");
    assert_eq!(bench.press(CTRL, Key::A).change(|app| app.text = "கொ".into()).write("!").text(), "கொ!");
    assert_eq!(bench.press(CTRL, Key::Z).press(CTRL, Key::Z).text(), "one <b>xtwo");
    bench.change(|app| (app.text, app.document) = ("next".into(), 1));
    assert_eq!(bench.press(CTRL, Key::Z).text(), "next");
}

#[test]
fn the_view_follows_the_caret() {
    for (first, second, style) in samples() {
        for multi_line in [false, true] {
            let mut bench = Bench::new("", style.clone(), multi_line);
            bench.send(Event::Paste(format!("{first} {second} ").repeat(40)));
            let at_end = bench.output().origin;
            assert!(bench.caret_in_sight() && bench.output().response.rect.height() <= 120.0);
            assert!(bench.press(CTRL, Key::Home).caret_in_sight());
            assert_ne!(bench.output().origin, at_end);
        }
    }
}

#[test]
fn the_wheel_scrolls_away_from_the_caret() {
    let mut bench = Bench::new(&"line\n".repeat(30), ltr(), true);
    let top = bench.press(CTRL, Key::Home).output().origin.y;
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -90.0),
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: NONE,
    };
    bench.send(Event::PointerMoved(Pos2::new(50.0, 50.0))).send(wheel);
    assert!((top - bench.output().origin.y - 90.0).abs() < 1.0);
    assert!(bench.write("x").caret_in_sight());
}

#[test]
fn the_scroll_bar_drags_the_text_and_selects_nothing() {
    let mut bench = Bench::new(&"line\n".repeat(30), ltr(), true);
    let thumb = bench.press(CTRL, Key::Home).output().response.rect.right_top() + vec2(-3.0, 10.0);
    let below = thumb + vec2(0.0, 150.0);
    bench.button(thumb, true).send(Event::PointerMoved(below)).button(below, false);
    let output = bench.output();
    assert!(output.origin.y + output.layout.size().y <= output.response.rect.bottom());
    assert_eq!(output.selection, 0..0);
}

#[test]
fn the_view_keeps_up_with_text_that_grows() {
    let mut bench = Bench::new("", nastaliq(), true);
    for _ in 0..5 {
        assert!(bench.press(NONE, Key::Enter).caret_in_sight());
    }
}

#[test]
fn composed_text_shows_inline_and_enters_the_string_once() {
    let mut bench = Bench::new("ab", ltr(), false);
    assert_eq!(bench.press(SHIFT, Key::ArrowLeft).compose("").text(), "ab");
    let before = bench.caret();
    assert_eq!(bench.compose("k").compose("kam").text(), "a");
    assert!(bench.caret().x > before.x + 20.0);
    assert_eq!(bench.0.output().platform_output.ime.unwrap().cursor_rect, bench.output().caret_rect);
    assert_eq!(bench.compose("").send(Event::Ime(ImeEvent::Commit("कम".into()))).text(), "aकम");
    bench.send(Event::Ime(ImeEvent::DeleteSurrounding { before_chars: 1, after_chars: 3 })).compose("ल");
    bench.0.get_by_label("Next").click();
    bench.0.run();
    assert_eq!(bench.text(), "aकल");
}

#[test]
fn the_applications_keys_pass_through_and_tab_leaves() {
    let mut bench = Bench::new("a", ltr(), true);
    let keys = [Key::Enter, Key::ArrowUp, Key::ArrowDown, Key::U];
    for key in keys {
        bench.press(CTRL, key);
    }
    assert_eq!(bench.press(NONE, Key::Enter).press(NONE, Key::ArrowDown).text(), "a\n");
    assert_eq!(bench.0.state().unconsumed, keys);
    assert_eq!(bench.press(NONE, Key::Tab).write("b").text(), "a\n");
    assert!(bench.0.get_by_label("Next").is_focused());
}

#[test]
fn enter_submits_a_single_line() {
    let mut bench = Bench::new("a", ltr(), false);
    assert_eq!(bench.press(CTRL, Key::Enter).press(NONE, Key::Enter).write("b").text(), "ab");
    assert_eq!(bench.0.state().submissions, 1);
}

#[test]
fn only_a_focused_editor_asks_for_repaints() {
    let mut bench = Bench::new(&"line\n".repeat(30), ltr(), true);
    bench.0.ctx.all_styles_mut(|style| style.visuals.text_cursor.blink = true);
    let mut idles_after = |key| {
        bench.press(NONE, key).0.run_steps(30);
        bench.0.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay == std::time::Duration::MAX
    };
    assert!(!idles_after(Key::Home));
    assert!(idles_after(Key::Escape));
}

#[test]
fn assistive_tools_read_and_set_the_value() {
    for (multi_line, role) in [(false, Role::TextInput), (true, Role::MultilineTextInput)] {
        let mut bench = Bench::new("كتاب", naskh(), multi_line);
        let node = bench.0.get_by_role_and_label(role, "Source");
        assert_eq!(node.value().as_deref(), Some("كتاب"));
        node.set_text_value_accesskit("قلم");
        bench.0.run();
        assert_eq!(bench.text(), "قلم");
    }
}

#[derive(Clone, Debug)]
enum Step {
    Send(Event),
    Press(Modifiers, Key),
    Compose(String),
    Drag(Pos2, Pos2),
    Replace(String),
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "a",
        "fi",
        "12",
        " ",
        "\n",
        "\r\n",
        "\r",
        "\t",
        "لا",
        "كَتَبَ",
        "\u{670}",
        "ـ",
        "ہے۔",
        "क्",
        "षमा",
        "ि",
        "கொ",
        "\u{200c}",
        "\u{200d}",
        "👍🏽",
        "🇲🇦",
        "(",
        "\u{2067}",
        "\u{2069}",
        "\u{202e}",
        "\u{2028}",
        "\u{85}",
        "中",
        "\u{600}",
        "\u{fffc}",
        "a long stretch of words to wrap ",
    ];
    prop::collection::vec(select(pieces.to_vec()), 0..8).prop_map(|pieces| pieces.concat())
}

fn step() -> impl Strategy<Value = Step> {
    use Key::*;
    let keys =
        vec![ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Home, End, PageUp, Backspace, Delete, Enter, A, Z, Y];
    let point = || (10.0..280.0f32, 10.0..30.0f32).prop_map(Pos2::from);
    prop_oneof![
        8 => (select(vec![NONE, SHIFT, CTRL, CTRL | SHIFT]), select(keys)).prop_map(|(m, key)| Step::Press(m, key)),
        3 => awkward_text().prop_map(|text| Step::Send(Event::Text(text))),
        1 => awkward_text().prop_map(|text| Step::Send(Event::Paste(text))),
        1 => Just(Step::Send(Event::Cut)),
        1 => awkward_text().prop_map(Step::Compose),
        1 => awkward_text().prop_map(Step::Replace),
        2 => (point(), point()).prop_map(|(from, to)| Step::Drag(from, to)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn random_edits_never_panic_and_undo_restores(
        start in awkward_text(),
        style in select(vec![ltr(), naskh(), nastaliq(), Style::new(16.0)]),
        multi_line: bool,
        steps in prop::collection::vec(step(), 1..25),
    ) {
        let mut bench = Bench::new(&start, style, multi_line);
        for step in steps.clone() {
            match step {
                Step::Send(event) => bench.send(event),
                Step::Press(modifiers, key) => bench.press(modifiers, key),
                Step::Compose(text) => bench.compose(&text).send(Event::Ime(ImeEvent::Commit(text))),
                Step::Drag(from, to) => bench.button(from, true).button(to, false),
                Step::Replace(text) => bench.change(|app| app.text = text),
            };
            prop_assert!(bench.text().get(bench.output().selection.clone()).is_some());
        }
        let end = bench.write("!").text().to_owned();
        for (key, expected) in [(Key::Z, start), (Key::Y, end)] {
            for _ in 0..=steps.len() {
                bench.press(CTRL, key);
            }
            prop_assert_eq!(bench.text(), expected);
        }
    }

    #[test]
    fn any_text_is_cut_or_wrapped_without_losing_a_row(text in awkward_text(), width in 0.0..120.0f32) {
        with_ui(|ui| {
            let height = row_height(ui.ctx(), &naskh());
            assert_eq!(Layout::new(ui, &text, &naskh(), Fit::Truncate(width)).size().y, height);
            let wrapped = Layout::new(ui, &text, &naskh(), Fit::Wrap(width));
            assert!(wrapped.size().y >= text.split('\n').count() as f32 * height);
            for (offset, letter) in text.char_indices().filter(|(_, letter)| letter.is_alphanumeric()) {
                assert!(!wrapped.rects(offset..offset + letter.len_utf8()).is_empty());
            }
        });
    }
}
