//! Line art: from the absolute points of a `NAME.art.toml` file to lists for the BIOS's `Draw_VLp`.
//!
//! A table `[heart]` with one `figure` becomes `art_heart`. One with several `figures` becomes an
//! array of pointers. That is written in assembly, because real CMOC cannot put pointers in ROM.
//!
//! `docs/art.md` describes the file.

mod font;
mod list;
mod strokes;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

pub use self::font::Font;
use self::list::Starts;
use self::strokes::Route;
pub use self::strokes::{MOST_POINTS, Point, Stroke};
use crate::generated::{Generated, Tables, check_name, fcb, rodata};
use crate::{Fit, Importer, NoImporter};

const ORIGIN: Point = [0.0, 0.0];
const NEWEST_VERSION: i64 = 1;
const FRAME_CYCLES: usize = 30_000;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Set {
    /// Strokes with `/` between them, each of points `x,y` (y up). A lone point is a dot.
    figure: Option<String>,
    #[serde(default)]
    figures: Vec<String>,
    /// Words in the stroke font, one unit high, standing on the origin and centred there.
    text: Option<String>,
    /// The words hang from the origin instead, and start there, as a menu's pointer expects.
    #[serde(default)]
    hanging: bool,

    /// A drawing, by its path from this file's folder. The three keys below are its `Fit`.
    svg: Option<PathBuf>,
    width: Option<f64>,
    height: Option<f64>,
    tolerance: Option<f64>,

    /// What one unit is in page steps, for `draw_figure`.
    size: Option<f64>,

    /// What one unit is in a vector's parts, for a bare list. The keys below go with this one.
    step: Option<f64>,
    /// Where the beam is left, as `x,y`, so that figures can follow one another.
    end: Option<String>,
    /// The list leaves out the move to the first point. That comes before it, as y and x at this
    /// step.
    start_step: Option<f64>,
    /// The tool may change the strokes' order and direction, to save dark moves.
    #[serde(default)]
    any_order: bool,
}

fn parse_sets(text: &str) -> Result<BTreeMap<String, Set>, String> {
    // The version comes first: a newer file's other keys may mean nothing here.
    let mut file = toml::de::DeTable::parse(text).map_err(rotor_wording::plain)?;
    let version = file.get_ref().get("version");
    if let Some(version) = version.and_then(|value| value.get_ref().as_integer()) {
        if version.as_str().parse() != Ok(NEWEST_VERSION) {
            return Err(format!(
                "the file has format version {version}, and these tools read {NEWEST_VERSION}"
            ));
        }
        file.get_mut().remove("version");
    }

    BTreeMap::deserialize(toml::Deserializer::from(file)).map_err(|mut error| {
        error.set_input(Some(text));
        rotor_wording::plain(error)
    })
}

/// What compiling art needs, beside the file.
pub(crate) struct Studio<'a> {
    pub font: &'a Font,
    /// Is asked of a table's name in C, and of each of its figures' places.
    pub is_used: &'a dyn Fn(&str, usize) -> bool,
    pub importer: &'a dyn Importer,
    /// Where the paths of drawings start.
    pub folder: &'a Path,
}

/// Everything is checked and declared, but takes up ROM only if it `is_used`, as in a `Studio`.
pub fn generate(
    stem: &str,
    text: &str,
    font: &Font,
    is_used: &dyn Fn(&str, usize) -> bool,
) -> Result<[Generated; 2], String> {
    let studio = Studio {
        font,
        is_used,
        importer: &NoImporter,
        folder: Path::new(""),
    };
    Ok(compile(text, &studio)?.into_files(&format!("{stem}_art")))
}

pub(crate) fn compile(text: &str, studio: &Studio) -> Result<Tables, String> {
    let mut tables = Tables::default();
    for (name, set) in parse_sets(text)? {
        let outcome = check_name(&name).and_then(|()| set.add_to(&mut tables, &name, studio));
        outcome.map_err(|message| format!("[{name}]: {message}"))?;
    }
    Ok(tables)
}

/// For a drawing that no art file speaks of.
pub(crate) fn compile_svg(name: &str, path: &Path, studio: &Studio) -> Result<Tables, String> {
    let mut tables = Tables::default();
    add_drawing(&mut tables, name, path, Fit::default(), studio)?;
    Ok(tables)
}

fn cycles_macro(name: &str) -> String {
    format!("ART_{}_CYCLES", name.to_uppercase())
}

