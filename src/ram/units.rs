//! Byte counts as text. Powers of 1,000 and of 1,024 each have their own function and unit names.

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl Bytes {
    /// ```
    /// assert_eq!(tilewright::ram::Bytes(2_500_000).decimal(), "2.5 MB");
    /// ```
    pub fn decimal(self) -> String {
        self.scaled(1000.0, ["kB", "MB", "GB", "TB", "PB"])
    }

    /// ```
    /// assert_eq!(tilewright::ram::Bytes(65_536).binary(), "64 KiB");
    /// ```
    pub fn binary(self) -> String {
        self.scaled(1024.0, ["KiB", "MiB", "GiB", "TiB", "PiB"])
    }

    pub fn exact(self) -> String {
        format!("{} {}", grouped(self.0), if self.0 == 1 { "byte" } else { "bytes" })
    }

    /// Three significant digits, without trailing zeros.
    fn scaled(self, base: f64, units: [&str; 5]) -> String {
        let (mut value, mut unit) = (self.0 as f64, "B");
        for larger in units {
            if value.round() < base {
                break;
            }
            (value, unit) = (value / base, larger);
        }
        let steps = if value < 10.0 {
            100.0
        } else if value < 100.0 {
            10.0
        } else {
            1.0
        };
        format!("{} {unit}", (value * steps).round() / steps)
    }
}
