//! Times as people write them.

use std::time::Duration;

pub fn parse(text: &str) -> Result<Duration, &'static str> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a time above zero, such as 2.5 (seconds), 50ms, 10m or 1h")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_seconds_unless_it_has_a_unit() {
        for (text, millis) in [
            ("2.5", 2500),
            ("50ms", 50),
            ("3s", 3000),
            ("2m", 120_000),
            ("0.5h", 1_800_000),
            ("1m 1.5s", 61_500),
        ] {
            assert_eq!(parse(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "0", "-1", "nan", "inf", "1e99", "s", "5 apples", "0ms"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