/// The drawing is read only if the program names it or its cost.
fn add_drawing(
    tables: &mut Tables,
    name: &str,
    path: &Path,
    fit: Fit,
    studio: &Studio,
) -> Result<(), String> {
    let symbol = format!("art_{name}");
    tables.declare_bytes("signed char", &symbol);
    let is_drawn = (studio.is_used)(&symbol, 0);
    if !is_drawn && !(studio.is_used)(&cycles_macro(name), 0) {
        return Ok(());
    }

    let drawing = studio.importer.drawing(path, fit)?;
    let file = path.display();
    let bytes = list::placed(&list::in_short_strokes(&drawing.content), Starts::Exact)
        .map_err(|message| format!("{file}: {message}"))?;
    let cycles = list::cycles(&bytes);

    tables.declarations += &format!("#define {} {cycles}\n", cycles_macro(name));
    if is_drawn {
        tables.assembly += &rodata(&symbol, &fcb(&bytes));
    }

    let cost = cost_of(&bytes);
    let line = format!("{symbol}: {cost}; {}", drawing.summary);
    tables.report.push(line);
    tables.warnings.extend(drawing.warnings);
    if cycles > FRAME_CYCLES {
        tables.warnings.push(format!(
            "{file} takes {cycles} cycles to draw, and a frame has {FRAME_CYCLES}, so it will \
             flicker; give it a smaller `height` or a larger `tolerance` in an art file"
        ));
    }
    Ok(())
}

fn cost_of(figure: &[i32]) -> String {
    let cycles = list::cycles(figure);
    let scale = list::scale(figure);
    format!("{cycles} cycles, {} bytes, scale {scale}", figure.len())
}

/// An array of pointers, and those of its lists that are `used`.
fn array_of(name: &str, lists: &[Vec<i32>], used: &[usize]) -> String {
    let mut data = String::new();
    for index in 0..lists.len() {
        // One that is left out stands for another, so that a mistake shows and does no harm.
        let stand_in = used.iter().rfind(|&&other| other <= index).or(used.first());
        data += &format!(" fdb .{name}.{}\n", stand_in.unwrap_or(&index));
    }
    for &index in used {
        data += &format!(".{name}.{index}{}", fcb(&lists[index]));
    }
    data
}

impl Set {
    fn add_to(&self, tables: &mut Tables, name: &str, studio: &Studio) -> Result<(), String> {
        if let Some(path) = &self.svg {
            return add_drawing(tables, name, &studio.folder.join(path), self.fit()?, studio);
        }
        if self.width.or(self.height).or(self.tolerance).is_some() {
            return Err("`width`, `height` and `tolerance` go with `svg`".into());
        }

        let lists = self.lists(studio.font)?;
        let symbol = format!("art_{name}");
        let is_used = |&index: &usize| (studio.is_used)(&symbol, index);
        let used = Vec::from_iter((0..lists.len()).filter(is_used));

        let data = if self.figures.is_empty() {
            tables.declare_bytes("signed char", &symbol);
            fcb(&lists[0])
        } else {
            tables.declare_bytes("signed char *const", &symbol);
            array_of(name, &lists, &used)
        };
        if !used.is_empty() {
            tables.assembly += &rodata(&symbol, &data);
        }

        if self.size.is_some()
            && let Some(costliest) = lists.iter().max_by_key(|list| list::cycles(list))
        {
            let cycles = list::cycles(costliest);
            tables.declarations += &format!("#define {} {cycles}\n", cycles_macro(name));
            if !used.is_empty() {
                let line = format!("{symbol}: {}", cost_of(costliest));
                tables.report.push(line);
            }
        }
        Ok(())
    }

    fn fit(&self) -> Result<Fit, String> {
        let has_strokes = self.figure.is_some() || self.text.is_some() || !self.figures.is_empty();
        if has_strokes || self.size.or(self.step).is_some() {
            return Err("only `width`, `height` and `tolerance` go with `svg`".into());
        }
        let mut lengths = [self.width, self.height, self.tolerance]
            .into_iter()
            .flatten();
        if !lengths.all(|length| length.is_finite() && length > 0.0) {
            return Err("`width`, `height` and `tolerance` must be above 0".into());
        }

        Ok(Fit {
            width: self.width,
            height: self.height,
            tolerance: self.tolerance,
        })
    }

    fn lists(&self, font: &Font) -> Result<Vec<Vec<i32>>, String> {
        let figures = match (&self.figure, &self.figures[..], &self.text) {
            (Some(figure), [], None) => vec![strokes::parse(figure)?],
            (None, [], Some(text)) => vec![font.write(text, self.hanging)?],
            (None, figures @ [_, ..], None) => {
                let parsed = figures.iter().map(|figure| strokes::parse(figure));
                parsed.collect::<Result<_, _>>()?
            }
            _ => return Err("give one of `figure`, `figures`, `text` and `svg`".into()),
        };
        figures
            .into_iter()
            .map(|figure| self.list(figure))
            .collect()
    }

