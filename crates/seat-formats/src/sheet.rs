//! A plain table of results, as CSV or as LaTeX. Whatever its cells hold stays text in both.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::formula;

/// Without it, Excel reads UTF-8 as the system's legacy encoding.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";
const FITTING_WIDTH: &str = r"\ifdim\width>\linewidth\linewidth\else\width\fi";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// Set flush right. CSV leaves its minus sign alone, so it must hold nobody's words.
    pub is_figure: bool,
    pub is_bold: bool,
    pub is_underlined: bool,
    /// LaTeX centres it across the rest of its row.
    pub is_spanning: bool,
}

impl Cell {
    /// Digits that the program wrote, such as a count or `0.20 [0.11, 0.28]`.
    pub fn figure(figure: impl ToString) -> Self {
        Self {
            is_figure: true,
            ..figure.to_string().into()
        }
    }

    pub fn number(number: f64, decimals: usize) -> Self {
        Self::figure(rounded(number, decimals))
    }

    pub fn bold(self, is_bold: bool) -> Self {
        Self { is_bold, ..self }
    }

    pub fn underlined(self, is_underlined: bool) -> Self {
        Self {
            is_underlined,
            ..self
        }
    }

    pub fn spanning(self) -> Self {
        Self {
            is_spanning: true,
            ..self
        }
    }

    fn to_csv(&self) -> String {
        if self.is_figure {
            self.text.clone()
        } else {
            formula::disarm(&self.text).into_owned()
        }
    }

    fn to_latex(&self) -> String {
        let mut latex = escape_latex(&self.text);
        if self.is_figure {
            latex = latex.replace('-', "$-$");
        }
        for (applies, command) in [(self.is_bold, "textbf"), (self.is_underlined, "underline")] {
            if applies {
                latex = format!("\\{command}{{{latex}}}");
            }
        }
        latex
    }
}

impl<Text: Into<String>> From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    /// CSV has no place for it.
    pub caption: String,
    pub header: Vec<String>,
    /// A row that is shorter than the header ends in empty cells.
    pub rows: Vec<Vec<Cell>>,
    /// The rows above which LaTeX draws a line.
    pub rules: Vec<usize>,
}

impl Sheet {
    pub fn new(
        caption: impl Into<String>,
        header: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            caption: caption.into(),
            header: header.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Sets the rows that follow apart from those so far.
    pub fn rule(&mut self) {
        self.rules.push(self.rows.len());
    }

    /// Such a column is set flush right.
    pub fn holds_figures(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.any(|cell| cell.is_figure)
    }

    /// UTF-8 with a byte-order mark.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        for line in self.lines(Cell::to_csv) {
            (writer.write_record(line)).expect("every row is as long as the header");
        }
        let bytes = writer.into_inner().expect("memory takes every write");
        String::from_utf8(bytes).expect("only strings were written")
    }

    /// A `table`, which shrinks if it is wider than the page.
    pub fn to_latex(&self) -> String {
        let alignment = |column| if self.holds_figures(column) { 'r' } else { 'l' };
        let columns: String = (0..self.header.len()).map(alignment).collect();
        let mut latex = format!(
            "% Needs \\usepackage{{booktabs,graphicx}}\n\\begin{{table}}\n\\centering\\small\n\
             \\caption{{{}}}\n\\resizebox{{{FITTING_WIDTH}}}{{!}}{{%\n\
             \\begin{{tabular}}{{{columns}}}\n\\toprule\n",
            escape_latex(&self.caption)
        );
        for (index, mut line) in self.lines(Cell::to_latex).enumerate() {
            if index == 1 || (index > 1 && self.rules.contains(&(index - 1))) {
                latex.push_str("\\midrule\n");
            }
            let mut cells = index
                .checked_sub(1)
                .into_iter()
                .flat_map(|row| &self.rows[row]);
            if let Some(place) = cells.position(|cell| cell.is_spanning) {
                let rest = line.split_off(place);
                line.push(format!(
                    "\\multicolumn{{{}}}{{c}}{{{}}}",
                    rest.len(),
                    rest[0]
                ));
            }
            let line = line.join(" & ");
            // The line break or rule before it would take either as its own argument.
            let guard = if line.starts_with(['[', '*']) {
                "{}"
            } else {
                ""
            };
            let _ = writeln!(latex, "{guard}{line} \\\\");
        }
        latex + "\\bottomrule\n\\end{tabular}}\n\\end{table}\n"
    }

    /// The header, and then the rows.
    fn lines(&self, write: fn(&Cell) -> String) -> impl Iterator<Item = Vec<String>> {
        let header = self.header.iter().map(|title| write(&title.into()));
        let rows = self.rows.iter().map(move |row| {
            let cell = |column| row.get(column).map(write).unwrap_or_default();
            (0..self.header.len()).map(cell).collect()
        });
        [header.collect()].into_iter().chain(rows)
    }
}

/// Never `-0.000`.
pub fn rounded(number: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", number.abs());
    if number < 0.0 && size.contains(|digit| digit != '0' && digit != '.') {
        format!("-{size}")
    } else {
        size
    }
}

/// Text that LaTeX prints as it stands, on one line. The symbols that reports use become commands,
/// since pdfLaTeX refuses them.
pub fn escape_latex(text: &str) -> String {
    let mut latex = String::with_capacity(text.len());
    for character in text.chars() {
        let command = match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => {
                latex.extend(['\\', character]);
                continue;
            }
            '\\' => "\\textbackslash{}",
            '~' => "\\textasciitilde{}",
            '^' => "\\textasciicircum{}",
            '<' => "\\textless{}",
            '>' => "\\textgreater{}",
            '|' => "\\textbar{}",
            '-' if latex.ends_with('-') => "{}-",
            'α' => "$\\alpha$",
            'κ' => "$\\kappa$",
            'Δ' => "$\\Delta$",
            '△' => "$\\triangle$",
            '−' => "$-$",
            '≤' => "$\\leq$",
            '≥' => "$\\geq$",
            _ if character.is_control() || character.is_whitespace() => " ",
            _ => {
                latex.push(character);
                continue;
            }
        };
        latex.push_str(command);
    }
    latex
}
