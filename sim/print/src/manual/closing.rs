//! The pages that end every manual: notes, setting up, a sheet for scores, and the back cover.

use lyon::math::Box2D;

use super::{PAGE, heading, markdown};
use crate::Kit;
use crate::drawing::{Drawing, area, circle, fitting, lines, mix, polygon, rectangle, rounded};
use crate::lettering::Type;
use crate::overlay::SHEET;
use crate::svg::Writer;

const CONSOLE: Box2D = area(0.0, 0.0, 70.0, 82.0);
const SCORE_ROWS: usize = 9;
const NOTE_LINES: usize = 18;

const SETTING_UP: &str = "\
1. Switch the console **off**. Never put a cartridge in, or take one out, while it is on.
2. Push the cartridge into its slot, with the label up.
3. Stand the overlay behind the tabs at the foot of the screen, and press its top under the clip.
4. Switch on, and turn the brightness down until no dot shows in the middle of the screen.";

const DISCLAIMER: &str = "This is a home-made manual. It was not made, licensed or endorsed by \
    the makers of the Vectrex, or by any publisher of its games.";

pub(super) fn notes(kit: &Kit, svg: &mut Writer) -> String {
    heading(kit, "Notes", svg) + &"<div></div>".repeat(NOTE_LINES)
}

pub(super) fn last_page(kit: &Kit, svg: &mut Writer) -> String {
    let setting_up = heading(kit, "Setting up", svg);
    let console = svg.element(&console(kit), CONSOLE, "");
    let steps = markdown::paragraphs(SETTING_UP);

    let scores = heading(kit, "Best scores", svg);
    let rows = "<tr><td></td><td></td><td></td></tr>".repeat(SCORE_ROWS);
    format!(
        "<div class=\"closing\">\
         <div class=\"setting-up\">{setting_up}<div class=\"beside\">{console}{steps}</div></div>\n\
         {scores}<table><thead><tr><th>Player</th><th>Date</th><th>Score</th></tr></thead>\
         <tbody>{rows}</tbody></table></div>\n"
    )
}

/// From the front, with the game on its screen and the cartridge on its way in.
fn console(kit: &Kit) -> Drawing {
    let palette = kit.look.palette;
    let (case, recess) = (0x2B2C33, 0x15161A);
    let trim = mix(case, palette.light, 0.3);
    let mut console = Drawing::default();

    console.fill(rounded(area(0.0, 0.0, 52.0, 82.0), 3.5), case);
    console.fill(rounded(area(2.5, 2.5, 47.0, 59.0), 3.5), recess);
    let screen = kit.screen.whole(kit.cover_picture());
    console.place(screen, fitting(SHEET, area(4.0, 4.0, 44.0, 56.0)));
    for tab in [[23.0, 2.6, 6.0], [11.0, 59.4, 4.0], [37.0, 59.4, 4.0]] {
        let [x, y, width] = tab;
        console.fill(rounded(area(x, y, width, 2.0), 0.6), trim);
    }

    // The loudspeaker, the two controllers' sockets, and the switch.
    console.fill(rounded(area(2.5, 65.0, 47.0, 14.0), 1.5), recess);
    let slats = [68.0, 70.0, 72.0, 74.0, 76.0].map(|y| [[6.0, y], [20.0, y]]);
    console.stroke(lines(slats), 0.7, trim);
    for x in [25.0, 33.0] {
        console.stroke(rounded(area(x, 72.5, 6.0, 3.0), 1.0), 0.5, trim);
    }
    console.fill(circle(44.5, 72.0, 2.6), trim);

    let shell = area(58.0, 66.0, 12.0, 4.6);
    console.fill(rounded(shell, 0.8), case);
    console.fill(rectangle(area(60.5, 65.4, 8.5, 0.9)), palette.accent);
    let arrow = [[53.0, 68.3], [56.6, 66.0], [56.6, 70.6]];
    console.fill(polygon(&arrow), mix(palette.accent, palette.ground, 0.4));
    console
}

pub(super) fn back_cover(kit: &Kit) -> Drawing {
    let (look, palette) = (&kit.look, kit.look.palette);
    let mut cover = Drawing::default();
    cover.fill(rectangle(PAGE), palette.ground);
    for y in [10.0, 195.0] {
        look.add_border(&mut cover, area(0.0, y, PAGE.width(), 5.0));
    }
    cover.fit(&look.emblem, area(54.0, 58.0, 40.0, 40.0));
    cover.fit(&look.wide_logo, area(34.0, 108.0, 80.0, 16.0));

    let small_print = format!("{DISCLAIMER} {}", kit.design.notice);
    let style = Type::plain(1.9, palette.light).centred();
    cover.write_paragraph(&small_print, area(18.0, 168.0, 112.0, 21.0), style);
    cover
}