    fn list(&self, figure: Vec<Stroke>) -> Result<Vec<i32>, String> {
        let mut lengths = [self.step, self.size, self.start_step]
            .into_iter()
            .flatten();
        if lengths.any(|length| !length.is_normal()) {
            return Err("`size`, `step` and `start_step` must be numbers other than 0".into());
        }

        let bytes = match (self.step, self.size) {
            (Some(step), None) => self.bare_list(figure, step)?,
            (None, Some(size)) => self.placed_figure(figure, size)?,
            _ => return Err("give either `step` or `size`".into()),
        };
        if bytes.iter().any(|&byte| i8::try_from(byte).is_err()) {
            return Err("a stroke starts too far from the figure's origin".into());
        }
        Ok(bytes)
    }

    fn placed_figure(&self, mut figure: Vec<Stroke>, size: f64) -> Result<Vec<i32>, String> {
        if self.end.is_some() || self.start_step.is_some() {
            return Err("`end` and `start_step` go with `step`, not with `size`".into());
        }
        for point in figure.iter_mut().flatten() {
            *point = point.map(|part| part * size);
        }

        // Cutting a stroke costs time, so it is done only if one is too long for a part.
        list::placed(&figure, Starts::Rounded)
            .or_else(|_| list::placed(&list::in_short_strokes(&figure), Starts::Exact))
    }

