//! Bringing in the demo or the published study. Nothing is stored until all of it has been read.

use std::error::Error;

use gloo::net::http::Request;
use leptos::prelude::*;
use seat_core::{Annotator, AnnotatorId, EditError, Project};

use super::{import::Reader, published};
use crate::{
    browser,
    components::count_of,
    route::{Page, Place},
    state::{Navigation, Notices, Workspace, app_wide},
    storage::StorageError,
};

const DEMO_URL: &str = "sample/sample.json";
const DEMO_NAME: &str = "Demo (model-labelled)";
const VISITOR_NAME: &str = "You";

#[derive(Clone, Copy)]
pub struct Opener {
    workspace: Workspace,
    navigation: Navigation,
    notices: Notices,
    reader: Reader,
    is_busy: RwSignal<bool>,
}

impl Opener {
    pub fn new() -> Self {
        Self {
            workspace: Workspace::get(),
            navigation: Navigation::get(),
            notices: Notices::get(),
            reader: app_wide(Reader::new),
            is_busy: RwSignal::new(false),
        }
    }

    pub fn is_busy(self) -> bool {
        self.is_busy.get()
    }

    pub async fn open_demo(self) {
        self.run(
            "The demo could not be opened.".to_owned(),
            self.start_demo(),
        )
        .await;
    }

    pub async fn open_published_study(self) {
        let headline = "The published study could not be opened.".to_owned();
        self.run(headline, self.start_published_study()).await;
    }

    async fn run(self, headline: String, work: impl Future<Output = Result<(), Box<dyn Error>>>) {
        self.notices.dismiss();
        self.is_busy.set(true);
        if let Err(error) = work.await {
            self.notices.problem(headline, error);
        }
        self.is_busy.try_set(false);
    }

    /// Returns to the demo if it is already here, and always as the visitor.
    async fn start_demo(self) -> Result<(), Box<dyn Error>> {
        let mut project = match self.stored_as(DEMO_NAME).await? {
            Some(project) => project,
            None => fetch_demo(self.reader).await?,
        };
        let id = project.id();
        let visitor = match project.find_annotator(VISITOR_NAME) {
            Some(visitor) => visitor,
            None => {
                let visitor = add_visitor(&mut project)?;
                self.workspace.add(project);
                visitor
            }
        };
        self.navigation.enter(id);
        let left = untrack(|| self.navigation.place());
        let place = Place {
            annotator: Some(visitor),
            text: left.text.filter(|_| left.annotator == Some(visitor)),
            ..Place::in_project(id)
        };
        self.navigation.go(Page::Annotate, place);
        Ok(())
    }

    /// Fetches nothing if it is already here.
    async fn start_published_study(self) -> Result<(), Box<dyn Error>> {
        let stored = self.stored_as(published::NAME).await?;
        let is_new = stored.is_none();
        let project = match stored {
            Some(project) => project,
            None => published::fetch(self.reader).await?,
        };
        let (id, headline) = (project.id(), opened(&project));
        if is_new {
            self.workspace.add(project);
        }
        self.navigation.go(Page::Study, Place::in_project(id));
        self.notices
            .report(headline, vec![published::CREDIT.to_owned()]);
        Ok(())
    }

    async fn stored_as(self, name: &str) -> Result<Option<Project>, StorageError> {
        let mut listings = self.workspace.list().await.into_iter().flatten();
        match listings.find(|listing| listing.summary.as_ref().is_ok_and(|one| one.name == name)) {
            Some(listing) => self.workspace.load(listing.id).await,
            None => Ok(None),
        }
    }
}

async fn fetch_demo(reader: Reader) -> Result<Project, Box<dyn Error>> {
    let response = Request::get(DEMO_URL).send().await?;
    if !response.ok() {
        return Err(format!("The site answered {} for {DEMO_URL}.", response.status()).into());
    }
    let stamps = &mut browser::fresh_stamps();
    let mut project = reader
        .read_project(DEMO_URL, &response.binary().await?)
        .await?;
    project.rename(DEMO_NAME, stamps)?;
    for (id, person) in project.annotators().clone().iter() {
        project.revise_annotator(
            id,
            Annotator {
                model_labelled: true,
                ..person.clone()
            },
            stamps,
        )?;
    }
    Ok(project)
}

fn add_visitor(project: &mut Project) -> Result<AnnotatorId, EditError> {
    let stamps = &mut browser::fresh_stamps();
    Ok(project
        .add_annotator(Annotator::new(VISITOR_NAME), stamps)?
        .0)
}

fn opened(project: &Project) -> String {
    let texts = count_of(project.texts().len(), "text");
    let annotators = count_of(project.annotators().len(), "annotator");
    format!("Opened “{}”: {texts}, {annotators}.", project.name())
}
