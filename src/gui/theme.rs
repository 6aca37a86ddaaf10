//! Every colour, size and spacing of the window.

use egui::style::{ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, Theme, Ui, vec2,
};

use super::text;

/// Type sizes, in points.
pub mod size {
    pub const CAPTION: f32 = 11.0;
    pub const BODY: f32 = 12.5;
    pub const TITLE: f32 = 16.0;
    /// A language's words in lists and fields.
    pub const LISTED: f32 = 14.5;
    /// A document's rows.
    pub const DOCUMENT: f32 = 15.5;
    /// The words that a stage is about.
    pub const WORD: f32 = 17.0;

    /// For the editors, where a long text is set smaller to leave room for the stages.
    pub fn sentence(text: &str) -> f32 {
        if text.chars().nth(140).is_some() { 16.0 } else { 20.0 }
    }
}

pub const RADIUS: u8 = 5;
/// Between a panel's edge and its contents.
pub const PADDING: i8 = 10;
pub const HEADER_HEIGHT: f32 = 32.0;

pub struct Palette {
    /// Behind the bars and the side panels.
    pub chrome: Color32,
    /// Behind the stages.
    pub page: Color32,
    pub field: Color32,
    pub control: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    /// For lines and marks, never for words.
    pub faint: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selected: Color32,
    /// Behind the word that is pointed at.
    pub lit: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub violet: Color32,
    pub teal: Color32,
    pub rust: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const LIGHT: Palette = Palette {
    chrome: rgb(0xf5f6f8),
    page: rgb(0xffffff),
    field: rgb(0xffffff),
    control: rgb(0xe9ebef),
    hover: rgb(0xe0e3e9),
    line: rgb(0xdfe2e7),
    text: rgb(0x1b1f27),
    weak: rgb(0x5f6876),
    faint: rgb(0xaab1bd),
    accent: rgb(0x2760d4),
    on_accent: rgb(0xffffff),
    selected: rgb(0xdfe9fc),
    lit: rgb(0xffeeb8),
    good: rgb(0x1c7a45),
    warning: rgb(0x9c5f00),
    error: rgb(0xc22f35),
    violet: rgb(0x7a45c4),
    teal: rgb(0x0b7580),
    rust: rgb(0xb84a1c),
};

const DARK: Palette = Palette {
    chrome: rgb(0x121418),
    page: rgb(0x191c21),
    field: rgb(0x0e1013),
    control: rgb(0x272b33),
    hover: rgb(0x313640),
    line: rgb(0x2b2f37),
    text: rgb(0xe4e7ec),
    weak: rgb(0x98a1af),
    faint: rgb(0x565e6b),
    accent: rgb(0x74a4ff),
    on_accent: rgb(0x0b1426),
    selected: rgb(0x1f3052),
    lit: rgb(0x4a3f1a),
    good: rgb(0x62c78d),
    warning: rgb(0xe6b455),
    error: rgb(0xf5827f),
    violet: rgb(0xbb9af5),
    teal: rgb(0x5cc4cf),
    rust: rgb(0xf29a6e),
};

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Palette {
    /// The steady colour of a universal part of speech. Function words and a pair's own tags are grey.
    pub fn part_of_speech(&self, tag: &str) -> Color32 {
        match tag {
            "NOUN" | "PROPN" => self.accent,
            "VERB" | "AUX" => self.rust,
            "ADJ" | "NUM" => self.good,
            "ADV" => self.teal,
            "PRON" | "DET" => self.violet,
            _ => self.weak,
        }
    }

    /// A background that text of `color` can be read on.
    pub fn wash(&self, color: Color32) -> Color32 {
        self.page.lerp_to_gamma(color, 0.13)
    }
}

/// A panel's background. Its contents bring their own margins, so that headers and rows reach the edges.
pub fn surface(fill: Color32) -> Frame {
    Frame::new().fill(fill)
}

pub fn padded() -> Frame {
    Frame::new().inner_margin(Margin { left: PADDING, right: PADDING, top: 0, bottom: PADDING })
}

pub fn install(ctx: &Context) {
    text::install_ui_fonts(ctx);
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
}

fn apply(style: &mut egui::Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(size::CAPTION)),
        (TextStyle::Body, FontId::proportional(size::BODY)),
        (TextStyle::Button, FontId::proportional(size::BODY)),
        (TextStyle::Heading, FontId::new(size::TITLE, text::bold_ui_family())),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.6;
    style.animation_time = 0.1;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(9.0, 3.0);
    spacing.interact_size = vec2(24.0, 24.0);
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(20);
    spacing.tooltip_width = 420.0;
    spacing.scroll = ScrollStyle {
        bar_width: 8.0,
        floating_width: 4.0,
        handle_min_length: 24.0,
        dormant_handle_opacity: 0.25,
        active_handle_opacity: 0.35,
        interact_handle_opacity: 0.6,
        active_background_opacity: 0.0,
        ..ScrollStyle::floating()
    };

    let visuals = &mut style.visuals;
    let widget = |fill, outline| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, outline),
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.0, palette.text),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = widget(palette.chrome, palette.line);
    visuals.widgets.inactive = widget(palette.control, palette.line);
    visuals.widgets.hovered = widget(palette.hover, palette.faint);
    visuals.widgets.active = widget(palette.hover, palette.accent);
    visuals.widgets.open = widget(palette.hover, palette.line);
    visuals.selection.bg_fill = palette.page.lerp_to_gamma(palette.accent, 0.28);
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    // A blinking caret would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.panel_fill = palette.chrome;
    visuals.faint_bg_color = palette.chrome;
    visuals.extreme_bg_color = palette.field;
    visuals.window_fill = palette.page;
    visuals.window_stroke = Stroke::new(1.0, palette.hover);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    let color = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 30 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color };
    visuals.window_shadow = Shadow { offset: [0, 10], blur: 36, spread: 0, color };
}

/// The window's icon: two words and their translations, with the links crossed.
pub fn icon() -> egui::IconData {
    const SIDE: u32 = 64;
    let pixel = |index: u32| {
        let centred = |position: u32| (position as f32 + 0.5 - SIDE as f32 / 2.0).abs();
        let place = vec2(centred(index % SIDE), centred(index / SIDE));
        let outside_tile = (place - vec2(17.0, 17.0)).max(egui::Vec2::ZERO).length() - 13.0;
        let outside_word = (place - vec2(13.0, 13.0)).length() - 7.0;
        let outside_link = ((place.x - place.y).abs() - 3.0).max(place.x - 13.0);
        let cover = |outside: f32| (0.5 - outside).clamp(0.0, 1.0);
        let color = LIGHT.accent.lerp_to_gamma(LIGHT.on_accent, cover(outside_word.min(outside_link)));
        [color.r(), color.g(), color.b(), (255.0 * cover(outside_tile)) as u8]
    };
    egui::IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
