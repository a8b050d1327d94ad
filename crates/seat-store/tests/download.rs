//! Downloads from a scripted server.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read, Write};
use std::time::Duration;

use futures::executor::block_on;
use seat_protocol::catalogue::ModelFile;
use seat_store::{Error, Partial, Result, Source, check, download};

const CONTENT: &[u8] = b"The quick brown fox jumps over the lazy dog";

fn published() -> ModelFile {
    ModelFile {
        name: "fox".into(),
        bytes: CONTENT.len() as u64,
        sha256: "d7a8fbb307d7809469ca9abcb0082e4f8d5651e46d3cdb762d02d0bf37c9e592".into(),
    }
}

#[derive(Clone, Copy)]
enum Reply {
    Right,
    DropsAfter(usize),
    IgnoresRangeAndDropsAfter(usize),
    Status(u16),
    Endless,
}

#[derive(Default)]
struct Server {
    replies: VecDeque<Reply>,
    starts: Vec<usize>,
    body: VecDeque<Result<Vec<u8>>>,
}

impl Source for Server {
    async fn request(&mut self, range: Option<&str>) -> Result<u16> {
        let digits = range.map_or("0", |range| &range["bytes=".len()..range.len() - 1]);
        let start = digits.parse().expect("a number");
        self.starts.push(start);
        let (start, length) = match self.replies.pop_front().expect("no further request") {
            Reply::Right => (start, usize::MAX),
            Reply::DropsAfter(length) => (start, length),
            Reply::IgnoresRangeAndDropsAfter(length) => (0, length),
            Reply::Status(status) => return Ok(status),
            Reply::Endless => {
                self.body = vec![Ok(vec![0; 10]); 1000].into();
                return Ok(200);
            }
        };
        let bytes = CONTENT[start..].iter().take(length);
        self.body = bytes.map(|&byte| Ok(vec![byte])).collect();
        if self.body.len() == length {
            self.body.push_back(Err(dropped()));
        }
        Ok(if start == 0 { 200 } else { 206 })
    }

    async fn next_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        self.body.pop_front().transpose()
    }

    async fn wait(&self, _: Duration) {}
}

struct Memory(Cursor<Vec<u8>>);

impl Read for Memory {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Partial for Memory {
    fn clear(&mut self) -> io::Result<()> {
        self.0 = Cursor::default();
        Ok(())
    }
}

fn dropped() -> Error {
    Error::Connection("reset".into())
}

/// Returns the ending, what is kept, and the server.
fn run(held: &[u8], replies: &[Reply]) -> (Result<()>, Vec<u8>, Server) {
    let mut server = Server {
        replies: replies.iter().copied().collect(),
        ..Server::default()
    };
    let (file, mut partial) = (published(), Memory(Cursor::new(held.to_vec())));
    let ending = block_on(download(&file, &mut server, &mut partial, async |_| true));
    (ending, partial.0.into_inner(), server)
}

#[test]
fn it_goes_on_from_any_point_whether_or_not_the_server_knows_ranges() {
    for held in 0..=CONTENT.len() {
        for reply in [Reply::Right, Reply::IgnoresRangeAndDropsAfter(99)] {
            let (ending, kept, server) = run(&CONTENT[..held], &[reply]);
            assert_eq!((ending, &*kept), (Ok(()), CONTENT));
            let asked = Vec::from_iter((held < CONTENT.len()).then_some(held));
            assert_eq!(server.starts, asked);
        }
    }
}

#[test]
fn it_reconnects_for_as_long_as_it_gets_further() {
    let (ending, kept, server) = run(b"", &[Reply::DropsAfter(10); 5]);
    assert_eq!((ending, &*kept), (Ok(()), CONTENT));
    assert_eq!(server.starts, [0, 10, 20, 30, 40]);

    let (ending, kept, _) = run(b"", &[Reply::IgnoresRangeAndDropsAfter(10); 3]);
    assert_eq!((ending, &*kept), (Err(dropped()), &CONTENT[..10]));
    assert_eq!(run(b"", &[Reply::Status(503), Reply::Right]).0, Ok(()));
}

#[test]
fn a_refusal_is_not_repeated_and_keeps_the_part() {
    for (status, error) in [(403, Error::Refused(403)), (429, Error::Throttled)] {
        let (ending, kept, _) = run(b"The", &[Reply::Status(status)]);
        assert_eq!((ending, &*kept), (Err(error), &b"The"[..]));
    }
}

#[test]
fn wrong_bytes_are_thrown_away() {
    let (ending, kept, _) = run(b"Teh", &[Reply::Right]);
    assert_eq!((ending, kept), (Err(Error::Corrupt), vec![]));

    let (ending, kept, server) = run(b"", &[Reply::Endless]);
    assert_eq!((ending, kept), (Err(Error::Corrupt), vec![]));
    assert_eq!(server.body.len(), 995, "it stopped at the published length");
}

#[test]
fn one_wrong_bit_is_noticed() {
    let verdict = |mut copy: &[u8]| block_on(check(&published(), &mut copy, async |_| true));
    let mut copy = CONTENT.to_vec();
    assert_eq!(verdict(&copy), Ok(()));
    copy[20] ^= 1;
    assert_eq!(verdict(&copy), Err(Error::Corrupt));
}
