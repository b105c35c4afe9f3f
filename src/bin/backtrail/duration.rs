//! Times as people write them. The examples take this file too.

use std::time::Duration;

pub fn parse(text: &str) -> Result<Duration, &'static str> {
    const UNITS: [(&str, f64); 4] = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let (number, seconds) = UNITS
        .into_iter()
        .find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)))
        .unwrap_or((text, 1.0));
    number
        .parse::<f64>()
        .ok()
        .filter(|&number| number > 0.0)
        .and_then(|number| Duration::try_from_secs_f64(number * seconds).ok())
        .ok_or("expected a time above zero, such as 2.5 (seconds), 50ms, 10m or 1h")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_seconds_unless_it_has_a_unit() {
        for (text, millis) in [("2.5", 2500), ("50ms", 50), ("3s", 3000), ("2m", 120_000)] {
            assert_eq!(parse(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "0", "-1", "nan", "inf", "1e99", "s", "5 days"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
