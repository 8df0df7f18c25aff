//! RAM against map size, with the budget and the largest map that fits it.

use eframe::egui::{DragValue, Ui};
use egui_plot::{GridInput, GridMark, HLine, HoverPosition, Line, LineStyle, Plot, Points};

use crate::grid::Size;
use crate::gui::theme;
use crate::ram::{Bytes, Estimate, grouped};
use crate::render::round_up;
use crate::world::GameMemory;

const MEGABYTE: f64 = 1e6;
const CURVE_POINTS: u32 = 32;

/// Maps with the proportions of `size`, by their width. The open map is the filled dot.
pub fn show(
    ui: &mut Ui,
    estimate: &Estimate,
    size: Size,
    open: &Estimate,
    open_size: Size,
    game: &mut GameMemory,
) {
    let colours = theme::colours(ui);
    let largest = estimate.largest_within(game.budget_bytes, size);
    let height_at = |width: f64| width * f64::from(size.height()) / f64::from(size.width());
    let bytes_at = |width: f64| estimate.dense_at((width * height_at(width)) as u64);
    let widest =
        1.15 * f64::from(size.width().max(open_size.width()).max(largest.map_or(0, Size::width)));
    let curve: Vec<_> = (0..=CURVE_POINTS)
        .map(|point| widest * f64::from(point) / f64::from(CURVE_POINTS))
        .map(|width| [width, bytes_at(width) as f64])
        .collect();
    let dot = |name, size: Size, estimate: &Estimate| {
        Points::new(name, [f64::from(size.width()), estimate.dense() as f64])
    };

    ui.add_space(4.0);
    let plot = Plot::new("RAM against map size")
        .height(128.0)
        .reset()
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .grid_spacing(4.0..=30.0)
        .x_grid_spacer(|input| round_marks(input, 3.0))
        .y_grid_spacer(|input| round_marks(input, 4.0))
        .grid_color(colours.line)
        .include_y(0.0)
        .x_axis_formatter(|mark, _| {
            if mark.value > 0.0 {
                format!("{} wide", grouped(mark.value as u64))
            } else {
                String::new()
            }
        })
        .y_axis_formatter(|mark, _| {
            if mark.value > 0.0 { Bytes(mark.value as u64).decimal() } else { String::new() }
        })
        .label_formatter(|hovered| {
            let (HoverPosition::NearDataPoint { position, .. }
            | HoverPosition::Elsewhere { position }) = hovered;
            let width = position.x.max(1.0);
            Some(format!(
                "{width:.0}×{:.0}: {}",
                height_at(width),
                Bytes(bytes_at(width)).decimal()
            ))
        });
    let shown = plot.show(ui, |plot| {
        plot.line(Line::new("RAM", curve).color(colours.accent).width(1.8).fill(0.0));
        plot.hline(
            HLine::new("Budget", game.budget_bytes as f64)
                .color(colours.warning)
                .style(LineStyle::dashed_dense()),
        );
        plot.points(
            dot("What if", size, estimate).radius(4.5).filled(false).color(colours.strong_text),
        );
        plot.points(dot("This map", open_size, open).radius(4.0).color(colours.strong_text));
    });
    shown.response.accessible_name("RAM against map size");

    ui.horizontal(|ui| {
        ui.colored_label(colours.warning, "Budget");
        let mut megabytes = game.budget_bytes as f64 / MEGABYTE;
        let speed = (megabytes / 100.0).max(0.01);
        let field = DragValue::new(&mut megabytes)
            .range(0.001..=1e6)
            .speed(speed)
            .max_decimals(3)
            .suffix(" MB");
        if ui.add(field.clamp_existing_to_range(false)).accessible_name("Budget").changed() {
            game.budget_bytes = (megabytes * MEGABYTE).round() as u64;
        }
        ui.weak(largest.map_or("fits no map".into(), |size| format!("fits {size}")))
            .on_hover_text("The largest map of these proportions, with its structures and units");
    });
}

/// At most about `count` marks, on multiples of 1, 2 or 5 times a power of ten.
fn round_marks(input: GridInput, count: f64) -> Vec<GridMark> {
    let top = input.bounds.1.max(1.0);
    let step_size = round_up((top / count).ceil() as u64) as f64;
    let values = (0..).map(|mark| f64::from(mark) * step_size).take_while(|&value| value <= top);
    values.map(|value| GridMark { value, step_size }).collect()
}
