//! URLs. They live in the fragment, so that any static host serves them from any sub-path.

use std::fmt::Write;

use seat_core::{AnnotatorId, ProjectId, TextId};

use crate::study::RunId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Projects,
    Codebook,
    Texts,
    Annotate,
    Team,
    Settle,
    Predict,
    Score,
    AllTexts,
    Compare,
    Agreement,
    Frequencies,
    Study,
    Models,
}

impl Page {
    /// Those in the top bar.
    pub const SECTIONS: [Self; 9] = [
        Self::Projects,
        Self::Codebook,
        Self::Texts,
        Self::Annotate,
        Self::Team,
        Self::Predict,
        Self::Compare,
        Self::Study,
        Self::Models,
    ];
    const WITHIN_SECTIONS: [Self; 5] = [
        Self::Settle,
        Self::Score,
        Self::AllTexts,
        Self::Agreement,
        Self::Frequencies,
    ];

    pub fn section(self) -> Self {
        match self {
            Self::Score | Self::AllTexts => Self::Predict,
            Self::Agreement | Self::Frequencies => Self::Compare,
            Self::Settle => Self::Team,
            _ => self,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Projects => "Projects",
            Self::Codebook => "Codebook",
            Self::Texts => "Texts",
            Self::Annotate => "Annotate",
            Self::Team => "Team",
            Self::Settle => "Settle",
            Self::Predict => "Predict",
            Self::Score => "Score",
            Self::AllTexts => "All texts",
            Self::Compare => "Compare",
            Self::Agreement => "Agreement",
            Self::Frequencies => "Frequencies",
            Self::Study => "Study",
            Self::Models => "Models",
        }
    }

    fn path(self) -> String {
        let name = self.title().to_lowercase().replace(' ', "-");
        match self.section() {
            section if section == self => format!("/{name}"),
            section => format!("{}/{name}", section.path()),
        }
    }
}

/// Where someone is working. Only ids go in a URL: never a name or a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub project: Option<ProjectId>,
    pub annotator: Option<AnnotatorId>,
    pub text: Option<TextId>,
    /// Whom Predict and Compare look at, in place of the annotator. On Settle,
    /// [`AnnotatorId::AGREED`] asks for this very text.
    pub person: Option<AnnotatorId>,
    /// Only the Study page has one.
    pub run: Option<RunId>,
}

impl Place {
    pub fn in_project(project: ProjectId) -> Self {
        Self {
            project: Some(project),
            ..Self::default()
        }
    }

    /// At their first unfinished text.
    pub fn of_annotator(project: ProjectId, annotator: AnnotatorId) -> Self {
        Self {
            annotator: Some(annotator),
            ..Self::in_project(project)
        }
    }

    pub fn from_query(query: &str) -> Self {
        let field = |name| query.split('&').find_map(|pair| pair.strip_prefix(name));
        Self {
            project: field("project=").and_then(|id| id.parse().ok()),
            annotator: field("annotator=").and_then(|id| id.parse().ok()),
            text: field("text=").and_then(|id| id.parse().ok()),
            person: field("person=").and_then(|id| id.parse().ok()),
            run: field("run=").and_then(|id| id.parse().ok()).map(RunId),
        }
    }

    pub fn to_query(self) -> Option<String> {
        let mut query = format!("project={}", self.project?);
        if let Some(annotator) = self.annotator {
            let _ = write!(query, "&annotator={annotator}");
        }
        if let Some(text) = self.text {
            let _ = write!(query, "&text={text}");
        }
        if let Some(person) = self.person {
            let _ = write!(query, "&person={person}");
        }
        if let Some(RunId(run)) = self.run {
            let _ = write!(query, "&run={run}");
        }
        Some(query)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub page: Page,
    pub place: Place,
}

impl Route {
    /// A look at another person outlasts only a visit to Models, so that Predict and Compare
    /// otherwise start with whoever is annotating.
    pub fn new(page: Page, mut place: Place) -> Self {
        if matches!(page, Page::Projects | Page::Annotate) {
            place.person = None;
        }
        place.run.take_if(|_| page != Page::Study);
        Self { page, place }
    }

    /// Anything unknown leads to the start page.
    pub fn from_url(url: &str) -> Self {
        let fragment = url.split_once('#').map_or("", |(_, fragment)| fragment);
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let page = Page::SECTIONS
            .into_iter()
            .chain(Page::WITHIN_SECTIONS)
            .find(|page| page.path() == path);
        Self {
            page: page.unwrap_or(Page::Projects),
            place: Place::from_query(query),
        }
    }

    pub fn href(self) -> String {
        match (self.page.section(), self.place.to_query()) {
            (section, Some(query)) if !matches!(section, Page::Projects | Page::Models) => {
                format!("#{}?{query}", self.page.path())
            }
            _ => format!("#{}", self.page.path()),
        }
    }
}
