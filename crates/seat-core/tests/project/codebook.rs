use seat_core::{Codebook, LabelId, Layer, Stamps, Timestamp};

fn paper() -> Codebook {
    Codebook::paper(&mut Stamps::new(1, Timestamp(0)))
}

fn found(layer: Layer, query: &str) -> Vec<String> {
    let codebook = paper();
    let ids = codebook.search(layer, query);
    ids.into_iter()
        .filter_map(|id| Some(codebook.get(id)?.name.clone()))
        .collect()
}

#[test]
fn has_the_papers_labels_each_with_a_definition() {
    let codebook = paper();
    assert_eq!(
        Layer::ALL.map(|layer| codebook.in_layer(layer).count()),
        [5, 27, 0, 0, 74]
    );
    assert_eq!(
        Layer::ALL.map(|layer| codebook.categories(layer).count()),
        [5, 27, 0, 0, 20]
    );
    assert!(
        codebook
            .iter()
            .all(|(_, label)| label.definition.ends_with('.'))
    );
}

#[test]
fn label_ids_are_the_same_in_every_project_and_version() {
    assert_eq!(
        paper().find(Layer::Values, " be  LOGICAL"),
        Some(LabelId(0xde56_46f9_b80e_8baf))
    );
}

#[test]
fn search_puts_names_before_definitions_and_whole_words_before_parts() {
    assert_eq!(
        found(Layer::Emotions, "Approval"),
        ["approval", "disapproval"]
    );
    assert_eq!(found(Layer::Emotions, "anger"), ["anger", "annoyance"]);
    assert_eq!(
        found(Layer::Values, "env prot"),
        ["Be protecting the environment"]
    );
    assert_eq!(
        found(Layer::Values, "pollution"),
        ["Be protecting the environment"]
    );
    assert_eq!(found(Layer::Values, "").len(), 74);
    assert!(found(Layer::Values, "zzz").is_empty());
}
