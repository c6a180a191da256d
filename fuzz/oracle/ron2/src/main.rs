//! The `ron2` crate as a program. It exits with 1, after a message, if the crate refuses something.
//!
//! - `derive FOLDER` writes the schemas of the types in game.rs there, and `save.ron`, a value.
//! - `read SCHEMA...` reads schema files, and prints each as the crate understood it.

mod game;

use std::{env, error::Error, fs, path::Path, process::ExitCode};

use ron2::schema::{storage::read_schema, RonSchema};
use ron2::ToRon;

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    match arguments {
        ["derive", folder] => {
            game::Save::write_schemas(Some(folder))?;
            fs::write(Path::new(folder).join("save.ron"), game::save().to_ron()?)?;
        }
        ["read", files @ ..] => {
            for file in files {
                let schema = read_schema(Path::new(file)).map_err(|e| format!("{file}: {e}"))?;
                println!("{}", schema.to_ron()?);
            }
        }
        _ => return Err("expected `derive` or `read`, with its arguments".into()),
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
