//! A version's `date`.

use std::str::FromStr;

use jiff::{Timestamp, civil};
use serde::{Deserialize, Deserializer, de};

/// RFC 3339, as the archive has its dates.
#[derive(Clone, Debug)]
pub struct Date(pub String);

impl FromStr for Date {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        match (typed.parse::<civil::Date>(), typed.parse::<Timestamp>()) {
            (Ok(_), Ok(_)) => Ok(Self(typed.to_uppercase().replace(' ', "T"))),
            // At noon it is that day nearly everywhere.
            (Ok(day), Err(_)) => Ok(Self(format!("{day}T12:00:00+00:00"))),
            _ => Err(format!("{typed:?} is not a date: write the year, month and day, as in 2017-05-04")),
        }
    }
}

/// With quotes around it, or without.
impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            other => other.to_string(),
        };
        text.parse().map_err(de::Error::custom)
    }
}
