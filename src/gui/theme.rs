//! The light and the dark theme.

use eframe::egui::{
    Color32, Context, CornerRadius, FontId, Frame, Margin, Stroke, Style, TextStyle, Theme, Ui,
    vec2,
};

pub struct Colours {
    pub panel: Color32,
    /// Cards and buttons, which stand out from a panel.
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub box_fill: Color32,
    /// Round the map.
    pub canvas: Color32,
    /// Cells with no terrain.
    pub blank_map: Color32,
    pub text: Color32,
    pub strong_text: Color32,
    pub weak_text: Color32,
    pub accent: Color32,
    pub chosen: Color32,
    pub warning: Color32,
    pub error: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Colours = Colours {
    panel: rgb(0x1e222a),
    raised: rgb(0x2b313c),
    hovered: rgb(0x394150),
    line: rgb(0x353c49),
    box_fill: rgb(0x434c5c),
    canvas: rgb(0x12151a),
    blank_map: rgb(0x2a2f38),
    text: rgb(0xdde2ea),
    strong_text: rgb(0xffffff),
    weak_text: rgb(0x9ba5b4),
    accent: rgb(0x6fb4ff),
    chosen: rgb(0x27507f),
    warning: rgb(0xf2b544),
    error: rgb(0xff7b72),
};

const LIGHT: Colours = Colours {
    panel: rgb(0xf7f6f3),
    raised: rgb(0xe9e7e1),
    hovered: rgb(0xdbd8d0),
    line: rgb(0xd4d1c9),
    box_fill: rgb(0xd0cdc4),
    canvas: rgb(0xcfd3d9),
    blank_map: rgb(0xeceef1),
    text: rgb(0x1c212a),
    strong_text: rgb(0x000000),
    weak_text: rgb(0x59616e),
    accent: rgb(0x1660b8),
    chosen: rgb(0xc5ddfa),
    warning: rgb(0x9a5b00),
    error: rgb(0xc2281e),
};

pub fn colours(ui: &Ui) -> &'static Colours {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn install(context: &Context) {
    context.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    context.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

fn apply(style: &mut Style, colours: &Colours) {
    for (text, size) in [
        (TextStyle::Small, 11.5),
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Heading, 19.0),
    ] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    // Nothing fades or slides, as each would repaint the whole window a dozen times.
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.combo_height = 420.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.panel;
    visuals.window_stroke = Stroke::new(1.0, colours.line);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.faint_bg_color = colours.raised.gamma_multiply(0.5);
    visuals.weak_text_color = Some(colours.weak_text);
    visuals.hyperlink_color = colours.accent;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.selection.bg_fill = colours.chosen;
    visuals.selection.stroke = Stroke::new(1.0, colours.strong_text);
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colours.line);
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, colours.panel, colours.text),
        (&mut widgets.inactive, colours.raised, colours.text),
        (&mut widgets.hovered, colours.hovered, colours.strong_text),
        (&mut widgets.active, colours.chosen, colours.strong_text),
        (&mut widgets.open, colours.hovered, colours.strong_text),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
        widget.corner_radius = CornerRadius::same(5);
    }
    // An empty checkbox and a slider's rail have no text to be found by.
    widgets.inactive.bg_fill = colours.box_fill;
}

pub fn bar_frame() -> Frame {
    Frame::new().inner_margin(Margin::symmetric(10, 4))
}

pub fn side_frame() -> Frame {
    Frame::new().inner_margin(Margin::symmetric(10, 8))
}
