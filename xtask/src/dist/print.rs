//! A game's label and manual, for printing at true size. Both come from its page in `docs/games`,
//! which starts with the title and then one line of credit.

use pulldown_cmark::{Options, Parser, html};
use pulldown_cmark_escape::escape_html;

const PAGE_STYLE: &str = "@page{size:A5;margin:12mm}\
    body{font:9.5pt/1.35 sans-serif;max-width:124mm;margin:auto}\
    h1{letter-spacing:.2em}\
    h2{font-size:11pt;margin-bottom:0}\
    table{border-collapse:collapse;margin:2mm 0}\
    td,th{border-bottom:.2mm solid #999;padding:.6mm 2mm;text-align:left}";

fn title_and_credit(page: &str) -> [&str; 2] {
    let mut lines = page
        .lines()
        .map(|line| line.trim_matches(['#', '*', ' ']))
        .filter(|line| !line.is_empty());
    [(); 2].map(|()| lines.next().unwrap_or_default())
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    escape_html(&mut escaped, text).expect("a String takes any text");
    escaped
}

pub fn manual(page: &str) -> String {
    let title = escaped(title_and_credit(page)[0]);
    let mut text = format!(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>{PAGE_STYLE}</style>\n"
    );
    html::push_html(&mut text, Parser::new_ext(page, Options::ENABLE_TABLES));
    text
}

/// 73 by 42 mm, which fits the usual shells.
pub fn label(page: &str) -> String {
    let [title, credit] = title_and_credit(page);
    let (title, credit) = (escaped(&title.to_uppercase()), escaped(credit));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="73mm" height="42mm" viewBox="0 0 73 42">
<rect width="73" height="42" rx="2" fill="#0b1a33"/>
<rect x="2" y="2" width="69" height="38" rx="1.2" fill="none" stroke="#5cc8ff" stroke-width="0.35"/>
<g font-family="sans-serif" text-anchor="middle" fill="#9fdcff">
<text x="36.5" y="11" font-size="3" letter-spacing="1.5">VECTREX</text>
<text x="36.5" y="22.5" font-size="7.5" font-weight="bold"
 letter-spacing="0.6" fill="#fff">{title}</text>
<text x="36.5" y="30.5" font-size="2.4">{credit}</text>
<text x="36.5" y="36" font-size="2.4">Insert with the power off.</text>
</g>
</svg>
"##
    )
}

#[cfg(test)]
mod tests {
    const PAGE: &str = "# Fish & <Chips>\n\n*After \"someone\"*\n\n| A |\n|---|\n| 1 |\n";

    #[test]
    fn the_label_is_true_to_size_and_its_text_stays_text() {
        let label = super::label(PAGE);
        assert!(label.contains(r#"width="73mm" height="42mm""#));
        assert!(
            label.contains(">FISH &amp; &lt;CHIPS&gt;<")
                && label.contains(">After &quot;someone&quot;<"),
            "{label}"
        );
    }

    #[test]
    fn the_manual_keeps_its_tables() {
        assert!(super::manual(PAGE).contains("<td>1</td>"));
    }
}
