//! One file on the hub.

use std::{fmt::Display, io::Read, sync::Arc, thread, time::Duration};

use seat_store::{Error, Result, Source};
use ureq::{
    Agent, BodyReader,
    tls::{RootCerts, TlsConfig, TlsProvider},
};

const READ_BYTES: usize = 1 << 17;

pub struct Http<'a> {
    agent: Agent,
    url: &'a str,
    body: Option<BodyReader<'static>>,
}

impl<'a> Http<'a> {
    pub fn new(url: &'a str) -> Self {
        #[expect(
            deprecated,
            reason = "the default takes minutes to compile, and these files are public"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .provider(TlsProvider::Rustls)
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(provider);
        let settings = ureq::config::Config::builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .timeout_connect(Some(Duration::from_secs(15)));
        Self {
            agent: settings.build().new_agent(),
            url,
            body: None,
        }
    }
}

impl Source for Http<'_> {
    async fn request(&mut self, range: Option<&str>) -> Result<u16> {
        let mut request = self.agent.get(self.url);
        if let Some(range) = range {
            request = request.header("Range", range);
        }
        let response = request.call().map_err(failed)?;
        let status = response.status().as_u16();
        self.body = Some(response.into_body().into_reader());
        Ok(status)
    }

    async fn next_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let mut bytes = vec![0; READ_BYTES];
        let length = (self.body.as_mut()).map_or(Ok(0), |body| body.read(&mut bytes));
        bytes.truncate(length.map_err(failed)?);
        Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
    }

    async fn wait(&self, time: Duration) {
        thread::sleep(time);
    }
}

fn failed(error: impl Display) -> Error {
    Error::Connection(error.to_string())
}
