//! Places a span whose offsets may count code points or, as browsers do, UTF-16 units.

use seat_core::Span;

use crate::draft::Item;

/// The premise at these offsets. Nothing if they lie outside the text and there is no quote.
pub(super) fn premise(text: &str, written: Span, quote: Option<&str>) -> Option<Item> {
    let readings = [
        Some(written),
        Span::from_utf16(text, written.start..written.end),
    ];
    let readings = readings.into_iter().filter_map(|span| span?.trimmed(text));
    let span = match quote.map(str::trim) {
        // doccano quotes nothing. Its page counts UTF-16 units, and scripts count code points.
        None => readings.max_by_key(|&span| count_clean_ends(text, span))?,
        Some(quote) => {
            // Label Studio spells a line break out.
            let spellings = [quote.to_owned(), quote.replace("\\n", "\n")];
            let found = spellings.iter().find_map(|quote| {
                (readings
                    .clone()
                    .find(|span| span.quote(text) == Some(quote)))
                .or_else(|| nearest(text, quote, written.start))
            });
            match found {
                Some(span) => span,
                None => return Item::new(quote),
            }
        }
    };
    Some(Item {
        wording: span.quote(text)?.to_owned(),
        span: Some(span),
    })
}

/// The ends that are those of a word.
fn count_clean_ends(text: &str, span: Span) -> usize {
    if text.is_ascii() {
        return 0;
    }
    let words = Span::words(text);
    usize::from(words.iter().any(|word| word.start == span.start))
        + usize::from(words.iter().any(|word| word.end == span.end))
}

/// For offsets that are slightly off, as when a tool has counted CRLF as one.
fn nearest(text: &str, quote: &str, start: usize) -> Option<Span> {
    let length = quote.chars().count();
    (text.char_indices().enumerate())
        .filter(|&(_, (byte, _))| length > 0 && text[byte..].starts_with(quote))
        .map(|(index, _)| index)
        .min_by_key(|index| index.abs_diff(start))
        .map(|start| Span {
            start,
            end: start + length,
        })
}
