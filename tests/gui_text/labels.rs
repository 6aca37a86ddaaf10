//! Laying out and painting text.

use super::*;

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
