//! When the multilingual MiniLM is offered. The answers are made up.

use seat_core::{EmbedderChoice, Project, Stamps, Text, Timestamp};
use seat_learn::suggests_multilingual;

const ENGLISH: &str = "No|none|n/a|Too expensive|NO COMMENT|12|👍👍👍|Don't know|Noise|Birds|\
    Solar panels|Not here please|Keep the view|Cheaper bills|Ask us first|Yes|Fine by me|\
    https://example.org/a1b2c3d4e5f6g7h8i9j0k1l2m3n4|Jobs for locals|Put them at sea|\
    The village should own them|I worry about what my house will be worth|\
    WE WERE NEVER ASKED ABOUT ANY OF THIS|Good for our children and their future";
const DUTCH: &str = "Te duur|nee|Geen idee|Liever op zee|Zonnepanelen op daken|Geluid|\
    Het dorp moet zelf meeprofiteren van de opbrengst|Denk aan de weidevogels";

fn project_of(answers: &str) -> Project {
    let stamps = &mut Stamps::new(0, Timestamp(0));
    let mut project = Project::new("Survey", stamps).expect("a name");
    let texts = answers.split('|').map(Text::new).collect();
    project.add_texts(texts, stamps).expect("few texts");
    project
}

#[test]
fn it_is_offered_for_a_good_share_of_any_other_language() {
    let one_dutch = format!("{ENGLISH}|Het dorp moet zelf meeprofiteren van de opbrengst");
    let many = Vec::from_iter((0..9000).map(|row| match row % 3 {
        1 => format!("Ik woon al {row} jaar in dit dorp, op nummer {row}a"),
        _ => format!("I have lived here for {row} years, at number {row}a"),
    }));
    for (answers, is_offered) in [
        (ENGLISH, false),
        (&format!("{ENGLISH}{}", "|no comment".repeat(200)), false),
        (&one_dutch, false),
        ("1|2|3", false),
        (DUTCH, true),
        (&format!("{ENGLISH}|{DUTCH}"), true),
        (&many.join("|"), true),
        ("可再生能源对我们的村庄很重要", true),
        ("Nie chcę wiatraków w naszej wsi", true),
    ] {
        let start: String = answers.chars().take(400).collect();
        let found = suggests_multilingual(&project_of(answers));
        assert_eq!(found, is_offered, "{start}");
    }
}

#[test]
fn either_choice_ends_the_offer() {
    for choice in EmbedderChoice::ALL {
        let mut project = project_of(DUTCH);
        project.choose_embedder(choice, &mut Stamps::new(1, Timestamp(1)));
        assert!(!suggests_multilingual(&project));
    }
}
