//! Chips' names as they are printed on them and as people type them.

use std::str::FromStr;

use super::{CHIPS, Chip, ChipError};

/// The number in a part's name, and the family that it means. Letters that only say how it is made
/// are left out.
const FAMILIES: [(&str, &str, usize); 7] = [
    ("27", "64", 0),
    ("27", "128", 1),
    ("27", "256", 2),
    ("27", "512", 3),
    ("28", "256", 4),
    ("39", "010", 5),
    ("39", "020", 6),
];
/// The letters that may stand inside the number of a 5 V part. `LV` and `VF` parts would be
/// destroyed by the console.
const PROCESSES: [&str; 6] = ["", "C", "E", "SF", "HC", "EE"];

/// A chip as the user named it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub chip: &'static Chip,
    /// Its name in minipro, which decides the programming voltage.
    pub device: String,
    /// The name gave no maker, so `device` is only the commonest make.
    pub maker_is_assumed: bool,
}

fn split_while(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(
        text.find(|character| !wanted(character))
            .unwrap_or(text.len()),
    )
}

impl FromStr for Part {
    type Err = ChipError;

    /// `[maker] series [process] size [revision] [-speed] [@package]`, as in `AT27C256R-70PU`, in
    /// any case.
    fn from_str(typed: &str) -> Result<Self, ChipError> {
        let upper = typed.replace(' ', "").to_ascii_uppercase();
        let (name, package) = upper
            .split_once('@')
            .map_or((&*upper, None), |(name, package)| (name, Some(package)));
        let (name, _speed) = split_while(name, |character| character != '-');
        let (maker, rest) = split_while(name, |character| character.is_ascii_alphabetic());
        let is_family = |&&(series, size, _): &&(&str, &str, usize)| {
            let Some(rest) = rest.strip_prefix(series) else {
                return false;
            };
            let (process, rest) = split_while(rest, |character| character.is_ascii_alphabetic());
            let revision = rest.strip_prefix(size);
            PROCESSES.contains(&process)
                && revision.is_some_and(|revision| {
                    revision.chars().all(|letter| letter.is_ascii_alphabetic())
                })
        };
        let family = FAMILIES.iter().find(is_family).filter(|_| {
            package.is_none_or(|package| package.chars().all(|c| c.is_ascii_alphanumeric()))
        });
        let chip = &CHIPS[family
            .ok_or_else(|| ChipError::Unknown(typed.to_owned()))?
            .2];
        let known = chip.devices.iter().find(|device| {
            device.starts_with(name) || name.starts_with(device.trim_end_matches("@DIP28"))
        });
        let device = match (package, known) {
            (Some(package), _) => format!("{name}@{package}"),
            (None, Some(device)) => (*device).to_owned(),
            (None, None) if maker.is_empty() => chip.devices[0].to_owned(),
            (None, None) if chip.devices[0].contains('@') => format!("{name}@DIP28"),
            (None, None) => name.to_owned(),
        };
        Ok(Part {
            chip,
            device,
            maker_is_assumed: maker.is_empty()
                && package.is_none()
                && !chip.name.starts_with("SST"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_taken_as_people_type_them() {
        let cases = [
            ("27c256", "27C256", "M27C256B@DIP28", true),
            ("27256", "27C256", "M27C256B@DIP28", true),
            ("AT27C256R-70PU", "27C256", "AT27C256R@DIP28", false),
            ("am27c256", "27C256", "AM27C256@DIP28", false),
            ("W27C512", "27C512", "W27C512@DIP28", false),
            ("M27C512@plcc32", "27C512", "M27C512@PLCC32", false),
            ("27C64", "2764", "2764@DIP28", true),
            ("M2764A", "2764", "M2764A@DIP28", false),
            (" 27 128 ", "27128", "27128@DIP28", true),
            ("at28c256-15", "28C256", "AT28C256", false),
            ("39sf010", "SST39SF010A", "SST39SF010A", false),
            ("SST39SF020A", "SST39SF020A", "SST39SF020A", false),
        ];
        for (typed, chip, device, assumed) in cases {
            let part: Part = typed.parse().unwrap();
            assert_eq!(
                (part.chip.name, &*part.device, part.maker_is_assumed),
                (chip, device, assumed),
                "{typed}"
            );
        }
    }

    #[test]
    fn other_sizes_and_low_voltage_parts_are_refused() {
        for typed in [
            "",
            "27C010",
            "27C2560",
            "28C64",
            "AT27LV256A",
            "SST39VF010",
            "-w",
            "27C256@a b;",
            "é27",
        ] {
            assert_eq!(typed.parse::<Part>(), Err(ChipError::Unknown(typed.into())));
        }
    }
}
