use proptest::prelude::*;
use seat_core::Span;

use crate::seeded;

const AWKWARD_TEXT: &str = "[ab é\r\n😀👩\u{200d}🔧\u{301}中]{1,24}";

#[test]
fn offsets_count_code_points_after_emoji_and_crlf() {
    let text = "😀 Sun\r\nand wind are free";
    let span = Span { start: 16, end: 24 };
    assert_eq!(Span::find(text, "are free"), Some(span));
    assert_eq!(Span::from_utf16(text, 17..25), Some(span));
    assert_eq!(span.quote(text), Some("are free"));
}

#[test]
fn half_a_word_widens_to_the_whole_and_no_further() {
    let text = "Wind is free, so build more.";
    let widened = |quote| {
        Span::find(text, quote)?
            .widened_to(&Span::words(text))
            .quote(text)
    };
    assert_eq!(widened("nd is fr"), Some("Wind is free"));
    assert_eq!(widened("is free,"), Some("is free,"));
}

#[test]
fn half_a_surrogate_pair_takes_the_whole_character() {
    assert_eq!(
        Span::from_utf16("😀😀😀", 1..3),
        Some(Span { start: 0, end: 2 })
    );
}

#[test]
fn empty_reversed_and_overlong_spans_are_nothing() {
    for (start, end) in [(0, 0), (1, 1), (2, 1), (0, 4), (3, 4), (0, usize::MAX)] {
        assert_eq!(Span { start, end }.quote("abc"), None);
        assert_eq!(Span::from_utf16("abc", start..end), None);
    }
}

#[test]
fn trimming_leaves_no_span_on_a_line_break() {
    let text = "a\r\n b \n";
    assert_eq!(
        Span { start: 1, end: 7 }.trimmed(text),
        Some(Span { start: 4, end: 5 })
    );
    assert_eq!(Span { start: 1, end: 4 }.trimmed(text), None);
}

#[test]
fn words_keep_an_emoji_whole_and_leave_out_punctuation() {
    let text = "Don't, 👩\u{200d}🔧\r\nfix it.";
    let words: Vec<_> = Span::words(text)
        .into_iter()
        .filter_map(|word| word.quote(text))
        .collect();
    assert_eq!(words, ["Don't", "👩\u{200d}🔧", "fix", "it"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_way_of_counting_agrees(before in AWKWARD_TEXT, quote in AWKWARD_TEXT, after in AWKWARD_TEXT) {
        let text = format!("{before}{quote}{after}");
        let start = before.chars().count();
        let span = Span { start, end: start + quote.chars().count() };
        let first_unit = before.encode_utf16().count();
        let units = first_unit..first_unit + quote.encode_utf16().count();
        prop_assert_eq!(span.quote(&text), Some(&*quote));
        prop_assert_eq!(Span::from_utf16(&text, units), Some(span));
    }

    #[test]
    fn cut_pieces_make_up_the_text_and_each_span(
        text in AWKWARD_TEXT,
        ends in prop::collection::vec((0..30usize, 0..30usize), 0..5),
    ) {
        let spans: Vec<_> = ends.into_iter().map(|(start, end)| Span { start, end }).collect();
        let pieces = Span::cut(&text, spans.iter().copied());
        prop_assert_eq!(&pieces.iter().map(|piece| piece.1).collect::<String>(), &text);
        for span in spans {
            let inside = pieces.iter().filter(|piece| span.contains(piece.0));
            if let Some(quote) = span.quote(&text) {
                prop_assert_eq!(inside.map(|piece| piece.1).collect::<String>(), quote);
            }
        }
    }
}
