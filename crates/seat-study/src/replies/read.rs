//! Merges files of replies into trials.

use std::{
    collections::{HashMap, HashSet},
    io::{self, BufRead, BufReader, Read},
};

use flate2::bufread::MultiGzDecoder;
use seat_core::{
    Project,
    study::{MOST_SEEDS, Record, Reply, Trial, TrialKey},
};

use super::{
    MAX_LINE_BYTES, MAX_LINES, MAX_REPLIES_BYTES, Problem, Replies, RepliesError, RepliesNote,
    line::Line, names::Names, records,
};

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

/// Reads files, given by name and content, as parts of one run.
pub fn read_replies(
    project: &Project,
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
) -> Result<Replies, RepliesError> {
    let mut reader = RepliesReader::new(project);
    for (name, bytes) in files {
        reader.read(name.as_ref(), bytes.as_ref())?;
    }
    reader.finish(project)
}

/// As [`read_replies`], a file at a time, so that none need be in memory whole.
pub struct RepliesReader {
    names: Names,
    files: Vec<File>,
    /// The line being read.
    place: Place,
    record: Option<(Record, Place)>,
    trials: Vec<Gathered>,
    trials_by_key: HashMap<TrialKey, usize>,
    seeds: HashSet<u32>,
    repeats: usize,
    bytes: u64,
    lines: usize,
}

#[derive(Default)]
struct File {
    name: String,
    has_replies: bool,
    has_record: bool,
}

#[derive(Clone, Copy)]
struct Place {
    file: usize,
    line: usize,
}

struct Gathered {
    trial: Trial,
    /// Of each reply, or of the one line of a text that is too long.
    places: Vec<Place>,
    prompt_place: Place,
}

impl RepliesReader {
    pub fn new(project: &Project) -> Self {
        Self {
            names: Names::of(project),
            files: Vec::new(),
            place: Place { file: 0, line: 1 },
            record: None,
            trials: Vec::new(),
            trials_by_key: HashMap::new(),
            seeds: HashSet::new(),
            repeats: 0,
            bytes: 0,
            lines: 0,
        }
    }

    pub fn read(&mut self, file_name: &str, mut file: impl BufRead) -> Result<(), RepliesError> {
        self.place = Place {
            file: self.files.len(),
            line: 1,
        };
        self.files.push(File {
            name: file_name.to_owned(),
            ..File::default()
        });
        let result = match file.fill_buf() {
            Ok(start) if start.starts_with(&GZIP_SIGNATURE) => {
                self.read_lines(&mut BufReader::new(MultiGzDecoder::new(file)))
            }
            Ok(_) => self.read_lines(&mut file),
            Err(error) => Err(unreadable(error)),
        };
        result.map_err(|problem| self.error(self.place, problem))
    }

    pub fn finish(self, project: &Project) -> Result<Replies, RepliesError> {
        if self.trials.is_empty() {
            return Err(self.error(Place { file: 0, line: 1 }, Problem::NoReplies));
        }
        let mut notes = Vec::new();
        if let Some((record, recorded)) = &self.record {
            for Gathered { trial, places, .. } in &self.trials {
                if let Some((what, reply)) = records::unplanned(record, trial) {
                    let earlier = self.describe(*recorded);
                    return Err(self.error(places[reply], Problem::Unplanned { what, earlier }));
                }
            }
            notes.extend(record.is_stale(project).then_some(RepliesNote::Stale));
        }
        for file in self.files {
            if !file.has_replies {
                notes.push(RepliesNote::Empty(file.name));
            } else if self.record.is_some() && !file.has_record {
                notes.push(RepliesNote::Unrecorded(file.name));
            }
        }
        notes.extend((self.repeats > 0).then_some(RepliesNote::Repeats(self.repeats)));
        let is_current = self.record.is_some() && !notes.contains(&RepliesNote::Stale);
        let may_quote_withdrawn = project.has_withdrawals()
            && !is_current
            && self.trials.iter().any(|one| one.trial.prompt.is_some());
        notes.extend(may_quote_withdrawn.then_some(RepliesNote::PromptsLeftOut));
        let in_order = |Gathered { mut trial, .. }| {
            if may_quote_withdrawn {
                (trial.prompt, trial.examples) = (None, Vec::new());
            }
            trial.replies.sort_by_key(|reply| reply.seed);
            trial
        };
        Ok(Replies {
            record: self.record.map(|(record, _)| record),
            trials: self.trials.into_iter().map(in_order).collect(),
            notes,
        })
    }

