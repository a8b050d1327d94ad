//! Tables of results.

use seat_formats::sheet::{Cell, Sheet, escape_latex, rounded};

fn sheet() -> Sheet {
    let mut sheet = Sheet::new("Fleiss' κ, 95%", ["Who", "=κ"]);
    sheet.push(["-1+1, R&D".into(), Cell::number(-0.25, 2).bold(true)]);
    sheet.rule();
    sheet.push(["[none]".into(), Cell::figure(3).underlined(true)]);
    sheet.push(["*".into()]);
    sheet
}

#[test]
fn csv_disarms_words_and_keeps_numbers() {
    assert_eq!(
        sheet().to_csv(),
        "\u{feff}Who,'=κ\n\"'-1+1, R&D\",-0.25\n[none],3\n*,\n"
    );
}

#[test]
fn latex_has_rules_and_emphasis() {
    let expected = r"% Needs \usepackage{booktabs,graphicx}
\begin{table}
\centering\small
\caption{Fleiss' $\kappa$, 95\%}
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%
\begin{tabular}{lr}
\toprule
Who & =$\kappa$ \\
\midrule
-1+1, R\&D & \textbf{$-$0.25} \\
\midrule
{}[none] & \underline{3} \\
{}* &  \\
\bottomrule
\end{tabular}}
\end{table}
";
    assert_eq!(sheet().to_latex(), expected);
}

#[test]
fn a_cell_can_span_the_rest_of_its_row() {
    let mut sheet = Sheet::new("", ["Method", "S", "E"]);
    sheet.push(["Zero-shot".into(), Cell::figure(1).spanning()]);
    assert!(
        sheet
            .to_latex()
            .contains(r"Zero-shot & \multicolumn{2}{c}{1} \\")
    );
}

#[test]
fn no_text_becomes_a_latex_command() {
    assert_eq!(
        escape_latex("\\input{a_b}\n\n^^5c--"),
        r"\textbackslash{}input\{a\_b\}  \textasciicircum{}\textasciicircum{}5c-{}-"
    );
}

#[test]
fn zero_has_no_sign() {
    assert_eq!(
        [rounded(-0.0004, 3), rounded(-0.0006, 3)],
        ["0.000", "-0.001"]
    );
}
