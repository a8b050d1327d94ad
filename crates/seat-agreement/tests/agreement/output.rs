//! The report as tables and files.

use seat_agreement::{Options, Report};
use seat_core::Layer;

use crate::{read, report};

/// Ann and Bo always differ, and Cy shares no text with Bo.
fn example() -> Report {
    let table = "id,text,annotator,topics
1,T,Ann,=cost
1,T,Bo,R&D
2,T,Ann,R&D
2,T,Bo,=cost
3,T,Ann,R&D
3,T,Cy,R&D";
    report(&read("a.csv", table), &Options::default())
}

#[test]
fn a_matrix_is_symmetric_and_explains_its_gaps() {
    let tables = example().tables();
    let (_, topics) = (tables.layers.iter().find(|one| one.0 == Layer::Topics)).unwrap();
    let kappa = "\u{feff}Annotator,Ann,Bo,Cy
Ann,,-1.000,no variation
Bo,-1.000,,no shared text
Cy,no variation,no shared text,
";
    assert_eq!(topics.sheets[3].to_csv(), kappa);
    let notes = topics.notes.join("\n");
    for words in ["3 not seen", "Intervals take 10", "“no variation”: All"] {
        assert!(notes.contains(words), "{notes}");
    }
}

#[test]
fn files_name_the_variant_and_keep_labels_as_text() {
    let csv = example().to_csv();
    for line in [
        "topics,categories,'=cost,,,fleiss_kappa,the label as yes or no,3,-0.500000,,,\n",
        "topics,categories,,Ann,Cy,text_f1,\"label overlap, mean over texts\",1,1.000000,,,\n",
        "values,categories,,,,fleiss_kappa,each label set as one category,0,,,,no answers\n",
    ] {
        assert!(csv.contains(line), "{csv}");
    }
    let [own, beside] = [false, true].map(|published| example().tables().to_latex(published));
    assert!(own.contains("R\\&D & 66.7\\% & $-$0.500") && own.contains("each label set as one"));
    assert!(!own.contains("0.514"));
    assert!(
        beside.contains("$\\kappa$ = 0.514 \\\\") && beside.contains("does not follow exactly")
    );
}
