//! What was proved, as text.

use std::io::Write;

use anyhow::Result;
use rotor_rom::files;

use super::proof::Proof;

pub fn print(proofs: &[Proof], out: &mut impl Write) -> Result<()> {
    fn cell(value: Option<impl ToString>) -> String {
        value.map_or("-".to_owned(), |value| value.to_string())
    }
    let played = proofs
        .iter()
        .any(|proof| proof.report.worst_frame.is_some());
    let last_heading = if played { " worst frame" } else { "" };
    let (labyrinths, boards): (Vec<_>, Vec<_>) =
        proofs.iter().partition(|proof| proof.is_labyrinth);
    if !boards.is_empty() {
        writeln!(
            out,
            "    {:<20} {:>14} diameter par deals seconds margin{last_heading}",
            "level", "order"
        )?;
    }
    for (index, Proof { report, .. }) in boards.into_iter().enumerate() {
        writeln!(
            out,
            "{:>3} {:<20} {:>14} {:>8} {:>3} {:>5} {:>7} {:>6}{}",
            index + 1,
            cell(
                report
                    .name
                    .as_ref()
                    .map(|name| name.replace(char::is_control, " "))
            ),
            cell(report.order.as_ref()),
            cell(report.diameter),
            cell(report.par),
            cell(report.deals),
            cell(report.playable.as_ref().map(|level| level.seconds)),
            cell(report.margin.map(|margin| format!("{margin:.1}"))),
            if played {
                format!(" {:>11}", cell(report.worst_frame))
            } else {
                String::new()
            },
        )?;
    }
    for Proof { path, report, .. } in labyrinths
        .into_iter()
        .filter(|proof| proof.report.problems.is_empty())
    {
        let quality = if report.optimal == Some(true) {
            "the fewest possible"
        } else {
            "perhaps not the fewest"
        };
        writeln!(
            out,
            "{}: out with every diamond in {} tile move{}, {quality}",
            files::shown(path),
            cell(report.par),
            if report.par == Some(1) { "" } else { "s" }
        )?;
    }
    for proof in proofs {
        for problem in &proof.report.problems {
            writeln!(out, "{}: {problem}", files::shown(&proof.path))?;
        }
    }
    let proved = proofs
        .iter()
        .filter(|proof| proof.report.problems.is_empty())
        .count();
    Ok(writeln!(out, "{proved} of {} proved", proofs.len())?)
}
