//! What was proved, as text.

use rotor_puzzle::Report;

use crate::proof::{Game, Proof};

pub fn table(proofs: &[Proof]) -> String {
    let mut lines = rotor_lines(proofs);

    for proof in proofs {
        if proof.game == Game::Labyrinth && proof.is_fine() {
            lines.push(labyrinth_line(proof));
        }
    }

    for proof in proofs {
        lines.extend(proof.problem_lines());
        lines.extend(proof.advice_lines());
    }

    let proved = proofs.iter().filter(|proof| proof.is_fine()).count();
    lines.push(format!("{proved} of {} proved", proofs.len()));
    lines.join("\n") + "\n"
}

fn rotor_lines(proofs: &[Proof]) -> Vec<String> {
    let boards = proofs.iter().filter(|proof| proof.game == Game::Rotor);
    let reports: Vec<&Report> = boards.map(|proof| &proof.report).collect();
    if reports.is_empty() {
        return Vec::new();
    }

    let was_played = reports.iter().any(|report| report.worst_frame.is_some());
    let mut heading = format!(
        "    {:<20} {:>14} diameter par    coach deals seconds margin thinking rating",
        "level", "order"
    );
    if was_played {
        heading += " worst frame";
    }

    let mut lines = vec![heading];
    for (number, report) in (1..).zip(reports) {
        let mut line = format!("{number:>3} {}", figures(report));
        if was_played {
            line += &format!(" {:>11}", cell(report.worst_frame));
        }
        lines.push(line);
    }
    lines
}

fn figures(report: &Report) -> String {
    let name = cell(report.name.as_ref()).replace(char::is_control, " ");
    let order = cell(report.order.as_ref());
    let diameter = cell(report.diameter);
    let par = cell(report.par);
    let deals = cell(report.deals);
    let seconds = cell(report.playable.as_ref().map(|level| level.seconds));
    let rating = cell(report.rating);
    let coach = cell(
        report
            .coach_turns
            .map(|[least, most]| format!("{least}-{most}")),
    );
    let [margin, thinking] = [report.margin, report.thinking_margin]
        .map(|margin| cell(margin.map(|margin| format!("{margin:.1}"))));
    format!(
        "{name:<20} {order:>14} {diameter:>8} {par:>3} {coach:>8} {deals:>5} {seconds:>7} \
         {margin:>6} {thinking:>8} {rating:>6}"
    )
}

fn labyrinth_line(Proof { name, report, .. }: &Proof) -> String {
    let moves = match report.par {
        Some(1) => "1 slide".to_owned(),
        count => format!("{} slides", cell(count)),
    };
    let quality = if report.optimal == Some(true) {
        "the fewest possible"
    } else {
        "perhaps not the fewest"
    };
    let findings = report.labyrinth.as_ref();
    let figures = findings.map(|found| found.figures).unwrap_or_default();
    let frame = report
        .worst_frame
        .map(|cycles| format!("; worst frame {cycles}"));
    let frame = frame.unwrap_or_default();
    format!(
        "{name}: out with every diamond in {moves}, {quality}; out at all in {}; \
         best score {}, or {} missing a diamond{frame}",
        cell(figures.exit_slides),
        cell(figures.best_score),
        cell(figures.best_score_missing_a_diamond)
    )
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}