    fn read_lines(&mut self, file: &mut dyn BufRead) -> Result<(), Problem> {
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            let mut line = (&mut *file).take(MAX_LINE_BYTES + 1);
            match line.read_until(b'\n', &mut bytes).map_err(unreadable)? as u64 {
                0 => return Ok(()),
                length @ ..=MAX_LINE_BYTES => self.bytes += length,
                _ => return Err(Problem::LineTooLong),
            }
            self.lines += 1;
            if self.bytes > MAX_REPLIES_BYTES || self.lines > MAX_LINES {
                return Err(Problem::TooLarge);
            }
            if let Some(line) = Line::parse(&bytes)? {
                self.add_line(line)?;
            }
            self.place.line += 1;
        }
    }

    fn add_line(&mut self, mut line: Line) -> Result<(), Problem> {
        self.files[self.place.file].has_replies = true;
        if let Some(record) = line.record.take() {
            self.add_record(record)?;
        }
        let key = self.names.key(&line)?;
        let lacks = |what: &str| Err(Problem::NotAReply(format!("it has no `{what}`")));
        let reply = match (line.is_too_long(), line.seed, line.reply) {
            (_, Some(seed), Some(text)) => Some(Reply { seed: seed.0, text }),
            (true, _, None) => None,
            (false, _, None) => return lacks("reply"),
            (_, None, Some(_)) => return lacks("seed"),
        };
        let index = self.add_reply(key, reply)?;
        let Some(prompt) = line.prompt else {
            return Ok(());
        };
        // A file that names its texts by id alone may be for another order of them.
        let examples = (line.row.and(line.examples).into_iter().flatten())
            .map(|row| self.names.text(Some(row), None))
            .collect::<Result<_, _>>()?;
        let gathered = &mut self.trials[index];
        if (gathered.trial.prompt.as_ref()).is_some_and(|earlier| *earlier != prompt) {
            let earlier = gathered.prompt_place;
            return Err(self.conflict("prompt", earlier));
        }
        gathered.prompt_place = self.place;
        (gathered.trial.prompt, gathered.trial.examples) = (Some(prompt), examples);
        Ok(())
    }

    /// Takes no reply for a text that is too long, and returns the trial's index.
    fn add_reply(&mut self, key: TrialKey, reply: Option<Reply>) -> Result<usize, Problem> {
        self.seeds.extend(reply.as_ref().map(|reply| reply.seed));
        if self.seeds.len() > MOST_SEEDS {
            return Err(Problem::TooManySeeds);
        }
        let index = *self.trials_by_key.entry(key).or_insert_with(|| {
            self.trials.push(Gathered {
                trial: Trial::too_long(key),
                places: Vec::new(),
                prompt_place: self.place,
            });
            self.trials.len() - 1
        });
        let Gathered { trial, places, .. } = &self.trials[index];
        let rival = match &reply {
            Some(reply) if !trial.replies.is_empty() => {
                (trial.replies.iter()).position(|other| other.seed == reply.seed)
            }
            _ => (!places.is_empty()).then_some(0),
        };
        match rival {
            Some(rival) if trial.replies.get(rival) == reply.as_ref() => self.repeats += 1,
            Some(rival) => return Err(self.conflict("reply", places[rival])),
            None => {
                self.trials[index].trial.replies.extend(reply);
                self.trials[index].places.push(self.place);
            }
        }
        Ok(index)
    }

    fn add_record(&mut self, record: Record<String>) -> Result<(), Problem> {
        self.files[self.place.file].has_record = true;
        let people = record.design.annotators.iter();
        let people = (people.map(|name| self.names.annotator(name))).collect::<Result<_, _>>()?;
        let record = record.with_annotators(people);
        record.design.check()?;
        let (first, place) = (self.record).get_or_insert_with(|| (record.clone(), self.place));
        let place = *place;
        records::merge(first, &record).map_err(|what| Problem::OtherRun {
            what,
            earlier: self.describe(place),
        })
    }

    fn conflict(&self, what: &'static str, earlier: Place) -> Problem {
        let earlier = self.describe(earlier);
        Problem::Conflict { what, earlier }
    }

    fn describe(&self, place: Place) -> String {
        format!("{}, line {}", self.files[place.file].name, place.line)
    }

    fn error(&self, place: Place, problem: Problem) -> RepliesError {
        let file = self.files.get(place.file);
        RepliesError {
            file_name: file.map(|file| file.name.clone()).unwrap_or_default(),
            line: place.line,
            problem,
        }
    }
}

fn unreadable(error: io::Error) -> Problem {
    Problem::Unreadable(error.to_string())
}
