//! Lengths and positions in words, in a model's units and in metres.

use crate::model::Format;
use crate::text::rounded;
use glam::DVec3;

/// Next to a vector's largest part, a part this much smaller is only rounding error.
const NOISE: f64 = 1e-6;

/// Three numbers with `separator` between them.
pub fn triple(vector: DVec3, separator: &str) -> String {
    let noise = vector.abs().max_element() * NOISE;
    let parts = vector
        .to_array()
        .map(|part| if part.abs() < noise { 0.0 } else { part });
    parts.map(rounded).join(separator)
}

/// A length, as in "0.2 units (2 m)".
pub fn length(format: &Format, units: f64) -> String {
    let number = rounded(units);
    let noun = if number == "1" { "unit" } else { "units" };
    match format.metres_per_unit() {
        Some(scale) => format!("{number} {noun} ({} m)", rounded(units * scale)),
        None => format!("{number} {noun}"),
    }
}

/// A position, as in "0, 0.1, 0 units (0, 1, 0 m)".
pub fn position(format: &Format, point: DVec3) -> String {
    let in_units = triple(point, ", ");
    match format.metres_per_unit() {
        Some(scale) => format!("{in_units} units ({} m)", triple(point * scale, ", ")),
        None => format!("{in_units} units"),
    }
}
