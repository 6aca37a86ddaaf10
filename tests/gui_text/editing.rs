//! The editor, driven by keys and the pointer.

use super::*;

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
