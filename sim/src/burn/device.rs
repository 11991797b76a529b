//! Chooses minipro's name for a chip. That decides the programming voltage, so a name that minipro
//! lacks is never swapped for another make's.

use rotor_chips::Part;

const MOST_SUGGESTIONS: usize = 6;

pub struct Device {
    pub name: String,
    pub must_be_blank: bool,
    /// What the user should check about the choice.
    pub doubts: Vec<String>,
}

/// `given` is from `--device`. `known` are minipro's names, or none if it could not be asked.
pub fn choose(part: &Part, given: Option<&str>, known: &[String]) -> Result<Device, String> {
    let name = if known.is_empty() {
        given.map_or_else(|| part.likely_device(), str::to_owned)
    } else if let Some(given) = given {
        let found = known.iter().find(|name| name.eq_ignore_ascii_case(given));
        found.ok_or_else(|| unknown(given, part, known))?.clone()
    } else {
        let found = part.device_among(known);
        found
            .ok_or_else(|| unknown(&part.name(), part, known))?
            .to_owned()
    };

    let mut doubts = Vec::new();
    if part.maker_is_assumed() && given.is_none() {
        doubts.push(format!(
            "the make is taken to be {name}; give the full name on the chip, since programming \
             voltages differ"
        ));
    }
    if known.is_empty() {
        doubts.push(format!(
            "minipro could not be asked, so {name} is a guess at its name for the chip"
        ));
    }

    // `--device` may name another kind of chip than `--chip` does.
    let named = name.parse::<Part>();
    Ok(Device {
        must_be_blank: named.as_ref().unwrap_or(part).must_be_blank(),
        name,
        doubts,
    })
}

fn unknown(name: &str, part: &Part, known: &[String]) -> String {
    let mut near = part.near_misses(known);
    near.truncate(MOST_SUGGESTIONS);

    let mut message = format!("nothing was written, because minipro has no device named {name}. ");
    if !near.is_empty() {
        message += &format!("The nearest are {}. ", near.join(", "));
    }
    message + "Find your chip's make with `minipro -L NUMBER`, and give it with --device"
}
