//! Runs queued jobs a step at a time, so that a newer one can go first.

use seat_core::method::TooLong;
use seat_engine::Error::{Cancelled, DeviceLost, NotFinite};
use seat_engine::benchmark;
use seat_protocol::{Event, Job, Stage};

use crate::devices::Devices;
use crate::inspect::inspect;
use crate::models::{Models, format};
use crate::predict::predict;
use crate::queue::Entry;
use crate::read::read;
use crate::reporter::Reporter;
use crate::study::try_next;
use crate::{Error, Host, Queue, Result, measure};

pub struct Runner<H> {
    host: H,
    devices: Devices,
    models: Option<Models>,
}

enum Step {
    Last,
    More,
}

impl<H: Host> Runner<H> {
    pub fn new(host: H) -> Self {
        Self {
            host,
            devices: Devices::default(),
            models: None,
        }
    }

    /// Returns when the queue is empty.
    pub async fn drain(&mut self, queue: &Queue) {
        while let Some(entry) = queue.next() {
            let id = entry.id;
            let ending = match self.step(&entry).await {
                Ok(Step::More) => None,
                Ok(Step::Last) => Some(Event::Finished { id }),
                Err(Error::Engine(Cancelled)) => Some(Event::Cancelled { id }),
                Err(Error::Engine(lost @ DeviceLost(_))) => {
                    return self.host.send(Event::Crashed {
                        details: lost.to_string(),
                    });
                }
                Err(error) => {
                    // An overflow stays in the cache, and would spoil later answers.
                    self.models
                        .take_if(|_| matches!(error, Error::Engine(NotFinite)));
                    Some(Event::Failed {
                        id,
                        message: error.to_string(),
                    })
                }
            };
            if let Some(event) = ending {
                queue.remove(&entry);
                self.host.send(event);
            }
            self.host.pause().await;
        }
    }

    async fn step(&mut self, entry: &Entry) -> Result<Step> {
        let (id, done) = (entry.id, entry.done.get());
        let reporter = &Reporter::new(&self.host, entry);
        reporter.check_cancelled()?;
        let (device, info) = self.devices.open(entry.engine.device).await?;
        let models = Models::on(&mut self.models, device, &info);
        if done == 0 {
            self.host.send(Event::Device { id, device: info });
        }
        let advance = |finished: usize, total: usize| {
            entry.done.set(done + finished);
            if done + finished < total {
                Step::More
            } else {
                Step::Last
            }
        };
        let result = match &entry.job {
            Job::Predict { task } if done < task.targets.len() => {
                let text_id = task.texts[task.targets[done]].id.clone();
                self.host
                    .send(match predict(task, done, models, reporter).await? {
                        Ok(prediction) => Event::Predicted { id, prediction },
                        Err(TooLong) => Event::TooLong { id, text_id },
                    });
                return Ok(advance(1, task.targets.len()));
            }
            Job::Study {
                plan,
                trials,
                known,
            } if done < trials.len() => {
                let trial = try_next((plan, trials, known), done, models, reporter).await?;
                self.host.send(Event::Tried { id, trial });
                return Ok(advance(1, trials.len()));
            }
            Job::Read { reader, passages } if done < passages.len() => {
                let readings = read(*reader, passages, done, models, reporter).await?;
                let step = advance(readings.len(), passages.len());
                self.host.send(Event::Read { id, readings });
                return Ok(step);
            }
            Job::Predict { .. } | Job::Study { .. } | Job::Read { .. } | Job::OpenDevice => {
                return Ok(Step::Last);
            }
            Job::Inspect { model } => inspect(id, model, &self.host).await?,
            Job::Embed { texts } => {
                let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
                Event::Embedded {
                    id,
                    embeddings: models.embed(&texts, reporter).await?,
                }
            }
            Job::NextToken { prompt, candidates } => {
                let model = models.language_model(reporter).await?;
                Event::NextToken {
                    id,
                    next: measure::next_token(model, prompt, candidates).await?,
                }
            }
            Job::TimePrefill { tokens } => {
                let model = models.language_model(reporter).await?;
                Event::Timed {
                    id,
                    seconds: measure::time_prefill(model, *tokens).await?,
                }
            }
            Job::TimeSamples { prompt, tokens } => {
                let model = models.language_model(reporter).await?;
                let seconds = measure::time_samples(model, prompt, *tokens).await?;
                Event::Timed { id, seconds }
            }
            &Job::Benchmark { shape, tokens } => {
                let device = models.device.clone();
                self.models = None;
                let report = async |done| reporter.progress(&Stage::Measuring, done, 1.0).await;
                let rates = measure::rates(&device, shape, None, tokens, report).await?;
                Event::Benchmarked { id, rates }
            }
            &Job::TimeMatmul {
                rows,
                inputs,
                outputs,
            } => {
                let format = format(entry.engine.quantization);
                let times =
                    benchmark::matmul(&models.device, format, [rows, inputs, outputs]).await?;
                Event::TimedMatmul {
                    id,
                    own_seconds: times.own,
                    stock_seconds: times.stock,
                }
            }
        };
        self.host.send(result);
        Ok(Step::Last)
    }
}
