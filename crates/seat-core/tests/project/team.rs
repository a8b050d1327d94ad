use seat_core::{
    Answer, Assignment, CellKey, EditError, Layer, MAX_NOTE_LENGTH, Progress, Remark, Text, TextId,
};

use crate::Replica;

fn answer_of(respondent: Option<&str>, id: Option<&str>, question: &str, content: &str) -> Text {
    Text {
        respondent: respondent.map(str::to_owned),
        source_id: id.map(str::to_owned),
        question: Some(question.to_owned()),
        ..Text::new(content)
    }
}

impl Replica {
    fn add(&mut self, texts: &[Text]) -> Vec<TextId> {
        let added = self.project.add_texts(texts.to_vec(), &mut self.stamps);
        added.expect("short texts").0
    }

    fn remark(&mut self, text: TextId, note: &str, unsure: bool) -> Result<(), EditError> {
        let note = note.to_owned();
        let remark = Remark { note, unsure };
        (self.project)
            .set_remark(text, self.annotator, remark, &mut self.stamps)
            .map(drop)
    }

    fn assign(&mut self, text: TextId, assignment: Assignment) {
        let pairs = [(text, self.annotator)];
        let change = self.project.assigning(pairs, assignment, &mut self.stamps);
        self.project.merge(change.expect("a known text"));
    }

    fn agree(&mut self, text: TextId, answer: Answer) {
        let key = CellKey::agreed(text, Layer::Values);
        (self.project.annotate(key, answer, &mut self.stamps)).expect("a fitting answer");
    }
}

#[test]
fn an_agreed_answer_is_nobodys_and_leaves_their_answers_alone() {
    let mut ours = Replica::new(1);
    ours.answer(Layer::Values, Answer::NoneApplies);
    ours.agree(ours.texts[0], ours.values(&["Face"]));
    let project = &ours.project;
    assert_eq!(
        project.answer(CellKey::agreed(ours.texts[0], Layer::Values)),
        Some(ours.values(&["Face"]))
    );
    assert_eq!(
        project.answer(ours.key(Layer::Values)),
        Some(Answer::NoneApplies)
    );
    assert_eq!(project.annotators().len(), 1);
    assert_eq!(project.records().cells().count(), 1);
}

#[test]
fn notes_written_in_two_copies_are_both_kept() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    let text = ours.texts[0];
    ours.remark(text, "Irony?", false).unwrap();
    theirs.remark(text, "Dialect", true).unwrap();
    ours.project.merge(theirs.records());
    let remark = ours.project.remark(text, ours.annotator);
    assert_eq!((&*remark.note, remark.unsure), ("Irony?\nDialect", true));

    ours.remark(text, "", false).unwrap();
    ours.project.merge(theirs.records());
    assert_eq!(ours.project.remarks_on(text).count(), 0);
    assert_eq!(
        ours.remark(text, &"x".repeat(MAX_NOTE_LENGTH + 1), false),
        Err(EditError::NoteTooLong)
    );
}

#[test]
fn progress_counts_the_texts_that_were_given() {
    let mut ours = Replica::new(1);
    let (person, second) = (ours.annotator, ours.texts[1]);
    for layer in Layer::ALL {
        ours.answer(layer, Answer::NoneApplies);
    }
    let progress = |finished, total| Progress { finished, total };
    ours.assign(second, Assignment::Round(1));
    assert_eq!(ours.project.progress(person), progress(0, 1));
    ours.add(&[Text::new("Not theirs")]);
    assert_eq!(
        ours.project.next_unfinished(person, Some(second)),
        Some(second)
    );
    ours.assign(second, Assignment::TakenBack);
    assert_eq!(ours.project.progress(person), progress(1, 3));
}

#[test]
fn a_withdrawn_respondent_leaves_no_content_and_does_not_return() {
    let mut ours = Replica::new(1);
    let survey = [
        answer_of(Some("R_17"), Some("R_17"), "Q1", "My secret"),
        answer_of(Some("R_17"), Some("R_17"), "Q2", "geen"),
        answer_of(Some("R_18"), Some("R_18"), "Q2", "geen"),
    ];
    let ids = ours.add(&survey);
    ours.remark(ids[1], "A secret note", true).unwrap();
    ours.assign(ids[1], Assignment::Round(1));
    ours.agree(ids[1], Answer::NoneApplies);
    let old = ours.records();
    let mut imported_elsewhere = Replica::new(2);
    imported_elsewhere.add(&survey[..1]);

    ours.project.withdraw_respondent(ids[0]);
    ours.project.merge(old);
    ours.project.merge(imported_elsewhere.records());
    ours.project.uphold_withdrawals();
    for trace in ["secret", "R_17", "agreed", "assignments", "remarks"] {
        assert!(!ours.json().contains(trace), "{trace}");
    }
    assert_eq!(ours.project.texts().len(), 3);
    let is_withdrawn = |text| ours.project.is_withdrawn(text);
    assert_eq!(survey.each_ref().map(is_withdrawn), [true, true, false]);
    let other_question = answer_of(Some("R_17"), None, "Q3", "More");
    let other_columns = answer_of(None, Some("R_17"), "Q1", " My  secret");
    assert!(is_withdrawn(&other_question) && is_withdrawn(&other_columns));
}

#[test]
fn without_a_respondent_a_withdrawal_goes_by_id_and_then_by_words() {
    let mut ours = Replica::new(1);
    let ids = ours.add(&[
        answer_of(None, Some("1"), "Q1", "First"),
        answer_of(None, Some("1"), "Q2", "Second"),
        answer_of(None, Some("1"), "Q1", "Another survey's"),
        Text::new("geen"),
        Text::new("geen"),
    ]);
    ours.project.withdraw_respondent(ids[0]);
    ours.project.withdraw_respondent(ids[3]);
    ours.project.uphold_withdrawals();
    let left: Vec<_> = ours.project.texts().ids().skip(2).collect();
    assert_eq!(left, [ids[2], ids[4]]);
    let is_withdrawn = |text| ours.project.is_withdrawn(&text);
    assert!(is_withdrawn(answer_of(None, Some("1"), "Q2", "Second")));
    assert!(is_withdrawn(Text::new("geen")));
    assert!(!is_withdrawn(answer_of(None, Some("1"), "Q1", "New")));
}