    fn bare_list(&self, mut figure: Vec<Stroke>, step: f64) -> Result<Vec<i32>, String> {
        let end = self.end.as_deref().map(strokes::parse_point).transpose()?;
        if self.any_order {
            let route = Route {
                start: self.start_step.is_none().then_some(ORIGIN),
                end,
                reach: list::LONGEST_PART / step,
            };
            figure = strokes::quickest(&figure, route);
        }

        let (Some(start_step), Some(first)) = (self.start_step, figure.first()) else {
            return list::vectors(&figure, ORIGIN, end, step);
        };
        let mut bytes = list::scaled(first[0], start_step)?.to_vec();
        bytes.extend(list::vectors(&figure, first[0], end, step)?);
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rotor_game_library::FONT;
    use vectrex_asm::{Options, assemble, no_includes};

    use super::Font;

    fn generate(stem: &str, text: &str) -> Result<[(String, String); 2], String> {
        let font = Font::parse(FONT)?;
        super::generate(stem, text, &font, &|_, _| true)
    }

    #[test]
    fn what_is_not_used_takes_no_rom() {
        let font = Font::parse(FONT).unwrap();
        let text = "a = { step = 1, figure = '0,0 1,1' }
                    b = { step = 1, figures = ['0,0 2,2', '0,0 3,3'] }";
        let is_used = |name: &str, index| name == "art_b" && index == 1;
        let [_, (_, assembly)] = super::generate("test", text, &font, &is_used).unwrap();
        assert!(
            assembly.contains(" fdb .b.1\n fdb .b.1\n.b.1 fcb -1,3,3,1\n"),
            "{assembly}"
        );
        assert_eq!(assembly.matches("fcb").count(), 1);
    }

    fn bytes(table: &str) -> Result<String, String> {
        let [_, (_, assembly)] = generate("test", &format!("[a]\n{table}"))?;
        Ok(assembly
            .lines()
            .find_map(|line| line.strip_prefix(" fcb "))
            .unwrap()
            .to_owned())
    }

    #[test]
    fn points_become_relative_vectors_with_y_first() {
        let list = bytes("step = 10\nend = '5,0'\nfigure = '1,2 1,5 / 3,5'");
        assert_eq!(list.unwrap(), "0,20,10,-1,30,0,0,0,20,-1,0,0,0,-50,20,1");
    }

    #[test]
    fn a_long_line_is_split_and_ends_exactly() {
        assert_eq!(
            bytes("step = 1\nfigure = '0,0 255,1'").unwrap(),
            "-1,0,85,-1,0,85,-1,1,85,1"
        );
    }

    #[test]
    fn the_first_move_can_be_left_to_the_caller() {
        assert_eq!(
            bytes("step = 10\nstart_step = 2\nfigure = '1,2 1,5'").unwrap(),
            "4,2,-1,30,0,1"
        );
    }

    #[test]
    fn strokes_are_turned_and_ordered_to_need_no_dark_move() {
        let table = "step = 1\nend = '9,0'\nfigure = '9,0 9,5 / 4,5 0,0 / 4,5 9,5'";
        assert_eq!(bytes(table).unwrap().split(',').count(), 7 * 3 + 1);
        assert_eq!(
            bytes(&format!("{table}\nany_order = true")).unwrap(),
            "-1,5,4,-1,0,5,-1,-5,0,1"
        );
    }

    #[test]
    fn a_closed_stroke_starts_at_the_corner_where_the_beam_is() {
        assert_eq!(
            bytes("step = 1\nany_order = true\nfigure = '5,5 5,0 0,0 5,5'").unwrap(),
            "-1,5,5,-1,-5,0,-1,0,-5,1"
        );
    }

    #[test]
    fn a_sized_figure_gets_the_least_scale_that_reaches() {
        // 20 page steps are 3,260 units: 125 at scale 23 would do, but the BIOS would cut it short.
        assert_eq!(
            bytes("size = 2\nfigure = '1,2 11,2'").unwrap(),
            "8,4,2,24,-1,0,121,1,0"
        );
    }

    #[test]
    fn a_long_label_is_drawn_in_parts() {
        let list = bytes("size = 6\ntext = 'SCORE AND TIME'").unwrap();
        let list: Vec<i8> = list.split(',').map(|byte| byte.parse().unwrap()).collect();
        let mut lengths = Vec::new();
        while let length @ 1.. = list[lengths.iter().sum::<usize>()].cast_unsigned() {
            lengths.push(usize::from(length));
        }
        assert_eq!(lengths.len(), 3);
        assert!(lengths.iter().all(|length| length / 3 < 30), "{lengths:?}");
    }

    #[test]
    fn a_wrong_kind_of_value_is_explained_without_rusts_types() {
        for (table, expected) in [
            ("step = 'x'", "found the text \"x\", expected a number"),
            (
                "step = 1\nfigure = 2.5",
                "found `2.5`, expected text in quotes",
            ),
            (
                "step = 1\nfigures = true",
                "found `true`, expected a list in square brackets",
            ),
            ("figure = '0,0'", "give either `step` or `size`"),
        ] {
            let message = bytes(table).unwrap_err();
            assert!(message.ends_with(expected), "{message}");
        }
        let message = generate("test", "a = 1").unwrap_err();
        assert!(
            message.ends_with("expected a table of keys and values"),
            "{message}"
        );
    }

    fn assembles(assembly: &str) -> bool {
        assemble("art.asm", assembly, &Options::default(), &mut no_includes).is_ok()
    }

    #[test]
    fn a_stroke_may_have_the_most_points_and_words_no_more() {
        let zigzag = (0..400).map(|index| format!("{},{} ", index % 2 * -120, index / 4));
        let figure = String::from_iter(zigzag);
        for kind in ["size", "step"] {
            let text = format!("a = {{ {kind} = 1, figure = '{figure}' }}");
            let [_, (_, assembly)] = generate("test", &text).unwrap();
            assert!(assembles(&assembly), "{kind}");
        }

        let message = bytes(&format!("size = 1\ntext = '{}'", "B".repeat(5000))).unwrap_err();
        assert!(message.contains("at most 400 points"), "{message}");
    }

    fn table() -> impl Strategy<Value = String> {
        let number = "(0|1|-3|2\\.5|12|90|1e300|1e-300|nan|inf)";
        let figure = format!("(({number},{number} ){{1,3}}/?){{0,3}}");
        let shape =
            format!("(figure = '{figure}'|figures = \\['{figure}'\\]|text = '[AI8 ]{{0,3}}')");
        let more = format!("(any_order = true|end = '{number},{number}'|start_step = {number})?");
        proptest::string::string_regex(&format!("{shape}\n(size|step) = {number}\n{more}")).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 500,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_table_gives_assembly_or_an_error_that_names_it(table in table()) {
            match generate("test", &format!("[a]\n{table}")) {
                Ok([_, (_, assembly)]) => prop_assert!(assembles(&assembly)),
                Err(message) => prop_assert!(message.starts_with("[a]: "), "{message}"),
            }
        }
    }

    #[test]
    fn faults_name_the_figure() {
        assert_eq!(
            bytes("size = 6\ntext = 'Hi'").unwrap_err(),
            "[a]: the stroke font has no 'i', only capitals, digits, : and +"
        );
        assert_eq!(
            bytes("step = 1\nfigure = '0,0 1;2'").unwrap_err(),
            "[a]: \"1;2\" is not a point x,y"
        );
        assert!(
            bytes("step = 1\nfigure = '0,0 nan,2'")
                .unwrap_err()
                .contains("off any screen")
        );
    }
}
