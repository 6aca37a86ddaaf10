//! The editor under seeded random edits.

use super::*;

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
