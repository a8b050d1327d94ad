use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::PathBuf,
    thread,
};

use seat_protocol::catalogue::CATALOGUE;

use crate::{Desk, TOWN, assert_refuses, gguf_case::Case, outcome};

fn models_folder() -> PathBuf {
    std::env::var_os("SEAT_MODELS_DIR")
        .expect("./dev test sets SEAT_MODELS_DIR")
        .into()
}

/// A stand-in for the hub, on this machine. Returns its address.
fn hub(damages_files: bool) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let address = format!("http://{}", listener.local_addr().expect("a bound socket"));
    let serve = move || -> std::io::Result<()> {
        for stream in listener.incoming() {
            let mut stream = stream?;
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let path = request[0].split(' ').nth(1).unwrap_or_default();
            let mut file = fs::read(models_folder().join(&path[1..]))?;
            file[0] ^= u8::from(damages_files);
            write!(
                stream,
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                file.len()
            )?;
            stream.write_all(&file)?;
        }
        Ok(())
    };
    thread::spawn(serve);
    address
}

#[test]
fn a_missing_model_is_downloaded_and_a_damaged_download_is_not_kept() {
    let desk = Desk::new();
    let evaluate = |hub: String| {
        let mut command = desk.command("evaluate town.csv --model none");
        command
            .env("HF_ENDPOINT", hub)
            .env("SEAT_MODELS_DIR", desk.path("models"));
        command
    };
    let folder = desk
        .path("models")
        .join(CATALOGUE.embedder(Default::default()).folder());
    assert_refuses(&mut evaluate(hub(true)), "not the published file");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let (succeeded, _, notes) = outcome(&mut evaluate(hub(false)));
    assert!(
        succeeded && notes.contains("model.safetensors of MiniLM (90.9 MB)"),
        "{notes}"
    );

    fs::write(folder.join("config.json"), "{}").unwrap();
    assert_refuses(
        &mut evaluate(hub(false)),
        &format!("{} is damaged", folder.display()),
    );
}

#[test]
fn a_folder_serves_as_a_model() {
    let desk = Desk::new();
    desk.write(
        "two.csv",
        &TOWN.lines().take(3).collect::<Vec<_>>().join("\n"),
    );
    desk.write("new.txt", "Protect the seals.");
    let folder = models_folder().join(CATALOGUE.language_models[0].folder());
    let mut command = desk.command("predict two.csv --texts new.txt --method FS-5-all");
    let (succeeded, csv, notes) = outcome(command.arg("--model").arg(folder));
    assert!(
        succeeded && csv.contains("Protect the seals.,FS-5-all,Universalism: nature"),
        "{notes}{csv}"
    );
}

#[test]
fn a_gguf_file_serves_as_a_model_and_a_record_names_it_without_its_folder() {
    let desk = Desk::new();
    fs::write(desk.path("tiny.gguf"), Case::all()[1].file()).unwrap();
    let study = "study town.csv --settings ZS --first 1 --seeds 1 --chat-template -o out.jsonl";
    let (succeeded, _, notes) = outcome(
        desk.command(study)
            .arg("--model")
            .arg(desk.path("tiny.gguf")),
    );
    assert!(succeeded, "{notes}");
    let replies = fs::read_to_string(desk.path("out.jsonl")).unwrap();
    let first: serde_json::Value = serde_json::from_str(replies.lines().next().unwrap()).unwrap();
    let model = &first["record"]["model"];
    assert_eq!(
        [&model["name"], &model["quantization"]],
        ["tiny.gguf", "Q4_K + Q5_K + Q6_K"]
    );

    assert_refuses(
        desk.command(study).args(["--model", "town.csv"]),
        "not a GGUF file",
    );
}
